//! The command line.

use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

use crate::gui::PROGRAM;

/// Words are split at spaces, so a FEN is given with `_`.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split(' ')).env_remove("CLICOLOR_FORCE");
    command
}

pub fn printed(command: &mut Command) -> Vec<String> {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success() && stderr.is_empty(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap().lines().map(String::from).collect()
}

pub fn lines(arguments: &str) -> Vec<String> {
    printed(&mut command(arguments))
}

#[test]
fn games_lists_a_game_a_line() {
    let listed = lines("games");
    let name = |line: &String| line.split(' ').next().unwrap().to_owned();
    let [mut names, mut all]: [Vec<_>; 2] =
        [listed.iter().map(name).collect(), anyboard::games().into_iter().map(String::from).collect()];
    assert_eq!(names[..2], ["chess", "chess960"]);
    names.sort();
    all.sort();
    assert_eq!(names, all);
    assert_eq!(lines("games KOTH").iter().map(name).collect::<Vec<_>>(), ["kingofthehill"]);
    assert!(
        listed.iter().any(|line| line.starts_with("space-hex91 ") && line.contains("2 seats   91 cells"))
    );
}

#[test]
fn show_draws_every_cell_of_every_board() {
    for game in lines("games") {
        let words: Vec<_> = game.split_whitespace().collect();
        let shown = lines(&format!("show -g {}", words[0]));
        let [picture @ .., fen, status] = &shown[..] else { panic!("{shown:?}") };
        // Stacks, hands and notes follow the board, each on a line that starts with a word.
        let is_word =
            |word: &str| word.len() > 2 && word.chars().all(|it| it.is_ascii_lowercase() || it == '-');
        let is_board = |line: &&String| !line.split(' ').next().is_some_and(is_word);
        let picture: Vec<_> = picture.iter().filter(is_board).cloned().collect();
        assert_eq!(picture.join(" ").split_whitespace().count().to_string(), words[3], "{game}");
        assert_eq!(*fen, format!("fen {}", anyboard::Position::start(words[0]).unwrap().fen()));
        assert!(status.starts_with("status turn ") || status == "status chance");
    }
}

#[test]
fn show_replaces_an_svg_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    printed(command("show --svg board.svg").current_dir(&folder));
    let shown = printed(command("show -g space-triangle36 --svg board.svg").current_dir(&folder));
    assert_eq!(shown[1], "status turn w");
    let svg = std::fs::read_to_string(path).unwrap();
    assert_eq!([svg.matches("<polygon").count(), svg.matches("<use").count()], [36, 18]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn moves_in_both_notations() {
    let position = "--fen r7/3R2kQ/5p2/4p3/8/7P/8/5K2_b";
    assert_eq!(lines(&format!("moves {position}")), ["g7f8"]);
    assert_eq!(lines(&format!("moves --san {position}")), ["Kf8"]);
    assert!(printed(command("moves --moves").arg("f3 e7e5  g2g4 Qh4#")).is_empty());
}

#[test]
fn perft_counts_the_same_however_it_is_run() {
    for options in ["", " --threads 3", " --hash 1", " --hash 1 --threads 2 --divide"] {
        assert_eq!(lines(&format!("perft --depth 6{options}")).last().unwrap(), "nodes 119060324");
    }
    assert_eq!(lines("perft -g space-hex61 --depth 4 --hash 4"), lines("perft -g space-hex61 --depth 4"));
    assert_eq!(lines("perft --depth 0"), ["nodes 1"]);
    assert_eq!(lines("perft --depth 2 --divide")[19..], ["h2h4: 20", "nodes 400"]);
}

#[test]
fn analyse_prints_a_table_or_json() {
    let analyse = "analyse --depth 4 --fen 6k1/5ppp/8/8/8/8/8/R3K3_w";
    let table = lines(analyse);
    assert!(table[table.len() - 2].contains("mate 1") && table[table.len() - 2].ends_with("Ra8#"));
    assert_eq!(table.last().unwrap(), "bestmove a1a8");

    let [line] = &lines(&format!("{analyse} --json --multipv 2"))[..] else { panic!("not one line") };
    let object: Value = serde_json::from_str(line).unwrap();
    let fields = ["fen", "bestmove", "depth", "pv", "mate", "cp"].map(|name| object[name].clone());
    assert_eq!(json!(fields), json!(["6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", 4, ["a1a8"], 1, null]));
    assert!(object["nodes"].as_u64().unwrap() > 0 && object["lines"][1]["cp"].is_i64());
}

#[test]
fn bench_counts_the_same_with_and_without_the_tuned_instructions() {
    let signature = |cpu| {
        let last = printed(command("bench --depth 7").env("ANYBOARD_CPU", cpu)).pop().unwrap();
        let [nodes, "nodes", _, "nps"] = last.split(' ').collect::<Vec<_>>()[..] else { panic!("{last}") };
        nodes.parse::<u64>().unwrap()
    };
    assert_eq!([signature("no-pext"), signature("portable")], [signature("best"); 2]);
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("show -g space-hex19", "did you mean space-hex"),
        ("moves --fen 8/8_w", "the board has 2 ranks"),
        ("analyse --moves e2e5", "move 1 of the list: illegal move 'e2e5'"),
        ("perft --depth 65", "depth 64 at most"),
        ("perft --depth -1", "--depth"),
        ("perft --depth 1 --threads 0", "--threads"),
        ("analyse --hash 0", "--hash"),
        ("show --svg no/such/folder.svg", "cannot write no/such/folder.svg"),
        ("anlyse", "analyse"),
    ] {
        let Output { status, stdout, stderr } = command(arguments).output().unwrap();
        let message = String::from_utf8(stderr).unwrap();
        assert!(
            status.code() == Some(2) && stdout.is_empty() && message.contains(cause),
            "{arguments}: {message}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in ["games", "analyse --depth 100"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
}
