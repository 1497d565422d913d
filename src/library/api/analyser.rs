//! Search for a position of any game.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyboard_core::error::Error;
use anyboard_core::game::Move;
use anyboard_eval::term_weights::TermWeights;
use anyboard_eval::{Trace, Weights};
use anyboard_nnue::Choice;
use anyboard_search::{Analysis, Control, Event, Limits, Observation, Proved, Searcher};

use super::Position;

/// A transposition table and threads. What it learns in one search helps the next in the same game.
///
/// ```
/// use anyboard::{Analyser, Limits, Position, Score};
///
/// let position = Position::start("chess")?.with_fen("k7/8/1K6/8/8/8/8/7R w")?;
/// let analysis = Analyser::new(1, 16)?.analyse(&position, &Limits { depth: Some(3), ..Limits::default() });
/// assert_eq!(analysis.lines[0].score, Score::Mate(1));
/// assert_eq!(position.san(analysis.best_move().unwrap()).unwrap(), "Rh8#");
/// # Ok::<(), anyboard::Error>(())
/// ```
pub struct Analyser(pub(super) Searcher);

impl Analyser {
    /// An analyser that searches on the calling thread and `threads - 1` others.
    ///
    /// ```
    /// let two_threads_and_64_megabytes = anyboard::Analyser::new(2, 64)?;
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn new(threads: usize, hash_megabytes: usize) -> Result<Self, Error> {
        Searcher::new(threads, hash_megabytes).map(Self)
    }

    /// Searches until one of the limits is met. With one thread and no limit of time, the result is
    /// the same on every run.
    ///
    /// ```
    /// let position = anyboard::Position::start("chess")?;
    /// let limits = anyboard::Limits { depth: Some(5), ..Default::default() };
    /// let analysis = anyboard::Analyser::new(1, 16)?.analyse(&position, &limits);
    /// assert_eq!(analysis.lines[0].depth, 5);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn analyse(&mut self, position: &Position, limits: &Limits) -> Analysis {
        self.search(position, limits, &Control::default(), &mut |_| ())
    }

    /// The evaluation without any search, in hundredths of a pawn for the seat to move.
    ///
    /// ```
    /// let position = anyboard::Position::start("chess")?.with_fen("4k3/pppp4/8/8/8/8/PPPP4/3QK3 b")?;
    /// assert!(anyboard::Analyser::new(1, 16)?.evaluate(&position) < -500);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        position.0.evaluate(&mut self.0)
    }

    /// Forgets all earlier searches.
    ///
    /// ```
    /// let position = anyboard::Position::start("chess")?;
    /// let limits = anyboard::Limits { depth: Some(5), ..Default::default() };
    /// let mut analyser = anyboard::Analyser::new(1, 16)?;
    /// let nodes = analyser.analyse(&position, &limits).nodes;
    /// analyser.clear();
    /// assert_eq!(analyser.analyse(&position, &limits).nodes, nodes);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[doc(hidden)]
    pub fn prepare(&mut self, position: &Position) {
        position.0.prepare(&mut self.0);
    }

    /// As [`Self::analyse`], but reports its progress, and ends soon after any thread stops `control`.
    ///
    /// ```
    /// use anyboard::{Analyser, Control, Event, Limits, Position};
    ///
    /// let (position, control) = (Position::start("xiangqi")?, Control::default());
    /// let analysis = Analyser::new(1, 16)?.search(&position, &Limits::default(), &control, &mut |event| {
    ///     if matches!(event, Event::Iteration(so_far) if so_far.lines[0].depth == 4) {
    ///         control.stop();
    ///     }
    /// });
    /// assert!(analysis.lines[0].depth >= 4);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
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
        if self.0.tablebases.for_game(position.description()).most_pieces > 0 {
            return self.search_with_tables(position, limits, control, report);
        }
        position.0.analyse(&mut self.0, limits, control, report)
    }
}

/// For the program's own crates. [`Searcher`] documents them.
#[doc(hidden)]
impl Analyser {
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.0.set_threads(threads)
    }

    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), Error> {
        self.0.set_hash(megabytes)
    }

    pub fn set_net(&mut self, choice: Choice) {
        self.0.set_net(choice);
    }

    pub fn set_weights(&mut self, weights: Weights) {
        self.0.weights = Some(weights);
    }

    pub fn share_tables_of(&mut self, other: &Self) {
        self.0.tablebases = other.0.tablebases.clone();
    }

    pub fn mate_by_checks(&mut self, position: &Position, must_stop: &mut dyn FnMut() -> bool) -> Proved {
        position.0.mate_by_checks(&mut self.0, must_stop)
    }

    /// A search with a clock of its own, in a longer run that `stop` ends.
    pub fn analyse_until(&mut self, position: &Position, limits: &Limits, stop: &AtomicBool) -> Analysis {
        let control = Control::default();
        self.search(position, limits, &control, &mut |_| control.stop.store(stop.load(Relaxed), Relaxed))
    }

    pub fn trace(&mut self, position: &Position) -> Option<(i32, Trace)> {
        position.0.trace(&mut self.0)
    }

    /// What each kind counts for in an exchange. Where a game doesn't go by kinds, each is a pawn.
    pub fn kind_values(&mut self, position: &Position) -> Vec<i32> {
        let mut values = position.0.kind_values(&mut self.0);
        values.resize(position.description().kinds.len(), 100);
        values
    }

    pub fn term_weights(&mut self, position: &Position) -> Option<TermWeights> {
        position.0.term_weights(&mut self.0)
    }

    pub fn observation(&mut self, position: &Position, best: Move) -> Option<Observation> {
        position.0.observation(&mut self.0, best)
    }
}
