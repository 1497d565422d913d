//! Each seat's expected share of the win, and how that turns into a score.
//!
//! A seat that plays alone gets a share that grows exponentially with its strength. So an even trade
//! costs both traders, since the others' strength stays; and the leader is the target, since
//! weakening it frees the most share.

use anyboard_core::game::{BySeat, Seat, Seats};
use anyboard_eval::{FULL_STAKE, MAX_EVALUATION};

use crate::params::{PLACING_SOFTNESS, TEAM_STRENGTH_PER_ODDS};
use crate::score::Score;

/// The seats with the best score share the win.
pub fn of_scores(scores: &BySeat<f64>, seats: Seats) -> BySeat<f64> {
    let best = scores.iter().copied().fold(0.0, f64::max);
    let winners: Seats = seats.into_iter().filter(|seat| scores[seat.index()] >= best).collect();
    std::array::from_fn(|seat| f64::from(winners.has(Seat::new(seat))) / f64::from(winners.len()))
}

fn soft_maximum(strengths: &BySeat<i32>, seats: Seats, softness: f64) -> f64 {
    let strongest = seats.into_iter().map(|seat| strengths[seat.index()]).max().unwrap_or_default();
    let weight = |seat: Seat| libm::exp(f64::from(strengths[seat.index()] - strongest) / softness);
    f64::from(strongest) + softness * libm::log(seats.into_iter().map(weight).sum::<f64>().max(1.0))
}

/// Turns strengths and shares into scores for a side with some number of rivals, such that an equal share is 0.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// The lead in strength that multiplies a seat's odds of winning by e.
    pub per_odds: f64,
    /// The same for weighing rivals against each other. Where places count, no rival is negligible.
    softness: f64,
    par: f64,
}

impl Scale {
    /// For two sides.
    pub const EVEN: Self =
        Self { per_odds: TEAM_STRENGTH_PER_ODDS, softness: TEAM_STRENGTH_PER_ODDS, par: 0.0 };

    pub fn new(rivals: u32, strength_per_odds: i32, is_for_places: bool) -> Self {
        let per_odds = f64::from(strength_per_odds);
        let softness = per_odds * if is_for_places { PLACING_SOFTNESS } else { 1.0 };
        Self { per_odds, softness, par: per_odds * libm::log(f64::from(rivals)) }
    }

    pub fn shares(self, strengths: &BySeat<i32>, contenders: Seats) -> BySeat<f64> {
        let (all, mut shares) = (soft_maximum(strengths, contenders, self.per_odds), BySeat::default());
        for seat in contenders {
            shares[seat.index()] = libm::exp((f64::from(strengths[seat.index()]) - all) / self.per_odds);
        }
        shares
    }

    /// How much each of its rivals matters to a seat, as [`anyboard_eval::Stakes`] has it. The seat itself gets their mean,
    /// for the points that its own pieces give away.
    pub fn weights(self, strengths: &BySeat<i32>, rivals: Seats) -> BySeat<u8> {
        let all = soft_maximum(strengths, rivals, self.softness);
        std::array::from_fn(|seat| {
            let weight = if rivals.has(Seat::new(seat)) {
                libm::exp((f64::from(strengths[seat]) - all) / self.softness)
            } else {
                1.0 / f64::from(rivals.len().max(1))
            };
            (weight * f64::from(FULL_STAKE)).round().max(1.0) as u8
        })
    }

    /// A seat's lead over its rivals as one: over a seat whose share would equal all of theirs.
    pub fn score_among(self, strengths: &BySeat<i32>, seat: Seat, rivals: Seats) -> i32 {
        let mut pooled = soft_maximum(strengths, rivals, self.softness);
        if self.softness > self.per_odds {
            pooled -= self.par * (self.softness / self.per_odds - 1.0);
        }
        self.score_of_lead(f64::from(strengths[seat.index()]) - pooled)
    }

    fn score_of_lead(self, lead: f64) -> i32 {
        ((lead + self.par).round() as i32).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    pub fn score(self, share: f64) -> i32 {
        self.score_of_lead(self.per_odds * libm::log(share / (1.0 - share)))
    }

    pub fn share_of(self, score: Score) -> f64 {
        match score {
            Score::Centipawns(score) => self.share(score),
            Score::Mate(moves) => f64::from(moves > 0),
        }
    }

    pub fn share(self, score: i32) -> f64 {
        1.0 / (1.0 + libm::exp((self.par - f64::from(score)) / self.per_odds))
    }
}
