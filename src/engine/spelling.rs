//! How each protocol writes moves and positions. A game knows only UCI's texts, from which these are made.

use anyboard_core::error::{Error, quoted};
use anyboard_core::game::Move;
use anyboard_core::sort::sort_by_key;
use anyboard_library::api::Position;

use super::Protocol;

const XBOARD_PASS: &str = "@@@@";
/// The order of a hand in SFEN. Other games' pieces follow.
const HAND_ORDER: &str = "RBGSNLP";

/// The extent of a board's names.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub files: usize,
    pub ranks: usize,
}

impl Grid {
    pub fn of(position: &Position) -> Self {
        let board = &position.description().board;
        let tiles = || board.cells().map(|cell| board.tile(cell));
        Self {
            files: tiles().map(|tile| tile.file + 1).max().unwrap_or(0),
            ranks: tiles().map(|tile| tile.rank).max().unwrap_or(0),
        }
    }

    /// USI numbers the files from the right, and letters the ranks from the top. Both ways are this one swap.
    fn mirror(letter: char, letters: usize, number: usize, numbers: usize) -> Option<(usize, char)> {
        let index = (letter as usize).checked_sub('a' as usize).filter(|&index| index < letters)?;
        let new_letter = numbers.checked_sub(number).filter(|&index| number > 0 && index < 26)?;
        Some((letters - index, char::from(b'a' + new_letter as u8)))
    }
}

impl Protocol {
    /// Rewrites the cells in a text of UCI's.
    pub(super) fn write_cells(self, grid: Grid, text: &str) -> String {
        match self {
            Self::Usi => replace_cells(text, letter_and_number, |file, rank| {
                Grid::mirror(file, grid.files, rank, grid.ranks).map(|(file, rank)| format!("{file}{rank}"))
            })
            .replace('@', "*"),
            Self::Ucci | Self::XBoard if grid.ranks == 10 => {
                replace_cells(text, letter_and_number, |file, rank| {
                    Some(format!("{file}{}", rank.checked_sub(1)?))
                })
            }
            _ => text.into(),
        }
    }

    /// The reverse of [`Self::write_cells`].
    pub(super) fn read_cells(self, grid: Grid, text: &str) -> String {
        match self {
            Self::Usi => replace_cells(text, number_and_letter, |rank, file| {
                Grid::mirror(rank, grid.ranks, file, grid.files).map(|(rank, file)| format!("{file}{rank}"))
            })
            .replace('*', "@"),
            Self::Ucci | Self::XBoard if grid.ranks == 10 => {
                replace_cells(text, letter_and_number, |file, rank| Some(format!("{file}{}", rank + 1)))
            }
            _ => text.into(),
        }
    }

    /// The text of a legal move.
    pub fn write_move(self, position: &Position, mv: Move) -> String {
        let text = position.text_of(mv);
        if self == Self::Uci {
            return text;
        }
        if self == Self::XBoard {
            let leg = position.description().board.read_leg(&text);
            if text == "0000" || leg.is_some_and(|(from, to)| from == to) {
                return XBOARD_PASS.into();
            }
            // Where UCI has the king take its own rook, XBoard wants the castling's name.
            let san = position.san_of(mv);
            let is_onto_piece = |(_, to)| position.pieces().iter().any(|piece| piece.cell == to);
            if san.starts_with("O-O") && leg.is_some_and(is_onto_piece) {
                return san.trim_end_matches(['+', '#']).into();
            }
        }
        self.write_cells(Grid::of(position), &text)
    }

    pub fn write_line(self, position: &Position, line: &[Move]) -> Vec<String> {
        let mut position = position.clone();
        let write_and_play = |&mv: &Move| {
            let text = self.write_move(&position, mv);
            position.make(mv);
            text
        };
        line.iter().map(write_and_play).collect()
    }

    pub fn read_move(self, position: &Position, text: &str) -> Result<Move, Error> {
        let ours = match self {
            Self::Uci => return position.read_move(text),
            Self::XBoard if text == XBOARD_PASS => "0000".into(),
            // XBoard marks a promotion that is declined.
            _ => self.read_cells(Grid::of(position), text.trim_end_matches('=')),
        };
        position.read_move(&ours).map_err(|cause| {
            if ours == text {
                cause
            } else {
                Error::Move(format!("{}, in UCI's cells: {cause}", quoted(text)))
            }
        })
    }

    pub fn write_fen(self, position: &Position) -> String {
        let fen = position.fen();
        match self {
            Self::Uci | Self::Ucci => fen,
            Self::Usi => sfen(&fen),
            Self::XBoard => {
                let fen = with_passed_cell(&fen, |cell| self.write_cells(Grid::of(position), cell));
                super::xboard::with_its_letters(&position.description().name, &fen)
            }
        }
    }

