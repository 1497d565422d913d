//! What `solve` adds for Dawson's chess: the table of sizes, and the answer for rows too long to set up.

use std::fmt::Write;
use std::io;

use anyboard_logic::solve::{Grundy, LONGEST_SIDE, Solver};
use anyboard_logic::{FIRST, Puzzle, Size, file_name};
use anyboard_tablebase::Value;

use super::Arguments;
use super::report::{Report, winner_word};
use crate::Failure;

const NORMAL: Puzzle = Puzzle::Dawson { is_misere: false };

/// The files of a start that is past the limit of a side, if nothing is asked for that needs its cells.
pub fn files_if_too_long(puzzle: Puzzle, size: &Size, arguments: &Arguments) -> Option<usize> {
    let Arguments { fen, moves, svg, table, .. } = arguments;
    let needs_cells = fen.is_some() || moves.is_some() || svg.is_some() || *table;
    match *size {
        Size::Rectangle { files, .. } if puzzle == NORMAL && files > LONGEST_SIDE && !needs_cells => {
            files.try_into().ok()
        }
        _ => None,
    }
}

pub fn report_long_row(files: usize, mut report: Report) -> Result<(), Failure> {
    let grundy = Grundy::new();
    let (value, reason) = (Value::decided(grundy.of(files) != 0, Value::UNCOUNTED), grundy.reason(&[files]));
    report.fact("game", NORMAL.name())?;
    report.fact("size", format!("{files}x3"))?;
    report.verdict(value, value.winner(FIRST), ["White", "Black"])?;
    if let Some(file) = grundy.first_winning_file(files) {
        report.fact("first-winning", format!("{0}1{0}2", file_name(file as u64)))?;
    }
    for (name, value) in reason.facts {
        report.fact(name, value)?;
    }
    report.fact("reason", reason.text)?;
    report.picture(&periods(&grundy, files))?;
    Ok(report.finish()?)
}

/// Does nothing for any other game.
pub fn report_table(
    puzzle: Puzzle,
    solver: &dyn Solver,
    is_full: bool,
    report: &mut Report,
) -> io::Result<()> {
    let Some(values) = solver.by_size() else { return Ok(()) };
    let (values, grundy): (Vec<_>, _) = (values.collect(), (puzzle == NORMAL).then(Grundy::new));
    let sizes = || (1_usize..).zip(&values);
    report.picture("")?;
    let lost = sizes().filter(|(_, value)| !value.is_win()).map(|(files, _)| files);
    report.list("second-wins", lost, |&files| files, usize::to_string)?;
    match &grundy {
        Some(grundy) if report.is_json => {
            report.list("grundy-values", 1..=values.len(), |&it| grundy.of(it), |_| String::new())
        }
        _ if is_full => {
            let mut table = format!("  files  winner{}\n", if grundy.is_some() { "  grundy" } else { "" });
            for (files, value) in sizes() {
                let number =
                    grundy.as_ref().map(|grundy| format!("{:8}", grundy.of(files))).unwrap_or_default();
                let _ = writeln!(table, "{files:7}  {:>6}{number}", winner_word(value.winner(FIRST)));
            }
            report.picture(&table)
        }
        Some(grundy) => report.picture(&periods(grundy, values.len())),
        None => Ok(()),
    }
}

/// The Grundy values of up to so many files, a period to a line, until the lines only repeat.
fn periods(grundy: &Grundy, files: usize) -> String {
    let width = files.to_string().len();
    let mut table = format!(
        "Grundy values by number of files, {} to a line. The second player wins at 0.\n",
        grundy.period
    );
    for first in (1..=files).step_by(grundy.period) {
        if first >= grundy.period_start + grundy.period {
            let _ = writeln!(table, "{first:width$} to {files}: that line, again and again");
            break;
        }
        let last = files.min(first + grundy.period - 1);
        let values: Vec<_> = (first..=last).map(|row| grundy.of(row).to_string()).collect();
        let _ = writeln!(table, "{first:width$} to {last:width$}: {}", values.join(" "));
    }
    table
}
