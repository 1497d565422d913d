//! The flags that decide which games are played and how they end, and the figures that come of them.

use super::{DUEL, Site, objects};

const TWINS: &str = "-engine name=a -engine name=b -each cmd=./anyboard nodes=20 option.Hash=1 -maxmoves 5";

#[test]
fn many_games_are_rounds_as_in_fastchess() {
    for (flags, rounds) in [
        ("-repeat -games 3", &[1, 1, 2, 2, 3, 3][..]),
        ("-games 3 -rounds 1", &[1, 2, 3]),
        ("-games 3 -rounds 3", &[1, 1, 1, 2, 2, 2, 3, 3, 3]),
        (
            "-variant three-player -engine cmd=./anyboard nodes=9 -repeat -games 4",
            &[1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4],
        ),
    ] {
        let printed = objects(&Site::new().play(&format!("{DUEL} -maxmoves 1 --json {flags}")));
        let played: Vec<_> = printed.iter().filter_map(|event| event["round"].as_u64()).collect();
        assert_eq!(played, rounds, "{flags}");
    }
}

#[test]
fn a_draw_is_adjudicated_by_the_counters_of_the_fen() {
    let site = Site::new();
    // Plays the moves of its list, and finds them all level.
    let script = "while read -r line; do case $line in uci) echo uciok ;; isready) echo readyok ;;
        position*) set -- $line; made=$(($# > 8 ? $# - 9 : 0)) ;;
        go*) set -- $(cat moves); shift $made; echo info depth 1 score cp 0; echo bestmove $1 ;; esac; done";
    site.write("level.sh", script);
    site.write("book.fen", "4k3/p7/8/8/8/8/P7/4K3 w - - 9 38\n");
    for (moves, plies) in
        [("e1e2 e8e7 e2e3 e7e6 e3d3 e6d6 d3c3", 6), ("e1e2 e8e7 e2e3 e7e6 a2a3 e6d6 e3d3 d6c6 d3c3", 8)]
    {
        site.write("moves", moves);
        let game = &objects(&site.play(
            "-engine name=a -engine name=b -each cmd=sh args=level.sh tc=inf/100+0.1 -openings file=book.fen \
             -rounds 1 -games 1 -draw movenumber=40 movecount=2 score=5 --json",
        ))[0];
        assert!(
            game["termination"] == "adjudication" && game["moves"].as_array().unwrap().len() == plies,
            "{game}"
        );
    }
}

#[test]
fn games_that_repeat_count_once() {
    let site = Site::new();
    site.write("book.pgn", "1. e4 *\n\n1. f3 e5 2. g4 *\n");
    let standings = |rounds: u32| {
        let flags = format!("{TWINS} -openings file=book.pgn -rounds {rounds} --json");
        objects(&site.play(&flags)).pop().unwrap()
    };
    let (once, often) = (standings(2), standings(6));
    assert!(once["repeats"] == 0 && often["repeats"] == 8 && often["games"] == 12, "{often}");
    for figure in ["elo", "nelo", "los", "samples"] {
        assert_eq!(once["engines"][0][figure], often["engines"][0][figure]);
    }
    assert!(once["engines"][0]["nelo"]["error"].is_f64());
}

#[test]
fn a_test_whose_games_only_repeat_ends_undecided() {
    let out = Site::new()
        .play(&format!("{TWINS} -maxmoves 1 -rounds 100000 -sprt elo0=0 elo1=5 -ratinginterval 0"));
    assert!(out.contains("Repeats: 100 of 102 games") && !out.contains("accepted"), "{out}");
}

#[test]
fn no_figure_is_nan() {
    let site = Site::new();
    site.write("won.epd", "k7/8/1K6/8/8/8/8/7R w - -\n");
    for flags in [
        "-rounds 3 -sprt elo0=0 elo1=5",
        "-rounds 1 -games 1 -openings file=won.epd",
        "-rounds 2 -noswap -openings file=won.epd -sprt elo0=0 elo1=5",
        "-rounds 2 -output format=cutechess",
        "-rounds 1 -engine name=c",
        "-rounds 1 -variant three-player",
    ] {
        let out = site.play(&format!("{TWINS} {flags} -ratinginterval 1 -htmlout file=r.html games=0"));
        let all = (out.clone() + &site.read("r.html")).to_lowercase();
        assert!(all.split(|it: char| !it.is_alphabetic()).all(|word| word != "nan"), "{out}");
        assert_eq!(out.contains("Repeats: 4 of 6 games"), flags.starts_with("-rounds 3"), "{out}");
    }
}
