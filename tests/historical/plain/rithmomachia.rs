//! Rithmomachia's moves and captures, by trying every pair of pieces. It knows no victory.

use std::collections::BTreeSet;

use super::{
    At, DIAGONAL, Pieces, STRAIGHT, Successors, cells, clear_gap, counted, go, hand_over, is_white, name,
};

/// Each layer's length of march, with 1 for a round, and its number.
fn layers(piece: &str) -> Vec<(i32, i32)> {
    let shape = |number: i32| match (&piece[..1], number) {
        ("R" | "r", _) | ("P", ..=4) | ("p", 16) => 1,
        ("T" | "t", _) | ("P", ..=16) | ("p", ..=36) => 2,
        _ => 3,
    };
    piece[1..]
        .split('+')
        .map(|number| number.parse().unwrap())
        .map(|number| (shape(number), number))
        .collect()
}

fn total(piece: &str) -> Option<i32> {
    [("P36+25+16+9+4+1", 91), ("p64+49+36+25+16", 190)].into_iter().find(|it| it.0 == piece).map(|it| it.1)
}

fn reaches(pieces: &Pieces, from: At, to: At, shape: i32) -> bool {
    clear_gap(pieces, from, to) == Some(shape - 1) && (from.0 != to.0 && from.1 != to.1) == (shape == 1)
}

fn flies(pieces: &Pieces, from: At, to: At, shape: i32) -> bool {
    let turns_at = |step: At| {
        let corner = go(from, step, shape);
        let is_aside =
            [(step.1, step.0), (-step.1, -step.0)].into_iter().any(|aside| go(corner, aside, 1) == to);
        is_aside && (1..=shape).all(|times| !pieces.contains_key(&go(from, step, times)))
    };
    shape > 1 && STRAIGHT.into_iter().any(turns_at)
}

fn offers(pieces: &Pieces, from: At, to: At) -> Vec<i32> {
    let reaching = layers(&pieces[&from]).into_iter().filter(|layer| reaches(pieces, from, to, layer.0));
    let mut offers: Vec<_> = reaching.map(|layer| layer.1).collect();
    offers.extend(total(&pieces[&from]).filter(|_| !offers.is_empty()));
    offers
}

/// The victim's numbers that fall by arithmetic, with the piece on `captor` taking part.
fn hit(pieces: &Pieces, captor: At, target: At, has_assault: bool) -> BTreeSet<i32> {
    let (own, mut made) = (offers(pieces, captor, target), Vec::new());
    let friends = pieces.iter().filter(|&(&at, piece)| {
        !own.is_empty() && at != captor && is_white(piece) == is_white(&pieces[&captor])
    });
    for other in friends.flat_map(|(&at, _)| offers(pieces, at, target)) {
        for (x, y) in own.iter().map(|&own| (own.max(other), own.min(other))) {
            made.extend([x + y, x - y, x * y, if x % y == 0 { x / y } else { 0 }]);
        }
    }
    if let Some(gap) = clear_gap(pieces, captor, target).filter(|&gap| has_assault && gap >= 2) {
        made.extend(
            layers(&pieces[&captor])
                .iter()
                .map(|layer| layer.1)
                .chain(total(&pieces[&captor]))
                .map(|x| x * gap),
        );
    }
    let is_whole = total(&pieces[&target]).is_some_and(|total| made.contains(&total));
    layers(&pieces[&target])
        .iter()
        .map(|it| it.1)
        .filter(|it| is_whole || made.contains(it) || own.contains(it))
        .collect()
}

fn is_besieged(pieces: &Pieces, captor: At, target: At) -> bool {
    let shape = layers(&pieces[&target]).iter().map(|layer| layer.0).max().unwrap();
    let nearest = |step| (1..=shape).map(|times| go(target, step, times)).find(|at| pieces.contains_key(at));
    let wall = if shape == 1 { DIAGONAL } else { STRAIGHT }.map(nearest);
    wall.contains(&Some(captor))
        && wall.iter().all(|at| at.is_some_and(|at| is_white(&pieces[&at]) != is_white(&pieces[&target])))
}

