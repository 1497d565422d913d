//! The `puzzles` command.

use std::io::Write;
use std::path::PathBuf;

use anyboard_core::files::{Draft, Output};
use anyboard_library::puzzle::{DEFAULT_NODES, Puzzle};
use anyboard_search::MAX_THREADS;
use anyboard_study::puzzles::Hunt;
use clap::{Args, ValueEnum};

use super::analyse::cores;
use super::ending::Ending;
use super::record::{Input, Source};
use super::{Failure, Setup, from_1_to, interruptible, progress, unless_stopped};

const DEFAULT_COUNT: usize = 20;

#[derive(Args)]
#[command(after_help = "Without a file, the engine plays itself from the position.")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    setup: Setup,
    /// How many to find [default: 20; for a file, all]
    #[arg(short = 'n', long, value_name = "N", value_parser = from_1_to::<usize>(usize::MAX))]
    count: Option<usize>,
    /// The search that checks each move of a solution
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES, value_parser = from_1_to::<u64>(1 << 40))]
    nodes: u64,
    /// Each seed gives other games of self-play
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "file")]
    seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = from_1_to::<usize>(MAX_THREADS))]
    threads: Option<usize>,
    /// How to write them [default: by the ending of --output, or else epd]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Print an object for each
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write them to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A line each, with the solution as `bm` and `pv`
    Epd,
    /// A game each, whose moves are the solution
    Pgn,
    /// An object on a line each
    Json,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let format = arguments.format.unwrap_or(match arguments.output.as_deref().and_then(Ending::of) {
        _ if arguments.json => Format::Json,
        Some(Ending::Json) => Format::Json,
        Some(Ending::Pgn) => Format::Pgn,
        _ => Format::Epd,
    });
    let input = arguments.source.input(&arguments.setup);
    let (reader, start) = (input.as_ref().map(Input::open).transpose()?, arguments.setup.position()?);
    let mut draft = arguments.output.as_deref().map(|path| Draft::begin(Output::claim(path)?)).transpose()?;
    let (control, wanted) = (interruptible(), arguments.count.or(input.is_none().then_some(DEFAULT_COUNT)));
    let (count, threads) = (wanted.unwrap_or(usize::MAX), arguments.threads.unwrap_or_else(cores));
    let hunt = Hunt { count, nodes: arguments.nodes, threads, stop: &control.stop };
    let template = if wanted.is_some() {
        "{wide_bar} {pos}/{len} puzzles in {msg} games"
    } else {
        "{spinner} {pos} puzzles in {msg} games"
    };
    let (bar, mut found, mut games, mut counts) =
        (progress::bar(count as u64, template).with_message("0"), 0, 0, [0; 2]);
    let out: &mut dyn Write = draft.as_mut().map_or(out, |draft| &mut draft.writer);
    let keep = &mut |puzzles: Vec<Puzzle>| {
        for puzzle in puzzles {
            found += 1;
            bar.suspend(|| {
                match format {
                    Format::Epd => writeln!(out, "{}", puzzle.epd(found)),
                    Format::Pgn => write!(out, "{}", puzzle.record(found)),
                    Format::Json => writeln!(out, "{}", puzzle.json(found)),
                }
                .and_then(|()| out.flush())
            })?;
        }
        games += 1;
        bar.set_position(found as u64);
        bar.set_message(games.to_string());
        Ok(())
    };
    match input.as_ref().zip(reader) {
        Some((input, reader)) => hunt.in_records(input.sound(reader, &mut counts), keep)?,
        None => hunt.in_self_play(&start, arguments.seed, keep)?,
    }
    drop(bar);
    match draft {
        Some(draft) if found == 0 => draft.discard(),
        Some(draft) => draft.finish(false)?,
        None => {}
    }
    unless_stopped(&control)?;
    match input {
        Some(input) => {
            if found == 0 && counts[0] > 0 {
                eprintln!("anyboard: {} has no puzzle", input.name());
            }
            input.verdict(counts[0], counts[1])
        }
        None if found < count => Err(Failure::BadArgument(format!(
            "{games} games of self-play gave only {found} puzzles, not {count}"
        ))),
        None => Ok(()),
    }
}
