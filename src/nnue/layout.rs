//! Which rows of a net a position turns on, in each seat's view of it.
//!
//! A view turns the board until its seat sits where the first does, and mirrors it if that brings its king to the
//! board's usual side. A piece then has a row for its cell, and another for where it stands from that king.

use anyboard_core::game::{COUNTS, Description, FeatureShape, Features};
use serde::{Deserialize, Serialize};

/// A count has a row for each of its first units.
const UNITS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub armies: usize,
    pub kinds: usize,
    pub layers: usize,
    pub counts: usize,
    /// One, for the side to move; or one for each seat, where more than two sides play.
    pub outputs: usize,
    /// By view: where each cell goes. Empty if the seats don't sit alike: then each view has rows of its own.
    pub turns: Vec<Vec<u16>>,
    /// Each cell's mirror image, or itself.
    pub mirror: Vec<u16>,
    /// By the king's cell, the cells near it. Each comes with the number of its offset.
    pub near: Vec<Vec<(u16, u8)>>,
    pub offsets: usize,
}

/// One seat's view, with its king on some cell.
#[derive(Clone, Debug)]
pub struct Perspective {
    /// By a piece's code: its number in this view. That of no piece stays as it is.
    pieces: [u8; 256],
    /// By a place of [`Features`], 64 at a time.
    places: Vec<[Place; 64]>,
    /// By seat.
    counts: [usize; 8],
}

/// The first of a place's rows for the cell, and for the offset from the king.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub of_cell: u32,
    pub of_offset: u32,
    /// 1 if it has rows for the offset.
    pub is_near: u32,
}

impl Layout {
    pub fn cells(&self) -> usize {
        self.mirror.len()
    }

    /// The places that may hold a piece.
    pub fn places(&self) -> usize {
        self.layers * self.cells()
    }

    /// Each place, and each offset from the king, has a row for each of these.
    pub fn pieces(&self) -> usize {
        self.armies * self.kinds
    }

    fn rows_of_bank(&self) -> usize {
        (self.places() + self.offsets) * self.pieces() + self.armies * self.counts * UNITS
    }

    pub fn rows(&self) -> usize {
        self.rows_of_bank() * if self.turns.is_empty() { self.armies } else { 1 }
    }

    pub fn most_rows_on(&self) -> usize {
        2 * self.places() + self.armies * self.counts * UNITS
    }

    /// The place and the piece that a row is for. Offsets from the king follow the places.
    pub fn meaning(&self, row: usize) -> Option<(usize, usize)> {
        let row = row % self.rows_of_bank();
        Some((row / self.pieces(), row % self.pieces()))
            .filter(|&(place, _)| place < self.places() + self.offsets)
    }

    pub fn view(&self, seat: usize, king: usize) -> Perspective {
        let turned = |cell: usize| self.turns.get(seat).map_or(cell, |turn| turn[cell].into());
        let mirrors = usize::from(self.mirror[turned(king)]) > turned(king);
        let seen = |cell| if mirrors { self.mirror[turned(cell)].into() } else { turned(cell) };
        let bank = if self.turns.is_empty() { seat * self.rows_of_bank() } else { 0 };
        let first_row = |place: usize| (bank + place * self.pieces()) as u32;
        let place = |place: usize| {
            let (layer, cell) = (place / self.cells(), seen(place % self.cells()));
            let near = self.near[seen(king)].iter().find(|near| usize::from(near.0) == cell && layer == 0);
            Place {
                of_cell: first_row(layer * self.cells() + cell),
                of_offset: near.map_or(0, |near| first_row(self.places() + usize::from(near.1))),
                is_near: near.is_some().into(),
            }
        };
        let place = |it| if it < self.places() { place(it) } else { Place::default() };
        let from_here = |other: usize| (other + self.armies - seat) % self.armies;
        let first_count = first_row(self.places() + self.offsets) as usize;
        Perspective {
            pieces: std::array::from_fn(|code| {
                let (owner, kind) = Features::decode(code as u8, self.kinds);
                if code as u8 == Features::EMPTY {
                    Features::EMPTY
                } else {
                    (from_here(owner) * self.kinds + kind) as u8
                }
            }),
            places: (0..self.places().div_ceil(64))
                .map(|word| std::array::from_fn(|at| place(64 * word + at)))
                .collect(),
            counts: std::array::from_fn(|owner| first_count + from_here(owner) * self.counts * UNITS),
        }
    }

    /// Whether its tables keep within their bounds, which those from a file may not.
    pub fn is_sound(&self) -> bool {
        let cells = self.cells();
        let is_map = |map: &Vec<u16>| map.len() == cells && map.iter().all(|&cell| usize::from(cell) < cells);
        (2..8).contains(&self.armies)
            && (1..=Features::KINDS).contains(&self.kinds)
            && self.armies * Features::stride(self.kinds) < 256
            && self
                .layers
                .checked_mul(cells)
                .is_some_and(|it| (1..=Features::BLANK.pieces.len()).contains(&it))
            && self.counts <= COUNTS
            && self.offsets <= 256
            && [1, self.armies].contains(&self.outputs)
            && [0, self.armies].contains(&self.turns.len())
            && self.turns.iter().chain([&self.mirror]).all(is_map)
            && self.near.len() == cells
            && self.near.iter().flatten().all(|&(_, offset)| usize::from(offset) < self.offsets)
    }

    pub fn fits(&self, description: &Description, feature_shape: FeatureShape) -> bool {
        (self.armies, self.kinds, self.cells(), self.layers, self.counts)
            == (
                description.armies,
                description.kinds.len(),
                description.board.size(),
                feature_shape.layers,
                feature_shape.counts,
            )
    }
}

impl Perspective {
    /// A piece's row for its cell, and any for its offset from the king.
    #[inline(always)]
    pub fn rows_of(&self, place: usize, code: u8) -> (usize, Option<usize>) {
        let (place, piece) = (self.places.as_flattened()[place], usize::from(self.number(code)));
        (place.of_cell as usize + piece, (place.is_near != 0).then_some(place.of_offset as usize + piece))
    }

    #[inline(always)]
    pub(crate) fn places(&self) -> &[[Place; 64]] {
        &self.places
    }

    #[inline(always)]
    pub(crate) fn number(&self, code: u8) -> u8 {
        self.pieces[usize::from(code)]
    }

    /// The rows that a count of `high` has, and one of `low` hasn't.
    #[inline(always)]
    pub fn units(&self, seat: usize, count: usize, low: u8, high: u8) -> std::ops::Range<usize> {
        let first = self.counts[seat] + count * UNITS;
        first + usize::from(low).min(UNITS)..first + usize::from(high).min(UNITS)
    }
}
