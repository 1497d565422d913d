//! What search and the editor rely on, along random games of each game that is built on the kit.

use anyboard_core::game::{Game, Move, Stage, Tactics};
use fastrand::Rng;

use super::Options;
use crate::{chaturaji, rithmomachia, tama, tavreli};

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_by_key(|mv| mv.0);
    moves
}

fn check<G: Game + Tactics>(start: &G, games: usize, plies: usize) {
    let (mut random, mut noisy_moves) = (Rng::with_seed(3), 0);
    for _ in 0..games {
        let (mut game, mut earlier) = (start.clone(), Vec::new());
        while game.plies() < plies {
            let (moves, fen) = (game.legal_moves(), game.fen());
            assert_eq!(game.count_moves(), moves.len() as u64, "{fen}");
            let (noisy, quiet): (Vec<_>, _) = moves.iter().partition(|&&mv| game.is_noisy(mv));
            noisy_moves += noisy.len();
            for (stage, expected) in [(Stage::Noisy, noisy), (Stage::Quiet, quiet)] {
                let mut generated = Vec::new();
                game.generate(stage, &mut generated);
                assert_eq!(sorted(generated), sorted(expected), "{fen}");
            }
            // The table and the killers offer moves of other positions.
            let strays =
                earlier.iter().copied().chain(moves.iter().map(|mv| Move(mv.0 ^ 1 << random.u32(..32))));
            for mv in strays.chain(moves.iter().copied()).chain([Move::NONE]) {
                assert_eq!(game.is_legal(mv), moves.contains(&mv), "{fen} {mv:?}");
            }
            assert!(moves.iter().all(|&mv| game.move_feature(mv) < game.move_features()));

            let board = |fen: &str| fen.split(' ').take(2).collect::<String>();
            assert_eq!(board(&game.arranged(&game.pieces(), &[], game.turn()).unwrap().fen()), board(&fen));
            let Some(mv) = random.choice(moves.iter().copied()) else { break };
            if game.plies() % 2 == 0 {
                earlier = moves;
            }
            game.make(mv);
        }
    }
    assert!(noisy_moves > 100);
}

#[test]
fn stages_legality_and_arranging_agree_with_the_list_of_moves() {
    let options = |list| Options::new("game", &[list]);
    check(&tama::start(options("")).unwrap(), 20, 200);
    check(&tama::start(options("turkish")).unwrap(), 5, 200);
    check(&tavreli::start(&options("")).unwrap(), 10, 300);
    for list in ["", "diceless,stakes"] {
        check(&chaturaji::start(options(list)).unwrap(), 10, 400);
    }
    for list in ["", "assault"] {
        check(&rithmomachia::start(options(list)).unwrap(), 3, 1000);
    }
}
