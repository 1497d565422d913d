//! Set-ups for Space Chess.

use std::collections::{BTreeMap, BTreeSet};

use anyboard::Position;

use crate::{objects, read, run};

#[test]
fn there_are_over_a_thousand_distinct_legal_set_ups_on_all_boards() {
    let mut fens = BTreeMap::<String, BTreeSet<String>>::new();
    for record in read(run("setups", "").printed()) {
        let record = record.unwrap();
        let (game, start) = (record.tag("Variant").unwrap(), record.start());
        assert!(start.outcome().is_none());
        let known = fens.entry(game.into()).or_default();
        assert!(known.insert(start.fen()));
        assert_eq!(record.tag("id").unwrap(), known.len().to_string());
    }
    assert_eq!(fens.len(), anyboard::games().iter().filter(|game| game.starts_with("space-")).count());
    assert!(fens.values().map(BTreeSet::len).sum::<usize>() > 1000);
}

#[test]
fn every_seat_has_the_same_start() {
    for game in [
        "space-square81",
        "space-triangle64",
        "space-hex70",
        "space-radial61",
        "space-square100-4p",
        "space-hex127-6p",
    ] {
        let start = Position::start(game).unwrap();
        for fen in run(&format!("setups -g {game} -n 5 --format fen"), "").printed().lines() {
            let fields: Vec<_> = fen.split(' ').collect();
            let moves = |seat| {
                start.with_fen(&format!("{} {seat} {}", fields[0], fields[2])).unwrap().perft(1).unwrap()
            };
            assert_eq!(fields[2].chars().map(moves).collect::<BTreeSet<_>>().len(), 1, "{fen}");
        }
    }
}

/// In place of each piece but the king stands an enemy, which White must be able to take.
#[test]
fn every_man_is_protected() {
    let start = Position::start("space-square64").unwrap();
    for fen in run("setups -g space-square64 --format fen", "").printed().lines() {
        let board = fen.split(' ').next().unwrap();
        let army = board.len() - 17;
        for (index, letter) in board.char_indices().skip(army).filter(|(_, letter)| !"K/".contains(*letter)) {
            let cell = format!("{}{}", char::from(b'a' + ((index - army) % 9) as u8), 2 - (index - army) / 9);
            // Several kinds, since one might pin its taker.
            let takers = ["n", "b", "g", "f"].into_iter().filter_map(|enemy| {
                let position =
                    start.with_fen(&format!("{}{enemy}{} w", &board[..index], &board[index + 1..])).ok()?;
                Some(
                    position
                        .legal_moves()
                        .into_iter()
                        .any(|mv| position.move_text(mv).unwrap().ends_with(&cell)),
                )
            });
            assert!(takers.into_iter().any(|is_taken| is_taken), "{letter} on {cell} in {fen}");
        }
    }
}

#[test]
fn a_seed_and_a_number_always_give_the_same_set_up() {
    let first =
        "k/rbr/dbmbd/ppppppp/9/11/11/5P5/4PMP4/3PBBBP3/2PDRKRDP2 w wb - 0 1; variant space-hex91; id 1;";
    let listed = run("setups -g space-hex91 -n 9", "").printed();
    assert_eq!(listed.lines().next(), Some(first));
    assert_eq!(run("setups -g space-hex91 --number 7", "").printed().lines().next(), listed.lines().nth(6));
    assert_ne!(run("setups -g space-hex91 -n 9 --seed 2", "").printed(), listed);
}

#[test]
fn the_engine_can_leave_out_those_that_favour_a_seat() {
    let all = run("setups -g space-square36 -n 200", "").printed();
    let balanced = run("setups -g space-square36 -n 4 --balanced --nodes 2000 --margin 20", "").printed();
    let found = objects(&run("analyse - --nodes 2000 --json", &balanced).printed());
    assert!(found.len() == 4 && found.iter().all(|object| object["cp"].as_i64().unwrap().abs() <= 20));
    assert!(balanced.lines().all(|line| all.contains(line.split(" lead").next().unwrap())));
}

#[test]
fn a_definition_file_starts_at_the_first_and_names_all() {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(&file, run("setups -g space-hex61-3p -n 12 --format definition", "").printed()).unwrap();
    let start = Position::start(file.path().to_str().unwrap()).unwrap();
    let fens = run("setups -g space-hex61-3p -n 12 --format fen", "").printed();
    assert_eq!(Some(start.fen().as_str()), fens.lines().next());
    assert_eq!(Some(start.with_fen("12").unwrap().fen().as_str()), fens.lines().last());
}

#[test]
fn what_cannot_be_made_is_refused() {
    run("setups -g chess", "").refused("chess has no set-ups: they are for Space Chess");
    run("setups --format definition", "").refused("--game");
}
