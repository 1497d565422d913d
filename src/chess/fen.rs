//! The parts of position text that all games of the family share.

use std::sync::Arc;

use anyboard_core::board::{Bitboard, Board, Cell};
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Description, PlacedPiece, Seat, Seats};
use anyboard_definition::{Check, WALL, split_symbol};

use super::castling::{Rights, Setup};
use super::en_passant::DoubleStep;
use super::piece::{Class, Piece};
use super::placement::Placement;
use super::position::{Position, State};
use super::rules::Rules;
use super::ruleset::Ruleset;
use super::threats::Threats;

/// Leaves room to count on through the longest game.
const MAX_COUNTER: u32 = 1_000_000_000;

/// The fields of a text that starts `board turn`. Later ones may be left out, and `_` may stand for a space.
pub struct Fields<'a>(pub Vec<&'a str>);

impl<'a> Fields<'a> {
    pub fn new(text: &'a str) -> Self {
        let is_gap = |c: char| c.is_whitespace() || c == '_' || c == '\u{feff}';
        Self(text.split(is_gap).filter(|field| !field.is_empty()).collect())
    }

    pub fn get(&self, index: usize) -> &'a str {
        self.0.get(index).copied().unwrap_or("-")
    }

    /// The pieces and the seat to move, if there are at most `most` fields.
    pub fn pieces_and_turn<const W: usize>(
        &self,
        rules: &Rules<W>,
        most: usize,
    ) -> Result<(Vec<PlacedPiece>, Seat), Error> {
        let description = &rules.description;
        let pieces = read_pieces(rules, self.0.first().ok_or_else(|| Error::Fen("it is empty".into()))?)?;
        if let Some(extra) = self.0.get(most) {
            return Err(Error::Fen(format!("{} follows the last of its {most} fields", quoted(extra))));
        }
        Ok((pieces, read_turn(description, self.0.get(1).copied())?))
    }
}

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    /// The pieces, the turn and the texts of the two counters. The ruleset must do the rest.
    pub(super) fn assemble(
        rules: &Arc<Rules<W>>,
        pieces: &[PlacedPiece],
        turn: Seat,
        [quiet, round]: [&str; 2],
        ruleset: S,
    ) -> Result<Self, Error> {
        let state = State {
            key: 0,
            pawn_key: 0,
            threats: Threats::NONE,
            aimers: Bitboard::ALL,
            double_step: DoubleStep::NONE,
            quiet_plies: read_counter("halfmove clock", quiet)?,
            reversible_plies: 0,
            round: read_counter("move number", round)?.max(1),
            rights: Rights::default(),
            turn,
            ruleset,
        };
        let (rules, castling) = (rules.clone(), Arc::new(Setup::NONE));
        let mut position =
            Self { pieces: Placement::EMPTY, state, rules, castling, history: vec![], snapshots: vec![] };
        for piece in pieces {
            position.place(piece);
        }
        Ok(position)
    }

    /// Checks that each of these seats has one king, and no piece where it cannot stand.
    pub(super) fn check_pieces(&self, seats: Seats) -> Result<(), Error> {
        let description = &self.rules.description;
        for seat in description.all_seats().filter(|&seat| seats.has(seat)) {
            let owner = &description.seat(seat).name;
            let hand = self.rules.hand_kinds().iter().zip(S::hand(self, seat));
            let held: u32 =
                hand.filter(|held| *held.0 == self.rules.king).map(|held| u32::from(held.1)).sum();
            match (self.pieces.of_seat(seat) & self.pieces.of_kind(self.rules.king)).count() {
                _ if self.rules.variant.check == Check::None => {}
                kings if kings + held > 1 => {
                    return Err(Error::Fen(format!("{owner} has {} kings", kings + held)));
                }
                0 if self.rules.variant.is_kingless[seat.index() % 2] => {}
                0 if self.rules.hand_kinds().is_empty()
                    || self.pieces.of_kind(self.rules.king).is_empty() =>
                {
                    return Err(Error::Fen(format!("{owner} has no king")));
                }
                _ => {}
            }
            for cell in self.pieces.of_seat(seat) {
                let zones = self.rules.zones(self.pieces.at(cell));
                if zones.forbidden.has(cell) {
                    let kind = &description.kinds[self.pieces.at(cell).kind().index()].name;
                    let why = if zones.promoting.has(cell) {
                        "its last rank, where it must promote"
                    } else if self.rules.class(self.pieces.at(cell).kind()) == Class::Pawn {
                        "a rank that it cannot reach"
                    } else {
                        "a cell that it cannot reach"
                    };
                    return Err(Error::Fen(format!(
                        "{owner}'s {kind} on {} is on {why}",
                        description.board.name(cell)
                    )));
                }
            }
        }
        Ok(())
    }

    /// `board turn castling en-passant halfmove fullmove`
    pub(super) fn write_six_fields(&self) -> String {
        let State { turn, quiet_plies, round, .. } = self.state;
        let (turn, rights, en_passant) =
            (self.rules.description.seat(turn).letter, self.write_rights(), self.write_double_step());
        format!("{} {turn} {rights} {en_passant} {quiet_plies} {round}", self.write_board())
    }

    pub(super) fn write_board(&self) -> String {
        write_rows(&self.rules.description, &|cell| self.pieces.at(cell))
    }

    pub(super) fn row_tokens(&self, row: &[Cell], mark: impl Fn(Seat) -> &'static str) -> Vec<String> {
        row_tokens(&self.rules.description, &|cell| self.pieces.at(cell), row, &mark)
    }
}

