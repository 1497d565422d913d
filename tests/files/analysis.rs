//! `analyse FILE`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use anyboard::{Position, Record};

use crate::pgn::SAMPLE;
use crate::{Run, command, main_line, objects, read, run};

const QUICKLY: &str = "analyse - --nodes 3000";

#[test]
fn the_table_shows_where_a_game_went_wrong() {
    let table = run(QUICKLY, SAMPLE).printed();
    let row = |start: &str| table.lines().find(|line| line.trim_start().starts_with(start)).expect(start);
    assert_eq!(row("game 1"), "game 1 (chess, line 1): Weiß - Noir, 1-0");
    assert!(row("3... Nf6??").contains("mate 1  blunder"), "{table}");
    assert!(row("4. Qxf7#").ends_with("checkmate") && row("turning point").contains("3... Nf6??"));
    assert!(row("Noir:").contains("1 blunder;"), "{table}");
}

#[test]
fn json_has_an_object_for_each_position_in_order_whatever_the_threads() {
    let found = |threads| {
        let mut found = objects(&run(&format!("{QUICKLY} --json --threads {threads}"), SAMPLE).printed());
        for object in &mut found {
            object.as_object_mut().unwrap().retain(|key, _| key != "time" && key != "nps");
        }
        found
    };
    let alone = found(1);
    assert_eq!(found(5), alone);
    let places: Vec<_> =
        alone.iter().map(|it| (it["record"].as_u64().unwrap(), it["ply"].as_u64().unwrap())).collect();
    assert_eq!(places, (0..8).map(|ply| (1, ply)).chain((0..5).map(|ply| (2, ply))).collect::<Vec<_>>());
    for object in &alone {
        assert!(["fen", "bestmove", "depth", "nodes", "pv"].iter().all(|key| object.get(key).is_some()));
        assert_ne!(object["cp"].is_i64(), object["mate"].is_i64());
    }
    assert_eq!(
        [&alone[5]["played"], &alone[5]["verdict"], &alone[7]["ending"]],
        ["g8f6", "blunder", "checkmate"]
    );
}

#[test]
fn annotated_pgn_keeps_all_that_the_user_wrote() {
    let annotate = |file: &str| run(&format!("{QUICKLY} --format pgn"), file).printed();
    let annotated = annotate(SAMPLE);
    let flat = annotated.replace('\n', " ");
    for part in [
        "[White \"Weiß\"]",
        "{ A short one. } 1. e4 { [%clk 0:03:00] } { [%eval ",
        "( 2... Nf6! 3. d3 ( 3. Nc3 ) 3... c6 $10 )",
        "3... Nf6?? { très naïf } { [%eval #1] } { (",
        " → #1) Blunder. ",
        " was best. } { The move played allows mate in 1. } ( 3... ",
        "4. Qxf7# 1-0",
    ] {
        assert!(flat.contains(part), "{part} is not in {annotated}");
    }
    let lines =
        |file: &str| read(file).iter().map(|game| main_line(game.as_ref().unwrap())).collect::<Vec<_>>();
    assert_eq!(lines(&annotated), lines(SAMPLE));
    assert_eq!(annotate(&annotated), annotated);
}

#[test]
fn the_page_needs_no_other_file_and_keeps_text_as_text() {
    let file = SAMPLE.replace("Noir", "<script>alert(1)</script>") + "1. e4 <img>";
    let page = run(&format!("{QUICKLY} --format html"), file).refused("game 3");
    assert!(
        page.contains("&lt;script&gt;")
            && page.contains("&lt;img&gt;")
            && page.trim_end().ends_with("</html>")
    );
    assert!(!["<script", "<img", "<link", " src=", "href=\"http"].iter().any(|part| page.contains(part)));
    assert_eq!(page.matches("class=\"graph\"").count(), 2);
    assert!(page.contains("href=\"#m1-6\"") && page.contains("<figure id=\"m1-6\">\n<svg"));
}

