//! The names of games that carry a size or options, which no list holds.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::AnyGame;

/// A game's name. They are short, and few enough to keep each for good.
pub fn kept(game: &dyn AnyGame) -> &'static str {
    static SPELLINGS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let (name, mut spellings) =
        (&game.description().name, SPELLINGS.lock().unwrap_or_else(PoisonError::into_inner));
    let spelling = spellings.get(name.as_str()).copied().unwrap_or_else(|| name.clone().leak());
    spellings.insert(spelling);
    spelling
}
