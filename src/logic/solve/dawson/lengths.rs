//! How long best play lasts. No theory of sums gives that, so it is searched, for as many files as is quick.

use std::sync::atomic::Ordering::Relaxed;

use anyboard_core::error::Error;
use anyboard_core::memory::Words;

use super::ranking::{Ranking, Sum, each_row, insert, weight};
use super::remains;

const MOST_FILES: usize = 70;
const LANE_BITS: usize = 8;
const LANES: usize = 64 / LANE_BITS;

/// The captures that follow an advance on a row's file: two for each neighbour.
pub fn captures(row: usize, file: usize) -> u32 {
    2 * (u32::from(file > 0) + u32::from(file + 1 < row))
}

pub struct Lengths {
    ranking: Ranking,
    /// For each sum, its plies or else 0. No file takes more than two plies, so they fit a lane.
    plies: Words,
}

impl Lengths {
    pub fn new() -> Result<Self, Error> {
        let ranking = Ranking::new(MOST_FILES, |_| true);
        Ok(Self { plies: Words::zeroed((ranking.len() + 8).div_ceil(1 << 20))?, ranking })
    }

    pub fn covers(rows: &[usize]) -> bool {
        weight(rows.iter().copied()) <= weight([MOST_FILES].into_iter())
    }

    /// `wins` says whether the mover wins a sum.
    pub fn of(&self, rows: &[usize], wins: &dyn Fn(&[usize]) -> bool) -> Option<u32> {
        Self::covers(rows).then(|| {
            let mut sum = Sum::new();
            for &row in rows {
                insert(&mut sum, row);
            }
            self.search(&sum, wins)
        })
    }

    fn search(&self, sum: &Sum, wins: &dyn Fn(&[usize]) -> bool) -> u32 {
        let number = self.ranking.number(sum);
        let (word, shift) = (&self.plies.all()[number / LANES], LANE_BITS * (number % LANES));
        let known = u32::from((word.load(Relaxed) >> shift) as u8);
        if known > 0 || sum.is_empty() {
            return known;
        }
        let wins_sum =
            |sum: &Sum| wins(&sum.iter().map(|&row| row.into()).collect::<arrayvec::ArrayVec<_, 32>>());
        let is_won = wins_sum(sum);
        let mut best = if is_won { u32::MAX } else { 0 };
        for (row, others) in each_row(sum) {
            for file in 0..row.div_ceil(2) {
                let mut after = others.clone();
                for row in remains(row, file) {
                    insert(&mut after, row);
                }
                let plies = || 1 + captures(row, file) + self.search(&after, wins);
                if !is_won {
                    best = best.max(plies());
                } else if !wins_sum(&after) {
                    best = best.min(plies());
                }
            }
        }
        word.fetch_or(u64::from(best) << shift, Relaxed);
        best
    }
}
