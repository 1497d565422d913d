//! Typed messages of the protocols that board game engines speak, parsed and printed in both directions.
//!
//! The crate knows no game: moves and positions are plain strings. No input makes it panic.
//! [`LineReader`] cuts a stream into lines, and a module for each protocol gives them meaning:
//!
//! | Module | Spoken by |
//! |---|---|
//! | [`uci`] | most chess engines. It has an extension for any board and any number of seats |
//! | [`usi`] | shogi engines |
//! | [`ucci`] | xiangqi engines |
//! | [`xboard`] | older chess engines, and many for variants |
//!
//! In each, a GUI sends a `Command` and an engine sends a `Reply`. [`str::parse`] reads one, and
//! [`Display`](std::fmt::Display) writes it without a line ending. The package's `examples` folder has a
//! whole engine and a whole client.
//!
//! ```
//! use engine_proto::LineReader;
//! use engine_proto::uci::{Command, Reply};
//!
//! let input = "isready\r\n\r\nquit\r\n".as_bytes();
//! let mut output = Vec::new();
//! for line in LineReader::new(input) {
//!     match Command::parse(&line?)? {
//!         Some(Command::IsReady) => output.push(Reply::ReadyOk.to_string()),
//!         Some(Command::Quit) => break,
//!         _ => {}
//!     }
//! }
//! assert_eq!(output, ["readyok"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod error;
pub mod four_pchess;
mod lines;
mod number;
mod printer;
pub mod ucci;
pub mod uci;
pub mod usi;
mod words;
pub mod xboard;

pub use error::ParseError;
pub use lines::{LineError, LineReader, MAX_LINE_BYTES};
