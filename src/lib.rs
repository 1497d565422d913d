//! A chess engine for any board: squares, hexagons, triangles and rings.
//!
//! ```
//! use anyboard::{Analyser, Limits, Position};
//!
//! let mut position = Position::start("space-hex91")?;
//! position.play_text("f4f5")?;
//!
//! let limits = Limits { depth: Some(4), ..Limits::default() };
//! let analysis = Analyser::new(1, 16)?.analyse(&position, &limits);
//! assert!(position.legal_moves().contains(&analysis.best_move().unwrap()));
//! # Ok::<(), anyboard::Error>(())
//! ```
//!
//! With `default-features = false` it is the library alone, without the command line, the server or NATS.

mod assets;

#[cfg(feature = "cli")]
pub use anyboard_cli::{run_command_line, run_with_arguments};
pub use anyboard_core::board::{Along, Board, Cell, Point, Tile};
pub use anyboard_core::error::Error;
pub use anyboard_core::game::{
    Description, Ending, Forfeit, Held, KindInfo, Move, PlacedPiece, Seat, SeatInfo, Seats, Status,
};
pub use anyboard_library::api::{Analyser, MoveParts, Outcome, Position, games};
pub use anyboard_library::record::{Reader, Record};
pub use anyboard_search::{Analysis, Control, Event, Limits, Line, Score};
