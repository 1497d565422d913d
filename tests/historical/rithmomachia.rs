use anyboard::Position;

use crate::plain::{self, Pieces};
use crate::{
    after, assert_refuses_move, assert_refuses_positions, best_move, field, moves_from, position, result,
};

const GAME: &str = "rithmomachia";

/// The rows for pieces given as `d9=R9 f11=s45`.
fn rows(pieces: &str) -> String {
    let piece = |word: &str| {
        let (cell, piece) = word.split_once('=').unwrap();
        (plain::cells(16).find(|&at| plain::name(at) == cell).unwrap(), piece.to_owned())
    };
    plain::write_pieces(&pieces.split(' ').map(piece).collect::<Pieces>(), 16, ",")
}

/// White is to move, and Black has one more piece far away.
fn with(game: &str, pieces: &str) -> Position {
    position(game, &rows(&format!("{pieces} a16=s361")))
}

/// A move as people write it, which names its victims.
fn written(game: &str, pieces: &str, mv: &str) -> String {
    let position = with(game, pieces);
    position.san(position.read_move(mv).unwrap()).unwrap()
}

#[track_caller]
fn assert_leaves(pieces: &str, mv: &str, left: &str) {
    assert_eq!(field(&after(&with(GAME, pieces), mv), 0), field(&with(GAME, left), 0));
}

#[test]
fn counts_at_the_start() {
    let start = Position::start(GAME).unwrap();
    assert_eq!(start.legal_moves().len(), 37);
    assert_eq!(start.with_fen(&start.fen().replace(" w ", " b ")).unwrap().legal_moves().len(), 36);
}

#[test]
fn each_shape_marches_and_flies_over_empty_cells() {
    let moves = |pieces| moves_from(&with(GAME, pieces), "a1");
    assert_eq!(moves("a1=R2"), "a1b2");
    assert_eq!(moves("a1=T6"), "a1a3 a1b3 a1c1 a1c2");
    assert_eq!(moves("a1=S15"), "a1a4 a1b4 a1d1 a1d2");
    assert_eq!(moves("a1=S15 a3=R2 d1=R4"), "");
    assert_eq!(moves("a1=P36+1"), "a1a4 a1b2 a1b4 a1d1 a1d2");
}

#[test]
fn an_encounter_takes_from_a_distance_or_by_entering() {
    assert_leaves("d4=T9 d8=r9", "d4d6", "d6=T9 a1=R9");
    assert_leaves("d6=T9 d8=r9", "d6d8", "d8=T9 a1=R9");
    assert_leaves("d6=T9 d8=r9 h1=R2", "h1g2", "d6=T9 d8=r9 g2=R2");
    assert_leaves("d4=T9 d7=R2 d8=r9", "d4d6", "d6=T9 d7=R2 d8=r9");
    assert_refuses_move(&with(GAME, "d6=T9 d8=r7"), "d6d8", "no encounter or ambush takes all of r7");
}

#[test]
fn an_ambush_is_a_sum_a_difference_a_product_or_an_exact_quotient() {
    for (number, falls) in [(12, true), (6, true), (27, true), (3, true), (4, false), (81, false)] {
        let expected = if falls { "d9e10xf11" } else { "d9e10" };
        assert_eq!(written(GAME, &format!("d9=R9 g10=R3 f11=t{number}"), "d9e10"), expected);
    }
    assert_eq!(written(GAME, "d9=R9 g10=R2 f11=t4", "d9e10"), "d9e10");
    assert_refuses_move(&with(GAME, "d9=R9 g10=R5 f11=s45"), "d9e10xg10", "it is d9e10xf11");
}

#[test]
fn a_flight_takes_only_by_siege() {
    assert_eq!(written(GAME, "c4=T9 d8=r9", "c4d6"), "c4d6");
    assert_eq!(written(GAME, "b5=T6 e7=T72 c9=S81 e9=S153 d8=r7", "b5c7"), "b5c7xd8");
}

#[test]
fn a_siege_needs_four_enemies_within_the_victims_march() {
    let siege = |pieces: &str| written(GAME, &format!("c6=R2 b8=R4 f8=R8 {pieces}"), "c6d7").ends_with("xd8");
    assert!(siege("d8=t100 d10=R6") && siege("d8=s121 d11=R6"));
    assert!(!siege("d8=t100 d11=R6") && !siege("d8=t100 d9=r3 d10=R6"));
    assert_eq!(written(GAME, "c6=R2 b9=R4 a8=r49", "c6b7"), "c6b7", "the edge doesn't count");
}

