//! The commands that only look: `games`, `show` and `moves`.

use std::io::{self, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use anyboard_core::error::quoted;
use anyboard_core::files::Output;
use anyboard_core::game::{Description, Seat};
use anyboard_engine as engine;
use anyboard_library::api::Position;
use anyboard_library::catalogue;
use anyboard_library::render::{self, Colour, View};
use clap::Args;
use rayon::prelude::*;

use super::{Failure, Setup};

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    setup: Setup,
    /// Write the picture to this file instead
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Show how one kind of piece moves, given by its letter or name
    #[arg(long, value_name = "KIND")]
    piece: Option<String>,
    /// Turn the board to a seat, given by its letter or name
    #[arg(long)]
    seat: Option<String>,
    /// In the SVG, draw figures on pieces that would bear Chinese characters
    #[arg(long, requires = "svg")]
    figures: bool,
}

#[derive(Args)]
pub struct Moves {
    #[command(flatten)]
    setup: Setup,
    /// Write them in algebraic notation
    #[arg(long)]
    san: bool,
}

pub fn games(words: &[String], out: &mut impl Write) -> Result<(), Failure> {
    let mut names: Vec<_> =
        catalogue::names().into_iter().map(|name| (catalogue::family_rank(name), name)).collect();
    // The game that a family is named for leads it.
    names.sort_by_key(|&(rank, name)| (rank, !name.starts_with(catalogue::FAMILIES[rank].0)));
    let width = names.iter().map(|(_, name)| name.len()).max().unwrap_or_default();
    let line = |&(rank, name): &(usize, &str)| {
        let (game, (family, title)) = (catalogue::load(name)?, catalogue::FAMILIES[rank]);
        let Description { seats, board, summary, .. } = game.description();
        let line = format!("{name:width$}  {} seats  {:3} cells  {summary}", seats.len(), board.size());
        let aliases: Vec<_> = catalogue::aliases_of(name).collect();
        let text =
            format!("{line} {family} {title} {} {}", render::title(name), aliases.join(" ")).to_lowercase();
        Ok(words.iter().all(|word| text.contains(&word.to_lowercase())).then_some(line))
    };
    let lines = names.par_iter().map(line).collect::<Result<Vec<_>, Failure>>()?;
    if lines.iter().all(Option::is_none) {
        return Err(Failure::BadArgument(format!(
            "no game matches {}",
            anyboard_core::error::quoted(&words.join(" "))
        )));
    }
    Ok(lines.into_iter().flatten().try_for_each(|line| writeln!(out, "{line}"))?)
}

pub fn show(arguments: &Show, out: &mut impl Write) -> Result<(), Failure> {
    let position = arguments.setup.position()?;
    let view = View {
        bottom: arguments.seat.as_deref().map(|name| find_seat(position.description(), name)).transpose()?,
        diagram: arguments.piece.as_deref().map(|name| find_diagram(&position, name)).transpose()?,
        avoids_characters: arguments.figures,
        ..View::default()
    };
    if let Some(path) = &arguments.svg {
        Output::claim(path)?.draw(&render::svg(&position, &view))?;
    } else {
        writeln!(out, "{}", render::text_of_view(&position, terminal_colour(), &view))?;
    }
    writeln!(out, "fen {}\n{}", position.fen(), engine::status_reply(&position))?;
    Ok(())
}

pub fn terminal_colour() -> Colour {
    if AutoStream::choice(&io::stdout()) == ColorChoice::Never { Colour::No } else { Colour::Yes }
}

pub fn find_seat(description: &Description, typed: &str) -> Result<Seat, Failure> {
    let seats: Vec<_> = description.seats.iter().map(|it| (it.letter.to_string(), &*it.name)).collect();
    find(description, "seat", &seats, typed).map(Seat::new)
}

fn find_diagram(position: &Position, typed: &str) -> Result<usize, Failure> {
    let description = position.description();
    let kinds: Vec<_> = description.kinds.iter().map(|it| (it.symbol.clone(), &*it.name)).collect();
    let kind = find(description, "piece", &kinds, typed)?;
    let lack =
        || Failure::BadArgument(format!("{} has no diagram for the {}", description.name, kinds[kind].1));
    position.diagram(kind).map(|_| kind).ok_or_else(lack)
}

/// Finds one of a game's things by its letter or its name, in any case.
fn find(game: &Description, what: &str, things: &[(String, &str)], typed: &str) -> Result<usize, Failure> {
    let is_meant = |text: &str| text.to_lowercase() == typed.trim().to_lowercase();
    things.iter().position(|(letter, name)| is_meant(letter) || is_meant(name)).ok_or_else(|| {
        let all: Vec<_> = things.iter().map(|(letter, name)| format!("{letter} ({name})")).collect();
        Failure::BadArgument(format!(
            "{} has no {what} {}: it has {}",
            game.name,
            quoted(typed),
            all.join(", ")
        ))
    })
}

pub fn moves(arguments: &Moves, out: &mut impl Write) -> Result<(), Failure> {
    let position = arguments.setup.position()?;
    for (text, mv) in position.legal_texts() {
        writeln!(out, "{}", arguments.san.then(|| position.san(mv)).flatten().unwrap_or(text))?;
    }
    Ok(())
}
