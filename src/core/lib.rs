//! What every other crate stands on: boards, the traits of a game, the choice of instructions, errors and files.

pub mod assets;
pub mod board;
pub mod budget;
pub mod cpu;
pub mod encoding;
pub mod error;
pub mod file_header;
pub mod files;
pub mod game;
pub mod memory;
pub mod sort;
pub mod threads;
