//! What a file's name says of its format.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Epd,
    Html,
    Json,
    Pgn,
    Polyglot,
}

impl Ending {
    pub fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "epd" => Some(Self::Epd),
            "html" | "htm" => Some(Self::Html),
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "pgn" | "pgn4" => Some(Self::Pgn),
            "bin" => Some(Self::Polyglot),
            _ => None,
        }
    }
}
