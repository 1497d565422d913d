//! The chess family: games of pieces that move along lines, capture by replacement and hunt a king.
//!
//! A `definition` is compiled into `Rules`: `paths` says where each kind of piece may go, `reach` and `routes`
//! turn that into tables. A `Position` generates, makes and reads moves against those tables alone.

mod aimers;
mod castling;
mod compile;
pub mod connection;
mod en_passant;
mod endgame;
mod ending;
pub mod eval;
pub mod fen;
mod generate;
mod helpmate;
mod lookups;
mod magic;
mod make;
mod many;
mod moves;
mod notation;
mod origins;
mod paths;
mod pawn_moves;
mod piece;
mod placement;
mod position;
mod promotion;
mod reach;
mod routes;
mod rules;
mod ruleset;
mod searched;
mod showing;
mod standing;
mod threats;
mod two_player;
mod variant;
mod zones;

pub use compile::Compile;
pub use many::Multiplayer;
pub use moves::ChessMove;
pub use piece::{Class, Kind, Piece};
pub use placement::Placement;
pub use position::Position;
pub use rules::{Rules, scramble};
pub use ruleset::{Paired, Ruleset};
pub use variant::{Variant, verdict};
