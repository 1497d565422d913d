//! Three-player chess: there is no check, and a seat is out when its king is captured.

use std::sync::Arc;

use anyboard_core::board::Cell;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Ending, Seat, Seats};
use anyboard_definition::FallenArmy;

use super::extra_moves::LastingDoubleStep;
use super::{MultiPosition, Multiplayer};
use crate::fen::{Fields, seat_letters};
use crate::position::MoveInfo;
use crate::{Class, Position, Rules};

#[inline(always)]
pub fn hand_over<const W: usize>(
    position: &mut MultiPosition<W>,
    info: Option<&MoveInfo>,
    army: FallenArmy,
    strict: bool,
) {
    position.update_double_steps(info);
    if let Some(king) = info.and_then(MoveInfo::captured).filter(|piece| piece.kind() == position.rules.king)
    {
        dethrone(position, king.seat(), army, strict);
    }
    begin_turn(position, position.state.ruleset.active.after(position.state.turn));
}

fn dethrone<const W: usize>(position: &mut MultiPosition<W>, victim: Seat, army: FallenArmy, strict: bool) {
    position.retire(victim);
    let (ruleset, captor) = (&mut position.state.ruleset, position.state.turn);
    // Under the strict rule the holders keep the record of who took which king.
    let keeps_record = strict && ruleset.active.len() == 1;
    for (colour, holder) in ruleset.holders.iter_mut().enumerate() {
        if *holder == victim && (colour == victim.index() || !keeps_record) {
            *holder = captor;
        }
    }
    if army == FallenArmy::Removed {
        position.remove_army(victim);
    }
}

/// Its king leaves the board. Nobody has captured it, so nobody takes the army over.
pub fn leave<const W: usize>(position: &mut MultiPosition<W>, seat: Seat, next: Seat, army: FallenArmy) {
    position.retire(seat);
    if army == FallenArmy::Removed {
        position.remove_army(seat);
    } else {
        let king = position.pieces.king(seat);
        position.remove(position.pieces.at(king), king);
    }
    begin_turn(position, next);
}

fn has_left<const W: usize>(position: &MultiPosition<W>, seat: Seat) -> bool {
    position.state.ruleset.holders[seat.index()] == seat && !position.state.ruleset.active.has(seat)
}

#[inline(always)]
fn begin_turn<const W: usize>(position: &mut MultiPosition<W>, seat: Seat) {
    let own = position.army(seat);
    let ruleset = &mut position.state.ruleset;
    (ruleset.slot, ruleset.own, ruleset.prey, ruleset.must_pass) =
        (seat, own, position.pieces.occupied() ^ own, false);
    ruleset.ending = (ruleset.active.len() == 1).then_some(Ending::KingCaptured);
    position.state.turn = seat;
    position.state.ruleset.must_pass = !position.has_move();
}

/// One point is shared among the winners.
pub fn score<const W: usize>(position: &MultiPosition<W>, seat: Seat, ending: Ending) -> f64 {
    let (ruleset, seats) = (&position.state.ruleset, position.tables().seats);
    let is_split = seats.into_iter().any(|colour| ruleset.holders[colour.index()] != position.state.turn)
        && !seats.into_iter().any(|seat| has_left(position, seat));
    let winners = if ending == Ending::KingCaptured && is_split { seats } else { ruleset.active };
    f64::from(winners.has(seat)) / f64::from(winners.len())
}

/// `board turn holders castling en-passant quiet round`
pub fn read_fen<const W: usize>(
    rules: &Arc<Rules<W>>,
    seats: Seats,
    army: FallenArmy,
    text: &str,
) -> Result<MultiPosition<W>, Error> {
    let fields = Fields::new(text);
    let (pieces, turn) = fields.pieces_and_turn(rules, 7)?;
    let mut position = Position::assemble(
        rules,
        &pieces,
        turn,
        [fields.get(5), fields.get(6)],
        Multiplayer::new(seats, turn),
    )?;
    read_holders(&mut position, fields.get(2), army)?;
    position.check_pieces(position.state.ruleset.active)?;
    position.check_mover()?;
    let rooks = read_cells(&position, "castling", fields.get(3))?;
    position.grant_wings(|_, _, rook| rooks.contains(&rook));
    for entry in fields.get(4).split(',') {
        let cells = read_cells(&position, "en passant", &entry.replacen(':', ",", 1))?;
        if let Some((seat, step)) =
            cells.first().and_then(|&passed| position.double_step_over(passed, cells.get(1).copied()))
        {
            position.state.ruleset.double_steps.set(seat, Some(step));
        }
    }
    begin_turn(&mut position, turn);
    Ok(position)
}

