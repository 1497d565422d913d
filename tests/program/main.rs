//! The `anyboard` binary, used as people and GUIs use it.

#![allow(clippy::disallowed_methods, reason = "tests make their own files")]

mod browser;
mod commands;
mod definitions;
mod endings;
mod extension;
mod gui;
mod json;
mod levels;
mod limits;
mod logic;
mod many_seats;
#[cfg(unix)]
mod matches;
mod openbench;
mod terminal;
mod ucci;
mod uci;
mod usi;
mod variant_path;
mod xboard;
