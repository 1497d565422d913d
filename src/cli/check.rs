//! `anyboard check`: the mistakes in a definition file.

use std::io::{self, Write};
use std::path::PathBuf;

use anyboard_core::error::Error;
use anyboard_library::catalogue::{self, Catalogue};

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// A definition file, a Fairy-Stockfish variants.ini, or a folder of such
    file: PathBuf,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (catalogue, mut failures) = (Catalogue::with_path(&arguments.file)?, Vec::new());
    for (name, source) in catalogue.own() {
        match source.as_ref().map_err(Error::clone).and_then(catalogue::check) {
            Ok((start, warnings)) => {
                warnings.iter().try_for_each(|warning| writeln!(io::stderr(), "warning: {warning}"))?;
                let description = start.description();
                let (seats, cells, kinds) =
                    (description.seats.len(), description.board.size(), description.kinds.len());
                let moves = start.legal_moves().len();
                writeln!(
                    out,
                    "{name}: ok, {seats} seats, {cells} cells, {kinds} pieces, {moves} first moves"
                )?;
            }
            Err(Error::Definition(cause)) => failures.push(cause),
            Err(other) => return Err(other.into()),
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(Error::Definition(failures.join("\n")).into()) }
}
