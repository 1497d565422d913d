//! The match that a new net must win, at equal time.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyboard_arena::{Balance, Histogram, Maker};
use anyboard_core::game::Seat;
use anyboard_library::api::{Analyser, Position};
use anyboard_library::play::{Scoresheet, duel, play_out};
use anyboard_nnue::{Choice, outputs_of};
use anyboard_queue::{RunError, Worker};
use anyboard_search::{Clock, Limits};

use super::self_play::{MAX_MOVES, analyser_with};

/// The seconds that a seat starts with, at least and at most. Each move adds a hundredth of them.
const CLOCK: (f64, f64) = (0.1, 10.0);
/// The clock is the longest at which about so many openings can be played.
const OPENINGS_HOPED: f64 = 50.0;
/// A net passes if it is so likely to be the stronger.
const SURE: f64 = 0.975;

/// The net that a new one would replace, if that is not the one that it started from.
#[derive(Clone, Copy)]
pub enum Incumbent {
    /// Of this training. A lead is enough, since the new one has learnt from more games.
    EarlierRound,
    Other,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    LostToOrigin,
    LostToIncumbent,
}

/// The likelihood of superiority, with two openings lost and two won thrown in: a few results understate their spread.
pub fn superiority(mut results: Histogram) -> f64 {
    let most = results.counts().len().saturating_sub(1);
    for half_points in [0, 0, most, most] {
        results.add(half_points, most);
    }
    results.los()
}

/// Decides by the likelihood of superiority over the origin, and only then plays any incumbent.
pub fn verdict<E>(
    over_origin: f64,
    incumbent: Option<(Incumbent, impl FnOnce() -> Result<f64, E>)>,
) -> Result<Verdict, E> {
    let passes = match incumbent {
        _ if over_origin <= SURE => return Ok(Verdict::LostToOrigin),
        Some((Incumbent::EarlierRound, play)) => play()? > 0.5,
        Some((Incumbent::Other, play)) => play()? > SURE,
        None => true,
    };
    Ok(if passes { Verdict::Passed } else { Verdict::LostToIncumbent })
}

/// Plays an opening once with the new net on each side.
pub struct Examiner<'a> {
    start: &'a Position,
    /// The new one, and the one to beat.
    nets: [Choice; 2],
    clock: Duration,
    tools: Option<(Maker, [Analyser; 2])>,
}

pub fn sides_of(start: &Position) -> usize {
    outputs_of(start.description()).max(2)
}

/// Against each other side, a game gives two half points for a higher score, and one for the same.
pub fn most_half_points(start: &Position) -> usize {
    2 * sides_of(start) * (sides_of(start) - 1)
}

/// The clock for a gate that has so many seconds of one thread.
pub fn clock_for(start: &Position, seconds: f64) -> f64 {
    // With its increments, a seat uses about half as much again as it starts with.
    let clocks = OPENINGS_HOPED * 1.5 * (sides_of(start) * start.description().armies) as f64;
    ((10.0 * seconds / clocks).floor() / 10.0).clamp(CLOCK.0, CLOCK.1)
}

impl<'a> Examiner<'a> {
    pub fn new(start: &'a Position, nets: [Choice; 2], clock: f64) -> Self {
        Self { start, nets, clock: Duration::from_secs_f64(clock), tools: None }
    }
}

impl Worker for Examiner<'_> {
    type Job = u64;
    /// The new net's half points.
    type Output = usize;

    fn work(&mut self, &seed: &u64, stop: &AtomicBool) -> Result<Option<usize>, RunError> {
        let (maker, analysers) = if let Some(tools) = &mut self.tools {
            tools
        } else {
            let [new, old] = self.nets.clone().map(analyser_with);
            self.tools.insert((Maker::new(self.start, Balance::default(), 0)?, [new?, old?]))
        };
        let (opening, description) = (maker.opening(seed), self.start.description());
        let full = Clock {
            left: self.clock,
            increment: self.clock / 100,
            moves_to_go: None,
            overhead: Duration::ZERO,
        };
        let (sides, mut half_points) = (sides_of(self.start), 0);
        for side in 0..sides {
            let mut position =
                self.start.set_up(opening.fen.as_deref(), opening.moves.iter().map(String::as_str))?;
            for analyser in &mut *analysers {
                analyser.clear();
                // This builds its tables before its clock runs.
                analyser.evaluate(&position);
            }
            let mut clocks = vec![full; description.seats.len()];
            play_out(&mut position, seed, description.armies * MAX_MOVES, |position| {
                let is_old = !description.team(Seat::new(side)).has(position.player());
                let (clock, begun) = (&mut clocks[position.player().index()], Instant::now());
                let limits = Limits { clock: Some(*clock), ..Limits::default() };
                let mv = analysers[usize::from(is_old)].analyse(position, &limits).best_move();
                // A busy machine is no fault of a net's, so no flag falls.
                clock.left = clock.left.saturating_sub(begun.elapsed()) + clock.increment;
                mv.map(|mv| position.write(mv)).is_some() && !stop.load(Relaxed)
            });
            if stop.load(Relaxed) {
                return Ok(None);
            }
            let result = position.scores_now();
            let against = |other: usize| (2.0 * duel(result[side], result[other])) as usize;
            half_points += (0..sides).filter(|&other| other != side).map(against).sum::<usize>();
        }
        Ok(Some(half_points))
    }
}
