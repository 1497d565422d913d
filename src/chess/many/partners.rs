//! The old team game: a mated army freezes or leaves, and a team loses when both its seats are mated.

use anyboard_core::board::{Bits, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::game::{Ending, Seat, Seats, Stage, Tactics};

use super::{Party, Style};
use crate::definition::MatedArmy;
use crate::generate::Sink;
use crate::position::Deed;
use crate::{ChessMove, Class, Rules};

fn partner<const W: usize>(party: &Party<W>, seat: Seat) -> Seat {
    party.team(seat).after(seat)
}

/// The seats that have a place in the order of play.
#[inline(always)]
fn slots<const W: usize>(party: &Party<W>, mated: MatedArmy) -> Seats {
    if mated == MatedArmy::Removed { party.state.seating.active } else { party.tables().seats }
}

#[inline(always)]
fn user_of<const W: usize>(party: &Party<W>, slot: Seat, mated: MatedArmy) -> Seat {
    if mated == MatedArmy::Relieved && !party.state.seating.active.has(slot) {
        partner(party, slot)
    } else {
        slot
    }
}

#[inline(always)]
pub fn next_turn<const W: usize>(party: &Party<W>, mated: MatedArmy) -> Seat {
    user_of(party, slots(party, mated).after(party.state.seating.slot), mated)
}

#[inline(always)]
pub fn hand_over<const W: usize>(party: &mut Party<W>, deed: Option<&Deed>, mated: MatedArmy) {
    if let Some(deed) = deed {
        let suspects = if party.state.seating.may_leap { Bits::ALL } else { Bits::single(deed.mv.target()) };
        party.state.seating.may_leap = meets_partner(party, suspects);
    }
    begin_turn(party, slots(party, mated).after(party.state.seating.slot), mated);
}

#[inline(always)]
pub fn begin_turn<const W: usize>(party: &mut Party<W>, mut slot: Seat, mated: MatedArmy) {
    loop {
        let seat = user_of(party, slot, mated);
        let can_move = can_move(party, seat);
        if can_move || !party.in_check() {
            let seating = &mut party.state.seating;
            (seating.active, seating.slot, seating.must_pass) = (seating.active.with(seat), slot, !can_move);
            return;
        }
        if mate(party, seat, mated) || mated == MatedArmy::Frozen {
            return;
        }
        if mated == MatedArmy::Removed {
            slot = party.state.seating.active.after(slot);
        }
    }
}

/// Gives a seat the move, frozen or not, and says whether it has one.
#[inline(always)]
fn can_move<const W: usize>(party: &mut Party<W>, seat: Seat) -> bool {
    party.give_move(seat, party.men_of(party.tables().seats.minus(party.state.seating.active)));
    party.state.seating.shields = shields(party);
    party.has_move()
}

/// Freezes or removes a mated army, and says whether that ends the game.
#[cold]
fn mate<const W: usize>(party: &mut Party<W>, seat: Seat, mated: MatedArmy) -> bool {
    let other = partner(party, seat);
    let mut is_over = !party.state.seating.active.has(other);
    party.state.seating.active = party.state.seating.active.without(seat);
    if mated == MatedArmy::Frozen {
        // The other may have been freed since its last turn.
        is_over = is_over && !can_move(party, other) && party.in_check();
        party.give_move(seat, Bits::EMPTY);
        (party.state.seating.must_pass, party.state.seating.shields) = (true, Bits::EMPTY);
    } else {
        party.remove_army(seat);
    }
    party.state.seating.ending = is_over.then_some(Ending::Checkmate);
    is_over
}

impl<const W: usize> Party<W> {
    #[inline(always)]
    pub(super) fn all_passed(&self) -> Option<Ending> {
        let Style::Partners(mated) = self.tables().style else { return None };
        (u32::from(self.state.seating.passes) >= slots(self, mated).len()).then_some(Ending::AllPassed)
    }
}

#[inline(always)]
fn partners_king<const W: usize>(party: &Party<W>) -> Option<Cell> {
    (party.men.of_seat(partner(party, party.state.turn)) & party.men.of_class(Class::Royal)).first()
}

/// The mover's men that are pinned to its partner's king. None is if that is in check already.
#[inline(always)]
fn shields<const W: usize>(party: &Party<W>) -> Bits<W> {
    let Some(king) = partners_king(party) else { return Bits::EMPTY };
    let threats = party.threats_to(king);
    if threats.in_check() { Bits::EMPTY } else { threats.pinned }
}

#[cold]
fn keeping_partner_safe<const W: usize>(party: &Party<W>, from: Cell) -> Bits<W> {
    let king = partners_king(party).filter(|_| party.state.seating.shields.has(from));
    king.map_or(Bits::ALL, |king| party.safe_targets(from, king, &party.threats_to(king)))
}

/// The moves of the men that shield the partner's king, and the leaps.
#[inline(always)]
pub fn send_special_moves<const W: usize>(
    party: &Party<W>,
    stage: Stage,
    movers: Bits<W>,
    sink: &mut impl Sink<W>,
    isa: Isa,
) {
    for cell in movers & party.state.seating.shields {
        let within = keeping_partner_safe(party, cell);
        isa.run(
            #[inline(always)]
            |isa| party.send_ordinary_moves(stage, Bits::single(cell), within, sink, isa),
        );
    }
    send_leaps(party, stage, movers, sink);
}

/// Whether "just ahead" is one cell for every foot soldier.
pub fn have_plain_pawns<const W: usize>(rules: &Rules<W>) -> bool {
    rules.pieces().filter(|piece| rules.class(piece.kind()) == Class::Foot).all(|pawn| {
        rules.board().cells().all(|from| {
            let step = rules.step(pawn, from);
            rules
                .quiet_span(pawn, from)
                .into_iter()
                .all(|to| to == step || rules.quiet_route(pawn, from, to).cells.has(step))
        })
    })
}

pub fn steps_between<const W: usize>(rules: &Rules<W>) -> Vec<Bits<W>> {
    let mut steps = vec![Bits::EMPTY; rules.board().size()];
    for pawn in rules.pieces().filter(|piece| rules.class(piece.kind()) == Class::Foot) {
        for from in rules.board().cells() {
            let to = rules.step(pawn, from);
            steps[from.index()] |= Bits::single(to);
            steps[to.index()] |= Bits::single(from);
        }
    }
    steps
}

/// Whether a pawn on one of these cells is a step away from a partner's.
#[inline(always)]
fn meets_partner<const W: usize>(party: &Party<W>, cells: Bits<W>) -> bool {
    let pawns = party.men.of_class(Class::Foot);
    for cell in cells & pawns {
        let partners = party.men.of_seat(partner(party, party.men.at(cell).seat()));
        if party.tables().steps[cell.index()].meets(pawns & partners) {
            return true;
        }
    }
    false
}

/// A pawn may leap a partner's pawn just ahead of it, to the empty cell beyond.
#[inline(always)]
fn send_leaps<const W: usize>(party: &Party<W>, stage: Stage, movers: Bits<W>, sink: &mut impl Sink<W>) {
    let (men, rules, us) = (&party.men, &*party.rules, party.state.turn);
    let hurdles = men.of_class(Class::Foot) & men.of_seat(partner(party, us));
    for from in movers & men.of_class(Class::Foot) & men.of_seat(us) {
        let pawn = men.at(from);
        let ahead = rules.step(pawn, from);
        if !hurdles.has(ahead) {
            continue;
        }
        let to = rules.step(pawn, ahead);
        let safe =
            party.safe_targets(from, men.king(us), &party.state.threats) & keeping_partner_safe(party, from);
        if (safe & !men.occupied()).has(to) {
            party.send_choices(stage, pawn, ChessMove::new(from, to), false, sink);
        }
    }
}
