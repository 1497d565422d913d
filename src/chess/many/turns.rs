//! What the styles are made of: giving a seat the move, seeing if it has one, and putting a seat out.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::error::Error;
use anyboard_core::game::{Play, Seat, Seats, Tactics};
use anyboard_definition::FallenArmy;

use super::{FEW_SEATS, MultiPosition, Style};
use crate::Class;
use crate::make::{CHECK_KEYS, RULESET_KEYS};
use crate::position::MoveInfo;
use crate::rules::scramble;
use crate::threats::Threats;

impl<const W: usize> MultiPosition<W> {
    #[inline(always)]
    pub(super) fn pieces_of(&self, seats: Seats) -> Bitboard<W> {
        let mut pieces = Bitboard::EMPTY;
        for seat in seats {
            pieces |= self.pieces.of_seat(seat);
        }
        pieces
    }

    /// The seat that moves the pieces of a colour.
    #[inline(always)]
    pub fn commander(&self, colour: Seat) -> Seat {
        match self.tables().style {
            Style::Regicide { army: FallenArmy::TakenOver, .. } => {
                self.state.ruleset.holders[colour.index() % FEW_SEATS]
            }
            _ => colour,
        }
    }

    /// The pieces that these seats move.
    #[inline(always)]
    pub fn armies(&self, seats: Seats) -> Bitboard<W> {
        let mut colours = seats;
        for fallen in self.tables().seats.minus(self.state.ruleset.active) {
            if seats.has(self.commander(fallen)) {
                colours = colours.with(fallen);
            }
        }
        self.pieces_of(colours)
    }

    #[inline(always)]
    pub fn army(&self, seat: Seat) -> Bitboard<W> {
        self.armies(Seats::only(seat))
    }

    /// The seat and its partners.
    #[inline(always)]
    pub fn team(&self, seat: Seat) -> Seats {
        self.tables().teams[seat.index()]
    }

    /// Those of `pieces` that would attack `cell` on an empty board.
    #[inline(always)]
    pub fn aiming_among(&self, pieces: Bitboard<W>, cell: Cell) -> Bitboard<W> {
        let aiming = self.tables().origins.pieces(&self.pieces, Seat::new(0), cell) & pieces;
        // The merged table also has the cells from which other seats' pieces of the kind would attack.
        let plain = aiming & self.pieces.of_class(Class::Plain);
        plain | self.those_aiming_at(aiming ^ plain, cell)
    }

    /// The same, for a few pieces.
    #[inline(always)]
    pub(super) fn those_aiming_at(&self, pieces: Bitboard<W>, cell: Cell) -> Bitboard<W> {
        let mut aiming = pieces;
        for from in pieces {
            if !self.rules.aims_at(self.pieces.at(from), from, cell) {
                aiming ^= Bitboard::single(from);
            }
        }
        aiming
    }

    /// Those of `pieces` that attack another seat's king.
    #[inline(always)]
    pub(super) fn checkers_among(&self, pieces: Bitboard<W>, king: Cell) -> Bitboard<W> {
        self.rules.cpu.run(
            #[inline(always)]
            |_| {
                let aiming = if self.has_check() {
                    self.those_aiming_at(self.state.aimers & pieces, king)
                } else {
                    self.aiming_among(pieces, king)
                };
                let mut checkers = Bitboard::EMPTY;
                for from in aiming {
                    if self.gets_through(from, king, self.pieces.occupied()) {
                        checkers |= Bitboard::single(from);
                    }
                }
                checkers
            },
        )
    }

    /// The active enemies that attack a seat's king, if it has one.
    #[inline(always)]
    pub(super) fn checkers_of(&self, seat: Seat) -> Bitboard<W> {
        let Some(king) = (self.pieces.of_seat(seat) & self.pieces.of_class(Class::Royal)).first() else {
            return Bitboard::EMPTY;
        };
        self.checkers_among(self.pieces_of(self.state.ruleset.active.minus(self.team(seat))), king)
    }

