//! How good a position is. Each family of games has an evaluator; search knows only its trait.

pub mod bearing;
pub mod general;
pub mod profile;
pub mod row_table;
pub mod tally;
pub mod tapered;
pub mod term_weights;
pub mod terms;
mod tunable;
pub mod weights;

use anyboard_core::game::{BySeat, ManySided, Move, Seat, Seats, TwoSided};
use anyboard_nnue::Correction;
pub use anyboard_nnue::TermRows;

pub use self::bearing::likenesses;
pub use self::tally::Trace;
pub use self::tapered::FULL_PHASE;
use self::term_weights::TermWeights;
pub use self::weights::Weights;

/// No evaluation goes beyond this, which leaves the higher scores to mates.
pub const MAX_EVALUATION: i32 = 25_000;

pub const FULL_CHANCES: i32 = 64;

/// An evaluation that shrinks to a half as a count of quiet plies runs up to a draw.
#[inline]
pub fn faded(evaluation: i32, quiet_plies: u32, most: u32) -> i32 {
    evaluation * (2 * most - quiet_plies.min(most)) as i32 / (2 * most) as i32
}

/// What the derived evaluation is made from, besides its game.
#[derive(Clone, Copy)]
pub struct Tuning<'a> {
    /// In place of those for the game's way of winning.
    pub weights: Option<&'a Weights>,
    /// A net's, which replace those that the weights give.
    pub terms: Option<&'a TermRows>,
    /// Whether the general net gives the terms, if the game can have it.
    pub is_general: bool,
}

impl Tuning<'_> {
    pub const USUAL: Self = Self { weights: None, terms: None, is_general: true };
}

/// A game of two sides that search can play.
pub trait Evaluated: TwoSided {
    type Evaluator: Evaluator<Self>;
}

/// A game of many seats that search can play.
pub trait MultiEvaluated: ManySided {
    type Evaluator: Evaluator<Self, BySeat<i32>> + Sync;
}

/// Its `Value` is the lead of the side to move, or with many seats what each has, in hundredths of a pawn.
/// Each thread has a clone of its own.
pub trait Evaluator<G, Value = i32>: Clone + Send + 'static {
    /// An evaluator for every position of this one's game.
    fn new(game: &G) -> Self;

    /// As [`Self::new`]. This and the next two matter only to the derived evaluation.
    fn tuned(game: &G, _: Tuning) -> Self {
        Self::new(game)
    }

    fn term_weights(&self, _: &G) -> Option<TermWeights> {
        None
    }

    fn trace(&self, _: &G) -> Option<Trace> {
        None
    }

    /// What each kind of piece counts for in an exchange, which is negative where the aim is to lose pieces. Empty if
    /// the game doesn't go by kinds.
    fn kind_values(&self) -> Vec<i32> {
        Vec::new()
    }

    /// Depends on nothing that the position's key leaves out, so it may be stored under the key.
    fn evaluate(&mut self, game: &G) -> Value;

    /// Asks the cache for what [`Self::evaluate`] will need.
    #[inline(always)]
    fn prefetch(&self, _game: &G) {}

    /// The evaluation with a net's correction.
    #[inline(always)]
    fn corrected(&mut self, game: &G, correction: &Correction) -> i32
    where
        G: TwoSided,
        Value: Into<i32>,
    {
        correction.strength(game.turn(), self.evaluate(game).into()).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Shrinks an evaluation as a draw by the move count comes nearer.
    fn fade(&self, game: &G, evaluation: i32) -> i32;

    /// The material that a move wins at once.
    fn gain(&self, game: &G, mv: Move) -> i32;

    /// Whether a move, and the best series of captures on its cell, win at least `threshold`.
    fn see_ge(&self, game: &G, mv: Move, threshold: i32) -> bool;

    /// [`Self::gain`] for a side that the mover is part of, where that differs.
    fn gain_at(&self, game: &G, mv: Move, _: Stakes) -> i32 {
        self.gain(game, mv)
    }

    /// The same for [`Self::see_ge`].
    fn see_ge_at(&self, game: &G, mv: Move, threshold: i32, _: Stakes) -> bool {
        self.see_ge(game, mv, threshold)
    }

    /// With many seats: what the mover does without thinking, if `foe` has left it something to take or to save.
    /// With `must_move`, it is a harmless move at least. `room` is for lists of moves.
    fn reflex(
        &self,
        _game: &G,
        _foe: Seat,
        _: Stakes,
        _must_move: bool,
        _room: &mut Vec<Move>,
    ) -> Option<Move> {
        None
    }

    /// With seats that play alone: the lead in strength that multiplies a seat's odds of winning by e.
    fn strength_per_odds(&self) -> i32 {
        weights::MULTI_ODDS.0
    }

    /// The same: how much of a lead counts for a seat, out of [`FULL_CHANCES`], by what it has to mate with.
    fn winning_chances(&self, _game: &G, _seat: Seat) -> i32 {
        FULL_CHANCES
    }

    /// Says of each quiet move how it looks.
    fn glance(&self, _game: &G) -> impl Fn(Move) -> Glance {
        |_| Glance::from(0)
    }

    /// In a game for two: 1 if a quiet move leaves an attacked cell, and 2 more if it goes to one.
    fn exposure(&self, _game: &G, _mv: Move) -> usize {
        0
    }

    /// Whether the mover would ever play the move. Search may leave out one that it wouldn't.
    fn is_credible(&self, _game: &G, _mv: Move) -> bool {
        true
    }

    /// What a move is charged, because it suits the mover's side but costs the mover.
    #[inline(always)]
    fn toll(&self, _game: &G, _mv: Move) -> i32 {
        0
    }

    /// With many seats: what the mover loses if the piece that it moves is then taken.
    fn risk(&self, _game: &G, _mv: Move, _: Stakes) -> i32 {
        0
    }

    /// Whether the mover has so little that having to move may be a burden.
    fn risks_zugzwang(&self, game: &G) -> bool;
}

/// What is seen of a quiet move without making it.
pub struct Glance {
    /// How good it looks, in hundredths of a pawn.
    pub score: i32,
    /// As [`Evaluator::exposure`] gives it.
    pub exposure: usize,
}

impl From<i32> for Glance {
    #[inline(always)]
    fn from(score: i32) -> Self {
        Self { score, exposure: 0 }
    }
}

/// Whose pieces count for how much when one side of a game of many seats trades with the other.
#[derive(Clone, Copy)]
pub struct Stakes {
    /// The seats of one side, whose pieces count in full.
    pub ours: Seats,
    /// By seat, out of [`FULL_STAKE`]: what another's loss is worth to them. To weaken one of two equal rivals is half a gain.
    pub weights: BySeat<u8>,
    /// The seats that may not get to take back.
    pub hindered: Seats,
}

pub const FULL_STAKE: u8 = 8;

impl Stakes {
    /// As a seat sees them that plays alone, and counts another's loss as its own gain.
    #[inline(always)]
    pub fn even(seat: Seat) -> Self {
        Self { ours: Seats::only(seat), weights: [FULL_STAKE; _], hindered: Seats::NONE }
    }

    #[inline(always)]
    pub fn weighed(&self, seat: Seat, loss: i32) -> i32 {
        loss * i32::from(self.weights[seat.index()]) / i32::from(FULL_STAKE)
    }
}
