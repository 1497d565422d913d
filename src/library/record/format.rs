//! Which format a file is in, by the first line that only one of them has.

use super::text::Text;
use super::{csa, kif, pgn_tags, pgn_words, positions};
use crate::api::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// With PGN4, and the PGN of xiangqi.
    Pgn,
    /// EPD, FENs, and a protocol's `position` lines.
    Positions,
    /// With KI2.
    Kif,
    Csa,
}

impl Format {
    /// Reads nothing away. `game` is the one that the user has named.
    pub fn of(text: &mut Text, game: Option<&Position>) -> Self {
        let mut is_in_braces = false;
        let telling = |line: &str| {
            let was_in_braces = is_in_braces;
            is_in_braces = line.rfind(['{', '}']).map_or(is_in_braces, |last| line[last..].starts_with('{'));
            Self::of_line(line.trim_start(), game).filter(|_| !was_in_braces)
        };
        text.find_ahead(telling).unwrap_or(Self::Pgn)
    }

    fn of_line(line: &str, game: Option<&Position>) -> Option<Self> {
        let is_in_forum = pgn_tags::from_forum_tag(line).is_some_and(|text| text.get(1..4) == Some("pgn"));
        if is_in_forum || pgn_tags::tag_start(line).is_some() {
            Some(Self::Pgn)
        } else if kif::is_its_line(line) {
            Some(Self::Kif)
        } else if csa::is_its_line(line) {
            Some(Self::Csa)
        } else if positions::is_its_line(line, game) {
            Some(Self::Positions)
        } else {
            pgn_words::starts_moves(line).then_some(Self::Pgn)
        }
    }
}