    /// The position that a text, or else `start`, and then some moves give.
    pub fn set_up(self, start: &Position, fen: Option<&str>, moves: &[String]) -> Result<Position, Error> {
        let position = match (self, fen) {
            (_, None) => start.clone(),
            (Self::Uci | Self::Ucci, Some(fen)) => start.with_fen(fen)?,
            (Self::Usi, Some(text)) => start.with_fen(&fen_of_sfen(text)?)?,
            (Self::XBoard, Some(fen)) => {
                start.with_fen(&with_passed_cell(fen, |cell| self.read_cells(Grid::of(start), cell)))?
            }
        };
        self.play_on(position, moves)
    }

    /// Plays moves that follow those which the position already has.
    pub(super) fn play_on(self, mut position: Position, moves: &[String]) -> Result<Position, Error> {
        for (number, text) in (position.plies() + 1..).zip(moves) {
            let played = self.read_move(&position, text).and_then(|mv| position.play(mv));
            played.map_err(|cause| Error::in_move_list(number, &cause))?;
        }
        Ok(position)
    }
}

/// A cell's letter and number at the start of a text, and what follows.
type Scan<'a> = Option<(char, usize, &'a str)>;

fn number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse::<u8>().ok()?.into(), rest))
}

fn letter(text: &str) -> Option<(char, &str)> {
    text.chars().next().filter(char::is_ascii_alphabetic).map(|letter| (letter, &text[1..]))
}

fn letter_and_number(text: &str) -> Scan<'_> {
    letter(text).and_then(|(letter, rest)| number(rest).map(|(number, rest)| (letter, number, rest)))
}

fn number_and_letter(text: &str) -> Scan<'_> {
    number(text).and_then(|(number, rest)| letter(rest).map(|(letter, rest)| (letter, number, rest)))
}

fn replace_cells(
    mut text: &str,
    scan: fn(&str) -> Scan<'_>,
    name: impl Fn(char, usize) -> Option<String>,
) -> String {
    /// No move is longer, and scanning is quadratic in a run of digits.
    const MOST_BYTES: usize = 1024;
    if text.len() > MOST_BYTES {
        return text.into();
    }
    let mut replaced = String::new();
    while let Some(first) = text.chars().next() {
        let cell = scan(text).and_then(|(letter, number, rest)| Some((name(letter, number)?, rest)));
        let (part, rest) = cell.unwrap_or((first.into(), &text[first.len_utf8()..]));
        replaced += &part;
        text = rest;
    }
    replaced
}

/// Changes the field for capture en passant.
fn with_passed_cell(fen: &str, change: impl Fn(&str) -> String) -> String {
    let field = |(index, field): (_, &str)| if index == 3 { change(field) } else { field.into() };
    fen.split_whitespace().enumerate().map(field).collect::<Vec<_>>().join(" ")
}

/// SFEN calls the first player `b`, counts the pieces in hand, and numbers plies.
fn sfen(fen: &str) -> String {
    let fields: Vec<_> = fen.split(' ').collect();
    let (board, held) = fields[0].split_once('[').unwrap_or((fields[0], ""));
    let mut held: Vec<_> = held.chars().filter(char::is_ascii_alphabetic).collect();
    sort_by_key(&mut held, |&piece| {
        (piece.is_lowercase(), HAND_ORDER.find(piece.to_ascii_uppercase()).unwrap_or(usize::MAX), piece)
    });
    let counted = |pieces: &[char]| {
        if pieces.len() > 1 { format!("{}{}", pieces.len(), pieces[0]) } else { pieces[0].into() }
    };
    let hand: String = held.chunk_by(char::eq).map(counted).collect();
    let is_second = fields.get(1) == Some(&"b");
    let moves = fields.last().and_then(|number| number.parse::<u64>().ok()).unwrap_or(1).max(1);
    let ply = 2 * moves - 1 + u64::from(is_second);
    format!(
        "{board} {} {} {ply}",
        if is_second { 'w' } else { 'b' },
        if hand.is_empty() { "-" } else { &hand }
    )
}

fn fen_of_sfen(sfen: &str) -> Result<String, Error> {
    let mut fields = sfen.split_whitespace();
    let board = fields.next().unwrap_or_default();
    let turn = match fields.next() {
        Some("b") => 'w',
        Some("w") => 'b',
        other => {
            return Err(Error::Fen(format!(
                "the turn must be b or w, not {}",
                quoted(other.unwrap_or_default())
            )));
        }
    };
    let hand = fields.next().unwrap_or("-");
    let (mut rest, mut held) = (hand.trim_start_matches('-'), String::new());
    while !rest.is_empty() {
        let (count, after_count) = number(rest).unwrap_or((1, rest));
        let Some((piece, after)) = letter(after_count).filter(|_| held.len() < 1000) else {
            return Err(Error::Fen(format!("the hand {} must be like S2Pb, or -", quoted(hand))));
        };
        held.extend(std::iter::repeat_n(piece, count));
        rest = after;
    }
    let ply = fields.next().and_then(|number| number.parse::<u32>().ok()).unwrap_or(1).max(1);
    let held = if held.is_empty() { held } else { format!("[{held}]") };
    Ok(format!("{board}{held} {turn} - - 0 {}", ply.div_ceil(2)))
}
