//! One engine's scores, a sample at a time. For pairs of games this is the pentanomial model.

use super::{ELO, Estimate, Z_95};

#[derive(Clone, Debug)]
pub struct Histogram {
    /// How many samples scored each number of half points.
    counts: Vec<u64>,
    /// The games in a sample.
    games: u64,
}

impl Histogram {
    pub fn new(games: u64) -> Self {
        Self { counts: Vec::new(), games }
    }

    /// Adds a sample. `most` is the same for all.
    pub fn add(&mut self, half_points: usize, most: usize) {
        self.counts.resize(most + 1, 0);
        self.counts[half_points] += 1;
    }

    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    pub fn samples(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Each possible score, from 0 to 1, and its count.
    pub(super) fn bins(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        let most = self.counts.len().saturating_sub(1) as f64;
        (0..).zip(&self.counts).map(move |(bin, &count)| (f64::from(bin) / most, count as f64))
    }

    /// Normalised Elo for a mean that lies one standard deviation of a sample above a half.
    pub(super) fn normalised_unit(&self) -> f64 {
        2.0 * ELO / (self.games as f64).sqrt()
    }

    pub fn elo(&self) -> Estimate {
        let elo = |score: f64| -ELO * (1.0 / score.clamp(0.0, 1.0) - 1.0).ln();
        let (mean, deviation) = moments(self.bins());
        let reach = Z_95 * deviation / (self.samples() as f64).sqrt();
        // Samples that are all alike say nothing of the spread.
        let error =
            if deviation > 0.0 { (elo(mean + reach) - elo(mean - reach)) / 2.0 } else { f64::INFINITY };
        Estimate { value: elo(mean), error }
    }

    pub fn normalised_elo(&self) -> Estimate {
        let unit = self.normalised_unit();
        Estimate { value: unit * self.lead(), error: unit * Z_95 / (self.samples() as f64).sqrt() }
    }

    /// The likelihood of superiority, from 0 to 1.
    pub fn los(&self) -> f64 {
        let (lead, samples) = (self.lead(), self.samples() as f64);
        // Samples that are all alike leave only their number to judge by, as in a sign test.
        let surety = if lead.is_finite() {
            libm::erf(lead * (samples / 2.0).sqrt())
        } else {
            lead.signum() * (1.0 - (-samples).exp2())
        };
        0.5 + 0.5 * surety
    }

    /// How far the mean lies above a half, in standard deviations.
    fn lead(&self) -> f64 {
        let (mean, deviation) = moments(self.bins());
        if (mean - 0.5).abs() < f64::EPSILON { 0.0 } else { (mean - 0.5) / deviation }
    }
}

/// The mean and standard deviation of scores with weights. No scores are taken for level ones.
pub(super) fn moments(weighted: impl Iterator<Item = (f64, f64)> + Clone) -> (f64, f64) {
    let total: f64 = weighted.clone().map(|(_, weight)| weight).sum();
    if total <= 0.0 {
        return (0.5, 0.0);
    }
    let mean: f64 = weighted.clone().map(|(value, weight)| value * (weight / total)).sum();
    let variance = weighted.map(|(value, weight)| (value - mean).powi(2) * weight).sum::<f64>() / total;
    (mean, variance.sqrt())
}
