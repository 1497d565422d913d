//! The fast paths of several crates against plain ones, in the games of the catalogue.

mod chance;
mod downcast;
mod evaluation;
mod generation;
mod nnue;
mod search;
