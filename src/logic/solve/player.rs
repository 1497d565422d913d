//! The engine for the logic games, which looks its moves up.

use std::cmp::Reverse;

use anyboard_core::game::{Game, Move, Play, Seat};
use anyboard_core::sort::sort_by_key;
use anyboard_search::{Analysis, Control, Limits, Line, Score};
use anyboard_tablebase::Value;

use super::{Progress, Solver, best_line, solver};
use crate::Position;

/// The score of a win of unknown length.
const SURE_WIN: i32 = 1000;
const MOST_PLIES_SHOWN: usize = 120;

pub fn solved(position: &Position) -> &dyn Solver {
    let solve = || solver(position.puzzle(), position.rules(), position.state(), &Progress::hidden());
    let solution =
        position.solution().get_or_init(|| Box::new(solve().expect("a game that is played is small")));
    &**solution.downcast_ref::<Box<dyn Solver>>().expect("only this module stores there")
}

/// Who wins with best play, given the value for the seat to move.
pub fn winner(position: &Position, value: Value) -> Option<Seat> {
    value.winner(position.turn()).or(position.rules().winner_of_endless_play())
}

fn score(position: &Position, value: Value) -> Score {
    let winner = winner(position, value);
    match value.plies() {
        Some(_) => Score::of_value(value),
        None => Score::Centipawns(
            winner.map_or(0, |seat| if seat == position.turn() { SURE_WIN } else { -SURE_WIN }),
        ),
    }
}

pub fn evaluate(position: &Position) -> i32 {
    let value = solved(position).value(position.state());
    match score(position, value) {
        Score::Centipawns(score) => score,
        Score::Mate(_) if value.is_win() => SURE_WIN,
        Score::Mate(_) => -SURE_WIN,
    }
}

/// Each legal move with its value for the mover, the best first.
pub fn options(position: &Position) -> Vec<(Move, Value)> {
    let options = solved(position).options(position.state()).into_iter().enumerate();
    let mut options: Vec<_> = options.map(|(index, (_, value))| (Position::move_at(index), value)).collect();
    // A move that ends the game by repetition has that result, whatever the position is worth.
    let mut after = position.clone();
    for (mv, value) in options.iter_mut().filter(|_| position.plies() > 0) {
        after.make(*mv);
        *value = Value::of_status(&after.status(), after.turn()).map_or(*value, Value::before);
        after.unmake();
    }
    sort_by_key(&mut options, |&(_, value)| Reverse(value));
    options
}

pub fn analyse(position: &Position, limits: &Limits, control: &Control) -> Analysis {
    let (solver, mut options) = (solved(position), options(position));
    let nodes = options.len() as u64;
    if options.iter().any(|(mv, _)| limits.moves.contains(mv)) {
        options.retain(|(mv, _)| limits.moves.contains(mv));
    }
    let line = |(rank, &(mv, value)): (usize, &(Move, Value))| {
        let mut moves = vec![mv];
        let mut after = position.clone();
        after.make(mv);
        let plies = if rank == 0 { value.plies().map_or(0, |plies| plies as usize - 1) } else { 0 };
        for (state, turn) in best_line(solver, after.state(), plies.min(MOST_PLIES_SHOWN)) {
            moves.extend(
                solver.rules().turns(&state).iter().position(|it| *it == turn).map(Position::move_at),
            );
        }
        Line::exact(score(position, value), moves)
    };
    let mut lines: Vec<_> = options.iter().take(limits.lines.max(1)).enumerate().map(line).collect();
    if lines.is_empty() {
        lines.push(Line::exact(Score::Mate(0), Vec::new()));
    }
    Analysis::of_lines(lines, nodes, control.started.elapsed())
}
