//! Chess and Chess960. Cells count from a1 = 0 along the ranks; White is seat 0.

use std::rc::Rc;

use super::geometry::{CellId, Family, Geometry};
use super::pieces::{self, Board, Piece, king_of, occupied};
use super::{fen, lattice};

const SEATS: &str = "wb";

thread_local! {
    static GEOMETRY: Rc<Geometry> = Rc::new(lattice::board(Family::Square, 64));
}

#[derive(Clone, Copy)]
enum Move {
    Step { from: CellId, to: CellId, promotion: Option<char> },
    Castle { king: CellId, rook: CellId },
}

#[derive(Clone)]
pub struct Chess {
    geometry: Rc<Geometry>,
    is_960: bool,
    board: Board,
    turn: usize,
    castling_rooks: Vec<CellId>,
    /// The cell that a pawn has just passed, whether or not it can be taken there.
    passed: Option<CellId>,
    halfmove: u32,
    fullmove: u32,
}

fn back_rank(seat: usize) -> usize {
    7 * seat
}

/// Where the king and the rook land.
fn castling_targets(king: CellId, rook: CellId) -> (CellId, CellId) {
    let a_file = king - king % 8;
    if rook > king { (a_file + 6, a_file + 5) } else { (a_file + 2, a_file + 3) }
}

fn between_inclusive(a: CellId, b: CellId) -> std::ops::RangeInclusive<CellId> {
    a.min(b)..=a.max(b)
}

fn is_ahead(seat: usize, from: CellId, to: CellId) -> bool {
    if seat == 0 { to / 8 > from / 8 } else { to / 8 < from / 8 }
}

/// The rook that a castling letter names, if it and its king stand on their back rank.
fn castling_rook(board: &Board, letter: char) -> Option<CellId> {
    let seat = usize::from(letter.is_ascii_lowercase());
    let (king, a_file) = (king_of(board, seat), 8 * back_rank(seat));
    let mut rooks = (a_file..a_file + 8).filter(|&cell| board[cell] == Some(Piece { seat, kind: 'R' }));
    let rook = match letter.to_ascii_lowercase() {
        'k' => rooks.rfind(|&rook| rook > king),
        'q' => rooks.find(|&rook| rook < king),
        file => rooks.find(|&rook| rook % 8 == file as usize - 'a' as usize),
    };
    rook.filter(|_| king / 8 == back_rank(seat))
}

impl Chess {
    pub fn new(text: &str, is_960: bool) -> Chess {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let geometry = GEOMETRY.with(Rc::clone);
        let board = fen::read_board(&geometry, SEATS, fields[0]);
        let rights = fields[2].chars().filter(|&letter| letter != '-');
        let mut castling_rooks: Vec<CellId> =
            rights.filter_map(|right| castling_rook(&board, right)).collect();
        // The order in which they are written: White first, king side first.
        castling_rooks.sort_by_key(|rook| (rook / 8, 7 - rook % 8));
        Chess {
            is_960,
            board,
            turn: fen::seat_of(SEATS, fields[1].parse().unwrap()),
            castling_rooks,
            passed: (fields[3] != "-").then(|| geometry.cell_named(fields[3])),
            halfmove: fields[4].parse().unwrap(),
            fullmove: fields[5].parse().unwrap(),
            geometry,
        }
    }

    pub fn fen(&self) -> String {
        let can_be_taken = self.candidates().into_iter().any(|m| self.is_en_passant(m) && self.is_safe(m));
        format!(
            "{} {} {} {} {} {}",
            fen::write_board(&self.geometry, SEATS, &self.board),
            &SEATS[self.turn..=self.turn],
            fen::or_dash(self.castling_rooks.iter().map(|&rook| self.castling_letter(rook)).collect()),
            self.passed.filter(|_| can_be_taken).map_or("-", |cell| self.geometry.name(cell)),
            self.halfmove,
            self.fullmove,
        )
    }

    pub fn in_check(&self) -> bool {
        self.is_attacked(&self.board, king_of(&self.board, self.turn))
    }

    pub fn moves(&self) -> Vec<String> {
        self.candidates().into_iter().filter(|&m| self.is_safe(m)).map(|m| self.text(m)).collect()
    }

    pub fn play(&self, text: &str) -> Option<Chess> {
        let chosen = self.candidates().into_iter().find(|&m| self.text(m) == text && self.is_safe(m))?;
        let mut next = self.clone();
        next.board = self.board_after(chosen);
        next.turn = 1 - self.turn;
        next.passed = None;
        next.halfmove += 1;
        next.fullmove += u32::from(next.turn == 0);
        let (Move::Step { from, .. } | Move::Castle { king: from, .. }) = chosen;
        if from == king_of(&self.board, self.turn) {
            next.castling_rooks.retain(|rook| rook / 8 != back_rank(self.turn));
        }
        if let Move::Step { to, .. } = chosen {
            next.castling_rooks.retain(|&rook| rook != from && rook != to);
            if self.is_pawn(from) || self.board[to].is_some() {
                next.halfmove = 0;
            }
            if self.is_pawn(from) && from.abs_diff(to) == 16 {
                next.passed = Some(from.midpoint(to));
            }
        }
        Some(next)
    }

