//! A game as its file has it, before the rules have seen it.

use super::pgn_words::{is_space, plain};
use super::tags::Tags;

/// Far more than the longest game takes, with a comment on every move.
const MAX_BYTES: usize = 32 << 20;
const MAX_TOKENS: usize = 1_000_000;
const MAX_TAGS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A move, or a sign such as `+-`.
    Word,
    Comment,
    Open,
    Close,
}

struct Token {
    kind: Kind,
    /// Of its text, which starts where the last one's ends.
    end: u32,
    line: u64,
}

/// What is wrong with a game, and on which line.
#[derive(Clone, Debug)]
pub struct Fault {
    pub line: u64,
    pub cause: String,
}

#[derive(Default)]
pub struct Draft {
    /// Where it starts.
    pub line: u64,
    pub tags: Tags,
    /// The first one. From there on, nothing is kept.
    pub fault: Option<Fault>,
    /// A line of a list of positions.
    pub is_listed: bool,
    /// It has `..` between moves, as PGN4 does.
    pub has_double_dots: bool,
    /// It says that it was lost by an illegal move, which may then be its last.
    pub ends_in_foul: bool,
    tokens: Vec<Token>,
    text: String,
    bytes: usize,
}

impl Draft {
    pub fn at(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    pub fn fail(&mut self, line: u64, cause: impl Into<String>) {
        self.fault.get_or_insert_with(|| Fault { line, cause: cause.into() });
    }

    pub fn add_tag(&mut self, line: u64, name: &str, value: String) {
        if self.tags.iter().len() >= MAX_TAGS {
            self.fail(line, format!("a game may have at most {MAX_TAGS} tags"));
        }
        if self.has_room(line, name.len() + value.len()) {
            let is_typeset = name.eq_ignore_ascii_case("FEN") && !value.is_ascii();
            self.tags.push(name, if is_typeset { plain(&value).replace(is_space, " ") } else { value });
        }
    }

    /// Adds a field of another format. PGN's names are in ASCII, so one that has none there becomes a note.
    pub fn add_foreign_tag(&mut self, line: u64, in_pgn: Option<&str>, name: &str, value: &str) {
        let (value, is_plain) = (value.trim(), name.chars().all(|it| it.is_ascii_uppercase() || it == '_'));
        let is_reserved = ["FEN", "VARIANT", "RESULT", ""].contains(&name);
        match in_pgn.or(Some(name).filter(|_| is_plain && !is_reserved)) {
            _ if value.is_empty() => {}
            Some(name) => self.add_tag(line, name, value.into()),
            None => {
                self.add_tag(
                    line,
                    &format!("Note{}", self.tags.iter().len() + 1),
                    format!("{name}: {value}"),
                );
            }
        }
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.tokens().filter(|token| token.0 == Kind::Word).map(|token| token.1)
    }

    /// Whether it is a listed position, and no game.
    pub fn is_position(&self) -> bool {
        self.is_listed && self.tokens.is_empty()
    }

    pub fn first_word(&self) -> Option<&str> {
        self.words().next()
    }

    pub fn remove_last_word(&mut self) {
        let Some(index) = self.tokens.iter().rposition(|token| token.kind == Kind::Word) else { return };
        let (start, end) =
            (self.tokens[..index].last().map_or(0, |last| last.end), self.tokens.remove(index).end);
        self.text.drain(start as usize..end as usize);
        self.tokens[index..].iter_mut().for_each(|token| token.end -= end - start);
    }

    pub fn push(&mut self, line: u64, kind: Kind, text: &str) {
        if self.tokens.len() >= MAX_TOKENS && self.fault.is_none() {
            self.fail(line, format!("a game may have at most {MAX_TOKENS} moves, comments and signs"));
        }
        if self.has_room(line, text.len()) {
            self.text.push_str(text);
            self.tokens.push(Token { kind, end: self.text.len() as u32, line });
        }
    }

    /// Adds to the text of the last token.
    pub fn extend(&mut self, line: u64, text: &str) {
        if let (true, Some(last)) = (self.has_room(line, text.len()), self.tokens.last_mut()) {
            self.text.push_str(text);
            last.end = self.text.len() as u32;
        }
    }

    fn has_room(&mut self, line: u64, bytes: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_BYTES && self.fault.is_none() {
            self.fail(line, format!("a game may have at most {} MiB of text", MAX_BYTES >> 20));
        }
        self.fault.is_none()
    }

    /// Each with its text and line.
    pub fn tokens(&self) -> impl ExactSizeIterator<Item = (Kind, &str, u64)> {
        let mut start = 0;
        self.tokens.iter().map(move |token| {
            let end = token.end as usize;
            (token.kind, &self.text[std::mem::replace(&mut start, end)..end], token.line)
        })
    }
}
