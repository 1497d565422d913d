//! Pictures of positions, drawn from the board's outlines alone.

mod figures;
mod look;
mod ornaments;
pub mod plot;
mod scene;
mod sheet;
mod svg;
mod text;
mod title;

use anyboard_core::board::Point;
pub use scene::{Arrow, BAD, GOOD, View};
pub use sheet::sheet;
pub use svg::svg;
pub use text::{Colour, text, text_of_view};
pub use title::title;

/// The lower left and upper right corners of the box round some points.
fn bounds(points: impl Iterator<Item = Point>) -> (Point, Point) {
    let nothing = (Point::new(f64::MAX, f64::MAX), Point::new(f64::MIN, f64::MIN));
    points.fold(nothing, |(low, high), at| {
        (Point::new(low.x.min(at.x), low.y.min(at.y)), Point::new(high.x.max(at.x), high.y.max(at.y)))
    })
}

/// A point after the turn that takes the x axis to the unit vector `axis`.
fn rotated(at: Point, axis: Point) -> Point {
    Point::new(at.x * axis.x - at.y * axis.y, at.x * axis.y + at.y * axis.x)
}

/// Text as it may stand in XML or HTML, between tags or in quotes.
pub fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}

/// A user's text without what a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The start of a report that needs no other file and runs no script, up to its heading.
pub fn page_head(title: &str, more_style: &str) -> String {
    let (title, style) = (escaped(title), include_str!("report.css"));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}{more_style}</style>
<h1>{title}</h1>
"#
    )
}
