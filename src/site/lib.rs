//! What the page asks besides the engine: the list of games, their pictures, and records. The server answers
//! with it, and so does the WebAssembly of an exported page. docs/guide/browser.md lists the addresses.

mod games;
mod records;

use anyboard_core::error::{Error, quoted};
use anyboard_library::render::{self, View};
use anyboard_library::setups::{DEFAULT_COUNT, DEFAULT_SEED, SetUps, shuffled_start};
use anyboard_library::{catalogue, json};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

pub use self::games::Site;

pub const SVG: &str = "image/svg+xml";
const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";

impl Site {
    /// The media type and the text at an address such as `games/chess/board.svg`.
    pub fn answer(&self, path: &str, body: &[u8]) -> Result<(&'static str, String), Error> {
        let parts: Vec<_> =
            path.split('/').map(|part| percent_decode_str(part).decode_utf8_lossy()).collect();
        let as_json = |value: Value| (JSON, value.to_string());
        let missing = || Error::UnknownGame(format!("there is no page {}", quoted(path)));
        Ok(match parts.iter().map(AsRef::as_ref).collect::<Vec<_>>()[..] {
            ["games.json"] => as_json(self.cards()?),
            ["games", game, "board.svg"] => {
                (SVG, render::svg(&self.start(game)?, &View { is_bare: true, ..View::default() }))
            }
            ["games", game, "sheet", style] => {
                (SVG, render::sheet(self.start(game)?.description(), style != "figures"))
            }
            ["games", game, "setups"] => {
                // There are none, unless the game is Space Chess.
                let setups = SetUps::new(&self.start(game)?, DEFAULT_SEED).into_iter().flatten();
                as_json(setups.take(DEFAULT_COUNT).map(|position| position.fen()).collect())
            }
            ["games", game, "shuffled"] => {
                as_json(json!(shuffled_start(&self.start(game)?, fastrand::u64(..))))
            }
            ["games", game, "check"] => as_json(self.check(game).ok_or_else(missing)?),
            ["games", game, "read", number] => {
                as_json(records::read(self, game, number.parse().map_err(|_| missing())?, body)?)
            }
            ["games", game, "write"] => (TEXT, json::read_record(body, &self.start(game)?)?.to_string()),
            _ => return Err(missing()),
        })
    }

    /// The mistakes and the warnings of a game that is not built in, as `anyboard check` words them.
    fn check(&self, game: &str) -> Option<Value> {
        Some(match self.catalogue().source(game)?.and_then(|source| catalogue::check(&source)) {
            Ok((start, warnings)) => {
                self.keep(game, start.into());
                json!({ "errors": [], "warnings": warnings })
            }
            Err(Error::Definition(causes)) => {
                json!({ "errors": causes.lines().collect::<Value>(), "warnings": [] })
            }
            Err(cause) => json!({ "errors": [cause.to_string()], "warnings": [] }),
        })
    }
}
