//! Boards as graphs of cells joined by lines. Nothing here knows a piece.

mod bitboard;
mod by_cell;
mod free;
mod grid;
mod heading;
mod hex;
pub mod historical;
mod lattice;
mod layers;
mod named;
mod parts;
mod point;
mod radial;
mod sections;
mod shape;
mod square;
mod symmetry;
mod triangle;
mod wrap;

use std::collections::BTreeMap;

use ahash::AHashMap;
pub use bitboard::Bitboard;
pub use by_cell::ByCell;
pub use grid::Offset;
use layers::Layers;
pub use point::{Point, TOLERANCE};
use serde::Deserialize;
pub use shape::{MAX_CELLS, Shape};
pub use symmetry::Isometry;
pub use wrap::Wrap;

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
    /// Of several levels or twin boards, counted from 0.
    pub level: usize,
    /// Its centre before the board is bent, or its levels are laid out.
    spot: Point,
    /// By seat, if they don't follow from `spot`.
    heights: Vec<f64>,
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
    /// A free board's own families.
    named: BTreeMap<String, Vec<Line>>,
}

/// A line that is painted on a board.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Stroke {
    pub points: Vec<Point>,
    /// Two edges with one number are joined, first point to first point. Without one, pieces move along it.
    pub seam: Option<u32>,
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
    seams: Option<wrap::Seams>,
    layers: Layers,
    /// Whether heights are steps along lines, which may bend.
    has_back_rows: bool,
    strokes: Vec<Stroke>,
}

impl Board {
    /// A board of a shape that is known to be good.
    #[expect(clippy::needless_pass_by_value, reason = "callers build a shape for it")]
    #[doc(hidden)]
    pub fn new(shape: Shape) -> Self {
        shape.build().expect("a built-in shape is a tiling")
    }

    fn assemble(tiles: Vec<Tile>, links: Vec<Links>, rows: Vec<Vec<Cell>>, text_scale: Point) -> Self {
        let sum = tiles.iter().fold(Point::default(), |sum, tile| sum + tile.centre);
        let centre = sum * (1.0 / tiles.len() as f64);
        let (by_name, layers, strokes) = (by_name(&tiles), Layers::One, Vec::new());
        Self {
            tiles,
            links,
            rows,
            by_name,
            centre,
            text_scale,
            grid: None,
            seams: None,
            layers,
            has_back_rows: false,
            strokes,
        }
    }

    /// The same board with other cells.
    fn rebuilt(self, tiles: Vec<Tile>, links: Vec<Links>, rows: Vec<Vec<Cell>>) -> Self {
        Self {
            by_name: by_name(&tiles),
            grid: self.grid.map(|grid| grid.over(&tiles)),
            tiles,
            links,
            rows,
            ..self
        }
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

    /// The lines of one of a free board's own families that leave a cell.
    #[doc(hidden)]
    pub fn lines_named(&self, cell: Cell, family: &str) -> &[Line] {
        self.links[cell.index()].named.get(family).map_or(&[], Vec::as_slice)
    }

    #[doc(hidden)]
    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes
    }

    #[doc(hidden)]
    pub fn text_scale(&self) -> Point {
        self.text_scale
    }
}

fn by_name(tiles: &[Tile]) -> AHashMap<String, Cell> {
    tiles.iter().enumerate().map(|(i, tile)| (tile.name.clone(), Cell::new(i))).collect()
}

impl Links {
    /// Lines end before a cell that has no new number.
    fn renumbered(&self, renumber: &dyn Fn(&Cell) -> Option<Cell>) -> Self {
        let some = |cells: Vec<Cell>| (!cells.is_empty()).then_some(cells);
        let cut = |lines: &Vec<Line>| {
            lines.iter().filter_map(|it| some(it.iter().map_while(renumber).collect())).collect()
        };
        let sift = |gate: &Vec<Cell>| some(gate.iter().filter_map(renumber).collect());
        let windings = self.windings.iter().map(|gates| gates.iter().map_while(sift).collect::<Vec<_>>());
        Self {
            lines: self.lines.each_ref().map(cut),
            windings: windings.filter(|gates| !gates.is_empty()).collect(),
            named: self.named.iter().map(|(name, lines)| (name.clone(), cut(lines))).collect(),
        }
    }
}

impl Tile {
    fn new(file: usize, rank: usize, centre: Point, outline: Vec<Point>, shade: usize) -> Self {
        let name = format!("{}{rank}", char::from(b'a' + file as u8));
        Self {
            file,
            rank,
            level: 0,
            spot: centre,
            heights: Vec::new(),
            name,
            centre,
            outline,
            shade: shade as u32,
        }
    }
}
