//! The rules of the games for more than two, each from a position where it matters.

use anyboard::Position;

use crate::{after, move_texts, position};

/// A four-player position from the fields before the board, and pieces such as `rKh1`.
fn cross(game: &str, fields: &str, pieces: &str) -> Result<Position, anyboard::Error> {
    let piece =
        |cell: String| pieces.split(' ').find(|piece| piece[2..] == cell).map_or("1", |piece| &piece[..2]);
    let row = |rank| ('a'..='n').map(|file| piece(format!("{file}{rank}"))).collect::<Vec<_>>().join(",");
    Position::start(game)?
        .with_fen(&format!("{fields}-{}", (1..=14).rev().map(row).collect::<Vec<_>>().join("/")))
}

fn four(game: &str, turn: char, pieces: &str) -> Position {
    cross(game, &format!("{turn}-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0"), pieces).unwrap()
}

/// The mover, the out flags and the points of a FEN4.
fn standing(position: &Position) -> String {
    let fen = position.fen();
    let fields: Vec<_> = fen.split('-').collect();
    [fields[0], fields[1], fields[4]].join(" ")
}

fn three(game: &str, fields: &str, pieces: &str) -> Result<Position, anyboard::Error> {
    let piece =
        |cell: String| pieces.split(' ').find(|piece| piece[2..] == cell).map_or("1", |piece| &piece[..2]);
    let row = |section, rank| {
        ('a'..='h').map(|file| piece(format!("{section}{file}{rank}"))).collect::<Vec<_>>().join(",")
    };
    let rows: Vec<_> =
        "WBR".chars().flat_map(|section| (1..=4).rev().map(move |rank| row(section, rank))).collect();
    Position::start(game)?.with_fen(&format!("{} {fields}", rows.join("/")))
}

fn targets(position: &Position, from: &str) -> String {
    let texts = move_texts(position);
    texts.iter().filter_map(|text| text.strip_prefix(from)).collect::<Vec<_>>().join(" ")
}

fn result(position: &Position) -> String {
    position.outcome().map_or("none".into(), |outcome| format!("{:?} {}", outcome.scores, outcome.reason))
}

#[test]
fn three_player_lines_fork_at_the_centre() {
    let with = |pieces: &str| three("three-player", "w", &format!("bKBh1 rKRh1 {pieces}")).unwrap();
    assert_eq!(targets(&with("wKWe4"), "We4"), "Be4 Rc4 Rd4 Re4 Wd3 Wd4 We3 Wf3 Wf4");
    assert_eq!(targets(&with("wKWh1 wNWe4"), "We4"), "Be3 Bf4 Rb4 Rc3 Re3 Rf4 Wc3 Wd2 Wf2 Wg3");
    assert!(targets(&with("wKWh1 wBWc3"), "Wc3").starts_with("Ba1 Bb2 Bc3 Bd4 Bh4 Ra1 Rb2 Rc3 Rd4 W"));
    assert_eq!(targets(&with("wKWh1 wPWe4 rNRc4 rNRe4 bNBe4 bNBd4"), "We4"), "Be4 Rc4 Rd4 Re4");
    let start = Position::start("three-player").unwrap();
    assert_eq!(after(start.clone(), "e2e4 l7l5 h11h9").fen(), after(start, "We2We4 Ba2Ba4 Ra2Ra4").fen());
}

#[test]
fn three_player_fallen_armies() {
    let taken =
        |game| after(three(game, "w", "wKWa1 wRWh1 bKWh3 bQBd1 rKRe1 rRRa2").unwrap(), "Wh1Wh3 Re1Rf1");
    assert!(taken("three-player").fen().contains("bQ") && taken("three-player").fen().contains(" w wwr "));
    assert_eq!(targets(&taken("three-player"), "Bd1"), "");
    assert!(!taken("three-player-remove").fen().contains("bQ"));
    assert_ne!(targets(&taken("three-player-takeover"), "Bd1"), "");

    let last = |game| result(&after(three(game, "r wwr", "wKWa1 rKRe1 rRWh1").unwrap(), "Wh1Wa1"));
    assert_eq!(last("three-player"), "[0.0, 0.0, 1.0] king-captured");
    assert!(last("three-player-strict").starts_with("[0.333"));
}

#[test]
fn a_double_step_may_be_taken_until_its_owner_moves_again() {
    let stepped = after(four("4pc-teams", 'R', "rKh1 bKa7 yKg14 gKn8 rPj2 gPk4"), "j2j4 a7a8 g14h14");
    assert!(stepped.fen().contains("-{'enPassant':('j3:j4','','','')}-"));
    assert!(!after(stepped.clone(), "k4j3").fen().contains("rP"));
    assert_eq!(targets(&after(stepped, "n8n7 h1g1 a8a7 h14g14"), "k4"), "");
}

