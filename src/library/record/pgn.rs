//! Cuts PGN and PGN4 into games, and those into words.

use anyboard_core::error::quoted;

use super::draft::{Draft, Kind};
use super::game::NO_RESULT;
use super::pgn_words::{self as words, is_dot, is_space};
use super::text::{Piece, Text};
use super::{janggi, pgn_tags};

/// No word or tag is begun this near to the end of a piece whose line goes on.
const MARGIN: usize = 1 << 13;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    /// Whatever stands above a game.
    #[default]
    Prose,
    Tags,
    Moves,
    /// The rest of the result's line.
    Ended,
}

/// What the last piece left open.
#[derive(Default)]
enum Inside {
    #[default]
    Nothing,
    Braces {
        first_line: u64,
        /// Its end has been seen ahead.
        is_closed: bool,
    },
    LineComment,
    SkippedLine,
    /// A FEN4 is often spread over lines, and mail wraps any tag.
    Tag {
        first_line: u64,
        name: String,
        value: String,
    },
}

#[derive(Default)]
struct Scanner {
    draft: Draft,
    part: Part,
    inside: Inside,
    depth: usize,
    has_moves: bool,
    after_blank_line: bool,
    line: u64,
    is_complete: bool,
}

pub fn next_game(text: &mut Text) -> Option<Draft> {
    let mut scanner = Scanner::default();
    while let Some(piece) = text.piece() {
        if scanner.doubts_comment(&piece) {
            let next_brace = |line: &str| line.bytes().find(|letter| b"{}".contains(letter));
            scanner.settle_comment(text.find_ahead(next_brace) == Some(b'}'));
        } else {
            let used = scanner.scan(&piece);
            text.advance(used);
        }
        if scanner.is_complete {
            break;
        }
    }
    scanner.finish()
}

impl Scanner {
    /// Whether a game seems to begin inside a comment, whose brace may then never be closed.
    fn doubts_comment(&self, piece: &Piece) -> bool {
        matches!(self.inside, Inside::Braces { is_closed: false, .. })
            && piece.starts_line
            && pgn_tags::tag_start(piece.text.trim_start_matches(is_space))
                .is_some_and(|(name, _)| name == "Event" || self.after_blank_line)
    }

    /// A brace that is never closed must not swallow the games that follow.
    fn settle_comment(&mut self, closes: bool) {
        match &mut self.inside {
            Inside::Braces { is_closed, .. } if closes => *is_closed = true,
            _ if self.part == Part::Prose => self.inside = Inside::Nothing,
            _ => self.is_complete = true,
        }
    }

    /// Returns how many bytes belong to this game.
    fn scan(&mut self, piece: &Piece) -> usize {
        self.line = piece.line;
        if piece.starts_line && !self.begin_line(piece.text.trim_start_matches(is_space)) {
            self.is_complete = true;
            return 0;
        }
        let (mut rest, margin) = (piece.text, if piece.ends_line { 0 } else { MARGIN });
        if piece.starts_line && matches!(self.inside, Inside::Nothing) {
            // Mail and forums quote with this sign.
            rest = rest.trim_start_matches(['>', ' ']);
        }
        while rest.len() > margin && !self.is_complete {
            rest = self.read(rest);
        }
        let used = piece.text.len() - rest.len();
        if self.is_complete || !piece.ends_line {
            return used;
        }
        match self.inside {
            Inside::Braces { .. } => self.draft.extend(self.line, "\n"),
            Inside::LineComment | Inside::SkippedLine => self.inside = Inside::Nothing,
            Inside::Nothing | Inside::Tag { .. } => {}
        }
        self.after_blank_line = piece.starts_line && piece.text.chars().all(is_space);
        self.is_complete = self.part == Part::Ended && matches!(self.inside, Inside::Nothing);
        used + 1
    }

    /// Says whether the line still belongs to this game.
    fn begin_line(&mut self, line: &str) -> bool {
        match self.inside {
            Inside::Tag { .. } if line.is_empty() || line.starts_with('[') => self.leave_tag(),
            Inside::Nothing if line.starts_with('%') => self.inside = Inside::SkippedLine,
            Inside::Nothing if self.has_moves && self.depth == 0 => {
                // Without tags and results, only its first move number shows that another game begins.
                return line.strip_prefix("1.").is_none_or(|rest| rest.trim_start().starts_with(is_dot));
            }
            _ => {}
        }
        true
    }

