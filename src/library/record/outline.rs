//! A record as plain data, for a program that knows no rules.

use anyboard_core::error::{Error, quoted};
use serde::{Deserialize, Serialize};

use super::cursor::{Cursor, Step};
use super::game::{Item, Record};
use crate::api::Position;

#[derive(Serialize, Deserialize)]
pub struct Outline {
    fen: String,
    tags: Vec<(String, String)>,
    /// By seat. Empty leaves the tags as they are.
    players: Vec<String>,
    parts: Vec<Part>,
}

/// In the order of the record's text.
#[derive(Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
enum Part {
    Move {
        text: String,
        #[serde(default)]
        san: String,
        /// The number of the army that makes it.
        #[serde(default)]
        army: usize,
        /// The position after it, if it is no move by the rules, but a null move or a dead king's step.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        restart: Option<String>,
    },
    Comment {
        text: String,
    },
    Glyph {
        number: u8,
    },
    Open,
    Close,
}

impl Outline {
    pub fn of(record: &Record) -> Self {
        let mut cursor = Cursor::unnumbered(&record.start);
        let part = |item: &Item| match item {
            Item::Step(step) => {
                let (text, san) = match step {
                    Step::Move(mv) => (cursor.position().text_of(*mv), cursor.position().san_of(*mv)),
                    Step::Act(text) => (text.to_string(), text.to_string()),
                };
                let army = cursor.replay(step).seat.index();
                let restart = matches!(step, Step::Act(_)).then(|| cursor.position().fen());
                Part::Move { text, san, army, restart }
            }
            Item::Comment(text) => Part::Comment { text: text.clone() },
            Item::Glyph(number) => Part::Glyph { number: *number },
            Item::Open => cursor.open().map(|()| Part::Open).expect("a record's brackets are checked"),
            Item::Close => cursor.close().map(|()| Part::Close).expect("a record's brackets are checked"),
        };
        Self {
            fen: record.start.fen(),
            tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            players: record.players(),
            parts: record.items.iter().map(part).collect(),
        }
    }

    /// Checks it against the rules of a game.
    pub fn into_record(self, game: &Position) -> Result<Record, Error> {
        let mut record = Record::starting_at(&game.with_fen(&self.fen)?);
        for (name, value) in self.tags {
            if name.is_empty() || name.contains(|it: char| it.is_whitespace() || "[]\"".contains(it)) {
                return Err(Error::Record(format!("{} cannot be the name of a tag", quoted(&name))));
            }
            record.set_tag(&name, value);
        }
        record.set_players(&self.players);
        let mut cursor = Cursor::unnumbered(&record.start);
        for part in self.parts {
            record.items.push(match part {
                Part::Move { text, restart, .. } => {
                    let step = match restart {
                        Some(_) => Step::Act(text.into()),
                        None => Step::Move(cursor.position().read_move(&text)?),
                    };
                    cursor.take(step.clone()).map(|_| Item::Step(step))?
                }
                Part::Comment { text } => Item::Comment(text),
                Part::Glyph { number } => Item::Glyph(number),
                Part::Open => cursor.open().map(|()| Item::Open)?,
                Part::Close => cursor.close().map(|()| Item::Close)?,
            });
        }
        if cursor.depth() > 0 {
            return Err(Error::Record("a variation is never closed".into()));
        }
        record.end = cursor.into_position();
        // A result that is given stands, even where the rules would have allowed a draw to be claimed.
        if record.tag("Result").is_none_or(|result| !result.contains(char::is_alphanumeric)) {
            record.note_result();
        }
        Ok(record)
    }
}
