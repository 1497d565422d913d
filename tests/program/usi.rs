//! USI, with what shogi GUIs send.

use engine_proto::uci::Score;
use engine_proto::usi::Reply;

use crate::gui::{Gui, best_moves, errors, pipe, scored_infos};

/// Gote has the rest of the pieces in hand, as in every mating problem. Sente has no king.
const MATE_IN_THREE: &str = "position sfen 3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";

fn usi(script: &str) -> Vec<String> {
    let replies = pipe(format!("usi\n{script}"));
    replies.into_iter().skip_while(|line| line != "usiok").skip(1).collect()
}

#[test]
fn the_greeting_has_usis_names_and_each_is_accepted() {
    let replies = pipe("usi");
    assert!(replies.iter().all(|line| line.parse::<Reply>().is_ok()) && replies.last().unwrap() == "usiok");
    let games = replies.iter().find(|line| line.contains("USI_Variant type combo default shogi")).unwrap();
    assert!(games.contains(" var minishogi var ") && !games.contains("chess"), "{games}");
    for offer in replies.iter().filter(|line| line.starts_with("option")) {
        let words: Vec<_> = offer.split(' ').collect();
        assert_eq!(words[3], "type", "a name is one word");
        let value = words.get(6).map(|default| format!(" value {default}")).unwrap_or_default();
        assert_eq!(errors(&usi(&format!("setoption name {}{value}", words[2]))), [""; 0], "{offer}");
    }
}

#[test]
fn moves_and_positions_are_in_usis_text() {
    let replies =
        usi("usinewgame\nposition startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e\nd\ngo depth 2 searchmoves B*8e");
    let sfen = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6";
    assert!(replies.contains(&format!("Sfen: {sfen}")), "{replies:?}");
    assert_eq!(best_moves(&replies), ["B*8e"]);
    for sfen in [sfen, "4k4/9/9/9/9/9/9/9/4K4 b RB2G12Pr4s6p 101"] {
        assert!(usi(&format!("position sfen {sfen}\nd")).contains(&format!("Sfen: {sfen}")));
    }
    let replies = usi("setoption name USI_Variant value minishogi\nposition startpos moves 5d5c\ngo perft 1");
    assert!(replies.contains(&"1b1c: 1".into()), "{replies:?}");
}

/// With the wrong clock, the search would run to the depth, or not get past the first iterations.
#[test]
fn btime_is_the_first_players_clock_and_byoyomi_is_used() {
    let depth =
        |script: &str| scored_infos(&usi(&format!("{script} depth 7"))).last().unwrap().depth.unwrap();
    assert_eq!(depth("go btime 9999999 wtime 0"), 7);
    assert!(depth("go btime 0 wtime 9999999") < 7);
    assert_eq!(depth("position startpos moves 7g7f\ngo btime 0 wtime 9999999"), 7);
    assert_eq!(depth("go btime 0 wtime 0 byoyomi 9999999"), 7);
    assert_eq!(
        best_moves(&usi("go btime 0 wtime 0 byoyomi 0\ngo byoyomi 1\ngo btime 20 wtime 20 byoyomi 5")).len(),
        3
    );
}

#[test]
fn a_mate_is_counted_in_plies() {
    let replies = usi("position sfen 3sks3/9/4S4/9/9/8B/9/9/K8 b S 1\ngo depth 8");
    assert_eq!(scored_infos(&replies).last().unwrap().score, Some(Score::Mate(3)));
}

#[test]
fn go_mate_gives_the_line_or_says_why_not() {
    let answer = |script: &str| usi(script).pop().unwrap();
    let line = answer(&format!("{MATE_IN_THREE}\ngo mate infinite"));
    assert!(["checkmate 1f5b+ 4a5b S*4b", "checkmate 1f5b+ 6a5b S*6b"].contains(&line.as_str()), "{line}");
    assert_eq!(answer("position startpos\ngo mate 60000"), "checkmate nomate");
    // Dropping the pawn would mate, and is illegal.
    assert_eq!(answer("position sfen 7nk/7l1/8G/9/9/9/9/9/K8 b P 1\ngo mate infinite"), "checkmate nomate");
    // A lone rook checks for ever.
    assert_eq!(
        answer(
            "setoption name USI_Variant value minishogi\nposition sfen k4/5/5/5/K3R b - 1\ngo mate infinite"
        ),
        "checkmate nomate"
    );
    assert_eq!(answer(&format!("{MATE_IN_THREE}\ngo mate 0")), "checkmate timeout");
}

#[test]
fn it_resigns_when_mated_and_declares_when_it_may() {
    assert_eq!(best_moves(&usi("position sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1\ngo byoyomi 10")), ["resign"]);
    let entered = |hand| format!("position sfen RB2K2BR/GG5GG/SS7/9/9/9/9/9/4k4 b {hand} 1");
    assert_eq!(best_moves(&usi(&format!("{}\ngo depth 1", entered("2P")))), ["win"]);
    assert_ne!(best_moves(&usi(&format!("{}\ngo depth 1", entered("P")))), ["win"]);

    let mut gui = Gui::new();
    assert_eq!(
        best_moves(&gui.ask(&format!("usi\n{}\ngo ponder\nisready", entered("2P")), "readyok")),
        [""; 0]
    );
    assert_eq!(gui.ask("ponderhit", "bestmove"), ["bestmove win"]);
}

#[test]
fn gameover_ends_pondering() {
    let replies = Gui::new().ask("usi\ngo ponder btime 1000 wtime 1000\ngameover lose\nisready", "readyok");
    assert_eq!(best_moves(&replies).len(), 1);
}

#[test]
fn a_bad_position_names_the_cause_and_is_never_searched() {
    for (command, cause) in [
        ("position startpos moves 7g7e", "move 1 of the list: '7g7e'"),
        ("position startpos moves c3c4", "move 1 of the list"),
        ("position startpos moves 0a99z", "0a99z"),
        ("position sfen 4k4/9/9/9/9/9/9/9/4K4 x - 1", "the turn must be b or w"),
        ("position sfen 4k4/9/9/9/9/9/9/9/4K4 b 99999999999P 1", "the hand"),
        ("position fen 4k4/9/9/9/9/9/9/9/4K4 b - 1", "'sfen'"),
        ("setoption name USI_Variant value three-player", "only be played over UCI"),
    ] {
        let replies = usi(&format!("{command}\ngo depth 1"));
        assert!(errors(&replies)[0].contains(cause), "{replies:?}");
        assert_eq!(best_moves(&replies), ["resign"]);
    }
}

#[test]
fn the_increment_is_in_hand_before_the_move() {
    for position in ["startpos", "startpos moves 7g7f"] {
        let replies =
            usi(&format!("position {position}\ngo btime 0 wtime 0 binc 9999999 winc 9999999 depth 7"));
        assert_eq!(scored_infos(&replies).last().unwrap().depth, Some(7));
    }
}
