//! Reviews as tables for a terminal.

use std::io::{self, Write};

use anyboard_search::MateAnswer;

use super::finding::Finding;
use super::{Review, score_text};
use crate::render::printable;

pub fn game(review: &Review, out: &mut dyn Write) -> io::Result<()> {
    let (record, description) = (&review.record, review.record.start().description());
    let origin = &record.origin;
    writeln!(
        out,
        "game {} ({}, line {}): {}",
        origin.number,
        description.name,
        origin.line,
        printable(&review.title())
    )?;
    let letters: Vec<_> = description.seats.iter().map(|seat| format!("{:>4}", seat.letter)).collect();
    let heading = if review.findings[0].score.is_some() { "score".into() } else { letters.concat() };
    let moves = review.judgements().map(|it| it.label().chars().count()).max().unwrap_or(0).max(5);
    let standing = |finding: &Finding| match finding.standing() {
        shares if shares.ends_with('%') => {
            shares.split(' ').map(|share| format!("{share:>4}")).collect::<Vec<_>>().concat()
        }
        score => score,
    };
    let scores = review.findings.iter().map(|it| standing(it).len()).max().unwrap_or(0).max(heading.len());
    // Only a fault has a better line to its right.
    let faults = review.judgements().filter(|it| it.fault.is_some());
    let reasons = faults.map(|it| it.reasons().chars().count()).max().unwrap_or(0).max(6);
    let mut row = |[label, score, verdict, reason, better]: [&str; 5]| {
        let row = format!("  {label:moves$}  {score:>scores$}  {verdict:10}  {reason:reasons$}  {better}");
        writeln!(out, "{}", printable(row.trim_end()))
    };
    row(["move", &heading, "verdict", "reason", "better"])?;
    row(["start", &standing(&review.findings[0]), "", "", ""])?;
    for judgement in review.judgements() {
        let better = judgement.fault.map(|_| judgement.before.best_line()).unwrap_or_default();
        row([
            &judgement.label(),
            &standing(judgement.after),
            judgement.verdict(),
            &judgement.reasons(),
            &better,
        ])?;
    }
    for (player, summary) in review.summaries() {
        writeln!(out, "{}: {summary}", printable(&player))?;
    }
    if let Some(worst) = review.turning_point() {
        writeln!(
            out,
            "turning point: {} ({} to {})",
            worst.label(),
            worst.before.standing(),
            worst.after.standing()
        )?;
    }
    match review.findings.last() {
        Some(_) if !review.is_complete() => writeln!(out, "the rest of the game was not analysed")?,
        Some(last) if !last.best.is_empty() && last.ending.is_none() => {
            writeln!(out, "best from here: {}", last.best_line())?;
            last.mate.and_then(MateAnswer::denial).map_or(Ok(()), |denial| writeln!(out, "{denial}"))?;
        }
        _ => {}
    }
    writeln!(out)
}

pub fn position(review: &Review, is_first: bool, out: &mut dyn Write) -> io::Result<()> {
    if is_first {
        writeln!(out, "number  name                     score  depth        nodes  result  line")?;
    }
    let (finding, number) = (&review.findings[0], review.record.origin.number);
    let result = finding.is_solved.map_or("", |is_solved| if is_solved { "solved" } else { "missed" });
    let mut head =
        format!("{number:6}  {:20}", printable(&review.label()).chars().take(40).collect::<String>());
    for (index, line) in finding.analysis.lines.iter().enumerate() {
        let sans = finding.json["lines"][index]["san"].as_array().into_iter().flatten();
        let moves =
            sans.filter_map(|san| san.as_str()).take(finding.best.len()).collect::<Vec<_>>().join(" ");
        let (score, result) = (score_text(line.score), if index == 0 { result } else { "" });
        let points =
            finding.points_text().filter(|_| index == 0).map(|it| format!("  {it}")).unwrap_or_default();
        writeln!(
            out,
            "{head} {score:>9} {:6} {:12}  {result:6}  {moves}{points}",
            line.depth, finding.analysis.nodes
        )?;
        head = " ".repeat(head.chars().count());
    }
    finding.mate.and_then(MateAnswer::denial).map_or(Ok(()), |denial| writeln!(out, "{head} {denial}"))
}