    /// Reads one thing, and returns what follows it.
    fn read<'a>(&mut self, text: &'a str) -> &'a str {
        match &mut self.inside {
            Inside::Nothing => return self.read_outside(text.trim_start_matches(is_space)),
            Inside::Braces { .. } => {
                let (comment, rest) =
                    text.split_once('}').map_or((text, None), |(it, rest)| (it, Some(rest)));
                self.draft.extend(self.line, comment);
                if let Some(rest) = rest {
                    self.inside = Inside::Nothing;
                    return rest;
                }
            }
            Inside::LineComment => self.draft.extend(self.line, text),
            Inside::SkippedLine => {}
            Inside::Tag { name, value, .. } => {
                // The rows of a FEN4 belong together, but other values are wrapped between words.
                value.extend((name != "StartFen4").then_some(' '));
                match pgn_tags::tag_value(text) {
                    Some((end, rest)) if text.contains('"') || name == "StartFen4" => {
                        self.draft.add_tag(self.line, name, format!("{value}{}", end.trim()));
                        self.inside = Inside::Nothing;
                        return rest;
                    }
                    _ if value.len() > MARGIN || name != "StartFen4" && words::starts_moves(text) => {
                        self.fail_in_tag();
                        return text;
                    }
                    _ => value.push_str(text.trim()),
                }
            }
        }
        ""
    }

    fn read_outside<'a>(&mut self, text: &'a str) -> &'a str {
        if let Some((closes, rest)) = pgn_tags::forum_tag(text) {
            self.is_complete = closes && self.part != Part::Prose;
            return rest;
        }
        if let Some((remark, rest)) = words::bracketed_remark(text).filter(|_| self.part == Part::Moves) {
            self.draft.push(self.line, Kind::Comment, remark);
            return rest;
        }
        match (text.as_bytes().first(), self.part) {
            (None, _) => text,
            (Some(b'{'), _) => {
                self.begin_comment(Inside::Braces { first_line: self.line, is_closed: false }, text)
            }
            (Some(b';'), _) => self.begin_comment(Inside::LineComment, text),
            (_, Part::Ended) => {
                self.is_complete = true;
                text
            }
            (Some(b'['), _) => self.read_tag(text),
            (_, Part::Prose) if !words::starts_moves(text) => {
                self.draft = Draft::default();
                pgn_tags::from_forum_tag(text).unwrap_or_else(|| {
                    self.inside = Inside::SkippedLine;
                    text
                })
            }
            (_, Part::Prose | Part::Tags) => {
                self.enter(Part::Moves);
                text
            }
            (Some(b'('), Part::Moves) => {
                self.depth += 1;
                self.draft.push(self.line, Kind::Open, "");
                &text[1..]
            }
            (Some(b')'), Part::Moves) => {
                self.depth = self.depth.saturating_sub(1);
                self.draft.push(self.line, Kind::Close, "");
                &text[1..]
            }
            (_, Part::Moves) => self.read_word(text),
        }
    }

    fn enter(&mut self, part: Part) {
        if self.part == Part::Prose {
            self.draft.line = self.line;
        }
        self.part = part;
    }

    fn begin_comment<'a>(&mut self, inside: Inside, text: &'a str) -> &'a str {
        self.inside = inside;
        self.draft.push(self.line, Kind::Comment, "");
        &text[1..]
    }

    fn read_word<'a>(&mut self, text: &'a str) -> &'a str {
        if text.starts_with(is_dot) {
            self.draft.has_double_dots |= text.starts_with("..") && !text.starts_with("...");
            return text.trim_start_matches(is_dot);
        }
        // A result at the end of a line may have spaces, as in `1 - 0`.
        let is_result = text.len() < 16 && words::result(text.trim_end()).is_some();
        let (word, rest) =
            text.split_at(if is_result { text.trim_end().len() } else { words::word_length(text) });
        if let Some(result) = self.result(word) {
            if self.depth == 0 {
                self.end_with(&result);
            }
        } else if let Some((_, rest)) = words::move_number(text) {
            return rest.trim_start_matches(is_dot);
        } else if let [b'(', piece @ (b'Q' | b'R' | b'B' | b'N'), b')', ..] = *rest.as_bytes() {
            self.draft.push(self.line, Kind::Word, &format!("{word}={}", char::from(piece)));
            return &rest[3..];
        } else {
            // A seat may give up before the first move, with a word such as `resign:b`.
            let is_claim = matches!(word.as_bytes(), [.., b':', _]);
            self.has_moves |= !word.starts_with('$') && !is_claim;
            self.draft.push(self.line, Kind::Word, word);
        }
        rest
    }

    fn result(&self, word: &str) -> Option<String> {
        // Other games have other results, such as `0.75-0.25` and `Draw`.
        let is_own = || {
            matches!(word.as_bytes()[0], b'0'..=b'9' | b'D')
                && (word.len() > 5 || word == "Draw")
                && self.draft.tags.get("Result") == Some(word)
        };
        words::result(word).or_else(|| is_own().then_some(word)).map(Into::into)
    }

    fn end_with(&mut self, result: &str) {
        self.part = Part::Ended;
        if self.draft.tags.get("Result").is_none_or(|tag| matches!(tag, "" | "?" | NO_RESULT)) {
            self.draft.tags.set("Result", result);
        }
    }

    fn read_tag<'a>(&mut self, text: &'a str) -> &'a str {
        let tag = match pgn_tags::tag_start(text) {
            Some((name, after_quote)) => Some((name, pgn_tags::tag_value(after_quote).ok_or(after_quote))),
            None => pgn_tags::unquoted_tag(text, self.part == Part::Tags)
                .map(|(name, value, rest)| (name, Ok((value, rest)))),
        };
        let Some((name, value)) = tag else { return self.skip_bad_tag(text) };
        let is_first_again =
            self.after_blank_line && self.draft.tags.iter().next().is_some_and(|tag| tag.0 == name);
        if self.part == Part::Moves || is_first_again {
            self.is_complete = true;
            return text;
        }
        if self.part == Part::Prose {
            self.draft = Draft::default();
        }
        self.enter(Part::Tags);
        match value {
            Ok((value, rest)) => {
                let standard = (name == "Result").then(|| words::result(value.trim())).flatten();
                self.draft.add_tag(self.line, name, standard.map_or(value, Into::into));
                rest
            }
            Err(begun) => {
                self.inside =
                    Inside::Tag { first_line: self.line, name: name.into(), value: begun.trim().into() };
                ""
            }
        }
    }

    fn skip_bad_tag<'a>(&mut self, text: &'a str) -> &'a str {
        let is_meant = ["[Event ", "[FEN ", "[Variant "].iter().any(|start| text.starts_with(start));
        if self.part == Part::Prose && is_meant {
            self.enter(Part::Tags);
        }
        if self.part != Part::Prose {
            self.draft.fail(self.line, no_tag(text));
        }
        self.inside = Inside::SkippedLine;
        text
    }

    /// The tag has lost both its quote and its bracket, but what follows shows where it ends.
    fn leave_tag(&mut self) {
        if let Inside::Tag { first_line, name, value } = std::mem::take(&mut self.inside) {
            self.draft.add_tag(first_line, &name, value);
        }
    }

    fn fail_in_tag(&mut self) {
        if let Inside::Tag { first_line, name, value } = std::mem::take(&mut self.inside) {
            self.draft.fail(first_line, no_tag(&format!("[{name} \"{}", value.trim_end())));
        }
    }

    /// Reads a result that PGN lacks. As `-/+` may also be a glyph, and `0-0` a move, such a word is the result
    /// only at the very end, and if the tag agrees or nothing was played.
    fn read_other_result(&mut self) {
        let tag = self.draft.tags.get("Result").filter(|tag| !matches!(*tag, "" | "?" | NO_RESULT));
        let mut result = tag.and_then(words::other_result);
        if let Some(last) = self.draft.words().last().filter(|_| self.part == Part::Moves && self.depth == 0)
        {
            let is_unplayed = self.draft.words().nth(1).is_none() && self.draft.tags.get("FEN").is_none();
            let told =
                words::other_result(last).filter(|&told| is_unplayed || !told.1 || Some(told) == result);
            if told.is_some() || tag == Some(last) && !last.contains(char::is_lowercase) {
                result = if tag.is_some() { result } else { told };
                self.draft.remove_last_word();
            }
        }
        if let Some((result, is_forfeit)) = result {
            self.draft.tags.set("Result", result);
            if is_forfeit && self.draft.tags.get("Termination").is_none() {
                self.draft.tags.set("Termination", "forfeit");
            }
        }
    }

    fn finish(mut self) -> Option<Draft> {
        match self.inside {
            Inside::Braces { first_line, .. } => {
                self.draft.fail(first_line, "a comment's '{' is never closed");
            }
            _ => self.fail_in_tag(),
        }
        self.read_other_result();
        janggi::translate_tags(&mut self.draft);
        (self.part != Part::Prose).then_some(self.draft)
    }
}

fn no_tag(text: &str) -> String {
    format!("{} is not a tag of the form [Name \"value\"]", quoted(text))
}
