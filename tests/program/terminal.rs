//! `anyboard play`, and the pictures of `show`.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::gui::PROGRAM;

/// Runs the program in a folder with typed lines, and gives its exit code and all that it printed.
fn run_in(folder: &Path, arguments: &str, typed: &str) -> (i32, String) {
    let mut command = Command::new(PROGRAM);
    command.args(shell_words::split(arguments).unwrap()).current_dir(folder).env_remove("CLICOLOR_FORCE");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdin.take().unwrap().write_all(typed.as_bytes()));
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn run(arguments: &str, typed: &str) -> String {
    let (code, printed) = run_in(Path::new("."), arguments, typed);
    assert_eq!(code, 0, "{printed}");
    printed
}

#[track_caller]
fn assert_in_order(printed: &str, parts: &[&str]) {
    parts.iter().fold(printed, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part} in {printed}")).1
    });
}

#[test]
fn two_people_play_in_either_notation_with_undo_and_hint() {
    let printed =
        run("play --seat all --movetime 200", "undo\nf3\r\ne7e5\ng5\nhnit\ng3\nundo\ng2g4\nhint\nQh4\ne4\n");
    let parts = [
        "no move to take back",
        "White plays f3",
        "Black plays e5",
        "'g5'",
        "did you mean hint?",
        "White plays g4",
        "try Qh4#",
        "The game is over (checkmate): White 0, Black 1",
        "the game is over",
    ];
    assert_in_order(&printed, &parts);
}

#[test]
fn a_saved_game_and_a_game_that_was_left_both_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, typed: &str| run_in(folder.path(), arguments, typed).1;
    let first = run(
        "play -g space-hex61-3p --level 0,3 --seed 1 --save auto.pgn",
        "e2d3\nsave no/a.pgn\nsave my game.pgn\n",
    );
    assert_in_order(&first, &["Red plays", "White plays", "Black plays", "no such folder", "saved"]);
    let (_, command) = first.split_once("To go on: anyboard ").unwrap();
    for arguments in [command, "play --record auto.pgn", "play --record 'my game.pgn'"] {
        let again = run(arguments, "");
        assert!(again.ends_with(command), "{again}");
    }
    let resigned =
        run("play --record auto.pgn --seat all", &format!("resign\nresign\n{}", "undo\n".repeat(6)));
    let parts = ["Red is out", "(resignation): 1. Black 1, 2. White 0.5, 3. Red 0", "no move to take back"];
    assert_in_order(&resigned, &parts);
}

#[test]
fn every_game_takes_a_typed_move() {
    for game in anyboard::games() {
        let position = anyboard::Position::start(game).unwrap();
        let mv = position.legal_moves()[0];
        let san = position.san(mv).unwrap();
        let printed = run(&format!("play -g {game} --seat all --moves ''"), &format!("{san}\n"));
        assert!(printed.contains(&format!("s {san}")), "{printed}");
    }
}

#[test]
fn dice_are_thrown_and_a_seed_repeats_them() {
    let play = || run("play -g astronomical --seed 5", &"\n".repeat(12));
    assert_in_order(
        &play(),
        &["Moon, press Enter to throw", "Moon throws", "Saturn throws", "The game is over"],
    );
    assert_eq!(play(), play());
}

#[test]
fn the_counts_of_a_simulation_have_no_decimals() {
    let printed = run("analyse -g astronomical --depth 1", "");
    assert_in_order(&printed, &["balances -25.", "games 64\n", "seed 1283\n"]);
}

#[test]
fn bad_arguments_are_named() {
    let cases = [
        ("play --seat red", "no seat 'red': it has w (White), b (Black)"),
        ("play --level 1,2", "2 levels"),
        ("play --level 21", "21"),
        ("play --save no/such/a.pgn", "no such folder"),
        ("show --piece dragon", "no piece 'dragon'"),
    ];
    for (arguments, cause) in cases {
        let (code, printed) = run_in(Path::new("."), arguments, "");
        assert!(code == 2 && printed.contains(cause), "{printed}");
    }
}

#[test]
fn show_draws_how_a_piece_moves() {
    let count = |arguments: &str| {
        let printed = run(arguments, "");
        let (board, _) = printed.split_once("o moves").unwrap();
        ["o", "x", "*"].map(|sign| board.split_whitespace().filter(|&word| word == sign).count())
    };
    assert_eq!(count("show --piece knight"), [0, 0, 8]);
    assert_eq!(count("show --piece p"), [2, 2, 0]);
    assert_eq!(count("show -g space-hex91 --piece N"), [0, 0, 12]);
}

#[test]
fn show_turns_the_board_and_lists_hands_and_stacks() {
    assert_in_order(&run("show --seat black", ""), &["[K]", "[Q]", "h3", "a6", "[k]"]);
    assert!(run("show -g crazyhouse --moves 'e4 d5 exd5'", "").contains("hand of White: 1 P\n"));
    assert!(run("show -g tavreli --moves c1d2", "").contains("stack d2, bottom first: PQ B\n"));
}

#[test]
fn every_game_tells_its_rules() {
    for game in anyboard::games() {
        let described = run("", &format!("setoption name UCI_Variant value {game}\ndescribe\n"));
        assert!(described.contains("\nrules "), "{game}");
    }
}
