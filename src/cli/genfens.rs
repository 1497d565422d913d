//! `anyboard genfens`: openings for the data generation of OpenBench.

use std::ffi::OsString;
use std::io::Write;

use anyboard_arena::{Balance, Book, Maker};
use anyboard_core::error::quoted;
use anyboard_library::api::Position;
use anyboard_library::catalogue::DEFAULT_GAME;
use anyboard_library::play::mix;
use clap::Args;
use serde_json::json;

use super::{Failure, Style};

const KEYS: &str = "seed, book, game, plies and score";

#[derive(Args)]
#[command(after_help = "Example: anyboard \"genfens 100 seed 7 book None\" quit")]
pub struct Arguments {
    /// How many
    count: u32,
    /// Pairs of words: seed N; book FILE, whose openings they go on from, or None; game GAME; plies N of random
    /// moves; and score N, the greatest lead that is level, in hundredths of a pawn
    #[arg(value_name = "KEY VALUE")]
    pairs: Vec<String>,
    #[command(flatten)]
    style: Style,
}

/// OpenBench gives the whole command as one argument, and then `quit`.
pub fn as_words(arguments: Vec<OsString>) -> Vec<OsString> {
    let Some(line) = arguments.get(1).and_then(|it| it.to_str()).filter(|it| it.starts_with("genfens "))
    else {
        return arguments;
    };
    let rest = arguments[2..].iter().filter(|&argument| argument != "quit").cloned();
    [arguments[0].clone()]
        .into_iter()
        .chain(line.split_whitespace().map(OsString::from))
        .chain(rest)
        .collect()
}

pub fn run(Arguments { count, pairs, style }: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (mut seed, mut book, mut game, mut balance) = (0, None, DEFAULT_GAME, Balance::default());
    for pair in pairs.chunks(2) {
        let [key, value] = pair else {
            return Err(Failure::BadArgument(format!("{} needs a value", quoted(&pair[0]))));
        };
        let not_a_number =
            |_| Failure::BadArgument(format!("{key} must be a whole number, not {}", quoted(value)));
        match key.as_str() {
            "seed" => seed = value.parse().map_err(not_a_number)?,
            "book" => book = Some(value).filter(|path| !path.eq_ignore_ascii_case("none")),
            "game" => game = value,
            "plies" => balance.plies = Some(value.parse::<u16>().map_err(not_a_number)?.into()),
            "score" => balance.score = value.parse().map_err(not_a_number)?,
            _ => return Err(Failure::BadArgument(format!("{} is none of {KEYS}", quoted(key)))),
        }
    }
    let start = Position::start(game)?;
    let mut maker = Maker::new(&start, balance, seed)?;
    let origins = book.map(|path| Book::sample(path.into(), &start, (*count).into(), seed)).transpose()?;
    for round in 0..u64::from(*count) {
        let origin = origins.as_ref().map(|origins| &origins[round as usize % origins.len()]);
        let fen = maker.position(origin.unwrap_or(&start), mix(seed, round))?.fen();
        if style.json {
            writeln!(out, "{}", json!({ "fen": fen }))?;
        } else {
            writeln!(out, "info string genfens {fen}")?;
        }
        // OpenBench takes a silence for a hang.
        out.flush()?;
    }
    Ok(())
}
