use anyboard::Position;

use crate::{
    after, assert_refuses_move, assert_refuses_positions, best_move, counts, field, moves_from, position,
    result,
};

const MAJORITY: &str = "8/8/3p4/2p1p3/K1p5/8/2p5/8";

fn tama(fen: &str) -> Position {
    position("tama", fen)
}

fn moves(fen: &str) -> String {
    moves_from(&tama(fen), "")
}

#[test]
fn counts_from_the_start() {
    assert_eq!(counts(&Position::start("tama").unwrap()), [22, 484, 12_174, 268_670]);
}

/// The figures are those published with the crate `kish`.
#[test]
fn turkish_draughts_has_its_published_counts() {
    assert_eq!(counts(&Position::start("tama:turkish").unwrap()), [8, 64, 708, 7538, 85_090, 931_312]);
}

#[test]
fn a_man_steps_five_ways_and_a_king_as_a_queen() {
    assert_eq!(moves("7p/8/8/8/3P4/8/8/8"), "d4c4 d4c5 d4d5 d4e4 d4e5");
    assert_eq!(moves("8/8/8/3p4/8/8/8/P7 b"), "d5c4 d5c5 d5d4 d5e4 d5e5");
    assert_eq!(tama("8/7p/8/8/3K4/8/8/8").legal_moves().len(), 27);
}

#[test]
fn a_man_jumps_forward_or_sideways_only() {
    assert_eq!(moves("8/8/8/2pp4/2pPk3/3p4/8/8"), "d4b4 d4d6 d4f4");
    assert!(!moves("8/8/8/2p5/3P4/3p4/8/8").contains("d4d2"));
}

#[test]
fn nothing_jumps_a_friend_or_two_at_once() {
    assert_eq!(moves_from(&tama("8/8/8/8/8/p7/P7/KPk5"), "a1"), "");
    assert!(moves("8/8/8/p7/p7/8/8/K7").contains("a1a3"));
}

#[test]
fn a_man_crowned_in_mid_capture_goes_on_as_a_king() {
    let start = tama("6p1/3p4/3P4/8/8/8/8/8");
    assert_eq!(moves_from(&start, ""), "d6d8h8");
    assert_eq!(after(&start, "d6d8h8").fen(), "7K/8/8/8/8/8/8/8 b - - 0 1");
    assert_eq!(moves_from(&position("tama:turkish", &start.fen()), ""), "d6d8");
    assert_eq!(field(&after(&tama("7p/P7/8/8/8/8/8/8"), "a7b8"), 0), "1K5p/8/8/8/8/8/8/8");
}

#[test]
fn no_jump_reverses_the_last() {
    assert_eq!(moves("8/8/8/8/1p1K1p2/8/8/8"), "d4a4 d4g4 d4h4");
}

#[test]
fn the_longest_chain_must_be_chosen_and_may_cross_emptied_cells() {
    let start = tama(MAJORITY);
    assert_eq!(moves(MAJORITY), "a4e4e6c6c3c1");
    assert_eq!(start.read_move("a4e4e6c6c4c1"), start.read_move("a4xe4xe6xc6xc3xc1"));
    assert_eq!(start.san(start.legal_moves()[0]).unwrap(), "a4xe4xe6xc6xc3xc1");
    // The majority is over all the pieces, and kings count as men do.
    assert_eq!(moves("8/8/p7/8/p6k/P6K/8/8"), "a3a5a7");
}

#[test]
fn a_chain_may_end_where_it_began() {
    let start = tama("8/8/8/2p5/1p1p4/1Kp5/8/8");
    assert_eq!(moves_from(&start, ""), "b3b5d5d3a3 b3b5d5d3b3 b3d3d5b5b1 b3d3d5b5b2");
    assert_eq!(field(&after(&start, "b3d3d5b5b3"), 0), "8/8/8/8/8/1K6/8/8");
}

#[test]
fn chains_between_the_same_cells_are_told_apart() {
    // Both go from c2 to c8, but one passes on the left and the other on the right.
    let start = tama("8/2p5/1p1p4/p3p3/8/p3p3/1pPp4/8");
    assert_eq!(moves_from(&start, ""), "c2a2a4a6c6c8 c2a2a4a6c6e6 c2e2e4e6c6a6 c2e2e4e6c6c8");
    assert_ne!(after(&start, "c2a2a4a6c6c8").fen(), after(&start, "c2e2e4e6c6c8").fen());
}

#[test]
fn a_wrong_chain_is_refused_with_its_cause() {
    let start = tama(MAJORITY);
    assert_refuses_move(
        &start,
        "a4e4e6",
        "the chain is unfinished: it must go on from e6 (legal: a4e4e6c6c3c1)",
    );
    assert_refuses_move(&start, "a4h4", "it takes 1, but a chain that takes 5 must be chosen");
    assert_refuses_move(&start, "a4a5", "capture is compulsory");
    assert_refuses_move(&start, "a4c1", "there is no jump from a4 to c1");
    assert_refuses_move(&start, "c4c3", "is Black's, and it is White's turn");
    assert_refuses_move(&start, "0000", "a move is its first cell");
}

#[test]
fn having_no_move_loses_even_when_the_count_is_up() {
    assert_eq!(result(&after(&tama("8/8/8/p7/P7/8/8/8"), "a4a6")), "[1.0, 0.0] all-captured");
    assert_eq!(result(&tama("8/8/8/8/8/8/pPP5/KK6 b - - 100 90")), "[1.0, 0.0] no-moves");
}

#[test]
fn draws() {
    let start = tama("7k/7p/8/8/8/8/P7/1K6 w - - 98 60");
    assert_eq!(result(&after(&start, "a2b2 h8g8")), "[0.5, 0.5] fifty-moves");
    assert_eq!(field(&after(&start, "a2b3 h8g8"), 4), "1");
    let (kings, there_and_back) = (tama("7k/8/8/8/8/8/8/1K6"), "b1c1 h8g8 c1b1 g8h8 ");
    assert_eq!(result(&after(&kings, there_and_back)), "");
    assert_eq!(result(&after(&kings, &there_and_back.repeat(2))), "[0.5, 0.5] repetition");
}

#[test]
fn impossible_positions_are_refused() {
    assert_refuses_positions(
        "tama",
        &[
            ("8/p7/8/8/P7/PPPPPPPP/PPPPPPPP/8", "White has 17 pieces, but starts with 16"),
            ("P7/p7/8/8/8/8/8/8", "on a8: a man on its far rank would have been crowned"),
            ("8/q7/8/8/8/8/8/P7", "on a7: 'q7' starts with no piece"),
            ("8/p8/8/8/8/8/8/P7", "rank 7 has more than 8 cells"),
            ("8/8/8/8/8/8/8/P7 w", "has no pieces"),
        ],
    );
}

#[test]
fn the_search_gives_a_man_to_take_the_rest() {
    let start = tama("8/8/8/p7/8/P7/P7/P7");
    let end = after(&start, &format!("{} ", best_move(&start, 20_000)));
    assert!(matches!(crate::analyse(&end, 20_000).lines[0].score, anyboard::Score::Mate(..0)));
}