fn read_holders<const W: usize>(
    position: &mut MultiPosition<W>,
    text: &str,
    army: FallenArmy,
) -> Result<(), Error> {
    let (rules, seats) = (position.rules.clone(), position.tables().seats);
    let problem = |cause: String| Error::Fen(format!("in the king holders {}, {cause}", quoted(text)));
    // A king that nobody holds is of a seat that has left the game.
    let read_holder =
        |letter| if letter == '-' { Some(None) } else { rules.description.find_seat(letter).map(Some) };
    let holders: Option<Vec<_>> = match text {
        "-" => Some(seats.into_iter().map(Some).collect()),
        _ => text.chars().map(read_holder).collect(),
    };
    let holders = holders.filter(|holders| holders.len() == seats.len() as usize);
    let holders = holders.ok_or_else(|| {
        problem(format!("each king needs one of {}, -", seat_letters(&rules.description, ", ")))
    })?;
    let is_free = |seat: Seat| holders[seat.index()] == Some(seat);
    let is_over = seats.into_iter().filter(|&seat| is_free(seat)).count() == 1;
    for (seat, &holder) in seats.into_iter().zip(&holders).filter(|&(seat, _)| !is_free(seat)) {
        let (name, pieces) = (position.seat_name(seat), position.pieces.of_seat(seat));
        if pieces.meets(position.pieces.of_class(Class::Royal)) {
            return Err(problem(format!("{name}'s king is captured, but it is on the board")));
        }
        if pieces.any() && army == FallenArmy::Removed {
            return Err(problem(format!("{name} is out, but its pieces are on the board")));
        }
        let holder = holder.unwrap_or(seat);
        if !is_free(holder) && holders[holder.index()].is_some() && !is_over {
            return Err(problem(format!(
                "{name}'s king is held by {}, who is out",
                position.seat_name(holder)
            )));
        }
        position.state.ruleset.holders[seat.index()] = holder;
        position.retire(seat);
    }
    Ok(())
}

fn read_cells<const W: usize>(
    position: &MultiPosition<W>,
    field: &str,
    text: &str,
) -> Result<Vec<Cell>, Error> {
    let problem = |name| Error::Fen(format!("the {field} field has {}, which is no cell", quoted(name)));
    text.split(',')
        .filter(|_| text != "-")
        .map(|name| position.rules.board().find(name).ok_or_else(|| problem(name)))
        .collect()
}

pub fn write_fen<const W: usize>(position: &MultiPosition<W>) -> String {
    let (description, state) = (&position.rules.description, &position.state);
    let list = |names: Vec<String>| if names.is_empty() { "-".into() } else { names.join(",") };
    let name = |cell| description.board.name(cell).to_owned();
    let rooks = list(position.wings().map(|(_, _, rook)| name(rook)).collect());
    // The pawn's cell is added where another could have passed the same.
    let entry = |step: LastingDoubleStep| {
        let is_clear = position.double_step_over(step.passed, None).is_some_and(|(_, read)| read == step);
        if is_clear { name(step.passed) } else { format!("{}:{}", name(step.passed), name(step.to)) }
    };
    let passed = list(state.ruleset.double_steps.all().map(entry).collect());
    let letter = |seat| description.seat(seat).letter;
    let holder =
        |seat| if has_left(position, seat) { '-' } else { letter(state.ruleset.holders[seat.index()]) };
    let holders: String = description.all_seats().map(holder).collect();
    format!(
        "{} {} {holders} {rooks} {passed} {} {}",
        position.write_board(),
        letter(state.turn),
        state.quiet_plies,
        state.round
    )
}
