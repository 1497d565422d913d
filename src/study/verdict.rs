//! Whether a start is worth playing from.

use anyboard_arena::Estimate;
use serde::Serialize;

use super::estimate::{against_all, share};
use super::forced::Proof;
use super::played::Played;

/// A game is fair if every side's score is surely within this of a half, and else lopsided if one is surely beyond
/// that. The two overlap, so that enough games always decide.
const FAIR: f64 = 0.1;
pub const LOPSIDED: f64 = 0.05;
/// With fewer, an interval is not to be trusted.
pub const LEAST_GAMES: usize = 20;
/// Shares of draws.
pub const DRAWISH: f64 = 0.5;
const DEAD: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Fair,
    Drawish,
    Lopsided,
    Dead,
    TooFewGames,
}

/// What games between equals say.
#[derive(Clone, Debug, Serialize)]
pub struct Balance {
    pub games: usize,
    /// One a side.
    pub scores: Vec<Estimate>,
    pub draws: Estimate,
}

impl Balance {
    pub fn of(games: &[&Played], sides: usize) -> Self {
        Self {
            games: games.len(),
            scores: (0..sides)
                .map(|side| share(games.iter().map(|game| against_all(&game.scores, side))))
                .collect(),
            draws: share(games.iter().map(|game| f64::from(game.is_draw()))),
        }
    }

    /// With the side that a lopsided game favours. A proof outweighs any games.
    pub fn verdict(&self, proof: Option<&Proof>) -> (Verdict, Option<usize>) {
        let lean = |score: &Estimate| (score.value - 0.5).abs();
        let best =
            (0..self.scores.len()).max_by(|&a, &b| self.scores[a].value.total_cmp(&self.scores[b].value));
        match proof.map(|proof| proof.winner) {
            Some(None) => (Verdict::Dead, None),
            Some(winner) => (Verdict::Lopsided, winner),
            None if self.games < LEAST_GAMES => (Verdict::TooFewGames, None),
            None if self.draws.value - self.draws.error >= DEAD => (Verdict::Dead, None),
            None if self.scores.iter().all(|score| lean(score) + score.error <= FAIR) => {
                let is_unsure = self.draws.value + self.draws.error > DEAD && self.draws.error > LOPSIDED;
                let verdict = if self.draws.value > DRAWISH { Verdict::Drawish } else { Verdict::Fair };
                (if is_unsure { Verdict::TooFewGames } else { verdict }, None)
            }
            None if self.scores.iter().any(|score| lean(score) - score.error >= LOPSIDED) => {
                (Verdict::Lopsided, best)
            }
            None => (Verdict::TooFewGames, None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_waits_for_enough_games() {
        let verdict = |counts: [usize; 3]| {
            let game = |score: f64| Played { scores: vec![score, 1.0 - score], ..Played::default() };
            let games = [1.0, 0.5, 0.0].map(game);
            let games: Vec<_> =
                games.iter().zip(counts).flat_map(|(game, count)| vec![game; count]).collect();
            Balance::of(&games, 2).verdict(None)
        };
        for few in [[0, 0, 0], [2, 0, 0], [0, 8, 0], [12, 6, 12], [30, 0, 20]] {
            assert_eq!(verdict(few), (Verdict::TooFewGames, None), "{few:?}");
        }
        assert_eq!(verdict([400, 300, 300]), (Verdict::Fair, None));
        assert_eq!(verdict([50, 200, 50]), (Verdict::Drawish, None));
        assert_eq!(verdict([1, 2, 27]), (Verdict::Lopsided, Some(1)));
        assert_eq!(verdict([1, 59, 0]), (Verdict::Dead, None));
    }
}
