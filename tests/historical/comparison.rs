//! Every successor of many positions, as the engine and the plain rules give it.

use anyboard::Position;
use fastrand::Rng;

use crate::plain::{self, Pieces, Successors};

/// Plays random moves, comparing at each ply. Returns the positions that it met.
fn walk(
    mut position: Position,
    plies: usize,
    random: &mut Rng,
    plain: &dyn Fn(&str) -> Successors,
) -> Vec<String> {
    let mut met = Vec::new();
    // Only a triumph ends a game without the position's text showing it.
    while met.len() < plies && !crate::result(&position).ends_with("triumph") {
        let (fen, moves) = (position.fen(), position.legal_moves());
        let mut successors = Successors::new();
        for &mv in &moves {
            let text = position.move_text(mv).unwrap();
            assert_eq!(position.read_move(&text), Ok(mv), "{fen}");
            position.play(mv).unwrap();
            assert!(successors.insert(text, position.fen()).is_none(), "{fen}");
            position.undo();
        }
        assert_eq!(successors, plain(&fen), "{fen}");
        assert_eq!(position.with_fen(&fen).unwrap().key(), position.key(), "{fen}");
        met.push(fen);
        let Some(mv) = random.choice(moves) else { break };
        position.play(mv).unwrap();
    }
    met
}

/// The start's pieces, some left out, on random cells of a band of ranks.
fn strewn(
    start: &Position,
    pieces: &[&str],
    ranks: (i32, i32),
    separator: &str,
    random: &mut Rng,
) -> Position {
    loop {
        let (mut board, percent) = (Pieces::new(), random.u32(30..=100));
        for &piece in pieces {
            let cell = (random.i32(0..8), (ranks.1 - ranks.0) / 2 + random.i32(0..ranks.0));
            if random.u32(..100) < percent {
                board.insert(cell, piece.into());
            }
        }
        if let Ok(position) = start.with_fen(&plain::write_pieces(&board, ranks.1, separator)) {
            return position;
        }
    }
}

#[test]
fn tama() {
    let (start, mut random) = (Position::start("tama").unwrap(), Rng::with_seed(1));
    let pieces = [["P"; 4].as_slice(), &["K"; 2], &["p"; 12], &["k"; 3]].concat();
    for _ in 0..30 {
        walk(start.clone(), 150, &mut random, &plain::tama::successors);
    }
    for _ in 0..1500 {
        walk(strewn(&start, &pieces, (8, 8), "", &mut random), 4, &mut random, &plain::tama::successors);
    }
}

#[test]
fn tavreli() {
    let (start, mut random) = (Position::start("tavreli").unwrap(), Rng::with_seed(2));
    let mut met = Vec::new();
    for _ in 0..6 {
        met.extend(walk(start.clone(), 200, &mut random, &plain::tavreli::successors));
    }
    // Castling, en passant and promotion are all a move or two away.
    let eventful = "r3k2r/(prPR)1pbpq1pb(PBn)1/8/1(QPN)1(bPQ)(qN)1PH1/N(Bpn)2(bpn)1(PNph)1/8/2PB4(Bpr)/R3K2R w KQkq - 0 1";
    for _ in 0..150 {
        met.extend(walk(start.with_fen(eventful).unwrap(), 6, &mut random, &plain::tavreli::successors));
    }
    assert!(met.iter().any(|fen| fen.contains("+p")) && met.iter().any(|fen| fen.contains("6 0 ")));
}

#[test]
fn chaturaji() {
    let pieces: Vec<_> =
        "rgyb".chars().flat_map(|army| "PPPPENRK".chars().map(move |kind| format!("{army}{kind}"))).collect();
    let pieces: Vec<_> = pieces.iter().map(String::as_str).collect();
    for (game, has_dice) in [("chaturaji", true), ("chaturaji-diceless", false)] {
        let (start, mut random) = (Position::start(game).unwrap(), Rng::with_seed(3));
        let plain = |fen: &str| plain::chaturaji::successors(fen, has_dice);
        for _ in 0..3 {
            walk(start.clone(), 1500, &mut random, &plain);
        }
        for _ in 0..100 {
            walk(strewn(&start, &pieces, (8, 8), ",", &mut random), 30, &mut random, &plain);
        }
    }
}

#[test]
fn rithmomachia() {
    for (game, has_assault) in [("rithmomachia", false), ("rithmomachia-assault", true)] {
        let (start, mut random) = (Position::start(game).unwrap(), Rng::with_seed(4));
        let (rows, plain) =
            (crate::field(&start, 0), |fen: &str| plain::rithmomachia::successors(fen, has_assault));
        let mut pieces: Vec<_> = rows.split(['/', ',']).filter(|word| word.len() > 1).collect();
        let mut met = walk(start.clone(), 150, &mut random, &plain);
        for _ in 0..80 {
            random.shuffle(&mut pieces);
            met.extend(walk(strewn(&start, &pieces, (5, 16), ",", &mut random), 6, &mut random, &plain));
        }
        assert!(met.iter().filter(|fen| !fen.contains("0,0,0 0,0,0")).count() > 50);
    }
}
