//! Engines that misbehave.

use std::process::Command;

use rustix::process::Signal;

use super::{Ended, Site, objects, tags, wait_until};

/// Leaves a child behind, and does its first argument when it hears its second.
const ENGINE: &str = r#"
sleep 600 &
echo $$ $! >> pids
while read -r word _; do
    case $word in
        "${2:-go}") eval "$1" ;;
        uci) printf 'id author Ren\351\nuciok\n' ;;
        isready) echo readyok ;;
    esac
done
"#;

fn against(site: &Site, arguments: &[&str], keys: &str) -> String {
    site.write("unruly.sh", ENGINE);
    let arguments =
        shell_words::quote(&format!("args=unruly.sh {}", shell_words::join(arguments))).into_owned();
    format!(
        "-engine cmd=sh name=bad {arguments} {keys} -engine cmd=./anyboard name=good nodes=1 option.Hash=1"
    )
}

fn assert_none_is_left(site: &Site) {
    let pids = site.read("pids");
    assert!(!pids.is_empty());
    wait_until("the engines have ended", || {
        let listed = Command::new("ps")
            .args(["-o", "stat=", "-p", &pids.split_whitespace().collect::<Vec<_>>().join(",")])
            .output();
        // An orphan stays a zombie where nothing reaps it.
        String::from_utf8(listed.unwrap().stdout).unwrap().lines().all(|state| state.trim().starts_with('Z'))
    });
}

#[test]
fn each_misdeed_forfeits_its_game_with_the_reason() {
    let cases: [(&[&str], _, _, _); 12] = [
        (&["echo out of memory >&2; exit 3"], "nodes=1", "crash", "(exit status: 3, after 'out of memory')"),
        (&["kill -9 $$"], "nodes=1", "crash", "signal: 9"),
        (&["exit", "ucinewgame"], "nodes=1", "crash", "disconnects"),
        (&["sleep 600"], "nodes=1 timeout=0.1", "hang", "stalls"),
        (&["sleep 600"], "tc=0.1", "time", "loses on time"),
        (&["sleep 600"], "st=0.05 timemargin=50", "time", "loses on time"),
        (
            &["yes info string so much to say and so little time to say it in"],
            "nodes=1",
            "bad-output",
            "floods",
        ),
        (&["yes >&2"], "nodes=1", "bad-output", "floods"),
        (&["cat /dev/zero"], "nodes=1", "bad-output", "floods"),
        (&[r"printf 'info string \377\n'"], "nodes=1", "bad-output", "not UTF-8"),
        (&["echo 'bestmove e1e8}[x]'"], "nodes=1", "illegal-move", "illegal move: 'e1e8}[x]'"),
        (&["echo 'bestmove (none)'"], "nodes=1", "illegal-move", "illegal move: '(none)'"),
    ];
    for (arguments, keys, termination, reason) in cases {
        let site = Site::new();
        let printed = objects(&site.play(&format!(
            "{} -rounds 1 -recover --json -pgnout file=g.pgn",
            against(&site, arguments, keys)
        )));
        for (side, game) in printed[..2].iter().enumerate() {
            assert!(
                game["game"] == side + 1 && game["culprit"] == side && game["scores"][side] == 0.0,
                "{game}"
            );
            assert!(
                game["termination"] == termination && game["reason"].as_str().unwrap().contains(reason),
                "{game}"
            );
        }
        let (standings, pgn) = (&printed[2], site.read("g.pgn"));
        assert!(standings["games"] == 2 && standings["engines"][1]["forfeits"] == 2, "{standings}");
        assert!(
            pgn.contains(&reason.replace('}', ")")) && pgn.matches('{').count() == pgn.matches('}').count(),
            "{pgn}"
        );
        assert_none_is_left(&site);
    }
}

#[test]
fn without_recover_a_crash_counts_and_stops_the_match() {
    let site = Site::new();
    let flags = format!("{} -rounds 2 -pgnout file=g.pgn", against(&site, &["exit"], "nodes=1"));
    site.run(&flags).assert_fails(1, "bad forfeits game 1: White disconnects (exit status: 0); -recover");
    assert_eq!(site.numbers("g.pgn"), [1]);
    site.play(&format!("{flags} -recover"));
    assert_eq!(site.numbers("g.pgn"), [1, 2, 3, 4]);
}

#[test]
fn a_program_that_is_no_engine_plays_no_game() {
    for (deed, cause) in [("exit 1", "disconnects"), (":", "stalls")] {
        let site = Site::new();
        let patience = if deed == ":" { 500 } else { 100_000 };
        let ended = site
            .run(&format!("{} -recover -startup-ms {patience}", against(&site, &[deed, "uci"], "nodes=1")));
        ended.assert_fails(1, &format!("bad does not start as an engine with proto=uci: it {cause}"));
        assert_eq!((&*ended.out, site.default_journals()), ("", 0));
    }
}

