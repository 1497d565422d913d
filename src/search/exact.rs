//! Results that are looked up and not searched for.

use anyboard_core::game::{Move, Seat};
use anyboard_tablebase::Value;

use super::{Line, Score};

/// What comes of best play.
#[derive(Clone, Copy, Debug)]
pub struct BestPlay {
    pub winner: Option<Seat>,
    pub plies: Option<u32>,
}

/// What is known of a position of a solved game.
#[derive(Debug, Default)]
pub struct Solution {
    pub moves: Vec<(Move, BestPlay)>,
    /// By the name of each cell to which the seat to move might bring the game's one piece.
    pub cells: Vec<(String, BestPlay)>,
}

impl Score {
    /// The value must have its plies counted.
    #[doc(hidden)]
    pub fn of_value(value: Value) -> Self {
        match value {
            Value::Win(plies) => Self::Mate(plies.div_ceil(2) as i32),
            Value::Draw => Self::Centipawns(0),
            Value::Loss(plies) => Self::Mate(-(plies.div_ceil(2) as i32)),
        }
    }
}

impl Line {
    #[doc(hidden)]
    pub fn exact(score: Score, moves: Vec<Move>) -> Self {
        Self { score, depth: 1, moves, shares: Vec::new() }
    }
}
