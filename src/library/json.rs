//! Games, positions and moves as plain data: what `--json` prints, and what the bindings hand out. Seats go by their
//! letters, kinds by their symbols and cells by their names. docs/reference/json.md lists the keys.

use anyboard_core::board::{Along, Board, Cell, Point};
use anyboard_core::error::Error;
use anyboard_core::game::{Move, Status};
use serde_json::{Value, json};

use crate::api::Position;
use crate::record::{Outline, Record};
use crate::render::title;

/// The ways in which cells are linked, by name.
pub const LINKS: [(&str, Along); 3] =
    [("edge", Along::Orthogonal), ("corner", Along::Corner), ("knight", Along::Knight)];

fn names(board: &Board, cells: impl IntoIterator<Item = Cell>) -> Value {
    cells.into_iter().map(|cell| board.name(cell)).collect()
}

/// What stays the same throughout a game.
pub fn game(position: &Position) -> Value {
    let (game, board) = (position.description(), &position.description().board);
    let pair = |point: &Point| json!([point.x, point.y]);
    let cell = |cell| {
        let tile = board.tile(cell);
        let links: Value = LINKS
            .into_iter()
            .map(|(name, along)| (name, names(board, board.neighbours(cell, along))))
            .collect();
        json!({
            "name": tile.name, "file": tile.file, "rank": tile.rank, "level": tile.level, "shade": tile.shade,
            "centre": pair(&tile.centre), "outline": tile.outline.iter().map(pair).collect::<Value>(), "links": links,
        })
    };
    let seats = (1..).zip(&game.seats).map(|(number, seat)| {
        json!({ "letter": seat.letter, "name": seat.name, "facing": seat.facing, "team": seat.team.unwrap_or(number) })
    });
    json!({
        "name": game.name, "title": title(&game.name), "summary": game.summary, "rules": game.rules, "start": game.start,
        "setups": game.setups.iter().map(|(name, fen)| (name, fen.as_str())).collect::<Value>(),
        "seats": seats.collect::<Value>(),
        "armies": game.armies,
        "kinds": game.kinds.iter().map(|kind| json!({ "symbol": kind.symbol, "name": kind.name })).collect::<Value>(),
        "cells": board.cells().map(cell).collect::<Value>(),
        "zones": game.zones.iter().map(|(name, cells)| (name, names(board, cells.iter().copied()))).collect::<Value>(),
    })
}

/// What stands where, and whose turn it is.
pub fn state(position: &Position) -> Value {
    let game = position.description();
    let (letter, symbol) = (|seat| game.seat(seat).letter, |kind: usize| &game.kinds[kind].symbol);
    let pieces = position.pieces().into_iter().map(|piece| {
        json!({
            "cell": game.board.name(piece.cell), "seat": letter(piece.seat), "kind": symbol(piece.kind),
            "active": piece.is_active, "number": piece.number,
        })
    });
    let hands = position.hands().into_iter();
    let hands = hands
        .map(|held| json!({ "seat": letter(held.seat), "kind": symbol(held.kind), "count": held.count }));
    let status = match position.status() {
        Status::Turn(_) => "turn",
        Status::Chance => "chance",
        Status::Over { .. } => "over",
    };
    json!({
        "game": game.name, "fen": position.fen(), "status": status, "turn": letter(position.player()),
        "pieces": pieces.collect::<Value>(), "hands": hands.collect::<Value>(),
        "checked": names(&game.board, position.checked_cells()),
        "out": position.seats_out().into_iter().map(|seat| letter(seat).to_string()).collect::<Value>(),
        "notes": position.notes().into_iter().map(|note| (note.name, note.text)).collect::<Value>(),
        "outcome": outcome(position),
    })
}

/// How a kind of piece moves on an empty board, or null.
pub fn diagram(position: &Position, kind: usize) -> Value {
    let board = &position.description().board;
    position.diagram(kind).map_or(Value::Null, |diagram| {
        json!({ "from": board.name(diagram.from), "quiet": names(board, diagram.quiet), "captures": names(board, diagram.captures) })
    })
}

/// Null while the game goes on.
pub fn outcome(position: &Position) -> Value {
    position.outcome().map_or(Value::Null, |outcome| {
        json!({
            "scores": outcome.scores, "reason": outcome.reason, "places": position.places(), "text": position.result_text(),
            "result": Record::starting_at(position).result_of(&outcome.scores),
        })
    })
}

/// What each of some legal moves does.
pub fn moves(position: &Position, moves: &[Move]) -> Vec<Value> {
    let (game, board) = (position.description(), &position.description().board);
    let symbol = |kind: Option<usize>| kind.map(|kind| &game.kinds[kind].symbol);
    let described = moves.iter().zip(position.parts_of(moves)).map(|(&mv, parts)| {
        json!({
            "move": position.text_of(mv), "san": position.san_of(mv),
            "legs": parts.legs.into_iter().map(|leg| names(board, leg)).collect::<Value>(),
            "passes": parts.is_pass, "drop": symbol(parts.drop), "promotion": symbol(parts.promotion),
            "captures": names(board, parts.captures), "changes": names(board, parts.changes),
        })
    });
    described.collect()
}

/// A record's [`Outline`], with the name of its game.
pub fn record(record: &Record) -> Value {
    let mut outline = json!(Outline::of(record));
    outline["game"] = record.start().description().name.as_str().into();
    outline
}

/// The reverse of [`record`], in a game that is given.
pub fn read_record(text: &[u8], game: &Position) -> Result<Record, Error> {
    serde_json::from_slice::<Outline>(text)
        .map_err(|cause| Error::Record(cause.to_string()))?
        .into_record(game)
}
