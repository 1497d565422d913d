//! Max-n: every seat picks the move that gives it the greatest share.
//!
//! Shares add up to at most a whole. So once a seat is sure of so much that what is left can't interest
//! the seat before it, its other moves need no search. That is shallow pruning, and it is all that is sound.

use anyboard_core::game::{BySeat, Move, Play, Seat, Tactics};
use anyboard_eval::{Evaluator, MultiEvaluated};

use super::history::{History, Quiet};
use super::movepick::Picker;
use super::params::{MAX_N_CAPTURES, MAX_N_FULL_MOVES, MAX_N_QUIESCENCE_ROUNDS, PLY, quiet_loss};
use super::score::MAX_PLY;
use super::shares;
use super::sided::Sided;
use super::transposition::{Bound, Entry};
use super::worker::Worker;

/// Each seat's share, out of [`WHOLE`].
pub type Shares = BySeat<u16>;

pub const WHOLE: u16 = u16::MAX;
/// What an evaluation shares out. The rest makes a win worth more the sooner it comes.
const UNDECIDED: u16 = WHOLE - MAX_PLY as u16;

/// How the seat ranks shares: by its own, with ties broken so that the order of search doesn't matter.
pub fn preference(shares: Shares, seat: Seat) -> (u16, Shares) {
    (shares[seat.index()], shares)
}

/// What the seat that moved last is already sure of.
#[derive(Clone, Copy)]
pub struct Assured {
    pub seat: Seat,
    pub share: u16,
}

impl<G: MultiEvaluated> Sided<G> {
    pub fn shares_of(&self, strengths: &BySeat<i32>) -> Shares {
        let shares = shares::of_strengths(strengths, self.game.contenders());
        shares.map(|share| (share * f64::from(UNDECIDED)) as u16)
    }

    pub fn final_shares(&self, scores: &BySeat<f64>, depth_left: i32) -> Shares {
        let whole = f64::from(UNDECIDED) + f64::from(depth_left.max(0));
        // A shared win counts half, as does a position that has faded to the draw.
        let worth = |share| if share < 1.0 { share / 2.0 } else { share };
        shares::of_scores(scores, self.seats).map(|share| (worth(share) * whole) as u16)
    }
}

