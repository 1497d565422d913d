//! The pieces alone, to try moves on without touching the position.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::game::Seat;

use super::Game;
use crate::placement::Placement;
use crate::{Class, Piece, Rules};

pub struct Scene<'a, const W: usize> {
    pub rules: &'a Rules<W>,
    pub pieces: Placement<W>,
}

impl<'a, const W: usize> Scene<'a, W> {
    pub fn of(game: &'a Game<W>) -> Self {
        Self { rules: &game.rules, pieces: game.pieces.clone() }
    }

    pub fn put(&mut self, piece: Piece, cell: Cell) {
        self.pieces.put(piece, self.rules.class(piece.kind()), cell);
    }

    fn take(&mut self, cell: Cell) -> Piece {
        let piece = self.pieces.at(cell);
        if piece != Piece::NONE {
            self.pieces.remove(piece, self.rules.class(piece.kind()), cell);
        }
        piece
    }

    /// Moves a piece, and returns the one that stood on `to`, if any.
    pub fn shift(&mut self, from: Cell, to: Cell) -> Piece {
        let (mover, victim) = (self.take(from), self.take(to));
        self.put(mover, to);
        victim
    }

    /// Looks at the scene after a move, and takes the move back.
    pub fn after<T>(&mut self, from: Cell, to: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        let victim = self.shift(from, to);
        let seen = look(self);
        self.shift(to, from);
        if victim != Piece::NONE {
            self.put(victim, to);
        }
        seen
    }

    pub fn attackers(&self, seat: Seat, target: Cell) -> Bitboard<W> {
        let gets_through = |&from: &Cell| {
            let piece = self.pieces.at(from);
            let route = self.rules.attack_route(piece, from, target);
            let shuns = self.rules.shuns_kin(piece)
                && route.cells.with(target).meets(self.pieces.of_kind(piece.kind()));
            route.is_open(self.pieces.occupied()) && !shuns
        };
        let aiming = self.rules.origins.pieces(&self.pieces, seat, target) & self.pieces.of_seat(seat);
        aiming.into_iter().filter(gets_through).collect()
    }

    /// Whether a move leaves the mover's king out of check.
    pub fn is_safe(&mut self, from: Cell, to: Cell) -> bool {
        let seat = self.pieces.at(from).seat();
        self.after(from, to, |scene| {
            let mut king = (scene.pieces.of_seat(seat) & scene.pieces.of_class(Class::Royal)).into_iter();
            king.all(|king| scene.attackers(seat.opponent(), king).is_empty())
        })
    }

    /// The pieces that may legally capture the one on `target`.
    pub fn captors(&mut self, target: Cell) -> Bitboard<W> {
        let attackers = self.attackers(self.pieces.at(target).seat().opponent(), target);
        let (rules, king) = (self.rules, self.pieces.of_class(Class::Royal));
        // A king's attacks include its glare at the other.
        let may_capture = |&from: &Cell| {
            (!king.has(from) || rules.quiet_span(self.pieces.at(from), from).has(target))
                && self.is_safe(from, target)
        };
        attackers.into_iter().filter(may_capture).collect()
    }
}
