//! Reverse tables: from where each kind of piece would attack a cell on an empty board.

use anyboard_core::board::{Bitboard, ByCell, Cell};
use anyboard_core::cpu::keep_scalar;
use anyboard_core::game::Seat;

use super::piece::{Kind, MAX_KINDS, Piece};
use super::placement::Placement;
use super::rules::Rules;

/// Kinds are taken this many at a time, which the compiler turns into vector instructions.
const LANES: usize = 8;
const CHUNKS: usize = MAX_KINDS / LANES;

#[derive(Debug, Default)]
#[repr(align(64))]
struct Lanes<const W: usize>([Bitboard<W>; LANES]);

/// A set of cells for each piece and target cell.
#[derive(Debug)]
pub struct Origins<const W: usize> {
    /// By a piece's index, over [`LANES`].
    sets: [ByCell<Lanes<W>, W>; Piece::COUNT / LANES],
    seats: usize,
    /// How many each seat uses.
    chunks: usize,
}

impl<const W: usize> Default for Origins<W> {
    fn default() -> Self {
        let blank = ByCell::default();
        Self { sets: std::array::from_fn(|_| blank.clone()), seats: 0, chunks: 0 }
    }
}

impl<const W: usize> Origins<W> {
    /// `sets_of` gives a piece's set for each cell.
    fn new(rules: &Rules<W>, seats: usize, sets_of: &dyn Fn(Piece) -> Vec<Bitboard<W>>) -> Self {
        let kinds: Vec<_> = rules.kinds().collect();
        let mut origins = Self { seats, chunks: kinds.len().div_ceil(LANES), ..Self::default() };
        for seat in (0..seats).map(Seat::new) {
            for kinds in kinds.chunks(LANES) {
                let sets: Vec<_> = kinds.iter().map(|&kind| sets_of(Piece::new(seat, kind))).collect();
                let set =
                    |lane: usize, cell: usize| sets.get(lane).map_or(Bitboard::EMPTY, |sets| sets[cell]);
                origins.sets[Piece::new(seat, kinds[0]).index() / LANES] = (0..rules.board().size())
                    .map(|cell| Lanes(std::array::from_fn(|lane| set(lane, cell))))
                    .collect();
            }
        }
        origins
    }

    pub fn of_attacks(rules: &Rules<W>) -> Self {
        Self::new(rules, rules.description.armies, &|piece| {
            let mut sets = vec![Bitboard::EMPTY; rules.board().size()];
            for from in rules.board().cells() {
                for to in rules.attack_span(piece, from) {
                    sets[to.index()] |= Bitboard::single(from);
                }
            }
            sets
        })
    }

    /// Of attacks on the cells to which a king on the target may step.
    pub fn near_king(&self, rules: &Rules<W>) -> Self {
        let kings = || rules.description.all_seats().map(|seat| Piece::new(seat, rules.king));
        let steps = |cell| kings().fold(Bitboard::EMPTY, |steps, king| steps | rules.quiet_span(king, cell));
        let steps: Vec<_> = rules.board().cells().map(steps).collect();
        Self::new(rules, self.seats, &|piece| {
            let near = |steps: &Bitboard<W>| {
                steps.into_iter().fold(Bitboard::EMPTY, |all, to| all | *self.set(piece, to))
            };
            steps.iter().map(near).collect()
        })
    }

    /// The first seat's table, whose sets hold those of every seat.
    pub fn merged(&self, rules: &Rules<W>) -> Self {
        let of_all = |kind: Kind, cell| {
            (0..self.seats)
                .fold(Bitboard::EMPTY, |all, seat| all | *self.set(Piece::new(Seat::new(seat), kind), cell))
        };
        Self::new(rules, 1, &|piece| rules.board().cells().map(|cell| of_all(piece.kind(), cell)).collect())
    }

    #[inline(always)]
    pub fn set(&self, piece: Piece, target: Cell) -> &Bitboard<W> {
        &self.sets[piece.index() / LANES][target].0[piece.index() % LANES]
    }

    /// The pieces, of any seat, that stand on a cell of their kind's set for this seat.
    #[inline(always)]
    pub fn pieces(&self, pieces: &Placement<W>, seat: Seat, target: Cell) -> Bitboard<W> {
        let (sets, kinds) =
            (&self.sets.as_chunks::<CHUNKS>().0[seat.index()], pieces.by_kind().as_chunks().0);
        let mut found = sets[0][target].meeting(&kinds[0]);
        for chunk in 1..self.chunks {
            found |= sets[chunk % CHUNKS][target].meeting(&kinds[chunk % CHUNKS]);
            keep_scalar();
        }
        found
    }
}

impl<const W: usize> Lanes<W> {
    #[inline(always)]
    fn meeting(&self, kinds: &[Bitboard<W>; LANES]) -> Bitboard<W> {
        let mut found = Bitboard::EMPTY;
        for (&set, &pieces) in self.0.iter().zip(kinds) {
            found |= set & pieces;
        }
        found
    }
}
