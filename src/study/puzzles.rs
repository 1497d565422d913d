//! Looks for puzzles in many games at once.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use ahash::AHashSet;
use anyboard_library::api::Position;
use anyboard_library::book::key_of;
use anyboard_library::play::mix;
use anyboard_library::puzzle::{Finder, MOST_BARREN_GAMES, Puzzle};
use anyboard_library::record::Record;
use anyboard_queue::RunError;

use super::in_order;

pub struct Hunt<'a> {
    pub count: usize,
    pub nodes: u64,
    pub threads: usize,
    pub stop: &'a AtomicBool,
}

/// Gets each game's new puzzles, of which there may be none.
pub type Keep<'a> = &'a mut dyn FnMut(Vec<Puzzle>) -> Result<(), RunError>;

impl Hunt<'_> {
    pub fn in_records(
        &self,
        records: impl Iterator<Item = Record> + Send,
        keep: Keep,
    ) -> Result<(), RunError> {
        self.run(records, u64::MAX, &|finder, record| finder.in_record(record, self.count), keep)
    }

    pub fn in_self_play(&self, start: &Position, seed: u64, keep: Keep) -> Result<(), RunError> {
        self.run(
            0..,
            MOST_BARREN_GAMES,
            &|finder, &game| finder.in_self_play(start, mix(seed, game), self.count),
            keep,
        )
    }

    fn run<Game: Send>(
        &self,
        games: impl Iterator<Item = Game> + Send,
        most_barren: u64,
        find: &(dyn Fn(&mut Finder, &Game) -> Vec<Puzzle> + Sync),
        keep: Keep,
    ) -> Result<(), RunError> {
        let (mut seen, mut barren) = (AHashSet::new(), 0);
        let work: in_order::Work<_, _> =
            &|game, analyser, stop| Ok(find(&mut Finder { analyser, nodes: self.nodes, stop }, game));
        in_order::search(games, self.threads, work, self.stop, |mut puzzles: Vec<Puzzle>| {
            puzzles.retain(|puzzle| seen.len() < self.count && seen.insert(key_of(&puzzle.start.fen())));
            barren = if puzzles.is_empty() { barren + 1 } else { 0 };
            keep(puzzles)?;
            Ok(if seen.len() < self.count && barren < most_barren {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })
    }
}
