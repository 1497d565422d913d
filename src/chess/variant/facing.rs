//! Kings that face each other and must be parted, as in janggi's bikjang.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::game::Stage;

use super::Game;
use crate::generate::Sink;

impl<const W: usize> Game<W> {
    /// The cells between the other king and the mover's, were it on `king`, if the two would face each other.
    #[inline(always)]
    pub(super) fn gap_between_kings(&self, king: Cell) -> Option<Bitboard<W>> {
        let (other, file) =
            (self.pieces.king(self.state.turn.opponent()), self.rules.variant.files[king.index()]);
        if !file.has(other) {
            return None;
        }
        // The numbers of a file's cells run one way.
        let gap = (file & (Bitboard::below(king) ^ Bitboard::below(other))).without(king.min(other));
        (!gap.meets(self.pieces.occupied().without(self.pieces.king(self.state.turn)))).then_some(gap)
    }

    /// Sends those of the pieces on the board, and returns the cells on which a drop would part the kings.
    #[cold]
    #[inline(never)]
    pub(super) fn send_parting_moves(
        &self,
        stage: Stage,
        movers: Bitboard<W>,
        sink: &mut impl Sink<W>,
        isa: Isa,
    ) -> Bitboard<W> {
        let king = self.pieces.king(self.state.turn);
        let steps = self.rules.quiet_span(self.pieces.at(king), king).into_iter();
        let aside = steps.filter(|&to| self.gap_between_kings(to).is_none()).collect();
        let gap = self.gap_between_kings(king).unwrap_or_default();
        for (movers, within) in [(movers.without(king), gap), (movers & Bitboard::single(king), aside)] {
            self.send_moves_within(stage, movers, within, sink, isa);
        }
        gap
    }
}
