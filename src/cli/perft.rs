//! The `perft` command.

use std::io::Write;

use anyboard_core::game::Perft;
use anyboard_core::memory::MAX_MEGABYTES;
use anyboard_search::MAX_THREADS;
use clap::Args;
use serde_json::json;

use super::{Failure, Setup, Style, from_1_to, interruptible};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    setup: Setup,
    /// The length of the sequences, in plies
    #[arg(short, long, value_name = "N", allow_negative_numbers = true)]
    depth: u32,
    /// Print the count under each move too
    #[arg(long)]
    divide: bool,
    /// Make and unmake the moves of the last ply too, which are otherwise only counted
    #[arg(long)]
    every_leaf: bool,
    /// The threads to count on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = from_1_to::<usize>(MAX_THREADS))]
    threads: usize,
    /// Remember counts in a table of this size
    #[arg(long, value_name = "MB", value_parser = from_1_to::<usize>(MAX_MEGABYTES))]
    hash: Option<usize>,
    #[command(flatten)]
    style: Style,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let position = arguments.setup.position()?;
    let control = interruptible();
    let mut perft = Perft::new(arguments.threads, arguments.hash, &control.stop)?;
    perft.makes_leaves = arguments.every_leaf;
    let division = position.divide(&perft, arguments.depth)?;
    if arguments.style.json {
        let mut object = json!({ "fen": position.fen(), "depth": arguments.depth, "nodes": division.total });
        if arguments.divide {
            object["moves"] = division.moves.into_iter().collect();
        }
        writeln!(out, "{object}")?;
        return division.total.map(drop).ok_or(Failure::Interrupted);
    }
    if arguments.divide {
        for (text, count) in &division.moves {
            writeln!(out, "{text}: {count}")?;
        }
    }
    writeln!(out, "nodes {}", division.total.ok_or(Failure::Interrupted)?)?;
    Ok(())
}
