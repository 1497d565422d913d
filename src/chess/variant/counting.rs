//! Counting, as in makruk: once the pawns are gone, the stronger side has only so many moves to mate.

use anyboard_core::game::Seat;
use anyboard_definition::Counting;

use super::Game;
use super::rules::Context;
use crate::position::MoveInfo;
use crate::{Class, Kind};

#[derive(Debug)]
pub struct CountingRule {
    moves: u16,
    against_bare_king: Vec<(Vec<Kind>, u16)>,
    from_zero: bool,
    at_most: Option<u32>,
}

impl CountingRule {
    pub fn new<const W: usize>(counting: &Counting, context: &Context<W>) -> Result<Self, String> {
        let limit = |(list, moves): &(String, u8)| Ok((context.kinds(list)?, u16::from(*moves)));
        let against_bare_king =
            counting.against_bare_king.iter().map(limit).collect::<Result<_, String>>()?;
        Ok(Self {
            moves: counting.moves.into(),
            against_bare_king,
            from_zero: counting.from_zero,
            at_most: counting.at_most,
        })
    }
}

/// In plies. Nobody is counting while the limit is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub plies: u16,
    pub limit: u16,
}

impl Count {
    #[inline(always)]
    pub fn is_out(self) -> bool {
        self.plies > self.limit
    }

    pub fn text(self) -> Option<String> {
        (self.limit > 0).then(|| format!("{} of {}", self.plies / 2, self.limit / 2))
    }
}

impl<const W: usize> Game<W> {
    /// In plies, if the seat may count.
    fn count_limit(&self, rule: &CountingRule, seat: Seat) -> Option<u16> {
        let theirs = self.pieces.of_seat(seat.opponent());
        let has_pawns = self.pieces.of_class(Class::Pawn).any();
        let is_few = |most| self.pieces.of_seat(seat).count() <= most && !(has_pawns && self.is_bare(seat));
        if !rule.at_most.map_or(!has_pawns, is_few) {
            return None;
        }
        let has_all = |kinds: &[Kind]| {
            let has_enough = |&kind: &Kind| {
                (self.pieces.of_kind(kind) & theirs).count() as usize
                    >= kinds.iter().filter(|&&it| it == kind).count()
            };
            kinds.iter().all(has_enough)
        };
        let limit = rule.against_bare_king.iter().find(|(kinds, _)| self.is_bare(seat) && has_all(kinds));
        Some(2 * limit.map_or(rule.moves, |&(_, moves)| moves))
            .filter(|&limit| limit > 0 && theirs.count() > 1)
    }

    /// After a move, with the turn handed over.
    #[inline(always)]
    pub(super) fn count_on(&mut self, info: &MoveInfo) {
        let Some(rule) = &self.rules.variant.counting else { return };
        let mut count = self.state.ruleset.count;
        count.plies = count.plies.saturating_add(u16::from(count.limit > 0));
        let (next, mover) = (self.state.turn, self.state.turn.opponent());
        if self.pieces.of_class(Class::Pawn).is_empty()
            || rule.at_most.is_some_and(|most| self.pieces.of_seat(next).count() <= most)
        {
            // A bare king counts from the number of pieces on the board.
            let pieces = 2 * self.pieces.armies().count() as u16;
            let took_last_pawn =
                info.captured().is_some_and(|piece| self.rules.class(piece.kind()) == Class::Pawn);
            if took_last_pawn
                && !rule.from_zero
                && self.is_bare(mover)
                && let Some(limit) = self.count_limit(rule, mover)
            {
                count = Count { plies: pieces - 1, limit };
            }
            let changes_pieces = info.captured().is_some() || info.mv.promotion().is_some();
            if (count.limit == 0 || changes_pieces && self.is_bare(next))
                && let Some(limit) = self.count_limit(rule, next)
            {
                count =
                    Count { plies: if self.is_bare(next) && !rule.from_zero { pieces } else { 0 }, limit };
            }
        }
        self.state.ruleset.count = count;
    }
}
