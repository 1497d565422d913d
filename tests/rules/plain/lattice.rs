//! The boards whose cells lie on a grid: squares, diamonds, hexagons and triangles.
//!
//! Upright hexagons count x in files and y in half cells; flat ones are their mirror image in x = y.
//! Triangles use the grid of upright hexagons, in which every third row of points holds corners, not cells.

use std::collections::HashMap;

use super::geometry::{Cell, CellId, Coil, Family, Geometry, Point};

const AXES: &[Point] = &[(1, 0), (0, 1), (-1, 0), (0, -1)];
const SLANTS: &[Point] = &[(1, 1), (-1, 1), (-1, -1), (1, -1)];
const DOUBLE_AXES: &[Point] = &[(2, 0), (0, 2), (-2, 0), (0, -2)];
const HEX_EDGES: &[Point] = &[(1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1)];
const HEX_CORNERS: &[Point] = &[(2, 0), (1, 3), (-1, 3), (-2, 0), (-1, -3), (1, -3)];
const FLAT_HEX_EDGES: &[Point] = &[(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];
const FLAT_HEX_CORNERS: &[Point] = &[(3, 1), (0, 2), (-3, 1), (-3, -1), (0, -2), (3, -1)];

pub fn board(family: Family, cell_count: i32) -> Geometry {
    let (mut cells, mut rows) = (Vec::new(), Vec::<Vec<CellId>>::new());
    for (letter, row, point) in layout(family, cell_count) {
        rows.resize(rows.len().max(row as usize + 1), Vec::new());
        rows[row as usize].push(cells.len());
        cells.push(Cell::new(letter, row + 1, point));
    }
    assert_eq!(cells.len(), cell_count as usize);
    let grid = Grid { family, ids: cells.iter().enumerate().map(|(id, cell)| (cell.point, id)).collect() };
    for cell in &mut cells {
        grid.connect(cell);
    }
    Geometry { family, cells, rows }
}

/// Each cell's letter, row (from 0) and point. The cells of one row come from left to right.
fn layout(family: Family, cell_count: i32) -> Vec<(u8, i32, Point)> {
    let letter = |index: i32| b'a' + index as u8;
    let mut cells = Vec::new();
    match family {
        Family::Square => {
            let side = cell_count.isqrt();
            for y in 0..side {
                cells.extend((0..side).map(|x| (letter(x), y, (x, y))));
            }
        }
        Family::Diamond => {
            let side = (2 * cell_count - 1).isqrt();
            for y in 0..side {
                cells.extend((0..side).filter(|x| (x + y) % 2 == 0).map(|x| (letter(x), y, (x, y))));
            }
        }
        Family::Hex => {
            let (reach, longest) = hexagon(cell_count);
            let is_shafran = longest % 2 == 0;
            for x in -reach..=reach {
                let file = b"abcdefghiklmn"[(x + reach) as usize];
                let first_row = if is_shafran { x.max(0) } else { 0 };
                cells.extend((0..longest - x.abs()).map(|i| (file, first_row + i, (x, 2 * i + x.abs()))));
            }
        }
        Family::FlatHex => {
            let (reach, longest) = hexagon(cell_count);
            for y in -reach..=reach {
                cells.extend((0..longest - y.abs()).map(|i| (letter(i), y + reach, (2 * i + y.abs(), y))));
            }
        }
        Family::Triangle => {
            let side = cell_count.isqrt();
            for row in 0..side {
                // A centre lies one third up its row if the cell points up, two thirds if it points down.
                let point = |x: i32| (x, 3 * row + 1 + (x - row) % 2);
                cells.extend((row..2 * side - 1 - row).map(|x| (letter(x), row, point(x))));
            }
        }
        Family::Radial => unreachable!("radial boards lie on no grid"),
    }
    cells
}

/// How many files lie on each side of the middle one, and that one's length.
fn hexagon(cell_count: i32) -> (i32, i32) {
    match cell_count {
        61 => (4, 9),
        70 => (4, 10),
        91 => (5, 11),
        102 => (5, 12),
        127 => (6, 13),
        _ => panic!("no hexagon of {cell_count} cells"),
    }
}

fn add(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

fn is_triangle_corner(point: Point) -> bool {
    point.1 % 3 == 0
}

struct Grid {
    family: Family,
    ids: HashMap<Point, CellId>,
}

impl Grid {
    fn at(&self, point: Point) -> Option<CellId> {
        self.ids.get(&point).copied()
    }

    fn connect(&self, cell: &mut Cell) {
        let from = cell.point;
        let (orthogonals, diagonals, knight_distance) = match self.family {
            Family::Square => (AXES, SLANTS, 5),
            Family::Diamond => (SLANTS, DOUBLE_AXES, 10),
            Family::Hex => (HEX_EDGES, HEX_CORNERS, 28),
            Family::FlatHex => (FLAT_HEX_EDGES, FLAT_HEX_CORNERS, 28),
            Family::Triangle => (HEX_CORNERS, HEX_EDGES, 52),
            Family::Radial => unreachable!("radial boards lie on no grid"),
        };
        let diagonal_steps: Vec<Point> = if self.family == Family::Triangle {
            cell.orthogonal_lines = orthogonals.iter().map(|&way| self.triangle_row(from, way)).collect();
            let to_corners = diagonals.iter().filter(|&&step| is_triangle_corner(add(from, step)));
            to_corners.map(|&step| add(step, step)).collect()
        } else {
            cell.orthogonal_lines = orthogonals.iter().map(|&step| self.line(from, step)).collect();
            diagonals.to_vec()
        };
        cell.diagonal_lines = diagonals.iter().map(|&step| self.line(from, step)).collect();
        cell.orthogonal_lines.retain(|line| !line.is_empty());
        cell.diagonal_lines.retain(|line| !line.is_empty());
        cell.diagonal_neighbours = diagonal_steps.iter().filter_map(|&s| self.at(add(from, s))).collect();
        cell.knight_cells = self.at_squared_distance(from, knight_distance);
        cell.snake_paths = orthogonals.iter().map(|&way| self.snake(from, way, &diagonal_steps)).collect();
    }

    fn line(&self, mut point: Point, step: Point) -> Vec<CellId> {
        let mut line = Vec::new();
        loop {
            point = add(point, step);
            if self.family == Family::Triangle && is_triangle_corner(point) {
                point = add(point, step);
            }
            let Some(cell) = self.at(point) else { return line };
            line.push(cell);
        }
    }

    /// A row of triangles zigzags: each step crosses the one edge that leads on in the row's direction.
    fn triangle_row(&self, mut point: Point, direction: Point) -> Vec<CellId> {
        let mut line = Vec::new();
        loop {
            let onward = HEX_EDGES.iter().filter(|&&step| self.family.dot(step, direction) > 0);
            point = onward.map(|&step| add(point, step)).find(|&next| !is_triangle_corner(next)).unwrap();
            let Some(cell) = self.at(point) else { return line };
            line.push(cell);
        }
    }

    fn at_squared_distance(&self, from: Point, distance: i64) -> Vec<CellId> {
        let leaps = (-8..=8).flat_map(|x| (-8..=8).map(move |y| (x, y)));
        let leaps = leaps.filter(|&leap| self.family.dot(leap, leap) == distance);
        leaps.filter_map(|leap| self.at(add(from, leap))).collect()
    }

    /// On triangles only one diagonal step leads on along a row, so a coil there has one side.
    fn snake(&self, mut point: Point, direction: Point, diagonal_steps: &[Point]) -> Vec<Coil> {
        let along = |step: Point| self.family.dot(step, direction);
        let side_steps: Vec<Point> = diagonal_steps.iter().copied().filter(|&s| along(s) > 0).collect();
        // The step back onto the trunk gains as much ground as the step off it.
        let length = (2 * along(side_steps[0]) / along(direction)) as i32;
        let mut coils = Vec::new();
        while self.at(point).is_some() {
            let sides = side_steps.iter().filter_map(|&step| self.at(add(point, step))).collect();
            point = add(point, (length * direction.0, length * direction.1));
            coils.push(Coil { sides, trunk: self.at(point) });
        }
        coils
    }
}