impl<G: MultiEvaluated> Worker<'_, Sided<G>> {
    /// The shares of the position, unless they are too low for `assured`: then any that are.
    pub fn max_n(&mut self, ply: usize, depth: i32, assured: Assured) -> Shares {
        // 1. The rules, the depth or the table may settle it.
        self.lines[ply].clear();
        self.deepest_ply = self.deepest_ply.max(ply);
        if depth <= 0 {
            return self.max_n_quiescence(ply, MAX_N_QUIESCENCE_ROUNDS * self.game.game.playing().len(), 0);
        }
        if let Some(scores) = self.game.game.scores_by_rule(ply) {
            return self.game.final_shares(&scores, depth);
        }
        let (key, seat) = (self.game.key(), self.game.turn());
        let entry = self.table.probe(key, 0);
        if entry.bound == Bound::Exact
            && self.is_deep_enough(&entry, depth)
            && let Some(shares) = self.table.probe_shares(key, entry.depth, self.game.seats.len())
        {
            self.follow_table(ply, entry.depth);
            return shares;
        }

        // 2. Try the moves.
        let mut picker = Picker::all(ply, entry.mv, Move::NONE);
        let (mut best, mut number, mut bound) = (None::<(Shares, Move)>, 0, Bound::Exact);
        while let Some(mv) = picker.next(self) {
            number += 1;
            let is_late = self.is_selective
                && number > MAX_N_FULL_MOVES
                && !self.game.is_noisy(mv)
                && !self.game.in_check();
            if is_late && number > MAX_N_FULL_MOVES * (depth + 1) {
                picker.skip_quiet();
            }
            if is_late && !self.evaluator.see_ge(&self.game, mv, -quiet_loss() * depth * depth) {
                continue;
            }
            let ours = Assured { seat, share: best.map_or(0, |(shares, _)| shares[seat.index()]) };
            let reduction = if is_late { self.base_reduction(depth, number) / PLY } else { 0 };
            self.make(ply, mv);
            let shares = self.max_n_child(ply, depth - 1, reduction, ours);
            self.game.unmake();
            if self.is_stopped {
                return shares;
            }
            if best.is_none_or(|(best, _)| preference(shares, seat) > preference(best, seat)) {
                best = Some((shares, mv));
                self.extend_line(ply, mv);
                if seat != assured.seat && WHOLE - shares[seat.index()] < assured.share {
                    bound = Bound::Lower;
                    break;
                }
            }
        }
        let Some((shares, mv)) = best else {
            return self.game.final_shares(&self.game.game.scores_without_moves(), depth);
        };

        // 3. Remember the result.
        if !self.game.is_noisy(mv) {
            let quiet = Quiet::unexposed(mv, self.game.move_feature(mv));
            self.history.reward_quiet(self.context(ply), quiet, History::bonus(depth));
        }
        self.table.store(key, 0, Entry { mv, depth, bound, ..Entry::NONE });
        if bound == Bound::Exact {
            self.table.store_shares(key, depth, shares, self.game.seats.len());
        }
        shares
    }

    /// Searches the move that was just made, at full depth only if it looks the best at less.
    pub fn max_n_child(&mut self, ply: usize, depth: i32, reduction: i32, assured: Assured) -> Shares {
        if reduction > 0 && depth > 0 {
            let shares = self.max_n(ply + 1, depth - reduction, assured);
            if shares[assured.seat.index()] < assured.share {
                return shares;
            }
        }
        self.max_n(ply + 1, depth, assured)
    }

    /// Each seat in turn may capture or decline, until all have declined or the plies are used up.
    fn max_n_quiescence(&mut self, ply: usize, plies_left: u32, declined: u32) -> Shares {
        if let Some(scores) = self.game.game.scores_by_rule(ply) {
            return self.game.final_shares(&scores, 0);
        }
        if plies_left == 0 || ply >= MAX_PLY - 1 {
            return self.evaluated_shares();
        }
        let seat = self.game.turn();
        let mut best = if self.game.in_check() || declined + 1 >= self.game.game.playing().len() {
            self.evaluated_shares()
        } else {
            self.game.make_null();
            let shares = self.max_n_quiescence(ply + 1, plies_left - 1, declined + 1);
            self.game.unmake_null();
            shares
        };
        let (mut picker, mut tried) = (Picker::noisy(ply, Move::NONE), 0);
        while let Some(mv) =
            picker.next(self).filter(|_| !self.is_stopped && (tried < MAX_N_CAPTURES || !self.is_selective))
        {
            tried += 1;
            self.make(ply, mv);
            let shares = self.max_n_quiescence(ply + 1, plies_left - 1, 0);
            self.game.unmake();
            best = preference(best, seat).max(preference(shares, seat)).1;
        }
        best
    }

    fn evaluated_shares(&mut self) -> Shares {
        let correction = self.correction();
        let shares = self.game.shares_of(&self.evaluator.strengths(&self.game, correction.as_ref()));
        if !self.is_selective {
            return shares;
        }
        shares.map(|share| self.game.evaluator.fade(&self.game.game, share.into()) as u16)
    }

    /// Where the table ends the search near the root, its moves give the rest of the line.
    fn follow_table(&mut self, ply: usize, depth: i32) {
        while ply <= 1 && (self.lines[ply].len() as i32) < depth {
            let mv = self.table.probe(self.game.key(), 0).mv;
            if !self.game.is_legal(mv) {
                break;
            }
            self.lines[ply].push(mv);
            self.game.make(mv);
        }
        (0..self.lines[ply].len()).for_each(|_| self.game.unmake());
    }
}
