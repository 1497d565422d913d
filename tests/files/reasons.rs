//! Why a move is good or bad, what a position is made of, and suites that give points.

use std::fs;

use crate::{Run, command, objects, run};

/// What is said of the last move.
fn reasons(game: &str, fen: &str, moves: &str) -> Vec<String> {
    let record = format!("[Variant \"{game}\"]\n[FEN \"{fen}\"]\n{moves} *");
    let found = objects(&run("analyse - --nodes 30000 --json", record).printed());
    let listed = found[found.len() - 2]["reasons"].as_array().into_iter().flatten();
    listed.map(|reason| reason["text"].as_str().unwrap().into()).collect()
}

#[test]
fn each_kind_of_reason_is_given_where_it_holds() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    for (fen, moves, expected) in [
        (start, "e4 e5 Nf3 d6 Ng5", "hangs the knight on g5"),
        (start, "e4 e5 Nf3 d6 Ng5 Qxg5", "wins a knight, is the only good move"),
        (start, "e4 e5 Nf3 Nc6 Nxe5", "loses a knight for a pawn"),
        (start, "f3 e5 g4", "allows mate in 1"),
        (start, "e4 e5 Bc4 Nc6 Qh5", "threatens mate in 1"),
        (start, "e4 d5 exd5 Qxd5 Nc3", "threatens the queen on d5"),
        ("6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w", "h3", "misses mate in 1"),
        (
            "4k3/8/q7/3N4/8/8/4P3/4K3 w",
            "Nc7+",
            "forks the king on e8 and the queen on a6, wins a queen, is the only good move",
        ),
        (
            "4k3/p7/8/4q3/8/8/PP3K2/7R w",
            "Re1",
            "pins the queen on e5 to the king on e8, wins a queen for a rook, is the only good move",
        ),
        (
            "8/p7/8/1q2k3/8/8/PP6/K6R w",
            "Rh5+",
            "skewers the king on e5 and the queen on b5, wins a queen, is the only good move",
        ),
        // To take back wins nothing, and nor does a capture that is answered.
        (start, "e4 d5 exd5 Qxd5", ""),
        (start, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", ""),
        // It attacks both, but can be taken.
        ("r3k3/p7/1b6/3N4/8/8/PP6/1K1R4 w", "Nc7+", "hangs the knight on c7"),
    ] {
        assert_eq!(reasons("chess", fen, moves).join(", "), expected, "{moves}");
    }
}

#[test]
fn reasons_need_nothing_but_the_rules() {
    for (game, moves, expected) in [
        ("xiangqi", "h3e3 b10c8 e3e7", "loses a cannon for a soldier"),
        ("shogi", "c3c4 a7a6 b2g7+", "loses"),
        ("4pc-teams", "h2h3 b7c7 g13g12 m8l8 g1m7", "loses a queen"),
    ] {
        let found = reasons(game, &anyboard::Position::start(game).unwrap().fen(), moves);
        assert!(found.first().is_some_and(|it| it.starts_with(expected)), "{game}: {found:?}");
    }
}

#[test]
fn material_is_no_reason_where_the_aim_is_to_lose_it() {
    for (game, fen, last) in [
        ("antichess", "Bn2kbnr/p1p1pppp/1p6/8/5P2/7b/PPPPP3/R1BQK1NR b - - 0 6", "Nf6"),
        ("losers", "rn2k1nr/p1p1pp2/6p1/7Q/3P4/7P/PPP2P2/RNB1K1N1 b Qkq - 0 9", "gxh5"),
        ("losers", "1nbqk1r1/r1pp4/p7/5pp1/2p5/P7/P2PP2P/R1BQKB2 w Q - 0 15", "d4"),
    ] {
        let found = reasons(game, fen, last);
        assert!(found.iter().all(|it| it.contains("mate") || it.contains("only")), "{game}: {found:?}");
    }
}

#[test]
fn a_mate_is_counted_in_the_winners_turns_whoever_moves_last() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    for (game, fen, moves, expected) in [
        ("chess", "k7/8/2K5/8/8/8/8/7R w", "Kb6", "forces mate in 2"),
        // After 2. Bxb5 d6, White must take the king.
        ("codrus", start, "e3", "allows mate in 2"),
        ("codrus", start, "e3 b5", "forces mate in 2"),
    ] {
        assert_eq!(reasons(game, fen, moves)[0], expected, "{moves}");
    }
}

