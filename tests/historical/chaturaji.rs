use anyboard::{Position, Score};

use crate::{
    after, analyse, assert_refuses_move, assert_refuses_positions, best_move, field, moves_from, position,
    result,
};

fn start() -> Position {
    Position::start("chaturaji").unwrap()
}

fn chaturaji(fen: &str) -> Position {
    position("chaturaji", fen)
}

fn for_stakes(fen: &str) -> Position {
    position("chaturaji-stakes", fen)
}

/// The army, the dice, the clock and the turn's number.
fn tail(position: &Position) -> String {
    position.fen().split_once(' ').unwrap().1.into()
}

#[test]
fn each_face_names_its_pieces() {
    let moves = ["@22", "@33", "@44", "@55"].map(|throw| moves_from(&after(&start(), throw), ""));
    assert_eq!(moves, ["h1f3", "h2f1 h2f3", "0000", "g1f1 g2f2 g3f3 g4f4 h4g5 h4h5"]);
}

#[test]
fn a_mixed_throw_is_twice_as_likely_as_a_double() {
    let throws: Vec<_> =
        (0..16).map(|number| start().move_text(start().throw(number).unwrap()).unwrap()).collect();
    for text in crate::move_texts(&start()) {
        assert_eq!(
            throws.iter().filter(|it| **it == text).count(),
            if text[1..2] == text[2..] { 1 } else { 2 }
        );
    }
    assert_eq!((start().legal_moves().len(), after(&start(), "@35").throw(0)), (10, None));
}

#[test]
fn the_second_die_is_judged_after_the_first_move() {
    assert_eq!(moves_from(&after(&start(), "@34"), ""), "h2f1 h2f3");
    assert_eq!(tail(&after(&start(), "@34 h2f3")), "r 4 0 1");
    assert_eq!(tail(&after(&start(), "@34 h2f3 h3h2")), "g - 1 2");
    assert_eq!(tail(&after(&start(), "@33 h2f3 f3d4")), "g - 1 2");
    assert_eq!(tail(&after(&start(), "@44 0000")), "g - 1 2");
    // The pawn may block the elephant's only leap.
    assert_eq!(moves_from(&after(&start(), "@25 g3f3"), ""), "0000");
}

#[test]
fn what_is_out_of_turn_is_refused_with_its_cause() {
    assert_refuses_move(&start(), "h2f3", "Red must throw the dice first");
    assert_refuses_move(&start(), "@16", "two faces from 2 to 5");
    let thrown = after(&start(), "@53");
    assert_refuses_move(&thrown, "@35", "the throw is out of turn: Red has yet to use the dice 35");
    assert_refuses_move(&thrown, "0000", "Red has a move, and so may not pass");
    assert_refuses_move(&thrown, "h1f3", "the elephant moves on a 2, and the dice left are 35");
    assert_refuses_move(&thrown, "b5c5", "is Yellow's, and it is Red's turn");
}

#[test]
fn an_ally_blocks_and_a_king_is_taken_like_any_piece() {
    let start = chaturaji("8/7,gP/8/8/8/gK,7/8/rR,yN,6 r 44");
    assert_eq!(moves_from(&start, ""), "a1a2 a1a3");
    assert_refuses_move(&start, "a1b1", "an ally's");
    assert_eq!(moves_from(&after(&start, "a1a3 a3a1 @55"), ""), "h7h8");
}

#[test]
fn pawns_step_once_and_take_diagonally_in_their_armys_direction() {
    for (army, moves) in
        [("r", "d4c3 d4c4 d4c5"), ("g", "d4c5 d4d5 d4e5"), ("y", "d4e3 d4e4 d4e5"), ("b", "d4c3 d4d3 d4e3")]
    {
        let enemy = if "ry".contains(army) { "g" } else { "r" };
        let fen = format!("8/8/8/2,{enemy}P,1,{enemy}P,3/3,{army}P,4/2,{enemy}P,1,{enemy}P,3/8/8 {army} 55");
        assert_eq!(moves_from(&chaturaji(&fen), ""), moves);
    }
}

