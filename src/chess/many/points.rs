//! Free-for-all, as played online: captures, checks and mates score, and the most points win.

use anyboard_core::board::Bitboard;
use anyboard_core::cpu::Isa;
use anyboard_core::game::{Description, Ending, ManySided, Seat, Seats, Tactics};
use anyboard_definition as definition;

use super::{FEW_SEATS, MultiPosition, Style};
use crate::Piece;
use crate::position::MoveInfo;
use crate::rules::{kind_named, kinds_named};

/// With more than two armies, a kind has a letter to itself.
const LETTERS: usize = 26;

#[derive(Debug)]
pub struct PointRules {
    /// By the kind captured.
    captures: [u16; LETTERS],
    /// By the kind moved, for two kings and for three.
    checks: [[u16; 2]; LETTERS],
    mate: u16,
    stalemate: u16,
    draw: u16,
}

impl PointRules {
    pub fn new(points: &definition::Points, description: &Description) -> Result<Self, String> {
        let definition::Points { mate, stalemate, draw, .. } = *points;
        let mut rules = Self { captures: [0; _], checks: [points.checks; _], mate, stalemate, draw };
        for (&letter, &worth) in &points.captures {
            rules.captures[kind_named(description, &letter.to_string())?.index()] = worth;
        }
        for kind in kinds_named(description, &points.cheap_checkers)? {
            rules.checks[kind.index()] = points.cheap_checks;
        }
        Ok(rules)
    }

    pub fn score<const W: usize>(&self, position: &MultiPosition<W>, seat: Seat, ending: Ending) -> f64 {
        let has_drawn = ending != Ending::LastSeat && position.state.ruleset.active.has(seat);
        f64::from(position.points(seat)) + f64::from(if has_drawn { self.draw } else { 0 })
    }
}

impl<const W: usize> MultiPosition<W> {
    /// The points for capturing a piece: none if it is dead, or the game has no points.
    #[inline(always)]
    pub fn bounty(&self, piece: Piece) -> u16 {
        self.rate(|rules| {
            if self.state.ruleset.active.has(piece.seat()) { rules.captures[piece.kind().index()] } else { 0 }
        })
    }

    #[inline(always)]
    fn rate(&self, pick: impl FnOnce(&PointRules) -> u16) -> u16 {
        if let Style::Points(rules) = &self.tables().style { pick(rules) } else { 0 }
    }

    #[inline(always)]
    fn award(&mut self, seat: Seat, points: u16) {
        let total = &mut self.state.ruleset.points[seat.index() % FEW_SEATS];
        *total = total.saturating_add(points);
    }

    /// If the text is a step by a dead king, makes it, outside the order of play, and returns its seat.
    pub(super) fn let_dead_king_walk(&mut self, text: &str) -> Option<Seat> {
        let (from, to, _) = self.view().read_leg(text)?;
        let (king, victim) = (self.pieces.at(from), self.pieces.at(to));
        let kings = self.pieces.of_kind(self.rules.king);
        let is_dead_king = kings.has(from) && !self.state.ruleset.active.has(king.seat());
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
        self.state.ruleset.double_steps.end_on(to);
        self.survey_kings(self.state.ruleset.active, self.state.turn);
        begin_turn(self, self.state.turn);
        self.refresh_key();
        Some(king.seat())
    }

    /// The kings whose attackers a move may have changed. Mostly there are none.
    #[inline(always)]
    fn kings_touched_by(&self, info: &MoveInfo) -> Seats {
        let (ruleset, to) = (&self.state.ruleset, info.mv.target());
        if ruleset.checkers != [Seats::NONE; FEW_SEATS] {
            return ruleset.active;
        }
        self.kings_opened_by(info, self.rules.attack_span(self.pieces.at(to), to)).and(ruleset.active)
    }

