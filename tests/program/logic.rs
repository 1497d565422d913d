//! The logic games: their known answers, the `solve` command, and the engine's play.

use std::collections::BTreeSet;
use std::process::Output;

use anyboard::{Analyser, Limits, Position, Score};
use serde_json::{Value, json};

use crate::commands::{command, lines, printed};
use crate::gui::{Gui, best_moves, errors, pipe};

pub fn solved(arguments: &str) -> Value {
    serde_json::from_str(&lines(&format!("solve {arguments} --json")).concat()).unwrap()
}

#[track_caller]
pub fn assert_refused(arguments: &str, cause: &str) {
    let Output { status, stdout, stderr } = command(&format!("solve {arguments}")).output().unwrap();
    let message = String::from_utf8(stderr).unwrap();
    assert!(
        status.code() == Some(2) && stdout.is_empty() && message.contains(cause),
        "{arguments}: {message}"
    );
}

fn lost_cells(answer: &Value) -> BTreeSet<&str> {
    answer["lost"].as_array().unwrap().iter().map(|cell| cell.as_str().unwrap()).collect()
}

#[test]
fn the_corner_games_on_a_chessboard() {
    for (piece, lost, plies, best) in [
        ("queen", "a4 c5 d1 e3 f7 g6 h8", 3, "b1g6"),
        ("rook", "a1 b2 c3 d4 e5 f6 g7 h8", 13, "b1b2"),
        ("king", "b2 b4 b6 b8 d2 d4 d6 d8 f2 f4 f6 f8 h2 h4 h6 h8", 13, "b1b2"),
        ("knight", "a1 c3 c4 c7 c8 d3 d4 d7 d8 g3 g4 g7 g8 h3 h4 h7 h8", 5, "b1c3"),
    ] {
        let answer = solved(&format!("{piece}-corner --size 8x8 --from b1"));
        assert_eq!(lost_cells(&answer), lost.split(' ').collect());
        assert_eq!((&answer["winner"], &answer["length"]), (&json!("first"), &json!(plies)));
        assert_eq!(answer["winning"][0], json!({ "move": best, "length": plies }));
        assert_eq!(answer["line"].as_array().unwrap().len(), plies);
    }
    let queen = solved("queen-corner");
    assert_eq!(queen["winning"][1], json!({ "move": "b1d1", "length": 7 }));
    let wins = queen["map"].as_array().unwrap().iter().filter(|cell| cell["result"] == "won");
    assert_eq!(wins.map(|cell| cell["length"].as_u64().unwrap()).max(), Some(5));
}

#[test]
fn the_queens_lost_cells_follow_the_golden_ratio() {
    let (files, ranks, ratio) = (300, 500, f64::midpoint(1.0, 5_f64.sqrt()));
    let answer = solved(&format!("queen-corner --size {files}x{ranks}"));
    let map = answer["map"].as_array().unwrap().iter().enumerate();
    let lost = map.filter(|(_, cell)| cell["result"] == "lost");
    let found: BTreeSet<_> =
        lost.map(|(cell, _)| (files - 1 - cell % files, ranks - 1 - cell / files)).collect();
    let pairs = (0..ranks).map(|k| ((k as f64 * ratio) as usize, (k as f64 * ratio * ratio) as usize));
    let expected = pairs.flat_map(|(near, far)| [(near, far), (far, near)]);
    assert_eq!(found, expected.filter(|&(file, rank)| file < files && rank < ranks).collect());
    // 100 times the ratio and its square are 161.8 and 261.8.
    assert_eq!(solved("queen-corner --size 300 --from 139,39")["winner"], "second");
    assert_eq!(solved("queen-corner --size 300 --from EI39")["from"], "ei39");
}

#[test]
fn black_always_beats_the_camel_from_a1() {
    for side in 4..=12 {
        let answer = solved(&format!("knight-camel --size {side}"));
        assert_eq!((&answer["winner"], &answer["rounds"]), (&json!("second"), &json!(1.max(side - 5))));
    }
    // Both players' turns keep the piece on its shade, which here is not the corner's.
    let endless = lines("solve knight-camel --size 9x8");
    assert!(["winner first", "length endless"].iter().all(|line| endless.contains(&line.to_string())));
}

