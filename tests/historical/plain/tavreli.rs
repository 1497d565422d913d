//! Tavreli, by making each move and looking at the volkhv.

use std::collections::BTreeMap;

use super::{At, Successors, cells, clear_gap, counted, hand_over, is_white, name};

/// Each from the bottom up.
type Towers = BTreeMap<At, Vec<String>>;

fn piece_length(text: &str) -> usize {
    match &text[..1] {
        "(" => text.find(')').unwrap() + 1,
        "+" => 3,
        "P" | "p" => 2,
        _ => 1,
    }
}

fn pieces(text: &str) -> Vec<String> {
    let (mut rest, mut pieces) = (text.trim_matches(['(', ')']), Vec::new());
    while !rest.is_empty() {
        pieces.push(rest[..piece_length(rest)].into());
        rest = &rest[piece_length(rest)..];
    }
    pieces
}

fn top(towers: &Towers, at: At) -> Option<&str> {
    towers.get(&at).map(|tower| tower.last().unwrap().as_str())
}

/// The letter of how a piece moves.
fn gait(piece: &str) -> char {
    piece.to_ascii_uppercase().chars().nth(if piece.starts_with('+') { 2 } else { 0 }).unwrap()
}

fn attacks(towers: &Towers, from: At, to: At) -> bool {
    let (piece, files, ranks) = (top(towers, from).unwrap(), (to.0 - from.0).abs(), to.1 - from.1);
    let (slides, leaps) = (clear_gap(towers, from, to).is_some(), files * ranks.abs() == 2);
    match gait(piece) {
        'K' => files.max(ranks.abs()) == 1,
        'Q' => slides,
        'R' => slides && files * ranks == 0,
        'B' => slides && files * ranks != 0,
        'N' => leaps,
        'H' => slides || leaps,
        _ => files == 1 && ranks == if is_white(piece) { 1 } else { -1 },
    }
}

fn is_in_check(towers: &Towers, white: bool) -> bool {
    let volkhv = *towers.keys().find(|&&at| top(towers, at) == Some(if white { "K" } else { "k" })).unwrap();
    towers.keys().any(|&at| is_white(top(towers, at).unwrap()) != white && attacks(towers, at, volkhv))
}

fn carried(towers: &Towers, from: At, to: At, lift: usize) -> Towers {
    let mut towers = towers.clone();
    let lifted = towers.get_mut(&from).map(|tower| tower.split_off(tower.len() - lift)).unwrap();
    let target = towers.entry(to).or_default();
    *target = target.iter().map(|piece| piece.replace('+', "")).chain(lifted).collect();
    towers.retain(|_, tower| !tower.is_empty());
    for (at, tower) in &mut towers {
        let top = tower.last_mut().unwrap();
        if gait(top) == 'P' && at.1 == if is_white(top) { 7 } else { 0 } {
            top.insert(0, '+');
        }
    }
    towers
}

/// The letters that are left of some rights, when a whole tower has left a cell.
fn rights_left(rights: &str, is_lost: impl Fn(char) -> bool) -> String {
    Some(rights.chars().filter(|&letter| !is_lost(letter)).collect::<String>())
        .filter(|it| !it.is_empty())
        .unwrap_or("-".into())
}

fn ratnik_letter(at: At) -> Option<char> {
    [(1, b'A'), (6, b'a')]
        .into_iter()
        .find(|it| it.0 == at.1)
        .map(|(_, first)| char::from(first + at.0 as u8))
}

fn rook_letter(at: At) -> Option<char> {
    [((7, 0), 'K'), ((0, 0), 'Q'), ((7, 7), 'k'), ((0, 7), 'q')]
        .into_iter()
        .find(|it| it.0 == at)
        .map(|it| it.1)
}

pub fn successors(fen: &str) -> Successors {
    let [rows, turn, castling, passed, quiet, round, unmoved] = fen.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{fen}")
    };
    let towers: Towers =
        super::read_pieces(rows, piece_length).into_iter().map(|(at, text)| (at, pieces(&text))).collect();
    let (white, (next, round), mut successors) = (turn == "w", hand_over(turn, round), Successors::new());
    let forward = if white { 1 } else { -1 };
    for (&from, tower) in towers.iter().filter(|(_, tower)| is_white(tower.last().unwrap()) == white) {
        let mover = gait(tower.last().unwrap());
        for to in cells(8).filter(|&to| top(&towers, to).is_none_or(|piece| gait(piece) != 'K')) {
            let (hits, middle) = (attacks(&towers, from, to), (from.0.midpoint(to.0), from.1.midpoint(to.1)));
            let is_capture = top(&towers, to).is_some_and(|piece| is_white(piece) != white);
            let is_en_passant = mover == 'P' && hits && name(to) == passed;
            let is_fresh =
                tower.len() == 1 && ratnik_letter(from).is_some_and(|letter| unmoved.contains(letter));
            let is_double = is_fresh && to == (from.0, from.1 + 2 * forward) && !towers.contains_key(&middle);
            let corner = (if to.0 > from.0 { 7 } else { 0 }, from.1);
            let is_castling = mover == 'K'
                && (to.1, (to.0 - from.0).abs()) == (from.1, 2)
                && rook_letter(corner).is_some_and(|it| castling.contains(it) && it.is_uppercase() == white)
                && towers[&corner].len() == 1
                && clear_gap(&towers, from, corner).is_some()
                && !is_in_check(&towers, white)
                && !is_in_check(&carried(&towers, from, middle, 1), white);
            let is_step = !is_capture && (is_double || to == (from.0, from.1 + forward));
            if !(if mover == 'P' {
                hits && is_capture || is_en_passant || is_step
            } else {
                hits || is_castling
            }) {
                continue;
            }
            for lift in 1..=tower.len() {
                let before = match (is_en_passant, is_castling) {
                    (true, _) => carried(&towers, (to.0, from.1), to, 1),
                    (_, true) => carried(&towers, corner, middle, 1),
                    _ => towers.clone(),
                };
                let (after, is_whole) = (carried(&before, from, to, lift), lift == tower.len());
                if is_in_check(&after, white) {
                    continue;
                }
                let write = |tower: &Vec<String>| {
                    if tower.len() > 1 { format!("({})", tower.concat()) } else { tower.concat() }
                };
                let fen = format!(
                    "{} {next} {} {} {} {round} {}",
                    super::write_pieces(
                        &after.iter().map(|(&at, tower)| (at, write(tower))).collect(),
                        8,
                        ""
                    ),
                    rights_left(castling, |it| mover == 'K' && it.is_uppercase() == white
                        || is_whole && rook_letter(from) == Some(it)),
                    if is_double { name(middle) } else { "-".into() },
                    counted(quiet, mover == 'P' || is_capture),
                    rights_left(unmoved, |it| is_whole && ratnik_letter(from) == Some(it)),
                );
                successors.insert(
                    name(from) + &name(to) + &if is_whole { String::new() } else { format!(":{lift}") },
                    fen,
                );
            }
        }
    }
    successors
}
