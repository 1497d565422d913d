//! `Skill Level` and `UCI_Elo`. benches/levels.py measures their strength.

use std::collections::HashSet;
use std::fmt::Write;

use anyboard::Position;

use crate::gui::{Gui, best_moves, errors, is_legal, pipe, scored_infos};

const HANGING_QUEEN: &str = "position fen rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";

/// The move for each of 60 seeds.
fn choices(options: &str, position: &str, go: &str) -> Vec<String> {
    let mut script = format!("{options}\n{position}\n");
    for seed in 1..=60 {
        writeln!(script, "ucinewgame\nsetoption name Skill Seed value {seed}\n{go}").unwrap();
    }
    let replies = pipe(script);
    assert_eq!(errors(&replies), [""; 0]);
    best_moves(&replies).into_iter().map(String::from).collect()
}

fn skill(level: u32) -> String {
    format!("setoption name Skill Level value {level}")
}

#[test]
fn a_hanging_queen_is_taken_more_often_as_the_level_rises() {
    let taken =
        |level| choices(&skill(level), HANGING_QUEEN, "go depth 4").iter().filter(|it| *it == "f3h4").count();
    let counts = [0, 1, 2, 3, 4, 5, 6, 12, 20].map(taken);
    assert!(
        counts.is_sorted() && counts[0] < 30 && counts[0] < counts[2] && counts[2] < counts[5],
        "{counts:?}"
    );
    assert_eq!(counts[7..], [60, 60]);
}

#[test]
fn a_seed_repeats_the_play_and_no_seed_varies_it() {
    let opening = |options: &str| choices(options, "position startpos", "go depth 3");
    assert_eq!(opening(&skill(8)), opening(&skill(8)));
    let replies = pipe(format!("{}\n{}", skill(0), "go depth 1\n".repeat(30)));
    assert!(best_moves(&replies).into_iter().collect::<HashSet<_>>().len() > 3);
}

#[test]
fn uci_elo_counts_only_with_limit_strength_and_then_overrules_the_skill() {
    let play = |options: &str| choices(options, HANGING_QUEEN, "go depth 2");
    let greeting = pipe("uci");
    let offer = greeting.iter().find(|line| line.contains("UCI_Elo")).unwrap();
    let least = format!("setoption name UCI_Elo value {}", offer.split(' ').nth(8).unwrap());
    assert_eq!(play(&least), play(""));
    assert_eq!(play(&format!("{least}\nsetoption name UCI_LimitStrength value true")), play(&skill(0)));
}

#[test]
fn a_level_keeps_to_searchmoves_and_reports_the_move_that_it_plays() {
    let moves = choices(&skill(0), "position startpos", "go searchmoves a2a3 h2h3");
    assert_eq!(moves.iter().map(String::as_str).collect::<HashSet<_>>(), HashSet::from(["a2a3", "h2h3"]));
    let mut gui = Gui::new();
    for limit in ["depth 9", "movetime 0", "wtime 0", "wtime 60000", "nodes 1"] {
        let replies = gui.ask(&format!("{}\ngo {limit}", skill(1)), "bestmove");
        assert_eq!(best_moves(&replies), [&scored_infos(&replies).last().unwrap().pv[0]]);
    }
}

#[test]
fn the_lowest_level_plays_legal_and_varied_moves_in_every_game() {
    let mut gui = Gui::new();
    gui.send(skill(0));
    // Astronomical chess has nothing to decide.
    for game in anyboard::games().into_iter().filter(|&game| game != "astronomical") {
        let mut position = Position::start(game).unwrap();
        let mut moves = String::new();
        while let Some(throw) = position.throw(0) {
            write!(moves, " {}", position.move_text(throw).unwrap()).unwrap();
            position.play(throw).unwrap();
        }
        gui.send(format!("setoption name UCI_Variant value {game}\nposition startpos moves{moves}"));
        let mut played = HashSet::new();
        let is_varied = (1..=40).any(|seed| {
            let replies =
                gui.ask(&format!("setoption name Skill Seed value {seed}\ngo movetime 2000"), "bestmove");
            assert!(is_legal(&position, best_moves(&replies)[0]), "{game}: {replies:?}");
            played.insert(best_moves(&replies)[0].to_owned());
            played.len() >= position.legal_moves().len().min(2)
        });
        assert!(is_varied, "{game}");
    }
}
