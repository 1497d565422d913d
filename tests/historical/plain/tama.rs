//! Tama, by trying every path.

use super::{At, Pieces, STRAIGHT, Successors, cells, clear_gap, counted, go, hand_over, is_white, name};

fn is_king(man: &str) -> bool {
    man.eq_ignore_ascii_case("k")
}

fn forward(man: &str) -> i32 {
    if is_white(man) { 1 } else { -1 }
}

fn moved(pieces: &Pieces, from: At, to: At) -> Pieces {
    let mut pieces = pieces.clone();
    let man = pieces.remove(&from).unwrap();
    let is_crowned = to.1 == if is_white(&man) { 7 } else { 0 };
    pieces.insert(to, if is_crowned { man.replace('P', "K").replace('p', "k") } else { man });
    pieces
}

/// Adds every finished chain that goes on from `at`.
fn chains(pieces: &Pieces, at: At, last: At, path: &str, found: &mut Vec<(String, Pieces)>) {
    let (man, before) = (&pieces[&at], found.len());
    for step in STRAIGHT.into_iter().filter(|&step| step != (-last.0, -last.1)) {
        let reach = if is_king(man) { 7 } else { i32::from(step.1 != -forward(man)) };
        let Some(victim) = (1..=reach).map(|times| go(at, step, times)).find(|it| pieces.contains_key(it))
        else {
            continue;
        };
        let behind = (1..=reach).map(|times| go(victim, step, times));
        for to in behind
            .take_while(|it| !pieces.contains_key(it) && (0..8).contains(&it.0) && (0..8).contains(&it.1))
        {
            if is_white(&pieces[&victim]) != is_white(man) {
                let mut next = moved(pieces, at, to);
                next.remove(&victim);
                chains(&next, to, step, &format!("{path}{}", name(to)), found);
            }
        }
    }
    if found.len() == before && last != (0, 0) {
        found.push((path.into(), pieces.clone()));
    }
}

pub fn successors(fen: &str) -> Successors {
    let [rows, turn, _, _, quiet, round] = fen.split(' ').collect::<Vec<_>>()[..] else { panic!("{fen}") };
    let (pieces, (next, round)) = (super::read_pieces(rows, |_| 1), hand_over(turn, round));
    let own = || pieces.iter().filter(|(_, man)| is_white(man) == (turn == "w"));
    let write = |pieces: &Pieces, is_reset| {
        format!("{} {next} - - {} {round}", super::write_pieces(pieces, 8, ""), counted(quiet, is_reset))
    };

    let (mut found, mut successors) = (Vec::new(), Successors::new());
    own().for_each(|(&from, _)| chains(&pieces, from, (0, 0), &name(from), &mut found));
    found.sort();
    if let Some(longest) = found.iter().map(|(path, _)| path.len()).max() {
        let mut seen = std::collections::HashSet::new();
        for (path, pieces) in found.iter().filter(|(path, _)| path.len() == longest) {
            if seen.insert((&path[..2], &path[longest - 2..], pieces)) {
                successors.insert(path.clone(), write(pieces, true));
            }
        }
        return successors;
    }
    for (&from, man) in own() {
        for to in cells(8).filter(|to| !pieces.contains_key(to)) {
            if clear_gap(&pieces, from, to)
                .is_some_and(|gap| is_king(man) || gap == 0 && to.1 != from.1 - forward(man))
            {
                successors.insert(
                    name(from) + &name(to),
                    write(&moved(&pieces, from, to), !is_king(man) && to.1 != from.1),
                );
            }
        }
    }
    successors
}
