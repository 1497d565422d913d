//! Best-reply search: in each round only one of our opponents chooses a move, and the rest act by reflex or pass.
//!
//! So a round costs two plies of depth however many seats there are. An opponent either chooses, and then the later
//! ones' reflexes are part of its move, or it plays the [`WAIVER`], which is its own reflex, and the next may choose.

use anyboard_core::game::{Move, Seats, TwoSided};
use anyboard_eval::{Evaluator, MultiEvaluated};

use super::{Mode, Sided};

/// No game has these bits for a move.
pub const WAIVER: Move = Move(u32::MAX);

/// After so many on one line, only a check presses. Other attacks on kings can follow each other for ever in quiescence.
const MOST_PRESSINGS: usize = 3;

/// The plies of the game that the search's moves stand for.
#[derive(Clone, Default)]
pub struct Trail {
    /// [`Move::NONE`] is a pass.
    plies: Vec<Move>,
    /// For each of the search's moves: the plies before it, and `is_pressed` then.
    steps: Vec<(usize, bool)>,
    /// Whether the side to move has an attack on a king to answer.
    pub is_pressed: bool,
    /// Whether only a check presses. A search that tries every answer to the other attacks would never end.
    pub is_exact: bool,
    room: Vec<Move>,
}

impl<G: MultiEvaluated> Sided<G> {
    #[inline(always)]
    fn is_replying(&self) -> bool {
        self.mode == Mode::BestReply && !self.side()
    }

    /// Where nobody is left to choose, it only serves as the first answer to an attack on the king.
    #[inline(always)]
    pub(super) fn may_waive(&self) -> bool {
        self.is_replying() && (self.ally_moves_next() || self.trail.is_pressed)
    }

    /// Makes one of the search's moves. By [`Move::NONE`], the whole side forgoes its choice.
    pub(super) fn step(&mut self, mv: Move) {
        self.trail.steps.push((self.trail.plies.len(), self.trail.is_pressed));
        let was_replying = self.is_replying();
        if mv == WAIVER || was_replying && mv == Move::NONE {
            self.play_reflex();
        } else {
            self.play(mv);
        }
        while was_replying && mv != WAIVER && !self.side() && !self.is_settled() {
            self.play_reflex();
        }
        self.look_at_kings();
    }

    pub(super) fn retrace(&mut self) {
        let Some((plies, was_pressed)) = self.trail.steps.pop() else { return };
        for mv in self.trail.plies.drain(plies..).rev() {
            if mv == Move::NONE { self.game.unmake_null() } else { self.game.unmake() }
        }
        self.trail.is_pressed = was_pressed;
    }

    fn is_settled(&self) -> bool {
        self.game.playing().and(self.ours) == Seats::NONE || self.game.scores_by_rule(0).is_some()
    }

    fn play(&mut self, mv: Move) {
        self.trail.plies.push(mv);
        if mv == Move::NONE { self.game.make_null() } else { self.game.make(mv) }
    }

    fn reflex(&mut self, must_move: bool) -> Option<Move> {
        let (us, stakes) = (self.us(), self.stakes_of(self.game.turn()));
        self.evaluator.reflex(&self.game, us, stakes, must_move, &mut self.trail.room)
    }

    fn play_reflex(&mut self) {
        let reflex = self.reflex(self.evaluator.risks_zugzwang(&self.game));
        self.play(reflex.unwrap_or(Move::NONE));
    }

    /// Without check, an attack on a king counts only if to lose that king is to lose.
    pub(super) fn look_at_kings(&mut self) {
        let (game, mut seat) = (&self.game, self.game.turn());
        let pressings = || self.trail.steps.iter().filter(|&&(_, was_pressed)| was_pressed).count();
        let heeds_only_check = self.ours.len() > 1 || self.mode == Mode::MaxN || self.trail.is_exact;
        self.trail.is_pressed = if heeds_only_check || pressings() >= MOST_PRESSINGS {
            game.in_check()
        } else if self.is_replying() {
            let mut waiting = game.playing().minus(self.ours);
            loop {
                if !waiting.has(seat) || game.is_king_attacked(seat) {
                    break waiting.has(seat);
                }
                (waiting, seat) = (waiting.without(seat), game.playing().after(seat));
            }
        } else if (self.side() || game.playing().len() == 2) && game.playing().has(seat) {
            game.is_king_attacked(seat)
        } else {
            game.in_check()
        };
    }

    /// The legal line from here to where the search's moves have led. Each pass gives way to a harmless move.
    pub(super) fn legal_line(&self, end: &Self) -> Vec<Move> {
        let mut real = self.clone();
        for &mv in &end.trail.plies[self.trail.plies.len()..] {
            let mv = if mv == Move::NONE { real.reflex(true) } else { Some(mv) };
            let Some(mv) = mv.filter(|&mv| real.game.is_legal(mv)) else { break };
            real.play(mv);
            if real.game.scores_by_rule(0).is_some() {
                break;
            }
        }
        real.trail.plies.split_off(self.trail.plies.len())
    }
}
