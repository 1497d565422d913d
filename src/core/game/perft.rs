//! Counts the move sequences of a given length: the test of a move generator, and its benchmark.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rayon::prelude::*;

use super::{Game, Move, Stage};
use crate::error::Error;
use crate::memory::Words;

/// A subtree deeper than this is split among the threads.
const DEEPEST_TASK: u32 = 4;

type Counts = Vec<(Move, u64)>;

pub struct Division {
    /// The count under each move, by its text. After a stop, only the finished ones.
    pub moves: Vec<(String, u64)>,
    /// Missing after a stop.
    pub total: Option<u64>,
}

pub struct Perft<'a> {
    /// With none, the calling thread counts.
    pool: Option<rayon::ThreadPool>,
    /// Pairs of words: a count, and the count mixed with its key, so that a torn pair never matches.
    table: Option<Words>,
    stop: &'a AtomicBool,
    /// Whether the last ply's moves are made and unmade too, as search must, and not just counted.
    pub makes_leaves: bool,
}

impl<'a> Perft<'a> {
    const MAX_DEPTH: u32 = 64;

    /// Setting `stop` cuts the counting short.
    pub fn new(threads: usize, hash_megabytes: Option<usize>, stop: &'a AtomicBool) -> Result<Self, Error> {
        let pool = (threads > 1).then(|| crate::threads::pool(threads)).transpose()?;
        Ok(Self { pool, table: hash_megabytes.map(Words::zeroed).transpose()?, stop, makes_leaves: false })
    }

    pub fn divide<G: Game>(&self, game: &G, depth: u32) -> Result<Division, Error> {
        if depth > Self::MAX_DEPTH {
            return Err(Error::Limit(format!(
                "perft counts to depth {} at most, not {depth}",
                Self::MAX_DEPTH
            )));
        }
        if depth == 0 {
            return Ok(Division { moves: Vec::new(), total: Some(1) });
        }
        let counts = self.split(game, depth);
        Ok(self.division(&counts, &|mv| game.move_text(mv)))
    }

    fn division(&self, counts: &Counts, text: &dyn Fn(Move) -> String) -> Division {
        let mut moves: Vec<_> = counts.iter().map(|&(mv, count)| (text(mv), count)).collect();
        moves.sort();
        Division { total: (!self.stop.load(Relaxed)).then(|| counts.iter().map(|it| it.1).sum()), moves }
    }

    /// Not generic, so that rayon is compiled once and not for each game.
    fn each(&self, moves: Vec<Move>, count_under: &(dyn Fn(Move) -> Option<(Move, u64)> + Sync)) -> Counts {
        match &self.pool {
            Some(pool) => {
                pool.install(|| moves.into_par_iter().with_max_len(1).filter_map(count_under).collect())
            }
            None => moves.into_iter().filter_map(count_under).collect(),
        }
    }

    /// The count under each move, but for those that a stop cut short.
    fn split<G: Game>(&self, game: &G, depth: u32) -> Counts {
        let count_under = |mv| {
            let mut child = game.clone();
            child.make(mv);
            let count = match depth - 1 {
                0 => 1,
                left if left > DEEPEST_TASK => self
                    .remembered(child.key(), left, || self.split(&child, left).iter().map(|it| it.1).sum()),
                left => self.count(&mut child, left, &mut Vec::new()),
            };
            (!self.stop.load(Relaxed)).then_some((mv, count))
        };
        self.each(game.legal_moves(), &count_under)
    }

    /// `stack` holds the moves of every ply on the way here.
    fn count<G: Game>(&self, game: &mut G, depth: u32, stack: &mut Vec<Move>) -> u64 {
        if depth == 1 && !self.makes_leaves {
            return game.count_moves();
        }
        self.remembered(game.key(), depth, || {
            let first = stack.len();
            game.generate(Stage::All, stack);
            let count = match depth {
                1 => sum_over(game, &stack[first..], |_| 1),
                2 if !self.makes_leaves => sum_over(game, &stack[first..], G::count_moves),
                _ => (first..stack.len())
                    .map(|i| {
                        game.make(stack[i]);
                        let count = self.count(game, depth - 1, stack);
                        game.unmake();
                        count
                    })
                    .sum(),
            };
            stack.truncate(first);
            count
        })
    }

    fn remembered(&self, key: u64, depth: u32, count: impl FnOnce() -> u64) -> u64 {
        if self.stop.load(Relaxed) {
            return 0;
        }
        let key = key ^ u64::from(depth).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot: Option<&[AtomicU64; 2]> = self.table.as_ref().map(|table| table.slot(key));
        if let Some([stored, check]) = slot {
            let stored = stored.load(Relaxed);
            if stored ^ check.load(Relaxed) == key {
                return stored;
            }
        }
        let count = count();
        if let Some([stored, check]) = slot {
            stored.store(count, Relaxed);
            check.store(count ^ key, Relaxed);
        }
        count
    }
}

/// Makes and unmakes each move.
#[inline(always)]
fn sum_over<G: Game>(game: &mut G, moves: &[Move], count: impl Fn(&G) -> u64) -> u64 {
    let mut sum = 0;
    for &mv in moves {
        game.make(mv);
        sum += count(game);
        game.unmake();
    }
    sum
}
