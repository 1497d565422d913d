//! Logistic regression, with errors from how the results scatter and not from the model, which knows no draws.

use anyboard_arena::{Estimate, Z_95, dot, most_likely};

/// Holds a weight that the results say nothing of, or push to infinity.
const PRIOR: f64 = 0.01;

/// What sets a game apart, and its result from 0 to 1.
pub type Row = (Vec<f64>, f64);

pub struct Fit {
    /// In log-odds.
    pub weights: Vec<f64>,
    /// For each row, how far it moves each weight.
    shifts: Vec<Vec<f64>>,
    /// Of the weights, if the model were true.
    covariance: Vec<Vec<f64>>,
}

impl Fit {
    pub fn of(rows: &[Row], width: usize) -> Self {
        let expected = |weights: &[f64], facts: &[f64]| 1.0 / (1.0 + (-dot(weights, facts)).exp());
        let (weights, inverse) = most_likely(width, |weights| {
            let mut gradient: Vec<_> = weights.iter().map(|weight| -PRIOR * weight).collect();
            let mut information: Vec<Vec<_>> =
                (0..width).map(|a| (0..width).map(|b| PRIOR * f64::from(a == b)).collect()).collect();
            for (facts, result) in rows {
                let expected = expected(weights, facts);
                for (at, fact) in facts.iter().enumerate() {
                    gradient[at] += (result - expected) * fact;
                    let spread = expected * (1.0 - expected) * fact;
                    information[at].iter_mut().zip(facts).for_each(|(sum, other)| *sum += spread * other);
                }
            }
            (gradient, information)
        });
        let shift = |(facts, result): &Row| {
            inverse.iter().map(|row| dot(row, facts) * (result - expected(&weights, facts))).collect()
        };
        Self { shifts: rows.iter().map(shift).collect(), weights, covariance: inverse }
    }

    pub fn weight(&self, at: usize) -> Estimate {
        self.estimate(self.weights[at], |shift| shift[at])
    }

    /// One weight in units of another.
    pub fn ratio(&self, at: usize, unit: usize) -> Estimate {
        let ratio = self.weights[at] / self.weights[unit];
        self.estimate(ratio, |shift| (shift[at] - ratio * shift[unit]) / self.weights[unit])
    }

    fn estimate(&self, value: f64, shift: impl Fn(&[f64]) -> f64) -> Estimate {
        let scattered: f64 = self.shifts.iter().map(|it| shift(it).powi(2)).sum();
        // Results that a weight foretells without fail don't scatter, though they cannot say how great it is.
        let modelled = shift(&self.covariance.iter().map(|row| shift(row)).collect::<Vec<_>>());
        Estimate { value, error: Z_95 * scattered.max(modelled / 4.0).sqrt() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_that_always_wins_has_no_sure_value() {
        let weight = Fit::of(&vec![(vec![1.0], 1.0); 500], 1).weight(0);
        assert!(weight.value > 5.0 && weight.error > weight.value / 4.0, "{weight}");
    }

    #[test]
    fn a_known_ratio_is_found_within_its_error_as_often_as_it_should_be() {
        let (mut random, truth) = (fastrand::Rng::with_seed(2), [0.2, 0.5, 1.5]);
        let mut ratio = || {
            let row = |_| {
                let facts = vec![1.0, random.i32(-4..=4).into(), random.i32(-1..=1).into()];
                let is_won = random.f64() < 1.0 / (1.0 + (-dot(&truth, &facts)).exp());
                (facts, f64::from(is_won))
            };
            Fit::of(&(0..600).map(row).collect::<Vec<_>>(), 3).ratio(2, 1)
        };
        let held = (0..200).map(|_| ratio()).filter(|it| (it.value - 3.0).abs() <= it.error).count();
        assert!((180..=198).contains(&held), "{held}");
    }
}
