//! The `eval` command.

use std::io::{self, Write};
use std::path::PathBuf;

use anyboard_core::files::Output;
use anyboard_library::api::{Analyser, Position};
use anyboard_library::breakdown::Breakdown;
use anyboard_library::render::printable;
use anyboard_nnue::Choice;
use clap::Args;

use super::{Failure, Setup, Style};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    setup: Setup,
    /// Also write the board to this file, with each piece's worth on it
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// A net that `anyboard train` has made, `general`, or `none` for the game's own evaluation alone
    #[arg(long, value_name = "FILE")]
    net: Option<String>,
    #[command(flatten)]
    style: Style,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (position, net) =
        (arguments.setup.position()?, Choice::read(arguments.net.as_deref().unwrap_or_default())?);
    net.check(position.description(), position.feature_shape())?;
    let mut analyser = Analyser::new(1, 1)?;
    analyser.set_net(net.clone());
    let breakdown = Breakdown::of(&position, &mut analyser, &net)?;
    if let Some(path) = &arguments.svg {
        Output::claim(path)?.draw(&breakdown.svg(&position))?;
    }
    Ok(if arguments.style.json {
        writeln!(out, "{}", breakdown.json(&position))
    } else {
        write(&position, &breakdown, out)
    }?)
}

fn pawns(amount: i32) -> String {
    format!("{:.2}", f64::from(amount) / 100.0)
}

fn write(position: &Position, breakdown: &Breakdown, out: &mut impl Write) -> io::Result<()> {
    let description = position.description();
    let mut say = |line: String| writeln!(out, "{}", printable(line.trim_end()));
    say(format!("fen {}", position.fen()))?;
    let names: Vec<_> = description.all_seats().map(|seat| description.seat(seat).name.clone()).collect();
    let width = names.iter().map(|name| name.chars().count()).fold(6, usize::max) + 2;
    let columns =
        |cells: &[String]| cells.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().concat();
    if !breakdown.terms.is_empty() {
        say(String::new())?;
        say(format!("{:10}{}", "term", columns(&names)))?;
        let totals =
            (0..names.len()).map(|army| breakdown.terms.iter().map(|(_, amounts)| amounts[army]).sum());
        for (name, amounts) in breakdown.terms.iter().chain(&[("total", totals.collect())]) {
            say(format!("{name:10}{}", columns(&amounts.iter().copied().map(pawns).collect::<Vec<_>>())))?;
        }
    }
    let longest = description.kinds.iter().map(|kind| kind.name.chars().count()).max().unwrap_or(0);
    for seat in description.all_seats() {
        let own = breakdown.pieces.iter().filter(|(piece, _)| piece.seat == seat);
        let mut own: Vec<_> = own.filter_map(|(piece, worth)| Some((piece, (*worth)?))).collect();
        own.sort_by_key(|&(_, worth)| -worth);
        own.first().map_or(Ok(()), |_| say(String::new()))?;
        for (piece, worth) in own {
            let (kind, cell) = (&description.kinds[piece.kind].name, description.board.name(piece.cell));
            say(format!("{:width$}{kind:longest$}  {cell:4}{:>7}", names[seat.index()], pawns(worth)))?;
        }
    }
    say(String::new())?;
    say(format!(
        "eval {:+.2} for {}",
        f64::from(breakdown.score) / 100.0,
        description.seat(position.turn()).name
    ))
}
