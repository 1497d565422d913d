//! Reviews as one page that needs no other file and runs no script.

use std::io::{self, Write};

use anyboard_core::game::Move;

use super::finding::Finding;
use super::judgement::Judgement;
use super::{Review, graph, score_text};
use crate::api::Position;
use crate::record::Stop;
use crate::render::{self, escaped};

/// The tags that say where a game was played.
const OCCASION: [&str; 5] = ["Event", "Site", "Date", "StartTime", "Opening"];

pub fn begin(name: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}<main>", render::page_head(&format!("Analysis of {name}"), ""))
}

pub fn broken(cause: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"<p class="broken">Not analysed: {}</p>"#, escaped(cause))
}

pub fn end(score: Option<String>, out: &mut dyn Write) -> io::Result<()> {
    let score = score.map(|score| format!("The engine {score}. ")).unwrap_or_default();
    writeln!(out, "</main>\n<footer>{score}Made by anyboard {}.</footer>\n</html>", env!("CARGO_PKG_VERSION"))
}

pub fn write(review: &Review, out: &mut dyn Write) -> io::Result<()> {
    let record = &review.record;
    let number = record.origin.number;
    if review.is_position() {
        return position(review, out);
    }
    let occasion = OCCASION
        .iter()
        .filter_map(|tag| record.tag(tag))
        .filter(|value| !value.is_empty() && !value.starts_with('?'));
    let occasion: Vec<_> = [record.start().description().name.as_str()].into_iter().chain(occasion).collect();
    writeln!(out, "<section>\n<h2>{number}. {}</h2>", escaped(&review.title()))?;
    writeln!(out, "<p class=\"quiet\">{}</p>\n<ul>", escaped(&occasion.join(" · ")))?;
    for (player, summary) in review.summaries() {
        writeln!(out, "<li><b>{}</b>: {summary}</li>", escaped(&player))?;
    }
    if let Some(worst) = review.turning_point() {
        writeln!(out, "<li>The turning point is <b>{}</b></li>", escaped(&worst.label()))?;
    }
    writeln!(out, "</ul>")?;
    graph::write(review, out)?;
    moves(review, out)?;
    writeln!(out, "<div class=\"boards\">")?;
    let (mut judgements, mut ply) = (review.judgements(), 0);
    record.walk(|Stop { position, step, .. }| {
        ply += 1;
        match (judgements.next(), review.findings.last()) {
            (Some(judgement), _) => marked(position, &judgement, &format!("m{number}-{ply}"), out),
            (None, Some(last)) if step.is_none() && review.is_complete() => {
                let caption = format!(
                    "<b>The end</b>: {}<br>{}",
                    escaped(&last.standing()),
                    escaped(&last.best_line())
                );
                figure("", &board(position, last, None), &caption, out)
            }
            (None, _) => Ok(()),
        }
    })?;
    writeln!(out, "</div>\n</section>")
}

fn moves(review: &Review, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<p class=\"moves\">")?;
    for (ply, judgement) in (1..).zip(review.judgements()) {
        let class = class_of(&judgement);
        let is_numbered = judgement.before.turn.opens_round || class.is_some() || ply == 1;
        let text = escaped(&if is_numbered { judgement.label() } else { judgement.played.san.clone() });
        let title = escaped(format!("{} {}", judgement.after.standing(), judgement.reasons()).trim_end());
        let number = review.record.origin.number;
        match class {
            Some(class) => {
                writeln!(out, r##"<a class="{class}" href="#m{number}-{ply}" title="{title}">{text}</a>"##)?;
            }
            None => writeln!(out, r#"<span title="{title}">{text}</span>"#)?,
        }
    }
    writeln!(out, "{}</p>", if review.is_complete() { "" } else { "<i>The rest was not analysed.</i>" })
}

/// Of a move that gets a board.
fn class_of(judgement: &Judgement) -> Option<&'static str> {
    judgement.fault.map(|fault| fault.name).or(judgement.is_only_move().then_some("only"))
}

fn marked(position: &Position, judgement: &Judgement, id: &str, out: &mut dyn Write) -> io::Result<()> {
    let Some(class) = class_of(judgement) else { return Ok(()) };
    let Judgement { before, after, played, fault, .. } = judgement;
    let why = judgement.reasons_in_a_sentence().map(|it| format!("<br>{}", escaped(&it))).unwrap_or_default();
    let [label, from, to, line] =
        [judgement.label(), before.standing(), after.standing(), before.best_line()]
            .map(|text| escaped(&text));
    let caption = match fault {
        Some(_) => format!("<b class=\"{class}\">{label}</b> {class}: {from} → {to}{why}<br>Better: {line}"),
        None => format!("<b class=\"{class}\">{label}</b> {to}{why}<br>{line}"),
    };
    figure(&format!(" id=\"{id}\""), &board(position, before, fault.and(played.choice)), &caption, out)
}

fn position(review: &Review, out: &mut dyn Write) -> io::Result<()> {
    let (finding, record) = (&review.findings[0], &review.record);
    let asked = ["bm", "am", "dm"]
        .into_iter()
        .filter_map(|opcode| Some(format!(" {opcode} {}", record.tag(opcode)?)));
    let result = match finding.is_solved {
        Some(true) => "<br><b class=\"solved\">solved</b>",
        Some(false) => "<br><b class=\"blunder\">missed</b>",
        None => "",
    };
    let mover = &record.start().description().seat(finding.turn.seat).name;
    let [label, mover, line, asked] =
        [review.label(), mover.clone(), finding.best_line(), asked.collect()].map(|text| escaped(&text));
    let score = score_text(finding.analysis.lines[0].score);
    let points = finding.points_text().map(|points| format!(" {points}")).unwrap_or_default();
    let caption = format!("<b>{label}</b>: {score} for {mover}{result}{asked}<br>{line}{points}");
    figure("", &board(record.start(), finding, None), &caption, out)
}

fn figure(attributes: &str, board: &str, caption: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<figure{attributes}>\n{board}<figcaption>{caption}</figcaption>\n</figure>")
}

/// With arrows for the best move and the one that was played.
fn board(position: &Position, finding: &Finding, played: Option<Move>) -> String {
    let moves = [(played, render::BAD), (finding.analysis.best_move(), render::GOOD)];
    let arrows = moves.into_iter().filter_map(|(mv, colour)| render::Arrow::of(position, mv?, colour));
    render::svg(position, &render::View { arrows: arrows.collect(), ..render::View::default() })
}