    /// Notes which seats attack each of these kings, and returns the kings that `mover` newly attacks.
    #[inline(always)]
    pub(super) fn survey_kings(&mut self, kings: Seats, mover: Seat) -> u32 {
        let (active, mut newly_checked) = (self.pieces_of(self.state.ruleset.active), 0);
        for seat in kings {
            let mut checkers = Seats::NONE;
            for from in self.checkers_among(active & !self.pieces.of_seat(seat), self.pieces.king(seat)) {
                checkers = checkers.with(self.pieces.at(from).seat());
            }
            let before =
                std::mem::replace(&mut self.state.ruleset.checkers[seat.index() % FEW_SEATS], checkers);
            newly_checked += u32::from(checkers.minus(before).has(mover));
        }
        newly_checked
    }
}

#[inline(always)]
pub fn hand_over<const W: usize>(position: &mut MultiPosition<W>, info: Option<&MoveInfo>, isa: Isa) {
    let mover = position.state.turn;
    position.update_double_steps(info);
    position.state.ruleset.checkers[mover.index() % FEW_SEATS] = Seats::NONE;
    if let Some(info) = info {
        if let Some(piece) = info.captured() {
            position.award(mover, position.bounty(piece));
            if piece.kind() == position.rules.king && position.state.ruleset.active.has(piece.seat()) {
                position.retire(piece.seat());
            }
        }
        let touched = position.kings_touched_by(info).without(mover);
        let kings = if touched == Seats::NONE {
            0
        } else {
            isa.run(
                #[inline(always)]
                |_| position.survey_kings(touched, mover),
            ) as usize
        };
        if kings >= 2 {
            position.award(
                mover,
                position.rate(|rules| rules.checks[info.moved.kind().index()][(kings - 2).min(1)]),
            );
        }
        if position.state.ruleset.checkers != [Seats::NONE; FEW_SEATS] {
            isa.run(
                #[inline(always)]
                |_| find_mates(position, mover),
            );
        }
    }
    begin_turn(position, position.state.ruleset.active.after(mover));
}

/// A last seat that is only level with the best scores a mate, so that it shares nothing with those who left.
pub fn leave<const W: usize>(position: &mut MultiPosition<W>, seat: Seat, next: Seat) {
    position.retire(seat);
    position.survey_kings(position.state.ruleset.active, next);
    begin_turn(position, next);
    let best = position.tables().seats.without(next).into_iter().map(|other| position.points(other)).max();
    if position.state.ruleset.active == Seats::only(next) && best == Some(position.points(next)) {
        position.award(next, position.rate(|rules| rules.mate));
    }
}

#[inline(always)]
fn give_move<const W: usize>(position: &mut MultiPosition<W>, seat: Seat) {
    position.give_move(seat, Bitboard::EMPTY);
    let ruleset = &mut position.state.ruleset;
    ruleset.exposed = Seats::NONE;
    if ruleset.checkers != [Seats::NONE; FEW_SEATS] {
        let is_exposed = |other: &Seat| ruleset.checkers[other.index() % FEW_SEATS].has(seat);
        ruleset.exposed = ruleset.active.into_iter().filter(is_exposed).collect();
    }
}

/// Each seat in check is tested as if it were to move.
#[inline(always)]
fn find_mates<const W: usize>(position: &mut MultiPosition<W>, mover: Seat) {
    let mut waiting = position.state.ruleset.active.without(mover);
    while waiting != Seats::NONE {
        let seat = waiting.after(mover);
        waiting = waiting.without(seat);
        if position.state.ruleset.checkers[seat.index() % FEW_SEATS] != Seats::NONE {
            give_move(position, seat);
            if position.in_check() && !position.has_move() {
                position.award(mover, position.rate(|rules| rules.mate));
                position.retire(seat);
            }
        }
    }
}

#[inline(always)]
pub fn begin_turn<const W: usize>(position: &mut MultiPosition<W>, mut seat: Seat) {
    loop {
        let is_alone = position.state.ruleset.active.len() == 1;
        position.state.ruleset.ending = is_alone.then_some(Ending::LastSeat);
        give_move(position, seat);
        if is_alone || position.has_move() {
            return;
        }
        if !position.in_check() {
            position.award(seat, position.rate(|rules| rules.stalemate));
        }
        position.retire(seat);
        seat = position.state.ruleset.active.after(seat);
    }
}
