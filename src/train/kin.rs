//! Which terms learn from each other.
//!
//! Self-play on a CPU gives few samples for so many terms. So a fit moves groups of terms: the same piece on the same rank,
//! say, or all the terms that have some flag. The wider a group, the further it may move on the same evidence.

use ahash::AHashMap;
use anyboard_core::board::{Board, Cell};
use anyboard_eval::likenesses;
use anyboard_eval::terms::{Columns, Family, Lines, Terms};
use anyboard_nnue::Layout;

/// How far a group is expected to move, in hundredths of a pawn: one term, a few, and all of a kind's.
const NARROW: f32 = 8.0;
const MIDDLING: f32 = 14.0;
const WIDE: f32 = 50.0;
/// The outputs are held back by nothing.
const FREE: f32 = 1e4;

pub struct Kinship {
    /// By term: its groups, each with how much the term moves with it.
    pub groups: Vec<Vec<(usize, f32)>>,
    /// By group.
    pub spreads: Vec<f32>,
}

/// A group that a term is in: what its members share, its spread and the term's weight.
type Tie = ([usize; 2], f32, f32);

impl Kinship {
    pub fn new(terms: &Terms, layout: &Layout, board: &Board) -> Self {
        let (mut kinship, mut known) = (Self { groups: Vec::new(), spreads: Vec::new() }, AHashMap::new());
        for &family in Family::ALL {
            for (line, column) in terms.grid(family) {
                let ties = match family.shape() {
                    _ if family == Family::Outputs => vec![([line, 0], FREE, 1.0)],
                    (_, Columns::Cells) => of_cell(layout, board, line, column),
                    (_, Columns::Bearings) => of_bearing(line, column),
                    (lines, Columns::Count(_)) => of_count(lines, line, column),
                    (lines, Columns::Flags(flags)) => of_flags(lines, terms.kinds, flags, line, column),
                };
                let ties = ties.into_iter().enumerate().filter(|&(_, (_, _, weight))| weight != 0.0);
                let groups = ties.map(|(sort, (shared, spread, weight))| {
                    let group = *known.entry((family, sort, shared)).or_insert_with(|| {
                        kinship.spreads.push(spread);
                        kinship.spreads.len() - 1
                    });
                    (group, weight)
                });
                let groups = groups.collect();
                kinship.groups.push(groups);
            }
        }
        kinship
    }
}

fn of_cell(layout: &Layout, board: &Board, piece: usize, cell: usize) -> Vec<Tie> {
    let (seat, kind) = (piece / layout.kinds, piece % layout.kinds);
    // Seats that sit alike are one.
    let (piece, cell) = layout.turns.get(seat).map_or((piece, cell), |turn| (kind, turn[cell].into()));
    let folded = Cell::new(cell.min(layout.mirror[cell].into()));
    let offset = board.offset(folded);
    let [across, ahead, out] = [offset.x, offset.y, offset.length()].map(|length| (length + 100.26) as usize);
    let alike = [folded.index(), across, ahead, out].map(|shared| ([piece, shared], MIDDLING, 1.0));
    [([piece, cell], NARROW, 1.0), ([kind, 0], WIDE, 1.0)].into_iter().chain(alike).collect()
}

fn of_bearing(kind: usize, bearing: usize) -> Vec<Tie> {
    let [mirrored, distance] = likenesses(bearing);
    vec![
        ([kind, bearing], NARROW, 1.0),
        ([kind, mirrored], NARROW, 1.0),
        ([kind, distance], MIDDLING, 1.0),
        ([0, mirrored], NARROW, 1.0),
        ([kind, 0], WIDE, 1.0),
    ]
}

fn of_count(lines: Lines, line: usize, count: usize) -> Vec<Tie> {
    let rise = (count as f32).sqrt();
    vec![
        ([line, count], MIDDLING, 1.0),
        ([line, count / 3], NARROW, 1.0),
        ([line, (count + 2) / 4], NARROW, 1.0),
        ([line, 0], WIDE, 1.0),
        ([line, 0], WIDE, rise / 2.0),
        ([0, count], MIDDLING, f32::from(lines == Lines::Kinds)),
    ]
}

fn of_flags(lines: Lines, kinds: usize, flags: u32, line: usize, column: usize) -> Vec<Tie> {
    let pairs = f32::from(lines == Lines::Pairs);
    let mut ties = vec![
        ([line, column], NARROW, 1.0),
        ([line, 0], WIDE, 1.0),
        ([line / kinds, column], MIDDLING, pairs),
        ([line % kinds, column], WIDE, pairs),
    ];
    for flag in 0..flags {
        let is_on = (column >> flag & 1) as f32;
        ties.extend([([line, 0], 2.0 * MIDDLING, is_on), ([0, 0], MIDDLING, is_on)]);
    }
    ties
}
