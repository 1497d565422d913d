//! The folders that are built into the program.
//!
//! The crate `anyboard` defines them, and nothing depends on that. So a change to a game, a net or the page
//! recompiles only those few lines, and links again.

use include_dir::Dir;

// SAFETY: src/assets.rs defines each of these symbols, with this type.
unsafe extern "Rust" {
    /// `games/`
    #[link_name = "ANYBOARD_GAMES"]
    pub safe static GAMES: Dir<'static>;
    /// `nets/`
    #[link_name = "ANYBOARD_NETS"]
    pub safe static NETS: Dir<'static>;
    /// `page/src/`
    #[link_name = "ANYBOARD_PAGE"]
    pub safe static PAGE: Dir<'static>;
    /// `page/report/`
    #[link_name = "ANYBOARD_REPORT"]
    pub safe static REPORT: Dir<'static>;
}
