//! XBoard's protocol, with what real GUIs send.

use anyboard::Position;
use engine_proto::xboard::Reply;

use crate::gui::{Gui, is_legal, pipe};

const MATE_IN_ONE: &str = "setboard 6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1";

fn xboard(script: &str) -> Vec<String> {
    pipe(format!("xboard\nnew\n{script}"))
}

fn moves(replies: &[String]) -> Vec<&str> {
    replies.iter().filter_map(|line| line.strip_prefix("move ")).collect()
}

fn after(texts: &[&str]) -> Position {
    let mut position = Position::start("chess").unwrap();
    for text in texts {
        position.play_text(text).unwrap();
    }
    position
}

#[test]
fn the_features_name_the_games_as_xboard_does() {
    let replies = pipe("\u{feff}xboard\r\n\r\nprotover 2\r\naccepted ping\r");
    let features = |line: &String| match line.parse() {
        Ok(Reply::Features(features)) => features,
        other => panic!("{other:?}"),
    };
    let features: Vec<_> = replies.iter().flat_map(features).collect();
    assert_eq!(features.last().unwrap().to_string(), "done=1");
    let games = &features.iter().find(|feature| feature.name == "variants").unwrap().value;
    assert!(games.starts_with("normal,") && games.contains("fischerandom") && !games.contains("space"));
    assert!(features.iter().filter(|it| it.name == "option").all(|it| it.as_option().is_some()));
}

#[test]
fn the_engine_answers_as_black_and_pongs_only_after_its_move() {
    let replies = xboard("sd 3\ne2e4\nping 1\nremove\nusermove Nf3\nping 2");
    let moves = moves(&replies);
    assert_eq!((replies[1].as_str(), replies[3].as_str(), replies.len()), ("pong 1", "pong 2", 4));
    assert!(is_legal(&after(&["e4"]), moves[0]) && is_legal(&after(&["Nf3"]), moves[1]));
}

#[test]
fn force_playother_and_undo_decide_who_moves() {
    assert_eq!(xboard("force\ne2e4\ne7e5\nundo\nundo\nping 1"), ["pong 1"]);
    let replies = xboard("sd 2\nforce\ne2e4\nplayother\nping 1\ne7e5");
    assert!(replies[0] == "pong 1" && is_legal(&after(&["e4", "e5"]), moves(&replies)[0]));
}

#[test]
fn move_now_hurries_and_force_or_quit_drops_the_move() {
    assert_eq!(moves(&xboard("st 9999\ngo\n?\nping 1")).len(), 1);
    assert_eq!(xboard("st 9999\ngo\nforce\nping 1"), ["pong 1"]);
    assert_eq!(xboard("st 9999\ngo\nquit"), [""; 0]);
    assert_eq!(moves(&xboard("st 9999\ngo\nping 1\nnew\nping 2")).len(), 1);
    let replies = xboard("?\nsd 6\npost\ngo");
    assert!(replies[replies.len() - 2].starts_with("6 "), "a stray ? cuts nothing short: {replies:?}");
}

/// Were `time` read as seconds or `0:30` as minutes, the node rate would allow far more nodes.
#[test]
fn clocks_count_centiseconds_and_levels_minutes() {
    let nodes = |clock: &str| {
        let replies = xboard(&format!("post\nnps 10000\n{clock}\ngo"));
        let Ok(Reply::Thinking(last)) = replies[replies.len() - 2].parse() else { panic!("{replies:?}") };
        last.nodes
    };
    for (clock, seconds) in
        [("level 29 0:30 0", 1), ("level 29 1 0", 2), ("level 29 9 0\ntime 9000", 3), ("st 4", 4)]
    {
        assert!(nodes(clock).abs_diff(10_000 * seconds) < 100, "{clock}");
    }
    assert_eq!(moves(&xboard("level 0 0:00 0\ntime -30\notim 0\ngo")).len(), 1);
}

