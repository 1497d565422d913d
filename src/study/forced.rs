//! Results that can be forced from the start, or after one move.

use std::sync::atomic::AtomicBool;

use anyboard_arena::Sides;
use anyboard_core::game::Status;
use anyboard_library::api::{Analyser, Position};
use anyboard_library::play::brief_limits;
use anyboard_search::Score;
use serde::{Deserialize, Serialize};

/// The start gets so many times the nodes of a move, and the first moves as many between them.
const THOROUGHNESS: u64 = 500;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Forced {
    pub start: Option<Proof>,
    pub first_moves: usize,
    /// Those after which another side wins, in the game's notation.
    pub traps: Vec<(String, Proof)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proof {
    /// A side, unless it is a draw.
    pub winner: Option<usize>,
    /// The winner's moves, where they are known.
    pub moves: Option<u32>,
    pub line: Vec<String>,
}

impl Forced {
    pub fn from(start: &Position, analyser: &mut Analyser, nodes: u64, stop: &AtomicBool) -> Self {
        let (sides, nodes) = (Sides::of(start.description()), nodes.saturating_mul(THOROUGHNESS));
        let moves = if start.status() == Status::Chance { Vec::new() } else { start.legal_moves() };
        let mut forced =
            Self { start: prove(start, analyser, nodes, stop), first_moves: moves.len(), traps: Vec::new() };
        for &mv in &moves {
            let mut after = start.clone();
            after.make(mv);
            let proof = prove(&after, analyser, nodes.div_ceil(moves.len() as u64), stop);
            let is_lost =
                |proof: &Proof| proof.winner.is_some_and(|winner| winner != sides.side(start.turn()));
            forced.traps.extend(proof.filter(is_lost).map(|proof| (start.san_of(mv), proof)));
        }
        forced.traps.sort_by_key(|(san, proof)| (proof.moves, san.clone()));
        forced
    }
}

fn prove(position: &Position, analyser: &mut Analyser, nodes: u64, stop: &AtomicBool) -> Option<Proof> {
    let sides = Sides::of(position.description());
    if let Some(places) = position.places() {
        let mut winners = sides.first_seats().iter().filter(|seat| places[seat.index()] == 1);
        let winner = winners.next().filter(|_| winners.next().is_none()).map(|&seat| sides.side(seat));
        return Some(Proof { winner, moves: Some(0), line: Vec::new() });
    }
    let found = analyser.analyse_until(position, &brief_limits(nodes), stop).lines.swap_remove(0);
    let (mover, line) = (sides.side(position.turn()), position.line_san(&found.moves));
    let moves = if let Score::Mate(moves) = found.score { Some(moves.unsigned_abs()) } else { None };
    let winner = match (position.solution().moves.first(), found.score) {
        (Some((_, best)), _) => best.winner.map(|seat| sides.side(seat)),
        (None, Score::Mate(1..)) => Some(mover),
        (None, Score::Mate(_)) if sides.count() == 2 => Some(1 - mover),
        _ => return None,
    };
    Some(Proof { winner, moves, line })
}
