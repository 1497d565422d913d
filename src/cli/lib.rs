//! The command line: its arguments, and what becomes of a failure.

mod analyse;
mod analyse_file;
mod arena;
mod bench;
mod book;
mod check;
mod ending;
mod eval;
mod extras;
mod genfens;
mod inspect;
mod interactive;
mod perft;
mod play;
mod progress;
mod puzzles;
mod record;
mod saved_game;
mod setups;
mod solve;
mod study;
mod train;

use std::ffi::OsString;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyboard_core::error::{Error, without_passwords};
use anyboard_library::api::Position;
use anyboard_library::catalogue::DEFAULT_GAME;
use anyboard_search::Control;
use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand};

/// A chess engine for any board: squares, hexagons, triangles and rings.
///
/// With no command, it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(name = "anyboard", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List the games, by family
    Games {
        /// Only those whose names, family or summary have all of these words
        words: Vec<String>,
        #[command(flatten)]
        style: Style,
    },
    /// Draw a position, in the terminal or as SVG
    Show(inspect::Show),
    /// List the legal moves
    Moves(inspect::Moves),
    /// Count the move sequences of a given length
    Perft(perft::Arguments),
    /// Search a position for its best move, or find the mistakes in a file of games
    #[command(alias = "analyze")]
    Analyse(analyse::Arguments),
    /// Take the evaluation of a position apart, with each piece's worth where it stands
    Eval(eval::Arguments),
    /// Find out by self-play whether a game is fair, how it plays, and what its pieces are worth
    Study(study::Arguments),
    /// Find positions with one clearly best line, in a file of games or in self-play
    Puzzles(puzzles::Arguments),
    /// Make an opening book, or openings for a match, from a file of games or by search
    Book(book::Arguments),
    /// Write some moves, or the games of a file in any format, as clean PGN
    Record(record::Arguments),
    /// Search fixed positions, and print the node count and speed
    Bench(bench::Arguments),
    /// Print random level openings, as OpenBench asks for them
    Genfens(genfens::Arguments),
    /// Check a definition file
    Check(check::Arguments),
    #[command(flatten)]
    Interactive(interactive::Command),
    #[command(flatten)]
    Arena(arena::Command),
    #[command(flatten)]
    Solve(solve::Command),
    #[command(flatten)]
    Train(train::Command),
    #[command(flatten)]
    Extras(extras::Command),
}

/// How a command prints its result.
#[derive(Args, Clone, Copy)]
struct Style {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// The arguments that give a position.
#[derive(Args)]
struct Setup {
    /// The game, as `anyboard games` names it, or a definition file [default: chess]
    #[arg(short, long)]
    game: Option<String>,
    /// The position, if not the game's start, or the name of one of its set-ups
    #[arg(long, value_name = "TEXT", visible_alias = "setup")]
    fen: Option<String>,
    /// A file with one game, or - for standard input: the position is its last
    #[arg(long, value_name = "FILE", conflicts_with = "fen", aliases = ["pgn", "pgn4"])]
    record: Option<PathBuf>,
    /// Moves to play first, separated by spaces
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
}

impl Setup {
    /// The position before `--moves`.
    fn start(&self) -> Result<Position, Failure> {
        if let Some(path) = &self.record {
            return Ok(record::read(path, self.game.as_deref())?.end().clone());
        }
        Ok(Position::start(self.game.as_deref().unwrap_or(DEFAULT_GAME))?
            .set_up(self.fen.as_deref(), std::iter::empty())?)
    }

    fn moves(&self) -> impl Iterator<Item = &str> {
        self.moves.as_deref().unwrap_or_default().split_whitespace()
    }

    fn position(&self) -> Result<Position, Failure> {
        Ok(self.start()?.set_up(None, self.moves())?)
    }
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("{0}")]
    BadArgument(String),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("interrupted")]
    Interrupted,
}

/// Runs the `anyboard` program with the process's arguments and standard streams.
pub fn run_command_line() -> ExitCode {
    run_with_arguments(std::env::args_os().collect()).into()
}

/// The same with other arguments, of which the first is the program's name. Gives the exit code.
#[doc(hidden)]
pub fn run_with_arguments(arguments: Vec<OsString>) -> u8 {
    let _ = env_logger::try_init_from_env("ANYBOARD_LOG");
    let arguments = Arguments::try_parse_from(genfens::as_words(arguments)).unwrap_or_else(|mistake| {
        // A mistyped flag leaves its value to be echoed.
        let (message, masked) = (mistake.to_string(), without_passwords(&mistake.to_string()));
        if message == masked || !mistake.use_stderr() {
            mistake.exit();
        }
        let _ = write!(io::stderr(), "{masked}");
        std::process::exit(mistake.exit_code());
    });
    let Err(failure) = run(arguments) else { return 0 };
    let code = match &failure {
        Failure::Io(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return 0,
        Failure::Refused(Error::Resources(_)) | Failure::Io(_) | Failure::Interrupted => 1,
        Failure::Refused(_) | Failure::BadArgument(_) => 2,
    };
    let _ = writeln!(io::stderr(), "anyboard: {}", without_passwords(&failure.to_string()));
    code
}

fn run(arguments: Arguments) -> Result<(), Failure> {
    let out = &mut BufWriter::new(io::stdout());
    let result = match arguments.command {
        None => anyboard_engine::serve(BufReader::new(io::stdin()), &mut *out).map_err(Failure::from),
        Some(Command::Games { words, style }) => inspect::games(&words, style, out),
        Some(Command::Show(arguments)) => inspect::show(&arguments, out),
        Some(Command::Moves(arguments)) => inspect::moves(&arguments, out),
        Some(Command::Perft(arguments)) => perft::run(&arguments, out),
        Some(Command::Analyse(arguments)) => analyse::run(&arguments, out),
        Some(Command::Eval(arguments)) => eval::run(&arguments, out),
        Some(Command::Study(arguments)) => study::run(&arguments, out),
        Some(Command::Puzzles(arguments)) => puzzles::run(&arguments, out),
        Some(Command::Book(arguments)) => book::run(&arguments, out),
        Some(Command::Record(arguments)) => record::run(&arguments, out),
        Some(Command::Check(arguments)) => check::run(&arguments, out),
        Some(Command::Bench(arguments)) => bench::run(&arguments, out),
        Some(Command::Genfens(arguments)) => genfens::run(&arguments, out),
        Some(Command::Interactive(command)) => interactive::run(&command, out),
        Some(Command::Arena(command)) => arena::run(&command, out),
        Some(Command::Solve(command)) => solve::run(&command, out),
        Some(Command::Train(command)) => train::run(&command, out),
        Some(Command::Extras(command)) => extras::run(&command, out),
    };
    out.flush()?;
    result
}

/// A control that Ctrl-C stops, so that what is finished can still be printed.
fn interruptible() -> Arc<Control> {
    let control = Arc::new(Control::default());
    let handle = control.clone();
    if let Err(cause) = ctrlc::set_handler(move || handle.stop.store(true, Relaxed)) {
        log::warn!("Ctrl-C will end the program at once: {cause}");
    }
    control
}

/// What becomes of work that has written what it had.
fn unless_stopped(control: &Control) -> Result<(), Failure> {
    if control.stop.load(Relaxed) { Err(Failure::Interrupted) } else { Ok(()) }
}

fn from_1_to<T: TryFrom<u64>>(most: usize) -> RangedU64ValueParser<T> {
    RangedU64ValueParser::new().range(1..=most as u64)
}
