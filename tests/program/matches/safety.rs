//! No command destroys what it reads, or what an earlier one made.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use super::{DUEL, Ended, Site, objects, tags};

const GAMES: &str = "[White \"A\"]\n\n1. e4 e5 *\n\n[White \"B\"]\n\n1. Ke2 *\n\n[White \"C\"]\n\n1. d4 { good } d5 *\n\n\
                     [White \"D\"]\n\n1. c4 *\n";
const GAME: &str = "[White \"A\"]\n\n1. e4 { mine } e5 *\n";
const DEFINITION: &str = "version = 1\nextends = \"minishogi\"\n";

impl Site {
    fn typing(&self, name: &str, flags: &str, typed: &str) -> Ended {
        let mut command = self.program(name, flags);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdin.take().unwrap().write_all(typed.as_bytes()));
        Ended::from(child.wait_with_output().unwrap())
    }

    fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(""))
            .unwrap()
            .map(|it| it.unwrap().file_name().into_string().unwrap())
            .collect();
        names.retain(|name| name != "anyboard");
        names.sort();
        names
    }
}

#[test]
fn an_input_is_refused_as_an_output_under_any_name() {
    let site = Site::new();
    let net = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/minishogi-v2.net")).unwrap();
    let files = [
        ("x.toml", DEFINITION.as_bytes()),
        ("child.toml", b"version = 1\nextends = \"x.toml\"\n"),
        ("x.pgn", GAME.as_bytes()),
        ("x.net", &net),
    ];
    for (name, contents) in files {
        site.write(name, contents);
    }
    std::os::unix::fs::symlink("x.toml", site.path("link")).unwrap();
    fs::hard_link(site.path("x.pgn"), site.path("twin")).unwrap();
    let before = site.names();
    for (name, flags) in [
        ("train", "-g x.toml -o x.toml"),
        ("show", "--record x.pgn --svg x.pgn"),
        ("show", "--record x.pgn --svg twin"),
        ("show", "-g x.toml --svg ./x.toml"),
        ("show", "-g x.toml --svg link"),
        ("show", "-g child.toml --svg x.toml"),
        ("play", "-g x.toml --save x.toml"),
        ("analyse", "x.pgn --net x.net -o x.net"),
        ("match", &format!("{DUEL} -variant x.toml -pgnout file=x.toml")),
        ("match", &format!("{DUEL} -variant x.toml -log file=x.toml append=false")),
        ("match", &format!("{DUEL} -each option.EvalFile=x.net -htmlout file=x.net")),
        ("match", &format!("{DUEL} -openings file=x.pgn -journal file=twin")),
    ] {
        site.typing(name, flags, "").assert_fails(2, "it is a file that is being read");
    }
    site.typing("train", "-g minishogi -o x.pgn", "").assert_fails(2, "not a net");
    site.typing("play", "--save x.net", "").assert_fails(2, "no plain PGN file");
    assert!(site.typing("play", "-g x.toml", "save x.toml\n").out.contains("a file that is being read"));
    assert_eq!(site.names(), before);
    assert!(files.iter().all(|(name, contents)| fs::read(site.path(name)).unwrap() == *contents));
}

#[test]
fn what_an_output_replaces_is_kept_unless_it_is_our_picture() {
    let site = Site::new();
    site.write("games", GAME);
    site.write("x.pgn", GAME);
    for game in ["chess", "shogi"] {
        assert_eq!(site.typing("show", &format!("-g {game} --svg games"), "").code, Some(0));
    }
    assert!(site.read("games").starts_with("<svg") && site.read("games.bak") == GAME);
    assert!(!site.path("games.2.bak").exists());
    let retouched = site.read("games").replace("<title>", "<title>Mine: ");
    site.write("mine.svg", &retouched);
    site.typing("show", "--svg mine.svg", "");
    assert_eq!(site.read("mine.svg.bak"), retouched);

    site.typing("analyse", "x.pgn --nodes 50 -o r.json", "");
    let first = site.read("r.json");
    site.typing("analyse", "x.pgn --nodes 1 -o r.json", "");
    assert!(!first.is_empty() && site.read("r.json.bak") == first);

    site.play(&format!("{DUEL} -rounds 1 -journal file=j -htmlout file=m.html"));
    site.play(&format!("{DUEL} -rounds 2 -journal file=j -htmlout file=m.html"));
    let longer = site.read("m.html");
    site.play(&format!("{DUEL} -rounds 1 -htmlout file=m.html"));
    assert!(longer.contains("<p>4 games") && site.read("m.html.bak") == longer);
    assert_eq!(
        site.names(),
        [
            "games",
            "games.bak",
            "j",
            "m.html",
            "m.html.bak",
            "mine.svg",
            "mine.svg.bak",
            "r.json",
            "r.json.bak",
            "x.pgn"
        ]
    );
}