#[test]
fn the_end_of_a_game_is_claimed() {
    let replies = xboard(&format!("force\n{MATE_IN_ONE}\npost\nsd 2\ngo"));
    assert!(replies[0].starts_with("1 100001 "));
    assert_eq!(replies[replies.len() - 2..], ["move a1a8", "1-0 {checkmate}"]);
    assert_eq!(xboard(&format!("{MATE_IN_ONE}\na1a8")), ["1-0 {checkmate}"]);
    assert_eq!(xboard("force\nsetboard 7k/8/5KQ1/8/8/8/8/8 b - - 0 1\ngo"), ["1/2-1/2 {stalemate}"]);
}

#[test]
fn a_draw_that_xboard_might_dispute_is_offered_and_play_goes_on() {
    let replies = xboard("setboard 4k3/8/8/8/8/8/3r4/4K3 w - - 0 1\nsd 2\ne1d2");
    assert_eq!((replies[0].as_str(), moves(&replies).len()), ("offer draw", 1));
}

#[test]
fn fifty_moves_are_claimed_only_where_xboard_counts_them_alike() {
    let chess = xboard("setboard 4k3/8/8/8/8/8/8/R3K3 w - - 99 80\na1a2");
    assert_eq!(chess, ["1/2-1/2 {fifty-moves}"]);
    let xiangqi = xboard("variant xiangqi\nsetboard 3k5/9/9/9/9/9/9/9/R8/5K3 w - - 99 80\nsd 2\na1a2");
    assert_eq!((xiangqi[0].as_str(), moves(&xiangqi).len()), ("offer draw", 1));
    assert!(!xiangqi.iter().any(|line| line.starts_with("1/2")), "{xiangqi:?}");
}

#[test]
fn play_past_the_fifty_moves_still_looks_ahead() {
    let replies = xboard("force\nsetboard 7k/8/8/8/8/8/R7/1R2K3 w - - 100 80\npost\nsd 5\ngo");
    assert!(replies.iter().any(|line| line.contains(" 100002 ")), "{replies:?}");
}

#[test]
fn a_draw_is_taken_only_when_behind() {
    let takes = |turn| {
        let replies = xboard(&format!("force\nsetboard 4k3/8/8/8/8/8/8/R3K3 {turn} - - 0 1\nsd 3\ndraw\ngo"));
        replies[0] == "offer draw"
    };
    assert_eq!((takes('w'), takes('b')), (false, true));
}

#[test]
fn pondering_goes_on_after_a_hit_and_starts_again_after_a_miss() {
    for is_hit in [true, false] {
        let mut gui = Gui::new();
        let replies = gui.ask("xboard\nnew\nhard\nsd 5\ngo", "Hint: ");
        let (own, guess) = (moves(&replies)[0], &replies[1]["Hint: ".len()..]);
        assert_eq!(gui.ask("ping 1", "pong"), ["pong 1"]);
        let answer = if is_hit { guess } else { "h7h5" };
        let replies = gui.finish(answer);
        assert!(moves(&replies).len() == 1 && is_legal(&after(&[own, answer]), moves(&replies)[0]));
    }
}

#[test]
fn analysis_follows_the_position_and_never_moves() {
    let mut gui = Gui::new();
    let mut first_move = |commands: &str| {
        let mut replies = gui.ask(&format!("{commands}\nping 1"), "pong");
        replies.extend(gui.ask("", "3 "));
        assert_eq!(moves(&replies), [""; 0]);
        replies.last().unwrap().split(' ').nth(4).unwrap().to_owned()
    };
    assert_eq!(first_move(&format!("xboard\nnew\nforce\n{MATE_IN_ONE}\nanalyze")), "a1a8");
    assert_ne!(first_move("exclude a1a8"), "a1a8");
    assert_eq!(first_move("exclude all\ninclude a1a2"), "a1a2");
    assert_eq!(first_move("a1a2\nundo"), "a1a8");
    assert!(gui.ask(".", "stat01:").last().unwrap().ends_with(" 16"));
    assert_eq!(gui.finish("exit\nping 2").last().unwrap(), "pong 2");
}

