//! Chaturaji with dice and without, but not for stakes.

use super::{At, Pieces, Successors, cells, clear_gap, go, name};

const ARMIES: &str = "rgyb";
const FORWARD: [At; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

fn army(piece: &str) -> usize {
    ARMIES.find(&piece[..1]).unwrap()
}

fn face(piece: &str) -> char {
    ['2', '3', '4', '5', '5']["ENRKP".find(&piece[1..]).unwrap()]
}

fn can_go(pieces: &Pieces, from: At, to: At) -> bool {
    let (piece, files, ranks) = (&pieces[&from], (to.0 - from.0).abs(), (to.1 - from.1).abs());
    let ahead = go(from, FORWARD[army(piece)], 1);
    let fits = match &piece[1..] {
        "E" => (files, ranks) == (2, 2),
        "N" => files * ranks == 2,
        "R" => files * ranks == 0 && clear_gap(pieces, from, to).is_some(),
        "K" => files.max(ranks) == 1,
        _ if pieces.contains_key(&to) => {
            (files, ranks) == (1, 1) && (to.0 - ahead.0).abs() + (to.1 - ahead.1).abs() == 1
        }
        _ => to == ahead,
    };
    fits && pieces.get(&to).is_none_or(|other| army(other) % 2 != army(piece) % 2)
}

fn promote(pieces: &mut Pieces) {
    for at in cells(8) {
        let Some(pawn) = pieces.get(&at).filter(|piece| piece.ends_with('P')) else { continue };
        let (ahead, line) =
            (go(at, FORWARD[army(pawn)], 1), if army(pawn).is_multiple_of(2) { at.1 } else { at.0 } as usize);
        let promoted = pawn.replace('P', &"ENRKKRNE"[line..=line]);
        if !cells(8).any(|cell| cell == ahead) && !pieces.values().any(|piece| *piece == promoted) {
            pieces.insert(at, promoted);
        }
    }
}

pub fn successors(fen: &str, has_dice: bool) -> Successors {
    let [rows, turn, dice, clock, number] = fen.split(' ').collect::<Vec<_>>()[..] else { panic!("{fen}") };
    let (pieces, mut successors) = (super::read_pieces(rows, |_| 2), Successors::new());
    if (0..2).any(|team| pieces.values().all(|piece| army(piece) % 2 == team)) {
        return successors;
    }
    if has_dice && dice == "-" {
        let throws = (2..=5).flat_map(|low| (low..=5).map(move |high| format!("{low}{high}")));
        return throws
            .map(|dice| (format!("@{dice}"), format!("{rows} {turn} {dice} {clock} {number}")))
            .collect();
    }
    let write = |pieces: &Pieces, left: &str, clock: &str| {
        let rows = super::write_pieces(pieces, 8, ",");
        if has_dice && !left.is_empty() {
            return format!("{rows} {turn} {left} {clock} {number}");
        }
        let next = (1..=4)
            .map(|turns| (army(turn) + turns) % 4)
            .find(|&next| pieces.values().any(|it| army(it) == next))
            .unwrap();
        let clock = clock.parse::<u32>().map_or(0, |clock| clock + 1);
        format!("{rows} {} - {clock} {}", &ARMIES[next..=next], number.parse::<u32>().unwrap() + 1)
    };
    for (&from, piece) in pieces
        .iter()
        .filter(|(_, piece)| piece.starts_with(turn) && (!has_dice || dice.contains(face(piece))))
    {
        for to in cells(8).filter(|&to| can_go(&pieces, from, to)) {
            let mut after = pieces.clone();
            after.remove(&from);
            let is_event = after.insert(to, piece.clone()).is_some() || piece.ends_with('P');
            promote(&mut after);
            let fen = write(&after, &dice.replacen(face(piece), "", 1), if is_event { "0*" } else { clock });
            successors.insert(name(from) + &name(to), fen);
        }
    }
    if successors.is_empty() {
        successors.insert("0000".into(), write(&pieces, "", clock));
    }
    successors
}
