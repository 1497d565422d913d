//! Search for a position of any game.

use std::time::Instant;

use anyboard_core::error::Error;
use anyboard_search::{Analysis, Control, Event, Limits, Searcher};

use super::Position;

/// A hash table and threads. What it learns in one search helps the next in the same game.
pub struct Analyser(#[doc(hidden)] pub Searcher);

impl Analyser {
    /// An analyser that searches on the calling thread and `threads - 1` others.
    pub fn new(threads: usize, hash_megabytes: usize) -> Result<Self, Error> {
        Searcher::new(threads, hash_megabytes).map(Self)
    }

    /// Searches until one of the limits is met. With one thread and no limit of time, the result is
    /// the same on every run.
    pub fn analyse(&mut self, position: &Position, limits: &Limits) -> Analysis {
        self.search(position, limits, &Control::new(Instant::now(), false), &mut |_| ())
    }

    /// The evaluation without any search, in hundredths of a pawn for the seat to move.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        position.0.evaluate(&mut self.0)
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[doc(hidden)]
    pub fn prepare(&mut self, position: &Position) {
        position.0.prepare(&mut self.0);
    }

    #[doc(hidden)]
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(Event),
    ) -> Analysis {
        if let Some(outcome) = position.outcome().filter(|_| position.0.is_stopped()) {
            return Analysis::of_result(&outcome.scores);
        }
        if self.0.endgames.for_game(position.description()).most_men > 0 {
            return self.search_with_tables(position, limits, control, report);
        }
        position.0.analyse(&mut self.0, limits, control, report)
    }
}
