//! Adding up a seat's terms. Search needs only their sum; training also needs to know which they were.

use anyboard_core::game::Seat;

use super::row_table::RowTable;
use super::tapered::Tapered;
use super::term_weights::{Row, TermWeights};
use super::terms::Family;

/// A family, a line and a column.
pub type Term = (Family, usize, usize);

pub trait Tally: Default {
    const IS_TRACED: bool;

    fn add_times(&mut self, rows: &RowTable, term: Term, times: i16);

    fn sum(&self) -> Row;
}

impl Tally for Row {
    const IS_TRACED: bool = false;

    #[inline(always)]
    fn add_times(&mut self, rows: &RowTable, (family, line, column): Term, times: i16) {
        let row = rows.row(family, line, column);
        *self += if times == 1 { row } else { row * times };
    }

    #[inline(always)]
    fn sum(&self) -> Row {
        *self
    }
}

#[derive(Clone, Default)]
pub struct Traced {
    sum: Row,
    /// Each term, and how many times it counts.
    pub entries: Vec<(usize, i16)>,
}

impl Tally for Traced {
    const IS_TRACED: bool = true;

    #[inline(never)]
    fn add_times(&mut self, rows: &RowTable, term: Term, times: i16) {
        self.sum.add_times(rows, term, times);
        self.entries.push((rows.terms.term(term.0, term.1, term.2), times));
    }

    fn sum(&self) -> Row {
        self.sum
    }
}

/// All that a seat has.
pub struct Account<T> {
    pub seat: Seat,
    /// What no term accounts for: above all, its pieces' values.
    pub base: Tapered,
    pub tally: T,
}

impl<T: Tally> Account<T> {
    #[inline(always)]
    pub fn score(&self, term_weights: &TermWeights) -> Tapered {
        self.base + term_weights.score(self.tally.sum())
    }
}

/// How an evaluation came about.
pub struct Trace {
    /// Of the seats that may yet win.
    pub accounts: Vec<Account<Traced>>,
    pub phase: i32,
    /// Between two armies: the terms that scale the ending's score, and what the mover is given besides.
    pub ending: Option<(Traced, i32)>,
}
