//! Games of one kind of piece that is placed, moved or flipped: reversi, ataxx, connect-N and their kin.
//!
//! The board, the zones and a stone's moves are compiled as in the chess family. A position is three bitboards,
//! and is copied at each move.

mod eval;
mod game;
mod moves;
mod results;
mod rules;
mod text;

use std::sync::Arc;

use anyboard_chess::Compile;
use anyboard_core::board::{Bitboard, Board};
use anyboard_core::cpu::Cpu;
use anyboard_core::game::{Ending, Seat};
use anyboard_definition::{At, Definition, Flaw};
use anyboard_search::{AnyGame, erased};

use self::rules::Rules;

#[derive(Clone, Copy, Debug)]
struct State<const W: usize> {
    sides: [Bitboard<W>; 2],
    walls: Bitboard<W>,
    hands: [u16; 2],
    turn: Seat,
    /// Moves since a stone was placed or captured.
    quiet_plies: u32,
    /// How far back an equal position may lie.
    reversible_plies: u32,
    round: u32,
    /// Passes in a row.
    passes: u8,
    key: u64,
    /// Set by the rules that leave no move to play.
    end: Option<Ending>,
}

impl<const W: usize> State<W> {
    #[inline(always)]
    fn of(&self, seat: Seat) -> Bitboard<W> {
        self.sides[seat.index() % 2]
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard<W> {
        self.sides[0] | self.sides[1] | self.walls
    }
}

#[derive(Clone)]
struct Position<const W: usize> {
    rules: Arc<Rules<W>>,
    now: State<W>,
    earlier: Vec<State<W>>,
}

/// The start of a game. Each width of bitboard costs a copy of the search.
pub fn start(name: &str, definition: &Definition, board: Board, cpu: Cpu) -> Result<Box<dyn AnyGame>, Flaw> {
    fn of_width<const W: usize>(
        tables: anyboard_chess::Rules<W>,
        definition: &Definition,
    ) -> Result<Box<dyn AnyGame>, Flaw> {
        let rules = Arc::new(Rules::new(tables, definition)?);
        for (name, setup) in &rules.tables.description.setups {
            Position::read(&rules, setup).at(&format!("setups.{name}"))?;
        }
        Ok(erased(Position::read(&rules, &rules.tables.description.start).at("start")?))
    }
    match board.size() {
        #[cfg(not(rules_only))]
        0..=128 => of_width::<2>(Compile::compile(name, definition, board, cpu)?, definition),
        _ => of_width::<6>(Compile::compile(name, definition, board, cpu)?, definition),
    }
}
