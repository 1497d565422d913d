//! Standard UCI, with what real GUIs send.

use std::collections::HashSet;

use anyboard::Position;
use engine_proto::uci::{Reply, Score};

use crate::gui::{Gui, best_moves, errors, is_legal, pipe, scored_infos};

const MATE_IN_ONE: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1";

fn chess() -> Position {
    Position::start("chess").unwrap()
}

fn last_depth(replies: &[String]) -> u32 {
    scored_infos(replies).last().unwrap().depth.unwrap()
}

#[test]
fn the_greeting_offers_every_game() {
    let replies = pipe("uci");
    assert!(replies.iter().all(|line| line.parse::<Reply>().is_ok()));
    assert_eq!(replies.last().unwrap(), "uciok");
    let variants =
        replies.iter().find(|line| line.starts_with("option name UCI_Variant type combo default chess"));
    assert_eq!(variants.unwrap().split(" var ").skip(1).collect::<Vec<_>>(), anyboard::games());
}

#[test]
fn every_go_gets_one_legal_move() {
    let limits = [
        "movetime 1",
        "movetime 0",
        "nodes 1",
        "nodes 0",
        "depth 0",
        "depth -3",
        "wtime -30 btime 0",
        "wtime 100 btime 100 movestogo 0",
        "wtime 100 btime 100 movestogo 1",
        "btime 50",
        "winc 20",
        "wtime 9223372036854775807 winc 9223372036854775807 depth 3",
        "depth three",
        "depth",
        "mate 2",
        "mate 4000000000 depth 2",
        "fast depth 2",
    ];
    for threads in [1, 3] {
        let script: Vec<_> = limits.iter().map(|limit| format!("go {limit}")).collect();
        let replies = pipe(format!("setoption name Threads value {threads}\n{}", script.join("\n")));
        assert_eq!(best_moves(&replies).len(), limits.len());
        assert!(best_moves(&replies).iter().all(|text| is_legal(&chess(), text)));
    }
}

#[test]
fn a_stray_stop_cuts_nothing_short_and_the_end_of_input_waits() {
    let replies = pipe("stop\nponderhit\ngo depth 8");
    assert_eq!((last_depth(&replies), best_moves(&replies).len()), (8, 1));
}

#[test]
fn piped_searches_run_in_order_each_on_its_own_position() {
    let replies = pipe(format!("go depth 9\n{MATE_IN_ONE}\ngo depth 4\nstatus"));
    let first_end = replies.iter().position(|line| line.starts_with("bestmove")).unwrap();
    assert_eq!(last_depth(&replies[..first_end]), 9);
    assert_eq!(best_moves(&replies)[1], "a1a8");
}

#[test]
fn an_endless_search_answers_isready_and_keeps_its_move_until_told() {
    for (go, release) in
        [("go infinite", "stop"), ("go ponder wtime 10 btime 10", "ponderhit"), ("go ponder", "stop")]
    {
        let mut gui = Gui::new();
        let mut replies = gui.ask(&format!("{MATE_IN_ONE}\n{go}"), "info depth 120 ");
        replies.extend(gui.ask("isready", "readyok"));
        replies.extend(gui.ask("isready", "readyok"));
        assert_eq!(best_moves(&replies), [""; 0]);
        assert_eq!(best_moves(&gui.ask(release, "bestmove")), ["a1a8"]);
    }
}

#[test]
fn pondering_ignores_the_clock_until_the_hit() {
    let mut gui = Gui::new();
    assert_eq!(best_moves(&gui.ask("go ponder wtime 1 btime 1", "info depth 11 ")), [""; 0]);
    assert!(gui.ask("ponderhit", "bestmove").last().unwrap().starts_with("bestmove "));
}

#[test]
fn commands_during_a_search_neither_end_it_nor_get_lost() {
    let mut gui = Gui::new();
    gui.ask("go infinite", "info depth 5 ");
    let changes = "ucinewgame\nsetoption name Hash value 2\nsetoption name Threads value 2\n\
                   setoption name UCI_Variant value space-hex61\nisready";
    assert_eq!(best_moves(&gui.ask(changes, "readyok")), [""; 0]);
    let replies = gui.finish("go depth 3");
    let moves = best_moves(&replies);
    assert!(moves.len() == 2 && is_legal(&chess(), moves[0]), "{moves:?}");
    assert!(is_legal(&Position::start("space-hex61").unwrap(), moves[1]));
}

#[test]
fn after_a_stop_its_move_comes_first_and_no_later_command_is_lost() {
    let mut gui = Gui::new();
    assert_eq!(best_moves(&gui.ask("go infinite\nstop\nisready", "readyok")).len(), 1);
    gui.ask("go infinite\nstop\ngo ponder depth 1\nponderhit", "bestmove");
    assert!(gui.ask("", "bestmove").last().unwrap().starts_with("bestmove "));
}

