//! Games that end when a side runs out of some pieces.

use anyboard_core::board::Bitboard;
use anyboard_core::game::Seat;
use anyboard_definition::{Extinction, Outcome};

use super::Game;
use super::rules::Context;
use crate::{Kind, Placement};

#[derive(Debug)]
pub struct ExtinctionRule {
    /// The kinds of each are counted together.
    pub groups: Vec<Vec<Kind>>,
    /// With no more than so many, a group is extinct.
    pub left: u32,
    /// But only if the other side has so many of it.
    against: u32,
    /// For the side whose group it is.
    pub outcome: Outcome,
}

impl ExtinctionRule {
    pub(super) fn new<const W: usize>(rule: &Extinction, context: &Context<W>) -> Result<Self, String> {
        let groups = match &rule.pieces {
            Some(groups) => groups.iter().map(|group| context.kinds(group)).collect::<Result<_, _>>()?,
            None => vec![context.rules.kinds().collect()],
        };
        Ok(Self { groups, left: rule.left, against: rule.against, outcome: rule.outcome })
    }

    /// The pieces of which a seat cannot lose one more.
    #[inline(always)]
    pub fn last_pieces<const W: usize>(&self, pieces: &Placement<W>, seat: Seat) -> Bitboard<W> {
        let mut last = Bitboard::EMPTY;
        for group in &self.groups {
            let cells = pieces.of_kinds(group) & pieces.of_seat(seat);
            if cells.count() == self.left + 1 {
                last |= cells;
            }
        }
        last
    }
}

impl<const W: usize> Game<W> {
    /// For the side to move. A move that ends both sides counts as the end of its own.
    #[inline(always)]
    pub(super) fn extinction(&self) -> Option<Outcome> {
        let (rule, us) = (self.rules.variant.extinction.as_ref()?, self.state.turn);
        for seat in [us.opponent(), us] {
            for group in &rule.groups {
                let on_board = |seat| (self.pieces.of_kinds(group) & self.pieces.of_seat(seat)).count();
                let count = |seat| on_board(seat) + self.held(seat, group);
                if on_board(seat) <= rule.left
                    && count(seat) <= rule.left
                    && count(seat.opponent()) >= rule.against
                {
                    return Some(rule.outcome.flipped_if(seat != us));
                }
            }
        }
        None
    }

    /// Whether the other side threatens to end the game by a capture. To search, that is as good as a check.
    #[inline(never)]
    pub(super) fn faces_extinction(&self) -> bool {
        let (rules, us) = (&self.rules.variant, self.state.turn);
        let Some(rule) = rules.extinction.as_ref().filter(|rule| rule.outcome == Outcome::LOSS) else {
            return false;
        };
        self.rules.cpu.run(
            #[inline(always)]
            |_| {
                let [mut targets, theirs] =
                    [us, us.opponent()].map(|seat| rule.last_pieces(&self.pieces, seat));
                let mut captors = !(theirs & self.pieces.of_kinds(&rules.petrified));
                if let Some(blast) = &rules.blast {
                    for cell in targets {
                        targets |= blast.ring(cell) & self.pieces.of_seat(us);
                    }
                    for cell in theirs {
                        targets &= !blast.ring(cell);
                    }
                    captors = !theirs;
                }
                for target in targets {
                    for from in self.aiming_at(us.opponent(), target) & captors {
                        if self.gets_through(from, target, self.pieces.occupied()) {
                            return true;
                        }
                    }
                }
                false
            },
        )
    }
}