/// The position of the set-up that a text names, or else the text.
pub fn setup_or_text<'a>(description: &'a Description, text: &'a str) -> Result<&'a str, Error> {
    let (setups, name) = (&description.setups, text.trim());
    if let Some((_, fen)) = setups.iter().find(|(it, _)| it.eq_ignore_ascii_case(name)) {
        return Ok(fen);
    }
    if !setups.is_empty() && !name.contains(['/', ' ']) {
        let names: Vec<_> = setups.iter().take(20).map(|(name, _)| name.as_str()).collect();
        return Err(Error::Fen(format!("{} is none of the set-ups: {}", quoted(name), names.join(", "))));
    }
    Ok(text)
}

/// The board field.
pub fn write_rows(description: &Description, at: &dyn Fn(Cell) -> Piece) -> String {
    let tokens = |row: &[Cell]| row_tokens(description, at, row, &|_| "");
    let marks_holes =
        description.armies == 2 && description.start.contains(WALL) && description.find_kind(WALL).is_none();
    let row = |row: &Vec<Cell>| {
        if marks_holes {
            return row_with_holes(&description.board, row, &tokens);
        }
        tokens(row).join(if description.armies > 2 { "," } else { "" })
    };
    description.board.rows().iter().map(row).collect::<Vec<_>>().join("/")
}

/// With a `*` for each file on which the row has no cell, as the game's start is written.
fn row_with_holes(board: &Board, row: &[Cell], tokens: &dyn Fn(&[Cell]) -> Vec<String>) -> String {
    let (file, mut text, mut next) = (|cell| board.tile(cell).file, String::new(), 0);
    for stretch in row.chunk_by(|&a, &b| file(a) + 1 == file(b)) {
        text += &("*".repeat(file(stretch[0]).saturating_sub(next)) + &tokens(stretch).concat());
        next = file(stretch[0]) + stretch.len();
    }
    text + &"*".repeat(board.cells().map(|cell| file(cell) + 1).fold(next, usize::max) - next)
}

/// A row's pieces, each after its seat's `mark`, and the lengths of the gaps between them.
fn row_tokens(
    description: &Description,
    at: &dyn Fn(Cell) -> Piece,
    row: &[Cell],
    mark: &dyn Fn(Seat) -> &'static str,
) -> Vec<String> {
    let token = |stretch: &[Cell]| match at(stretch[0]) {
        Piece::NONE => stretch.len().to_string(),
        piece => mark(piece.seat()).to_owned() + &description.symbol(piece.seat(), piece.kind().index()),
    };
    row.chunk_by(|&a, &b| at(a) == Piece::NONE && at(b) == Piece::NONE).map(token).collect()
}

