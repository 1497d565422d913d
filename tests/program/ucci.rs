//! UCCI, with what xiangqi GUIs send.

use engine_proto::ucci::Reply;

use crate::gui::{best_moves, pipe};

const MATE_IN_ONE: &str = "position fen 4k4/R8/9/9/9/9/9/9/8R/3K5 w - - 0 1";

/// The replies between `ucciok` and `bye`.
fn ucci(script: &str) -> Vec<String> {
    let mut replies = pipe(format!("ucci\n{script}"));
    assert!(replies.iter().all(|line| line.parse::<Reply>().is_ok()), "{replies:?}");
    assert_eq!(replies.pop().unwrap(), "bye");
    replies.into_iter().skip_while(|line| line != "ucciok").skip(1).collect()
}

fn last_depth(script: &str) -> u32 {
    let replies = ucci(script);
    let depth = replies.iter().rev().find_map(|line| line.strip_prefix("info depth ")?.split(' ').next());
    depth.unwrap().parse().unwrap()
}

#[test]
fn options_have_uccis_names_and_form() {
    assert!(pipe("ucci").contains(&"option usemillisec type check default false".into()));
    let script = "setoption hashsize 8\nsetoption threads 0\nsetoption newgame\nsetoption ponder on\n\
                  setoption Skill_Level 3\nisready\nsetoption usemillisec perhaps";
    let replies = ucci(script);
    assert!(replies[0] == "readyok" && replies[1].starts_with("info message error"), "{replies:?}");
}

#[test]
fn ranks_count_from_zero_and_a_mate_is_a_number() {
    assert_eq!(best_moves(&ucci("position startpos moves h2e2 h9g7 e2e6\ngo depth 1")).len(), 1);
    let replies = ucci(&format!("{MATE_IN_ONE}\ngo depth 3"));
    let info = &replies[replies.len() - 2];
    assert!(info.starts_with("info depth 3 score 9999 pv "), "{replies:?}");
    assert!(replies[replies.len() - 3].starts_with("info time "));
    let mated = ucci(&format!("{MATE_IN_ONE} moves i1i9\ngo depth 3"));
    assert_eq!(mated, ["info depth 0 score -10000", "nobestmove"]);
}

/// 4,000 seconds reach the depth. 4,000 milliseconds are less than the overhead.
#[test]
fn time_is_in_seconds_unless_usemillisec() {
    let go = "setoption Move_Overhead 5000\ngo time 4000 increment 0 opptime 0 depth 7";
    assert_eq!(last_depth(go), 7);
    assert!(last_depth(&format!("setoption usemillisec true\n{go}")) < 7);
}

#[test]
fn banned_moves_are_not_played_until_the_next_position() {
    let position = "position fen 4k4/9/9/9/9/9/9/9/9/3K5 b - - 0 1";
    let go = "go depth 2";
    let replies = ucci(&format!(
        "{position}\nbanmoves e9e8\n{go}\nbanmoves e9f9\n{go}\nbanmoves e9e8 e9f9\n{go}\n{position}\n{go}"
    ));
    assert_eq!((&best_moves(&replies)[..2], best_moves(&replies).len()), (&["e9f9", "e9e8"][..], 3));
    assert!(replies.contains(&"nobestmove".into()));
}

#[test]
fn a_draw_is_taken_only_when_offered_and_behind() {
    let takes = |turn, offer| {
        let script = format!("position fen 4k4/9/9/9/9/9/9/9/8R/3K5 {turn} - - 0 1\ngo {offer} depth 2");
        ucci(&script).pop().unwrap().ends_with(" draw")
    };
    assert_eq!([takes('b', "draw"), takes('b', ""), takes('w', "draw")], [true, false, false]);
}

#[test]
fn in_batch_mode_quit_waits_for_the_searches() {
    assert_eq!(last_depth("setoption batch true\ngo depth 2\ngo depth 7\nquit\ngo depth 1"), 7);
}

#[test]
fn every_option_of_the_standard_is_accepted() {
    let options = "usebook false,useegtb on,egtbpaths,debug off,evalapi x.dll,promotion false,idle none,\
                   pruning large,knowledge large,randomness tiny,style risky,bookfiles";
    let script: String = options.split(',').flat_map(|option| ["setoption ", option, "\n"]).collect();
    assert_eq!(ucci(&format!("{script}isready")), ["readyok"]);
    let replies = ucci("setoption egtbpaths EGTB;MORE\nsetoption bookfiles BOOK.DAT");
    assert!(
        replies.len() == 2 && replies.iter().all(|it| it.starts_with("info message ignored: ")),
        "{replies:?}"
    );
}
