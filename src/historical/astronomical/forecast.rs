//! The analysis of astronomical chess, in which there is no move to search for.
//!
//! The expected balances are exact if the game has a set length. All else comes from playing the game out
//! many times, twice as many at each depth.

use std::sync::atomic::Ordering::Relaxed;

use anyboard_core::game::Play;
use anyboard_search::clock::{Progress, Timer};
use anyboard_search::{Analysis, Control, Event, Limits, Line, Score};
use fastrand::Rng;

use crate::astronomical::{Astronomical, FACES, PLANETS, State};

const SEED: u64 = 1283;
/// The games of the first depth.
const FIRST_GAMES: u64 = 64;
/// Chances are then known to four places, which is all that is shown.
const LAST_DEPTH: u32 = 22;

#[derive(Default)]
struct Tally {
    games: u64,
    throws: u64,
    wins: [f64; PLANETS],
    sums: [f64; PLANETS],
    squares: [f64; PLANETS],
    squared_throws: f64,
}

impl Tally {
    fn add(&mut self, end: &State, throws: u64) {
        let best = end.balances.into_iter().max();
        let winners = end.balances.iter().filter(|&&balance| Some(balance) == best).count();
        for (seat, balance) in end.balances.into_iter().enumerate() {
            self.wins[seat] += f64::from(Some(balance) == best) / winners as f64;
            self.sums[seat] += f64::from(balance);
            self.squares[seat] += f64::from(balance).powi(2);
        }
        self.games += 1;
        self.throws += throws;
        self.squared_throws += (throws as f64).powi(2);
    }

    fn analysis(
        &self,
        game: &Astronomical,
        exact: Option<[f64; PLANETS]>,
        depth: u32,
        control: &Control,
    ) -> Analysis {
        let games = self.games as f64;
        let deviation =
            |sum: f64, squares: f64| ((squares - sum * sum / games).max(0.0) / (games - 1.0).max(1.0)).sqrt();
        let spreads: Vec<_> =
            (0..PLANETS).map(|seat| deviation(self.sums[seat], self.squares[seat])).collect();
        let (balances, shares) =
            (exact.unwrap_or(self.sums.map(|sum| sum / games)), self.wins.map(|it| it / games));

        let mut figures = vec![("balances", balances.to_vec())];
        if exact.is_none() {
            let length_error = deviation(self.throws as f64, self.squared_throws) / games.sqrt();
            figures.extend([
                ("balance-errors", spreads.iter().map(|spread| spread / games.sqrt()).collect()),
                ("throws", vec![self.throws as f64 / games]),
                ("throws-error", vec![length_error]),
            ]);
        }
        figures.extend([
            ("spreads", spreads),
            ("wins", shares.to_vec()),
            ("win-errors", shares.iter().map(|share| (share * (1.0 - share) / games).sqrt()).collect()),
            ("games", vec![games]),
            ("seed", vec![SEED as f64]),
        ]);
        let score = Score::Centipawns(hundredths(balances[game.turn().index()]));
        let lines = vec![Line { score, depth, moves: Vec::new(), shares: shares.into() }];
        let forecast = Analysis::of_lines(lines, self.throws, control.started.elapsed());
        Analysis { figures, no_mate_within: u32::MAX, ..forecast }
    }
}

fn hundredths(stakes: f64) -> i32 {
    (100.0 * stakes).round() as i32
}

/// The mover's expected balance, or its present one if the game has no set length, in hundredths of a stake.
pub fn glance(game: &Astronomical) -> i32 {
    hundredths(game.expected_balances().unwrap_or(game.now.balances.map(f64::from))[game.turn().index()])
}

/// A node is a throw. At least one game is played, whatever the limits.
pub fn forecast(
    game: &Astronomical,
    limits: &Limits,
    control: &Control,
    report: &mut dyn FnMut(Event),
) -> Analysis {
    let (exact, mut timer) = (game.expected_balances(), Timer::new(limits));
    let (mut tally, mut random) = (Tally::default(), Rng::with_seed(SEED));
    let is_settled = game.rules.is_over(&game.now) || limits.mate.is_some();
    let last_depth = if is_settled { 1 } else { limits.depth.unwrap_or(LAST_DEPTH).clamp(1, LAST_DEPTH) };
    for depth in 1..=last_depth {
        while tally.games < FIRST_GAMES << (depth - 1) {
            let (mut state, mut throws) = (game.now, 0);
            while !game.rules.is_over(&state) {
                state.play(random.u32(1..=FACES as u32) as usize);
                throws += 1;
            }
            tally.add(&state, throws);
            let is_spent = limits.nodes.is_some_and(|most| tally.throws >= most);
            if is_spent || control.stop.load(Relaxed) || timer.has_run_out(control) {
                return tally.analysis(game, exact, depth, control);
            }
        }
        report(Event::Iteration(&tally.analysis(game, exact, depth, control)));
        // No move hangs on the result, so none of a clock's time is spent on it.
        timer.review(control, &Progress { stability: 0, focus: 1.0, drop: 0, is_decided: true });
    }
    tally.analysis(game, exact, last_depth, control)
}
