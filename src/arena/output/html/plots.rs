//! The report's plots.

use anyboard_library::render::plot::{Axis, Mark, SIZE, figure, intervals};

use crate::output::standings::{Standings, Test};
use crate::tally::{Moment, Tally};

pub fn all(standings: &Standings, tally: &Tally) -> String {
    let history: Vec<_> = tally.history.iter().copied().chain(tally.moment()).collect();
    let first = standings.engines.iter().find(|row| row.index == 0).map_or("", |row| row.name);
    let games = Axis::numbers(0.0..tally.games.max(1) as f64);
    let elo = if tally.is_duel { elo(&history, &games, first) } else { ratings(standings) };
    let test = standings.sprt.as_ref().map(|test| llr(&history, &games, test)).unwrap_or_default();
    format!("<div class=\"plots\">\n{elo}{test}</div>\n")
}

fn elo(history: &[Moment], games: &Axis, name: &str) -> String {
    let history: Vec<_> =
        history.iter().filter(|it| it.elo.value.is_finite() && it.elo.error.is_finite()).collect();
    let line =
        |side: f64| history.iter().map(move |it| (it.games as f64, it.elo.value + side * it.elo.error));
    // The first intervals are so wide that they would flatten the rest.
    let settled = [-1.0, 1.0].into_iter().flat_map(|side| line(side).skip(history.len() / 8)).map(|it| it.1);
    let marks =
        [Mark::Area(line(1.0).chain(line(-1.0).rev()).collect(), None), Mark::Line(line(0.0).collect())];
    let caption = format!("Elo of {name} by games played, with its 95% interval");
    figure(&caption, SIZE, games, &Axis::over(settled.chain([0.0])), &marks)
}

fn llr(history: &[Moment], games: &Axis, test: &Test) -> String {
    let values = Axis::over(history.iter().map(|moment| moment.llr).chain([test.lower, test.upper]));
    let line = [(0.0, 0.0)].into_iter().chain(history.iter().map(|moment| (moment.games as f64, moment.llr)));
    let marks = [Mark::Bound(test.lower, "H0"), Mark::Bound(test.upper, "H1"), Mark::Line(line.collect())];
    figure("The SPRT's log-likelihood ratio by games played", SIZE, games, &values, &marks)
}

fn ratings(standings: &Standings) -> String {
    let rows: Vec<_> =
        standings.engines.iter().map(|row| (row.name.to_owned(), row.elo.value, row.elo.error)).collect();
    intervals("Elo, with its 95% interval", &rows, &[])
}