#[test]
fn a_position_repeats_after_a_pawn_has_gone_there_and_back() {
    let mut position = four("four-player", 'R', "rKh1 bKa7 yKh14 gKn8 rPe3");
    let ranks: Vec<_> = (3..14).chain((2..=14).rev()).chain(1..=3).collect();
    for trip in 0..2 {
        for (round, step) in ranks.windows(2).enumerate() {
            assert_eq!(result(&position), "none", "trip {trip}, round {round}");
            let leg = format!("e{}e{}", step[0], step[1]);
            let march = move_texts(&position).into_iter().find(|text| text.starts_with(&leg)).unwrap();
            let kings = ["a7a8 h14i14 n8n7", "a8a7 i14h14 n7n8"][round % 2];
            position = after(position, &format!("{march} {kings}"));
        }
    }
    assert_eq!(result(&position), "[0.5, 0.5, 0.5, 0.5] repetition");
}

#[test]
fn teams_end_at_the_first_mate_or_captured_king() {
    assert_eq!(
        result(&after(four("4pc-teams", 'R', "rKh1 bKa4 yKg14 gKn8 rRd6 rRb11"), "d6a6")),
        "[1.0, 0.0, 1.0, 0.0] checkmate"
    );
    assert_eq!(
        result(&after(four("4pc-teams", 'R', "rKh1 bKa4 yKg14 gKn8 rRd6 rRb11"), "d6d5")),
        "[0.5, 0.5, 0.5, 0.5] stalemate"
    );
    // Red is in check, and may still take the king that Green left open.
    let open = four("4pc-teams", 'R', "rKh1 bKa4 yKg14 gKn8 rRd4 gRh9");
    assert_eq!(targets(&open, "d4"), "a4 h4");
    assert_eq!(result(&after(open, "d4a4")), "[1.0, 0.0, 1.0, 0.0] king-captured");
    // Blue's partner uncovers its king, or Red's does.
    for (piece, moves) in [("gNb4", "g14h14 b4c6"), ("yNb4", "b4c6 n8n7")] {
        let covered = four("4pc-teams", 'B', &format!("rKh1 bKa4 yKg14 gKn8 rRd4 bPb9 {piece}"));
        assert!(targets(&after(covered, &format!("b9c9 {moves}")), "d4").starts_with("a4"));
    }
}

#[test]
fn free_for_all_points() {
    let played =
        |pieces: &str, mv| after(four("4pc-ffa", 'R', &format!("rKh1 bKa4 yKg14 gKn8 {pieces}")), mv);
    for (piece, points) in [('P', 1), ('D', 1), ('N', 3), ('B', 5), ('R', 5), ('Q', 9)] {
        assert_eq!(
            standing(&played(&format!("rRe5 y{piece}e10"), "e5e10")),
            format!("B 0,0,0,0 {points},0,0,0")
        );
    }
    assert_eq!(standing(&played("rRe14", "e14e8")), "B 0,0,0,0 0,0,0,0");
    assert_eq!(standing(&played("rRg5 yPg8", "g5g8")), "B 0,0,0,0 6,0,0,0");
    assert_eq!(standing(&played("rQi6", "i6g8")), "B 0,0,0,0 1,0,0,0");
    let mated = played("rRd6 rRb11 bNe9", "d6a6");
    assert_eq!(standing(&mated), "Y 0,1,0,0 20,0,0,0");
    assert!(mated.fen().contains("dbN") && mated.fen().contains("dbK"));
    assert_eq!(mated.with_fen(&mated.fen().replace("db", "d")).unwrap().fen(), mated.fen());
    assert_eq!(standing(&after(mated, "g14h14 n8n9 a6a4")), "Y 0,1,0,0 20,0,0,0");
    assert_eq!(standing(&played("rRd6 rRb11", "d6d5")), "Y 0,1,0,0 0,20,0,0");
    assert!(played("rPe7", "e7e8q").fen().contains("rD"));

    let late = cross("4pc-ffa", "R-0,1,0,0-0,0,0,0-0,0,0,0-3,50,0,0-149", "rKh1 yKg14 gKn8").unwrap();
    assert_eq!(result(&after(late, "h1g1")), "[13.0, 50.0, 10.0, 10.0] fifty-moves");
}

