//! The games of the chess family: a definition file each.

use super::source::{GAMES, Source};
use super::{AnyGame, Family};
use crate::cpu::Cpu;
use crate::error::Error;
use crate::rules::chess::{self, Definition, Flaw, Many, Rules, Variant};

pub(super) const FAMILY: Family = Family { names, load: |name| load(name, Cpu::best()) };

/// Evaluates an expression with a name bound to the position inside a `&dyn AnyGame`, if it is of one of
/// these types.
#[cfg(test)]
macro_rules! with_type {
    ($any:expr, [$($Type:ty),*], $game:ident => $body:expr) => {{
        let any: &dyn $crate::catalogue::AnyGame = $any;
        $(if let Some($game) = any.downcast_ref::<$Type>() { Some($body) } else)* { None }
    }};
}

/// As [`with_type!`], for the games of two armies.
#[cfg(test)]
macro_rules! with_duel {
    ($any:expr, $game:ident => $body:expr) => {{
        use $crate::rules::chess::{Position as P, Variant as V};
        $crate::catalogue::chess::with_type!($any, [P<1>, P<2>, P<3>, P<1, V>, P<2, V>, P<6, V>], $game => $body)
    }};
}

/// As [`with_type!`], for the games of more armies.
#[cfg(test)]
macro_rules! with_party {
    ($any:expr, $game:ident => $body:expr) => {{
        use $crate::rules::chess::{Many, Position as P};
        $crate::catalogue::chess::with_type!($any, [P<2, Many<2>>, P<3, Many<3>>, P<6, Many<6>>], $game => $body)
    }};
}
#[cfg(test)]
pub(crate) use {with_duel, with_party, with_type};

pub fn names() -> Vec<&'static str> {
    GAMES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".toml")).collect()
}

pub fn load(name: &str, cpu: Cpu) -> Result<Box<dyn AnyGame>, Error> {
    from_source(&Source::built_in(name)?, cpu)
}

pub fn from_source(source: &Source, cpu: Cpu) -> Result<Box<dyn AnyGame>, Error> {
    compile(source.name(), &source.definition()?, cpu).map_err(|flaw| source.report(&[flaw]))
}

pub fn compile(name: &str, definition: &Definition, cpu: Cpu) -> Result<Box<dyn AnyGame>, Flaw> {
    let board = definition.board()?;
    macro_rules! start {
        ($($parameter:tt)*) => {
            super::any::erased(chess::Position::<$($parameter)*>::start(Rules::new(name, definition, board, cpu)?)?)
        };
    }
    // Each of these adds a copy of the search to the binary, so rare widths go to the next.
    Ok(match (definition.many.is_some(), definition.variant_key().is_some(), board.size()) {
        (false, false, 0..=64) => start!(1),
        (false, false, 65..=128) => start!(2),
        (false, false, 129..=192) => start!(3),
        (false, _, 0..=64) => start!(1, Variant),
        (false, _, 65..=128) => start!(2, Variant),
        (false, _, _) => start!(6, Variant),
        // A debug build spares itself this one.
        #[cfg(not(lean))]
        (true, _, 0..=64) => start!(1, Many<1>),
        (true, _, 0..=128) => start!(2, Many<2>),
        (true, _, 129..=192) => start!(3, Many<3>),
        (true, _, _) => start!(6, Many<6>),
    })
}

#[cfg(test)]
pub fn definition(name: &str) -> Result<Definition, Error> {
    Source::built_in(name)?.definition()
}
