//! Where a game for two and a game for more part ways. Each is compiled on its own, so neither pays for the other.

use std::fmt::Debug;
use std::sync::Arc;

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::error::Error;
use anyboard_core::game::{
    Held, Holdings, Move, Note, Play, Seat, Seats, Stage, Status, Tactics, TwoSided, Verdict,
};

use super::generate::Sink;
use super::moves::ChessMove;
use super::piece::{Class, Piece};
use super::position::{MoveInfo, Position};
use super::rules::{Rules, scramble};
use super::variant::{Hand, pooled_key};

/// Who plays against whom, and in what order. A value is the part of a position's state that says so.
/// The provided methods are those of two armies.
pub trait Ruleset<const W: usize>: Copy + Debug + Eq + Send + Sync + 'static {
    /// The fewest plies after which a position can recur. Its recurrences lie half as many apart.
    const SHORTEST_CYCLE: usize = 4;
    /// Why a piece may not go where it could on its own.
    const FORBIDDEN_BECAUSE: &str;

    /// Whether the game may have hoppers, drops or limits on promotion.
    const VARIANT: bool = false;

    /// The pieces that the seat to move may move.
    #[inline(always)]
    fn own(position: &Position<W, Self>) -> Bitboard<W> {
        position.pieces.of_seat(position.state.turn)
    }

    /// The pieces that it may capture by an ordinary move.
    #[inline(always)]
    fn prey(position: &Position<W, Self>) -> Bitboard<W> {
        position.pieces.of_seat(position.state.turn.opponent())
    }

    /// The kings that it is out to check.
    #[inline(always)]
    fn hunted_kings(position: &Position<W, Self>) -> Bitboard<W> {
        Self::prey(position) & position.pieces.of_class(Class::Royal)
    }

    /// The pieces that could check it, and would attack `cell` on an empty board.
    #[inline(always)]
    fn foes_aiming_at(position: &Position<W, Self>, cell: Cell) -> Bitboard<W> {
        position.aiming_at(position.state.turn.opponent(), cell)
    }

    /// The same for a king's cell, which is quicker.
    #[inline(always)]
    fn foes_aiming_at_king(position: &Position<W, Self>, _king: Cell) -> Bitboard<W> {
        position.state.aimers & Self::prey(position)
    }

    /// The pieces of all other seats that would attack `cell` on an empty board, if they could check there.
    #[inline(always)]
    fn others_aiming_at(position: &Position<W, Self>, seat: Seat, cell: Cell) -> Bitboard<W> {
        position.aiming_at(seat.opponent(), cell)
    }

    /// At least those foes that aim at a cell to which a king on `king` may step.
    #[inline(always)]
    fn foes_near_king(position: &Position<W, Self>, king: Cell) -> Bitboard<W> {
        position.aiming_near(king)
    }

    #[inline(always)]
    fn in_check(position: &Position<W, Self>) -> bool {
        position.state.threats.in_check()
    }

    /// Whether the mover has a threat to answer or a capture to make, so that search may not pass or stand pat.
    #[inline(always)]
    fn is_compelled(position: &Position<W, Self>) -> bool {
        Self::in_check(position)
    }

    /// Whether a move leaves the other side as little choice as a check does.
    #[inline(always)]
    fn is_forcing(_: &Position<W, Self>, _: ChessMove) -> bool {
        false
    }

    #[inline(always)]
    fn must_capture(_: &Position<W, Self>) -> bool {
        false
    }

    /// See [`anyboard_core::game::Tactics::extends`].
    #[inline(always)]
    fn extends(_: &Position<W, Self>, _: Move) -> bool {
        false
    }

    /// Whether the turn has another move after the next.
    #[inline(always)]
    fn moves_again(_: &Position<W, Self>) -> bool {
        false
    }

    /// How many more checks the seat needs, where checks win.
    fn checks_left(_: &Position<W, Self>, _: Seat) -> u8 {
        0
    }

    /// The cell of the piece that a capture en passant takes.
    #[inline(always)]
    fn en_passant_victim(position: &Position<W, Self>, _: ChessMove) -> Cell {
        position.state.double_step.to
    }

    fn is_active(_: &Position<W, Self>, _: Seat) -> bool {
        true
    }

    /// The moves of a round.
    #[inline(always)]
    fn seats_playing(_: &Position<W, Self>) -> u32 {
        2
    }

    /// The plies since a move that cannot be undone. Need not be counted if the quiet count says as much.
    #[inline(always)]
    fn idle_plies(position: &Position<W, Self>) -> u32 {
        if position.rules.has_round_trips { position.state.reversible_plies } else { 0 }
    }

    /// A key of what bears on the result, but not on whether a position is repeated.
    #[inline(always)]
    fn history_key(_: &Position<W, Self>) -> u64 {
        0
    }

    /// What a move does to this state's share of the key, as far as that is quick to tell.
    #[inline(always)]
    fn change_of_key(_: &Position<W, Self>, _: ChessMove, _captured: Piece) -> u64 {
        0
    }

    /// How many pieces of each of [`Rules::hand_kinds`] a seat holds.
    #[inline(always)]
    fn hand(_: &Position<W, Self>, _: Seat) -> Hand {
        Hand::default()
    }

    fn notes(_: &Position<W, Self>) -> Vec<Note> {
        Vec::new()
    }

    /// The kings that are in check.
    fn checked_kings(position: &Position<W, Self>) -> Vec<Cell> {
        Self::in_check(position).then(|| position.pieces.king(position.state.turn)).into_iter().collect()
    }

    /// Works out its own state, in a position of two armies that has nothing but pieces and a turn.
    fn begin(_: &mut Position<W, Self>) {}

    /// Makes a start position's state fit to be written with other pieces, hands and turn.
    fn rearrange(_: &mut Position<W, Self>, hands: &[Held]) -> Result<(), Error> {
        if hands.is_empty() { Ok(()) } else { Err(Error::Fen("this game has no hands".into())) }
    }

    /// Sends the legal moves of a stage that the pieces on `movers` have.
    fn send_moves(
        position: &Position<W, Self>,
        stage: Stage,
        movers: Bitboard<W>,
        sink: &mut impl Sink<W>,
        isa: Isa,
    );

    /// Does all that follows once the pieces have moved, and gives the turn on. No `info` is a null move.
    fn hand_over(position: &mut Position<W, Self>, info: Option<&MoveInfo>, isa: Isa);

    /// Puts back any pieces that the last [`Self::hand_over`] took off the board.
    #[inline(always)]
    fn restore_armies(_: &mut Position<W, Self>) {}

    fn status(position: &Position<W, Self>) -> Status;

    fn seats_out(_: &Position<W, Self>) -> Seats {
        Seats::NONE
    }

    /// See [`anyboard_core::game::Game::put_out`].
    fn put_out(_: &mut Position<W, Self>, _: Seat) -> bool {
        false
    }

    /// If the text is a step by a dead king, makes it and returns its seat.
    fn walk_dead_king(_: &mut Position<W, Self>, _: &str) -> Option<Seat> {
        None
    }

    fn drawn_scores(position: &Position<W, Self>) -> Vec<f64> {
        vec![0.5; position.rules.description.seats.len()]
    }

    /// The `+` and `#` that algebraic notation gives the move from `before` to `after`.
    fn check_marks(_before: &Position<W, Self>, after: &Position<W, Self>) -> String {
        Self::in_check(after).then(|| if after.count_moves() == 0 { '#' } else { '+' }).into_iter().collect()
    }

    fn read_fen(rules: &Arc<Rules<W>>, text: &str) -> Result<Position<W, Self>, Error>;

    fn write_fen(position: &Position<W, Self>) -> String;
}

