//! Rules that hang on which castling is made.

use anyboard_core::game::Seat;
use anyboard_definition::{Castling, Definition, Outcome};

use super::Game;
use crate::position::MoveInfo;

#[derive(Debug)]
pub struct CastlingRules {
    is_opposite: bool,
    /// By seat: the letters of those that win.
    winning: [String; 2],
}

impl CastlingRules {
    pub fn new(definition: &Definition) -> Option<Self> {
        let Some(Castling::Fixed { wings, opposite, .. }) = &definition.castling else { return None };
        let winning = [0, 1].map(|seat| {
            let own = wings.iter().filter(|wing| wing.seat == definition.seats[seat].letter);
            own.map(|wing| wing.letter).filter(|&it| definition.endings.castling.contains(it)).collect()
        });
        (*opposite || !definition.endings.castling.is_empty())
            .then_some(Self { is_opposite: *opposite, winning })
    }

    pub fn can_win(&self) -> bool {
        self.winning.iter().any(|letters| !letters.is_empty())
    }
}

impl<const W: usize> Game<W> {
    /// After a move, with the turn handed over: whether it was a castling that wins.
    #[inline(never)]
    pub(super) fn watch_castling(&mut self, info: &MoveInfo) -> bool {
        let mover = self.state.turn.opponent();
        let letter = info.mv.is_castling().then(|| self.castled_letter(mover, info.mv)).flatten();
        let (Some(rules), Some(letter)) = (&self.rules.variant.castling, letter) else { return false };
        let wins = rules.winning[mover.index()].contains(letter);
        if rules.is_opposite {
            self.end_right(letter.to_ascii_uppercase());
            self.end_right(letter.to_ascii_lowercase());
        }
        wins
    }

    /// For the side to move, if a side can no longer make the castling that it must.
    #[inline(never)]
    pub(super) fn lost_castling(&self) -> Option<Outcome> {
        let (rules, us) = (self.rules.variant.castling.as_ref()?, self.state.turn);
        let has_lost = |seat: &Seat| {
            let winning = &rules.winning[seat.index()];
            !winning.is_empty() && !self.wings().any(|(_, letter, _)| winning.contains(letter))
        };
        [us.opponent(), us].into_iter().find(has_lost).map(|seat| Outcome::LOSS.flipped_if(seat != us))
    }
}
