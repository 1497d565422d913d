//! A coordinator and workers, with a real server that each test starts on loopback.

use std::fs::File;
use std::process::Command;

use rustix::process::Signal;

use super::{DUEL, Ended, Running, Site, installed, table, wait_until};

/// Passes for the engine `a` until it is asked for a move.
const SLEEPER: &str = "while read -r word _; do case $word in
    uci) echo uciok ;; isready) echo readyok ;; go) echo > asked ;;
esac; done";

/// The server and its port. A port of -1 is any that is free.
fn server(site: &Site, port: &str, flags: &[&str]) -> Option<(Running, String)> {
    const LISTENING: &str = "client connections on 127.0.0.1:";
    let mut command = Command::new(installed("nats-server")?);
    command.args(["-a", "127.0.0.1", "-p", port]).args(flags).current_dir(site.path(""));
    let server = Running(command.stderr(File::create(site.path("server")).unwrap()).spawn().unwrap());
    wait_until("the server is ready", || site.read("server").contains("Server is ready"));
    Some((server, site.read("server").split_once(LISTENING).unwrap().1.lines().next().unwrap().into()))
}

/// A worker that holds a game for ever.
fn sleeper(site: &Site, url: &str) -> Running {
    site.write("sleeper.sh", SLEEPER);
    let engines = "-engine name=a -engine name=b -each cmd=sh args=sleeper.sh option.Hash=1";
    let worker = site.start(&format!("{engines} --worker {url}"), "sleeper");
    wait_until("the worker has a game", || site.path("asked").exists());
    worker
}

fn assert_same_as_alone(site: &Site, flags: &str, coordinator: Running) {
    let (code, out) = coordinator.finish();
    assert_eq!(code, Some(0), "{}", site.read("coordinator"));
    assert_eq!(table(&out), table(&site.play(&format!("{flags} -journal file=alone"))));
    assert_eq!(site.journal("j"), site.journal("alone"));
}

#[test]
fn the_game_of_a_killed_worker_is_played_again_and_counted_once() {
    let site = Site::new();
    let Some((_server, port)) = server(&site, "-1", &["-js", "-sd", "store"]) else { return };
    let (url, flags) = (format!("nats://127.0.0.1:{port}"), format!("{DUEL} -rounds 6"));
    let lead = format!("{flags} --coordinator {url} --lease 1 -pgnout file=g.pgn");
    let mut coordinator = site.start(&format!("{lead} -journal file=j"), "coordinator");
    let doomed = sleeper(&site, &url);
    let worker = site.start(&format!("{flags} --worker {url} -concurrency 2 -force-concurrency"), "worker");
    coordinator.await_games(11);
    site.run(&format!("{lead} -journal file=other")).assert_fails(2, "has a coordinator already");
    doomed.signal(Signal::KILL);
    assert_same_as_alone(&site, &flags, coordinator);
    assert_eq!(site.numbers("g.pgn"), (1..=12).collect::<Vec<_>>());
    assert_eq!(worker.finish().0, Some(0));
}

#[test]
fn a_worker_that_wakes_after_its_lease_does_not_count_twice() {
    let site = Site::new();
    let Some((_server, port)) = server(&site, "-1", &["-js", "-sd", "store"]) else { return };
    let (url, flags) = (format!("nats://127.0.0.1:{port}"), format!("{DUEL} -rounds 3"));
    let mut coordinator =
        site.start(&format!("{flags} --coordinator {url} --lease 1 -journal file=j"), "coordinator");
    let holder = sleeper(&site, &url);
    // It takes its second game, and then pauses.
    let late = site.start(&format!("{flags} --worker {url} -wait 1500"), "late");
    coordinator.await_games(1);
    std::thread::sleep(std::time::Duration::from_millis(300));
    late.signal(Signal::STOP);
    let _worker = site.start(&format!("{flags} --worker {url}"), "worker");
    coordinator.await_games(4);
    late.signal(Signal::CONT);
    wait_until("the late result is in", || site.read("late").matches("Finished job").count() > 1);
    holder.signal(Signal::INT);
    assert_same_as_alone(&site, &flags, coordinator);
}

#[test]
fn a_match_outlasts_its_coordinator_and_its_server() {
    let site = Site::new();
    let Some((first_server, port)) = server(&site, "-1", &["-js", "-sd", "store"]) else { return };
    let (url, flags) =
        (format!("nats://127.0.0.1:{port}"), format!("{DUEL} -rounds 5 -openings format=none"));
    let lead = format!("{flags} --coordinator {url} --lease 1 -journal file=j");
    let coordinator = site.start(&lead, "coordinator");
    let holder = sleeper(&site, &url);
    drop(coordinator);
    let _worker = site.start(&format!("{flags} --worker {url}"), "worker");
    wait_until("the worker is done", || site.read("worker").matches("Finished job").count() == 9);
    let mut coordinator = site.start(&lead, "coordinator");
    coordinator.await_games(9);
    assert_eq!(site.read("worker").matches("Finished job").count(), 9);
    drop((first_server, holder));
    let _second_server = server(&site, &port, &["-js", "-sd", "empty"]);
    assert_same_as_alone(&site, &flags, coordinator);
}