#[test]
fn an_army_without_pieces_is_skipped() {
    let start = chaturaji("7,bK/8/8/8/8/8/8/rK,7 r");
    assert_eq!(tail(&after(&start, "@22 0000")), "b - 1 2");
    assert_eq!(tail(&after(&chaturaji("yK,6,bK/8/8/8/8/8/8/rK,7 r"), "@22 0000")), "y - 1 2");
}

#[test]
fn a_pawn_becomes_the_piece_of_its_line_and_may_use_the_second_die() {
    for (rank, piece) in (1..=8).zip("ENRKKRNE".chars()) {
        let rows: Vec<_> = (1..=8).rev().map(|row| if row == rank { "1,rP,5,gK" } else { "8" }).collect();
        let promoted = after(&chaturaji(&format!("{} r 55", rows.join("/"))), &format!("b{rank}a{rank}"));
        assert!(promoted.fen().contains(&format!("r{piece},6,gK")), "{rank}");
    }
    let start = chaturaji("7,gK/8/8/8/8/8/1,rP,6/8 r 35");
    assert_eq!(start.san(start.legal_moves()[0]).unwrap(), "b2-a2=N");
    assert_eq!(moves_from(&after(&start, "b2a2"), ""), "a2b4 a2c1 a2c3");
}

#[test]
fn a_pawn_waits_for_its_piece_to_be_taken_and_the_lower_goes_first() {
    let waiting = chaturaji("8/rP,7/8/8/3,rN,3,gR/8/rP,7/8 r 55");
    assert_eq!(moves_from(&waiting, ""), "0000");
    assert_eq!(field(&after(&waiting, "0000 @44 h4d4"), 0), "8/rP,7/8/8/3,gR,4/8/rN,7/8");
}

#[test]
fn the_clock_counts_whole_quiet_turns() {
    let start = chaturaji("7,gK/8/8/8/8/8/4,rP,3/rK,7 r 55 199 300");
    assert_eq!(tail(&after(&start, "e2d2")), "r 5 0* 300");
    assert_eq!(tail(&after(&start, "e2d2 a1a2")), "g - 0 301");
    assert_eq!(result(&after(&start, "a1a2")), "");
    assert_eq!(result(&after(&start, "a1a2 a2a1")), "[0.5, 0.5, 0.5, 0.5] fifty-moves");
    assert_eq!(result(&after(&self::start(), &"@44 0000 ".repeat(20))), "", "repetition is no draw");
}

#[test]
fn the_last_capture_wins_for_the_team_even_in_mid_turn() {
    let start = chaturaji("bK,7/8/8/8/8/8/8/rR,7 r 44");
    let end = after(&start, "a1a8");
    assert_eq!((result(&end).as_str(), end.legal_moves().len()), ("[1.0, 0.0, 1.0, 0.0] all-captured", 0));
    assert_eq!(analyse(&start, 1000).lines[0].score, Score::Mate(1));
}

#[test]
fn without_dice_a_turn_is_any_one_move() {
    let start = Position::start("chaturaji-diceless").unwrap();
    assert_eq!((start.legal_moves().len(), start.throw(0)), (9, None));
    assert_eq!(tail(&after(&start, "Nh2-f3")), "g - 1 2");
    assert_refuses_move(&start, "@35", "this game has no dice");
}

#[test]
fn captures_earn_stakes_which_decide_a_game_that_runs_out() {
    let start = for_stakes("8/7,bK/8/gN,gR,6/8/8/8/rR,7 r 44");
    assert_eq!(tail(&after(&start, "a1a5 a5b5")), "b - 0 2 7,0,0,0 -,-,-,-");
    let late = for_stakes("7,bN/8/8/8/8/8/8/rR,7 r - 200 900 1,2,3,4 -,-,-,-");
    assert_eq!(result(&late), "[4.0, 6.0, 4.0, 6.0] fifty-moves");
    assert_eq!(
        result(&after(&for_stakes("bN,7/8/8/8/8/8/8/rR,7 r 44"), "a1a8")),
        "[57.0, 0.0, 57.0, 0.0] all-captured"
    );
}

