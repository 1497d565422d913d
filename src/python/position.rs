//! A position with its moves. `anyboard.Position` inherits from it.

use std::sync::Arc;

use anyboard::{Control, Move, PlacedPiece, Seat, Status};
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::Perft;
use anyboard_library::json;
use anyboard_library::render::{self, Colour, View};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::game::Game;
use super::raised;
use super::search::interruptibly;

#[pyclass(subclass, module = "anyboard._native")]
#[derive(Clone)]
pub struct Position {
    pub inner: anyboard::Position,
    pub game: Arc<Game>,
    /// Those that can be undone.
    played: Vec<Move>,
}

impl Position {
    /// Its moves so far are forgotten.
    pub fn of(inner: anyboard::Position, game: Arc<Game>) -> Self {
        Self { inner, game, played: Vec::new() }
    }

    /// Builds a game's tables while other threads run.
    pub fn loaded(
        py: Python,
        load: impl FnOnce() -> Result<anyboard::Position, Error> + Send,
    ) -> PyResult<Self> {
        Ok(Self::of(py.detach(load).map_err(raised)?, Game::new(py)))
    }

    pub fn make(&mut self, mv: Move) -> PyResult<()> {
        self.inner.play(mv).map_err(raised)?;
        self.played.push(mv);
        Ok(())
    }

    fn read(&self, text: &Bound<PyString>) -> PyResult<Move> {
        match self.game.known_move(text).filter(|&mv| self.inner.is_legal(mv)) {
            Some(mv) => Ok(mv),
            None => self.inner.read_move(text.to_str()?).map_err(raised),
        }
    }

    fn seat(&self, name: &str) -> PyResult<Seat> {
        self.inner.description().seat_called(name).map_err(raised)
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(other: &Self) -> Self {
        other.clone()
    }

    #[staticmethod]
    fn _start(py: Python, game: &str) -> PyResult<Self> {
        Self::loaded(py, || anyboard::Position::start(game))
    }

    #[staticmethod]
    fn _from_definition(py: Python, name: &str, text: &str) -> PyResult<Self> {
        Self::loaded(py, || anyboard::Position::from_definition(name, text))
    }

    #[staticmethod]
    fn _from_ini(py: Python, name: &str, text: &str) -> PyResult<Self> {
        Self::loaded(py, || anyboard::Position::from_ini(name, text))
    }

    /// The legal moves in protocol text, in an order that is the same on every machine.
    fn legal_moves<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, PyString>> {
        self.game.strings(py, &self.inner, &self.inner.legal_moves())
    }

    /// Plays a move, given in protocol text or in the game's notation.
    fn play(&mut self, r#move: &Bound<PyString>) -> PyResult<()> {
        self.make(self.read(r#move)?)
    }

    /// Takes back the last move, and returns it.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        let mv = self.played.pop().ok_or_else(|| PyIndexError::new_err("there is no move to undo"))?;
        self.inner.undo();
        Ok(self.game.strings(py, &self.inner, &[mv]).remove(0))
    }

    /// The position as text.
    fn fen(&self) -> String {
        self.inner.fen()
    }

    /// Sets up another position of the same game, or one of its set-ups by name, and forgets the moves.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        (self.inner, self.played) = (self.inner.with_fen(fen).map_err(raised)?, Vec::new());
        Ok(())
    }

    /// A hash that is equal for positions with the same pieces, turn and rights, on every run.
    fn key(&self) -> u64 {
        self.inner.key()
    }

    /// How many moves can be undone.
    fn ply(&self) -> usize {
        self.played.len()
    }

    /// The letter of the seat that chooses the next move, or throws the dice.
    #[getter]
    fn turn(&self) -> char {
        self.inner.description().seat(self.inner.player()).letter
    }

    /// The moves that have been played, in protocol text.
    #[getter]
    fn move_stack(&self) -> Vec<String> {
        self.root().inner.line_text(&self.played)
    }

    /// Whether the game has ended, by any of its rules.
    fn is_game_over(&self) -> bool {
        matches!(self.inner.status(), Status::Over { .. })
    }

    /// Whether the dice are due. The legal moves are then the throws.
    fn is_chance(&self) -> bool {
        self.inner.status() == Status::Chance
    }

    /// Whether any king is in check.
    fn is_check(&self) -> bool {
        !self.inner.checked_cells().is_empty()
    }

    /// A legal move in the notation that the game's players use.
    fn san(&self, r#move: &Bound<PyString>) -> PyResult<String> {
        Ok(self.inner.san_of(self.read(r#move)?))
    }

    /// The protocol text of a legal move in any notation.
    fn parse_san(&self, r#move: &Bound<PyString>) -> PyResult<String> {
        Ok(self.inner.text_of(self.read(r#move)?))
    }

    /// Whether a seat's pieces are too few to win, whatever the others do.
    fn has_insufficient_material(&self, seat: &str) -> PyResult<bool> {
        Ok(!self.inner.has_winning_material(self.seat(seat)?))
    }

    /// The cells on which the piece on a cell could capture. An empty cell has none.
    fn attacks(&self, cell: &str) -> PyResult<Vec<&str>> {
        let game = self.inner.description();
        let unknown = || raised(Error::Argument(format!("{} has no cell {}", game.name, quoted(cell))));
        let cell = game.board.find(cell).ok_or_else(unknown)?;
        let piece: Option<PlacedPiece> = self.inner.pieces().into_iter().rfind(|piece| piece.cell == cell);
        Ok(piece
            .iter()
            .flat_map(|piece| self.inner.attacks(piece))
            .map(|cell| game.board.name(cell))
            .collect())
    }

    /// The number of move sequences of `depth` plies. Other threads run meanwhile, and Ctrl-C ends it.
    fn perft(slf: &Bound<Self>, depth: u32) -> PyResult<u64> {
        let (position, control) = (slf.try_borrow()?.inner.clone(), Control::default());
        let count = |_: &dyn Fn(String)| position.divide(&Perft::new(1, None, &control.stop)?, depth);
        Ok(interruptibly(slf.py(), &control, None, count)?.map_err(raised)?.total.unwrap_or_default())
    }

    fn __str__(&self) -> String {
        render::text(&self.inner, Colour::No)
    }

    #[pyo3(name = "_root")]
    fn root(&self) -> Self {
        let mut root = self.inner.clone();
        self.played.iter().for_each(|_| root.unmake());
        Self::of(root, self.game.clone())
    }

    fn _throw(&self, random: u64) -> Option<String> {
        self.inner.throw(random).map(|mv| self.inner.text_of(mv))
    }

    fn _memo<'py>(&self, py: Python<'py>) -> &Bound<'py, PyDict> {
        self.game.memo.bind(py)
    }

    fn _identity(&self) -> u64 {
        self.inner.description().identity
    }

    fn _game(&self) -> String {
        json::game(&self.inner).to_string()
    }

    fn _state(&self) -> String {
        json::state(&self.inner).to_string()
    }

    fn _outcome(&self) -> String {
        json::outcome(&self.inner).to_string()
    }

    fn _parts(&self, r#move: &Bound<PyString>) -> PyResult<String> {
        Ok(json::moves(&self.inner, &[self.read(r#move)?])[0].to_string())
    }

    fn _svg(&self, seat: Option<&str>, arrows: Vec<String>) -> PyResult<String> {
        Ok(render::svg(&self.inner, &View::asked(&self.inner, seat, &arrows).map_err(raised)?))
    }
}
