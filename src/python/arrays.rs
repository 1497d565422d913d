//! The buffers behind `anyboard.arrays`, which gives them their shapes.

use anyboard::{Error, Move};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::position::Position;
use super::raised;

type Buffer<'py> = Bound<'py, PyByteArray>;

/// For each position: the pieces by army, kind and cell; the hands by army and kind; the army to move; and by cell,
/// the pieces that keep a right by staying and the cell that a pawn has just passed.
#[pyfunction]
pub fn encode<'py>(positions: &Bound<'py, PyAny>) -> PyResult<[Buffer<'py>; 5]> {
    let ([mut pieces, mut hands, mut turns, mut unmoved, mut passed], mut first) =
        (<[Vec<u8>; 5]>::default(), None);
    for item in positions.try_iter()? {
        let position = &item?.cast_into::<Position>()?.try_borrow()?.inner;
        let game = position.description();
        let (identity, name) = first.get_or_insert_with(|| (game.identity, game.name.clone()));
        if game.identity != *identity {
            let cause = format!("the positions must be of one game, but there are {name} and {}", game.name);
            return Err(raised(Error::Argument(cause)));
        }
        let (kinds, cells, board, hand) = (game.kinds.len(), game.board.size(), pieces.len(), hands.len());
        pieces.resize(board + game.armies * kinds * cells, 0);
        hands.resize(hand + game.armies * kinds, 0);
        for piece in position.pieces() {
            pieces[board + (piece.seat.index() * kinds + piece.kind) * cells + piece.cell.index()] += 1;
        }
        for held in position.hands() {
            hands[hand + held.seat.index() * kinds + held.kind] = held.count.try_into().unwrap_or(u8::MAX);
        }
        turns.push(position.turn().index() as u8);
        for (plane, marked) in
            [(&mut unmoved, position.unmoved_cells()), (&mut passed, Vec::from_iter(position.passed_cell()))]
        {
            plane.extend(game.board.cells().map(|cell| u8::from(marked.contains(&cell))));
        }
    }
    Ok([pieces, hands, turns, unmoved, passed].map(|bytes| PyByteArray::new(positions.py(), &bytes)))
}

/// Four `i16` for each legal move: its first cell, its last, the kind that it drops and the kind that it promotes to.
#[pyfunction]
pub fn move_rows<'py>(py: Python<'py>, position: &Position) -> Buffer<'py> {
    let (moves, mut kept) = (position.inner.legal_moves(), position.game.rows());
    let new: Vec<Move> = moves.iter().copied().filter(|mv| !kept.contains_key(mv)).collect();
    let parts = if new.is_empty() { Vec::new() } else { position.inner.parts_of(&new) };
    let mut new_rows = parts.into_iter().map(|parts| {
        let path = parts.legs.first().map_or(&[][..], Vec::as_slice);
        let [from, to] =
            [path.first().filter(|_| path.len() > 1), path.last()].map(|cell| cell.map(|cell| cell.index()));
        [from, to, parts.drop, parts.promotion].map(|number| number.map_or(-1, |number| number as i16))
    });
    let mut bytes = Vec::with_capacity(8 * moves.len());
    for mv in moves {
        let row = kept.get(&mv).copied().or_else(|| new_rows.next()).expect("each new move has parts");
        if position.inner.has_fixed_text(mv) {
            kept.insert(mv, row);
        }
        bytes.extend(row.into_iter().flat_map(i16::to_ne_bytes));
    }
    PyByteArray::new(py, &bytes)
}
