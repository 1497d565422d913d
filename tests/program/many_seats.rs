//! Games of three or more seats, over the protocol.

use anyboard::{Analyser, Limits, Position};
use anyboard_search::Mode;
use engine_proto::uci::Score;

use crate::gui::{Gui, best_moves, errors, is_legal, pipe, scored_infos};

const MODES: [&str; 4] = ["auto", "paranoid", "maxn", "brs"];

#[test]
fn every_mode_gives_legal_lines_and_a_share_for_each_seat() {
    for (game, seats) in
        [("three-player", 3), ("4pc-ffa", 4), ("4pc-teams", 4), ("pair-chess", 4), ("space-hex127-6p", 6)]
    {
        let start = Position::start(game).unwrap();
        for (mode, threads) in MODES.into_iter().zip([1, 2, 2, 2]) {
            let replies = pipe(format!(
                "setoption name UCI_Variant value {game}\nsetoption name SearchMode value {mode}\n\
                 setoption name Threads value {threads}\nsetoption name MultiPV value 2\ngo nodes 20000"
            ));
            assert!(is_legal(&start, best_moves(&replies)[0]));
            for info in scored_infos(&replies) {
                let mut end = start.clone();
                info.pv.iter().for_each(|text| end.play_text(text).unwrap());
                assert!(
                    info.seats.len() == seats && (info.seats.iter().sum::<f64>() - 1.0).abs() < 0.001,
                    "{info:?}"
                );
            }
        }
    }
}

#[test]
fn each_seat_plays_on_its_own_clock() {
    // With the wrong clock, none of these would end.
    let hour = 3_600_000_000_u64;
    for (game, moves, clocks) in [
        ("4pc-teams", "h2h3 b7c7", format!("rtime {hour} btime {hour} ytime 20 gtime {hour} yinc 1")),
        ("three-player", "We2We4 Be2Be4", format!("wtime {hour} btime {hour} rtime 20")),
        ("pair-chess", "e2e4 e7e5", format!("wtime {hour} btime {hour} xtime 20 ctime {hour}")),
        ("pair-chess", "e2e4 e7e5 g1f3", format!("wtime {hour} btime 20")),
    ] {
        let replies = pipe(format!(
            "setoption name UCI_Variant value {game}\nposition startpos moves {moves}\ngo {clocks}"
        ));
        assert_eq!((errors(&replies).len(), best_moves(&replies).len()), (0, 1));
    }
}

#[test]
fn pair_chess_gives_the_turn_to_each_partner() {
    let mut gui = Gui::new();
    gui.send("setoption name UCI_Variant value pair-chess");
    let mut turn =
        |moves: &str| gui.ask(&format!("position startpos moves {moves}\nstatus"), "status").remove(0);
    let turns =
        ["e4", "e4 e5", "e4 e5 d4", "e4 e5 d4 d5"].map(|moves| turn(moves).replace("status turn ", ""));
    assert_eq!(turns, ["b", "x", "c", "w"]);
}

/// The best move of each mode for Red on a board of 8 by 8, with Green out.
fn choices(board: &str, limits: &str) -> Vec<String> {
    let search = |mode| {
        let replies = pipe(format!(
            "setoption name UCI_Variant value space-square64-4p\nsetoption name SearchMode value {mode}\n\
             position fen {board} r - - 0 1 g\ngo {limits}"
        ));
        best_moves(&replies)[0].to_owned()
    };
    MODES.map(search).into()
}

#[test]
fn with_three_seats_an_even_trade_is_declined_and_the_leader_is_the_target() {
    let trade = choices("gK,5,wK,1/7,wR/8/8/7,rR/8/bR,7/bK,2,rK,4", "depth 3");
    assert!(!trade.contains(&"h4h7".into()), "{trade:?}");
    // Red may take a knight from either, but not from both. White has far more besides.
    assert_eq!(
        choices("gK,6,wK/2,wN,3,wN,wB/6,wB,wB/8/1,bN,rR,5/8/8/bK,6,rK", "depth 1 searchmoves c4b4 c4c7"),
        ["c4c7"; 4]
    );
}

