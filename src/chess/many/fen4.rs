//! FEN4, the position text of the four-player games:
//! `turn-out-kingside-queenside-points-quiet[-{extras}]-board`.

use std::sync::Arc;

use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Description, Ending, ManySided, Seat, Seats};
use anyboard_definition::MatedArmy;

use super::{FEW_SEATS, ManyTables, MultiPosition, Multiplayer, Style, partners, points, teams};
use crate::fen::{Token, read_rows, read_turn, word_token};
use crate::{Position, Rules};

/// The order of the lists, whatever the order of play.
const COLOURS: [char; FEW_SEATS] = ['r', 'b', 'y', 'g'];
const WINGS: [char; 2] = ['K', 'Q'];
const UNGIVEN: [&str; 6] = ["", "0,0,0,0", "0,0,0,0", "0,0,0,0", "0,0,0,0", "0"];
const EN_PASSANT: &str = "'enPassant':(";

/// Seats with other letters are listed in the order of play.
fn listed_seats(description: &Description) -> [Seat; FEW_SEATS] {
    let seats: Vec<_> = COLOURS.iter().filter_map(|&letter| description.find_seat(letter)).collect();
    seats.try_into().unwrap_or_else(|_| std::array::from_fn(Seat::new))
}

fn board_width(description: &Description) -> usize {
    description.board.rows().iter().map(Vec::len).max().unwrap_or_default()
}

pub fn read<const W: usize>(
    rules: &Arc<Rules<W>>,
    tables: &ManyTables<W>,
    text: &str,
) -> Result<MultiPosition<W>, Error> {
    let (description, seats) = (&rules.description, listed_seats(&rules.description));
    let text = text.replace(|c: char| c.is_whitespace() || c == '\u{feff}', "").replace('"', "'");
    let mut fields: Vec<_> = text.splitn(7, '-').collect();
    // The board is last, and the fields before it may stop early.
    if let Some(board) = fields.pop_if(|last| last.contains('/')) {
        fields.extend(UNGIVEN.iter().skip(fields.len()).chain([&board]));
    }
    let [turn, out, king_side, queen_side, points, quiet, rest] = fields[..] else {
        let needed = "turn-out-kingside-queenside-points-quiet-board";
        return Err(Error::Fen(format!("FEN4 has 7 fields, {needed}, and this has {}", fields.len())));
    };
    let (extras, board) = rest.rsplit_once('-').unwrap_or(("", rest));
    let turn = read_turn(description, Some(turn).filter(|turn| !turn.is_empty()))?;
    let flagged = |name, text| -> Result<Seats, Error> {
        Ok(seats
            .into_iter()
            .zip(read_list(name, text, 1)?)
            .filter(|&(_, flag)| flag == 1)
            .map(|it| it.0)
            .collect())
    };
    let out = flagged("out flags", out)?;
    let may_castle =
        [flagged("king-side castling flags", king_side)?, flagged("queen-side castling flags", queen_side)?];

    let tokens = |row: &str| row.split(',').map(|word| read_token(description, out, word)).collect();
    let pieces = read_rows(description, board, board_width(description), &tokens)?;
    let mut position =
        Position::assemble(rules, &pieces, turn, [quiet, "1"], Multiplayer::new(tables.seats, turn))?;
    position.state.ruleset.active = tables.seats.minus(out);
    for (seat, points) in seats.into_iter().zip(read_list("points", points, u16::MAX)?) {
        position.state.ruleset.points[seat.index()] = points;
    }
    position.check_pieces(position.state.ruleset.active)?;
    position.grant_wings(|seat, letter, _| {
        may_return(tables, out, seat) && may_castle[usize::from(letter == WINGS[1])].has(seat)
    });
    read_extras(&mut position, extras)?;
    match tables.style {
        Style::Partners(mated) => begin_partners(&mut position, out, mated)?,
        Style::Teams if out.len() > 1 => {
            return Err(Error::Fen(
                "the first seat that is out ends a game of teams, so no more can be".into(),
            ));
        }
        Style::Teams => teams::begin_turn(&mut position, turn),
        _ => {
            position.check_mover()?;
            position.survey_kings(position.state.ruleset.active, turn);
            points::begin_turn(&mut position, turn);
        }
    }
    Ok(position)
}

/// Whether a seat is in, or only frozen, so that its castlings still count.
fn may_return<const W: usize>(tables: &ManyTables<W>, out: Seats, seat: Seat) -> bool {
    !out.has(seat) || matches!(tables.style, Style::Partners(MatedArmy::Frozen))
}

fn read_list(name: &str, text: &str, most: u16) -> Result<[u16; FEW_SEATS], Error> {
    let numbers: Option<Vec<_>> =
        text.split(',').map(|word| word.parse().ok().filter(|&number| number <= most)).collect();
    let problem = || Error::Fen(format!("the {name} {} are not four numbers from 0 to {most}", quoted(text)));
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(problem)
}

