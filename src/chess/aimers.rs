//! The pieces that would attack another seat's king on an empty board. Only these can check or pin.
//!
//! One set serves all seats. A move changes it by one piece, unless a king moves. It may hold empty cells too.

use anyboard_core::board::Bitboard;
use anyboard_core::cpu::Isa;

use super::moves::FollowUp;
use super::piece::Class;
use super::position::{MoveInfo, Position};
use super::ruleset::Ruleset;

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    /// Before the turn passes. Only a king's move or a follow-up may have brought a piece to a cell besides the target.
    #[inline(always)]
    pub(super) fn update_aimers(&mut self, info: &MoveInfo, isa: Isa) {
        let (to, kings) = (info.mv.target(), self.pieces.of_class(Class::Royal));
        let is_crowning = S::VARIANT && kings.has(to);
        if self.rules.class(info.moved.kind()) == Class::Royal
            || is_crowning
            || info.follow_up != FollowUp::NONE
        {
            return self.find_aimers(isa);
        }
        let movers = self.pieces.of_seat(self.state.turn);
        let aims = self.rules.attack_span(self.pieces.at(to), to).meets(kings & !movers);
        let cell = Bitboard::single(to);
        self.state.aimers = self.state.aimers & !cell | if aims { cell } else { Bitboard::EMPTY };
    }

    #[inline(always)]
    pub(super) fn find_aimers(&mut self, isa: Isa) {
        isa.run(
            #[inline(always)]
            |_| {
                let mut aimers = Bitboard::EMPTY;
                for king in self.pieces.of_class(Class::Royal) {
                    aimers |= S::others_aiming_at(self, self.pieces.at(king).seat(), king);
                }
                self.state.aimers = aimers;
            },
        );
    }
}
