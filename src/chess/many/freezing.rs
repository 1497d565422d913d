//! Space Chess for many: a seat that is mated at its turn freezes, and the last one left wins.

use std::sync::Arc;

use anyboard_core::board::Cell;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Ending, Seat, Seats, Tactics};
use anyboard_core::sort::sort_by_key;

use super::{MultiPosition, Multiplayer};
use crate::fen::{Fields, seat_letters};
use crate::position::MoveInfo;
use crate::{Class, Position, Rules};

#[inline(always)]
pub fn hand_over<const W: usize>(position: &mut MultiPosition<W>, info: Option<&MoveInfo>) {
    let next = position.state.ruleset.active.after(position.state.turn);
    begin_turn(position, next, position.pawn_push(info));
}

#[inline(always)]
fn begin_turn<const W: usize>(
    position: &mut MultiPosition<W>,
    mut seat: Seat,
    pawn_push: Option<(Cell, Cell)>,
) {
    loop {
        position.give_move(seat, position.pieces.of_class(Class::Royal));
        if let Some((from, to)) = pawn_push {
            position.forget_double_step();
            position.note_double_step(from, to);
        }
        if position.has_move() {
            return;
        }
        match (position.state.ruleset.active.len() > 2, position.in_check()) {
            (true, true) => freeze(position, seat),
            (true, false) => return position.state.ruleset.must_pass = true,
            (false, true) => return position.state.ruleset.ending = Some(Ending::Checkmate),
            (false, false) => return position.state.ruleset.ending = Some(Ending::Stalemate),
        }
        seat = position.state.ruleset.active.after(seat);
    }
}

/// `next` is the seat to move afterwards. It may take the last double step en passant.
pub fn leave<const W: usize>(position: &mut MultiPosition<W>, seat: Seat, next: Seat) {
    freeze(position, seat);
    let step = position.state.double_step;
    position.forget_double_step();
    if position.state.ruleset.active.len() == 1 {
        position.state.ruleset.ending = Some(Ending::LastSeat);
        return position.give_move(next, position.pieces.of_class(Class::Royal));
    }
    let pawn_push = (step.from != step.to).then_some((step.from, step.to));
    begin_turn(position, next, pawn_push);
}

pub fn freeze<const W: usize>(position: &mut MultiPosition<W>, seat: Seat) {
    position.retire(seat);
    position.state.ruleset.fell[seat.index()] =
        position.tables().seats.minus(position.state.ruleset.active).len() as u8;
}

/// The share of the other seats that this one outlasted, with a half for each that it drew with.
pub fn score<const W: usize>(position: &MultiPosition<W>, seat: Seat, ending: Ending) -> f64 {
    let lasted = |seat: Seat| match position.state.ruleset.fell[seat.index()] {
        0 if ending == Ending::Checkmate && seat == position.state.turn => u8::MAX - 1,
        0 => u8::MAX,
        place => place,
    };
    let others = position.tables().seats.without(seat);
    let halves: i32 = others.into_iter().map(|other| 1 + lasted(seat).cmp(&lasted(other)) as i32).sum();
    f64::from(halves) / f64::from(2 * others.len())
}

pub fn read_fen<const W: usize>(
    rules: &Arc<Rules<W>>,
    seats: Seats,
    text: &str,
) -> Result<MultiPosition<W>, Error> {
    let (fields, description) = (Fields::new(text), &rules.description);
    let (pieces, turn) = fields.pieces_and_turn(rules, 7)?;
    let mut position = Position::assemble(
        rules,
        &pieces,
        turn,
        [fields.get(4), fields.get(5)],
        Multiplayer::new(seats, turn),
    )?;
    position.read_rights(fields.get(2))?;
    let fallen = fields.get(6);
    for letter in fallen.chars().filter(|_| fallen != "-") {
        let problem = |cause| {
            Error::Fen(format!("among the seats that are out ({}), {letter:?} {cause}", quoted(fallen)))
        };
        match description.find_seat(letter) {
            Some(seat) if position.state.ruleset.active.has(seat) => freeze(&mut position, seat),
            Some(_) => return Err(problem("is there twice".into())),
            None => {
                return Err(problem(format!(
                    "is no seat of {} ({})",
                    description.name,
                    seat_letters(description, ", ")
                )));
            }
        }
    }
    position.check_pieces(position.state.ruleset.active)?;
    position.check_mover()?;
    if position.state.ruleset.active.len() == 1 {
        position.state.ruleset.ending = Some(Ending::LastSeat);
    } else {
        let pawn_push = position.read_double_step(fields.get(3))?;
        begin_turn(&mut position, turn, pawn_push);
    }
    Ok(position)
}

/// The letters of the seats that are out, in the order in which they fell, from the `nth`.
pub fn fallen<const W: usize>(position: &MultiPosition<W>, nth: u8) -> String {
    let fell = |seat: &Seat| position.state.ruleset.fell[seat.index()];
    let mut fallen: Vec<_> = position.tables().seats.into_iter().filter(|seat| fell(seat) >= nth).collect();
    sort_by_key(&mut fallen, fell);
    fallen.iter().map(|&seat| position.rules.description.seat(seat).letter).collect()
}

pub fn write_fen<const W: usize>(position: &MultiPosition<W>) -> String {
    let letters = fallen(position, 1);
    format!("{} {}", position.write_six_fields(), if letters.is_empty() { "-" } else { &letters })
}
