//! The rules on check and captures, and the ways to win without mate.

use anyboard::{Analyser, Limits, Position};
use fastrand::Rng;

use crate::{after, ending, extended, move_texts, position};

fn on_hexagons(keys: &str) -> Position {
    extended("glinski", keys).unwrap()
}

fn board(position: &Position) -> String {
    position.fen().split(' ').next().unwrap().into()
}

/// Walks a game with a rule beside one without it, and gives `check` both positions.
fn walk(with: &Position, without: &Position, mut check: impl FnMut(&Position, &Position)) {
    let mut random = Rng::with_seed(18);
    for _ in 0..4 {
        let (mut with, mut without) = (with.clone(), without.clone());
        for _ in 0..90 {
            if with.outcome().is_some() || without.outcome().is_some() {
                break;
            }
            check(&with, &without);
            let text = random.choice(move_texts(&with)).unwrap();
            (with, without) = (after(with, &text), after(without, &text));
            assert_eq!(board(&with), board(&without), "{text}");
        }
    }
}

/// The moves whose notation passes a test.
fn moves_written(position: &Position, test: impl Fn(&str) -> bool) -> Vec<String> {
    let mut texts = move_texts(position);
    texts.retain(|text| test(&position.san(position.read_move(text).unwrap()).unwrap()));
    texts
}

#[test]
fn a_guarded_king_has_the_moves_of_an_ordinary_one() {
    walk(&on_hexagons("check = 'none'\nguard = { pieces = ['K'] }"), &on_hexagons(""), |with, without| {
        assert_eq!(move_texts(with), move_texts(without), "{with:?}");
    });
}

#[test]
fn forced_captures_leave_only_captures() {
    walk(&on_hexagons("captures = { forced = true }"), &on_hexagons(""), |with, without| {
        let captures = moves_written(without, |san| san.contains('x'));
        assert_eq!(move_texts(with), if captures.is_empty() { move_texts(without) } else { captures });
    });
}

#[test]
fn forbidden_checks_leave_all_other_moves() {
    walk(&on_hexagons("check = 'forbidden'"), &on_hexagons(""), |with, without| {
        assert_eq!(move_texts(with), moves_written(without, |san| !san.ends_with(['+', '#'])), "{with:?}");
    });
}

#[test]
fn atomic_on_hexagons_refuses_only_moves_that_lose_the_king() {
    let blast = "check = 'none'\ncaptures = { blast = { spares = 'P' } }\nendings = { extinction = { pieces = ['K'] } }";
    let mut refused = 0;
    walk(&on_hexagons("rules-of = 'atomic'"), &on_hexagons(blast), |with, without| {
        let king = if with.fen().contains(" w ") { 'K' } else { 'k' };
        let (legal, is_lost) = (move_texts(with), |position: &Position| !board(position).contains(king));
        for text in move_texts(without) {
            let next = after(without.clone(), &text);
            if legal.contains(&text) {
                assert!(!is_lost(&next), "{text} in {with:?}");
            } else {
                let replies = move_texts(&next);
                let can_fall = replies.iter().any(|reply| is_lost(&after(next.clone(), reply)));
                assert!(is_lost(&next) || can_fall, "{text} in {with:?}");
                refused += 1;
            }
        }
    });
    assert!(refused > 20, "{refused}");
}

/// The results are those of python-chess and Fairy-Stockfish.
#[test]
fn ways_to_win() {
    let janggi = &*Position::start("janggi").unwrap().fen();
    for (game, fen, moves, expected) in [
        ("atomic", "4k3/3p4/8/8/8/8/8/K2Q4 w", "d1d7", "[1.0, 0.0] extinction"),
        ("antichess", "8/8/8/8/8/8/r7/K7 w", "a1a2", "[0.0, 1.0] extinction"),
        ("antichess", "8/8/8/8/p7/8/P7/8 b", "a4a3", "[1.0, 0.0] stalemate"),
        ("horde", "k7/P7/8/8/8/8/8/8 b", "a8a7", "[0.0, 1.0] extinction"),
        ("kingofthehill", "k7/8/8/8/8/4K3/8/8 w", "e3e4", "[1.0, 0.0] goal"),
        ("racingkings", "8/7K/8/k7/8/8/8/8 w", "h7h8", "[1.0, 0.0] goal"),
        ("racingkings", "8/k6K/8/8/8/8/8/8 w", "h7h8", "none"),
        ("racingkings", "8/k6K/8/8/8/8/8/8 w", "h7h8 a7a8", "[0.5, 0.5] goal"),
        ("racingkings", "8/k6K/8/8/8/8/8/8 w", "h7h8 a7a6", "[1.0, 0.0] goal"),
        ("extinction", "rnbqkbnr/p7/8/8/8/8/P7/RNBQKBNR w", "d1d8", "[1.0, 0.0] extinction"),
        ("karouk", "4k3/8/8/8/8/8/8/R2K4 w - - 1+1 0 1", "a1a8", "[1.0, 0.0] checks"),
        ("duck", "4k3/8/8/8/8/8/8/K3R3 w", "e1e8,e8a4", "[1.0, 0.0] extinction"),
        ("sittuyin", "7k/5K1p/7P/8/8/8/8/5R2[] w - - 0 1", "f1g1", "[0.5, 0.5] stalemate"),
        ("janggimodern", janggi, "a1a2 e9e9 a2a1 a10a9 a1a2 e9e9 a2a1 a9a8", "none"),
        ("janggimodern", janggi, "a1a2 e9e9 a2a1 a10a9 a1a2 e9e9 a2a1 a9a8 a1a2", "[0.0, 1.0] shuttling"),
        ("misere", "7k/8/5KQ1/8/8/8/8/8 w", "g6g7", "[0.0, 1.0] checkmate"),
    ] {
        assert_eq!(ending(&after(position(game, fen), moves)), expected, "{game} {fen} {moves}");
    }
}

