//! The `setups` command.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use anyboard_core::error::Error;
use anyboard_library::api::{Analyser, Position};
use anyboard_library::catalogue;
use anyboard_library::review::megabytes_for;
use anyboard_library::setups::{DEFAULT_COUNT, DEFAULT_SEED, MAX_COUNT, SetUps};
use anyboard_search::{Limits, MAX_THREADS, Score};
use anyboard_study::fairness::{Balance, Terms, try_out};
use clap::{Args, ValueEnum};
use rayon::prelude::*;

use super::{Failure, from_1_to, interruptible, progress, study, unless_stopped};

/// With `--balanced` or `--fair`, the search for more ends after this many in a row that are not.
const MOST_UNBALANCED: usize = 200;
const MOST_IN_A_DEFINITION: usize = 2000;

#[derive(Args)]
#[command(group = clap::ArgGroup::new("searched").multiple(true))]
pub struct Arguments {
    /// A game of Space Chess, or a definition file that extends one [default: all of them]
    #[arg(short, long)]
    game: Option<String>,
    /// How many to make for each game
    #[arg(short = 'n', long, value_name = "N", default_value_t = DEFAULT_COUNT, value_parser = from_1_to::<usize>(MAX_COUNT))]
    count: usize,
    /// Make only the set-up of this number
    #[arg(long, value_name = "N", conflicts_with = "count", value_parser = from_1_to::<usize>(MAX_COUNT))]
    number: Option<usize>,
    /// Each seed gives a catalogue of its own
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Search each set-up, and leave out those that favour a seat
    #[arg(long, group = "searched")]
    balanced: bool,
    /// The largest lead that is balanced, in hundredths of a pawn. With more seats, in tenths of a percent of the win
    #[arg(long, value_name = "N", default_value_t = 50, requires = "balanced")]
    margin: u32,
    /// Play each set-up out, and leave out those that are not shown to be fair, or are mostly drawn
    #[arg(long, group = "searched")]
    fair: bool,
    /// The most games to play from each
    #[arg(long, value_name = "N", default_value_t = 400, requires = "fair", value_parser = from_1_to::<u64>(1 << 20))]
    games: u64,
    /// The nodes for each move of those
    #[arg(long, value_name = "N", default_value_t = study::DEFAULT_NODES, requires = "fair", value_parser = from_1_to::<u64>(1 << 30))]
    move_nodes: u64,
    /// The nodes to search for each set-up
    #[arg(long, value_name = "N", default_value_t = 100_000, requires = "balanced", value_parser = from_1_to::<u64>(usize::MAX))]
    nodes: u64,
    /// The set-ups to search or the games to play at once [default: one for each core]
    #[arg(long, value_name = "N", requires = "searched", value_parser = from_1_to::<usize>(MAX_THREADS))]
    threads: Option<usize>,
    /// How to write them
    #[arg(long, value_enum, default_value_t = Format::Epd, requires_if("definition", "game"))]
    format: Format,
    /// Print an object for each
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A line each: the FEN, the game and the number
    Epd,
    /// A line each: the FEN alone
    Fen,
    /// A definition file for -g, which starts at the first set-up and names the others
    Definition,
}

