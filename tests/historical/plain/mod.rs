//! Plain rules that share no code with the engine: from a position's text to that of each successor.

pub mod chaturaji;
pub mod rithmomachia;
pub mod tama;
pub mod tavreli;

use std::collections::BTreeMap;

/// A file and a rank, both from 0.
pub type At = (i32, i32);
/// Each piece as the text that stands for it.
pub type Pieces = BTreeMap<At, String>;
/// From each legal move's text to the position after it.
pub type Successors = BTreeMap<String, String>;

pub const STRAIGHT: [At; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
pub const DIAGONAL: [At; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];

pub fn name((file, rank): At) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

pub fn cells(ranks: i32) -> impl Iterator<Item = At> + Clone {
    (0..ranks).flat_map(|rank| (0..8).map(move |file| (file, rank)))
}

pub fn go(from: At, step: At, times: i32) -> At {
    (from.0 + step.0 * times, from.1 + step.1 * times)
}

/// The cells between two, if they share a line and all those are empty.
pub fn clear_gap<T>(pieces: &BTreeMap<At, T>, from: At, to: At) -> Option<i32> {
    let (files, ranks) = (to.0 - from.0, to.1 - from.1);
    let (length, step) = (files.abs().max(ranks.abs()), (files.signum(), ranks.signum()));
    let is_clear = (1..length).all(|times| !pieces.contains_key(&go(from, step, times)));
    (length > 0 && go(from, step, length) == to && is_clear).then_some(length - 1)
}

pub fn is_white(piece: &str) -> bool {
    piece.contains(|letter: char| letter.is_ascii_uppercase())
}

/// `length` says how long the piece is that a text starts with.
pub fn read_pieces(rows: &str, length: impl Fn(&str) -> usize) -> Pieces {
    let mut pieces = Pieces::new();
    for (rank, mut rest) in (0..).zip(rows.rsplit('/')) {
        let mut file = 0;
        while let Some(first) = rest.chars().next() {
            let taken = if first.is_ascii_digit() { 1 } else { length(rest) };
            if !first.is_ascii_digit() {
                pieces.insert((file, rank), rest[..taken].into());
            }
            file += first.to_digit(10).unwrap_or(1) as i32;
            rest = rest[taken..].trim_start_matches(',');
        }
    }
    pieces
}

pub fn write_pieces(pieces: &Pieces, ranks: i32, separator: &str) -> String {
    let row = |rank| {
        let mut words = Vec::<String>::new();
        for file in 0..8 {
            match (pieces.get(&(file, rank)), words.last().and_then(|last| last.parse::<u32>().ok())) {
                (Some(piece), _) => words.push(piece.clone()),
                (None, Some(run)) => *words.last_mut().unwrap() = (run + 1).to_string(),
                (None, None) => words.push("1".into()),
            }
        }
        words.join(separator)
    };
    (0..ranks).rev().map(row).collect::<Vec<_>>().join("/")
}

/// The next turn's letter, and its move number.
pub fn hand_over(turn: &str, round: &str) -> (&'static str, u32) {
    (if turn == "w" { "b" } else { "w" }, round.parse::<u32>().unwrap() + u32::from(turn == "b"))
}

pub fn counted(quiet: &str, is_reset: bool) -> u32 {
    if is_reset { 0 } else { quiet.parse::<u32>().unwrap() + 1 }
}
