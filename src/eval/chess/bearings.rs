//! Where a cell lies from a king: near it, to the half step; further off, by distance and direction.

use super::geometry::Geometry;
use crate::board::{Cell, Point};
use crate::game::Seat;

/// The grid of near bearings reaches so many half steps each way.
const REACH: i32 = 6;
const SIDE: i32 = 2 * REACH + 1;
const NEAR: usize = (SIDE * SIDE) as usize;
const FARTHEST: usize = 12;
/// Ahead, aside and behind.
const DIRECTIONS: usize = 3;
pub const BEARINGS: usize = NEAR + (FARTHEST + 1) * DIRECTIONS;

pub struct Bearings {
    /// By seat, by its king's cell, and by cell.
    all: Vec<u8>,
    cells: usize,
    /// By bearing, in the steps of a chess king.
    pub distances: [u8; BEARINGS],
}

impl Bearings {
    /// `distances` is by pair of cells.
    pub fn new<const W: usize>(geometry: &Geometry<W>, distances: &[u8]) -> Self {
        let (description, board) = (&geometry.rules.description, geometry.rules.board());
        let mut bearings = Self { all: Vec::new(), cells: board.size(), distances: [u8::MAX; _] };
        for seat in description.all_seats() {
            let across = Point::polar(1.0, description.seat(seat).facing - 90.0);
            // In 64ths of a half step, so that cells that lie alike have equal offsets.
            let place = |cell| [board.offset(cell).dot(across), geometry.height(seat, cell)];
            let places: Vec<_> =
                board.cells().map(|cell| place(cell).map(|it| (128.0 * it).round() as i32)).collect();
            for (king, distances) in places.iter().zip(distances.chunks(board.size())) {
                // Aside counts towards the nearer rim.
                let outwards = if king[0] < 0 { -1 } else { 1 };
                bearings.all.extend(places.iter().zip(distances).map(|(place, &distance)| {
                    let bearing = bearing((place[0] - king[0]) * outwards, place[1] - king[1], distance);
                    bearings.distances[bearing] = bearings.distances[bearing].min(distance);
                    bearing as u8
                }));
            }
        }
        bearings
    }

    /// By cell.
    #[inline(always)]
    pub fn from(&self, seat: Seat, king: Cell) -> &[u8] {
        &self.all[(seat.index() * self.cells + king.index()) * self.cells..][..self.cells]
    }
}

fn bearing(aside: i32, ahead: i32, distance: u8) -> usize {
    let [column, line] = [aside, ahead].map(|length| (length + 32 * length.signum()) / 64);
    if column.abs().max(line.abs()) <= REACH {
        return ((line + REACH) * SIDE + column + REACH) as usize;
    }
    let direction = if line.abs() < column.abs() { 1 } else { 2 * usize::from(line < 0) };
    NEAR + usize::from(distance).min(FARTHEST) * DIRECTIONS + direction
}

/// Numbers that a bearing shares with its mirror image, and with all that are about as far off.
pub fn likenesses(bearing: usize) -> [usize; 2] {
    if let Some(far) = bearing.checked_sub(NEAR) {
        return [bearing, far / DIRECTIONS];
    }
    let (line, column) = (bearing as i32 / SIDE - REACH, (bearing as i32 % SIDE - REACH).abs());
    [(line + REACH) * SIDE + column + REACH, (line.abs().max(column) + 1) / 2].map(|it| it as usize)
}
