//! Studies side by side: as text, and as one page with plots.

mod page;
mod rows;

use std::fmt::Write;

use anyboard_library::render::printable;

pub use self::page::html;
use super::findings::Findings;

/// More studies than this are a row each, with their chief figures alone.
const MOST_COLUMNS: usize = 4;

pub fn text(studies: &[Findings]) -> String {
    let mut text = String::new();
    let table = if studies.len() > MOST_COLUMNS { rows::overview(studies) } else { rows::details(studies) };
    let width =
        |column: usize| table.iter().filter_map(|row| row.get(column)).map(|it| it.chars().count()).max();
    for row in &table {
        let cells = row.iter().enumerate().map(|(at, cell)| format!("{cell:0$}", width(at).unwrap_or(0)));
        let _ = writeln!(text, "{}", printable(cells.collect::<Vec<_>>().join("  ").trim_end()));
    }
    for study in studies.iter().filter(|_| studies.len() <= MOST_COLUMNS) {
        for (at, sentence) in rows::sentences(study).into_iter().enumerate() {
            text.extend((at == 0).then(|| format!("\n{}\n", printable(&study.name))));
            let _ = writeln!(text, "  {}", printable(&sentence));
        }
    }
    text
}
