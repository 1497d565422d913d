//! Legal moves as their player sees them, for notations that speak of left, right and ahead.

use anyboard_core::error::{Error, quoted};
use anyboard_core::game::Move;

use crate::api::Position;

/// The file and the rank, from 0 at the first seat's left hand.
pub type Place = (i32, i32);

pub struct Sighted {
    pub mv: Move,
    /// Of the piece that moves.
    pub symbol: String,
    /// None for a drop.
    pub origin: Option<Place>,
    pub target: Place,
    /// The step, as the mover sees it.
    pub ahead: i32,
    pub right: i32,
    pub promotes: bool,
}

pub fn place_of(position: &Position, cell: anyboard_core::board::Cell) -> Place {
    let tile = position.description().board.tile(cell);
    (tile.file as i32, tile.rank as i32 - 1)
}

/// The legal moves of a game on squares for two that end on a wanted place.
pub fn sighted(position: &Position, is_wanted: impl Fn(Place) -> bool) -> Vec<Sighted> {
    let (description, pieces) = (position.description(), position.pieces());
    let forward = if position.turn().index() == 0 { 1 } else { -1 };
    let sight = |mv: Move| {
        let (text, board) = (position.text_of(mv), &description.board);
        let (from, rest) = match text.split_once('@') {
            Some((_, rest)) => (None, rest),
            None => board.read_cell(&text).map(|(cell, rest)| (Some(cell), rest))?,
        };
        let (to, mark) = board.read_cell(rest)?;
        let target = Some(place_of(position, to)).filter(|&target| is_wanted(target))?;
        let symbol = match from {
            Some(from) => &description.kinds[pieces.iter().find(|piece| piece.cell == from)?.kind].symbol,
            None => text.split('@').next()?,
        };
        let origin = from.map(|cell| place_of(position, cell));
        let (right, ahead) =
            origin.map_or((0, 0), |from| (forward * (target.0 - from.0), forward * (target.1 - from.1)));
        Some(Sighted { mv, symbol: symbol.into(), origin, target, ahead, right, promotes: mark == "+" })
    };
    position.legal_moves().into_iter().filter_map(sight).collect()
}

/// The one move that fits a word.
pub fn choose(position: &Position, word: &str, moves: &[Sighted]) -> Result<Move, Error> {
    let texts = || moves.iter().map(|it| position.text_of(it.mv)).collect::<Vec<_>>().join(" or ");
    match moves {
        [only] => Ok(only.mv),
        [] => Err(Error::Move(format!("illegal move {}: no piece can move so", quoted(word)))),
        _ => Err(Error::Move(format!("ambiguous move {}: it may be {}", quoted(word), texts()))),
    }
}

/// Reads `Sxe3`, `Hcd7`, `+Bb2-h8`, or `g5` and `xg6` for a pawn, unless the word has another form. `is_named`
/// says whether a letter may stand for a kind's symbol.
pub fn read_algebraic(
    position: &Position,
    word: &str,
    promotes: bool,
    is_named: impl Fn(&str, &str) -> bool,
) -> Option<Result<Move, Error>> {
    let bare = word.split('=').next()?.trim_end_matches(['+', '#', '!', '?']);
    let (head, target) = bare.split_at(bare.rfind(|it: char| it.is_ascii_lowercase())?);
    let (head, target) = (head.trim_end_matches(['x', '-', ':']), position.description().board.find(target)?);
    let (letter, hint) = match head.as_bytes() {
        [b'+', b'A'..=b'Z', ..] => head.split_at(2),
        [b'A'..=b'Z', ..] => head.split_at(1),
        [] | [b'a'..=b'z'] => ("P", head),
        _ => return None,
    };
    let (file, rank) = hint.split_at(hint.starts_with(|it: char| it.is_ascii_lowercase()).into());
    let rank = if rank.is_empty() { None } else { Some(rank.parse::<u8>().ok()?) };
    let is_hinted = |origin: Place| {
        file.bytes().all(|file| i32::from(file - b'a') == origin.0)
            && rank.is_none_or(|rank| i32::from(rank) == origin.1 + 1)
    };
    let mut moves = sighted(position, |place| place == place_of(position, target));
    moves.retain(|mv| {
        is_named(letter, &mv.symbol) && mv.promotes == promotes && mv.origin.is_some_and(is_hinted)
    });
    Some(choose(position, word, &moves))
}
