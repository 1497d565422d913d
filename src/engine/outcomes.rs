//! The reply to `outcomes`: what the solver of a logic game knows.

use anyboard_core::game::{Game, Play};
use anyboard_library::api::Position;
use anyboard_logic as logic;
use anyboard_logic::solve::player;
use anyboard_tablebase::Value;
use engine_proto::uci::{Outcome, Reply};

/// The position, if its game is one that the engine has solved.
pub fn solved(position: &Position) -> Option<&logic::Position> {
    position.0.downcast_ref()
}

pub fn replies(position: &Position) -> Vec<Reply> {
    let mut replies = Vec::new();
    if let Some(game) = solved(position).filter(|_| position.outcome().is_none()) {
        let outcome = |value: Value| {
            let mut outcome = Outcome::default();
            outcome.winner = player::winner(game, value).map(|seat| game.description().seat(seat).letter);
            outcome.plies = value.plies();
            outcome
        };
        let options = player::options(game).into_iter();
        replies.extend(options.map(|(mv, value)| Reply::Outcome(game.move_text(mv), outcome(value))));
        let (grid, arrivals) = (game.rules().grid(), player::solved(game).arrivals(game.state()));
        let reach = |cell| Some(Reply::Reach(grid.cell_name(cell), outcome(arrivals(cell)?)));
        replies.extend(grid.cells().filter_map(reach));
    }
    replies.push(Reply::OutcomesOk);
    replies
}
