//! The map as SVG: cell by cell where the cells can be read, and else as runs of one colour.

use std::f64::consts::FRAC_1_SQRT_2;
use std::fmt::{self, Write};

use anyboard_core::board::{Cell, Point};
use anyboard_tablebase::Value;

use super::Chart;
use crate::{Grid, Spot};

const MOST_DETAILED_CELLS: usize = 1024;
const LONGEST_DETAILED_SIDE: u32 = 128;
const LONGEST_SIDE: u32 = 2000;
/// Pixels between the centres of two cells that share an edge.
const UNIT: f64 = 56.0;
/// The size in pixels that a large map is fitted to.
const SHAPE: f64 = 1000.0;
const MARGIN: f64 = 12.0;
const LINE: f64 = 22.0;
const LEAST_WIDTH: f64 = 560.0;

// They differ in lightness, so that they can be told apart without seeing colour.
const WON: &str = "#dcebd5";
const LOST: &str = "#e0584c";
const ENDLESS: &str = "#9db8d9";
const INK: &str = "#111";
const NOTHING: &str = "#ffffff";

fn fill(value: Option<Value>) -> &'static str {
    match value {
        Some(Value::Win(_)) => WON,
        Some(Value::Loss(_)) => LOST,
        Some(Value::Draw) => ENDLESS,
        None => NOTHING,
    }
}

