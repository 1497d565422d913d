//! `analyse FILE`: each game or position of a file.

use std::io::{self, BufReader, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use anyboard_core::files::{Draft, Output};
use anyboard_library::review::{Format, Report, Reviews, Settings};
use clap::{Args, ValueHint};
use indicatif::ProgressBar;

use super::ending::Ending;
use super::record::Input;
use super::{Failure, interruptible, progress};

#[derive(Args)]
#[command(next_help_heading = "For a file")]
pub struct Options {
    /// How to write the results [default: by the ending of --output, or else table]
    #[arg(long, value_enum, requires = "file", conflicts_with = "json")]
    format: Option<Format>,
    /// Write the results to this file
    #[arg(short, long, value_name = "FILE", requires = "file", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// An opening book, whose moves are never marked as faults
    #[arg(long, value_name = "FILE", requires = "file", value_hint = ValueHint::FilePath)]
    pub book: Option<PathBuf>,
    /// Leave out this many games or positions at the start. --output keeps what it has for them
    #[arg(long, value_name = "N", requires = "file", default_value_t = 0)]
    skip: usize,
}

impl Options {
    fn format(&self, is_json: bool) -> Format {
        self.format.unwrap_or(match self.output.as_deref().and_then(Ending::of) {
            _ if is_json => Format::Json,
            Some(Ending::Json) => Format::Json,
            Some(Ending::Pgn) => Format::Pgn,
            Some(Ending::Html) => Format::Html,
            _ => Format::Table,
        })
    }
}

pub fn run(
    input: &Input,
    options: &Options,
    is_json: bool,
    settings: Settings,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut records = input.open()?;
    let path = options.output.as_deref().filter(|path| *path != Path::new("-"));
    let output = path.map(Output::claim).transpose()?;
    let skipped = records.by_ref().take(options.skip).flatten().count() as u64;
    let mut draft = output.map(Draft::begin).transpose()?;
    let earlier = draft.as_ref().filter(|_| skipped > 0).map(Draft::earlier).transpose()?.flatten();
    let (format, name, control) = (options.format(is_json), input.name(), interruptible());
    let mut report = Report::new(format, &name, draft.as_mut().map_or(out, |draft| &mut draft.writer));
    let left_out = earlier.map(|file| report.take_up(BufReader::new(file), skipped)).transpose()?.flatten();
    let mut finished = options.skip as u64;
    let (mut reviews, bar) =
        (Reviews::start(records, settings, control.clone())?, progress_bar(input, options.skip));
    while let Some(review) = reviews.next(&|| bar.inc(1)) {
        bar.suspend(|| match review {
            Ok(review) => {
                finished = review.finished_number().unwrap_or(finished);
                report.add(&review)
            }
            Err(cause) => {
                input.complain(&cause);
                report.add_broken(&cause.to_string())
            }
        })?;
    }
    bar.finish_and_clear();
    let totals = report.finish()?;
    match draft {
        Some(draft) if totals.records == 0 => draft.discard(),
        // The earlier run may have stopped within the first game of this one.
        Some(draft) => {
            draft.finish(left_out.is_some_and(|it| it <= u64::from(finished > options.skip as u64)))?;
        }
        None => {}
    }
    if let Some(score) = totals.score().filter(|_| format != Format::Table || options.output.is_some()) {
        let _ = writeln!(io::stderr(), "{score}");
    }
    if control.stop.load(Relaxed) {
        let _ = writeln!(io::stderr(), "The same command with --skip {finished} goes on from here.");
        Err(Failure::Interrupted)
    } else {
        input.verdict(totals.records, totals.broken)
    }
}

/// Reading is so much quicker than searching that a second reader can count the positions of a plain file.
fn progress_bar(input: &Input, skip: usize) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let counted = input.path.is_file().then(|| input.open().ok()).flatten();
    let template = if counted.is_some() {
        "{wide_bar} {pos}/{len} positions, {eta} left"
    } else {
        "{spinner} {pos} positions"
    };
    let bar = progress::bar(0, template);
    if let Some(records) = counted {
        let bar = bar.clone();
        let count =
            move || records.skip(skip).flatten().for_each(|record| bar.inc_length(record.plies() as u64 + 1));
        drop(std::thread::Builder::new().spawn(count));
    }
    bar
}
