//! Max-n: every seat picks the move that gives it the greatest share.
//!
//! Shares add up to at most a whole. So once the seats on the way to a node are together sure of more, no line through it
//! can please them all, and its other moves need no search. That is speculative pruning: if such a seat later finds a move
//! that does please the others, it must look again at those that it left in doubt.

use anyboard_core::game::{BySeat, Move, Play, Seat, Tactics};
use anyboard_eval::{Evaluator, MAX_EVALUATION, MultiEvaluated};

use super::Sided;
use crate::alpha_beta::Query;
use crate::history::{History, Quiet};
use crate::movepick::Picker;
use crate::params::{MAX_N_CAPTURES, MAX_N_DOUBT, MAX_N_EVASIONS, MAX_N_FULL_MOVES, PLY, quiet_loss};
use crate::score::{INFINITE, MAX_PLY};
use crate::transposition::{Bound, Entry};
use crate::worker::Worker;

/// Each seat's share, out of [`WHOLE`].
pub type Shares = BySeat<u16>;

pub const WHOLE: u16 = u16::MAX;
/// What an evaluation shares out. The rest makes a win worth more the sooner it comes.
const UNDECIDED: u16 = WHOLE - MAX_PLY as u16;

/// How the seat ranks shares: by its own, with ties broken so that the order of search doesn't matter.
pub fn preference(shares: Shares, seat: Seat) -> (u16, Shares) {
    (shares[seat.index()], shares)
}

/// What each seat on the way to a node is already sure of.
#[derive(Clone, Copy, Default, PartialEq)]
struct Assured(Shares);

impl Assured {
    fn with(mut self, seat: Seat, share: u16) -> Self {
        self.0[seat.index()] = self.0[seat.index()].max(share);
        self
    }

    fn is_met_by(self, shares: Shares) -> bool {
        self.0.iter().zip(shares).all(|(&least, share)| share >= least)
    }

    fn can_be_met(self) -> bool {
        self.0.iter().map(|&share| u32::from(share)).sum::<u32>() <= WHOLE.into()
    }
}

/// A node's best move so far.
type Best = Option<(Shares, Move)>;

impl<G: MultiEvaluated> Sided<G> {
    pub fn shares_of(&self, strengths: &BySeat<i32>) -> Shares {
        let shares = self.scale.shares(strengths, self.game.contenders());
        shares.map(|share| (share * f64::from(UNDECIDED)) as u16)
    }

    pub fn final_shares(&self, scores: &BySeat<f64>, depth_left: i32) -> Shares {
        let whole = f64::from(UNDECIDED) + f64::from(depth_left.max(0));
        self.worths(scores).map(|share| (share * whole) as u16)
    }
}

