//! Opening books: as EPD for any game, or in the Polyglot format for chess.

mod listed;
mod polyglot;

use std::fmt::Display;
use std::path::Path;

use anyboard_core::error::Error;
use anyboard_core::game::Move;
use anyboard_core::sort::sort_by_key;

use self::listed::Listed;
pub use self::listed::{key_of, text as as_epd};
use self::polyglot::Polyglot;
pub use self::polyglot::bytes as as_polyglot;
use crate::api::Position;

#[derive(Debug)]
pub enum Book {
    Listed(Listed),
    Polyglot(Polyglot),
}

/// A position of a book that is being made, with its moves and their weights.
pub struct Choices {
    pub position: Position,
    pub moves: Vec<(Move, u32)>,
}

impl Book {
    /// A name that ends in `.epd` is that of a list, and any other that of a Polyglot book.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("epd")) {
            Listed::open(path).map(Self::Listed)
        } else {
            Polyglot::open(path).map(Self::Polyglot)
        }
    }

    /// The legal moves that the book has for a position, with their weights, the heaviest first.
    pub fn moves(&self, position: &Position) -> Vec<(Move, u32)> {
        let entries = match self {
            Self::Listed(book) => book.moves(position),
            Self::Polyglot(book) => book.moves(position),
        };
        let playable = |(text, weight): (String, u32)| Some((position.read_move(&text).ok()?, weight));
        let mut moves: Vec<_> =
            entries.into_iter().filter(|&(_, weight)| weight > 0).filter_map(playable).collect();
        sort_by_key(&mut moves, |&(_, weight)| std::cmp::Reverse(weight));
        moves
    }

    /// The move that a uniformly random number stands for, each as likely as its weight.
    pub fn pick(&self, position: &Position, random: u64) -> Option<Move> {
        let moves = self.moves(position);
        let mut left = random.checked_rem(moves.iter().map(|&(_, weight)| u64::from(weight)).sum())?;
        let is_hit =
            |&(_, weight): &(Move, u32)| left.checked_sub(weight.into()).map(|rest| left = rest).is_none();
        moves.into_iter().find(is_hit).map(|(mv, _)| mv)
    }
}

fn problem(path: &Path, cause: &dyn Display) -> Error {
    Error::Record(format!("the book {}: {cause}", path.display()))
}
