//! How the chess family's games for two armies go into the search: as they are.

use super::approach::{Approach, Cache, Searched};
use super::sided::Mode;
use crate::eval::Tuning;
use crate::rules::chess::{Paired, Position};

impl<const W: usize, S: Paired<W>> Searched for Position<W, S> {}

impl<const W: usize, S: Paired<W>> Approach for Position<W, S> {
    type Searched = Self;

    fn approach(&self, _: Mode, _: Tuning, _: &mut Cache) -> Self {
        self.clone().with_spent_count_restarted()
    }
}
