//! One thread's state during a search, and the bookkeeping that all kinds of node share.

use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use anyboard_core::game::{Move, Seat};
use anyboard_eval::{Evaluated, Evaluator, MAX_EVALUATION};
use anyboard_nnue::{Correction, Nnue};
use anyboard_tablebase::Oracle;
use arrayvec::ArrayVec;

use super::clock::{Control, Limits, Timer};
use super::history::{Context, History};
use super::movepick::Ranked;
use super::params::{PLY, reduction_base, reduction_slope};
use super::score::{self, MAX_PLY, UNKNOWN};
use super::transposition::{Entry, TranspositionTable};

/// The limits are looked at once in this many nodes: about a tenth of a millisecond.
const POLL_NODES: u64 = 256;
/// The first iteration ignores the limits for this many nodes, so that even a hurried move is a sane one.
const GRACE_NODES: u64 = 2048;
/// Frames before the root's, so that looking back needs no test.
const LOOKBACK: usize = 2;
/// Lists start with this much room, and keep whatever they grow to.
const LIST_ROOM: usize = 256;

/// The product of two logarithms, in parts of a ply.
static LOG_PRODUCTS: LazyLock<[[i16; 64]; 64]> = LazyLock::new(|| {
    let logs: [f64; 64] = std::array::from_fn(|n| libm::log(n.max(1) as f64));
    logs.map(|depth| logs.map(|moves| (f64::from(PLY) * depth * moves) as i16))
});

/// One thread's, on a cache line of their own, so that threads don't slow each other by counting.
#[derive(Default)]
#[repr(align(128))]
pub struct Counts {
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
}

/// What all threads of a search see.
pub struct Shared<'a> {
    pub table: &'a TranspositionTable,
    pub limits: &'a Limits,
    pub control: &'a Control,
    /// Set when the first thread is done, or the nodes are spent.
    pub finished: AtomicBool,
    pub counts: Vec<Counts>,
    pub oracle: Oracle<'a>,
}

impl Shared<'_> {
    pub fn total_nodes(&self) -> u64 {
        self.counts.iter().map(|counts| counts.nodes.load(Relaxed)).sum()
    }

    pub fn total_tablebase_hits(&self) -> u64 {
        self.counts.iter().map(|counts| counts.tablebase_hits.load(Relaxed)).sum()
    }
}

/// What a thread keeps from one search to the next. No cache line has a part of another's.
#[repr(align(128))]
pub struct Memory<G: Evaluated> {
    pub evaluator: G::Evaluator,
    pub history: History,
    pub net: Option<Nnue>,
}

#[inline(always)]
pub fn evaluate_with<G: Evaluated>(game: &G, evaluator: &mut G::Evaluator, net: Option<&mut Nnue>) -> i32 {
    match net {
        Some(net) => {
            evaluator.prefetch(game);
            evaluator.corrected(game, &net.correction(game))
        }
        None => evaluator.evaluate(game),
    }
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub key: u64,
    /// The corrected evaluation, or [`UNKNOWN`] in check.
    pub evaluation: i32,
    /// The feature of the move being searched from here.
    pub feature: usize,
    pub is_null: bool,
    /// The move, if it is quiet, its [exposure](Evaluator::exposure) and its seat.
    pub quiet: Move,
    pub exposure: usize,
    pub seat: Seat,
    /// By how many plies it is being reduced.
    pub reduction: i32,
    /// How many nodes at this ply have reached beta under the present grandparent.
    pub cuts: i32,
    /// The side that made the move.
    pub side: bool,
    pub killer: Move,
}

pub struct Worker<'a, G: Evaluated> {
    pub game: G,
    pub evaluator: &'a mut G::Evaluator,
    pub history: &'a mut History,
    pub net: Option<&'a mut Nnue>,
    pub table: &'a TranspositionTable,
    pub shared: &'a Shared<'a>,
    pub timer: Timer,
    pub id: usize,
    pub nodes: u64,
    pub deepest_ply: usize,
    pub root_depth: i32,
    /// No null move is tried before this ply, while one is being confirmed.
    pub first_null_ply: usize,
    pub is_stopped: bool,
    /// Whether it may prune, reduce and extend on a guess.
    pub is_selective: bool,
    /// The best line from each ply.
    pub lines: Vec<ArrayVec<Move, MAX_PLY>>,
    pub lists: Vec<Vec<Ranked>>,
    pub generated: Vec<Move>,
    frames: [Frame; LOOKBACK + MAX_PLY + 2],
    log_products: &'static [[i16; 64]; 64],
    next_poll: u64,
    /// When it next adds up all threads' nodes, against a limit.
    next_census: u64,
}

impl<'a, G: Evaluated> Worker<'a, G> {
    pub fn new(id: usize, game: &G, memory: &'a mut Memory<G>, shared: &'a Shared<'a>) -> Self {
        let blank = Frame {
            key: 0,
            evaluation: UNKNOWN,
            feature: game.move_features(),
            is_null: false,
            quiet: Move::NONE,
            exposure: 0,
            seat: game.turn(),
            reduction: 0,
            cuts: 0,
            side: true,
            killer: Move::NONE,
        };
        Self {
            game: game.clone(),
            evaluator: &mut memory.evaluator,
            history: &mut memory.history,
            net: memory.net.as_mut(),
            table: shared.table,
            shared,
            timer: if id == 0 { Timer::new(shared.limits) } else { Timer::NONE },
            id,
            nodes: 0,
            deepest_ply: 0,
            root_depth: 0,
            first_null_ply: 0,
            is_stopped: false,
            is_selective: !shared.limits.is_exact,
            lines: vec![ArrayVec::new(); MAX_PLY + 1],
            lists: (0..MAX_PLY).map(|_| Vec::with_capacity(LIST_ROOM)).collect(),
            generated: Vec::with_capacity(LIST_ROOM),
            frames: [blank; _],
            log_products: &LOG_PRODUCTS,
            next_poll: 0,
            next_census: 0,
        }
    }

