//! Legal moves. A tower's targets are the same however much of it is lifted; what stays behind decides
//! which of them leave the volkhv safe.

use super::piece::{MovePattern, Piece};
use super::state::{State, TavreliMove, WHOLE};
use crate::kit::eight::{self, FAR_RANKS};
use crate::kit::members;

impl State {
    /// Calls `sink` with an origin among `origins`, a lift and a set of targets, for all the legal moves.
    #[inline(always)]
    pub fn legal(&self, origins: u64, sink: &mut impl FnMut(usize, usize, u64)) {
        let (own, volkhv, occupied) = (self.of(self.turn), self.volkhv(self.turn), self.occupied());
        let answers = match self.checkers.count_ones() {
            0 => !0,
            1 => self.checkers | eight::between(volkhv, self.checkers.trailing_zeros() as usize),
            _ => 0,
        };
        let pinned = self.pinned(volkhv);
        for from in members(own & origins & !(1 << volkhv)) {
            let targets = self.targets(from) & answers;
            sink(
                from,
                WHOLE,
                if pinned >> from & 1 == 0 { targets } else { targets & eight::beam(volkhv, from) },
            );
            for (lift, uncovered) in self.tower(from).enumerate().skip(1) {
                let checks = self.threats_of(uncovered, from, occupied) >> volkhv & 1 != 0;
                sink(from, lift, if checks { targets & eight::between(from, volkhv) } else { targets });
            }
        }
        if origins >> volkhv & 1 != 0 {
            self.volkhv_moves(volkhv, sink);
        }
        if self.passed != 0 {
            self.en_passant_moves(&mut |from, lift, to| sink(from, lift, to * (origins >> from & 1)));
        }
    }

    /// Where the mover's tower could land, were its volkhv of no concern. Castling and en passant are left out.
    #[inline(always)]
    pub fn targets(&self, from: usize) -> u64 {
        let (pattern, occupied, enemies) =
            (self.pattern(from), self.occupied(), self.of(self.turn.opponent()));
        let mut targets = pattern.attacks(self.turn, from, occupied);
        if pattern == MovePattern::Ratnik {
            let forward = eight::forward(self.turn);
            let ahead = eight::step(1 << from, forward);
            let may_step_twice = self.unmoved >> from & 1 != 0 && self.height(from) == 1;
            let further = if may_step_twice { eight::step(ahead & !occupied, forward) } else { 0 };
            targets = targets & enemies | (ahead | further) & !enemies;
        }
        targets & !self.with_pattern(MovePattern::Volkhv)
    }

    /// What a piece that is uncovered on a cell attacks, if it is an enemy.
    #[inline(always)]
    fn threats_of(&self, piece: Piece, cell: usize, occupied: u64) -> u64 {
        if piece.seat() == self.turn {
            return 0;
        }
        piece.pattern(piece.promotes_on(cell)).attacks(piece.seat(), cell, occupied)
    }

    #[inline(always)]
    fn pinned(&self, volkhv: usize) -> u64 {
        let ((straight, diagonal), enemies) = (self.sliders(), self.of(self.turn.opponent()));
        let aiming =
            eight::straight(volkhv, enemies) & straight | eight::diagonal(volkhv, enemies) & diagonal;
        let shields =
            members(aiming & enemies).map(|slider| eight::between(volkhv, slider) & self.occupied());
        shields.filter(|shield| shield.is_power_of_two()).fold(0, |all, shield| all | shield)
    }

    #[inline(always)]
    fn volkhv_moves(&self, from: usize, sink: &mut impl FnMut(usize, usize, u64)) {
        let (them, occupied) = (self.turn.opponent(), self.occupied());
        let safe = |cells: u64, occupied: u64| {
            let safe = members(cells).filter(|&cell| self.attackers(cell, them, occupied) == 0);
            safe.fold(0, |all, cell| all | 1 << cell)
        };
        let mut targets = safe(self.targets(from), occupied ^ 1 << from);
        let rooks = if self.checkers == 0 { self.unmoved & FAR_RANKS[them.index() % 2] } else { 0 };
        for rook in members(rooks).filter(|&rook| self.height(rook) == 1) {
            let to = if rook > from { from + 2 } else { from - 2 };
            let is_clear =
                eight::between(from, rook) & occupied == 0 && targets >> from.midpoint(to) & 1 != 0;
            targets |= if is_clear { safe(1 << to, occupied) } else { 0 };
        }
        sink(from, WHOLE, targets);
        if self.height(from) > 1 {
            // What stays behind shields the volkhv from a slider that looks through its old cell.
            let targets = safe(self.targets(from), occupied);
            for (lift, uncovered) in self.tower(from).enumerate().skip(1) {
                sink(from, lift, targets & !self.threats_of(uncovered, from, occupied));
            }
        }
    }

    /// Three towers change, so each such move is simply tried.
    #[cold]
    pub fn en_passant_moves(&self, sink: &mut dyn FnMut(usize, usize, u64)) {
        let (us, them, to) = (self.turn, self.turn.opponent(), self.passed.trailing_zeros() as usize % 64);
        for from in members(
            MovePattern::Ratnik.attacks(them, to, 0) & self.with_pattern(MovePattern::Ratnik) & self.of(us),
        ) {
            for lift in 0..self.height(from) {
                let mut after = *self;
                after.shift(TavreliMove { from, to, lift });
                if after.attackers(after.volkhv(us), them, after.occupied()) == 0 {
                    sink(from, lift, self.passed);
                }
            }
        }
    }

    /// The targets on which a move from a cell would capture or promote.
    #[inline(always)]
    pub fn noisy_targets(&self, from: usize) -> u64 {
        let is_ratnik = self.with_pattern(MovePattern::Ratnik) >> from & 1 != 0;
        let special = FAR_RANKS[self.turn.index() % 2] | self.passed;
        self.of(self.turn.opponent()) | if is_ratnik { special } else { 0 }
    }
}
