//! Resignations, flags and agreed draws.

use anyboard::Position;

fn after(game: &str, fen: &str, moves: &str) -> Position {
    let mut position = Position::start(game).unwrap();
    if !fen.is_empty() {
        position = position.with_fen(fen).unwrap();
    }
    moves.split_whitespace().for_each(|text| position.play_text(text).unwrap());
    position
}

#[track_caller]
fn assert_ends(position: &Position, scores: &[f64], reason: &str) {
    let outcome = position.outcome().unwrap();
    assert_eq!((&outcome.scores[..], &*outcome.reason), (scores, reason), "{}", position.fen());
}

/// The verdicts for chess are those of python-chess's `has_insufficient_material`.
#[test]
fn a_flag_is_a_draw_if_the_other_side_cannot_win() {
    for (game, fen, is_drawn) in [
        ("chess", "7k/8/8/8/8/8/8/R3K3 w - - 0 1", true),
        ("chess", "7k/7p/8/8/8/8/8/R3K3 w - - 0 1", false),
        ("chess", "6nk/8/8/8/8/8/8/1Q2K3 w - - 0 1", true),
        ("chess", "6nk/8/8/8/8/8/8/R3K3 w - - 0 1", false),
        ("chess", "6nk/8/8/8/8/8/8/1B2K3 w - - 0 1", false),
        ("chess", "6nk/8/8/8/8/8/P7/4K3 w - - 0 1", false),
        ("chess", "5nnk/8/8/8/8/8/8/1Q2K3 w - - 0 1", false),
        ("chess", "6bk/8/8/8/8/8/8/RQ2K3 w - - 0 1", true),
        ("chess", "4b1bk/8/8/8/8/8/8/RB2K3 w - - 0 1", true),
        ("chess", "6bk/8/8/8/8/8/8/R1B1K3 w - - 0 1", false),
        ("chess", "6bk/8/8/8/8/8/8/N3K3 w - - 0 1", false),
        ("capablanca", "9k/10/10/10/10/10/10/R4K4 w - - 0 1", true),
        ("makruk", "7k/8/8/8/8/8/8/R3K3 w - - 0 1", true),
        ("space-hex91", "k/3/5/7/9/11/11/11/11/11/3R1K5 w - - 0 1", true),
        // Pieces that no list of dead material has.
        ("shako", "k9/10/10/10/10/10/10/10/c9/1R3K4 w - - 0 1", false),
        ("shako", "kc8/10/10/10/10/10/10/10/10/5K4 w - - 0 1", true),
        ("shako", "ke8/10/10/10/10/10/10/10/10/5K4 w - - 0 1", true),
        ("shako", "kee7/10/10/10/10/10/10/10/10/5K4 w - - 0 1", false),
        // A lone king may capture and drop, or win by stalemate.
        ("crazyhouse", "7k/8/8/8/8/8/8/R3K3[] w - - 0 1", false),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 1", false),
    ] {
        let (scores, reason) =
            if is_drawn { ([0.5, 0.5], "time-insufficient-material") } else { ([0.0, 1.0], "time") };
        assert_ends(&after(game, fen, "time:w"), &scores, reason);
        assert_ends(&after(game, fen, "resign:w"), &[0.0, 1.0], "resignation");
    }
}

#[test]
fn seats_are_ranked_as_their_game_says() {
    let board = Position::start("4pc-ffa").unwrap().fen().replace("1,1,1,1-0,0,0,0-0", "1,1,1,1-7,5,1,30-0");
    assert_ends(&after("4pc-ffa", &board, "resign:g time:r forfeit:y"), &[7.0, 5.0, 1.0, 30.0], "forfeit");
    assert_ends(&after("4pc-ffa", &board, "time:b draw:agreed"), &[17.0, 5.0, 11.0, 40.0], "agreement");
    assert_ends(&after("4pc-ffa", "", "resign:g time:r resign:y"), &[0.0, 20.0, 0.0, 0.0], "resignation");
    assert_ends(&after("space-hex61-3p", "", "resign:w time:r"), &[0.5, 0.0, 1.0], "time");
    assert_ends(&after("three-player", "", "resign:b We2We4 resign:w"), &[0.0, 0.0, 1.0], "resignation");
    assert_ends(&after("three-player", "", "resign:b draw:agreed"), &[0.5, 0.0, 0.5], "agreement");
    assert_eq!(after("three-player", "", "resign:b We2We4 resign:w").places().unwrap(), [2, 3, 1]);
    assert_ends(&after("4pc-teams", "", "resign:g"), &[1.0, 0.0, 1.0, 0.0], "resignation");
    let sky = after("astronomical:rounds=1", "", "resign:j @1 @1 @1 @1 @1 @1 @1").outcome().unwrap().scores;
    assert_eq!(sky.iter().filter(|&&score| score <= sky[5]).count(), 1);
}

#[test]
fn a_claim_is_refused_with_its_cause() {
    for (moves, text, cause) in [
        ("", "resign:x", "no seat has that letter"),
        ("resign:b", "time:b", "out already"),
        ("draw:agreed", "resign:w", "the game is over"),
        ("draw:agreed", "We2We4", "the game is over"),
    ] {
        let message = after("three-player", "", moves).read_move(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn in_every_game_seats_leave_until_it_ends_and_all_can_be_undone() {
    let mut random = fastrand::Rng::with_seed(16);
    for game in anyboard::games() {
        let (mut position, mut fens) = (Position::start(game).unwrap(), Vec::new());
        while position.outcome().is_none() {
            fens.push(position.fen());
            let claim = |letter| position.read_move(&format!("time:{letter}")).ok();
            let claims: Vec<_> = ('a'..='z').filter_map(claim).collect();
            assert!(!claims.is_empty(), "{game}");
            let moves = if random.u8(..8) == 0 { claims } else { position.legal_moves() };
            let mv = random.choice(moves).unwrap();
            assert_eq!(position.read_move(&position.san(mv).unwrap()), Ok(mv));
            position.play(mv).unwrap();
            if position.outcome().is_none() {
                let again = position.with_fen(&position.fen()).unwrap();
                assert_eq!(
                    (again.fen(), again.legal_moves()),
                    (position.fen(), position.legal_moves()),
                    "{game}"
                );
            }
        }
        while let Some(fen) = fens.pop() {
            assert!(position.undo() && position.fen() == fen && position.outcome().is_none(), "{game}");
        }
        assert!(!position.undo());
    }
}
