//! The searches that a move's reasons need, besides those of the positions before and after it.

use std::sync::atomic::AtomicBool;

use anyboard_core::game::{Move, Status};
use anyboard_search::{Analysis, Limits, Line, Mode, Score};

use crate::api::{Analyser, Position};
use crate::play::outlook;

/// Each is first tried with so many times fewer nodes than the position had, since most come to nothing.
const SIEVES: [u64; 2] = [16, 1];
/// A move is the only good one if any other would lose this part of a win, which is more than a blunder does.
const ONLY_MOVE_GAP: f64 = 0.2;

#[derive(Default)]
pub struct Probes {
    pub values: Vec<i32>,
    pub is_only_move: bool,
    /// The position if the mover could move again, and the line there, if that takes something or mates.
    pub threat: Option<(Position, Line)>,
}

impl Probes {
    pub fn of(
        position: &Position,
        played: Move,
        analysis: &Analysis,
        mode: Mode,
        analyser: &mut Analyser,
        stop: &AtomicBool,
    ) -> Self {
        let values = analyser.kind_values(position);
        let mut confirmed = |position: &Position, moves: &[Move], holds: &dyn Fn(&Line) -> bool| {
            SIEVES.into_iter().try_fold(None, |_, sieve| {
                let nodes = Some(analysis.nodes.div_ceil(sieve).max(1));
                let limits = Limits { nodes, moves: moves.into(), mode, ..Limits::default() };
                let line = analyser.analyse_until(position, &limits, stop).lines.swap_remove(0);
                holds(&line).then_some(Some(line))
            })?
        };
        let mut after = position.clone();
        after.make(played);
        let mut others = position.legal_moves();
        others.retain(|&mv| mv != played);
        // Nobody needs telling to take back, or to give mate.
        let is_notable = !others.is_empty() && after.outcome().is_none() && !position.is_recapture(played);
        let best = outlook(position, &analysis.lines[0]);
        let is_only_move = analysis.best_move() == Some(played)
            && is_notable
            && confirmed(position, &others, &|line| outlook(position, line) <= best - ONLY_MOVE_GAP)
                .is_some();

        let threat = moving_again(position, &after).filter(|_| !is_burden(&values)).and_then(|again| {
            let strikes = |line: &Line| {
                let takes = |&mv: &Move| !again.clone().make_seen(mv).taken.is_empty();
                matches!(line.score, Score::Mate(1..)) || line.moves.first().is_some_and(takes)
            };
            confirmed(&again, &[], &strikes).map(|line| (again.clone(), line))
        });
        Self { values, is_only_move, threat }
    }
}

/// Where pieces are a burden, to lose one explains no fault, and to take one is no threat.
pub fn is_burden(values: &[i32]) -> bool {
    values.iter().all(|&value| value <= 0)
}

/// Missing after a check, and within a turn of several moves.
fn moving_again(before: &Position, after: &Position) -> Option<Position> {
    if !matches!(after.status(), Status::Turn(seat) if seat != before.turn())
        || !after.checked_cells().is_empty()
    {
        return None;
    }
    let again = after
        .after_null_move()
        .or_else(|| after.arranged(&after.pieces(), &after.hands(), before.turn()).ok());
    again.filter(|again| again.status() == Status::Turn(before.turn()))
}
