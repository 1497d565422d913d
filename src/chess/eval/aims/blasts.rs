//! Where captures explode.

use anyboard_core::board::Bitboard;
use anyboard_eval::Weights;
use anyboard_eval::tapered::{Tapered, tapered};

use super::{WIN_IN_HAND, weighed};
use crate::eval::army::{Army, Field};
use crate::eval::tables::Tables;
use crate::variant::BlastRule;
use crate::{Placement, Ruleset};

/// One piece is traded for any other there, so this share of its worth above a pawn's is left, in hundredths.
const WORTH: i32 = 45;
const PAWN: i32 = 100;

/// The worth of the other side's pieces among some, less that of one's `own`.
#[inline(always)]
pub fn balance_of<const W: usize>(
    pieces: &Placement<W>,
    tables: &Tables<W>,
    cells: Bitboard<W>,
    own: Bitboard<W>,
) -> i32 {
    let mut balance = 0;
    for cell in cells {
        let worth = (PAWN + (tables.worth(pieces.at(cell)) - PAWN) * WORTH / 100).min(WIN_IN_HAND.middle);
        balance += if own.has(cell) { -worth } else { worth };
    }
    balance
}

#[inline(always)]
pub fn bonus<const W: usize>(
    weights: &Weights,
    Field { position, tables, .. }: Field<W, impl Ruleset<W>>,
    blast: &BlastRule<W>,
    army: &Army<W>,
    foe: &Army<W>,
) -> Tapered {
    let (pieces, mut best, mut sum) = (position.placement(), 0, Tapered::default());
    for cell in army.structure.cover.once & foe.pieces {
        best = best
            .max(balance_of(pieces, tables, blast.bystanders(pieces, cell).with(cell), army.pieces) - PAWN);
    }
    for it in &army.non_pawns {
        for cell in it.attacks & foe.pieces {
            let lost = blast.bystanders(pieces, cell).with(cell).with(it.cell);
            best = best.max(balance_of(pieces, tables, lost, army.pieces));
        }
    }
    let extinction = position.rules().variant.extinction.as_ref();
    for cell in extinction.map_or(Bitboard::EMPTY, |rule| rule.last_pieces(pieces, army.seat)) {
        let (ring, attacked) = (blast.ring(cell), foe.cover.once);
        let free = ring & !(pieces.occupied() | attacked);
        sum += weighed(
            &weights.fuses,
            [ring & army.pieces, ring & attacked, ring & army.pieces & attacked, ring & foe.pieces, free],
        );
    }
    let threat = best * weights.blast_threat[army.wait % 2] / 100;
    sum + tapered(threat, threat)
}
