//! The principal variation search of one node. `selection` decides what may be left out.

use anyboard_core::game::Move;
use anyboard_eval::{Evaluated, Evaluator};
use arrayvec::ArrayVec;

use super::history::Quiet;
use super::movepick::Picker;
use super::params::{deeper_margin, no_table_move_depth, null_depth};
use super::score::{self, INFINITE, MAX_PLY, UNKNOWN};
use super::selection::{Candidate, Extension};
use super::transposition::{Bound, Entry};
use super::worker::Worker;

/// Moves that failed before the best one are marked down, up to this many.
const MOST_FAILURES: usize = 32;

/// The question that a node is asked.
#[derive(Clone, Copy)]
pub struct Query {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether a move is expected to reach beta.
    pub expects_cut: bool,
    /// A move to leave out, to see how good the others are.
    pub excluded: Move,
}

impl Query {
    pub fn at_root(depth: i32, alpha: i32, beta: i32) -> Self {
        Self { ply: 0, depth, alpha, beta, expects_cut: false, excluded: Move::NONE }
    }

    /// Asks only whether the score reaches `beta`.
    #[inline(always)]
    pub fn testing(self, beta: i32) -> Self {
        Self { alpha: beta - 1, beta, ..self }
    }
}

/// What is known of a node before its moves are tried.
pub struct Node {
    pub entry: Entry,
    /// The evaluation as the table stores it, and as corrected. Both are unknown in check.
    pub raw: i32,
    pub evaluation: i32,
    pub is_improving: bool,
    /// Whether it is, or once was, on the principal variation.
    pub on_pv: bool,
}

