//! Playing whole games: the one loop, and how the engine chooses when it plays itself.

mod chances;
mod game_loop;
mod self_play;

pub use self::chances::{chance_of, duel, lead_of, outlook};
pub use self::game_loop::{Scoresheet, mix, play_out};
pub use self::self_play::{MOST_MOVES, SelfPlay, brief_limits, varied_game};
