//! What tablebases ask of a game.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{PlacedPiece, Seat};
use crate::board::Cell;

/// The most pieces that any kind of table covers.
pub const MOST_PROBED_PIECES: usize = 7;

/// A seat's piece of some kind, wherever it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Figure {
    pub seat: u8,
    pub kind: u8,
}

impl Figure {
    pub fn new(seat: Seat, kind: usize) -> Self {
        Self { seat: seat.index() as u8, kind: kind as u8 }
    }

    pub fn seat(self) -> Seat {
        Seat::new(self.seat.into())
    }

    /// The other seat's piece of the same kind.
    #[must_use]
    pub fn counterpart(self) -> Self {
        Self { seat: self.seat ^ 1, ..self }
    }

    pub fn on(self, cell: Cell) -> PlacedPiece {
        PlacedPiece::new(cell, self.seat(), self.kind.into())
    }
}

pub type Figures = ArrayVec<(Figure, Cell), MOST_PROBED_PIECES>;

/// A position with few pieces.
#[derive(Clone, Debug)]
pub struct TablebasePosition {
    pub pieces: Figures,
    pub turn: Seat,
    /// Since the last capture or pawn's move.
    pub quiet_plies: u32,
    /// How many more plies the game may last without one.
    pub plies_left: u32,
    pub can_castle: bool,
    /// A cell on which a piece may be taken en passant.
    pub passed_cell: Option<Cell>,
    /// Whether all that tables count as a draw is one: no points, part of a point or perpetual check decides it.
    pub are_draws_plain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// To empty cells. A king also captures so.
    Quiet,
    /// Captures and checks.
    Attack,
}

/// A cell that a piece can reach from another on some board.
#[derive(Clone, Debug)]
pub struct Way {
    pub to: Cell,
    /// The cells on which another piece makes a difference.
    pub watched: Vec<Cell>,
}

/// What sets a game's endings apart.
#[derive(Clone, Copy, Debug)]
pub struct Traits {
    pub king: u8,
    /// Why the pieces and the turn don't settle a position, if they don't.
    pub obstacle: Option<&'static str>,
    /// Whether [`Movement`] tells all that there is to know of the moves.
    pub is_complete: bool,
    /// Whether the rules treat cells alike that the pieces' moves treat alike.
    pub is_symmetric: bool,
    /// Whether points decide the games that no mate does.
    pub has_tiebreak: bool,
}

/// How the pieces of a game move one by one, where each seat must keep its king out of check.
pub trait Movement: Send + Sync {
    fn traits(&self) -> Traits;

    fn may_stand(&self, figure: Figure, cell: Cell) -> bool;

    fn ways(&self, figure: Figure, reach: Reach, from: Cell) -> Vec<Way>;

    /// For one of the [`Self::ways`], with other pieces on some cells.
    fn is_open(&self, figure: Figure, reach: Reach, from: Cell, to: Cell, others: &[Cell]) -> bool;

    /// Whether a way that is open on an empty board is shut by any piece on a watched cell.
    fn is_simple(&self, figure: Figure, reach: Reach, from: Cell, to: Cell) -> bool;

    /// The kinds that a piece may be after a move, with these pieces on the board.
    fn arrivals(&self, figure: Figure, from: Cell, to: Cell, pieces: &[Figure]) -> Vec<u8>;

    /// Whether the taker may capture the victim on the cells that its quiet moves pass.
    fn takes_en_passant(&self, taker: Figure, victim: Figure) -> bool;

    /// Whether a game with these pieces can be over although the mover's pieces could move.
    fn may_end_by_rule(&self, pieces: &[Figure]) -> bool;
}
