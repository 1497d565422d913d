//! The page, which needs no other file and runs no script.

use std::fmt::Write;

use anyboard_library::render::plot::{Axis, Mark, SIZE, figure, intervals};
use anyboard_library::render::{self, View, escaped};

use super::{MOST_COLUMNS, rows};
use crate::findings::{Findings, Play};
use crate::played::STRETCH;
use crate::values::Values;

const STYLE: &str = "\
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(22rem, 100%), 1fr)); gap: 1.2rem; margin: 1rem 0; }
.plots > svg { width: 100%; height: 20rem; }
.table { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: 0.15rem 1.2rem 0.15rem 0; border-bottom: 1px solid var(--line); text-align: left; }
section { margin-top: 1.5rem; }
";
const BARS: u32 = 20;

pub fn html(studies: &[Findings]) -> String {
    let title = if let [only] = studies { only.name.clone() } else { format!("{} games", studies.len()) };
    let mut page = render::page_head(&format!("A study of {title}"), STYLE);
    let is_brief = studies.len() > MOST_COLUMNS;
    page += &table(&if is_brief { rows::overview(studies) } else { rows::details(studies) });
    let _ = writeln!(page, "<div class=\"plots\">\n{}</div>", comparisons(studies));
    for study in studies {
        let _ = writeln!(page, "<section>\n<h2>{}</h2>", escaped(&study.name));
        let _ = writeln!(
            page,
            "<p class=\"quiet\">{:.0} seconds, at {} nodes a move</p>\n<ul>",
            study.seconds, study.nodes
        );
        for sentence in rows::sentences(study) {
            let _ = writeln!(page, "<li>{}</li>", escaped(&sentence));
        }
        page += "</ul>\n<div class=\"plots\">\n";
        page += &render::svg(&study.start, &View::default());
        page.extend(is_brief.then(|| table(&rows::details(std::slice::from_ref(study)))));
        page.extend(
            study.play.iter().flat_map(|play| [table(&rows::kinds(play)), lengths(play), branching(play)]),
        );
        page.extend(study.values.as_ref().and_then(values));
        page += "</div>\n</section>\n";
    }
    let version = env!("CARGO_PKG_VERSION");
    page + &format!("<footer>Each ± is a 95% interval. Made by anyboard {version}.</footer>\n</html>\n")
}

fn table(rows: &rows::Table) -> String {
    let mut table = String::from("<div class=\"table\"><table>\n");
    for (at, row) in rows.iter().enumerate() {
        let tag = if at == 0 { "th" } else { "td" };
        let cells: Vec<_> = row.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect();
        let _ = writeln!(table, "<tr>{}</tr>", cells.concat());
    }
    table + "</table></div>\n"
}

fn comparisons(studies: &[Findings]) -> String {
    let (mut scores, mut draws) = (Vec::new(), Vec::new());
    for study in studies.iter().filter(|study| study.play.is_some()) {
        // Of two sides, one's score says both.
        let shown = if studies.len() > 1 && study.sides.len() == 2 { 1 } else { study.sides.len() };
        for (side, score) in study.sides.iter().zip(&study.balance.scores).take(shown) {
            let name = if studies.len() > 1 { format!("{}: {side}", study.name) } else { side.clone() };
            scores.push((name, 100.0 * score.value, 100.0 * score.error));
        }
        draws.push((
            study.name.clone(),
            100.0 * study.balance.draws.value,
            100.0 * study.balance.draws.error,
        ));
    }
    let plots = [
        ("Scores in percent, where 50 is fair", scores, [40.0, 60.0]),
        ("Draws in percent", draws, [0.0, 100.0]),
    ];
    let shown = plots.into_iter().filter(|(_, rows, _)| !rows.is_empty());
    shown.map(|(caption, rows, landmarks)| intervals(caption, &rows, &landmarks)).collect()
}

fn lengths(play: &Play) -> String {
    let width = play.lengths.last().map_or(1, |longest| longest / BARS + 1);
    let count = |bar: u32| play.lengths.iter().filter(|&&plies| plies / width == bar).count() as f64;
    let tops = (0..BARS).flat_map(|bar| [bar, bar + 1].map(|edge| (f64::from(edge * width), count(bar))));
    let end = f64::from(BARS * width);
    let outline: Vec<_> = [(0.0, 0.0)].into_iter().chain(tops).chain([(end, 0.0)]).collect();
    let games = Axis::numbers(0.0..1.05 * (0..BARS).map(count).fold(1.0, f64::max));
    let marks = [Mark::Area(outline.clone(), None), Mark::Line(outline)];
    figure("Games by their length in plies", SIZE, &Axis::numbers(0.0..end), &games, &marks)
}

fn branching(play: &Play) -> String {
    let middles = (0..).map(|stage| (f64::from(stage) + 0.5) * STRETCH as f64);
    let points: Vec<_> = middles.zip(play.branching_by_stage.iter().copied()).collect();
    let plies = Axis::numbers(0.0..(points.len().max(1) * STRETCH) as f64);
    let moves = Axis::numbers(0.0..1.1 * play.branching_by_stage.iter().copied().fold(1.0, f64::max));
    // One point makes no line.
    let marks: Vec<_> = points
        .first()
        .filter(|_| points.len() == 1)
        .map(|&at| Mark::Dot { at, is_filled: true })
        .into_iter()
        .chain([Mark::Line(points)])
        .collect();
    figure("Legal moves by the ply", SIZE, &plies, &moves, &marks)
}

fn values(values: &Values) -> Option<String> {
    let estimates = values.kinds.iter().rev().map(|kind| (kind.name.clone(), kind.value.unwrap_or(kind.elo)));
    let rows: Vec<_> = estimates.map(|(name, it)| (name, it.value, it.error)).collect();
    let unit = values.unit.as_ref().map_or("in Elo".into(), |unit| format!("with the {unit} as 1"));
    (!rows.is_empty()).then(|| intervals(&format!("Values of the pieces, {unit}"), &rows, &[0.0]))
}