#[test]
fn the_only_good_move_is_marked_once_however_often_a_game_is_reviewed() {
    let game = "[FEN \"4k3/8/q7/3N4/8/8/4P3/4K3 w\"]\n1. Nc7+ *";
    let reviewed = run("analyse - --nodes 9000 --format pgn", game).printed();
    assert!(reviewed.contains("1. Nc7+! ") && reviewed.contains("{ It forks"), "{reviewed}");
    assert_eq!(run("analyse - --nodes 9000 --format pgn", &reviewed).printed(), reviewed);
    assert!(
        run("analyse - --nodes 9000 --format html", game)
            .printed()
            .contains("<b class=\"only\">1. Nc7+!</b>")
    );
}

#[test]
fn chosen_moves_get_a_line_each() {
    let mut compare = command("analyse --depth 4 --json --fen k7/8/1K6/8/8/8/8/7R_w --searchmoves");
    let found = &objects(&Run::of(compare.arg("Rh2 h1h8 Kb5"), "").printed())[0]["lines"];
    assert_eq!([0, 1, 2].map(|rank| found[rank]["san"][0].as_str().unwrap()), ["Rh8#", "Rh2", "Kb5"]);
    run("analyse --searchmoves e5", "").refused("--searchmoves: illegal move 'e5'");
    run("analyse --searchmoves resign:w", "").refused("cannot be searched");
}

#[test]
fn a_suite_is_scored_by_its_points_even_when_it_is_resumed() {
    let fen = "k7/8/1K6/8/8/8/8/7R w - -";
    let suite = format!(
        "{fen} bm Rh8; c0 \"Rh8#=10, Rh2=3\";\n{fen} c8 \"7 2\"; c9 \"h1h2 h1h8\";\n{fen} c0 \"Rh3=5,Rh4=1\";\n{fen} c0 \"x=3\";\n"
    );
    let total = "solved 1 of 3, for 12 of 22 points";
    assert!(run("analyse - --depth 3", &suite).printed().ends_with(&format!("{total}\n")));
    for ending in ["txt", "json", "html"] {
        let folder = tempfile::tempdir().unwrap();
        let flags =
            format!("analyse - --depth 3 -o {}", folder.path().join("r").with_extension(ending).display());
        assert!(
            run(&flags, &suite).err.contains(total)
                && run(&format!("{flags} --skip 2"), &suite).err.contains(total)
        );
    }
    run("analyse - --depth 1", format!("{fen} c0 \"Rh8=10, Ra8=3\";")).refused("line 1: a move with points");
}

#[test]
fn the_terms_of_an_evaluation_add_up_and_a_piece_is_worth_its_absence() {
    for place in [
        "--moves e4",
        "-g shogi",
        "-g space-hex91",
        "-g 3check --moves e4",
        "-g xiangqi --net none --moves h3h10",
    ] {
        let found = &objects(&run(&format!("eval --json {place}"), "").printed())[0];
        let sum = |army: usize| {
            found["terms"].as_array().unwrap().iter().map(|it| it["cp"][army].as_i64().unwrap()).sum::<i64>()
        };
        let mover = usize::from(place.contains("--moves"));
        assert_eq!(found["cp"], sum(mover) - sum(1 - mover), "{place}");
    }
    let at = |fen: &str| objects(&run(&format!("eval --json --fen {fen}"), "").printed()).remove(0);
    let (with, without) = (at("3rk3/8/8/8/8/8/PP6/4K1N1_w"), at("4k3/8/8/8/8/8/PP6/4K1N1_w"));
    let worth = |cell: &str| {
        with["pieces"].as_array().unwrap().iter().find(|it| it["cell"] == cell).unwrap()["cp"].as_i64()
    };
    assert_eq!(
        (worth("d8"), worth("e8")),
        (Some(without["cp"].as_i64().unwrap() - with["cp"].as_i64().unwrap()), None)
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("eval.svg");
    let text = run(&format!("eval --svg {}", path.display()), "").printed();
    assert_eq!(fs::read_to_string(path).unwrap().matches("font-weight=\"bold\"").count(), 30);
    let replies = run("", "position startpos\neval\nposition fen x\neval\n").printed();
    let lead: f64 = replies.lines().find_map(|line| line.strip_prefix("eval ")).unwrap().parse().unwrap();
    assert!(
        text.ends_with(&format!("eval {:+.2} for White\n", lead / 100.0)) && replies.ends_with("\neval\n"),
        "{replies}"
    );
}
