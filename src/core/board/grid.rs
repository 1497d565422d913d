//! Squares and hexagons, on which a move is so many steps along one line and so many along the next.

use ahash::AHashMap;

use super::lattice::place;
use super::{Along, Board, Cell, Line, Point, Tile};

/// A move of `.0` orthogonal steps, then `.1` in the next orthogonal direction: a knight's is (2, 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offset(pub usize, pub usize);

#[derive(Debug)]
pub struct Grid {
    /// The orthogonal steps, in order round a cell.
    steps: Vec<Point>,
    cells: AHashMap<(i64, i64), Cell>,
}

impl Grid {
    pub fn new(steps: Vec<Point>) -> Self {
        Self { steps, cells: AHashMap::new() }
    }

    pub fn over(self, tiles: &[Tile]) -> Self {
        let cells = tiles.iter().enumerate().map(|(i, tile)| (place(tile.centre), Cell::new(i))).collect();
        Self { cells, ..self }
    }

    /// An orthogonal step and a diagonal one beside it, for each way in which the offset can lie.
    fn frames(&self, Offset(long, short): Offset) -> impl Iterator<Item = (Point, Point)> {
        let (count, mirrors) = (self.steps.len(), if short == 0 || short == long { 1 } else { 2 });
        let turns = (0..count).flat_map(move |i| [(i, i + 1), (i, i + count - 1)].into_iter().take(mirrors));
        turns.map(move |(i, next)| (self.steps[i], self.steps[i] + self.steps[next % count]))
    }

    fn at(&self, point: Point) -> Option<Cell> {
        self.cells.get(&place(point)).copied()
    }
}

impl Board {
    /// For each direction, where the offset leads when it is repeated. `None` if it means nothing here.
    #[doc(hidden)]
    pub fn rays(&self, from: Cell, offset: Offset, most: usize) -> Option<Vec<Line>> {
        let (Offset(long, short), origin) = (offset, self.tile(from).centre);
        let every = |along| {
            let ray = |line: &Line| line.iter().copied().skip(long - 1).step_by(long).take(most).collect();
            self.lines(from, along).iter().map(ray).collect()
        };
        let Some(grid) = &self.grid else {
            return match (long, short, most) {
                (1, 1, 1) => Some(self.lines(from, Along::Corner).into()),
                (2, 1, 1) => Some(self.lines(from, Along::Knight).into()),
                (_, 0, _) => Some(every(Along::Orthogonal)),
                _ => (long == short).then(|| every(Along::Diagonal)),
            };
        };
        let ray = |(straight, slanted): (Point, Point)| {
            let leap = straight * (long - short) as f64 + slanted * short as f64;
            (1..=most).map_while(|times| grid.at(origin + leap * times as f64)).collect()
        };
        Some(grid.frames(offset).map(ray).collect())
    }

    /// For each direction, the cells of the offset taken step by step, orthogonal steps first.
    #[doc(hidden)]
    pub fn footpaths(&self, from: Cell, offset: Offset) -> Option<Vec<Line>> {
        let (Offset(long, short), origin) = (offset, self.tile(from).centre);
        let Some(grid) = &self.grid else {
            let along = if short == 0 { Along::Orthogonal } else { Along::Diagonal };
            let paths = self.lines(from, along).iter().filter_map(|line| Some(line.get(..long)?.to_vec()));
            return (short == 0 || short == long).then(|| paths.collect());
        };
        let path = |(straight, slanted): (Point, Point)| {
            let after = |steps: usize| {
                let straight_steps = steps.min(long - short);
                grid.at(origin + straight * straight_steps as f64 + slanted * (steps - straight_steps) as f64)
            };
            (1..=long).map(after).collect()
        };
        Some(grid.frames(offset).filter_map(path).collect())
    }
}
