//! Boards as graphs of cells joined by lines. Nothing here knows a piece.

mod bitboard;
mod free;
mod grid;
mod hex;
pub mod historical;
mod lattice;
mod named;
mod parts;
mod point;
mod radial;
mod sections;
mod shape;
mod square;
mod symmetry;
mod triangle;

use ahash::AHashMap;
pub use bitboard::Bitboard;
pub use grid::Offset;
pub use point::{Point, TOLERANCE};
use serde::Deserialize;
pub use shape::{MAX_CELLS, Shape};
pub use symmetry::Isometry;

/// A cell's number. Numbers rise from the bottom of the board, so most lines are a rising or falling run.
///
/// ```
/// let position = anyboard::Position::start("chess")?;
/// let board = &position.description().board;
/// assert_eq!(board.find("c1"), Some(anyboard::Cell::new(2)));
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    /// The cell of a number below its board's size.
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    /// Its number, from 0.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A family of lines that leave a cell.
///
/// ```
/// let position = anyboard::Position::start("chess")?;
/// let board = &position.description().board;
/// assert_eq!(board.neighbours(board.find("a1").unwrap(), anyboard::Along::Knight).len(), 2);
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Along {
    /// Through edges.
    Orthogonal,
    /// Through corners; on triangles, through corners and edges in turn.
    Diagonal,
    /// One cell long, to each diagonal neighbour.
    Corner,
    /// One cell long, to each of the nearest cells on no other line.
    Knight,
}

/// The cells of a line, nearest first, without the cell that it leaves.
pub type Line = Vec<Cell>;

/// A path that winds along an orthogonal line: side cells (one or two) and trunk cells in turn.
pub type Winding = Vec<Vec<Cell>>;

/// How a cell is named and drawn.
///
/// ```
/// let position = anyboard::Position::start("chess")?;
/// let board = &position.description().board;
/// let tile = board.tile(board.find("e4").unwrap());
/// assert_eq!((tile.file, tile.rank, tile.outline.len()), (4, 4, 4));
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tile {
    /// The letter of the name, counted from 0.
    pub file: usize,
    /// The number in the name.
    pub rank: usize,
    /// The seat on whose part of the board it lies, if the board has such parts.
    section: Option<usize>,
    /// As in move text.
    pub name: String,
    /// Where a piece stands.
    pub centre: Point,
    /// The corners of its polygon, in order.
    pub outline: Vec<Point>,
    /// 0 is the darkest.
    pub shade: u32,
}

#[derive(Clone, Debug, Default)]
struct Links {
    /// Indexed by [`Along`].
    lines: [Vec<Line>; 4],
    windings: Vec<Winding>,
}

/// The cells of a game, where they lie, and the lines that join them.
///
/// ```
/// let position = anyboard::Position::start("glinski")?;
/// let board = &position.description().board;
/// let centre = board.find("f6").unwrap();
/// assert_eq!((board.size(), board.name(centre)), (91, "f6"));
/// assert_eq!(board.lines(centre, anyboard::Along::Orthogonal).len(), 6);
/// assert_eq!(board.cells().filter(|&cell| board.tile(cell).shade == 0).count(), 30);
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Debug)]
pub struct Board {
    tiles: Vec<Tile>,
    links: Vec<Links>,
    /// The cells in the order of position text.
    rows: Vec<Vec<Cell>>,
    by_name: AHashMap<String, Cell>,
    centre: Point,
    /// Columns and rows of text for a unit of length, such that names fall evenly and don't touch.
    /// Zero if text should list the rows instead.
    text_scale: Point,
    grid: Option<grid::Grid>,
}

impl Board {
    /// A board of a shape that is known to be good.
    #[expect(clippy::needless_pass_by_value, reason = "callers build a shape for it")]
    #[doc(hidden)]
    pub fn new(shape: Shape) -> Self {
        shape.build().expect("a built-in shape is a tiling")
    }

    fn assemble(tiles: Vec<Tile>, links: Vec<Links>, rows: Vec<Vec<Cell>>, text_scale: Point) -> Self {
        let by_name = tiles.iter().enumerate().map(|(i, tile)| (tile.name.clone(), Cell::new(i))).collect();
        let sum = tiles.iter().fold(Point::default(), |sum, tile| sum + tile.centre);
        let centre = sum * (1.0 / tiles.len() as f64);
        Self { tiles, links, rows, by_name, centre, text_scale, grid: None }
    }

    /// The number of cells.
    pub fn size(&self) -> usize {
        self.tiles.len()
    }

    /// Every cell, by number.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.size()).map(Cell::new)
    }

    /// How a cell is named and drawn.
    pub fn tile(&self, cell: Cell) -> &Tile {
        &self.tiles[cell.index()]
    }

    /// A cell's name, such as `e4`.
    pub fn name(&self, cell: Cell) -> &str {
        &self.tile(cell).name
    }

    /// The cell of a name.
    pub fn find(&self, name: &str) -> Option<Cell> {
        self.by_name.get(name).copied()
    }

    /// Reads the cell name that `text` starts with, and returns the rest too.
    #[doc(hidden)]
    pub fn read_cell<'a>(&self, text: &'a str) -> Option<(Cell, &'a str)> {
        let number = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((self.find(&text[..text.len() - rest.len()])?, rest))
    }

    /// Reads two cell names with nothing after them, such as `e2e4`.
    #[doc(hidden)]
    pub fn read_leg(&self, text: &str) -> Option<(Cell, Cell)> {
        let (from, rest) = self.read_cell(text)?;
        Some((from, self.find(rest)?))
    }

    /// The lines of a family that leave a cell.
    pub fn lines(&self, cell: Cell, along: Along) -> &[Line] {
        &self.links[cell.index()].lines[along as usize]
    }

    /// The first cell of each line, once each.
    pub fn neighbours(&self, cell: Cell, along: Along) -> Vec<Cell> {
        let mut firsts: Vec<_> = self.lines(cell, along).iter().map(|line| line[0]).collect();
        firsts.sort_unstable();
        firsts.dedup();
        firsts
    }

    #[doc(hidden)]
    pub fn windings(&self, cell: Cell) -> &[Winding] {
        &self.links[cell.index()].windings
    }

    /// The cells in the order of position text.
    pub fn rows(&self) -> &[Vec<Cell>] {
        &self.rows
    }

    /// A cell's centre, from the centre of the board.
    #[doc(hidden)]
    pub fn offset(&self, cell: Cell) -> Point {
        self.tile(cell).centre - self.centre
    }

    /// How far ahead of the centre a cell lies, in steps, for a seat that looks in a direction.
    #[doc(hidden)]
    pub fn height(&self, cell: Cell, seat: usize, forward: Point) -> f64 {
        let tile = self.tile(cell);
        let steps_from_centre = || 4.5 - tile.rank as f64;
        match tile.section {
            None => self.offset(cell).dot(forward),
            Some(section) if section == seat => -steps_from_centre(),
            Some(_) => steps_from_centre(),
        }
    }

    #[doc(hidden)]
    pub fn text_scale(&self) -> Point {
        self.text_scale
    }
}

impl Tile {
    fn new(file: usize, rank: usize, centre: Point, outline: Vec<Point>, shade: usize) -> Self {
        let name = format!("{}{rank}", char::from(b'a' + file as u8));
        Self { file, rank, section: None, name, centre, outline, shade: shade as u32 }
    }
}
