//! From a draft to a record: its words become legal moves.

use anyboard_core::error::Error;
use anyboard_core::game::Move;

use super::cursor::{Cursor, NULL_MOVE, Step};
use super::draft::{Draft, Fault, Kind};
use super::game::{Item, NO_RESULT, Origin, Record};
use super::games::Games;
use super::pgn_words::{SIGNS, plain};
use super::problem::Problem;
use super::reading::{RANKS, RANKS_TAG, Reading};
use super::shogi::Ending;
use crate::api::Position;
use crate::catalogue::DEFAULT_GAME;

const NULL_MOVES: [&str; 5] = [NULL_MOVE, "Z0", "0000", "@@@@", "null"];
/// Words that repeat what the move before them says, or the result.
const IDLE_WORDS: [&str; 14] =
    ["e.p.", "e.p", "ep", "+", "++", "#", "mate", "White", "Black", "resigns", "Resigns", "장군", "-", ","];
/// Another game's record, read as chess, fails before it has this many parts.
const EARLY: usize = 10;

/// Of the ways in which a draft may be meant, the one is taken in which most of it can be played.
pub fn record(mut draft: Draft, number: u64, games: &mut Games) -> Result<Record, Fault> {
    let at_start = |cause| Fault { line: draft.line, cause };
    let readings = games
        .readings(&draft)
        .map_err(|cause| draft.fault.clone().unwrap_or_else(|| at_start(cause.to_string())))?;
    let mut furthest = (None, at_start("it has no start".into()));
    let is_guessed = games.given.is_none() && draft.tags.get("Variant").is_none();
    for (start, reading) in readings {
        let mut replay = Replay::new(&start, reading, &draft);
        match replay.run(&draft, &start) {
            Ok(()) if replay.is_contested(&draft, &start) => {
                let [low, high] = RANKS;
                return Err(at_start(format!(
                    "the moves are legal with ranks from 0 and with ranks from 1: say which with --ranks-from, \
                     or with a tag [{RANKS_TAG} \"{low}\"] or [{RANKS_TAG} \"{high}\"]"
                )));
            }
            Ok(()) => {
                Games::name_in_tags(&start, &mut draft.tags);
                let Replay { cursor, items, result, problem, .. } = replay;
                let origin = Origin { number, line: draft.line, is_position: draft.is_position(), problem };
                if let Some(result) = result {
                    draft.tags.set("Result", result);
                }
                let mut record =
                    Record { tags: draft.tags, start, items, end: cursor.into_position(), origin };
                if record.end.is_stopped() && record.tag("Result").is_none_or(|result| result == NO_RESULT) {
                    record.note_result();
                }
                return Ok(record);
            }
            Err(mut fault) if Some(replay.items.len()) > furthest.0 => {
                let is_early = replay.items.len() < EARLY && fault.cause.contains("illegal move");
                if is_guessed && is_early && start.description().name == DEFAULT_GAME {
                    fault.cause += " (it was read as chess; -g names another game)";
                }
                furthest = (Some(replay.items.len()), fault);
            }
            Err(_) => {}
        }
    }
    Err(furthest.1)
}

struct Replay {
    cursor: Cursor,
    reading: Reading,
    items: Vec<Item>,
    /// Overrides the draft's.
    result: Option<&'static str>,
    problem: Option<Problem>,
}

impl Replay {
    fn new(start: &Position, reading: Reading, draft: &Draft) -> Self {
        let items = Vec::with_capacity(draft.tokens().len());
        Self { cursor: Cursor::unnumbered(start), reading, items, result: None, problem: None }
    }

    /// Whether the draft is another game, just as legal, if its ranks count the other way.
    fn is_contested(&self, draft: &Draft, start: &Position) -> bool {
        self.reading.rival().is_some_and(|reading| {
            let mut rival = Self::new(start, reading, draft);
            rival.run(draft, start).is_ok() && (&rival.items, &rival.problem) != (&self.items, &self.problem)
        })
    }

