//! Free-for-all, as played online: captures, checks and mates score, and the most points win.

use anyboard_core::board::Bits;
use anyboard_core::cpu::Isa;
use anyboard_core::game::{Description, Ending, ManySided, Seat, Seats, Tactics};

use super::{FEW_SEATS, Party, Style};
use crate::piece::MAX_KINDS;
use crate::position::Deed;
use crate::rules::{kind_named, kinds_named};
use crate::{Piece, definition};

#[derive(Debug)]
pub struct PointRules {
    /// By the kind captured.
    captures: [u16; MAX_KINDS],
    /// By the kind moved, for two kings and for three.
    checks: [[u16; 2]; MAX_KINDS],
    mate: u16,
    stalemate: u16,
    draw: u16,
}

impl PointRules {
    pub fn new(points: &definition::Points, description: &Description) -> Result<Self, String> {
        let definition::Points { mate, stalemate, draw, .. } = *points;
        let mut rules =
            Self { captures: [0; MAX_KINDS], checks: [points.checks; MAX_KINDS], mate, stalemate, draw };
        for (&letter, &worth) in &points.captures {
            rules.captures[kind_named(description, &letter.to_string())?.index()] = worth;
        }
        for kind in kinds_named(description, &points.cheap_checkers)? {
            rules.checks[kind.index()] = points.cheap_checks;
        }
        Ok(rules)
    }

    pub fn score<const W: usize>(&self, party: &Party<W>, seat: Seat, ending: Ending) -> f64 {
        let has_drawn = ending != Ending::LastSeat && party.state.seating.active.has(seat);
        f64::from(party.points(seat)) + f64::from(if has_drawn { self.draw } else { 0 })
    }
}

impl<const W: usize> Party<W> {
    /// The points for capturing a man: none if it is dead, or the game has no points.
    #[inline(always)]
    pub fn bounty(&self, man: Piece) -> u16 {
        self.rate(|rules| {
            if self.state.seating.active.has(man.seat()) { rules.captures[man.kind().index()] } else { 0 }
        })
    }

    #[inline(always)]
    fn rate(&self, pick: impl FnOnce(&PointRules) -> u16) -> u16 {
        if let Style::Points(rules) = &self.tables().style { pick(rules) } else { 0 }
    }

    #[inline(always)]
    fn award(&mut self, seat: Seat, points: u16) {
        let total = &mut self.state.seating.points[seat.index() % FEW_SEATS];
        *total = total.saturating_add(points);
    }

    /// If the text is a step by a dead king, makes it, outside the order of play, and returns its seat.
    pub(super) fn let_dead_king_walk(&mut self, text: &str) -> Option<Seat> {
        let (from, to, _) = self.read_leg(text)?;
        let (king, victim) = (self.men.at(from), self.men.at(to));
        let kings = self.men.of_kind(self.rules.king);
        let is_dead_king = kings.has(from) && !self.state.seating.active.has(king.seat());
        if !(self.is_won_on_points() && is_dead_king && (self.rules.attack_span(king, from) & !kings).has(to))
        {
            return None;
        }
        if victim != Piece::NONE {
            self.remove(victim, to);
        }
        self.remove(king, from);
        self.put(king, to);
        self.update_rights(from, to);
        self.state.seating.runs.iter_mut().for_each(|run| *run = run.filter(|run| run.to != to));
        self.survey_kings(self.state.seating.active, self.state.turn);
        begin_turn(self, self.state.turn);
        self.refresh_key();
        Some(king.seat())
    }

    /// The kings whose attackers a move may have changed. Mostly there are none.
    #[inline(always)]
    fn kings_touched_by(&self, deed: &Deed) -> Seats {
        let (seating, to) = (&self.state.seating, deed.mv.target());
        if seating.checkers != [Seats::NONE; FEW_SEATS] {
            return seating.active;
        }
        self.kings_opened_by(deed, self.rules.attack_span(self.men.at(to), to)).and(seating.active)
    }

