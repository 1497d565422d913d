//! The Universal Chess Interface, with an extension for any board and any number of seats.
//!
//! A GUI sends a [`Command`] and an engine sends a [`Reply`]. Each is one line: [`str::parse`] reads it and
//! [`Display`](std::fmt::Display) writes it, without a line ending.
//!
//! # The extension
//!
//! | Command | Reply |
//! |---|---|
//! | `describe` | a [`Feature`] a line, then `describeok` |
//! | `pieces` | `piece`, `hand`, `note`, `check`, `out`, `player` and `fen` lines, then `piecesok` |
//! | `legal` | `legal m1 m2 ...` |
//! | `choices` | a [`Choice`] a line, then `choicesok` |
//! | `routes`, `outcomes` | `route`, or `outcome` and `reach` lines, then `routesok` or `outcomesok` |
//! | `odds`, `san ...`, `explain MOVE`, `result`, `doubts` | one line that starts with the same word |
//! | `arrange ...`, `rearrange ...` | `arranged FEN` |
//! | `status` | a [`Status`] |
//! | `go rtime ... rinc ...` | as for `go`; each seat has a [`Clock`] under its own letter |
//! | `go review ...` | a [`Judged`] for each position, then `bestmove (none)` |
//! | `go puzzle` | a [`Puzzle`] if it finds one, then `bestmove (none)` |
//! | `eval` | `term` and `worth` lines, then `eval` |
//! | `go perft N` | `MOVE: COUNT` lines, then `Nodes searched: COUNT` |
//!
//! # Words and numbers
//!
//! - Spaces, tabs and other control characters separate words. In free text they become spaces, so a message
//!   never prints as two lines. Only the value of `setoption` keeps its tabs.
//! - An integer field drops a fraction and saturates: `depth -1` is 0 and `movetime 99.9` is 99.
//! - An `f64` is rounded to four decimals, when read and when printed. One that is not finite prints as 0.
//! - Whatever parses prints as a line that parses to the same value. UCI has no quoting, so a value built in
//!   code does so only if its moves and names hold no keyword of their line.

mod choice;
mod command;
mod feature;
mod go;
mod info;
mod judged;
mod option;
mod pieces;
mod reply;
mod status;

pub use choice::Choice;
pub use command::Command;
pub(crate) use command::{parse_position, parse_skipping};
pub use feature::Feature;
pub use go::{Clock, Go};
pub(crate) use info::ScoreForm;
pub use info::{Bound, Info, Score};
pub use judged::{Judged, Outcome, Puzzle};
pub use option::{OptionKind, OptionSpec, OptionValue};
pub use pieces::{Hand, Piece};
pub use reply::{Reply, Verification};
pub use status::Status;
