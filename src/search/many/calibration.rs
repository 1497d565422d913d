//! Turns the shares that search plays by into those that results bear out.
//!
//! The constants are those of greatest likelihood in self-play: see docs/reference/many-seats.md.

use anyboard_core::game::{BySeat, Seat, Seats};
use anyboard_eval::weights::MULTI_POINT;
use anyboard_eval::{Evaluator, MultiEvaluated};

use super::Sided;

/// Log odds are multiplied by the first of these, and by the second for each unit that the leader is ahead.
const SHARPNESS: (f64, f64) = (5.1, 1.16);
const WIDEST_GAP: f64 = 4.0;

/// With the first of these left to take, a point multiplies a seat's odds by e. The second is the power by which that falls.
const POOL: (f64, f64) = (27.5, 2.3);

/// Any evaluation shows how far a draw by the move count has faded it.
const YARDSTICK: i32 = 10_000;

impl<G: MultiEvaluated> Sided<G> {
    /// For seats that play alone. The shares of a result, which are equal or nothing, stay as they are.
    pub(super) fn fit_to_results(&self, shares: &mut [f64]) {
        let most = shares.iter().copied().fold(0.0, f64::max);
        if shares.iter().all(|&share| share <= 0.0 || share >= most) {
            return;
        }
        let log_odds = std::array::from_fn(|seat| libm::log(shares.get(seat).copied().unwrap_or_default()));
        let fitted = if self.game.is_won_on_points() {
            self.odds_on_points(log_odds)
        } else {
            self.odds_to_last(log_odds)
        };
        shares.copy_from_slice(&normalised(fitted)[..shares.len()]);
    }

    /// A lead says less the more seats there are and were, and the nearer a draw is.
    fn odds_to_last(&self, log_odds: BySeat<f64>) -> BySeat<f64> {
        let [best, second] = log_odds
            .iter()
            .fold([f64::NEG_INFINITY; 2], |[best, second], &log| [best.max(log), second.max(best.min(log))]);
        let crowd = f64::from(self.game.playing().len()) * f64::from(self.seats.len()).sqrt();
        let unfaded = f64::from(self.evaluator.fade(&self.game, YARDSTICK).max(1)) / f64::from(YARDSTICK);
        let sharpness =
            (SHARPNESS.0 + SHARPNESS.1 * (best - second).min(WIDEST_GAP)) * unfaded * unfaded / crowd;
        log_odds.map(|log| log * sharpness)
    }

    /// Pieces count only for the points that are left to take, and the fewer those are, the surer a lead is.
    fn odds_on_points(&self, log_odds: BySeat<f64>) -> BySeat<f64> {
        let (game, playing) = (&self.game, self.game.playing());
        let (points, bounty) = (|seat| f64::from(game.points(seat)), |seat| f64::from(game.bounty_on(seat)));
        let pool = playing.into_iter().map(bounty).sum::<f64>().max(1.0);
        let odds_per_point = f64::from(MULTI_POINT) / self.scale.per_odds;
        let power = normalised(among(playing, |seat| {
            log_odds[seat.index()].max(-20.0) - odds_per_point * points(seat)
        }));
        let most = self.seats.into_iter().map(points).fold(0.0, f64::max);
        let reach = |seat| if playing.has(seat) { pool - bounty(seat) } else { 0.0 };
        let hopeful = self.seats.into_iter().filter(|&seat| points(seat) + reach(seat) >= most).collect();
        let spread = libm::pow(pool / POOL.0, POOL.1);
        among(hopeful, |seat| (points(seat) + power[seat.index()] * reach(seat)) / spread)
    }
}

/// The other seats have no chance.
fn among(seats: Seats, log_odds: impl Fn(Seat) -> f64) -> BySeat<f64> {
    std::array::from_fn(Seat::new)
        .map(|seat| if seats.has(seat) { log_odds(seat) } else { f64::NEG_INFINITY })
}

fn normalised(log_odds: BySeat<f64>) -> BySeat<f64> {
    let best = log_odds.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let odds = log_odds.map(|log| libm::exp(log - best));
    odds.map(|own| own / odds.iter().sum::<f64>())
}
