//! Game records for the page, which knows neither their formats nor their encodings.

use anyboard_core::error::Error;
use anyboard_library::api::Position;
use anyboard_library::record::{Reader, Record};
use serde_json::{Value, json};

use super::Site;

/// The games of a file that the page offers to choose from.
const MAX_GAMES: usize = 2000;

/// Reads the game with a number, from 1. With 0, lists all the games instead, each as a `title` or an `error`.
pub fn read(site: &Site, game: &str, number: usize, file: &[u8]) -> Result<Value, Error> {
    let on_board = site.start(game)?;
    let start = site.own_game_in(file).unwrap_or_else(|| on_board.clone());
    let found = records(file, &start).and_then(|records| {
        let mut games = records.take(MAX_GAMES);
        let Some(index) = number.checked_sub(1) else {
            let listed: Vec<_> = games.by_ref().map(|record| entry(&record)).collect();
            return Ok(json!({ "isCut": listed.len() == MAX_GAMES, "games": listed }));
        };
        let record =
            games.nth(index).ok_or_else(|| Error::Record(format!("there is no game {number}")))??;
        let mut outline = anyboard_library::json::record(&record);
        // A game that came in a link goes by more than the name in its records.
        let [its, boards] =
            [record.start(), &on_board].map(|it| (&it.description().name, it.description().identity));
        if its == boards {
            outline["game"] = game.into();
        }
        Ok(outline)
    });
    // A bad file is an everyday answer, and no failure of the request.
    Ok(found.unwrap_or_else(|cause| json!({ "error": cause.to_string() })))
}

/// Reads each record both as one of the game on the board and by itself, and takes the likelier.
fn records(file: &[u8], game: &Position) -> Result<impl Iterator<Item = Result<Record, Error>>, Error> {
    let name = &game.description().name;
    let likelier = move |pair: (Result<Record, Error>, Result<Record, Error>)| match pair {
        // By the standard, a proper PGN that names no variant is of chess.
        (Ok(_), Ok(alone)) if alone.tag("Event").is_some() && alone.start().description().name != *name => {
            Ok(alone)
        }
        (Ok(given), alone) => {
            let names_it = given.tag("Variant").is_none_or(|variant| variant.eq_ignore_ascii_case(name));
            if names_it { Ok(given) } else { alone }
        }
        (Err(given), Err(alone)) if given != alone => {
            Err(Error::Record(format!("as {name}, {given}. By itself, {alone}")))
        }
        (Err(_), alone) => alone,
    };
    Ok(Reader::new(file, Some(game))?.zip(Reader::new(file, None)?).map(likelier))
}

fn entry(record: &Result<Record, Error>) -> Value {
    match record {
        Ok(record) => {
            let tags = ["Result", "Event", "Date"].into_iter().filter_map(|name| record.tag(name));
            let known = tags.filter(|value| value.contains(char::is_alphanumeric)).map(String::from);
            let parts: Vec<_> = [record.players().join(" – ")].into_iter().chain(known).collect();
            json!({ "title": parts.join(", ") })
        }
        Err(cause) => json!({ "error": cause.to_string() }),
    }
}