#[test]
fn assault_is_an_option() {
    let assault = |pieces: &str| written("rithmomachia-assault", &format!("a2=R4 {pieces}"), "a2b3");
    assert_eq!(
        [assault("b7=t12"), assault("f7=t12"), assault("b7=t12 b5=R2"), assault("b5=r4")],
        ["a2b3xb7", "a2b3xf7", "a2b3", "a2b3"]
    );
    assert_eq!(written(GAME, "a2=R4 b7=t12", "a2b3"), "a2b3");
}

#[test]
fn all_victims_fall_at_once_but_none_by_a_line_that_this_opens() {
    assert_leaves("d4=T9 b6=r9 d8=t9", "d4d6", "d6=T9 a1=R9 b1=T9");
    assert_leaves("d6=T9 d8=r9 f8=t9", "d6d8", "d8=T9 a1=R9 b1=T9");
    // Once f6 has fallen, the square on f5 would reach f8.
    assert_eq!(written(GAME, "d6=R9 f5=S15 f6=r9 f8=t24", "d6e7"), "d6e7xf6");
}

#[test]
fn prisoners_enter_from_the_captors_left() {
    assert_leaves("a1=R2 d4=T9 d8=r9", "d4d6", "a1=R2 b1=R9 d6=T9");
    let black = position(GAME, &format!("{} b", rows("d12=t9 d8=R9 h16=r3 a1=R2")));
    assert_eq!(
        after(&black, "d12d10").fen(),
        format!("{} w 0,0,0 1,9,1 0 2", rows("d10=t9 g16=r9 h16=r3 a1=R2"))
    );
}

#[test]
fn a_pyramid_loses_each_layer_that_is_hit_and_no_layer_returns() {
    assert_leaves("d4=T49 d8=p190", "d4d6", "d6=T49 d8=p64+36+25+16");
    assert_leaves("d4=T49 e7=R15 d8=p190", "d4d6", "d6=T49 e7=R15 d8=p36+25+16");
    assert_refuses_move(&with(GAME, "d6=T49 d8=p49+16"), "d6d8", "takes all of p49+16");
    assert_leaves("d6=T49 d8=p49", "d6d8", "d8=T49");
}

#[test]
fn a_pyramid_falls_whole_by_its_total_while_complete_or_by_siege() {
    let end = after(&with(GAME, "d4=T81 e7=R109 d8=p190"), "d4d6");
    assert_eq!(
        [field(&end, 0), field(&end, 2)],
        [field(&with(GAME, "d6=T81 e7=R109"), 0), "5,190,10".into()]
    );
    assert_eq!(written(GAME, "d4=T81 e7=R109 d8=p64+49+36+25", "d4d6"), "d4d6");
    assert_eq!(written(GAME, "d4=T190 d8=p190", "d4d6"), "d4d6", "no encounter on the total");
    let siege = |layers: &str| written(GAME, &format!("c6=R2 b8=R4 f8=R6 d11=R8 d8=p{layers}"), "c6d7");
    assert_eq!([siege("49+16"), siege("36+16")], ["c6d7xd8", "c6d7"]);
}

#[test]
fn a_pyramid_offers_a_layer_by_that_layers_reach_or_its_total() {
    let takes =
        |pyramid: &str, victim: &str| written(GAME, &format!("d4=P{pyramid} {victim}"), "d4d6").contains('x');
    assert!(takes("91", "d8=t16") && takes("91", "d9=t36") && takes("91", "e7=t91"));
    assert!(!takes("91", "d8=t36") && !takes("36+25+16+9+4", "e7=t91"));
    assert!(!takes("91", "d8=t25"), "two of its own layers make no ambush");
}

#[test]
fn the_great_triumph_is_three_in_a_line_in_proportion() {
    let wins = |pieces: &str, mv: &str| result(&after(&with(GAME, pieces), mv)) == "[1.0, 0.0] great-triumph";
    for [a, b, c] in [[2, 4, 6], [4, 8, 16], [3, 4, 6], [6, 4, 2]] {
        assert!(wins(&format!("c12=R{a} d12=R{b} f11=R{c}"), "f11e12"), "{a} {b} {c}");
    }
    assert!(wins("c11=R2 e13=R6 e11=R4", "e11d12"));
    assert!(!wins("c12=R2 d12=R4 f11=R9", "f11e12") && !wins("c12=R4 d12=R2 f11=R6", "f11e12"));
    assert!(!wins("c12=R4 d12=R4 f11=T4", "f11f13") && !wins("c10=R2 d10=R4 f11=R6", "f11e10"));
    assert!(!wins("c12=R2 d12=R4 f11=R6 h16=p16", "f11e12"), "the enemy's pyramid stands");
    assert!(!wins("c12=R2 d12=P4 f11=R6", "f11e12"), "a pyramid doesn't count");
    assert!(wins("c12=R2 d12=R4 e10=T6", "e10e12") && !wins("c12=R2 d12=R4 f10=T6", "f10e12"));
}

