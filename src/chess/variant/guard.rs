//! Pieces that may not be left attacked, but that pins and checks cannot see to: there may be several, or they explode.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::game::Seat;
use anyboard_definition::{Guard, Safe};

use super::Game;
use super::after::After;
use super::rules::Context;
use crate::{ChessMove, Kind};

#[derive(Debug)]
pub struct GuardRule {
    kinds: Vec<Kind>,
    safe: Safe,
}

impl GuardRule {
    pub(super) fn new<const W: usize>(guard: &Guard, context: &Context<W>) -> Result<Self, String> {
        Ok(Self { kinds: context.kinds(&guard.pieces)?, safe: guard.safe })
    }

    #[inline(always)]
    pub(super) fn cells<const W: usize>(&self, game: &Game<W>, seat: Seat) -> Bitboard<W> {
        game.pieces.of_kinds(&self.kinds) & game.pieces.of_seat(seat)
    }

    /// Those that the seat cannot spare.
    #[inline(always)]
    fn vital<const W: usize>(&self, cells: Bitboard<W>) -> Bitboard<W> {
        if self.safe == Safe::Each || cells.is_single() { cells } else { Bitboard::EMPTY }
    }

    /// A capture beside the captor's own vital piece would blow that up.
    #[inline(always)]
    fn is_exposed<const W: usize>(&self, game: &Game<W>, after: &After<W>, seat: Seat, cell: Cell) -> bool {
        let is_sheltered = game.rules.variant.blast.as_ref().is_some_and(|blast| {
            blast.ring(cell).meets(self.vital(after.pieces(seat.opponent(), &self.kinds)))
        });
        !is_sheltered && after.attacks(seat.opponent(), cell)
    }

    #[inline(always)]
    fn is_broken<const W: usize>(&self, game: &Game<W>, after: &After<W>, seat: Seat) -> bool {
        let all = after.pieces(seat, &self.kinds);
        let (cells, mut exposed) =
            (if self.safe == Safe::One { all } else { self.vital(all) }, Bitboard::EMPTY);
        for cell in cells {
            if self.is_exposed(game, after, seat, cell) {
                exposed |= Bitboard::single(cell);
            }
        }
        exposed.any() && (self.safe != Safe::One || exposed == cells)
    }

    pub(super) fn is_in_check<const W: usize>(&self, game: &Game<W>, seat: Seat) -> bool {
        game.rules.cpu.run(
            #[inline(always)]
            |_| self.is_broken(game, &After::no_move(game), seat),
        )
    }

    #[inline(always)]
    pub(super) fn allows<const W: usize>(&self, game: &Game<W>, mv: ChessMove, after: &After<W>) -> bool {
        let us = game.state.turn;
        let is_lost = |seat| {
            let (before, left) = (self.cells(game, seat), after.pieces(seat, &self.kinds));
            if self.safe == Safe::Each {
                left.count() < before.count()
            } else {
                before.any() && left.is_empty()
            }
        };
        if game.victim(mv) != crate::Piece::NONE && (is_lost(us) || is_lost(us.opponent())) {
            return !is_lost(us);
        }
        !self.is_broken(game, after, us) && (!mv.is_castling() || self.may_cross(game, mv))
    }

    #[cold]
    fn may_cross<const W: usize>(&self, game: &Game<W>, castling: ChessMove) -> bool {
        let (us, king) = (game.state.turn, game.castling_king());
        let on_the_way = After::no_move(game).lifting(king);
        !self.vital(self.cells(game, us)).has(king)
            || !game
                .cells_crossed(castling)
                .into_iter()
                .any(|cell| self.is_exposed(game, &on_the_way, us, cell))
    }
}