impl<G: Evaluated> Worker<'_, G> {
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, query: Query) -> i32 {
        // Half a turn would be judged with a piece left where it was only passing.
        if query.depth <= 0 && !self.game.is_mid_turn() {
            self.quiescence(PV, query.ply, query.alpha, query.beta)
        } else {
            self.search_deep::<PV>(Query { depth: query.depth.max(1), ..query })
        }
    }

    /// Searches the position after the move just made, and gives the score for the side that made it.
    /// `query` is that side's, with the depth that is left.
    #[inline(always)]
    pub fn search_after<const PV: bool>(&mut self, query: Query) -> i32 {
        let child = Query { ply: query.ply + 1, excluded: Move::NONE, ..query };
        let flips = self.side_changed(query.ply);
        let turned =
            Query { alpha: -query.beta, beta: -query.alpha, expects_cut: !query.expects_cut, ..child };
        let child = if flips { turned } else { child };
        let score = self.search::<PV>(Query { expects_cut: !PV && child.expects_cut, ..child });
        if flips { -score } else { score }
    }

    fn search_deep<const PV: bool>(&mut self, mut query: Query) -> i32 {
        // 1. The rules or a tablebase may settle it, a shorter mate may be known already, or a draw may be enough.
        let ply = query.ply;
        if let Some(score) = self.enter(PV, ply).or_else(|| self.score_by_tables(ply)) {
            return score;
        }
        query.alpha = query.alpha.max(score::mated_at(ply) - i32::from(PV));
        query.beta = query.beta.min(-score::mated_at(ply + 1) + i32::from(PV));
        if query.alpha >= query.beta {
            return query.alpha;
        }
        if !PV && query.beta <= 0 && query.excluded == Move::NONE && self.can_repeat(ply) {
            return 0;
        }
        query.depth = query.depth.min(MAX_PLY as i32 - 1);

        // 2. So may the table, but never on the principal variation, which must be a whole line. Nor does it
        // know the count of quiet moves.
        let (key, is_whole) = (self.game.key(), query.excluded == Move::NONE);
        let entry = self.table.probe(key, ply);
        let is_settled = self.is_deep_enough(&entry, query.depth) && entry.settles(query.beta);
        if !PV && is_whole && is_settled && !self.game.nears_quiet_limit() {
            return entry.score;
        }

        // 3. Evaluate, and see if the node is too good or too bad to need its moves.
        if !PV && query.depth >= null_depth() {
            self.table.prefetch(self.game.likely_key_after_null());
        }
        let (raw, evaluation) = self.evaluations(ply, &entry);
        let is_improving = self.is_improving(ply, evaluation);
        let node = Node { entry, raw, evaluation, is_improving, on_pv: PV || entry.was_on_pv };
        self.frame(ply).evaluation = evaluation;
        self.frame(ply + 1).killer = Move::NONE;
        self.frame(ply + 2).cuts = 0;
        if self.is_selective && is_whole {
            query.depth += self.review_last_move::<PV>(query, evaluation);
        }
        if entry == Entry::NONE && raw != UNKNOWN {
            self.table.store(key, ply, Entry { evaluation: raw, was_on_pv: PV, ..Entry::NONE });
        }
        if !PV
            && is_whole
            && let Some(score) = self.prune_node(query, &node)
        {
            return score;
        }
        if self.is_selective
            && query.depth >= no_table_move_depth()
            && entry.mv == Move::NONE
            && (PV || query.expects_cut)
        {
            query.depth -= 1;
        }

        // 4. Try the moves.
        let (best, best_move) = self.search_moves::<PV>(query, &node);
        if self.is_stopped || !is_whole {
            return best;
        }

        // 5. Remember the result, and by how much the evaluation missed it.
        let bound = match best_move {
            _ if best >= query.beta => Bound::Lower,
            Move::NONE => Bound::Upper,
            _ => Bound::Exact,
        };
        if bound == Bound::Upper {
            self.reward_last_move(query);
        }
        let result = Entry {
            mv: best_move,
            score: best,
            evaluation: raw,
            depth: query.depth,
            bound,
            was_on_pv: node.on_pv,
        };
        self.table.store(key, ply, result);
        let is_tactical = raw == UNKNOWN || best_move != Move::NONE && self.game.is_noisy(best_move);
        if !is_tactical && result.settles(evaluation) {
            self.history.correct(self.context(ply), &self.game, best - evaluation, query.depth);
        }
        best
    }

    /// The best score, and its move if that beat alpha.
    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, mut query: Query, node: &Node) -> (i32, Move) {
        let ply = query.ply;
        let mut picker = Picker::all(ply, node.entry.mv, self.frame(ply).killer);
        let mut failures = ArrayVec::<Candidate, MOST_FAILURES>::new();
        let (mut best, mut best_move, mut number) = (-INFINITE, Move::NONE, 0);
        while let Some(mv) = picker.next(self) {
            if mv == query.excluded {
                continue;
            }
            number += 1;
            let candidate = self.candidate(ply, mv, number, picker.exposure);
            if self.is_selective
                && best > -score::WON
                // A reply that is left out here would make a bad root move look good.
                && !(PV && self.game.alternates() && ply == 1)
                && self.prune_move(query, node, &candidate, &mut picker)
            {
                continue;
            }
            let depth = match self.extension::<PV>(query, node, mv) {
                Extension::Plies(plies) => query.depth - 1 + plies,
                Extension::Cut(score) => return (score, Move::NONE),
            };
            if self.is_stopped {
                break;
            }
            let reduction = self.reduction(query, node, &candidate);

            let toll = self.evaluator.toll(&self.game, mv);
            let [alpha, beta] = [query.alpha, query.beta].map(|bound| score::shifted(bound, toll));
            self.make_candidate(ply, &candidate);
            let late = (number > 1).then_some((reduction, best));
            let score =
                score::shifted(self.search_child::<PV>(Query { alpha, beta, ..query }, depth, late), -toll);
            self.game.unmake();
            if self.is_stopped {
                return (0, Move::NONE);
            }

            best = best.max(score);
            if score > query.alpha {
                (query.alpha, best_move) = (score, mv);
                if PV {
                    self.extend_line(ply, mv);
                }
                if score >= query.beta {
                    self.reward(query, &candidate, &failures);
                    break;
                }
            } else {
                let _ = failures.try_push(candidate);
            }
        }
        match number {
            0 if query.excluded == Move::NONE => {
                (score::of_verdict(self.game.verdict_without_moves(), ply), Move::NONE)
            }
            0 => (query.alpha, Move::NONE),
            _ => (best, best_move),
        }
    }

    /// Searches the move that was just made. Any but a node's first comes with its reduction and the best
    /// score so far: it is tested cheaply, and searched in full only if it beats alpha.
    #[inline(always)]
    pub fn search_child<const PV: bool>(
        &mut self,
        query: Query,
        mut depth: i32,
        late: Option<(i32, i32)>,
    ) -> i32 {
        if let Some((reduction, best)) = late {
            let test = query.testing(query.alpha + 1);
            let reduced = (depth - reduction).max(1).min(depth + i32::from(reduction < 0));
            // A reduced move is expected to fail.
            let expects_cut = query.expects_cut && reduced >= depth;
            self.frame(query.ply).reduction = depth - reduced;
            let mut score = self.search_after::<false>(Query { depth: reduced, expects_cut, ..test });
            self.frame(query.ply).reduction = 0;
            if score > query.alpha && reduced < depth {
                depth += i32::from(query.ply > 0 && score > best + deeper_margin() + 2 * depth);
                score = self.search_after::<false>(Query { depth, ..test });
            }
            if !PV || score <= query.alpha {
                return score;
            }
        }
        self.search_after::<PV>(Query { depth, ..query })
    }

    #[inline(always)]
    pub fn make_candidate(&mut self, ply: usize, candidate: &Candidate) {
        self.make(ply, candidate.mv);
        self.frame(ply).exposure = candidate.exposure;
    }

    #[inline(always)]
    pub fn candidate(&self, ply: usize, mv: Move, number: i32, exposure: Option<usize>) -> Candidate {
        let (is_noisy, feature) = (self.game.is_noisy(mv), self.game.move_feature(mv));
        let exposure = match exposure {
            _ if is_noisy => 0,
            Some(exposure) => exposure,
            None => self.evaluator.exposure(&self.game, mv),
        };
        let history = if is_noisy {
            self.history.noisy(feature, self.evaluator.gain(&self.game, mv))
        } else {
            self.history.quiet(self.context(ply), Quiet { mv, feature, exposure })
        };
        Candidate { mv, number, is_noisy, checks: self.game.checks_directly(mv), exposure, history }
    }
}
