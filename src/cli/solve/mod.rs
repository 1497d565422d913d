//! The `solve` command.

mod dawson;
mod ending;
mod lone_pieces;
mod puzzle;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyboard_core::budget::Budget;
use anyboard_core::error::{nearest_name, quoted};
use anyboard_logic::solve::Progress;
use anyboard_logic::{MOST_CATS, Puzzle};
use anyboard_search::MAX_THREADS;
use clap::{Args, Subcommand};

use super::{Failure, from_1_to};

const EXAMPLES: &str = "\
Examples:
  anyboard solve queen-corner --size 1000x1000 --from 500,309 --svg wythoff.svg
  anyboard solve knight-walk --board hex91
  anyboard solve dawson --size 1000000
  anyboard solve KQvKR --tables tables
  anyboard solve -g space-hex91 KRvK
  anyboard solve --fen '8/8/8/3k4/8/8/8/KBN5 w'
  anyboard solve lone-pieces";

/// Held while a file is written, so that Ctrl-C waits for it.
static WRITING: Mutex<()> = Mutex::new(());

#[derive(Subcommand)]
pub enum Command {
    /// Solve a logic game or an ending exactly
    #[command(after_help = EXAMPLES)]
    Solve(Arguments),
}

#[derive(Args)]
pub struct Arguments {
    /// A logic game, an ending such as `KQvKR`, or lone-pieces. With none, the ending of the position
    puzzle: Option<String>,
    /// The game of an ending, or its definition file [default: chess]
    #[arg(short, long)]
    game: Option<String>,
    /// Files and ranks, or one number for a square board or for Dawson's files [default: 8]
    #[arg(long, value_name = "WxH", conflicts_with = "board")]
    size: Option<String>,
    /// A board by its family and cells, such as hex91, triangle64 or radial61. For an ending, Space Chess on it
    #[arg(long, value_name = "NAME")]
    board: Option<String>,
    /// The position, if not the start
    #[arg(long, value_name = "TEXT")]
    fen: Option<String>,
    /// The cell of the piece or the mouse: its name, or its file and rank as in 500,309
    #[arg(long, value_name = "CELL", conflicts_with = "fen")]
    from: Option<String>,
    /// Moves to play first, separated by spaces
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// The number of cats. Three start anywhere, and the mouse then begins with two steps [default: 2]
    #[arg(long, value_name = "N", conflicts_with = "fen", value_parser = from_1_to::<usize>(MOST_CATS))]
    cats: Option<usize>,
    /// For Dawson's chess, print a line for each number of files
    #[arg(long, conflicts_with = "json")]
    table: bool,
    /// Write the map to this file instead of the terminal
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Save the tables of an ending in this folder, and use those that it has
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// The threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = from_1_to::<usize>(MAX_THREADS))]
    threads: Option<usize>,
    /// The most memory to use [default: what is free]
    #[arg(long, value_name = "MB", value_parser = from_1_to::<u64>(usize::MAX))]
    memory: Option<u64>,
}

/// What every kind of work is given.
struct Task<'a> {
    arguments: &'a Arguments,
    budget: Budget,
    progress: Progress,
}

pub fn run(Command::Solve(arguments): &Command, out: &mut (impl Write + Send)) -> Result<(), Failure> {
    let pool = anyboard_core::threads::pool(arguments.threads.unwrap_or_default())?;
    let budget = arguments.memory.map_or_else(Budget::of_machine, Budget::of_megabytes);
    let task = Task { arguments, budget, progress: Progress::on_terminal() };
    end_on_interrupt(task.progress.clone());
    let result = pool.install(|| task.run(out));
    task.progress.clear();
    result
}

impl Task<'_> {
    fn run(&self, out: &mut dyn Write) -> Result<(), Failure> {
        let Arguments { puzzle, game, fen, moves, .. } = self.arguments;
        let name = puzzle.as_ref().or(game.as_ref()).map_or("", String::as_str);
        if let Some((puzzle, size)) = Puzzle::split_name(name) {
            return self.solve_puzzle(puzzle, size.as_deref(), out);
        }
        // An ending is a few letters, unlike any name.
        let is_ending = |name: &str| name.len() <= 12 && nearest_name(name, puzzle_names()).is_none();
        match puzzle.as_deref() {
            Some(name) if name.eq_ignore_ascii_case(lone_pieces::NAME) => self.solve_lone_pieces(out),
            Some(name) if is_ending(name) => self.solve_ending(Some(name), out),
            None if fen.is_some() || moves.is_some() => self.solve_ending(None, out),
            name => Err(unknown_puzzle(name.unwrap_or_default())),
        }
    }

    /// Refuses the first of some options that was given, since it would have no effect.
    fn refuse(options: &[(&str, bool)], subject: &str) -> Result<(), Failure> {
        match options.iter().find(|(_, is_given)| *is_given) {
            Some((name, _)) => Err(Failure::BadArgument(format!("{name} does not apply to {subject}"))),
            None => Ok(()),
        }
    }
}

fn puzzle_names() -> Vec<&'static str> {
    Puzzle::ALL.map(Puzzle::name).into_iter().chain([lone_pieces::NAME]).collect()
}

fn unknown_puzzle(name: &str) -> Failure {
    let problem = match nearest_name(name, puzzle_names()) {
        _ if name.is_empty() => "say what to solve:".into(),
        Some(near) => format!("unknown puzzle {}: did you mean {near}?", quoted(name)),
        None => format!("unknown puzzle {}:", quoted(name)),
    };
    Failure::BadArgument(format!(
        "{problem} give an ending such as KQvKR, or one of {}",
        puzzle_names().join(", ")
    ))
}

/// Results are printed and saved as they are finished, so nothing is left to do but stop.
fn end_on_interrupt(progress: Progress) {
    let end = move || {
        let _no_file_is_half_written = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
        progress.clear();
        let _ = writeln!(io::stderr(), "anyboard: {}", Failure::Interrupted);
        std::process::exit(1);
    };
    if let Err(cause) = ctrlc::set_handler(end) {
        log::warn!("Ctrl-C will end the program at once: {cause}");
    }
}

/// Keeps Ctrl-C from ending the program while it writes.
fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
    write()
}
