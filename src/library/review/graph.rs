//! A game's course as a picture: each seat's chances as a band, and a dot for each fault that links to its board.

use std::io::{self, Write};

use super::Review;
use crate::render::plot::{Axis, Mark, plot};

fn colour(seat_name: &str, index: usize) -> u32 {
    match seat_name {
        "White" => 0xf4_f1ea,
        "Red" => 0xe0_958f,
        "Green" => 0x93_c59a,
        "Blue" => 0x93_b5e1,
        "Yellow" => 0xf2_de8f,
        "Violet" => 0xc5_a0d8,
        "Black" => 0x55_524e,
        _ => [0xf4_f1ea, 0x55_524e, 0xe0_958f, 0x93_b5e1, 0x93_c59a, 0xf2_de8f, 0xc5_a0d8][index % 7],
    }
}

pub fn write(review: &Review, out: &mut dyn Write) -> io::Result<()> {
    let (findings, description) = (&review.findings, review.record.start().description());
    let bands = if findings[0].score.is_some() { 2 } else { description.seats.len() };
    if findings.len() < 2 || findings.iter().any(|finding| finding.chances.len() < bands) {
        return Ok(());
    }
    // The upper edge of a band. The first seat's is the lowest.
    let edge = |ply: usize, band: usize| (ply as f64, findings[ply].chances[..=band].iter().sum());
    let last = (findings.len() - 1) as f64;
    let area = |band: usize| {
        let outline = (0..findings.len()).map(|ply| edge(ply, band)).chain([(last, 0.0), (0.0, 0.0)]);
        Mark::Area(outline.collect(), Some(colour(&description.seats[band].name, band)))
    };
    let mut marks: Vec<_> = (0..bands).rev().map(area).collect();
    marks.extend((bands == 2).then_some(Mark::Bound(0.5, "")));
    for (ply, judgement) in (1..).zip(review.judgements()) {
        let band = if bands == 2 { 0 } else { judgement.before.turn.seat.index().min(bands - 2) };
        marks.extend(judgement.fault.map(|fault| Mark::Link {
            at: edge(ply, band),
            href: format!("#m{}-{ply}", review.record.origin.number),
            title: judgement.label(),
            class: fault.name,
        }));
    }
    let numbers = Axis::named(0.0..last, 15, |ply| Some(findings.get(ply)?.turn.number.to_string()));
    let chances = Axis::named(0.0..1.0, 0, |_| None);
    out.write_all(
        plot("Each side's chance of winning, move by move", (940, 230), &numbers, &chances, &marks)
            .as_bytes(),
    )
}
