//! The towers, and how a move changes them.

use anyboard_core::game::{Move, Seat};

use super::piece::{MovePattern, Piece};
use crate::kit::eight::{self, FAR_RANKS, KING, KNIGHT};
use crate::kit::{Snapshot, members, scramble};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TavreliMove {
    pub from: usize,
    pub to: usize,
    /// How many pieces are lifted, or [`WHOLE`].
    pub lift: usize,
}

/// Lifts a tower of any height, so that what search learns of a move outlasts a change of height.
pub const WHOLE: usize = 0;

impl From<Move> for TavreliMove {
    #[inline(always)]
    fn from(Move(bits): Move) -> Self {
        Self { from: bits as usize % 64, to: (bits >> 6) as usize % 64, lift: (bits >> 12) as usize }
    }
}

impl From<TavreliMove> for Move {
    #[inline(always)]
    fn from(mv: TavreliMove) -> Self {
        Self((mv.from | mv.to << 6 | mv.lift << 12) as u32)
    }
}

/// A tower is a list that runs down from its top piece, so that moving any part of it changes one link.
#[derive(Clone, Copy, Debug)]
pub struct State {
    tops: [Piece; 64],
    heights: [u8; 64],
    below: [Piece; 32],
    /// The towers that each side owns, and those of each move pattern.
    sides: [u64; 2],
    patterns: [u64; MovePattern::COUNT],
    /// The towers whose top is a promoted ratnik. No other can be.
    pub promoted: u64,
    /// The towers whose bottom is a ratnik that may still step twice, or a rook that may still castle.
    pub unmoved: u64,
    /// The cell that a double step has just passed, if any.
    pub passed: u64,
    pub checkers: u64,
    /// A key of every piece, with its cell and its level.
    towers_key: u64,
    pub key: u64,
    pub quiet_plies: u32,
    pub round: u32,
    pub turn: Seat,
}

impl Snapshot for State {
    fn mark(&self) -> Option<u64> {
        Some(self.key)
    }
}

#[inline(always)]
fn key_of(piece: Piece, cell: usize, level: usize) -> u64 {
    scramble((piece.kind() << 12 | piece.seat().index() << 11 | level << 6 | cell) as u64)
}

impl State {
    pub fn empty() -> Self {
        Self {
            tops: [Piece::default(); _],
            heights: [0; _],
            below: [Piece::default(); _],
            sides: [0; _],
            patterns: [0; _],
            promoted: 0,
            unmoved: 0,
            passed: 0,
            checkers: 0,
            towers_key: 0,
            key: 0,
            quiet_plies: 0,
            round: 1,
            turn: Seat::new(0),
        }
    }

    #[inline(always)]
    pub fn of(&self, seat: Seat) -> u64 {
        self.sides[seat.index() % 2]
    }

    #[inline(always)]
    pub fn with_pattern(&self, pattern: MovePattern) -> u64 {
        self.patterns[pattern as usize]
    }

    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub fn volkhv(&self, seat: Seat) -> usize {
        (self.of(seat) & self.with_pattern(MovePattern::Volkhv)).trailing_zeros() as usize % 64
    }

    #[inline(always)]
    pub fn height(&self, cell: usize) -> usize {
        self.heights[cell].into()
    }

    /// The pieces on a cell, from the top down.
    #[inline(always)]
    pub fn tower(&self, cell: usize) -> impl Iterator<Item = Piece> + Clone {
        std::iter::successors(Some(self.tops[cell]), |piece| Some(self.below[piece.index()]))
            .take(self.height(cell))
    }

    /// The move pattern of an occupied cell's tower.
    #[inline(always)]
    pub fn pattern(&self, cell: usize) -> MovePattern {
        self.tops[cell].pattern(self.promoted >> cell & 1 != 0)
    }

    /// The towers that slide along ranks and files, and those that slide along diagonals.
    #[inline(always)]
    pub fn sliders(&self) -> (u64, u64) {
        let both = self.with_pattern(MovePattern::Knyaz) | self.with_pattern(MovePattern::Helgi);
        (both | self.with_pattern(MovePattern::Ratoborets), both | self.with_pattern(MovePattern::Luchnik))
    }

    /// A seat's towers that attack a cell.
    #[inline(always)]
    pub fn attackers(&self, cell: usize, seat: Seat, occupied: u64) -> u64 {
        let (straight, diagonal) = self.sliders();
        let attackers = eight::straight(cell, occupied) & straight
            | eight::diagonal(cell, occupied) & diagonal
            | KNIGHT[cell]
                & (self.with_pattern(MovePattern::Vsadnik) | self.with_pattern(MovePattern::Helgi))
            | KING[cell] & self.with_pattern(MovePattern::Volkhv)
            | MovePattern::Ratnik.attacks(seat.opponent(), cell, 0) & self.with_pattern(MovePattern::Ratnik);
        attackers & self.of(seat)
    }

