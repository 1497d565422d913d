//! Game records, read as people save them and written as PGN.
//!
//! Reading has three steps: `text` turns bytes into lines, a format cuts those into a `Draft` for each game, and
//! `replay` checks a draft against the rules, which makes it a [`Record`].

mod annotate;
mod csa;
mod cursor;
mod draft;
mod format;
mod game;
mod games;
mod janggi;
mod kif;
mod kif_lines;
mod outline;
mod pgn;
mod pgn4;
mod pgn_tags;
mod pgn_words;
mod positions;
mod problem;
mod reader;
mod reading;
mod replay;
mod shogi;
mod sight;
mod tags;
mod text;
mod unpack;
mod writer;
mod xiangqi;

pub use annotate::Remark;
pub use cursor::{Step, Turn};
pub use game::{Record, Stop};
pub use outline::Outline;
pub use problem::{Problem, points_in};
pub use reader::Reader;
pub use reading::with_ranks_moved;
pub use writer::step_text;
