//! The library's face: one type for a position of any game, and one to search it.

mod analyser;
mod effect;
mod inspect;
mod internal;
mod parts;
mod position;
mod results;
mod tablebases;

pub use analyser::Analyser;
pub use parts::MoveParts;
pub use position::{Outcome, Position};
pub use tablebases::Guide;

/// The names of the built-in games.
///
/// ```
/// assert!(anyboard::games().contains(&"space-radial61"));
/// ```
pub fn games() -> Vec<&'static str> {
    crate::catalogue::names()
}
#[doc(hidden)]
pub use self::effect::Effect;
