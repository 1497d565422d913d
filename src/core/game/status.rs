//! Whose turn it is, or how the game ended.

use std::fmt;

use super::Seat;

/// Whose turn it is, or how the game ended.
///
/// ```
/// use anyboard::{Ending, Position, Seat, Status};
///
/// let position = Position::start("chess")?;
/// assert_eq!(position.status(), Status::Turn(Seat::new(0)));
/// let stalemate = position.with_fen("k7/2Q5/8/8/8/8/8/K7 b")?;
/// assert_eq!(stalemate.status(), Status::Over { scores: vec![0.5, 0.5], ending: Ending::Stalemate });
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Turn(Seat),
    /// Whoever runs the game must throw the dice: the legal moves are the throws.
    Chance,
    /// One score a seat.
    Over {
        scores: Vec<f64>,
        ending: Ending,
    },
}

impl Status {
    /// The end of a game of two seats.
    #[doc(hidden)]
    pub fn lost_by(loser: Seat, ending: Ending) -> Self {
        Self::Over { scores: [0, 1].map(|seat| f64::from(seat != loser.index())).into(), ending }
    }

    /// The end of a game of two seats.
    #[doc(hidden)]
    pub fn drawn(ending: Ending) -> Self {
        Self::Over { scores: vec![0.5; 2], ending }
    }
}

/// Why a game is over. It prints as its word in the protocol.
///
/// ```
/// assert_eq!(anyboard::Ending::FiftyMoves.to_string(), "fifty-moves");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Checkmate,
    Stalemate,
    Repetition,
    FiftyMoves,
    InsufficientMaterial,
    KingCaptured,
    LastSeat,
    AllPassed,
    Resignation,
    Time,
    /// A flag fell, but the other side could not have won.
    TimeAgainstInsufficientMaterial,
    Forfeit,
    Agreement,
    /// A rule that few games have, by its name in the protocol.
    Rule(&'static str),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
            Self::FiftyMoves => "fifty-moves",
            Self::InsufficientMaterial => "insufficient-material",
            Self::KingCaptured => "king-captured",
            Self::LastSeat => "last-seat",
            Self::AllPassed => "all-passed",
            Self::Resignation => "resignation",
            Self::Time => "time",
            Self::TimeAgainstInsufficientMaterial => "time-insufficient-material",
            Self::Forfeit => "forfeit",
            Self::Agreement => "agreement",
            Self::Rule(name) => name,
        })
    }
}