#[test]
fn a_seat_that_faces_two_takes_a_draw_only_when_far_behind() {
    let shuffle = "Wb1Wc3 Bb1Bc3 Rb1Rc3 Wc3Wb1 Bc3Bb1 Rc3Rb1 ".repeat(2);
    let (before, drawing) = shuffle.trim().rsplit_once(' ').unwrap();
    let search = |fen: &str, limits: &str| {
        let replies = pipe(format!(
            "setoption name UCI_Variant value three-player\nposition fen {fen} moves {before}\ngo depth 4 {limits}"
        ));
        (best_moves(&replies)[0] == drawing, scored_infos(&replies).pop().unwrap())
    };
    let level = Position::start("three-player").unwrap().fen();
    assert!(!search(&level, "").0);
    let (is_drawn, info) = search(&level.replace("rQ", "1").replace("rB", "1"), "");
    assert!(is_drawn);
    assert_eq!(info.score, Some(Score::Centipawns(-300)));
    assert!(info.seats.iter().all(|share| (share - 1.0 / 3.0).abs() < 0.001), "{info:?}");
}

#[test]
fn in_free_for_all_points_outweigh_pieces() {
    let without_queen = Position::start("4pc-ffa").unwrap().fen().replacen("yQ", "1", 1);
    let shares = |net: &str, points: u32| {
        let fen = without_queen.replace("-0,0,0,0-0-", &format!("-0,0,{points},0-0-"));
        let replies = pipe(format!(
            "setoption name UCI_Variant value 4pc-ffa
setoption name EvalFile value {net}
position fen {fen}
go depth 4"
        ));
        scored_infos(&replies).pop().unwrap().seats
    };
    for net in ["none", "general"] {
        let [behind, ahead] = [0, 40].map(|points| shares(net, points));
        let beaten = |shares: Vec<f64>| shares.iter().filter(|&&share| share < shares[2]).count();
        assert_eq!([behind, ahead].map(beaten), [0, 3]);
    }
}

#[test]
fn a_seat_that_is_out_keeps_its_share_only_while_it_leads_and_all_of_it_once_out_of_reach() {
    let board = "x,x,x,8,x,x,x/x,x,x,8,x,x,x/x,x,x,8,x,x,x/14/14/14/13,gK/14/14/14/14/\
                 x,x,x,8,x,x,x/x,x,x,rQ,rQ,6,x,x,x/x,x,x,4,rK,3,x,x,x";
    let shares = |points: &str| {
        let fen = format!("R-0,1,1,0-0,0,0,0-0,0,0,0-{points}-0-{board}");
        let game = Position::start("4pc-ffa").unwrap().with_fen(&fen).unwrap();
        let limits = Limits { depth: Some(1), ..Limits::default() };
        Analyser::new(1, 1).unwrap().analyse(&game, &limits).lines.remove(0).shares
    };
    // Red can yet score 20, for the mate.
    let [near, far] = ["30,35,5,0", "30,65,5,0"].map(shares);
    assert!(near[0] > 0.6 && near[1] > 0.0 && far[1] > 0.99, "{near:?} {far:?}");
    assert!(near[2] + far[2] <= 0.0, "{near:?} {far:?}");
}

#[test]
fn a_team_finds_a_mate_that_takes_both_partners() {
    let board = "x,x,x,3,yK,4,x,x,x/x,x,x,8,x,x,x/x,x,x,8,x,x,x/4,yR,9/14/14/13,gK/14/3,rR,10/14/bK,13/\
                 x,x,x,8,x,x,x/x,x,x,8,x,x,x/x,x,x,4,rK,3,x,x,x";
    let fen = format!("R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-{board}");
    let replies = pipe(format!("setoption name UCI_Variant value 4pc-teams\nposition fen {fen}\ngo mate 5"));
    let info = scored_infos(&replies).pop().unwrap();
    let mut end = Position::start("4pc-teams").unwrap().with_fen(&fen).unwrap();
    info.pv.iter().for_each(|text| end.play_text(text).unwrap());
    assert!(matches!(info.score, Some(Score::Mate(1..=5))), "{info:?}");
    assert_eq!(end.outcome().unwrap().scores, [1.0, 0.0, 1.0, 0.0]);
}

#[test]
fn the_scripts_of_4pchess_get_replies_in_their_dialect() {
    let start = Position::start("4pc-teams").unwrap().fen();
    let replies = pipe(format!(
        "setoption name threads value 1\nsetoption name engine_team value blue_green\n\
         position fen {start} moves h2-h3\nget_num_legal_moves\ngo moves_to_go 9 depth 1 searchmoves b7-c7"
    ));
    assert_eq!(replies[0], "info string n_legal 20");
    assert!(replies[1].starts_with("info depth 1 time ") && replies[1].contains(" pv b7-c7 "), "{replies:?}");
    assert_eq!(replies.last().unwrap(), "bestmove b7-c7");

    let lost = start.replacen("R-0,0", "R-0,1", 1);
    assert_eq!(pipe(format!("position fen {lost}\ngo depth 1")), ["info string Game completed. RY won."]);
    // After a greeting, FEN4 still picks the game, but the replies stay UCI.
    assert_eq!(
        best_moves(&pipe(format!("uci\nposition fen {start}\ngo depth 1 searchmoves h2-h3"))),
        ["h2h3"]
    );
}