impl Chart<'_> {
    /// The title and the legend are the program's own words, and need no escaping.
    pub fn svg(&self) -> String {
        let mut picture = String::new();
        self.draw(&mut picture).expect("a string takes any text");
        picture
    }

    fn draw(&self, out: &mut String) -> fmt::Result {
        let mut cells = String::new();
        let is_long = matches!(*self.grid(), Grid::Rectangle { files, ranks } if files.max(ranks) > LONGEST_DETAILED_SIDE);
        let (size, note) = if self.grid().size() > MOST_DETAILED_CELLS || is_long {
            self.draw_runs(&mut cells)?
        } else {
            self.draw_cells(&mut cells)?
        };
        let (width, foot) = (size.x.max(LEAST_WIDTH) + 2.0 * MARGIN, MARGIN + 1.5 * LINE + size.y + LINE);
        let height = foot + 2.0 * LINE + MARGIN;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" font-size="14">"#
        )?;
        writeln!(out, "<title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>", self.title)?;
        writeln!(
            out,
            r#"<text x="{MARGIN}" y="{}" font-size="18" font-weight="bold">{}</text>"#,
            MARGIN + 16.0,
            self.title
        )?;
        let left = (width - size.x) / 2.0;
        writeln!(out, "<g transform=\"translate({left:.1} {})\">\n{cells}</g>", MARGIN + 1.5 * LINE)?;
        let keys = [("lost", LOST), ("won", WON), ("endless", ENDLESS)];
        for (place, (word, colour)) in
            (0..).zip(keys.into_iter().filter(|(_, colour)| cells.contains(colour)))
        {
            let x = MARGIN + 70.0 * f64::from(place);
            write!(
                out,
                r##"<rect x="{x}" y="{:.1}" width="14" height="14" fill="{colour}" stroke="#444"/>"##,
                foot - 12.0
            )?;
            writeln!(out, r#"<text x="{}" y="{foot:.1}">{word}</text>"#, x + 20.0)?;
        }
        for (line, text) in [(1.0, self.legend), (2.0, &note)] {
            writeln!(out, r#"<text x="{MARGIN}" y="{:.1}">{text}</text>"#, foot + line * LINE)?;
        }
        writeln!(out, "</svg>")
    }

    fn outline(&self, cell: Spot) -> Vec<Point> {
        match self.grid() {
            Grid::Rectangle { .. } => self.grid().centre(cell).polygon(4, FRAC_1_SQRT_2, 45.0),
            Grid::Shaped(board) => board.tile(Cell::new(cell as usize)).outline.clone(),
        }
    }

    /// Returns the size of the drawing, and a note on it.
    fn draw_cells(&self, out: &mut String) -> Result<(Point, String), fmt::Error> {
        let grid = self.grid();
        let corners = || grid.cells().flat_map(|cell| self.outline(cell));
        let least = |measure: fn(Point) -> f64| corners().map(measure).fold(f64::MAX, f64::min);
        let (left, top) = (least(|at| at.x), -least(|at| -at.y));
        let pixel = |at: Point| Point::new(at.x - left, top - at.y) * UNIT;
        let (letters, mut labels, mut has_plies) = (self.letters(), String::new(), false);
        let pieces =
            self.rules.tokens(self.state).into_iter().filter(|token| !self.rules.is_mark(token.kind));
        let ringed: Vec<_> = pieces.map(|token| token.cell).collect();
        for cell in grid.cells() {
            let (value, Point { x, y }) = ((self.map)(cell), pixel(grid.centre(cell)));
            let points: Vec<_> = self
                .outline(cell)
                .into_iter()
                .map(pixel)
                .map(|at| format!("{:.1},{:.1}", at.x, at.y))
                .collect();
            writeln!(
                out,
                r##"<polygon points="{}" fill="{}" stroke="#555"/>"##,
                points.join(" "),
                fill(value)
            )?;
            let plies = value.and_then(Value::plies).map(|plies| plies.to_string());
            has_plies |= plies.is_some();
            let words = [letters[cell as usize].clone(), plies.unwrap_or_default()].join(" ");
            let (name, words) = (grid.cell_name(cell), words.trim());
            if ringed.contains(&cell) {
                writeln!(
                    labels,
                    r#"<circle cx="{x:.1}" cy="{y:.1}" r="23" fill="none" stroke="{INK}" stroke-width="2"/>"#
                )?;
            }
            let name_y = if words.is_empty() { y + 4.0 } else { y - 7.0 };
            write!(
                labels,
                r#"<g fill="{INK}"><text x="{x:.1}" y="{name_y:.1}" font-size="11">{name}</text>"#
            )?;
            writeln!(
                labels,
                r#"<text x="{x:.1}" y="{:.1}" font-size="16" font-weight="bold">{words}</text></g>"#,
                y + 11.0
            )?;
        }
        for &(one, other) in self.pairs {
            let [from, to] = [one, other].map(|cell| pixel(grid.centre(cell)));
            // It stops short of the names.
            let inset = (to - from) * (12.0 / (to - from).length());
            let (from, to) = (from + inset, to - inset);
            let line = format!("M{:.1} {:.1}L{:.1} {:.1}", from.x, from.y, to.x, to.y);
            writeln!(
                out,
                r##"<path d="{line}" stroke="#12307a" stroke-width="2.5" stroke-linecap="round"/>"##
            )?;
        }
        writeln!(out, "<g text-anchor=\"middle\">\n{labels}</g>")?;
        let note = match (self.pairs.is_empty(), has_plies) {
            (false, _) => "Lines join the cells of one largest pairing.",
            (true, true) => "Numbers count the plies of best play.",
            (true, false) => "",
        };
        Ok((pixel(Point::new(-least(|at| -at.x), least(|at| at.y))), note.into()))
    }

    fn draw_runs(&self, out: &mut String) -> Result<(Point, String), fmt::Error> {
        let window = self.window(LONGEST_SIDE, LONGEST_SIDE);
        let (files, ranks) = (window.files.len(), window.ranks.len());
        let scale = (SHAPE / files.max(ranks) as f64).floor().max(1.0);
        writeln!(out, r#"<g transform="scale({scale})" shape-rendering="crispEdges">"#)?;
        writeln!(out, r#"<rect width="{files}" height="{ranks}" fill="{WON}"/>"#)?;
        let mut layers = [NOTHING, ENDLESS, LOST].map(|colour| (colour, String::new(), 0));
        for (y, rank) in window.ranks.clone().rev().enumerate() {
            let fills: Vec<_> =
                window.files.clone().map(|file| fill((self.map)(self.cell(file, rank)))).collect();
            let mut x = 0;
            for run in fills.chunk_by(PartialEq::eq) {
                if let Some((_, path, cells)) = layers.iter_mut().find(|layer| layer.0 == run[0]) {
                    write!(path, "M{x} {y}h{0}v1h-{0}z", run.len())?;
                    *cells += run.len();
                }
                x += run.len();
            }
        }
        for (colour, path, cells) in layers.iter().filter(|layer| layer.2 > 0) {
            // A few cells of one pixel would vanish.
            let stroke = if scale < 3.0 && cells * 50 < files * ranks { 1.5 } else { 0.0 };
            writeln!(out, r#"<path fill="{colour}" stroke="{colour}" stroke-width="{stroke}" d="{path}"/>"#)?;
        }
        writeln!(out, "</g>")?;
        Ok((Point::new(files as f64, ranks as f64) * scale, self.caption(&window).unwrap_or_default()))
    }
}