    /// Notes which seats attack each of these kings, and returns the kings that `mover` newly attacks.
    #[inline(always)]
    pub(super) fn survey_kings(&mut self, kings: Seats, mover: Seat) -> u32 {
        let (active, mut newly_checked) = (self.men_of(self.state.seating.active), 0);
        for seat in kings {
            let mut checkers = Seats::NONE;
            for from in self.attackers_among(active & !self.men.of_seat(seat), self.men.king(seat)) {
                checkers = checkers.with(self.men.at(from).seat());
            }
            let before =
                std::mem::replace(&mut self.state.seating.checkers[seat.index() % FEW_SEATS], checkers);
            newly_checked += u32::from(checkers.minus(before).has(mover));
        }
        newly_checked
    }
}

#[inline(always)]
pub fn hand_over<const W: usize>(party: &mut Party<W>, deed: Option<&Deed>, isa: Isa) {
    let mover = party.state.turn;
    party.update_runs(deed);
    party.state.seating.checkers[mover.index() % FEW_SEATS] = Seats::NONE;
    if let Some(deed) = deed {
        if let Some(man) = deed.captured() {
            party.award(mover, party.bounty(man));
            if man.kind() == party.rules.king && party.state.seating.active.has(man.seat()) {
                party.retire(man.seat());
            }
        }
        let touched = party.kings_touched_by(deed).without(mover);
        let kings = if touched == Seats::NONE {
            0
        } else {
            isa.run(
                #[inline(always)]
                |_| party.survey_kings(touched, mover),
            ) as usize
        };
        if kings >= 2 {
            party.award(
                mover,
                party.rate(|rules| rules.checks[deed.moved.kind().index()][(kings - 2).min(1)]),
            );
        }
        if party.state.seating.checkers != [Seats::NONE; FEW_SEATS] {
            isa.run(
                #[inline(always)]
                |_| find_mates(party, mover),
            );
        }
    }
    begin_turn(party, party.state.seating.active.after(mover));
}

/// A last seat that is only level with the best scores a mate, so that it shares nothing with those who left.
pub fn leave<const W: usize>(party: &mut Party<W>, seat: Seat, next: Seat) {
    party.retire(seat);
    party.survey_kings(party.state.seating.active, next);
    begin_turn(party, next);
    let best = party.tables().seats.without(next).into_iter().map(|other| party.points(other)).max();
    if party.state.seating.active == Seats::only(next) && best == Some(party.points(next)) {
        party.award(next, party.rate(|rules| rules.mate));
    }
}

#[inline(always)]
fn give_move<const W: usize>(party: &mut Party<W>, seat: Seat) {
    party.give_move(seat, Bits::EMPTY);
    let seating = &mut party.state.seating;
    seating.exposed = Seats::NONE;
    if seating.checkers != [Seats::NONE; FEW_SEATS] {
        let is_exposed = |other: &Seat| seating.checkers[other.index() % FEW_SEATS].has(seat);
        seating.exposed = seating.active.into_iter().filter(is_exposed).collect();
    }
}

/// Each seat in check is tested as if it were to move.
#[inline(always)]
fn find_mates<const W: usize>(party: &mut Party<W>, mover: Seat) {
    let mut waiting = party.state.seating.active.without(mover);
    while waiting != Seats::NONE {
        let seat = waiting.after(mover);
        waiting = waiting.without(seat);
        if party.state.seating.checkers[seat.index() % FEW_SEATS] != Seats::NONE {
            give_move(party, seat);
            if party.in_check() && !party.has_move() {
                party.award(mover, party.rate(|rules| rules.mate));
                party.retire(seat);
            }
        }
    }
}

#[inline(always)]
pub fn begin_turn<const W: usize>(party: &mut Party<W>, mut seat: Seat) {
    loop {
        let is_alone = party.state.seating.active.len() == 1;
        party.state.seating.ending = is_alone.then_some(Ending::LastSeat);
        give_move(party, seat);
        if is_alone || party.has_move() {
            return;
        }
        if !party.in_check() {
            party.award(seat, party.rate(|rules| rules.stalemate));
        }
        party.retire(seat);
        seat = party.state.seating.active.after(seat);
    }
}
