//! A game of many seats, seen as one between two sides, so that alpha-beta can search it.
//!
//! The sides are the two teams; or else, in paranoid and best-reply search, the seat at the root and all
//! the others together.

use anyboard_core::game::{
    BySeat, Description, FeatureShape, Features, Move, Play, Seat, Seats, Stage, Tactics, TwoSided, Verdict,
};
use anyboard_eval::{Evaluator, FULL_STAKE, MultiEvaluated};

use super::Mode;
use super::best_reply::{Trail, WAIVER};
use super::shares::Scale;

const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone)]
pub struct Sided<G: MultiEvaluated> {
    pub game: G,
    pub evaluator: G::Evaluator,
    pub mode: Mode,
    /// Whether [playouts](super::playouts) choose among the best moves.
    pub(super) has_playouts: bool,
    /// The seat at the root, and any partner.
    pub ours: Seats,
    pub seats: Seats,
    pub scale: Scale,
    /// By seat: how much each other one matters to it at the root. So all are ready to trade with a leader.
    pub(super) weights: BySeat<BySeat<u8>>,
    /// Keeps the table's entries apart by point of view and by mode.
    salt: u64,
    /// By the number of seats that share it, our score for a draw. Between teams and for points it is 0.
    pub(super) draws: BySeat<i32>,
    pub(super) trail: Trail,
}

impl<G: MultiEvaluated> Sided<G> {
    pub fn new(game: G, evaluator: G::Evaluator, mode: Mode) -> Self {
        let seats: Seats = game.description().all_seats().collect();
        let scale = if game.description().team(game.turn()).len() > 1 {
            Scale::EVEN
        } else {
            Scale::new(seats.len() - 1, evaluator.strength_per_odds(), game.is_won_on_points())
        };
        let mut sided = Self {
            game,
            evaluator,
            mode,
            has_playouts: false,
            ours: Seats::NONE,
            seats,
            scale,
            weights: [[FULL_STAKE; _]; _],
            salt: 0,
            draws: BySeat::default(),
            trail: Trail::default(),
        };
        sided.take_seat(mode);
        sided.draws = std::array::from_fn(|seats| {
            if sided.shuns_draws() { sided.score_of_draw(1.0 / seats.max(2) as f64) } else { 0 }
        });
        sided
    }

    /// Makes this position the root, and its mover's side ours.
    pub(super) fn take_seat(&mut self, mode: Mode) {
        self.ours = self.description().team(self.turn());
        self.mode = match mode {
            // Then all three come to the same, and alpha-beta does it best.
            _ if self.is_duel() => Mode::Paranoid,
            // docs/reference/many-seats.md has the matches that this follows.
            Mode::Auto => Mode::BestReply,
            chosen => chosen,
        };
        self.has_playouts = mode == Mode::Auto && self.mode == Mode::BestReply;
        if self.ours.len() == 1 {
            let (strengths, contenders) = (self.evaluator.evaluate(&self.game), self.game.contenders());
            for seat in self.seats {
                self.weights[seat.index()] = self.scale.weights(&strengths, contenders.without(seat));
            }
        }
        // Max-n's values are for every seat, so its entries serve any root that has the same weights.
        let mixed =
            self.weights.as_flattened().iter().fold(0_u64, |all, &it| all.wrapping_mul(9) ^ u64::from(it));
        let view = if self.mode == Mode::MaxN { mixed } else { self.ours.bits() };
        self.salt = (view << 8 | self.mode as u64).wrapping_mul(SCRAMBLER);
        self.look_at_kings();
    }

    /// Whether two teams are playing, or only two seats.
    pub(super) fn is_duel(&self) -> bool {
        self.ours.len() > 1 || self.game.playing().len() <= 2
    }

    /// The seat at the root, if it plays alone.
    #[inline(always)]
    pub(super) fn us(&self) -> Seat {
        self.ours.after(Seat::new(0))
    }

    /// Goes from max-n to best-reply search, or back. Their entries in the table stay apart.
    pub(super) fn switch_mode(&mut self) {
        self.mode = if self.mode == Mode::MaxN { Mode::BestReply } else { Mode::MaxN };
        self.salt ^= self.ours.bits().wrapping_mul(SCRAMBLER);
    }
}

impl<G: MultiEvaluated> std::fmt::Debug for Sided<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} by {:?}", self.game, self.mode)
    }
}

impl<G: MultiEvaluated> Play for Sided<G> {
    fn description(&self) -> &Description {
        self.game.description()
    }

    fn turn(&self) -> Seat {
        self.game.turn()
    }

    fn key(&self) -> u64 {
        self.game.key() ^ self.salt
    }

    fn generate(&self, stage: Stage, moves: &mut Vec<Move>) {
        moves.extend((stage != Stage::Quiet && self.may_waive()).then_some(WAIVER));
        self.game.generate(stage, moves);
    }

    fn count_moves(&self) -> u64 {
        self.game.count_moves() + u64::from(self.may_waive())
    }

    fn is_legal(&self, mv: Move) -> bool {
        if mv == WAIVER { self.may_waive() } else { self.game.is_legal(mv) }
    }

    fn make(&mut self, mv: Move) {
        self.step(mv);
    }

    fn unmake(&mut self) {
        self.retrace();
    }
}

impl<G: MultiEvaluated> Tactics for Sided<G> {
    fn in_check(&self) -> bool {
        self.trail.is_pressed
    }

    fn is_noisy(&self, mv: Move) -> bool {
        mv == WAIVER || self.game.is_noisy(mv)
    }

    fn checks_directly(&self, mv: Move) -> bool {
        mv != WAIVER && self.game.checks_directly(mv)
    }

    fn likely_key_after(&self, _: Move) -> u64 {
        // Too much follows a move for a guess to be worth its cost.
        0
    }

    fn make_null(&mut self) {
        self.step(Move::NONE);
    }

    fn unmake_null(&mut self) {
        self.retrace();
    }

    fn move_feature(&self, mv: Move) -> usize {
        if mv == WAIVER { self.game.move_features() } else { self.game.move_feature(mv) }
    }

    fn move_features(&self) -> usize {
        self.game.move_features()
    }

    fn structure_key(&self) -> u64 {
        self.game.structure_key() ^ self.salt
    }

    fn feature_shape(&self) -> FeatureShape {
        self.game.feature_shape()
    }

    fn features(&self, features: &mut Features) {
        self.game.features(features);
    }
}

impl<G: MultiEvaluated> TwoSided for Sided<G> {
    fn alternates(&self) -> bool {
        false
    }

    fn has_single_moves(&self) -> bool {
        true
    }

    fn side(&self) -> bool {
        self.ours.has(self.game.turn())
    }

    fn ally_moves_next(&self) -> bool {
        self.ours.has(self.game.next_turn()) == self.side()
    }

    fn is_waiver(&self, mv: Move) -> bool {
        mv == WAIVER && self.ally_moves_next()
    }

    fn verdict_by_rule(&self, searched_plies: usize) -> Option<Verdict> {
        if let Some(scores) = self.game.scores_by_rule(searched_plies) {
            return Some(self.for_mover(self.our_verdict(&scores)));
        }
        // A seat that is out has nothing more to decide.
        let is_out = self.ours.len() == 1 && self.game.playing().and(self.ours) == Seats::NONE;
        is_out.then(|| {
            self.for_mover(if self.game.is_won_on_points() {
                Verdict::Worth(self.lead(self.strengths(None)))
            } else {
                Verdict::Loss
            })
        })
    }

    fn verdict_without_moves(&self) -> Verdict {
        self.for_mover(self.our_verdict(&self.game.scores_without_moves()))
    }
}
