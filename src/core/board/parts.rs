//! Parts of a board: naming some of its cells, and cutting them out.

use super::free::read_name;
use super::{Board, Cell, Links};
use crate::error::quoted;

impl Board {
    /// The cells of a list such as `e4 a1-c3 *8 h*`: cells, blocks of files and ranks, whole ranks, whole files.
    #[doc(hidden)]
    pub fn cells_named(&self, list: &str) -> Result<Vec<Cell>, String> {
        let mut is_named = vec![false; self.size()];
        for word in list.split([' ', ',', '\n', '\t']).filter(|word| !word.is_empty()) {
            let (first, last) = match word.split_once('*') {
                Some(("", "")) => ("a1".into(), format!("z{}", u16::MAX)),
                Some(("", rank)) => (format!("a{rank}"), format!("z{rank}")),
                Some((file, "")) => (format!("{file}1"), format!("{file}{}", u16::MAX)),
                _ => word.split_once('-').map_or((word.into(), word.into()), |(a, b)| (a.into(), b.into())),
            };
            let (first, last) = read_name(&first)
                .zip(read_name(&last))
                .ok_or_else(|| format!("{} is none of the forms e4, a1-c3, *8 and h*", quoted(word)))?;
            let is_between = |a: usize, b: usize, value| (a.min(b)..=a.max(b)).contains(&value);
            let mut is_empty = true;
            for (tile, is_named) in self.tiles.iter().zip(&mut is_named) {
                if is_between(first.0, last.0, tile.file) && is_between(first.1, last.1, tile.rank) {
                    (*is_named, is_empty) = (true, false);
                }
            }
            if is_empty {
                return Err(format!("{} is not on the board", quoted(word)));
            }
        }
        Ok(self.cells().filter(|cell| is_named[cell.index()]).collect())
    }

    /// The board with holes. Lines end at them.
    #[doc(hidden)]
    pub fn without(self, holes: &[Cell]) -> Self {
        if holes.is_empty() {
            return self;
        }
        let kept: Vec<_> = self.cells().filter(|cell| !holes.contains(cell)).collect();
        let renumber = |cell: &Cell| kept.binary_search(cell).ok().map(Cell::new);
        let some = |cells: Vec<Cell>| (!cells.is_empty()).then_some(cells);
        let sift = |cells: &Vec<Cell>| some(cells.iter().filter_map(renumber).collect());
        let cut = |line: &Vec<Cell>| some(line.iter().map_while(renumber).collect());
        let links = |cell: &Cell| {
            let Links { lines, windings } = &self.links[cell.index()];
            let windings = windings.iter().map(|gates| gates.iter().map_while(sift).collect::<Vec<_>>());
            Links {
                lines: lines.each_ref().map(|lines| lines.iter().filter_map(cut).collect()),
                windings: windings.filter(|gates| !gates.is_empty()).collect(),
            }
        };
        let tiles = kept.iter().map(|&cell| self.tile(cell).clone()).collect();
        let rows = self.rows.iter().filter_map(sift).collect();
        let mut board = Self::assemble(tiles, kept.iter().map(links).collect(), rows, self.text_scale);
        board.centre = self.centre;
        board.grid = self.grid.map(|grid| grid.over(&board.tiles));
        board
    }
}
