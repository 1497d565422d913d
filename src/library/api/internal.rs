//! What the program's own crates ask of a position. None of it is part of the library's interface, and a move that
//! is given here must be legal.

use std::sync::Arc;

use anyboard_core::board::Cell;
use anyboard_core::error::Error;
use anyboard_core::game::{
    Diagram, Division, FeatureShape, Held, Move, Movement, Note, Perft, PlacedPiece, Seat,
};
use anyboard_eval::general::GeneralNet;
use anyboard_nnue::shipped;
use anyboard_search::{AnyGame, Solution};

use super::Position;

/// Passes questions on to the traits of a game, which document them.
macro_rules! questions {
    ($($name:ident($($argument:ident: $Type:ty),*) -> $Answer:ty;)*) => {$(
        pub fn $name(&self, $($argument: $Type),*) -> $Answer {
            self.0.$name($($argument),*)
        }
    )*};
}

#[doc(hidden)]
impl From<Box<dyn AnyGame>> for Position {
    fn from(game: Box<dyn AnyGame>) -> Self {
        Self(game)
    }
}

#[doc(hidden)]
impl Position {
    questions! {
        turn() -> Seat;
        is_legal(mv: Move) -> bool;
        is_stopped() -> bool;
        has_winning_material(seat: Seat) -> bool;
        has_fixed_text(mv: Move) -> bool;
        counters() -> Option<[u32; 2]>;
        passed_cell() -> Option<Cell>;
        unmoved_cells() -> Vec<Cell>;
        notes() -> Vec<Note>;
        attacks(piece: &PlacedPiece) -> Vec<Cell>;
        diagram(kind: usize) -> Option<Diagram>;
        odds(mv: Move) -> u32;
        explain(mv: Move) -> Option<String>;
        routes(mv: Move) -> Vec<Vec<Cell>>;
        movement() -> Option<Arc<dyn Movement>>;
        is_solved() -> bool;
        solution() -> Solution;
        feature_shape() -> Option<FeatureShape>;
    }

    /// The files of `nets/` that the game would search with, whether or not there are such.
    pub fn net_files(&self) -> Vec<String> {
        let files =
            [GeneralNet::file_name(self.description().armies).into(), shipped::file_name(self.description())];
        files.into_iter().filter(|_| self.feature_shape().is_some()).collect()
    }

    pub fn make(&mut self, mv: Move) {
        self.0.make(mv);
    }

    pub fn unmake(&mut self) {
        self.0.unmake();
    }

    pub fn text_of(&self, mv: Move) -> String {
        self.0.move_text(mv)
    }

    pub fn san_of(&self, mv: Move) -> String {
        self.0.san(mv)
    }

    pub fn arranged(&self, pieces: &[PlacedPiece], hands: &[Held], turn: Seat) -> Result<Self, Error> {
        self.0.arranged(pieces, hands, turn).map(Self)
    }

    pub fn set_out(&self, pieces: &[PlacedPiece], turn: Seat) -> Option<Self> {
        self.0.set_out(pieces, turn).map(Self)
    }

    pub fn after_dead_king_step(&self, text: &str) -> Option<(Self, Seat)> {
        self.0.after_dead_king_step(text).map(|(game, seat)| (Self(game), seat))
    }

    /// The position that a FEN, or else this one, and then some moves give.
    pub fn set_up<'a>(&self, fen: Option<&str>, moves: impl Iterator<Item = &'a str>) -> Result<Self, Error> {
        let mut position = fen.map_or_else(|| Ok(self.clone()), |fen| self.with_fen(fen))?;
        for (number, text) in (1..).zip(moves) {
            position.play_text(text).map_err(|cause| Error::in_move_list(number, &cause))?;
        }
        Ok(position)
    }

    pub fn divide(&self, perft: &Perft, depth: u32) -> Result<Division, Error> {
        self.0.divide(perft, depth)
    }

    /// Every legal move in protocol text, sorted.
    pub fn legal_texts(&self) -> Vec<(String, Move)> {
        let mut moves: Vec<_> =
            self.legal_moves().into_iter().filter_map(|mv| Some((self.move_text(mv)?, mv))).collect();
        moves.sort_by(|a, b| a.0.cmp(&b.0));
        moves
    }

    pub fn line_text(&self, line: &[Move]) -> Vec<String> {
        self.write_line(line, <dyn AnyGame>::move_text)
    }

    pub fn line_san(&self, line: &[Move]) -> Vec<String> {
        self.write_line(line, <dyn AnyGame>::san)
    }

    /// A line of moves from this position, each in the text that `write` gives it.
    fn write_line(&self, line: &[Move], write: fn(&dyn AnyGame, Move) -> String) -> Vec<String> {
        let mut game = self.0.clone();
        let write_and_play = |&mv: &Move| {
            let text = write(&*game, mv);
            game.make(mv);
            text
        };
        line.iter().map(write_and_play).collect()
    }
}
