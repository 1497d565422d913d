//! Goes over users' games and positions: `pipeline` searches each position to a `Finding`, a `Review` judges
//! the moves between them, `reasons` says why, and the rest write reviews down.

mod annotated;
mod exchange;
mod finding;
mod graph;
mod html;
mod json;
mod judgement;
mod line;
mod pipeline;
mod probes;
mod reasons;
mod resume;
mod table;

use std::io::{self, Write};
use std::sync::Arc;

use self::finding::Finding;
pub use self::finding::score_text;
pub use self::json::of_analysis as analysis_as_json;
use self::judgement::Judgement;
pub use self::line::review_line;
pub use self::pipeline::{Reviews, Settings, megabytes_for};
use crate::record::Record;

/// A record, with what was found in each of its positions, or in the first of them if the run was interrupted.
pub struct Review {
    record: Arc<Record>,
    findings: Vec<Finding>,
}

impl Review {
    fn is_position(&self) -> bool {
        self.record.origin.is_position
    }

    fn is_complete(&self) -> bool {
        self.findings.last().is_some_and(|last| last.played.is_none())
    }

    /// Each step that has a finding on both sides.
    fn judgements(&self) -> impl Iterator<Item = Judgement<'_>> {
        self.findings.windows(2).filter_map(|pair| Judgement::new(&pair[0], &pair[1]))
    }

    /// `Alice - Bob, 1-0`
    fn title(&self) -> String {
        let result = self.record.tag("Result").filter(|result| !matches!(*result, "" | "*" | "?"));
        self.record.players().join(" - ") + &result.map(|result| format!(", {result}")).unwrap_or_default()
    }

    /// What names a position of a list.
    fn label(&self) -> String {
        self.record.tag("id").map_or_else(|| format!("line {}", self.record.origin.line), Into::into)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Format {
    /// A row for each move or position
    Table,
    /// An object on a line for each position
    Json,
    /// The games, with evaluations, marks and better lines
    Pgn,
    /// One page with a graph of each game, and a board for each mistake
    Html,
}

/// How a run has gone so far.
#[derive(Default)]
pub struct Totals {
    pub records: u64,
    pub broken: u64,
    /// The positions that ask for something, and those in which the engine found it.
    pub problems: u64,
    pub solved: u64,
    /// In a suite that gives points: those that the engine got, and all that it could have.
    points: [u64; 2],
}

impl Totals {
    pub fn score(&self) -> Option<String> {
        let [got, most] = self.points;
        let points = if most > 0 { format!(", for {got} of {most} points") } else { String::new() };
        (self.problems > 0).then(|| format!("solved {} of {}{points}", self.solved, self.problems))
    }

    fn add_points(&mut self, points: Option<[u32; 2]>) {
        self.points
            .iter_mut()
            .zip(points.unwrap_or_default())
            .for_each(|(sum, more)| *sum += u64::from(more));
    }
}

/// Writes reviews as they come, each in full, so that what is written is of use whenever the run ends.
pub struct Report<'a> {
    format: Format,
    /// What the input is called.
    name: &'a str,
    out: &'a mut dyn Write,
    pub totals: Totals,
    was_position: bool,
}

impl<'a> Report<'a> {
    pub fn new(format: Format, name: &'a str, out: &'a mut dyn Write) -> Self {
        Self { format, name, out, totals: Totals::default(), was_position: false }
    }

    pub fn add(&mut self, review: &Review) -> io::Result<()> {
        if self.format == Format::Html && self.totals.records + self.totals.broken == 0 {
            html::begin(self.name, self.out)?;
        }
        match self.format {
            Format::Table if review.is_position() => table::position(review, !self.was_position, self.out)?,
            Format::Table => table::game(review, self.out)?,
            Format::Json => json::write(review, self.out)?,
            Format::Pgn => write!(self.out, "{}", annotated::record(review))?,
            Format::Html => html::write(review, self.out)?,
        }
        let is_solved = review.findings.first().and_then(|finding| finding.is_solved);
        self.totals.add_points(review.findings.first().and_then(|finding| finding.points));
        self.totals.records += 1;
        self.totals.problems += u64::from(is_solved.is_some());
        self.totals.solved += u64::from(is_solved == Some(true));
        self.was_position = review.is_position();
        self.out.flush()
    }

    /// Takes note of a record that could not be read.
    pub fn add_broken(&mut self, cause: &str) -> io::Result<()> {
        if self.format == Format::Html {
            if self.totals.records + self.totals.broken == 0 {
                html::begin(self.name, self.out)?;
            }
            html::broken(cause, self.out)?;
        }
        self.totals.broken += 1;
        Ok(())
    }

    pub fn finish(self) -> io::Result<Totals> {
        match (self.format, self.totals.score()) {
            (Format::Table, Some(score)) => writeln!(self.out, "{score}")?,
            (Format::Html, score) if self.totals.records + self.totals.broken > 0 => {
                html::end(score, self.out)?;
            }
            _ => {}
        }
        self.out.flush()?;
        Ok(self.totals)
    }
}
