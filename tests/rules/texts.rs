//! In every game, shipped or invented, each move has a text of its own in each notation, and each position too.

use std::collections::BTreeSet;

use anyboard::Position;
use fastrand::Rng;

use crate::invented::invent;
use crate::{load, move_texts};

/// Ends that no position shows, and that only the moves before it do.
const BY_HISTORY: [&str; 4] = ["repetition", "perpetual-check", "perpetual-chase", "all-passed"];

/// Texts that read back as their moves are all different.
fn check_moves(position: &Position) -> Result<(), String> {
    let moves = position.legal_moves();
    for (i, &mv) in moves.iter().enumerate() {
        let texts = [position.move_text(mv), position.san(mv)].map(Option::unwrap_or_default);
        if moves[..i].contains(&mv) {
            return Err(format!("{texts:?} is there twice"));
        }
        if let Some(text) = texts.iter().find(|text| position.read_move(text) != Ok(mv)) {
            let read = position.read_move(text).map(|other| position.move_text(other));
            return Err(format!("{text} of {texts:?} reads as {read:?}"));
        }
    }
    Ok(())
}

fn check_fen(position: &Position, has_two_seats: bool) -> Result<(), String> {
    let fresh = position.with_fen(&position.fen()).map_err(|error| error.to_string())?;
    let is_told = |reason: &str| !BY_HISTORY.contains(&reason) || reason == "all-passed" && has_two_seats;
    let outcome = position.outcome();
    let [ours, theirs] = [position, &fresh].map(|it| BTreeSet::from_iter(move_texts(it)));
    if fresh.fen() != position.fen() || ours != theirs {
        return Err(format!("it reads as {fresh:?}, and the moves differ in {:?}", &ours ^ &theirs));
    }
    if outcome.as_ref().is_none_or(|it| is_told(&it.reason)) && fresh.outcome() != outcome {
        return Err(format!("it reads with {:?} for {outcome:?}", fresh.outcome()));
    }
    Ok(())
}

/// Checks every position of a random game, and the moves of every `nth`.
fn check_a_game(start: &Position, plies: usize, nth: usize, random: &mut Rng) -> Result<(), String> {
    let mut position = start.clone();
    for ply in 0..plies {
        let moves = if ply % nth == nth - 1 { check_moves(&position) } else { Ok(()) };
        let checked = moves.and_then(|()| check_fen(&position, !start.fen().contains(',')));
        checked.map_err(|cause| format!("{position:?}: {cause}"))?;
        let Some(mv) = random.choice(position.legal_moves()).filter(|_| position.outcome().is_none()) else {
            break;
        };
        position.play(mv).unwrap();
    }
    Ok(())
}

#[test]
fn moves_and_positions_read_back_in_every_shipped_game() {
    for (seed, game) in (0..).zip(anyboard::games()) {
        let checked = check_a_game(&Position::start(game).unwrap(), 160, 32, &mut Rng::with_seed(seed));
        assert_eq!(checked, Ok(()));
    }
}

/// `INVENTED_GAMES=5000` tries more.
#[test]
fn moves_and_positions_read_back_in_invented_games() {
    let count = std::env::var("INVENTED_GAMES").map_or(200, |text| text.parse().unwrap());
    let (mut loaded, mut faults) = (0, Vec::new());
    for seed in 0..count {
        let mut random = Rng::with_seed(seed);
        let text = invent(&mut random);
        let Ok(start) = load("invented.toml", &text) else { continue };
        let fault = check_a_game(&start, 60, 2, &mut random).err();
        faults.extend(fault.map(|cause| format!("seed {seed}: {cause}\n{text}")));
        loaded += 1;
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(loaded > count / 3, "only {loaded} of {count} load");
}

#[test]
fn a_board_alone_is_a_position_with_the_first_seat_to_move() {
    for game in anyboard::games() {
        let (start, fen) = Position::start(game).map(|start| (start.clone(), start.fen())).unwrap();
        if fen.contains("[K") {
            continue; // Its kings start in the hands.
        }
        let board =
            if fen.contains(' ') { fen.split([' ', '[']).next() } else { fen.rsplit('-').next() }.unwrap();
        let bare = start.with_fen(board).unwrap_or_else(|error| panic!("{game}: {error}"));
        assert!(bare.fen().contains(board), "{bare:?}");
        // It lacks the castlings.
        assert!(move_texts(&bare).iter().all(|text| move_texts(&start).contains(text)), "{bare:?}");
        assert_eq!(bare.outcome(), start.outcome(), "{bare:?}");
    }
}

/// The Python package keeps such texts.
#[test]
fn a_fixed_text_is_the_same_wherever_its_move_is_legal() {
    let (mut random, mut seen_again) = (fastrand::Rng::with_seed(1), 0);
    for game in anyboard::games() {
        let (mut position, mut known) = (Position::start(game).unwrap(), std::collections::HashMap::new());
        for _ in 0..120 {
            let moves = position.legal_moves();
            for &mv in moves.iter().take(300) {
                let is_fixed = position.has_fixed_text(mv);
                let text = is_fixed.then(|| position.text_of(mv));
                let earlier = known.insert(mv, text.clone());
                seen_again += usize::from(is_fixed && earlier.is_some());
                assert!(earlier.is_none_or(|earlier| earlier == text), "{game} {} {text:?}", position.fen());
            }
            let Some(mv) = random.choice(moves) else { break };
            position.play(mv).unwrap();
        }
    }
    assert!(seen_again > 100_000);
}
