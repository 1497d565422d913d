//! The misère game, by a search of sums that remembers two bits for each.
//!
//! Two exact identities shrink it. A row whose advances all leave nim heaps, one of them of size 0 or 1, is the
//! nim heap of the least size that they miss. And a heap of size 1 flips the last bit of any other's size.

use std::sync::atomic::Ordering::Relaxed;

use anyboard_core::error::Error;
use anyboard_core::memory::Words;
use rayon::prelude::*;

use super::ranking::{Ranking, Sum, each_row, insert};
use super::splits;
use crate::solve::Progress;

/// The memory is only counted up to here, where it has long passed that of any machine.
const MOST_FILES_COUNTED: f64 = 5000.0;
const KNOWN: u64 = 2;
const SUMS_PER_WORD: usize = 32;

/// A row as another row, which may have no files, with or without a heap of size 1.
#[derive(Clone, Copy)]
struct Simplified {
    row: usize,
    has_single: bool,
}

fn simplify(files: usize) -> Vec<Simplified> {
    let mut heaps: Vec<Option<u32>> = vec![Some(0)];
    for row in 1..=files {
        let heap_left = |[left, right]: [usize; 2]| {
            let (left, right) = (heaps[left]?, heaps[right]?);
            (left.min(right) < 2).then_some(1_u64 << (left ^ right))
        };
        let sizes = splits(row).try_fold(0, |set, parts| Some(set | heap_left(parts)?));
        heaps.push(sizes.filter(|sizes| sizes & 0b11 != 0).map(u64::trailing_ones));
    }
    let simplified = |row: usize| {
        let even =
            heaps[row].and_then(|size| heaps[..=row].iter().position(|&other| other == Some(size & !1)));
        Simplified {
            row: even.unwrap_or(row),
            has_single: even.is_some() && heaps[row].is_some_and(|it| it % 2 == 1),
        }
    };
    (0..=files).map(simplified).collect()
}

pub struct Misere {
    simplified: Vec<Simplified>,
    ranking: Ranking,
    /// For each sum, with and without a heap of size 1: whether it is known, and whether the mover wins it.
    results: Words,
}

impl Misere {
    pub fn bytes(files: f64) -> f64 {
        if files > MOST_FILES_COUNTED {
            // Hardy and Ramanujan's growth of the number of partitions, from the last that is counted.
            let growth =
                std::f64::consts::PI * (2.0_f64 / 3.0).sqrt() * (files.sqrt() - MOST_FILES_COUNTED.sqrt());
            return Self::bytes(MOST_FILES_COUNTED) * growth.exp();
        }
        let simplified = simplify(files as usize);
        Ranking::estimate(files as usize, |row| simplified[row].row == row) / 2.0
    }

    /// Solves each lone row of up to so many files.
    pub fn new(files: usize, progress: &Progress) -> Result<Self, Error> {
        let simplified = simplify(files);
        let ranking = Ranking::new(files, |row| simplified[row].row == row);
        let results = Words::zeroed((ranking.len() / 2 + 8).div_ceil(1 << 20))?;
        let misere = Self { simplified, ranking, results };
        // The work grows as the number of sums does, so that is the measure of progress.
        let sums = |row| Ranking::estimate(row, |row| misere.simplified[row].row == row) as usize;
        progress.begin("searching", (1..=files).map(|row| sums(row) * row.div_ceil(2)).sum());
        for row in 1..=files {
            let (sums, splits) = (sums(row), splits(row).collect::<Vec<_>>());
            // The last row needs every move for the answer. The others need only one that wins.
            splits.par_iter().with_max_len(1).any(|parts| {
                let wins = !misere.wins(parts);
                progress.advance(sums);
                wins && row < files
            });
        }
        Ok(misere)
    }

    pub fn wins(&self, rows: &[usize]) -> bool {
        let (sum, has_single) = self.with(Sum::new(), false, rows);
        self.known(&sum, has_single).unwrap_or_else(|| self.search(&sum, has_single))
    }

    fn with(&self, mut sum: Sum, mut has_single: bool, rows: &[usize]) -> (Sum, bool) {
        for &row in rows {
            insert(&mut sum, self.simplified[row].row);
            has_single ^= self.simplified[row].has_single;
        }
        (sum, has_single)
    }

    /// The word and the shift of a sum's bits.
    fn place(&self, sum: &Sum, has_single: bool) -> (usize, usize) {
        let number = 2 * self.ranking.number(sum) + usize::from(has_single);
        (number / SUMS_PER_WORD, 2 * (number % SUMS_PER_WORD))
    }

    fn known(&self, sum: &Sum, has_single: bool) -> Option<bool> {
        let (word, shift) = self.place(sum, has_single);
        let bits = self.results.all()[word].load(Relaxed) >> shift;
        (bits & KNOWN != 0).then_some(bits & 1 == 1)
    }

    fn any_move(&self, sum: &Sum, has_single: bool, mut test: impl FnMut(&Sum, bool) -> bool) -> bool {
        has_single && test(sum, false)
            || each_row(sum).any(|(row, others)| {
                splits(row).any(|parts| {
                    let (after, has_single) = self.with(others.clone(), has_single, &parts);
                    test(&after, has_single)
                })
            })
    }

    fn search(&self, sum: &Sum, has_single: bool) -> bool {
        // A move that is already known to win saves searching any other.
        let wins = sum.is_empty() && !has_single
            || self.any_move(sum, has_single, |after, single| self.known(after, single) == Some(false))
            || self.any_move(sum, has_single, |after, single| {
                !self.known(after, single).unwrap_or_else(|| self.search(after, single))
            });
        let (word, shift) = self.place(sum, has_single);
        self.results.all()[word].fetch_or((KNOWN | u64::from(wins)) << shift, Relaxed);
        wins
    }
}
