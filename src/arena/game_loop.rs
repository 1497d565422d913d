//! The one loop that plays a game, for matches, self-play and gates alike.

use anyboard_core::game::{Move, Status};
use anyboard_library::api::Position;

use crate::schedule::mix;

/// A position, with whatever is kept of the moves that are made in it.
pub trait Scoresheet {
    fn position(&self) -> &Position;

    /// Makes a legal move.
    fn write(&mut self, mv: Move);
}

impl Scoresheet for Position {
    fn position(&self) -> &Position {
        self
    }

    fn write(&mut self, mv: Move) {
        self.make(mv);
    }
}

/// Plays until the game is over or has `most_plies`. The throws follow from `dice`. `take_turn` moves for the seat
/// whose turn it is, and says whether to go on.
pub fn play_out<S: Scoresheet>(
    game: &mut S,
    dice: u64,
    most_plies: usize,
    mut take_turn: impl FnMut(&mut S) -> bool,
) {
    let mut throws = 0;
    while game.position().plies() < most_plies {
        match game.position().status() {
            Status::Turn(_) if take_turn(game) => {}
            Status::Chance => {
                throws += 1;
                game.write(game.position().throw(mix(dice, throws)).expect("the dice are due"));
            }
            Status::Turn(_) | Status::Over { .. } => return,
        }
    }
}
