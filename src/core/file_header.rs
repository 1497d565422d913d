//! The frame of our binary files. Its numbers have their low bytes first.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 12 | what kind of file it is |
//! | 4 | the version |
//! | 4 | the CRC-32 of all that follows |
//! | 4 | the length of the header |
//! | so many | the header, as JSON |
//! | the rest | the body |

use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;

const CHECKED_FROM: usize = 20;
const HEADER_FROM: usize = CHECKED_FROM + 4;

pub struct FileHeader {
    pub magic: &'static [u8; 12],
    /// The one that is written. Earlier ones are read too.
    pub version: u32,
    /// What messages call such a file.
    pub noun: &'static str,
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{}", .0.kind())]
    Io(#[from] io::Error),
    #[error("it is not a {0} of this program's")]
    Foreign(&'static str),
    #[error("it has version {0} of the format, but this program reads only up to version {1}")]
    Version(u32, u32),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
}

impl FileHeader {
    pub fn seal(&self, header: &impl Serialize, body: &[u8]) -> Vec<u8> {
        let header = serde_json::to_vec(header).expect("it is plain data");
        let length = (header.len() as u32).to_le_bytes();
        let mut file =
            [self.magic, &self.version.to_le_bytes()[..], &[0; 4], &length, &header, body].concat();
        let checksum = crc32fast::hash(&file[CHECKED_FROM..]);
        file[CHECKED_FROM - 4..CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
        file
    }

    /// Checks the whole file, and gives its header and where its body starts.
    pub fn open<H: DeserializeOwned>(
        &self,
        file: &[u8],
        is_sound: impl FnOnce(&H) -> bool,
    ) -> Result<(H, usize), FileError> {
        let cut_short = || FileError::Damaged("it is cut short");
        if !self.magic.starts_with(&file[..file.len().min(self.magic.len())]) {
            return Err(FileError::Foreign(self.noun));
        }
        let number = |at: usize| {
            file.get(at..)
                .and_then(<[u8]>::first_chunk)
                .map(|&it| u32::from_le_bytes(it))
                .ok_or_else(cut_short)
        };
        let (version, checksum, length) =
            (number(self.magic.len())?, number(CHECKED_FROM - 4)?, number(CHECKED_FROM)?);
        if !(1..=self.version).contains(&version) {
            return Err(FileError::Version(version, self.version));
        }
        if checksum != crc32fast::hash(&file[CHECKED_FROM..]) {
            return Err(FileError::Damaged("its checksum is wrong"));
        }
        let end = HEADER_FROM.saturating_add(length as usize);
        let header = serde_json::from_slice(file.get(HEADER_FROM..end).ok_or_else(cut_short)?).ok();
        Ok((header.filter(is_sound).ok_or(FileError::Damaged("its header makes no sense"))?, end))
    }
}
