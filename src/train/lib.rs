//! Learning from self-play: a net for one game, or the derived evaluation's weights for all. See docs/nets.md.

// Each module imports only from those above it.
mod played;

mod self_play;

mod lessons;

mod descent;

mod model;

mod fit;

mod kin;

mod workings;

mod term_fit;

mod study;

mod gate;

mod folder;

mod plot;

mod course;

mod tuning;

pub use course::{Course, Settings};
pub use self_play::{Player, work};
pub use tuning::tune;

#[cfg(test)]
mod tests;

#[cfg(test)]
use anyboard as _;