    /// The seats whose kings stand on these cells, or to which the move may have opened a route.
    #[inline(always)]
    pub(super) fn kings_opened_by(&self, info: &MoveInfo, cells: Bitboard<W>) -> Seats {
        let opened =
            if info.mv.is_simple() { self.tables().behind[info.from.index()] } else { Bitboard::ALL };
        let mut seats = Seats::NONE;
        for king in (opened | cells) & self.pieces.of_class(Class::Royal) {
            seats = seats.with(self.pieces.at(king).seat());
        }
        seats
    }

    /// Gives a seat the move in a game with check, in which no active king and none of `immune` is prey.
    #[inline(always)]
    pub(super) fn give_move(&mut self, seat: Seat, immune: Bitboard<W>) {
        let team = self.team(seat);
        let friends = self.pieces.of_seat(seat) | self.pieces_of(team.without(seat));
        let foes = self.pieces.occupied()
            & !(friends | self.pieces_of(self.tables().seats.minus(self.state.ruleset.active)));
        let ruleset = &mut self.state.ruleset;
        (ruleset.slot, ruleset.own, ruleset.foes, ruleset.must_pass) =
            (seat, self.pieces.of_seat(seat), foes, false);
        ruleset.prey =
            self.pieces.occupied() & !(friends | immune | foes & self.pieces.of_class(Class::Royal));
        self.state.turn = seat;
        self.state.threats = if ruleset.ending.is_none() {
            self.threats_by_call(self.pieces.king(seat))
        } else {
            Threats::NONE
        };
    }

    /// Whether the mover has a legal move.
    #[inline(always)]
    pub(super) fn has_move(&self) -> bool {
        if !self.in_check() {
            // A pawn is the quickest to ask, and nearly always has one.
            let pawns = self.state.ruleset.own & self.pieces.of_class(Class::Pawn);
            for from in pawns
                & !(self.state.threats.pinned | self.state.double_step.takers | self.state.ruleset.shields)
            {
                if !self.pieces.occupied().has(self.rules.step(self.pieces.at(from), from)) {
                    return true;
                }
            }
        }
        self.count_moves() > 0
    }

    /// Puts a seat out for good.
    pub(super) fn retire(&mut self, seat: Seat) {
        let king = self.pieces.of_seat(seat) & self.pieces.of_class(Class::Royal);
        king.into_iter().for_each(|king| self.update_rights(king, king));
        let ruleset = &mut self.state.ruleset;
        ruleset.active = ruleset.active.without(seat);
        ruleset.double_steps.set(seat, None);
    }

    pub(super) fn remove_army(&mut self, seat: Seat) {
        self.take_snapshot();
        for cell in self.pieces.of_seat(seat) {
            self.remove(self.pieces.at(cell), cell);
        }
    }

    #[inline(always)]
    pub(super) fn refresh_key(&mut self) {
        let ruleset = &mut self.state.ruleset;
        let holders = u32::from_le_bytes(ruleset.holders.map(|seat| seat.index() as u8));
        // Each holder needs only two bits.
        let holders = u64::from((holders | holders >> 12) as u16);
        let bits = (ruleset.double_steps.bits() << 16 | holders) << 10
            | ruleset.active.bits() << 3
            | ruleset.slot.index() as u64;
        let key = scramble(RULESET_KEYS | bits)
            ^ u64::from_le_bytes(ruleset.checks).wrapping_mul(scramble(CHECK_KEYS));
        self.state.key ^= std::mem::replace(&mut ruleset.key, key) ^ key;
    }

    pub(super) fn seat_name(&self, seat: Seat) -> &str {
        &self.rules.description.seat(seat).name
    }

    /// For a position text: the seat that it gives the move must be playing.
    pub(super) fn check_mover(&self) -> Result<(), Error> {
        let ruleset = &self.state.ruleset;
        if ruleset.active == Seats::NONE {
            return Err(Error::Fen("every seat is out".into()));
        }
        if !ruleset.active.has(ruleset.slot) {
            return Err(Error::Fen(format!(
                "it is {}'s turn, but that seat is out",
                self.seat_name(ruleset.slot)
            )));
        }
        Ok(())
    }
}
