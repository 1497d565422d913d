//! Where reaching a zone wins.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_definition::GoalWins;
use anyboard_eval::tapered::Tapered;

use super::{Aims, WIN_IN_HAND, divided};
use crate::eval::army::Army;
use crate::eval::geometry::ripples;
use crate::variant::GoalRule;
use crate::{Class, Kind, Position, Rules, Ruleset};

/// How many steps longer than the shortest way a safe one is sought.
const LONGEST_DETOUR: i32 = 3;
const FAR: u8 = 30;

/// By feature: the steps of some kinds to their seat's goal on an empty board.
pub fn steps_to_goal<const W: usize>(rules: &Rules<W>, kinds: &[Kind], goals: &[Bitboard<W>]) -> Vec<u8> {
    let mut all = vec![FAR; rules.features()];
    for piece in rules.pieces().filter(|piece| kinds.contains(&piece.kind())) {
        for from in rules.board().cells() {
            let mut ripples = ripples(from, |cell| rules.quiet_span(piece, cell)).take(FAR.into());
            let steps = ripples.position(|ripple| ripple.meets(goals[piece.seat().index()]));
            all[rules.feature(piece, from)] = steps.map_or(FAR, |steps| steps as u8);
        }
    }
    all
}

impl Aims {
    #[inline(always)]
    pub(super) fn race<const W: usize>(
        &self,
        position: &Position<W, impl Ruleset<W>>,
        goal: &GoalRule<W>,
        army: &Army<W>,
        foe: &Army<W>,
    ) -> Tapered {
        let (rules, pieces, weights) = (position.rules(), position.placement(), &self.weights);
        let (zone, unsafe_cells) = (goal.zones[army.seat.index() % 2], foe.cover.once | foe.king_steps);
        let steps_of = |cell: Cell| i32::from(self.goal_steps[rules.feature(pieces.at(cell), cell)]);
        let (mut bonus, mut nearest, mut shortest) = (Tapered::default(), i32::from(FAR), i32::from(FAR));
        let runners = pieces.of_kinds(&goal.kinds);
        for cell in runners & army.pieces {
            let (piece, steps) = (pieces.at(cell), steps_of(cell));
            let open = |from| rules.quiet_span(piece, from) & !unsafe_cells;
            let (safe_steps, arrivals) = if rules.class(piece.kind()) == Class::Royal {
                let most = steps + LONGEST_DETOUR;
                let found = ripples(cell, open).take(most as usize).position(|it| it.meets(zone));
                (found.map_or(most, |it| it as i32), open(cell) & !army.pieces)
            } else {
                (
                    steps + i32::from(unsafe_cells.has(cell)),
                    rules.quiet_span(piece, cell) & !pieces.occupied(),
                )
            };
            // In half steps.
            let distance = steps + safe_steps + 2;
            bonus += divided(weights.goal * 4, distance * distance) + weights.race[1].times(steps.min(8));
            (nearest, shortest) = (nearest.min(safe_steps), shortest.min(steps));
            if army.wait == 0
                && steps == 1
                && goal.count == 1
                && goal.wins == GoalWins::AtOnce
                && arrivals.meets(zone)
            {
                bonus += WIN_IN_HAND;
            }
        }
        let theirs = (runners & foe.pieces).into_iter().map(steps_of).min().unwrap_or(FAR.into());
        bonus
            + weights.nearest.get((nearest as usize).saturating_sub(1)).copied().unwrap_or_default()
            + weights.race[0].times(nearest.min(10))
            + weights.race[2] * u32::from(shortest + (army.wait as i32) <= theirs)
    }
}
