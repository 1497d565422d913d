//! The old team game: a mated army freezes or leaves, and a team loses when both its seats are mated.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::game::{Ending, Seat, Seats, Stage, Tactics};
use anyboard_definition::MatedArmy;

use super::{MultiPosition, Style};
use crate::generate::Sink;
use crate::position::MoveInfo;
use crate::{ChessMove, Class, Rules};

fn partner<const W: usize>(position: &MultiPosition<W>, seat: Seat) -> Seat {
    position.team(seat).after(seat)
}

/// The seats that have a place in the order of play.
#[inline(always)]
fn slots<const W: usize>(position: &MultiPosition<W>, mated: MatedArmy) -> Seats {
    if mated == MatedArmy::Removed { position.state.ruleset.active } else { position.tables().seats }
}

#[inline(always)]
fn user_of<const W: usize>(position: &MultiPosition<W>, slot: Seat, mated: MatedArmy) -> Seat {
    if mated == MatedArmy::Relieved && !position.state.ruleset.active.has(slot) {
        partner(position, slot)
    } else {
        slot
    }
}

#[inline(always)]
pub fn next_turn<const W: usize>(position: &MultiPosition<W>, mated: MatedArmy) -> Seat {
    user_of(position, slots(position, mated).after(position.state.ruleset.slot), mated)
}

#[inline(always)]
pub fn hand_over<const W: usize>(position: &mut MultiPosition<W>, info: Option<&MoveInfo>, mated: MatedArmy) {
    if let Some(info) = info {
        let suspects =
            if position.state.ruleset.may_leap { Bitboard::ALL } else { Bitboard::single(info.mv.target()) };
        position.state.ruleset.may_leap = meets_partner(position, suspects);
    }
    begin_turn(position, slots(position, mated).after(position.state.ruleset.slot), mated);
}

#[inline(always)]
pub fn begin_turn<const W: usize>(position: &mut MultiPosition<W>, mut slot: Seat, mated: MatedArmy) {
    loop {
        let seat = user_of(position, slot, mated);
        let can_move = can_move(position, seat);
        if can_move || !position.in_check() {
            let ruleset = &mut position.state.ruleset;
            (ruleset.active, ruleset.slot, ruleset.must_pass) = (ruleset.active.with(seat), slot, !can_move);
            return;
        }
        if mate(position, seat, mated) || mated == MatedArmy::Frozen {
            return;
        }
        if mated == MatedArmy::Removed {
            slot = position.state.ruleset.active.after(slot);
        }
    }
}

/// Gives a seat the move, frozen or not, and says whether it has one.
#[inline(always)]
fn can_move<const W: usize>(position: &mut MultiPosition<W>, seat: Seat) -> bool {
    position
        .give_move(seat, position.pieces_of(position.tables().seats.minus(position.state.ruleset.active)));
    position.state.ruleset.shields = shields(position);
    position.has_move()
}

/// Freezes or removes a mated army, and says whether that ends the game.
#[cold]
fn mate<const W: usize>(position: &mut MultiPosition<W>, seat: Seat, mated: MatedArmy) -> bool {
    let other = partner(position, seat);
    let mut is_over = !position.state.ruleset.active.has(other);
    position.state.ruleset.active = position.state.ruleset.active.without(seat);
    if mated == MatedArmy::Frozen {
        // The other may have been freed since its last turn.
        is_over = is_over && !can_move(position, other) && position.in_check();
        position.give_move(seat, Bitboard::EMPTY);
        (position.state.ruleset.must_pass, position.state.ruleset.shields) = (true, Bitboard::EMPTY);
    } else {
        position.remove_army(seat);
    }
    position.state.ruleset.ending = is_over.then_some(Ending::Checkmate);
    is_over
}

impl<const W: usize> MultiPosition<W> {
    #[inline(always)]
    pub(super) fn all_passed(&self) -> Option<Ending> {
        let Style::Partners(mated) = self.tables().style else { return None };
        (u32::from(self.state.ruleset.passes) >= slots(self, mated).len()).then_some(Ending::AllPassed)
    }
}

#[inline(always)]
fn partners_king<const W: usize>(position: &MultiPosition<W>) -> Option<Cell> {
    (position.pieces.of_seat(partner(position, position.state.turn)) & position.pieces.of_class(Class::Royal))
        .first()
}

