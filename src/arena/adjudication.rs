//! Ending a game early, on the engines' own scores or on its length.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    pub draw: Option<Draw>,
    pub resign: Option<Resign>,
    /// A draw after this many moves by each seat, not counting the opening.
    pub max_moves: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw {
    /// Not before the move of this number is complete.
    pub after: u32,
    pub moves: u32,
    pub score: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resign {
    pub moves: u32,
    pub score: u32,
    /// The winner must agree.
    pub is_two_sided: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Draw,
    /// This side, of two, loses.
    Loss(usize),
}

/// Follows one game. Scores are heeded only with two sides.
pub struct Adjudicator {
    rules: Adjudication,
    seats: u64,
    plies: u64,
    /// How many moves in a row have been level, and how many of each side's lost or won.
    level: u64,
    lost: [u32; 2],
    won: [u32; 2],
}

impl Adjudicator {
    pub fn new(rules: Adjudication, seats: usize) -> Self {
        Self { rules, seats: seats as u64, plies: 0, level: 0, lost: [0; 2], won: [0; 2] }
    }

    /// Takes a move's score for the mover, with a mate beyond any bound, and the counters that a FEN would
    /// have after it: the move number, and the plies since a capture or a pawn's move.
    pub fn note(&mut self, side: usize, score: Option<i64>, counters: [u32; 2]) -> Option<Ruling> {
        self.plies += 1;
        let is_too_long =
            self.rules.max_moves.is_some_and(|moves| self.plies >= u64::from(moves) * self.seats);
        let (loss, draw) = (self.loss(side % 2, score), self.draw(score, counters));
        loss.or(draw).or(is_too_long.then_some(Ruling::Draw))
    }

    fn loss(&mut self, side: usize, score: Option<i64>) -> Option<Ruling> {
        let rule = self.rules.resign?;
        let run = |count: u32, sign: i64| {
            if score.is_some_and(|score| score * sign >= i64::from(rule.score)) { count + 1 } else { 0 }
        };
        self.lost[side] = run(self.lost[side], -1);
        self.won[side] = run(self.won[side], 1);
        let is_beaten = |&side: &usize| {
            self.lost[side] >= rule.moves && (!rule.is_two_sided || self.won[1 - side] >= rule.moves)
        };
        [side, 1 - side].into_iter().find(is_beaten).map(Ruling::Loss)
    }

    fn draw(&mut self, score: Option<i64>, [number, quiet_plies]: [u32; 2]) -> Option<Ruling> {
        let rule = self.rules.draw?;
        let before = if quiet_plies == 0 { 0 } else { self.level };
        self.level =
            if score.is_some_and(|score| score.abs() <= i64::from(rule.score)) { before + 1 } else { 0 };
        (number > rule.after && self.level >= u64::from(rule.moves) * self.seats).then_some(Ruling::Draw)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first ruling and its ply, for scores by two sides in turn. A score of 1 comes with a capture.
    fn first_ruling(rules: Adjudication, opening_plies: usize, scores: &[i64]) -> Option<(usize, Ruling)> {
        let mut adjudicator = Adjudicator::new(rules, 2);
        let counters = |ply: usize, score| [(opening_plies + ply + 3) as u32 / 2, u32::from(score != 1)];
        scores.iter().enumerate().find_map(|(ply, &score)| {
            Some((ply + 1, adjudicator.note(ply % 2, Some(score), counters(ply, score))?))
        })
    }

    #[test]
    fn a_side_resigns_after_its_bad_scores_in_a_row() {
        let rules = |is_two_sided| Adjudication {
            resign: Some(Resign { moves: 2, score: 500, is_two_sided }),
            ..Default::default()
        };
        let scores = [-600, 0, -499, 0, -500, 0, -700, 600, -800, 900];
        assert_eq!(first_ruling(rules(false), 0, &scores), Some((7, Ruling::Loss(0))));
        assert_eq!(first_ruling(rules(true), 0, &scores), Some((10, Ruling::Loss(0))));
    }

    #[test]
    fn a_draw_needs_level_scores_late_enough_and_no_capture() {
        let rules = Adjudication { draw: Some(Draw { after: 4, moves: 2, score: 10 }), ..Default::default() };
        assert_eq!(first_ruling(rules, 0, &[0; 12]), Some((8, Ruling::Draw)));
        assert_eq!(first_ruling(rules, 6, &[0; 12]), Some((4, Ruling::Draw)));
        assert_eq!(first_ruling(rules, 6, &[0, 0, -11, 0, 0, 1, 0, 0, 10, 0]), Some((9, Ruling::Draw)));
    }
}
