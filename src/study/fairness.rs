//! Tries a start for only as long as it may yet be fair and decisive.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use anyboard_arena::{GameName, Sides};
use anyboard_library::api::Position;
use anyboard_library::play::mix;
use anyboard_queue::{RunError, run_here};

use super::trial::{Outcome, Part, Trial, Trier};
pub use super::verdict::Balance;
use super::verdict::Verdict;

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
    let (mut games, mut looked, mut found) = (std::collections::BTreeMap::new(), 0, None);
    let trials = (0..terms.most_games).map(|number| (number, trial(number)));
    run_here(
        trials,
        terms.threads,
        || Trier::new(Some(start)),
        stop,
        |ready| {
            for (number, outcome) in ready {
                tick();
                games.extend(if let Outcome::Seats(played) = outcome {
                    Some((number, played))
                } else {
                    None
                });
            }
            while let count = (looked + BATCH).min(terms.most_games)
                && count > looked
                && games.range(..count).count() as u64 == count
            {
                let balance =
                    Balance::of(&games.range(..count).map(|(_, game)| game).collect::<Vec<_>>(), sides);
                looked = count;
                if balance.verdict(None).0 == Verdict::Fair {
                    found = Some(balance);
                    return Ok(ControlFlow::Break(()));
                } else if is_hopeless(&balance) {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(found)
}

/// There are plenty more to try, so one that only looks bad is dropped.
fn is_hopeless(Balance { scores, draws, .. }: &Balance) -> bool {
    draws.value - draws.error / 2.0 > 0.5
        || scores.iter().any(|score| (score.value - 0.5).abs() - score.error / 2.0 > 0.05)
}
