//! How these games end, and who wins. Each outcome is that of the side to move.

use std::cmp::Ordering;

use anyboard_core::board::Bitboard;
use anyboard_core::game::Ending;
use anyboard_definition::Outcome;

use crate::Position;

const CONNECTION: Ending = Ending::Rule("connection");
const FULL_BOARD: Ending = Ending::Rule("full-board");

impl<const W: usize> Position<W> {
    /// After a move that has brought the mover the stones on `fresh`.
    #[inline(always)]
    pub fn sudden_end(&self, fresh: Bitboard<W>) -> Option<Ending> {
        let (rules, now, mover) = (&*self.rules, &self.now, self.now.turn.opponent());
        if rules.tables.connections().is_some_and(|it| it.is_made(mover.index(), now.of(mover), fresh)) {
            Some(CONNECTION)
        } else if now.passes > 1 {
            Some(Ending::AllPassed)
        } else {
            (rules.stones.until_full && now.occupied() == rules.cells).then_some(FULL_BOARD)
        }
    }

    /// The mover's stones, less the other side's.
    #[inline(always)]
    pub fn lead(&self) -> i32 {
        self.now.of(self.now.turn).count() as i32 - self.now.of(self.now.turn.opponent()).count() as i32
    }

    /// Each seat's, where they break ties.
    pub fn points(&self) -> Option<[f64; 2]> {
        let rule = self.rules.endings.points.as_ref()?;
        let value = rule.values.values().copied().map(f64::from).sum::<f64>();
        let [first, second] = self.now.sides.map(|side| value * f64::from(side.count()));
        Some([first, second + rule.second_seat])
    }

    fn unless_drawn(&self, outcome: Outcome) -> Outcome {
        let by_points = |[first, second]: [f64; 2]| {
            of_order(first.total_cmp(&second)).flipped_if(self.now.turn.index() == 1)
        };
        self.points().filter(|_| outcome == Outcome::DRAW).map_or(outcome, by_points)
    }

    pub fn result_without_moves(&self) -> (Outcome, Ending) {
        let endings = &self.rules.endings;
        let outcome = match (self.now.end, self.rules.tables.connections(), endings.stalemate) {
            (Some(CONNECTION), Some(connections), _) => {
                return (connections.outcome.flipped_if(true), CONNECTION);
            }
            (None, _, Some(outcome)) if !endings.stalemate_for_fewer => outcome,
            (None, _, Some(outcome)) if self.lead() != 0 => outcome.flipped_if(self.lead() > 0),
            _ => Outcome::DRAW,
        };
        (self.unless_drawn(outcome), self.now.end.unwrap_or(Ending::Stalemate))
    }

    /// `searched_plies` is as in [`anyboard_core::game::TwoSided::verdict_by_rule`].
    #[inline(always)]
    pub fn result_by_rule(&self, searched_plies: usize) -> Option<(Outcome, Ending)> {
        if self.now.end.is_some() {
            return Some(self.result_without_moves());
        }
        if self.now.quiet_plies >= self.rules.quiet_limit {
            return Some((self.unless_drawn(Outcome::DRAW), Ending::FiftyMoves));
        }
        let (outcome, mut times) = (self.rules.endings.repetition.unwrap_or(Outcome::DRAW), 1);
        for plies_ago in (4..=self.now.reversible_plies as usize).step_by(2) {
            if self.earlier[self.earlier.len() - plies_ago].key == self.now.key {
                times += 1;
                if times >= self.rules.repetitions {
                    return Some((self.unless_drawn(outcome), Ending::Repetition));
                } else if plies_ago < searched_plies && self.unless_drawn(outcome) == Outcome::DRAW {
                    return Some((Outcome::DRAW, Ending::Repetition));
                }
            }
        }
        None
    }
}

fn of_order(order: Ordering) -> Outcome {
    Outcome(f64::from(order as i8 + 1) / 2.0)
}
