//! Statistics of results. Knows no game and no engine.

mod histogram;
mod matrix;
mod ratings;
mod sprt;
#[cfg(test)]
mod tests;

pub use histogram::Histogram;
pub use matrix::{dot, most_likely};
pub use ratings::{Ranking, Rankings};
pub use sprt::{Hypothesis, Model, Sprt};

/// Elo points in one unit of log-odds.
pub const ELO: f64 = 400.0 / std::f64::consts::LN_10;
/// The standard deviations on each side of a 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// A value and half the width of its 95% interval. Where the results don't settle one, it is infinite.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} +/- {}", decimal(self.value, 2), decimal(self.error, 2))
    }
}

/// Without the sign that a zero may have.
pub fn decimal(value: f64, places: usize) -> String {
    format!("{:.places$}", value + 0.0)
}
