//! Tablebases: their known figures, their files, and the engine's use of them.

use std::fs;
use std::path::Path;

use anyboard::{Analyser, Limits, Position, Score};
use serde_json::json;
use tempfile::TempDir;

use crate::commands::{command, lines, printed};
use crate::gui::{best_moves, errors, pipe};
use crate::logic::{assert_refused, solved};

fn folder_with(arguments: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    printed(command(&format!("solve {arguments} --tables")).arg(folder.path()));
    folder
}

fn files(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn analyser(folder: &Path) -> Analyser {
    let mut analyser = Analyser::new(1, 1).unwrap();
    analyser.set_tables(Some(folder)).unwrap();
    analyser
}

fn to_depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

fn chess(fen: &str) -> Position {
    Position::start("chess").unwrap().with_fen(fen).unwrap()
}

#[test]
fn the_longest_mates_of_chess() {
    for (ending, moves) in
        [("KQvK", 10), ("krk", 16), ("KvKP", 28), ("KBBvK", 19), ("KNB-K", 33), ("KQKR", 35)]
    {
        let answer = solved(ending);
        assert_eq!(answer["longest"], moves, "{ending}");
        let (mut position, line) =
            (chess(answer["fen"].as_str().unwrap()), answer["line"].as_array().unwrap());
        for text in line {
            position.play_text(text.as_str().unwrap()).unwrap();
        }
        assert_eq!((line.len(), position.outcome().unwrap().reason.as_str()), (2 * moves - 1, "checkmate"));
    }
    // The long known counts for king and pawn against king.
    let pawn = &solved("KPvK")["to_move"];
    let counts = [&pawn[0]["won"], &pawn[0]["drawn"], &pawn[1]["lost"], &pawn[1]["drawn"]];
    assert_eq!(json!(counts), json!([124_960, 38_368, 97_604, 70_420]));
}

#[test]
fn a_position_gets_its_winner_and_moves() {
    let mate = solved("--fen 8/8/8/8/8/1k6/7r/K7_b");
    assert_eq!(json!(["ending", "winner", "length"].map(|it| &mate[it])), json!(["KvKR", "second", 1]));
    assert_eq!(mate["winning"][0]["move"], "h2h1");
    let draw = solved("KPvK --fen 8/8/8/4k3/8/8/4P3/4K3_w");
    assert_eq!((&draw["winner"], draw["drawing"].as_array().unwrap().len()), (&json!("none"), 6));
    assert!(lines("solve --fen 8/8/8/3k4/8/8/8/R3K3_w_-_-_90").iter().any(|line| line.starts_with("note ")));
}

#[test]
fn lone_pieces_are_listed_for_a_game() {
    let table = lines("solve lone-pieces -g chess");
    let row = |line: &String| line.split('|').map(str::trim).collect::<Vec<_>>().join(",");
    assert_eq!([row(&table[0]), row(&table[2])], [",game,B,N,P,Q,R,", ",chess,-,-,28 (76%),10,16,"]);
}

#[test]
fn the_manual_has_the_rows_that_the_command_makes() {
    let manual = include_str!("../../docs/reference/endings.md");
    let entries =
        |line: &str| line.split('|').map(str::trim).filter(|it| !it.is_empty()).collect::<Vec<_>>().join(",");
    for board in ["square36", "triangle36", "radial37"] {
        let row = entries(&lines(&format!("solve lone-pieces --board {board}"))[2]);
        assert!(manual.lines().any(|line| entries(line) == row), "{row}");
    }
}

#[test]
fn bad_endings_are_refused_at_once() {
    for (arguments, cause) in [
        ("KQRvKR", "at most 4 pieces"),
        ("KXvK", "has 'X', which is no piece of chess"),
        ("KQvR", "Black has no king"),
        ("KQvK -g shogi", "it has drops"),
        ("KQvK -g three-player", "more than two armies"),
        ("KQvK --size 9", "--size does not apply"),
        ("KQvKR --memory 20", "of memory, but 20 MB is available"),
        ("KQvK --fen 8/8/8/3k4/8/8/8/R3K3_w", "is of the ending KRvK, not KQvK"),
        ("--fen 8/8/8/3k4/8/8/8/R3K3_w_Q", "tables know no castling"),
        ("-g chess --moves e4", "has 32 pieces"),
        ("KQvK --tables Cargo.toml", "it is not a folder"),
    ] {
        assert_refused(arguments, cause);
    }
}

#[test]
fn the_engine_mates_by_the_tables_from_either_side() {
    let folder = folder_with("KPvK");
    assert_eq!(
        files(folder.path()),
        ["KBvK", "KNvK", "KPvK", "KQvK", "KRvK", "KvK"].map(|it| format!("chess-{it}.dtm"))
    );
    let mut analyser = analyser(folder.path());
    let mut position = chess(solved("KvKP")["fen"].as_str().unwrap());
    for plies in (1..=55).rev() {
        let line = analyser.analyse(&position, &to_depth(1)).lines.remove(0);
        let moves = (plies + 1) / 2 * if plies % 2 == 1 { 1 } else { -1 };
        assert_eq!((line.score, line.moves.len()), (Score::Mate(moves), plies as usize));
        position.play(line.moves[0]).unwrap();
    }
    assert_eq!(position.outcome().unwrap().scores, [0.0, 1.0]);

    // With a piece more than the tables have, the search finds its way into them.
    let line = analyser.analyse(&chess("8/8/8/3k4/8/8/n7/R3K3 w"), &to_depth(4)).lines.remove(0);
    assert!(
        matches!(line.score, Score::Mate(moves @ 10..=17) if line.moves.len() as i32 == 2 * moves - 1),
        "{line:?}"
    );
    let score = |analyser: &mut Analyser, fen| analyser.analyse(&chess(fen), &to_depth(4)).lines[0].score;
    assert_eq!(score(&mut analyser, "8/8/8/4k3/8/8/4P3/4K3 w"), Score::Centipawns(0));
    assert_eq!(score(&mut analyser, "8/8/8/3k4/8/8/8/R3K3 w - - 90"), Score::Centipawns(1));
}

#[test]
fn the_protocol_and_analyse_take_a_folder() {
    let (folder, fen) = (folder_with("KRvK --board hex61"), "k/3/5/7/9/9/9/9/K7R w - - 0 1");
    let path = folder.path().display();
    let script = format!(
        "setoption name UCI_Variant value space-hex61\nsetoption name TablePath value {path}\nposition fen {fen}\ngo depth 1"
    );
    let (replies, answer) = (pipe(script), solved(&format!("--board hex61 --fen {}", fen.replace(' ', "_"))));
    assert!(
        replies[0].contains(&format!("score mate {}", answer["mate"])) && replies[0].contains("tbhits"),
        "{replies:?}"
    );
    assert_eq!(best_moves(&replies), [answer["winning"][0]["move"].as_str().unwrap()]);
    let analysis = printed(
        command("analyse -g space-hex61 --depth 1 --json --fen").arg(fen).arg("--tables").arg(folder.path()),
    );
    assert!(analysis[0].contains(&format!("\"mate\":{}", answer["mate"])));

    for option in ["TablePath", "SyzygyPath"] {
        let replies = pipe(format!("setoption name {option} value no/such/folder\ngo depth 1"));
        assert!(
            errors(&replies)[0].contains("no/such/folder") && best_moves(&replies).len() == 1,
            "{replies:?}"
        );
    }
    fs::write(folder.path().join("KQvK.rtbw"), [0; 80]).unwrap();
    assert!(
        errors(&pipe(format!("setoption name SyzygyPath value {path}")))[0]
            .contains("KQvK.rtbw: it is cut short, or no")
    );
}

#[test]
fn a_damaged_table_is_never_used_and_is_built_again() {
    let folder = folder_with("KRvK");
    let path = folder.path().join("chess-KRvK.dtm");
    let whole = fs::read(&path).unwrap();
    let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
    let solve = || command("solve KRvK --tables").arg(folder.path()).output().unwrap();
    for (bytes, cause, is_replaced) in [
        (changed(whole.len() / 2), "its checksum is wrong", true),
        (changed(30), "its checksum is wrong", true),
        (whole[..whole.len() - 1].to_vec(), "its checksum is wrong", true),
        (Vec::new(), "it is cut short", true),
        (changed(12), "it has version 3", false),
        (b"my own notes".to_vec(), "not a table", false),
    ] {
        fs::write(&path, &bytes).unwrap();
        let refusal = Analyser::new(1, 1).unwrap().set_tables(Some(folder.path())).unwrap_err().to_string();
        assert!(refusal.contains("chess-KRvK.dtm") && refusal.contains(cause), "{refusal}");
        let output = solve();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(cause) && output.status.success() == is_replaced
        );
        assert!(fs::read(&path).unwrap() == *if is_replaced { &whole } else { &bytes }, "{cause}");
    }
    assert_eq!(files(folder.path()).len(), 2);
}