    #[inline(always)]
    pub fn frame(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[LOOKBACK + ply]
    }

    /// The frame so many plies before. Two may be asked for at any ply.
    #[inline(always)]
    pub fn earlier(&self, ply: usize, plies_ago: usize) -> &Frame {
        &self.frames[LOOKBACK + ply - plies_ago]
    }

    #[inline(always)]
    pub fn context(&self, ply: usize) -> Context {
        Context {
            seat: self.game.turn(),
            recent: [self.earlier(ply, 1).feature, self.earlier(ply, 2).feature],
        }
    }

    #[inline(always)]
    pub fn base_reduction(&self, depth: i32, moves_tried: i32) -> i32 {
        let product = self.log_products[(depth as usize).min(63)][(moves_tried as usize).min(63)];
        reduction_base() + reduction_slope() * i32::from(product) / PLY
    }

    #[inline(always)]
    pub fn make(&mut self, ply: usize, mv: Move) {
        let (feature, side) = (self.game.move_feature(mv), self.game.side());
        let (quiet, seat) = (if self.game.is_noisy(mv) { Move::NONE } else { mv }, self.game.turn());
        self.frame(ply).key = self.game.key();
        self.game.make(mv);
        let frame = self.frame(ply);
        (frame.quiet, frame.seat) = (quiet, seat);
        (frame.feature, frame.is_null, frame.side) = (feature, false, side);
        self.count_node();
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline(always)]
    pub fn make_null(&mut self, ply: usize) {
        let (feature, side) = (self.game.move_features(), self.game.side());
        self.frame(ply).key = self.game.key();
        self.game.make_null();
        self.table.prefetch(self.game.key());
        let frame = self.frame(ply);
        (frame.feature, frame.is_null, frame.side, frame.quiet) = (feature, true, side, Move::NONE);
    }

    /// Whether the move just made at `ply` gave the turn to the other side.
    #[inline(always)]
    pub fn side_changed(&self, ply: usize) -> bool {
        self.game.alternates() || self.frames[LOOKBACK + ply].side != self.game.side()
    }

    /// Whether the evaluation is better for the side to move than it was two plies ago.
    #[inline(always)]
    pub fn is_improving(&self, ply: usize, evaluation: i32) -> bool {
        let then = self.earlier(ply, 2);
        let is_same_side =
            self.game.alternates() || then.side == self.game.side() || then.evaluation == UNKNOWN;
        evaluation > if is_same_side { then.evaluation } else { -then.evaluation }
    }

    #[inline(always)]
    pub fn is_deep_enough(&self, entry: &Entry, depth: i32) -> bool {
        entry.depth == depth || entry.depth > depth && self.is_selective
    }

    /// Publishes the node count, and notices if the search must stop.
    #[cold]
    pub fn poll(&mut self) {
        let Shared { limits, control, finished, counts, .. } = self.shared;
        counts[self.id].nodes.store(self.nodes, Relaxed);
        let mut is_spent = false;
        if self.nodes >= self.next_census {
            // A census reads every thread's cache line, so they come oftener only as the limit nears.
            let left = limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.shared.total_nodes()));
            (is_spent, self.next_census) =
                (left == 0, self.nodes.saturating_add(left / counts.len().pow(2) as u64));
        }
        self.next_poll = self.next_census.clamp(self.nodes + 1, self.nodes + POLL_NODES);
        if self.root_depth > 1 || self.nodes > GRACE_NODES {
            if is_spent {
                finished.store(true, Relaxed);
            }
            self.is_stopped |=
                finished.load(Relaxed) || control.stop.load(Relaxed) || self.timer.has_run_out(control);
        }
    }

    /// What every node does first. Gives its score if the rules or the depth limit settle it.
    #[inline(always)]
    pub fn enter(&mut self, is_pv: bool, ply: usize) -> Option<i32> {
        // A second try of a move may follow the stop, and must not go past the node limit.
        if self.is_stopped {
            return Some(0);
        }
        if is_pv {
            self.lines[ply].clear();
            self.deepest_ply = self.deepest_ply.max(ply);
        }
        if let Some(verdict) = self.game.verdict_by_rule(ply) {
            return Some(score::of_verdict(verdict, ply));
        }
        (ply >= MAX_PLY - 1).then(|| self.evaluate())
    }

    #[inline(always)]
    pub fn correction(&mut self) -> Option<Correction> {
        self.net.as_mut().map(|net| net.correction(&self.game))
    }

    #[inline(always)]
    pub fn evaluate(&mut self) -> i32 {
        evaluate_with(&self.game, self.evaluator, self.net.as_deref_mut())
    }

    /// The evaluation as the table stores it, and as corrected for this node. Both are unknown in check.
    #[inline(always)]
    pub fn evaluations(&mut self, ply: usize, entry: &Entry) -> (i32, i32) {
        if self.game.in_check() {
            return (UNKNOWN, UNKNOWN);
        }
        let likeness = self.history.likeness(self.context(ply), &self.game);
        let raw = if entry.evaluation == UNKNOWN { self.evaluate() } else { entry.evaluation };
        if !self.is_selective {
            return (raw, raw);
        }
        let correction = self.history.correction(likeness);
        (raw, (self.evaluator.fade(&self.game, raw) + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION))
    }

    /// Makes the line from `ply` a move followed by the line from the next ply.
    #[inline(always)]
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        let (here, deeper) = self.lines.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(mv);
        here[ply].extend(deeper[0].iter().copied());
    }
}
