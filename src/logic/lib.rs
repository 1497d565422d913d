//! The logic games: small games of two seats whose point is the exact answer.
//!
//! Each is a [`Rules`] over a [`Grid`] of any size. [`Position`] makes a game of one whose grid is small
//! enough to draw and play on.

mod catalogue;
mod cats_mouse;
mod corner;
mod dawson;
mod grid;
mod knight_camel;
mod knight_walk;
mod position;
mod puzzle;
pub mod solve;
mod text;

use std::any::Any;

use anyboard_core::game::{Held, Seat};
use arrayvec::ArrayVec;

pub use self::catalogue::{load, names};
pub use self::cats_mouse::{CatsMouse, MOST_CATS};
pub use self::corner::{Corner, Piece};
pub use self::dawson::{Dawson, Row};
pub use self::grid::{Grid, Size, Spot, file_name};
pub use self::knight_camel::KnightCamel;
pub use self::knight_walk::KnightWalk;
pub use self::position::Position;
pub use self::puzzle::Puzzle;
pub use self::text::{fen, read_fen, read_turn, size_of_fen, turn_text};

pub const FIRST: Seat = Seat::new(0);
pub const SECOND: Seat = Seat::new(1);

/// A position of any of the games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub turn: Seat,
    /// The piece that the seats share, or the mouse. Missing while it is off the board.
    pub piece: Option<Spot>,
    /// Each seat's pawns or cats, sorted. Visited cells count as the first seat's.
    pub crowds: [Vec<Spot>; 2],
    pub cats_in_hand: usize,
    /// Whether the mouse's next turn has two steps.
    pub has_head_start: bool,
}

impl State {
    pub fn with_piece(cell: Spot, turn: Seat) -> Self {
        Self { turn, piece: Some(cell), ..Self::default() }
    }

    pub fn crowd(&self, seat: Seat) -> &[Spot] {
        &self.crowds[seat.index()]
    }

    pub fn has(&self, seat: Seat, cell: Spot) -> bool {
        self.crowd(seat).binary_search(&cell).is_ok()
    }

    fn add(&mut self, seat: Seat, cell: Spot) {
        let crowd = &mut self.crowds[seat.index()];
        crowd.insert(crowd.partition_point(|&other| other < cell), cell);
    }

    fn remove(&mut self, seat: Seat, cell: Spot) {
        if let Ok(place) = self.crowd(seat).binary_search(&cell) {
            self.crowds[seat.index()].remove(place);
        }
    }
}

/// One piece's way in a turn. It has no start if the piece comes from the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leg {
    pub from: Option<Spot>,
    pub to: Spot,
}

/// All that a seat does before the other moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn(pub ArrayVec<Leg, MOST_CATS>);

impl Turn {
    pub fn single(from: Option<Spot>, to: Spot) -> Self {
        Self::default().and(from, to)
    }

    fn and(&self, from: Option<Spot>, to: Spot) -> Self {
        let mut longer = self.clone();
        longer.0.push(Leg { from, to });
        longer
    }

    /// Where the last leg ends.
    pub fn end(&self) -> Spot {
        self.0[self.0.len() - 1].to
    }
}

/// A piece, as positions are written and drawn.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub cell: Spot,
    pub seat: Seat,
    /// An index into [`Rules::kinds`].
    pub kind: usize,
}

pub trait Rules: Any + Send + Sync {
    fn grid(&self) -> &Grid;

    /// Each kind's letter and name.
    fn kinds(&self) -> &'static [(char, &'static str)];

    fn seat_names(&self) -> [&'static str; 2] {
        ["White", "Black"]
    }

    /// The parts of the board that the rules name.
    fn zones(&self) -> Vec<(&'static str, Vec<Spot>)> {
        Vec::new()
    }

    fn start(&self) -> State;

    /// None once the game is over.
    fn turns(&self, state: &State) -> Vec<Turn>;

    /// Moves the pieces, and leaves the turn alone.
    fn move_pieces(&self, state: &mut State, turn: &Turn);

    /// Who has won a position without turns, and the word for why.
    fn winner(&self, state: &State) -> (Seat, &'static str);

    /// Who wins by playing for ever, if that is no draw.
    fn winner_of_endless_play(&self) -> Option<Seat> {
        None
    }

    fn tokens(&self, state: &State) -> Vec<Token>;

    fn hands(&self, _: &State) -> Vec<Held> {
        Vec::new()
    }

    /// The position with these pieces, or why there is none.
    fn state(&self, tokens: &[Token], hands: &[Held], turn: Seat) -> Result<State, String>;

    /// The kind of piece that the seat to move moves.
    fn moving_kind(&self, _: &State) -> usize {
        0
    }

    /// Where a piece of a kind goes from a cell of an empty board, and where it captures.
    fn reach(&self, kind: usize, from: Spot) -> Option<(Vec<Spot>, Vec<Spot>)>;

    /// Whether pieces of a kind only mark their cells.
    fn is_mark(&self, _kind: usize) -> bool {
        false
    }

    /// Whether a position may give the first seat two steps.
    fn allows_head_start(&self) -> bool {
        false
    }

    /// A turn as people write it.
    fn san(&self, state: &State, turn: &Turn) -> String {
        let cells: Vec<_> = turn.0.iter().map(|leg| self.grid().cell_name(leg.to)).collect();
        let letter = self.kinds()[self.moving_kind(state)].0;
        format!("{letter}{}{}", if state.piece.is_none() { "@" } else { "" }, cells.join("-"))
    }

    fn after(&self, state: &State, turn: &Turn) -> State {
        let mut after = state.clone();
        self.move_pieces(&mut after, turn);
        after.turn = state.turn.opponent();
        after
    }
}

/// The position of a game with one piece and nothing else.
fn lone_piece(tokens: &[Token], turn: Seat) -> Result<State, String> {
    match tokens {
        [token] => Ok(State::with_piece(token.cell, turn)),
        _ => Err(format!("the board has {} pieces, but needs one", tokens.len())),
    }
}

/// The shared piece, in the colour of the seat that moves it next.
fn shared_piece(state: &State, kind: usize) -> Vec<Token> {
    state.piece.map(|cell| Token { cell, seat: state.turn, kind }).into_iter().collect()
}

fn crowd_tokens(state: &State, seat: Seat, kind: usize) -> impl Iterator<Item = Token> {
    state.crowd(seat).iter().map(move |&cell| Token { cell, seat, kind })
}

/// The cell of the only piece of a kind, if it is on the board.
fn at_most_one(tokens: &[Token], kind: usize, name: &str) -> Result<Option<Spot>, String> {
    let mut cells = tokens.iter().filter(|token| token.kind == kind).map(|token| token.cell);
    match (cells.next(), cells.next()) {
        (cell, None) => Ok(cell),
        _ => Err(format!("the board has more than one {name}")),
    }
}
