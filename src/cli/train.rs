//! The `train`, `train-general` and `tune` commands.

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyboard_definition::source::read_text;
use anyboard_eval::Weights;
use anyboard_library::api::Position;
use anyboard_nnue::{BLOCK, MAX_WIDTH};
use anyboard_queue::Server;
use anyboard_search::MAX_THREADS;
use anyboard_train::{self as train, Settings, Stock, TrainingRun};
use clap::{Args, Subcommand};

use super::analyse::cores;
use super::{Failure, Style, from_1_to, interruptible};

#[derive(Subcommand)]
pub enum Command {
    /// Make a net for a game by self-play
    Train(Box<Arguments>),
    /// Fit the derived evaluation's weights to some games, and print them for src/eval/weights.rs
    #[command(hide = true)]
    Tune {
        #[command(flatten)]
        corpus: Corpus,
        /// Start from the weights in this file
        #[arg(long, value_parser = weights)]
        from: Option<Box<Weights>>,
        /// Each plays with the weights of the last
        #[arg(long, default_value_t = 1)]
        rounds: usize,
    },
    /// Fit a general net to some games, for nets/general.bin or nets/general-many.bin
    #[command(hide = true)]
    TrainGeneral {
        #[command(flatten)]
        corpus: Corpus,
        /// Games that are kept out of the fit, to measure the loss on
        #[arg(long, num_args = 1..)]
        tests: Vec<String>,
        #[arg(short, long, value_name = "FILE")]
        out: PathBuf,
        /// Leave self-play to the workers of this NATS server, each started by `anyboard train --worker URL`
        #[arg(long, value_name = "URL")]
        coordinator: Option<String>,
        /// The queue on that server
        #[arg(long, value_name = "NAME", default_value = "training", value_parser = queue)]
        queue: String,
    },
}

#[derive(Args)]
pub struct Corpus {
    #[arg(required = true)]
    games: Vec<String>,
    /// Where each game's self-play is kept
    #[arg(long, default_value = "tuning")]
    dir: PathBuf,
    /// Each game is played until it has so many
    #[arg(long, default_value_t = 100_000)]
    positions: usize,
    /// The search for each move of self-play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = from_1_to::<u64>(1 << 30))]
    nodes: u64,
}

impl Corpus {
    fn stock<'a>(&'a self, stop: &'a AtomicBool) -> Stock<'a> {
        Stock { folder: &self.dir, positions: self.positions, nodes: self.nodes, server: None, stop }
    }
}

fn starts(games: &[String]) -> Result<Vec<Position>, Failure> {
    Ok(games.iter().map(|game| Position::start(game)).collect::<Result<_, _>>()?)
}

#[derive(Args)]
#[command(
    after_help = "The same command resumes a training that was cut short, and more --minutes extend it."
)]
pub struct Arguments {
    /// The game, as `anyboard games` names it, or a definition file
    #[arg(short, long, required_unless_present = "worker")]
    game: Option<String>,
    /// How long to train in all
    #[arg(long, value_name = "N", default_value_t = 10.0, value_parser = minutes)]
    minutes: f64,
    /// Where the net goes once it has passed its gate, and beaten any net that is there [default: GAME.net]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The folder for the games, the state and the plot [default: GAME.training]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// The net to start from and to beat, `general` or `none` [default: the one built in, if any]
    #[arg(long, value_name = "FILE")]
    from: Option<String>,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = from_1_to::<usize>(MAX_THREADS))]
    threads: Option<usize>,
    /// The search for each move of self-play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = from_1_to::<u64>(1 << 30))]
    nodes: u64,
    /// The size of the hidden layer: 0, 64, 128, 192 or 256 [default: 64 where that pays, else 0]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,
    /// For the random openings and the first weights
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Leave self-play to the workers of this NATS server
    #[arg(long, value_name = "URL", conflicts_with = "worker")]
    coordinator: Option<String>,
    /// Play for the coordinators of this NATS server, until interrupted
    #[arg(long, value_name = "URL")]
    worker: Option<String>,
    /// The queue on that server
    #[arg(long, value_name = "NAME", default_value = "training", value_parser = queue)]
    queue: String,
    #[command(flatten)]
    style: Style,
}

pub fn minutes(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|it| (0.01..=1e6).contains(it)).ok_or("expected a number from 0.01 to 1,000,000")
}

fn width(text: &str) -> Result<usize, &'static str> {
    let is_good = |width: &usize| *width <= MAX_WIDTH && width.is_multiple_of(BLOCK);
    text.parse().ok().filter(is_good).ok_or("expected 0, 64, 128, 192 or 256")
}

fn weights(path: &str) -> Result<Box<Weights>, String> {
    let text = read_text(path.as_ref()).map_err(|error| error.to_string())?;
    Weights::read(&text).map(Box::new)
}

pub fn queue(text: &str) -> Result<String, &'static str> {
    Server::check_queue(text).map(|()| text.into())
}

pub fn server(url: &str, queue: &str) -> Server {
    Server { url: url.into(), queue: queue.into(), stays: true, ..Server::default() }
}

pub fn run(command: &Command, out: &mut impl Write) -> Result<(), Failure> {
    let stop = &interruptible().stop;
    let arguments = match command {
        Command::Train(arguments) => arguments,
        Command::Tune { corpus, from, rounds } => {
            let weights = from.as_deref().cloned().unwrap_or(Weights::USUAL);
            return Ok(train::tune(&starts(&corpus.games)?, weights, corpus.stock(stop), *rounds, out)?);
        }
        Command::TrainGeneral { corpus, tests, out: path, coordinator, queue } => {
            let games = [&starts(&corpus.games)?[..], &starts(tests)?];
            let server = coordinator.as_ref().map(|url| server(url, queue));
            return Ok(train::train_general(
                games,
                Stock { server: server.as_ref(), ..corpus.stock(stop) },
                path,
                out,
            )?);
        }
    };
    let (start, threads) = (
        arguments.game.as_deref().map(Position::start).transpose()?,
        arguments.threads.unwrap_or_else(cores),
    );
    if let Some(url) = &arguments.worker {
        return Ok(train::work(&server(url, &arguments.queue), start.as_ref(), threads, stop, &|news| {
            eprintln!("{news}");
        })?);
    }
    let start = start.expect("only a worker may leave the game out");
    let description = start.description();
    let named =
        |ending| PathBuf::from(format!("{}.{ending}", description.name.replace([':', '/', '\\'], "-")));
    let settings = Settings {
        seconds: 60.0 * arguments.minutes,
        threads,
        nodes: arguments.nodes,
        width: arguments.width,
        seed: arguments.seed,
        origin: arguments.from.clone().unwrap_or_default(),
        folder: arguments.dir.clone().unwrap_or_else(|| named("training")),
        out: arguments.out.clone().unwrap_or_else(|| named("net")),
        server: arguments.coordinator.as_ref().map(|url| server(url, &arguments.queue)),
        is_json: arguments.style.json,
        start,
    };
    if !TrainingRun::new(&settings, stop)?.run(out)? {
        return Err(std::io::Error::other(
            "no net has passed its gate: give the same command more --minutes",
        )
        .into());
    }
    let (net, plot) = (settings.out.display(), settings.folder.join("progress.svg"));
    if settings.is_json {
        return Ok(writeln!(
            out,
            "{}",
            serde_json::json!({ "net": net.to_string(), "plot": plot.to_string_lossy() })
        )?);
    }
    Ok(writeln!(out, "The net is {net}, for the option EvalFile. The plot is {}.", plot.display())?)
}
