//! A chess engine for any board: squares, hexagons, triangles and rings.
//!
//! ```
//! use anyboard::{Analyser, Limits, Position};
//!
//! let mut position = Position::start("space-hex91")?;
//! position.play_text("f4f5")?;
//!
//! let mut limits = Limits::default();
//! limits.depth = Some(4);
//! let analysis = Analyser::new(1, 16)?.analyse(&position, &limits);
//! assert!(position.legal_moves().contains(&analysis.best_move().unwrap()));
//! # Ok::<(), anyboard::Error>(())
//! ```

// Each module imports only from those above it.
mod error;

mod cpu;

mod memory;

mod budget;

mod threads;

mod files;

mod encoding;

mod envelope;

mod board;

mod game;

mod rules;

mod net;

mod eval;

mod tablebase;

mod search;

mod solve;

mod catalogue;

mod api;

mod endings;

mod record;

mod setups;

mod book;

mod render;

mod review;

mod engine;

mod arena;

mod train;

mod web;

mod cli;

pub use api::{Analyser, Outcome, Position, games};
pub use cli::run_command_line;
pub use error::Error;
pub use game::Move;
pub use record::{Reader, Record};
pub use search::{Analysis, Limits, Line, Score};
