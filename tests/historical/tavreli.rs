use anyboard::Position;

use crate::{
    after, assert_refuses_move, assert_refuses_positions, best_move, counts, field, moves_from, position,
    result,
};

/// Karpov against Kupreichik, Moscow 1997.
const KARPOV: &str = "c1d2 d8e7 d2c3 a8a7 g1f3 h8h7 b1c3 h7h6 e2e3 g8f6 c3b5:1 a7b7 a1a2 h6h5 d1d3 f6d5 a2a8 d5c3 b2c3 c7c6 \
    c3c4:2 c6b5 c4b5 f8g7 c3g7:1 h5b5 d3b5 e7e4 b5e5:6 e4e5 g7e5 b8d7 a8c8:1 e8f7 f1c4 f7g6:1 c8g8 g6f5 b5d6";

fn tavreli(fen: &str) -> Position {
    position("tavreli", fen)
}

fn board_after(fen: &str, moves: &str) -> String {
    field(&after(&tavreli(fen), moves), 0)
}

#[test]
fn counts_from_the_start() {
    assert_eq!(counts(&Position::start("tavreli").unwrap()), [39, 1519, 68_299]);
}

#[test]
fn a_masters_game_ends_in_mate() {
    assert_eq!(result(&after(&Position::start("tavreli").unwrap(), KARPOV)), "[1.0, 0.0] checkmate");
}

#[test]
fn any_number_of_pieces_is_lifted_and_what_stays_is_its_tops() {
    let fen = "7k/8/8/8/8/8/8/(pnPBN)6K";
    assert_eq!(moves_from(&tavreli(fen), "a1b3"), "a1b3 a1b3:1 a1b3:2");
    assert_eq!(board_after(fen, "a1b3:1"), "7k/8/8/8/8/1N6/8/(pnPB)6K");
    let freed = after(&tavreli("7k/8/8/8/8/8/(rN)7/7K"), "a2b4:1");
    assert!(moves_from(&freed, "a2").contains("a2a1"));
}

#[test]
fn a_slider_lands_on_the_first_tower_of_either_side_but_on_no_volkhv() {
    let start = tavreli("7k/8/8/8/n7/8/8/R1B1K3");
    assert_eq!(moves_from(&start, "a1"), "a1a2 a1a3 a1a4 a1b1 a1c1");
    assert_eq!(field(&after(&start, "a1a4"), 0), "7k/8/8/8/(nR)7/8/8/2B1K3");
    assert_refuses_move(&tavreli("7k/8/8/8/8/8/8/R3K3"), "a1e1", "nothing may land on a volkhv");
}

#[test]
fn a_volkhv_carries_and_splits_towers() {
    assert_eq!(board_after("7k/8/8/8/8/8/8/KR6", "a1b1 h8h7 b1c1 h7h8 c1d1:1"), "7k/8/8/8/8/8/8/2RK4");
    // The rook that it would leave behind attacks along the rank and the file.
    assert_eq!(moves_from(&tavreli("7k/8/8/8/8/8/8/(rK)7"), "a1"), "a1a2 a1b1 a1b2 a1b2:1");
    // The knight that it leaves behind shields it.
    assert_eq!(moves_from(&tavreli("r6k/8/8/8/8/8/(NK)7/8"), "a2a"), "a2a1:1");
}

#[test]
fn a_freed_piece_may_not_attack_the_volkhv() {
    let start = tavreli("7k/8/8/(rQ)7/8/8/8/K7");
    assert_refuses_move(&start, "a5b5:1", "it would leave the volkhv attacked");
    assert!(start.read_move("a5a3:1").is_ok() && start.read_move("a5b5").is_ok());
    // Uncovered on its last rank, the ratnik attacks as a knyaz.
    assert_refuses_move(&tavreli("7k/8/8/8/8/8/8/(pqN)6K"), "a1b3:1", "attacked");
}

