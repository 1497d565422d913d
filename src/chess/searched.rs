//! How the chess family goes into the search: two armies as they are, and more as two sides.

use anyboard_eval::{Evaluator, MultiEvaluated, Tuning};
use anyboard_search::approach::{Approach, Cache, Searched};
use anyboard_search::many::{Mode, Sided};

use crate::{Multiplayer, Paired, Position};

impl<const W: usize, S: Paired<W>> Searched for Position<W, S> {}

impl<const W: usize, S: Paired<W>> Approach for Position<W, S> {
    type Searched = Self;

    fn approach(&self, _: Mode, _: Tuning, _: &mut Cache) -> Self {
        self.clone().with_spent_count_restarted()
    }
}

impl<const W: usize> Approach for Position<W, Multiplayer<W>> {
    type Searched = Sided<Self>;

    fn approach(&self, mode: Mode, tuning: Tuning, cache: &mut Cache) -> Sided<Self> {
        type EvaluatorOf<G> = <G as MultiEvaluated>::Evaluator;
        let evaluator = cache.get_or_insert_with(|| Box::new(EvaluatorOf::<Self>::tuned(self, tuning)));
        Sided::new(
            self.with_recent_history().with_spent_count_restarted(),
            evaluator.downcast_ref::<EvaluatorOf<Self>>().expect("the cache is this game's").clone(),
            mode,
        )
    }
}