#[test]
fn shuffled_castling_goes_by_its_name() {
    let setup = "variant fischerandom\nforce\nsetboard 2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1\nsd 2";
    assert_eq!(moves(&xboard(&format!("{setup}\ngo"))), ["O-O-O"]);
    assert_eq!(xboard(&format!("{setup}\nusermove O-O-O\ngo")), ["1-0 {checkmate}"]);
}

#[test]
fn bad_input_gets_its_own_kind_of_error_and_no_stale_position_is_played() {
    let replies = xboard(
        "force\nfly\ne2e5\nlevel 40\nundo\noption Thraeds=2\noption UCI_LimitStrength=1\n\
         setboard 8/8/8/8/8/8/8/7K w\ne2e4\ngo\nvariant three-player\ngo\nnew\nhint",
    );
    let starts = [
        "Error (unknown command): fly",
        "Illegal move (the pawn on e2 cannot go to e5): e2e5",
        "Error (level: expected minutes",
        "Error (there is no move to take back): undo",
        "Error (unknown option 'Thraeds'",
        "tellusererror Illegal position: bad FEN: Black has no king",
        "Illegal move (there is no position): e2e4",
        "Error (there is no position): go",
        "Error (three-player has 3 seats",
        "Error (there is no position): go",
        "Hint: ",
    ];
    assert_eq!(replies.len(), starts.len(), "{replies:?}");
    assert!(replies.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{replies:?}");
}

#[test]
fn a_game_that_xboard_lacks_is_taught_to_it() {
    let replies = xboard("variant space-square36\nlift a2\nlift z9");
    assert!(replies[0].starts_with("setup (") && replies[0].contains(") 6x6+0_fairy "), "{replies:?}");
    assert_eq!(replies[1..], ["highlight 6/6/6/Y5/6/6"]);
}

#[test]
fn a_random_storm_of_commands_ends_with_every_ping_answered() {
    let commands = [
        "new\nsd 2",
        "force",
        "go",
        "?",
        "ping 1",
        "hard",
        "easy",
        "analyze",
        "exit",
        "undo",
        "remove",
        "hint",
        "e2e4",
        "e7e5",
        "playother",
        MATE_IN_ONE,
        "setboard x",
        "variant fischerandom",
        "exclude all",
        "memory 1",
        "cores 2",
        ".",
        "draw",
        "result * {}",
        "option Skill Level=3",
        "level 1 0:01 0",
        "post",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5 {
        let script: Vec<_> = (0..200).map(|_| random.choice(commands).unwrap()).collect();
        let replies = xboard(&format!("sd 2\n{}", script.join("\n")));
        let pings = script.iter().filter(|line| **line == "ping 1").count();
        assert_eq!(replies.iter().filter(|line| *line == "pong 1").count(), pings);
    }
}

#[test]
fn the_same_board_with_the_other_side_to_move_is_a_pass() {
    let board = "rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR";
    assert_eq!(moves(&xboard(&format!("variant janggi\nsd 1\nsetboard {board} b - - 0 1\n"))).len(), 1);
}

#[test]
fn a_dummy_move_before_setboard_is_no_fault() {
    let opening = "variant makruk\nforce\nb2b3";
    let replies = xboard(&format!("{opening}\nsetboard 4k3/8/8/8/8/8/8/R2K4 b - - 0 1\nsd 1\ngo\nping 1"));
    assert!(replies.len() == 2 && moves(&replies)[0].starts_with("e8"), "{replies:?}");
    let replies = xboard(&format!("{opening}\nping 1"));
    assert!(replies[0].starts_with("Illegal move") && replies[1] == "pong 1", "{replies:?}");
}
