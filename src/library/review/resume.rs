//! Going on with a report that an earlier run began.

use std::io::{self, BufRead};

use serde_json::Value;

use super::{Format, Report, Review};

/// What a line of a report is.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    /// The first of a game's review.
    Game,
    /// The first of a position's, and whether its problem was solved, if the line says.
    Position(Option<bool>),
    /// Part of what a finished report ends with.
    Footer,
    Other,
}

impl Review {
    /// Its record's number in the input, unless the run was interrupted in it.
    pub fn finished_number(&self) -> Option<u64> {
        self.is_complete().then_some(self.record.origin.number)
    }
}

impl Report<'_> {
    /// Starts with the first `reviews` of an earlier report, and says how many more that had.
    /// Gives nothing if it is no report of this format.
    pub fn take_up(&mut self, earlier: impl BufRead, reviews: u64) -> io::Result<Option<u64>> {
        let (mut found, mut head, mut before, mut is_in_game) = (0, Vec::new(), String::new(), false);
        let mut is_ended = false;
        for bytes in earlier.split(b'\n') {
            let bytes = bytes?;
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim_end();
            let line = self.classify(text, &before, is_in_game);
            is_in_game = line == Line::Game || is_in_game && text != "</section>";
            found += u64::from(matches!(line, Line::Game | Line::Position(_)));
            is_ended = line == Line::Footer || is_ended && self.format == Format::Html;
            text.clone_into(&mut before);
            if found > reviews || is_ended {
                continue;
            }
            head.extend(bytes.iter().chain(b"\n"));
            if found > 0 {
                self.count(line, text);
                self.out.write_all(&std::mem::take(&mut head))?;
            }
        }
        // A game of PGN ends with a blank line, which an editor may have dropped.
        if self.format == Format::Pgn && (1..=reviews).contains(&found) && !before.is_empty() {
            writeln!(self.out)?;
        }
        self.out.flush()?;
        Ok((found > 0).then(|| found.saturating_sub(reviews)))
    }

    fn classify(&self, text: &str, before: &str, is_in_game: bool) -> Line {
        let is_numbered =
            || text.get(..8).is_some_and(|it| it.ends_with("  ") && it.trim().parse::<u64>().is_ok());
        let is_tag = || text.starts_with('[') && !text.starts_with("[%") && text.ends_with("\"]");
        match self.format {
            Format::Pgn if before.is_empty() && is_tag() => Line::Game,
            Format::Html if text == "<section>" => Line::Game,
            Format::Html if text == "<figure>" && !is_in_game => Line::Position(None),
            Format::Html if text == "</main>" => Line::Footer,
            Format::Table if text.starts_with("game ") && text.contains(", line ") => Line::Game,
            Format::Table if text.strip_prefix("solved ").is_some_and(|it| !it.contains(':')) => Line::Footer,
            Format::Table if is_numbered() => Line::Position(
                [true, false].into_iter().find(|&it| text.contains(if it { "  solved" } else { "  missed" })),
            ),
            Format::Json => match serde_json::from_str::<Value>(text) {
                Ok(object) if object["ply"] == 0 => Line::Game,
                Ok(object) if object["ply"].is_null() && object["record"].is_u64() => {
                    Line::Position(object["solved"].as_bool())
                }
                _ => Line::Other,
            },
            _ => Line::Other,
        }
    }

    fn count(&mut self, line: Line, text: &str) {
        let is_solved = match line {
            Line::Position(Some(is_solved)) => Some(is_solved),
            _ if self.format != Format::Html => None,
            _ => [true, false]
                .into_iter()
                .find(|&it| text.contains(if it { ">solved</b>" } else { ">missed</b>" })),
        };
        if is_solved.is_some() {
            self.totals.add_points(points_in(text, self.format));
        }
        self.totals.problems += u64::from(is_solved.is_some());
        self.totals.solved += u64::from(is_solved == Some(true));
        if let Line::Game | Line::Position(_) = line {
            self.totals.records += 1;
            self.was_position = line != Line::Game;
        }
    }
}

/// What a position's line says that it got, and of how many.
fn points_in(text: &str, format: Format) -> Option<[u32; 2]> {
    if format == Format::Json {
        let object: Value = serde_json::from_str(text).ok()?;
        return Some([object["points"].as_u64()? as u32, object["most_points"].as_u64()? as u32]);
    }
    let (got, most) = text.rsplit_once(" points)")?.0.rsplit_once('(')?.1.split_once(" of ")?;
    Some([got.parse().ok()?, most.parse().ok()?])
}
