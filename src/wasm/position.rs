//! A position, with moves as text.

use anyboard_core::error::Error;
use anyboard_core::game::Move;
use anyboard_library::catalogue::Catalogue;
use anyboard_library::render::{self, Colour, View};
use anyboard_library::{api, json};
use wasm_bindgen::prelude::*;

use super::thrown;

#[wasm_bindgen]
#[derive(Clone)]
pub struct Position(pub(super) api::Position);

fn wrapped(position: Result<api::Position, Error>) -> Result<Position, JsValue> {
    position.map(Position).map_err(thrown)
}

#[wasm_bindgen]
impl Position {
    pub fn start(game: &str) -> Result<Self, JsValue> {
        wrapped(Catalogue::default().load(game).map(Into::into))
    }

    #[wasm_bindgen(js_name = fromDefinition)]
    pub fn from_definition(name: &str, text: &str) -> Result<Self, JsValue> {
        wrapped(api::Position::from_definition(name, text))
    }

    #[wasm_bindgen(js_name = fromIni)]
    pub fn from_ini(name: &str, text: &str) -> Result<Self, JsValue> {
        wrapped(api::Position::from_ini(name, text))
    }

    #[wasm_bindgen(js_name = withFen)]
    pub fn with_fen(&self, fen: &str) -> Result<Self, JsValue> {
        wrapped(self.0.with_fen(fen))
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    pub fn fen(&self) -> String {
        self.0.fen()
    }

    pub fn turn(&self) -> char {
        self.0.description().seat(self.0.player()).letter
    }

    /// Between spaces, since one text crosses far sooner than many.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> String {
        self.0.legal_moves().into_iter().map(|mv| self.0.text_of(mv)).collect::<Vec<_>>().join(" ")
    }

    fn read(&self, text: &str) -> Result<Move, JsValue> {
        self.0.read_move(text).map_err(thrown)
    }

    /// Gives the move's protocol text.
    pub fn play(&mut self, text: &str) -> Result<String, JsValue> {
        let mv = self.read(text)?;
        let text = self.0.text_of(mv);
        self.0.play(mv).map(|()| text).map_err(thrown)
    }

    pub fn undo(&mut self) {
        self.0.undo();
    }

    pub fn throw(&self, random: u32) -> Option<String> {
        self.0.throw(random.into()).map(|mv| self.0.text_of(mv))
    }

    pub fn san(&self, text: &str) -> Result<String, JsValue> {
        Ok(self.0.san_of(self.read(text)?))
    }

    pub fn parts(&self, text: &str) -> Result<String, JsValue> {
        Ok(json::moves(&self.0, &[self.read(text)?])[0].to_string())
    }

    pub fn game(&self) -> String {
        json::game(&self.0).to_string()
    }

    pub fn state(&self) -> String {
        json::state(&self.0).to_string()
    }

    pub fn outcome(&self) -> String {
        json::outcome(&self.0).to_string()
    }

    #[wasm_bindgen(js_name = isCheck)]
    pub fn is_check(&self) -> bool {
        !self.0.checked_cells().is_empty()
    }

    pub fn perft(&self, depth: u32) -> Result<f64, JsValue> {
        self.0.perft(depth).map(|nodes| nodes as f64).map_err(thrown)
    }

    pub fn text(&self) -> String {
        render::text(&self.0, Colour::No)
    }

    pub fn svg(&self, seat: Option<String>, arrows: Vec<String>) -> Result<String, JsValue> {
        Ok(render::svg(&self.0, &View::asked(&self.0, seat.as_deref(), &arrows).map_err(thrown)?))
    }
}
