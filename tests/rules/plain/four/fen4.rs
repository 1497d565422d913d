//! Reading and writing FEN4.

use std::array;
use std::rc::Rc;

use super::super::fen::seat_of;
use super::super::geometry::{CellId, Geometry};
use super::super::pieces::{Board, Piece};
use super::rules::{Mode, Rules};
use super::{DoubleStep, Four, NOBODY, cross, find_king};

const SEATS: &str = "rbyg";

/// From the king to its king-side and its queen-side rook.
const ROOK_DISTANCES: [i32; 2] = [3, 4];

thread_local! {
    static GEOMETRY: Rc<Geometry> = Rc::new(cross::board());
}

pub fn read(rules: Rules, text: &str) -> Four {
    let fields: Vec<&str> = text.trim().split('-').collect();
    let [turn, out, king_side, queen_side, points, quiet_plies, ref extras @ .., board] = fields[..] else {
        panic!("fields in {text}")
    };
    let geometry = GEOMETRY.with(Rc::clone);
    let board = read_board(&geometry, board);
    let rights = [read_list(king_side), read_list(queen_side)];
    let rook = |seat: usize, side: usize| {
        let has_right = rights[side][seat] == 1 && !rules.is_old();
        castling_rook(&board, seat, ROOK_DISTANCES[side]).filter(|_| has_right)
    };
    let extras = extras.first().filter(|_| !rules.is_old());
    Four {
        rules,
        turn: seat_of(SEATS, turn.to_lowercase().parse().unwrap()),
        out: read_list(out).map(|flag| flag == 1),
        castling_rooks: array::from_fn(|seat| array::from_fn(|side| rook(seat, side))),
        double_steps: extras.map_or([None; 4], |extras| read_double_steps(&geometry, extras)),
        points: if rules.mode == Mode::FreeForAll { read_list(points) } else { [0; 4] },
        quiet_plies: quiet_plies.parse().unwrap(),
        board,
        geometry,
    }
}

fn read_list(field: &str) -> [u32; 4] {
    let numbers: Vec<u32> = field.split(',').map(|number| number.parse().unwrap()).collect();
    numbers.try_into().expect("a number for each seat")
}

/// The rook at an end of the back line, if its king stands that far from it.
fn castling_rook(board: &Board, seat: usize, distance: i32) -> Option<CellId> {
    let king = find_king(board, seat).filter(|&king| cross::line_of(seat, king) == 1)?;
    [-1, 1].into_iter().find_map(|right| {
        let rook = cross::seen_from(seat, king, 0, right * distance)?;
        let is_at_end = cross::seen_from(seat, rook, 0, right).is_none();
        (is_at_end && board[rook] == Some(Piece { seat, kind: 'R' })).then_some(rook)
    })
}

fn read_double_steps(geometry: &Geometry, extras: &str) -> [Option<DoubleStep>; 4] {
    let Some((_, list)) = extras.split_once("'enPassant':(") else { return [None; 4] };
    let entries: Vec<&str> = list.split([',', ')']).collect();
    array::from_fn(|seat| {
        let (passed, pawn) = entries[seat].trim_matches('\'').split_once(':')?;
        Some(DoubleStep { passed: geometry.cell_named(passed), pawn: geometry.cell_named(pawn) })
    })
}

fn read_board(geometry: &Geometry, text: &str) -> Board {
    assert_eq!(text.split('/').count(), geometry.rows.len(), "rows in {text}");
    let read_row = |row: &str| {
        let contents: Board = row.split(',').flat_map(read_token).collect();
        assert_eq!(contents.len(), cross::SIDE, "cells in {row}");
        contents
    };
    text.rsplit('/').flat_map(read_row).collect()
}

/// The `d` of a dead piece only repeats its seat's out flag.
fn read_token(token: &str) -> Vec<Option<Piece>> {
    if let Ok(empty) = token.parse() {
        return vec![None; empty];
    }
    match token.chars().collect::<Vec<_>>()[..] {
        ['x'] => vec![None],
        ['d', kind] => vec![Some(Piece { seat: NOBODY, kind })],
        ['d', letter, kind] | [letter, kind] => vec![Some(Piece { seat: seat_of(SEATS, letter), kind })],
        _ => panic!("no piece {token}"),
    }
}

pub fn write(position: &Four) -> String {
    let flags = |flags: [bool; 4]| flags.map(|flag| u8::from(flag).to_string()).join(",");
    let mut fields = vec![
        SEATS[position.turn..=position.turn].to_uppercase(),
        flags(position.out),
        flags(position.castling_rooks.map(|[king_side, _]| king_side.is_some())),
        flags(position.castling_rooks.map(|[_, queen_side]| queen_side.is_some())),
        position.points.map(|points| points.to_string()).join(","),
        position.quiet_plies.to_string(),
    ];
    if position.double_steps.iter().any(Option::is_some) {
        let name = |cell| position.geometry.name(cell);
        let entries = position.double_steps.map(|entry| match entry {
            Some(DoubleStep { passed, pawn }) => format!("'{}:{}'", name(passed), name(pawn)),
            None => "''".to_string(),
        });
        fields.push(format!("{{'enPassant':({})}}", entries.join(",")));
    }
    let rows: Vec<String> = position.geometry.rows.iter().rev().map(|row| write_row(position, row)).collect();
    fields.push(rows.join("/"));
    fields.join("-")
}

fn write_row(position: &Four, row: &[CellId]) -> String {
    let is_empty = |cell: CellId| !cross::is_corner(cell) && position.board[cell].is_none();
    let token = |run: &[CellId]| match position.board[run[0]] {
        None if cross::is_corner(run[0]) => "x".to_string(),
        None => run.len().to_string(),
        Some(Piece { seat: NOBODY, kind }) => format!("d{kind}"),
        Some(Piece { seat, kind }) => {
            let is_dead = position.rules.mode == Mode::FreeForAll && position.out[seat];
            format!("{}{}{kind}", if is_dead { "d" } else { "" }, &SEATS[seat..=seat])
        }
    };
    row.chunk_by(|&a, &b| is_empty(a) && is_empty(b)).map(token).collect::<Vec<_>>().join(",")
}
