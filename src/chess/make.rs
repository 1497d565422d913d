//! Making and unmaking moves, and the keys that follow them.
//!
//! Copying the position in place of unmaking is a fifth slower at perft, and more so in search.

use anyboard_core::board::Cell;
use anyboard_core::cpu::Isa;
use anyboard_core::game::{PlacedPiece, Seat};

use super::en_passant::DoubleStep;
use super::moves::{ChessMove, FollowUp};
use super::piece::{Class, Kind, Piece};
use super::position::{MoveInfo, Position, Undo};
use super::rules::scramble;
use super::ruleset::Ruleset;

/// Each part of the state draws its keys from its own range of numbers, above those of the pieces.
pub(super) const RIGHTS_KEYS: u64 = 1 << 32;
pub(super) const DOUBLE_STEP_KEYS: u64 = 2 << 32;
pub(super) const HAND_KEYS: u64 = 4 << 32;
pub(super) const CHECK_KEYS: u64 = 5 << 32;
pub(super) const MID_TURN_KEYS: u64 = 6 << 32;
pub(super) const RULESET_KEYS: u64 = 1 << 63;
const TURN_KEYS: [u64; 8] = {
    let mut keys = [0; 8];
    let mut seat = 0;
    while seat < keys.len() {
        keys[seat] = scramble((3 << 32) + seat as u64);
        seat += 1;
    }
    keys
};

/// What the key changes by when the turn passes between two armies.
pub(super) const OTHER_TURN_KEY: u64 = TURN_KEYS[0] ^ TURN_KEYS[1];

