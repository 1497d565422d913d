//! Two teams, as played online: the first mate or captured king decides.

use anyboard_core::board::Bits;
use anyboard_core::game::{Ending, Seat, Seats};

use super::Party;
use crate::position::Deed;

#[inline(always)]
pub fn hand_over<const W: usize>(party: &mut Party<W>, deed: Option<&Deed>) {
    party.update_runs(deed);
    if let Some(king) = deed.and_then(Deed::captured).filter(|man| man.kind() == party.rules.king) {
        party.retire(king.seat());
    }
    let mover = party.state.turn;
    let opened = deed.map_or(Seats::NONE, |deed| party.kings_opened_by(deed, Bits::EMPTY));
    // The seat that has just moved has seen to its king.
    party.state.seating.uncovered = party.state.seating.uncovered.or(opened).without(mover);
    begin_turn(party, party.tables().seats.after(mover));
}

#[inline(always)]
pub fn begin_turn<const W: usize>(party: &mut Party<W>, seat: Seat) {
    let is_over = party.state.seating.active != party.tables().seats;
    party.state.seating.ending = is_over.then_some(Ending::KingCaptured);
    party.give_move(seat, Bits::EMPTY);
    party.state.seating.exposed = party.state.seating.uncovered.minus(party.team(seat));
}

pub fn score<const W: usize>(party: &Party<W>, seat: Seat, ending: Ending) -> f64 {
    let team = party.team(seat);
    match ending {
        Ending::Checkmate => f64::from(!team.has(party.state.turn)),
        Ending::KingCaptured => f64::from(team.minus(party.state.seating.active) == Seats::NONE),
        _ => 0.5,
    }
}
