//! A board given cell by cell and line by line.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::lattice::rows_by_rank;
use super::{Along, Board, Cell, Links, MAX_CELLS, Point, TOLERANCE, Tile};
use crate::error::quoted;

const MAX_LINES_FROM_A_CELL: usize = 32;
/// In units of the least distance between two cells.
const MAX_EXTENT: f64 = 100.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FreeBoard {
    /// Where each cell is drawn.
    cells: BTreeMap<String, [f64; 2]>,
    /// Each is the names of its cells in order. One that ends where it began is a ring.
    lines: Vec<String>,
    #[serde(default)]
    diagonals: Vec<String>,
    /// Pairs of cells a knight's leap apart.
    #[serde(default)]
    jumps: Vec<String>,
}

impl FreeBoard {
    pub fn board(&self) -> Result<Board, String> {
        let tiles = self.tiles()?;
        let (links, rows) = (vec![Links::default(); tiles.len()], rows_by_rank(&tiles));
        let mut board = Board::assemble(tiles, links, rows, Point::new(6.0, 2.0));
        let families = [
            (&self.lines, Along::Orthogonal, usize::MAX),
            (&self.diagonals, Along::Diagonal, usize::MAX),
            (&self.diagonals, Along::Corner, 1),
            (&self.jumps, Along::Knight, 1),
        ];
        for (texts, along, longest) in families {
            texts.iter().try_for_each(|text| link(&mut board, text, along, longest))?;
        }
        Ok(board)
    }

    fn tiles(&self) -> Result<Vec<Tile>, String> {
        if !(2..=MAX_CELLS).contains(&self.cells.len()) {
            return Err(format!("`cells` has {}, but a board has 2 to {MAX_CELLS}", self.cells.len()));
        }
        let places: Vec<_> = self.cells.iter().map(|(name, &[x, y])| (name, Point::new(x, y))).collect();
        let (mut least, mut most) = (f64::INFINITY, 0.0_f64);
        for (i, &(name, place)) in places.iter().enumerate() {
            for &(other, other_place) in &places[..i] {
                let distance = (place - other_place).length();
                if !distance.is_finite() || distance < TOLERANCE {
                    return Err(format!("the cells {other} and {name} need two different places"));
                }
                (least, most) = (least.min(distance), most.max(distance));
            }
        }
        if most / least > MAX_EXTENT {
            return Err(format!("two cells lie over {MAX_EXTENT} times as far apart as the nearest two"));
        }
        let tile = |&(name, place): &(&String, Point)| {
            let (file, rank) = read_name(name).ok_or_else(|| {
                format!("the cell {} needs a name like a1: a small letter and a number", quoted(name))
            })?;
            let centre = (place - places[0].1) * (1.0 / least);
            Ok(Tile::new(file, rank, centre, centre.polygon(24, 0.42, 0.0), (file + rank + 1) % 2 * 2))
        };
        let mut tiles = places.iter().map(tile).collect::<Result<Vec<_>, String>>()?;
        tiles.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y).then(a.centre.x.total_cmp(&b.centre.x)));
        Ok(tiles)
    }
}

/// The file and the rank in a name such as `c12`.
pub(super) fn read_name(name: &str) -> Option<(usize, usize)> {
    let letter = name.bytes().next().filter(u8::is_ascii_lowercase)?;
    let rank = name[1..].parse::<u16>().ok().filter(|&rank| rank > 0 && rank.to_string() == name[1..])?;
    Some((usize::from(letter - b'a'), usize::from(rank)))
}

/// Gives each cell of a line the way to either end, or both ways round.
fn link(board: &mut Board, text: &str, along: Along, longest: usize) -> Result<(), String> {
    let problem = |cause: String| format!("the line {} {cause}", quoted(text));
    let find =
        |name| board.find(name).ok_or_else(|| problem(format!("has {}, which is no cell", quoted(name))));
    let mut cells = text.split_whitespace().map(find).collect::<Result<Vec<Cell>, _>>()?;
    let is_ring = cells.len() > 3 && cells.first() == cells.last();
    cells.truncate(cells.len() - usize::from(is_ring));
    if cells.len() < 2 || (1..cells.len()).any(|i| cells[..i].contains(&cells[i])) {
        return Err(problem("needs two or more cells, each once".into()));
    }
    for _ in 0..2 {
        for (i, cell) in cells.iter().enumerate() {
            let onward = cells[i + 1..].iter().chain(if is_ring { &cells[..i] } else { &[] });
            let line: Vec<_> = onward.copied().take(longest).collect();
            let lines = &mut board.links[cell.index()].lines[along as usize];
            lines.extend((!line.is_empty()).then_some(line));
            if lines.len() > MAX_LINES_FROM_A_CELL {
                return Err(problem(format!("makes over {MAX_LINES_FROM_A_CELL} leave one cell")));
            }
        }
        cells.reverse();
    }
    Ok(())
}
