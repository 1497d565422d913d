//! Boards that only the historical games use.

use super::{Along, Board, Cell, Links, Point, Tile};

pub const SIGNS: usize = 12;
/// A ring's depth, such that its cells are one unit wide.
const RING_DEPTH: f64 = 1.932;

/// The cell at a place in a ring. Rings count from 1, and places from 0.
pub fn zodiac_cell(ring: usize, place: usize) -> Cell {
    Cell::new(SIGNS * ring * (ring - 1) / 2 + place % (SIGNS * ring))
}

/// Rings of twelve signs, with k cells to a sign in ring k. They run anticlockwise from the top.
///
/// The rings are twelve-sided rather than round, so that every cell is convex and they fit exactly.
pub fn zodiac(rings: usize) -> Board {
    let (mut tiles, mut links) = (Vec::new(), Vec::new());
    for ring in 1..=rings {
        // Where the border before a place meets the ring's inner or outer edge.
        let corner = |place: usize, outwards: f64| {
            let (sign, part) = (place / ring % SIGNS, (place % ring) as f64 / ring as f64);
            let radius = (ring as f64 + outwards) * RING_DEPTH;
            let [start, end] = [sign, sign + 1].map(|sign| Point::polar(radius, 90.0 + 30.0 * sign as f64));
            start + (end - start) * part
        };
        for place in 0..SIGNS * ring {
            let outline = vec![
                corner(place, -0.5),
                corner(place, 0.5),
                corner(place + 1, 0.5),
                corner(place + 1, -0.5),
            ];
            let centre = outline.iter().fold(Point::default(), |sum, &corner| sum + corner * 0.25);
            tiles.push(Tile::new(ring - 1, place, centre, outline, place / ring % 3));
            let mut own = Links::default();
            own.lines[Along::Orthogonal as usize] =
                [1, SIGNS * ring - 1].map(|step| vec![zodiac_cell(ring, place + step)]).into();
            links.push(own);
        }
    }
    // In their true places the cells would need 180 columns of text, so they are listed: a column to a sign.
    let row = |ring, part| (0..SIGNS).map(|sign| zodiac_cell(ring, sign * ring + part)).collect();
    let rows = (1..=rings).flat_map(|ring| (0..ring).map(move |part| row(ring, part)));
    Board::assemble(tiles, links, rows.collect(), Point::default())
}
