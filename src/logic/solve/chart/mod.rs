//! Pictures of a solver's map of won and lost cells.

mod svg;
mod text;

use std::ops::Range;

use super::Map;
use crate::{Grid, Rules, Spot, State};

pub struct Chart<'a> {
    pub rules: &'a dyn Rules,
    pub state: &'a State,
    pub map: Map<'a>,
    pub title: String,
    /// For whom, and when, a cell is won or lost.
    pub legend: &'a str,
    pub pairs: &'a [(Spot, Spot)],
}

/// The part of a rectangle that is drawn.
struct Window {
    files: Range<u32>,
    ranks: Range<u32>,
}

impl Chart<'_> {
    fn grid(&self) -> &Grid {
        self.rules.grid()
    }

    /// At most so many files and ranks from the top right corner, where the patterns begin.
    fn window(&self, most_files: u32, most_ranks: u32) -> Window {
        let (files, ranks) = self.grid().sides();
        Window {
            files: files.saturating_sub(most_files)..files,
            ranks: ranks.saturating_sub(most_ranks)..ranks,
        }
    }

    fn cell(&self, file: u32, rank: u32) -> Spot {
        rank * self.grid().sides().0 + file
    }

    /// Says which part a window shows, unless it shows all.
    fn caption(&self, window: &Window) -> Option<String> {
        let first = self.cell(window.files.start, window.ranks.start);
        let [from, to] = [first, self.grid().cells().end - 1].map(|cell| self.grid().cell_name(cell));
        (first > 0).then(|| format!("Only the part from {from} to {to} is shown."))
    }

    /// For each cell of a small grid, the letters of its pieces.
    fn letters(&self) -> Vec<String> {
        let mut letters = vec![String::new(); self.grid().size()];
        for token in self.rules.tokens(self.state) {
            let letter = self.rules.kinds()[token.kind].0;
            letters[token.cell as usize].push(if token.seat.index() == 0 {
                letter
            } else {
                letter.to_ascii_lowercase()
            });
        }
        letters
    }
}
