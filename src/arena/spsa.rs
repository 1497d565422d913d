//! Tunes an engine's options by simultaneous perturbation. In each sample the engine plays itself, with every option
//! nudged up for one side and down for the other, and the values move towards the winner's.

use anyboard_library::play::mix;
use serde::{Deserialize, Serialize};

/// Spall's powers, by which the nudges and the gains shrink.
const NUDGE_POWER: f64 = 0.101;
const GAIN_POWER: f64 = 0.602;
/// The gains start as if this share of the samples had been played, so that the first few don't throw the values far.
const HEAD_START: f64 = 0.1;

/// An option that takes whole numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub start: f64,
    pub min: i64,
    pub max: i64,
    /// The nudge at the end.
    pub step: f64,
    /// The share of that by which a won game then moves the value.
    pub rate: f64,
}

impl Parameter {
    pub fn allows(&self, value: i64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    fn limited(&self, value: f64) -> f64 {
        value.max(self.min as f64).min(self.max as f64)
    }
}

pub struct Spsa {
    parameters: Vec<Parameter>,
    samples: f64,
    seed: u64,
    pub values: Vec<f64>,
    /// The last sample that was asked for. All its games get the same values, though others end between them.
    last: Option<(u64, [Vec<i64>; 2])>,
}

impl Spsa {
    pub fn new(parameters: &[Parameter], samples: u64, seed: u64) -> Self {
        let values = parameters.iter().map(|parameter| parameter.start).collect();
        Self { parameters: parameters.into(), samples: samples as f64, seed, values, last: None }
    }

    /// For each parameter: the first engine's nudge, and a fraction to round with.
    fn nudges(&self, sample: u64) -> Vec<(f64, f64)> {
        let size = (self.samples / (sample + 1) as f64).powf(NUDGE_POWER);
        let nudge = |(index, parameter): (u64, &Parameter)| {
            let bits = mix(mix(!self.seed, sample), index);
            let sign = if bits & 1 == 0 { 1.0 } else { -1.0 };
            (sign * size * parameter.step, f64::from((bits >> 32) as u32) / 2.0_f64.powi(32))
        };
        (0..).zip(&self.parameters).map(nudge).collect()
    }

    /// The values for one of a sample's two engines.
    pub fn trial(&mut self, sample: u64, engine: usize) -> Vec<i64> {
        let pair =
            self.last.take().filter(|last| last.0 == sample).map_or_else(|| self.pair(sample), |last| last.1);
        self.last.insert((sample, pair)).1[engine].clone()
    }

    fn pair(&self, sample: u64) -> [Vec<i64>; 2] {
        [1.0, -1.0].map(|sign| {
            let nudged = self.parameters.iter().zip(&self.values).zip(self.nudges(sample));
            nudged
                .map(|((parameter, value), (nudge, fraction))| {
                    parameter.limited((value + sign * nudge + fraction).floor()) as i64
                })
                .collect()
        })
    }

    /// `lead` is 1 for a game that the first engine won, and -1 for one that it lost.
    pub fn learn(&mut self, sample: u64, lead: f64) {
        let head_start = HEAD_START * self.samples;
        let gain = ((head_start + self.samples) / (head_start + (sample + 1) as f64)).powf(GAIN_POWER);
        let nudges = self.nudges(sample);
        for ((parameter, value), (nudge, _)) in self.parameters.iter().zip(&mut self.values).zip(nudges) {
            *value =
                parameter.limited(*value + lead * gain * parameter.rate * parameter.step.powi(2) / nudge);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_peak_of_a_known_strength_and_keeps_within_bounds() {
        let parameter =
            |start| Parameter { name: String::new(), start, min: 0, max: 100, step: 10.0, rate: 0.005 };
        let (peaks, samples) = ([30.0, 70.0, 130.0], 20_000);
        let mut spsa = Spsa::new(&[80.0, 20.0, 50.0].map(parameter), samples, 1);
        let mut random = fastrand::Rng::with_seed(1);
        for sample in 0..samples {
            let [first, second] = [0, 1].map(|engine| {
                let values = spsa.trial(sample, engine);
                assert!(values.iter().all(|value| (0..=100).contains(value)));
                -values.iter().zip(peaks).map(|(&value, peak)| (value as f64 - peak).powi(2)).sum::<f64>()
                    / 25.0
            });
            let chance = 1.0 / (1.0 + 10.0_f64.powf((second - first) / 400.0));
            spsa.learn(sample, if random.f64() < chance { 1.0 } else { -1.0 });
        }
        let is_near = |(value, best): (&f64, f64)| (value - best).abs() < 6.0;
        assert!(spsa.values.iter().zip([30.0, 70.0, 100.0]).all(is_near), "{:?}", spsa.values);
    }
}
