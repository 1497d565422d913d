//! Move generation, making and unmaking, evaluation and search, on a board of each kind and size.
#![expect(missing_docs, reason = "criterion's macros declare public functions")]

use std::hint::black_box;

use anyboard::{Analyser, Limits, Position};
use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};

const GAMES: [&str; 6] =
    ["chess", "space-square36", "space-hex91", "space-triangle100", "space-radial61", "space-square144"];
const PLIES: usize = 40;

fn to_depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

/// The positions of a short game that the engine plays against itself.
fn positions(game: &str) -> Vec<Position> {
    let mut analyser = Analyser::new(1, 1).unwrap();
    let after_best_move = |position: &Position| {
        let mut next = position.clone();
        next.play(analyser.analyse(position, &to_depth(3)).best_move()?).ok()?;
        Some(next)
    };
    std::iter::successors(Position::start(game).ok(), after_best_move).take(PLIES).collect()
}

fn benchmarks(criterion: &mut Criterion) {
    for game in GAMES {
        let mut positions = positions(game);
        let moves: Vec<_> = positions.iter().map(Position::legal_moves).collect();
        let mut analyser = Analyser::new(1, 16).unwrap();
        let mut group = criterion.benchmark_group(game);

        group.throughput(Throughput::Elements(moves.iter().map(|moves| moves.len() as u64).sum()));
        group.bench_function("generate", |bencher| {
            bencher.iter(|| positions.iter().map(|position| position.legal_moves().len()).sum::<usize>());
        });
        // `play` also checks that the move is legal, as search does with a move from its table.
        group.bench_function("make and unmake", |bencher| {
            bencher.iter(|| {
                for (position, moves) in positions.iter_mut().zip(&moves) {
                    for &mv in moves {
                        position.play(black_box(mv)).unwrap();
                        position.undo();
                    }
                }
            });
        });

        group.throughput(Throughput::Elements(positions.len() as u64));
        group.bench_function("evaluate", |bencher| {
            bencher.iter(|| positions.iter().map(|position| analyser.evaluate(position)).sum::<i32>());
        });

        let (middle_game, limits) = (&positions[positions.len() / 2], to_depth(10));
        let fresh_analyser = || {
            let mut analyser = Analyser::new(1, 16).unwrap();
            // Builds the game's evaluation tables outside the timing.
            analyser.evaluate(middle_game);
            analyser
        };
        group.throughput(Throughput::Elements(fresh_analyser().analyse(middle_game, &limits).nodes));
        group.sample_size(10).bench_function("search", |bencher| {
            let search = |analyser: &mut Analyser| analyser.analyse(middle_game, &limits);
            bencher.iter_batched_ref(fresh_analyser, search, BatchSize::PerIteration);
        });
        group.finish();
    }
}

criterion_group!(benches, benchmarks);
criterion_main!(benches);
