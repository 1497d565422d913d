//! The evaluation that any game of the chess family gets from its definition alone.

mod aims;
mod army;
mod bearings;
mod geometry;
mod glance;
mod king_danger;
mod multiplayer;
mod pawns;
mod profile;
mod reflex;
mod see;
mod tables;
mod two_player;
mod usual;

use std::sync::Arc;

use anyboard_core::board::Bitboard;
use anyboard_core::cpu::Isa;
use anyboard_core::game::{Move, Play};
use anyboard_eval::tally::Trace;
use anyboard_eval::term_weights::TermWeights;
use anyboard_eval::{Evaluated, Evaluator, Glance, MAX_EVALUATION, Tuning};

pub(crate) use self::aims::steps_to_goal;
use self::army::Field;
pub(crate) use self::tables::Tables;
use self::two_player::{Balance, PawnsCache};
use crate::{ChessMove, Class, Paired, Position, Ruleset};

/// In plies, for games that have no limit.
const LONGEST_FADE: u32 = 1000;

#[derive(Clone)]
pub struct Derived<const W: usize> {
    pub tables: Arc<Tables<W>>,
    pawns: PawnsCache<W>,
}

impl<const W: usize> Derived<W> {
    #[inline(always)]
    fn is_heedless<S: Paired<W>>(&self) -> bool {
        S::VARIANT && self.tables.aims.as_ref().is_some_and(|aims| aims.ignores_hazards)
    }

    #[inline(always)]
    fn gain_by_aims<S: Paired<W>>(&self, position: &Position<W, S>, mv: ChessMove) -> Option<i32> {
        self.tables.aims.as_ref().filter(|_| S::VARIANT)?.gain(position, &self.tables, mv)
    }
}

impl<const W: usize, S: Paired<W>> Evaluated for Position<W, S> {
    type Evaluator = Derived<W>;
}

#[inline(always)]
fn faded<const W: usize>(position: &Position<W, impl Ruleset<W>>, evaluation: i32) -> i32 {
    let limit = position.quiet_limit().min(LONGEST_FADE);
    // Pawns that walk up and down put off the draw for ever, so a lead that only does that fades to nothing.
    let plies = position.quiet_plies().min(limit).max((position.idle_plies() / 2).min(2 * limit));
    evaluation - evaluation * plies as i32 / (2 * limit) as i32
}

impl<const W: usize, S: Paired<W>> Evaluator<Position<W, S>> for Derived<W> {
    fn new(position: &Position<W, S>) -> Self {
        Self::tuned(position, Tuning::USUAL)
    }

    fn tuned(position: &Position<W, S>, tuning: Tuning) -> Self {
        Self { tables: Arc::new(Tables::new(position, tuning)), pawns: PawnsCache::new() }
    }

    #[inline(always)]
    fn evaluate(&mut self, position: &Position<W, S>) -> i32 {
        position.rules().cpu.run(
            #[inline(always)]
            |isa| {
                let field = Field { position, tables: &self.tables, isa };
                two_player::balance(field, self.pawns.get(field)).score.clamp(-MAX_EVALUATION, MAX_EVALUATION)
            },
        )
    }

    #[inline(always)]
    fn prefetch(&self, position: &Position<W, S>) {
        self.pawns.prefetch(Field { position, tables: &self.tables, isa: Isa::BASELINE });
    }

    fn term_weights(&self, _: &Position<W, S>) -> Option<TermWeights> {
        Some(self.tables.term_weights.clone())
    }

    fn kind_values(&self) -> Vec<i32> {
        self.tables.kind_values()
    }

    fn trace(&self, position: &Position<W, S>) -> Option<Trace> {
        let field = Field { position, tables: &self.tables, isa: Isa::BASELINE };
        let Balance { accounts, phase, ending, .. } = two_player::balance(field, two_player::pawns(field));
        Some(Trace { accounts: accounts.into(), phase, ending })
    }

    #[inline(always)]
    fn fade(&self, position: &Position<W, S>, evaluation: i32) -> i32 {
        faded(position, evaluation)
    }

    #[inline(always)]
    fn gain(&self, position: &Position<W, S>, mv: Move) -> i32 {
        let (mv, worth) = (position.plain(mv), |piece| self.tables.worth(piece));
        if let Some(gain) = self.gain_by_aims(position, mv) {
            return gain;
        }
        let promotion = mv
            .promotion()
            .map_or(0, |_| worth(position.arrival(mv)) - worth(position.placement().at(mv.origin())));
        worth(position.victim(mv)) + worth(position.second_victim(mv)) + promotion
    }

    #[inline(always)]
    fn see_ge(&self, position: &Position<W, S>, mv: Move, threshold: i32) -> bool {
        // Such a move leaves nothing to take back.
        if let Some(gain) = self.gain_by_aims(position, position.plain(mv)) {
            return gain >= threshold;
        }
        position.rules().cpu.run(
            #[inline(always)]
            |_| {
                let (surplus, mv, us) =
                    (self.gain(position, mv) - threshold, position.plain(mv), position.turn());
                see::keeps(
                    position,
                    mv,
                    surplus,
                    #[inline(always)]
                    |piece| self.tables.kind(piece).worth,
                    #[inline(always)]
                    |theirs| position.aiming_at(if theirs { us.opponent() } else { us }, mv.target()),
                )
            },
        )
    }

    #[inline(always)]
    fn glance(&self, position: &Position<W, S>) -> impl Fn(Move) -> Glance {
        let armies =
            [position.turn(), position.turn().opponent()].map(|seat| position.placement().of_seat(seat));
        let armies = if self.is_heedless::<S>() { [Bitboard::EMPTY; 2] } else { armies };
        let glance = glance::at_moves(position, &self.tables, armies);
        let walls = self
            .tables
            .aims
            .as_ref()
            .filter(|_| position.has_follow_ups())
            .map(|_| aims::wall_scores(position));
        move |mv| {
            let Glance { score, exposure } = glance(mv);
            Glance { score: score + walls.as_ref().map_or(0, |score| score(position.split(mv).1)), exposure }
        }
    }

    #[inline(always)]
    fn exposure(&self, position: &Position<W, S>, mv: Move) -> usize {
        if self.is_heedless::<S>() {
            return 0;
        }
        position.rules().cpu.run(
            #[inline(always)]
            |_| glance::exposure(position, position.plain(mv)),
        )
    }

    #[inline(always)]
    fn risks_zugzwang(&self, position: &Position<W, S>) -> bool {
        let pieces = position.placement();
        S::VARIANT && self.tables.aims.as_ref().is_some_and(|aims| aims.has_zugzwang)
            || !pieces
                .of_seat(position.turn())
                .meets(pieces.of_class(Class::Plain) | pieces.of_class(Class::Special))
    }
}
