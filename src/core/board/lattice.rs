//! Joins the tiles of a regular tiling into lines, by following steps of fixed length and direction.

use ahash::AHashMap;

use super::grid::Grid;
use super::{Board, Cell, Line, Links, Point, TOLERANCE, Tile, Winding};

/// The steps of a tiling whose edge neighbours are one unit apart.
pub struct Lattice {
    /// How many orthogonal lines leave a cell. The diagonals lie half way between them.
    pub directions: u32,
    /// The angle of one orthogonal line.
    pub first_direction: f64,
    /// The angles, from an orthogonal line's own, at which its next cell may lie.
    pub orthogonal_swerves: &'static [f64],
    /// The distances at which a diagonal line's next cell may lie.
    pub diagonal_strides: &'static [f64],
    pub corner_distance: f64,
    pub knight_distance: f64,
}

/// Finds a cell by its centre.
struct Centres<'a> {
    tiles: &'a [Tile],
    cells: AHashMap<(i64, i64), Cell>,
}

impl Lattice {
    pub fn board(&self, mut tiles: Vec<Tile>, text_scale: Point) -> Board {
        tiles.sort_by_key(|tile| place(tile.centre));
        let cells = tiles.iter().enumerate().map(|(i, tile)| (place(tile.centre), Cell::new(i))).collect();
        let centres = Centres { tiles: &tiles, cells };
        let links = tiles.iter().map(|tile| self.links(&centres, tile.centre)).collect();
        let rows = rows_by_rank(&tiles);
        let turn = 360.0 / f64::from(self.directions);
        let steps =
            (0..self.directions).map(|i| Point::polar(1.0, self.first_direction + turn * f64::from(i)));
        let grid = (self.orthogonal_swerves.len() == 1).then(|| Grid::new(steps.collect()).over(&tiles));
        Board { grid, ..Board::assemble(tiles, links, rows, text_scale) }
    }

    fn links(&self, centres: &Centres, origin: Point) -> Links {
        let half_turn = 180.0 / f64::from(self.directions);
        let mut links = Links::default();
        let [orthogonal, diagonal, corner, knight] = &mut links.lines;
        for direction in 0..self.directions {
            let angle = self.first_direction + 2.0 * half_turn * f64::from(direction);
            let steps = self.orthogonal_swerves.iter().map(|swerve| Point::polar(1.0, angle + swerve));
            orthogonal.push(centres.trace(origin, &steps.collect::<Vec<_>>()));
            let steps = self.diagonal_strides.iter().map(|&stride| Point::polar(stride, angle + half_turn));
            diagonal.push(centres.trace(origin, &steps.collect::<Vec<_>>()));
            let sides = [half_turn, -half_turn].map(|turn| Point::polar(self.corner_distance, angle + turn));
            corner.push(centres.at(origin + sides[0]).into_iter().collect());
            links.windings.push(centres.wind(origin, sides));
        }
        for (i, tile) in centres.tiles.iter().enumerate() {
            if ((tile.centre - origin).length() - self.knight_distance).abs() < TOLERANCE {
                knight.push(vec![Cell::new(i)]);
            }
        }
        for lines in &mut links.lines {
            lines.retain(|line| !line.is_empty());
        }
        links.windings.retain(|winding| !winding.is_empty());
        links
    }
}

impl Centres<'_> {
    fn at(&self, point: Point) -> Option<Cell> {
        self.cells.get(&place(point)).copied()
    }

    /// Takes whichever of `steps` lands on a cell, until none does.
    fn trace(&self, mut point: Point, steps: &[Point]) -> Line {
        let mut line = Vec::new();
        while let Some(cell) = steps.iter().find_map(|&step| self.at(point + step)) {
            line.push(cell);
            point = self.tiles[cell.index()].centre;
        }
        line
    }

    /// Steps off the trunk by either of `sides`, and back onto it by the other.
    fn wind(&self, mut point: Point, sides: [Point; 2]) -> Winding {
        let mut winding = Vec::new();
        loop {
            let side_cells: Vec<_> = sides.iter().filter_map(|&side| self.at(point + side)).collect();
            if side_cells.is_empty() {
                return winding;
            }
            winding.push(side_cells);
            point = point + sides[0] + sides[1];
            let Some(trunk) = self.at(point) else { return winding };
            winding.push(vec![trunk]);
        }
    }
}

/// A point as whole numbers that sort from the bottom up, then from the left.
pub(super) fn place(point: Point) -> (i64, i64) {
    let snap = |length: f64| (length * 64.0).round() as i64;
    (snap(point.y), snap(point.x))
}

pub(super) fn rows_by_rank(tiles: &[Tile]) -> Vec<Vec<Cell>> {
    let mut cells: Vec<_> = (0..tiles.len()).map(Cell::new).collect();
    cells.sort_by_key(|cell| (std::cmp::Reverse(tiles[cell.index()].rank), tiles[cell.index()].file));
    cells.chunk_by(|a, b| tiles[a.index()].rank == tiles[b.index()].rank).map(<[Cell]>::to_vec).collect()
}
