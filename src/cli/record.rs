//! Game records on the command line: opening a file of them, and the `record` command.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyboard_core::error::Error;
use anyboard_core::files;
use anyboard_library::api::Position;
use anyboard_library::json;
use anyboard_library::record::{Reader, Record};
use clap::{Args, ValueHint};

use super::{Failure, Setup, Style};

/// The arguments that give a file of games, where a position could be given instead.
#[derive(Args)]
pub struct Source {
    /// A file of games or positions, or - for standard input: PGN, PGN4, EPD, FENs, KIF, KI2 or CSA, plain or
    /// packed with gzip or zstd
    #[arg(value_hint = ValueHint::FilePath, conflicts_with_all = ["fen", "moves", "record"])]
    file: Option<PathBuf>,
    /// The file's encoding, such as windows-1250, if it is told wrongly
    #[arg(long, value_name = "NAME", requires = "file")]
    encoding: Option<String>,
    /// How the ranks of xiangqi, janggi or grand chess count, if the moves are legal both ways
    #[arg(long, value_name = "0|1", requires = "file", value_parser = clap::value_parser!(u8).range(..=1))]
    ranks_from: Option<u8>,
}

impl Source {
    pub fn input(&self, setup: &Setup) -> Option<Input> {
        Some(Input {
            path: self.file.clone()?,
            game: setup.game.clone(),
            encoding: self.encoding.clone(),
            first_rank: self.ranks_from,
        })
    }
}

pub struct Input {
    pub path: PathBuf,
    pub game: Option<String>,
    encoding: Option<String>,
    first_rank: Option<u8>,
}

impl Input {
    pub fn name(&self) -> String {
        if self.path == Path::new("-") { "standard input".into() } else { self.path.display().to_string() }
    }

    fn problem(&self, cause: &dyn Display) -> Failure {
        Failure::BadArgument(format!("{}: {cause}", self.name()))
    }

    pub fn open(&self) -> Result<Reader<'static>, Failure> {
        let game = self.game.as_deref().map(Position::start).transpose()?;
        files::note_input(&self.path).map_err(|cause| self.problem(&cause))?;
        let source: Box<dyn Read + Send> = if self.path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(&self.path).map_err(|cause| self.problem(&cause))?)
        };
        Reader::with_encoding(source, game.as_ref(), self.encoding.as_deref())
            .map(|reader| reader.with_first_rank(self.first_rank))
            .map_err(|cause| self.problem(&cause))
    }

    /// Reports a broken record, after which the work goes on.
    pub fn complain(&self, cause: &Error) {
        let _ = writeln!(io::stderr(), "anyboard: {}", self.problem(cause));
    }

    /// The good records. The others are reported, and `counts` gets how many there were of each.
    pub fn sound<'a>(
        &'a self,
        reader: Reader<'a>,
        counts: &'a mut [u64; 2],
    ) -> impl Iterator<Item = Record> + Send + 'a {
        reader.filter_map(|record| {
            counts[usize::from(record.is_err())] += 1;
            record.inspect_err(|cause| self.complain(cause)).ok()
        })
    }

    /// Fails if any record was broken.
    pub fn verdict(&self, good: u64, broken: u64) -> Result<(), Failure> {
        match (good, broken) {
            (_, 0) => Ok(()),
            (0, _) => Err(self.problem(&"nothing in it could be read")),
            _ => Err(self.problem(&format!("{broken} of {} could not be read", good + broken))),
        }
    }
}

/// The one game in a file.
pub fn read(path: &Path, game: Option<&str>) -> Result<Record, Failure> {
    let input = Input { path: path.into(), game: game.map(Into::into), encoding: None, first_rank: None };
    let mut reader = input.open()?;
    match (reader.next(), reader.next()) {
        (Some(Err(cause)), _) | (_, Some(Err(cause))) => Err(input.problem(&cause)),
        (Some(Ok(record)), None) => Ok(record),
        _ => Err(input.problem(&"a second game begins, but the file may hold only one")),
    }
}

/// The last game in a file.
pub fn read_last(path: &Path, game: Option<&str>) -> Result<Record, Failure> {
    let input = Input { path: path.into(), game: game.map(Into::into), encoding: None, first_rank: None };
    let last = input.open()?.last().ok_or_else(|| input.problem(&"there is no game in it"))?;
    last.map_err(|cause| input.problem(&cause))
}

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    setup: Setup,
    /// Only check the file, and print how many games and plies it has
    #[arg(long, requires = "file")]
    count: bool,
    #[command(flatten)]
    style: Style,
}

pub fn run(
    Arguments { source, setup, count, style }: &Arguments,
    out: &mut impl Write,
) -> Result<(), Failure> {
    if let Some(input) = source.input(setup) {
        return rewrite(&input, *count, *style, out);
    }
    let mut record = match &setup.record {
        Some(path) => read(path, setup.game.as_deref())?,
        None => Record::starting_at(&setup.start()?),
    };
    record.play_texts(setup.moves())?;
    Ok(write(&record, *style, out)?)
}

fn write(record: &Record, style: Style, out: &mut impl Write) -> io::Result<()> {
    if style.json { writeln!(out, "{}", json::record(record)) } else { write!(out, "{record}") }
}

fn rewrite(input: &Input, only_counts: bool, style: Style, out: &mut impl Write) -> Result<(), Failure> {
    let (mut counts, mut plies) = ([0; 2], 0);
    for record in input.sound(input.open()?, &mut counts) {
        if only_counts { plies += record.plies() } else { write(&record, style, out)? }
    }
    let [games, broken] = counts;
    if only_counts && style.json {
        writeln!(out, "{}", serde_json::json!({ "games": games, "plies": plies }))?;
    } else if only_counts {
        writeln!(out, "games {games} plies {plies}")?;
    }
    input.verdict(games, broken)
}
