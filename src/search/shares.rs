//! Each seat's expected share of the win, and how that turns into a score.
//!
//! A seat that plays alone gets a share that grows exponentially with its strength. So an even trade
//! costs both traders, since the others' strength stays; and the leader is the target, since
//! weakening it frees the most share.

use anyboard_core::game::{BySeat, Seat, Seats};
use anyboard_eval::{FULL_STAKE, MAX_EVALUATION};

use super::params::{STRENGTH_PER_ODDS, STRENGTH_PER_PLACING_ODDS};

/// The seats' strengths as one: the strength of a seat whose share would equal all of theirs.
pub fn pooled(strengths: &BySeat<i32>, seats: Seats) -> f64 {
    soft_maximum(strengths, seats, STRENGTH_PER_ODDS)
}

/// The same where places count too: the leader still weighs the most, but no rival is negligible.
pub fn pooled_for_places(strengths: &BySeat<i32>, seats: Seats) -> f64 {
    let excess = (STRENGTH_PER_PLACING_ODDS - STRENGTH_PER_ODDS) * libm::log(f64::from(seats.len()));
    soft_maximum(strengths, seats, STRENGTH_PER_PLACING_ODDS) - excess
}

fn soft_maximum(strengths: &BySeat<i32>, seats: Seats, softness: f64) -> f64 {
    let strongest = seats.into_iter().map(|seat| strengths[seat.index()]).max().unwrap_or_default();
    let weight = |seat: Seat| libm::exp(f64::from(strengths[seat.index()] - strongest) / softness);
    f64::from(strongest) + softness * libm::log(seats.into_iter().map(weight).sum::<f64>().max(1.0))
}

pub fn of_strengths(strengths: &BySeat<i32>, contenders: Seats) -> BySeat<f64> {
    let (all, mut shares) = (pooled(strengths, contenders), BySeat::default());
    for seat in contenders {
        shares[seat.index()] = libm::exp((f64::from(strengths[seat.index()]) - all) / STRENGTH_PER_ODDS);
    }
    shares
}

/// How much each of its rivals matters to a seat, as [`anyboard_eval::Stakes`] has it. The seat itself gets their mean,
/// for the points that its own pieces give away.
pub fn weights(strengths: &BySeat<i32>, rivals: Seats, is_for_places: bool) -> BySeat<u8> {
    let softness = if is_for_places { STRENGTH_PER_PLACING_ODDS } else { STRENGTH_PER_ODDS };
    let all = soft_maximum(strengths, rivals, softness);
    std::array::from_fn(|seat| {
        let weight = if rivals.has(Seat::new(seat)) {
            libm::exp((f64::from(strengths[seat]) - all) / softness)
        } else {
            1.0 / f64::from(rivals.len().max(1))
        };
        (weight * f64::from(FULL_STAKE)).round().max(1.0) as u8
    })
}

/// The seats with the best score share the win.
pub fn of_scores(scores: &BySeat<f64>, seats: Seats) -> BySeat<f64> {
    let best = scores.iter().copied().fold(0.0, f64::max);
    let winners: Seats = seats.into_iter().filter(|seat| scores[seat.index()] >= best).collect();
    std::array::from_fn(|seat| f64::from(winners.has(Seat::new(seat))) / f64::from(winners.len()))
}

/// Turns shares into scores for a side with some number of rivals, such that an equal share is 0.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    par: f64,
}

impl Scale {
    /// For two sides.
    pub const EVEN: Self = Self { par: 0.0 };

    pub fn new(rivals: u32) -> Self {
        Self { par: STRENGTH_PER_ODDS * libm::log(f64::from(rivals)) }
    }

    /// The score for a lead in strength over the rivals, pooled.
    pub fn score_of_lead(self, lead: f64) -> i32 {
        ((lead + self.par).round() as i32).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    pub fn score(self, share: f64) -> i32 {
        self.score_of_lead(STRENGTH_PER_ODDS * libm::log(share / (1.0 - share)))
    }

    pub fn share(self, score: i32) -> f64 {
        1.0 / (1.0 + libm::exp((self.par - f64::from(score)) / STRENGTH_PER_ODDS))
    }
}
