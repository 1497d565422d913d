//! `--json` says what the text says.

use serde_json::{Value, json};

use crate::commands::{command, lines};

fn objects(arguments: &str) -> Vec<Value> {
    lines(&format!("{arguments} --json")).iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|object| object[key].as_str().unwrap().into()).collect()
}

#[test]
fn every_command_with_a_result_takes_it() {
    let help = lines("help");
    let listed =
        help.iter().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    let lacks_it = |name: &&str| !lines(&format!("help {name}")).concat().contains("--json");
    assert_eq!(
        names.into_iter().filter(lacks_it).collect::<Vec<_>>(),
        ["play", "completions", "man", "help"]
    );
}

#[test]
fn games_and_moves_are_lists() {
    let games = &objects("games hexagon")[0];
    let names: Vec<_> =
        lines("games hexagon").iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(column(games, "name"), names);
    let place = "moves --fen r3k3/1P6/8/8/8/8/8/4K2R_w_K";
    let moves = &objects(place)[0];
    assert_eq!(
        [column(moves, "move"), column(moves, "san")],
        [lines(place), lines(&format!("{place} --san"))]
    );
    let capture = json!({
        "move": "b7a8b", "san": "bxa8=B", "legs": [["b7", "a8"]], "passes": false, "drop": null, "promotion": "B",
        "captures": ["a8"], "changes": ["b7", "a8"],
    });
    assert_eq!(moves[0], capture);
}

#[test]
fn show_gives_the_pieces_and_the_result() {
    let state = &objects("show -g crazyhouse --fen R6k/8/7K/8/8/8/8/8[NN]_b --piece N")[0];
    assert_eq!(
        state["pieces"][1],
        json!({ "cell": "a8", "seat": "w", "kind": "R", "active": true, "number": null })
    );
    assert_eq!(state["hands"], json!([{ "seat": "w", "kind": "N", "count": 2 }]));
    assert_eq!([&state["status"], &state["checked"][0], &state["outcome"]["result"]], ["over", "h8", "1-0"]);
    assert_eq!(state["diagram"]["quiet"].as_array().unwrap().len(), 8);
}

#[test]
fn counts_records_and_set_ups() {
    let perft = &objects("perft --depth 2 --divide")[0];
    assert_eq!([&perft["nodes"], &perft["moves"]["e2e4"]], [400, 20]);
    let nodes = objects("bench --depth 2")[0]["nodes"].to_string();
    assert!(lines("bench --depth 2").last().unwrap().starts_with(&format!("{nodes} nodes")));
    let record = &objects("record -g glinski --moves f5f6")[0];
    assert_eq!([&record["game"], &record["parts"][0]["san"]], ["glinski", "f6"]);
    let set_ups = objects("setups -g space-hex91 -n 3");
    assert_eq!(column(&set_ups.into(), "fen"), lines("setups -g space-hex91 -n 3 --format fen"));
}

#[test]
fn check_lists_the_mistakes_and_still_fails() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad.toml"), "version = 1\nextends = 'chess'\nstrat = ''").unwrap();
    let output = command("check bad.toml --json").current_dir(&folder).output().unwrap();
    let games: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &games[0]["ok"]), (Some(2), &json!(false)));
    assert!(games[0]["errors"][0].as_str().unwrap().starts_with("bad.toml:3: strat"));
    assert_eq!(objects("check games/glinski.toml")[0][0]["cells"], 91);
}
