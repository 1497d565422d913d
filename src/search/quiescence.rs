//! Quiescence: past the nominal depth, only captures and answers to check are searched.

use anyboard_core::game::Move;
use anyboard_eval::{Evaluated, Evaluator, MAX_EVALUATION};
use arrayvec::ArrayVec;

use super::movepick::Picker;
use super::params::{quiescence_futility, quiescence_moves};
use super::score::{self, INFINITE, WON};
use super::transposition::{Bound, Entry};
use super::worker::Worker;

const MOST_STEMS: usize = 16;

impl<G: Evaluated> Worker<'_, G> {
    #[inline(always)]
    pub fn quiescence_after(&mut self, is_pv: bool, ply: usize, alpha: i32, beta: i32) -> i32 {
        if self.side_changed(ply) {
            -self.quiescence(is_pv, ply + 1, -beta, -alpha)
        } else {
            self.quiescence(is_pv, ply + 1, alpha, beta)
        }
    }

    pub fn quiescence(&mut self, is_pv: bool, ply: usize, mut alpha: i32, beta: i32) -> i32 {
        // 1. The rules and the table may settle it.
        if let Some(score) = self.enter(is_pv, ply) {
            return score;
        }
        if !is_pv && beta <= 0 && self.can_repeat(ply) {
            return 0;
        }
        let (key, in_check) = (self.game.key(), self.game.in_check());
        let entry = if self.is_selective { self.table.probe(key, ply) } else { Entry::NONE };
        if !is_pv && entry.settles(beta) {
            return entry.score;
        }

        // 2. Out of check, the mover may decline every capture.
        let (raw, evaluation) = self.evaluations(ply, &entry);
        let mut result = Entry { evaluation: raw, was_on_pv: entry.was_on_pv, ..Entry::NONE };
        let mut best = -INFINITE;
        if !in_check {
            best = if entry.settles(evaluation) && !score::is_mate(entry.score) {
                entry.score
            } else {
                evaluation
            };
            if best >= beta {
                if entry == Entry::NONE {
                    self.table.store(key, ply, result);
                }
                return best;
            }
            if self.game.ally_moves_next() {
                // Then the ally gets its chance to capture.
                self.make_null(ply);
                best = best.max(self.quiescence_after(is_pv, ply, alpha.max(best), beta).min(MAX_EVALUATION));
                self.game.unmake_null();
                if best >= beta || self.is_stopped {
                    return best;
                }
            }
            alpha = alpha.max(best);
        }

        // 3. Try the captures that might reach alpha.
        let mut picker =
            if in_check { Picker::all(ply, entry.mv, Move::NONE) } else { Picker::noisy(ply, entry.mv) };
        let (mut tried, mut stems) = (0, ArrayVec::<Move, MOST_STEMS>::new());
        while let Some(mv) = picker.next(self) {
            // The ally has had its chance.
            if !in_check && self.game.is_waiver(mv) {
                continue;
            }
            // Each capture comes with a wall on every cell. One must do, unless it loses the game.
            if let Some(stem) = self.game.stem(mv).filter(|_| self.is_selective) {
                let is_new = !stems.contains(&stem) && stems.try_push(stem).is_ok();
                if !is_new && best > -WON {
                    continue;
                }
            }
            if !in_check && self.is_selective {
                let hope = evaluation + quiescence_futility() + self.evaluator.gain(&self.game, mv);
                if (hope <= alpha || tried >= quiescence_moves()) && !self.game.checks_directly(mv) {
                    best = best.max(hope.min(alpha));
                    continue;
                }
            }
            tried += 1;
            let toll = self.evaluator.toll(&self.game, mv);
            let [least, most] = [alpha, beta].map(|bound| score::shifted(bound, toll));
            self.make(ply, mv);
            let score = score::shifted(self.quiescence_after(is_pv, ply, least, most), -toll);
            self.game.unmake();
            if self.is_stopped {
                return 0;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, result.mv) = (score, mv);
                if is_pv {
                    self.extend_line(ply, mv);
                }
                if score >= beta {
                    break;
                }
            }
            if best > -WON && self.is_selective {
                // Nobody may decline such captures, so their whole tree is far too large.
                if self.game.must_capture() {
                    break;
                }
                picker.skip_quiet();
            }
        }
        if best == -INFINITE {
            return score::of_verdict(self.game.verdict_without_moves(), ply);
        }

        let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
        self.table.store(key, ply, Entry { score: best, bound, ..result });
        best
    }
}
