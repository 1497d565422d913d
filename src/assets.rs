//! Defines the folders that `anyboard_core::assets` declares.

use include_dir::{Dir, include_dir};

#[unsafe(no_mangle)]
static ANYBOARD_GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

static NETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/nets");

#[unsafe(no_mangle)]
extern "Rust" fn anyboard_net_file(name: &str) -> Option<&'static [u8]> {
    #[cfg(eval_file)]
    if name == "EVALFILE" {
        return Some(include_bytes!(env!("ANYBOARD_EVALFILE")));
    }
    NETS.get_file(name).map(include_dir::File::contents)
}

#[cfg(feature = "cli")]
#[unsafe(no_mangle)]
static ANYBOARD_PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page/src");

#[cfg(feature = "cli")]
#[unsafe(no_mangle)]
static ANYBOARD_REPORT: Dir = include_dir!("$CARGO_MANIFEST_DIR/page/report");

#[cfg(feature = "cli")]
#[unsafe(no_mangle)]
static ANYBOARD_WASM: Dir = include_dir!("$WASM_FOLDER");
