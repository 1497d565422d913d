//! Defines what `anyboard_core::assets` declares. The games are built in, and the nets are handed over when needed.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use anyboard_core::error::Error;
use anyboard_eval::general::GeneralNet;
use anyboard_library::api::Position;
use anyboard_nnue::Net;
use include_dir::{Dir, include_dir};
use wasm_bindgen::prelude::*;

#[unsafe(no_mangle)]
static ANYBOARD_GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../games");

static WEIGHTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../nets/weights");
static SUPPLIED: Mutex<BTreeMap<String, &[u8]>> = Mutex::new(BTreeMap::new());

#[unsafe(no_mangle)]
extern "Rust" fn anyboard_net_file(name: &str) -> Option<&'static [u8]> {
    match name.strip_prefix("weights/") {
        Some(name) => WEIGHTS.get_file(name).map(include_dir::File::contents),
        None => SUPPLIED.lock().unwrap_or_else(PoisonError::into_inner).get(name).copied(),
    }
}

/// The files of `nets/` that a game may search with, and that have not been supplied.
pub fn missing_nets(position: &Position) -> Vec<String> {
    let is_missing =
        |name: &String| env!("NETS").split(' ').any(|it| it == name) && anyboard_net_file(name).is_none();
    position.net_files().into_iter().filter(is_missing).collect()
}

/// Takes a file of `nets/` for good, unless it is damaged.
#[wasm_bindgen(js_name = supplyNet)]
pub fn supply_net(name: String, file: Vec<u8>) -> Result<(), JsValue> {
    let is_sound = GeneralNet::from_bytes(&file).is_ok() || Net::from_bytes(&file).is_ok();
    if !is_sound {
        return Err(super::thrown(Error::Net(format!("{name} is damaged"))));
    }
    SUPPLIED.lock().unwrap_or_else(PoisonError::into_inner).insert(name, file.leak());
    Ok(())
}
