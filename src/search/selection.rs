//! What the search leaves out, cuts short or looks at longer.

use anyboard_core::game::Move;
use anyboard_eval::{Evaluated, Evaluator};

use super::alpha_beta::{Node, Query};
use super::movepick::Picker;
use super::params::{
    PLY, double_extension_margin, futility_base, futility_depth, futility_margin, history_per_relief,
    history_pruning_depth, history_pruning_margin, late_move_base, least_reduction, many_cuts, noisy_loss,
    null_confirm_depth, null_depth, null_lead, null_reduction, probcut_depth, probcut_margin, quiet_loss,
    razor_depth, razor_margin, reduction_after_cuts, reduction_at_cut_node, reduction_not_improving,
    relief_for_check, relief_for_noisy, relief_on_pv, reverse_futility_depth, reverse_futility_margin,
    singular_depth, triple_extension_margin,
};
use super::score::{UNKNOWN, is_mate};
use super::transposition::{Bound, Entry};
use super::worker::Worker;

/// A move about to be tried.
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_noisy: bool,
    pub checks: bool,
    pub exposure: usize,
    pub history: i32,
}

pub enum Extension {
    Plies(i32),
    /// Other moves reach beta too, so the node needs no more work.
    Cut(i32),
}

impl<G: Evaluated> Worker<'_, G> {
    /// A score for a node off the principal variation whose moves need no search.
    #[inline(always)]
    pub fn prune_node(&mut self, query: Query, node: &Node) -> Option<i32> {
        let Query { depth, beta, .. } = query;
        // Material says nothing about whether a mate can be shortened.
        if node.evaluation == UNKNOWN || is_mate(beta) || !self.is_selective {
            return None;
        }
        let knows_better = node.entry.settles(node.evaluation) && !is_mate(node.entry.score);
        let estimate = if knows_better { node.entry.score } else { node.evaluation };

        let margin = reverse_futility_margin() * (depth - i32::from(node.is_improving));
        if depth <= reverse_futility_depth() && !node.on_pv && estimate - margin >= beta {
            return Some(estimate.midpoint(beta));
        }
        if depth <= razor_depth() && estimate + razor_margin() * depth < beta {
            let score = self.quiescence(false, query.ply, query.alpha, beta);
            if score < beta {
                return Some(score);
            }
        }
        let may_pass = query.ply >= self.first_null_ply && !self.earlier(query.ply, 1).is_null;
        if depth >= null_depth()
            && estimate >= beta
            && may_pass
            && !self.evaluator.risks_zugzwang(&self.game)
            && let Some(score) = self.try_null_move(query, estimate)
        {
            return Some(score);
        }
        if depth >= probcut_depth() && self.game.has_single_moves() {
            self.try_probcut(query, node)
        } else {
            None
        }
    }

    /// If a capture beats beta by a margin in a shallow search, it will reach beta in a deep one.
    #[inline(never)]
    fn try_probcut(&mut self, query: Query, node: &Node) -> Option<i32> {
        let (ply, bar, depth) = (query.ply, query.beta + probcut_margin(), query.depth - 4);
        let is_known_to_fail = node.entry.bound != Bound::None && node.entry.score < bar;
        if is_known_to_fail || is_mate(bar) {
            return None;
        }
        let mut picker = Picker::noisy(ply, node.entry.mv);
        while let Some(mv) = picker.next(self) {
            let (game, evaluator) = (&self.game, &self.evaluator);
            if !evaluator.see_ge(game, mv, bar - node.evaluation) || evaluator.toll(game, mv) > 0 {
                continue;
            }
            self.make(ply, mv);
            let mut score = self.quiescence_after(false, ply, bar - 1, bar);
            if score >= bar {
                score = self.search_after::<false>(Query { depth, ..query.testing(bar) });
            }
            self.game.unmake();
            if self.is_stopped {
                return Some(0);
            }
            if score >= bar {
                let (evaluation, was_on_pv) = (node.raw, node.on_pv);
                let result =
                    Entry { mv, score, evaluation, depth: depth + 1, bound: Bound::Lower, was_on_pv };
                self.table.store(self.game.key(), ply, result);
                return Some(if is_mate(score) { query.beta } else { score - probcut_margin() });
            }
        }
        None
    }

    /// If the mover reaches beta even without moving, a move will too.
    fn try_null_move(&mut self, query: Query, estimate: i32) -> Option<i32> {
        let Query { ply, beta, .. } = query;
        let depth =
            query.depth - null_reduction() - query.depth / 3 - ((estimate - beta) / null_lead()).min(3);
        self.make_null(ply);
        let score = self.search_after::<false>(Query { depth, ..query });
        self.game.unmake_null();
        if score < beta {
            return None;
        }
        if query.depth >= null_confirm_depth() && self.first_null_ply == 0 {
            self.first_null_ply = ply + 1 + depth.max(0) as usize * 3 / 4;
            let confirmed = self.search::<false>(Query { depth, expects_cut: false, ..query });
            self.first_null_ply = 0;
            if confirmed < beta {
                return None;
            }
        }
        Some(if is_mate(score) { beta } else { score })
    }

    /// Whether a move is too unlikely to search. May tell the picker that all later quiet ones are.
    #[inline(always)]
    pub fn prune_move(&self, query: Query, node: &Node, candidate: &Candidate, picker: &mut Picker) -> bool {
        let Query { depth, alpha, .. } = query;
        let loses_more_than = |loss: i32| !self.evaluator.see_ge(&self.game, candidate.mv, -loss);
        if !self.evaluator.is_credible(&self.game, candidate.mv) {
            return true;
        }
        if candidate.is_noisy {
            return !picker.gave_good_noisy() && loses_more_than(noisy_loss() * depth);
        }
        if candidate.checks {
            return loses_more_than(noisy_loss() * depth);
        }
        if candidate.number >= (late_move_base() + depth * depth) >> i32::from(!node.is_improving) {
            picker.skip_quiet();
        }
        let reduced = (depth - self.base_reduction(depth, candidate.number) / PLY).max(0);
        let hope = node.evaluation + futility_base() + futility_margin() * reduced;
        if node.evaluation != UNKNOWN && reduced <= futility_depth() && hope <= alpha && !is_mate(alpha) {
            picker.skip_quiet();
            return true;
        }
        depth <= history_pruning_depth() && candidate.history < -history_pruning_margin() * depth
            || loses_more_than(quiet_loss() * reduced * reduced)
    }

    /// Extends the table's move if it is singular: far better than all the others.
    #[inline(always)]
    pub fn extension<const PV: bool>(&mut self, query: Query, node: &Node, mv: Move) -> Extension {
        let entry = &node.entry;
        if self.game.is_waiver(mv) {
            return Extension::Plies(1);
        }
        if !self.is_selective || query.ply as i32 >= 2 * self.root_depth {
            return Extension::Plies(0);
        }
        if self.game.extends(mv) {
            return Extension::Plies(1);
        }
        let is_worth_testing = query.depth >= singular_depth()
            && mv == entry.mv
            && entry.depth >= query.depth - 3
            && matches!(entry.bound, Bound::Lower | Bound::Exact)
            && !is_mate(entry.score);
        if !is_worth_testing {
            return Extension::Plies(0);
        }
        let bar = entry.score - query.depth * 3 / 2;
        let others =
            self.search::<false>(Query { depth: (query.depth - 1) / 2, excluded: mv, ..query.testing(bar) });
        if others < bar {
            let is_double = !PV && others < bar - double_extension_margin();
            let is_triple = is_double && others < bar - triple_extension_margin() && !self.game.is_noisy(mv);
            Extension::Plies(1 + i32::from(is_double) + i32::from(is_triple))
        } else if !PV && others >= query.beta && !is_mate(others) {
            Extension::Cut(others)
        } else {
            Extension::Plies(-i32::from(entry.score >= query.beta) - i32::from(query.expects_cut))
        }
    }

    /// By how many plies a late move's first search is cut short.
    #[inline(always)]
    pub fn reduction(&self, query: Query, node: &Node, candidate: &Candidate) -> i32 {
        if query.depth < 2 || !self.is_selective || self.game.is_waiver(candidate.mv) {
            return 0;
        }
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let fractions = self.base_reduction(query.depth, candidate.number)
            + when(query.expects_cut, reduction_at_cut_node())
            + when(!node.is_improving, reduction_not_improving())
            + when(self.earlier(query.ply + 2, 1).cuts > many_cuts(), reduction_after_cuts())
            - when(node.on_pv, relief_on_pv())
            - when(candidate.checks, relief_for_check())
            - when(candidate.is_noisy, relief_for_noisy())
            - candidate.history / history_per_relief();
        (fractions / PLY).max(when((query.ply as i32) < self.root_depth, least_reduction()))
    }
}
