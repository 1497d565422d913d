//! A game's course as a picture: each seat's chances as a band, and a dot for each fault that links to its board.

use std::io::{self, Write};

use super::Review;
use crate::render::escaped;

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 180.0;
/// Round the plot, for the dots and the move numbers.
const MARGIN: f64 = 22.0;
const MOST_LABELS: usize = 15;

fn colour(seat_name: &str, index: usize) -> &'static str {
    match seat_name {
        "White" => "#f4f1ea",
        "Red" => "#e0958f",
        "Green" => "#93c59a",
        "Blue" => "#93b5e1",
        "Yellow" => "#f2de8f",
        "Violet" => "#c5a0d8",
        "Black" => "#55524e",
        _ => ["#f4f1ea", "#55524e", "#e0958f", "#93b5e1", "#93c59a", "#f2de8f", "#c5a0d8"][index % 7],
    }
}

pub fn write(review: &Review, out: &mut dyn Write) -> io::Result<()> {
    let (findings, description) = (&review.findings, review.record.start().description());
    let bands = if findings[0].score.is_some() { 2 } else { description.seats.len() };
    if findings.len() < 2 || findings.iter().any(|finding| finding.chances.len() < bands) {
        return Ok(());
    }
    let x = |ply: usize| MARGIN + WIDTH * ply as f64 / (findings.len() - 1) as f64;
    // The upper edge of a band. The first seat's is the lowest.
    let y = |ply: usize, band: usize| {
        MARGIN + HEIGHT * (1.0 - findings[ply].chances[..=band].iter().sum::<f64>()).clamp(0.0, 1.0)
    };
    let (right, bottom) = (MARGIN + WIDTH, MARGIN + HEIGHT);
    let (width, height) = (right + MARGIN, bottom + MARGIN);
    writeln!(
        out,
        r#"<svg class="graph" viewBox="0 0 {width} {height}" role="img" aria-label="Each side's chance of winning, move by move">"#
    )?;
    for band in (0..bands).rev() {
        let edge: Vec<_> =
            (0..findings.len()).map(|ply| format!("{:.1},{:.1}", x(ply), y(ply, band))).collect();
        let (name, edge) = (&description.seats[band].name, edge.join(" "));
        let (fill, name) = (colour(name, band), escaped(name));
        writeln!(
            out,
            r#"<polygon points="{MARGIN},{bottom} {edge} {right},{bottom}" fill="{fill}"><title>{name}</title></polygon>"#
        )?;
    }
    if bands == 2 {
        writeln!(out, r#"<path class="even" d="M{MARGIN} {} h{WIDTH}"/>"#, MARGIN + HEIGHT / 2.0)?;
    }
    let rounds: Vec<_> =
        findings.iter().enumerate().filter(|(_, finding)| finding.turn.opens_round).collect();
    for (ply, finding) in rounds.iter().step_by(rounds.len().div_ceil(MOST_LABELS).max(1)) {
        writeln!(out, r#"<text x="{:.1}" y="{}">{}</text>"#, x(*ply), bottom + 16.0, finding.turn.number)?;
    }
    for (ply, judgement) in (1..).zip(review.judgements()) {
        if let Some(fault) = judgement.fault {
            let band = if bands == 2 { 0 } else { judgement.before.turn.seat.index().min(bands - 2) };
            let (number, title, at) =
                (review.record.origin.number, escaped(&judgement.label()), (x(ply), y(ply, band)));
            writeln!(
                out,
                r##"<a href="#m{number}-{ply}"><circle class="{}" cx="{:.1}" cy="{:.1}" r="6"><title>{title}</title></circle></a>"##,
                fault.name, at.0, at.1
            )?;
        }
    }
    writeln!(out, "</svg>")
}
