//! Takes finished games to the standings and to every output.

use std::io::Write;

use super::RunError;
use super::journal::{Entry, Reader};
use super::ledger::{Ledger, Programme};
use super::log::Log;
use super::output::{Console, Exports, Report, Wanted};

pub struct Writer<'a> {
    pub ledger: Ledger,
    programme: &'a Programme,
    exports: Exports<'a>,
    report: Option<Report<'a>>,
    console: Console<'a>,
}

impl<'a> Writer<'a> {
    /// `resumes` says that games from journals will come first.
    pub fn new(
        programme: &'a Programme,
        wanted: &'a Wanted,
        resumes: bool,
        log: &'a Log,
        out: &'a mut dyn Write,
    ) -> Result<Self, RunError> {
        Ok(Self {
            ledger: Ledger::new(programme),
            programme,
            report: wanted
                .page
                .as_ref()
                .map(|page| Report::new(page, &wanted.event, programme, resumes))
                .transpose()?,
            exports: Exports::open(wanted, programme, resumes)?,
            console: Console::new(out, wanted, programme, &log.bar),
        })
    }

    /// Counts a game of a journal, unless it has been counted.
    pub fn recall(&mut self, entry: &Entry, reader: &Reader) -> Result<(), RunError> {
        self.programme.check(entry).map_err(|cause| reader.fault(cause))?;
        if self.ledger.counted.has(entry.game) {
            return Ok(());
        }
        self.count(entry).map(drop).map_err(|run_error| match run_error {
            RunError::Refused(cause) => reader.fault(cause),
            other => other,
        })
    }

    /// Gets ready for new games, of which there will be `games` with the old.
    pub fn go_live(&mut self, games: u64) {
        self.exports.forget();
        self.console.go_live(&self.ledger.tally, games);
    }

    /// Counts and announces a new game.
    pub fn take(&mut self, entry: &Entry) -> Result<(), RunError> {
        let ends_sample = self.count(entry)?;
        Ok(self.console.game(entry, &self.ledger.tally, ends_sample)?)
    }

    /// Gives the standings. If it succeeds, every file is on the disk.
    pub fn finish(mut self) -> Result<(), RunError> {
        let tally = &self.ledger.tally;
        let written = self.exports.sync().and(self.report.map_or(Ok(()), |report| report.write(tally)));
        let printed = self.console.finish(tally, &self.exports.checksums());
        written.and(printed.map_err(RunError::from))
    }

    fn count(&mut self, entry: &Entry) -> Result<bool, RunError> {
        let ends_sample = self.ledger.count(self.programme, entry);
        self.exports.write(entry)?;
        self.report.iter_mut().for_each(|report| report.add(entry));
        Ok(ends_sample)
    }
}
