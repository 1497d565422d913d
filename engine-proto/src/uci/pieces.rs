//! The pieces of a position, as `pieces` lists them and `arrange` places them.

use crate::ParseError;
use crate::printer::Printer;
use crate::words::Words;

/// A piece on the board.
///
/// ```
/// use engine_proto::uci::{Piece, Reply};
///
/// let mut piece = Piece::new("c4", 'w', "T");
/// piece.number = Some(49);
/// assert_eq!(Reply::Piece(piece).to_string(), "piece c4 w T number 49");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// The cell's name.
    pub cell: String,
    /// The owner's letter.
    pub seat: char,
    /// The kind's letter.
    pub kind: String,
    /// `inactive`: its army is frozen or dead.
    pub is_inactive: bool,
    /// `number`: the number that it bears.
    pub number: Option<u32>,
}

/// Pieces of one kind that a seat holds off the board.
///
/// ```
/// use engine_proto::uci::{Hand, Reply};
///
/// assert_eq!("hand w P 2".parse(), Ok(Reply::Hand(Hand::new('w', "P", 2))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hand {
    /// The holder's letter.
    pub seat: char,
    /// The kind's letter.
    pub kind: String,
    /// How many are held.
    pub count: u32,
}

impl Piece {
    /// An active piece that bears no number.
    pub fn new(cell: impl Into<String>, seat: char, kind: impl Into<String>) -> Self {
        Self { cell: cell.into(), seat, kind: kind.into(), is_inactive: false, number: None }
    }

    pub(super) fn parse(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let mut piece =
            Self::new(words.word("a cell's name")?, words.seat()?, words.word("a piece's letter")?);
        loop {
            if words.accept_keyword("inactive") {
                piece.is_inactive = true;
            } else if words.accept_keyword("number") {
                piece.number = Some(words.integer("number")?);
            } else {
                return Ok(piece);
            }
        }
    }

    pub(super) fn print<'a>(&self, line: &'a mut Printer) -> &'a mut Printer {
        line.put("piece").put(&self.cell).put(self.seat).put(&self.kind);
        line.flag("inactive", self.is_inactive).field("number", self.number)
    }
}

impl Hand {
    /// `count` pieces of a kind in a seat's hand.
    pub fn new(seat: char, kind: impl Into<String>, count: u32) -> Self {
        Self { seat, kind: kind.into(), count }
    }

    pub(super) fn parse(words: &mut Words<'_>) -> Result<Self, ParseError> {
        Ok(Self::new(words.seat()?, words.word("a piece's letter")?, words.integer("the count")?))
    }

    pub(super) fn print<'a>(&self, line: &'a mut Printer) -> &'a mut Printer {
        line.put("hand").put(self.seat).put(&self.kind).put(self.count)
    }
}
