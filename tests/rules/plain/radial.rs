//! The round boards: a centre and rings of 6, 12, 18, … cells.

use std::f64::consts::TAU;

use super::geometry::{Cell, CellId, Family, Geometry, Point};

/// Points are rounded to this many units a ring: fine enough to order heights, and equal ones stay equal.
const UNITS_PER_RING: f64 = 10_000.0;

pub fn board(cell_count: i32) -> Geometry {
    let rings = (1..=5).find(|k| 1 + 3 * k * (k + 1) == cell_count).expect("a radial board's size");
    let (mut cells, mut rows) = (Vec::new(), Vec::new());
    for ring in 0..=rings {
        rows.push((0..ring_length(ring)).map(|place| id(ring, place)).collect());
        for place in 0..ring_length(ring) {
            let mut cell = Cell::new(b'a' + ring as u8, place + 1, point(ring, place));
            cell.orthogonal_lines = orthogonal_lines(rings, ring, place);
            cells.push(cell);
        }
    }
    for ring in 1..rings {
        for sector in 0..6 {
            join_to_next_ring(&mut cells, ring, sector);
        }
    }
    for cell in &mut cells {
        cell.diagonal_lines = cell.diagonal_neighbours.iter().map(|&neighbour| vec![neighbour]).collect();
    }
    Geometry { family: Family::Radial, cells, rows }
}

/// Whether a cell lies strictly below the V that rises from the centre, for the bottom seat (0) or the top.
pub fn is_home(geometry: &Geometry, seat: usize, cell: CellId) -> bool {
    let ring = geometry.rows.iter().position(|row| row.contains(&cell)).unwrap();
    let from_own_side = (cell - geometry.rows[ring][0] + 3 * ring * seat) % geometry.rows[ring].len();
    ring > 0 && (from_own_side < 2 * ring || from_own_side > 4 * ring)
}

fn ring_length(ring: i32) -> i32 {
    (6 * ring).max(1)
}

/// Places count from 0 at the bottom and wrap round.
fn id(ring: i32, place: i32) -> CellId {
    ((0..ring).map(ring_length).sum::<i32>() + place.rem_euclid(ring_length(ring))) as CellId
}

fn point(ring: i32, place: i32) -> Point {
    let angle = TAU * f64::from(place) / f64::from(ring_length(ring));
    let radius = UNITS_PER_RING * f64::from(ring);
    ((radius * angle.sin()).round() as i32, (-radius * angle.cos()).round() as i32)
}

fn orthogonal_lines(rings: i32, ring: i32, place: i32) -> Vec<Vec<CellId>> {
    // A negative distance lies beyond the centre, on the opposite half-diameter.
    let on_diameter = |half: i32, distance: i32| {
        id(distance.abs(), distance.abs() * if distance < 0 { half + 3 } else { half })
    };
    let outward = |half: i32| (ring + 1..=rings).map(|distance| on_diameter(half, distance)).collect();
    if ring == 0 {
        return (0..6).map(outward).collect();
    }
    let round = |way: i32| (1..ring_length(ring)).map(|steps| id(ring, place + way * steps)).collect();
    let mut lines: Vec<Vec<CellId>> = vec![round(1), round(-1)];
    if place % ring == 0 {
        lines.push(outward(place / ring));
        lines.push((-rings..ring).rev().map(|distance| on_diameter(place / ring, distance)).collect());
    }
    lines.retain(|line| !line.is_empty());
    lines
}

fn join_to_next_ring(cells: &mut [Cell], ring: i32, sector: i32) {
    for inner in 0..=ring {
        for outer in 0..=ring + 1 {
            let a = id(ring, sector * ring + inner);
            let b = id(ring + 1, sector * (ring + 1) + outer);
            let share_diameter = (inner, outer) == (0, 0) || (inner, outer) == (ring, ring + 1);
            for (from, to) in [(a, b), (b, a)] {
                match outer - inner {
                    0 | 1 if !share_diameter => cells[from].diagonal_neighbours.push(to),
                    -1 | 2 => cells[from].knight_cells.push(to),
                    _ => {}
                }
            }
        }
    }
}