pub(super) fn turn_key(seat: Seat) -> u64 {
    TURN_KEYS[seat.index()]
}

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    #[inline(always)]
    pub(super) fn play(&mut self, (mv, follow_up): (ChessMove, FollowUp), isa: Isa) {
        let info = if mv.is_simple() {
            let [from, to] = [mv.origin(), mv.target()].map(|cell| Cell::new(cell.place::<W>()));
            let (moved, captured) = (self.pieces.at(from), self.pieces.at(to));
            let info =
                MoveInfo { mv, moved, captured, second: Piece::NONE, from, victim_cell: to, follow_up };
            self.begin_move(info);
            self.shift(moved, from, to);
            self.update_rights(from, to);
            info
        } else {
            isa.run(
                #[inline(always)]
                |_| self.play_special(mv, follow_up),
            )
        };
        S::hand_over(self, Some(&info), isa);
    }

    #[inline(always)]
    fn play_special(&mut self, mv: ChessMove, follow_up: FollowUp) -> MoveInfo {
        let from = if mv.is_castling() { self.castling_king() } else { mv.origin() };
        let (moved, captured) = (self.dropped(mv).unwrap_or(self.pieces.at(from)), self.victim(mv));
        let (victim_cell, second) = (self.victim_cell(mv), self.second_victim(mv));
        let info = MoveInfo { mv, moved, captured, second, from, victim_cell, follow_up };
        self.begin_move(info);
        self.rearrange(mv, moved, from);
        if !mv.is_pass() {
            self.update_rights(from, mv.target());
        }
        info
    }

    /// All that comes before the piece moves.
    #[inline(always)]
    fn begin_move(&mut self, info: MoveInfo) {
        self.remember(info);
        self.forget_double_step();
        let state = &mut self.state;
        if info.captured == Piece::NONE {
            let [quiet, reversible] = self.rules.counts_kept(info.moved);
            state.quiet_plies = (state.quiet_plies + 1) & quiet;
            state.reversible_plies = (state.reversible_plies + 1) & reversible;
        } else {
            (state.quiet_plies, state.reversible_plies) = (0, 0);
            self.remove(info.captured, info.victim_cell);
        }
    }

    #[inline(always)]
    fn remember(&mut self, info: MoveInfo) {
        self.history.reserve(1);
        let (length, undo) =
            (self.history.len(), self.history.spare_capacity_mut().as_mut_ptr().cast::<Undo<W, S>>());
        // SAFETY: there is room for one more, and both its fields are written. `push` would copy the state twice.
        unsafe {
            (&raw mut (*undo).before).copy_from_nonoverlapping(&raw const self.state, 1);
            (&raw mut (*undo).info).write(info);
            self.history.set_len(length + 1);
        }
    }

    /// Wrong, but harmless, for a move that changes the rights or ends a double step, and with more than two armies.
    #[inline(always)]
    pub(super) fn likely_key(&self, mv: ChessMove) -> u64 {
        let (from, to) = (mv.origin(), mv.target());
        let (moved, captured) = (self.pieces.at(from), self.pieces.at(to));
        // The keys of `Piece::NONE` are 0.
        let pieces =
            self.rules.key(moved, from) ^ self.rules.key(captured, to) ^ self.rules.key(self.arrival(mv), to);
        self.state.key ^ pieces ^ S::change_of_key(self, mv, captured) ^ OTHER_TURN_KEY
    }

    /// Moves the pieces of a castling, a promotion, a drop, a capture en passant or a move of two steps.
    #[inline(always)]
    fn rearrange(&mut self, mv: ChessMove, moved: Piece, from: Cell) {
        let arrival = self.arrival(mv);
        if let Some(via) = mv.via().filter(|_| S::VARIANT) {
            self.update_rights(via, via);
            if self.second_victim(mv) != Piece::NONE {
                self.remove(self.second_victim(mv), mv.target());
            }
        }
        if self.dropped(mv).is_none() {
            self.remove(moved, from);
        }
        if mv.is_castling() {
            let partner = self.pieces.at(mv.origin());
            self.remove(partner, mv.origin());
            self.put(partner, mv.partner_target());
        }
        self.put(arrival, mv.target());
    }

    #[inline(always)]
    pub(super) fn take_back(&mut self, isa: Isa) {
        S::restore_armies(self);
        let Some(undo) = self.history.last() else { return };
        let MoveInfo { mv, moved, captured, from, .. } = undo.info;
        self.state = undo.before;
        if !mv.is_simple() {
            return isa.run(
                #[inline(always)]
                |_| self.take_back_special(),
            );
        }
        self.history.pop();
        self.pieces.shift(moved, self.rules.class(moved.kind()), mv.target(), from);
        if captured != Piece::NONE {
            self.pieces.put(captured, self.rules.class(captured.kind()), mv.target());
        }
    }

    #[inline(always)]
    fn take_back_special(&mut self) {
        let Some(undo) = self.history.pop() else { return };
        let MoveInfo { mv, moved, captured, second, from, victim_cell, .. } = undo.info;
        let (pieces, rules) = (&mut self.pieces, &*self.rules);
        let class = |piece: Piece| rules.class(piece.kind());
        let arrival = pieces.at(mv.target());
        pieces.remove(arrival, class(arrival), mv.target());
        if mv.is_castling() {
            let partner = pieces.at(mv.partner_target());
            pieces.remove(partner, class(partner), mv.partner_target());
            pieces.put(partner, class(partner), mv.origin());
        }
        if !S::VARIANT || mv.dropped().is_none() {
            pieces.put(moved, class(moved), from);
        }
        if S::VARIANT && second != Piece::NONE {
            pieces.put(second, class(second), mv.target());
        }
        if captured != Piece::NONE {
            pieces.put(captured, class(captured), victim_cell);
        }
    }

    /// Before a move changes more pieces than [`Self::take_back`] knows of.
    pub(super) fn take_snapshot(&mut self) {
        self.snapshots.push((self.history.len(), self.pieces.clone()));
    }

    #[inline(always)]
    pub(super) fn restore_snapshots(&mut self) {
        while let Some((_, pieces)) = self.snapshots.pop_if(|(plies, _)| *plies == self.history.len()) {
            self.pieces = pieces;
        }
    }

    #[inline(always)]
    pub(super) fn skip_turn(&mut self, isa: Isa) {
        let (nobody, nowhere) = (Piece::NONE, Cell::default());
        let info = MoveInfo {
            mv: ChessMove::NONE,
            moved: nobody,
            captured: nobody,
            second: nobody,
            from: nowhere,
            victim_cell: nowhere,
            follow_up: FollowUp::NONE,
        };
        self.remember(info);
        self.forget_double_step();
        self.state.reversible_plies = 0;
        S::hand_over(self, None, isa);
    }

    /// The ends of a pawn's quiet move, if it passes any cell.
    #[inline(always)]
    pub(super) fn pawn_push(&self, info: Option<&MoveInfo>) -> Option<(Cell, Cell)> {
        let info = info?;
        let (from, to) = (info.from, info.mv.target());
        let is_long = self.rules.long_steps(info.moved, from).has(to);
        (is_long && info.captured == Piece::NONE && info.mv.is_simple()).then_some((from, to))
    }

    #[inline(always)]
    pub(super) fn forget_double_step(&mut self) {
        if self.state.double_step.takers.any() {
            self.forget_double_steps_key();
        }
        self.state.double_step = DoubleStep::NONE;
    }

    #[cold]
    #[inline(never)]
    fn forget_double_steps_key(&mut self) {
        self.state.key ^= self.state.double_step.key();
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, piece: Piece, from: Cell, to: Cell) {
        let (class, change) =
            (self.rules.class(piece.kind()), self.rules.key(piece, from) ^ self.rules.key(piece, to));
        self.update_keys(class, change);
        self.pieces.shift(piece, class, from, to);
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, cell: Cell) {
        let class = self.rules.class(piece.kind());
        self.pieces.put(piece, class, cell);
        self.update_keys(class, self.rules.key(piece, cell));
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, piece: Piece, cell: Cell) {
        let class = self.rules.class(piece.kind());
        self.pieces.remove(piece, class, cell);
        self.update_keys(class, self.rules.key(piece, cell));
    }

    /// Puts a wall on an empty cell, or takes one away.
    pub(super) fn toggle_wall(&mut self, cell: Cell) {
        self.pieces.toggle_wall(cell);
        self.state.key ^= self.rules.key(Piece::WALL, cell);
    }

    /// For a position that is being set up.
    pub(super) fn place(&mut self, placed: &PlacedPiece) {
        let piece = Piece::new(placed.seat, Kind::new(placed.kind));
        if self.rules.variant.walls.is_some() && piece.kind() == Piece::WALL.kind() {
            self.toggle_wall(placed.cell);
        } else {
            self.put(piece, placed.cell);
        }
    }

    #[inline(always)]
    fn update_keys(&mut self, class: Class, change: u64) {
        self.state.key ^= change;
        self.state.pawn_key ^= if class == Class::Pawn { change } else { 0 };
    }
}
