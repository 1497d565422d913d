//! The folders that are built into the program.
//!
//! The crate `anyboard` defines them, and nothing depends on that. So a change to a game, a net or the page
//! recompiles only those few lines, and links again.

use include_dir::Dir;

// SAFETY: src/assets.rs defines each of these symbols, with this type, and src/wasm/assets.rs those that it uses.
unsafe extern "Rust" {
    /// `games/`
    #[link_name = "ANYBOARD_GAMES"]
    pub safe static GAMES: Dir<'static>;
    /// A file of `nets/`. In WebAssembly a net is there only once it has been fetched.
    #[link_name = "anyboard_net_file"]
    pub safe fn net_file(name: &str) -> Option<&'static [u8]>;
    /// `page/src/`
    #[link_name = "ANYBOARD_PAGE"]
    pub safe static PAGE: Dir<'static>;
    /// `page/report/`
    #[link_name = "ANYBOARD_REPORT"]
    pub safe static REPORT: Dir<'static>;
    /// What `src/wasm-build` makes. Empty if the program was built without it.
    #[link_name = "ANYBOARD_WASM"]
    pub safe static WASM: Dir<'static>;
}
