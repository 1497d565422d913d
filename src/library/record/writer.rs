//! Writes a record as PGN or PGN4.

use std::fmt::{self, Write};

use anyboard_core::error::Error;

use super::cursor::{Cursor, Step, Turn};
use super::game::{Item, NO_RESULT, RESULTS, Record};
use super::pgn_words::{self as words, SIGNS};
use super::reading::{RANKS, RANKS_TAG, needs_ranks_tag};
use super::{pgn_tags, pgn4};
use crate::api::Position;

const WIDTH: usize = 79;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let write = if f.alternate() { protocol_text } else { step_text };
        let ranks = needs_ranks_tag(self, write).then_some((RANKS_TAG, RANKS[1]));
        for (name, value) in self.tags.iter().chain(ranks) {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
            writeln!(f, "[{name} \"{value}\"]")?;
        }
        if !self.tags.is_empty() {
            writeln!(f)?;
        }
        let is_pgn4 = pgn4::is_its_game(&self.start);
        let mut writer =
            Writer { write, out: f, cursor: Cursor::new(&self.start), is_pgn4, column: 0, has_moved: false };
        let mut items = self.items.iter().peekable();
        let mut is_interrupted = true;
        while let Some(item) = items.next() {
            match item {
                Item::Step(step) => {
                    let mark = items.next_if(|next| matches!(next, Item::Glyph(1..=6)));
                    let sign = SIGNS.iter().find(|(_, glyph)| Some(&Item::Glyph(*glyph)) == mark);
                    writer.step(step, sign.map_or("", |(sign, _)| sign), is_interrupted)?;
                }
                Item::Glyph(glyph) => writer.word(&format!("${glyph}"))?,
                Item::Comment(text) => writer.comment(text)?,
                Item::Open => writer.bracket("(", Cursor::open)?,
                Item::Close => writer.bracket(")", Cursor::close)?,
            }
            is_interrupted = !matches!(item, Item::Step(_) | Item::Glyph(_));
        }
        if !is_pgn4 {
            writer.word(self.tag("Result").filter(|result| RESULTS.contains(result)).unwrap_or(NO_RESULT))?;
        }
        writer.end_line()?;
        writeln!(f)
    }
}

/// A step in its players' notation, or in protocol text if PGN would misread that.
pub fn step_text(position: &Position, step: &Step) -> String {
    let mv = match step {
        Step::Move(mv) => *mv,
        Step::Act(text) => return text.to_string(),
    };
    let san = pgn4::forfeit_letter(position, mv).map_or_else(|| position.san_of(mv), Into::into);
    let is_one_word =
        !san.is_empty() && words::word_length(&san) == san.len() && !san.starts_with(['(', '[', '{', '.']);
    let is_misread = !is_one_word || words::move_number(&san).is_some() || words::result(&san).is_some();
    if is_misread { position.text_of(mv) } else { san }
}

fn protocol_text(position: &Position, step: &Step) -> String {
    match step {
        Step::Move(mv) => position.text_of(*mv),
        Step::Act(text) => text.to_string(),
    }
}

struct Writer<'a, W> {
    out: &'a mut W,
    cursor: Cursor,
    is_pgn4: bool,
    write: fn(&Position, &Step) -> String,
    column: usize,
    has_moved: bool,
}

impl<W: Write> Writer<'_, W> {
    fn step(&mut self, step: &Step, sign: &str, is_interrupted: bool) -> fmt::Result {
        let text = (self.write)(self.cursor.position(), step);
        let is_out_of_turn = self.cursor.is_out_of_turn(step);
        let turn = self.cursor.replay(step);
        // It has ended the game, which the tags tell, and other programs know no such word.
        if step.claim().is_some() && self.cursor.position().description().armies == 2 {
            return if self.cursor.depth() > 0 { self.comment(&text) } else { Ok(()) };
        }
        if is_out_of_turn {
            return self.word(&text);
        }
        let is_first = !std::mem::replace(&mut self.has_moved, true);
        if self.is_pgn4 {
            let turn = Turn { opens_round: turn.opens_round || is_first, ..turn };
            if turn.opens_round && self.cursor.depth() == 0 {
                self.end_line()?;
            }
            self.word(&format!("{} {text}{sign}", if turn.opens_round { turn.label() } else { "..".into() }))
        } else if turn.opens_round || is_interrupted || is_first {
            self.word(&format!("{} {text}{sign}", turn.label()))
        } else {
            self.word(&format!("{text}{sign}"))
        }
    }

    fn bracket(&mut self, text: &str, walk: fn(&mut Cursor) -> Result<(), Error>) -> fmt::Result {
        walk(&mut self.cursor).map_err(|_| fmt::Error)?;
        self.word(text)
    }

    fn comment(&mut self, text: &str) -> fmt::Result {
        let looks_like_tag = |line: &str| pgn_tags::tag_start(line.trim_start()).is_some();
        if !text.contains('}') && !text.lines().skip(1).any(looks_like_tag) {
            return self.word(&format!("{{ {text} }}"));
        }
        // Braces cannot hold it, and PGN has no escape.
        text.lines().try_for_each(|line| self.word(&format!("; {line}")).and_then(|()| self.end_line()))
    }

    fn word(&mut self, word: &str) -> fmt::Result {
        let width = word.chars().count();
        if self.column + 1 + width > WIDTH && !self.is_pgn4 {
            self.end_line()?;
        }
        if self.column > 0 {
            self.out.write_char(' ')?;
        }
        self.column += usize::from(self.column > 0) + width;
        self.out.write_str(word)
    }

    fn end_line(&mut self) -> fmt::Result {
        if std::mem::take(&mut self.column) > 0 { self.out.write_char('\n') } else { Ok(()) }
    }
}
