//! `solve lone-pieces`: which pieces force mate with their king's help alone, board by board.

use std::io::Write;

use anyboard_core::error::Error;
use anyboard_library::api::Position;
use anyboard_library::catalogue;
use anyboard_library::endings::{Census, Workshop};
use serde_json::json;

use super::Task;
use crate::Failure;

pub const NAME: &str = "lone-pieces";
/// From this share of won positions on, a piece counts as mating from anywhere but where it is lost at once.
const USUAL_WIN: f64 = 0.9;
const COLUMN: usize = 9;

/// A kind's symbol, with the census for its seat to move.
type Finding = (String, Census);

impl Task<'_> {
    pub(super) fn solve_lone_pieces(&self, out: &mut dyn Write) -> Result<(), Failure> {
        Self::refuse(
            &[("--fen", self.arguments.fen.is_some()), ("--moves", self.arguments.moves.is_some())],
            NAME,
        )?;
        let starts = match self.chosen_game()? {
            Some(start) => vec![start],
            None => space_games()?,
        };
        let width = starts.iter().map(|start| start.description().name.len()).max().unwrap_or_default();
        let mut symbols = Vec::new();
        // Each row is printed as it is finished, so the first game settles the columns.
        for start in starts {
            let name = start.description().name.clone();
            let findings = self.findings(&start)?;
            self.progress.clear();
            if self.arguments.json {
                findings.iter().try_for_each(|finding| writeln!(out, "{}", as_json(&name, finding)))?;
            } else {
                if symbols.is_empty() {
                    symbols = findings.iter().map(|finding| finding.0.clone()).collect();
                    write_row(out, "game", width, symbols.iter().cloned())?;
                    writeln!(
                        out,
                        "|{}|{}",
                        "-".repeat(width + 2),
                        format!("{}:|", "-".repeat(COLUMN + 1)).repeat(symbols.len())
                    )?;
                }
                let entry =
                    |symbol: &String| findings.iter().find(|it| it.0 == *symbol).map(|it| in_short(&it.1));
                write_row(out, &name, width, symbols.iter().map(|symbol| entry(symbol).unwrap_or_default()))?;
            }
            out.flush()?;
        }
        if !self.arguments.json {
            writeln!(
                out,
                "\nThe longest mate in moves, with the piece's side to move. If less than {:.0}% of the positions are won, \
                 their share follows.\n- means that no position is won, and an empty cell that the game has no such piece.",
                100.0 * USUAL_WIN
            )?;
        }
        Ok(())
    }

    fn findings(&self, start: &Position) -> Result<Vec<Finding>, Failure> {
        let mut workshop = Workshop::new(start.clone(), self.budget, &self.progress)?;
        let (description, mut findings) = (start.description(), Vec::new());
        for (kind, info) in description.kinds.iter().enumerate() {
            let Some(material) = workshop.subject.lone_piece(kind) else { continue };
            workshop.provide(&material, &mut self.folder()?)?;
            let [census, _] = workshop.census(&material);
            findings.push((info.symbol.clone(), census));
        }
        if findings.is_empty() {
            return Err(
                Error::Table(format!("{} has no king for a lone piece to mate", description.name)).into()
            );
        }
        Ok(findings)
    }
}

/// Those for two seats, the boards of squares first, since they have every piece.
fn space_games() -> Result<Vec<Position>, Error> {
    let starts = catalogue::names_in(catalogue::SPACE_CHESS).into_iter().map(Position::start);
    let mut starts = starts.collect::<Result<Vec<_>, _>>()?;
    starts.retain(|start| start.description().seats.len() == 2);
    starts.sort_by_key(|start| {
        let (_, board) = start.description().name.split_once('-')?;
        anyboard_core::board::Shape::FAMILIES.iter().position(|it| board.starts_with(it))
    });
    Ok(starts)
}

fn write_row(
    out: &mut dyn Write,
    name: &str,
    width: usize,
    entries: impl Iterator<Item = String>,
) -> std::io::Result<()> {
    let entries: Vec<_> = entries.map(|entry| format!("{entry:>COLUMN$}")).collect();
    writeln!(out, "| {name:width$} | {} |", entries.join(" | "))
}

fn in_short(census: &Census) -> String {
    let Some(longest) = &census.longest else { return "-".into() };
    let (moves, share) =
        (longest.plies.div_ceil(2), census.won as f64 / (census.won + census.drawn + census.lost) as f64);
    match share {
        USUAL_WIN.. => moves.to_string(),
        0.01.. => format!("{moves} ({:.0}%)", (100.0 * share).floor()),
        _ => format!("{moves} (<1%)"),
    }
}

fn as_json(game: &str, (symbol, census): &Finding) -> serde_json::Value {
    let (moves, fen) = census.longest.as_ref().map(|it| (it.plies.div_ceil(2), it.position.fen())).unzip();
    json!({ "game": game, "piece": symbol, "won": census.won, "drawn": census.drawn, "lost": census.lost, "longest": moves, "fen": fen })
}
