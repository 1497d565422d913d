//! The program as the client of OpenBench calls it.

use std::collections::BTreeSet;
use std::process::Command;

use anyboard::Position;

use crate::commands::printed;
use crate::gui::PROGRAM;

fn genfens(words: &str) -> Vec<String> {
    let lines = printed(Command::new(PROGRAM).args([&format!("genfens {words}"), "quit"]));
    lines.iter().map(|line| line.strip_prefix("info string genfens ").unwrap().into()).collect()
}

#[test]
fn openings_follow_from_all_64_bits_of_the_seed() {
    let seeds = [1, 1 << 32 | 1, u64::MAX];
    let fens: Vec<_> = seeds.iter().flat_map(|seed| genfens(&format!("4 seed {seed} book None "))).collect();
    assert_eq!(fens.iter().collect::<BTreeSet<_>>().len(), 12);
    assert_eq!(fens[..4], genfens("4 seed 1 book None"));
    for fen in fens {
        let position = Position::start("chess").unwrap().with_fen(&fen).unwrap();
        assert!(position.outcome().is_none() && fen.split(' ').count() == 6 && fen.ends_with(" 5"), "{fen}");
    }
}

#[test]
fn openings_go_on_from_a_book() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.epd");
    std::fs::write(&book, "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -\n").unwrap();
    let fens = genfens(&format!("3 seed 5 book {} plies 2", book.display()));
    assert_eq!(fens.len(), 3);
    assert!(fens.iter().all(|fen| fen.matches(['P', 'p']).count() == 8 && fen.ends_with(" 2")), "{fens:?}");
    assert!(genfens("1 game xiangqi")[0].split('/').count() == 10);
}

#[test]
fn bad_words_are_refused() {
    for (words, cause) in [
        ("1 seed", "needs a value"),
        ("1 seed x", "whole number"),
        ("1 sead 1", "none of"),
        ("1 book no.epd", "no.epd"),
    ] {
        let output = Command::new(PROGRAM).arg(format!("genfens {words}")).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{words}");
    }
}