/// What a row of the board field is made of.
pub enum Token {
    Gap(usize),
    PlacedPiece(Seat, usize),
}

/// Reads a board field of the usual kind.
pub fn read_pieces<const W: usize>(rules: &Rules<W>, text: &str) -> Result<Vec<PlacedPiece>, Error> {
    let description = &rules.description;
    if description.armies == 2 {
        read_rows(description, text, 0, &|row| letter_tokens(description, &rules.move_letters, row))
    } else {
        read_rows(description, text, 0, &|row| {
            row.split(',').map(|word| word_token(description, word)).collect()
        })
    }
}

/// The pieces of a game's start, in whichever form its style writes them. Zones are made from them before the
/// start can be read whole, which is when its mistakes are told.
pub fn start_pieces<const W: usize>(rules: &Rules<W>) -> Vec<PlacedPiece> {
    let (description, rows) = (&rules.description, rules.board().rows());
    let field =
        Fields::new(&description.start).0.into_iter().find(|field| field.contains('/') || rows.len() == 1);
    let field = field.unwrap_or_default().split('[').next().unwrap_or_default();
    let board = field.rsplit('-').next().filter(|_| description.armies > 2).unwrap_or(field);
    let board = board.split('/').take(rows.len()).collect::<Vec<_>>().join("/");
    let padded = |_| {
        let token = |word: &str| if word == "x" { Ok(Token::Gap(1)) } else { word_token(description, word) };
        let width = rows.iter().map(Vec::len).max().unwrap_or_default();
        read_rows(description, &board, width, &|row| row.split(',').map(token).collect())
    };
    read_pieces(rules, &board).or_else(padded).unwrap_or_default()
}

/// A row shorter than `width` is given with as many missing cells at each end as make up for it.
pub fn read_rows(
    description: &Description,
    text: &str,
    width: usize,
    tokens: &dyn Fn(&str) -> Result<Vec<Token>, String>,
) -> Result<Vec<PlacedPiece>, Error> {
    let (board, found) = (&description.board, text.split('/').count());
    // The second of twin boards may be left out if it is empty.
    let is_first_twin = board.twin(Cell::default()).is_some() && 2 * found == board.rows().len();
    if found != board.rows().len() && !is_first_twin {
        return Err(Error::Fen(format!(
            "the board has {found} ranks, but {} has {}",
            description.name,
            board.rows().len()
        )));
    }
    let rank_of = |row: &[Cell]| board.tile(row[0]).rank;
    let rows_are_ranks = board.rows().iter().map(|row| rank_of(row)).eq((1..=found).rev());
    let mut pieces = Vec::new();
    for (number, (row, text)) in (1..).zip(board.rows().iter().zip(text.split('/'))) {
        tokens(text).and_then(|tokens| place_row(row, width.max(row.len()), tokens, &mut pieces)).map_err(
            |cause| {
                let name =
                    if rows_are_ranks { format!("rank {}", rank_of(row)) } else { format!("row {number}") };
                Error::Fen(format!("{name} ({}) {cause}", quoted(text)))
            },
        )?;
    }
    Ok(pieces)
}

fn place_row(
    row: &[Cell],
    width: usize,
    tokens: Vec<Token>,
    pieces: &mut Vec<PlacedPiece>,
) -> Result<(), String> {
    let (inset, mut filled, mut is_off_board) = ((width - row.len()) / 2, 0_usize, false);
    for token in tokens {
        let cells = match token {
            Token::Gap(cells) => cells,
            Token::PlacedPiece(seat, kind) => {
                let cell = row.get(filled.wrapping_sub(inset));
                pieces.extend(cell.map(|&cell| PlacedPiece::new(cell, seat, kind)));
                is_off_board |= cell.is_none();
                1
            }
        };
        filled = filled.saturating_add(cells);
    }
    if filled != width {
        return Err(format!("has {filled} cells, but needs {width}"));
    }
    if is_off_board { Err("has a piece in a corner that is not part of the board".into()) } else { Ok(()) }
}

