//! Perpetual chase, as in xiangqi: a side may not threaten to win the same piece with every move of a repetition.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_definition::Chase;

use super::Game;
use super::rules::{Context, Zones};
use super::scene::Scene;
use crate::piece::MAX_KINDS;
use crate::rules::kind_named;
use crate::{Class, Kind};

#[derive(Debug)]
pub struct ChaseRule<const W: usize> {
    /// By kind. 0 for one that cannot chase.
    ranks: [u8; MAX_KINDS],
    spared: Vec<(Kind, Zones<W>)>,
}

impl<const W: usize> ChaseRule<W> {
    pub fn new(chase: &Chase, context: &Context<W>) -> Result<Self, String> {
        let mut ranks = [0; MAX_KINDS];
        for (rank, list) in (1..=u8::MAX).zip(&chase.ranks) {
            context.kinds(list)?.into_iter().for_each(|kind| ranks[kind.index()] = rank);
        }
        let spared = |(symbol, zone): (&String, &String)| {
            Ok((kind_named(context.description, symbol)?, context.zones(Some(zone))?))
        };
        Ok(Self { ranks, spared: chase.unless.iter().map(spared).collect::<Result<_, String>>()? })
    }

    /// The pieces that threaten to win the one on `target`.
    fn chasers(&self, scene: &mut Scene<W>, target: Cell) -> Bitboard<W> {
        let victim = scene.pieces.at(target);
        let is_spared = |(kind, zones): &(Kind, Zones<W>)| {
            *kind == victim.kind() && zones[victim.seat().index()].has(target)
        };
        if self.spared.iter().any(is_spared) {
            return Bitboard::EMPTY;
        }
        let captors = scene.captors(target);
        let wins_it = |&from: &Cell| {
            let kind = scene.pieces.at(from).kind();
            let rank = self.ranks[kind.index()];
            let is_trade_offer = kind == victim.kind() && scene.captors(from).has(target);
            rank > 0
                && !is_trade_offer
                && (rank < self.ranks[victim.kind().index()]
                    || scene.after(from, target, |scene| scene.captors(target).is_empty()))
        };
        captors.into_iter().filter(wins_it).collect()
    }

    /// Of `targets`, the pieces on which the move just made from `from` to `to` has put a new threat.
    fn chased(&self, scene: &mut Scene<W>, from: Cell, to: Cell, targets: Bitboard<W>) -> Bitboard<W> {
        let is_chased = |&target: &Cell| {
            let now = self.chasers(scene, target);
            now.any() && {
                let before = scene.after(to, from, |scene| self.chasers(scene, target));
                (now & !if before.has(from) { before.with(to) } else { before }).any()
            }
        };
        targets.into_iter().filter(is_chased).collect()
    }
}

impl<const W: usize> Game<W> {
    /// For the seat to move and for the other, whether it has chased one piece throughout the last plies.
    #[inline(never)]
    pub(super) fn chases(&self, rule: &ChaseRule<W>, plies: usize) -> [bool; 2] {
        let mut scene = Scene::of(self);
        let pieces = |seat| self.pieces.of_seat(seat) & !self.pieces.of_class(Class::Royal);
        let mut victims = [pieces(self.state.turn.opponent()), pieces(self.state.turn)];
        for (ago, undo) in self.history.iter().rev().take(plies).enumerate() {
            let (mover, from, to) = (1 - ago % 2, undo.info.from, undo.info.mv.target());
            if !undo.info.mv.is_simple() || undo.info.captured().is_some() || victims == [Bitboard::EMPTY; 2]
            {
                return [false; 2];
            }
            victims[mover] = rule.chased(&mut scene, from, to, victims[mover]);
            scene.shift(to, from);
            if victims[1 - mover].has(to) {
                victims[1 - mover] = victims[1 - mover].without(to).with(from);
            }
        }
        victims.map(Bitboard::any)
    }
}
