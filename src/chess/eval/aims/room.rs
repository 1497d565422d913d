//! Where a side without a move loses, and where walls are placed.

use anyboard_core::board::Bitboard;
use anyboard_core::cpu::Isa;
use anyboard_core::game::{Play, Seat};
use anyboard_eval::Weights;
use anyboard_eval::tapered::Tapered;

use crate::eval::army::{Army, Field};
use crate::moves::FollowUp;
use crate::{Position, Ruleset};

/// How many moves away a cell is still counted.
const HORIZON: usize = 4;
/// For the order of moves: a wall where the enemy could go, and one that parts an attacker from its victim.
const WALL_SCORES: [i32; 2] = [20, 120];

#[inline(always)]
pub fn bonus<const W: usize>(
    weights: &Weights,
    field: Field<W, impl Ruleset<W>>,
    army: &Army<W>,
    foe: &Army<W>,
) -> Tapered {
    let Field { position, isa, .. } = field;
    let moves: u32 =
        army.pieces.into_iter().map(|cell| position.targets_of(army.seat, cell, isa).count()).sum();
    // The mover's side has the whole lead, so that it is found once.
    let has_walls = position.rules().variant.walls.as_ref().is_some_and(|walls| walls.placed.is_some());
    let lead = if has_walls && army.wait == 0 { territory(position, [army.seat, foe.seat], isa) } else { 0 };
    weights.freedom[0] * moves + weights.freedom[1].times(lead)
}

/// The empty cells that the first seat reaches before the second, less the others.
#[inline(always)]
fn territory<const W: usize>(position: &Position<W, impl Ruleset<W>>, seats: [Seat; 2], isa: Isa) -> i32 {
    let (rules, pieces) = (position.rules(), position.placement());
    let mut fronts = seats.map(|seat| pieces.of_seat(seat));
    let (mut claimed, mut lead) = (pieces.occupied(), 0);
    for step in 0..HORIZON {
        for (front, seat) in fronts.iter_mut().zip(seats) {
            // Past its first step, an army is taken to move as its first piece does.
            let first = pieces.at(pieces.of_seat(seat).first().unwrap_or_default());
            let mut next = Bitboard::EMPTY;
            for cell in *front {
                next |= rules.quiet_moves(
                    if step == 0 { pieces.at(cell) } else { first },
                    cell,
                    pieces.occupied(),
                    isa,
                );
            }
            *front = next & !claimed;
        }
        claimed |= fronts[0] | fronts[1];
        lead += fronts[0].count() as i32 - fronts[1].count() as i32;
    }
    lead
}

/// How good each wall looks at a glance, whatever the move before it.
#[inline(never)]
pub fn wall_scores<const W: usize>(position: &Position<W, impl Ruleset<W>>) -> impl Fn(FollowUp) -> i32 {
    let (rules, pieces, them) = (position.rules(), position.placement(), position.turn().opponent());
    let (mut reached, mut routes) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for from in pieces.of_seat(them).into_iter().filter(|_| rules.variant.gates.is_none()) {
        let attacks = rules.attacks(pieces.at(from), from, pieces.armies(), Isa::BASELINE);
        reached |= position.targets_of(them, from, Isa::BASELINE);
        for victim in attacks & pieces.of_seat(position.turn()) {
            routes |= rules.attack_route(pieces.at(from), from, victim).cells;
        }
    }
    move |follow_up: FollowUp| {
        let score = |cell| {
            WALL_SCORES[0] * i32::from(reached.has(cell)) + WALL_SCORES[1] * i32::from(routes.has(cell))
        };
        follow_up.wall_cell().filter(|cell| cell.index() < 64 * W).map_or(0, score)
    }
}
