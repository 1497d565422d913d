//! Four-player chess: the old team game, and the modern Teams and free-for-all games.

mod cross;
mod fen4;
mod moves;
mod rules;
mod turns;

use std::rc::Rc;

use rules::{Mode, Rules};

use super::geometry::{CellId, Geometry};
use super::pieces::{Board, Piece};

/// The seat of a dead piece whose FEN names none.
const NOBODY: usize = 4;

#[derive(Clone, Copy)]
enum Move {
    /// `victim` is the cell whose piece, if any, is taken: `to`, except en passant.
    Step {
        from: CellId,
        to: CellId,
        victim: CellId,
        becomes: char,
    },
    Castle {
        king: (CellId, CellId),
        rook: (CellId, CellId),
    },
    Pass {
        king: CellId,
    },
}

#[derive(Clone, Copy)]
struct DoubleStep {
    passed: CellId,
    pawn: CellId,
}

#[derive(Clone)]
pub struct Four {
    geometry: Rc<Geometry>,
    rules: Rules,
    board: Board,
    turn: usize,
    /// Frozen, removed or dead, as the rules have it.
    out: [bool; 4],
    /// Each seat's king-side and queen-side rook, while it may castle.
    castling_rooks: [[Option<CellId>; 2]; 4],
    double_steps: [Option<DoubleStep>; 4],
    points: [u32; 4],
    quiet_plies: u32,
}

/// A `V` is a pawn heading home.
fn is_pawn(piece: Piece) -> bool {
    matches!(piece.kind, 'P' | 'V')
}

fn find_king(board: &Board, seat: usize) -> Option<CellId> {
    board.iter().position(|&piece| piece == Some(Piece { seat, kind: 'K' }))
}

impl Four {
    pub fn new(game: &str, text: &str) -> Four {
        let mut position = fen4::read(Rules::named(game), text);
        position.start_turn(None);
        position
    }

    pub fn fen(&self) -> String {
        fen4::write(self)
    }

    pub fn in_check(&self) -> bool {
        self.is_checked(self.mover())
    }

    pub fn moves(&self) -> Vec<String> {
        if self.is_over() {
            return Vec::new();
        }
        let legal: Vec<Move> = self.legal_moves(self.mover()).collect();
        let legal = self.forced_pass().map_or(legal, |pass| vec![pass]);
        legal.into_iter().map(|m| self.text(m)).collect()
    }

    pub fn play(&self, text: &str) -> Option<Four> {
        if self.is_over() {
            return None;
        }
        let mover = self.mover();
        let is_meant = |m: &Move| self.text(*m) == text;
        let chosen = match self.forced_pass() {
            Some(pass) => Some(pass).filter(is_meant),
            None => self.candidates(mover).into_iter().filter(is_meant).find(|&m| self.is_legal(mover, m)),
        }?;
        let mut next = self.after(mover, chosen);
        if self.rules.mode == Mode::FreeForAll {
            next.points[mover] += self.capture_points(chosen) + self.check_bonus(chosen, &next);
            next.put_out_mated_seats();
        }
        next.turn = self.rules.seat_after(self.turn);
        next.start_turn(Some(mover));
        Some(next)
    }

    fn forced_pass(&self) -> Option<Move> {
        let mover = self.mover();
        let must_pass = self.rules.is_old() && (self.out[mover] || !self.can_move(mover));
        must_pass.then(|| Move::Pass { king: find_king(&self.board, mover).expect("the mover's king") })
    }

    fn text(&self, chosen: Move) -> String {
        let (from, to, letter) = match chosen {
            Move::Step { from, to, becomes, .. } => {
                let promotes = self.board[from].is_some_and(is_pawn) && !matches!(becomes, 'P' | 'V');
                let letter = if becomes == 'D' { 'q' } else { becomes.to_ascii_lowercase() };
                (from, to, promotes.then_some(letter))
            }
            Move::Castle { king: (from, to), .. } => (from, to, None),
            Move::Pass { king } => (king, king, None),
        };
        let mut text = [self.geometry.name(from), self.geometry.name(to)].concat();
        text.extend(letter);
        text
    }

    /// The move's own effects, a captured king's seat going out among them. The turn has not passed yet.
    fn after(&self, mover: usize, chosen: Move) -> Four {
        let mut next = self.clone();
        next.double_steps[mover] = None;
        next.quiet_plies += 1;
        match chosen {
            Move::Step { from, to, victim, becomes } => next.step(from, to, victim, becomes),
            Move::Castle { king, rook } => {
                next.step(king.0, king.1, king.1, 'K');
                next.step(rook.0, rook.1, rook.1, 'R');
            }
            Move::Pass { .. } => {}
        }
        next
    }

    fn step(&mut self, from: CellId, to: CellId, victim: CellId, becomes: char) {
        let piece = self.board[from].take().unwrap();
        let taken = self.board[victim].take();
        self.board[to] = Some(Piece { kind: becomes, ..piece });
        if is_pawn(piece) || taken.is_some() {
            self.quiet_plies = 0;
        }
        if piece.kind == 'K' {
            self.castling_rooks[piece.seat] = [None; 2];
        }
        for rook in self.castling_rooks.as_flattened_mut() {
            rook.take_if(|&mut rook| rook == from || rook == to);
        }
        for double_step in &mut self.double_steps {
            double_step.take_if(|double_step| double_step.pawn == victim);
        }
        if !self.rules.is_old() && is_pawn(piece) && cross::seen_from(piece.seat, from, 2, 0) == Some(to) {
            self.double_steps[piece.seat] = Some(DoubleStep { passed: from.midpoint(to), pawn: to });
        }
        if let Some(king) = taken.filter(|taken| taken.kind == 'K' && self.is_live(taken.seat)) {
            self.put_out(king.seat);
        }
    }

    fn is_live(&self, seat: usize) -> bool {
        seat != NOBODY && !self.out[seat]
    }

    fn capture_points(&self, chosen: Move) -> u32 {
        let Move::Step { victim, .. } = chosen else { return 0 };
        match self.board[victim].filter(|taken| self.is_live(taken.seat)).map(|taken| taken.kind) {
            None => 0,
            Some('P' | 'D') => 1,
            Some('N') => 3,
            Some('B' | 'R') => 5,
            Some('Q') => 9,
            Some('K') => 20,
            Some(kind) => panic!("no price for {kind}"),
        }
    }

    fn check_bonus(&self, chosen: Move, next: &Four) -> u32 {
        let mover = self.turn;
        let is_new_check = |&seat: &usize| {
            let king = find_king(&next.board, seat).expect("a live seat's king");
            let is_attacked_on = |board| self.is_attacked_by(board, king, |attacker| attacker == mover);
            is_attacked_on(&next.board) && !is_attacked_on(&self.board)
        };
        let checks = (0..4).filter(|&seat| seat != mover && next.is_live(seat)).filter(is_new_check).count();
        let is_queen = |cell: CellId| self.board[cell].is_some_and(|piece| matches!(piece.kind, 'Q' | 'D'));
        let is_by_queen = matches!(chosen, Move::Step { from, .. } if is_queen(from));
        if is_by_queen { [0, 0, 1, 5][checks] } else { [0, 0, 5, 20][checks] }
    }
}
