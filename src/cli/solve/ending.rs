//! `solve` for an ending, or for a position of one.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyboard_core::error::Error;
use anyboard_core::file_header::FileError;
use anyboard_core::files::{self, Output};
use anyboard_core::game::Seat;
use anyboard_library::api::{Guide, Position};
use anyboard_library::catalogue::DEFAULT_GAME;
use anyboard_library::endings::{Census, Material, Store, Workshop};
use anyboard_logic::solve::Progress;
use anyboard_tablebase::{EXTENSION, Label, MOST_PIECES, Table, Value};
use serde_json::json;

use super::report::Report;
use super::{Task, uninterrupted};
use crate::Failure;

/// The folder of `--tables`, if it was given.
pub(super) struct Folder<'a> {
    path: Option<&'a Path>,
    progress: &'a Progress,
}

impl Folder<'_> {
    fn file(&self, label: &Label) -> Option<PathBuf> {
        let safe = |name: &str| name.replace(|it: char| !it.is_alphanumeric() && !"+~".contains(it), "-");
        Some(self.path?.join(format!("{}-{}.{EXTENSION}", safe(&label.game), safe(&label.ending))))
    }
}

impl Store for Folder<'_> {
    type Failure = Failure;

    fn load(&mut self, label: &Label) -> Result<Option<Table>, Failure> {
        let Some(path) = self.file(label) else { return Ok(None) };
        let why = match Table::open(&path) {
            Ok(table) if table.label == *label => return Ok(Some(table)),
            Ok(_) => "it was made for other rules".into(),
            Err(FileError::Io(cause)) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            Err(cause @ FileError::Damaged(_)) => cause.to_string(),
            // It may be of use to someone, so it is not replaced.
            Err(cause) => return Err(Error::Table(format!("cannot use {}: {cause}", path.display())).into()),
        };
        self.progress.clear();
        writeln!(io::stderr(), "anyboard: building {} again, since {why}", path.display())?;
        Ok(None)
    }

    fn save(&mut self, table: Table) -> Result<Table, Failure> {
        if let Some(path) = self.file(&table.label) {
            // One that was made for other rules is worth keeping, and a damaged one is not.
            let write = if Table::open(&path).is_ok() { Output::write } else { Output::update };
            uninterrupted(|| write(&Output::claim(&path)?, &table.to_file()))?;
        }
        Ok(table)
    }
}

impl Task<'_> {
    /// Makes the folder, and tries it, before any work is spent.
    pub(super) fn folder(&self) -> Result<Folder<'_>, Failure> {
        let path = self.arguments.tables.as_deref();
        if let Some(path) = path {
            files::make_folder(path)?;
        }
        Ok(Folder { path, progress: &self.progress })
    }

    /// The game that `--game` or `--board` names.
    pub(super) fn chosen_game(&self) -> Result<Option<Position>, Failure> {
        let arguments = self.arguments;
        let unfit = [
            ("--size", arguments.size.is_some()),
            ("--from", arguments.from.is_some()),
            ("--cats", arguments.cats.is_some()),
            ("--board", arguments.board.is_some() && arguments.game.is_some()),
            ("--table", arguments.table),
            ("--svg", arguments.svg.is_some()),
        ];
        Self::refuse(&unfit, "an ending")?;
        let on_board =
            arguments.board.as_ref().map(|board| format!("space-{}", board.trim_start_matches("space-")));
        Ok(arguments.game.as_ref().or(on_board.as_ref()).map(|game| Position::start(game)).transpose()?)
    }

    /// `name` is the ending's, and may be left out for a position.
    pub(super) fn solve_ending(&self, name: Option<&str>, out: &mut dyn Write) -> Result<(), Failure> {
        let start = self.chosen_game()?.map_or_else(|| Position::start(DEFAULT_GAME), Ok)?;
        let mut workshop = Workshop::new(start.clone(), self.budget, &self.progress)?;
        let named = name.map(|name| workshop.subject.read_ending(name)).transpose()?;
        let (fen, moves) = (self.arguments.fen.as_deref(), self.arguments.moves.as_deref());
        let (material, position) = match named {
            Some(material) if fen.or(moves).is_none() => (material, None),
            _ => {
                let position = start.set_up(fen, moves.unwrap_or_default().split_whitespace())?;
                (material_of(&workshop, &position, named.as_ref())?, Some(position))
            }
        };
        workshop.provide(&material, &mut self.folder()?)?;
        self.progress.clear();

        let mut report = Report::new(out, self.arguments.json);
        report.fact("game", &*start.description().name)?;
        report.fact("ending", workshop.subject.name(&material))?;
        match position {
            Some(position) => report_position(&workshop, position, &mut report)?,
            None => report_census(&workshop, &material, &mut report)?,
        }
        Ok(report.finish()?)
    }
}

