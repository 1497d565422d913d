//! The derived evaluation against what is known of chess, and exchanges against a plain search.

use anyboard_chess::eval::Derived;
use anyboard_chess::{ChessMove, Paired, Position};
use anyboard_core::board::Cell;
use anyboard_core::cpu::Cpu;
use anyboard_core::game::{Game, Move, Play, Stage};
use anyboard_eval::{Evaluator, FULL_PHASE, Tuning};
use anyboard_library::catalogue::chess as catalogue;
use fastrand::Rng;

use super::downcast::with_two_player;

fn chess() -> Position<1> {
    catalogue::load("chess", Cpu::best()).unwrap().downcast_ref().cloned().unwrap()
}

fn random_game<G: Game>(start: &G, seed: u64) -> impl Iterator<Item = G> {
    let mut random = Rng::with_seed(seed);
    let after_random_move = move |game: &G| {
        let mut next = game.clone();
        next.make(random.choice(game.legal_moves())?);
        Some(next)
    };
    std::iter::successors(Some(start.clone()), after_random_move).take(150)
}

#[test]
fn chess_pieces_get_their_known_values() {
    let start = chess();
    let tables = Derived::new(&start).tables;
    for (letter, known) in [('P', 100), ('N', 325), ('B', 335), ('R', 510), ('Q', 975)] {
        let worth = tables.kinds[start.description().find_kind(&letter.to_string()).unwrap()].worth;
        assert!((worth - known).abs() * 100 <= known * 12, "{letter} is worth {worth}");
    }
}

#[test]
fn a_glance_at_all_moves_finds_the_exposure_that_each_has() {
    for name in ["chess", "xiangqi", "janggi", "shogi", "space-radial61", "space-triangle64", "berolina"] {
        let mut seen = [false; 4];
        with_two_player!(&*catalogue::load(name, Cpu::best()).unwrap(), start => {
            let evaluator = Derived::new(start);
            for position in random_game(start, 1) {
                let (glance, mut moves) = (evaluator.glance(&position), Vec::new());
                position.generate(Stage::Quiet, &mut moves);
                for mv in moves {
                    let exposure = evaluator.exposure(&position, mv);
                    assert_eq!(glance(mv).exposure, exposure, "{} in {position:?}", position.move_text(mv));
                    seen[exposure] = true;
                }
            }
        });
        assert_eq!(seen, [true; 4], "{name}");
    }
}

#[test]
fn a_game_has_an_ending_unless_captures_go_to_the_hand() {
    for (name, has_ending) in
        [("pocketknight", true), ("placement", true), ("seirawan", true), ("crazyhouse", false)]
    {
        let phases = with_two_player!(&*catalogue::load(name, Cpu::best()).unwrap(), start => {
            let ending = start.with_fen("4k3/7p/8/8/8/8/P7/R3K3[] w - - 0 50").unwrap();
            [start, &ending].map(|position| Derived::new(start).trace(position).unwrap().phase)
        });
        let [first, last] = phases.unwrap();
        assert_eq!((first, last < FULL_PHASE / 4), (FULL_PHASE, has_ending), "{name}");
    }
}

#[test]
fn a_king_that_may_be_lost_is_worth_a_piece() {
    let lead = with_two_player!(&*catalogue::load("kinglet", Cpu::best()).unwrap(), start => {
        let score = |fen| Derived::new(start).evaluate(&start.with_fen(fen).unwrap());
        score("8/pp6/8/8/8/8/PP6/4K3 w") - score("4k3/pp6/8/8/8/8/PP6/4K3 w")
    });
    assert!(lead > Some(200), "{lead:?}");
}

#[test]
fn every_start_of_equal_armies_is_level() {
    let mut uneven = Vec::new();
    // Its armies start side by side, but face as in chess.
    let names = catalogue::names().into_iter().filter(|&name| name != "racingkings");
    // A net tells a king's left from its right, and mirrored armies differ in that if it is on the middle file.
    let by_net = ["gothic", "placement", "sittuyin", "amazons", "breakthrough", "clobber", "joust"];
    for (name, is_general) in names.map(|name| (name, false)).chain(by_net.map(|name| (name, true))) {
        with_two_player!(&*catalogue::load(name, Cpu::best()).unwrap(), start => {
            let mut evaluator = Derived::tuned(start, Tuning { is_general, ..Tuning::USUAL });
            let black_first = start.with_fen(&start.fen().replacen(" w ", " b ", 1)).unwrap();
            let (white, black) = (evaluator.evaluate(start), evaluator.evaluate(&black_first));
            let board = start.fen().split(' ').next().unwrap().to_owned();
            let count = |letter: char| board.matches(letter).count();
            let are_equal = board.chars().all(|it| count(it.to_ascii_lowercase()) == count(it.to_ascii_uppercase()));
            // The evaluation sees the threats of only so many pieces.
            let is_crowd = start.placement().occupied().count() > 80;
            if are_equal && !is_crowd && (white - black).abs() > 10 {
                uneven.push(format!("{name}: {white} for White, {black} for Black"));
            }
        });
    }
    assert!(uneven.is_empty(), "{uneven:?}");
}

