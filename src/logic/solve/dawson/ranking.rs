//! Numbers for the sums of rows that can come of one row, so that a few bits can stand for each.

/// What a row weighs besides its files. With it, no advance makes a sum heavier, even by splitting a row.
const GAP: usize = 3;

pub fn weight(rows: impl Iterator<Item = usize>) -> usize {
    rows.filter(|&row| row > 0).map(|row| row + GAP).sum()
}

pub struct Ranking {
    files: usize,
    /// By row and weight: the sums of shorter rows with at most that weight.
    counts: Vec<Vec<u64>>,
}

impl Ranking {
    /// For the sums that weigh no more than a row of `files`, and have only rows that are listed.
    pub fn new(files: usize, is_listed: impl Fn(usize) -> bool) -> Self {
        let mut counts = vec![vec![1_u64; files + GAP + 1]];
        for row in 0..=files {
            let mut with_row = counts[row].clone();
            for weight in (row + GAP..with_row.len()).filter(|_| row > 0 && is_listed(row)) {
                with_row[weight] = with_row[weight].saturating_add(with_row[weight - row - GAP]);
            }
            counts.push(with_row);
        }
        Self { files, counts }
    }

    /// What [`Self::len`] would be, however large.
    pub fn estimate(files: usize, is_listed: impl Fn(usize) -> bool) -> f64 {
        let mut counts = vec![1.0; files + GAP + 1];
        for row in (1..=files).filter(|&row| is_listed(row)) {
            for weight in row + GAP..counts.len() {
                counts[weight] += counts[weight - row - GAP];
            }
        }
        counts[files + GAP]
    }

    pub fn len(&self) -> usize {
        self.counts[self.files + 1][self.files + GAP] as usize
    }

    /// The rows must come longest first.
    pub fn number(&self, rows: &[u16]) -> usize {
        let (mut number, mut room) = (0, self.files + GAP);
        for &row in rows {
            number += self.counts[usize::from(row)][room];
            room -= usize::from(row) + GAP;
        }
        number as usize
    }
}

/// Rows, longest first.
pub type Sum = arrayvec::ArrayVec<u16, 96>;

pub fn insert(sum: &mut Sum, row: usize) {
    if row > 0 {
        sum.insert(sum.iter().take_while(|&&other| usize::from(other) > row).count(), row as u16);
    }
}

/// Each different row of a sum, with the sum of the others.
pub fn each_row(sum: &Sum) -> impl Iterator<Item = (usize, Sum)> {
    (0..sum.len()).filter(|&index| index == 0 || sum[index] != sum[index - 1]).map(|index| {
        let mut others = sum.clone();
        (usize::from(others.remove(index)), others)
    })
}
