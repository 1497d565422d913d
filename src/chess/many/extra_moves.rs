//! The moves that only games of many seats have: passes, late captures en passant and captures of kings.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::game::{Seat, Stage};

use super::{FEW_SEATS, MultiPosition, Style, partners};
use crate::generate::Sink;
use crate::position::MoveInfo;
use crate::{ChessMove, Class, Piece};

/// A double step that any enemy may take en passant until its seat moves again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastingDoubleStep {
    pub passed: Cell,
    pub to: Cell,
}

/// Each seat's, as its two cells, or 0 for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DoubleSteps([u32; FEW_SEATS]);

impl DoubleSteps {
    #[inline(always)]
    pub fn of(self, seat: Seat) -> Option<LastingDoubleStep> {
        let cells = self.0[seat.index() % FEW_SEATS] as usize;
        (cells != 0)
            .then_some(LastingDoubleStep { passed: Cell::new(cells >> 16), to: Cell::new(cells & 0xffff) })
    }

    #[inline(always)]
    pub fn set(&mut self, seat: Seat, step: Option<LastingDoubleStep>) {
        self.0[seat.index() % FEW_SEATS] =
            step.map_or(0, |it| (it.passed.index() << 16 | it.to.index()) as u32);
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self != Self::default()
    }

    #[inline(always)]
    pub fn all(self) -> impl Iterator<Item = LastingDoubleStep> {
        (0..FEW_SEATS).filter_map(move |seat| self.of(Seat::new(seat)))
    }

    /// When the pawn on a cell is taken.
    #[inline(always)]
    pub fn end_on(&mut self, cell: Cell) {
        for cells in &mut self.0 {
            *cells *= u32::from(*cells as usize & 0xffff != cell.index());
        }
    }

    /// The passed cells, nine bits each.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0.into_iter().fold(0, |bits, cells| bits << 9 | (u64::from(cells >> 16) + u64::from(cells != 0)))
    }
}

impl<const W: usize> MultiPosition<W> {
    #[inline(always)]
    pub(super) fn send_all_moves(
        &self,
        stage: Stage,
        movers: Bitboard<W>,
        sink: &mut impl Sink<W>,
        isa: Isa,
    ) {
        let ruleset = &self.state.ruleset;
        if ruleset.must_pass || ruleset.ending.is_some() {
            let king = self.pieces.king(self.state.turn);
            if ruleset.ending.is_none() && stage != Stage::Noisy && movers.has(king) {
                sink.take(ChessMove::pass(king));
            }
            return;
        }
        self.send_ordinary_moves(stage, movers & !ruleset.shields, sink, isa);
        // Rare work is kept in functions of its own: inlined, its set-up would run every time.
        if matches!(self.tables().style, Style::Partners(_)) {
            if ruleset.may_leap || ruleset.shields.any() {
                isa.run(
                    #[inline(always)]
                    |isa| partners::send_special_moves(self, stage, movers, sink, isa),
                );
            }
            return;
        }
        let movers = movers & ruleset.own;
        if ruleset.double_steps.any() && self.may_take_late(movers) {
            isa.run(
                #[inline(always)]
                |_| {
                    for step in ruleset.double_steps.all() {
                        self.send_late_en_passant(stage, movers, step, sink);
                    }
                },
            );
        }
        for seat in ruleset.exposed {
            isa.run(
                #[inline(always)]
                |_| self.send_king_captures(stage, movers, seat, sink),
            );
        }
    }

    /// Whether a pawn among these stands where some seat's would attack a cell that an enemy has passed.
    #[inline(always)]
    fn may_take_late(&self, movers: Bitboard<W>) -> bool {
        let mut origins = Bitboard::EMPTY;
        for LastingDoubleStep { passed, to } in self.state.ruleset.double_steps.all() {
            if self.state.ruleset.prey.has(to) {
                origins |= self.tables().pawn_origins[passed];
            }
        }
        origins.meets(movers & self.pieces.of_class(Class::Pawn))
    }

    #[inline(always)]
    fn send_late_en_passant(
        &self,
        stage: Stage,
        movers: Bitboard<W>,
        LastingDoubleStep { passed, to }: LastingDoubleStep,
        sink: &mut impl Sink<W>,
    ) {
        if !self.state.ruleset.prey.has(to) || self.pieces.occupied().has(passed) {
            return;
        }
        for from in movers & self.pieces.of_class(Class::Pawn) {
            let piece = self.pieces.at(from);
            if self.rules.aims_at(piece, from, passed) && self.is_en_passant_safe(from, passed, to) {
                self.send_choices(stage, piece, ChessMove::new(from, passed).en_passant(), true, sink);
            }
        }
    }

    /// A king that another seat's move left open may be taken.
    #[inline(always)]
    fn send_king_captures(&self, stage: Stage, movers: Bitboard<W>, victim: Seat, sink: &mut impl Sink<W>) {
        let (king, own_king) = (self.pieces.king(victim), self.pieces.king(self.state.turn));
        for from in self.checkers_among(movers, king) {
            // Between teams it wins at once. Otherwise only the victim's pieces cease to matter.
            let own_king = if from == own_king { king } else { own_king };
            if matches!(self.tables().style, Style::Teams)
                || !self.is_attacked(
                    own_king,
                    self.pieces.occupied().without(from),
                    self.pieces.of_seat(victim),
                )
            {
                self.send_choices(stage, self.pieces.at(from), ChessMove::new(from, king), true, sink);
            }
        }
    }

    /// The mover's earlier double step lapses, and so does one whose pawn is taken. A new one may begin.
    #[inline(always)]
    pub(super) fn update_double_steps(&mut self, info: Option<&MoveInfo>) {
        let mut step = None;
        if let Some((from, to)) = self.pawn_push(info)
            && let Some(passed) = self.rules.quiet_route(self.pieces.at(to), from, to).cells.first()
        {
            step = Some(LastingDoubleStep { passed, to });
        }
        let double_steps = &mut self.state.ruleset.double_steps;
        if let Some(info) = info.filter(|info| info.captured != Piece::NONE) {
            double_steps.end_on(info.victim_cell);
        }
        double_steps.set(self.state.turn, step);
    }

    /// The double step over a cell by a piece that is still there, and that piece's seat. It ends on `end`, if
    /// that is given.
    pub(super) fn double_step_over(
        &self,
        passed: Cell,
        end: Option<Cell>,
    ) -> Option<(Seat, LastingDoubleStep)> {
        let runs_there = |to: Cell| {
            let pawn = self.pieces.at(to);
            let passes = |from| {
                self.rules.quiet_span(pawn, from).has(to)
                    && self.rules.quiet_route(pawn, from, to).cells.has(passed)
            };
            self.rules
                .board()
                .cells()
                .any(passes)
                .then_some((self.commander(pawn.seat()), LastingDoubleStep { passed, to }))
        };
        self.pieces
            .of_class(Class::Pawn)
            .into_iter()
            .filter(|&to| end.is_none_or(|end| end == to))
            .filter_map(runs_there)
            .find(|&(seat, _)| self.state.ruleset.active.has(seat))
    }
}
