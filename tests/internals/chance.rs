//! The chance search against plain expectimax, which tries everything and keeps nothing.

use anyboard_core::game::{Diced, Game, Play, TwoSided};
use anyboard_eval::{Evaluated, Evaluator};
use anyboard_historical::chaturaji::{self, Chaturaji};
use anyboard_historical::kit::Options;
use anyboard_search::chance::{SURE, score_of, value_of, value_of_verdict};
use anyboard_search::{Control, Limits, Score, Searcher};
use fastrand::Rng;

/// The value for the side to move. Counts the moves that it makes.
fn expectimax(game: &mut Chaturaji, depth: i32, nodes: &mut u64) -> i32 {
    if let Some(verdict) = game.verdict_by_rule(0) {
        return value_of_verdict(verdict, depth);
    }
    let (is_due, side) = (game.is_throw_due(), game.side());
    if is_due && depth <= 0 {
        return value_of(<Chaturaji as Evaluated>::Evaluator::new(game).evaluate(game)).clamp(-SURE, SURE);
    }
    let (mut best, mut sum) = (i32::MIN, 0);
    for mv in game.legal_moves() {
        *nodes += 1;
        game.make(mv);
        let value = expectimax(game, depth - 1, nodes) * if game.side() == side { 1 } else { -1 };
        game.unmake();
        (best, sum) = (best.max(value), sum + value * game.odds(mv) as i32);
    }
    if is_due { sum.div_euclid(16) } else { best }
}

/// A position of a random game, with at most so many pieces.
fn sample(start: &Chaturaji, most_pieces: usize, random: &mut Rng) -> Chaturaji {
    let (mut game, mut plies) = (start.clone(), random.usize(..6));
    while game.pieces().len() > most_pieces || plies > 0 {
        plies -= usize::from(game.pieces().len() <= most_pieces);
        game.make(random.choice(game.legal_moves()).unwrap());
        if game.verdict_by_rule(0).is_some() {
            game = start.clone();
        }
    }
    game
}

#[test]
fn star_pruning_changes_no_value_and_saves_nodes() {
    let (mut random, mut pruned_nodes, mut plain_nodes) = (Rng::with_seed(8), 0, 0);
    for options in ["", "stakes"] {
        let start = chaturaji::start(Options::new(options, &[options])).unwrap();
        // One table serves all the positions, so an entry that misled another would show.
        let mut searcher = Searcher::new(1, 4).unwrap();
        for (most_pieces, depth, positions) in [(32, 1, 10), (32, 3, 10), (12, 4, 6), (5, 5, 6), (3, 7, 1)] {
            for _ in 0..positions {
                let mut game = sample(&start, most_pieces, &mut random);
                let limits = Limits { depth: Some(depth as u32), is_exact: true, ..Limits::default() };
                let found = searcher.search(&game, &limits, &Control::default(), &mut |_| ());
                let value = expectimax(&mut game, depth, &mut plain_nodes);
                match found.lines[0].score {
                    Score::Centipawns(score) => {
                        assert_eq!(score, score_of(value), "{} at depth {depth}", game.fen());
                    }
                    Score::Mate(moves) => assert!(value * moves >= SURE, "{}", game.fen()),
                }
                if let Some(mv) = found.best_move() {
                    let side = game.side();
                    game.make(mv);
                    let reached =
                        expectimax(&mut game, depth - 1, &mut 0) * if game.side() == side { 1 } else { -1 };
                    assert_eq!(score_of(reached), score_of(value), "{}", game.fen());
                }
                pruned_nodes += found.nodes;
            }
        }
    }
    println!("{pruned_nodes} nodes with pruning, and {plain_nodes} without");
    assert!(2 * pruned_nodes < plain_nodes);
}