#[test]
fn a_king_wins_on_an_enemys_throne_and_doubly_by_taking_its_king_there() {
    let won = |last_rank: &str| {
        result(&after(&for_stakes(&format!("7,bN/8/8/8/8/8/3,rK,4/{last_rank} r 55")), "d2d1"))
    };
    assert_eq!(
        [won("8"), won("3,gK,4")],
        ["[54.0, 0.0, 54.0, 0.0] throne", "[113.0, 0.0, 113.0, 0.0] throne"]
    );
    assert_eq!(result(&after(&for_stakes("7,bN/8/8/8/rK,7/8/8/8 r 55"), "a4a5")), "", "an ally's throne");
    assert_eq!(result(&after(&chaturaji("7,bN/8/8/8/8/8/3,rK,4/8 r 55"), "d2d1")), "");
    assert_eq!(best_move(&for_stakes("7,bN/8/8/8/8/2,gR,5/3,rK,4/8 r 5"), 1000), "d2d1");
}

#[test]
fn an_army_with_its_king_wins_by_taking_both_enemy_kings() {
    let score = |ranks: &str, mv: &str| {
        let end = after(&for_stakes(&format!("7,bN/8/8/8/8/8/{ranks} r 45 0 9 0,0,0,0 b,-,-,-")), mv);
        end.outcome().map(|outcome| (outcome.scores[0] as u32 - 5, outcome.reason))
    };
    assert_eq!(score("rR,gK,6/7,rK", "a2b2"), Some((54, "both-kings".into())));
    assert_eq!(score("rK,gK,6/8", "a2b2"), Some((108, "both-kings".into())));
    assert_eq!(score("3,rK,4/3,gK,4", "d2d1"), Some((216, "both-kings".into())));
    assert_eq!(score("rR,gK,6/8", "a2b2"), None);
}

#[test]
fn an_elephant_that_completes_a_square_of_four_takes_the_enemys() {
    let fen = "7,bN/8/8/4,gE,3/3,bE,yE,3/5,rE,2/8/8 r 2";
    let end = after(&for_stakes(fen), "f3d5");
    assert_eq!([field(&end, 0), field(&end, 5)], ["7,bN/8/8/3,rE,4/4,yE,3/8/8/8", "4,0,0,0"]);
    assert_eq!(field(&after(&chaturaji(fen), "f3d5"), 0), "7,bN/8/8/3,rE,gE,3/3,bE,yE,3/8/8/8");
}

#[test]
fn impossible_positions_are_refused() {
    assert_refuses_positions(
        "chaturaji",
        &[
            ("7,gK/8/8/8/8/8/8/rR,rR,6", "Red has 2 rooks, but an army never has more than 1"),
            ("7,gK/8/8/8/8/8/8/1,rP,rP,rP,rP,rP,2", "Red has 5 pawns"),
            ("7,gK/8/8/8/8/8/8/rP,7", "Red's pawn on a1 would have been promoted"),
            ("7,gK/8/8/8/8/8/8/rK,7 y", "Yellow has no pieces"),
            ("7,gK/8/8/8/8/8/8/rK,7 r 16", "faces from 2 to 5"),
            ("7,gK/8/8/8/8/8/8/rK,7 r 35 0*", "one die left"),
            ("7,gK/8/8/8/8/8/8/rQ,7", "on a1: 'rQ' starts with no piece"),
            ("7,gK/8/8/8/8/8/8/rK,7 r - 0 1 0,0,0,0", "it has 6 fields"),
        ],
    );
    assert_refuses_positions(
        "chaturaji-stakes",
        &[("7,gK/8/8/8/8/8/8/rK,7 r - 0 1 0,0,0,0 y,-,-,-", "only enemies' kings")],
    );
    assert_refuses_positions("chaturaji-diceless", &[("7,gK/8/8/8/8/8/8/rK,7 r 35", "no dice")]);
}

#[test]
fn before_the_throw_analysis_gives_an_expectation_and_no_move() {
    let analysis = analyse(&chaturaji("bK,7/8/8/8/8/8/8/rR,7 r"), 5000);
    let line = &analysis.lines[0];
    assert!(analysis.best_move().is_none() && matches!(line.score, Score::Centipawns(100..)), "{line:?}");
    assert!((line.shares.iter().sum::<f64>() - 1.0).abs() < 1e-9 && line.shares[0] > line.shares[1]);
}