#[test]
fn two_cats_catch_the_mouse_and_three_do_not() {
    let answer = solved("cats-mouse");
    assert_eq!((&answer["winner"], &answer["states_won_by_cats"]), (&json!("second"), &json!(392)));
    assert_eq!(lost_cells(&answer).len(), 36);
    for mouse in ["b2", "c6", "g4"] {
        let answer = solved(&format!("cats-mouse --from {mouse}"));
        let place = |cell: &str| [i32::from(cell.as_bytes()[0]), i32::from(cell.as_bytes()[1])];
        let on_one_diagonal = |winning: &Value| {
            let cats = winning["move"].as_str().unwrap().split(',').map(|leg| place(&leg[2..]));
            let slopes: Vec<_> =
                cats.map(|[file, rank]| (file - place(mouse)[0], rank - place(mouse)[1])).collect();
            slopes.iter().all(|(right, up)| right.abs() == up.abs())
                && slopes[0].0 * slopes[1].0 < 0
                && slopes[0].1 * slopes[1].1 < 0
        };
        assert_eq!(answer["winning"].as_array().unwrap().iter().filter(|it| on_one_diagonal(it)).count(), 2);
    }
    let three = solved("cats-mouse --cats 3");
    let figures = ["winner", "states_won_by_cats", "states_drawn"].map(|name| &three[name]);
    assert_eq!(json!(figures), json!(["first", 0, 0]));
}

#[test]
fn the_knights_walk_is_won_by_the_parity_of_the_board() {
    for (files, ranks) in
        [(3, 3), (3, 4), (3, 5), (3, 6), (4, 4), (5, 5), (7, 8), (8, 8), (9, 11), (100, 100), (101, 99)]
    {
        let answer = solved(&format!("knight-walk --size {files}x{ranks}"));
        assert_eq!(answer["winner"], if files * ranks % 2 == 0 { "second" } else { "first" });
        assert_eq!(answer["pairing"].as_array().unwrap().len(), files * ranks / 2);
    }
    assert_eq!(solved("knight-walk --board hex91")["winner"], "first");
}

#[test]
fn dawsons_chess_up_to_fifty_files_and_far_beyond() {
    let normal = solved("dawson --size 50");
    assert_eq!(normal["second_wins"], json!([4, 8, 14, 20, 24, 28, 34, 38, 42]));
    assert_eq!((&normal["period"], normal["grundy_values"].as_array().unwrap().len()), (&json!(34), 50));
    let misere = json!([1, 2, 6, 7, 11, 15, 16, 20, 21, 25, 29, 30, 34, 35, 39, 44, 48, 49]);
    assert_eq!(solved("dawson-misere --size 50")["second_wins"], misere);
    assert_eq!(solved("dawson --size 3")["winning"], json!([{ "move": "b1b2", "length": 5 }]));
    assert_eq!(solved("dawson --size 3 --moves a2")["winner"], "second");
    assert_eq!(
        lines("solve dawson --size 4 --table").last().unwrap().split_whitespace().collect::<Vec<_>>(),
        ["4", "second", "0"]
    );
    for (files, winner) in
        [(34 * 3000 + 4_u64, "second"), (34 * 10_u64.pow(15) + 4, "second"), (34 * 10_u64.pow(15), "first")]
    {
        assert!(lines(&format!("solve dawson --size {files}")).contains(&format!("winner {winner}")));
    }
}

#[test]
fn a_position_gives_its_size_and_any_board_is_drawn() {
    let answer = solved("rook-corner --fen 3/r2_b");
    assert_eq!(
        json!(["size", "from", "winner", "seat"].map(|it| &answer[it])),
        json!(["3x2", "a1", "second", "Black"])
    );
    let folder = tempfile::tempdir().unwrap();
    for (board, cells) in
        [("hex91", 91), ("triangle36", 36), ("radial61", 61), ("diamond41", 41), ("flathex70", 70)]
    {
        for puzzle in ["king-corner", "knight-walk"] {
            let shown = lines(&format!("solve {puzzle} --board {board}"));
            let picture = shown
                .split(String::is_empty)
                .skip(1)
                .flatten()
                .take_while(|line| !line.starts_with("The map"));
            assert_eq!(picture.flat_map(|line| line.split_whitespace()).count(), cells, "{puzzle} {board}");
            printed(command(&format!("solve {puzzle} --board {board} --svg map.svg")).current_dir(&folder));
            assert_eq!(
                std::fs::read_to_string(folder.path().join("map.svg")).unwrap().matches("<polygon").count(),
                cells
            );
        }
    }
}

