//! Three-player chess. A piece's `seat` is its first owner, which is also the number of its home section.

mod hexagon;

use std::rc::Rc;

use hexagon::{cell_at, file_of, rank_of, section_of};

use super::fen;
use super::geometry::{CellId, Geometry};
use super::pieces::{self, Board, Move, Piece, king_of, occupied};

const SEATS: &str = "wbr";

thread_local! {
    static GEOMETRY: Rc<Geometry> = Rc::new(hexagon::board());
}

/// What becomes of an army whose king is taken.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Inert,
    Remove,
    Takeover,
}

#[derive(Clone)]
pub struct Three {
    geometry: Rc<Geometry>,
    fate: Fate,
    is_strict: bool,
    board: Board,
    turn: usize,
    /// Who holds each seat's king.
    holders: Vec<usize>,
    castling_rooks: Vec<CellId>,
    /// For each seat, the cell that its last move passed, if that was a double step.
    passed: [Option<CellId>; 3],
    quiet_plies: u32,
    round: u32,
}

/// Where a double step over this cell ended.
fn runner_beyond(passed: CellId) -> CellId {
    cell_at(section_of(passed), file_of(passed), 3)
}

fn pawn_steps(pawn: Piece, from: CellId, sideways: isize) -> impl Iterator<Item = CellId> {
    let forward = if section_of(from) == pawn.seat { 1 } else { -1 };
    hexagon::steps(from, (sideways, forward)).into_iter().map(|(to, _)| to)
}

impl Three {
    pub fn new(game: &str, text: &str) -> Three {
        let (fate, is_strict) = match game {
            "three-player" => (Fate::Inert, false),
            "three-player-remove" => (Fate::Remove, false),
            "three-player-takeover" => (Fate::Takeover, false),
            "three-player-strict" => (Fate::Inert, true),
            _ => panic!("no game {game}"),
        };
        let fields: Vec<&str> = text.split_whitespace().collect();
        let geometry = GEOMETRY.with(Rc::clone);
        let cells = |field: &str| -> Vec<CellId> {
            field.split(',').filter(|&name| name != "-").map(|name| geometry.cell_named(name)).collect()
        };
        let mut position = Three {
            geometry: Rc::clone(&geometry),
            fate,
            is_strict,
            board: fen::read_board(&geometry, SEATS, fields[0]),
            turn: fen::seat_of(SEATS, fields[1].parse().unwrap()),
            holders: fields[2].chars().map(|letter| fen::seat_of(SEATS, letter)).collect(),
            castling_rooks: cells(fields[3]),
            passed: [None; 3],
            quiet_plies: fields[5].parse().unwrap(),
            round: fields[6].parse().unwrap(),
        };
        position.castling_rooks.sort_unstable();
        for cell in cells(fields[4]) {
            position.passed[position.controller(section_of(cell))] = Some(cell);
        }
        if !position.is_in(position.turn) {
            position.advance_turn();
        }
        position
    }

    pub fn fen(&self) -> String {
        let names = |cells: Vec<CellId>| {
            fen::or_dash(cells.into_iter().map(|cell| self.geometry.name(cell)).collect::<Vec<_>>().join(","))
        };
        format!(
            "{} {} {} {} {} {} {}",
            fen::write_board(&self.geometry, SEATS, &self.board),
            &SEATS[self.turn..=self.turn],
            self.holders.iter().map(|&seat| &SEATS[seat..=seat]).collect::<String>(),
            names(self.castling_rooks.clone()),
            names(self.passed.into_iter().flatten().collect()),
            self.quiet_plies,
            self.round,
        )
    }

    pub fn moves(&self) -> Vec<String> {
        self.legal_moves().into_iter().map(|m| self.text(m)).collect()
    }

    pub fn play(&self, text: &str) -> Option<Three> {
        let chosen = self.legal_moves().into_iter().find(|&m| self.text(m) == text)?;
        let mut next = self.clone();
        next.passed[self.turn] = None;
        next.quiet_plies += 1;
        match chosen {
            Move::Step { from, to, victim, promotion } => next.step(from, to, victim, promotion),
            Move::Castle { king, partner: rook } => {
                for (from, to) in [king, rook] {
                    next.step(from, to, to, None);
                }
            }
            Move::Pass { .. } => {}
        }
        next.advance_turn();
        Some(next)
    }

    fn step(&mut self, from: CellId, to: CellId, victim: CellId, promotion: Option<char>) {
        let piece = self.board[from].take().unwrap();
        let taken = self.board[victim].take();
        self.board[to] = Some(Piece { kind: promotion.unwrap_or(piece.kind), ..piece });
        self.castling_rooks.retain(|&rook| rook != from && rook != to);
        if piece.kind == 'K' {
            self.castling_rooks.retain(|&rook| section_of(rook) != piece.seat);
        }
        if piece.kind == 'P' || taken.is_some() {
            self.quiet_plies = 0;
        }
        self.passed = self.passed.map(|passed| passed.filter(|&cell| runner_beyond(cell) != victim));
        if piece.kind == 'P' && rank_of(from) == 1 && rank_of(to) == 3 {
            self.passed[self.turn] = Some(from.midpoint(to));
        }
        if let Some(Piece { seat, kind: 'K' }) = taken {
            self.put_out(seat);
        }
    }

