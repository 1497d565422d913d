//! Fits the derived evaluation's weights to self-play in many games at once.
//!
//! The evaluation is taken to be linear in them, with the slopes that it has at the weights that played.

use std::io::Write;
use std::time::Duration;

use anyboard_core::game::Description;
use anyboard_eval::Weights;
use anyboard_library::api::Position;
use anyboard_nnue::Choice;
use anyboard_queue::RunError;
use rayon::prelude::*;

use super::descent::{Adam, Learner};
use super::folder::games_of;
use super::played::{Reckoning, shares_of};
use super::replay::replay;
use super::self_play::{Player, analyser_with};
use super::stock::Stock;
use super::term_fit::GAIN;

/// A slope is measured over this much of a weight, since evaluations are whole numbers.
const NUDGE: i32 = 8;
/// What it costs to move a weight by one, in the units of the loss summed over all samples.
const STIFFNESS: f32 = 1.2e-4;
const RATE: f32 = 0.5;
/// One position in so many is used: those of one game are much alike.
const THINNING: u64 = 2;
/// The last of so many parts of each game's positions is kept back.
const PARTS: usize = 25;

/// A position's evaluation as the logarithm of the mover's odds.
pub struct Linear {
    pub odds: f32,
    /// By the place of each weight that bears on it.
    pub slopes: Vec<(u32, f32)>,
    pub target: f32,
}

/// How far each weight has moved.
pub struct WeightFitter(pub Adam);

/// In each round, plays every game until its folder has so many positions, and fits the weights to them all, near
/// those that played. Prints the last.
pub fn tune(
    games: &[Position],
    mut weights: Weights,
    stock: Stock,
    rounds: usize,
    out: &mut dyn Write,
) -> Result<(), RunError> {
    for round in 1..=rounds {
        let (folder, mut samples, mut tests) =
            (&stock.folder.join(round.to_string()), Vec::new(), Vec::new());
        for start in games {
            let mut own = gather(start, &weights, Stock { folder, ..stock })?;
            tests.extend(own.drain(own.len() - own.len() / PARTS..));
            samples.extend(own);
        }
        let mut fitter = WeightFitter(Adam::new(vec![0.0; weights.numbers().len()]));
        let fit = fitter.fit(&mut samples, &tests, Duration::MAX, || stock.check_stop().is_ok());
        let Some(fit) = fit else { return stock.check_stop() };
        eprintln!("round {round}: loss {:.5} to {:.5}", fit.losses[0], fit.least_loss());
        weights.numbers().into_iter().zip(fit.best).for_each(|(number, by)| *number += by.round() as i32);
    }
    Ok(write!(out, "{}", weights.listing())?)
}

fn gather(start: &Position, weights: &Weights, stock: Stock) -> Result<Vec<Linear>, RunError> {
    if start.description().armies != 2 {
        return Err(RunError::Refused(format!("{} has more than two armies", start.description().name)));
    }
    let seed = Description::identity_of(&weights.listing());
    let stretches = stock.fill(start, seed, || Player::with_weights(start, weights.clone()))?.stretches()?;
    let games = games_of(&stretches);
    let reckoning = Reckoning::fitted(1, &games);
    let positions = replay(start, &games, reckoning, &Choice::None, |position, _, shares| {
        // Without its history, a position takes far less room.
        let bare = position.key().is_multiple_of(THINNING).then(|| position.with_fen(&position.fen()));
        Some((bare?.ok()?, shares[0]))
    })?;
    let odds_after_nudging = |place: Option<usize>| {
        stock.check_stop()?;
        let (mut analyser, mut weights) = (analyser_with(Choice::None)?, weights.clone());
        if let Some(place) = place {
            *weights.numbers()[place] += NUDGE;
        }
        analyser.set_weights(weights);
        let odds = positions.iter().map(|it| analyser.evaluate(&it.0) as f32 / reckoning.lead_per_odds);
        Ok::<Vec<_>, RunError>(odds.collect())
    };
    let linear = |(odds, &(_, target)): (f32, &(Position, f32))| Linear { odds, slopes: Vec::new(), target };
    let mut samples: Vec<_> = odds_after_nudging(None)?.into_iter().zip(&positions).map(linear).collect();
    let nudged = (0..weights.clone().numbers().len()).into_par_iter().map(Some).map(odds_after_nudging);
    for (place, odds) in (0..).zip(nudged.collect::<Result<Vec<_>, _>>()?) {
        for (sample, odds) in samples.iter_mut().zip(odds) {
            let slope = (odds - sample.odds) / NUDGE as f32;
            sample.slopes.extend((slope != 0.0).then_some((place, slope)));
        }
    }
    Ok(samples)
}

impl WeightFitter {
    fn share(&self, sample: &Linear) -> f32 {
        let change: f32 =
            sample.slopes.iter().map(|&(place, slope)| self.0.values[place as usize] * slope).sum();
        shares_of(&[sample.odds + change, 0.0])[0]
    }
}

impl Learner<Linear> for WeightFitter {
    type Weights = Vec<f32>;

    const EPOCHS: f32 = 20.0;

    fn weights(&self) -> &Vec<f32> {
        &self.0.values
    }

    fn loss(&self, samples: &[Linear]) -> f64 {
        let errors = samples.iter().map(|sample| f64::from(self.share(sample) - sample.target).powi(2));
        errors.sum::<f64>() / samples.len().max(1) as f64
    }

    fn step(&mut self, batch: &[Linear], pace: f32, in_epoch: f32) {
        let mut gradient: Vec<_> =
            self.0.values.iter().map(|moved| GAIN * STIFFNESS * moved / in_epoch).collect();
        for sample in batch {
            let share = self.share(sample);
            for &(place, slope) in &sample.slopes {
                gradient[place as usize] += GAIN * (share - sample.target) * share * (1.0 - share) * slope;
            }
        }
        self.0.step(&gradient, RATE * pace, 0.0);
    }
}
