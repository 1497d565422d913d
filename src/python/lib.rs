//! `anyboard._native`, on which python/anyboard builds. Only the loop over moves is made for speed: anything with
//! parts crosses as JSON. python/anyboard/_native.pyi has the types.

#![allow(clippy::needless_pass_by_value, reason = "Python hands over its arguments")]

mod arrays;
mod fairy;
mod game;
mod position;
mod records;
mod search;

use anyboard_core::error::Error;
use pyo3::prelude::*;

/// The exception that python/anyboard/errors.py has for an error's kind.
fn raised(error: Error) -> PyErr {
    Python::attach(|py| {
        let exception = py
            .import("anyboard.errors")
            .and_then(|it| it.call_method1("_of", (error.code(), error.to_string())));
        exception.map_or_else(|cause| cause, PyErr::from_value)
    })
}

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::arrays::{encode, move_rows};
    #[pymodule_export]
    use super::fairy::Variants;
    #[pymodule_export]
    use super::position::Position;
    #[pymodule_export]
    use super::records::{Reader, Record, write_file};
    #[pymodule_export]
    use super::search::Analyser;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn games() -> Vec<&'static str> {
        anyboard::games()
    }

    /// Runs the `anyboard` command, and gives its exit code.
    #[pyfunction]
    fn run(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| anyboard::run_with_arguments(arguments))
    }
}
