//! Every game behind one interface: the catalogue, positions, analysis, records, reviews and pictures.

#![cfg_attr(test, allow(clippy::disallowed_methods, reason = "tests make their own files"))]

// Each module imports only from those above it.
pub mod catalogue;

pub mod api;

pub mod endings;

pub mod record;

pub mod setups;

pub mod play;

pub mod book;

pub mod render;

pub mod json;

pub mod breakdown;

pub mod puzzle;

pub mod review;

#[cfg(test)]
use anyboard as _;
pub use api::{Analyser, Position};
