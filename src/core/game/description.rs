//! What someone who doesn't know a game needs in order to draw it.

use super::{Seat, Seats};
use crate::board::{Board, Cell};
use crate::error::{Error, quoted};

/// What stays the same throughout a game.
///
/// ```
/// let position = anyboard::Position::start("three-player")?;
/// let game = position.description();
/// assert_eq!((game.seats.len(), game.board.size(), game.kinds.len()), (3, 96, 6));
/// assert!(!game.has_two_sides());
/// assert_eq!(game.symbol(game.find_seat('r').unwrap(), game.find_kind("N").unwrap()), "rN");
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Debug)]
pub struct Description {
    pub name: String,
    /// Equal for games with the same rules, and the same on every run: see [`Self::identity_of`].
    pub identity: u64,
    pub summary: String,
    /// The rules for people, in paragraphs of plain text. How pieces move is left to [`Diagram`]s.
    pub rules: String,
    pub start: String,
    /// Other starts, each a name and a position.
    pub setups: Vec<(String, String)>,
    /// The name of a style for its pictures, from src/library/render/art/looks.json. Empty for that of chess.
    pub look: String,
    /// It has the board, the pieces and the endings of chess, whatever its start. Syzygy and Polyglot serve it.
    pub is_orthodox: bool,
    /// It castles as Chess960 does.
    pub is_shuffled: bool,
    #[doc(hidden)]
    pub records: RecordHabits,
    pub board: Board,
    pub seats: Vec<SeatInfo>,
    /// How many of the seats, from the first, own pieces. Any others take turns with those of their team.
    pub armies: usize,
    pub kinds: Vec<KindInfo>,
    /// Each seat with each kind that it may have in hand.
    pub held: Vec<(Seat, usize)>,
    /// The parts of the board that the rules name, as the first seat sees them.
    pub zones: Vec<(String, Vec<Cell>)>,
}

/// How people and other programs write a game's moves, besides the notation that we write.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub struct RecordHabits {
    pub script: Option<Script>,
    /// ICCS and XBoard count its ten ranks from 0, and other programs from 1.
    pub ranks_from_0: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Script {
    Chinese,
    Japanese,
    Korean,
}

/// How a seat is named, and where it sits.
///
/// ```
/// let position = anyboard::Position::start("shogi")?;
/// let second = &position.description().seats[1];
/// assert_eq!((second.name.as_str(), second.facing), ("Gote", 270.0));
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeatInfo {
    pub letter: char,
    pub name: String,
    /// The direction in which the seat looks, in degrees: 90 is up the board.
    pub facing: f64,
    /// Seats with one number play together. Without one, a seat plays alone.
    pub team: Option<u32>,
}

/// How a kind of piece is named.
///
/// ```
/// let position = anyboard::Position::start("xiangqi")?;
/// assert!(position.description().kinds.iter().any(|kind| kind.symbol == "C" && kind.name == "cannon"));
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Debug)]
pub struct KindInfo {
    /// One word, usually a capital letter.
    pub symbol: String,
    pub name: String,
}

/// A piece on the board.
///
/// ```
/// let position = anyboard::Position::start("chess")?;
/// let (game, piece) = (position.description(), position.pieces()[0]);
/// assert_eq!(game.symbol(piece.seat, piece.kind) + game.board.name(piece.cell), "Ra1");
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PlacedPiece {
    pub cell: Cell,
    pub seat: Seat,
    /// An index into [`Description::kinds`].
    pub kind: usize,
    /// False if its army is frozen or dead.
    pub is_active: bool,
    /// The number that it bears, if any.
    pub number: Option<u32>,
}

impl PlacedPiece {
    pub fn new(cell: Cell, seat: Seat, kind: usize) -> Self {
        Self { cell, seat, kind, is_active: true, number: None }
    }
}

/// Pieces of one kind in a seat's hand.
///
/// ```
/// let position = anyboard::Position::start("crazyhouse")?.with_fen("k7/8/8/8/8/8/8/K7[NN] w")?;
/// let held = position.hands()[0];
/// assert_eq!((position.description().symbol(held.seat, held.kind).as_str(), held.count), ("N", 2));
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    pub seat: Seat,
    pub kind: usize,
    pub count: u32,
}

/// A fact about a position, such as `dice` and `3 5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// One word.
    pub name: &'static str,
    pub text: String,
}

/// Where a piece may go from one cell.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub from: Cell,
    pub quiet: Vec<Cell>,
    pub captures: Vec<Cell>,
}

impl Description {
    /// A hash (FNV-1a) of a text that settles a game's rules.
    #[doc(hidden)]
    pub fn identity_of(text: &str) -> u64 {
        text.bytes()
            .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }

    pub fn seat(&self, seat: Seat) -> &SeatInfo {
        &self.seats[seat.index()]
    }

    /// The seats that own pieces.
    pub fn all_seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.armies).map(Seat::new)
    }

    /// The seat and its partners.
    pub fn team(&self, seat: Seat) -> Seats {
        let is_partner =
            |other: &Seat| self.seat(seat).team.is_some_and(|team| self.seat(*other).team == Some(team));
        (0..self.seats.len()).map(Seat::new).filter(is_partner).collect::<Seats>().with(seat)
    }

    /// Whether it is played between two seats or two teams.
    pub fn has_two_sides(&self) -> bool {
        let first = self.team(Seat::new(0));
        let other = (0..self.seats.len()).map(Seat::new).find(|&seat| !first.has(seat));
        other.is_some_and(|other| first.or(self.team(other)).len() as usize == self.seats.len())
    }

    pub fn find_seat(&self, letter: char) -> Option<Seat> {
        self.all_seats().find(|&seat| self.seat(seat).letter == letter)
    }

    /// A seat as people give it: by its letter or its name, in any case.
    #[doc(hidden)]
    pub fn seat_called(&self, typed: &str) -> Result<Seat, Error> {
        let seats: Vec<_> = self.seats.iter().map(|it| (it.letter.to_string(), &*it.name)).collect();
        self.find_called("seat", &seats, typed).map(Seat::new)
    }

    /// The same for a kind of piece.
    #[doc(hidden)]
    pub fn kind_called(&self, typed: &str) -> Result<usize, Error> {
        let kinds: Vec<_> = self.kinds.iter().map(|it| (it.symbol.clone(), &*it.name)).collect();
        self.find_called("piece", &kinds, typed)
    }

    fn find_called(&self, what: &str, things: &[(String, &str)], typed: &str) -> Result<usize, Error> {
        let is_meant = |text: &str| text.to_lowercase() == typed.trim().to_lowercase();
        things.iter().position(|(letter, name)| is_meant(letter) || is_meant(name)).ok_or_else(|| {
            let all: Vec<_> = things.iter().map(|(letter, name)| format!("{letter} ({name})")).collect();
            Error::Argument(format!(
                "{} has no {what} {}: it has {}",
                self.name,
                quoted(typed),
                all.join(", ")
            ))
        })
    }

    pub fn find_kind(&self, symbol: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.symbol == symbol)
    }

    /// With two armies, the piece's letter in upper or lower case. With more, its seat's letter and its own.
    pub fn symbol(&self, seat: Seat, kind: usize) -> String {
        let letter = &self.kinds[kind].symbol;
        match (self.armies, seat.index()) {
            (2, 0) => letter.clone(),
            (2, _) => letter.to_ascii_lowercase(),
            _ => format!("{}{letter}", self.seat(seat).letter),
        }
    }
}
