//! A Space Chess position: its moves, and the turn passing between two or more seats.

use std::rc::Rc;

use super::fen;
use super::games::Game;
use super::geometry::{CellId, Family};
use super::pieces::{self, Board, Move, Piece, king_of, occupied};

#[derive(Clone)]
pub struct Space {
    game: Rc<Game>,
    board: Board,
    turn: usize,
    unmoved_kings: Vec<usize>,
    /// The cells of the last move from start to end, if it was a long foot move; otherwise empty.
    run: Vec<CellId>,
    halfmove: u32,
    fullmove: u32,
    /// The frozen seats, in the order in which they fell.
    out: Vec<usize>,
}

impl Space {
    pub fn new(game: Rc<Game>, text: &str) -> Space {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let seats = |field: &str| -> Vec<usize> {
            field.chars().filter(|&c| c != '-').map(|letter| fen::seat_of(game.seats, letter)).collect()
        };
        let mut position = Space {
            board: fen::read_board(&game.geometry, game.seats, fields[0]),
            turn: seats(fields[1])[0],
            unmoved_kings: seats(fields[2]),
            run: Vec::new(),
            halfmove: fields[4].parse().unwrap(),
            fullmove: fields[5].parse().unwrap(),
            out: if game.seats.len() > 2 { seats(fields[6]) } else { Vec::new() },
            game,
        };
        position.unmoved_kings.sort_unstable();
        if fields[3] != "-" {
            let (from, to) = fen::split_cell_name(fields[3]);
            let geometry = &position.game.geometry;
            position.run = position.shortest_path(geometry.cell_named(from), geometry.cell_named(to));
        }
        position.freeze_mated_seats();
        position
    }

    pub fn fen(&self) -> String {
        let Game { geometry, seats, .. } = &*self.game;
        let letters = |list: &[usize]| fen::or_dash(list.iter().map(|&seat| &seats[seat..=seat]).collect());
        let run_ends = self.run.first().into_iter().chain(self.run.last());
        let mut fields = vec![
            fen::write_board(geometry, seats, &self.board),
            letters(&[self.turn]),
            letters(&self.unmoved_kings),
            fen::or_dash(run_ends.map(|&cell| geometry.name(cell)).collect()),
            self.halfmove.to_string(),
            self.fullmove.to_string(),
        ];
        if seats.len() > 2 {
            fields.push(letters(&self.out));
        }
        fields.join(" ")
    }

    pub fn in_check(&self) -> bool {
        self.king_is_attacked(&self.board)
    }

    pub fn moves(&self) -> Vec<String> {
        let legal: Vec<Move> = self.candidates().into_iter().filter(|&m| self.is_safe(m)).collect();
        let legal = if legal.is_empty() { self.pass().into_iter().collect() } else { legal };
        legal.into_iter().map(|m| self.text(m)).collect()
    }

    pub fn play(&self, text: &str) -> Option<Space> {
        let is_meant = |m: &Move| self.text(*m) == text && self.is_safe(*m);
        let chosen = self.candidates().into_iter().find(is_meant).or_else(|| self.pass().filter(is_meant))?;
        let mut next = self.clone();
        next.board = self.board_after(chosen);
        next.run.clear();
        next.halfmove += 1;
        if king_of(&next.board, self.turn) != king_of(&self.board, self.turn) {
            next.unmoved_kings.retain(|&seat| seat != self.turn);
        }
        if let Move::Step { from, to, victim, promotion } = chosen {
            let is_foot_move = self.board[from].is_some_and(Piece::is_foot);
            let is_capture = self.board[victim].is_some();
            if is_foot_move || is_capture {
                next.halfmove = 0;
            }
            if is_foot_move && !is_capture && promotion.is_none() {
                next.run =
                    Some(self.shortest_path(from, to)).filter(|path| path.len() > 2).unwrap_or_default();
            }
        }
        next.advance_turn();
        next.freeze_mated_seats();
        Some(next)
    }

