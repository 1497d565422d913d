//! A position of the chess family, and its side of the `Game` traits.

use std::fmt;
use std::sync::Arc;

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::error::Error;
use anyboard_core::game::{
    Description, Diagram, FeatureShape, Features, Game, Held, Move, Note, PlacedPiece, Play, Seat, Seats,
    Stage, Status, Tactics,
};
use anyboard_definition::{At, Flaw};

use super::castling::{Rights, Setup};
use super::en_passant::DoubleStep;
use super::generate::{Counter, Finder};
use super::moves::{ChessMove, FollowUp, sort_by_cells};
use super::piece::Piece;
use super::placement::Placement;
use super::rules::Rules;
use super::ruleset::Ruleset;
use super::threats::Threats;
use super::two_player::TwoPlayer;

/// All of a position but its pieces. Unmaking a move restores it from a copy.
///
/// Aligned, so that no vector of the copy overlaps another, which would stall the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct State<const W: usize, S> {
    pub key: u64,
    /// The key of the pawns alone.
    pub pawn_key: u64,
    pub threats: Threats<W>,
    /// In a game with check: see [`super::aimers`].
    pub aimers: Bitboard<W>,
    pub double_step: DoubleStep<W>,
    /// Moves since a capture or a pawn's move.
    pub quiet_plies: u32,
    /// How far back an equal position may lie: not before the first position, or a null move.
    pub reversible_plies: u32,
    pub round: u32,
    pub rights: Rights,
    pub turn: Seat,
    pub ruleset: S,
}

/// What it takes to unmake a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Undo<const W: usize, S> {
    pub before: State<W, S>,
    pub info: MoveInfo,
}

/// A move, and the pieces in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveInfo {
    pub mv: ChessMove,
    pub moved: Piece,
    pub captured: Piece,
    /// See [`Position::second_victim`].
    pub second: Piece,
    /// Where the moved piece stood: in castling, the king.
    pub from: Cell,
    pub victim_cell: Cell,
    pub follow_up: FollowUp,
}

impl MoveInfo {
    #[inline(always)]
    pub fn captured(&self) -> Option<Piece> {
        (self.captured != Piece::NONE).then_some(self.captured)
    }
}