#[test]
fn a_seat_claims_the_win_once_one_rival_is_left_and_it_leads_by_more_than_a_mate() {
    let start = Position::start("4pc-ffa").unwrap();
    let choice = |out: &str, points: &str, limit: &str| {
        let fen = start.fen().replace("-0,0,0,0-0-", &format!("-{points}-0-"));
        let replies = pipe(format!(
            "setoption name UCI_Variant value 4pc-ffa\nposition fen {fen} moves {out}\ngo {limit}"
        ));
        best_moves(&replies)[0] == "resign:r"
    };
    let (duel, timed) = ("resign:b resign:y", "movetime 1");
    assert!(choice(duel, "31,0,0,10", timed));
    assert!(!choice(duel, "30,0,0,10", timed));
    assert!(!choice(duel, "31,40,0,10", timed));
    assert!(!choice("resign:b", "90,0,0,10", timed));
    assert!(!choice(duel, "31,0,0,10", "depth 1"));
}

#[test]
fn playouts_beat_seats_that_look_one_move_ahead() {
    let start = Position::start("space-hex61-3p").unwrap();
    let wins = |ours: usize| {
        let (mut game, mut analysers) = (start.clone(), [0; 3].map(|_| Analyser::new(1, 1).unwrap()));
        while game.outcome().is_none() {
            let seat = game.player().index();
            let depth = (seat != ours).then_some(1);
            let analysis =
                analysers[seat].analyse(&game, &Limits { depth, nodes: Some(3000), ..Limits::default() });
            assert!(analysis.nodes <= 3000);
            game.play(analysis.best_move().unwrap()).unwrap();
        }
        game.outcome().unwrap().scores[ours] > 0.99
    };
    assert!((0..3).filter(|&seat| wins(seat)).count() >= 2);
}

#[test]
fn playouts_rank_as_many_lines_as_are_asked_for() {
    let start = Position::start("space-square64-4p").unwrap();
    let lines = |mode| {
        let limits = Limits { depth: Some(3), lines: 6, mode, ..Limits::default() };
        Analyser::new(1, 1).unwrap().analyse(&start, &limits).lines
    };
    let played_out = lines(Mode::Auto);
    assert_eq!(played_out.len(), 6);
    assert!(played_out.is_sorted_by(|a, b| {
        matches!((a.score, b.score), (anyboard::Score::Centipawns(a), anyboard::Score::Centipawns(b)) if a >= b)
    }));
    assert_eq!(played_out, lines(Mode::Auto));
    assert_ne!(played_out, lines(Mode::BestReply));
}

#[test]
fn a_lead_counts_only_if_it_can_mate() {
    let share = |piece: &str| {
        let fen = format!("gK,6,wK/8/8/8/8/2,{piece},5/8/bK,3,rK,3 r - - 0 1 gb");
        let game = Position::start("space-square64-4p").unwrap().with_fen(&fen).unwrap();
        let limits = Limits { depth: Some(2), ..Limits::default() };
        Analyser::new(1, 1).unwrap().analyse(&game, &limits).lines[0].shares[0]
    };
    assert!((share("rN") - 0.5).abs() < 0.1, "{}", share("rN"));
    assert!(share("rQ") > 0.7, "{}", share("rQ"));
}

#[test]
fn a_lead_counts_less_as_the_fifty_moves_run_out() {
    let share = |quiet_plies: u32| {
        let fen = format!("gK,6,wK/8/8/8/8/2,rR,5/8/bK,3,rK,3 r - - {quiet_plies} 60 gb");
        let game = Position::start("space-square64-4p").unwrap().with_fen(&fen).unwrap();
        let limits = Limits { depth: Some(1), ..Limits::default() };
        Analyser::new(1, 1).unwrap().analyse(&game, &limits).lines[0].shares[0]
    };
    assert!(share(0) > share(90) + 0.1 && share(90) > 0.5, "{} {}", share(0), share(90));
}
