//! The copies of the search for two armies that end the game as in chess.
//!
//! They have a crate of their own so that they compile beside the others. Each width of bitboard costs a copy, so
//! rare widths use the next, and the WebAssembly that knows only the rules has the widest alone.

use anyboard_chess::{Compile, Position, Rules};
use anyboard_core::board::Board;
use anyboard_core::cpu::Cpu;
use anyboard_definition::{Definition, Flaw};
use anyboard_search::{AnyGame, erased};

/// Larger boards are played as variants.
pub const MOST_CELLS: usize = 192;
const WIDEST: usize = if cfg!(rules_only) { 6 } else { 3 };

/// The start of a game.
pub fn start(name: &str, definition: &Definition, board: Board, cpu: Cpu) -> Result<Box<dyn AnyGame>, Flaw> {
    Ok(match board.size() {
        #[cfg(not(rules_only))]
        0..=64 => erased(Position::<1>::start(Rules::compile(name, definition, board, cpu)?)?),
        #[cfg(not(rules_only))]
        65..=128 => erased(Position::<2>::start(Rules::compile(name, definition, board, cpu)?)?),
        _ => erased(Position::<WIDEST>::start(Rules::compile(name, definition, board, cpu)?)?),
    })
}
