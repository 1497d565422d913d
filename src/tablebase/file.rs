//! A table as a file: an [`FileHeader`] whose body is its codes.

use std::fs::File;
use std::path::Path;

use anyboard_core::file_header::{FileError, FileHeader};
use memmap2::Mmap;
use serde::{Deserialize, Serialize};

use super::layout::{Layout, Plan};
use super::table::{Codes, Label, Table, width_for};
use super::value::Value;

pub const EXTENSION: &str = "dtm";
const FILE_HEADER: FileHeader = FileHeader { magic: b"anyboard-dtm", version: 1, noun: "table" };

#[derive(Serialize, Deserialize)]
struct Header {
    label: Label,
    plan: Plan,
    palette: Vec<Option<Value>>,
}

impl Table {
    pub fn to_file(&self) -> Vec<u8> {
        let header = Header {
            label: self.label.clone(),
            plan: self.layout.plan.clone(),
            palette: self.palette.clone(),
        };
        FILE_HEADER.seal(&header, self.bytes())
    }

    /// Checks the whole file, and maps it, so that engines that use one folder share its memory.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        // Opening a pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(FileError::Foreign(FILE_HEADER.noun));
        }
        // SAFETY: tables are never changed in place, only replaced by renaming, which leaves a mapping as it is.
        let file = unsafe { Mmap::map(&File::open(path)?) }?;
        let (Header { label, plan, palette }, end) =
            FILE_HEADER.open(&file, |header: &Header| header.plan.is_sound())?;
        let layout = Layout::new(plan);
        if layout.len() > u32::MAX as usize || file.len() - end != layout.len() * width_for(&palette) {
            return Err(FileError::Damaged("its length is wrong"));
        }
        Ok(Self { label, layout, palette, codes: Codes::Mapped(file, end) })
    }
}

#[cfg(test)]
mod tests {
    use anyboard_core::board::Cell;
    use anyboard_core::game::{Figure, Seat};

    use super::{Path, Table, Value};

    #[test]
    fn a_file_of_version_1_is_read_and_written_alike() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/rook-on-4x4.dtm");
        let table = Table::open(&path).unwrap();
        let &[king, other_king, rook] = table.layout.pieces() else { panic!("{:?}", table.layout.pieces()) };
        // White's king on b3 and rook on d2 mate the king on b1 at once, in either colour.
        let pieces = [(king, 9), (other_king, 1), (rook, 7)].map(|(piece, cell)| (piece, Cell::new(cell)));
        let mirrored = pieces.map(|(piece, cell): (Figure, _)| (piece.counterpart(), cell));
        assert_eq!(table.probe(&pieces, Seat::new(0), false), Some(Value::Win(1)));
        assert_eq!(table.probe(&mirrored, Seat::new(1), true), Some(Value::Win(1)));
        assert!(table.to_file() == std::fs::read(path).unwrap());
    }
}
