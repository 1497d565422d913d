//! Twin boards, as in Alice chess: a piece that has moved on one goes over to the like cell of the other.
//!
//! A move is named by its cells on the first board. It must be legal there, and leave the king safe once it is over.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::error::Error;
use anyboard_core::game::Stage;

use super::{Game, Variant};
use crate::generate::Sink;
use crate::pawn_moves::{Lineup, Row};
use crate::{ChessMove, Class, Piece, Ruleset};

#[derive(Clone, Copy, Debug)]
pub struct Twins {
    /// The first cell of the second board.
    pub second: Cell,
}

impl Twins {
    #[inline(always)]
    pub fn of(self, cell: Cell) -> Cell {
        let half = self.second.index();
        Cell::new(if cell < self.second { cell.index() + half } else { cell.index() - half })
    }

    /// The set must have only cells of the boards.
    #[inline(always)]
    fn of_all<const W: usize>(self, cells: Bitboard<W>) -> Bitboard<W> {
        cells.halves_swapped(self.second)
    }

    /// The cells from which a move's pieces go over.
    #[inline(always)]
    fn landings(mv: ChessMove) -> impl Iterator<Item = Cell> {
        [mv.target()].into_iter().chain(mv.is_castling().then(|| mv.partner_target()))
    }
}

/// Strikes off the moves that are legal on their own board alone.
struct Transfer<'a, const W: usize> {
    game: &'a Game<W>,
    twins: Twins,
    sink: &'a mut dyn Sink<W>,
    king: Cell,
    /// The cells whose twin is empty, and those of them whose twin is safe for the king.
    open: Bitboard<W>,
    havens: Bitboard<W>,
    /// A piece that leaves the king's board shields it no more, and nor does one that is taken.
    suspect_origins: Bitboard<W>,
    suspect_targets: Bitboard<W>,
}

impl<const W: usize> Transfer<'_, W> {
    /// For any piece but the king, on the king's board.
    #[inline(never)]
    fn is_safe(&self, from: Cell, to: Cell) -> bool {
        let occupied = self.game.pieces.occupied().without(from).without(to);
        !self.game.is_attacked(self.king, occupied, Bitboard::single(to))
    }

    #[inline(always)]
    fn is_suspect(&self, from: Cell, to: Cell) -> bool {
        self.suspect_origins.has(from) || self.suspect_targets.has(to)
    }
}

impl<const W: usize> Sink<W> for Transfer<'_, W> {
    #[inline(always)]
    fn take_all(&mut self, from: Cell, targets: Bitboard<W>) {
        let mut targets = targets & if from == self.king { self.havens } else { self.open };
        let suspects = if self.suspect_origins.has(from) { targets } else { targets & self.suspect_targets };
        if suspects.any() && from != self.king {
            targets ^= suspects.into_iter().filter(|&to| !self.is_safe(from, to)).collect();
        }
        if targets.any() {
            self.sink.take_all(from, targets);
        }
    }

    #[inline(always)]
    fn take_batch(&mut self, packed: u64, [origins, targets]: [Row; 2], lineup: Lineup) {
        let packed = packed & targets.pack(&self.open, lineup);
        if packed == 0 {
            return;
        }
        let suspects = packed
            & (origins.pack(&self.suspect_origins, lineup) | targets.pack(&self.suspect_targets, lineup));
        self.sink.take_batch(packed ^ suspects, [origins, targets], lineup);
        for (from, to) in origins.unpack(suspects, lineup).zip(targets.unpack(suspects, lineup)) {
            self.take(ChessMove::new(from, to));
        }
    }

    #[inline(never)]
    fn take(&mut self, mv: ChessMove) {
        let (game, from, to) = (self.game, mv.origin(), mv.target());
        let is_legal = Twins::landings(mv).all(|cell| self.open.has(cell))
            && if mv.is_castling() {
                let occupied = game.pieces.occupied().with(self.twins.of(mv.partner_target()));
                !game.is_attacked(self.twins.of(to), occupied, Bitboard::EMPTY)
            } else {
                !self.is_suspect(from, to) || self.is_safe(from, to)
            };
        if is_legal {
            self.sink.take(mv);
        }
    }
}

impl<const W: usize> Game<W> {
    #[inline(never)]
    pub(super) fn send_transferring_moves(
        &self,
        twins: Twins,
        stage: Stage,
        movers: Bitboard<W>,
        sink: &mut dyn Sink<W>,
    ) {
        self.rules.cpu.run(
            #[inline(always)]
            |isa| {
                let (pieces, king, threats) =
                    (&self.pieces, self.pieces.king(self.state.turn), &self.state.threats);
                let (open, first) = (!twins.of_all(pieces.occupied()), Bitboard::below(twins.second));
                let (beside_king, in_check) =
                    (if first.has(king) { first } else { !first }, Variant::in_check(self));
                let mut routes = Bitboard::EMPTY;
                for from in Variant::foes_aiming_at(self, king) {
                    routes |= self.rules.attack_route(pieces.at(from), from, king).cells;
                }
                if in_check {
                    let answers = twins.of_all(threats.answers & !pieces.occupied());
                    self.send_interpositions(stage, movers & !beside_king, answers, sink);
                }
                let transfer = &mut Transfer {
                    game: self,
                    twins,
                    sink,
                    king,
                    open,
                    havens: open & !twins.of_all(self.danger_near(twins.of(king), isa)),
                    suspect_origins: if in_check { beside_king } else { threats.pinned },
                    suspect_targets: routes & Variant::prey(self),
                };
                self.send_ordinary_moves(
                    stage,
                    if in_check { movers & beside_king } else { movers },
                    transfer,
                    isa,
                );
            },
        );
    }

    /// The moves on the other board that go over into the way of a check.
    #[cold]
    fn send_interpositions(
        &self,
        stage: Stage,
        movers: Bitboard<W>,
        answers: Bitboard<W>,
        sink: &mut dyn Sink<W>,
    ) {
        for from in movers & Variant::own(self) & !self.pieces.of_class(Class::Royal) {
            for to in self.targets_of(self.state.turn, from, Isa::BASELINE) & answers {
                let (piece, captures) = (self.pieces.at(from), self.pieces.occupied().has(to));
                self.send_choices(stage, piece, ChessMove::new(from, to), captures, sink);
            }
        }
    }

    /// After the pieces have moved.
    #[inline(always)]
    pub(super) fn go_over(&mut self, twins: Twins, mv: ChessMove) {
        for cell in Twins::landings(mv) {
            self.shift(self.pieces.at(cell), cell, twins.of(cell));
        }
    }

    /// Before the last move is taken back.
    #[inline(always)]
    pub(super) fn come_back(&mut self, twins: Twins) {
        let Some(info) = self.history.last().map(|undo| undo.info).filter(|it| it.moved != Piece::NONE)
        else {
            return;
        };
        for cell in Twins::landings(info.mv) {
            let piece = self.pieces.at(twins.of(cell));
            self.pieces.shift(piece, self.rules.class(piece.kind()), twins.of(cell), cell);
        }
    }

    pub(super) fn check_twins(&self, twins: Twins) -> Result<(), Error> {
        let (occupied, board) = (self.pieces.occupied(), self.rules.board());
        (occupied & twins.of_all(occupied)).first().map_or(Ok(()), |cell| {
            let [first, second] = [cell, twins.of(cell)].map(|it| board.name(it));
            Err(Error::Fen(format!("pieces stand on {first} and on its twin {second}")))
        })
    }
}
