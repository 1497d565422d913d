//! A game of many seats, seen as one between two sides, so that alpha-beta can search it.
//!
//! The sides are the two teams; or else, in paranoid and best-reply search, the seat at the root and all
//! the others together. Best-reply search (BRS+) also lets only one of those others choose its move
//! in each round: the rest play the move that looks best to them at a glance. And it trusts them not to
//! ruin themselves to harm us: fear of that makes a seat give away pieces to threats that never come.

use anyboard_core::game::{
    BySeat, Description, FeatureShape, Features, Move, Play, Seat, Seats, Stage, Tactics, TwoSided, Verdict,
};
use anyboard_eval::term_weights::TermWeights;
use anyboard_eval::{Evaluated, Evaluator, Glance, MAX_EVALUATION, MultiEvaluated, Stakes, Trace};
use anyboard_nnue::Correction;

use super::params::{CREDIBLE_LOSS, DRAW_AVERSION, LAST_PLACE, PLACE};
use super::shares::{self, Scale};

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

/// Where best-reply search stands in a round.
#[derive(Clone, Copy, Debug)]
struct Reply {
    /// Whether some opponent has chosen its move.
    is_chosen: bool,
    /// The mover's move if it doesn't choose. Only worked out where it matters.
    default: Move,
}

const UNCHOSEN: Reply = Reply { is_chosen: false, default: Move::NONE };

#[derive(Clone)]
pub struct Sided<G: MultiEvaluated> {
    pub game: G,
    pub evaluator: G::Evaluator,
    pub mode: Mode,
    /// Whether opponents are expected to shun exchanges that are bad for themselves.
    pub trusts_self_interest: bool,
    /// The seat at the root, and any partner.
    pub ours: Seats,
    pub seats: Seats,
    pub scale: Scale,
    /// Keeps the table's entries apart by point of view and by mode.
    salt: u64,
    reply: Reply,
    earlier_replies: Vec<Reply>,
    /// Room for finding default moves.
    moves: Vec<Move>,
}