#[test]
fn bad_requests_are_refused_at_once() {
    for (arguments, cause) in [
        ("quen-corner", "did you mean queen-corner?"),
        ("--json", "say what to solve"),
        ("queen-corner --size 0x8", "neither N nor WxH"),
        ("queen-corner --size 8x", "neither N nor WxH"),
        ("queen-corner --board hex19x", "did you mean hex19?"),
        ("queen-corner --from i1", "'i1' is no cell of the board 8x8"),
        ("queen-corner --fen 8/8", "has 0 pieces"),
        ("queen-corner --size 3 --fen 3/4/Q2", "row 2 ('4') has 4 cells, but needs 3"),
        ("queen-corner --moves b1a2", "move 1 of the list: illegal move 'b1a2'"),
        ("queen-corner --cats 2", "--cats does not apply"),
        ("queen-corner --size 10000000x10000000", "would need 400 TB of memory"),
        ("queen-corner --size 1000 --memory 3", "would need 4.0 MB of memory, but 3.0 MB is available"),
        ("queen-corner --size 4000001x1", "a side has at most 4000000 cells"),
        ("queen-corner --svg no/such/folder.svg", "no such folder"),
        ("knight-walk --size 18446744073709551615", "would need"),
        ("knight-camel --size 3", "needs sides of 4 or more"),
        ("cats-mouse --board hex61", "needs a board of squares"),
        ("cats-mouse --size 1000", "would need"),
        ("cats-mouse --fen 4/1M2/4/cccc", "at most 3"),
        ("dawson --size 8x8", "needs 3 ranks"),
        ("dawson --fen ppp/3/P1P", "no game leaves the pawns of file b so"),
        ("dawson-misere --size 1000", "would need"),
    ] {
        assert_refused(arguments, cause);
    }
}

/// The engine plays the seat that must win, against random moves or against itself.
fn play_out(game: &str, seed: Option<u64>) {
    let (mut position, mut analyser) = (Position::start(game).unwrap(), Analyser::new(1, 1).unwrap());
    let (answer, mut random) = (solved(game), seed.map(fastrand::Rng::with_seed));
    let (winner, mut plies) = (usize::from(answer["winner"] == "second"), 0);
    while position.outcome().is_none() {
        let mv = match random.as_mut().filter(|_| plies % 2 != winner) {
            Some(random) => random.choice(position.legal_moves()),
            None => analyser.analyse(&position, &Limits::default()).best_move(),
        };
        position.play(mv.unwrap()).unwrap();
        plies += 1;
    }
    assert!(position.outcome().unwrap().scores[winner] > 0.99, "{position:?}");
    let length = answer["length"].as_u64().map(|length| length as usize);
    assert!(length.is_none_or(|length| plies == length || seed.is_some() && plies < length), "{position:?}");
}

#[test]
fn the_engine_wins_every_won_game_in_the_plies_that_it_must() {
    for game in [
        "queen-corner-26x19",
        "rook-corner-hex91",
        "king-corner-triangle64",
        "knight-corner",
        "knight-camel-12x12",
        "cats-mouse",
        "knight-walk",
        "knight-walk-radial37",
        "dawson-14",
        "dawson-misere-26",
    ] {
        for seed in [None, Some(1), Some(2)] {
            play_out(game, seed);
        }
    }
}

#[test]
fn the_protocol_takes_a_size_and_scores_every_move() {
    let mut gui = Gui::new();
    let replies =
        gui.ask("setoption name UCI_Variant value Dawson-3\nposition startpos\ngo depth 1", "bestmove");
    assert_eq!(best_moves(&replies), ["b1b2"]);
    assert_eq!(
        gui.ask("position startpos moves b2 axb2 axb2 cxb2 cxb2\nstatus", "status"),
        ["status over 1 0 no-move"]
    );
    assert!(errors(&pipe("setoption name UCI_Variant value dawson-27"))[0].contains("at most 26"));

    let limits = Limits { lines: 100, ..Limits::default() };
    let lines =
        Analyser::new(1, 1).unwrap().analyse(&Position::start("queen-corner").unwrap(), &limits).lines;
    let scores: Vec<_> = lines.iter().map(|line| line.score).collect();
    assert_eq!((&scores[..3], scores.len()), (&[Score::Mate(2), Score::Mate(4), Score::Mate(-3)][..], 19));
}

#[test]
fn turns_of_several_legs_are_read_in_any_form_and_repetition_has_its_result() {
    let mut chase = Position::start("cats-mouse").unwrap();
    for text in ["d4", "C@h8,C@a1", "d4e4", "h8h7,a1b1"] {
        chase.play_text(text).unwrap();
    }
    assert_eq!(chase.fen(), "8/7c/8/8/4M3/8/8/1c6 w - - 0 3");
    let shared = chase.with_fen("8/8/8/8/4M3/8/8/1(cc)6 b").unwrap();
    assert_eq!((shared.legal_moves().len(), shared.fen().as_str()), (6, "8/8/8/8/4M3/8/8/1(cc)6 b - - 0 1"));

    let mut race = Position::start("knight-camel").unwrap();
    for text in ["a1b4", "Nc2-a1", "Lb4", "b4c2,c2a1"] {
        race.play_text(text).unwrap();
    }
    let outcome = race.outcome().unwrap();
    assert_eq!((outcome.scores, outcome.reason.as_str()), (vec![1.0, 0.0], "repetition"));
}