#[test]
fn a_pinned_tower_may_send_its_top_away() {
    assert_eq!(moves_from(&tavreli("r6k/8/8/8/8/8/(BN)7/K7"), "a2"), "a2b4:1 a2c1:1 a2c3:1");
}

#[test]
fn a_ratnik_steps_onto_friends_and_takes_diagonally() {
    assert_eq!(moves_from(&tavreli("8/7k/8/2nNB3/3PQ4/8/8/K7"), "d4"), "d4c5 d4d5");
    assert_eq!(moves_from(&tavreli("7k/8/8/3n4/3PQ4/8/8/K7"), "d4"), "");
}

#[test]
fn only_a_ratnik_that_never_left_steps_twice() {
    let start = Position::start("tavreli").unwrap();
    assert_eq!(moves_from(&after(&start, "d1e2 a7a6 e2d1:1 a6a5"), "e2"), "e2e3 e2e4");
    assert_eq!(moves_from(&after(&start, "d1e2 a7a6 e2e3 a6a5 e3e2 a5a4 e2d1:1 h7h6"), "e2"), "e2e3");
    let crowded = tavreli("7k/8/8/8/N7/1N6/PRPN6/7K");
    assert_eq!([moves_from(&crowded, "a2"), moves_from(&crowded, "b2")], ["a2a3 a2a4", "b2b3"]);
}

#[test]
fn en_passant_takes_the_ratnik_alone() {
    let stepped = after(&tavreli("7k/3pq4/8/3n(BPH)3/8/8/8/K7 b"), "d7d5");
    assert_eq!(field(&stepped, 3), "d6");
    assert_eq!(field(&after(&stepped, "e5d6:1"), 0), "7k/8/3(pqPH)4/3nB3/8/8/8/K7");
    assert_eq!(moves_from(&after(&stepped, "a1a2 h8h7"), "e5d"), "");
}

#[test]
fn a_ratnik_promotes_on_top_and_turns_back_when_covered() {
    let fen = "r7/7PH/k7/8/8/8/8/7K";
    let promoted = after(&tavreli(fen), "h7h8 a6a5");
    assert!(promoted.read_move("h8g6").is_ok() && promoted.read_move("h8b2").is_ok());
    assert_eq!(board_after(fen, "h7h8 a8h8"), "7(PHr)/8/k7/8/8/8/8/7K");
    assert_eq!(board_after(fen, "h7h8 a8h8 h1g1 h8a8:1"), "r6+PH/8/k7/8/8/8/8/6K1");
    assert_eq!(board_after("8/7(PNR)/k7/8/8/8/8/7K", "h7h8"), "7(PNR)/8/k7/8/8/8/8/7K");
    assert_eq!(board_after("8/8/1k6/8/8/8/8/R1+PB4K", "a1c1"), "8/8/1k6/8/8/8/8/2(PBR)4K");
}

#[test]
fn castling_waits_for_a_covered_rook_and_is_lost_when_it_leaves() {
    let start = tavreli("4k3/8/8/8/8/6N1/8/R3K2R w KQ");
    assert_eq!(field(&after(&start, "O-O-O"), 0), "4k3/8/8/8/8/6N1/8/2KR3R");
    let covered = after(&start, "g3h1 e8e7");
    assert_refuses_move(&covered, "O-O", "not allowed");
    assert_eq!(field(&after(&covered, "h1g3:1 e7e8 e1g1"), 0), "4k3/8/8/8/8/6N1/8/R4RK1");
    assert_eq!(field(&after(&covered, "h1g3"), 2), "Q");
    assert_eq!(moves_from(&tavreli("4kr2/8/8/8/8/8/8/4K2R w K"), "e1g"), "");
}

#[test]
fn a_position_recurs_across_captures() {
    let (start, there_and_back) = (tavreli("7k/8/8/n7/8/8/8/R6K"), "a1a5 h8h7 a5a1:1 h7h8 ");
    assert_eq!(result(&after(&start, there_and_back)), "");
    assert_eq!(result(&after(&start, &there_and_back.repeat(2))), "[0.5, 0.5] repetition");
}