/// The mover's pieces that are pinned to its partner's king. None is if that is in check already.
#[inline(always)]
fn shields<const W: usize>(position: &MultiPosition<W>) -> Bitboard<W> {
    let Some(king) = partners_king(position) else { return Bitboard::EMPTY };
    let threats = position.threats_by_call(king);
    if threats.in_check() { Bitboard::EMPTY } else { threats.pinned }
}

#[cold]
fn keeping_partner_safe<const W: usize>(position: &MultiPosition<W>, from: Cell) -> Bitboard<W> {
    let king = partners_king(position).filter(|_| position.state.ruleset.shields.has(from));
    king.map_or(Bitboard::ALL, |king| position.safe_targets(from, king, &position.threats_by_call(king)))
}

#[cold]
fn keeping_both_safe<const W: usize>(position: &MultiPosition<W>, from: Cell) -> Bitboard<W> {
    position.safe_targets(from, position.pieces.king(position.state.turn), &position.state.threats)
        & keeping_partner_safe(position, from)
}

/// The moves of the pieces that shield the partner's king, and the leaps.
#[inline(always)]
pub fn send_special_moves<const W: usize>(
    position: &MultiPosition<W>,
    stage: Stage,
    movers: Bitboard<W>,
    sink: &mut impl Sink<W>,
    isa: Isa,
) {
    for cell in movers & position.state.ruleset.shields {
        position.send_moves_within(
            stage,
            Bitboard::single(cell),
            keeping_partner_safe(position, cell),
            sink,
            isa,
        );
    }
    send_leaps(position, stage, movers, sink);
}

/// Whether "just ahead" is one cell for every pawn.
pub fn have_plain_pawns<const W: usize>(rules: &Rules<W>) -> bool {
    rules.pieces().filter(|piece| rules.class(piece.kind()) == Class::Pawn).all(|pawn| {
        rules.board().cells().all(|from| {
            let step = rules.step(pawn, from);
            rules
                .quiet_span(pawn, from)
                .into_iter()
                .all(|to| to == step || rules.quiet_route(pawn, from, to).cells.has(step))
        })
    })
}

pub fn steps_between<const W: usize>(rules: &Rules<W>) -> Vec<Bitboard<W>> {
    let mut steps = vec![Bitboard::EMPTY; rules.board().size()];
    for pawn in rules.pieces().filter(|piece| rules.class(piece.kind()) == Class::Pawn) {
        for from in rules.board().cells() {
            let to = rules.step(pawn, from);
            steps[from.index()] |= Bitboard::single(to);
            steps[to.index()] |= Bitboard::single(from);
        }
    }
    steps
}

/// Whether a pawn on one of these cells is a step away from a partner's.
#[inline(always)]
fn meets_partner<const W: usize>(position: &MultiPosition<W>, cells: Bitboard<W>) -> bool {
    let pawns = position.pieces.of_class(Class::Pawn);
    for cell in cells & pawns {
        let partners = position.pieces.of_seat(partner(position, position.pieces.at(cell).seat()));
        if position.tables().steps[cell.index()].meets(pawns & partners) {
            return true;
        }
    }
    false
}

/// A pawn may leap a partner's pawn just ahead of it, to the empty cell beyond.
#[inline(always)]
fn send_leaps<const W: usize>(
    position: &MultiPosition<W>,
    stage: Stage,
    movers: Bitboard<W>,
    sink: &mut impl Sink<W>,
) {
    let (pieces, rules, us) = (&position.pieces, &*position.rules, position.state.turn);
    let hurdles = pieces.of_class(Class::Pawn) & pieces.of_seat(partner(position, us));
    for from in movers & pieces.of_class(Class::Pawn) & pieces.of_seat(us) {
        let pawn = pieces.at(from);
        let ahead = rules.step(pawn, from);
        if !hurdles.has(ahead) {
            continue;
        }
        let to = rules.step(pawn, ahead);
        if !pieces.occupied().has(to) && keeping_both_safe(position, from).has(to) {
            position.send_choices(stage, pawn, ChessMove::new(from, to), false, sink);
        }
    }
}
