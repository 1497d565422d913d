//! The board of 8×16 cells as one wide word, with a1 as bit 0, and how the three shapes move on it.

use crate::kit::eight::{EAST, NORTH, SOUTH};

pub type Cells = u128;

pub const SIZE: usize = 128;
const FILE_A: Cells = Cells::MAX / 0xff;
/// Where each side must make its triumph: the other's six ranks.
pub const CAMPS: [Cells; 2] = [Cells::MAX << 80, Cells::MAX >> 80];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Round,
    Triangle,
    Square,
}

/// By shape and cell: where it could march on an empty board.
static RANGES: [[Cells; SIZE]; 3] = table([&[(1, 1)], &[(2, 0)], &[(3, 0)]]);
/// By shape and cell: from where it can be shut in.
static WALLS: [[Cells; SIZE]; 3] = table([&[(1, 1)], &[(1, 0), (2, 0)], &[(1, 0), (2, 0), (3, 0)]]);

/// Each offset counts in all four of its quarter turns.
const fn table(offsets: [&[(i32, i32)]; 3]) -> [[Cells; SIZE]; 3] {
    let mut table = [[0; SIZE]; 3];
    let mut entry = 0;
    while entry < 3 * SIZE * 4 * 3 {
        let (shape, cell, turn, index) = (entry % 3, entry / 3 % SIZE, entry / 384 % 4, entry / 1536);
        if index < offsets[shape].len() {
            let (x, y) = offsets[shape][index];
            if let Some(target) = offset(cell, [(x, y), (-y, x), (-x, -y), (y, -x)][turn]) {
                table[shape][cell] |= 1 << target;
            }
        }
        entry += 1;
    }
    table
}

/// The cell so many files and ranks away.
#[inline(always)]
pub const fn offset(cell: usize, (files, ranks): (i32, i32)) -> Option<usize> {
    let (file, rank) = (cell as i32 % 8 + files, cell as i32 / 8 + ranks);
    if file >= 0 && file < 8 && rank >= 0 && rank < 16 { Some((8 * rank + file) as usize) } else { None }
}

pub const DIRECTIONS: [(i32, i32); 8] =
    [(0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, -1), (-1, 1)];

#[inline(always)]
pub fn has(set: Cells, cell: usize) -> bool {
    set >> (cell % SIZE) & 1 != 0
}

#[inline(always)]
pub fn members(mut set: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize % SIZE);
        set &= set.wrapping_sub(1);
        member
    })
}

#[inline(always)]
fn step(set: Cells, direction: usize) -> Cells {
    match direction {
        NORTH => set << 8,
        EAST => (set & !(FILE_A << 7)) << 1,
        SOUTH => set >> 8,
        _ => (set & !FILE_A) >> 1,
    }
}

impl Shape {
    pub const ALL: [Self; 3] = [Self::Round, Self::Triangle, Self::Square];

    #[inline(always)]
    pub fn range(self, cell: usize) -> Cells {
        RANGES[self as usize][cell % SIZE]
    }

    /// The shape whose march leads from one cell to another. None for a flight.
    #[inline(always)]
    pub fn of_march(from: usize, to: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| has(shape.range(from), to))
    }

    /// Whether the cells that a march passes are empty.
    #[inline(always)]
    pub fn is_clear(self, from: usize, to: usize, occupied: Cells) -> bool {
        let (low, high) = (from.min(to), from.max(to));
        let stride = if high - low < 8 { 1 } else { 8 };
        self == Self::Round || !has(occupied, low + stride) && !has(occupied, high - stride)
    }

    /// The cells that it reaches from any of some cells, occupied or not, and the empty ones to which it can fly.
    #[inline(always)]
    pub fn moves(self, from: Cells, empty: Cells) -> (Cells, Cells) {
        if self == Self::Round {
            let aside = step(from, EAST) | step(from, EAST ^ 2);
            return (step(aside, NORTH) | step(aside, SOUTH), 0);
        }
        let (mut reach, mut flights) = (0, 0);
        for direction in 0..4 {
            let mut end = step(step(from, direction) & empty, direction);
            if self == Self::Square {
                end = step(end & empty, direction);
            }
            reach |= end;
            flights |= step(end & empty, direction ^ 1) | step(end & empty, direction ^ 3);
        }
        (reach, flights & empty)
    }

    /// The cells of the pieces that a piece on a cell could help to shut in, whatever their shapes.
    #[inline(always)]
    pub fn within_siege(cell: usize) -> Cells {
        WALLS[0][cell % SIZE] | WALLS[2][cell % SIZE]
    }

    /// The cells from which one more piece might complete a siege of a piece of this shape.
    #[inline(always)]
    pub fn gaps_in_siege(self, cell: usize, besiegers: Cells) -> Cells {
        let wall = WALLS[self as usize][cell % SIZE];
        if members(wall & besiegers).nth(2).is_some() { wall } else { 0 }
    }

    /// The four of `besiegers` that shut in a piece of this shape, if they do.
    #[inline(always)]
    pub fn siege(self, cell: usize, besiegers: Cells, occupied: Cells) -> Option<Cells> {
        let near = WALLS[self as usize][cell % SIZE] & besiegers;
        // Most pieces have fewer than four enemies near.
        members(near).nth(3)?;
        if self == Self::Round {
            return Some(near);
        }
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().try_fold(0, |wall, (files, ranks)| {
            let mut line =
                (1..=self as i32 + 1).map_while(|steps| offset(cell, (files * steps, ranks * steps)));
            line.find(|&cell| has(occupied, cell))
                .filter(|&cell| has(near, cell))
                .map(|cell| wall | 1 << cell)
        })
    }
}
