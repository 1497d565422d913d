//! The board as one seat's pawns see it: heights, home, horizons and captures.

use super::geometry::{CellId, Family, Geometry, Point};
use super::pieces::{Board, occupied};
use super::radial;

/// Every list is indexed by cell.
pub struct Zones {
    /// Zero at the board's centre.
    pub height: Vec<i64>,
    pub home: Vec<bool>,
    pub last_horizon: Vec<bool>,
    pub early_horizon: Vec<bool>,
    pub pawn_attacks: Vec<Vec<CellId>>,
    pub doggy_attacks: Vec<Vec<CellId>>,
}

impl Zones {
    pub fn new(geometry: &Geometry, seat: usize, seat_count: usize, horizon: &str, start: &Board) -> Zones {
        let ids = || 0..geometry.cells.len();
        let facing = facings(geometry.family, seat_count)[seat];
        let height = offsets_from_centre(geometry, facing);
        let is_home = |cell: CellId| match geometry.family {
            Family::Radial => radial::is_home(geometry, seat, cell),
            _ => height[cell] < 0,
        };
        let home: Vec<bool> = ids().map(is_home).collect();

        let last_cells = match horizon {
            "far-edge" => far_edge(&height),
            "file-ends" => file_ends(geometry, &height),
            "half-edge" => half_edge(geometry, &height),
            "camp" => camp(start, seat, &home),
            _ => panic!("no horizon {horizon}"),
        };
        let last_horizon: Vec<bool> = ids().map(|cell| last_cells.contains(&cell)).collect();
        let is_early = |cell: CellId| {
            let rises_to_last = |next: CellId| last_horizon[next] && height[next] > height[cell];
            let is_one_step_before = geometry.cells[cell].edge_neighbours().any(rises_to_last);
            geometry.cells.len() >= 100 && !last_horizon[cell] && is_one_step_before
        };
        let early_horizon = ids().map(is_early).collect();

        let may_capture = |from: CellId, to: CellId| {
            let is_barred =
                seat_count == 4 && home[from] && is_outward_from_third_file(geometry, facing, from, to);
            height[to] >= height[from] && !is_barred
        };
        let (mut pawn_attacks, mut doggy_attacks) = (Vec::new(), Vec::new());
        for (from, cell) in geometry.cells.iter().enumerate() {
            let diagonal_neighbours = cell.diagonal_neighbours.iter().copied();
            pawn_attacks.push(diagonal_neighbours.filter(|&to| may_capture(from, to)).collect());
            doggy_attacks.push(cell.edge_neighbours().filter(|&to| may_capture(from, to)).collect());
        }
        Zones { height, home, last_horizon, early_horizon, pawn_attacks, doggy_attacks }
    }
}

/// The direction from each seat to the board's centre.
fn facings(family: Family, seat_count: usize) -> &'static [Point] {
    match (family, seat_count) {
        (Family::Triangle, 2 | 3) => &[(1, 1), (-1, 1), (0, -2)],
        (_, 2) => &[(0, 1), (0, -1)],
        (Family::Hex, 3) => &[(0, 2), (-1, -1), (1, -1)],
        (Family::FlatHex, 3) => &[(0, 2), (-3, -1), (3, -1)],
        (Family::Square, 4) => &[(0, 1), (-1, 0), (0, -1), (1, 0)],
        (Family::Hex, 6) => &[(0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1)],
        _ => panic!("{seat_count} seats don't fit this board"),
    }
}

/// The centre is the mean of all cells. Scaling by their number keeps it an integer.
fn offsets_from_centre(geometry: &Geometry, direction: Point) -> Vec<i64> {
    let along: Vec<i64> =
        geometry.cells.iter().map(|cell| geometry.family.dot(cell.point, direction)).collect();
    let total: i64 = along.iter().sum();
    along.iter().map(|distance| distance * along.len() as i64 - total).collect()
}

fn far_edge(height: &[i64]) -> Vec<CellId> {
    let highest = *height.iter().max().unwrap();
    (0..height.len()).filter(|&cell| height[cell] == highest).collect()
}

fn file_ends(geometry: &Geometry, height: &[i64]) -> Vec<CellId> {
    let ids = || 0..geometry.cells.len();
    let file = |cell: CellId| geometry.cells[cell].point.0;
    let inner_files = ids().map(file).min().unwrap() + 1..ids().map(file).max().unwrap();
    inner_files
        .filter_map(|x| ids().filter(|&cell| file(cell) == x).max_by_key(|&cell| height[cell]))
        .collect()
}

fn half_edge(geometry: &Geometry, height: &[i64]) -> Vec<CellId> {
    let mut edge = far_edge(height);
    edge.sort_by_key(|&cell| -geometry.cells[cell].point.1);
    edge.truncate(edge.len().div_ceil(2));
    edge
}

fn camp(start: &Board, seat: usize, home: &[bool]) -> Vec<CellId> {
    let others = occupied(start).filter(|&(_, piece)| piece.seat != seat && !piece.is_foot());
    others.map(|(cell, _)| cell).filter(|&cell| !home[cell]).collect()
}

/// For square boards. A seat's files run the way that it faces.
fn is_outward_from_third_file(geometry: &Geometry, facing: Point, from: CellId, to: CellId) -> bool {
    let files_from_side = |cell: CellId| {
        let (x, y) = geometry.cells[cell].point;
        let file = if facing.0 == 0 { x } else { y };
        file.min(geometry.rows.len() as i32 - 1 - file)
    };
    files_from_side(from) == 2 && files_from_side(to) < 2
}
