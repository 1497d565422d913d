//! A game of self-play as it is stored, and what each of its positions turned out to be worth.

use anyboard_core::game::BySeat;
use serde::{Deserialize, Serialize};

/// How much of a position's target is that of the next one, between two sides. The rest is what its own search found.
const HINDSIGHT: f32 = 0.8;
/// The final result's own part in every target. With more of either, a net learns the games by heart.
const RESULT_SHARE: f32 = 0.04;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SelfPlayGame {
    /// Where it began, if not at the game's start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// In protocol text, separated by spaces.
    pub moves: String,
    /// How many of the first moves were random.
    pub random: usize,
    /// For each later move but a throw, what its search found, in hundredths of a pawn. That is one number for the
    /// first seat's side, or one for each seat if more than two sides play.
    pub values: Vec<i16>,
    /// Each seat's score. Missing if the game was broken off.
    pub scores: Option<Vec<f64>>,
}

/// How a game's values are read. With two sides, shares are those of the first seat's side and of the other.
#[derive(Clone, Copy, Debug)]
pub struct Reckoning {
    /// How many numbers make a value.
    pub outputs: usize,
    /// The lead that multiplies the odds of winning by e.
    pub lead_per_odds: f32,
}

/// Odds that grow by e with each unit of strength, as parts of a whole.
#[inline(always)]
pub fn shares_of(strengths: &[f32]) -> BySeat<f32> {
    let strongest = strengths.iter().copied().fold(f32::MIN, f32::max);
    let mut shares = BySeat::default();
    shares.iter_mut().zip(strengths).for_each(|(share, strength)| *share = (strength - strongest).exp());
    let total: f32 = shares.iter().sum();
    shares.map(|share| share / total)
}

impl Reckoning {
    /// The one under which the games' values foretell their results best.
    pub fn fitted(outputs: usize, games: &[&SelfPlayGame]) -> Self {
        const MOST_GAMES: usize = 4000;
        let error = |reckoning: &Self| {
            let misses = games.iter().step_by(1 + games.len() / MOST_GAMES).filter_map(|game| {
                let result = reckoning.result(game)?;
                let values = game.values.chunks(outputs).step_by(3);
                Some(
                    values
                        .map(|value| f64::from(squared_error(reckoning.shares(value), result)))
                        .sum::<f64>(),
                )
            });
            misses.sum::<f64>()
        };
        let choices = (0..24).map(|step| Self { outputs, lead_per_odds: 100.0 * 1.12_f32.powi(step) });
        let best = choices.map(|it| (error(&it), it)).min_by(|a, b| a.0.total_cmp(&b.0));
        best.expect("there are choices").1
    }

    pub fn sides(self) -> usize {
        self.outputs.max(2)
    }

    pub fn shares(self, value: &[i16]) -> BySeat<f32> {
        let mut strengths = BySeat::<f32>::default();
        strengths
            .iter_mut()
            .zip(value)
            .for_each(|(strength, &it)| *strength = f32::from(it) / self.lead_per_odds);
        shares_of(&strengths[..self.sides()])
    }

    fn result(self, game: &SelfPlayGame) -> Option<BySeat<f32>> {
        let scores = game.scores.as_ref()?.get(..self.sides())?;
        // Between two sides a score may be anything from 0 to 1, as when points decide.
        if self.outputs == 1 && (scores[0] + scores[1] - 1.0).abs() < 1e-6 {
            return Some(std::array::from_fn(|side| scores.get(side).map_or(0.0, |&score| score as f32)));
        }
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        let winners = scores.iter().filter(|&&score| score >= best).count() as f32;
        Some(std::array::from_fn(|side| f32::from(scores.get(side).is_some_and(|&it| it >= best)) / winners))
    }

    /// The shares to learn for each value. Later searches see further than a position's own, and vary less than the result.
    pub fn targets(self, game: &SelfPlayGame) -> Vec<BySeat<f32>> {
        let blend =
            |a: BySeat<f32>, b: BySeat<f32>, of_b: f32| std::array::from_fn(|i| a[i] + of_b * (b[i] - a[i]));
        let result = self.result(game);
        // With more sides, it looks as many rounds ahead.
        let (mut later, hindsight) = (result, HINDSIGHT.powf(2.0 / self.sides() as f32));
        let target = |value| {
            let found = self.shares(value);
            let seen = *later.insert(blend(found, later.unwrap_or(found), hindsight));
            blend(seen, result.unwrap_or(seen), RESULT_SHARE)
        };
        let mut targets: Vec<_> = game.values.chunks_exact(self.outputs).rev().map(target).collect();
        targets.reverse();
        targets
    }
}

/// The loss: half the sum of the squared errors.
#[inline(always)]
pub fn squared_error(shares: BySeat<f32>, target: BySeat<f32>) -> f32 {
    shares.iter().zip(target).map(|(share, target)| (share - target).powi(2)).sum::<f32>() / 2.0
}

/// The gradient of the loss along each strength that [`shares_of`] was given.
#[inline(always)]
pub fn pulls(shares: BySeat<f32>, target: BySeat<f32>) -> BySeat<f32> {
    let mean_error: f32 = shares.iter().zip(target).map(|(share, target)| share * (share - target)).sum();
    std::array::from_fn(|side| shares[side] * (shares[side] - target[side] - mean_error))
}
