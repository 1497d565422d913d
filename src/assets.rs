//! Defines the folders that `anyboard_core::assets` declares.

use include_dir::{Dir, include_dir};

#[unsafe(no_mangle)]
static ANYBOARD_GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

#[unsafe(no_mangle)]
static ANYBOARD_NETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/nets");

#[cfg(feature = "cli")]
#[unsafe(no_mangle)]
static ANYBOARD_PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page/src");

#[cfg(feature = "cli")]
#[unsafe(no_mangle)]
static ANYBOARD_REPORT: Dir = include_dir!("$CARGO_MANIFEST_DIR/page/report");