/// The pieces after a move, and the numbers that it takes.
fn play(pieces: &Pieces, from: At, to: At, is_march: bool, has_assault: bool) -> (Pieces, Vec<i32>) {
    let numbers = |piece: &str| layers(piece).iter().map(|layer| layer.1).collect::<BTreeSet<_>>();
    let (mut after, white) = (pieces.clone(), is_white(&pieces[&from]));
    let mover = after.remove(&from).unwrap();
    after.insert(to, mover);
    let mut falls = Vec::new();
    for (at, piece) in
        cells(16).filter_map(|at| Some((at, pieces.get(&at).filter(|piece| is_white(piece) != white)?)))
    {
        let lost = match () {
            () if at == to || is_besieged(&after, to, at) => numbers(piece),
            () if is_march => hit(&after, to, at, has_assault),
            () => BTreeSet::new(),
        };
        falls.extend((!lost.is_empty()).then_some((at, piece, lost)));
    }
    for (at, piece, lost) in falls.iter().filter(|fall| fall.0 != to) {
        let left: Vec<_> = numbers(piece).difference(lost).map(ToString::to_string).collect();
        after.remove(at);
        if !left.is_empty() {
            after.insert(
                *at,
                format!("{}{}", &piece[..1], left.into_iter().rev().collect::<Vec<_>>().join("+")),
            );
        }
    }
    for (_, piece, _) in falls.iter().filter(|fall| !fall.1.starts_with(['P', 'p'])) {
        let mut free = cells(16).map(|at| if white { at } else { (7 - at.0, 15 - at.1) });
        let cell = free.find(|at| !after.contains_key(at)).unwrap();
        after.insert(cell, if white { piece.to_uppercase() } else { piece.to_lowercase() });
    }
    (after, falls.into_iter().flat_map(|fall| fall.2).collect())
}

pub fn successors(fen: &str, has_assault: bool) -> Successors {
    let [rows, turn, white, black, quiet, round] = fen.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{fen}")
    };
    let pieces = super::read_pieces(rows, |text| text.find(',').unwrap_or(text.len()));
    let ((next, round), mut successors) = (hand_over(turn, round), Successors::new());
    for (&from, piece) in pieces.iter().filter(|(_, piece)| is_white(piece) == (turn == "w")) {
        let shapes = layers(piece);
        for to in cells(16).filter(|to| (to.1 - from.1).abs() <= 3) {
            let is_march = shapes.iter().any(|layer| reaches(&pieces, from, to, layer.0));
            let is_legal = match pieces.get(&to) {
                Some(other) => {
                    is_march
                        && is_white(other) != is_white(piece)
                        && hit(&pieces, from, to, false).len() == layers(other).len()
                }
                None => is_march || shapes.iter().any(|layer| flies(&pieces, from, to, layer.0)),
            };
            if !is_legal {
                continue;
            }
            let (after, taken) = play(&pieces, from, to, is_march, has_assault);
            let added = [
                taken.len(),
                taken.iter().sum::<i32>() as usize,
                taken.iter().map(|it| it.to_string().len()).sum(),
            ];
            let grown = |takings: &str| {
                let counts = takings
                    .split(',')
                    .zip(added)
                    .map(|(old, new)| (old.parse::<usize>().unwrap() + new).to_string());
                counts.collect::<Vec<_>>().join(",")
            };
            let takings = if turn == "w" {
                format!("{} {black}", grown(white))
            } else {
                format!("{white} {}", grown(black))
            };
            let (rows, quiet) = (super::write_pieces(&after, 16, ","), counted(quiet, !taken.is_empty()));
            successors.insert(name(from) + &name(to), format!("{rows} {next} {takings} {quiet} {round}"));
        }
    }
    successors
}
