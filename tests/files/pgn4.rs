//! PGN4, read and written.

use anyboard::Position;

use crate::encodings::assert_reads_alike;
use crate::{only, run};

pub const SAMPLE: &str = include_str!("../data/free-for-all.pgn4");

fn rewritten(record: impl AsRef<[u8]>) -> String {
    run("record -", record).printed()
}

fn last_fen(record: impl AsRef<[u8]>) -> String {
    let shown = run("show --record -", record).printed();
    shown.lines().find_map(|line| line.strip_prefix("fen ")).unwrap().into()
}

#[test]
fn a_record_is_written_as_it_was_read() {
    assert_eq!(rewritten(SAMPLE), SAMPLE);
    let fen = last_fen(SAMPLE);
    assert!(fen.starts_with("R-0,1,0,0-1,0,1,0-1,0,1,0-1,0,0,9-") && fen.contains("/dbB,dbK,"), "{fen}");
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    assert_reads_alike(SAMPLE, encoding_rs::WINDOWS_1252);
    assert_eq!(
        rewritten(SAMPLE.replace(" .. b", "..b").replace("h2-h3", "h2–h3").replace("1. h", "1.h")),
        SAMPLE
    );
    assert_eq!(only("1. h2-h3 .. b7-c7 .. g13-g12").tag("Variant"), Some("Teams"));
}

#[test]
fn random_games_replay_exactly() {
    let mut random = fastrand::Rng::with_seed(4);
    for game in ["4pc-teams", "4pc-ffa"].repeat(4) {
        let (mut position, mut moves) = (Position::start(game).unwrap(), Vec::new());
        while position.outcome().is_none() {
            let mv = random.choice(position.legal_moves()).unwrap();
            moves.push(position.move_text(mv).unwrap());
            position.play(mv).unwrap();
        }
        let record =
            crate::Run::of(crate::command("record -g").args([game, "--moves", &moves.join(" ")]), "")
                .printed();
        assert!(record.contains("[Result \""));
        assert_eq!(last_fen(&record), position.fen());
    }
}

#[test]
fn an_older_record_may_leave_out_the_classic_set_up() {
    assert!(
        last_fen("[Variant \"Teams\"]\n1. h2-h3 .. b8-c8 .. g13-g12 .. m7-l7 2. Qg1xQn8+").contains("/bK,")
    );
}

#[test]
fn a_bad_record_names_its_line_and_cause() {
    for (record, cause) in [
        (
            SAMPLE.replace("g13-g12", "g13-g10"),
            "line 9: move 1... illegal move 'g13-g10': the pawn on g13 cannot go to g10",
        ),
        (SAMPLE.replace("FFA", "Solo"), "the variant 'Solo' is not a built-in game"),
        (SAMPLE.replace("EnPassant", "Prom=5"), "the rule variant 'Prom=5'"),
        (SAMPLE.replace('}', ""), "line 9: a comment's '{' is never closed"),
        (SAMPLE.repeat(2), "a second game begins"),
        ("[Variant \"Teams\"]\n[Red]\n1. h2-h3".into(), "is not a tag of the form"),
        (format!("[Variant \"FFA\"] 1. h2-h3 {}", "(h2-h4".repeat(1001)), "nested more than 1000 deep"),
        (String::new(), "there is no game in it"),
    ] {
        run("record --pgn4 -", record).refused(cause);
    }
}
