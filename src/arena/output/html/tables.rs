//! The report's text and tables.

use std::fmt::Write;

use super::escaped;
use crate::ledger::Programme;
use crate::output::standings::{Row, Standings, Test};
use crate::stats::{Estimate, Hypothesis, decimal};
use crate::tally::Tally;

/// A heading, and what stands under it.
type Column = (&'static str, fn(&Row) -> String);

pub fn summary(programme: &Programme, standings: &Standings) -> String {
    let plan = &programme.plan;
    let kind = if plan.format.seeds.is_some() { "gauntlet" } else { "round robin" };
    let (game, openings, games) = (escaped(&plan.game.name), escaped(&plan.openings), standings.games);
    let mut text =
        format!("<p>{games} games of <b>{game}</b>, {kind}, from {openings}. Seed {}.</p>\n", plan.seed);
    text.extend(standings.note_on_repeats().map(|note| format!("<p>{note}</p>\n")));
    if let Some(Test { sprt, llr, lower, upper, accepted }) = &standings.sprt {
        let verdict = match accepted {
            Some(Hypothesis::H1) => "H1 accepted",
            Some(Hypothesis::H0) => "H0 accepted",
            None => "Undecided",
        };
        let _ = writeln!(
            text,
            "<p class=\"verdict\"><b>{verdict}.</b> SPRT of {} against {}, H0 {} and H1 {} {} Elo: \
             LLR {llr:.2} ({lower:.2}, {upper:.2}).</p>",
            escaped(&plan.engines[0].name),
            escaped(&plan.engines[1].name),
            sprt.elo0,
            sprt.elo1,
            format!("{:?}", sprt.model).to_lowercase()
        );
    }
    text
}

pub fn standings(standings: &Standings, tally: &Tally) -> String {
    let columns: [Column; 9] = [
        ("Elo", |row| estimate(row.elo)),
        ("nElo", |row| row.nelo.map(estimate).unwrap_or_default()),
        ("LOS", |row| row.los.filter(|los| los.is_finite()).map(percent).unwrap_or_default()),
        ("Games", |row| row.games.to_string()),
        ("Wins", |row| row.wins.to_string()),
        ("Score", |row| percent(row.score)),
        ("Draws", |row| percent(row.draws)),
        (
            "Pairs, 0 to 2",
            |row| if row.samples.len() == 5 { format!("{:?}", row.samples) } else { String::new() },
        ),
        ("Forfeits", |row| row.forfeits.to_string()),
    ];
    let is_of_any = |name: &str| tally.is_duel || !matches!(name, "nElo" | "LOS" | "Pairs, 0 to 2");
    let is_shown =
        |(name, cell): &Column| is_of_any(name) && standings.engines.iter().any(|row| !cell(row).is_empty());
    let columns: Vec<_> = columns.into_iter().filter(is_shown).collect();
    let cells = |row: &Row| {
        (escaped(row.name), columns.iter().map(|(_, cell)| "<td>".to_owned() + &cell(row)).collect())
    };
    let note = if tally.is_duel {
        "Elo is each engine's lead over the other, with its 95% interval."
    } else {
        "Elo is a Plackett-Luce fit with a mean of 0, with its 95% interval. Score is the share of its rivals that an \
         engine finished ahead of, a tie counting half."
    };
    table(
        "Standings",
        columns.iter().map(|(name, _)| (*name).into()),
        standings.engines.iter().map(cells),
        note,
    )
}

pub fn crosstable(standings: &Standings, tally: &Tally) -> String {
    let cell = |row: &Row, rival: &Row| {
        let balance = tally.accounts[row.index].against[rival.index];
        let ([losses, draws, wins], share) = (balance.0, balance.share());
        if balance.total() == 0 {
            return "<td>·".into();
        }
        let (hue, depth) = (if share > 0.5 { 210 } else { 25 }, (share - 0.5).abs());
        format!(
            "<td style=\"background: hsl({hue} 80% 50% / {depth:.2})\">{}<br><small>+{wins} ={draws} −{losses}</small>",
            percent(share)
        )
    };
    let rows = &standings.engines;
    let cells = |row: &Row| (escaped(row.name), rows.iter().map(|rival| cell(row, rival)).collect());
    let note = "How often the engine of a row finished ahead of, level with and behind that of a column.";
    table("Cross-table", rows.iter().map(|row| escaped(row.name)), rows.iter().map(cells), note)
}

pub fn engines(programme: &Programme) -> String {
    let rows = programme.plan.engines.iter().map(|engine| {
        let options: Vec<_> = engine.options.iter().map(|(name, value)| format!("{name}={value}")).collect();
        (escaped(&engine.name), format!("<td>{}<td>{}", engine.pace, escaped(&options.join(", "))))
    });
    table("Engines", ["Limits".into(), "Options".into()].into_iter(), rows, "")
}

/// Each row is a heading and its cells.
fn table(
    title: &str,
    columns: impl Iterator<Item = String>,
    rows: impl Iterator<Item = (String, String)>,
    note: &str,
) -> String {
    let mut text = format!("<h2>{title}</h2>\n<div class=\"wide\"><table>\n<tr><td>");
    text.extend(columns.map(|name| format!("<th scope=\"col\">{name}")));
    text.extend(rows.map(|(heading, cells)| format!("\n<tr><th scope=\"row\">{heading}{cells}")));
    format!("{text}\n</table></div>\n<p class=\"note\">{note}</p>\n")
}

fn estimate(Estimate { value, error }: Estimate) -> String {
    match (value.is_finite(), error.is_finite()) {
        (true, true) => format!("{} ± {error:.1}", decimal(value, 1)),
        (true, false) => format!("{} ± ?", decimal(value, 1)),
        _ => "?".into(),
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