#[test]
fn with_more_seats_the_others_play_on() {
    for (game, deed, keys, claim) in [
        ("three-player", &["echo bestmove x"][..], "nodes=1", "forfeit:w"),
        ("three-player", &["echo bestmove resign:b"], "nodes=1", "forfeit:w"),
        ("space-hex61-3p", &["sleep 600"], "tc=0.1", "time:r"),
        ("4pc-ffa", &["echo bestmove resign"], "nodes=1", "resign:r"),
        ("4pc-ffa", &["exit", "ucinewgame"], "nodes=1", "forfeit:r"),
    ] {
        let site = Site::new();
        let engines = against(&site, deed, &format!("{keys} variant=none"));
        let others = "-engine cmd=./anyboard nodes=1 ".repeat(1 + usize::from(game == "4pc-ffa"));
        let printed = objects(&site.play(&format!(
            "{engines} {others} -variant {game} -openings format=none -rounds 1 -games 1 -maxmoves 3 --json \
             -pgnout file=g.pgn -epdout file=g.epd -htmlout file=g.html"
        )));
        let (played, standings) = (&printed[0], &printed[1]["engines"]);
        let (moves, scores) = (played["moves"].as_array().unwrap(), played["scores"].as_array().unwrap());
        assert!(
            moves[0]["move"] == claim && moves.len() > 9 && played["termination"] == "adjudication",
            "{played}"
        );
        assert!(scores[0] == 0.0 && scores[1..].iter().all(|score| score.as_f64() > Some(0.0)), "{played}");
        let last = standings.as_array().unwrap().last().unwrap();
        assert!(
            last["name"] == "bad" && last["forfeits"] == u8::from(!claim.starts_with("resign")),
            "{standings}"
        );
        let shown = Ended::of(&mut site.program("show", "--record g.pgn")).out;
        assert!(shown.contains(&format!("fen {}", site.read("g.epd"))), "{shown}");
        assert_none_is_left(&site);
    }
}

#[test]
fn a_flag_against_a_lone_king_is_a_draw() {
    let site = Site::new();
    site.write("book.epd", "7k/8/8/8/8/8/8/R3K3 w - -\n");
    let flags = against(&site, &["sleep 600"], "tc=0.1");
    let out = site.play(&format!("{flags} -openings file=book.epd -rounds 1 -pgnout file=g.pgn"));
    assert!(
        out.contains("1/2-1/2 {Draw by timeout vs insufficient material}")
            && out.contains("1-0 {Black loses on time}")
    );
    assert_eq!(tags(&site.read("g.pgn"), "Result"), ["1/2-1/2", "1-0"]);
}

#[test]
fn no_process_outlives_a_match_that_is_killed() {
    for signal in [Signal::KILL, Signal::INT] {
        let site = Site::new();
        let running = site
            .start(&against(&site, &["trap '' INT TERM HUP; echo > asked; sleep 600"], "nodes=1"), "errors");
        wait_until("the engine thinks", || site.path("asked").exists());
        running.signal(signal);
        assert!(!running.finish().1.contains("Finished game"));
        assert_none_is_left(&site);
    }
}

#[test]
fn an_engine_may_resign_and_may_count_ranks_from_0() {
    let site = Site::new();
    let script = "[ -e moved ] && echo bestmove resign || echo bestmove e1e3; echo > moved";
    let flags = against(&site, &[script], "byoyomi=100 ranks=0");
    let out = site
        .play(&format!("{flags} -rounds 1 -games 1 -strict -pgnout file=g.pgn -log file=log engine=true"));
    assert!(out.contains("0-1 {White resigns}") && site.read("g.pgn").contains("1. e4 "), "{out}");
    let log = site.read("log");
    assert!(
        log.contains("bad <- position startpos moves e1e3 ")
            && log.contains("good <- position startpos moves e2e4\n")
    );
    assert!(log.contains("bad <- go wtime 1 byoyomi 100000"), "{log}");
}

#[test]
fn a_false_mating_line_gets_a_warning() {
    let site = Site::new();
    site.write("book.epd", "k7/8/1K6/8/8/8/8/7R w - -\n");
    for (line, flaw) in
        [("1 pv h1h8", ""), ("2 pv h1h8", "has 1 plies for mate 2"), ("1 pv h1h7", "does not end in mate")]
    {
        let flags = against(&site, &[&format!("echo info score mate {line}; echo bestmove h1h8")], "nodes=1");
        let ended = site.run(&format!("{flags} -openings file=book.epd -rounds 1 -games 1 -check-mate-pvs"));
        assert!(
            ended.code == Some(0)
                && ended.errors.contains(flaw)
                && ended.errors.is_empty() == flaw.is_empty()
        );
    }
}
