//! The records of janggi: cells as two digits, and the Korean tags of GIB files.

use anyboard_core::error::{Error, quoted};
use anyboard_core::game::Move;

use super::draft::Draft;
use super::xiangqi;
use crate::api::Position;

pub const GAME: &str = "janggi";

const PASS: &str = "한수쉼";
const TAGS: [(&str, &str); 5] = [
    ("초대국자", "White"),
    ("한대국자", "Black"),
    ("대회명", "Event"),
    ("대국장소", "Site"),
    ("회전", "Round"),
];
/// Cho's set-up and Han's.
const SET_UPS: [&str; 2] = ["초차림", "한차림"];

/// Reads a move in any notation of janggi.
pub fn read_move(position: &Position, word: &str) -> Result<Move, Error> {
    let Some(text) = (word == PASS).then(|| "0000".into()).or_else(|| numbered_cells(word)) else {
        return xiangqi::read_algebraic(position, word).unwrap_or_else(|| position.read_move(word));
    };
    position.read_move(&text).map_err(|_| Error::Move(format!("illegal move {}", quoted(word))))
}

/// `02마83` or `H02-83` in protocol text. A cell is its rank from Han's side, with 0 for the tenth, and its file.
fn numbered_cells(word: &str) -> Option<String> {
    let cell = |digits: &str| match *digits.as_bytes() {
        [rank, file @ b'1'..=b'9'] => {
            Some(format!("{}{}", char::from(b'a' + (file - b'1')), (10 - (rank - b'0')) % 10 + 1))
        }
        _ => None,
    };
    let runs: Vec<_> = word.split(|it: char| !it.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    let [from, to] = runs[..] else { return None };
    Some(cell(from)? + &cell(to)?)
}

/// If a draft is of a GIB file, gives it PGN's tags.
pub fn translate_tags(draft: &mut Draft) {
    if SET_UPS.iter().all(|name| draft.tags.get(name).is_none()) {
        return;
    }
    let (tags, line) = (std::mem::take(&mut draft.tags), draft.line);
    for (name, value) in tags.iter().filter(|(name, _)| !SET_UPS.contains(name)) {
        let known = TAGS.iter().find(|tag| tag.0 == name).map(|tag| tag.1);
        draft.add_foreign_tag(line, known.or(name.is_ascii().then_some(name)), name, value);
    }
    let results = [("무승부", "1/2-1/2"), ("초", "1-0"), ("한", "0-1")];
    let told = tags.get("대국결과").filter(|told| told.contains('승')).unwrap_or_default();
    if let Some((_, result)) = results.iter().find(|(start, _)| told.starts_with(start)) {
        draft.tags.set("Result", *result);
    }
    draft.tags.set("Variant", GAME);
    match SET_UPS.map(|name| back_rank(tags.get(name)?)) {
        _ if tags.get("FEN").is_some() => {}
        [Some(cho), Some(han)] if tags.get("판").is_none() => {
            let middle = "4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4";
            draft.tags.set("SetUp", "1");
            draft.tags.set("FEN", format!("{}/{middle}/{cho} w - - 0 1", han.to_ascii_lowercase()));
        }
        _ => draft
            .fail(line, "the start must be given by 초차림 and 한차림, such as 마상상마, or by a tag FEN"),
    }
}

/// From the horses and elephants in the order of their files, as in `마상상마`.
fn back_rank(set_up: &str) -> Option<String> {
    let wing = |text| [("마상", "NB"), ("상마", "BN")].iter().find(|wing| wing.0 == text).map(|wing| wing.1);
    let (left, right) = set_up.split_at_checked(set_up.len() / 2)?;
    Some(format!("R{}A1A{}R", wing(left)?, wing(right)?))
}
