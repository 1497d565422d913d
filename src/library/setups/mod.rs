//! Set-ups for Space Chess, made by its author's principles: a dense formation, the king in the middle of the
//! back row or in a corner with the strongest pieces beside it, and as many pieces as possible protected.

mod army;
mod dice;
mod formation;
mod shuffled;

use ahash::AHashSet;
use anyboard_core::error::Error;

use self::army::Army;
use self::dice::Dice;
use self::formation::Formation;
pub use self::shuffled::shuffled_start;
use crate::api::Position;

pub const DEFAULT_SEED: u64 = 1;
/// For each game.
pub const DEFAULT_COUNT: usize = 30;
pub const MAX_COUNT: usize = 100_000;

/// After this many armies in a row that are unsound or not new, a board has no more to give.
const MOST_FAILURES: u32 = 3000;

/// A game's set-ups in the order of their numbers. Each is legal, the same for every seat, and unlike all
/// before it.
pub struct SetUps {
    formation: Formation,
    dice: Dice,
    seen: AHashSet<Vec<usize>>,
}

impl SetUps {
    /// The set-ups of the game that a position is of.
    pub fn new(game: &Position, seed: u64) -> Result<Self, Error> {
        let formation = Formation::of(game)?;
        Ok(Self { formation, dice: Dice::new(seed, &game.description().name), seen: AHashSet::new() })
    }
}

impl Iterator for SetUps {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        (0..MOST_FAILURES).find_map(|failures| {
            let kinds = Army::draw(&self.formation, &mut self.dice, failures)?;
            self.seen.insert(kinds.clone()).then(|| self.formation.position(&kinds))?.filter(outlasts_a_move)
        })
    }
}

fn outlasts_a_move(start: &Position) -> bool {
    let mut position = start.clone();
    let goes_on = |mv| {
        position.make(mv);
        let goes_on = position.outcome().is_none();
        position.unmake();
        goes_on
    };
    start.outcome().is_none() && start.legal_moves().into_iter().all(goes_on)
}