struct SetUp {
    number: usize,
    start: Position,
    /// With `--balanced`, in the units of `--margin`.
    lead: Option<i32>,
    /// With `--fair`.
    balance: Option<Balance>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    if arguments.format == Format::Definition && arguments.count > MOST_IN_A_DEFINITION {
        return Err(Failure::BadArgument(format!(
            "a definition may name at most {MOST_IN_A_DEFINITION} set-ups"
        )));
    }
    let all = || catalogue::names_in(catalogue::SPACE_CHESS);
    let (control, threads) = (interruptible(), arguments.threads.unwrap_or_else(super::analyse::cores));
    let pool = arguments.balanced.then(|| anyboard_core::threads::pool(threads)).transpose()?;
    let (skipped, wanted) = arguments.number.map_or((0, arguments.count), |number| (number - 1, 1));
    let terms = Terms { nodes: arguments.move_nodes, most_games: arguments.games, threads };
    let mut shortfalls = Vec::new();
    for game in arguments.game.as_deref().map_or_else(all, |game| vec![game]) {
        let numbered = (1..=arguments.number.unwrap_or(usize::MAX))
            .zip(SetUps::new(&Position::start(game)?, arguments.seed)?);
        let mut set_ups =
            numbered.skip(skipped).map(|(number, start)| SetUp { number, start, lead: None, balance: None });
        let (mut written, mut unbalanced) = (0, 0);
        while written < wanted && unbalanced < MOST_UNBALANCED {
            let mut batch: Vec<_> = set_ups.by_ref().take(threads.min(wanted - written)).collect();
            if batch.is_empty() {
                break;
            }
            if let Some(pool) = &pool {
                pool.install(|| batch.par_iter_mut().try_for_each(|set_up| set_up.weigh(arguments.nodes)))?;
            }
            for mut set_up in batch {
                unbalanced += 1;
                let is_balanced = set_up.lead.is_none_or(|lead| lead.unsigned_abs() <= arguments.margin);
                if is_balanced && (!arguments.fair || set_up.play_out(&terms, &control.stop)?) {
                    set_up.write(arguments, game, written == 0, out)?;
                    out.flush()?;
                    (written, unbalanced) = (written + 1, 0);
                }
            }
            unless_stopped(&control)?;
        }
        let kind = if arguments.fair {
            "fair set-up"
        } else if arguments.balanced {
            "balanced set-up"
        } else {
            "set-up"
        };
        shortfalls.extend((written < wanted).then(|| match arguments.number {
            Some(number) => format!("{game} has no {kind} of the number {number}"),
            None => format!("{game} gave only {written} {kind}s, not {wanted}"),
        }));
    }
    if shortfalls.is_empty() { Ok(()) } else { Err(Failure::BadArgument(shortfalls.join("; "))) }
}

impl SetUp {
    fn weigh(&mut self, nodes: u64) -> Result<(), Error> {
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let line =
            Analyser::new(1, megabytes_for(&limits))?.analyse(&self.start, &limits).lines.swap_remove(0);
        let fair_share = 1.0 / line.shares.len() as f64;
        let leads = line.shares.iter().map(|share| (1000.0 * (share - fair_share)).round() as i32);
        self.lead = Some(match line.score {
            Score::Centipawns(score) => leads.max_by_key(|lead| lead.abs()).unwrap_or(score),
            Score::Mate(_) => i32::MAX,
        });
        Ok(())
    }

    /// Says whether it is fair and decisive.
    fn play_out(&mut self, terms: &Terms, stop: &AtomicBool) -> Result<bool, Failure> {
        let bar = progress::bar(terms.most_games, "set-up {prefix} {wide_bar} {pos} games")
            .with_prefix(self.number.to_string());
        self.balance = try_out(&self.start, terms, stop, &|| bar.inc(1))?;
        Ok(self.balance.is_some())
    }

    fn write(
        &self,
        arguments: &Arguments,
        game: &str,
        is_first: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (number, name, fen) = (self.number, &self.start.description().name, self.start.fen());
        if arguments.json {
            return writeln!(
                out,
                "{}",
                serde_json::json!({ "game": name, "number": number, "fen": fen, "lead": self.lead, "fair": self.balance })
            );
        }
        let lead = self.lead.map(|lead| format!(" lead {lead};")).unwrap_or_default();
        let played = self.balance.as_ref().map(|Balance { games, scores, draws }| {
            let scores: Vec<_> = scores.iter().map(|score| format!("{:.0}", 100.0 * score.value)).collect();
            format!(" games {games}; scores {}; draws {:.0};", scores.join(" "), 100.0 * draws.value)
        });
        match arguments.format {
            Format::Epd => {
                writeln!(out, "{fen}; variant {name}; id {number};{lead}{}", played.unwrap_or_default())
            }
            Format::Fen => writeln!(out, "{fen}"),
            Format::Definition => {
                if is_first {
                    // The file may be saved anywhere.
                    let path = std::fs::canonicalize(game).ok().filter(|_| catalogue::resolve(game).is_err());
                    let base = path.map_or_else(|| name.clone(), |path| path.display().to_string());
                    let summary = format!("{name} from set-up {number} of seed {}", arguments.seed);
                    let [base, summary] = [base, summary].map(serde_json::Value::from);
                    writeln!(
                        out,
                        "version = 1\nextends = {base}\nsummary = {summary}\nstart = \"{fen}\"\n\n[setups]"
                    )?;
                }
                writeln!(out, "{number} = \"{fen}\"")
            }
        }
    }
}
