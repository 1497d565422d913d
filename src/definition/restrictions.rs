//! The keys that change which moves are legal, or what a capture does.

use serde::Deserialize;

/// What an attack on a royal piece means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    #[default]
    Answered,
    /// Nothing: it may be captured, and a side may have any number.
    None,
    /// No move may give it either.
    Forbidden,
    /// The king may answer it only by capturing a lone checker.
    HoldsKing,
}

/// Pieces that may not be left attacked, though they are no ordinary king.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guard {
    /// Groups of pieces, each of which is counted on its own.
    pub pieces: Vec<String>,
    #[serde(default)]
    pub safe: Safe,
    /// For [`Safe::Last`].
    #[serde(default = "crate::endings::one")]
    pub last: u32,
}

/// Which of a side's guarded pieces must be safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Safe {
    #[default]
    Each,
    /// At least one.
    One,
    /// None until only the last are left.
    Last,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Captures {
    pub forced: bool,
    pub blast: Option<Blast>,
    /// Pieces that may not capture their own kind.
    pub truce: String,
    /// Pieces that turn into a wall when they capture.
    pub petrify: String,
}

/// A capture removes the captor, and the pieces round its cell.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Blast {
    /// Pieces that outlast one beside them.
    pub spares: String,
    /// Those that outlast their own capture of another too.
    pub immune: String,
    /// Whether the pieces round it turn into walls.
    pub petrifies: bool,
}
