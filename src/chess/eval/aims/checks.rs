//! Where checks are counted.

use anyboard_core::board::Bitboard;
use anyboard_eval::Weights;
use anyboard_eval::tapered::Tapered;

use super::{WIN_IN_HAND, divided};
use crate::eval::army::{Army, Field};
use crate::{Piece, Ruleset};

const MOST_CHECKS_SEEN: u32 = 3;

#[inline(always)]
pub fn bonus<const W: usize, S: Ruleset<W>>(
    weights: &Weights,
    field: Field<W, S>,
    army: &Army<W>,
    foe: &Army<W>,
) -> Tapered {
    let Field { position, tables, isa } = field;
    let (rules, occupied) = (position.rules(), position.placement().occupied());
    let (needed, unsafe_cells) =
        (S::checks_left(position, army.seat).max(1), foe.cover.once | foe.king_steps & !army.cover.twice);
    let (mut at_hand, mut safe) = (0, 0);
    for it in &army.non_pawns {
        let mut cells = Bitboard::EMPTY;
        for from in it.attacks & !army.pieces & rules.attack_origins(it.piece, foe.king) {
            if rules.attack_route(it.piece, from, foe.king).is_open(occupied.without(it.cell)) {
                cells = cells.with(from);
            }
        }
        at_hand += u32::from(cells.any());
        safe += u32::from(cells.meets(!unsafe_cells));
    }
    let sight = rules.attacks(Piece::new(foe.seat, tables.dearest), foe.king, occupied, isa) & !foe.pieces;
    let pressure = army.cover.once & tables.round_king(foe).surroundings;
    let counts =
        [1, at_hand.min(MOST_CHECKS_SEEN), safe.min(MOST_CHECKS_SEEN), pressure.count(), sight.count()];
    let sum = weights
        .checks
        .into_iter()
        .zip(counts)
        .fold(Tapered::default(), |sum, (weight, count)| sum + weight * count);
    divided(sum, needed.into())
        + weights.last_checks.get(usize::from(needed) - 1).copied().unwrap_or_default()
        + WIN_IN_HAND * u32::from(needed == 1 && at_hand > 0 && army.wait == 0)
}
