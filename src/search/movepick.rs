//! Hands out a node's moves, likeliest first, generating each stage only when it is reached.

use std::hint::select_unpredictable;

use anyboard_core::game::{Move, Stage};
use anyboard_eval::{Evaluated, Evaluator, Glance};

use super::history::Quiet;
use super::params::{FREE_LOSS, check_order_bonus, order_per_move_score};
use super::worker::Worker;

/// From the high bits down: a move's rank, so that the best is the greatest, the move, and two bits of exposure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i64);

impl Ranked {
    #[inline(always)]
    fn new(mv: Move, rank: i32, exposure: usize) -> Self {
        Self(i64::from(rank) << 34 | i64::from(mv.0) << 2 | exposure as i64)
    }

    #[inline(always)]
    fn mv(self) -> Move {
        Move((self.0 >> 2) as u32)
    }

    #[inline(always)]
    fn exposure(self) -> usize {
        self.0 as usize & 3
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// The moves live in the worker's list for the ply: losing captures first, then those still to try.
pub struct Picker {
    step: Step,
    ply: usize,
    table_move: Move,
    killer: Move,
    next: usize,
    losing: usize,
    /// Of the last move, if it was found along with the others'.
    pub exposure: Option<usize>,
    wants_quiet: bool,
    wants_losing: bool,
}

impl Picker {
    #[inline(always)]
    pub fn all(ply: usize, table_move: Move, killer: Move) -> Self {
        Self {
            step: Step::TableMove,
            ply,
            table_move,
            killer,
            next: 0,
            losing: 0,
            exposure: None,
            wants_quiet: true,
            wants_losing: true,
        }
    }

    /// Only the noisy moves that don't lose material.
    #[inline(always)]
    pub fn noisy(ply: usize, table_move: Move) -> Self {
        Self { wants_quiet: false, wants_losing: false, ..Self::all(ply, table_move, Move::NONE) }
    }

    #[inline(always)]
    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    /// Whether the last move was a noisy one that has passed the exchange test.
    #[inline(always)]
    pub fn gave_good_noisy(&self) -> bool {
        self.step == Step::GoodNoisy
    }

    #[inline(always)]
    pub fn next<G: Evaluated>(&mut self, worker: &mut Worker<G>) -> Option<Move> {
        loop {
            match self.step {
                Step::TableMove => {
                    self.step = Step::GenerateNoisy;
                    let mv = self.table_move;
                    if mv != Move::NONE
                        && worker.game.is_legal(mv)
                        && (self.wants_quiet || worker.game.is_noisy(mv))
                    {
                        worker.prefetch(mv);
                        return Some(mv);
                    }
                }
                Step::GenerateNoisy => {
                    worker.list_noisy(self.ply);
                    worker.bring_up_best(self.ply, self.next);
                    self.step = Step::GoodNoisy;
                }
                Step::GoodNoisy => match self.take_best(worker) {
                    Some(best) if best.mv() == self.table_move => {}
                    Some(best) => {
                        if worker.evaluator.see_ge(&worker.game, best.mv(), -FREE_LOSS) {
                            return Some(best.mv());
                        }
                        worker.lists[self.ply][self.losing] = best;
                        self.losing += 1;
                    }
                    None if self.wants_losing => self.step = Step::Killer,
                    None => return None,
                },
                Step::Killer => {
                    self.step = Step::GenerateQuiet;
                    let (mv, game) = (self.killer, &worker.game);
                    let is_new = self.wants_quiet && mv != Move::NONE && mv != self.table_move;
                    if is_new && game.is_legal(mv) && !game.is_noisy(mv) {
                        worker.prefetch(mv);
                        return Some(mv);
                    }
                    self.killer = Move::NONE;
                }
                Step::GenerateQuiet => {
                    if self.wants_quiet {
                        worker.list_quiet(self.ply);
                        worker.bring_up_best(self.ply, self.next);
                    }
                    self.step = Step::Quiet;
                }
                Step::Quiet => match self.wants_quiet.then(|| self.take_best(worker)).flatten() {
                    Some(best) if best.mv() == self.table_move || best.mv() == self.killer => {}
                    Some(best) => {
                        self.exposure = Some(best.exposure());
                        return Some(best.mv());
                    }
                    None => (self.step, self.next) = (Step::BadNoisy, 0),
                },
                Step::BadNoisy => {
                    self.next += 1;
                    return worker.lists[self.ply][..self.losing]
                        .get(self.next - 1)
                        .map(|ranked| ranked.mv());
                }
            }
        }
    }

    /// The next is chosen at once, so that its table entry arrives while this one is searched.
    #[inline(always)]
    fn take_best<G: Evaluated>(&mut self, worker: &mut Worker<G>) -> Option<Ranked> {
        let best = *worker.lists[self.ply].get(self.next)?;
        self.next += 1;
        worker.bring_up_best(self.ply, self.next);
        Some(best)
    }
}

impl<G: Evaluated> Worker<'_, G> {
    /// Brings the best of a list's moves from `first` on to that place. Most nodes need only a move or two, so a full
    /// sort would be wasted.
    #[inline(never)]
    fn bring_up_best(&mut self, ply: usize, first: usize) {
        let rest = &mut self.lists[ply][first..];
        let Some(&(mut best)) = rest.first() else { return };
        let mut place = 0;
        for (nth, &other) in rest.iter().enumerate().skip(1) {
            (best, place) = select_unpredictable(other > best, (other, nth), (best, place));
        }
        (rest[place], rest[0]) = (rest[0], best);
        self.prefetch(best.mv());
    }

    /// Asks for the table's entry after a legal move.
    #[inline(always)]
    fn prefetch(&self, mv: Move) {
        self.table.prefetch(self.game.likely_key_after(mv));
    }

    fn list_noisy(&mut self, ply: usize) {
        self.generated.clear();
        self.game.generate(Stage::Noisy, &mut self.generated);
        let rank = |&mv: &Move| {
            let gain = self.evaluator.gain(&self.game, mv);
            Ranked::new(mv, 16 * gain + self.history.noisy(self.game.move_feature(mv), gain), 0)
        };
        self.lists[ply].clear();
        self.lists[ply].extend(self.generated.iter().map(rank));
    }

    fn list_quiet(&mut self, ply: usize) {
        self.generated.clear();
        self.game.generate(Stage::Quiet, &mut self.generated);
        if let [only] = self.generated[..] {
            return self.lists[ply].push(Ranked::new(only, 0, self.evaluator.exposure(&self.game, only)));
        }
        let context = self.context(ply);
        let glance = self.evaluator.glance(&self.game);
        let rank = |&mv: &Move| {
            let Glance { score, exposure } = glance(mv);
            let quiet = Quiet { mv, feature: self.game.move_feature(mv), exposure };
            let check = i32::from(self.game.checks_directly(mv)) * check_order_bonus();
            let rank = self.history.quiet(context, quiet) + check + order_per_move_score() * score;
            Ranked::new(mv, rank, exposure)
        };
        self.lists[ply].extend(self.generated.iter().map(rank));
    }
}
