//! What search asks of a game, beyond its moves.

use super::{BySeat, FeatureShape, Features, Move, Play, Seat, Seats};

/// How a game has ended for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Loss,
    Win,
    /// Something between, as a score: 0 for a draw between two.
    Worth(i32),
}

/// What search needs to know of a game to order and prune its moves.
pub trait Tactics: Play {
    /// Whether the seat to move faces a threat that it must answer.
    fn in_check(&self) -> bool;

    /// Whether `mv` belongs to the noisy stage.
    fn is_noisy(&self, mv: Move) -> bool;

    /// Whether the moved piece would check from its new cell. A hint: discovered checks are missed.
    fn checks_directly(&self, mv: Move) -> bool;

    /// Whether the mover has a capture that the rules make it take. It then counts as in check too.
    #[inline(always)]
    fn must_capture(&self) -> bool {
        false
    }

    /// Whether the rules make a legal move cost no depth: it is the only one, or it counts towards a win.
    #[inline(always)]
    fn extends(&self, _mv: Move) -> bool {
        false
    }

    /// The key after `mv`, quickly and nearly always: good for fetching its table entry early.
    fn likely_key_after(&self, _mv: Move) -> u64 {
        0
    }

    /// The same after [`Self::make_null`].
    fn likely_key_after_null(&self) -> u64 {
        0
    }

    /// Hands the turn over without a move. Not allowed in check.
    fn make_null(&mut self);

    fn unmake_null(&mut self);

    /// A number below [`Self::move_features`] that similar moves share, for history tables.
    fn move_feature(&self, mv: Move) -> usize;

    fn move_features(&self) -> usize;

    /// A key of the slow-changing part of the position, such as the pawns.
    fn structure_key(&self) -> u64;

    fn feature_shape(&self) -> FeatureShape {
        FeatureShape::FLAT
    }

    /// Overwrites the parts that [`Self::feature_shape`] names.
    fn features(&self, features: &mut Features);
}

/// A position, with the pieces in hand apart from the rest. A mate by checks holds with more of them too.
#[derive(Clone, Copy)]
pub struct Holdings {
    /// Equal for positions that differ only in which side holds which pieces.
    pub key: u64,
    /// The mover's, and the other side's.
    pub hands: [[u8; 16]; 2],
    /// Whether a piece that the mover lacks might be dropped into the way of the check.
    pub is_blockable: bool,
}

impl Holdings {
    /// Where hands cannot be compared.
    pub fn of_key(key: u64) -> Self {
        Self { key, hands: Default::default(), is_blockable: false }
    }
}

/// A game between two sides, which is what alpha-beta needs. A side may be several seats.
pub trait TwoSided: Tactics {
    /// Whether the sides always move in turn.
    #[inline(always)]
    fn alternates(&self) -> bool {
        true
    }

    /// Whether a seat's turn is always one move.
    #[inline(always)]
    fn has_single_moves(&self) -> bool {
        self.alternates()
    }

    /// Whether the mover has made some of its turn's moves, and has more.
    #[inline(always)]
    fn is_mid_turn(&self) -> bool {
        false
    }

    /// Where a turn has several moves: in how many turns the mover makes its moves of a line.
    fn own_turns(&self, _line: &[Move]) -> Option<i32> {
        None
    }

    /// Says of each legal move whether it may give check. Unlike [`Tactics::checks_directly`], it misses none.
    fn may_check(&self) -> impl Fn(Move) -> bool {
        |_| true
    }

    fn holdings(&self) -> Holdings {
        Holdings::of_key(self.key())
    }

    /// For each side, a key of where its pieces other than pawns stand.
    #[inline(always)]
    fn army_keys(&self) -> Option<[u64; 2]> {
        None
    }

    /// Whether a few more quiet moves would draw the game by their count, which no key holds.
    #[inline(always)]
    fn nears_quiet_limit(&self) -> bool {
        false
    }

    /// Where moves go on to place something, such as a wall: the part that moves a piece.
    #[inline(always)]
    fn stem(&self, _mv: Move) -> Option<Move> {
        None
    }

    /// Which of the two sides is to move.
    fn side(&self) -> bool;

    /// Whether the next seat is of the mover's side too.
    fn ally_moves_next(&self) -> bool {
        false
    }

    /// Whether the move only leaves its side's choice to a later seat. It costs no depth.
    #[inline(always)]
    fn is_waiver(&self, _mv: Move) -> bool {
        false
    }

    /// The verdict of a rule that ends the game although moves remain. A single repetition within the
    /// last `searched_plies` counts as a draw, since whoever could repeat once can do so again.
    fn verdict_by_rule(&self, searched_plies: usize) -> Option<Verdict>;

    /// The verdict when there is no legal move.
    fn verdict_without_moves(&self) -> Verdict;
}

/// A game of two sides in which each turn may start with a throw of dice.
pub trait Diced: TwoSided {
    /// Each throw and in how many equally likely ways it comes up, the likeliest first.
    const THROWS: &[(Move, u32)];

    /// Whether the rules in force use the dice.
    fn has_dice(&self) -> bool;

    /// Whether the legal moves are the throws. A throw leaves the turn with the same side.
    fn is_throw_due(&self) -> bool;

    fn has_just_thrown(&self) -> bool;
}

/// A game of three or more seats, alone or in teams.
pub trait ManySided: Tactics {
    /// The seats that still get turns.
    fn playing(&self) -> Seats;

    /// The seat whose turn follows, unless the move changes that.
    fn next_turn(&self) -> Seat;

    /// Whether an enemy attacks the king of a seat that is playing, even in a game without check.
    fn is_king_attacked(&self, seat: Seat) -> bool;

    /// Whether a seat that is out may yet come first.
    fn is_won_on_points(&self) -> bool;

    /// Whether two teams play, and the first mate decides.
    fn is_won_by_first_mate(&self) -> bool;

    fn points(&self, seat: Seat) -> u16;

    /// The points that the others can yet score by taking a seat's pieces and its king.
    fn bounty_on(&self, seat: Seat) -> u32;

    /// The seats that may yet win.
    #[inline(always)]
    fn contenders(&self) -> Seats {
        if self.is_won_on_points() { self.description().all_seats().collect() } else { self.playing() }
    }

    /// Each seat's score, if the game is known to be over. Repetitions count as in [`TwoSided`].
    fn scores_by_rule(&self, searched_plies: usize) -> Option<BySeat<f64>>;

    /// Each seat's score, when there is no legal move.
    fn scores_without_moves(&self) -> BySeat<f64>;
}
