//! Tama's evaluation: material, the men's advance and support, and clear roads to the far rank.

use anyboard_core::game::{Move, Seat};
use anyboard_eval::{Evaluated, Evaluator};

use crate::kit::eight::{self, EAST, FILE_A, FILE_H, NORTH, RANK_1, SOUTH, WEST};
use crate::tama::{MOST_QUIET_PLIES, State, Tama, TamaMove};

/// By rank, from the man's own side.
const MAN: [i32; 7] = [100, 100, 100, 104, 112, 130, 190];
/// For a man with no enemy ahead of it on its own or a neighbouring file.
const CLEAR_ROAD: [i32; 7] = [4, 6, 10, 20, 40, 70, 40];
const KING: i32 = 380;
/// For each side of a man on which a friend or the edge stands, so that no jump can land there.
const BACKED: i32 = 4;
const FLANKED: i32 = 2;
/// For threatening a capture while the other side is to move.
const THREAT: i32 = 20;
const TEMPO: i32 = 8;
/// A lead counts for more as the board empties: up to twice, in steps of one in so many.
const FULL_BOARD: i32 = 32;
/// With fewer pieces, having to move may hurt.
const ZUGZWANG_PIECES: u32 = 7;

#[derive(Clone)]
pub struct TamaEvaluator;

impl Evaluated for Tama {
    type Evaluator = TamaEvaluator;
}

/// What a seat has, with the board turned so that it plays up.
fn strength(state: &State, seat: Seat) -> i32 {
    let upright = |set: u64| if seat.index() == 0 { set } else { set.swap_bytes() };
    let [own, enemies, kings] = [state.of(seat), state.of(seat.opponent()), state.kings].map(upright);
    let (pieces, count) = (own & !kings, |set: u64| set.count_ones() as i32);

    let mut shadow = eight::step(enemies | eight::step(enemies, EAST) | eight::step(enemies, WEST), SOUTH);
    for shift in [8, 16, 32] {
        shadow |= shadow >> shift;
    }
    let runners = if enemies & kings == 0 { pieces & !shadow } else { 0 };
    let placed = |man: usize| MAN[man / 8] + if runners >> man & 1 != 0 { CLEAR_ROAD[man / 8] } else { 0 };
    let flanked = pieces & (eight::step(own, EAST) | eight::step(own, WEST) | FILE_A | FILE_H);
    crate::kit::members(pieces).map(placed).sum::<i32>()
        + KING * count(own & kings)
        + BACKED * count(pieces & (eight::step(own, NORTH) | RANK_1))
        + FLANKED * count(flanked)
}

impl Evaluator<Tama> for TamaEvaluator {
    fn new(_: &Tama) -> Self {
        Self
    }

    fn evaluate(&mut self, game: &Tama) -> i32 {
        let (state, us, them) = (&game.now, game.now.turn, game.now.turn.opponent());
        let lead = strength(state, us) - strength(state, them);
        let lead = lead * (2 * FULL_BOARD - state.occupied().count_ones() as i32) / FULL_BOARD;
        // A lone king is seldom caught by fewer than two.
        let weaker = state.of(if lead > 0 { them } else { us });
        let is_drawish = weaker & state.kings != 0 && (state.occupied() ^ weaker).count_ones() < 3;
        (if is_drawish { lead / 8 } else { lead }) + TEMPO - THREAT * i32::from(state.can_capture(them))
    }

    fn fade(&self, game: &Tama, evaluation: i32) -> i32 {
        anyboard_eval::faded(evaluation, game.now.quiet_plies, MOST_QUIET_PLIES)
    }

    fn gain(&self, game: &Tama, mv: Move) -> i32 {
        let mv = TamaMove::from(mv);
        let kings = (mv.victims(game.now.enemies()) & game.now.kings).count_ones() + u32::from(mv.crowns());
        MAN[0] * mv.victim_count() as i32 + (KING - MAN[0]) * kings as i32
    }

    /// Giving men away is how combinations start, so no move is written off for that.
    fn see_ge(&self, game: &Tama, mv: Move, threshold: i32) -> bool {
        threshold <= 0 || self.gain(game, mv) >= threshold
    }

    fn risks_zugzwang(&self, game: &Tama) -> bool {
        game.now.own().count_ones() < ZUGZWANG_PIECES
    }
}
