//! The parts of position text and move text that the games have in common.

use std::fmt::Display;

use anyboard_core::board::{Board, Cell};
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Description, PlacedPiece, Seat};

/// No count in a position may be higher, so that none can overflow in a game.
const MOST_COUNTED: u32 = 1_000_000_000;

pub fn bad<T>(cause: impl Into<String>) -> Result<T, Error> {
    Err(Error::Fen(cause.into()))
}

/// Refuses a position with a cause, unless something holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)*) => {
        if !$condition {
            return Err(anyboard_core::error::Error::Fen(format!($($cause)*)));
        }
    };
}
pub(crate) use require;

/// The words of a position. The first must be there; missing later ones take their defaults.
pub fn fields<'a, const N: usize>(text: &'a str, mut fields: [&'a str; N]) -> Result<[&'a str; N], Error> {
    let count = text.split_whitespace().count();
    require!(count > 0, "it is empty");
    require!(count <= N, "it has {count} fields, and this game's positions have {N}");
    fields.iter_mut().zip(text.split_whitespace()).for_each(|(field, word)| *field = word);
    Ok(fields)
}

pub fn count(text: &str, what: &str) -> Result<u32, Error> {
    match text.parse() {
        Ok(count @ 0..=MOST_COUNTED) => Ok(count),
        _ => bad(format!("{what} must be a number from 0 to {MOST_COUNTED}, not {}", quoted(text))),
    }
}

/// Exactly `N` items, split by commas.
pub fn list<'a, const N: usize>(text: &'a str, what: &str) -> Result<[&'a str; N], Error> {
    let items = text.split(',').collect::<Vec<_>>().try_into();
    items.or_else(|_| bad(format!("{what} must be {N} items split by commas, not {}", quoted(text))))
}

pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

pub fn seat(description: &Description, text: &str) -> Result<Seat, Error> {
    text.parse().ok().and_then(|letter| description.find_seat(letter)).ok_or_else(|| {
        let letters = joined(description.seats.iter().map(|seat| seat.letter), ", ");
        Error::Fen(format!("the turn must be one of {letters}, not {}", quoted(text)))
    })
}

/// Splits off the digits that a text starts with.
pub fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

/// Reads the rows of a board. `place` takes what stands on a cell off the text, and returns the rest.
pub fn read_rows<'a>(
    board: &Board,
    text: &'a str,
    mut place: impl FnMut(usize, &'a str) -> Result<&'a str, String>,
) -> Result<(), Error> {
    let (found, wanted) = (text.split('/').count(), board.rows().len());
    require!(found == wanted, "the board has {found} ranks, and must have {wanted}");
    for (row, mut rest) in board.rows().iter().zip(text.split('/')) {
        let (rank, width, mut filled) = (board.tile(row[0]).rank, row.len(), 0_usize);
        while !rest.is_empty() {
            require!(filled < width, "rank {rank} has more than {width} cells");
            let (number, after) = digits(rest);
            rest = if number.is_empty() {
                let cell = row[filled];
                filled += 1;
                place(cell.index(), rest).or_else(|cause| bad(format!("on {}: {cause}", board.name(cell))))?
            } else {
                filled = filled.saturating_add(number.parse().unwrap_or(usize::MAX));
                after
            };
            rest = rest.strip_prefix(',').unwrap_or(rest);
        }
        require!(filled <= width, "rank {rank} has more than {width} cells");
        require!(filled == width, "rank {rank} has {filled} cells, and must have {width}");
    }
    Ok(())
}

/// Why the text that a cell starts with is no piece.
pub fn no_piece(text: &str, hint: &str) -> String {
    let start: String = text.chars().take_while(|&c| c != ',').take(4).collect();
    format!("{} starts with no piece of this game: {hint}", quoted(&start))
}

/// Writes the rows of a board. `occupant` gives an empty text for an empty cell.
pub fn write_rows(board: &Board, separator: &str, occupant: impl Fn(usize) -> String) -> String {
    let row = |row: &Vec<Cell>| {
        let texts: Vec<_> = row.iter().map(|cell| occupant(cell.index())).collect();
        let runs = texts.chunk_by(|a, b| a.is_empty() && b.is_empty());
        joined(
            runs.map(|run| if run[0].is_empty() { run.len().to_string() } else { run[0].clone() }),
            separator,
        )
    };
    joined(board.rows().iter().map(row), "/")
}

/// The pieces on a cell, from the bottom up.
pub fn pieces_on(pieces: &[PlacedPiece], cell: usize) -> impl Iterator<Item = &PlacedPiece> + Clone {
    pieces.iter().filter(move |piece| piece.cell.index() == cell)
}

/// The rows of a board on which pieces are not stacked.
pub fn rows_of_pieces(
    description: &Description,
    separator: &str,
    pieces: &[PlacedPiece],
) -> Result<String, Error> {
    if let Some(piece) = pieces.iter().find(|piece| pieces_on(pieces, piece.cell.index()).count() > 1) {
        return bad(format!("{} holds more than one piece", description.board.name(piece.cell)));
    }
    let symbol =
        |cell| pieces_on(pieces, cell).map(|piece| description.symbol(piece.seat, piece.kind)).collect();
    Ok(write_rows(&description.board, separator, symbol))
}

/// A move's text in lower case, without marks such as `+` and `!`.
pub fn bare(text: &str) -> String {
    text.trim().trim_end_matches(['+', '#', '!', '?']).to_ascii_lowercase()
}

/// Reads a cell, after any sign that joins it to the one before, and returns the rest too.
pub fn next_cell<'a>(board: &Board, text: &'a str) -> Option<(usize, &'a str)> {
    let (cell, rest) = board.read_cell(text.strip_prefix(['-', 'x', ':', '×']).unwrap_or(text))?;
    Some((cell.index(), rest))
}

/// All the cells that a text names, if it holds nothing else.
pub fn path(board: &Board, mut text: &str) -> Option<Vec<usize>> {
    let mut path = Vec::new();
    while !text.is_empty() {
        let (cell, rest) = next_cell(board, text)?;
        path.push(cell);
        text = rest;
    }
    Some(path)
}

pub fn illegal(text: &str, cause: impl Display) -> Error {
    Error::Move(format!("illegal move {}: {cause}", quoted(text)))
}

/// Refuses to move from a cell that is empty or another seat's.
pub fn own_piece(
    description: &Description,
    cell: usize,
    owner: Option<Seat>,
    turn: Seat,
) -> Result<(), String> {
    let (cell, name) = (description.board.name(Cell::new(cell)), |seat| &description.seat(seat).name);
    match owner {
        None => Err(format!("there is no piece on {cell}")),
        Some(owner) if owner == turn => Ok(()),
        Some(owner) => {
            Err(format!("the piece on {cell} is {}'s, and it is {}'s turn", name(owner), name(turn)))
        }
    }
}
