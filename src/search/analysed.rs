//! What the engine asks of a game, whether that is searched or solved.

use anyboard_core::game::{FeatureShape, Game, Move, Tactics};
use anyboard_eval::Trace;
use anyboard_eval::term_weights::TermWeights;

use crate::{Analysis, Approach, Control, Event, Limits, Mode, Observation, Proved, Searcher, Solution};

/// A game in which the engine can find a move: by search, or by a method of the game's own.
pub trait Analysed: Game {
    /// Builds whatever the game needs, so that its next analysis starts at once.
    fn prepare(&self, searcher: &mut Searcher);

    /// The evaluation without any search, for the seat to move.
    fn evaluate(&self, searcher: &mut Searcher) -> i32;

    /// Missing if the game can have no net.
    fn feature_shape(&self) -> Option<FeatureShape> {
        None
    }

    /// Whether the game is worked out exactly, and not searched.
    fn is_solved(&self) -> bool {
        false
    }

    /// Empty unless [`Self::is_solved`].
    fn solution(&self) -> Solution {
        Solution::default()
    }

    fn mate_by_checks(&self, _searcher: &mut Searcher, _must_stop: &mut dyn FnMut() -> bool) -> Proved {
        Ok(None)
    }

    fn term_weights(&self, _searcher: &mut Searcher) -> Option<TermWeights> {
        None
    }

    fn trace(&self, _searcher: &mut Searcher) -> Option<(i32, Trace)> {
        None
    }

    fn kind_values(&self, _searcher: &mut Searcher) -> Vec<i32> {
        Vec::new()
    }

    fn observation(&self, _searcher: &mut Searcher, _best: Move) -> Option<Observation> {
        None
    }

    fn analyse(
        &self,
        searcher: &mut Searcher,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(Event),
    ) -> Analysis;
}

impl<G: Game + Approach> Analysed for G {
    fn prepare(&self, searcher: &mut Searcher) {
        searcher.prepare(self, Mode::Auto);
    }

    fn evaluate(&self, searcher: &mut Searcher) -> i32 {
        searcher.evaluate(self)
    }

    fn feature_shape(&self) -> Option<FeatureShape> {
        Some(Tactics::feature_shape(self))
    }

    fn mate_by_checks(&self, searcher: &mut Searcher, must_stop: &mut dyn FnMut() -> bool) -> Proved {
        searcher.mate_by_checks(self, must_stop)
    }

    fn term_weights(&self, searcher: &mut Searcher) -> Option<TermWeights> {
        searcher.term_weights(self)
    }

    fn trace(&self, searcher: &mut Searcher) -> Option<(i32, Trace)> {
        searcher.trace(self)
    }

    fn kind_values(&self, searcher: &mut Searcher) -> Vec<i32> {
        searcher.kind_values(self)
    }

    fn observation(&self, searcher: &mut Searcher, best: Move) -> Option<Observation> {
        searcher.observation(self, best)
    }

    fn analyse(
        &self,
        searcher: &mut Searcher,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(Event),
    ) -> Analysis {
        searcher.search(self, limits, control, report)
    }
}
