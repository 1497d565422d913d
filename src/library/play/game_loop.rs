//! The one loop that plays a game, for matches, self-play, studies and gates alike.

use anyboard_core::game::{Move, Status};

use crate::api::Position;
use crate::record::Record;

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

impl Scoresheet for Record {
    fn position(&self) -> &Position {
        self.end()
    }

    fn write(&mut self, mv: Move) {
        self.play(mv).expect("the move is legal");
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

/// A random number for each seed and index (the finaliser of `SplitMix64`). Journals rely on it staying the same.
pub fn mix(seed: u64, index: u64) -> u64 {
    let bits = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