impl<G: MultiEvaluated> Sided<G> {
    pub fn new(game: G, evaluator: G::Evaluator, mode: Mode) -> Self {
        let (description, mode) = (game.description(), mode.for_game(&game));
        let (ours, seats) = (description.team(game.turn()), description.all_seats().collect::<Seats>());
        // Max-n's values are for every seat, so its entries serve any root.
        let view = if mode == Mode::MaxN { 0 } else { ours.bits() };
        Self {
            game,
            evaluator,
            mode,
            trusts_self_interest: mode != Mode::Paranoid,
            ours,
            seats,
            scale: Scale::new(if ours.len() > 1 { 1 } else { seats.len() - 1 }),
            salt: (view << 8 | mode as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
            reply: UNCHOSEN,
            earlier_replies: Vec::new(),
            moves: Vec::new(),
        }
    }

    fn stakes(&self) -> Stakes {
        match self.mode {
            Mode::MaxN => Stakes::selfish(&self.game),
            _ if self.ours.len() > 1 => Stakes { ours: self.ours, rivals: 1 },
            _ => Stakes { ours: self.ours, ..Stakes::selfish(&self.game) },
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
        let pool = if self.game.is_won_on_points() { shares::pooled_for_places } else { shares::pooled };
        let rivals = pool(&strengths, self.game.contenders().minus(self.ours));
        self.scale.score_of_lead(f64::from(total(self.ours)) - rivals)
    }

    /// Against a coalition every live position looks worse than it is, and a draw must not seem a way out.
    fn draw_aversion(&self) -> i32 {
        let has_coalition = self.ours.len() == 1 && self.game.playing().len() > 2 && self.mode != Mode::MaxN;
        if has_coalition && !self.game.is_won_on_points() { DRAW_AVERSION } else { 0 }
    }

    /// Our score for a draw, if the position has stood before. The others may complete the repetition by moves
    /// that they are not expected to play, so the search cannot be left to find it.
    pub fn ceiling(&self) -> Option<i32> {
        let aversion = self.draw_aversion();
        (aversion > 0 && self.game.has_recurred())
            .then(|| self.scale.score(1.0 / f64::from(self.game.playing().len())) - aversion)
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

    fn verdict_of(&self, scores: &BySeat<f64>) -> Verdict {
        let shares = shares::of_scores(scores, self.seats);
        self.for_mover(match self.ours.into_iter().map(|seat| shares[seat.index()]).sum::<f64>() {
            ..=0.0 if self.game.is_won_on_points() => {
                let own = scores[self.ours.after(Seat::new(0)).index()];
                let beaten = self.seats.into_iter().filter(|seat| scores[seat.index()] < own).count();
                Verdict::Worth(LAST_PLACE + PLACE * beaten as i32)
            }
            ..=0.0 => Verdict::Loss,
            1.0.. => Verdict::Win,
            share => Verdict::Worth(self.scale.score(share) - self.draw_aversion()),
        })
    }

    /// The only move that best-reply search allows here, if it allows only one.
    #[inline(always)]
    fn forced_move(&self) -> Option<Move> {
        (self.reply.is_chosen && self.reply.default != Move::NONE).then_some(self.reply.default)
    }

    /// `mv` has just been made, by our side or not.
    fn follow_round(&mut self, mv: Move, was_ours: bool) {
        self.earlier_replies.push(self.reply);
        if self.side() || was_ours {
            self.reply = UNCHOSEN;
        } else {
            self.reply.is_chosen |= mv != Move::NONE && mv != self.reply.default;
        }
        if !self.side() {
            let matters = self.reply.is_chosen || self.ally_moves_next();
            self.reply.default = if matters { self.default_move() } else { Move::NONE };
        }
    }

    /// The move that wins the most at once, or betters its piece's place the most, without losing it.
    pub fn default_move(&mut self) -> Move {
        self.moves.clear();
        self.game.generate(Stage::All, &mut self.moves);
        let (game, evaluator) = (&self.game, &self.evaluator);
        let mut best = (i32::MIN, Move::NONE.0);
        for &mv in &self.moves {
            let hope = if game.is_noisy(mv) {
                4 * evaluator.gain(game, mv)
            } else {
                evaluator.improvement(game, mv)
            };
            if (hope, mv.0) > best {
                let merit = if evaluator.see_ge(game, mv, 0) { hope } else { hope - 8 * MAX_EVALUATION };
                best = best.max((merit, mv.0));
            }
        }
        Move(best.1)
    }

    fn retrace_round(&mut self) {
        if let Some(reply) = self.earlier_replies.pop() {
            self.reply = reply;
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
        self.game.key() ^ if self.reply.is_chosen { !self.salt } else { self.salt }
    }

    fn generate(&self, stage: Stage, moves: &mut Vec<Move>) {
        let Some(mv) = self.forced_move() else { return self.game.generate(stage, moves) };
        moves
            .extend((stage == Stage::All || self.game.is_noisy(mv) == (stage == Stage::Noisy)).then_some(mv));
    }

    fn count_moves(&self) -> u64 {
        self.forced_move().map_or_else(|| self.game.count_moves(), |_| 1)
    }

    fn is_legal(&self, mv: Move) -> bool {
        self.forced_move().map_or_else(|| self.game.is_legal(mv), |forced| mv == forced)
    }

    fn make(&mut self, mv: Move) {
        let was_ours = self.side();
        self.game.make(mv);
        if self.mode == Mode::BestReply {
            self.follow_round(mv, was_ours);
        }
    }

    fn unmake(&mut self) {
        self.game.unmake();
        self.retrace_round();
    }
}

impl<G: MultiEvaluated> Tactics for Sided<G> {
    fn in_check(&self) -> bool {
        self.game.in_check()
    }

    fn is_noisy(&self, mv: Move) -> bool {
        self.game.is_noisy(mv)
    }

    fn checks_directly(&self, mv: Move) -> bool {
        self.game.checks_directly(mv)
    }

    fn likely_key_after(&self, _: Move) -> u64 {
        // Too much follows a move for a guess to be worth its cost.
        0
    }

    fn make_null(&mut self) {
        let was_ours = self.side();
        self.game.make_null();
        if self.mode == Mode::BestReply {
            self.follow_round(Move::NONE, was_ours);
        }
    }

    fn unmake_null(&mut self) {
        self.game.unmake_null();
        self.retrace_round();
    }

    fn move_feature(&self, mv: Move) -> usize {
        self.game.move_feature(mv)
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

    fn verdict_by_rule(&self, searched_plies: usize) -> Option<Verdict> {
        if let Some(scores) = self.game.scores_by_rule(searched_plies) {
            return Some(self.verdict_of(&scores));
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
        self.verdict_of(&self.game.scores_without_moves())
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
        let aversion = sided.draw_aversion() * if sided.side() { 1 } else { -1 };
        self.0.fade(&sided.game, evaluation + aversion) - aversion
    }

    fn gain(&self, sided: &Sided<G>, mv: Move) -> i32 {
        self.0.gain_at(&sided.game, mv, sided.stakes())
    }

    fn see_ge(&self, sided: &Sided<G>, mv: Move, threshold: i32) -> bool {
        let stakes = if sided.trusts_self_interest { Stakes::selfish(&sided.game) } else { sided.stakes() };
        self.0.see_ge_at(&sided.game, mv, threshold, stakes)
    }

    fn glance(&self, sided: &Sided<G>) -> impl Fn(Move) -> Glance {
        self.0.glance(&sided.game)
    }

    fn is_credible(&self, sided: &Sided<G>, mv: Move) -> bool {
        !sided.trusts_self_interest || sided.side() || self.see_ge(sided, mv, -CREDIBLE_LOSS)
    }

    fn risks_zugzwang(&self, sided: &Sided<G>) -> bool {
        self.0.risks_zugzwang(&sided.game)
    }
}
