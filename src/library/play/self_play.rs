//! The engine against itself, in games that differ though no seat is made to play badly.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyboard_search::{Limits, Line, Mode};
use fastrand::Rng;

use super::{outlook, play_out};
use crate::api::{Analyser, Position};
use crate::record::Record;

/// For each army. A game that is longer is broken off.
pub const MOST_MOVES: usize = 300;
/// For so many moves, each army takes any of its best few that loses next to nothing.
const VARIED_MOVES: usize = 4;
const CANDIDATES: usize = 4;
/// As a part of a win: about a quarter of a pawn.
const SLACK: f64 = 0.02;

/// So few nodes are too few for playouts.
pub fn brief_limits(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), mode: Mode::BestReply, ..Limits::default() }
}

pub struct SelfPlay {
    random: Rng,
    varied_plies: usize,
}

impl SelfPlay {
    pub fn new(start: &Position, seed: u64) -> Self {
        Self {
            random: Rng::with_seed(seed),
            varied_plies: start.plies() + VARIED_MOVES * start.description().armies,
        }
    }

    /// From now on it plays the best move that it finds.
    pub fn settle(&mut self) {
        self.varied_plies = 0;
    }

    /// The line to play. Its search has `nodes` on average, so that games part even after the same opening.
    pub fn choose(&mut self, position: &Position, analyser: &mut Analyser, nodes: u64) -> Line {
        let lines = if position.plies() < self.varied_plies { CANDIDATES } else { 1 };
        let nodes = lines as u64 * self.random.u64(nodes.div_ceil(2)..=nodes + nodes / 2);
        let mut lines = analyser.analyse(position, &Limits { lines, ..brief_limits(nodes) }).lines;
        let best = outlook(position, &lines[0]);
        lines.retain(|line| outlook(position, line) >= best - SLACK);
        lines.swap_remove(self.random.usize(..lines.len()))
    }
}

/// A whole game, or as much of it as is played before `stop`. A solver would make no mistake, so its game is random.
pub fn varied_game(
    start: &Position,
    analyser: &mut Analyser,
    nodes: u64,
    seed: u64,
    stop: &AtomicBool,
) -> Record {
    let (mut record, mut player) = (Record::starting_at(start), SelfPlay::new(start, seed));
    analyser.clear();
    play_out(&mut record, seed, start.plies() + MOST_MOVES * start.description().armies, |record| {
        let mv = if start.is_solved() {
            player.random.choice(record.end().legal_moves())
        } else {
            player.choose(record.end(), analyser, nodes).moves.first().copied()
        };
        mv.is_some_and(|mv| record.play(mv).is_ok()) && !stop.load(Relaxed)
    });
    record
}
