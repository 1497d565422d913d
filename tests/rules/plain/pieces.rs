//! What each piece attacks. Pawns depend on their game and seat, so they are not here.

use super::geometry::{Cell, CellId, Coil};

#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    /// The seat's place in the order of play.
    pub seat: usize,
    /// The upper-case letter.
    pub kind: char,
}

impl Piece {
    pub fn is_foot(self) -> bool {
        matches!(self.kind, 'P' | 'G')
    }
}

/// What stands on each cell.
pub type Board = Vec<Option<Piece>>;

pub fn king_of(board: &Board, seat: usize) -> CellId {
    board.iter().position(|&piece| piece == Some(Piece { seat, kind: 'K' })).expect("a king for each seat")
}

pub fn occupied(board: &Board) -> impl Iterator<Item = (CellId, Piece)> {
    board.iter().enumerate().filter_map(|(cell, piece)| Some((cell, (*piece)?)))
}

/// Visits every cell on which the piece could capture, whatever stands there, and some cells twice.
pub fn attacks(kind: char, from: &Cell, board: &Board, visit: &mut impl FnMut(CellId)) {
    match kind {
        'K' => from.edge_neighbours().chain(from.diagonal_neighbours.iter().copied()).for_each(visit),
        'Q' => from.lines().for_each(|line| slide(line, board, visit)),
        'R' => from.orthogonal_lines.iter().for_each(|line| slide(line, board, visit)),
        'B' => from.diagonal_lines.iter().for_each(|line| slide(line, board, visit)),
        'N' => from.knight_cells.iter().copied().for_each(visit),
        'V' => from.diagonal_neighbours.iter().copied().for_each(visit),
        'T' => from.lines().for_each(|line| slide(&line[..line.len().min(2)], board, visit)),
        'S' => from.snake_paths.iter().for_each(|path| wind(path, board, visit)),
        'F' => from.lines().filter_map(|l| l.get(1).copied()).chain(from.edge_neighbours()).for_each(visit),
        'D' => {
            attacks('B', from, board, visit);
            attacks('N', from, board, visit);
        }
        'M' => {
            attacks('K', from, board, visit);
            from.lines().filter_map(|line| line.get(2).copied()).for_each(visit);
        }
        _ => panic!("no piece {kind}"),
    }
}

fn slide(line: &[CellId], board: &Board, visit: &mut impl FnMut(CellId)) {
    for &cell in line {
        visit(cell);
        if board[cell].is_some() {
            return;
        }
    }
}

fn wind(path: &[Coil], board: &Board, visit: &mut impl FnMut(CellId)) {
    for coil in path {
        coil.sides.iter().for_each(|&side| visit(side));
        let has_way_through = coil.sides.iter().any(|&side| board[side].is_none());
        let Some(trunk) = coil.trunk.filter(|_| has_way_through) else { return };
        visit(trunk);
        if board[trunk].is_some() {
            return;
        }
    }
}

#[derive(Clone, Copy)]
pub enum Move {
    /// `victim` is the cell whose piece, if any, is taken: `to`, except en passant.
    Step {
        from: CellId,
        to: CellId,
        victim: CellId,
        promotion: Option<char>,
    },
    Castle {
        king: (CellId, CellId),
        partner: (CellId, CellId),
    },
    Pass {
        king: CellId,
    },
}
