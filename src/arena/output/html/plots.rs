//! The report's plots, as SVG.

use std::fmt::Write;

use super::escaped;
use crate::output::standings::{Standings, Test};
use crate::tally::{Moment, Tally};

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 260.0;
const MARGIN: f64 = 40.0;
const ROW: f64 = 28.0;
const NAMES_WIDTH: f64 = 150.0;

/// From values to pixels.
#[derive(Clone, Copy)]
struct Axis {
    low: f64,
    high: f64,
    from: f64,
    to: f64,
}

impl Axis {
    /// It takes in 0 and the finite values.
    fn over(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let (low, high) = values
            .filter(|it| it.is_finite())
            .fold((0.0, 1.0), |(low, high), it| (it.min(low), it.max(high)));
        Self { low, high, from, to }
    }

    fn padded(self) -> Self {
        let room = (self.high - self.low) / 16.0;
        Self { low: self.low - room, high: self.high + room, ..self }
    }

    fn at(self, value: f64) -> f64 {
        self.from + (self.to - self.from) * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Round whole numbers, each with its pixel.
    fn ticks(self) -> impl Iterator<Item = (i64, f64)> {
        let steps = (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let step =
            steps.into_iter().find(|&step| step as f64 * 7.0 >= self.high - self.low).unwrap_or(i64::MAX);
        let multiples = (self.low / step as f64).ceil() as i64..=(self.high / step as f64).floor() as i64;
        multiples.map(move |multiple| (multiple * step, self.at((multiple * step) as f64)))
    }
}

pub fn all(standings: &Standings, tally: &Tally) -> String {
    let history: Vec<_> = tally.history.iter().copied().chain(tally.moment()).collect();
    let first = standings.engines.iter().find(|row| row.index == 0).map_or("", |row| row.name);
    let elo = if tally.is_duel { elo(&history, first) } else { ratings(standings) };
    let test = standings.sprt.as_ref().map(|test| llr(&history, test)).unwrap_or_default();
    format!("<div class=\"plots\">\n{elo}{test}</div>\n")
}

fn elo(history: &[Moment], name: &str) -> String {
    let history: Vec<_> = history.iter().filter(|it| (it.elo.value + it.elo.error).is_finite()).collect();
    let edge = |moment: &Moment, side: f64| moment.elo.value + side * moment.elo.error;
    // The first intervals are so wide that they would flatten the rest.
    let settled =
        history[history.len() / 8..].iter().flat_map(|moment| [edge(moment, -1.0), edge(moment, 1.0)]);
    let (x, y, mut body) = grid(history.last().map_or(0, |last| last.games), settled);
    let line =
        |side| history.iter().map(move |moment| point(x.at(moment.games as f64), y.at(edge(moment, side))));
    let (band, middle): (String, String) = (line(1.0).chain(line(-1.0).rev()).collect(), line(0.0).collect());
    let _ = write!(body, "<polygon class=\"band\" points=\"{band}\"/><polyline points=\"{middle}\"/>");
    figure(&format!("Elo of {} by games played, with its 95% interval", escaped(name)), HEIGHT, &body)
}

fn llr(history: &[Moment], test: &Test) -> String {
    let values = history.iter().map(|moment| moment.llr).chain([test.lower, test.upper]);
    let (x, y, mut body) = grid(history.last().map_or(0, |last| last.games), values);
    for (bound, name) in [(test.lower, "H0"), (test.upper, "H1")] {
        let (left, right, top) = (x.from, x.to, y.at(bound));
        let _ = write!(
            body,
            "<path class=\"bound\" d=\"M{left} {top:.1}H{right}\"/><text x=\"{}\" y=\"{top:.1}\">{name}</text>",
            right + 4.0
        );
    }
    let line: String =
        history.iter().map(|moment| point(x.at(moment.games as f64), y.at(moment.llr))).collect();
    let _ = write!(body, "<polyline points=\"{}{line}\"/>", point(x.at(0.0), y.at(0.0)));
    figure("The SPRT's log-likelihood ratio by games played", HEIGHT, &body)
}

fn ratings(standings: &Standings) -> String {
    let ends = standings
        .engines
        .iter()
        .flat_map(|row| [0.0, -row.elo.error, row.elo.error].map(|off| row.elo.value + off));
    let x = Axis::over(ends, NAMES_WIDTH, WIDTH - MARGIN / 2.0).padded();
    let bottom = ROW * (standings.engines.len() as f64 + 0.5);
    let mut body = columns(x, bottom);
    for (place, row) in (1..).zip(&standings.engines) {
        let (y, elo) = (ROW * (f64::from(place) - 0.25), row.elo);
        let error = if elo.error.is_finite() { elo.error } else { f64::INFINITY };
        let [left, middle, right] = [-error, 0.0, error].map(|off| x.at(elo.value + off));
        let name = escaped(&row.name.chars().take(20).collect::<String>());
        let _ = write!(
            body,
            "<text x=\"{}\" y=\"{y}\" text-anchor=\"end\">{name}</text>\
             <polyline points=\"{left:.1},{y} {right:.1},{y}\"/><circle cx=\"{middle:.1}\" cy=\"{y}\" r=\"4\"/>",
            NAMES_WIDTH - 8.0
        );
    }
    figure("Elo, with its 95% interval", bottom + MARGIN * 0.75, &body)
}

/// The axes for games and for some values, and their lines.
fn grid(games: u64, values: impl Iterator<Item = f64>) -> (Axis, Axis, String) {
    let x = Axis::over([games as f64].into_iter(), MARGIN, WIDTH - MARGIN);
    let y = Axis::over(values, HEIGHT - MARGIN * 0.75, 0.0).padded();
    let mut body = columns(x, y.from);
    for (value, top) in y.ticks() {
        let _ = write!(
            body,
            "<path class=\"{}\" d=\"M{MARGIN} {top:.1}H{}\"/><text x=\"{}\" y=\"{top:.1}\" text-anchor=\"end\">{value}</text>",
            class(value),
            x.to,
            MARGIN - 6.0
        );
    }
    (x, y, body)
}

fn columns(x: Axis, bottom: f64) -> String {
    x.ticks().fold(String::new(), |mut body, (value, left)| {
        let _ = write!(
            body,
            "<path class=\"{}\" d=\"M{left:.1} 0V{bottom}\"/><text x=\"{left:.1}\" y=\"{}\" text-anchor=\"middle\">{value}</text>",
            class(value),
            bottom + 14.0
        );
        body
    })
}

fn class(tick: i64) -> &'static str {
    if tick == 0 { "zero" } else { "grid" }
}

fn point(x: f64, y: f64) -> String {
    format!("{x:.1},{y:.1} ")
}

fn figure(caption: &str, height: f64, body: &str) -> String {
    format!(
        "<figure><figcaption>{caption}</figcaption>\n\
         <svg viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"{caption}\">{body}</svg></figure>\n"
    )
}
