//! What the styles are made of: giving a seat the move, seeing if it has one, and putting a seat out.

use anyboard_core::board::{Bits, Cell};
use anyboard_core::error::Error;
use anyboard_core::game::{Play, Seat, Seats, Tactics};

use super::{FEW_SEATS, Party, Style};
use crate::Class;
use crate::definition::FallenArmy;
use crate::make::SEATING_KEYS;
use crate::position::Deed;
use crate::rules::scramble;
use crate::threats::Threats;

impl<const W: usize> Party<W> {
    #[inline(always)]
    pub(super) fn men_of(&self, seats: Seats) -> Bits<W> {
        let mut men = Bits::EMPTY;
        for seat in seats {
            men |= self.men.of_seat(seat);
        }
        men
    }

    /// The seat that moves the men of a colour.
    #[inline(always)]
    pub fn commander(&self, colour: Seat) -> Seat {
        match self.tables().style {
            Style::Regicide { army: FallenArmy::TakenOver, .. } => {
                self.state.seating.holders[colour.index() % FEW_SEATS]
            }
            _ => colour,
        }
    }

    /// The men that these seats move.
    #[inline(always)]
    pub fn armies(&self, seats: Seats) -> Bits<W> {
        let mut colours = seats;
        for fallen in self.tables().seats.minus(self.state.seating.active) {
            if seats.has(self.commander(fallen)) {
                colours = colours.with(fallen);
            }
        }
        self.men_of(colours)
    }

    #[inline(always)]
    pub fn army(&self, seat: Seat) -> Bits<W> {
        self.armies(Seats::only(seat))
    }

    /// The seat and its partners.
    #[inline(always)]
    pub fn team(&self, seat: Seat) -> Seats {
        self.tables().teams[seat.index()]
    }

    #[inline(always)]
    pub fn points(&self, seat: Seat) -> u16 {
        self.state.seating.points[seat.index() % FEW_SEATS]
    }

    /// Those of `men` that would attack `cell` on an empty board.
    #[inline(always)]
    pub fn aiming_among(&self, men: Bits<W>, cell: Cell) -> Bits<W> {
        let mut aiming = self.tables().origins.men(&self.men, Seat::new(0), cell) & men;
        // The merged table also has the cells from which other seats' men of the kind would attack.
        for from in aiming & !self.men.of_class(Class::Plain) {
            if !self.rules.aims_at(self.men.at(from), from, cell) {
                aiming = aiming.without(from);
            }
        }
        aiming
    }

    #[inline(always)]
    pub(super) fn attackers_among(&self, men: Bits<W>, cell: Cell) -> Bits<W> {
        let mut attackers = Bits::EMPTY;
        for from in self.aiming_among(men, cell) {
            if self.gets_through(from, cell, self.men.occupied()) {
                attackers |= Bits::single(from);
            }
        }
        attackers
    }

    /// The active enemies that attack a seat's king, if it has one.
    #[inline(always)]
    pub(super) fn checkers_of(&self, seat: Seat) -> Bits<W> {
        let Some(king) = (self.men.of_seat(seat) & self.men.of_class(Class::Royal)).first() else {
            return Bits::EMPTY;
        };
        self.attackers_among(self.men_of(self.state.seating.active.minus(self.team(seat))), king)
    }

    /// The seats whose kings stand on these cells, or to which the move may have opened a route.
    #[inline(always)]
    pub(super) fn kings_opened_by(&self, deed: &Deed, cells: Bits<W>) -> Seats {
        let opened = if deed.mv.is_simple() { self.tables().behind[deed.from.index()] } else { Bits::ALL };
        let mut seats = Seats::NONE;
        for king in (opened | cells) & self.men.of_class(Class::Royal) {
            seats = seats.with(self.men.at(king).seat());
        }
        seats
    }

    /// Gives a seat the move in a game with check, in which no active king and none of `immune` is prey.
    #[inline(always)]
    pub(super) fn give_move(&mut self, seat: Seat, immune: Bits<W>) {
        let team = self.team(seat);
        let friends = self.men.of_seat(seat) | self.men_of(team.without(seat));
        let foes = self.men.occupied()
            & !(friends | self.men_of(self.tables().seats.minus(self.state.seating.active)));
        let seating = &mut self.state.seating;
        (seating.slot, seating.own, seating.foes, seating.must_pass) =
            (seat, self.men.of_seat(seat), foes, false);
        seating.prey = self.men.occupied() & !(friends | immune | foes & self.men.of_class(Class::Royal));
        self.state.turn = seat;
        self.state.threats = if seating.ending.is_none() { self.find_threats() } else { Threats::NONE };
    }

    /// Whether the mover has a legal move.
    #[inline(always)]
    pub(super) fn has_move(&self) -> bool {
        if !self.in_check() {
            // A foot soldier is the quickest to ask, and nearly always has one.
            let soldiers = self.state.seating.own & self.men.of_class(Class::Foot);
            for from in
                soldiers & !(self.state.threats.pinned | self.state.run.takers | self.state.seating.shields)
            {
                if !self.men.occupied().has(self.rules.step(self.men.at(from), from)) {
                    return true;
                }
            }
        }
        self.count_moves() > 0
    }

    /// Puts a seat out for good.
    pub(super) fn retire(&mut self, seat: Seat) {
        let king = self.men.of_seat(seat) & self.men.of_class(Class::Royal);
        king.into_iter().for_each(|king| self.update_rights(king, king));
        let seating = &mut self.state.seating;
        seating.active = seating.active.without(seat);
        seating.runs.get_mut(seat.index()).map(Option::take);
    }

    pub(super) fn remove_army(&mut self, seat: Seat) {
        self.snapshots.push((self.history.len(), self.men.clone()));
        for cell in self.men.of_seat(seat) {
            self.remove(self.men.at(cell), cell);
        }
    }

    #[inline(always)]
    pub(super) fn refresh_key(&mut self) {
        let seating = &mut self.state.seating;
        let mut bits = seating.active.bits() << 3 | seating.slot.index() as u64;
        for seat in 0..FEW_SEATS {
            let passed = seating.runs[seat].map_or(0, |run| run.passed.index() + 1);
            bits = bits << 11 | (passed << 2 | seating.holders[seat].index()) as u64;
        }
        let key = scramble(SEATING_KEYS | bits);
        self.state.key ^= std::mem::replace(&mut seating.key, key) ^ key;
    }

    pub(super) fn seat_name(&self, seat: Seat) -> &str {
        &self.rules.description.seat(seat).name
    }

    /// For a position text: the seat that it gives the move must be playing.
    pub(super) fn check_mover(&self) -> Result<(), Error> {
        let seating = &self.state.seating;
        if seating.active == Seats::NONE {
            return Err(Error::Fen("every seat is out".into()));
        }
        if !seating.active.has(seating.slot) {
            return Err(Error::Fen(format!(
                "it is {}'s turn, but that seat is out",
                self.seat_name(seating.slot)
            )));
        }
        Ok(())
    }
}
