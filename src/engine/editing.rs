//! What an editor asks: the position after a change to its pieces, and what is unlikely in one.

use anyboard_core::game::{PlacedPiece, Seat};
use anyboard_library::api::Position;

/// More checks at once than this are seldom possible.
const USUAL_CHECKS: usize = 2;

/// Gives `edited`, which has every right and fresh counters, what else `old` holds: rights that it lacks,
/// counters, points, dice. It goes by the fields of the FEN, so that each game's reader decides what still fits.
pub fn keeping_fields(old: &Position, edited: Position) -> Position {
    let Ok(fresh) = old.arranged(&old.pieces(), &old.hands(), old.turn()) else { return edited };
    let texts = [old.fen(), fresh.fen(), edited.fen()];
    let gap = if texts[0].contains(' ') { " " } else { "-" };
    let [old, mut fresh, mut new] = texts.map(|text| text.split(gap).map(String::from).collect::<Vec<_>>());
    if fresh.len() != new.len() || old.len() < fresh.len() {
        return edited;
    }
    // Fields that are written only when they say something stand last, or before a board that does.
    let optional = fresh.len() - usize::from(gap == "-");
    while fresh.len() < old.len() {
        fresh.insert(optional, String::new());
        new.insert(optional, String::new());
    }
    let contents = |position: &Position| {
        let pieces =
            position.pieces().into_iter().map(|piece| (piece.cell, piece.seat, piece.kind, piece.number));
        (pieces.collect::<Vec<_>>(), position.hands(), position.turn())
    };
    let (wanted, mut best) = (contents(&edited), edited);
    for index in (0..old.len()).filter(|&index| old[index] != fresh[index]) {
        let mut trial = new.clone();
        trial[index] = merged(&old[index], &fresh[index], &new[index]);
        let fields: Vec<_> = trial.iter().map(String::as_str).filter(|field| !field.is_empty()).collect();
        if let Some(position) = best.with_fen(&fields.join(gap)).ok().filter(|it| contents(it) == wanted) {
            (best, new) = (position, trial);
        }
    }
    best
}

/// `old`, with the change from `fresh` to `new`. A field that both have changed is a list, or a set of letters.
fn merged(old: &str, fresh: &str, new: &str) -> String {
    if new == fresh {
        old.into()
    } else if old.contains(',') {
        let items = old.split(',').zip(fresh.split(',')).zip(new.split(','));
        items.map(|((old, fresh), new)| if new == fresh { old } else { new }).collect::<Vec<_>>().join(",")
    } else {
        let letters: String = new.chars().filter(|&it| old.contains(it) || !fresh.contains(it)).collect();
        if letters.is_empty() { "-".into() } else { letters }
    }
}

/// Sentences on what the rules accept, though play from the start is unlikely to bring it about.
pub fn doubts(position: &Position) -> Vec<String> {
    let (description, pieces) = (position.description(), position.pieces());
    let name = |seat: Seat| &description.seat(seat).name;
    let mut doubts = Vec::new();
    let checked = position.checked_cells();
    for king in pieces.iter().filter(|piece| checked.contains(&piece.cell)) {
        for seat in description.all_seats().filter(|&seat| !description.team(king.seat).has(seat)) {
            let checks =
                |piece: &&PlacedPiece| piece.seat == seat && position.attacks(piece).contains(&king.cell);
            let cells: Vec<_> =
                pieces.iter().filter(checks).map(|piece| description.board.name(piece.cell)).collect();
            if cells.len() > USUAL_CHECKS {
                let (count, cells) = (cells.len(), cells.join(", "));
                doubts
                    .push(format!("{} is in check from {count} pieces at once ({cells}).", name(king.seat)));
            }
        }
    }
    let start = position.with_fen(&description.start).ok().filter(|_| description.held.is_empty());
    for (start, seat) in start.iter().flat_map(|start| description.all_seats().map(move |it| (start, it))) {
        let [now, first] =
            [position, start].map(|it| it.pieces().iter().filter(|piece| piece.seat == seat).count());
        if now > first && first > 0 {
            doubts.push(format!("{} has {now} pieces, but starts with {first}.", name(seat)));
        }
    }
    doubts
}