fn material_of(
    workshop: &Workshop,
    position: &Position,
    named: Option<&Material>,
) -> Result<Material, Failure> {
    let too_many = || {
        Error::Limit(format!(
            "the position has {} pieces, but a table has at most {MOST_PIECES}",
            position.pieces().len()
        ))
    };
    let tablebase_position = position
        .tablebase_position()
        .filter(|tablebase_position| tablebase_position.pieces.len() <= MOST_PIECES)
        .ok_or_else(too_many)?;
    if tablebase_position.can_castle {
        return Err(Failure::BadArgument(
            "tables know no castling: give the position '-' for its castling rights".into(),
        ));
    }
    let material = workshop
        .subject
        .ending_of(&tablebase_position.pieces.iter().map(|piece| piece.0).collect::<Vec<_>>())?;
    match named.filter(|&named| *named != material) {
        Some(named) => {
            let [found, named] = [&material, named].map(|it| workshop.subject.name(it));
            Err(Failure::BadArgument(format!("the position is of the ending {found}, not {named}")))
        }
        None => Ok(material),
    }
}

fn seat_names(position: &Position) -> [&str; 2] {
    [0, 1].map(|seat| &*position.description().seat(Seat::new(seat)).name)
}

fn report_position(workshop: &Workshop, mut position: Position, report: &mut Report) -> Result<(), Failure> {
    let guide = Guide::new(&workshop.tablebases, &position, false);
    let unknown = || Error::Table("the position has a state that tables don't hold".into());
    let value = guide.value(&mut position).ok_or_else(unknown)?;
    let options =
        if value.plies() == Some(0) { Vec::new() } else { guide.options(&mut position).unwrap_or_default() };
    report.fact("fen", position.fen())?;
    report.verdict(value, value.winner(position.turn()), seat_names(&position))?;
    let text = |mv: &_| position.text_of(*mv);
    report.moves("winning", options.iter().copied().filter(|option| option.1.is_win()), text)?;
    if value == Value::Draw {
        report.moves("drawing", options.iter().copied().filter(|option| option.1 == Value::Draw), text)?;
        return Ok(());
    }
    report.fact("mate", value.plies().map(|plies| plies.div_ceil(2)))?;
    report_line(workshop, &position, report)
}

fn report_line(workshop: &Workshop, position: &Position, report: &mut Report) -> Result<(), Failure> {
    let (line, _) = Guide::new(&workshop.tablebases, position, false).line(position);
    let texts = position.line_text(&line);
    report.worded("line", &texts, &if line.is_empty() { "none".into() } else { texts.join(" ") })?;
    if !line.is_empty() && !Guide::new(&workshop.tablebases, position, true).line(position).1 {
        report
            .fact("note", "In play, the limit on quiet moves or a repetition would end this line first.")?;
    }
    Ok(())
}

fn report_census(workshop: &Workshop, material: &Material, report: &mut Report) -> Result<(), Failure> {
    let (censuses, names) = (workshop.census(material), seat_names(&workshop.subject.start));
    let longest =
        censuses.iter().filter_map(|census| census.longest.as_ref()).rev().max_by_key(|it| it.plies);
    let moves = longest.map(|longest| longest.plies.div_ceil(2));
    report.worded(
        "longest",
        &moves,
        &moves.map_or("none".into(), |it| format!("{it} move{}", if it == 1 { "" } else { "s" })),
    )?;
    if let Some(longest) = longest {
        report.fact("fen", longest.position.fen())?;
        report_line(workshop, &longest.position, report)?;
    }
    if report.is_json {
        let entry = |(name, census): (&str, &Census)| {
            let (longest, Census { won, drawn, lost, .. }) = (census.longest.as_ref(), census);
            let (moves, fen) = longest.map(|it| (it.plies.div_ceil(2), it.position.fen())).unzip();
            json!({ "seat": name, "won": won, "drawn": drawn, "lost": lost, "longest": moves, "fen": fen })
        };
        return Ok(report.fact("to-move", names.into_iter().zip(&censuses).map(entry).collect::<Vec<_>>())?);
    }
    let mut rows = vec![["to move", "won", "drawn", "lost", "longest win"].map(String::from)];
    for (name, census) in names.into_iter().zip(&censuses) {
        let longest = census.longest.as_ref().map_or("-".into(), |it| it.plies.div_ceil(2).to_string());
        rows.push([
            name.into(),
            census.won.to_string(),
            census.drawn.to_string(),
            census.lost.to_string(),
            longest,
        ]);
    }
    let row = |[seat, won, drawn, lost, longest]: &[String; 5]| {
        format!("{seat:8} {won:>11} {drawn:>11} {lost:>11} {longest:>12}\n")
    };
    Ok(report.picture(&rows.iter().map(row).collect::<String>())?)
}
