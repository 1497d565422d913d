//! The two things that an exported page has in place of a server.

use anyboard_engine::{Policy, Threadless};
use js_sys::Function;
use wasm_bindgen::prelude::*;

use super::thrown;

/// The most that a page may ask for. A module's memory never shrinks.
const MOST_MEGABYTES: usize = 128;

#[wasm_bindgen]
pub struct Site(anyboard_site::Site);

#[wasm_bindgen]
impl Site {
    #[wasm_bindgen(constructor)]
    pub fn new(own_games: &str) -> Result<Self, JsValue> {
        anyboard_site::Site::with_own_games(own_games).map(Self).map_err(thrown)
    }

    pub fn answer(&self, path: &str, body: &[u8]) -> Result<String, JsValue> {
        Ok(self.0.answer(path, body).map_err(thrown)?.1)
    }
}

#[wasm_bindgen]
pub struct Session(Threadless);

#[wasm_bindgen]
impl Session {
    /// `listen` gets each line of the replies.
    #[wasm_bindgen(constructor)]
    pub fn new(site: &Site, listen: Function) -> Result<Self, JsError> {
        let listen = move |line: String| listen.call1(&JsValue::NULL, &line.into()).is_ok();
        Ok(Self(Threadless::new(Policy::capped(1, MOST_MEGABYTES), site.0.catalogue().clone(), listen)?))
    }

    pub fn send(&self, lines: &str) -> Result<(), JsError> {
        Ok(self.0.send(lines)?)
    }

    #[wasm_bindgen(js_name = missingNets)]
    pub fn missing_nets(&self) -> Vec<String> {
        super::assets::missing_nets(&self.0.start())
    }
}
