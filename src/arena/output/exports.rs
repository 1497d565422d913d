//! Each game as PGN, EPD or CSV.

use std::path::PathBuf;

use anyboard_core::files::Output;
use anyboard_library::record::Record;

use super::Wanted;
use super::file::GrowingFile;
use crate::RunError;
use crate::clock::{Pace, date, hours_minutes_seconds, iso_8601, seconds};
use crate::journal::Entry;
use crate::ledger::{Game, Programme};
use crate::played::Termination;
use crate::player::checksum;

#[derive(Clone, Debug)]
pub struct Export {
    pub path: PathBuf,
    pub replaces: bool,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Pgn(PgnStyle),
    Epd,
    Csv,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PgnStyle {
    /// Without comments, or tags that PGN does not demand.
    pub is_bare: bool,
    pub has_protocol_moves: bool,
}

pub struct Exports<'a> {
    wanted: &'a Wanted,
    programme: &'a Programme,
    files: Vec<(Output, GrowingFile)>,
}

impl<'a> Exports<'a> {
    /// With `resumes`, a game that a file has already is not written again, until [`Self::forget`].
    pub fn open(wanted: &'a Wanted, programme: &'a Programme, resumes: bool) -> Result<Self, RunError> {
        let open = |(Export { replaces, kind, .. }, output): (&Export, Output)| {
            let file = GrowingFile::open(output.append()?, !matches!(kind, Kind::Pgn(_)), *replaces, resumes);
            let mut file = file.map_err(|cause| output.failure(&cause))?;
            if matches!(kind, Kind::Csv) && (file.is_empty() || resumes && !file.has_whole_unit()) {
                file.write(&csv_header(programme)).map_err(|cause| output.failure(&cause))?;
            }
            Ok((output, file))
        };
        let claim = |export: &Export| {
            let output = Output::claim(&export.path)?;
            if matches!(export.kind, Kind::Csv) && !export.replaces {
                check_columns(&output, programme)?;
            }
            Ok(output)
        };
        // All are checked before any is emptied.
        let outputs: Vec<_> = wanted.exports.iter().map(claim).collect::<Result<_, RunError>>()?;
        Ok(Self {
            wanted,
            programme,
            files: wanted.exports.iter().zip(outputs).map(open).collect::<Result<_, RunError>>()?,
        })
    }

    pub fn write(&mut self, entry: &Entry) -> Result<(), RunError> {
        if self.files.is_empty() {
            return Ok(());
        }
        let game = self.programme.replay(entry).map_err(RunError::Refused)?;
        for (export, (output, file)) in self.wanted.exports.iter().zip(&mut self.files) {
            let text = match export.kind {
                Kind::Pgn(style) => pgn(&game, self.programme, self.wanted, style)?,
                Kind::Epd => epd(&game),
                Kind::Csv => csv_row(&game),
            };
            file.write(&text).map_err(|cause| output.failure(&cause))?;
        }
        Ok(())
    }

    pub fn forget(&mut self) {
        self.files.iter_mut().for_each(|(_, file)| file.forget());
    }

    /// A line for each PGN file, as fastchess words it.
    pub fn checksums(&self) -> String {
        let files =
            self.wanted.exports.iter().filter(|it| matches!(it.kind, Kind::Pgn(_)) && it.path.is_file());
        let line = |Export { path, .. }: &Export| {
            Some(format!("File {} has CRC32: {:#x}\n", path.display(), checksum(path).ok()?))
        };
        files.filter(|_| self.wanted.has_checksums).filter_map(line).collect()
    }

    pub fn sync(&self) -> Result<(), RunError> {
        Ok(self
            .files
            .iter()
            .try_for_each(|(output, file)| file.sync().map_err(|cause| output.failure(&cause)))?)
    }
}

fn pgn(game: &Game, programme: &Programme, wanted: &Wanted, style: PgnStyle) -> Result<String, RunError> {
    let (played, seats) = (&game.entry.played, programme.sides.by_seat());
    let mut record = Record::starting_at(&game.origin);
    record.set_tag("Event", &*wanted.event);
    record.set_tag("Site", &*wanted.site);
    record.set_tag("Date", date(played.started, "%Y.%m.%d"));
    record.set_tag("Round", game.round.to_string());
    record.set_players(&seats.iter().map(|&side| &played.engines[side]).collect::<Vec<_>>());
    let mut comments: Vec<_> = played.comments().collect();
    let last = comments.pop().flatten().map(|comment| comment + ", ").unwrap_or_default();
    comments.push(Some(last + &played.reason));
    // An engine's words must not end the comment.
    let mut comments = comments
        .into_iter()
        .map(|it| it.filter(|_| !style.is_bare).map(|it| it.replace('{', "(").replace('}', ")")));
    for &mv in &game.moves {
        record.play(mv)?;
        comments.next().flatten().into_iter().for_each(|comment| record.comment(comment));
    }
    comments.flatten().for_each(|comment| record.comment(comment));
    if played.termination != Termination::Normal {
        record.set_scores(&seats.iter().map(|&side| played.scores[side]).collect::<Vec<_>>());
    }
    if !style.is_bare {
        add_details(&mut record, game, programme);
    }
    let text = if style.has_protocol_moves { format!("{record:#}") } else { record.to_string() };
    // Scripts that read scores from the games of other referees expect no space inside the braces.
    let (tags, moves) = text.split_at(text.find("\n\n").unwrap_or(0));
    Ok(tags.to_owned() + &moves.replace("{ ", "{").replace(" }", "}"))
}

