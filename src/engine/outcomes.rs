//! The reply to `outcomes`: what the solver of a logic game knows.

use anyboard_library::api::Position;
use anyboard_search::{BestPlay, Solution};
use engine_proto::uci::{Outcome, Reply};

pub fn replies(position: &Position) -> Vec<Reply> {
    let Solution { moves, cells } =
        if position.outcome().is_none() { position.solution() } else { Solution::default() };
    let outcome = |BestPlay { winner, plies }| {
        let mut outcome = Outcome::default();
        (outcome.winner, outcome.plies) =
            (winner.map(|seat| position.description().seat(seat).letter), plies);
        outcome
    };
    let moves = moves.into_iter().map(|(mv, play)| Reply::Outcome(position.text_of(mv), outcome(play)));
    moves
        .chain(cells.into_iter().map(|(cell, play)| Reply::Reach(cell, outcome(play))))
        .chain([Reply::OutcomesOk])
        .collect()
}
