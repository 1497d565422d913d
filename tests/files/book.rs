//! Polyglot books.

use std::fs;

use crate::{Run, command, objects};

/// Keys from the format's description: the start, after 1. e4, and after 1. e4 d5 2. e5 f5.
const KEYS: [u64; 3] = [0x463b_9618_1691_fc9c, 0x823c_9b50_fd11_4196, 0x22a4_8b5a_8e47_ff78];

fn entry(key: u64, mv: [u8; 4], weight: u16) -> Vec<u8> {
    let cell = |file: u8, rank: u8| u16::from(file - b'a' + 8 * (rank - b'1'));
    let mv = cell(mv[0], mv[1]) << 6 | cell(mv[2], mv[3]);
    [&key.to_be_bytes()[..], &mv.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
}

fn book() -> Vec<u8> {
    let entries = [(2, b"e5f6", 1), (0, b"a1a8", 900), (0, b"e2e4", 9), (0, b"a2a3", 0), (1, b"d7d5", 1)];
    entries.into_iter().flat_map(|(position, mv, weight)| entry(KEYS[position], *mv, weight)).collect()
}

fn analyse(book: &[u8], game: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, book).unwrap();
    Run::of(command("analyse - --depth 1 --json --book").arg(file.path()), game)
}

#[test]
fn book_moves_are_told_from_others() {
    let found = objects(&analyse(&book(), "1. e4 d5 2. e5 f5 3. exf6 *\n1. a3 *").printed());
    let is_in_book: Vec<_> = found.iter().map(|object| object["verdict"] == "book").collect();
    assert_eq!(is_in_book, [true, true, false, false, true, false, false, false]);
}

#[test]
fn what_is_no_book_is_refused() {
    for bytes in [&b""[..], &book()[1..], b"[Event \"a PGN\"] 1. e4 e5 2. f4 *"] {
        analyse(bytes, "1. e4 *").refused("it is not a Polyglot book");
    }
}

#[test]
fn the_engine_plays_from_a_book_but_analyses_without_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, book()).unwrap();
    let engine = |lines: &str| {
        crate::run("", format!("setoption name BookFile value {}\n{lines}\n", file.path().display()))
            .printed()
    };
    assert_eq!(
        engine("position startpos\ngo wtime 60000 btime 60000"),
        "info string book move\nbestmove e2e4\n"
    );
    for lines in [
        "setoption name OwnBook value false\ngo depth 1",
        "position startpos moves d2d4\ngo depth 1",
        "go infinite\nstop",
    ] {
        assert!(!engine(lines).contains("book move"), "{lines}");
    }
    assert!(engine("setoption name BookFile value no-such.bin").contains("error the book no-such.bin"));
}

/// The keys are python-chess's.
#[test]
fn a_pawn_beside_one_that_has_run_counts_even_if_it_is_pinned() {
    for (before, after, key) in [
        ("3k4/3pr3/8/4P3/8/8/8/4K3", "3k4/4r3/8/3pP3/8/8/8/4K3", 0xe34e_292c_34e0_5f83),
        ("7k/3p4/8/K3P2r/8/8/8/8", "7k/8/8/K2pP2r/8/8/8/8", 0xccfd_cc7c_6d1a_c29c),
        ("7k/3p4/8/4P3/8/8/8/K7", "7k/8/8/3pP3/8/8/8/K7", 0x53f6_0713_04fc_bcb7),
        ("7k/3p4/8/5P2/8/8/8/K7", "7k/8/8/3p1P2/8/8/8/K7", 0xcb0b_47e8_4304_2921),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(
            &file,
            if after.contains("p1P") { entry(key, *b"f5f6", 1) } else { entry(key, *b"e5e6", 1) },
        )
        .unwrap();
        for position in [format!("{before} b - - 0 1 moves d7d5"), format!("{after} w - d6 0 2")] {
            let book = file.path().display();
            let script =
                format!("setoption name BookFile value {book}\nposition fen {position}\ngo depth 1\n");
            assert!(crate::run("", script).printed().contains("book move"), "{position}");
        }
    }
}
