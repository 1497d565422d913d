//! Openings from a file. Only those that the match will use are kept.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;

use anyboard_library::api::Position;
use anyboard_library::play::mix;
use anyboard_library::record::{Reader, Record};

use crate::RunError;
use crate::log::{Log, LogFile};
use crate::plan::Opening;
use crate::player::checksum;

/// Past this many bad openings, they are only counted.
const MAX_WARNINGS: u64 = 5;

#[derive(Clone, Debug)]
pub struct Book {
    pub path: PathBuf,
    pub is_shuffled: bool,
    /// The most moves to take from a game.
    pub plies: Option<usize>,
    /// The first opening to use, counted from 1.
    pub first: u64,
}

impl Book {
    /// The positions of up to `count` of a file's openings, drawn by a seed.
    pub fn sample(path: PathBuf, start: &Position, count: u64, seed: u64) -> Result<Vec<Position>, RunError> {
        let (book, log) =
            (Self { path, is_shuffled: true, plies: None, first: 1 }, Log::open(&LogFile::default(), false)?);
        book.read(start, count.max(1), seed, &log)?.iter().map(|opening| opening.end(start)).collect()
    }

    pub(super) fn describe(&self) -> Result<String, RunError> {
        let fault = |cause| RunError::bad_file(&self.path, cause);
        // A pipe can be read only once.
        let sum = if fs::metadata(&self.path).map_err(fault)?.is_file() {
            checksum(&self.path).map_err(fault)?
        } else {
            0
        };
        let order = if self.is_shuffled { "at random" } else { "in order" };
        let plies = self.plies.map(|plies| format!(", {plies} plies")).unwrap_or_default();
        Ok(format!("book {sum:08x} {order} from {}{plies}", self.first))
    }

    /// The openings of the first `rounds` rounds, or all if there are fewer. More rounds only lengthen the list.
    pub(super) fn read(
        &self,
        start: &Position,
        rounds: u64,
        seed: u64,
        log: &Log,
    ) -> Result<Vec<Opening>, RunError> {
        let file = File::open(&self.path).map_err(|cause| RunError::bad_file(&self.path, cause))?;
        let records =
            Reader::new(file, Some(start)).map_err(|cause| RunError::bad_file(&self.path, cause))?;
        let wanted = rounds.saturating_add(self.first - 1) as usize;
        let (mut kept, mut faults, mut first_fault) = (BTreeMap::new(), 0, None);
        for (index, record) in (0..).zip(records) {
            let key = if self.is_shuffled { mix(seed, index) } else { index };
            if kept.len() == wanted && kept.last_key_value().is_some_and(|(&last, _)| key > last) {
                if self.is_shuffled {
                    continue;
                }
                break;
            }
            match record
                .map_err(|cause| cause.to_string())
                .and_then(|record| self.opening(&record, start, index))
            {
                Ok(opening) => drop(kept.insert(key, opening)),
                Err(cause) => {
                    faults += 1;
                    if faults <= MAX_WARNINGS {
                        log.warn(format!("{}: {cause}; it is left out", self.path.display()))?;
                    }
                    first_fault.get_or_insert(cause);
                }
            }
            if kept.len() > wanted {
                kept.pop_last();
            }
        }
        if kept.is_empty() {
            let cause = first_fault.unwrap_or_default();
            return Err(RunError::bad_file(&self.path, format_args!("no opening can be used: {cause}")));
        }
        if faults > MAX_WARNINGS {
            log.warn(format!("{}: {faults} openings are left out", self.path.display()))?;
        }
        let mut openings: Vec<_> = kept.into_values().collect();
        let skipped = (self.first - 1) as usize % openings.len();
        openings.rotate_left(skipped);
        Ok(openings)
    }

    fn opening(&self, record: &Record, start: &Position, index: u64) -> Result<Opening, String> {
        let (from, mut moves) = record.moves();
        let fault = |cause: &dyn std::fmt::Display| format!("opening {}: {cause}", index + 1);
        let (theirs, ours) = (&from.description().name, &start.description().name);
        // A book of chess serves for Chess960, or any other game with its rules.
        if theirs != ours && !(from.description().is_orthodox && start.description().is_orthodox) {
            return Err(fault(&format_args!("it is of {theirs}, not {ours}")));
        }
        moves.truncate(self.plies.unwrap_or(usize::MAX));
        let fen = Some(from.fen()).filter(|fen| *fen != start.description().start);
        let opening = Opening { fen, moves: from.line_text(&moves) };
        let end = start.set_up(opening.fen.as_deref(), opening.moves.iter().map(String::as_str));
        match end.map_err(|cause| fault(&cause))?.outcome() {
            Some(outcome) => Err(fault(&format_args!("the game is already over ({})", outcome.reason))),
            None => Ok(opening),
        }
    }
}
