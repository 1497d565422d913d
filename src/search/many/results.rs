//! What the ends of a game are worth to the seats of a [`Sided`] game.

use anyboard_core::game::{BySeat, TwoSided, Verdict};
use anyboard_eval::MultiEvaluated;

use super::{Sided, shares};
use crate::params::{LAST_PLACE, PLACE, draw_aversion};

impl<G: MultiEvaluated> Sided<G> {
    /// Against a coalition every live position looks worse than it is, and a draw must not seem a way out.
    /// The last two seats play for a winner too.
    pub(super) fn shuns_draws(&self) -> bool {
        self.ours.len() == 1 && !self.game.is_won_on_points()
    }

    pub(super) fn score_of_draw(&self, share: f64) -> i32 {
        self.scale.score(share) - if self.shuns_draws() { draw_aversion() } else { 0 }
    }

    #[inline(always)]
    pub(super) fn draw(&self) -> i32 {
        self.draws[self.game.playing().len() as usize]
    }

    /// Our score for a draw, if the position has stood before. The others may complete the repetition by moves
    /// that they are not expected to play, so the search cannot be left to find it.
    pub fn ceiling(&self) -> Option<i32> {
        let drawn = self.game.scores_by_rule(usize::MAX).filter(|_| self.ours.len() == 1)?;
        if let Verdict::Worth(score) = self.our_verdict(&drawn) { Some(score) } else { None }
    }

    /// Turns our verdict into that of the side to move.
    pub(super) fn for_mover(&self, ours: Verdict) -> Verdict {
        match ours {
            _ if self.side() => ours,
            Verdict::Loss => Verdict::Win,
            Verdict::Win => Verdict::Loss,
            Verdict::Worth(score) => Verdict::Worth(-score),
        }
    }

    pub(super) fn our_verdict(&self, scores: &BySeat<f64>) -> Verdict {
        let shares = shares::of_scores(scores, self.seats);
        match self.ours.into_iter().map(|seat| shares[seat.index()]).sum::<f64>() {
            ..=0.0 if self.game.is_won_on_points() => {
                let own = scores[self.us().index()];
                let beaten = self.seats.into_iter().filter(|seat| scores[seat.index()] < own).count();
                Verdict::Worth(LAST_PLACE + PLACE * beaten as i32)
            }
            ..=0.0 => Verdict::Loss,
            1.0.. => Verdict::Win,
            share => Verdict::Worth(self.score_of_draw(share)),
        }
    }

    /// The shares of a result, less each seat's aversion to a draw.
    pub(super) fn worths(&self, scores: &BySeat<f64>) -> BySeat<f64> {
        let worth = |share| {
            if 0.0 < share && share < 1.0 { self.scale.share(self.score_of_draw(share)) } else { share }
        };
        shares::of_scores(scores, self.seats).map(worth)
    }
}
