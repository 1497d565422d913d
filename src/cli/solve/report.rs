//! An answer, written as it is given: lines of a name and its words, or the fields of one JSON object.

use std::io::{self, Write};

use anyboard_core::game::Seat;
use anyboard_tablebase::Value;
use serde::Serialize;
use serde_json::json;

/// A line lists no more. JSON lists all.
const MOST_LISTED: usize = 64;

pub struct Report<'a> {
    out: &'a mut dyn Write,
    pub is_json: bool,
    has_fields: bool,
}

impl<'a> Report<'a> {
    pub fn new(out: &'a mut dyn Write, is_json: bool) -> Self {
        Self { out, is_json, has_fields: false }
    }

    fn name(&mut self, name: &str) -> io::Result<()> {
        let before = if std::mem::replace(&mut self.has_fields, true) { ',' } else { '{' };
        write!(self.out, "{before}\"{}\":", name.replace('-', "_"))
    }

    /// A fact that people get in other words than programs.
    pub fn worded(&mut self, name: &str, value: &impl Serialize, words: &str) -> io::Result<()> {
        if self.is_json {
            self.name(name)?;
            Ok(serde_json::to_writer(&mut self.out, value)?)
        } else {
            writeln!(self.out, "{name} {words}")
        }
    }

    pub fn fact(&mut self, name: &str, value: impl Into<serde_json::Value>) -> io::Result<()> {
        match value.into() {
            serde_json::Value::Array(items) => {
                self.list(name, items.iter(), |&it| it.clone(), |it| words(it))
            }
            value => self.worded(name, &value, &words(&value)),
        }
    }

    /// Streams, since a list may have millions of items.
    pub fn list<T, J: Serialize>(
        &mut self,
        name: &str,
        mut items: impl Iterator<Item = T>,
        as_json: impl Fn(&T) -> J,
        as_words: impl Fn(&T) -> String,
    ) -> io::Result<()> {
        if self.is_json {
            self.name(name)?;
            let mut serializer = serde_json::Serializer::new(&mut self.out);
            return Ok(serde::Serializer::collect_seq(&mut serializer, items.map(|item| as_json(&item)))?);
        }
        let listed: Vec<_> = items.by_ref().take(MOST_LISTED).map(|item| as_words(&item)).collect();
        match items.count() {
            _ if listed.is_empty() => writeln!(self.out, "{name} none"),
            0 => writeln!(self.out, "{name} {}", listed.join(" ")),
            more => writeln!(self.out, "{name} {} and {more} more", listed.join(" ")),
        }
    }

    pub fn texts(&mut self, name: &str, texts: impl Iterator<Item = String>) -> io::Result<()> {
        self.list(name, texts, String::clone, String::clone)
    }

    /// Who wins and how soon. Seats are `first` and `second` in the order in which they start the game.
    pub fn verdict(&mut self, value: Value, winner: Option<Seat>, names: [&str; 2]) -> io::Result<()> {
        self.fact("winner", winner_word(winner))?;
        if let Some(winner) = winner {
            self.fact("seat", names[winner.index()])?;
        }
        let words = match value.plies() {
            Some(1) => "1 ply".into(),
            Some(plies) => format!("{plies} plies"),
            None if value == Value::Draw => if winner.is_some() { "endless" } else { "none" }.into(),
            None => "unknown".into(),
        };
        self.worded("length", &value.plies(), &words)
    }

    /// Moves, each with the plies of best play that begins with it.
    pub fn moves<M>(
        &mut self,
        name: &str,
        moves: impl Iterator<Item = (M, Value)>,
        text: impl Fn(&M) -> String,
    ) -> io::Result<()> {
        let as_words = |(mv, value): &(M, Value)| {
            text(mv) + &value.plies().map(|plies| format!(" ({plies})")).unwrap_or_default()
        };
        self.list(name, moves, |(mv, value)| json!({ "move": text(mv), "length": value.plies() }), as_words)
    }

    /// Text that only people get, after an empty line.
    pub fn picture(&mut self, text: &str) -> io::Result<()> {
        if self.is_json { Ok(()) } else { write!(self.out, "\n{text}") }
    }

    pub fn finish(self) -> io::Result<()> {
        if self.has_fields {
            writeln!(self.out, "}}")?;
        }
        self.out.flush()
    }
}

pub fn winner_word(winner: Option<Seat>) -> &'static str {
    winner.map_or("none", |seat| ["first", "second"][seat.index()])
}

fn words(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
