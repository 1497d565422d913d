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
        let (movers, us) = (movers & ruleset.own, self.state.turn);
        for step in &ruleset.double_steps {
            let Some(step) = *step else { continue };
            let takers = movers
                & self.rules.attack_origins(Piece::new(us, self.pieces.at(step.to).kind()), step.passed);
            if takers.any() || ruleset.own != self.pieces.of_seat(us) {
                isa.run(
                    #[inline(always)]
                    |_| self.send_late_en_passant(stage, movers, step, sink),
                );
            }
        }
        for seat in ruleset.exposed {
            isa.run(
                #[inline(always)]
                |_| self.send_king_captures(stage, movers, seat, sink),
            );
        }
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
        for from in self.attackers_among(movers, king) {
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
            for step in double_steps.iter_mut() {
                step.take_if(|step| step.to == info.victim_cell);
            }
        }
        double_steps[self.state.turn.index() % FEW_SEATS] = step;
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
