//! No check: an army leaves the board with its king, and seats or teams are ranked by how long they last.

use std::sync::Arc;

use anyboard_core::board::Cell;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Ending, Seat, Seats};

use super::{MultiPosition, Multiplayer, freezing};
use crate::fen::{Fields, read_rows, read_turn, word_token};
use crate::position::MoveInfo;
use crate::{Class, Position, Rules};

#[inline(always)]
pub fn hand_over<const W: usize>(position: &mut MultiPosition<W>, info: Option<&MoveInfo>) {
    if let Some(king) = info.and_then(MoveInfo::captured).filter(|piece| piece.kind() == position.rules.king)
    {
        freezing::freeze(position, king.seat());
        position.remove_army(king.seat());
    }
    begin_turn(position, position.state.ruleset.active.after(position.state.turn));
}

pub fn leave<const W: usize>(position: &mut MultiPosition<W>, seat: Seat, next: Seat) {
    freezing::freeze(position, seat);
    position.remove_army(seat);
    begin_turn(position, next);
}

#[inline(always)]
fn begin_turn<const W: usize>(position: &mut MultiPosition<W>, seat: Seat) {
    let team = position.team(seat);
    let (own, prey) = (position.pieces.of_seat(seat), position.pieces.occupied() ^ position.pieces_of(team));
    let ruleset = &mut position.state.ruleset;
    (ruleset.slot, ruleset.own, ruleset.prey, ruleset.must_pass) = (seat, own, prey, false);
    ruleset.ending = (ruleset.active.minus(team) == Seats::NONE).then_some(Ending::KingCaptured);
    position.state.turn = seat;
    position.state.ruleset.must_pass = !position.has_move();
}

pub fn score<const W: usize>(position: &MultiPosition<W>, seat: Seat, ending: Ending) -> f64 {
    match (position.team(seat).len(), ending) {
        (1, _) => freezing::score(position, seat, ending),
        (_, Ending::KingCaptured) => f64::from(position.team(seat).has(position.state.turn)),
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
pub fn read_fen<const W: usize>(
    rules: &Arc<Rules<W>>,
    seats: Seats,
    text: &str,
) -> Result<MultiPosition<W>, Error> {
    let (fields, description) = (Fields::new(text), &rules.description);
    if fields.0.len() > 5 {
        return Err(Error::Fen("it has more than its 5 fields".into()));
    }
    let tokens = |row: &str| row.split(',').map(|word| word_token(description, word)).collect();
    let pieces = read_rows(description, fields.get(0), width(rules), &tokens)?;
    let turn = read_turn(description, fields.0.get(1).copied())?;
    let mut position = Position::assemble(
        rules,
        &pieces,
        turn,
        [fields.get(2), fields.get(3)],
        Multiplayer::new(seats, turn),
    )?;
    let later = fields.0.get(4).copied().unwrap_or_default();
    for seat in seats.into_iter().filter(|&seat| !later.contains(description.seat(seat).letter)) {
        let pieces = position.pieces.of_seat(seat);
        if pieces.is_empty() {
            position.retire(seat);
            position.state.ruleset.fell[seat.index()] = 1;
        } else if !pieces.meets(position.pieces.of_class(Class::Royal)) {
            return Err(Error::Fen(format!(
                "{} has no king, but has other pieces",
                position.seat_name(seat)
            )));
        }
    }
    for letter in later.chars() {
        let is_gone = |&seat: &Seat| {
            position.state.ruleset.active.has(seat) && position.pieces.of_seat(seat).is_empty()
        };
        let seat = description.find_seat(letter).filter(is_gone).ok_or_else(|| {
            Error::Fen(format!(
                "the fallen seats {} must each be named once, and have no pieces",
                quoted(later)
            ))
        })?;
        freezing::freeze(&mut position, seat);
    }
    position.check_pieces(position.state.ruleset.active)?;
    position.check_mover()?;
    position.read_rights("-")?;
    begin_turn(&mut position, turn);
    Ok(position)
}

pub fn write_fen<const W: usize>(position: &MultiPosition<W>) -> String {
    let (description, state, width) = (&position.rules.description, &position.state, width(&position.rules));
    let row = |row: &Vec<Cell>| {
        let (mut tokens, inset) = (position.row_tokens(row, |_| ""), width.saturating_sub(row.len()) / 2);
        for _ in 0..2 * usize::from(inset > 0) {
            let gap = tokens.pop_if(|token| token.parse::<usize>().is_ok()).and_then(|gap| gap.parse().ok());
            tokens.push((gap.unwrap_or(0) + inset).to_string());
            tokens.reverse();
        }
        tokens.join(",")
    };
    let board = description.board.rows().iter().map(row).collect::<Vec<_>>().join("/");
    let (turn, later) = (description.seat(state.turn).letter, freezing::fallen(position, 2));
    format!("{board} {turn} {} {} {later}", state.quiet_plies, state.round).trim_end().into()
}
