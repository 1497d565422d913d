//! The moves that only games of many seats have: passes, late captures en passant and captures of kings.

use anyboard_core::board::{Bits, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::game::{Seat, Stage};

use super::{FEW_SEATS, Party, Style, partners};
use crate::generate::Sink;
use crate::position::Deed;
use crate::{ChessMove, Class, Piece};

/// A double step that any enemy may take en passant until its seat moves again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastingRun {
    pub passed: Cell,
    pub to: Cell,
}

impl<const W: usize> Party<W> {
    #[inline(always)]
    pub(super) fn send_all_moves(&self, stage: Stage, movers: Bits<W>, sink: &mut impl Sink<W>, isa: Isa) {
        let seating = &self.state.seating;
        if seating.must_pass || seating.ending.is_some() {
            let king = self.men.king(self.state.turn);
            if seating.ending.is_none() && stage != Stage::Noisy && movers.has(king) {
                sink.take(ChessMove::pass(king));
            }
            return;
        }
        self.send_ordinary_moves(stage, movers & !seating.shields, Bits::ALL, sink, isa);
        // Rare work is kept in functions of its own: inlined, its set-up would run every time.
        if matches!(self.tables().style, Style::Partners(_)) {
            if seating.may_leap || seating.shields.any() {
                isa.run(
                    #[inline(always)]
                    |isa| partners::send_special_moves(self, stage, movers, sink, isa),
                );
            }
            return;
        }
        let (movers, us) = (movers & seating.own, self.state.turn);
        for run in &seating.runs {
            let Some(run) = *run else { continue };
            let takers =
                movers & self.rules.attack_origins(Piece::new(us, self.men.at(run.to).kind()), run.passed);
            if takers.any() || seating.own != self.men.of_seat(us) {
                isa.run(
                    #[inline(always)]
                    |_| self.send_late_en_passant(stage, movers, run, sink),
                );
            }
        }
        for seat in seating.exposed {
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
        movers: Bits<W>,
        LastingRun { passed, to }: LastingRun,
        sink: &mut impl Sink<W>,
    ) {
        if !self.state.seating.prey.has(to) || self.men.occupied().has(passed) {
            return;
        }
        for from in movers & self.men.of_class(Class::Foot) {
            let piece = self.men.at(from);
            if self.rules.aims_at(piece, from, passed) && self.is_en_passant_safe(from, passed, to) {
                self.send_choices(stage, piece, ChessMove::new(from, passed).en_passant(), true, sink);
            }
        }
    }

    /// A king that another seat's move left open may be taken.
    #[inline(always)]
    fn send_king_captures(&self, stage: Stage, movers: Bits<W>, victim: Seat, sink: &mut impl Sink<W>) {
        let (king, own_king) = (self.men.king(victim), self.men.king(self.state.turn));
        for from in self.attackers_among(movers, king) {
            // Between teams it wins at once. Otherwise only the victim's men cease to matter.
            let own_king = if from == own_king { king } else { own_king };
            if matches!(self.tables().style, Style::Teams)
                || !self.is_attacked(own_king, self.men.occupied().without(from), self.men.of_seat(victim))
            {
                self.send_choices(stage, self.men.at(from), ChessMove::new(from, king), true, sink);
            }
        }
    }

    /// The mover's earlier double step lapses, and so does one whose pawn is taken. A new one may begin.
    #[inline(always)]
    pub(super) fn update_runs(&mut self, deed: Option<&Deed>) {
        let mut run = None;
        if let Some((from, to)) = self.march(deed)
            && let Some(passed) = self.rules.quiet_route(self.men.at(to), from, to).cells.first()
        {
            run = Some(LastingRun { passed, to });
        }
        let runs = &mut self.state.seating.runs;
        if let Some(deed) = deed.filter(|deed| deed.captured != Piece::NONE) {
            for run in runs.iter_mut() {
                run.take_if(|run| run.to == deed.victim_cell);
            }
        }
        runs[self.state.turn.index() % FEW_SEATS] = run;
    }

    /// The double step over a cell by a man that is still there, and that man's seat. It ends on `end`, if
    /// that is given.
    pub(super) fn run_over(&self, passed: Cell, end: Option<Cell>) -> Option<(Seat, LastingRun)> {
        let runs_there = |to: Cell| {
            let runner = self.men.at(to);
            let passes = |from| {
                self.rules.quiet_span(runner, from).has(to)
                    && self.rules.quiet_route(runner, from, to).cells.has(passed)
            };
            self.rules
                .board()
                .cells()
                .any(passes)
                .then_some((self.commander(runner.seat()), LastingRun { passed, to }))
        };
        self.men
            .of_class(Class::Foot)
            .into_iter()
            .filter(|&to| end.is_none_or(|end| end == to))
            .filter_map(runs_there)
            .find(|&(seat, _)| self.state.seating.active.has(seat))
    }
}