fn add_details(record: &mut Record, game: &Game, programme: &Programme) {
    let Entry { game: number, played } = game.entry;
    record.set_tag("GameNumber", number.to_string());
    record.set_tag("GameDuration", hours_minutes_seconds(played.ms));
    record.set_tag("GameStartTime", iso_8601(played.started));
    record.set_tag("GameEndTime", iso_8601(played.started.saturating_add(played.ms)));
    record.set_tag("PlyCount", game.moves.len().to_string());
    let termination = match played.termination {
        Termination::Normal | Termination::Resignation => "normal",
        Termination::Adjudication => "adjudication",
        Termination::Time => "time forfeit",
        Termination::IllegalMove => "illegal move",
        Termination::BadOutput => "rules infraction",
        Termination::Crash => "abandoned",
        Termination::Hang => "stalled connection",
    };
    record.set_tag("Termination", termination);
    let control = |engine: usize| match programme.plan.engines[engine].pace {
        Pace { control: Some(control), .. } => control.to_string(),
        pace => pace.move_time.map_or("-".into(), |time| format!("{}/move", seconds(time))),
    };
    match &programme.schedule.engines(*number).into_iter().map(control).collect::<Vec<_>>()[..] {
        [first, others @ ..] if others.iter().all(|other| other == first) => {
            record.set_tag("TimeControl", first);
        }
        [white, black] => {
            record.set_tag("WhiteTimeControl", white);
            record.set_tag("BlackTimeControl", black);
        }
        all => record.set_tag("TimeControls", all.join(" ")),
    }
}

/// The last position. A FEN of six fields has its counters as operations.
fn epd(game: &Game) -> String {
    let fen = game.end.fen();
    match fen.split(' ').collect::<Vec<_>>()[..] {
        [pieces, turn, castling, passing, clock, number] => {
            format!("{pieces} {turn} {castling} {passing} hmvc {clock}; fmvn {number};\n")
        }
        _ => fen + "\n",
    }
}

fn csv_header(programme: &Programme) -> String {
    let sides = 1..=programme.sides.count();
    let own = sides.flat_map(|side| [format!("engine{side}"), format!("score{side}")]);
    let rest = ["termination", "reason", "plies", "seconds", "started"].map(String::from);
    csv_line(["game".into(), "round".into()].into_iter().chain(own).chain(rest))
}

/// Rows are added only under their own heading, which depends on the number of sides.
fn check_columns(output: &Output, programme: &Programme) -> Result<(), RunError> {
    let Some(file) = output.earlier()? else { return Ok(()) };
    let (mut reader, ours) = (csv::Reader::from_reader(file), csv_header(programme));
    let columns = reader.byte_headers().map_err(|cause| RunError::bad_file(output.name(), cause))?;
    // A full disk may have cut the heading short.
    if ours.as_bytes().starts_with(&columns.iter().collect::<Vec<_>>().join(&b',')) {
        return Ok(());
    }
    let cause = format!(
        "its columns are not those of a match of {} sides: give -csvout another file",
        programme.sides.count()
    );
    Err(RunError::bad_file(output.name(), cause))
}

fn csv_row(game: &Game) -> String {
    let Entry { game: number, played } = game.entry;
    // A spreadsheet would run a field that starts like a formula.
    let text = |text: &str| {
        let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        format!("{guard}{}", text.replace(char::is_control, " "))
    };
    let own =
        played.engines.iter().zip(&played.scores).flat_map(|(name, score)| [text(name), score.to_string()]);
    let rest = [
        serde_json::json!(played.termination).as_str().unwrap_or_default().into(),
        text(&played.reason),
        game.moves.len().to_string(),
        seconds(played.ms).to_string(),
        iso_8601(played.started),
    ];
    csv_line([number.to_string(), game.round.to_string()].into_iter().chain(own).chain(rest))
}

fn csv_line(fields: impl Iterator<Item = String>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(fields).expect("memory takes any record");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