impl<G: MultiEvaluated> Worker<'_, Sided<G>> {
    /// The score of the root move that was just made, or alpha if it is no more.
    pub(super) fn max_n_root_move(&mut self, query: Query, reduction: i32) -> i32 {
        let (scale, us) = (self.game.scale, self.game.us());
        let assured = Assured::default().with(us, (scale.share(query.alpha) * f64::from(WHOLE)) as u16);
        let Some(shares) = self.max_n_child(0, us, query.depth - 1, reduction, assured) else {
            return query.alpha;
        };
        let score = scale.score(f64::from(shares[us.index()]) / f64::from(WHOLE));
        if score <= query.alpha || !self.is_selective {
            return score;
        }
        // Left alone, max-n hangs pieces where it expects the others to be busy with each other.
        let line = self.lines[1].take();
        self.game.switch_mode();
        let depth = (query.depth - 1).min(1);
        let sure = self.search_after::<true>(Query { depth, alpha: -INFINITE, beta: INFINITE, ..query });
        self.game.switch_mode();
        self.lines[1] = line;
        let sure = sure.clamp(-MAX_EVALUATION, MAX_EVALUATION);
        score.min(sure + (score - sure) / MAX_N_DOUBT)
    }

    /// The shares of the position. They may be missing if they don't meet `assured`.
    fn max_n(&mut self, ply: usize, depth: i32, assured: Assured) -> Option<Shares> {
        // 1. The rules, the depth or the table may settle it.
        self.lines[ply].clear();
        self.deepest_ply = self.deepest_ply.max(ply);
        if depth <= 0 {
            return Some(self.max_n_quiescence(ply, self.game.game.playing().len(), 0));
        }
        if let Some(scores) = self.game.game.scores_by_rule(ply) {
            return Some(self.game.final_shares(&scores, depth));
        }
        let (key, seat) = (self.game.key(), self.game.turn());
        let entry = self.table.probe(key, 0);
        if entry.bound == Bound::Exact
            && self.is_deep_enough(&entry, depth)
            && let Some(shares) = self.table.probe_shares(key, entry.depth, self.game.seats.len())
        {
            self.follow_table(ply, entry.depth);
            return Some(shares);
        }

        // 2. Try the moves.
        let mut picker = Picker::all(ply, entry.mv, Move::NONE);
        let (mut best, mut number, mut doubtful) = (Best::None, 0, Vec::new());
        let pleases_all = |best: Best| best.is_some_and(|(shares, _)| assured.is_met_by(shares));
        while let Some(mv) = picker.next(self).filter(|_| !self.is_stopped) {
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
            let reduction = if is_late { self.base_reduction(depth, number) / PLY } else { 0 };
            let heeded = if pleases_all(best) { Assured::default() } else { assured };
            let is_cut =
                best.is_some_and(|(shares, _)| !heeded.with(seat, shares[seat.index()]).can_be_met());
            let is_known = !is_cut && self.try_max_n_move(ply, depth, (mv, reduction), heeded, &mut best);
            if !is_known && heeded != Assured::default() {
                doubtful.push((mv, reduction));
            }
            if is_cut {
                break;
            }
        }
        if pleases_all(best) {
            for again in doubtful.drain(..) {
                self.try_max_n_move(ply, depth, again, Assured::default(), &mut best);
            }
        }
        if number == 0 && !self.is_stopped {
            return Some(self.game.final_shares(&self.game.game.scores_without_moves(), depth));
        }

        // 3. Remember the result.
        let (shares, mv) = best.filter(|_| !self.is_stopped)?;
        if !self.game.is_noisy(mv) {
            let quiet = Quiet::unexposed(mv, self.game.move_feature(mv));
            self.history.reward_quiet(self.context(ply), quiet, History::bonus(depth));
        }
        let bound = if doubtful.is_empty() { Bound::Exact } else { Bound::Lower };
        self.table.store(key, 0, Entry { mv, depth, bound, ..Entry::NONE });
        if bound == Bound::Exact {
            self.table.store_shares(key, depth, shares, self.game.seats.len());
        }
        doubtful.is_empty().then_some(shares)
    }

    /// Says whether the move's shares were found.
    fn try_max_n_move(
        &mut self,
        ply: usize,
        depth: i32,
        (mv, reduction): (Move, i32),
        assured: Assured,
        best: &mut Best,
    ) -> bool {
        let seat = self.game.turn();
        let assured = assured.with(seat, best.map_or(0, |(shares, _)| shares[seat.index()]));
        self.make(ply, mv);
        let found = self.max_n_child(ply, seat, depth - 1, reduction, assured);
        self.game.unmake();
        let Some(shares) = found else { return false };
        if best.is_none_or(|(best, _)| preference(shares, seat) > preference(best, seat)) {
            *best = Some((shares, mv));
            self.extend_line(ply, mv);
        }
        true
    }

    /// Searches the move that a seat has just made, at full depth only if it looks the best at less.
    fn max_n_child(
        &mut self,
        ply: usize,
        seat: Seat,
        depth: i32,
        reduction: i32,
        assured: Assured,
    ) -> Option<Shares> {
        if reduction > 0 && depth > 0 {
            let shares = self.max_n(ply + 1, depth - reduction, assured)?;
            if shares[seat.index()] < assured.0[seat.index()] {
                return Some(shares);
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
        let (mut best, mut picker, most) = if self.game.in_check() {
            (None, Picker::all(ply, Move::NONE, Move::NONE), MAX_N_EVASIONS)
        } else if declined + 1 >= self.game.game.playing().len() {
            (Some(self.evaluated_shares()), Picker::noisy(ply, Move::NONE), MAX_N_CAPTURES)
        } else {
            self.game.make_null();
            let shares = self.max_n_quiescence(ply + 1, plies_left - 1, declined + 1);
            self.game.unmake_null();
            (Some(shares), Picker::noisy(ply, Move::NONE), MAX_N_CAPTURES)
        };
        let mut tried = 0;
        while let Some(mv) =
            picker.next(self).filter(|_| !self.is_stopped && (tried < most || !self.is_selective))
        {
            tried += 1;
            self.make(ply, mv);
            let shares = self.max_n_quiescence(ply + 1, plies_left - 1, 0);
            self.game.unmake();
            best = best.into_iter().chain([shares]).max_by_key(|&shares| preference(shares, seat));
        }
        best.unwrap_or_else(|| self.game.final_shares(&self.game.game.scores_without_moves(), 0))
    }

    fn evaluated_shares(&mut self) -> Shares {
        let correction = self.correction();
        self.game.shares_of(&self.evaluator.strengths(&self.game, correction.as_ref()))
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
