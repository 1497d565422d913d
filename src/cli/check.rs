//! `anyboard check`: the mistakes in a definition file.

use std::io::{self, Write};
use std::path::PathBuf;

use anyboard_core::error::Error;
use anyboard_definition::source::name_of;
use anyboard_library::catalogue::{self, Catalogue};
use serde_json::json;

use super::{Failure, Style};

#[derive(clap::Args)]
pub struct Arguments {
    /// A definition file, a Fairy-Stockfish variants.ini, or a folder of such
    file: PathBuf,
    #[command(flatten)]
    style: Style,
}

pub fn run(Arguments { file, style }: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let games = Catalogue::with_path(file)
        .map_or_else(|cause| vec![(name_of(file), Err(cause))], |it| it.own().to_vec());
    let (mut failures, mut objects) = (Vec::new(), Vec::new());
    for (name, source) in games {
        match source.and_then(|source| catalogue::check(&source)) {
            Ok((start, warnings)) => {
                let description = start.description();
                let (seats, cells, kinds) =
                    (description.seats.len(), description.board.size(), description.kinds.len());
                let moves = start.legal_moves().len();
                if !style.json {
                    warnings.iter().try_for_each(|warning| writeln!(io::stderr(), "warning: {warning}"))?;
                    writeln!(
                        out,
                        "{name}: ok, {seats} seats, {cells} cells, {kinds} pieces, {moves} first moves"
                    )?;
                }
                objects.push(json!({
                    "name": name, "ok": true, "errors": [], "warnings": warnings,
                    "seats": seats, "cells": cells, "pieces": kinds, "moves": moves,
                }));
            }
            Err(Error::Definition(cause)) => {
                let errors: Vec<_> = cause.lines().collect();
                objects.push(json!({ "name": name, "ok": false, "errors": errors, "warnings": [] }));
                failures.push(cause);
            }
            Err(other) => return Err(other.into()),
        }
    }
    if style.json {
        writeln!(out, "{}", json!(objects))?;
    }
    if failures.is_empty() { Ok(()) } else { Err(Error::Definition(failures.join("\n")).into()) }
}