#[test]
fn stop_and_quit_end_the_searches_that_wait_too() {
    assert_eq!(best_moves(&pipe("go depth 99\ngo depth 99\ngo infinite\nstop")).len(), 3);
    assert_eq!(best_moves(&Gui::new().ask("go depth 99\nquit", "bestmove")).len(), 1);
    assert_eq!(best_moves(&pipe("go infinite\ngo\ngo ponder")).len(), 3);
}

#[test]
fn a_random_storm_of_commands_gets_one_move_for_each_go() {
    let commands = [
        "go infinite",
        "go depth 3",
        "go ponder movetime 1",
        "go nodes x",
        "stop",
        "ponderhit",
        "isready",
        "ucinewgame",
        "position startpos",
        "position fen nonsense",
        "setoption name Threads value 2",
        "setoption name Threads value 1",
        "setoption name Hash value 1",
        "setoption name MultiPV value 3",
        "setoption name UCI_Variant value space-radial37",
        "setoption name UCI_Variant value chess",
        "legal",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5 {
        let script: Vec<_> = (0..150).map(|_| random.choice(commands).unwrap()).collect();
        let replies = pipe(script.join("\n"));
        let sent = |keyword| script.iter().filter(|line| line.starts_with(keyword)).count();
        assert_eq!(best_moves(&replies).len(), sent("go"));
        assert_eq!(replies.iter().filter(|line| *line == "readyok").count(), sent("isready"));
    }
}

#[test]
fn there_is_no_move_when_mated_or_stalemated() {
    for (fen, score) in [("7k/6Q1/5K2/8/8/8/8/8 b", "mate 0"), ("7k/8/5KQ1/8/8/8/8/8 b", "cp 0")] {
        let replies = pipe(format!("position fen {fen}\ngo depth 5"));
        assert_eq!(replies, [format!("info depth 0 score {score}"), "bestmove (none)".into()]);
    }
}

#[test]
fn searchmoves_ends_at_a_keyword_and_drops_illegal_moves() {
    let replies = pipe("go searchmoves h2h4 a1a5 depth 5");
    assert_eq!((best_moves(&replies), last_depth(&replies)), (vec!["h2h4"], 5));
    let replies = pipe(format!("{MATE_IN_ONE}\ngo mate 1 searchmoves a1a7"));
    assert_eq!(best_moves(&replies), ["a1a7"]);
}

#[test]
fn options_match_in_any_case_and_bad_ones_get_a_message() {
    let replies = pipe(
        "setoption name move overhead value 50\nsetoption name clear hash\nsetoption name Hash value lots\n\
         setoption name Threads value 0\nsetoption name Thraeds value 2",
    );
    let errors = errors(&replies);
    assert_eq!(errors.len(), 3, "{errors:?}");
    assert!(errors[0].contains("Hash") && errors[0].contains("lots"));
    assert!(errors[1].contains("Threads") && errors[1].contains("512"));
    assert!(errors[2].contains("did you mean Threads?"));
}

#[test]
fn untidy_input_reads_like_clean_input() {
    let replies =
        pipe(b"\xef\xbb\xbfisready\r\n\r\n\xff\xfe\nposition\tstartpos  moves e2e4\r\nwell status\r");
    assert_eq!((errors(&replies).len(), replies[0].as_str()), (0, "readyok"));
    assert_eq!(replies.last().unwrap(), "status turn b");
}

#[test]
fn a_bad_position_is_never_replaced_by_a_stale_one() {
    let too_long = format!("position startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(53_000));
    for (command, cause) in [
        ("position fen 8/8/8/8/8/8/8/7K w", "Black has no king"),
        ("position startpos moves e2e4 e2e4", "move 2 of the list: illegal move 'e2e4'"),
        ("position", "position"),
        ("position startpos e2e4", "e2e4"),
        ("setoption name UCI_Variant value space-hx91", "did you mean space-hex91?"),
        (&too_long, "longer than 1048576 bytes"),
    ] {
        let replies =
            pipe(format!("position startpos\n{command}\nucinewgame\ngo depth 1\n{MATE_IN_ONE}\ngo depth 2"));
        assert!(errors(&replies)[0].contains(cause), "{replies:?}");
        assert_eq!(best_moves(&replies), ["(none)", "a1a8"]);
    }
}

#[test]
fn a_position_that_extends_the_last_is_read_like_any_other() {
    let fen = |script: &str| pipe(format!("{script}\npieces")).into_iter().find(|it| it.starts_with("fen "));
    let last = "position startpos moves e2e4 e7e5";
    for earlier in [
        "position startpos moves e2e4",
        "position startpos moves e2e4 e7e5 g1f3",
        "position startpos moves d2d4",
        "position startpos moves e2e4 e7e4",
        "position fen 4k3/4p3/8/8/8/8/4P3/4K3 w moves e2e4",
        "position startpos moves e2e4\nsetoption name UCI_Variant value chess",
    ] {
        assert_eq!(fen(&format!("{earlier}\n{last}")), fen(last), "{earlier}");
    }
    assert!(errors(&pipe(format!("{last}\n{last} e4e5")))[0].starts_with("move 3 of the list"));
}

#[test]
fn a_game_of_10_000_plies_is_searched() {
    let replies =
        pipe(format!("position startpos moves {}\ngo depth 5", "g1f3 g8f6 f3g1 f6g8 ".repeat(2500)));
    assert!(is_legal(&chess(), best_moves(&replies)[0]));
}

#[test]
fn castling_text_follows_uci_chess960() {
    let castle = format!("{MATE_IN_ONE}\ngo depth 2 searchmoves e1a1");
    let replies = pipe(format!("{castle}\nsetoption name UCI_Chess960 value true\n{castle}"));
    assert_eq!(best_moves(&replies), ["e1c1", "e1a1"]);
}

#[test]
fn multipv_gives_each_move_once_and_the_best_first() {
    let replies = pipe(
        "setoption name MultiPV value 10\nsetoption name UCI_ShowWDL value true\n\
         position fen r1bqkb1r/ppp2ppp/5n2/nB1Pp1N1/8/8/PPPP1PPP/RNBQK2R b KQkq - 2 6\ngo depth 8",
    );
    let last: Vec<_> = scored_infos(&replies).into_iter().filter(|info| info.depth == Some(8)).collect();
    assert_eq!(last.iter().map(|info| info.multipv.unwrap()).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
    assert_eq!(last.iter().map(|info| &info.pv[0]).collect::<HashSet<_>>().len(), 6);
    assert_eq!(best_moves(&replies), [&last[0].pv[0]]);
    let Some(Score::Centipawns(best)) = last[0].score else { panic!("{last:?}") };
    assert!(last.iter().all(|info| matches!(info.score, Some(Score::Centipawns(score)) if score <= best)));
    assert!(last.iter().all(|info| info.wdl.unwrap().iter().sum::<u32>() == 1000));
    assert!(last[0].wdl.unwrap()[2] < last[5].wdl.unwrap()[2]);
}

#[test]
fn every_line_is_legal_and_every_mate_is_shown_whole() {
    let (mut mates, mut random) = (0, fastrand::Rng::with_seed(3));
    for game in ["chess", "space-square36", "space-hex61", "space-triangle49", "space-radial37"] {
        let (mut gui, mut position) = (Gui::new(), Position::start(game).unwrap());
        gui.send(format!("setoption name UCI_Variant value {game}"));
        while position.outcome().is_none() {
            gui.send(format!("setoption name MultiPV value {}", random.u32(1..3)));
            gui.send(format!("setoption name Threads value {}", random.u32(1..3)));
            let replies = gui.ask(&format!("position fen {}\ngo nodes 6000", position.fen()), "bestmove");
            for info in scored_infos(&replies) {
                let mut end = position.clone();
                info.pv.iter().for_each(|text| end.play_text(text).unwrap());
                if let Some(Score::Mate(moves)) = info.score {
                    let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
                    assert_eq!(info.pv.len(), plies as usize, "{position:?} {info:?}");
                    assert_eq!(end.outcome().unwrap().reason, "checkmate");
                    mates += 1;
                }
            }
            // Black's blunders bring the mates.
            let blunder = random
                .choice(position.legal_moves())
                .filter(|_| position.fen().contains(" b ") && random.bool());
            position.play(blunder.unwrap_or(position.read_move(best_moves(&replies)[0]).unwrap())).unwrap();
        }
    }
    assert!(mates > 0);
}

#[test]
fn go_perft_prints_as_stockfish_does_even_before_quit() {
    let replies = pipe("go perft 3\nisready\nquit");
    assert_eq!(replies[0], "a2a3: 380");
    assert_eq!(replies[20..], ["", "Nodes searched: 8902", "readyok"]);
    assert_eq!(pipe("go perft 30\nstop"), ["info string perft stopped"]);
}

#[test]
fn chess960s_castling_applies_to_any_game_that_castles() {
    let (game, shuffled) =
        ("setoption name UCI_Variant value crazyhouse", "setoption name UCI_Chess960 value true");
    for options in [format!("{game}\n{shuffled}"), format!("{shuffled}\n{game}")] {
        let replies = pipe(format!("{options}\nposition fen 4k3/8/8/8/8/8/8/1R4KR[] w HB - 0 1\ngo perft 1"));
        assert!(replies.contains(&"g1b1: 1".into()) && replies.contains(&"g1h1: 1".into()), "{replies:?}");
    }
    let position = "position fen 4k3/8/8/8/8/8/8/4K2R[] w K - 0 1\ngo perft 1";
    let replies = pipe(format!("{game}\n{shuffled}\nsetoption name UCI_Chess960 value false\n{position}"));
    assert!(replies.contains(&"e1g1: 1".into()), "{replies:?}");
}