    fn text(&self, chosen: Move) -> String {
        let leg = |(from, to)| [self.game.geometry.name(from), self.game.geometry.name(to)].concat();
        match chosen {
            Move::Step { from, to, promotion, .. } => {
                let mut text = leg((from, to));
                text.extend(promotion.map(|kind| kind.to_ascii_lowercase()));
                text
            }
            Move::Castle { king, partner } => format!("{},{}", leg(king), leg(partner)),
            Move::Pass { king } => leg((king, king)),
        }
    }

    /// Along an orthogonal line, with both ends. Only a ring offers a second, longer way.
    fn shortest_path(&self, from: CellId, to: CellId) -> Vec<CellId> {
        let lines = self.game.geometry.cells[from].orthogonal_lines.iter();
        let paths = lines.filter_map(|line| Some(&line[..=line.iter().position(|&cell| cell == to)?]));
        [&[from], paths.min_by_key(|path| path.len()).expect("two cells on one line")].concat()
    }

    fn live_seats(&self) -> usize {
        self.game.seats.len() - self.out.len()
    }

    fn advance_turn(&mut self) {
        loop {
            self.turn = (self.turn + 1) % self.game.seats.len();
            if self.turn == 0 {
                self.fullmove += 1;
            }
            if !self.out.contains(&self.turn) {
                return;
            }
        }
    }

    /// The mate that ends the game freezes nobody: as with two seats, the loser stays to move.
    fn freeze_mated_seats(&mut self) {
        while self.live_seats() > 2 && self.in_check() && !self.can_move() {
            let mated = self.turn;
            self.out.push(mated);
            self.unmoved_kings.retain(|&seat| seat != mated);
            self.advance_turn();
        }
    }

    fn can_move(&self) -> bool {
        self.candidates().into_iter().any(|m| self.is_safe(m))
    }

    fn pass(&self) -> Option<Move> {
        let must_pass = self.live_seats() > 2 && !self.in_check() && !self.can_move();
        must_pass.then(|| Move::Pass { king: king_of(&self.board, self.turn) })
    }

    fn board_after(&self, chosen: Move) -> Board {
        let mut board = self.board.clone();
        match chosen {
            Move::Step { from, to, victim, promotion } => {
                let piece = board[from].take().unwrap();
                board[victim] = None;
                board[to] = Some(Piece { kind: promotion.unwrap_or(piece.kind), ..piece });
            }
            Move::Castle { king, partner } => {
                let lifted = (board[king.0].take(), board[partner.0].take());
                (board[king.1], board[partner.1]) = lifted;
            }
            Move::Pass { .. } => {}
        }
        board
    }

    fn is_safe(&self, chosen: Move) -> bool {
        !self.king_is_attacked(&self.board_after(chosen))
    }

    fn king_is_attacked(&self, board: &Board) -> bool {
        let king = king_of(board, self.turn);
        let mut is_attacked = false;
        for (from, piece) in occupied(board) {
            if piece.seat != self.turn && !self.out.contains(&piece.seat) {
                self.attacks(piece, from, board, &mut |cell| is_attacked |= cell == king);
            }
        }
        is_attacked
    }

    fn attacks(&self, piece: Piece, from: CellId, board: &Board, visit: &mut impl FnMut(CellId)) {
        let zones = &self.game.zones[piece.seat];
        match piece.kind {
            'P' => zones.pawn_attacks[from].iter().copied().for_each(visit),
            'G' => zones.doggy_attacks[from].iter().copied().for_each(visit),
            kind => pieces::attacks(kind, &self.game.geometry.cells[from], board, visit),
        }
    }

    /// Every move but the pass, whether or not it leaves the king attacked.
    fn candidates(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for (from, piece) in occupied(&self.board).filter(|(_, piece)| piece.seat == self.turn) {
            let mut targets = self.captures(piece, from);
            for to in self.quiet_targets(piece, from) {
                // A move to a cell where the piece could capture en passant is always that capture.
                if !targets.iter().any(|&(captured_on, _)| captured_on == to) {
                    targets.push((to, to));
                }
            }
            for (to, victim) in targets {
                let (may_stay, kinds) = self.promotions(piece, to);
                let kinds = kinds.chars().filter(|&kind| self.lives_here(kind));
                let choices = kinds.map(Some).chain(may_stay.then_some(None));
                moves.extend(choices.map(|promotion| Move::Step { from, to, victim, promotion }));
            }
        }
        moves.extend(self.castlings());
        moves
    }