#[test]
fn a_pawn_takes_a_sergeant_en_passant() {
    let end = after(position("wolf", "7k/8/8/8/8/8/1p6/8/2S5/K7 w"), "c2c4 b4c3");
    assert_eq!(board(&end), "7k/8/8/8/8/8/8/2p5/8/K7");
}

#[test]
fn rules_that_cannot_go_together_are_refused() {
    for (keys, expected) in [
        ("captures = { blast = {} }", "a blast needs `check = \"none\"`"),
        ("check = 'none'\nendings = { checks = 3 }", "it needs a `guard`"),
        ("check = 'none'\nendings = { bare-king = 'loss' }", "this rule needs a king"),
        ("walls = { placed = 'duck' }", "a duck needs `check"),
        ("walls = { placed = 'edge' }\ndrops = { pieces = 'N' }", "it cannot go with `drops`"),
        ("captures = { petrify = 'Q' }", "it needs `walls = {}`"),
        ("gates = { zone = 'first-rank', entry = 'only' }", "it needs the hands of `drops`"),
        ("zones = { all = 'a1-h8' }\ngates = { zone = 'all' }", "each on another file"),
        ("endings = { castling = 'x' }", "one of `castling.wings`"),
        ("endings = { connection = {} }", "it needs a `row`"),
        ("stones = {}", "has one plain piece"),
        ("rules-of = 'atomik'", "did you mean atomic?"),
        ("endings = { extinction = { pieces = [''] } }", "a group has no piece"),
    ] {
        let error = extended("chess", keys).unwrap_err().to_string();
        assert!(error.contains(expected) && error.contains("game.toml"), "{error}");
    }
}

/// Without the rule, a move is marked for a king that it newly checks.
#[test]
fn three_seats_count_the_checks_that_notation_marks() {
    let (mut random, mut wins) = (Rng::with_seed(3), 0);
    for _ in 0..6 {
        let mut with = extended("space-hex91-3p", "rules-of = '3check'").unwrap();
        let (mut without, mut given) = (Position::start("space-hex91-3p").unwrap(), [0; 3]);
        while !given.contains(&3) && without.outcome().is_none() {
            assert_eq!((ending(&with), move_texts(&with)), ("none".into(), move_texts(&without)), "{with:?}");
            let checks = moves_written(&without, |san| san.ends_with(['+', '#']));
            given[without.player().index()] += u8::from(!checks.is_empty());
            let text = checks.first().cloned().or_else(|| random.choice(move_texts(&without))).unwrap();
            (with, without) = (after(with, &text), after(without, &text));
            assert_eq!(with.with_fen(&with.fen()).unwrap().key(), with.key(), "{with:?}");
        }
        if given.contains(&3) {
            assert_eq!(ending(&with), format!("{:?} checks", given.map(|it| f64::from(it == 3))));
            assert_eq!(ending(&with.with_fen(&with.fen()).unwrap()), ending(&with));
            wins += 1;
        }
    }
    assert!(wins > 3, "{wins}");
}

#[test]
fn the_first_of_three_kings_on_the_hill_wins() {
    let keys = "zones = { hill = 'f6' }\nendings = { goal = { zone = 'hill', pieces = 'K' } }";
    let two_steps_away = "1/3/5/7/9/bK,9,wK/11/11/5,rK,5/11/11 r";
    let mut position = extended("space-hex91-3p", keys).unwrap().with_fen(two_steps_away).unwrap();
    let (mut analyser, limits) =
        (Analyser::new(1, 1).unwrap(), Limits { depth: Some(10), ..Limits::default() });
    for _ in 0..4 {
        position.play(analyser.analyse(&position, &limits).best_move().unwrap()).unwrap();
    }
    assert_eq!(ending(&position), "[1.0, 0.0, 0.0] goal");
}

#[test]
fn what_cannot_mate_is_not_dead_where_it_wins_otherwise() {
    for (keys, expected) in [
        ("", "[0.5, 0.5] insufficient-material"),
        ("endings = { checks = 3 }", "none"),
        ("rules-of = 'antichess'", "none"),
    ] {
        assert_eq!(
            ending(&extended("chess", keys).unwrap().with_fen("k7/8/8/8/8/8/8/KN6 w").unwrap()),
            expected,
            "{keys}"
        );
    }
}
