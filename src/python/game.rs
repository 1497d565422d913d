//! What the positions of one game share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ahash::AHashMap;
use anyboard::{Move, Position};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

pub struct Game {
    /// For Python's own use.
    pub memo: Py<PyDict>,
    texts: Mutex<Texts>,
    rows: Mutex<AHashMap<Move, [i16; 4]>>,
}

/// To make a string for each legal move, and to read the chosen one again, would be most of the cost of a playout.
/// So a move whose text is fixed has one string for good, and is known by that string's address.
#[derive(Default)]
struct Texts {
    strings: AHashMap<Move, Py<PyString>>,
    moves: AHashMap<usize, Move>,
}

impl Game {
    pub fn new(py: Python) -> Arc<Self> {
        Arc::new(Self { memo: PyDict::new(py).unbind(), texts: Mutex::default(), rows: Mutex::default() })
    }

    /// What `move_rows` has found for moves whose text is fixed.
    pub fn rows(&self) -> MutexGuard<'_, AHashMap<Move, [i16; 4]>> {
        self.rows.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn texts(&self) -> MutexGuard<'_, Texts> {
        self.texts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Of legal moves.
    pub fn strings<'py>(
        &self,
        py: Python<'py>,
        position: &Position,
        moves: &[Move],
    ) -> Vec<Bound<'py, PyString>> {
        let mut texts = self.texts();
        let string = |&mv: &Move| {
            if let Some(string) = texts.strings.get(&mv) {
                return string.bind(py).clone();
            }
            let string = PyString::new(py, &position.text_of(mv));
            if position.has_fixed_text(mv) {
                texts.moves.insert(string.as_ptr().addr(), mv);
                texts.strings.insert(mv, string.clone().unbind());
            }
            string
        };
        moves.iter().map(string).collect()
    }

    /// The move that one of [`Self::strings`] stands for, wherever that is legal.
    pub fn known_move(&self, string: &Bound<PyString>) -> Option<Move> {
        self.texts().moves.get(&string.as_ptr().addr()).copied()
    }
}
