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

mod assets;

#[cfg(feature = "cli")]
pub use anyboard_cli::run_command_line;
pub use anyboard_core::error::Error;
pub use anyboard_core::game::Move;
pub use anyboard_library::api::{Analyser, Outcome, Position, games};
pub use anyboard_library::record::{Reader, Record};
pub use anyboard_search::{Analysis, Limits, Line, Score};
