//! Matches between engines: a plan becomes games, which a queue hands to referees, and a journal keeps.

#![cfg_attr(test, allow(clippy::disallowed_methods, reason = "tests make their own files"))]

// Each module imports only from those above it.
mod stats;

mod process;

mod clock;

mod log;

mod schedule;

mod spsa;

mod adjudication;

mod plan;

mod played;

mod player;

mod openings;

mod referee;

mod host;

mod tally;

mod journal;

mod ledger;

mod output;

mod writer;

mod flags;

mod merge;

mod tournament;

pub use adjudication::{Adjudication, Adjudicator, Draw, Resign, Ruling};
use anyboard_queue::RunError;
pub use flags::HELP;
pub use journal::{Heading, Journal, Reader as JournalReader};
pub use openings::{Balance, Book, Maker};
pub use plan::GameName;
pub use schedule::Sides;
pub use stats::{ELO, Estimate, Histogram, Z_95, dot, most_likely};
pub use tournament::run;
