//! Boards as definition files give them, and the limits on their size.

use serde::Deserialize;

use super::free::FreeBoard;
use super::{Board, hex, radial, sections, square, triangle};

pub const MAX_CELLS: usize = 384;
/// Files are named by letters.
const MAX_FILES: usize = 26;

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "shape", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Shape {
    /// Without a square of `corner` by `corner` cells at each corner.
    Square {
        files: usize,
        ranks: usize,
        #[serde(default)]
        corner: usize,
    },
    Diamond {
        side: usize,
    },
    Hex {
        files: usize,
        longest: usize,
        #[serde(default)]
        naming: hex::Naming,
    },
    FlatHex {
        rows: usize,
        longest: usize,
    },
    Triangle {
        side: usize,
    },
    Radial {
        rings: usize,
    },
    ThreeSections,
    Free(FreeBoard),
}

impl Shape {
    /// The board, or why there can be none. It may still have more than [`MAX_CELLS`].
    pub fn board(&self) -> Result<Board, String> {
        match *self {
            Self::Square { files, ranks, corner } => {
                within("files", files, 1, MAX_FILES)?;
                within("ranks", ranks, 1, 2 * MAX_FILES)?;
                within("corner", corner, 0, (files.min(ranks) - 1) / 2)
            }
            Self::Diamond { side } | Self::Triangle { side } => within("side", side, 2, MAX_FILES / 2),
            Self::Hex { files, longest, .. } => within("longest", longest, odd("files", files)? / 2 + 1, 40),
            Self::FlatHex { rows, longest } => {
                within("longest", longest, odd("rows", rows)? / 2 + 1, MAX_FILES)
            }
            Self::Radial { rings } => within("rings", rings, 1, 10),
            Self::ThreeSections | Self::Free(_) => Ok(0),
        }?;
        self.build()
    }

    /// Only a free board can fail.
    pub(super) fn build(&self) -> Result<Board, String> {
        Ok(match *self {
            Self::Square { files, ranks, corner } => square::upright(files, ranks, corner),
            Self::Diamond { side } => square::on_corner(side),
            Self::Hex { files, longest, naming } => hex::upright(files, longest, naming),
            Self::FlatHex { rows, longest } => hex::flat(rows, longest),
            Self::Triangle { side } => triangle::board(side),
            Self::Radial { rings } => radial::board(rings),
            Self::ThreeSections => sections::board(),
            Self::Free(ref free) => free.board()?,
        })
    }
}

fn within(key: &str, value: usize, least: usize, most: usize) -> Result<usize, String> {
    if (least..=most).contains(&value) {
        Ok(value)
    } else {
        Err(format!("`{key}` is {value}, but must be from {least} to {most} on this board"))
    }
}

/// Less than the most files, since hexagons have no file j.
fn odd(key: &str, value: usize) -> Result<usize, String> {
    if within(key, value, 1, MAX_FILES - 1)? % 2 == 1 {
        Ok(value)
    } else {
        Err(format!("`{key}` is {value}, but must be odd, so that the longest is in the middle"))
    }
}