    fn run(&mut self, draft: &Draft, start: &Position) -> Result<(), Fault> {
        let mut outermost = draft.line;
        let moves = draft.tokens().enumerate().filter(|(_, token)| token.0 != Kind::Comment);
        let foul = draft.ends_in_foul.then(|| moves.last()).flatten().map(|(index, _)| index);
        for (index, (kind, text, line)) in draft.tokens().enumerate() {
            if kind == Kind::Open && self.cursor.depth() == 0 {
                outermost = line;
            }
            let added = self.add(kind, text);
            if added.is_err() && Some(index) == foul {
                self.items.push(Item::Comment(format!("lost by the illegal move {text}")));
                self.result = Some(Ending::Loss.result(self.cursor.turn().seat.index()));
                continue;
            }
            added.map_err(|cause| {
                let mut turn = self.cursor.turn();
                turn.number = turn.number.saturating_add(Cursor::new(start).turn().number).saturating_sub(1);
                Fault { line, cause: format!("move {} {cause}", turn.label()) }
            })?;
        }
        let open = || Fault { line: outermost, cause: "a variation's '(' is never closed".into() };
        draft.fault.clone().or_else(|| (self.cursor.depth() > 0).then(open)).map_or(Ok(()), Err)?;
        let operands = |opcode: &str| draft.tags.get(opcode).filter(|_| draft.is_position());
        self.problem = Problem::read(operands, &|word| self.reading.read(start, word))
            .map_err(|cause| Fault { line: draft.line, cause })?;
        Ok(())
    }

    fn add(&mut self, kind: Kind, text: &str) -> Result<(), Error> {
        let item = match kind {
            Kind::Word => return self.add_word(text),
            Kind::Comment if text.trim().is_empty() => return Ok(()),
            Kind::Comment => Item::Comment(text.trim().into()),
            Kind::Open => self.cursor.open().map(|()| Item::Open)?,
            Kind::Close => self.cursor.close().map(|()| Item::Close)?,
        };
        self.items.push(item);
        Ok(())
    }

    fn add_word(&mut self, word: &str) -> Result<(), Error> {
        if let Some(glyph) = word.strip_prefix('$').and_then(|number| number.parse().ok()) {
            self.items.push(Item::Glyph(glyph));
            return Ok(());
        }
        let (text, sign) = word.split_at(word.trim_end_matches(['!', '?']).len());
        if !text.is_empty() {
            match self.reading.read(self.cursor.position(), text) {
                Ok(mv) => self.take(Step::Move(mv))?,
                Err(cause) => self.add_unusual(&plain(text), cause)?,
            }
        }
        if !sign.is_empty() {
            self.items.extend(glyph(&sign[..sign.len().min(2)]));
        }
        Ok(())
    }

    /// A word that is no move as it stands.
    fn add_unusual(&mut self, word: &str, cause: Error) -> Result<(), Error> {
        if let Some(sign) = glyph(word) {
            self.items.push(sign);
            return Ok(());
        }
        // A sign may be stuck to its move, and a mark to the sign.
        let stuck = SIGNS.iter().filter(|(sign, _)| word.ends_with(sign)).max_by_key(|(sign, _)| sign.len());
        let bare = stuck.map(|(sign, _)| word[..word.len() - sign.len()].trim_end_matches(['!', '?']));
        if let Some(mv) = self.read_leniently(word) {
            self.take(Step::Move(mv))
        } else if let Some((bare, mv)) = bare.and_then(|bare| Some((bare, self.read_leniently(bare)?))) {
            self.take(Step::Move(mv))?;
            let marks = word[bare.len()..].trim_start_matches(['!', '?']);
            self.items
                .extend(glyph(&word[bare.len()..word.len() - marks.len()]).into_iter().chain(glyph(marks)));
            Ok(())
        } else if let Some([mv, other]) = self.reading.guess(self.cursor.position(), word) {
            let other = self.cursor.position().san_of(other);
            self.take(Step::Move(mv))?;
            self.items.push(Item::Comment(format!("the record has {word}, which may also be {other}")));
            Ok(())
        } else if NULL_MOVES.contains(&word) {
            self.take(Step::Act(NULL_MOVE.into()))
        } else if self.take(Step::Act(word.into())).is_ok() || IDLE_WORDS.contains(&word) {
            Ok(())
        } else {
            Err(cause)
        }
    }

    fn read_leniently(&self, word: &str) -> Option<Move> {
        let word = word.trim_end_matches([',', '+', '#']);
        let word = ["e.p.", "e.p", "ep", "."].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
        self.reading.read(self.cursor.position(), word).ok()
    }

    fn take(&mut self, step: Step) -> Result<(), Error> {
        self.cursor.take(step.clone())?;
        self.items.push(Item::Step(step));
        Ok(())
    }
}

fn glyph(sign: &str) -> Option<Item> {
    SIGNS.iter().find(|(known, _)| *known == sign).map(|&(_, glyph)| Item::Glyph(glyph))
}
