//! Boards of squares, upright or standing on a corner.

use std::f64::consts::{FRAC_1_SQRT_2, SQRT_2};

use super::lattice::Lattice;
use super::{Board, Point, Tile};

fn lattice(first_direction: f64) -> Lattice {
    Lattice {
        directions: 4,
        first_direction,
        orthogonal_swerves: &[0.0],
        diagonal_strides: &[SQRT_2],
        corner_distance: SQRT_2,
        knight_distance: 5_f64.sqrt(),
    }
}

pub fn upright(files: usize, ranks: usize, corner: usize) -> Board {
    let mut tiles = Vec::new();
    for row in 0..ranks {
        let inset = if row < corner || row + corner >= ranks { corner } else { 0 };
        for file in inset..files.saturating_sub(inset) {
            let centre = Point::new(file as f64, row as f64);
            let outline = centre.polygon(4, FRAC_1_SQRT_2, 45.0);
            tiles.push(Tile::new(file, row + 1, centre, outline, (file + row) % 2 * 2));
        }
    }
    lattice(0.0).board(tiles, Point::new(5.0, 2.0))
}

/// The points of a grid whose coordinates have an even sum, with `side` of them along each border.
pub fn on_corner(side: usize) -> Board {
    let mut tiles = Vec::new();
    for row in 0..2 * side - 1 {
        for file in (row % 2..2 * side - 1).step_by(2) {
            let centre = Point::new(file as f64, row as f64) * FRAC_1_SQRT_2;
            tiles.push(Tile::new(file, row + 1, centre, centre.polygon(4, FRAC_1_SQRT_2, 0.0), row % 2 * 2));
        }
    }
    lattice(45.0).board(tiles, Point::new(4.0, 2.0) * SQRT_2)
}
