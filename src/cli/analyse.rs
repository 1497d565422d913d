//! The `analyse` command.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyboard_core::error::quoted;
use anyboard_core::game::Move;
use anyboard_core::memory::MAX_MEGABYTES;
use anyboard_engine::status_reply;
use anyboard_library::api::{Analyser, Position};
use anyboard_library::book::Book;
use anyboard_library::review::{Settings, analysis_as_json, megabytes_for, score_text};
use anyboard_nnue::Choice;
use anyboard_search::{Analysis, Event, Limits, MAX_DEPTH, MAX_LINES, MAX_THREADS, Mode};
use clap::Args;

use super::record::Source;
use super::{Failure, Setup, analyse_file, from_1_to, interruptible, unless_stopped};

const DEFAULT_TIME: Duration = Duration::from_secs(3);
const DEFAULT_MEGABYTES: usize = 64;
/// For each position of a file.
const DEFAULT_NODES: u64 = 200_000;

#[derive(Args)]
#[command(
    after_help = "With no limit given, a single position gets three seconds, and each position of a file 200,000 nodes."
)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    setup: Setup,
    /// Stop after this many plies
    #[arg(short, long, value_name = "N", value_parser = from_1_to::<u32>(MAX_DEPTH as usize))]
    depth: Option<u32>,
    /// Stop after this many nodes
    #[arg(long, value_name = "N", value_parser = from_1_to::<u64>(usize::MAX))]
    nodes: Option<u64>,
    /// Stop after this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Stop on finding a mate in at most this many moves, or on proving that there is none
    #[arg(long, value_name = "N", value_parser = from_1_to::<u32>(MAX_DEPTH as usize / 2))]
    mate: Option<u32>,
    /// Show this many of the best moves [default: 1, or all of --searchmoves]
    #[arg(long, value_name = "N", value_parser = from_1_to::<usize>(MAX_LINES))]
    multipv: Option<usize>,
    /// Compare only these moves, separated by spaces
    #[arg(long, value_name = "MOVES", conflicts_with = "file")]
    searchmoves: Option<String>,
    /// The threads to search on. In a file, each takes a position of its own [default: 1; for a file, one for each core]
    #[arg(long, value_name = "N", value_parser = from_1_to::<usize>(MAX_THREADS))]
    threads: Option<usize>,
    /// The size of the hash table [default: 64; for a file, by the nodes]
    #[arg(long, value_name = "MB", value_parser = from_1_to::<usize>(MAX_MEGABYTES))]
    hash: Option<usize>,
    /// How to search three or more seats that each play alone
    #[arg(long, default_value = "auto", value_parser = Mode::NAMES.map(|(name, _)| name))]
    search_mode: String,
    /// A net that `anyboard train` has made, `general`, or `none` for the game's own evaluation alone
    #[arg(long, value_name = "FILE")]
    net: Option<String>,
    /// A folder of tables that `anyboard solve` has saved
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Folders of Syzygy tables, for chess, listed as in PATH
    #[arg(long, value_name = "DIRS")]
    syzygy: Option<String>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    for_file: analyse_file::Options,
}