#[test]
fn games_of_every_kind_can_be_analysed() {
    let (mut random, mut file) = (fastrand::Rng::with_seed(2), String::new());
    let is_sample =
        |game: &&str| !game.starts_with("space-") || ["space-radial37", "space-hex127-6p"].contains(game);
    for game in anyboard::games().into_iter().filter(is_sample) {
        let mut record = Record::starting_at(&Position::start(game).unwrap());
        for _ in 0..3 {
            random.choice(record.end().legal_moves()).inspect(|&mv| record.play(mv).unwrap());
        }
        file += &record.to_string();
    }
    let analyse =
        |format: &str| run(&format!("analyse - --nodes 200 --hash 2 --format {format}"), &file).printed();
    let games = read(&file).len();
    assert_eq!(read(analyse("pgn")).into_iter().flatten().count(), games);
    assert_eq!(analyse("html").matches("<section>").count(), games);
}

#[test]
fn a_broken_game_is_reported_and_the_rest_are_analysed() {
    let result = run(&format!("{QUICKLY} --json"), "1. e4 *\n\n1. d4 d5\n2. Bd4 *\n\n1. c4 *\n");
    assert!(
        result.err.contains("standard input: game 2, line 4: move 2. illegal move 'Bd4'"),
        "{}",
        result.err
    );
    let found = objects(&result.refused("1 of 3 could not be read"));
    assert_eq!(found.iter().map(|object| &object["record"]).collect::<Vec<_>>(), [1, 1, 3, 3]);
    assert_eq!(objects(&run(&format!("{QUICKLY} --json --skip 1"), SAMPLE).printed())[0]["record"], 2);
}

#[test]
fn output_never_overwrites_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let analyse = |arguments: &str| {
        let mut command = command(&format!("analyse --nodes 100 {arguments}"));
        command.current_dir(folder.path());
        command
    };
    fs::write(path("a.pgn"), SAMPLE).unwrap();
    fs::hard_link(path("a.pgn"), path("b.pgn")).unwrap();
    for output in ["a.pgn", "./a.pgn", "b.pgn"] {
        Run::of(&mut analyse(&format!("a.pgn -o {output}")), "").refused("is a file that is being read");
    }
    let open = || fs::File::options().read(true).append(true).open(path("a.pgn")).unwrap();
    assert_eq!(analyse("- -o a.pgn").stdin(open()).output().unwrap().status.code(), Some(2));
    assert_eq!(analyse("a.pgn").stdout(open()).output().unwrap().status.code(), Some(2));
    Run::of(&mut analyse("- -o a.pgn"), "no game").refused("there is no game in it");
    assert_eq!(fs::read_to_string(path("a.pgn")).unwrap(), SAMPLE);

    assert_eq!(Run::of(&mut analyse("a.pgn -o c.html"), "").printed(), "");
    assert!(fs::read_to_string(path("c.html")).unwrap().starts_with("<!doctype html>"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_keeps_what_it_finished() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out.html");
    let mut program = command(QUICKLY);
    let mut child =
        program.arg("-o").arg(&output).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The input stays open, and the complaint shows that the games before it are done.
    let mut input = child.stdin.take().unwrap();
    input.write_all(format!("{SAMPLE}1. Ke2 *\n").as_bytes()).unwrap();
    let mut complaints = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(complaints.next().unwrap().unwrap().contains("game 3"));
    assert_eq!(
        fs::read_to_string(output.with_extension("html.part")).unwrap().matches("</section>").count(),
        2
    );

    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    let page = fs::read_to_string(output).unwrap();
    assert!(page.matches("</section>").count() == 2 && page.trim_end().ends_with("</html>"));
}

#[test]
fn it_is_said_when_there_is_no_such_mate() {
    assert!(run("analyse --mate 2", "").printed().contains("there is no mate in 2\n"));
    assert!(run("analyse --mate 9 --nodes 99", "").printed().contains("no mate in 9 was found, but"));
    assert!(run("", "go mate 2\n").printed().contains("info string there is no mate in 2\n"));
    let in_two = "k7/8/2K5/8/8/8/8/1R6_w_-_-_0_1";
    for (limits, exists) in [("1", Some(false)), ("2", Some(true)), ("3", Some(true)), ("2 --nodes 1", None)]
    {
        for source in [&format!("--fen {in_two}"), "-"] {
            let found = objects(&run(&format!("analyse {source} --json --mate {limits}"), in_two).printed());
            assert!(
                found[0]["mate_asked"].is_u64() && found[0]["mate_exists"].as_bool() == exists,
                "{found:?}"
            );
        }
    }
    assert!(run("analyse - --mate 1", in_two).printed().contains("there is no mate in 1"));
}