#[test]
fn chess_with_colours_swapped_scores_the_same() {
    let mut evaluator = Derived::new(&chess());
    for position in (0..10).flat_map(|seed| random_game(&chess(), seed).collect::<Vec<_>>()) {
        let fen = position.fen();
        let ranks: Vec<_> = fen.split(' ').next().unwrap().split('/').rev().collect();
        let swap =
            |c: char| if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
        let board: String = ranks.join("/").chars().map(swap).collect();
        let swapped =
            position.with_fen(&format!("{board} {}", if fen.contains(" w ") { 'b' } else { 'w' })).unwrap();
        assert_eq!(evaluator.evaluate(&position), evaluator.evaluate(&swapped), "{fen}");
    }
}

#[test]
fn neither_the_cache_nor_the_cpu_changes_a_score() {
    for name in catalogue::names() {
        with_two_player!(&*catalogue::load(name, Cpu::best()).unwrap(), tuned => {
            with_two_player!(&*catalogue::load(name, Cpu::PORTABLE).unwrap(), portable => {
                let (mut used, blank) = (Derived::new(tuned), Derived::new(portable));
                for (first, second) in random_game(tuned, 1).zip(random_game(portable, 1)).step_by(3) {
                    assert_eq!(used.evaluate(&first), blank.clone().evaluate(&second), "{first:?}");
                }
            });
        });
    }
}

/// The most that the mover gains by capturing on a cell with its cheapest piece, and so on in turn.
/// Nothing if a check, a pin or a promotion comes into it, which exchanges leave out.
fn plain_exchange<const W: usize>(
    position: &mut Position<W, impl Paired<W>>,
    evaluator: &Derived<W>,
    cell: Cell,
) -> Option<i32> {
    let (pieces, tables) = (position.placement(), &evaluator.tables);
    let attackers = position.aiming_at(position.turn(), cell).into_iter();
    let attackers = attackers.filter(|&from| position.gets_through(from, cell, pieces.occupied()));
    let Some(from) = attackers.min_by_key(|&from| tables.worth(pieces.at(from))) else { return Some(0) };
    Some(plain_gain(position, evaluator, ChessMove::new(from, cell).into())?.max(0))
}

fn plain_gain<const W: usize>(
    position: &mut Position<W, impl Paired<W>>,
    evaluator: &Derived<W>,
    mv: Move,
) -> Option<i32> {
    let gain = position.is_legal(mv).then(|| evaluator.gain(position, mv))?;
    position.make(mv);
    let answer = plain_exchange(position, evaluator, ChessMove::from(mv).target());
    position.unmake();
    Some(gain - answer?)
}

#[test]
fn exchanges_equal_playing_the_captures_out() {
    // A blast, a second move or a twin board ends an exchange, and where checks or the last of a kind decide, material does not count.
    let has_exchanges = |name: &&str| {
        let definition = catalogue::definition(name).unwrap();
        definition.captures.blast.is_none()
            && definition.endings.checks.is_none()
            && definition.gates.is_none()
            && definition.turns.is_none()
            && !definition.twin_boards
            && definition.walls.is_none()
            && definition.endings.extinction.is_none()
    };
    let mut losing = 0;
    for name in catalogue::names().into_iter().filter(has_exchanges) {
        with_two_player!(&*catalogue::load(name, Cpu::best()).unwrap(), start => {
            let evaluator = Derived::new(start);
            for mut position in random_game(start, 2) {
                for mv in position.legal_moves().into_iter().filter(|&mv| ChessMove::from(mv).is_simple()) {
                    let Some(gain) = plain_gain(&mut position, &evaluator, mv) else { continue };
                    let reached = [gain, gain + 1].map(|threshold| evaluator.see_ge(&position, mv, threshold));
                    assert_eq!(reached, [true, false], "{position:?} {} gains {gain}", position.move_text(mv));
                    losing += usize::from(gain < 0);
                }
            }
        });
    }
    assert!(losing > 1000, "{losing}");
}
