//! Space Chess for many: a seat that is mated at its turn freezes, and the last one left wins.

use std::sync::Arc;

use anyboard_core::board::Cell;
use anyboard_core::cpu::Isa;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Ending, Seat, Seats, Tactics};

use super::{Many, Party};
use crate::fen::{Fields, seat_letters};
use crate::position::Deed;
use crate::{Class, Position, Rules};

#[inline(always)]
pub fn hand_over<const W: usize>(party: &mut Party<W>, deed: Option<&Deed>, isa: Isa) {
    let next = party.state.seating.active.after(party.state.turn);
    begin_turn(party, next, party.march(deed), isa);
}

#[inline(always)]
fn begin_turn<const W: usize>(party: &mut Party<W>, mut seat: Seat, march: Option<(Cell, Cell)>, isa: Isa) {
    loop {
        party.give_move(seat, party.men.of_class(Class::Royal));
        if let Some((from, to)) = march {
            party.forget_run();
            party.note_run(from, to, isa);
        }
        if party.has_move() {
            return;
        }
        match (party.state.seating.active.len() > 2, party.in_check()) {
            (true, true) => freeze(party, seat),
            (true, false) => return party.state.seating.must_pass = true,
            (false, true) => return party.state.seating.ending = Some(Ending::Checkmate),
            (false, false) => return party.state.seating.ending = Some(Ending::Stalemate),
        }
        seat = party.state.seating.active.after(seat);
    }
}

/// `next` is the seat to move afterwards. It may take the last double step en passant.
pub fn leave<const W: usize>(party: &mut Party<W>, seat: Seat, next: Seat) {
    freeze(party, seat);
    let run = party.state.run;
    party.forget_run();
    if party.state.seating.active.len() == 1 {
        party.state.seating.ending = Some(Ending::LastSeat);
        return party.give_move(next, party.men.of_class(Class::Royal));
    }
    let march = (run.from != run.to).then_some((run.from, run.to));
    party.rules.clone().cpu.run(|isa| begin_turn(party, next, march, isa));
}

pub fn freeze<const W: usize>(party: &mut Party<W>, seat: Seat) {
    party.retire(seat);
    party.state.seating.fell[seat.index()] =
        party.tables().seats.minus(party.state.seating.active).len() as u8;
}

/// The share of the other seats that this one outlasted, with a half for each that it drew with.
pub fn score<const W: usize>(party: &Party<W>, seat: Seat, ending: Ending) -> f64 {
    let lasted = |seat: Seat| match party.state.seating.fell[seat.index()] {
        0 if ending == Ending::Checkmate && seat == party.state.turn => u8::MAX - 1,
        0 => u8::MAX,
        place => place,
    };
    let others = party.tables().seats.without(seat);
    let halves: i32 = others.into_iter().map(|other| 1 + lasted(seat).cmp(&lasted(other)) as i32).sum();
    f64::from(halves) / f64::from(2 * others.len())
}

pub fn read_fen<const W: usize>(
    rules: &Arc<Rules<W>>,
    seats: Seats,
    text: &str,
    isa: Isa,
) -> Result<Party<W>, Error> {
    let (fields, description) = (Fields::new(text), &rules.description);
    let (men, turn) = fields.men_and_turn(rules, 7)?;
    let mut party =
        Position::assemble(rules, &men, turn, [fields.get(4), fields.get(5)], Many::new(seats, turn))?;
    party.read_rights(fields.get(2))?;
    let fallen = fields.get(6);
    for letter in fallen.chars().filter(|_| fallen != "-") {
        let problem = |cause| {
            Error::Fen(format!("among the seats that are out ({}), {letter:?} {cause}", quoted(fallen)))
        };
        match description.find_seat(letter) {
            Some(seat) if party.state.seating.active.has(seat) => freeze(&mut party, seat),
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
    party.check_men(party.state.seating.active)?;
    party.check_mover()?;
    if party.state.seating.active.len() == 1 {
        party.state.seating.ending = Some(Ending::LastSeat);
    } else {
        let march = party.read_run(fields.get(3))?;
        begin_turn(&mut party, turn, march, isa);
    }
    Ok(party)
}

/// The letters of the seats that are out, in the order in which they fell, from the `nth`.
pub fn fallen<const W: usize>(party: &Party<W>, nth: u8) -> String {
    let fell = |seat: &Seat| party.state.seating.fell[seat.index()];
    let mut fallen: Vec<_> = party.tables().seats.into_iter().filter(|seat| fell(seat) >= nth).collect();
    fallen.sort_by_key(fell);
    fallen.iter().map(|&seat| party.rules.description.seat(seat).letter).collect()
}

pub fn write_fen<const W: usize>(party: &Party<W>) -> String {
    let letters = fallen(party, 1);
    format!("{} {}", party.write_six_fields(), if letters.is_empty() { "-" } else { &letters })
}
