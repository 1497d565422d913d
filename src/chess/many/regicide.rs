//! Three-player chess: there is no check, and a seat is out when its king is captured.

use std::sync::Arc;

use anyboard_core::board::Cell;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Ending, Seat, Seats};

use super::extra_moves::LastingRun;
use super::{Many, Party};
use crate::definition::FallenArmy;
use crate::fen::{Fields, seat_letters};
use crate::position::Deed;
use crate::{Class, Position, Rules};

#[inline(always)]
pub fn hand_over<const W: usize>(party: &mut Party<W>, deed: Option<&Deed>, army: FallenArmy, strict: bool) {
    party.update_runs(deed);
    if let Some(king) = deed.and_then(Deed::captured).filter(|man| man.kind() == party.rules.king) {
        dethrone(party, king.seat(), army, strict);
    }
    begin_turn(party, party.state.seating.active.after(party.state.turn));
}

fn dethrone<const W: usize>(party: &mut Party<W>, victim: Seat, army: FallenArmy, strict: bool) {
    party.retire(victim);
    let (seating, captor) = (&mut party.state.seating, party.state.turn);
    // Under the strict rule the holders keep the record of who took which king.
    let keeps_record = strict && seating.active.len() == 1;
    for (colour, holder) in seating.holders.iter_mut().enumerate() {
        if *holder == victim && (colour == victim.index() || !keeps_record) {
            *holder = captor;
        }
    }
    if army == FallenArmy::Removed {
        party.remove_army(victim);
    }
}

/// Its king leaves the board. Nobody has captured it, so nobody takes the army over.
pub fn leave<const W: usize>(party: &mut Party<W>, seat: Seat, next: Seat, army: FallenArmy) {
    party.retire(seat);
    if army == FallenArmy::Removed {
        party.remove_army(seat);
    } else {
        let king = party.men.king(seat);
        party.remove(party.men.at(king), king);
    }
    begin_turn(party, next);
}

fn has_left<const W: usize>(party: &Party<W>, seat: Seat) -> bool {
    party.state.seating.holders[seat.index()] == seat && !party.state.seating.active.has(seat)
}

#[inline(always)]
fn begin_turn<const W: usize>(party: &mut Party<W>, seat: Seat) {
    let own = party.army(seat);
    let seating = &mut party.state.seating;
    (seating.slot, seating.own, seating.prey, seating.must_pass) =
        (seat, own, party.men.occupied() ^ own, false);
    seating.ending = (seating.active.len() == 1).then_some(Ending::KingCaptured);
    party.state.turn = seat;
    party.state.seating.must_pass = !party.has_move();
}

/// One point is shared among the winners.
pub fn score<const W: usize>(party: &Party<W>, seat: Seat, ending: Ending) -> f64 {
    let (seating, seats) = (&party.state.seating, party.tables().seats);
    let is_split = seats.into_iter().any(|colour| seating.holders[colour.index()] != party.state.turn)
        && !seats.into_iter().any(|seat| has_left(party, seat));
    let winners = if ending == Ending::KingCaptured && is_split { seats } else { seating.active };
    f64::from(winners.has(seat)) / f64::from(winners.len())
}

/// `board turn holders castling en-passant quiet round`
pub fn read_fen<const W: usize>(
    rules: &Arc<Rules<W>>,
    seats: Seats,
    army: FallenArmy,
    text: &str,
) -> Result<Party<W>, Error> {
    let fields = Fields::new(text);
    let (men, turn) = fields.men_and_turn(rules, 7)?;
    let mut party =
        Position::assemble(rules, &men, turn, [fields.get(5), fields.get(6)], Many::new(seats, turn))?;
    read_holders(&mut party, fields.get(2), army)?;
    party.check_men(party.state.seating.active)?;
    party.check_mover()?;
    let rooks = read_cells(&party, "castling", fields.get(3))?;
    party.grant_wings(|_, _, rook| rooks.contains(&rook));
    for entry in fields.get(4).split(',') {
        let cells = read_cells(&party, "en passant", &entry.replacen(':', ",", 1))?;
        if let Some((seat, run)) =
            cells.first().and_then(|&passed| party.run_over(passed, cells.get(1).copied()))
        {
            party.state.seating.runs[seat.index()] = Some(run);
        }
    }
    begin_turn(&mut party, turn);
    Ok(party)
}

fn read_holders<const W: usize>(party: &mut Party<W>, text: &str, army: FallenArmy) -> Result<(), Error> {
    let (rules, seats) = (party.rules.clone(), party.tables().seats);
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
        let (name, men) = (party.seat_name(seat), party.men.of_seat(seat));
        if men.meets(party.men.of_class(Class::Royal)) {
            return Err(problem(format!("{name}'s king is captured, but it is on the board")));
        }
        if men.any() && army == FallenArmy::Removed {
            return Err(problem(format!("{name} is out, but its men are on the board")));
        }
        let holder = holder.unwrap_or(seat);
        if !is_free(holder) && holders[holder.index()].is_some() && !is_over {
            return Err(problem(format!("{name}'s king is held by {}, who is out", party.seat_name(holder))));
        }
        party.state.seating.holders[seat.index()] = holder;
        party.retire(seat);
    }
    Ok(())
}

fn read_cells<const W: usize>(party: &Party<W>, field: &str, text: &str) -> Result<Vec<Cell>, Error> {
    let problem = |name| Error::Fen(format!("the {field} field has {}, which is no cell", quoted(name)));
    text.split(',')
        .filter(|_| text != "-")
        .map(|name| party.rules.board().find(name).ok_or_else(|| problem(name)))
        .collect()
}

pub fn write_fen<const W: usize>(party: &Party<W>) -> String {
    let (description, state) = (&party.rules.description, &party.state);
    let list = |names: Vec<String>| if names.is_empty() { "-".into() } else { names.join(",") };
    let name = |cell| description.board.name(cell).to_owned();
    let rooks = list(party.wings().map(|(_, _, rook)| name(rook)).collect());
    // The pawn's cell is added where another could have passed the same.
    let entry = |&run: &LastingRun| {
        let is_clear = party.run_over(run.passed, None).is_some_and(|(_, read)| read == run);
        if is_clear { name(run.passed) } else { format!("{}:{}", name(run.passed), name(run.to)) }
    };
    let passed = list(state.seating.runs.iter().flatten().map(entry).collect());
    let letter = |seat| description.seat(seat).letter;
    let holder = |seat| if has_left(party, seat) { '-' } else { letter(state.seating.holders[seat.index()]) };
    let holders: String = description.all_seats().map(holder).collect();
    format!(
        "{} {} {holders} {rooks} {passed} {} {}",
        party.write_board(),
        letter(state.turn),
        state.quiet_plies,
        state.round
    )
}
