//! Tables with an entry for each cell that a set of some width can hold, so that few need a check of bounds.

use std::ops::Index;
use std::sync::Arc;

use super::Cell;

/// Clones share their entries.
#[derive(Debug)]
pub struct ByCell<T, const W: usize>(Arc<[[T; 64]; W]>);

impl Cell {
    /// Its index in a table of `64 * W` entries.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn place<const W: usize>(self) -> usize {
        if W.is_power_of_two() { self.index() % (64 * W) } else { self.index() }
    }
}

impl<T, const W: usize> Index<Cell> for ByCell<T, W> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0.as_flattened()[cell.place::<W>()]
    }
}

/// The cells that are left over get the default.
impl<T: Default, const W: usize> FromIterator<T> for ByCell<T, W> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        let mut entries = entries.into_iter().fuse();
        let words: Arc<[_]> =
            (0..W).map(|_| std::array::from_fn(|_| entries.next().unwrap_or_default())).collect();
        Self(words.try_into().ok().expect("there are W words"))
    }
}

impl<T: Default, const W: usize> Default for ByCell<T, W> {
    fn default() -> Self {
        std::iter::empty().collect()
    }
}

impl<T, const W: usize> Clone for ByCell<T, W> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
