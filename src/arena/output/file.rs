//! A file that grows by a game at a time, and that a resumed match can bring up to date.
//!
//! Other matches may have written to it before or since, so nothing is ever taken out. A game's text is the same
//! whenever it is made, and that tells whether the file has it.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, Write};

use ahash::AHashMap;

pub struct GrowingFile {
    file: File,
    /// While it is brought up to date: how often it has each unit, by its hash.
    present: AHashMap<u64, u32>,
    /// Its last unit, which may be cut short.
    tail: Vec<u8>,
    /// What a unit ends with.
    ending: &'static str,
}

impl GrowingFile {
    /// The units are lines, or else games of PGN.
    pub fn open(file: File, has_lines: bool, empties: bool, resumes: bool) -> io::Result<Self> {
        let ending = if has_lines { "\n" } else { "\n\n" };
        let mut opened = Self { file, present: AHashMap::new(), tail: Vec::new(), ending };
        if opened.file.metadata()?.is_file() {
            if empties {
                opened.file.set_len(0)?;
            } else {
                opened.survey(opened.file.try_clone()?, resumes)?;
            }
        }
        Ok(opened)
    }

    pub fn is_empty(&self) -> bool {
        self.tail.is_empty()
    }

    /// Only while it is brought up to date.
    pub fn has_whole_unit(&self) -> bool {
        self.present.len() > 1 || self.tail.ends_with(self.ending.as_bytes())
    }

    /// Writes a unit unless the file had it, or completes it if the file ends with its start.
    pub fn write(&mut self, unit: &str) -> io::Result<()> {
        if let Some(count @ 1..) = self.present.get_mut(&hash(unit.as_bytes())) {
            *count -= 1;
            return Ok(());
        }
        let tail = std::mem::take(&mut self.tail);
        let is_parted = tail.is_empty() || tail.ends_with(self.ending.as_bytes());
        let bytes = match unit.as_bytes().strip_prefix(&*tail).filter(|rest| !rest.is_empty()) {
            Some(rest) => rest.to_vec(),
            None if is_parted => unit.into(),
            None => [&self.ending[usize::from(tail.ends_with(b"\n"))..], unit].concat().into(),
        };
        self.file.write_all(&bytes)
    }

    /// From now on every unit is new.
    pub fn forget(&mut self) {
        self.present = AHashMap::new();
    }

    pub fn sync(&self) -> io::Result<()> {
        if self.file.metadata()?.is_file() { self.file.sync_data() } else { Ok(()) }
    }

    fn survey(&mut self, mut file: File, is_thorough: bool) -> io::Result<()> {
        if !is_thorough {
            let length = file.metadata()?.len();
            io::Seek::seek(&mut file, io::SeekFrom::Start(length.saturating_sub(2)))?;
            // The mark keeps these bytes from passing for the start of a unit.
            self.tail.extend((length > 0).then_some(0));
            return io::Read::read_to_end(&mut file, &mut self.tail).map(drop);
        }
        let (mut reader, mut line) = (BufReader::new(file), Vec::new());
        while reader.read_until(b'\n', &mut line)? > 0 {
            if self.tail.ends_with(self.ending.as_bytes()) && (self.ending == "\n" || line.starts_with(b"["))
            {
                *self.present.entry(hash(&self.tail)).or_default() += 1;
                self.tail.clear();
            }
            self.tail.append(&mut line);
        }
        *self.present.entry(hash(&self.tail)).or_default() += 1;
        Ok(())
    }
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn appending(path: &std::path::Path) -> File {
        anyboard_core::files::Output::claim(path).unwrap().append().unwrap()
    }

    #[test]
    fn a_file_cut_anywhere_is_made_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let games = ["[Round \"1\"]\n\n1. e4 1-0\n\n", "[Round \"2\"]\n[A \"é\"]\n\n1. d4\n0-1\n\n"];
        for (has_lines, earlier, units) in
            [(false, "[Old \"\"]\n\n*\n\n", &games[..]), (true, "x\n", &["a,b\n", "a,b\n", "c\n"])]
        {
            let whole = [earlier, &units.concat()].concat();
            for length in earlier.len()..=whole.len() {
                std::fs::write(&path, &whole.as_bytes()[..length]).unwrap();
                let mut file = GrowingFile::open(appending(&path), has_lines, false, true).unwrap();
                units.iter().try_for_each(|unit| file.write(unit)).unwrap();
                assert_eq!(std::fs::read_to_string(&path).unwrap(), whole, "cut at {length}");
            }
        }
    }

    #[test]
    fn a_game_is_set_apart_from_what_was_there() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (resumes, before) in
            [false, true].into_iter().flat_map(|resumes| ["1-0", "1-0\n", "1-0\n\n"].map(|it| (resumes, it)))
        {
            std::fs::write(file.path(), before).unwrap();
            GrowingFile::open(appending(file.path()), false, false, resumes)
                .unwrap()
                .write("[A]\n\n*\n\n")
                .unwrap();
            assert_eq!(std::fs::read_to_string(file.path()).unwrap(), "1-0\n\n[A]\n\n*\n\n");
        }
    }
}
