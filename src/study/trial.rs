//! One job of a study, and the worker that does it, here or for a coordinator.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyboard_arena::{Adjudication, Adjudicator, Draw, GameName, Resign, Ruling, Sides};
use anyboard_core::game::Seat;
use anyboard_library::api::{Analyser, Position};
use anyboard_library::play::{MOST_MOVES, Scoresheet, SelfPlay, duel, outlook, play_out};
use anyboard_queue::{RunError, Worker};
use anyboard_search::Score;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::estimate::against_all;
use super::forced::Forced;
use super::odds::{self, Surplus};
use super::played::{Played, Watcher};

/// Odds are given after each army has made so many moves. A piece's worth changes as the board empties, and at the
/// very start a missing one mostly frees the others.
const MOVES_BEFORE_ODDS: std::ops::RangeInclusive<usize> = 10..=70;
/// As a part of a win: the most that a position may lean, to be given odds in.
const LEVEL: f64 = 0.1;
/// For games that only their result is wanted of.
const ADJUDICATION: Adjudication = Adjudication {
    draw: Some(Draw { after: 30, moves: 10, score: 8 }),
    resign: Some(Resign { moves: 3, score: 900, is_two_sided: true }),
    max_moves: None,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// Forced results near the start.
    Wins,
    /// Games between equals, from the start to their end.
    Seats,
    /// Games in which one side has twice the nodes.
    Depth,
    /// Games with uneven material.
    Values,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Trial {
    pub game: GameName,
    pub fen: String,
    pub part: Part,
    pub nodes: u64,
    pub seed: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Wins(Forced),
    Seats(Played),
    /// The deeper side's score.
    Depth(f64),
    /// Missing if the game was never level, or no piece could be spared.
    Values(Option<OddsGame>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OddsGame {
    pub sides: [usize; 2],
    pub surplus: Surplus,
    /// That of the first of them against the second.
    pub score: f64,
}

pub struct Trier {
    /// A game from a file, which no trial can name, or else the last trial's.
    start: Option<Position>,
    /// The second is a deeper side's, so that the others learn nothing from its table.
    analysers: Vec<Analyser>,
}

impl Trier {
    pub fn new(start: Option<&Position>) -> Self {
        Self { start: start.cloned(), analysers: Vec::new() }
    }
}

impl Worker for Trier {
    type Job = Trial;
    type Output = Outcome;

    fn work(&mut self, trial: &Trial, stop: &AtomicBool) -> Result<Option<Outcome>, RunError> {
        let start = trial.game.start_kept(&mut self.start)?.with_fen(&trial.fen)?;
        while self.analysers.len() < 2 {
            self.analysers.push(Analyser::new(1, 1)?);
        }
        self.analysers.iter_mut().for_each(Analyser::clear);
        let mut random = Rng::with_seed(trial.seed);
        let (player, sides) = (SelfPlay::new(&start, random.u64(..)), Sides::of(start.description()));
        let mut table =
            Table { analysers: &mut self.analysers, player, sides, random, nodes: trial.nodes, stop };
        let outcome = match trial.part {
            Part::Wins => Outcome::Wins(Forced::from(&start, &mut Analyser::new(1, 16)?, trial.nodes, stop)),
            Part::Seats => Outcome::Seats(table.between_equals(&start)),
            Part::Depth => {
                let deeper = table.random.usize(..table.sides.count());
                Outcome::Depth(against_all(&table.result(start, Some(deeper)), deeper))
            }
            Part::Values => Outcome::Values(table.at_odds(start)),
        };
        Ok((!stop.load(Relaxed)).then_some(outcome))
    }
}

struct Table<'a> {
    analysers: &'a mut [Analyser],
    player: SelfPlay,
    sides: Sides,
    random: Rng,
    nodes: u64,
    stop: &'a AtomicBool,
}

impl Table<'_> {
    fn between_equals(&mut self, start: &Position) -> Played {
        let mut watcher = Watcher::new(start);
        play_out(&mut watcher, self.random.u64(..), MOST_MOVES * start.description().armies, |watcher| {
            let line = self.player.choose(watcher.position(), &mut self.analysers[0], self.nodes);
            watcher.note(&line, &self.sides);
            line.moves.first().map(|&mv| watcher.write(mv)).is_some() && !self.stop.load(Relaxed)
        });
        watcher.finish(&self.sides)
    }

    /// A position from any stage of a quick game, while that is level.
    fn level_position(&mut self, mut position: Position) -> Option<Position> {
        let armies = position.description().armies;
        let (plies, mut level) =
            (armies * self.random.usize(MOVES_BEFORE_ODDS) + self.random.usize(..armies), None);
        play_out(&mut position, self.random.u64(..), plies + 1, |position| {
            let line = self.player.choose(position, &mut self.analysers[0], self.nodes.div_ceil(2));
            let (lean, ply) = ((outlook(position, &line) - 0.5).abs(), position.plies());
            let Some(&mv) = line.moves.first() else { return false };
            if position.make_seen(mv).is_quiet() && lean <= LEVEL {
                level = Some(ply);
            }
            lean <= 3.0 * LEVEL && !self.stop.load(Relaxed)
        });
        while position.plies() > level? && position.undo() {}
        Some(position)
    }

    fn at_odds(&mut self, start: Position) -> Option<OddsGame> {
        // A solver knows nothing but its own game.
        let position = self.level_position(start).filter(|it| !it.is_solved())?;
        let mut sides: Vec<_> = (0..self.sides.count()).collect();
        self.random.shuffle(&mut sides);
        let sides = [sides[0], sides[1]];
        let armies =
            |side| position.description().all_seats().filter(|&seat| self.sides.side(seat) == side).collect();
        let armies: [Vec<Seat>; 2] = sides.map(armies);
        let seats = [*self.random.choice(&armies[0])?, *self.random.choice(&armies[1])?];
        let values = self.analysers[0].kind_values(&position);
        let (start, surplus) = odds::give(&position, seats, &values, &mut self.random)?;
        self.player.settle();
        let scores = self.result(start, None);
        Some(OddsGame { sides, surplus, score: duel(scores[sides[0]], scores[sides[1]]) })
    }

    /// Each side's score, as soon as that is clear.
    fn result(&mut self, mut position: Position, deeper: Option<usize>) -> Vec<f64> {
        let armies = position.description().armies;
        let rules = if self.sides.count() == 2 { ADJUDICATION } else { Adjudication::default() };
        let (mut adjudicator, mut ruling) = (Adjudicator::new(rules, armies), None);
        play_out(&mut position, self.random.u64(..), MOST_MOVES * armies, |position| {
            let side = self.sides.side(position.turn());
            let (analyser, nodes) = if deeper == Some(side) { (1, 2 * self.nodes) } else { (0, self.nodes) };
            let line = self.player.choose(position, &mut self.analysers[analyser], nodes);
            let Some(&mv) = line.moves.first() else { return false };
            position.write(mv);
            let score = match line.score {
                Score::Centipawns(score) => score,
                Score::Mate(moves) => moves.signum() * i32::MAX,
            };
            // Without a count of quiet plies, a level score is no sign of a draw.
            let quiet_plies = position.counters().map_or(0, |[_, quiet_plies]| quiet_plies);
            ruling =
                adjudicator.note(side, Some(score.into()), [(position.plies() / armies) as u32, quiet_plies]);
            ruling.is_none() && !self.stop.load(Relaxed)
        });
        match ruling.filter(|_| position.outcome().is_none()) {
            Some(Ruling::Loss(loser)) => (0..2).map(|side| f64::from(side != loser)).collect(),
            Some(Ruling::Draw) | None => self.sides.scores(&position.scores_now()),
        }
    }
}