/// For two armies: `3P+p1`. Without walls, a `*` may mark a hole, and a piece may go by its letter in move text.
pub fn letter_tokens(
    description: &Description,
    letters: &[String],
    mut row: &str,
) -> Result<Vec<Token>, String> {
    let mut tokens = Vec::new();
    while let Some((symbol, rest)) = split_symbol(row) {
        let digits = row.find(|c: char| !c.is_ascii_digit()).unwrap_or(row.len());
        if digits > 0 {
            tokens.push(Token::Gap(row[..digits].parse().unwrap_or(usize::MAX)));
        } else if symbol != WALL || description.find_kind(WALL).is_some() {
            let seat = Seat::new(usize::from(symbol.contains(|c: char| c.is_ascii_lowercase())));
            let by_letter =
                |cause| letters.iter().position(|it| it.eq_ignore_ascii_case(symbol)).ok_or(cause);
            // A promoted mark means nothing in a game that has no piece with it.
            let unmarked = |cause| read_kind(description, symbol.trim_end_matches('~')).map_err(|_| cause);
            tokens.push(Token::PlacedPiece(
                seat,
                read_kind(description, symbol).or_else(by_letter).or_else(unmarked)?,
            ));
        }
        row = if digits > 0 { &row[digits..] } else { rest };
    }
    Ok(tokens)
}

/// For more: `3` or `rP`.
pub fn word_token(description: &Description, word: &str) -> Result<Token, String> {
    match (word.parse(), word.chars().collect::<Vec<_>>().as_slice()) {
        (Ok(gap), _) => Ok(Token::Gap(gap)),
        (_, &[seat, kind]) if seat.is_ascii_lowercase() => {
            let unknown =
                || format!("has {}, but the seats are {}", quoted(word), seat_letters(description, ", "));
            Ok(Token::PlacedPiece(
                description.find_seat(seat).ok_or_else(unknown)?,
                read_kind(description, &kind.to_string())?,
            ))
        }
        _ => {
            Err(format!("has {}, which is neither a number nor a seat's letter and a piece's", quoted(word)))
        }
    }
}

fn read_kind(description: &Description, symbol: &str) -> Result<usize, String> {
    description.kinds.iter().position(|kind| kind.symbol.eq_ignore_ascii_case(symbol)).ok_or_else(|| {
        let letters: String = description.kinds.iter().map(|kind| kind.symbol.as_str()).collect();
        format!("has {}, which is no piece of {} ({letters})", quoted(symbol), description.name)
    })
}

pub fn seat_letters(description: &Description, separator: &str) -> String {
    description
        .all_seats()
        .map(|seat| description.seat(seat).letter.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

/// The first seat moves where the text names none.
pub fn read_turn(description: &Description, text: Option<&str>) -> Result<Seat, Error> {
    let letters = || seat_letters(description, " or ");
    let Some(text) = text else { return Ok(Seat::new(0)) };
    // Xiangqi programs write `r` for Red.
    let by_name = |letter| {
        description.all_seats().find(|&seat| description.seat(seat).name.to_lowercase().starts_with(letter))
    };
    let letter = text.parse().ok().map(|letter: char| letter.to_ascii_lowercase());
    let seat = letter.and_then(|letter| description.find_seat(letter).or_else(|| by_name(letter)));
    seat.ok_or_else(|| Error::Fen(format!("the side to move is {}, but must be {}", quoted(text), letters())))
}

pub fn read_counter(name: &str, text: &str) -> Result<u32, Error> {
    let counter =
        if text == "-" { Some(0) } else { text.parse().ok().filter(|&number| number <= MAX_COUNTER) };
    counter.ok_or_else(|| {
        Error::Fen(format!("the {name} {} is not a number from 0 to {MAX_COUNTER}", quoted(text)))
    })
}
