//! The puzzles and the books that the program makes, read back by its other commands.

use std::fs;

use anyboard::{Analyser, Limits, Position, Score};

use crate::{Run, command, main_line, objects, read, run};

#[test]
fn a_game_gives_its_puzzles_and_no_position_with_two_solutions_does() {
    let legal = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";
    let found = objects(&run("puzzles - --json --nodes 40000", legal).printed());
    let mate = found.last().unwrap();
    assert_eq!((mate["san"].to_string().as_str(), &mate["mate"]), (r#"["Bxf7+","Ke7","Nd5#"]"#, &2.into()));
    assert_eq!(mate["source"], "game 1, move 6");
    let two_mates = run("puzzles - --nodes 9000", "6k1/5ppp/8/8/8/8/8/R2R2K1 w\n");
    assert!(two_mates.err.contains("has no puzzle") && two_mates.printed().is_empty());
    let kept =
        run("puzzles - --nodes 40000", format!("1. e5 *\n\n{legal}")).refused("1 of 2 could not be read");
    assert!(kept.contains("bm Bxf7+; dm 2;"), "{kept}");
}

#[test]
fn puzzles_of_self_play_are_solved_as_a_suite_in_any_game() {
    for game in ["space-hex61", "minishogi", "tama", "space-square49-4p"] {
        let flags = format!("puzzles -g {game} -n 2 --nodes 20000");
        let suite = run(&format!("{flags} --threads 1"), "").printed();
        let scored = run("analyse - --nodes 40000 --search-mode brs", &suite).printed();
        assert!(scored.ends_with("solved 2 of 2\n"), "{suite}{scored}");
        let games = read(run(&format!("{flags} --threads 3 --format pgn"), "").printed());
        for (game, line) in games.iter().zip(suite.lines()) {
            assert!(line.contains(&format!("pv {};", main_line(game.as_ref().unwrap()))), "{line}");
        }
    }
    // A move of this game has a comma in it.
    let duck = "k7/8/1K6/8/8/8/7*/R7 w - - 0 1; variant duck; am b6b5,b5h1, b6c5,c5h1;";
    assert!(run("analyse - --depth 1", duck).printed().ends_with("solved 1 of 1\n"));
    run("puzzles --fen 4k3/8/8/8/8/8/8/4K3_w", "").refused("gave only 0 puzzles");
}

#[test]
fn a_puzzle_of_a_logic_game_has_the_one_move_that_the_solver_wins_with() {
    for game in ["dawson", "dawson-misere", "knight-walk", "cats-mouse"] {
        let puzzle = &objects(&run(&format!("puzzles -g {game} -n 1 --json"), "").printed())[0];
        let fen = puzzle["fen"].as_str().unwrap().replace(' ', "_");
        let solved = &objects(&run(&format!("solve {game} --fen {fen} --json"), "").printed())[0];
        let winning: Vec<_> = solved["winning"].as_array().unwrap().iter().map(|it| &it["move"]).collect();
        assert_eq!(winning, [&puzzle["pv"][0]], "{puzzle}");
    }
}

#[test]
fn a_book_of_records_weighs_moves_by_their_results_in_either_format() {
    let games = "1. e4 e5 1-0\n\n1. e4 c5 1/2-1/2\n\n1. d4 d5 0-1\n\n[FEN \"4k3/P7/8/8/8/8/8/4K2R w K\"]\n1. O-O Kd7 2. a8=N *";
    let folder = tempfile::tempdir().unwrap();
    for ending in ["epd", "bin"] {
        let path = folder.path().join("book").with_extension(ending);
        assert_eq!(run(&format!("book - -o {}", path.display()), games).printed(), "lines 4 positions 6\n");
        for (position, best) in [
            ("startpos", "e2e4"),
            ("startpos moves e2e4", "c7c5"),
            ("fen 4k3/P7/8/8/8/8/8/4K2R w K - 7 30", "e1g1"),
            ("fen 4k3/P7/8/8/8/8/8/4K2R w K moves e1g1 e8d7", "a7a8n"),
        ] {
            let script = format!(
                "setoption name BookFile value {}\nposition {position}\ngo depth 1\n",
                path.display()
            );
            assert_eq!(run("", script).printed(), format!("info string book move\nbestmove {best}\n"));
        }
    }
    let path = folder.path().join("book.epd");
    assert!(
        fs::read_to_string(&path).unwrap().lines().next().unwrap().ends_with("variant chess; c0 \"e2e4=3\";")
    );
    fs::write(&path, "k7/8/8/8/8/8/8/K7 w c0 \"a1a2=1\";\nk7/8/8/8/8/8/8/K7 b bm Kb8;\n").unwrap();
    run(&format!("analyse - --book {}", path.display()), "1. e4 *")
        .refused("line 2: it needs a position and its moves");
    run(&format!("book -g shogi -o {}", path.with_extension("bin").display()), "").refused("only for chess");
}

#[test]
fn a_book_by_search_serves_any_game_that_the_engine_is_given_later() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["space-hex61", "shogi", "duck", "4pc-ffa", "reversi"] {
        let path = folder.path().join(game).with_extension("epd");
        run(&format!("book -g {game} -n 3 --plies 4 --nodes 3000 -o {}", path.display()), "").printed();
        let script = |game| {
            format!(
                "setoption name BookFile value {}\nsetoption name UCI_Variant value {game}\nposition startpos\ngo depth 1\n",
                path.display()
            )
        };
        assert!(run("", script(game)).printed().contains("book move"), "{game}");
        assert!(!run("", script("chess")).printed().contains("book move"), "{game}");
    }
}

#[test]
fn openings_for_a_match_are_level_or_uneven_as_asked() {
    let folder = tempfile::tempdir().unwrap();
    for (name, flag, leads) in [("level.pgn", "", 0..=50), ("uneven.pgn", "--lead 120-200", 120..=200)] {
        let mut book = command(&format!("book -g makruk -n 8 --plies 6 --nodes 4000 -o {name} {flag}"));
        assert_eq!(Run::of(book.current_dir(folder.path()), "").printed(), "lines 8\n");
        let lead = |end: &Position| {
            let limits = Limits { nodes: Some(4000), ..Limits::default() };
            let Score::Centipawns(lead) = Analyser::new(1, 4).unwrap().analyse(end, &limits).lines[0].score
            else {
                panic!()
            };
            lead.abs()
        };
        let records = read(fs::read(folder.path().join(name)).unwrap());
        let mut ends: Vec<_> = records
            .iter()
            .flatten()
            .filter(|it| leads.contains(&lead(it.end())))
            .map(|it| it.end().key())
            .collect();
        ends.sort_unstable();
        ends.dedup();
        assert_eq!(ends.len(), 8, "{name}");
    }
}
