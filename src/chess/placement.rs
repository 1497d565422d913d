//! What stands where, both as sets of cells and cell by cell.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::game::Seat;

use super::piece::{Class, Kind, MAX_KINDS, Piece};

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Placement<const W: usize> {
    by_kind: [Bitboard<W>; MAX_KINDS],
    by_seat: [Bitboard<W>; 8],
    by_class: [Bitboard<W>; 4],
    occupied: Bitboard<W>,
    by_cell: [[Piece; 64]; W],
}

impl<const W: usize> Placement<W> {
    pub const EMPTY: Self = Self {
        by_kind: [Bitboard::EMPTY; MAX_KINDS],
        by_seat: [Bitboard::EMPTY; 8],
        by_class: [Bitboard::EMPTY; 4],
        occupied: Bitboard::EMPTY,
        by_cell: [[Piece::NONE; 64]; W],
    };

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> Piece {
        self.by_cell.as_flattened()[cell.place::<W>()]
    }

    #[inline(always)]
    pub(super) fn copy_codes(&self, codes: &mut [u8], stride: usize) {
        for (code, piece) in codes.iter_mut().zip(self.by_cell.as_flattened()) {
            *code = piece.code(stride);
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard<W> {
        self.occupied
    }

    #[inline(always)]
    pub fn of_seat(&self, seat: Seat) -> Bitboard<W> {
        self.by_seat[seat.index()]
    }

    #[inline(always)]
    pub fn of_kind(&self, kind: Kind) -> Bitboard<W> {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    pub fn of_kinds(&self, kinds: &[Kind]) -> Bitboard<W> {
        let mut cells = Bitboard::EMPTY;
        for &kind in kinds {
            cells |= self.of_kind(kind);
        }
        cells
    }

    #[inline(always)]
    pub fn of_class(&self, class: Class) -> Bitboard<W> {
        self.by_class[class as usize]
    }

    #[inline(always)]
    pub(super) fn by_kind(&self) -> &[Bitboard<W>; MAX_KINDS] {
        &self.by_kind
    }

    #[inline(always)]
    pub fn king(&self, seat: Seat) -> Cell {
        (self.of_class(Class::Royal) & self.of_seat(seat)).first().unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, class: Class, cell: Cell) {
        self.toggle(piece, class, Bitboard::single(cell));
        self.by_cell.as_flattened_mut()[cell.place::<W>()] = piece;
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, piece: Piece, class: Class, cell: Cell) {
        self.toggle(piece, class, Bitboard::single(cell));
        self.by_cell.as_flattened_mut()[cell.place::<W>()] = Piece::NONE;
    }

    #[inline(always)]
    pub(super) fn toggle_wall(&mut self, cell: Cell) {
        self.by_kind[Piece::WALL.kind().index()] ^= Bitboard::single(cell);
        self.occupied ^= Bitboard::single(cell);
        self.by_cell.as_flattened_mut()[cell.place::<W>()] =
            if self.occupied.has(cell) { Piece::WALL } else { Piece::NONE };
    }

    /// Between two armies: the occupied cells without the walls.
    #[inline(always)]
    pub fn armies(&self) -> Bitboard<W> {
        self.by_seat[0] | self.by_seat[1]
    }

    /// Between two armies.
    #[inline(always)]
    pub fn walls(&self) -> Bitboard<W> {
        self.occupied ^ self.armies()
    }

    /// Moves a piece to another cell, which is empty.
    #[inline(always)]
    pub(super) fn shift(&mut self, piece: Piece, class: Class, from: Cell, to: Cell) {
        self.toggle(piece, class, Bitboard::single(from).with(to));
        self.by_cell.as_flattened_mut()[from.place::<W>()] = Piece::NONE;
        self.by_cell.as_flattened_mut()[to.place::<W>()] = piece;
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, class: Class, cells: Bitboard<W>) {
        self.by_kind[piece.kind().index()] ^= cells;
        self.by_seat[piece.seat().index()] ^= cells;
        self.by_class[class as usize] ^= cells;
        self.occupied ^= cells;
    }
}
