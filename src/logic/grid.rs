//! The cells of a logic game: a rectangle of any size, which needs no memory, or one of the named boards.

use std::fmt;

use anyboard_core::board::{Along, Board, Cell, Point, Shape};
use anyboard_core::error::{nearest_name, quoted};
use arrayvec::ArrayVec;

/// A cell's number. On a rectangle they run along the ranks from a1, as on a [`Board`].
pub type Spot = u32;

/// The cells that one leap or step reaches. A knight on hexagons has the most.
pub type Leaps = ArrayVec<Spot, 12>;

pub const EDGES: [(i64, i64); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
const CORNERS: [(i64, i64); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// A grid as people ask for it, however large.
#[derive(Clone, Debug)]
pub enum Size {
    Rectangle { files: u64, ranks: u64 },
    Named(String, Shape),
}

impl Size {
    /// Reads `12x10`, `hex91`, or a number of files, which `ranks_of` gives ranks.
    pub fn read(text: &str, ranks_of: impl Fn(u64) -> u64) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        if text.starts_with(|letter: char| letter.is_ascii_alphabetic() && letter != 'x') {
            return Self::named(text.strip_prefix("space-").unwrap_or(&text));
        }
        let side = |number: &str| {
            let side = number.trim().replace('_', "").parse().ok().filter(|&side| side > 0);
            side.ok_or_else(|| {
                format!("the size {} is neither N nor WxH, in whole numbers from 1 to 10^19", quoted(&text))
            })
        };
        Ok(match text.split_once(['x', '×', '*']) {
            Some((files, ranks)) => Self::Rectangle { files: side(files)?, ranks: side(ranks)? },
            None => Self::Rectangle { files: side(&text)?, ranks: ranks_of(side(&text)?) },
        })
    }

    fn named(name: &str) -> Result<Self, String> {
        let boards = Shape::all_named();
        match boards.iter().find(|(known, _)| known == name) {
            Some(&(_, Shape::Square { files, ranks, .. })) => {
                Ok(Self::Rectangle { files: files as u64, ranks: ranks as u64 })
            }
            Some((name, shape)) => Ok(Self::Named(name.clone(), shape.clone())),
            None => {
                let near = nearest_name(name, boards.iter().map(|(name, _)| name.as_str()));
                Err(format!(
                    "unknown board {}:{} a board's name is one of {} and its number of cells",
                    quoted(name),
                    near.map(|near| format!(" did you mean {near}?")).unwrap_or_default(),
                    Shape::FAMILIES.join(", ")
                ))
            }
        }
    }

    pub fn cells(&self) -> u128 {
        match self {
            Self::Rectangle { files, ranks } => u128::from(*files) * u128::from(*ranks),
            Self::Named(name, _) => name.trim_start_matches(char::is_alphabetic).parse().unwrap_or_default(),
        }
    }

    pub fn shape(&self) -> Shape {
        match *self {
            Self::Rectangle { files, ranks } => {
                Shape::Square { files: files as usize, ranks: ranks as usize, corner: 0 }
            }
            Self::Named(_, ref shape) => shape.clone(),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rectangle { files, ranks } => write!(f, "{files}x{ranks}"),
            Self::Named(name, _) => f.write_str(name),
        }
    }
}

#[derive(Debug)]
pub enum Grid {
    Rectangle { files: u32, ranks: u32 },
    Shaped(Box<Board>),
}

impl Grid {
    /// The size must have fewer cells than [`Spot`] has values.
    pub(super) fn new(size: &Size) -> Self {
        match *size {
            Size::Rectangle { files, ranks } => Self::Rectangle { files: files as u32, ranks: ranks as u32 },
            Size::Named(..) => Self::Shaped(Box::new(Board::new(size.shape()))),
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Rectangle { files, ranks } => *files as usize * *ranks as usize,
            Self::Shaped(board) => board.size(),
        }
    }

    pub fn cells(&self) -> std::ops::Range<Spot> {
        0..self.size() as Spot
    }

    /// A rectangle's files and ranks. Any other board counts as one rank.
    pub fn sides(&self) -> (u32, u32) {
        match self {
            Self::Rectangle { files, ranks } => (*files, *ranks),
            Self::Shaped(board) => (board.size() as u32, 1),
        }
    }

    /// The cells in the order of position text.
    pub fn rows(&self) -> Vec<Vec<Spot>> {
        match *self {
            Self::Rectangle { files, ranks } => {
                (0..ranks).rev().map(|rank| (rank * files..(rank + 1) * files).collect()).collect()
            }
            Self::Shaped(ref board) => board.rows().iter().map(|row| spots(row).collect()).collect(),
        }
    }

    pub fn cell_name(&self, cell: Spot) -> String {
        match self {
            Self::Rectangle { files, .. } => {
                file_name(u64::from(cell % files)) + &(cell / files + 1).to_string()
            }
            Self::Shaped(board) => board.name(Cell::new(cell as usize)).into(),
        }
    }

    /// Reads a cell's name or, on a rectangle, its file and rank as numbers: `500,309`.
    pub fn find(&self, text: &str) -> Option<Spot> {
        let text = text.trim().to_ascii_lowercase();
        let (files, ranks) = match self {
            Self::Rectangle { files, ranks } => (*files, *ranks),
            Self::Shaped(board) => return board.find(&text).map(|cell| cell.index() as Spot),
        };
        let (file, rank) = if let Some((file, rank)) = text.split_once(',') {
            (file.trim().parse().ok()?, rank.trim())
        } else {
            let (letters, rank) = text.split_at(text.find(|letter: char| !letter.is_ascii_lowercase())?);
            let append = |file: u32, letter| file.checked_mul(26)?.checked_add(u32::from(letter - b'a') + 1);
            (letters.bytes().try_fold(0, append)?, rank)
        };
        let rank: u32 = rank.parse().ok()?;
        ((1..=files).contains(&file) && (1..=ranks).contains(&rank)).then(|| (rank - 1) * files + file - 1)
    }

    pub fn centre(&self, cell: Spot) -> Point {
        match self {
            Self::Rectangle { files, .. } => Point::new(f64::from(cell % files), f64::from(cell / files)),
            Self::Shaped(board) => board.tile(Cell::new(cell as usize)).centre,
        }
    }

    /// On a rectangle, the cell that lies so many files and ranks away.
    pub fn shifted(&self, cell: Spot, (right, up): (i64, i64)) -> Option<Spot> {
        let (files, ranks) = self.sides();
        let (file, rank) = (i64::from(cell % files) + right, i64::from(cell / files) + up);
        let is_inside = (0..i64::from(files)).contains(&file) && (0..i64::from(ranks)).contains(&rank);
        is_inside.then(|| rank as Spot * files + file as Spot)
    }

    /// On a rectangle, the cells that lie one of these ways away.
    pub fn leaps(&self, cell: Spot, ways: &[(i64, i64)]) -> Leaps {
        ways.iter().filter_map(|&way| self.shifted(cell, way)).collect()
    }

    pub fn knight_leaps(&self, cell: Spot) -> Leaps {
        match self {
            Self::Rectangle { .. } => self.leaps(cell, &leaper(1, 2)),
            Self::Shaped(board) => {
                spots(&board.neighbours(Cell::new(cell as usize), Along::Knight)).collect()
            }
        }
    }

    /// The first cells, up to `reach`, of each line of a family.
    pub fn lines(&self, cell: Spot, along: Along, reach: usize) -> Vec<Vec<Spot>> {
        let line = |way| {
            let cells = std::iter::successors(Some(cell), |&last| self.shifted(last, way));
            cells.skip(1).take(reach).collect()
        };
        match (self, along) {
            (Self::Shaped(board), _) => {
                let lines = board.lines(Cell::new(cell as usize), along);
                lines.iter().map(|line| spots(line).take(reach).collect()).collect()
            }
            (_, Along::Orthogonal) => EDGES.map(line).into(),
            (_, Along::Diagonal) => CORNERS.map(line).into(),
            (_, Along::Corner) => self.leaps(cell, &CORNERS).iter().map(|&to| vec![to]).collect(),
            (_, Along::Knight) => self.knight_leaps(cell).iter().map(|&to| vec![to]).collect(),
        }
    }
}

/// The eight ways of a piece that leaps `short` cells one way and `long` the other.
pub const fn leaper(short: i64, long: i64) -> [(i64, i64); 8] {
    let (s, l) = (short, long);
    [(-s, -l), (s, -l), (-l, -s), (l, -s), (-l, s), (l, s), (-s, l), (s, l)]
}

/// Files count from 0 as a to z, then aa, ab and on.
pub fn file_name(file: u64) -> String {
    let letter = char::from(b'a' + (file % 26) as u8);
    let mut name = if file < 26 { String::new() } else { file_name(file / 26 - 1) };
    name.push(letter);
    name
}

fn spots(cells: &[Cell]) -> impl Iterator<Item = Spot> {
    cells.iter().map(|cell| cell.index() as Spot)
}
