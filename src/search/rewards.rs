//! What the search teaches its history as it goes.

use anyboard_core::game::Move;
use anyboard_eval::{Evaluated, Evaluator};

use super::alpha_beta::Query;
use super::history::{Context, History, Quiet};
use super::params::{gain_bonus, hindsight_margin, hindsight_reduction, max_gain_bonus, usual_loss};
use super::score::UNKNOWN;
use super::selection::Candidate;
use super::worker::{Frame, Worker};

impl Frame {
    fn quiet_move(&self) -> Quiet {
        Quiet { mv: self.quiet, feature: self.feature, exposure: self.exposure }
    }
}

impl<G: Evaluated> Worker<'_, G> {
    /// Marks up the move that reached beta, and marks down those tried before it.
    pub fn reward(&mut self, query: Query, best: &Candidate, failures: &[Candidate]) {
        let (context, bonus) = (self.context(query.ply), History::bonus(query.depth));
        self.frame(query.ply).cuts += 1;
        if !best.is_noisy {
            self.frame(query.ply).killer = best.mv;
        }
        for (&Candidate { mv, is_noisy, exposure, .. }, bonus) in
            failures.iter().map(|failure| (failure, -bonus)).chain([(best, bonus)])
        {
            let feature = self.game.move_feature(mv);
            if is_noisy {
                self.history.reward_noisy(feature, self.evaluator.gain(&self.game, mv), bonus);
            } else if !best.is_noisy {
                self.history.reward_quiet(context, Quiet { mv, feature, exposure }, bonus);
            }
        }
    }

    /// Marks up the other side's last move, to which there was no answer.
    #[inline(always)]
    pub fn reward_last_move(&mut self, Query { ply, depth, .. }: Query) {
        let last = *self.earlier(ply, 1);
        if last.quiet != Move::NONE && self.side_changed(ply - 1) {
            let context = Context { seat: last.seat, ..self.context(ply - 1) };
            self.history.reward_quiet(context, last.quiet_move(), History::bonus(depth) / 2);
        }
    }

    /// Marks the last move by what it did to the evaluation. Gives the plies to add, if that shows its reduction was wrong.
    #[inline(always)]
    pub fn review_last_move<const PV: bool>(
        &mut self,
        Query { ply, depth, .. }: Query,
        evaluation: i32,
    ) -> i32 {
        let last = *self.earlier(ply, 1);
        if evaluation == UNKNOWN || last.evaluation == UNKNOWN {
            return 0;
        }
        let gain = if self.side_changed(ply - 1) { -evaluation } else { evaluation } - last.evaluation;
        if last.quiet != Move::NONE {
            let bonus = (gain_bonus() * (gain + usual_loss())).clamp(-max_gain_bonus(), max_gain_bonus());
            self.history.reward_alone(last.seat, last.quiet_move(), bonus);
        }
        let was_too_much = last.reduction >= hindsight_reduction() && gain > 0;
        let was_too_little = last.reduction > 0 && depth >= 2 && gain < -hindsight_margin();
        if PV { 0 } else { i32::from(was_too_much) - i32::from(was_too_little) }
    }
}
