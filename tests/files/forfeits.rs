//! Resignations, flags and agreed draws in records.

use anyboard::{Position, Record};

use crate::{main_line, objects, only, run};

fn played(game: &str, moves: &str) -> Record {
    let mut record = Record::starting_at(&Position::start(game).unwrap());
    for text in moves.split(' ') {
        record.play(record.end().read_move(text).unwrap()).unwrap();
    }
    record
}

#[test]
fn between_two_seats_only_the_tags_tell_of_a_claim() {
    for (claim, result, termination) in [
        ("resign:b", "1-0", "resignation"),
        ("time:w", "0-1", "time forfeit"),
        ("forfeit:b", "1-0", "rules infraction"),
        ("draw:agreed", "1/2-1/2", "agreement"),
    ] {
        for record in [played("chess", &format!("e4 {claim}")), only(format!("1. e4 {claim}"))] {
            assert!(record.to_string().ends_with(&format!("\n\n1. e4 {result}\n\n")), "{record}");
            let again = only(record.to_string());
            assert_eq!((again.tag("Result"), again.tag("Termination")), (Some(result), Some(termination)));
        }
    }
}

#[test]
fn a_game_that_seats_leave_replays_exactly() {
    let mut random = fastrand::Rng::with_seed(5);
    for (game, seats) in [
        ("three-player", "wbr"),
        ("three-player-takeover", "wbr"),
        ("4pc-ffa", "rbyg"),
        ("4pc-teams", "rbyg"),
        ("chaturaji", "rgyb"),
    ]
    .repeat(6)
    {
        let mut record = Record::starting_at(&Position::start(game).unwrap());
        while record.end().outcome().is_none() {
            let cause = random.choice(["resign", "time", "forfeit"]).unwrap();
            let claim = format!("{cause}:{}", random.choice(seats.chars().collect::<Vec<_>>()).unwrap());
            let claim = record.end().read_move(&claim).ok().filter(|_| random.u8(..5) == 0);
            record.play(claim.or(random.choice(record.end().legal_moves())).unwrap()).unwrap();
            if claim.is_some() {
                record.comment("a remark that is too long for the next move to follow it on the same line");
            }
        }
        for text in [record.to_string(), format!("{record:#}")] {
            let again = only(&text);
            assert_eq!(
                (main_line(&again), again.end().outcome()),
                (main_line(&record), record.end().outcome())
            );
            assert_eq!(again.to_string(), record.to_string());
        }
    }
}

#[test]
fn a_claim_out_of_turn_leaves_the_numbering_alone() {
    let record = played("three-player", "Wb1Wc3 Bb1Bc3 Rb1Rc3 resign:b Wg1Wf3").to_string();
    assert!(record.contains(" resign:b 2. ") && record.matches("2.").count() == 1, "{record}");
}

#[test]
fn pgn4_has_letters_for_the_movers_forfeits() {
    let moves = "h2h3 resign:b time:y m8l8";
    let record = played("4pc-ffa", moves).to_string();
    assert!(record.contains("1. h2-h3 .. R .. T .. m8-l8"), "{record}");
    assert_eq!(main_line(&only(record)), moves);
    assert_eq!(only("[Variant \"Teams\"]\n1. h2-h3 .. R").tag("Result"), Some("1-0"));
}

#[test]
fn a_claim_is_not_judged_as_a_move() {
    let record = played("three-player", "Wb1Wc3 resign:b Rb1Rc3 time:w").to_string();
    let found = objects(&run("analyse - --depth 2 --json", record).printed());
    let judged: Vec<_> = found.iter().map(|it| it.get("loss").is_some()).collect();
    assert_eq!(judged, [true, false, true, false, false]);
    assert!(found[1]["played"] == "resign:b" && found[4]["ending"] == "time", "{found:?}");
}
