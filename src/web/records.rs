//! Game records for the page, which knows neither their formats nor their encodings.

use anyboard_core::error::Error;
use anyboard_library::api::Position;
use anyboard_library::record::{Outline, Reader, Record};
use axum::body::Bytes;
use axum::extract::Path;
use axum::response::Response;
use serde_json::json;

use super::{JSON, State, answer};

/// The games of a file that the page offers to choose from.
const MAX_GAMES: usize = 2000;

/// Reads the game with a number, from 1. With 0, lists all the games instead, each as a `title` or an `error`.
pub async fn read(server: State, Path((game, number)): Path<(String, usize)>, file: Bytes) -> Response {
    answer(JSON, move || {
        let start = server.library.own_game_in(&file).map_or_else(|| server.library.start(&game), Ok)?;
        let found = records(&file, &start).and_then(|records| {
            let mut games = records.take(MAX_GAMES);
            let Some(index) = number.checked_sub(1) else {
                let listed: Vec<_> = games.by_ref().map(|record| entry(&record)).collect();
                return Ok(json!({ "isCut": listed.len() == MAX_GAMES, "games": listed }));
            };
            let record =
                games.nth(index).ok_or_else(|| Error::Record(format!("there is no game {number}")))??;
            Ok(json!({ "game": record.start().description().name, "record": Outline::of(&record) }))
        });
        // A bad file is an everyday answer, and no failure of the request.
        Ok(found.unwrap_or_else(|cause| json!({ "error": cause.to_string() })).to_string())
    })
    .await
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

fn entry(record: &Result<Record, Error>) -> serde_json::Value {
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

pub async fn write(server: State, Path(game): Path<String>, body: Bytes) -> Response {
    answer("text/plain; charset=utf-8", move || {
        let outline: Outline = serde_json::from_slice(&body).map_err(|it| Error::Record(it.to_string()))?;
        Ok(outline.into_record(&server.library.start(&game)?)?.to_string())
    })
    .await
}
