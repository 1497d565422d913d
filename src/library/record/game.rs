//! One game, with its tags, comments and variations.

use anyboard_core::error::Error;
use anyboard_core::game::{Claim, Description, Forfeit, Move};

use super::cursor::{Cursor, Step, Turn};
use super::pgn4;
use super::problem::Problem;
use super::tags::Tags;
use crate::api::Position;
use crate::catalogue::DEFAULT_GAME;

/// The results that PGN knows, by the first seat's score in half points.
pub const RESULTS: [&str; 3] = ["0-1", "1/2-1/2", "1-0"];
pub const NO_RESULT: &str = "*";

/// The parts of a game in the order of its text. A list needs no recursion, however deep the variations go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Step(Step),
    Comment(String),
    /// A numeric annotation glyph, such as 2 for `?`.
    Glyph(u8),
    /// Begins a variation, which replaces the last step.
    Open,
    Close,
}

/// A game of any kind, in which every move is legal. `Display` writes it as PGN, or as PGN4 if it is
/// a four-player game of that format, with a blank line after it. With `{:#}`, the moves are in protocol text.
///
/// ```
/// let start = anyboard::Position::start("chess")?;
/// let mut record = anyboard::Record::starting_at(&start);
/// record.play(start.read_move("g1f3")?)?;
/// record.comment("flexible");
/// assert!(record.to_string().contains("1. Nf3 { flexible } *"));
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) tags: Tags,
    pub(super) start: Position,
    pub(super) items: Vec<Item>,
    /// After the main line.
    pub(super) end: Position,
    #[doc(hidden)]
    pub origin: Origin,
}

/// Where in its file a record stood, and as what.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// From 1, broken games included.
    pub number: u64,
    pub line: u64,
    /// It is a line of a list of positions, and no game.
    pub is_position: bool,
    pub problem: Option<Problem>,
}

/// A position of the main line.
pub struct Stop<'a> {
    pub position: &'a Position,
    pub turn: Turn,
    /// What was played there, unless it is the last.
    pub step: Option<&'a Step>,
}

impl Record {
    /// A record of no moves yet, with the tags that PGN demands.
    ///
    /// ```
    /// let record = anyboard::Record::starting_at(&anyboard::Position::start("shogi")?);
    /// assert_eq!(record.tag("Variant"), Some("shogi"));
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn starting_at(position: &Position) -> Self {
        let mut record = Self {
            tags: Tags::default(),
            start: position.clone(),
            items: Vec::new(),
            end: position.clone(),
            origin: Origin::default(),
        };
        let description = position.description();
        if pgn4::add_tags(position, &mut record.tags) {
            return record;
        }
        for (name, value) in [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")] {
            record.set_tag(name, value);
        }
        record.set_players(&vec!["?"; description.seats.len()]);
        record.set_tag("Result", NO_RESULT);
        if description.name != DEFAULT_GAME {
            record.set_tag("Variant", &description.name);
        }
        if position.fen() != description.start || description.is_shuffled {
            record.set_tag("SetUp", "1");
            record.set_tag("FEN", position.fen());
        }
        record
    }

