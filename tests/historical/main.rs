//! The games outside the chess family: each rule from a position where it matters, and the fast move
//! generators against plain ones.

mod astronomical;
mod chaturaji;
mod comparison;
mod options;
mod plain;
mod play;
mod records;
mod rithmomachia;
mod tama;
mod tavreli;

use anyboard::{Analyser, Analysis, Limits, Position};

#[track_caller]
fn position(game: &str, fen: &str) -> Position {
    Position::start(game).unwrap().with_fen(fen).unwrap()
}

#[track_caller]
fn after(position: &Position, moves: &str) -> Position {
    let mut position = position.clone();
    for text in moves.split_whitespace() {
        position.play_text(text).unwrap();
    }
    position
}

fn move_texts(position: &Position) -> Vec<String> {
    let mut texts: Vec<_> =
        position.legal_moves().into_iter().filter_map(|mv| position.move_text(mv)).collect();
    texts.sort();
    texts
}

/// The legal moves whose text starts so, on one line.
fn moves_from(position: &Position, start: &str) -> String {
    move_texts(position).into_iter().filter(|text| text.starts_with(start)).collect::<Vec<_>>().join(" ")
}

fn field(position: &Position, index: usize) -> String {
    position.fen().split(' ').nth(index).unwrap().into()
}

/// The scores and the reason, or an empty text while the game goes on.
fn result(position: &Position) -> String {
    position.outcome().map(|outcome| format!("{:?} {}", outcome.scores, outcome.reason)).unwrap_or_default()
}

fn counts<const DEPTH: usize>(position: &Position) -> [u64; DEPTH] {
    std::array::from_fn(|depth| position.perft(depth as u32 + 1).unwrap())
}

fn analyse(position: &Position, nodes: u64) -> Analysis {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    Analyser::new(1, 1).unwrap().analyse(position, &limits)
}

fn best_move(position: &Position, nodes: u64) -> String {
    position.move_text(analyse(position, nodes).best_move().unwrap()).unwrap()
}

#[track_caller]
fn assert_refuses_move(position: &Position, text: &str, cause: &str) {
    let message = position.read_move(text).unwrap_err().to_string();
    assert!(message.contains(cause), "{text}: {message}");
}

/// Each row is a position, and a part of the message that it must get.
#[track_caller]
fn assert_refuses_positions(game: &str, rows: &[(&str, &str)]) {
    let start = Position::start(game).unwrap();
    for (fen, cause) in rows {
        let message = start.with_fen(fen).map(|position| position.fen()).unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}