    /// Pairs of the cell to land on and the victim's cell.
    fn captures(&self, piece: Piece, from: CellId) -> Vec<(CellId, CellId)> {
        let is_prey = |cell: CellId| self.board[cell].is_some_and(|p| p.seat != self.turn && p.kind != 'K');
        let mut captures = Vec::new();
        self.attacks(piece, from, &self.board, &mut |to| {
            if is_prey(to) {
                captures.push((to, to));
            } else if let [_, passed @ .., runner] = &self.run[..]
                && passed.contains(&to)
                && matches!(piece.kind, 'P' | 'G' | 'V')
            {
                captures.push((to, *runner));
            }
        });
        captures
    }

    fn quiet_targets(&self, piece: Piece, from: CellId) -> Vec<CellId> {
        let cell = &self.game.geometry.cells[from];
        let mut targets = Vec::new();
        match piece.kind {
            'P' | 'G' => cell.orthogonal_lines.iter().for_each(|line| self.march(from, line, &mut targets)),
            'V' => targets.extend(cell.lines().flatten().chain(&cell.knight_cells)),
            _ => self.attacks(piece, from, &self.board, &mut |to| targets.push(to)),
        }
        targets.retain(|&to| self.board[to].is_none());
        targets
    }

    fn march(&self, from: CellId, line: &[CellId], targets: &mut Vec<CellId>) {
        let zones = &self.game.zones[self.turn];
        let (mut previous, mut all_in_home) = (from, zones.home[from]);
        for &to in line {
            all_in_home &= zones.home[to];
            let is_in_reach = previous == from || all_in_home;
            if !is_in_reach || self.board[to].is_some() || zones.height[to] <= zones.height[previous] {
                return;
            }
            targets.push(to);
            previous = to;
        }
    }

    /// Whether the piece may stay what it is on this cell, and what else it may become.
    fn promotions(&self, piece: Piece, to: CellId) -> (bool, &'static str) {
        let zones = &self.game.zones[piece.seat];
        match piece.kind {
            'P' if zones.last_horizon[to] => (false, "QRDTMFVSBN"),
            'G' if zones.last_horizon[to] => (false, "FVSBN"),
            'P' if zones.early_horizon[to] => (true, "FVSBN"),
            'G' if zones.early_horizon[to] => (true, "BN"),
            _ => (true, ""),
        }
    }

    fn lives_here(&self, kind: char) -> bool {
        self.game.geometry.family != Family::Radial || !matches!(kind, 'B' | 'S')
    }

    fn castlings(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if !self.unmoved_kings.contains(&self.turn) {
            return moves;
        }
        let king = king_of(&self.board, self.turn);
        for line in &self.game.geometry.cells[king].orthogonal_lines {
            // As the rules number them: the king is on cells[0] and its partner on cells[m].
            let cells = [&[king], &line[..]].concat();
            let Some(m) = (1..cells.len()).find(|&i| self.board[cells[i]].is_some()) else { continue };
            let nearest = match self.board[cells[m]].filter(|piece| piece.seat == self.turn) {
                Some(Piece { kind: 'R' | 'V', .. }) => 1,
                Some(Piece { kind: 'F' | 'T', .. }) => (m - 1).max(1),
                _ => continue,
            };
            let has_room_beyond = cells.get(m + 1).is_some_and(|&cell| self.board[cell].is_none());
            for i in nearest..=m + usize::from(has_room_beyond) {
                moves.push(Move::Castle { king: (king, cells[i]), partner: (cells[m], cells[i - 1]) });
            }
        }
        moves
    }
}
