//! The bearing of each cell from each king's.

use anyboard_core::board::{Cell, Point};
use anyboard_core::game::Seat;
use anyboard_eval::bearing::{BEARINGS, bearing};

use super::geometry::Geometry;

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
            let [ahead, across] =
                [0.0, 90.0].map(|turn| Point::polar(1.0, description.seat(seat).facing - turn));
            // In 64ths of a half step, so that cells that lie alike have equal offsets.
            let place = |cell| [board.offset(cell).dot(across), geometry.height(seat, cell)];
            let places: Vec<_> =
                board.cells().map(|cell| place(cell).map(|it| (128.0 * it).round() as i32)).collect();
            for (home, distances) in board.cells().zip(distances.chunks(board.size())) {
                let king = places[home.index()];
                // Aside counts towards the nearer rim.
                let outwards = if king[0] < 0 { -1 } else { 1 };
                bearings.all.extend(board.cells().zip(distances).map(|(cell, &distance)| {
                    let (lap, place) = (board.lap(home, cell) * 128.0, places[cell.index()]);
                    let place =
                        [place[0] + lap.dot(across).round() as i32, place[1] + lap.dot(ahead).round() as i32];
                    let bearing = bearing((place[0] - king[0]) * outwards, place[1] - king[1], distance);
                    bearings.distances[bearing] = bearings.distances[bearing].min(distance);
                    bearing as u8
                }));
            }
        }
        bearings.all.extend([[0; 64]; W].as_flattened());
        bearings
    }

    /// By cell. It runs on to the width of a set, so that no cell needs a check of bounds.
    #[inline(always)]
    pub fn from<const W: usize>(&self, seat: Seat, king: Cell) -> &[u8] {
        &self.all[(seat.index() * self.cells + king.index()) * self.cells..][..64 * W]
    }
}
