//! What tables of endings ask of a game.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Man, Seat};
use crate::board::Cell;

/// The most men that any kind of table covers.
pub const MOST_MEN_IN_REMNANT: usize = 7;

/// A seat's man of some kind, wherever it stands.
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

    /// The other seat's man of the same kind.
    #[must_use]
    pub fn counterpart(self) -> Self {
        Self { seat: self.seat ^ 1, ..self }
    }

    pub fn on(self, cell: Cell) -> Man {
        Man::new(cell, self.seat(), self.kind.into())
    }
}

pub type Men = ArrayVec<(Figure, Cell), MOST_MEN_IN_REMNANT>;

/// A position with few men.
#[derive(Clone, Debug)]
pub struct Remnant {
    pub men: Men,
    pub turn: Seat,
    /// Since the last capture or foot soldier's move.
    pub quiet_plies: u32,
    /// How many more plies the game may last without one.
    pub plies_left: u32,
    pub can_castle: bool,
    /// A cell on which a man may be taken en passant.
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

/// A cell that a man can reach from another on some board.
#[derive(Clone, Debug)]
pub struct Way {
    pub to: Cell,
    /// The cells on which another man makes a difference.
    pub watched: Vec<Cell>,
}

/// What sets a game's endings apart.
#[derive(Clone, Copy, Debug)]
pub struct Traits {
    pub king: u8,
    /// Why the men and the turn don't settle a position, if they don't.
    pub obstacle: Option<&'static str>,
    /// Whether [`Movement`] tells all that there is to know of the moves.
    pub is_complete: bool,
    /// Whether the rules treat cells alike that the men's moves treat alike.
    pub is_symmetric: bool,
    /// Whether points decide the games that no mate does.
    pub has_tiebreak: bool,
}

/// How the men of a game move one by one, where each seat must keep its king out of check.
pub trait Movement: Send + Sync {
    fn traits(&self) -> Traits;

    fn may_stand(&self, figure: Figure, cell: Cell) -> bool;

    fn ways(&self, figure: Figure, reach: Reach, from: Cell) -> Vec<Way>;

    /// For one of the [`Self::ways`], with other men on some cells.
    fn is_open(&self, figure: Figure, reach: Reach, from: Cell, to: Cell, others: &[Cell]) -> bool;

    /// Whether a way that is open on an empty board is shut by any man on a watched cell.
    fn is_simple(&self, figure: Figure, reach: Reach, from: Cell, to: Cell) -> bool;

    /// The kinds that a man may be after a move, with these men on the board.
    fn arrivals(&self, figure: Figure, from: Cell, to: Cell, men: &[Figure]) -> Vec<u8>;

    /// Whether the taker may capture the runner on the cells that its quiet moves pass.
    fn takes_en_passant(&self, taker: Figure, runner: Figure) -> bool;

    /// Whether a game with these men can be over although the mover's men could move.
    fn may_end_by_rule(&self, men: &[Figure]) -> bool;
}
