//! The seats' strengths and exchanges, as the two sides of a [`Sided`] game see them.

use anyboard_core::game::{BySeat, Move, Play, Seat, Seats, TwoSided};
use anyboard_eval::term_weights::TermWeights;
use anyboard_eval::{
    Evaluated, Evaluator, FULL_CHANCES, Glance, MAX_EVALUATION, MultiEvaluated, Stakes, Trace,
};
use anyboard_nnue::Correction;

use super::best_reply::WAIVER;
use super::{Mode, Sided};
use crate::params::{FREE_LOSS, credible_loss, toll_rate};

impl<G: MultiEvaluated> Sided<G> {
    /// As a seat that cares only for itself sees them.
    #[inline(always)]
    pub(super) fn stakes_of(&self, seat: Seat) -> Stakes {
        let even = Stakes::even(seat);
        if self.is_duel() { even } else { Stakes { weights: self.weights[seat.index()], ..even } }
    }

    /// Whether the mover is one of several that are taken to play against a lone seat.
    #[inline(always)]
    fn is_coalition_to_move(&self) -> bool {
        !self.is_duel() && !self.side() && self.mode != Mode::MaxN
    }

    #[inline(always)]
    fn stakes(&self) -> Stakes {
        match self.mode {
            Mode::MaxN => self.stakes_of(self.turn()),
            _ => Stakes { ours: self.ours, ..self.stakes_of(self.us()) },
        }
    }

    /// Where the first mate wins, a check by one partner lets the other take or mate, so an exchange is seldom played out.
    /// `holds` says whether the move's does, at some stakes.
    #[inline(always)]
    fn is_sound_for_team(&self, mv: Move, may_lose: bool, holds: impl Fn(Stakes) -> bool) -> bool {
        let (game, next) = (&self.game, self.game.next_turn());
        let later_foes = self.seats.minus(self.description().team(self.turn())).without(next);
        let hindered = if game.is_noisy(mv) { later_foes } else { Seats::NONE };
        holds(Stakes { hindered, ..self.stakes() })
            || may_lose
                && (game.checks_directly(mv) || !self.ally_moves_next() && game.is_king_attacked(next))
    }

    /// For a caller that has no evaluator of its own.
    pub fn strengths(&self, correction: Option<&Correction>) -> BySeat<i32> {
        SidedEvaluator::new(self).strengths(self, correction)
    }

    /// The evaluation for the side to move.
    fn lead_of_mover(&self, strengths: BySeat<i32>) -> i32 {
        self.lead(strengths) * if self.side() { 1 } else { -1 }
    }

    /// The evaluation for our side.
    pub(super) fn lead(&self, strengths: BySeat<i32>) -> i32 {
        let total = |seats: Seats| seats.into_iter().map(|seat| strengths[seat.index()]).sum::<i32>();
        if self.ours.len() > 1 {
            return (total(self.ours) - total(self.seats.minus(self.ours)))
                .clamp(-MAX_EVALUATION, MAX_EVALUATION);
        }
        let (us, rivals) = (self.us(), self.game.contenders().minus(self.ours));
        let (score, draw) = (self.scale.score_among(&strengths, us, rivals), self.draw());
        // Two rivals together may mate, though neither could alone.
        if score < draw && rivals.len() > 1 || rivals == Seats::NONE {
            return score;
        }
        let leader = if score < draw { rivals.after(us) } else { us };
        draw + (score - draw) * self.evaluator.winning_chances(&self.game, leader) / FULL_CHANCES
    }
}

/// A clone of the evaluator that a [`Sided`] game carries to find its default moves.
#[derive(Clone)]
pub struct SidedEvaluator<G: MultiEvaluated>(G::Evaluator);

impl<G: MultiEvaluated> SidedEvaluator<G> {
    pub fn strengths(&mut self, sided: &Sided<G>, correction: Option<&Correction>) -> BySeat<i32> {
        let strengths = self.0.evaluate(&sided.game);
        correction
            .map_or(strengths, |it| std::array::from_fn(|seat| it.strength(Seat::new(seat), strengths[seat])))
    }
}

impl<G: MultiEvaluated> Evaluated for Sided<G> {
    type Evaluator = SidedEvaluator<G>;
}

impl<G: MultiEvaluated> Evaluator<Sided<G>> for SidedEvaluator<G> {
    fn new(sided: &Sided<G>) -> Self {
        Self(sided.evaluator.clone())
    }

    fn term_weights(&self, sided: &Sided<G>) -> Option<TermWeights> {
        self.0.term_weights(&sided.game)
    }

    fn kind_values(&self) -> Vec<i32> {
        self.0.kind_values()
    }

    fn trace(&self, sided: &Sided<G>) -> Option<Trace> {
        self.0.trace(&sided.game)
    }

    fn evaluate(&mut self, sided: &Sided<G>) -> i32 {
        sided.lead_of_mover(self.strengths(sided, None))
    }

    fn corrected(&mut self, sided: &Sided<G>, correction: &Correction) -> i32 {
        sided.lead_of_mover(self.strengths(sided, Some(correction)))
    }

    fn fade(&self, sided: &Sided<G>, evaluation: i32) -> i32 {
        let draw = sided.draw() * if sided.side() { 1 } else { -1 };
        self.0.fade(&sided.game, evaluation - draw) + draw
    }

    fn gain(&self, sided: &Sided<G>, mv: Move) -> i32 {
        if mv == WAIVER { 0 } else { self.0.gain_at(&sided.game, mv, sided.stakes()) }
    }

    fn see_ge(&self, sided: &Sided<G>, mv: Move, threshold: i32) -> bool {
        let holds = |stakes| self.0.see_ge_at(&sided.game, mv, threshold, stakes);
        if sided.game.is_won_by_first_mate() {
            return sided.is_sound_for_team(mv, threshold <= 0, holds);
        }
        // An even trade may open the way to a gain, so it is tried, though it pays a toll.
        let stakes = if sided.is_coalition_to_move() { Stakes::even(sided.turn()) } else { sided.stakes() };
        mv == WAIVER || holds(stakes)
    }

    fn glance(&self, sided: &Sided<G>) -> impl Fn(Move) -> Glance {
        self.0.glance(&sided.game)
    }

    /// Fear of sacrifices that only help a third makes a seat give away pieces to threats that never come.
    fn is_credible(&self, sided: &Sided<G>, mv: Move) -> bool {
        !sided.is_coalition_to_move() || self.see_ge(sided, mv, -credible_loss())
    }

    /// So an opponent is expected to trade with us only where that wins it something more.
    fn toll(&self, sided: &Sided<G>, mv: Move) -> i32 {
        let (game, stakes) = (&sided.game, sided.stakes_of(sided.turn()));
        if !sided.is_coalition_to_move() || mv == WAIVER || self.0.see_ge_at(game, mv, -FREE_LOSS, stakes) {
            return 0;
        }
        (self.0.risk(game, mv, stakes) - self.0.gain_at(game, mv, stakes)).max(0) * toll_rate() / 100
    }

    fn risks_zugzwang(&self, sided: &Sided<G>) -> bool {
        self.0.risks_zugzwang(&sided.game)
    }
}
