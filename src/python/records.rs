//! Records, streamed from whatever Python can read.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyboard_core::files::Output;
use anyboard_library::json;
use pyo3::prelude::*;

use super::game::Game;
use super::position::Position;
use super::raised;

/// What a Python function raised while Rust was reading.
type Raised = Arc<Mutex<Option<PyErr>>>;

/// The bytes that a Python function gives, until it gives none.
struct Chunks {
    next: Py<PyAny>,
    chunk: Cursor<Vec<u8>>,
    raised: Raised,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let chunk = Python::attach(|py| self.next.call0(py)?.extract(py)).map_err(|cause| {
                *self.raised.lock().unwrap_or_else(PoisonError::into_inner) = Some(cause);
                io::Error::other("the file could not be read")
            });
            self.chunk = Cursor::new(chunk?);
        }
        self.chunk.read(buffer)
    }
}

fn check(raised: &Raised) -> PyResult<()> {
    raised.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
}

#[pyclass(module = "anyboard._native")]
pub struct Reader {
    inner: Mutex<anyboard::Reader<'static>>,
    raised: Raised,
    /// A position of each game that has been met.
    games: Vec<Position>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(next: Py<PyAny>, game: Option<&Position>, encoding: Option<&str>) -> PyResult<Self> {
        let chunks = Chunks { next, chunk: Cursor::default(), raised: Raised::default() };
        let slot = chunks.raised.clone();
        let inner = anyboard::Reader::with_encoding(chunks, game.map(|game| &game.inner), encoding);
        check(&slot)?;
        Ok(Self {
            inner: inner.map_err(raised)?.into(),
            raised: slot,
            games: game.into_iter().cloned().collect(),
        })
    }

    fn read(&mut self, py: Python) -> PyResult<Option<Record>> {
        let record = self.inner.get_mut().unwrap_or_else(PoisonError::into_inner).next();
        check(&self.raised)?;
        let Some(inner) = record.transpose().map_err(raised)? else { return Ok(None) };
        let name = &inner.start().description().name;
        let known =
            self.games.iter().position(|known| known.inner.description().name == *name).unwrap_or_else(
                || {
                    self.games.push(Position::of(inner.start().clone(), Game::new(py)));
                    self.games.len() - 1
                },
            );
        Ok(Some(Record { inner, game: self.games[known].game.clone() }))
    }
}

#[pyclass(frozen, module = "anyboard._native")]
pub struct Record {
    inner: anyboard::Record,
    game: Arc<Game>,
}

#[pymethods]
impl Record {
    #[new]
    fn new(start: &Position, moves: Vec<String>) -> PyResult<Self> {
        let mut inner = anyboard::Record::starting_at(&start.inner);
        inner.play_texts(moves.iter().map(String::as_str)).map_err(raised)?;
        Ok(Self { inner, game: start.game.clone() })
    }

    /// Another record of the same game.
    fn with_outline(&self, outline: &str) -> PyResult<Self> {
        let inner = json::read_record(outline.as_bytes(), self.inner.start()).map_err(raised)?;
        Ok(Self { inner, game: self.game.clone() })
    }

    fn outline(&self) -> String {
        json::record(&self.inner).to_string()
    }

    fn tags(&self) -> Vec<(&str, &str)> {
        self.inner.tags().collect()
    }

    fn end(&self) -> PyResult<Position> {
        let (start, moves) = self.inner.moves();
        let mut position = Position::of(start, self.game.clone());
        moves.into_iter().try_for_each(|mv| position.make(mv)).map(|()| position)
    }

    fn text(&self) -> String {
        self.inner.to_string()
    }
}

#[pyfunction]
pub fn write_file(path: PathBuf, text: &str) -> PyResult<()> {
    Output::claim(&path).and_then(|output| output.write(text.as_bytes())).map_err(raised)
}
