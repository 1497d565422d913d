//! How good quiet moves look at a glance, for the order in which search tries them.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::game::{Move, Play};
use anyboard_eval::Glance;

use super::tables::Tables;
use crate::{ChessMove, Class, Position, Ruleset};

/// For leaving a cell that a lesser piece attacks, by tier. Going to one costs as much.
const ESCAPE: [i32; 3] = [450, 600, 800];
/// For leaving a cell on which the piece is attacked and unguarded.
const RESCUE: i32 = 350;

/// Where the mover's pieces are in danger.
struct Hazards<const W: usize> {
    /// By tier: the cells that lesser pieces attack.
    by_lesser: [Bitboard<W>; 3],
    hanging: Bitboard<W>,
    /// By any piece but a king.
    attacked: Bitboard<W>,
}

impl<const W: usize> Hazards<W> {
    #[inline(always)]
    fn find(
        position: &Position<W, impl Ruleset<W>>,
        tables: &Tables<W>,
        [own, foes]: [Bitboard<W>; 2],
        isa: Isa,
    ) -> Self {
        let (rules, pieces) = (position.rules(), position.placement());
        // Pawns first, then each tier.
        let mut attacks = [Bitboard::EMPTY; 4];
        for cell in foes & pieces.of_class(Class::Pawn) {
            attacks[0] |= rules.short_attacks(pieces.at(cell), cell, pieces.occupied(), isa);
        }
        for cell in foes & (pieces.of_class(Class::Plain) | pieces.of_class(Class::Special)) {
            let piece = pieces.at(cell);
            attacks[(tables.kind(piece).tier + 1) % 4] |=
                position.attacks_of(piece, cell, pieces.occupied(), isa);
        }
        let [pawns, light, medium, heavy] = attacks;
        let mut hanging = own & !pieces.of_class(Class::Pawn) & (light | medium | heavy);
        for cell in hanging {
            for guard in position.aiming_at(pieces.at(cell).seat(), cell) {
                if position.gets_through(guard, cell, pieces.occupied()) {
                    hanging = hanging.without(cell);
                    break;
                }
            }
        }
        Self {
            by_lesser: [pawns, pawns | light, pawns | light | medium],
            hanging,
            attacked: pawns | light | medium | heavy,
        }
    }
}

/// The dearest non-pawn of the first army that the second threatens to win.
#[inline(always)]
pub fn most_endangered<const W: usize>(
    position: &Position<W, impl Ruleset<W>>,
    tables: &Tables<W>,
    armies: [Bitboard<W>; 2],
    isa: Isa,
) -> Option<Cell> {
    let (hazards, pieces) = (Hazards::find(position, tables, armies, isa), position.placement());
    let attacked =
        armies[0] & hazards.attacked & !(pieces.of_class(Class::Pawn) | pieces.of_class(Class::Royal));
    let is_endangered =
        |&cell: &Cell| (hazards.hanging | hazards.by_lesser[tables.kind(pieces.at(cell)).tier]).has(cell);
    attacked.into_iter().filter(is_endangered).max_by_key(|&cell| tables.worth(pieces.at(cell)))
}

/// `armies` are the mover's pieces, and those of its enemies.
#[inline(always)]
pub fn at_moves<const W: usize>(
    position: &Position<W, impl Ruleset<W>>,
    tables: &Tables<W>,
    armies: [Bitboard<W>; 2],
) -> impl Fn(Move) -> Glance {
    let hazards = position.rules().cpu.run(
        #[inline(always)]
        |isa| Hazards::find(position, tables, armies, isa),
    );
    let non_pawns = armies[0]
        & !(position.placement().of_class(Class::Pawn) | position.placement().of_class(Class::Royal));
    move |mv| {
        let mv = position.plain(mv);
        let mut score = tables.improvement(position, mv);
        if mv.is_simple() && non_pawns.has(mv.origin()) {
            let tier = tables.kind(position.arrival(mv)).tier;
            let is_attacked = |cell| i32::from(hazards.by_lesser[tier].has(cell));
            score += ESCAPE[tier] * (is_attacked(mv.origin()) - is_attacked(mv.target()))
                + RESCUE * i32::from(hazards.hanging.has(mv.origin()));
        }
        Glance { score, exposure: exposure_by(mv, |cell| hazards.attacked.has(cell)) }
    }
}

/// Between two armies. For one move, it is quicker to ask who attacks its cells.
#[inline(always)]
pub fn exposure<const W: usize>(position: &Position<W, impl Ruleset<W>>, mv: ChessMove) -> usize {
    let pieces = position.placement();
    exposure_by(
        mv,
        #[inline(always)]
        |cell| {
            let aiming =
                position.aiming_at(position.turn().opponent(), cell) & !pieces.of_class(Class::Royal);
            aiming.into_iter().any(|from| position.gets_through(from, cell, pieces.occupied()))
        },
    )
}

#[inline(always)]
fn exposure_by(mv: ChessMove, is_attacked: impl Fn(Cell) -> bool) -> usize {
    usize::from(mv.is_simple() && is_attacked(mv.origin())) + 2 * usize::from(is_attacked(mv.target()))
}
