//! Two teams, as played online: the first mate or captured king decides.

use anyboard_core::board::Bitboard;
use anyboard_core::game::{Ending, Seat, Seats};

use super::MultiPosition;
use crate::position::MoveInfo;

#[inline(always)]
pub fn hand_over<const W: usize>(position: &mut MultiPosition<W>, info: Option<&MoveInfo>) {
    position.update_double_steps(info);
    if let Some(king) = info.and_then(MoveInfo::captured).filter(|piece| piece.kind() == position.rules.king)
    {
        position.retire(king.seat());
    }
    let mover = position.state.turn;
    let opened = info.map_or(Seats::NONE, |info| position.kings_opened_by(info, Bitboard::EMPTY));
    // The seat that has just moved has seen to its king.
    position.state.ruleset.uncovered = position.state.ruleset.uncovered.or(opened).without(mover);
    begin_turn(position, position.tables().seats.after(mover));
}

#[inline(always)]
pub fn begin_turn<const W: usize>(position: &mut MultiPosition<W>, seat: Seat) {
    let is_over = position.state.ruleset.active != position.tables().seats;
    position.state.ruleset.ending = is_over.then_some(Ending::KingCaptured);
    position.give_move(seat, Bitboard::EMPTY);
    position.state.ruleset.exposed = position.state.ruleset.uncovered.minus(position.team(seat));
}

pub fn score<const W: usize>(position: &MultiPosition<W>, seat: Seat, ending: Ending) -> f64 {
    let team = position.team(seat);
    match ending {
        Ending::Checkmate => f64::from(!team.has(position.state.turn)),
        Ending::KingCaptured => f64::from(team.minus(position.state.ruleset.active) == Seats::NONE),
        _ => 0.5,
    }
}
