//! No check: an army leaves the board with its king, and seats or teams are ranked by how long they last.

use std::sync::Arc;

use anyboard_core::board::Cell;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Ending, Seat, Seats};

use super::{Many, Party, freezing};
use crate::fen::{Fields, read_rows, read_turn, word_token};
use crate::position::Deed;
use crate::{Class, Position, Rules};

#[inline(always)]
pub fn hand_over<const W: usize>(party: &mut Party<W>, deed: Option<&Deed>) {
    if let Some(king) = deed.and_then(Deed::captured).filter(|man| man.kind() == party.rules.king) {
        freezing::freeze(party, king.seat());
        party.remove_army(king.seat());
    }
    begin_turn(party, party.state.seating.active.after(party.state.turn));
}

pub fn leave<const W: usize>(party: &mut Party<W>, seat: Seat, next: Seat) {
    freezing::freeze(party, seat);
    party.remove_army(seat);
    begin_turn(party, next);
}

#[inline(always)]
fn begin_turn<const W: usize>(party: &mut Party<W>, seat: Seat) {
    let team = party.team(seat);
    let (own, prey) = (party.men.of_seat(seat), party.men.occupied() ^ party.men_of(team));
    let seating = &mut party.state.seating;
    (seating.slot, seating.own, seating.prey, seating.must_pass) = (seat, own, prey, false);
    seating.ending = (seating.active.minus(team) == Seats::NONE).then_some(Ending::KingCaptured);
    party.state.turn = seat;
    party.state.seating.must_pass = !party.has_move();
}

pub fn score<const W: usize>(party: &Party<W>, seat: Seat, ending: Ending) -> f64 {
    match (party.team(seat).len(), ending) {
        (1, _) => freezing::score(party, seat, ending),
        (_, Ending::KingCaptured) => f64::from(party.team(seat).has(party.state.turn)),
        _ => 0.5,
    }
}

/// The widest row, to which the others are padded with missing cells, if they can be.
fn width<const W: usize>(rules: &Rules<W>) -> usize {
    let lengths = || rules.board().rows().iter().map(Vec::len);
    let widest = lengths().max().unwrap_or_default();
    if lengths().all(|length| (widest - length) % 2 == 0) { widest } else { 0 }
}

/// `board turn quiet round fallen`. Seats without a king are out. The last field has those that fell after
/// the first, in order, and the others count as having fallen together.
pub fn read_fen<const W: usize>(rules: &Arc<Rules<W>>, seats: Seats, text: &str) -> Result<Party<W>, Error> {
    let (fields, description) = (Fields::new(text), &rules.description);
    if fields.0.len() > 5 {
        return Err(Error::Fen("it has more than its 5 fields".into()));
    }
    let tokens = |row: &str| row.split(',').map(|word| word_token(description, word)).collect();
    let men = read_rows(description, fields.get(0), width(rules), tokens)?;
    let turn = read_turn(description, fields.0.get(1).copied())?;
    let mut party =
        Position::assemble(rules, &men, turn, [fields.get(2), fields.get(3)], Many::new(seats, turn))?;
    let later = fields.0.get(4).copied().unwrap_or_default();
    for seat in seats.into_iter().filter(|&seat| !later.contains(description.seat(seat).letter)) {
        let men = party.men.of_seat(seat);
        if men.is_empty() {
            party.retire(seat);
            party.state.seating.fell[seat.index()] = 1;
        } else if !men.meets(party.men.of_class(Class::Royal)) {
            return Err(Error::Fen(format!("{} has no king, but has other men", party.seat_name(seat))));
        }
    }
    for letter in later.chars() {
        let is_gone =
            |&seat: &Seat| party.state.seating.active.has(seat) && party.men.of_seat(seat).is_empty();
        let seat = description.find_seat(letter).filter(is_gone).ok_or_else(|| {
            Error::Fen(format!(
                "the fallen seats {} must each be named once, and have no pieces",
                quoted(later)
            ))
        })?;
        freezing::freeze(&mut party, seat);
    }
    party.check_men(party.state.seating.active)?;
    party.check_mover()?;
    party.read_rights("-")?;
    begin_turn(&mut party, turn);
    Ok(party)
}

pub fn write_fen<const W: usize>(party: &Party<W>) -> String {
    let (description, state, width) = (&party.rules.description, &party.state, width(&party.rules));
    let row = |row: &Vec<Cell>| {
        let (mut tokens, inset) = (party.row_tokens(row, |_| ""), width.saturating_sub(row.len()) / 2);
        for _ in 0..2 * usize::from(inset > 0) {
            let gap = tokens.pop_if(|token| token.parse::<usize>().is_ok()).and_then(|gap| gap.parse().ok());
            tokens.push((gap.unwrap_or(0) + inset).to_string());
            tokens.reverse();
        }
        tokens.join(",")
    };
    let board = description.board.rows().iter().map(row).collect::<Vec<_>>().join("/");
    let (turn, later) = (description.seat(state.turn).letter, freezing::fallen(party, 2));
    format!("{board} {turn} {} {} {later}", state.quiet_plies, state.round).trim_end().into()
}
