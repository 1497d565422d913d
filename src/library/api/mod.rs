//! The library's face: one type for a position of any game, and one to search it.

mod analyser;
mod endgames;
mod inspect;
mod internal;
mod parts;
mod position;
mod results;

pub use analyser::Analyser;
pub use endgames::Guide;
pub use parts::MoveParts;
pub use position::{Outcome, Position};

/// The names of the built-in games.
///
/// ```
/// assert!(anyboard::games().contains(&"space-radial61"));
/// ```
pub fn games() -> Vec<&'static str> {
    crate::catalogue::names()
}
