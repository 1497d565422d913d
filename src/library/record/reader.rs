//! The games of a file, one at a time.

use std::io::Read;

use anyboard_core::error::{Error, quoted};
use encoding_rs::Encoding;

use super::draft::{Draft, Fault};
use super::format::Format;
use super::game::Record;
use super::games::Games;
use super::tags::Tags;
use super::text::Text;
use super::{csa, kif, pgn, positions, replay};
use crate::api::Position;

/// Reads PGN, PGN4, EPD, FENs, KIF, KI2 or CSA of any length in constant memory. The format, the game, the
/// encoding and any compression are told from the content. A broken game is an error in its place, and those
/// after it are still read.
///
/// ```
/// let file = "1. e4 e5 2. Ke3 *\n\n1. d4 (1. c4) d5 {solid} 1/2-1/2";
/// let mut games = anyboard::Reader::new(file.as_bytes(), None)?;
/// assert!(games.next().unwrap().unwrap_err().to_string().starts_with("game 1, line 1: move 2."));
/// assert_eq!(games.next().unwrap()?.moves().1.len(), 2);
/// # Ok::<(), anyboard::Error>(())
/// ```
pub struct Reader<'a> {
    text: Text<'a>,
    format: Format,
    games: Games,
    count: u64,
    has_ended: bool,
}

impl<'a> Reader<'a> {
    /// `game` is for records that don't name their own.
    ///
    /// ```
    /// let game = anyboard::Position::start("glinski")?;
    /// let record = anyboard::Reader::new(&b"1. f6 *"[..], Some(&game))?.next().unwrap()?;
    /// assert_eq!(record.tag("Variant"), Some("glinski"));
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn new(source: impl Read + Send + 'a, game: Option<&Position>) -> Result<Self, Error> {
        Self::with_encoding(source, game, None)
    }

    /// For a text too short or too mixed to tell its encoding, which is then a label such as `windows-1250`.
    ///
    /// ```
    /// let file = &b"[Site \"Plze\xf2\"]\n1. e4 *"[..];
    /// let record = anyboard::Reader::with_encoding(file, None, Some("windows-1250"))?.next().unwrap()?;
    /// assert_eq!(record.tag("Site"), Some("Plzeň"));
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn with_encoding(
        source: impl Read + Send + 'a,
        game: Option<&Position>,
        encoding: Option<&str>,
    ) -> Result<Self, Error> {
        let known = |label: &str| {
            let unknown = || Error::Record(format!("{} is not the name of an encoding", quoted(label)));
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)
        };
        let text = Text::new(Box::new(source), encoding.map(known).transpose()?);
        let mut text = text.map_err(|cause| Error::Record(cause.to_string()))?;
        let format = Format::of(&mut text, game);
        Ok(Self { text, format, games: Games::new(game), count: 0, has_ended: false })
    }

    /// Settles whether ranks count from 0 or from 1, in records of ten ranks that don't say.
    #[doc(hidden)]
    pub fn with_first_rank(mut self, rank: Option<u8>) -> Self {
        self.games.first_rank = rank;
        self
    }

    /// For a list of positions whose game is not known, and whose first line may therefore not look like one.
    pub(crate) fn of_positions(self) -> Self {
        Self { format: Format::Positions, ..self }
    }

    /// The next record's line and tags, which the rules have not seen.
    pub(crate) fn next_tags(&mut self) -> Result<Option<(u64, Tags)>, Error> {
        let fault = |line, cause| Error::Record(format!("line {line}: {cause}"));
        let Some(draft) = self.next_draft() else {
            return self.text.fault.take().map_or(Ok(None), |cause| Err(fault(self.text.line(), cause)));
        };
        self.count += 1;
        draft
            .fault
            .map_or(Ok(Some((draft.line, draft.tags))), |Fault { line, cause }| Err(fault(line, cause)))
    }

    /// A short text may be taken for another encoding, and its moves are then nonsense.
    fn doubt(&self) -> String {
        let doubt = |name| format!(" (the text was read as {name}; --encoding names another)");
        self.text.encoding().map(doubt).unwrap_or_default()
    }

    fn next_draft(&mut self) -> Option<Draft> {
        match self.format {
            Format::Pgn => pgn::next_game(&mut self.text),
            Format::Kif => kif::next_game(&mut self.text),
            Format::Csa => csa::next_game(&mut self.text),
            Format::Positions => {
                positions::next_position(&mut self.text, self.games.given.as_ref(), self.count == 0).or_else(
                    || {
                        self.format = Format::Pgn;
                        self.next_draft()
                    },
                )
            }
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(draft) = self.next_draft() else {
            let cause = match self.text.fault.take() {
                Some(cause) if self.count == 0 => cause,
                Some(cause) => format!("line {}: {cause}", self.text.line()),
                None if self.count == 0 => format!("there is no game in it, and no position{}", self.doubt()),
                None => return None,
            };
            return (!std::mem::replace(&mut self.has_ended, true)).then_some(Err(Error::Record(cause)));
        };
        self.count += 1;
        let noun = if self.format == Format::Positions { "position" } else { "game" };
        let record = replay::record(draft, self.count, &mut self.games);
        let located = |Fault { line, cause }| {
            let doubt = if cause.is_ascii() { String::new() } else { self.doubt() };
            Error::Record(format!("{noun} {}, line {line}: {cause}{doubt}", self.count))
        };
        Some(record.map_err(located))
    }
}
