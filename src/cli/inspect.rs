//! The commands that only look: `games`, `show` and `moves`.

use std::io::{self, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use anyboard_core::files::Output;
use anyboard_core::game::Description;
use anyboard_engine as engine;
use anyboard_library::api::Position;
use anyboard_library::render::{self, Colour, View};
use anyboard_library::{catalogue, json};
use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use super::{Failure, Setup, Style};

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
    #[command(flatten)]
    style: Style,
}

#[derive(Args)]
pub struct Moves {
    #[command(flatten)]
    setup: Setup,
    /// Write them in algebraic notation
    #[arg(long)]
    san: bool,
    #[command(flatten)]
    style: Style,
}

pub fn games(words: &[String], style: Style, out: &mut impl Write) -> Result<(), Failure> {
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
        let object = json!({
            "name": name, "title": render::title(name), "family": family, "aliases": aliases,
            "seats": seats.len(), "cells": board.size(), "summary": summary,
        });
        Ok(words.iter().all(|word| text.contains(&word.to_lowercase())).then_some((line, object)))
    };
    let lines = names.par_iter().map(line).collect::<Result<Vec<_>, Failure>>()?;
    if lines.iter().all(Option::is_none) {
        return Err(Failure::BadArgument(format!(
            "no game matches {}",
            anyboard_core::error::quoted(&words.join(" "))
        )));
    }
    let (lines, objects): (Vec<_>, Vec<_>) = lines.into_iter().flatten().unzip();
    Ok(writeln!(out, "{}", if style.json { json!(objects).to_string() } else { lines.join("\n") })?)
}

pub fn show(arguments: &Show, out: &mut impl Write) -> Result<(), Failure> {
    let position = arguments.setup.position()?;
    let view = View {
        bottom: arguments.seat.as_deref().map(|name| position.description().seat_called(name)).transpose()?,
        diagram: arguments.piece.as_deref().map(|name| find_diagram(&position, name)).transpose()?,
        avoids_characters: arguments.figures,
        ..View::default()
    };
    if let Some(path) = &arguments.svg {
        Output::claim(path)?.draw(&render::svg(&position, &view))?;
    } else if !arguments.style.json {
        writeln!(out, "{}", render::text_of_view(&position, terminal_colour(), &view))?;
    }
    if arguments.style.json {
        let mut state = json::state(&position);
        if let Some(kind) = view.diagram {
            state["diagram"] = json::diagram(&position, kind);
        }
        return Ok(writeln!(out, "{state}")?);
    }
    writeln!(out, "fen {}\n{}", position.fen(), engine::status_reply(&position))?;
    Ok(())
}

pub fn terminal_colour() -> Colour {
    if AutoStream::choice(&io::stdout()) == ColorChoice::Never { Colour::No } else { Colour::Yes }
}

fn find_diagram(position: &Position, typed: &str) -> Result<usize, Failure> {
    let (game, kind) = (position.description(), position.description().kind_called(typed)?);
    let lack =
        || Failure::BadArgument(format!("{} has no diagram for the {}", game.name, game.kinds[kind].name));
    position.diagram(kind).map(|_| kind).ok_or_else(lack)
}

pub fn moves(arguments: &Moves, out: &mut impl Write) -> Result<(), Failure> {
    let position = arguments.setup.position()?;
    if arguments.style.json {
        let moves: Vec<_> = position.legal_texts().into_iter().map(|(_, mv)| mv).collect();
        return Ok(writeln!(out, "{}", json!(json::moves(&position, &moves)))?);
    }
    for (text, mv) in position.legal_texts() {
        writeln!(out, "{}", arguments.san.then(|| position.san(mv)).flatten().unwrap_or(text))?;
    }
    Ok(())
}
