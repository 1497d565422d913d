//! No check: an army leaves the board with its king, and seats or teams are ranked by how long they last.

use std::sync::Arc;

use super::{Many, Party, freezing};
use crate::board::Cell;
use crate::error::Error;
use crate::game::{Ending, Seat, Seats};
use crate::rules::chess::fen::{Fields, read_rows, read_turn, word_token};
use crate::rules::chess::position::Deed;
use crate::rules::chess::{Class, Position, Rules};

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

/// `board turn quiet round`. Seats without a king are out, and count as having fallen together.
pub fn read_fen<const W: usize>(rules: &Arc<Rules<W>>, seats: Seats, text: &str) -> Result<Party<W>, Error> {
    let (fields, description) = (Fields::new(text), &rules.description);
    if fields.0.len() > 4 {
        return Err(Error::Fen("it has more than its 4 fields".into()));
    }
    let tokens = |row: &str| row.split(',').map(|word| word_token(description, word)).collect();
    let men = read_rows(description, fields.get(0), width(rules), tokens)?;
    let turn = read_turn(description, fields.0.get(1).copied())?;
    let mut party =
        Position::assemble(rules, &men, turn, [fields.get(2), fields.get(3)], Many::new(seats, turn))?;
    for seat in seats {
        let men = party.men.of_seat(seat);
        if men.is_empty() {
            party.retire(seat);
            party.state.seating.fell[seat.index()] = 1;
        } else if !men.meets(party.men.of_class(Class::Royal)) {
            return Err(Error::Fen(format!("{} has no king, but has other men", party.seat_name(seat))));
        }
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
    format!("{board} {} {} {}", description.seat(state.turn).letter, state.quiet_plies, state.round)
}
