//! The replies that tell what moves do on the board.

use anyboard_core::error::Error;
use anyboard_library::api::Position;
use engine_proto::uci::{Choice, Reply};

use super::describe::cell_names;

/// The reply to `choices`, about these moves or else all.
pub fn replies(position: &Position, texts: &[String]) -> Result<Vec<Reply>, Error> {
    let moves: Vec<_> = match texts {
        [] => position.legal_texts().into_iter().map(|(_, mv)| mv).collect(),
        _ => texts.iter().map(|text| position.read_move(text)).collect::<Result<_, _>>()?,
    };
    let (board, kinds) = (&position.description().board, &position.description().kinds);
    let choices = moves.iter().zip(position.parts_of(&moves)).map(|(&mv, parts)| {
        let mut choice = Choice::default();
        (choice.text, choice.san) = (position.text_of(mv), Some(one_word(&position.san_of(mv))));
        [choice.drop, choice.becomes] =
            [parts.drop, parts.promotion].map(|kind| Some(kinds[kind?].symbol.clone()));
        [choice.takes, choice.changes] =
            [parts.captures, parts.changes].map(|cells| cell_names(board, cells));
        choice.legs = parts.legs.into_iter().map(|leg| cell_names(board, leg)).collect();
        choice.is_pass = parts.is_pass;
        Reply::Choice(choice)
    });
    Ok(choices.chain([Reply::ChoicesOk]).collect())
}

/// The reply to `routes`.
pub fn routes(position: &Position) -> Vec<Reply> {
    let board = &position.description().board;
    let mut replies = Vec::new();
    for mv in position.legal_moves() {
        let routes = position.routes(mv);
        if routes.len() > 1 {
            let text = position.text_of(mv);
            let own = position.parts_of(&[mv]).remove(0).legs;
            let others = routes.into_iter().filter(|route| !own.contains(route));
            replies
                .extend(others.map(|it| Reply::Route { text: text.clone(), cells: cell_names(board, it) }));
        }
    }
    replies.push(Reply::RoutesOk);
    replies
}

/// A move's text as one word of a line.
pub fn one_word(text: &str) -> String {
    text.replace(' ', "\u{a0}")
}