    /// The value of a tag, whose name may be in any case.
    ///
    /// ```
    /// let record = anyboard::Reader::new(&b"[White \"Ada\"]\n1. e4 e5 *"[..], None)?.next().unwrap()?;
    /// assert_eq!(record.tag("white"), Some("Ada"));
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Each tag's name and value, in their order.
    ///
    /// ```
    /// let record = anyboard::Record::starting_at(&anyboard::Position::start("chess")?);
    /// assert_eq!(record.tags().next(), Some(("Event", "?")));
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter()
    }

    /// Replaces the value of a tag, or adds the tag.
    ///
    /// ```
    /// let mut record = anyboard::Record::starting_at(&anyboard::Position::start("chess")?);
    /// record.set_tag("Event", "Club night");
    /// assert!(record.to_string().starts_with("[Event \"Club night\"]"));
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        self.tags.set(name, value);
    }

    /// Names the seats' players, in the order of play.
    ///
    /// ```
    /// let mut record = anyboard::Record::starting_at(&anyboard::Position::start("chess")?);
    /// record.set_players(&["one", "two"]);
    /// assert_eq!(record.tag("Black"), Some("two"));
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn set_players(&mut self, names: &[impl AsRef<str>]) {
        for (tag, name) in seat_tags(self.start.description()).iter().zip(names) {
            self.tags.set(tag, name.as_ref());
        }
    }

    /// Each seat's player, or the seat's own name if the record has none.
    ///
    /// ```
    /// let record = anyboard::Reader::new(&b"[White \"Ada\"]\n1. e4 e5 *"[..], None)?.next().unwrap()?;
    /// assert_eq!(record.players(), ["Ada", "Black"]);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn players(&self) -> Vec<String> {
        let description = self.start.description();
        let player = |(tag, seat): (String, &anyboard_core::game::SeatInfo)| {
            let name = self.tag(&tag).or_else(|| self.tag(&seat.name));
            name.filter(|name| !matches!(*name, "" | "?")).map_or_else(|| camel_case(&seat.name), Into::into)
        };
        seat_tags(description).into_iter().zip(&description.seats).map(player).collect()
    }

    /// Sets the result from each seat's score. A game that ends by its rules needs no such call.
    ///
    /// ```
    /// let mut record = anyboard::Record::starting_at(&anyboard::Position::start("chess")?);
    /// record.set_scores(&[0.0, 1.0]);
    /// assert_eq!(record.tag("Result"), Some("0-1"));
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn set_scores(&mut self, scores: &[f64]) {
        self.set_tag("Result", self.result_of(scores));
    }

    /// Each army's, if the result is written as numbers.
    #[doc(hidden)]
    pub fn scores(&self) -> Option<Vec<f64>> {
        let score = |word: &str| if word == "1/2" { Some(0.5) } else { word.parse().ok() };
        let scores: Vec<_> = self.tag("Result")?.split('-').map(score).collect::<Option<_>>()?;
        (scores.len() == self.start.description().armies).then_some(scores)
    }

    pub(crate) fn result_of(&self, scores: &[f64]) -> String {
        pgn4::result(self, scores).unwrap_or_else(|| {
            let sides = &scores[..self.start.description().armies.min(scores.len())];
            match sides {
                [0.0, 1.0] | [0.5, 0.5] | [1.0, 0.0] => RESULTS[(2.0 * sides[0]) as usize].into(),
                _ => sides
                    .iter()
                    .map(|score| ((score * 1e3).round() / 1e3).to_string())
                    .collect::<Vec<_>>()
                    .join("-"),
            }
        })
    }

    /// The position before the first move.
    ///
    /// ```
    /// let record = anyboard::Reader::new(&b"[White \"Ada\"]\n1. e4 e5 *"[..], None)?.next().unwrap()?;
    /// assert_eq!(record.start().plies(), 0);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the main line.
    ///
    /// ```
    /// let record = anyboard::Reader::new(&b"[White \"Ada\"]\n1. e4 e5 *"[..], None)?.next().unwrap()?;
    /// assert_eq!(record.end().legal_moves().len(), 29);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// Adds a move to the main line, if it is legal. Between two armies, a resignation, a flag or an agreed draw
    /// is written as PGN has it: in the tags `Result` and `Termination` alone.
    ///
    /// ```
    /// let mut record = anyboard::Record::starting_at(&anyboard::Position::start("chess")?);
    /// record.play(record.end().read_move("resign:w")?)?;
    /// assert_eq!(record.tag("Termination"), Some("resignation"));
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        self.end.play(mv)?;
        self.items.push(Item::Step(Step::Move(mv)));
        self.note_result();
        Ok(())
    }

    /// Reads moves and adds them, up to the first that is not legal.
    #[doc(hidden)]
    pub fn play_texts<'a>(&mut self, moves: impl Iterator<Item = &'a str>) -> Result<(), Error> {
        (1..).zip(moves).try_for_each(|(number, text)| {
            self.end
                .read_move(text)
                .and_then(|mv| self.play(mv))
                .map_err(|cause| Error::in_move_list(number, &cause))
        })
    }

    /// If the game is over, puts its result in the tags, and the claim that ended it.
    pub(super) fn note_result(&mut self) {
        let Some(outcome) = self.end.outcome() else { return };
        self.set_scores(&outcome.scores);
        let last = self.end.is_stopped().then(|| self.main_line().last()).flatten();
        let termination = match last.and_then(|(_, step)| step.claim()) {
            Some(Claim::Forfeit(_, Forfeit::Resignation)) => "resignation",
            Some(Claim::Forfeit(_, Forfeit::Time)) => "time forfeit",
            Some(Claim::Forfeit(_, Forfeit::Foul)) => "rules infraction",
            Some(Claim::Draw) => "agreement",
            None => return,
        };
        self.set_tag("Termination", termination);
    }

    /// Adds a comment after the last move.
    ///
    /// ```
    /// let mut record = anyboard::Record::starting_at(&anyboard::Position::start("chess")?);
    /// record.comment("a quiet day");
    /// assert!(record.to_string().contains("{ a quiet day }"));
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn comment(&mut self, text: impl Into<String>) {
        self.items.push(Item::Comment(text.into()));
    }

    /// The steps of the main line, each with its place in `items`.
    pub(super) fn main_line(&self) -> impl Iterator<Item = (usize, &Step)> {
        let mut depth = 0;
        self.items.iter().enumerate().filter_map(move |(index, item)| {
            depth += i32::from(*item == Item::Open) - i32::from(*item == Item::Close);
            if let (Item::Step(step), 0) = (item, depth) { Some((index, step)) } else { None }
        })
    }

    /// Shows each position of the main line to `visit`, until that fails.
    #[doc(hidden)]
    pub fn walk<E>(&self, mut visit: impl FnMut(Stop) -> Result<(), E>) -> Result<(), E> {
        let mut cursor = Cursor::new(&self.start);
        for (_, step) in self.main_line() {
            visit(Stop { position: cursor.position(), turn: cursor.turn(), step: Some(step) })?;
            cursor.replay(step);
        }
        visit(Stop { position: cursor.position(), turn: cursor.turn(), step: None })
    }

    /// The steps of the main line.
    #[doc(hidden)]
    pub fn plies(&self) -> usize {
        self.main_line().count()
    }

    /// The main line as a position and legal moves from it: all of it, or what follows its last null move
    /// or dead king's step.
    ///
    /// ```
    /// let record = anyboard::Reader::new(&b"[White \"Ada\"]\n1. e4 e5 *"[..], None)?.next().unwrap()?;
    /// let (start, moves) = record.moves();
    /// assert_eq!(start.san(moves[0]).unwrap(), "e4");
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn moves(&self) -> (Position, Vec<Move>) {
        let (mut cursor, mut from, mut moves) = (Cursor::new(&self.start), self.start.clone(), Vec::new());
        for (_, step) in self.main_line() {
            cursor.replay(step);
            match step {
                Step::Move(mv) => moves.push(*mv),
                Step::Act(_) if !moves.is_empty() && cursor.position().plies() > 0 => {}
                Step::Act(_) => (from, moves) = (cursor.position().clone(), Vec::new()),
            }
        }
        (from, moves)
    }
}

fn seat_tags(description: &Description) -> Vec<String> {
    match &description.seats[..] {
        [_, _] => vec!["White".into(), "Black".into()],
        seats => seats.iter().map(|seat| camel_case(&seat.name)).collect(),
    }
}

fn camel_case(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split(|letter: char| !letter.is_alphanumeric()).map(capitalised).collect()
}
