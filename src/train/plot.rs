//! A training's loss and gain, as SVG.

use anyboard_library::render::plot::{Axis, Mark, plot};

use super::folder::Round;

const PANEL: (u32, u32) = (440, 270);

pub fn draw(rounds: &[Round]) -> String {
    let numbers = Axis::named(0.5..rounds.len() as f64 + 0.5, 6, |number| Some(format!("round {number}")));
    let (mut losses, mut gains, mut elos) = (Vec::new(), Vec::new(), vec![0.0, 10.0]);
    for (number, round) in (1..).map(f64::from).zip(rounds) {
        let at = |test: usize| number - 0.5 + test as f64 / round.losses.len() as f64;
        losses.push(Mark::Line(
            round.losses.iter().enumerate().map(|(test, &loss)| (at(test), loss)).collect(),
        ));
        if let Some(elo) = round.elo {
            let ends = [-1.0, 1.0].map(|side| elo + side * round.error.unwrap_or(0.0));
            gains.push(Mark::Line(ends.map(|end| (number, end)).into()));
            gains.push(Mark::Dot { at: (number, elo), is_filled: round.passed });
            elos.extend(ends);
        }
    }
    let panel = |left: u32, title: &str, values: Vec<f64>, marks: &[Mark]| {
        let plot = plot(title, PANEL, &numbers, &Axis::over(values.into_iter()), marks);
        format!(
            "<g transform='translate({left} 26)'><text x='66' y='-4' font-weight='bold'>{title}</text>{plot}</g>"
        )
    };
    let all_losses = rounds.iter().flat_map(|round| round.losses.iter().copied()).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 880 296' font-family='sans-serif' font-size='12'>\
         <rect width='100%' height='100%' fill='white'/>{}{}</svg>\n",
        panel(0, "Loss on games kept back, during each fit", all_losses, &losses),
        panel(PANEL.0, "Elo gained, with its 95% interval", elos, &gains),
    )
}