#[test]
fn the_higher_triumphs_are_four_with_more_kinds_of_proportion() {
    let wins = |[a, b, c, d]: [u32; 4]| {
        ["greater", "greatest"].map(|victory| {
            let end = |pieces: String| {
                after(&with(&format!("{GAME}-{victory}"), &pieces), "f11e12").outcome().is_some()
            };
            let in_line = end(format!("b12=R{a} c12=R{b} d12=T{c} f11=R{d}"));
            assert_eq!(in_line, end(format!("c14=R{a} c12=R{d} e14=T{c} f11=R{b}")));
            in_line
        })
    };
    assert_eq!(
        [[2, 4, 6, 9], [2, 4, 6, 8], [2, 3, 4, 6], [2, 4, 6, 49]].map(wins),
        [[true, false], [true, false], [true, true], [false, false]]
    );
}

#[test]
fn a_common_victory_needs_every_target() {
    for (victory, short, enough) in [
        ("-bodies", "8,500,20", "9,9,9"),
        ("-goods", "20,190,30", "1,191,3"),
        ("-quarrel", "3,300,6", "3,91,7"),
        ("-honour", "7,90,9", "7,91,7"),
        ("-honour-quarrel", "7,91,7", "7,91,8"),
        (":victory=goods,sum=20", "1,10,2", "1,11,2"),
    ] {
        let end = |takings| {
            after(
                &position(
                    &format!("{GAME}{victory}"),
                    &format!("{} w {takings}", rows("d4=T9 d8=r9 a16=s361")),
                ),
                "d4d6",
            )
        };
        assert_eq!(result(&end(short)), "", "{victory}");
        assert!(result(&end(enough)).starts_with("[1.0, 0.0] "), "{victory}");
        assert_eq!(result(&end(enough).with_fen(&end(enough).fen()).unwrap()), result(&end(enough)));
    }
}

#[test]
fn other_endings() {
    assert_eq!(result(&position(GAME, &format!("{} b", rows("a16=r3 b15=R2")))), "[1.0, 0.0] no-moves");
    let late = position(GAME, &format!("{} w 0,0,0 0,0,0 199 120", rows("d4=T9 d8=r9 a16=s361")));
    assert_eq!(
        [result(&after(&late, "d4d2")), result(&after(&late, "d4d6"))],
        ["[0.5, 0.5] fifty-moves", ""]
    );
    assert_eq!(
        result(&after(&with(GAME, "a1=R2"), &"a1b2 a16d16 b2a1 d16a16 ".repeat(2))),
        "[0.5, 0.5] repetition"
    );
}

#[test]
fn impossible_positions_are_refused() {
    let start = Position::start(GAME).unwrap().fen();
    assert_refuses_positions(
        GAME,
        &[
            (&start.replacen("8/", "R2,7/", 1), "there are 17 rounds, but the two sides together have 16"),
            (&rows("a1=P4 a2=P9 a16=r3"), "White has 2 pyramids"),
            (&rows("a1=P64 a16=r3"), "on a1: this side's pyramid is some of the layers 36+25+16+9+4+1"),
            (&rows("a1=R0 a16=r3"), "from 1 to 999"),
            (&start.replacen("0,0,0", "0,0", 1), "must be 3 items"),
            ("8/8 w", "the board has 2 ranks, and must have 16"),
        ],
    );
    assert_refuses_positions(
        "rithmomachia-goods",
        &[(&start.replacen("0,0,0", "1,200,3", 1), "has won already")],
    );
}

#[test]
fn the_search_finds_an_ambush_and_a_triumph() {
    assert_eq!(best_move(&with(GAME, "d9=R9 g10=R5 f11=s45 a1=S289"), 2000), "d9e10");
    assert_eq!(best_move(&with(GAME, "c12=R2 d12=R4 f11=R6 a1=S289"), 2000), "f11e12");
}
