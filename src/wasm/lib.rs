//! What JavaScript calls: the library for the npm package in js/, and the engine for an exported page. Anything
//! with parts crosses as JSON. src/wasm-build makes two modules of it, of which only the larger can search.

#![allow(clippy::needless_pass_by_value, reason = "JavaScript hands over optional texts")]

mod assets;
mod page;
mod position;
mod records;
#[cfg(not(rules_only))]
mod search;

use anyboard_core::error::Error;
use wasm_bindgen::prelude::*;

/// An `Error` whose `code` says what kind of thing was wrong.
fn thrown(error: Error) -> JsValue {
    let value = js_sys::Error::new(&error.to_string());
    let _ = js_sys::Reflect::set(&value, &"code".into(), &error.code().into());
    value.into()
}

#[wasm_bindgen]
pub fn games() -> Vec<String> {
    anyboard_library::api::games().into_iter().map(String::from).collect()
}
