//! The `bench` command. Its node count is the signature of the search and the evaluation.

use std::io::Write;
use std::time::Duration;

use anyboard_library::api::{Analyser, Position};
use anyboard_search::{DEFAULT_HASH_MEGABYTES, Limits, MAX_DEPTH, Mode};
use clap::Args;
use serde_json::json;

use super::{Failure, Style, from_1_to};

/// A game, and a position of it if not its start.
const POSITIONS: [(&str, Option<&str>); 18] = [
    ("chess", None),
    ("chess", Some("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1")),
    ("chess", Some("r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 4 9")),
    ("chess", Some("2r2rk1/1b2qppp/p2bpn2/1p6/3P4/1BN1QN2/PP3PPP/3RR1K1 w - - 2 17")),
    ("chess", Some("8/5pk1/r5p1/P6p/7P/6P1/5PK1/R7 w - - 0 40")),
    ("chess960", Some("rqknbrnb/pppppppp/8/8/8/8/PPPPPPPP/RQKNBRNB w FAfa - 0 1")),
    ("space-square64", None),
    ("space-square144", None),
    ("space-diamond85", None),
    ("space-hex91", None),
    ("space-hex70", None),
    ("space-flathex61", None),
    ("space-triangle100", None),
    ("space-radial61", None),
    ("4pc-teams", None),
    ("4pc-ffa", None),
    ("three-player", None),
    ("space-square64-4p", None),
];

#[derive(Args)]
pub struct Arguments {
    /// The depth of each search
    #[arg(short, long, value_name = "N", default_value_t = 12, value_parser = from_1_to::<u32>(MAX_DEPTH as usize))]
    depth: u32,
    #[command(flatten)]
    style: Style,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    // At such a depth, playouts would take a minute.
    let limits = Limits { depth: Some(arguments.depth), mode: Mode::BestReply, ..Limits::default() };
    let mut analyser = Analyser::new(1, DEFAULT_HASH_MEGABYTES)?;
    let (mut nodes, mut time, mut rows) = (0, Duration::ZERO, Vec::new());
    for (game, fen) in POSITIONS {
        let position = Position::start(game)?.set_up(fen, std::iter::empty())?;
        analyser.clear();
        analyser.prepare(&position);
        let analysis = analyser.analyse(&position, &limits);
        let speed = analysis.nodes_per_second();
        if arguments.style.json {
            rows.push(json!({ "game": game, "fen": position.fen(), "nodes": analysis.nodes, "nps": speed }));
        } else {
            writeln!(out, "{game:18} {:10} nodes {speed:9} nps", analysis.nodes)?;
            out.flush()?;
        }
        nodes += analysis.nodes;
        time += analysis.time;
    }
    let speed = (nodes as f64 / time.as_secs_f64()).round() as u64;
    if arguments.style.json {
        writeln!(out, "{}", json!({ "nodes": nodes, "nps": speed, "positions": rows }))?;
    } else {
        writeln!(out, "{nodes} nodes {speed} nps")?;
    }
    Ok(())
}
