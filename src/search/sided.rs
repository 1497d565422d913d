//! A game of many seats, seen as one between two sides, so that alpha-beta can search it.
//!
//! The sides are the two teams; or else, in paranoid and best-reply search, the seat at the root and all
//! the others together.

use anyboard_core::game::{
    BySeat, Description, FeatureShape, Features, Move, Play, Seat, Seats, Stage, Tactics, TwoSided, Verdict,
};
use anyboard_eval::term_weights::TermWeights;
use anyboard_eval::{
    Evaluated, Evaluator, FULL_CHANCES, FULL_STAKE, Glance, MAX_EVALUATION, MultiEvaluated, Stakes, Trace,
};
use anyboard_nnue::Correction;

use super::best_reply::{Trail, WAIVER};
use super::params::{FREE_LOSS, LAST_PLACE, PLACE, credible_loss, draw_aversion, toll_rate};
use super::score::Score;
use super::shares::{self, Scale};

const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

/// How seats that play alone are searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Whichever has measured best for the kind of game.
    #[default]
    Auto,
    Paranoid,
    MaxN,
    BestReply,
}

impl Mode {
    pub const NAMES: [(&str, Self); 4] =
        [("auto", Self::Auto), ("paranoid", Self::Paranoid), ("maxn", Self::MaxN), ("brs", Self::BestReply)];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, mode)| mode)
    }

    /// docs/reference/many-seats.md has the matches that `Auto` follows.
    fn for_game(self, game: &impl MultiEvaluated) -> Self {
        let has_two_sides = game.playing().len() <= 2 || game.description().team(game.turn()).len() > 1;
        match self {
            // Then all three come to the same, and alpha-beta does it best.
            _ if has_two_sides => Self::Paranoid,
            Self::Auto => Self::BestReply,
            chosen => chosen,
        }
    }
}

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
    weights: BySeat<BySeat<u8>>,
    /// Keeps the table's entries apart by point of view and by mode.
    salt: u64,
    /// By the number of seats that share it, our score for a draw. Between teams and for points it is 0.
    draws: BySeat<i32>,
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
        (self.mode, self.ours) = (mode.for_game(&self.game), self.description().team(self.turn()));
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

    /// Against a coalition every live position looks worse than it is, and a draw must not seem a way out.
    /// The last two seats play for a winner too.
    fn shuns_draws(&self) -> bool {
        self.ours.len() == 1 && !self.game.is_won_on_points()
    }

    pub(super) fn score_of_draw(&self, share: f64) -> i32 {
        self.scale.score(share) - if self.shuns_draws() { draw_aversion() } else { 0 }
    }

    /// At the end of a line, whose score is what the search has found. The strengths only say how the others share the rest.
    pub(super) fn shares_at_end(&self, strengths: &BySeat<i32>, score: Option<Score>) -> BySeat<f64> {
        let (mut shares, us) = (self.scale.shares(strengths, self.game.contenders()), self.us().index());
        let theirs = 1.0 - shares[us];
        if let Some(own) = score.filter(|_| theirs > 1e-9).map(|score| self.scale.share_of(score)) {
            shares = shares.map(|share| share * (1.0 - own) / theirs);
            shares[us] = own;
        }
        shares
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

    /// As a seat that cares only for itself sees them.
    #[inline(always)]
    pub(super) fn stakes_of(&self, seat: Seat) -> Stakes {
        let is_duel = self.game.playing().len() <= 2;
        let even = Stakes::even(seat);
        if is_duel { even } else { Stakes { weights: self.weights[seat.index()], ..even } }
    }

    /// Whether the mover is one of several that are taken to play against a lone seat.
    #[inline(always)]
    fn is_coalition_to_move(&self) -> bool {
        self.ours.len() == 1 && self.game.playing().len() > 2 && !self.side() && self.mode != Mode::MaxN
    }

    #[inline(always)]
    fn stakes(&self) -> Stakes {
        match self.mode {
            Mode::MaxN => self.stakes_of(self.turn()),
            _ => Stakes { ours: self.ours, ..self.stakes_of(self.us()) },
        }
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
    fn lead(&self, strengths: BySeat<i32>) -> i32 {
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

    #[inline(always)]
    fn draw(&self) -> i32 {
        self.draws[self.game.playing().len() as usize]
    }

    /// Our score for a draw, if the position has stood before. The others may complete the repetition by moves
    /// that they are not expected to play, so the search cannot be left to find it.
    pub fn ceiling(&self) -> Option<i32> {
        let drawn = self.game.scores_by_rule(usize::MAX).filter(|_| self.ours.len() == 1)?;
        if let Verdict::Worth(score) = self.our_verdict(&drawn) { Some(score) } else { None }
    }

    /// Turns our verdict into that of the side to move.
    fn for_mover(&self, ours: Verdict) -> Verdict {
        match ours {
            _ if self.side() => ours,
            Verdict::Loss => Verdict::Win,
            Verdict::Win => Verdict::Loss,
            Verdict::Worth(score) => Verdict::Worth(-score),
        }
    }

    fn our_verdict(&self, scores: &BySeat<f64>) -> Verdict {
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
        // An even trade may open the way to a gain, so it is tried, though it pays a toll.
        let stakes = if sided.is_coalition_to_move() { Stakes::even(sided.turn()) } else { sided.stakes() };
        mv == WAIVER || self.0.see_ge_at(&sided.game, mv, threshold, stakes)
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
