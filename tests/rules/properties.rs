//! What must hold in every position of every game, tried along seeded random games.

use std::collections::HashSet;

use anyboard::Position;
use fastrand::Rng;

use crate::move_texts;
use crate::plain::Plain;
use crate::strewn::strewn;

/// The position under the plain rules, if the game has them.
fn plain(game: &str, position: &Position) -> Option<Plain> {
    Plain::knows(game).then(|| Plain::new(if game == "pair-chess" { "chess" } else { game }, &position.fen()))
}

/// Strewn pieces where the plain rules can judge them, and else a position from a random game.
fn unusual(game: &str, start: &Position, random: &mut Rng) -> Position {
    if Plain::knows(game) {
        return strewn(game, start, random);
    }
    let mut position = start.clone();
    for _ in 0..random.usize(..150) {
        let Some(mv) = random.choice(position.legal_moves()) else { break };
        position.play(mv).unwrap();
    }
    position
}

fn has_two_armies(position: &Position) -> bool {
    !position.fen().contains(',')
}

/// Plays random moves and takes them back. Any plain implementation must agree all the way.
fn compare_along_a_game(game: &str, mut position: Position, plies: usize, random: &mut Rng) {
    let mut plain = plain(game, &position);
    let (mut earlier, mut checks) = (Vec::new(), [false; 2]);
    for _ in 0..plies {
        let (fen, texts) = (position.fen(), move_texts(&position));
        if let Some(plain) = &plain {
            assert_eq!(fen, plain.fen(), "{game}");
            assert_eq!(texts, plain.moves(), "{game} {fen}");
        }
        assert_eq!(position.perft(1).unwrap(), texts.len() as u64, "{game} {fen}");
        let fresh = position.with_fen(&fen).unwrap();
        assert_eq!(fresh.fen(), fen);
        assert_eq!(move_texts(&fresh), texts, "{game} {fen}");
        // Position text leaves out a run of checks in shatar that can come to nothing.
        if !(game == "shatar" && checks.contains(&true)) {
            assert_eq!(fresh.key(), position.key(), "{game} {fen}");
        }

        let Some(text) = random.choice(&texts) else {
            let reason = position.outcome().unwrap().reason;
            if let Some(plain) = plain.filter(|_| has_two_armies(&position)) {
                assert_eq!(reason, if plain.in_check() { "checkmate" } else { "stalemate" });
            }
            break;
        };
        let mv = position.read_move(text).unwrap();
        let san = position.san(mv).unwrap();
        assert_eq!(position.move_text(mv).as_ref(), Some(text), "{game} {fen}");
        assert_eq!(position.read_move(&san), Ok(mv), "{game} {fen} {san}");

        checks = [checks[1], san.ends_with(['+', '#'])];
        earlier.push((position.key(), fen, texts.clone()));
        position.play(mv).unwrap();
        plain = plain.map(|plain| plain.play(text));
        if let Some(plain) = plain.as_ref().filter(|_| has_two_armies(&position)) {
            assert_eq!(san.ends_with(['+', '#']), plain.in_check(), "{game} {san}");
        }
    }
    while let Some(expected) = earlier.pop() {
        assert!(position.undo());
        assert_eq!((position.key(), position.fen(), move_texts(&position)), expected);
    }
    assert!(!position.undo());
}

#[test]
fn games_from_the_start_are_consistent_and_agree_with_any_plain_rules() {
    for (seed, game) in (0..).zip(anyboard::games()) {
        let (start, mut random) = (Position::start(game).unwrap(), Rng::with_seed(seed));
        for _ in 0..=usize::from(!Plain::knows(game)) {
            compare_along_a_game(game, start.clone(), 200, &mut random);
        }
    }
}

#[test]
fn games_from_strewn_pieces_agree_with_the_plain_rules() {
    for (seed, game) in (0..).zip(anyboard::games().into_iter().filter(|game| Plain::knows(game))) {
        let (start, mut random) = (Position::start(game).unwrap(), Rng::with_seed(seed));
        for _ in 0..30 {
            compare_along_a_game(game, strewn(game, &start, &mut random), 8, &mut random);
        }
        // Long enough for seats to fall.
        for _ in 0..if has_two_armies(&start) { 0 } else { 4 } {
            compare_along_a_game(game, strewn(game, &start, &mut random), 150, &mut random);
        }
    }
}

#[test]
fn no_two_moves_share_a_text_or_a_result() {
    for (seed, game) in (0..).zip(anyboard::games()) {
        let (start, mut random) = (Position::start(game).unwrap(), Rng::with_seed(seed));
        for _ in 0..10 {
            let mut position = unusual(game, &start, &mut random);
            let (mut sans, mut fens, mut keys) = (HashSet::new(), HashSet::new(), HashSet::new());
            for mv in position.legal_moves() {
                assert!(sans.insert(position.san(mv)), "{position:?} {:?}", position.san(mv));
                position.play(mv).unwrap();
                assert_eq!(fens.insert(position.fen()), keys.insert(position.key()), "{position:?}");
                position.undo();
            }
        }
    }
}

#[test]
fn mangled_text_is_refused_or_read_whole() {
    const LITTER: &[&str] = &[
        "",
        "/",
        " ",
        "9",
        "0",
        "-",
        "K",
        "k",
        "p",
        "G",
        "w",
        "b",
        "e3",
        "a2a4",
        "é",
        ",",
        "99999999999999999999",
    ];
    let mangle = |text: &str, random: &mut Rng| {
        let start = random.usize(..text.len());
        let end = (start + random.usize(..3)).min(text.len());
        [&text[..start], random.choice(LITTER).unwrap(), &text[end..]].concat()
    };
    for (seed, game) in (0..).zip(anyboard::games()) {
        let (start, mut random) = (Position::start(game).unwrap(), Rng::with_seed(seed));
        let mut accepted = 0;
        for _ in 0..400 {
            let Ok(position) = start.with_fen(&mangle(&start.fen(), &mut random)) else { continue };
            let texts = move_texts(&position);
            assert_eq!(start.with_fen(&position.fen()).unwrap().key(), position.key(), "{position:?}");
            if let Some(plain) = plain(game, &position) {
                assert_eq!(texts, plain.moves(), "{position:?}");
            }
            if let Some(Ok(mv)) =
                random.choice(&texts).map(|text| position.read_move(&mangle(text, &mut random)))
            {
                assert!(position.legal_moves().contains(&mv));
            }
            accepted += 1;
        }
        assert!((1..400).contains(&accepted), "{game}");
    }
}
