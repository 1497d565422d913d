//! The fast paths of several crates against plain ones, in the games of the catalogue.

mod chance;
mod downcast;
mod evaluation;
mod generation;
mod nnue;
mod search;

// For the games and nets that are built in.
use anyboard as _;
