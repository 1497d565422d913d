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

    fn written_as(&self, name: &str, symbol: &str) -> Option<char> {
        let has = |key| self.setting(name, key).is_some_and(|it| it.eq_ignore_ascii_case(symbol));
        WRITTEN_AS.into_iter().find(|&(key, known, _)| known == symbol && has(key)).map(|(.., letter)| letter)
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

    /// The letter in algebraic notation of the kind with this symbol.
    fn letter(&self, name: &str, symbol: &str) -> String {
        let promoted =
            symbol.strip_prefix('+').and_then(|rest| self.all().promoted_letter(name, rest.chars().next()?));
        let other = promoted.or_else(|| self.written_as(name, symbol));
        other.map_or_else(|| symbol.replace('~', ""), |letter| letter.to_ascii_uppercase().into())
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
            for (symbol, piece) in &mut definition.pieces {
                piece.written_as = self.written_as(name, symbol).or(piece.written_as);
            }
            if is_shuffled {
                definition.shuffle_castling();
            }
            compile(name, &definition, Cpu::best()).map_err(|flaw| source.report(&[flaw]))
        };
        Position::loaded(py, || load().map(Into::into))
    }
}
