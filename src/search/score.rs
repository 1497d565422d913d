//! Scores: hundredths of a pawn, and above those, mates by their distance from the root.

use anyboard_core::game::Verdict;

/// No line is searched deeper than this.
pub const MAX_PLY: usize = 128;
pub const MATE: i32 = 32_000;
pub const INFINITE: i32 = MATE + 1;
/// Scores from here up are mates.
pub const WON: i32 = MATE - 2 * MAX_PLY as i32;
/// Stands for a score that isn't known, such as the evaluation in check.
pub const UNKNOWN: i32 = -INFINITE - 1;

pub fn is_mate(score: i32) -> bool {
    score.abs() >= WON
}

pub fn mated_at(ply: usize) -> i32 {
    -MATE + ply as i32
}

pub fn of_verdict(verdict: Verdict, ply: usize) -> i32 {
    match verdict {
        Verdict::Loss => mated_at(ply),
        Verdict::Win => -mated_at(ply),
        Verdict::Worth(score) => score,
    }
}

/// How good a position is for the seat to move.
///
/// ```
/// use anyboard::{Analyser, Limits, Position, Score};
///
/// let position = Position::start("chess")?.with_fen("k7/8/1K6/8/8/8/8/7R b")?;
/// let analysis = Analyser::new(1, 16)?.analyse(&position, &Limits { depth: Some(6), ..Limits::default() });
/// assert_eq!(analysis.lines[0].score, Score::Mate(-1));
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// In hundredths of a pawn.
    Centipawns(i32),
    /// The moves until mate: positive if the seat gives it, and 0 if the game is already won or lost.
    Mate(i32),
}

impl Score {
    #[doc(hidden)]
    pub fn new(score: i32) -> Self {
        match score {
            WON.. => Self::Mate(((MATE - score + 1) / 2).max(1)),
            _ if is_mate(score) => Self::Mate(-(MATE + score + 1) / 2),
            _ => Self::Centipawns(score),
        }
    }
}

/// A mate stays as it is.
#[inline(always)]
pub fn shifted(score: i32, by: i32) -> i32 {
    if by == 0 || is_mate(score) { score } else { (score + by).clamp(1 - WON, WON - 1) }
}
