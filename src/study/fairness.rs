//! Tries a start for only as long as it may yet be fair and decisive.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyboard_arena::{GameName, Sides};
use anyboard_library::api::Position;
use anyboard_library::play::mix;
use anyboard_queue::RunError;

use super::in_order;
use super::trial::{Outcome, Part, Trial, Trier};
pub use super::verdict::Balance;
use super::verdict::{DRAWISH, LOPSIDED, Verdict};

/// The games between two looks at the results. Looking after each would pass many a start by luck.
const BATCH: u64 = 40;

pub struct Terms {
    pub nodes: u64,
    pub most_games: u64,
    pub threads: usize,
}

/// What its games say, if they show it to be fair with at most half of them drawn.
pub fn try_out(
    start: &Position,
    terms: &Terms,
    stop: &AtomicBool,
    tick: &dyn Fn(),
) -> Result<Option<Balance>, RunError> {
    let (game, fen, sides) = (GameName::of_start(start), start.fen(), Sides::of(start.description()).count());
    // Unlike those of a study, which is then a second opinion.
    let trial = |number| Trial {
        game: game.clone(),
        fen: fen.clone(),
        part: Part::Seats,
        nodes: terms.nodes,
        seed: mix(u64::MAX, number),
    };
    let (mut games, mut found) = (Vec::new(), None);
    let take = |outcome| {
        tick();
        if let Outcome::Seats(played) = outcome {
            games.push(played);
        }
        let count = games.len() as u64;
        // After a stop there are gaps where the longer games were.
        if stop.load(Relaxed) || !count.is_multiple_of(BATCH) && count < terms.most_games {
            return Ok(ControlFlow::Continue(()));
        }
        let balance = Balance::of(&games.iter().collect::<Vec<_>>(), sides);
        let is_fair = balance.verdict(None).0 == Verdict::Fair;
        let is_decided = is_fair || is_hopeless(&balance);
        found = is_fair.then_some(balance);
        Ok(if is_decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    };
    in_order::run((0..terms.most_games).map(trial), terms.threads, || Trier::new(Some(start)), stop, take)?;
    Ok(found)
}

/// There are plenty more to try, so one that only looks bad is dropped.
fn is_hopeless(Balance { scores, draws, .. }: &Balance) -> bool {
    draws.value - draws.error / 2.0 > DRAWISH
        || scores.iter().any(|score| (score.value - 0.5).abs() - score.error / 2.0 > LOPSIDED)
}
