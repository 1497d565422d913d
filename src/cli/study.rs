//! The `study` command.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use anyboard_core::files::{Output, make_folder};
use anyboard_library::api::Position;
use anyboard_library::render::printable;
use anyboard_search::MAX_THREADS;
use anyboard_study::{Findings, Part, Settings, Study, report};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::analyse::cores;
use super::train::{minutes, queue, server};
use super::{Failure, Style, from_1_to, interruptible, progress, unless_stopped};

/// The search for each move.
pub const DEFAULT_NODES: u64 = 2000;
const PARTS: [(&str, Part); 4] =
    [("seats", Part::Seats), ("values", Part::Values), ("depth", Part::Depth), ("wins", Part::Wins)];

#[derive(Args)]
#[command(after_help = "The same command resumes a study that was cut short, and more --minutes extend it.")]
pub struct Arguments {
    /// The game, as `anyboard games` names it, or a definition file. Several are compared
    #[arg(short, long, required = true, num_args = 1..)]
    game: Vec<String>,
    /// The position to play from, or the name of a set-up, or `startpos`. Several are compared
    #[arg(long, value_name = "TEXT", visible_alias = "setup", num_args = 1..)]
    fen: Vec<String>,
    /// How long to study each in all
    #[arg(long, value_name = "N", default_value_t = 10.0, value_parser = minutes)]
    minutes: f64,
    /// Stop each after this many games, if that is sooner
    #[arg(long, value_name = "N", value_parser = from_1_to::<u64>(usize::MAX))]
    games: Option<u64>,
    /// Spend the time on these parts alone
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = part())]
    only: Vec<Part>,
    /// The search for each move
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES, value_parser = from_1_to::<u64>(1 << 30))]
    nodes: u64,
    /// Each seed gives other games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = from_1_to::<usize>(MAX_THREADS))]
    threads: Option<usize>,
    /// The folder for the games played so far
    #[arg(long, value_name = "DIR", default_value = "studies")]
    dir: PathBuf,
    /// The page to write [default: DIR/GAME.html, or for several DIR/comparison.html]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave the games to the workers of this NATS server, each started by `anyboard match --worker URL`
    #[arg(long, value_name = "URL")]
    coordinator: Option<String>,
    /// The queue on that server
    #[arg(long, value_name = "NAME", default_value = "anyboard", value_parser = queue)]
    queue: String,
    #[command(flatten)]
    style: Style,
}

fn part() -> impl TypedValueParser<Value = Part> {
    let named =
        |name: String| PARTS.into_iter().find(|&(known, _)| known == name).expect("it is one of them").1;
    PossibleValuesParser::new(PARTS.map(|(name, _)| name)).map(named)
}

fn studies(arguments: &Arguments) -> Result<Vec<Study>, Failure> {
    let mut studies = Vec::new();
    for game in &arguments.game {
        let start = Position::start(game)?;
        let name = &start.description().name;
        studies.extend(
            arguments
                .fen
                .is_empty()
                .then(|| Study::new(name.clone(), start.clone(), arguments.nodes))
                .transpose()?,
        );
        for (number, fen) in (1..).zip(&arguments.fen) {
            let is_named = start.description().setups.iter().any(|(known, _)| known == fen);
            let (name, start) = match fen.as_str() {
                "startpos" => (name.clone(), start.clone()),
                _ if is_named => (format!("{name} from {fen}"), start.with_fen(fen)?),
                _ => (format!("{name} from position {number}"), start.with_fen(fen)?),
            };
            studies.push(Study::new(name, start, arguments.nodes)?);
        }
    }
    Ok(studies)
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (mut studies, control) = (studies(arguments)?, interruptible());
    let settings = Settings {
        seconds: 60.0 * arguments.minutes,
        most_games: arguments.games,
        seed: arguments.seed,
        parts: if arguments.only.is_empty() {
            PARTS.map(|(_, part)| part).into()
        } else {
            arguments.only.clone()
        },
        threads: arguments.threads.unwrap_or_else(cores),
        folder: arguments.dir.clone(),
        server: arguments.coordinator.as_ref().map(|url| server(url, &arguments.queue)),
    };
    make_folder(&settings.folder)?;
    let stem = if let [only] = &studies[..] { only.file_stem() } else { "comparison".into() };
    let page =
        Output::claim(&arguments.output.clone().unwrap_or_else(|| arguments.dir.join(stem + ".html")))?;
    let mut findings = Vec::new();
    for study in &mut studies {
        let bar =
            progress::bar(settings.seconds.ceil() as u64, "{prefix} {wide_bar} {msg} games, {pos}/{len} s");
        let bar = bar.with_prefix(printable(&study.name)).with_message("0");
        let show = |seconds: f64, games: usize| {
            bar.set_position(seconds as u64);
            bar.set_message(games.to_string());
        };
        // After a stop, each of the rest still gives what earlier runs found.
        let settings = Settings {
            seconds: if control.stop.load(Relaxed) { 0.0 } else { settings.seconds },
            ..settings.clone()
        };
        study.run(&settings, &control.stop, &show, &|news| bar.suspend(|| eprintln!("{news}")))?;
        findings.push(Findings::of(study));
    }
    page.draw(&report::html(&findings))?;
    if arguments.style.json {
        findings
            .iter()
            .try_for_each(|it| writeln!(out, "{}", serde_json::to_string(it).map_err(io::Error::other)?))?;
    } else {
        writeln!(out, "{}\nThe page is {}.", report::text(&findings), page.name().display())?;
    }
    unless_stopped(&control)
}
