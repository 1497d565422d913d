//! A net as a file: an [`FileHeader`] whose body is its rows, its outputs and its terms, at two bytes a number.

use std::path::Path;

use anyboard_core::error::Error;
use anyboard_core::file_header::{FileError, FileHeader};
use serde::{Deserialize, Serialize};

use super::{BLOCK, FULL_TRUST, LANES, Layout, MAX_OUTPUT_WEIGHT, MAX_WIDTH, Net};

const FILE_HEADER: FileHeader = FileHeader { magic: b"anyboard-net", version: 2, noun: "net" };
/// More than the widest net for the largest game.
const MAX_BYTES: u64 = 1 << 29;

#[derive(Serialize, Deserialize)]
struct Header {
    game: String,
    identity: u64,
    width: usize,
    trust: i32,
    biases: Vec<i16>,
    layout: Layout,
    /// Each family's name and number of rows. Version 1 has none.
    #[serde(default)]
    terms: Vec<(String, u32)>,
}

impl Header {
    fn is_sound(&self) -> bool {
        self.width <= MAX_WIDTH
            && self.width.is_multiple_of(BLOCK)
            && (0..=4 * FULL_TRUST).contains(&self.trust)
            && self.layout.is_sound()
            && self.biases.len() == self.layout.outputs
    }
}

impl Net {
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { game, identity, terms, layout, width, rows, outputs, biases, trust } = self.clone();
        let numbers = rows.into_iter().chain(outputs).chain(terms.values().flatten().flatten().copied());
        let body: Vec<_> = numbers.flat_map(i16::to_le_bytes).collect();
        let terms = terms.into_iter().map(|(family, rows)| (family, rows.len() as u32)).collect();
        FILE_HEADER.seal(&Header { game, identity, width, trust, biases, layout, terms }, &body)
    }

    pub fn from_bytes(file: &[u8]) -> Result<Self, FileError> {
        let (Header { game, identity, width, trust, biases, layout, terms }, body) =
            FILE_HEADER.open(file, Header::is_sound)?;
        let (rows, outputs) = ((layout.rows() + 1) * width, layout.outputs * layout.armies * width);
        let term_rows: u64 = terms.iter().map(|&(_, rows)| u64::from(rows)).sum();
        if (file.len() - body) as u64 != 2 * ((rows + outputs) as u64 + LANES as u64 * term_rows) {
            return Err(FileError::Damaged("its length is wrong"));
        }
        let mut numbers = file[body..].as_chunks().0.iter().map(|&it| i16::from_le_bytes(it));
        let mut take = |count: usize| numbers.by_ref().take(count).collect::<Vec<_>>();
        let (rows, outputs) = (take(rows), take(outputs));
        if outputs.iter().any(|weight| weight.unsigned_abs() > MAX_OUTPUT_WEIGHT.unsigned_abs()) {
            return Err(FileError::Damaged("a weight is out of range"));
        }
        let terms =
            terms.into_iter().map(|(name, rows)| (name, take(LANES * rows as usize).as_chunks().0.into()));
        Ok(Self { game, identity, terms: terms.collect(), layout, width, rows, outputs, biases, trust })
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let read = || {
            // Reading a pipe would wait for a writer.
            let metadata = path.metadata()?;
            if !metadata.is_file() || metadata.len() > MAX_BYTES {
                return Err(FileError::Foreign(FILE_HEADER.noun));
            }
            anyboard_core::files::note_input(path)?;
            Self::from_bytes(&std::fs::read(path)?)
        };
        read().map_err(|cause| Error::Net(format!("cannot use {}: {cause}", path.display())))
    }
}