#[derive(Clone)]
pub struct Position<const W: usize, S = TwoPlayer> {
    pub(super) pieces: Placement<W>,
    pub(super) state: State<W, S>,
    pub(super) rules: Arc<Rules<W>>,
    pub(super) castling: Arc<Setup<W>>,
    pub(super) history: Vec<Undo<W, S>>,
    /// The pieces as they were before a blast, or before a whole army left the board, by the length of the history then.
    pub(super) snapshots: Vec<(usize, Placement<W>)>,
}

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    pub fn start(rules: Rules<W>) -> Result<Self, Flaw> {
        let rules = Arc::new(rules);
        let read = |key: &str, text| {
            let position = S::read_fen(&rules, text).at(key)?;
            position.castling.unmet.clone().map_or(Ok(position), Err).at(key)
        };
        let start = read("start", &rules.description.start)?;
        for (name, setup) in &rules.description.setups {
            read(&format!("setups.{name}"), setup)?;
        }
        Ok(start)
    }

    /// A copy that is cheap however long the game, and knows of no repetition.
    pub(super) fn without_history(&self) -> Self {
        self.remembering(0)
    }

    /// A copy for a search: it knows the positions that may yet be repeated, but cannot go back to them.
    pub fn with_recent_history(&self) -> Self {
        self.remembering(self.state.reversible_plies)
    }

    pub(super) fn remembering(&self, plies: u32) -> Self {
        let state = State { reversible_plies: plies, ..self.state };
        let (rules, castling) = (self.rules.clone(), self.castling.clone());
        let history = self.history[self.history.len() - plies as usize..].to_vec();
        Self { pieces: self.pieces.clone(), state, rules, castling, history, snapshots: Vec::new() }
    }

    #[inline(always)]
    pub fn rules(&self) -> &Arc<Rules<W>> {
        &self.rules
    }

    #[inline(always)]
    pub fn placement(&self) -> &Placement<W> {
        &self.pieces
    }

    pub fn state(&self) -> State<W, S> {
        self.state
    }

    #[inline(always)]
    pub fn quiet_plies(&self) -> u32 {
        self.state.quiet_plies
    }

    /// See [`Ruleset::idle_plies`].
    #[inline(always)]
    pub fn idle_plies(&self) -> u32 {
        S::idle_plies(self)
    }

    #[inline(always)]
    pub(super) fn has_follow_ups(&self) -> bool {
        S::VARIANT && self.rules.variant.has_follow_ups
    }

    #[inline(always)]
    pub(super) fn split(&self, mv: Move) -> (ChessMove, FollowUp) {
        if self.has_follow_ups() { ChessMove::from(mv).split() } else { (mv.into(), FollowUp::NONE) }
    }

    /// A move without its [`FollowUp`].
    #[inline(always)]
    pub fn plain(&self, mv: Move) -> ChessMove {
        self.split(mv).0
    }

    /// The piece that `mv` takes, or [`Piece::NONE`].
    #[inline(always)]
    pub fn victim(&self, mv: ChessMove) -> Piece {
        if mv.is_simple() {
            return self.pieces.at(mv.target());
        }
        if mv.never_captures() { Piece::NONE } else { self.pieces.at(self.victim_cell(mv)) }
    }

    #[inline(always)]
    pub fn victim_cell(&self, mv: ChessMove) -> Cell {
        if mv.is_en_passant() { S::en_passant_victim(self, mv) } else { mv.target() }
    }

    /// The piece that a move of two steps takes with its second, or [`Piece::NONE`].
    #[inline(always)]
    pub fn second_victim(&self, mv: ChessMove) -> Piece {
        if S::VARIANT && mv.via().is_some() && mv.target() != mv.origin() {
            self.pieces.at(mv.target())
        } else {
            Piece::NONE
        }
    }

    /// The piece that `mv` brings from the hand, if it is a drop.
    #[inline(always)]
    pub fn dropped(&self, mv: ChessMove) -> Option<Piece> {
        if S::VARIANT { mv.dropped().map(|kind| Piece::new(self.state.turn, kind)) } else { None }
    }

    /// The piece that `mv` leaves on its target.
    #[inline(always)]
    pub fn arrival(&self, mv: ChessMove) -> Piece {
        if mv.is_simple() {
            return self.pieces.at(mv.origin());
        }
        if let Some(piece) = self.dropped(mv) {
            return piece;
        }
        let (piece, kind) = (
            self.pieces.at(mv.origin()),
            if mv.is_castling() { Some(self.rules.king) } else { mv.promotion() },
        );
        kind.map_or(piece, |kind| Piece::new(piece.seat(), kind))
    }
}

impl<const W: usize, S: Ruleset<W>> fmt::Debug for Position<W, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rules.description.name, self.fen())
    }
}

impl<const W: usize, S: Ruleset<W>> Play for Position<W, S> {
    fn description(&self) -> &Description {
        &self.rules.description
    }

    #[inline(always)]
    fn turn(&self) -> Seat {
        self.state.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.state.key ^ S::history_key(self)
    }

    #[inline(always)]
    fn generate(&self, stage: Stage, moves: &mut Vec<Move>) {
        self.rules.cpu.run(
            #[inline(always)]
            move |isa| S::send_moves(self, stage, Bitboard::ALL, moves, isa),
        );
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.generate(Stage::All, &mut moves);
        sort_by_cells(&mut moves, self.has_follow_ups());
        moves
    }

