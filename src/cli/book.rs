//! The `book` command.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyboard_core::files::Output;
use anyboard_library::book::{as_epd, as_polyglot};
use anyboard_search::MAX_THREADS;
use anyboard_study::books::{Maker, Opening, Tree};
use clap::Args;

use super::analyse::cores;
use super::ending::Ending;
use super::record::{Input, Source};
use super::{Failure, Setup, Style, from_1_to, interruptible, progress, unless_stopped};

const DEFAULT_COUNT: usize = 200;
const LEVEL: RangeInclusive<u32> = 0..=50;
const DEFAULT_MARGIN: u32 = 30;
const NOT_CHESS: &str = "a Polyglot book is only for chess: end the name in .epd";

#[derive(Args)]
#[command(after_help = "Without a file, the lines are found by search from the position.")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    setup: Setup,
    /// The file to write: NAME.epd is a book for any game, NAME.bin one in the Polyglot format for chess, and
    /// NAME.pgn the lines as openings for `match`
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How long a line is
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = from_1_to::<usize>(200))]
    plies: usize,
    /// How many lines with different ends to take [default: 200; for a file, all]
    #[arg(short = 'n', long, value_name = "N", value_parser = from_1_to::<usize>(usize::MAX))]
    count: Option<usize>,
    /// Take only lines that end with such a lead for any side, in hundredths of a pawn, as in 100-150 for uneven
    /// openings [default: 0-50 for NAME.pgn, else any]
    #[arg(long, value_name = "LEAST-MOST", value_parser = leads)]
    lead: Option<RangeInclusive<u32>>,
    /// The most that a move may lose, in hundredths of a pawn [default: 30, or the least lead if that is more]
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = clap::value_parser!(u32).range(..=10_000))]
    margin: Option<u32>,
    /// Leave out of a book the moves that fewer lines have
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = from_1_to::<u32>(1 << 30))]
    min_games: u32,
    /// The search for each position
    #[arg(long, value_name = "N", default_value_t = 50_000, value_parser = from_1_to::<u64>(1 << 40))]
    nodes: u64,
    /// Each seed gives other lines
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "file")]
    seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = from_1_to::<usize>(MAX_THREADS))]
    threads: Option<usize>,
    #[command(flatten)]
    style: Style,
}

fn leads(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let ends = text.split_once('-').and_then(|(least, most)| least.parse().ok().zip(most.parse().ok()));
    let leads = ends.map(|(least, most)| least..=most).filter(|it| !it.is_empty() && *it.start() <= 2000);
    leads.ok_or("expected two rising numbers, the first at most 2000, as in 100-150")
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (ending, input) = (Ending::of(&arguments.output), arguments.source.input(&arguments.setup));
    let (reader, start) = (input.as_ref().map(Input::open).transpose()?, arguments.setup.position()?);
    let refusal = |cause: &str| Failure::BadArgument(format!("{}: {cause}", arguments.output.display()));
    let is_chess = start.description().is_orthodox && !start.description().is_shuffled;
    let keeps_lines = match ending {
        Some(Ending::Polyglot) if !is_chess => return Err(refusal(NOT_CHESS)),
        Some(Ending::Epd | Ending::Polyglot) => false,
        Some(Ending::Pgn) => true,
        _ => return Err(refusal("its name must end in .epd, .bin or .pgn")),
    };
    let (output, control) = (Output::claim(&arguments.output)?, interruptible());
    let wanted = arguments.count.or(input.is_none().then_some(DEFAULT_COUNT));
    let maker = Maker {
        plies: arguments.plies,
        nodes: arguments.nodes,
        leads: arguments.lead.clone().or(keeps_lines.then_some(LEVEL)),
        count: wanted.unwrap_or(usize::MAX),
        threads: arguments.threads.unwrap_or_else(cores),
        stop: &control.stop,
    };
    let template =
        if input.is_none() { "{wide_bar} {pos}/{len} lines, {eta} left" } else { "{spinner} {pos} lines" };
    let (bar, mut counts) = (progress::bar(maker.count as u64, template), [0; 2]);
    let (mut tree, mut records) = (Tree::default(), String::new());
    let keep = &mut |opening: Opening| {
        bar.inc(1);
        if keeps_lines {
            records += &opening.record().to_string();
        } else {
            tree.add(&opening);
        }
    };
    if let Some((input, reader)) = input.as_ref().zip(reader) {
        maker.of_records(input.sound(reader, &mut counts), keep)?;
    } else {
        let least = maker.leads.as_ref().map_or(0, |leads| *leads.start());
        maker.by_search(
            &start,
            arguments.margin.unwrap_or(least.max(DEFAULT_MARGIN)),
            arguments.seed,
            keep,
        )?;
    }
    let (lines, book) = (bar.position(), tree.book(arguments.min_games));
    drop(bar);
    let bytes = match ending {
        Some(Ending::Polyglot) => as_polyglot(&book).ok_or_else(|| refusal(NOT_CHESS))?,
        Some(Ending::Epd) => as_epd(&book).into_bytes(),
        _ => records.into_bytes(),
    };
    let verdict = input.as_ref().map_or(Ok(()), |input| input.verdict(counts[0], counts[1]));
    if bytes.is_empty() {
        return unless_stopped(&control)
            .and(verdict)
            .and(Err(refusal("no line is fit for it, so it is not written")));
    }
    output.write(&bytes)?;
    let positions = (!keeps_lines).then_some(book.len());
    if arguments.style.json {
        writeln!(out, "{}", serde_json::json!({ "lines": lines, "positions": positions }))?;
    } else {
        let positions = positions.map(|count| format!(" positions {count}")).unwrap_or_default();
        writeln!(out, "lines {lines}{positions}")?;
    }
    unless_stopped(&control)?;
    if input.is_none() && lines < maker.count as u64 {
        eprintln!("anyboard: there are no more such lines. More --plies or a wider --margin would give more");
    }
    verdict
}
