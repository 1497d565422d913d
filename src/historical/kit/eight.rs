//! The 8×8 board as one word: a1 is bit 0, b1 is bit 1 and h8 is bit 63.

use anyboard_core::board::Cell;
use anyboard_core::game::{Diagram, Seat};

pub const D4: usize = 27;
pub const FILE_A: u64 = 0x0101_0101_0101_0101;
pub const FILE_H: u64 = FILE_A << 7;
pub const RANK_1: u64 = 0xff;
pub const RANK_8: u64 = RANK_1 << 56;
/// The rank on which each of two sides promotes.
pub const FAR_RANKS: [u64; 2] = [RANK_8, RANK_1];

/// Directions. The first four are straight, and `direction ^ 2` is the opposite one.
pub const NORTH: usize = 0;
pub const EAST: usize = 1;
pub const SOUTH: usize = 2;
pub const WEST: usize = 3;
const STEPS: [(i32, i32); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

pub static KING: [u64; 64] = leaps(&STEPS);
pub static KNIGHT: [u64; 64] =
    leaps(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);

static RAYS: [[u64; 64]; 8] = {
    let mut rays = [[0; 64]; 8];
    let mut entry = 0;
    while entry < 8 * 64 * 7 {
        let (direction, cell, distance) = (entry % 8, entry / 8 % 64, (entry / 512 + 1) as i32);
        rays[direction][cell] |= offset(cell, STEPS[direction].0 * distance, STEPS[direction].1 * distance);
        entry += 1;
    }
    rays
};

/// The cell so many files and ranks away, as a set that is empty if that is off the board.
const fn offset(cell: usize, files: i32, ranks: i32) -> u64 {
    let (file, rank) = (cell as i32 % 8 + files, cell as i32 / 8 + ranks);
    if file >= 0 && file < 8 && rank >= 0 && rank < 8 { 1 << (8 * rank + file) } else { 0 }
}

/// For each cell, those that lie at these offsets from it.
pub const fn leaps(offsets: &[(i32, i32)]) -> [u64; 64] {
    let mut table = [0; 64];
    let mut entry = 0;
    while entry < 64 * offsets.len() {
        table[entry % 64] |= offset(entry % 64, offsets[entry / 64].0, offsets[entry / 64].1);
        entry += 1;
    }
    table
}

/// Each cell of a set, moved one step in a straight direction.
#[inline(always)]
pub fn step(set: u64, direction: usize) -> u64 {
    match direction {
        NORTH => set << 8,
        EAST => (set & !FILE_H) << 1,
        SOUTH => set >> 8,
        _ => (set & !FILE_A) >> 1,
    }
}

/// The cells diagonally ahead of a set's, looking in a straight direction.
#[inline(always)]
pub fn forks(set: u64, direction: usize) -> u64 {
    let ahead = step(set, direction);
    step(ahead, direction ^ 1) | step(ahead, direction ^ 3)
}

/// The cells in a direction, up to and with the first that is occupied.
#[inline(always)]
pub fn ray(from: usize, direction: usize, occupied: u64) -> u64 {
    let rays = &RAYS[direction];
    let blockers = rays[from] & occupied;
    // No ray leaves the corner that it runs towards, so that corner stands in for a missing blocker.
    let is_rising = matches!(direction, 0 | 1 | 4 | 7);
    let first = if is_rising { (blockers | 1 << 63).trailing_zeros() } else { (blockers | 1).ilog2() };
    rays[from] ^ rays[first as usize]
}

#[inline(always)]
pub fn straight(from: usize, occupied: u64) -> u64 {
    ray(from, 0, occupied) | ray(from, 1, occupied) | ray(from, 2, occupied) | ray(from, 3, occupied)
}

#[inline(always)]
pub fn diagonal(from: usize, occupied: u64) -> u64 {
    ray(from, 4, occupied) | ray(from, 5, occupied) | ray(from, 6, occupied) | ray(from, 7, occupied)
}

/// The whole ray from one cell that passes another. Empty if they share no line.
#[inline(always)]
pub fn beam(from: usize, through: usize) -> u64 {
    RAYS.iter().map(|rays| rays[from]).find(|ray| ray >> through & 1 != 0).unwrap_or(0)
}

/// The cells between two on a line.
#[inline(always)]
pub fn between(from: usize, to: usize) -> u64 {
    beam(from, to) & beam(to, from)
}

/// The way in which the pieces of one of two seats advance.
#[inline(always)]
pub fn forward(seat: Seat) -> usize {
    if seat.index() == 0 { NORTH } else { SOUTH }
}

pub fn name(cell: usize) -> String {
    format!("{}{}", char::from(b'a' + cell as u8 % 8), cell / 8 + 1)
}

/// The diagram of a piece on [`D4`].
pub fn diagram(quiet: u64, captures: u64) -> Diagram {
    Diagram { from: Cell::new(D4), quiet: super::cells(quiet), captures: super::cells(captures) }
}

/// In a king's steps.
#[inline(always)]
pub fn distance(from: usize, to: usize) -> i32 {
    (from % 8).abs_diff(to % 8).max((from / 8).abs_diff(to / 8)) as i32
}

/// From 0 in a corner to 6 in the middle.
#[inline(always)]
pub fn centrality(cell: usize) -> i32 {
    let (file, rank) = (cell % 8, cell / 8);
    (file.min(7 - file) + rank.min(7 - rank)) as i32
}
