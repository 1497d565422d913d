//! The pieces as a move would leave them, to ask about attacks without making it.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::game::Seat;
use anyboard_definition::Dialect;
use arrayvec::ArrayVec;

use super::Game;
use crate::{ChessMove, Kind, Piece};

pub struct After<'a, const W: usize> {
    game: &'a Game<W>,
    occupied: Bitboard<W>,
    /// The cells that lose the piece that they have now.
    gone: Bitboard<W>,
    /// Those of them whose pieces leave the board.
    pub destroyed: Bitboard<W>,
    arrivals: ArrayVec<(Piece, Cell), 2>,
}

impl<'a, const W: usize> After<'a, W> {
    #[inline(always)]
    pub fn no_move(game: &'a Game<W>) -> Self {
        let (occupied, none) = (game.pieces.occupied(), Bitboard::EMPTY);
        Self { game, occupied, gone: none, destroyed: none, arrivals: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn new(game: &'a Game<W>, mv: ChessMove) -> Self {
        let mut after = Self::no_move(game);
        if mv.is_pass() {
            return after;
        }
        let (rules, piece, mut survives) = (&game.rules.variant, game.arrival(mv), true);
        let mut walls = Bitboard::EMPTY;
        after.gone = Bitboard::single(mv.origin());
        if mv.is_castling() {
            after.gone |= Bitboard::single(game.castling_king());
            after.arrivals.push((game.pieces.at(mv.origin()), mv.partner_target()));
        } else if game.victim(mv) != Piece::NONE {
            after.destroyed = Bitboard::single(game.victim_cell(mv));
            if let Some(blast) = &rules.blast {
                after.destroyed |= blast.bystanders(&game.pieces, mv.target()).without(mv.origin());
                survives = blast.is_immune(piece);
                if blast.petrifies {
                    walls = after.destroyed.without(game.victim_cell(mv));
                }
            }
            if game.petrifies(mv) {
                (survives, walls) = (false, walls.with(mv.target()));
            }
            // Fairy-Stockfish does not foresee the walls that a blast leaves.
            if rules.blast.is_some() && rules.dialect == Dialect::FairyStockfish {
                walls = Bitboard::EMPTY;
            }
            if !survives {
                after.destroyed |= Bitboard::single(mv.origin());
            }
            after.gone |= after.destroyed;
        }
        after.arrivals.extend(survives.then_some((piece, mv.target())));
        after.occupied =
            after.arrivals.iter().fold(after.occupied & !after.gone | walls, |all, it| all.with(it.1));
        after
    }

    /// The same with a new wall, and without those that are `leaving`.
    pub fn walled(mut self, leaving: Bitboard<W>, wall: Cell) -> Self {
        self.occupied = (self.occupied & !leaving).with(wall);
        self
    }

    /// The walls of this, with the pieces as they stand now.
    pub fn before_move(&self) -> Self {
        let pieces = &self.game.pieces;
        let arrivals: Bitboard<W> = self.arrivals.iter().map(|it| it.1).collect();
        Self { occupied: self.occupied & !arrivals | pieces.armies(), ..Self::no_move(self.game) }
    }

    /// The same without the piece on a cell, as when a king is on its way.
    #[inline(always)]
    pub fn lifting(mut self, cell: Cell) -> Self {
        self.occupied = self.occupied.without(cell);
        self
    }

    #[inline(always)]
    pub fn pieces(&self, seat: Seat, kinds: &[Kind]) -> Bitboard<W> {
        let mut cells = self.game.pieces.of_kinds(kinds) & self.game.pieces.of_seat(seat) & !self.gone;
        for &(piece, cell) in &self.arrivals {
            if piece.seat() == seat && kinds.contains(&piece.kind()) {
                cells |= Bitboard::single(cell);
            }
        }
        cells
    }

    #[inline(always)]
    pub fn attacks(&self, seat: Seat, target: Cell) -> bool {
        self.attacks_without(Bitboard::EMPTY, seat, target)
    }

    #[inline(always)]
    pub fn attacks_without(&self, idle: Bitboard<W>, seat: Seat, target: Cell) -> bool {
        let Self { game, occupied, .. } = *self;
        for from in game.aiming_at(seat, target) & !(self.gone | idle) {
            if game.gets_through(from, target, occupied) {
                return true;
            }
        }
        self.arrivals.iter().any(|&(piece, from)| {
            piece.seat() == seat
                && game.rules.aims_at(piece, from, target)
                && game.rules.attack_route(piece, from, target).is_open(occupied)
        })
    }
}
