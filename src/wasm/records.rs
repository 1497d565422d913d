//! Records, read from bytes and written as text.

use std::io::Cursor;

use anyboard_library::{json, record};
use wasm_bindgen::prelude::*;

use super::position::Position;
use super::thrown;

#[wasm_bindgen]
pub struct Reader(record::Reader<'static>);

#[wasm_bindgen]
impl Reader {
    /// `game` is any position of the game for records that name none.
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>, game: Option<Position>, encoding: Option<String>) -> Result<Self, JsValue> {
        let start =
            game.map(|game| game.0.with_fen(&game.0.description().start)).transpose().map_err(thrown)?;
        record::Reader::with_encoding(Cursor::new(file), start.as_ref(), encoding.as_deref())
            .map(Self)
            .map_err(thrown)
    }

    pub fn read(&mut self) -> Result<Option<Record>, JsValue> {
        Ok(self.0.next().transpose().map_err(thrown)?.map(Record))
    }
}

#[wasm_bindgen]
pub struct Record(record::Record);

#[wasm_bindgen]
impl Record {
    /// Of moves from a position.
    #[wasm_bindgen(constructor)]
    pub fn new(start: &Position, moves: Vec<String>) -> Result<Self, JsValue> {
        let mut record = record::Record::starting_at(&start.0);
        record.play_texts(moves.iter().map(String::as_str)).map(|()| Self(record)).map_err(thrown)
    }

    /// The record that an outline states, in the game of `game`.
    #[wasm_bindgen(js_name = fromOutline)]
    pub fn from_outline(outline: &str, game: &Position) -> Result<Self, JsValue> {
        json::read_record(outline.as_bytes(), &game.0).map(Self).map_err(thrown)
    }

    pub fn outline(&self) -> String {
        json::record(&self.0).to_string()
    }

    /// Where [`Self::moves`] begin.
    pub fn start(&self) -> Position {
        Position(self.0.moves().0)
    }

    pub fn moves(&self) -> Vec<String> {
        let (start, moves) = self.0.moves();
        start.line_text(&moves)
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }
}