#[test]
fn an_analysis_that_is_resumed_ends_as_one_that_ran_through() {
    const POSITIONS: &str = "k7/8/1K6/8/8/8/8/7R w - - bm Rh8#;\nk7/8/1K6/8/8/8/8/7R w - - bm Rh7;\n\
                             k7/8/1K6/8/8/8/8/6R1 w - - bm Rg8#;\nk7/8/1K6/8/8/8/8/5R2 w - - bm Rf8#;\n";
    let third_game = GAMES.find("{ good }").unwrap();
    let third_position = POSITIONS.rfind("k7").unwrap();
    for (whole, begun) in [(GAMES, &GAMES[..third_game]), (POSITIONS, &POSITIONS[..third_position])] {
        for format in ["pgn", "html", "table", "json"] {
            let site = Site::new();
            let analyse = |input: &str, flags: &str| {
                site.write("in", input);
                site.typing("analyse", &format!("in --depth 2 --threads 1 --format {format} {flags}"), "");
            };
            let read = |name: &str| match format {
                "json" => {
                    let place = |it: &Value| (it["record"].clone(), it["fen"].clone());
                    format!("{:?}", objects(&site.read(name)).iter().map(place).collect::<Vec<_>>())
                }
                _ => site.read(name),
            };
            analyse(whole, "-o whole");
            // The first run ends within the third record, by Ctrl-C or by a kill.
            for stopped in ["resumed", "resumed.part"] {
                analyse(begun, "-o first");
                fs::rename(site.path("first"), site.path(stopped)).unwrap();
                analyse(whole, "-o resumed --skip 2");
                assert_eq!(site.names(), ["in", "resumed", "whole"], "{format}");
                let [resumed, whole] = ["resumed", "whole"].map(read);
                assert!(!whole.is_empty() && resumed == whole, "{resumed}\n{whole}");
                fs::remove_file(site.path("resumed")).unwrap();
            }
        }
    }
}

#[test]
fn play_adds_its_games_to_those_of_the_file() {
    let site = Site::new();
    site.write("g.pgn", GAME.trim_end());
    let play = |flags: &str, typed: &str| site.typing("play", &format!("--seat all {flags}"), typed);
    let games = || site.typing("record", "g.pgn --count", "").out;
    play("--save g.pgn", "");
    assert_eq!(site.read("g.pgn"), GAME.trim_end());
    // A record with more than play would save of it stays beside its continuation.
    play("--record g.pgn --save g.pgn", "Nf3\n");
    assert_eq!(games(), "games 2 plies 5\n");
    play("--record g.pgn --save g.pgn", "Nc6\nBb5\nundo\n");
    assert_eq!(games(), "games 2 plies 6\n");
    play("--save g.pgn", "d4\nresign\nnew\nc4\n");
    play("", "g3\nsave g.pgn\ng6\nsave ./g.pgn\n");
    assert_eq!(games(), "games 5 plies 10\n");
    assert!(site.read("g.pgn").starts_with(GAME));
    assert_eq!(tags(&site.read("g.pgn"), "Result"), ["*", "1-0", "*", "*"]);
}

#[test]
fn rows_are_added_only_under_their_own_heading() {
    let site = Site::new();
    let flags = format!("{DUEL} -rounds 1 -maxmoves 1 -csvout file=g.csv");
    site.play(&flags);
    // As a spreadsheet saves it.
    site.write("g.csv", format!("\u{feff}{}", site.read("g.csv").replace('\n', "\r\n")));
    site.play(&flags);
    site.run(&format!("{flags} -variant three-player")).assert_fails(2, "not those of a match of 3 sides");
    assert_eq!(site.read("g.csv").lines().map(|row| row.split(',').count()).collect::<Vec<_>>(), [11; 5]);
}

#[test]
fn a_replaced_net_makes_another_match() {
    let site = Site::new();
    let flags = format!("{DUEL} -rounds 2 -each option.Net=x.net");
    site.write("x.net", "first");
    site.start(&format!("{flags} -wait 600000"), "errors").await_games(1);
    site.play(&format!("{flags} -rounds 1 -journal file=j"));
    site.write("x.net", "second");
    assert_eq!(site.play(&flags).matches("Finished game").count(), 4);
    site.run(&format!("{flags} -journal file=j -strict"))
        .assert_fails(1, "a file that it reads, has changed");
}

#[test]
fn a_password_is_never_echoed() {
    let site = Site::new();
    let url = "nats://me:se=cr@et@127.0.0.1:1";
    for (name, flags) in [
        ("match", url.to_owned()),
        ("match", format!("-recover {url}")),
        ("match", format!("-rounds 2 {url}")),
        ("match", format!("-engine cmd=x {url}")),
        ("match", format!("-variant {url}")),
        ("match", format!("--worker:{url}")),
        ("match", format!("--merge {url}")),
        ("train", url.to_owned()),
        ("train", format!("--minutes {url}")),
        ("train", format!("-g tama worker {url} --queue {}", &url[7..])),
    ] {
        let Ended { code, errors, .. } = site.typing(name, &flags, "");
        assert!(code == Some(2) && !errors.contains("me:se") && !errors.contains("cr@"), "{flags}: {errors}");
    }
}