    #[inline(always)]
    fn count_moves(&self) -> u64 {
        self.rules.cpu.run(
            #[inline(always)]
            |isa| {
                let mut counter = Counter(0);
                S::send_moves(self, Stage::All, Bitboard::ALL, &mut counter, isa);
                u64::from(counter.0)
            },
        )
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        self.rules.cpu.run(
            #[inline(always)]
            |isa| {
                let plain = self.plain(mv);
                let from =
                    if plain.is_castling() { self.pieces.king(self.state.turn) } else { plain.origin() };
                let mut finder = Finder { wanted: mv.into(), found: false };
                S::send_moves(self, Stage::All, Bitboard::single(from), &mut finder, isa);
                finder.found
            },
        )
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) {
        self.rules.cpu.run(
            #[inline(always)]
            move |isa| self.play(self.split(mv), isa),
        );
    }

    #[inline(always)]
    fn tablebase_position(&self, most_pieces: usize) -> Option<anyboard_core::game::TablebasePosition> {
        self.few_pieces(most_pieces)
    }

    #[inline(always)]
    fn unmake(&mut self) {
        self.rules.cpu.run(
            #[inline(always)]
            |isa| self.take_back(isa),
        );
    }
}

impl<const W: usize, S: Ruleset<W>> Game for Position<W, S> {
    fn plies(&self) -> usize {
        self.history.len()
    }

    fn player(&self) -> Seat {
        let Description { seats, armies, .. } = &self.rules.description;
        let shifts = (seats.len() / armies) as u32;
        Seat::new(self.state.turn.index() + armies * ((self.state.round - 1) % shifts) as usize)
    }

    fn status(&self) -> Status {
        S::status(self)
    }

    fn seats_out(&self) -> Seats {
        S::seats_out(self)
    }

    fn put_out(&mut self, seat: Seat) -> bool {
        S::put_out(self, seat)
    }

    fn after_dead_king_step(&self, text: &str) -> Option<(Self, Seat)> {
        let mut after = self.without_history();
        S::walk_dead_king(&mut after, text).map(|seat| (after, seat))
    }

    fn drawn_scores(&self) -> Vec<f64> {
        S::drawn_scores(self)
    }

    fn can_win(&self, seat: Seat) -> bool {
        !self.rules.variant.is_won_only_by_mate() || self.has_winning_material(seat)
    }

    fn has_winning_material(&self, seat: Seat) -> bool {
        self.rules.many.is_some() || self.can_win_with_help(Seat::new(seat.index() % 2))
    }

    fn counters(&self) -> Option<[u32; 2]> {
        Some([self.state.round, self.state.quiet_plies])
    }

    fn pieces(&self) -> Vec<PlacedPiece> {
        let placed = |cell| {
            let piece = self.pieces.at(cell);
            PlacedPiece {
                cell,
                seat: piece.seat(),
                kind: piece.kind().index(),
                is_active: S::is_active(self, piece.seat()),
                number: None,
            }
        };
        self.pieces.occupied().into_iter().map(placed).collect()
    }

    fn fen(&self) -> String {
        S::write_fen(self)
    }

    fn with_fen(&self, text: &str) -> Result<Self, Error> {
        S::read_fen(&self.rules, super::fen::setup_or_text(&self.rules.description, text)?)
    }

    fn move_text(&self, mv: Move) -> String {
        self.view().whole_text(mv)
    }

    fn has_fixed_text(&self, mv: Move) -> bool {
        let mv = ChessMove::from(mv);
        !self.has_follow_ups() && (mv.is_simple() || mv.dropped().is_some())
    }

    fn san(&self, mv: Move) -> String {
        self.view().whole_san(mv)
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        self.view().read_whole_move(text)
    }

    fn hands(&self) -> Vec<Held> {
        let of_seat = |seat| {
            let held =
                self.rules.hand_kinds().iter().zip(S::hand(self, seat)).filter(|&(_, count)| count > 0);
            held.map(move |(kind, count)| Held { seat, kind: kind.index(), count: count.into() })
        };
        self.rules.description.all_seats().flat_map(of_seat).collect()
    }

    fn notes(&self) -> Vec<Note> {
        S::notes(self)
    }

    fn passed_cell(&self) -> Option<Cell> {
        (self.state.double_step != DoubleStep::NONE).then(|| self.passed_cells().first())?
    }

