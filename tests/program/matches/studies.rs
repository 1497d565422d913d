//! `anyboard study` and `setups --fair`, on games whose answers are known.

use std::fs::File;
use std::process::Stdio;

use rustix::process::Signal;
use serde_json::Value;

use super::{Ended, Running, Site, objects, wait_until};

const NO_QUEEN: &str = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR_w";
/// No king can pass the pawns.
const WALL: &str = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3_w";
/// Gardner's game, which the second seat wins.
const HEXAPAWN: &str =
    "version = 1\nextends = 'breakthrough'\nboard = { shape = 'square', files = 3, ranks = 3 }
start = 'ppp/3/PPP w'\npieces.P = { name = '<i>pawn', moves = 'fmWfcF' }";

impl Site {
    pub(super) fn study(&self, flags: &str) -> Vec<Value> {
        let Ended { code, out, errors } = Ended::of(&mut self.program("study", &format!("{flags} --json")));
        assert_eq!(code, Some(0), "{flags}: {errors}");
        objects(&out).into_iter().map(ageless).collect()
    }

    pub(super) fn start_study(&self, flags: &str) -> Running {
        let errors = File::create(self.path("errors")).unwrap();
        Running(self.program("study", flags).stdout(Stdio::piped()).stderr(errors).spawn().unwrap())
    }

    fn study_journal(&self) -> Option<String> {
        let names = std::fs::read_dir(self.path("studies")).ok()?.map(|entry| entry.unwrap().file_name());
        names.map(|name| format!("studies/{}", name.display())).find(|name| name.contains(".jsonl"))
    }
}

/// Sums also depend a little on the order in which games end.
pub(super) fn ageless(mut found: Value) -> Value {
    match &mut found {
        Value::Object(object) => {
            object.remove("seconds");
            object.values_mut().for_each(|value| *value = ageless(value.take()));
        }
        Value::Array(values) => values.iter_mut().for_each(|value| *value = ageless(value.take())),
        Value::Number(number) if number.is_f64() => {
            found = ((number.as_f64().unwrap() * 1e6).round() / 1e6).into();
        }
        _ => {}
    }
    found
}

#[test]
fn starts_side_by_side_are_lopsided_dead_or_in_doubt() {
    let site = Site::new();
    let found = site.study(&format!("-g chess --fen {NO_QUEEN} {WALL} --only seats --games 30 --nodes 300"));
    assert_eq!(
        [&found[0]["verdict"], &found[0]["favours"], &found[1]["verdict"]],
        ["lopsided", "White", "dead"]
    );
    let idle = found[1]["play"]["idle"].as_array().unwrap();
    assert_eq!(
        (idle.len(), &idle[0][0], &found[1]["play"]["kinds"][0]["moves"]),
        (8, &"pawn on a4".into(), &1.0.into())
    );
    assert_eq!(site.read("studies/comparison.html").matches("<h2>").count(), 2);
    let Ended { out, .. } = Ended::of(&mut site.program("study", "-g 4pc-ffa --games 4 --nodes 20"));
    assert!(
        out.contains("too few games to tell whether it is fair") && out.contains("score of Green"),
        "{out}"
    );
    Ended::of(&mut site.program("study", "-g chess --fen R6k/8/7K/8/8/8/8/8_b"))
        .assert_fails(2, "over before it begins");
}

#[test]
fn a_solved_game_favours_the_seat_that_wins_it_and_its_names_stay_text() {
    let site = Site::new();
    site.write("hexapawn.toml", HEXAPAWN);
    let found = site.study("-g hexapawn.toml dawson dawson-misere --games 30");
    let favoured: Vec<_> = found.iter().map(|it| it["favours"].as_str().unwrap()).collect();
    assert_eq!(favoured, ["Black", "Black", "White"]);
    assert_eq!(site.study("-g hexapawn.toml --only seats,wins --games 7 --dir few")[0]["games"], 7);
    assert_eq!(
        (&found[0]["forced"]["start"]["moves"], &found[0]["scores"][1]["value"]),
        (&3.into(), &1.0.into())
    );
    assert_eq!(found[0]["forced"]["traps"].as_array().unwrap().len(), 3);
    let page = site.read("studies/comparison.html");
    assert!(page.contains("&lt;i&gt;pawn") && !page.contains("<i>"));
}

#[test]
fn games_with_uneven_material_put_the_pieces_in_order() {
    let found = &Site::new().study("-g chess --only values --games 900 --nodes 150")[0]["values"];
    let kinds = found["kinds"].as_array().unwrap();
    let names: Vec<_> = kinds.iter().map(|kind| kind["name"].as_str().unwrap()).collect();
    assert_eq!((names[0], &names[3..], &found["unit"]), ("pawn", &["rook", "queen"][..], &"pawn".into()));
    assert!((6.0..16.0).contains(&kinds[4]["value"]["value"].as_f64().unwrap()), "{found}");
}

#[test]
fn a_study_that_is_stopped_goes_on_to_the_same_findings() {
    let (site, flags) = (Site::new(), "-g minishogi --nodes 200 --games 120");
    for (signal, code) in [(Signal::INT, Some(1)), (Signal::KILL, None)] {
        let lines = || site.study_journal().map_or(0, |name| site.read(&name).lines().count());
        let (before, running) = (lines(), site.start_study(&flags.replace("--games 120", "")));
        wait_until("games come", || lines() > before + 5);
        running.signal(signal);
        let (ended, out) = running.finish();
        assert!(ended == code && out.contains("score of Sente") == code.is_some(), "{ended:?} {out}");
    }
    let name = site.study_journal().unwrap();
    let games = site.read(&name).lines().count().max(120) + 20;
    let flags = flags.replace("120", &games.to_string());
    assert_eq!(site.study(&flags), site.study(&format!("{flags} --dir whole --threads 3")));
    site.write(&name, site.read(&name).replacen("\"scores\":[", "\"scores\":[1,", 1));
    Ended::of(&mut site.program("study", &flags)).assert_fails(2, "it is no result of this game");
}

#[test]
fn a_journal_of_version_1_opens() {
    let (site, flags) = (Site::new(), "-g minishogi --nodes 100 --games 12");
    site.study(&flags.replace("12", "1"));
    let (name, sample) = (site.study_journal().unwrap(), include_str!("../../data/study-v1.jsonl"));
    site.write(&name, sample);
    let found = &site.study(flags)[0];
    assert_eq!([&found["games"], &found["depth"]["games"], &found["forced"]["first_moves"]], [4, 1, 14]);
    assert_eq!(site.read(&name), sample);
}

#[test]
fn a_fair_set_up_comes_with_the_games_that_show_it() {
    let site = Site::new();
    let flags = "-g space-square36 -n 1 --fair --move-nodes 100 --json";
    let found = &objects(&Ended::of(&mut site.program("setups", flags)).out)[0];
    let number = |pointer: &str| found.pointer(pointer).unwrap().as_f64().unwrap();
    assert!((number("/fair/scores/0/value") - 0.5).abs() + number("/fair/scores/0/error") <= 0.1);
    assert!(number("/fair/draws/value") <= 0.5 && number("/fair/games") >= 80.0);
    let few = "-g space-square36 --number 1 --fair --games 4 --move-nodes 20";
    Ended::of(&mut site.program("setups", few)).assert_fails(2, "has no fair set-up of the number 1");
}