#[test]
fn tables_for_other_rules_are_not_used() {
    let folder = tempfile::tempdir().unwrap();
    let define = |keys: &str| {
        fs::write(folder.path().join("mine.toml"), format!("version = 1\nextends = 'chess'\n{keys}"))
            .unwrap();
    };
    let run = |arguments| {
        command(arguments).args(["-g", "mine.toml", "--tables", "."]).current_dir(&folder).output().unwrap()
    };
    define("");
    assert!(run("solve KRvK").status.success());
    define("pieces.R = { name = 'rook', moves = 'W' }");
    assert!(String::from_utf8_lossy(&run("analyse --depth 1").stderr).contains("made for other rules"));
    assert!(String::from_utf8_lossy(&run("solve KRvK").stdout).contains("longest none"));
}

/// A table is only read when it is probed, so its first bytes and its length are enough here.
#[test]
fn syzygys_results_and_distances_may_be_in_different_folders() {
    let folder_of = |name: &str, magic: [u8; 4]| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), [&magic[..], &[0; 76]].concat()).unwrap();
        folder
    };
    let results = folder_of("KQvK.rtbw", [0x71, 0xe8, 0x23, 0x5d]);
    let distances = folder_of("KQvK.rtbz", [0xd7, 0x66, 0x0c, 0xa5]);
    let set = |folders: &[&tempfile::TempDir]| {
        let folders = std::env::join_paths(folders.iter().map(|folder| folder.path())).unwrap();
        pipe(format!("setoption name SyzygyPath value {}", folders.display()))
    };
    assert!(set(&[&results, &distances]).is_empty() && set(&[&distances, &results]).is_empty());
    assert!(errors(&set(&[&distances]))[0].contains("no .rtbw files"));
}