    fn castling_letter(&self, rook: CellId) -> char {
        let seat = usize::from(rook / 8 == back_rank(1));
        let side = if rook > king_of(&self.board, seat) { 'k' } else { 'q' };
        let letter = if self.is_960 { char::from(b'a' + (rook % 8) as u8) } else { side };
        if seat == 0 { letter.to_ascii_uppercase() } else { letter }
    }

    fn text(&self, chosen: Move) -> String {
        let (from, to, promotion) = match chosen {
            Move::Step { from, to, promotion } => (from, to, promotion),
            Move::Castle { king, rook } if self.is_960 => (king, rook, None),
            Move::Castle { king, rook } => (king, castling_targets(king, rook).0, None),
        };
        let mut text = [self.geometry.name(from), self.geometry.name(to)].concat();
        text.extend(promotion.map(|kind| kind.to_ascii_lowercase()));
        text
    }

    fn is_pawn(&self, cell: CellId) -> bool {
        self.board[cell].is_some_and(|piece| piece.kind == 'P')
    }

    fn is_en_passant(&self, chosen: Move) -> bool {
        matches!(chosen, Move::Step { from, to, .. } if self.is_pawn(from) && self.passed == Some(to))
    }

    fn board_after(&self, chosen: Move) -> Board {
        let mut board = self.board.clone();
        match chosen {
            Move::Step { from, to, promotion } => {
                let piece = board[from].take().unwrap();
                board[to] = Some(Piece { kind: promotion.unwrap_or(piece.kind), ..piece });
                if self.is_en_passant(chosen) {
                    board[from / 8 * 8 + to % 8] = None;
                }
            }
            Move::Castle { king, rook } => {
                let (king_to, rook_to) = castling_targets(king, rook);
                let lifted = (board[king].take(), board[rook].take());
                (board[king_to], board[rook_to]) = lifted;
            }
        }
        board
    }

    fn is_safe(&self, chosen: Move) -> bool {
        let board = self.board_after(chosen);
        !self.is_attacked(&board, king_of(&board, self.turn))
    }

    fn is_attacked(&self, board: &Board, target: CellId) -> bool {
        let mut is_attacked = false;
        for (from, piece) in occupied(board).filter(|(_, piece)| piece.seat != self.turn) {
            self.attacks(piece, from, board, &mut |cell| is_attacked |= cell == target);
        }
        is_attacked
    }

    fn attacks(&self, piece: Piece, from: CellId, board: &Board, visit: &mut impl FnMut(CellId)) {
        let cell = &self.geometry.cells[from];
        if piece.kind == 'P' {
            cell.diagonal_neighbours
                .iter()
                .copied()
                .filter(|&to| is_ahead(piece.seat, from, to))
                .for_each(visit);
        } else {
            pieces::attacks(piece.kind, cell, board, visit);
        }
    }

    /// Every move, whether or not it leaves the king attacked.
    fn candidates(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for (from, piece) in occupied(&self.board).filter(|(_, piece)| piece.seat == self.turn) {
            let is_pawn = piece.kind == 'P';
            let mut targets = if is_pawn { self.pawn_pushes(from) } else { Vec::new() };
            self.attacks(piece, from, &self.board, &mut |to| {
                let may_land = match self.board[to] {
                    Some(other) => other.seat != self.turn,
                    None => !is_pawn || self.passed == Some(to),
                };
                targets.extend(may_land.then_some(to));
            });
            for to in targets {
                if is_pawn && to / 8 == back_rank(1 - self.turn) {
                    moves.extend("QRBN".chars().map(|kind| Move::Step { from, to, promotion: Some(kind) }));
                } else {
                    moves.push(Move::Step { from, to, promotion: None });
                }
            }
        }
        let king = king_of(&self.board, self.turn);
        let rooks = self.castling_rooks.iter().filter(|&&rook| self.may_castle(king, rook));
        moves.extend(rooks.map(|&rook| Move::Castle { king, rook }));
        moves
    }

    fn pawn_pushes(&self, from: CellId) -> Vec<CellId> {
        let reach = if (from / 8).abs_diff(back_rank(self.turn)) == 1 { 2 } else { 1 };
        let lines = self.geometry.cells[from].orthogonal_lines.iter();
        let ahead = lines.filter(|line| is_ahead(self.turn, from, line[0])).flatten().copied();
        ahead.take(reach).take_while(|&to| self.board[to].is_none()).collect()
    }

    fn may_castle(&self, king: CellId, rook: CellId) -> bool {
        let (king_to, rook_to) = castling_targets(king, rook);
        let is_free = |cell: CellId| cell == king || cell == rook || self.board[cell].is_none();
        rook / 8 == back_rank(self.turn)
            && between_inclusive(king, king_to).chain(between_inclusive(rook, rook_to)).all(is_free)
            && between_inclusive(king, king_to).all(|cell| !self.is_attacked(&self.board, cell))
    }
}