/// A ruleset of two armies. See [`TwoSided`].
pub trait Paired<const W: usize>: Ruleset<W> {
    fn verdict_by_rule(position: &Position<W, Self>, searched_plies: usize) -> Option<Verdict>;

    fn verdict_without_moves(position: &Position<W, Self>) -> Verdict;

    /// See [`TwoSided::is_mid_turn`].
    #[inline(always)]
    fn is_mid_turn(_: &Position<W, Self>) -> bool {
        false
    }
}

impl<const W: usize, S: Paired<W>> TwoSided for Position<W, S> {
    #[inline(always)]
    fn alternates(&self) -> bool {
        !S::VARIANT || self.rules.variant.turns.is_none()
    }

    #[inline(always)]
    fn is_mid_turn(&self) -> bool {
        S::is_mid_turn(self)
    }

    fn own_turns(&self, line: &[Move]) -> Option<i32> {
        (!self.alternates()).then(|| {
            let (mut game, mut turns, mut was_ours) = (self.without_history(), 0, false);
            for &mv in line {
                let is_ours = game.turn() == self.turn();
                (turns, was_ours) = (turns + i32::from(is_ours && !was_ours), is_ours);
                game.make(mv);
            }
            turns
        })
    }

    fn may_check(&self) -> impl Fn(Move) -> bool {
        // A piece that leaves one of these ways may open it, and so may one that enters a hopper's.
        let mut ways = if self.rules.variant.changes_two_cells() { Bitboard::EMPTY } else { Bitboard::ALL };
        for king in S::hunted_kings(self) {
            for from in self.aiming_at(self.state.turn, king) {
                ways |= self.rules.attack_route(self.pieces.at(from), from, king).cells;
            }
        }
        move |mv| {
            let plain = self.plain(mv);
            let opens = plain.dropped().is_none()
                && (ways.has(plain.origin()) || plain.is_castling() || plain.is_en_passant());
            opens || ways.has(plain.target()) || self.checks_directly(mv)
        }
    }

    fn holdings(&self) -> Holdings {
        if !(S::VARIANT && self.rules.variant.gains_by_any_piece_in_hand()) {
            return Holdings::of_key(self.key());
        }
        let seats = [self.state.turn, self.state.turn.opponent()];
        let hands = seats.map(|seat| S::hand(self, seat));
        let is_blockable = self.state.threats.answers.meets(!self.pieces.occupied());
        Holdings { key: pooled_key(self.key(), seats, hands), hands, is_blockable }
    }

    /// Made from the cells alone, so that no move has to keep them up.
    #[inline(always)]
    fn army_keys(&self) -> Option<[u64; 2]> {
        Some([0, 1].map(|seat| {
            let cells = self.pieces.of_seat(Seat::new(seat)) & !self.pieces.of_class(Class::Pawn);
            (0..W).fold(seat as u64, |key, word| scramble(key ^ cells.word(word)))
        }))
    }

    #[inline(always)]
    fn nears_quiet_limit(&self) -> bool {
        self.state.quiet_plies >= self.quiet_limit() - self.quiet_limit() / 10
    }

    #[inline(always)]
    fn stem(&self, mv: Move) -> Option<Move> {
        self.has_follow_ups().then(|| self.plain(mv).into())
    }

    #[inline(always)]
    fn side(&self) -> bool {
        self.state.turn.index() == 0
    }

    #[inline(always)]
    fn ally_moves_next(&self) -> bool {
        false
    }

    #[inline(always)]
    fn verdict_by_rule(&self, searched_plies: usize) -> Option<Verdict> {
        S::verdict_by_rule(self, searched_plies)
    }

    fn verdict_without_moves(&self) -> Verdict {
        S::verdict_without_moves(self)
    }
}
