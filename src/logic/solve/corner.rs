//! The corner games: one sweep back from the corner of a rectangle, and the general solver on other boards.

use std::sync::Arc;

use anyboard_tablebase::Value;

use super::retrograde::{Solution, Start};
use super::{Listed, Progress, Reason, Solver};
use crate::{Corner, Grid, Piece, Rules, State};

pub const BYTES_PER_CELL: f64 = size_of::<u32>() as f64;
/// A knight's leaps, in files and ranks towards the corner.
const LEAPS: [(i64, i64); 4] = [(2, -1), (2, 1), (1, 2), (-1, 2)];

pub struct Solved {
    rules: Arc<Corner>,
    /// By cell. Who makes the last move wins, so an odd number is a win.
    plies: Vec<u32>,
}

impl Solved {
    pub fn new(rules: Arc<Corner>, progress: &Progress) -> Self {
        let plies = match *rules.grid() {
            Grid::Rectangle { files, ranks } => {
                let (files, ranks) = (files as usize, ranks as usize);
                progress.begin("solving", files * ranks);
                let mut plies = match rules.piece {
                    Piece::Knight => sweep_leaps(files, ranks, progress),
                    piece => sweep_lines(piece, files, ranks, progress),
                };
                plies.reverse();
                plies
            }
            Grid::Shaped(_) => retrograde(&rules, progress),
        };
        Self { rules, plies }
    }
}

pub(super) fn retrograde(rules: &Corner, progress: &Progress) -> Vec<u32> {
    let successors = |cell, cells: &mut Vec<_>| {
        let destinations = rules.destinations(cell);
        cells.extend(&destinations);
        Start::with_moves(destinations.len())
    };
    let solution = Solution::new(&Listed::new(rules.grid().size(), &successors, progress), progress);
    rules.grid().cells().map(|cell| solution.value(cell).plies().unwrap_or_default()).collect()
}

/// How much a mover wants to go to a cell: the less, the more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Appeal(u32);

impl Appeal {
    const NO_MOVE: Self = Self(u32::MAX);

    /// Short losses for the next mover come first, and then long wins.
    fn of(plies: u32) -> Self {
        Self(if plies.is_multiple_of(2) { plies } else { !plies })
    }

    /// The plies from a cell whose best move has this appeal.
    fn plies_before(self) -> u32 {
        if self == Self::NO_MOVE { 0 } else { self.0.min(!self.0) + 1 }
    }
}

/// Counts cells from the corner. Keeping the best cell of each line so far makes a slide cost as little as a step.
fn sweep_lines(piece: Piece, files: usize, ranks: usize, progress: &Progress) -> Vec<u32> {
    let mut plies = Vec::with_capacity(files * ranks);
    let (mut on_files, mut on_diagonals) =
        (vec![Appeal::NO_MOVE; files], vec![Appeal::NO_MOVE; files + ranks]);
    for rank in 0..ranks {
        let mut on_rank = Appeal::NO_MOVE;
        for (on_file, on_diagonal) in on_files.iter_mut().zip(&mut on_diagonals[ranks - rank..]) {
            let slant = if piece == Piece::Rook { Appeal::NO_MOVE } else { *on_diagonal };
            let own = on_rank.min(*on_file).min(slant).plies_before();
            for best in [&mut on_rank, on_file, on_diagonal] {
                *best = if piece == Piece::King { Appeal::of(own) } else { Appeal::of(own).min(*best) };
            }
            plies.push(own);
        }
        progress.advance(files);
    }
    plies
}

/// Counts cells from the corner, a slanting row at a time, since a leap may lose a file or a rank.
fn sweep_leaps(files: usize, ranks: usize, progress: &Progress) -> Vec<u32> {
    let mut plies = vec![0; files * ranks];
    for sum in 1..files + ranks - 1 {
        let row = sum.saturating_sub(files - 1)..ranks.min(sum + 1);
        progress.advance(row.len());
        for rank in row {
            let target = |(right, up): (i64, i64)| {
                let (file, rank) = (((sum - rank) as i64 - right) as usize, (rank as i64 - up) as usize);
                if file < files && rank < ranks {
                    Appeal::of(plies[rank * files + file])
                } else {
                    Appeal::NO_MOVE
                }
            };
            let best = LEAPS.map(target).into_iter().fold(Appeal::NO_MOVE, Appeal::min);
            plies[rank * files + sum - rank] = best.plies_before();
        }
    }
    plies
}

impl Solver for Solved {
    fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    fn value(&self, state: &State) -> Value {
        let plies = self.plies[state.piece.unwrap_or_default() as usize];
        Value::decided(plies % 2 == 1, plies)
    }

    fn reason(&self, state: &State) -> Reason {
        let text = match self.value(state) {
            Value::Loss(0) => "The piece has no move left.",
            Value::Loss(_) => {
                "The piece is on a lost cell: every move leads to a won one, from which the opponent goes to a \
                 lost one again."
            }
            _ => "The piece can go to a lost cell, from which every move leads back to a won one.",
        };
        let longest = self.plies.iter().max().copied();
        let facts = vec![
            ("corner", self.rules.grid().cell_name(self.rules.goal).into()),
            ("longest", longest.into()),
        ];
        Reason { text: text.into(), facts, ..Reason::default() }
    }
}
