//! A book as EPD: a line for each position, with its moves' weights written as a test suite writes its points.
//!
//! It is kept as text, since the engine may be given its book before its game.

use std::fmt::Write;
use std::path::Path;

use ahash::AHashMap;
use anyboard_core::error::Error;
use anyboard_core::files;

use super::{Choices, problem};
use crate::api::Position;
use crate::record::{Reader, points_in};

#[derive(Debug)]
pub struct Listed {
    /// By the game's name, which is empty for a line that names none, and the position's key.
    moves: AHashMap<(String, String), Vec<(String, u32)>>,
}

impl Listed {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = files::open(path).map_err(|cause| problem(path, &cause))?;
        let mut reader = Reader::new(file, None).map_err(|cause| problem(path, &cause))?.of_positions();
        let mut moves = AHashMap::<_, Vec<_>>::new();
        while let Some((line, tags)) = reader.next_tags().map_err(|cause| problem(path, &cause))? {
            let lack = format!("line {line}: it needs a position and its moves, as in c0 \"e4=3, d4=2\"");
            let (fen, weights) = tags
                .get("FEN")
                .zip(tags.get("c0").and_then(points_in))
                .ok_or_else(|| problem(path, &lack))?;
            let known =
                moves.entry((tags.get("Variant").unwrap_or_default().into(), key_of(fen))).or_default();
            known.extend(weights.into_iter().map(|(text, weight)| (text.into(), weight)));
        }
        if moves.is_empty() { Err(problem(path, &"there is no position in it")) } else { Ok(Self { moves }) }
    }

    pub fn moves(&self, position: &Position) -> Vec<(String, u32)> {
        let of_game = |name: &str| self.moves.get(&(name.into(), key_of(&position.fen())));
        of_game(&position.description().name).or_else(|| of_game("")).cloned().unwrap_or_default()
    }
}

/// A position's text without its counters, which differ between ways to it.
pub fn key_of(fen: &str) -> String {
    let mut fields = fen.split_whitespace();
    let board = fields.next();
    board
        .into_iter()
        .chain(fields.filter(|field| field.parse::<u32>().is_err()))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn text(book: &[Choices]) -> String {
    book.iter().fold(String::new(), |mut text, Choices { position, moves }| {
        let weights: Vec<_> =
            moves.iter().map(|&(mv, weight)| format!("{}={weight}", position.text_of(mv))).collect();
        let (fen, name) = (position.fen(), &position.description().name);
        let _ = writeln!(text, "{fen}; variant {name}; c0 \"{}\";", weights.join(", "));
        text
    })
}
