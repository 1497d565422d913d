//! The map for a terminal. Colour only stresses what the characters say.

use anyboard_core::board::{Board, Cell};
use anyboard_tablebase::Value;

use super::{Chart, Window};
use crate::{Grid, Spot, file_name};

/// Up to this side, a cell has room for its plies.
const LONGEST_DETAILED_SIDE: u32 = 16;
const MOST_FILES: u32 = 56;
const MOST_RANKS: u32 = 56;
/// Widens a board's own text layout, to make room for brackets.
const STRETCH: f64 = 1.5;

fn painted(text: &str, value: Option<Value>, has_colour: bool) -> String {
    let code = match value {
        Some(Value::Loss(_)) if has_colour => "1;31",
        Some(Value::Win(_)) if has_colour => "32",
        _ => return text.into(),
    };
    format!("\x1b[{code}m{text}\x1b[0m")
}

impl Chart<'_> {
    pub fn text(&self, has_colour: bool) -> String {
        let (rows, key) = match self.grid() {
            Grid::Shaped(board) => (self.shaped(board, has_colour), "[lost], won, *the piece"),
            Grid::Rectangle { files, ranks } if *files.max(ranks) <= LONGEST_DETAILED_SIDE => {
                (self.detailed(has_colour), "[lost] and won, in so many plies where that is known; = endless")
            }
            Grid::Rectangle { .. } => (self.compact(has_colour), "# lost, . won, = endless"),
        };
        let rows: Vec<_> = rows.iter().map(|row| row.trim_end()).collect();
        format!("{}\n\nThe map {}: {key}.\n", rows.join("\n").trim_matches('\n'), self.legend)
    }

    fn table(&self, window: &Window, width: usize, draw: &dyn Fn(Spot) -> String) -> Vec<String> {
        let margin = window.ranks.end.to_string().len();
        let row = |rank: u32| {
            let cells: String = window.files.clone().map(|file| draw(self.cell(file, rank))).collect();
            format!("{:margin$} {cells}", rank + 1)
        };
        let mut rows: Vec<_> = window.ranks.clone().rev().map(row).collect();
        // Long names are written downwards.
        let names: Vec<_> = window.files.clone().map(|file| file_name(u64::from(file))).collect();
        for place in 0..names.last().map_or(0, String::len) {
            let letters =
                names.iter().map(|name| format!("{:^width$}", name.get(place..=place).unwrap_or("")));
            rows.push(format!("{:margin$} {}", "", letters.collect::<String>()));
        }
        rows.extend(self.caption(window));
        rows
    }

    fn detailed(&self, has_colour: bool) -> Vec<String> {
        const WIDTH: usize = 5;
        let letters = self.letters();
        let draw = |cell: Spot| {
            let value = (self.map)(cell);
            let plies =
                |otherwise: &str| value.and_then(Value::plies).map_or(otherwise.into(), |it| it.to_string());
            let mark = match value {
                Some(Value::Loss(_)) => format!("[{}]", plies("#")),
                Some(Value::Win(_)) => plies("."),
                Some(Value::Draw) => "=".into(),
                None => String::new(),
            };
            painted(&format!("{:^WIDTH$}", letters[cell as usize].clone() + &mark), value, has_colour)
        };
        self.table(&self.window(u32::MAX, u32::MAX), WIDTH, &draw)
    }

    fn compact(&self, has_colour: bool) -> Vec<String> {
        let draw = |cell| {
            let value = (self.map)(cell);
            let mark = match value {
                Some(Value::Loss(_)) => "# ",
                Some(Value::Win(_)) => ". ",
                Some(Value::Draw) => "= ",
                None => "  ",
            };
            painted(mark, value, has_colour)
        };
        self.table(&self.window(MOST_FILES, MOST_RANKS), 2, &draw)
    }

    /// Each cell's name in its true place.
    fn shaped(&self, board: &Board, has_colour: bool) -> Vec<String> {
        let (scale, centre) = (board.text_scale(), |cell| self.grid().centre(cell));
        let left = self.grid().cells().map(|cell| centre(cell).x).fold(f64::MAX, f64::min);
        let top = self.grid().cells().map(|cell| centre(cell).y).fold(f64::MIN, f64::max);
        let place = |cell| {
            let (down, across) =
                ((top - centre(cell).y) * scale.y, (centre(cell).x - left) * scale.x * STRETCH);
            ((down + 0.01).round() as usize, (across + 0.01).round() as usize, cell)
        };
        let mut places: Vec<_> = self.grid().cells().map(place).collect();
        places.sort_unstable();
        let (mut rows, mut used) = (Vec::<String>::new(), 0);
        for (row, column, cell) in places {
            if rows.len() <= row {
                rows.resize(row + 1, String::new());
                used = 0;
            }
            let (value, name) = ((self.map)(cell), board.name(Cell::new(cell as usize)));
            let label = match value {
                _ if self.state.piece == Some(cell) && !matches!(value, Some(Value::Loss(_))) => {
                    format!("*{name}")
                }
                Some(Value::Loss(_)) => {
                    format!("[{name}]{}", if self.state.piece == Some(cell) { "*" } else { "" })
                }
                Some(_) => format!(" {name}"),
                None => " -".into(),
            };
            let gap = column.saturating_sub(used);
            rows[row] += &(" ".repeat(gap) + &painted(&label, value, has_colour));
            used += gap + label.len();
        }
        rows
    }
}