#[test]
fn in_the_old_game_a_mated_army_freezes_and_thaws() {
    let mated = |game| after(four(game, 'R', "rKh1 bKa4 yKg14 gKn8 rRd6 rRb11 bPm4 gRa9"), "d6a6");
    let frozen = mated("four-player");
    assert_eq!((standing(&frozen), move_texts(&frozen)), ("B 0,1,0,0 0,0,0,0".into(), vec!["a4a4".into()]));
    assert_eq!(standing(&after(frozen, "0000 g14h14 a9a6 h1g1")), "B 0,0,0,0 0,0,0,0");
    assert_eq!(standing(&mated("four-player-removed")), "Y 0,1,0,0 0,0,0,0");
    assert!(move_texts(&mated("four-player-alternate")).contains(&"a9a6".into()));

    let both =
        after(four("four-player", 'R', "rKh1 bKa4 yKg14 gKn11 rRd6 rRb11 yRk9 yRm4"), "d6a6 a4a4 k9n9");
    assert_eq!(result(&both), "[1.0, 0.0, 1.0, 0.0] checkmate");
}

#[test]
fn in_the_old_game_pawns_leap_and_turn_and_partners_are_not_exposed() {
    let with = |pieces: &str| four("four-player", 'R', &format!("rKh1 bKa7 yKg14 gKn8 {pieces}"));
    assert_eq!(targets(&with("rPe7 yPe8"), "e7"), "e9");
    assert_eq!(targets(&with("rPe7 rPe8"), "e7"), "");
    assert!(after(with("rPe13"), "e13e14").fen().contains("rV"));
    assert_eq!(targets(&with("rPb9 bNa10"), "b9"), "a10b a10n a10q a10r b10");
    assert_eq!(targets(&with("rNg9 bRg5"), "g9"), "");
}

#[test]
fn space_chess_ranks_seats_by_how_long_they_last() {
    let start = position("space-square64-4p", "gK,7/8/8/8/8/3,rK,4/2,rQ,5/wK,6,bK r - - 0 1 g");
    let stuck = after(start, "d3c3");
    assert_eq!(move_texts(&stuck), ["a1a1"]);
    let one_more = after(stuck, "a1a1 h1g1 c2b2");
    assert!(one_more.fen().ends_with(" b - - 4 2 gw"), "{one_more:?}");
    let last = position("space-square64-4p", "gK,7/8/8/8/8/6,rK,1/2,rQ,5/wK,6,bK r - - 0 1 gw");
    assert_eq!(result(&after(last, "c2g2")), format!("{:?} checkmate", [1.0, 1.0 / 3.0, 0.0, 2.0 / 3.0]));
}

#[test]
fn partners_share_a_side_in_pair_chess() {
    assert_eq!(
        result(&after(Position::start("pair-chess").unwrap(), "f3 e5 g4 Qh4#")),
        "[0.0, 1.0, 0.0, 1.0] checkmate"
    );
}

#[test]
fn impossible_seats_and_moves_out_of_turn_are_named() {
    let space = |fields| {
        Position::start("space-square64-4p")?.with_fen(&format!("gK,6,bK/8/8/8/8/8/8/wK,6,rK {fields}"))
    };
    let ffa = |out, pieces| cross("4pc-ffa", &format!("R-{out}-0,0,0,0-0,0,0,0-0,0,0,0-0"), pieces);
    let kings = "rKh1 bKa4 yKg14 gKn8";
    for (refused, cause) in [
        (space("r - - 0 1 r"), "it is Red's turn, but that seat is out"),
        (space("r - - 0 1 ww"), "'w' is there twice"),
        (space("r - - 0 1 y"), "'y' is no seat"),
        (space("r - - 0 1 rwgb"), "every seat is out"),
        (space("y"), "must be r or w or g or b"),
        (ffa("1,0,0,0", kings), "it is Red's turn, but that seat is out"),
        (ffa("0,0,0", kings), "the out flags '0,0,0' are not four numbers"),
        (ffa("0,0,0,0", "rKh1 bKa4 yKg14"), "Green has no king"),
        (ffa("0,0,0,0", "rKh1 bKa4 yKg14 gKn8 dPe5"), "the dead piece 'dP', but its seat is not out"),
        (ffa("0,0,0,0", "rKa1 bKa4 yKg14 gKn8"), "in a corner that is not part of the board"),
        (cross("4pc-teams", "R-0,1,0,1-0,0,0,0-0,0,0,0-0,0,0,0-0", kings), "the first seat that is out ends"),
        (
            cross("four-player-removed", "R-0,1,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0", kings),
            "Blue is out, but its pieces",
        ),
        (
            three("three-player", "w wwr", "wKWe1 bKBe1 rKRe1"),
            "Black's king is captured, but it is on the board",
        ),
        (three("three-player", "b wwr", "wKWe1 rKRe1"), "it is Black's turn, but that seat is out"),
        (three("three-player", "w wb", "wKWe1 bKBe1 rKRe1"), "each king needs one of w, b, r"),
    ] {
        let message = refused.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let message = Position::start("4pc-ffa").unwrap().read_move("b7c7").unwrap_err().to_string();
    assert!(message.ends_with("the pawn on b7 is Blue's, and it is Red's turn"), "{message}");
}