/// Besides the usual: `x` for a missing cell, and `drP` or `dP` for a dead piece.
fn read_token(description: &Description, out: Seats, word: &str) -> Result<Token, String> {
    let Some(dead) = word.strip_prefix('d') else {
        return if word == "x" { Ok(Token::Gap(1)) } else { word_token(description, word) };
    };
    // A dead piece without a colour goes to the first seat that is out: whose it was makes no difference.
    let colour = out.into_iter().next().filter(|_| dead.len() == 1).map(|seat| description.seat(seat).letter);
    match word_token(description, &colour.into_iter().chain(dead.chars()).collect::<String>()) {
        Ok(Token::PlacedPiece(seat, kind)) if out.has(seat) => Ok(Token::PlacedPiece(seat, kind)),
        Err(cause) if dead.len() > 1 || colour.is_some() => Err(cause),
        _ => Err(format!("has the dead piece {}, but its seat is not out", quoted(word))),
    }
}

/// Of the extras that the site writes, only en passant changes these games.
fn read_extras<const W: usize>(position: &mut MultiPosition<W>, extras: &str) -> Result<(), Error> {
    let problem = |cause: &str| Error::Fen(format!("the extras {} {cause}", quoted(extras)));
    let is_braced = extras.starts_with('{') && extras.ends_with('}');
    if !is_braced && !extras.is_empty() {
        return Err(problem("are not in braces"));
    }
    let Some((_, list)) = extras.split_once(EN_PASSANT) else { return Ok(()) };
    let (list, _) = list.split_once(')').ok_or_else(|| problem("don't close the en passant list"))?;
    for entry in list.split(',').map(|entry| entry.trim_matches('\'')).filter(|entry| !entry.is_empty()) {
        let board = position.rules.board();
        let cells = entry.split_once(':').and_then(|(passed, to)| board.find(passed).zip(board.find(to)));
        let (passed, to) = cells
            .ok_or_else(|| problem("have an en passant entry that is not two cells, such as 'j3:j4'"))?;
        let has_en_passant = !matches!(position.tables().style, Style::Partners(_));
        if let Some((seat, step)) = position.double_step_over(passed, Some(to)).filter(|_| has_en_passant) {
            position.state.ruleset.double_steps.set(seat, Some(step));
        }
    }
    Ok(())
}

fn begin_partners<const W: usize>(
    position: &mut MultiPosition<W>,
    out: Seats,
    mated: MatedArmy,
) -> Result<(), Error> {
    let turn = position.state.turn;
    if mated == MatedArmy::Frozen {
        position.check_pieces(Seats::ALL)?;
    } else if let Some(cell) = position.pieces_of(out).first() {
        let name = position.seat_name(position.pieces.at(cell).seat());
        return Err(Error::Fen(format!("{name} is out, but its pieces are on the board")));
    } else if let Some(loser) = out.into_iter().find(|&seat| position.team(seat).minus(out) == Seats::NONE) {
        if position.state.ruleset.active == Seats::NONE || !position.team(loser).has(turn) {
            return Err(Error::Fen(format!(
                "{}'s team has lost, so it must be the one to move",
                position.seat_name(loser)
            )));
        }
        position.state.ruleset.ending = Some(Ending::Checkmate);
        return Ok(());
    } else if mated == MatedArmy::Removed {
        position.check_mover()?;
    }
    partners::begin_turn(position, turn, mated);
    Ok(())
}

pub fn write<const W: usize>(position: &MultiPosition<W>) -> String {
    let (description, ruleset) = (&position.rules.description, &position.state.ruleset);
    let list = |value: &dyn Fn(Seat) -> String| listed_seats(description).map(value).join(",");
    let flag = |is_set: bool| u8::from(is_set).to_string();
    let mut fields = vec![description.seat(ruleset.slot).letter.to_ascii_uppercase().to_string()];
    fields.push(list(&|seat| flag(!ruleset.active.has(seat))));
    let out = position.tables().seats.minus(ruleset.active);
    let may_castle = |seat, wing| {
        may_return(position.tables(), out, seat)
            && position.wings().any(|held| held.0 == seat && (held.1 == WINGS[1]) == (wing == WINGS[1]))
    };
    fields.extend(WINGS.map(|wing| list(&|seat| flag(may_castle(seat, wing)))));
    fields.extend([list(&|seat| position.points(seat).to_string()), position.state.quiet_plies.to_string()]);
    if ruleset.double_steps.any() {
        let name = |cell| description.board.name(cell);
        let entry = |seat: Seat| {
            ruleset
                .double_steps
                .of(seat)
                .map_or("''".into(), |step| format!("'{}:{}'", name(step.passed), name(step.to)))
        };
        fields.push(format!("{{{EN_PASSANT}{})}}", list(&entry)));
    }
    let has_dead = matches!(position.tables().style, Style::Points(_));
    let rows = description.board.rows().iter().map(|row| {
        let corner = vec!["x".to_owned(); (board_width(description) - row.len()) / 2];
        let pieces =
            position.row_tokens(row, |seat| if has_dead && !ruleset.active.has(seat) { "d" } else { "" });
        [corner.clone(), pieces, corner].concat().join(",")
    });
    fields.push(rows.collect::<Vec<_>>().join("/"));
    fields.join("-")
}
