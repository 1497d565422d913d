//! The ways in which a record's words may be meant: with ranks from 0 or from 1, and with which letters.

use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Move, RecordHabits, Script};

use super::cursor::{Cursor, Step};
use super::draft::Draft;
use super::game::{Record, Stop};
use super::{janggi, pgn4, shogi, xiangqi};
use crate::api::Position;

/// The tag that settles how ranks count, and its values for ranks from 0 and from 1.
pub const RANKS_TAG: &str = "Ranks";
pub const RANKS: [&str; 2] = ["0-9", "1-10"];

/// The pieces' letters, and those letters in English.
type Language = (&'static str, &'static str);
/// German and Dutch; and French, Spanish, Italian and Portuguese.
const LANGUAGES: [Language; 2] = [("KDTLSPO", "KQRBNNO"), ("RDTFABCO", "KQRBBBNO")];

#[derive(Clone, Copy)]
pub struct Reading {
    notation: fn(&Position, &str) -> Result<Move, Error>,
    language: Option<Language>,
    counts_from_0: bool,
    /// Nothing says how the ranks count.
    is_doubtful: bool,
}

impl Reading {
    fn usual(start: &Position) -> Self {
        let notation = match start.description().records.script {
            Some(Script::Chinese) => xiangqi::read_move,
            Some(Script::Korean) => janggi::read_move,
            Some(Script::Japanese) => shogi::read_move,
            _ if pgn4::is_its_game(start) => pgn4::read_move,
            _ => Position::read_move,
        };
        Self { notation, language: None, counts_from_0: false, is_doubtful: false }
    }

    /// The likeliest first. `first_rank` is what the user has said of the ranks.
    pub fn all(start: &Position, draft: &Draft, first_rank: Option<u8>) -> Vec<Self> {
        let RecordHabits { script, ranks_from_0 } = start.description().records;
        let usual = Self::usual(start);
        if start.description().is_orthodox {
            // An English record with a slip must not pass for a foreign one.
            let is_foreign = |word: &str| word.bytes().any(|letter| b"DTLSFAC".contains(&letter));
            let languages = if draft.words().any(is_foreign) { &LANGUAGES[..] } else { &[] };
            let foreign = languages.iter().map(|&language| Self { language: Some(language), ..usual });
            return [usual].into_iter().chain(foreign).collect();
        }
        if script == Some(Script::Japanese) && draft.words().any(shogi::is_xboard_move) {
            return vec![Self { notation: shogi::read_xboard_move, ..usual }];
        }
        let is_xiangqi = script == Some(Script::Chinese);
        let is_iccs = draft.tags.get("Format").is_some_and(|format| format.eq_ignore_ascii_case("ICCS"))
            || is_xiangqi && draft.first_word().is_some_and(xiangqi::is_surely_iccs);
        let tagged = RANKS.iter().position(|&ranks| draft.tags.get(RANKS_TAG) == Some(ranks));
        if let Some(first) = tagged.or(is_iccs.then_some(0)).or(first_rank.map(usize::from)) {
            let counts_from_0 = first == 0 && start.description().board.rows().len() == 10;
            return vec![Self { counts_from_0, ..usual }];
        }
        // Lists of positions come from engines, and only those of xiangqi may count from 0.
        let may_differ = if draft.is_listed { is_xiangqi } else { draft.words().any(has_cell) };
        if !ranks_from_0 || !may_differ {
            return vec![usual];
        }
        let counts_from_0 = is_xiangqi && draft.tags.get("Variant").is_none();
        let likelier = Self { counts_from_0, is_doubtful: true, ..usual };
        [likelier].into_iter().chain(likelier.rival()).collect()
    }

    /// The reading that must fail, or agree, before this one can be trusted.
    pub fn rival(self) -> Option<Self> {
        self.is_doubtful.then_some(Self { counts_from_0: !self.counts_from_0, is_doubtful: false, ..self })
    }

    /// Of a word that is ambiguous in a way that sites export: the move that is taken, and the one that is not.
    pub fn guess(self, position: &Position, word: &str) -> Option<[Move; 2]> {
        let word = with_ranks_moved(word, self.counts_from_0.into());
        (position.description().records.script == Some(Script::Chinese))
            .then(|| xiangqi::elephants_to_middle(position, &word))?
    }

    pub fn read(self, position: &Position, word: &str) -> Result<Move, Error> {
        let illegal = |how| Error::Move(format!("illegal move {}{how}", quoted(word)));
        if self.counts_from_0 && has_cell(word) {
            (self.notation)(position, &with_ranks_moved(word, 1)).map_err(|_| illegal(" with ranks from 0"))
        } else if let Some((theirs, ours)) = self.language {
            let english = |letter: char| match letter {
                'A'..='Z' => theirs.find(letter).map(|index| char::from(ours.as_bytes()[index])),
                _ => Some(letter),
            };
            let word = word.chars().map(english).collect::<Option<String>>();
            word.and_then(|word| (self.notation)(position, &word).ok()).ok_or_else(|| illegal(""))
        } else {
            (self.notation)(position, word)
        }
    }
}

/// Whether a move names a cell by its file and rank.
fn has_cell(word: &str) -> bool {
    let is_cell = |pair: &[u8]| matches!(pair, [b'a'..=b'j', b'0'..=b'9']);
    word.as_bytes().windows(2).any(is_cell) && !xiangqi::is_wxf(word) || xiangqi::is_iccs(word)
}

pub fn with_ranks_moved(text: &str, step: i32) -> String {
    let runs = text
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .map(String::from_utf8_lossy);
    runs.map(|run| run.parse::<u8>().map_or(run.to_string(), |rank| (i32::from(rank) + step).to_string()))
        .collect()
}

/// Whether the main line, as `write` gives it, is another game with ranks from 0.
pub fn needs_ranks_tag(record: &Record, write: impl Fn(&Position, &Step) -> String) -> bool {
    if !record.start().description().records.ranks_from_0 {
        return false;
    }
    let reading = Reading { counts_from_0: true, ..Reading::usual(record.start()) };
    let (mut other, mut differs) = (Cursor::unnumbered(record.start()), false);
    let mut follow = |Stop { position, step, .. }: Stop| {
        let Some(step) = step else { return Some(()) };
        let text = Some(write(position, step)).filter(|text| !xiangqi::is_wxf(text))?;
        differs |= has_cell(&text);
        let step = reading.read(other.position(), &text).map_or_else(|_| Step::Act(text.into()), Step::Move);
        other.take(step).ok().map(drop)
    };
    record.walk(|stop| follow(stop).ok_or(())).is_ok() && differs
}