    fn put_out(&mut self, loser: usize) {
        for seat in 0..3 {
            if seat == loser || (self.holders[seat] == loser && !self.is_strict) {
                self.holders[seat] = self.turn;
            }
        }
        self.castling_rooks.retain(|&rook| section_of(rook) != loser);
        self.passed[loser] = None;
        if self.fate == Fate::Remove {
            for content in &mut self.board {
                content.take_if(|piece| piece.seat == loser);
            }
        }
    }

    fn advance_turn(&mut self) {
        loop {
            self.turn = (self.turn + 1) % 3;
            self.round += u32::from(self.turn == 0);
            if self.is_in(self.turn) {
                return;
            }
        }
    }

    fn is_in(&self, seat: usize) -> bool {
        self.holders[seat] == seat
    }

    fn controller(&self, first_owner: usize) -> usize {
        if self.fate == Fate::Takeover { self.holders[first_owner] } else { first_owner }
    }

    fn is_movers(&self, piece: Piece) -> bool {
        self.controller(piece.seat) == self.turn
    }

    fn text(&self, chosen: Move) -> String {
        let (from, to, promotion) = match chosen {
            Move::Step { from, to, promotion, .. } => (from, to, promotion),
            Move::Castle { king: (from, to), .. } => (from, to, None),
            Move::Pass { king } => (king, king, None),
        };
        let mut text = [self.geometry.name(from), self.geometry.name(to)].concat();
        text.extend(promotion.map(|kind| kind.to_ascii_lowercase()));
        text
    }

    fn legal_moves(&self) -> Vec<Move> {
        if (0..3).filter(|&seat| self.is_in(seat)).count() == 1 {
            return Vec::new();
        }
        let mut moves = self.castlings();
        for (from, piece) in occupied(&self.board).filter(|&(_, piece)| self.is_movers(piece)) {
            for (to, victim) in self.targets(piece, from) {
                let step = |promotion| Move::Step { from, to, victim, promotion };
                if piece.kind == 'P' && rank_of(to) == 0 && section_of(to) != piece.seat {
                    moves.extend("QRBN".chars().map(Some).map(step));
                } else {
                    moves.push(step(None));
                }
            }
        }
        if moves.is_empty() {
            moves.push(Move::Pass { king: king_of(&self.board, self.turn) });
        }
        moves
    }

    /// Pairs of the cell to land on and the victim's cell.
    fn targets(&self, piece: Piece, from: CellId) -> Vec<(CellId, CellId)> {
        if piece.kind == 'P' {
            return self.pawn_targets(piece, from);
        }
        let mut targets = Vec::new();
        pieces::attacks(piece.kind, &self.geometry.cells[from], &self.board, &mut |to| {
            if self.board[to].is_none_or(|other| !self.is_movers(other)) {
                targets.push((to, to));
            }
        });
        targets
    }

    fn pawn_targets(&self, pawn: Piece, from: CellId) -> Vec<(CellId, CellId)> {
        let push = |cell| pawn_steps(pawn, cell, 0).find(|&to| self.board[to].is_none());
        let is_at_start = section_of(from) == pawn.seat && rank_of(from) == 1;
        let single = push(from);
        let double = single.filter(|_| is_at_start).and_then(push);
        let mut targets: Vec<_> = single.into_iter().chain(double).map(|to| (to, to)).collect();
        for to in pawn_steps(pawn, from, -1).chain(pawn_steps(pawn, from, 1)) {
            let is_en_passant = self.board[to].is_none() && self.passed.contains(&Some(to));
            let victim = if is_en_passant { runner_beyond(to) } else { to };
            if self.board[victim].is_some_and(|other| !self.is_movers(other)) {
                targets.push((to, victim));
            }
        }
        targets
    }

    fn castlings(&self) -> Vec<Move> {
        let on_file = |file| cell_at(self.turn, file, 0);
        let mut moves = Vec::new();
        for (rook, between, king_to, rook_to) in [(0, 1..4, 2, 3), (7, 5..7, 6, 5)] {
            let is_clear = between.map(on_file).all(|cell| self.board[cell].is_none());
            if is_clear && self.castling_rooks.contains(&on_file(rook)) {
                let (king, rook) = ((on_file(4), on_file(king_to)), (on_file(rook), on_file(rook_to)));
                moves.push(Move::Castle { king, partner: rook });
            }
        }
        moves
    }
}