    fn unmoved_cells(&self) -> Vec<Cell> {
        self.rules.board().cells().filter(|&cell| self.has_right_at(cell)).collect()
    }

    fn checked_cells(&self) -> Vec<Cell> {
        S::checked_kings(self)
    }

    fn diagram(&self, kind: usize) -> Option<Diagram> {
        self.rules.diagram(kind)
    }

    fn movement(&self) -> Option<Arc<dyn anyboard_core::game::Movement>> {
        self.two_seat_movement()
    }

    fn set_out(&self, pieces: &[PlacedPiece], turn: Seat) -> Option<Self> {
        self.without_rights(pieces, turn)
    }

    fn arranged(&self, pieces: &[PlacedPiece], hands: &[Held], turn: Seat) -> Result<Self, Error> {
        self.with_pieces(pieces, hands, turn)
    }

    fn attacks(&self, placed: &PlacedPiece) -> Vec<Cell> {
        let piece = Piece::new(placed.seat, super::Kind::new(placed.kind));
        self.rules.attacks(piece, placed.cell, self.pieces.occupied(), Isa::BASELINE).into_iter().collect()
    }
}

impl<const W: usize, S: Ruleset<W>> Tactics for Position<W, S> {
    #[inline(always)]
    fn in_check(&self) -> bool {
        S::is_compelled(self)
    }

    #[inline(always)]
    fn is_noisy(&self, mv: Move) -> bool {
        let mv = self.plain(mv);
        if mv.promotion().is_some() { !mv.is_lesser_promotion() } else { self.victim(mv) != Piece::NONE }
    }

    #[inline(always)]
    fn checks_directly(&self, mv: Move) -> bool {
        let mv = self.plain(mv);
        let twins = self.rules.variant.twins.filter(|_| S::VARIANT);
        let landing = twins.map_or(mv.target(), |twins| twins.of(mv.target()));
        S::is_forcing(self, mv)
            || self.would_attack(self.arrival(mv), [mv.origin(), landing], S::hunted_kings(self))
    }

    #[inline(always)]
    fn must_capture(&self) -> bool {
        S::must_capture(self)
    }

    #[inline(always)]
    fn extends(&self, mv: Move) -> bool {
        S::extends(self, mv)
    }

    #[inline(always)]
    fn likely_key_after(&self, mv: Move) -> u64 {
        self.likely_key(self.plain(mv))
    }

    #[inline(always)]
    fn likely_key_after_null(&self) -> u64 {
        self.key() ^ super::make::OTHER_TURN_KEY
    }

    #[inline(never)]
    fn make_null(&mut self) {
        self.skip_turn(Isa::BASELINE);
    }

    #[inline(always)]
    fn unmake_null(&mut self) {
        S::restore_armies(self);
        if let Some(undo) = self.history.pop() {
            self.state = undo.before;
        }
    }

    #[inline(always)]
    fn move_feature(&self, mv: Move) -> usize {
        let mv = self.plain(mv);
        self.rules.feature(self.arrival(mv), mv.target())
    }

    fn move_features(&self) -> usize {
        self.rules.features()
    }

    #[inline(always)]
    fn structure_key(&self) -> u64 {
        self.state.pawn_key
    }

    /// With more than two armies, the one count says that a seat is out.
    fn feature_shape(&self) -> FeatureShape {
        let counts = if self.rules.many.is_some() { 1 } else { self.rules.hand_kinds().len() };
        FeatureShape { layers: 1, counts, has_kings: true }
    }

    #[inline(always)]
    fn features(&self, features: &mut Features) {
        let stride = Features::stride(self.rules.description.kinds.len());
        self.rules.cpu.run(
            #[inline(always)]
            |_| self.pieces.copy_codes(&mut features.pieces, stride),
        );
        for seat in self.rules.description.all_seats() {
            let mut counts = S::hand(self, seat);
            counts[0] += u8::from(!S::is_active(self, seat));
            (features.counts[seat.index()], features.kings[seat.index()]) = (counts, self.pieces.king(seat));
        }
    }
}
