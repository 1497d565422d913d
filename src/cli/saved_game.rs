//! A game that `play` keeps in a file, after whatever games the file holds.

use std::io::Read;
use std::path::Path;

use anyboard_core::files::Output;
use anyboard_library::api::Position;
use anyboard_library::record::Reader;

use super::Failure;

pub struct SavedGame {
    output: Output,
    /// The game as the file has it, or nothing.
    text: String,
}

impl SavedGame {
    /// Refuses a file to which PGN cannot be added.
    pub fn open(path: &Path, start: &Position) -> Result<Self, Failure> {
        let saved = Self { output: Output::claim(path)?, text: String::new() };
        let bytes = saved.read()?;
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii_start();
        let has_game = |game| {
            let records = Reader::new(text, game).into_iter().flatten();
            records.take(10).flatten().any(|record| !record.origin.is_position)
        };
        let is_pgn =
            || b"[{;%1".contains(&text[0]) && !text.contains(&0) && (has_game(None) || has_game(Some(start)));
        if text.is_empty() || is_pgn() {
            Ok(saved)
        } else {
            Err(Failure::BadArgument(format!(
                "cannot add a game to {}: it is no plain PGN file",
                path.display()
            )))
        }
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.output.name() == path || same_file::is_same_file(self.output.name(), path).unwrap_or(false)
    }

    pub fn has_game(&self) -> bool {
        !self.text.is_empty()
    }

    /// The next [`Self::save`] replaces this text where the file has it, and else adds a game.
    pub fn continue_from(&mut self, text: String) {
        self.text = text;
    }

    /// The file is read each time, since other programs may have added to it.
    pub fn save(&mut self, text: String) -> Result<(), Failure> {
        let mut bytes = self.read()?;
        if let Some(start) =
            memchr::memmem::rfind(&bytes, self.text.as_bytes()).filter(|_| !self.text.is_empty())
        {
            bytes.splice(start..start + self.text.len(), text.bytes());
        } else {
            let line_ends =
                bytes.iter().rev().filter(|&&byte| byte != b'\r').take_while(|&&byte| byte == b'\n').count();
            let gap = if bytes.is_empty() { "" } else { &"\n\n"[line_ends.min(2)..] };
            bytes.extend(gap.bytes().chain(text.bytes()));
        }
        self.output.update(&bytes)?;
        self.text = text;
        Ok(())
    }

    fn read(&self) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        self.output.earlier()?.map(|mut file| file.read_to_end(&mut bytes)).transpose()?;
        Ok(bytes)
    }
}
