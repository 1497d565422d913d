//! Dawson's chess. Between exchanges, a position is a sum of rows of unmoved pawns, and an advance takes its own
//! file and its neighbours out of one row.

mod grundy;
mod lengths;
mod misere;
mod ranking;

use std::sync::Arc;

use anyboard_core::error::Error;
use anyboard_core::sort::sort_by_key;
use anyboard_tablebase::Value;

pub use self::grundy::Grundy;
use self::lengths::Lengths;
use self::misere::Misere;
use super::{Map, Progress, Reason, Solver, try_each};
use crate::{Dawson, Row, Rules, State, Turn};

/// The pawns, the moves and the answer.
const BYTES_PER_FILE: f64 = 200.0;

pub fn bytes(files: f64, is_misere: bool) -> f64 {
    files * BYTES_PER_FILE + if is_misere { Misere::bytes(files) } else { 0.0 }
}

/// The two rows that an advance on a row's file, counted from 0, leaves.
fn remains(row: usize, file: usize) -> [usize; 2] {
    [file.saturating_sub(1), (row - file).saturating_sub(2)]
}

/// What the advances in a row leave, without mirror images.
fn splits(row: usize) -> impl DoubleEndedIterator<Item = [usize; 2]> + Clone {
    (0..row.div_ceil(2)).map(move |file| remains(row, file))
}

enum Theory {
    Normal(Grundy),
    Misere(Misere),
}

impl Theory {
    fn wins(&self, rows: &[usize]) -> bool {
        match self {
            Self::Normal(grundy) => grundy.of_sum(rows) != 0,
            Self::Misere(misere) => misere.wins(rows),
        }
    }
}

pub struct Solved {
    rules: Arc<Dawson>,
    theory: Theory,
    lengths: Lengths,
}

impl Solved {
    pub fn new(rules: Arc<Dawson>, progress: &Progress) -> Result<Self, Error> {
        let files = rules.grid.sides().0 as usize;
        let theory = if rules.is_misere {
            Theory::Misere(Misere::new(files, progress)?)
        } else {
            Theory::Normal(Grundy::new())
        };
        Ok(Self { rules, theory, lengths: Lengths::new()? })
    }

    /// The rows, unless a capture is due.
    fn rows(&self, state: &State) -> Option<Vec<Row>> {
        self.rules.captures(state).is_empty().then(|| self.rules.rows(state).unwrap_or_default())
    }

    fn value_of(&self, rows: &[usize]) -> Value {
        let plies = self.lengths.of(rows, &|rows| self.theory.wins(rows));
        Value::decided(self.theory.wins(rows), plies.unwrap_or(Value::UNCOUNTED))
    }

    /// The value of the advance on each file of each row. The exchange ends with the same player's capture.
    fn advances(&self, rows: &[Row]) -> Vec<Value> {
        let mut values = Vec::new();
        let is_counted = Lengths::covers(&sizes(rows));
        for (index, row) in rows.iter().enumerate() {
            let (row, mut after) = (row.files as usize, sizes(rows));
            after.push(0);
            for file in 0..row {
                [after[index], after[rows.len()]] = remains(row, file);
                values.push(match self.value_of_if(is_counted, &after).before() {
                    Value::Win(plies) => Value::Win(plies.saturating_add(lengths::captures(row, file))),
                    Value::Loss(plies) => Value::Loss(plies.saturating_add(lengths::captures(row, file))),
                    Value::Draw => Value::Draw,
                });
            }
        }
        values
    }

    /// Lengths are given for all of a position's moves or for none, since the known ones would mislead.
    fn value_of_if(&self, is_counted: bool, rows: &[usize]) -> Value {
        if is_counted {
            self.value_of(rows)
        } else {
            Value::decided(self.theory.wins(rows), Value::UNCOUNTED)
        }
    }
}

fn sizes(rows: &[Row]) -> Vec<usize> {
    rows.iter().map(|row| row.files as usize).collect()
}

impl Solver for Solved {
    fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    fn value(&self, state: &State) -> Value {
        match self.rows(state) {
            Some(rows) => self.value_of(&sizes(&rows)),
            None => self.options(state).into_iter().map(|option| option.1).fold(Value::Loss(0), Value::max),
        }
    }

    fn options(&self, state: &State) -> Vec<(Turn, Value)> {
        match self.rows(state) {
            // The unmoved pawns are on one rank, so their moves come in the order of their files.
            Some(rows) => self.rules.turns(state).into_iter().zip(self.advances(&rows)).collect(),
            None => try_each(self.rules(), state, &|after| self.value(after)),
        }
    }

    fn map<'a>(&'a self, state: &'a State) -> Map<'a> {
        let mut options = self.options(state);
        sort_by_key(&mut options, |(turn, value)| (turn.end(), *value));
        Box::new(move |cell| {
            let last = options.partition_point(|(turn, _)| turn.end() <= cell).checked_sub(1)?;
            (options[last].0.end() == cell).then_some(options[last].1)
        })
    }

    /// No piece is shared.
    fn arrivals<'a>(&'a self, _: &'a State) -> Map<'a> {
        Box::new(|_| None)
    }

    fn legend(&self, _: &State) -> &'static str {
        "for the player to move, if a pawn goes to each cell"
    }

    fn reason(&self, state: &State) -> Reason {
        let Some(rows) = self.rows(state) else {
            let text = "A capture is due, and the exchange ends alike in any order.";
            return Reason { text: text.into(), ..Reason::default() };
        };
        let rows = sizes(&rows);
        match &self.theory {
            Theory::Normal(grundy) => grundy.reason(&rows),
            Theory::Misere(_) => {
                let which = if self.theory.wins(&rows) {
                    "some advance leaves a sum"
                } else {
                    "no advance leaves a sum"
                };
                let text = if rows.is_empty() {
                    "The player to move has no move.".into()
                } else {
                    format!(
                        "A search through the sums of rows shows that {which} that is lost for the next player."
                    )
                };
                Reason { text, facts: vec![("rows", rows.into())], ..Reason::default() }
            }
        }
    }

    fn by_size(&self) -> Option<Box<dyn Iterator<Item = Value> + '_>> {
        Some(Box::new(
            (1..=self.rules.grid.sides().0 as usize).map(|files| self.value_of_if(false, &[files])),
        ))
    }
}
