//! Walls and gates. Texts on squares are those of Fairy-Stockfish.

use std::collections::BTreeSet;

use anyboard::Position;
use fastrand::Rng;

use crate::{after, extended, move_texts, position};

#[test]
fn a_move_is_read_in_both_notations_and_leaves_the_peers_position() {
    let castler = "4k3/8/8/8/8/8/8/4K2R[EH] w K - 0 1";
    for (game, fen, text, san, expected) in [
        ("seirawan", castler, "e1g1h", "O-O/He1", "4k3/8/8/8/8/8/8/4HRK1[E] b - - 1 1"),
        ("seirawan", castler, "h1e1e", "O-O/Eh1", "4k3/8/8/8/8/8/8/5RKE[H] b - - 1 1"),
        ("seirawan", castler, "e1d1e", "Kd1/E+", "4k3/8/8/8/8/8/8/3KE2R[H] b H - 1 1"),
        ("duck", "4k3/1P6/8/3*4/8/8/8/4K3 w", "b7b8q,b8b7", "b8=Q,b7", "1Q2k3/1*6/8/8/8/8/8/4K3 b - - 0 1"),
        ("duck", "4k3/8/8/8/8/8/8/4K2R w K", "e1g1,g1h1", "O-O,h1", "4k3/8/8/8/8/8/8/5RK* b - - 1 1"),
        ("joust", "8/8/8/4n3/3N4/8/8/8 w", "d4b5,b5d4", "Nb5,d4", "8/8/8/1N2n3/3*4/8/8/8 b - - 1 1"),
        ("petrified", "4k3/8/8/p7/8/8/8/R3K3 w", "a1a5", "Rxa5", "4k3/8/8/*7/8/8/8/4K3 b - - 0 1"),
        ("cambodian", "4k2r/8/8/8/8/8/P7/3K4 w De", "d1f2", "Kf2", "4k2r/8/8/8/8/8/P4K2/8 b e 126 0 1"),
        ("sittuyin", "4k3/8/8/8/8/P7/8/R3K3[] w", "a3a3f", "a3=F", "4k3/8/8/8/8/F7/8/R3K3[] b - 32 0 1"),
    ] {
        let start = position(game, fen);
        let mv = start.read_move(text).unwrap();
        assert_eq!((start.move_text(mv).unwrap(), start.san(mv).unwrap()), (text.into(), san.into()));
        assert_eq!(start.read_move(san), Ok(mv), "{san}");
        assert_eq!(after(start, text).fen(), expected);
    }
}

#[test]
fn a_wrong_follow_up_is_named() {
    for (game, text, cause) in [
        ("duck", "e2e4", "the cell for the wall must follow"),
        ("duck", "e2e4,e4e7", "no wall may go on e7"),
        ("amazons", "a4a5,a5j9", "no wall may go on j9"),
        ("seirawan", "e2e4h", "that piece cannot enter there"),
    ] {
        let error = Position::start(game).unwrap().read_move(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// Each move of the game without a duck, if the duck is no hindrance, comes once for each cell that is then empty.
#[test]
fn a_duck_on_hexagons_goes_on_every_empty_cell() {
    let (mut position, mut random) = (extended("glinski", "rules-of = 'duck'").unwrap(), Rng::with_seed(5));
    let still = extended("glinski", "rules-of = 'duck'\nwalls = {}").unwrap();
    while position.plies() < 30 && position.outcome().is_none() {
        let (plain, mut expected) = (still.with_fen(&position.fen()).unwrap(), BTreeSet::new());
        for mv in plain.legal_moves() {
            let (text, board) = (plain.move_text(mv).unwrap(), &plain.description().board);
            let (to, taken) =
                (board.name(plain.parts(mv).unwrap().legs[0][1]), after(plain.clone(), &text).pieces());
            let empty = board.cells().filter(|&cell| taken.iter().all(|piece| piece.cell != cell));
            expected.extend(empty.map(|cell| format!("{text},{to}{}", board.name(cell))));
        }
        assert_eq!(move_texts(&position), Vec::from_iter(expected), "{position:?}");
        let text = random.choice(move_texts(&position)).unwrap();
        position = after(position, &text);
        assert_eq!(position.fen().matches('*').count(), 1);
    }
}