#[test]
fn the_key_sees_the_whole_tower() {
    let towers = ["(nBR)", "(BnR)", "(NBR)", "(BR)", "(nPBR)", "(nPQR)"];
    let keys: std::collections::HashSet<_> =
        towers.iter().map(|it| tavreli(&format!("7k/8/8/8/{it}7/8/8/7K")).key()).collect();
    assert_eq!(keys.len(), towers.len());
}

#[test]
fn the_evaluation_sees_the_whole_tower() {
    let mut analyser = anyboard::Analyser::new(1, 1).unwrap();
    let worth = ["(qR)", "R", "(QnR)", "(QR)"]
        .map(|it| analyser.evaluate(&tavreli(&format!("7k/8/8/8/{it}7/8/8/7K"))));
    assert!(worth.is_sorted_by(|a, b| a < b), "{worth:?}");
}

#[test]
fn endings() {
    let late = tavreli("7k/8/6K1/8/n7/8/7PR/R7 w - - 99 80");
    assert_eq!(result(&after(&late, "a1b1")), "[0.5, 0.5] fifty-moves");
    assert_eq!([after(&late, "a1a4"), after(&late, "h2h3")].map(|it| field(&it, 4)), ["0", "0"]);
    assert_eq!(result(&after(&tavreli("7k/8/6K1/8/8/8/8/R7 w - - 99 80"), "a1a8")), "[1.0, 0.0] checkmate");
    assert_eq!(result(&tavreli("7k/5Q2/8/8/8/8/8/K7 b")), "[0.5, 0.5] stalemate");
    assert_eq!(result(&tavreli("7k/8/8/8/8/8/8/K7")), "");
}

#[test]
fn both_notations_are_read() {
    let start = tavreli("7k/8/3(nB)4/8/8/8/8/K7");
    let part = start.read_move("d6a3:1").unwrap();
    assert_eq!((start.read_move("d6(1)-a3"), start.san(part)), (Ok(part), Some("d6(1)-a3".into())));
    assert_eq!(start.read_move("d6a3:2"), start.read_move("d6-a3"));
    assert_refuses_move(&start, "d6a3:3", "the tower on d6 is 2 high, so 3 cannot be lifted");
    assert_refuses_move(&start, "d6a3:0", "0 cannot be lifted");
}

#[test]
fn impossible_positions_are_refused() {
    assert_refuses_positions(
        "tavreli",
        &[
            ("7k/8/8/8/8/8/8/K(NNN)6", "White has too many of N (vsadnik): a side has 2"),
            ("7k/8/8/8/8/8/PH7/K+PH6", "too many of PH"),
            ("7k/8/8/8/8/8/8/(KR)7", "the volkhv on a1 is covered"),
            ("7k/8/8/8/8/8/8/K(+PQR)6", "would have turned back"),
            ("PR6k/8/8/8/8/8/8/K7", "the ratnik on a8 would have been promoted"),
            ("8/8/8/8/8/8/8/K7", "Black has no volkhv"),
            ("7k/8/8/8/8/8/8/K6R w", "Black is in check"),
            ("7k/8/8/8/8/8/8/K(R6", "never closed"),
            ("7k/8/8/8/8/8/8/KH6", "starts with no piece"),
            ("7k/8/8/8/8/8/8/4K3 w K", "the right 'K' needs"),
            ("7k/8/8/8/8/8/8/4K3 w - - 0 1 A", "the right 'A' needs"),
            ("7k/8/8/8/8/8/8/4K3 w - e6", "no ratnik can just have passed 'e6'"),
        ],
    );
}

#[test]
fn the_search_mates_by_splitting_a_tower() {
    // The knight steps off, and the rook that it uncovers mates.
    assert!(best_move(&tavreli("k6(RN)/8/1K6/8/8/8/8/8"), 5000).ends_with(":1"));
}