    /// Takes a cell out of the sets, before its top changes. A promoted top turns back.
    #[inline(always)]
    fn hide(&mut self, cell: usize) {
        let others = !(1 << cell);
        self.patterns[self.pattern(cell) as usize] &= others;
        self.sides = self.sides.map(|side| side & others);
        self.promoted &= others;
    }

    /// Enters a cell's top in the sets, and promotes it if that is due.
    #[inline(always)]
    fn show(&mut self, cell: usize, is_promoted: bool) {
        if self.height(cell) > 0 {
            let top = self.tops[cell];
            self.promoted |= u64::from(is_promoted || top.promotes_on(cell)) << cell;
            self.patterns[self.pattern(cell) as usize] |= 1 << cell;
            self.sides[top.seat().index() % 2] |= 1 << cell;
        }
    }

    /// Puts a piece that is not on the board yet on top of a cell.
    pub fn add(&mut self, cell: usize, piece: Piece, is_promoted: bool) {
        self.hide(cell);
        self.towers_key ^= key_of(piece, cell, self.height(cell));
        self.below[piece.index()] = std::mem::replace(&mut self.tops[cell], piece);
        self.heights[cell] += 1;
        self.show(cell, is_promoted);
    }

    #[inline(always)]
    fn carry(&mut self, from: usize, to: usize, lift: usize) {
        let is_promoted = self.promoted >> from & 1 != 0;
        self.hide(from);
        self.hide(to);
        let lift = if lift == WHOLE { self.height(from) } else { lift };
        let (left, found) = (self.height(from) - lift, self.height(to));
        let (top, mut lowest, mut next) = (self.tops[from], self.tops[from], self.tops[from]);
        for level in (0..lift).rev() {
            (lowest, next) = (next, self.below[next.index()]);
            self.towers_key ^= key_of(lowest, from, left + level) ^ key_of(lowest, to, found + level);
        }
        self.below[lowest.index()] = self.tops[to];
        (self.tops[from], self.tops[to]) = (next, top);
        (self.heights[from], self.heights[to]) = (left as u8, (found + lift) as u8);
        self.unmoved &= !(u64::from(left == 0) << from);
        self.show(from, false);
        self.show(to, is_promoted);
    }

    #[inline(always)]
    pub fn is_en_passant(&self, mv: TavreliMove) -> bool {
        self.passed >> mv.to & 1 != 0
            && self.pattern(mv.from) == MovePattern::Ratnik
            && mv.from % 8 != mv.to % 8
    }

    #[inline(always)]
    pub fn is_castling(&self, mv: TavreliMove) -> bool {
        mv.from.abs_diff(mv.to) == 2 && self.pattern(mv.from) == MovePattern::Volkhv
    }

    /// Moves the pieces, and nothing else.
    #[inline(always)]
    pub fn shift(&mut self, mv: TavreliMove) {
        if self.is_en_passant(mv) {
            self.carry(mv.to ^ 8, mv.to, 1);
        } else if self.is_castling(mv) {
            self.carry(if mv.to > mv.from { mv.to + 1 } else { mv.to - 2 }, mv.from.midpoint(mv.to), WHOLE);
        }
        self.carry(mv.from, mv.to, mv.lift);
    }

    pub fn play(&mut self, mv: TavreliMove) {
        let (pattern, them) = (self.pattern(mv.from), self.turn.opponent());
        let is_progress = pattern == MovePattern::Ratnik || self.of(them) >> mv.to & 1 != 0;
        self.quiet_plies = if is_progress { 0 } else { self.quiet_plies + 1 };
        self.round += self.turn.index() as u32;
        self.shift(mv);
        if pattern == MovePattern::Volkhv {
            self.unmoved &= !FAR_RANKS[them.index() % 2];
        }
        let is_double_step = pattern == MovePattern::Ratnik && mv.from.abs_diff(mv.to) == 16;
        self.begin_turn(them, u64::from(is_double_step) << mv.from.midpoint(mv.to));
    }

    #[inline(always)]
    pub fn begin_turn(&mut self, turn: Seat, passed: u64) {
        (self.turn, self.passed) = (turn, passed);
        self.checkers = self.attackers(self.volkhv(turn), turn.opponent(), self.occupied());
        // As in chess, a right to take en passant that cannot be used is none.
        let mut usable = 0;
        if passed != 0 {
            self.en_passant_moves(&mut |_, _, targets| usable |= targets);
        }
        let rights = self.unmoved | usable | (turn.index() as u64) << 32;
        self.key = self.towers_key ^ scramble(!self.promoted) ^ scramble(rights).rotate_left(32);
    }

    pub fn towers(&self, seat: Seat) -> impl Iterator<Item = usize> {
        members(self.of(seat))
    }
}
