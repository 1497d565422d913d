//! `anyboard train`, and the nets that it makes.

use std::process::Stdio;

use rustix::process::Signal;

use super::{Ended, Running, Site, objects, wait_until};
use crate::gui::{best_moves, errors, pipe};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/training-v1");
const SHIPPED: &[u8] = include_bytes!("../../../nets/shatranj.net");
const SHORT: &str = "-g shatranj --from none --nodes 30 --threads 1 --dir d";

impl Site {
    fn train(&self, flags: &str) -> Ended {
        Ended::of(&mut self.program("train", flags))
    }

    pub fn start_training(&self, flags: &str) -> Running {
        Running(self.program("train", flags).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    }

    pub fn rounds(&self) -> usize {
        let state = serde_json::from_str(&self.read("d/state.json")).unwrap_or(serde_json::Value::Null);
        state["rounds"].as_array().map_or(0, Vec::len)
    }
}

#[test]
fn a_killed_training_goes_on_with_its_games_and_keeps_a_better_net() {
    let site = Site::new();
    site.write("shatranj.net", SHIPPED);
    let doomed = site.start_training(&format!("{SHORT} --minutes 60"));
    wait_until("some games are kept", || site.read("d/games.jsonl").lines().count() > 10);
    site.train(SHORT).assert_fails(2, "another training is using it");
    doomed.signal(Signal::KILL);
    doomed.finish();
    let (kept, torn) =
        (objects(site.read("d/games.jsonl").rsplit_once('\n').unwrap().0.trim()).len(), "{\"moves\":\"a");
    site.write("d/games.jsonl", site.read("d/games.jsonl") + torn);

    // A second of play is no match for the shipped net, however it fares against none.
    let Ended { code, out, errors } = site.train(&format!("{SHORT} --minutes 0.02"));
    assert!(code == Some(1) && errors.contains("no net has passed"), "{errors}");
    assert!(std::fs::read(site.path("shatranj.net")).unwrap() == SHIPPED);
    let games: usize = out.strip_prefix("round 1: ").unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(games >= kept && site.read("d/progress.svg").contains("<polyline"), "{out}");
    site.train("-g chess --dir d").assert_fails(2, "a training for 'shatranj'");
    site.train("-g chess --from d/latest.net").assert_fails(2, "trained for 'shatranj'");
    site.train(&format!("{SHORT} -o nowhere/net")).assert_fails(2, "no such folder");
    site.train("-g dawson").assert_fails(2, "nothing to learn");
}

#[test]
fn a_training_of_version_1_is_taken_up() {
    let site = Site::new();
    std::fs::create_dir(site.path("d")).unwrap();
    for name in ["state.json", "games.jsonl", "latest.net"] {
        site.write(&format!("d/{name}"), std::fs::read(format!("{SAMPLES}/{name}")).unwrap());
    }
    let before = site.rounds();
    let _training = site.start_training("-g tama --nodes 30 --threads 1 --dir d --minutes 0.2");
    wait_until("another round ends", || site.rounds() > before);
    assert!(
        before > 0
            && site
                .read("d/games.jsonl")
                .starts_with(&std::fs::read_to_string(format!("{SAMPLES}/games.jsonl")).unwrap())
    );
}

#[test]
fn the_engine_uses_a_net_in_its_game_alone() {
    let search = |game: &str, net: &str| {
        pipe(format!(
            "setoption name EvalFile value {net}\nsetoption name UCI_Variant value {game}\ngo depth 4\n"
        ))
    };
    let scores = |replies: &[String]| {
        replies.iter().filter_map(|it| Some(it.split_once(" nodes")?.0.to_owned())).collect::<Vec<_>>()
    };
    let net = format!("{SAMPLES}/latest.net");
    let (with, without) = (search("tama", &net), search("tama", "none"));
    assert!(errors(&with).is_empty() && scores(&with) != scores(&without), "{with:?}");
    for (replies, cause) in [
        (search("chess", &net), "trained for 'tama'"),
        (search("tama", &format!("{SAMPLES}/state.json")), "not a net"),
    ] {
        assert!(errors(&replies).concat().contains(cause) && best_moves(&replies).len() == 1, "{replies:?}");
    }
}
