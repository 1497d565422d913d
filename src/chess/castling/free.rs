//! Free castling, as in Space Chess: with the first piece on any of the king's orthogonal lines.

use anyboard_core::board::{Along, Bitboard, Cell};
use anyboard_core::game::Description;

use super::Setup;
use crate::generate::Sink;
use crate::rules::kinds_named;
use crate::ruleset::Ruleset;
use crate::{ChessMove, Kind, Position};

#[derive(Debug)]
pub struct FreeRule {
    /// Partners with which the king may land anywhere on the way.
    long_range: Vec<Kind>,
    /// Partners with which it lands within one cell of theirs.
    short_range: Vec<Kind>,
}

impl FreeRule {
    pub fn new(long_range: &str, short_range: &str, description: &Description) -> Result<Self, String> {
        let kinds = |letters| kinds_named(description, letters);
        Ok(Self { long_range: kinds(long_range)?, short_range: kinds(short_range)? })
    }

    /// Whether a piece of this kind can be a partner.
    pub fn moves(&self, kind: Kind) -> bool {
        self.long_range.contains(&kind) || self.short_range.contains(&kind)
    }
}

/// Reads one letter of position text: a seat whose king has not moved.
pub fn grant<const W: usize>(
    letter: char,
    position: &Position<W, impl Ruleset<W>>,
    setup: &mut Setup<W>,
) -> Result<(), String> {
    let seat = position.rules.description.find_seat(letter);
    let seat =
        seat.ok_or_else(|| format!("{letter:?} is not a seat (it lists those whose king has not moved)"))?;
    setup.grant(seat.index(), &[position.pieces.king(seat)]);
    Ok(())
}

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    #[inline(always)]
    pub(super) fn send_free_castlings(&self, rule: &FreeRule, king: Cell, sink: &mut impl Sink<W>) {
        let us = self.state.turn;
        if !self.state.rights.has(us.index()) {
            return;
        }
        let (own, occupied) = (self.pieces.of_seat(us), self.pieces.occupied());
        let long_range = self.pieces.of_kinds(&rule.long_range);
        let partners = own & (long_range | self.pieces.of_kinds(&rule.short_range));
        // On triangles two lines share their first cell, and a swap with it is one move.
        let mut swapped = Bitboard::<W>::EMPTY;
        for line in self.rules.board().lines(king, Along::Orthogonal) {
            let Some(place) = line.iter().position(|&cell| occupied.has(cell)) else { continue };
            let partner = line[place];
            if !partners.has(partner) {
                continue;
            }
            let nearest = if long_range.has(partner) { 0 } else { place.saturating_sub(1) };
            let nearest = nearest + usize::from(place == 0 && swapped.has(partner));
            let farthest = place + usize::from(line.get(place + 1).is_some_and(|&cell| !occupied.has(cell)));
            swapped |= Bitboard::single(line[0]) & occupied;
            let others = occupied.without(king).without(partner);
            for landing in nearest..=farthest {
                let partner_to = if landing == 0 { king } else { line[landing - 1] };
                if !self.is_attacked(line[landing], others.with(partner_to), Bitboard::EMPTY) {
                    sink.take(ChessMove::castling(line[landing], partner, partner_to));
                }
            }
        }
    }
}
