//! Boards of hexagons: columns or rows that shorten by one cell each way from the longest.

use serde::Deserialize;

use super::lattice::Lattice;
use super::{Board, Point, Tile};

pub const SQRT_3: f64 = 1.732_050_807_568_877_2;
const COLUMN_GAP: f64 = SQRT_3 / 2.0;
const RADIUS: f64 = 1.0 / SQRT_3;

/// How the ranks of upright files are numbered.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Naming {
    /// Every file starts at rank 1.
    #[default]
    Glinski,
    /// Right of the middle, each file starts one rank higher.
    Shafran,
}

fn lattice(first_direction: f64) -> Lattice {
    Lattice {
        directions: 6,
        first_direction,
        orthogonal_swerves: &[0.0],
        diagonal_strides: &[SQRT_3],
        corner_distance: SQRT_3,
        knight_distance: 7_f64.sqrt(),
    }
}

/// A cell's column, its place in it, its centre (columns upright) and its shade.
fn layout(columns: usize, longest: usize) -> impl Iterator<Item = (usize, usize, Point, usize)> {
    (0..columns).flat_map(move |column| {
        let inset = column.abs_diff(columns / 2);
        (0..longest - inset).map(move |place| {
            let centre = Point::new(column as f64 * COLUMN_GAP, place as f64 + inset as f64 / 2.0);
            (column, place, centre, (place + 2 * inset) % 3)
        })
    })
}

pub fn upright(files: usize, longest: usize, naming: Naming) -> Board {
    const FILE_J: usize = 9;
    let tiles = layout(files, longest).map(|(column, place, centre, shade)| {
        let first_rank = match naming {
            Naming::Glinski => 1,
            Naming::Shafran => 1 + column.saturating_sub(files / 2),
        };
        let file = column + usize::from(column >= FILE_J);
        Tile::new(file, first_rank + place, centre, centre.polygon(6, RADIUS, 0.0), shade)
    });
    lattice(30.0).board(tiles.collect(), Point::new(5.0 / COLUMN_GAP, 2.0))
}

pub fn flat(rows: usize, longest: usize) -> Board {
    let tiles = layout(rows, longest).map(|(row, file, upright, shade)| {
        let centre = Point::new(upright.y, upright.x);
        Tile::new(file, row + 1, centre, centre.polygon(6, RADIUS, 30.0), shade)
    });
    lattice(0.0).board(tiles.collect(), Point::new(6.0, 2.0 / COLUMN_GAP))
}
