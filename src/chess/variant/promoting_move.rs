//! Promotion as a move of its own, as in sittuyin.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::game::Play;
use anyboard_definition::PromotingMove;

use super::after::After;
use super::rules::{Context, Zones};
use super::{Game, Variant};
use crate::generate::Sink;
use crate::rules::kind_named;
use crate::{ChessMove, Kind, Piece, Ruleset};

#[derive(Debug)]
pub struct PromotingMoveRule<const W: usize> {
    piece: Kind,
    to: Kind,
    zones: Zones<W>,
    limit: u32,
}

impl<const W: usize> PromotingMoveRule<W> {
    pub(super) fn new(rule: &PromotingMove, context: &Context<W>) -> Result<Self, String> {
        Ok(Self {
            piece: kind_named(context.description, &rule.piece)?,
            to: kind_named(context.description, &rule.to)?,
            zones: context.zones(Some(&rule.zone))?,
            limit: rule.limit.unwrap_or(u32::MAX),
        })
    }

    pub(super) fn result_for(&self, kind: Kind) -> Option<Kind> {
        (kind == self.piece).then_some(self.to)
    }
}

impl<const W: usize> Game<W> {
    pub(super) fn send_promoting_moves(&self, movers: Bitboard<W>, sink: &mut impl Sink<W>) {
        let (Some(rule), us, own) = (&self.rules.variant.promoting_move, self.state.turn, Variant::own(self))
        else {
            return;
        };
        if (self.pieces.of_kind(rule.to) & own).count() >= rule.limit {
            return;
        }
        let (pieces, promoted) = (self.pieces.of_kind(rule.piece) & own, Piece::new(us, rule.to));
        for from in movers & if pieces.is_single() { pieces } else { pieces & rule.zones[us.index() % 2] } {
            let (others, threats) = (self.pieces.occupied().without(from), &self.state.threats);
            let attacks = |cell| self.rules.attacks(promoted, cell, others, Isa::BASELINE);
            let mut targets =
                attacks(from) & !others & self.safe_targets(from, self.pieces.king(us), threats);
            if !self.state.ruleset.in_check {
                targets = targets.with(from);
            }
            for to in targets.into_iter().filter(|&to| !attacks(to).meets(Variant::prey(self))) {
                let mv = if to == from {
                    ChessMove::promoting_in_place(from, rule.to)
                } else {
                    ChessMove::new(from, to).promoting(rule.to, false)
                };
                let uncovers = |king: Cell| After::new(self, mv).attacks(us, king);
                if !Variant::hunted_kings(self).into_iter().any(uncovers) {
                    sink.take(mv);
                }
            }
        }
    }

    /// No side need promote its last piece, so one that has no other move is stalemated.
    #[inline(always)]
    pub(super) fn must_promote_last_piece(&self) -> bool {
        let (Some(rule), own) = (&self.rules.variant.promoting_move, Variant::own(self)) else {
            return false;
        };
        own.count() == 2
            && own.meets(self.pieces.of_kind(rule.piece))
            && !self.state.ruleset.in_check
            && self.has_only_promotions()
    }

    #[inline(never)]
    fn has_only_promotions(&self) -> bool {
        let mut promotions = crate::generate::Counter(0);
        self.send_promoting_moves(Bitboard::ALL, &mut promotions);
        self.count_moves() == u64::from(promotions.0)
    }
}