#[test]
fn a_worker_runs_only_its_own_engines_with_its_own_options() {
    let site = Site::new();
    let Some((_server, port)) =
        server(&site, "-1", &["-js", "-sd", "store", "--user", "me", "--pass", "secret"])
    else {
        return;
    };
    let url = format!("nats://me:secret@127.0.0.1:{port}");
    let engines = "-engine name=./anyboard cmd=./anyboard -engine name=b -each nodes=1 option.Hash=2";
    let coordinator =
        site.start(&format!("{engines} -rounds 1 -maxmoves 2 --coordinator {url}"), "coordinator");
    let work = |engines: &str| site.run(&format!("{engines} -each cmd=./anyboard --worker {url}"));
    work("-engine name=b option.Hash=2")
        .assert_fails(2, "needs the engine './anyboard', but no -engine here");
    work("-engine name=b -engine name=./anyboard")
        .assert_fails(2, "'option.Hash=2', but its -engine here does not");
    let ended = work("-engine name=b -engine name=./anyboard -each option.Hash=2");
    assert!(ended.code == Some(0) && coordinator.finish().1.contains("Games: 2,"));
    let refused = site.run(&format!("{DUEL} --worker {}", url.replace("secret", "secretly")));
    refused.assert_fails(1, "cannot connect");
    assert!(![ended.errors, refused.errors, site.read("coordinator")].concat().contains("secret"));
}

#[test]
fn a_server_without_jetstream_is_named_as_the_cause() {
    let site = Site::new();
    let Some((_server, port)) = server(&site, "-1", &[]) else { return };
    site.run(&format!("{DUEL} --coordinator nats://127.0.0.1:{port}")).assert_fails(1, "nats-server -js");
}

#[test]
fn a_worker_plays_for_a_training_with_the_coordinators_net() {
    let site = Site::new();
    let Some((_server, port)) = server(&site, "-1", &["-js", "-sd", "store"]) else { return };
    let url = format!("nats://127.0.0.1:{port}");
    let worker = site.start_training(&format!("--worker {url} --threads 1"));
    let flags = "-g minishogi --from none --nodes 30 --threads 1 --dir d --minutes 1000";
    // The briefing is this net, which takes several messages.
    let first = site.start_training(&flags.replace("1000", "0.01"));
    first.finish();
    let games = || site.read("d/games.jsonl").lines().count();
    let (before, _coordinator) = (games(), site.start_training(&format!("{flags} --coordinator {url}")));
    assert!(site.rounds() > 0);
    wait_until("the worker's games come", || games() > before + 8);

    worker.signal(Signal::KILL);
    worker.finish();
    let (before, _worker) =
        (games(), site.start(&format!("{DUEL} --worker {url} --queue training"), "worker"));
    wait_until("a match's worker plays for it too", || games() > before + 16);
}

#[test]
fn a_matchs_worker_plays_for_a_study() {
    let site = Site::new();
    let Some((_server, port)) = server(&site, "-1", &["-js", "-sd", "store"]) else { return };
    let (url, flags) = (format!("nats://127.0.0.1:{port}"), "-g minishogi --nodes 100 --games 26");
    let _worker = site.start(&format!("{DUEL} --worker {url} --stay"), "worker");
    let (code, out) = site.start_study(&format!("{flags} --json --dir far --coordinator {url}")).finish();
    assert_eq!(code, Some(0), "{}", site.read("errors"));
    assert_eq!([super::studies::ageless(super::objects(&out).remove(0))], site.study(flags)[..]);

    // With no count, only the clock ends it.
    let flags = format!(
        "-g minishogi --nodes 100 --only seats --minutes 0.02 --json --dir timed --coordinator {url}"
    );
    let (code, out) = site.start_study(&flags).finish();
    assert_eq!(code, Some(0), "{}", site.read("errors"));
    let found = super::objects(&out).remove(0);
    assert!(found["seconds"].as_f64() >= Some(1.2) && found["games"].as_u64() > Some(0), "{found}");
}

#[test]
fn a_worker_plays_each_game_of_a_general_net() {
    let site = Site::new();
    let Some((_server, port)) = server(&site, "-1", &["-js", "-sd", "store"]) else { return };
    let url = format!("nats://127.0.0.1:{port}");
    let _worker = site.start_training(&format!("--worker {url} --threads 1"));
    let flags =
        "train-general space-hex61-3p space-square64-4p --nodes 1 --positions 1 --dir d -o general.bin";
    let mut command = Command::new(env!("CARGO_BIN_EXE_anyboard"));
    let ended =
        Ended::of(command.args(flags.split(' ')).args(["--coordinator", &url]).current_dir(site.path("")));
    assert_eq!(ended.code, Some(0), "{}", ended.errors);
    for game in ["space-hex61-3p", "space-square64-4p"] {
        assert!(site.read(&format!("d/{game}/games.jsonl")).lines().count() >= 4);
    }
}

#[test]
fn a_password_comes_from_the_environment_or_is_decoded_from_the_url() {
    let site = Site::new();
    let flags = ["-js", "-sd", "store", "--user", "me", "--pass", "p@ss/w"];
    let Some((_server, port)) = server(&site, "-1", &flags) else { return };
    let flags = format!("{DUEL} -rounds 1 -maxmoves 2");
    let coordinator =
        site.start(&format!("{flags} --coordinator nats://me:p%40ss%2Fw@127.0.0.1:{port}"), "coordinator");
    site.write("spy.sh", "env > seen; exec ./anyboard");
    let mut worker = site.command(&format!("{flags} -each cmd=sh args=spy.sh --worker 127.0.0.1:{port}"));
    let ended = Ended::of(worker.env("NATS_USER", "me").env("NATS_PASSWORD", "p@ss/w"));
    assert!(ended.code == Some(0) && coordinator.finish().1.contains("Games: 2,"), "{}", ended.errors);
    assert!(site.read("seen").contains("PATH=") && !site.read("seen").contains("p@ss"));
}
