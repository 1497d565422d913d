//! Exact solvers: retrograde analysis of any graph, and the right method for each logic game.

mod cats_mouse;
mod chart;
mod corner;
mod dawson;
mod knight_camel;
mod knight_walk;
mod listed;
mod matching;
pub mod player;
mod progress;
pub mod retrograde;

use std::any::Any;
use std::sync::Arc;

use anyboard_core::budget::Budget;
use anyboard_core::error::Error;
use anyboard_tablebase::Value;

pub use self::chart::Chart;
pub use self::dawson::Grundy;
pub use self::listed::Listed;
pub use self::progress::Progress;
use crate::{CatsMouse, Puzzle, Rules, Size, Spot, State, Turn};

/// A side is no longer, so that the list of a position's moves stays small.
pub const LONGEST_SIDE: u64 = 4_000_000;

/// What each cell is worth. See [`Solver::map`].
pub type Map<'a> = Box<dyn Fn(Spot) -> Option<Value> + 'a>;

/// Why a position has its value.
#[derive(Default)]
pub struct Reason {
    pub text: String,
    /// Figures that the method found, by name.
    pub facts: Vec<(&'static str, serde_json::Value)>,
    /// Cells that the winner's strategy pairs.
    pub pairs: Vec<(Spot, Spot)>,
}

/// A logic game, solved on one grid.
pub trait Solver: Send + Sync {
    fn rules(&self) -> &dyn Rules;

    fn value(&self, state: &State) -> Value;

    /// Each of [`Rules::turns`], with its value for the mover.
    fn options(&self, state: &State) -> Vec<(Turn, Value)> {
        try_each(self.rules(), state, &|after| self.value(after))
    }

    /// The value for the seat to move if the piece stood on each cell, unless the legend says otherwise.
    fn map<'a>(&'a self, state: &'a State) -> Map<'a> {
        Box::new(|cell| Some(self.value(&State { piece: Some(cell), ..state.clone() })))
    }

    /// The value for the seat to move if it brought the shared piece to each cell, now or later.
    fn arrivals<'a>(&'a self, state: &'a State) -> Map<'a> {
        let arrived = |cell| State { piece: Some(cell), turn: state.turn.opponent(), ..state.clone() };
        Box::new(move |cell| Some(self.value(&arrived(cell)).before()))
    }

    fn legend(&self, _: &State) -> &'static str {
        "for the player to move, with the piece on each cell"
    }

    fn reason(&self, state: &State) -> Reason;

    /// For a game on a row of files: the value of the start on each number of them, from 1.
    fn by_size(&self) -> Option<Box<dyn Iterator<Item = Value> + '_>> {
        None
    }
}

fn try_each(rules: &dyn Rules, state: &State, value: &dyn Fn(&State) -> Value) -> Vec<(Turn, Value)> {
    let option = |turn| {
        let value = value(&rules.after(state, &turn)).before();
        (turn, value)
    };
    rules.turns(state).into_iter().map(option).collect()
}

/// The first of the best options.
pub fn best_option(options: &[(Turn, Value)]) -> Option<&(Turn, Value)> {
    options.iter().rev().max_by_key(|option| option.1)
}

/// The first turns of best play, with the position before each, as far as their length is known.
pub fn best_line(solver: &dyn Solver, state: &State, most_plies: usize) -> Vec<(State, Turn)> {
    let (mut line, mut state) = (Vec::new(), state.clone());
    while line.len() < most_plies && solver.value(&state).plies().is_some() {
        let Some((turn, _)) = best_option(&solver.options(&state)).cloned() else { break };
        let after = solver.rules().after(&state, &turn);
        line.push((std::mem::replace(&mut state, after), turn));
    }
    line
}

/// Refuses a size that the budget or the solver's numbers cannot hold. Only cats-mouse has cats.
pub fn check_size(puzzle: Puzzle, size: &Size, cats: usize, budget: Budget) -> Result<(), Error> {
    let cells = size.cells() as f64;
    let (positions, bytes) = match puzzle {
        Puzzle::Corner(_) => (cells, cells * corner::BYTES_PER_CELL),
        Puzzle::KnightCamel => (2.0 * cells, 2.0 * cells * retrograde::BYTES_PER_NODE),
        Puzzle::CatsMouse => cats_mouse::needs(cells, cats),
        Puzzle::KnightWalk => (12.0 * cells, cells * knight_walk::BYTES_PER_CELL),
        Puzzle::Dawson { is_misere } => (cells, dawson::bytes(cells / 3.0, is_misere)),
    };
    let work = format!("{} on {size}", puzzle.name());
    budget.check(&work, bytes)?;
    if matches!(*size, Size::Rectangle { files, ranks } if files.max(ranks) > LONGEST_SIDE) {
        return Err(Error::Limit(format!("{work} is too long: a side has at most {LONGEST_SIDE} cells")));
    }
    retrograde::check_nodes(&work, positions)
}

/// Solves the game for `state` and all that follows from it. The size must have passed [`check_size`].
pub fn solver(
    puzzle: Puzzle,
    rules: &Arc<dyn Rules>,
    state: &State,
    progress: &Progress,
) -> Result<Box<dyn Solver>, Error> {
    fn exact<R: Rules>(rules: &Arc<dyn Rules>) -> Arc<R> {
        (rules.clone() as Arc<dyn Any + Send + Sync>).downcast().expect("they are the puzzle's own rules")
    }
    Ok(match puzzle {
        Puzzle::Corner(_) => Box::new(corner::Solved::new(exact(rules), progress)),
        Puzzle::KnightCamel => Box::new(knight_camel::Solved::new(exact(rules), progress)),
        Puzzle::CatsMouse => {
            Box::new(cats_mouse::Solved::new(exact(rules), CatsMouse::count_cats(state), progress))
        }
        Puzzle::KnightWalk => Box::new(knight_walk::Solved::new(exact(rules), progress)),
        Puzzle::Dawson { .. } => Box::new(dawson::Solved::new(exact(rules), progress)?),
    })
}

#[cfg(test)]
mod tests;
