//! Positions as text.

use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{PlacedPiece, Seat};

use super::Rules;
use super::field::{self, SIZE, Shape};
use super::piece::{Counter, HIGHEST_NUMBER};
use super::state::{State, Takings};
use crate::kit::text::{self, joined, require};

/// The plain pieces of each shape. Prisoners change sides, so only both sides' together is fixed.
const MOST_PIECES: [u32; 3] = [16, 16, 14];

pub fn layers_text(piece: Counter) -> String {
    joined(piece.layers().map(|layer| layer.number), "+")
}

fn read_pyramid(seat: Seat, numbers: &str) -> Result<Counter, String> {
    let whole = Counter::whole_pyramid(seat);
    let layers = numbers.split('+').try_fold(0, |layers, number| {
        let layer =
            whole.layers().find(|layer| number.parse() == Ok(layer.number) && layer.bit & layers == 0)?;
        Some(layers | layer.bit)
    });
    let by_total = || (numbers.parse().ok() == whole.total()).then_some(whole);
    layers.map(|layers| Counter::pyramid(seat, layers)).or_else(by_total).ok_or_else(|| {
        format!("this side's pyramid is some of the layers {}, not {}", layers_text(whole), quoted(numbers))
    })
}

/// Takes one piece off a text.
fn read_counter(text: &str) -> Result<(Counter, &str), String> {
    let letter = text.chars().next().and_then(|letter| "RTSPrtsp".find(letter));
    let letter =
        letter.ok_or_else(|| text::no_piece(text, "each is R, T, S or P and a number, such as T49"))?;
    let (seat, (numbers, rest)) =
        (Seat::new(letter / 4), text[1..].split_once(',').unwrap_or((&text[1..], "")));
    let counter = match (Shape::ALL.get(letter % 4), numbers.parse()) {
        (None, _) => read_pyramid(seat, numbers)?,
        (Some(&shape), Ok(number @ 1..=HIGHEST_NUMBER)) => Counter::plain(seat, shape, number),
        _ => return Err(format!("a piece's number is from 1 to {HIGHEST_NUMBER}, not {}", quoted(numbers))),
    };
    Ok((counter, rest))
}

fn read_takings(text: &str) -> Result<Takings, Error> {
    let [pieces, sum, digits] =
        text::list(text, "a side's takings (pieces, sum, digits)")?.map(|it| text::count(it, "a taking"));
    Ok(Takings { pieces: pieces?, sum: sum?, digits: digits? })
}

impl Rules {
    pub(super) fn counter_text(&self, piece: Counter) -> String {
        self.description.symbol(piece.seat(), piece.kind()) + &layers_text(piece)
    }

    pub(super) fn write_fen(&self, state: &State) -> String {
        let occupant = |cell| state.get(cell).map(|piece| self.counter_text(piece)).unwrap_or_default();
        let [white, black] = state.takings.map(|takings| joined(takings.all(), ","));
        let (rows, turn) =
            (text::write_rows(&self.description.board, ",", occupant), self.description.seat(state.turn));
        format!("{rows} {} {white} {black} {} {}", turn.letter, state.quiet_plies, state.round)
    }

    /// A pyramid is a stack with its own kind on top. With nothing under that, it is complete.
    pub(super) fn rows_of_pieces(&self, pieces: &[PlacedPiece]) -> Result<String, Error> {
        let mut occupants = vec![String::new(); SIZE];
        for cell in self.description.board.cells() {
            let stack: Vec<_> = text::pieces_on(pieces, cell.index()).collect();
            let Some((top, under)) = stack.split_last() else { continue };
            let (name, is_pyramid) = (self.description.board.name(cell), top.kind == Shape::ALL.len());
            require!(
                is_pyramid || under.is_empty(),
                "{name} holds more than one piece, and no pyramid on top"
            );
            require!(is_pyramid || top.number.is_some(), "the piece on {name} needs a number");
            let numbers = match under {
                [] if is_pyramid => layers_text(Counter::whole_pyramid(top.seat)),
                [] => joined(top.number, ""),
                layers => joined(layers.iter().map(|layer| layer.number.unwrap_or_default()), "+"),
            };
            occupants[cell.index()] = self.description.symbol(top.seat, top.kind) + &numbers;
        }
        Ok(text::write_rows(&self.description.board, ",", |cell| occupants[cell].clone()))
    }

    pub(super) fn read_fen(&self, fen: &str) -> Result<State, Error> {
        let (description, mut state) = (&self.description, State::empty());
        let [rows, turn, white, black, quiet_plies, round] =
            text::fields(fen, ["", "w", "0,0,0", "0,0,0", "0", "1"])?;
        text::read_rows(&description.board, rows, |cell, text| {
            let (counter, rest) = read_counter(text)?;
            state.put(cell, counter);
            Ok(rest)
        })?;
        for (shape, most) in Shape::ALL.into_iter().zip(MOST_PIECES) {
            let (count, kind) =
                ((state.moving_as(shape) & !state.pyramids).count_ones(), &description.kinds[shape as usize]);
            require!(
                count <= most,
                "there are {count} {}s, but the two sides together have {most}",
                kind.name
            );
        }
        for seat in description.all_seats() {
            let count = field::members(state.of(seat) & state.pyramids).count();
            require!(count <= 1, "{} has {count} pyramids, but a side has one", description.seat(seat).name);
        }
        state.turn = text::seat(description, turn)?;
        require!(state.enemies() != 0, "the side that has just moved has no pieces");
        state.takings = [read_takings(white)?, read_takings(black)?];
        let has_won = |seat: Seat| self.victory.is_reached_by(state.takings[seat.index()]);
        require!(!has_won(state.turn), "the side to move has won already, by its takings");
        state.is_won = has_won(state.turn.opponent());
        state.quiet_plies = text::count(quiet_plies, "the count of quiet plies")?;
        state.round = text::count(round, "the move number")?.max(1);
        Ok(state)
    }
}
