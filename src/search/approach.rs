//! How each kind of game goes into the search, and how its results come out.

use std::any::Any;

use anyboard_core::game::{BySeat, Move, Play, Seat, Seats, Tactics};
use anyboard_eval::{Evaluated, Tuning};
use anyboard_nnue::Nnue;

use super::alpha_beta::Query;
use super::many::playouts::Tree;
use super::many::shares::Scale;
use super::worker::Worker;
use super::{Line, Mode, Score};

/// Something worked out once for a game, and kept between its searches.
pub type Cache = Option<Box<dyn Any + Send>>;

/// A game, as the search is given it.
pub trait Approach: Tactics {
    type Searched: Searched;

    fn approach(&self, mode: Mode, tuning: Tuning, cache: &mut Cache) -> Self::Searched;
}

/// A game, as the search works on it.
pub trait Searched: Evaluated {
    /// Whether a root move's score is the same whatever the window.
    fn ignores_windows(&self) -> bool {
        false
    }

    /// Gives up any guesses of its own: see [`super::Limits::is_exact`].
    fn make_exact(&mut self) {}

    /// Leaves out the root moves that another stands for.
    fn narrow_root(&self, _moves: &mut Vec<Move>) {}

    /// Searches the root move that was just made: see [`Worker::search_child`].
    fn search_root_move(worker: &mut Worker<Self>, query: Query, late: Option<(i32, i32)>) -> i32 {
        worker.search_child::<true>(query, query.depth - 1, late)
    }

    /// Whether the search that proves mates can serve: no dice are thrown, and no third side has a say.
    fn can_prove_mates(&self) -> bool {
        self.alternates()
    }

    /// Whether playouts choose among its best moves.
    fn has_playouts(&self) -> bool {
        false
    }

    /// Adds playouts to the tree, until the count of nodes reaches the last.
    fn grow(_: &mut Worker<Self>, _: &mut Tree, _last_node: u64) {}

    /// How its scores stand to shares of the win.
    fn scale(&self) -> Scale {
        Scale::EVEN
    }

    /// Turns a line's shares into those that results bear out.
    fn calibrate(&self, _shares: &mut [f64]) {}

    /// With more than two armies: each seat's strength without any net, and the seats that may yet win.
    fn standing(&self) -> Option<(BySeat<i32>, Seats)> {
        None
    }

    /// Adds to a line from this position what only games of more than two seats have.
    fn complete(&self, line: &mut Line, _net: Option<&mut Nnue>) {
        if self.description().seats.len() > 2 {
            line.shares = team_shares(self, line.score);
        }
    }
}

/// Partners split their team's share.
pub fn team_shares(game: &impl Play, score: Score) -> Vec<f64> {
    let (description, ours) = (game.description(), Scale::EVEN.share_of(score));
    let team = description.team(game.turn());
    let share = |seat| if team.has(Seat::new(seat)) { ours } else { 1.0 - ours } / f64::from(team.len());
    (0..description.seats.len()).map(share).collect()
}
