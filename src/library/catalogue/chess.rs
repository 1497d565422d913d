//! The games that have a definition file.

use anyboard_core::cpu::Cpu;
use anyboard_core::error::Error;
use anyboard_definition::source::Source;
pub use anyboard_definition::source::built_in_names as names;
use anyboard_definition::{Definition, Flaw};

use super::{AnyGame, Implementation};

pub(super) const IMPLEMENTATION: Implementation = Implementation {
    family: |name| Source::built_in(name).map(|source| source.family().into()).unwrap_or_default(),
    names,
    load: |name| load(name, Cpu::best()),
};

pub fn load(name: &str, cpu: Cpu) -> Result<Box<dyn AnyGame>, Error> {
    from_source(&Source::built_in(name)?, cpu)
}

pub fn from_source(source: &Source, cpu: Cpu) -> Result<Box<dyn AnyGame>, Error> {
    compile(source.name(), &source.definition()?, cpu).map_err(|flaw| source.report(&[flaw]))
}

pub fn compile(name: &str, definition: &Definition, cpu: Cpu) -> Result<Box<dyn AnyGame>, Flaw> {
    let board = definition.board()?;
    let start = if definition.many.is_some() {
        anyboard_chess_multi::start
    } else if definition.stones.is_some() {
        anyboard_stones::start
    } else if definition.variant_key().is_some() || board.size() > anyboard_chess_two::MOST_CELLS {
        anyboard_chess_variant::start
    } else {
        anyboard_chess_two::start
    };
    start(name, definition, board, cpu)
}

pub fn definition(name: &str) -> Result<Definition, Error> {
    Source::built_in(name)?.definition()
}
