//! Shares with their 95% intervals.

use anyboard_arena::{Estimate, Z_95};
use anyboard_library::play::duel;

/// The mean of results from 0 to 1. Its error has two of each extreme thrown in, as Agresti and Coull do, since a
/// few like results understate their spread.
pub fn share(results: impl Iterator<Item = f64>) -> Estimate {
    let (count, sum, squares) =
        results.fold((0.0, 0.0, 0.0), |(count, sum, squares), it| (count + 1.0, sum + it, squares + it * it));
    let variance = (squares + 2.0) / (count + 4.0) - f64::powi((sum + 2.0) / (count + 4.0), 2);
    Estimate {
        value: if count > 0.0 { sum / count } else { 0.5 },
        error: Z_95 * (variance / (count + 4.0)).sqrt(),
    }
}

/// A side's mean against each of the others, so that a half is fair for any number of sides.
pub fn against_all(scores: &[f64], side: usize) -> f64 {
    (scores.iter().map(|&other| duel(scores[side], other)).sum::<f64>() - 0.5) / (scores.len() - 1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nineteen_intervals_in_twenty_hold_the_true_share() {
        let mut random = fastrand::Rng::with_seed(1);
        for (games, wins, draws) in [(20, 0.5, 0.0), (50, 0.1, 0.0), (200, 0.35, 0.4), (30, 0.02, 0.95)] {
            let mut result = || match random.f64() {
                chance if chance < wins => 1.0,
                chance if chance < wins + draws => 0.5,
                _ => 0.0,
            };
            let holds = |it: &Estimate| (it.value - wins - draws / 2.0).abs() <= it.error;
            let held = (0..1000).map(|_| share((0..games).map(|_| result()))).filter(holds).count();
            assert!(held >= 880, "{held} with {games} games");
        }
        let even = share([0.0, 1.0].into_iter().cycle().take(9600));
        assert!((even.error - 0.01).abs() < 1e-4);
    }

    #[test]
    fn a_score_counts_the_sides_that_were_beaten() {
        let scores = [30.0, 7.0, 7.0, 0.0];
        assert_eq!([0, 1, 3].map(|side| against_all(&scores, side).to_string()), ["1", "0.5", "0"]);
    }
}
