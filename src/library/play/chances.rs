//! Scores as chances of winning, so that one threshold serves every game.

use anyboard_search::{Line, Score};

use crate::api::Position;

/// The slope of the curve from hundredths of a pawn to the chance of winning, as Lichess has it.
const SLOPE: f64 = 0.003_682_08;

pub fn chance_of(score: Score) -> f64 {
    match score {
        Score::Centipawns(score) => 1.0 / (1.0 + libm::exp(-SLOPE * f64::from(score))),
        Score::Mate(moves) => f64::from(moves > 0),
    }
}

/// How a line stands for the seat to move, from 0 to 1. A half is an even game, however many seats play.
pub fn outlook(position: &Position, line: &Line) -> f64 {
    match line.shares.get(position.turn().index()).filter(|_| !position.description().has_two_sides()) {
        Some(share) => (share * line.shares.len() as f64 / 2.0).min(1.0),
        None => chance_of(line.score),
    }
}

/// The outlook as hundredths of a pawn. A mate is some thirty pawns.
pub fn lead_of(position: &Position, line: &Line) -> i32 {
    let outlook = outlook(position, line).clamp(1e-5, 1.0 - 1e-5);
    (libm::log(outlook / (1.0 - outlook)) / SLOPE).round() as i32
}

/// A game's result between two of its seats: 1 if the first has the higher score, and a half if they are equal.
pub fn duel(ours: f64, theirs: f64) -> f64 {
    f64::from(1 + ours.total_cmp(&theirs) as i8) / 2.0
}
