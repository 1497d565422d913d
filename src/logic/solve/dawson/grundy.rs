//! Sprague-Grundy values of the rows, computed until their period is proved.

use super::{remains, splits};
use crate::solve::Reason;

/// The most files that one advance uses up.
const WIDEST_MOVE: usize = 3;

pub struct Grundy {
    values: Vec<u8>,
    pub period: usize,
    /// The shortest row from which on the values repeat.
    pub period_start: usize,
}

impl Grundy {
    pub fn new() -> Self {
        let mut values = vec![0];
        loop {
            let reached = splits(values.len())
                .fold(0_u64, |set, [left, right]| set | 1 << (values[left] ^ values[right]));
            values.push(reached.trailing_ones() as u8);
            if let Some((period, period_start)) = proved_period(&values) {
                return Self { values, period, period_start };
            }
        }
    }

    pub fn of(&self, row: usize) -> u8 {
        self.values[if row < self.period_start {
            row
        } else {
            self.period_start + (row - self.period_start) % self.period
        }]
    }

    pub fn of_sum(&self, rows: &[usize]) -> u8 {
        rows.iter().fold(0, |sum, &row| sum ^ self.of(row))
    }

    /// The first file, counted from 0, on which an advance wins a lone row. The search is short, since the
    /// remains repeat with the values.
    pub fn first_winning_file(&self, row: usize) -> Option<usize> {
        (0..row.min(self.values.len())).find(|&file| self.of_sum(&remains(row, file)) == 0)
    }

    pub fn reason(&self, rows: &[usize]) -> Reason {
        let text = if self.of_sum(rows) == 0 {
            "The Grundy values of the rows of unmoved pawns cancel out, and any advance upsets that."
        } else {
            "The Grundy values of the rows of unmoved pawns don't cancel out, and a winning advance makes them."
        };
        let facts = vec![
            ("rows", rows.into()),
            ("grundy", self.of_sum(rows).into()),
            ("period", self.period.into()),
            ("period-start", self.period_start.into()),
        ];
        Reason { text: text.into(), facts, ..Reason::default() }
    }
}

/// By the theorem of Guy and Smith, values that repeat from `start` up to twice `start + period`, and as far
/// again as the widest move, repeat for ever.
fn proved_period(values: &[u8]) -> Option<(usize, usize)> {
    (1..values.len() / 2).find_map(|period| {
        let last_break = (0..values.len() - period).rfind(|&row| values[row] != values[row + period]);
        let start = last_break.map_or(1, |row| row + 1);
        (values.len() >= 2 * (start + period) + WIDEST_MOVE).then_some((period, start))
    })
}
