//! A seat that leaves the game by resigning, on time or by a foul.

use anyboard_core::game::{Ending, Seat, Seats};
use anyboard_definition::MatedArmy;

use super::{MultiPosition, Style, freezing, points, regicide, survival};

impl<const W: usize> MultiPosition<W> {
    /// Treats its army as the style treats a beaten one. Between two teams, nobody plays on.
    pub(super) fn leave(&mut self, seat: Seat) -> bool {
        if matches!(self.tables().style, Style::Teams | Style::Partners(_)) {
            return false;
        }
        let mover = self.state.turn;
        let next = if seat == mover { self.state.ruleset.active.without(seat).after(seat) } else { mover };
        self.state.round += u32::from(next.index() < mover.index());
        self.state.reversible_plies = 0;
        match self.tables().style {
            Style::Freezing => freezing::leave(self, seat, next),
            Style::Regicide { army, .. } => regicide::leave(self, seat, next, army),
            Style::Survival => survival::leave(self, seat, next),
            _ => points::leave(self, seat, next),
        }
        self.refresh_key();
        true
    }

    /// A frozen partner is not out, since it may thaw.
    pub(super) fn seats_out_for_good(&self) -> Seats {
        match self.tables().style {
            Style::Partners(MatedArmy::Frozen) => Seats::NONE,
            _ => self.tables().seats.minus(self.state.ruleset.active),
        }
    }

    pub(super) fn scores_if_drawn(&self) -> Vec<f64> {
        self.scores(Ending::Agreement)[..self.rules.description.armies].into()
    }
}