fn equip(arguments: &Arguments, net: &Choice, analysers: &mut [Analyser]) -> Result<(), Failure> {
    for analyser in &mut *analysers {
        analyser.set_net(net.clone());
    }
    let Some((first, others)) = analysers.split_first_mut() else { return Ok(()) };
    if let Some(folder) = &arguments.tables {
        first.set_tables(Some(folder))?;
    }
    if let Some(folders) = &arguments.syzygy {
        first.set_syzygy(Some(folders))?;
    }
    for other in others {
        other.share_tables_of(first);
    }
    Ok(())
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut limits = Limits {
        depth: arguments.depth,
        nodes: arguments.nodes,
        move_time: arguments.movetime.map(Duration::from_millis),
        mate: arguments.mate,
        lines: arguments.multipv.unwrap_or(1),
        mode: Mode::named(&arguments.search_mode).unwrap_or_default(),
        ..Limits::default()
    };
    let net = Choice::read(arguments.net.as_deref().unwrap_or_default())?;
    if let Some(input) = arguments.source.input(&arguments.setup) {
        if !limits.is_bounded() {
            limits.nodes = Some(DEFAULT_NODES);
        }
        let threads = arguments.threads.unwrap_or_else(cores);
        let megabytes = arguments.hash.map_or(megabytes_for(&limits), |total| (total / threads).max(1));
        let mut analysers: Vec<_> =
            (0..threads).map(|_| Analyser::new(1, megabytes)).collect::<Result<_, _>>()?;
        equip(arguments, &net, &mut analysers)?;
        let book = arguments.for_file.book.as_deref().map(Book::open).transpose()?;
        return analyse_file::run(
            &input,
            &arguments.for_file,
            arguments.json,
            Settings { limits, book, analysers },
            out,
        );
    }
    if !limits.is_bounded() {
        limits.move_time = Some(DEFAULT_TIME);
    }
    let position = arguments.setup.position()?;
    if let Some(texts) = &arguments.searchmoves {
        limits.moves = chosen_moves(&position, texts)?;
        limits.lines = arguments.multipv.unwrap_or(limits.moves.len().min(MAX_LINES));
    }
    let mut analyser =
        Analyser::new(arguments.threads.unwrap_or(1), arguments.hash.unwrap_or(DEFAULT_MEGABYTES))?;
    equip(arguments, &net, std::slice::from_mut(&mut analyser))?;
    net.check(position.description(), position.feature_shape())?;
    analyser.check_tables(&position)?;
    analyser.prepare(&position);
    let control = interruptible();

    if arguments.json {
        let analysis = analyser.search(&position, &limits, &control, &mut |_| ());
        let mate = limits.mate.map(|moves| analysis.mate_answer(moves));
        writeln!(out, "{}", analysis_as_json(&position, &analysis, mate))?;
    } else {
        writeln!(out, "fen {}\n{}", position.fen(), status_reply(&position))?;
        let seats = Some(&position.description().seats).filter(|seats| seats.len() > 2);
        let shares: Vec<_> = seats.into_iter().flatten().map(|seat| format!("{:>5}", seat.letter)).collect();
        writeln!(out, "depth    score{}        nodes  seconds  line", shares.concat())?;
        let (mut shown, mut written) = (Vec::new(), Ok(()));
        let analysis = analyser.search(&position, &limits, &control, &mut |event| {
            if let (Event::Iteration(analysis), Ok(())) = (event, &written) {
                shown.clone_from(&analysis.lines);
                written = write_rows(&position, analysis, out);
                // Nobody is reading any more.
                control.stop.fetch_or(written.is_err(), Relaxed);
            }
        });
        written?;
        if analysis.lines != shown {
            write_rows(&position, &analysis, out)?;
        }
        write_reckonings(&position, &analysis, out)?;
        if let Some(denial) = limits.mate.and_then(|moves| analysis.mate_answer(moves).denial()) {
            writeln!(out, "{denial}")?;
        }
        let best = analysis.best_move().and_then(|mv| position.move_text(mv));
        writeln!(out, "bestmove {}", best.as_deref().unwrap_or("(none)"))?;
    }
    unless_stopped(&control)
}

fn chosen_moves(position: &Position, texts: &str) -> Result<Vec<Move>, Failure> {
    let wrong = |cause: &dyn std::fmt::Display| Failure::BadArgument(format!("--searchmoves: {cause}"));
    let legal = position.legal_moves();
    let read = |text| match position.read_move(text) {
        Ok(mv) if legal.contains(&mv) => Ok(mv),
        Ok(_) => Err(wrong(&format_args!("{} cannot be searched", quoted(text)))),
        Err(cause) => Err(wrong(&cause)),
    };
    let moves: Vec<_> = texts.split_whitespace().map(read).collect::<Result<_, _>>()?;
    if moves.is_empty() { Err(wrong(&"it names no move")) } else { Ok(moves) }
}

fn write_rows(position: &Position, analysis: &Analysis, out: &mut impl Write) -> io::Result<()> {
    for line in &analysis.lines {
        let score = score_text(line.score);
        let (seconds, moves) = (analysis.time.as_secs_f64(), position.line_san(&line.moves).join(" "));
        let shares =
            line.shares.iter().map(|share| format!("{:4.0}%", 100.0 * share)).collect::<Vec<_>>().concat();
        writeln!(out, "{:5} {score:>8}{shares} {:12} {seconds:8.2}  {moves}", line.depth, analysis.nodes)?;
    }
    out.flush()
}

/// What a game adds to its lines: exact figures, and why the best move holds.
fn write_reckonings(position: &Position, analysis: &Analysis, out: &mut impl Write) -> io::Result<()> {
    for (name, figures) in &analysis.figures {
        // Counts, such as the games of a simulation, have no decimals.
        let places = if matches!(figures[..], [count] if count.fract() == 0.0) { 0 } else { 4 };
        let figures: Vec<_> = figures.iter().map(|figure| format!("{figure:.places$}")).collect();
        writeln!(out, "{name} {}", figures.join(" "))?;
    }
    analysis.best_move().and_then(|mv| position.explain(mv)).map_or(Ok(()), |why| writeln!(out, "why {why}"))
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS)
}
