//! Each kind of bad input gets a message that names its cause.

use anyboard::Position;

use crate::position;

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, anyboard::Error>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn bad_fens() {
    let chess = Position::start("chess").unwrap();
    for (fen, cause) in [
        ("", "it is empty"),
        ("k7/8/8/8/8/8/7K w", "7 ranks, but chess has 8"),
        ("k7/8/8/9/8/8/8/7K w", "rank 5 ('9') has 9 cells, but needs 8"),
        ("k7/8/8/8/8/8/8/6K w", "rank 1 ('6K') has 7 cells"),
        ("k7/8/8/8/8/8/G7/7K w", "'G', which is no piece of chess"),
        ("8/8/8/8/8/8/8/7K w", "Black has no king"),
        ("k7/8/8/8/8/8/8/K6K w", "White has 2 kings"),
        ("k6P/8/8/8/8/8/8/7K w", "White's pawn on h8 is on its last rank"),
        ("k6p/8/8/8/8/8/8/7K w", "Black's pawn on h8 is on a rank that it cannot reach"),
        ("k7/8/8/8/8/8/8/R6K w", "Black is in check, but it is White's turn"),
        ("k7/8/8/8/8/8/8/7K x", "the side to move is 'x'"),
        ("k7/8/8/8/8/8/8/7K w X", "'X' is neither a wing nor a file"),
        ("k7/8/8/8/8/8/8/1R1K4 w B", "needs the game chess960"),
        ("k7/8/8/8/8/8/8/7K w - e5", "the en passant field 'e5'"),
        ("k7/8/8/8/8/8/8/7K w - - -1 1", "the halfmove clock '-1'"),
        ("k7/8/8/8/8/8/8/7K w - - 0 one", "the move number 'one'"),
        ("k7/8/8/8/8/8/8/7K w - - 0 1 e2e4", "'e2e4' follows the last of its 6 fields"),
    ] {
        assert_says(chess.with_fen(fen), cause);
    }
    let rings = Position::start("space-radial37").unwrap();
    assert_says(rings.with_fen("K8k8/S11/6/1 w"), "'S', which is no piece of space-radial37");
    assert_says(rings.with_fen("K8k8/12/6/1 w KQ"), "'K' is not a seat");
    assert_says(rings.with_fen("K8k8/12/6/1 w - a1b1"), "the en passant field 'a1b1'");
}

#[test]
fn a_king_in_hand_counts_as_one() {
    let placement = Position::start("placement").unwrap();
    for fen in ["4k3/8/8/8/8/8/8/7K[Kqr] w - - 0 1", "4k3/8/8/8/8/8/8/8[KKqr] w - - 0 1"] {
        assert_says(placement.with_fen(fen), "White has 2 kings");
    }
}

#[test]
fn bad_moves() {
    let position = position("chess", "4k3/P3r3/8/8/8/8/4B3/4K3 w");
    for (text, cause) in [
        ("e2e9", "neither two cells of this board nor a legal move"),
        ("d4d5", "there is no piece on d4"),
        ("e7e6", "the rook on e7 is Black's, and it is White's turn"),
        ("e2e3", "the bishop on e2 cannot go to e3"),
        ("e2d3", "it would leave the king in check"),
        ("a7a8", "it must be written a7a8q or a7a8r or a7a8b or a7a8n"),
        ("e1d1q", "it must be written e1d1"),
    ] {
        assert_says(position.read_move(text), cause);
    }
}

#[test]
fn a_move_from_another_game_is_refused() {
    let mut chess = Position::start("chess").unwrap();
    for mv in position("space-square144", "K5Q5/12/12/12/12/12/12/12/12/12/12/1k10 w").legal_moves() {
        assert_says(chess.play(mv), "not one of this position's");
    }
}

#[test]
fn a_misspelt_game_gets_a_suggestion() {
    assert_says(Position::start("space-hx91"), "did you mean space-hex91?");
    assert_says(Position::start("radial61"), "did you mean space-radial61?");
    assert_says(Position::start("families/space"), "unknown game 'families/space'");
}

#[test]
fn a_game_may_have_100_000_plies() {
    let mut position = Position::start("chess").unwrap();
    let mut shuffle = ["g1f3", "g8f6", "f3g1", "f6g8"].into_iter().cycle();
    shuffle.by_ref().take(100_000).for_each(|text| position.play_text(text).unwrap());
    assert_says(position.play_text("g1f3"), "at most 100000 plies");
}
