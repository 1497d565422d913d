//! The games of `anyboard.pyffish`: those of a variants.ini, with every rule as Fairy-Stockfish reads it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyboard_core::cpu::Cpu;
use anyboard_core::error::{Error, quoted};
use anyboard_definition::ini;
use anyboard_library::catalogue::chess::compile;
use pyo3::prelude::*;

use super::position::Position;
use super::raised;

const LABEL: &str = "variants.ini";
/// The pieces of xiangqi and janggi that have one letter in a FEN, and another in notation.
const WRITTEN_AS: [(&str, &str, char); 3] =
    [("horse", "N", 'H'), ("elephant", "B", 'E'), ("janggiElephant", "B", 'E')];

#[pyclass(frozen, module = "anyboard._native")]
pub struct Variants(Mutex<ini::Variants>);

impl Variants {
    fn all(&self) -> MutexGuard<'_, ini::Variants> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Variants {
    #[new]
    fn new() -> Self {
        Self(ini::Variants::built_in().into())
    }

    fn extend(&self, text: &str) -> PyResult<Vec<String>> {
        self.all().extend(LABEL, text).map_err(raised)
    }

    fn names(&self) -> Vec<String> {
        self.all().names().map(String::from).collect()
    }

    fn setting(&self, name: &str, key: &str) -> Option<String> {
        self.all().setting(name, key).map(String::from)
    }

    /// A variant's start, in a game that writes its moves in a `notation` of definitions.
    fn start(&self, py: Python, name: &str, is_shuffled: bool, notation: &str) -> PyResult<Position> {
        let load = || {
            let source = self
                .all()
                .source(LABEL, name)
                .ok_or_else(|| Error::UnknownGame(format!("unknown variant {}", quoted(name))))??;
            let mut definition = source.definition()?;
            definition.notation = serde_json::from_value(notation.into())
                .map_err(|cause| Error::Argument(cause.to_string()))?;
            for (key, symbol, letter) in WRITTEN_AS {
                let has_it = self.setting(name, key).is_some_and(|it| it.eq_ignore_ascii_case(symbol));
                if let Some(piece) = definition.pieces.get_mut(symbol).filter(|_| has_it) {
                    piece.written_as = Some(letter);
                }
            }
            if is_shuffled {
                definition.shuffle_castling();
            }
            compile(name, &definition, Cpu::best()).map_err(|flaw| source.report(&[flaw]))
        };
        Position::loaded(py, || load().map(Into::into))
    }
}
