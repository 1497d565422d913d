//! Openings for games without a book: random moves, kept if a short search finds the sides level.

use std::fmt;

use anyboard_core::game::Status;
use anyboard_library::api::{Analyser, Position};
use anyboard_library::play::mix;
use anyboard_library::setups::shuffled_start;
use anyboard_search::{Limits, Score};

use crate::RunError;
use crate::plan::Opening;
use crate::schedule::Sides;

/// After this many, the most level is taken.
const TRIES: u64 = 30;
const NODES: u64 = 3000;

#[derive(Clone, Copy, Debug)]
pub struct Balance {
    /// Not counting throws of the dice. The default is 4 for each of two seats, or 2 for each of more.
    pub plies: Option<u32>,
    /// The greatest lead that counts as level, in hundredths of a pawn.
    pub score: u32,
}

impl Default for Balance {
    fn default() -> Self {
        Self { plies: None, score: 80 }
    }
}

impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plies = self.plies.map(|plies| format!(" of {plies} plies")).unwrap_or_default();
        write!(f, "random openings{plies} within {} cp", self.score)
    }
}

pub struct Maker {
    start: Position,
    balance: Balance,
    seed: u64,
    analyser: Analyser,
    last: Option<(u64, Opening)>,
}

impl Maker {
    pub fn new(start: &Position, balance: Balance, seed: u64) -> Result<Self, RunError> {
        Ok(Self { start: start.clone(), balance, seed, analyser: Analyser::new(1, 1)?, last: None })
    }

    pub fn opening(&mut self, round: u64) -> Opening {
        if let Some((_, opening)) = self.last.as_ref().filter(|(known, _)| *known == round) {
            return opening.clone();
        }
        let opening = self.most_level(&self.start.clone(), mix(!self.seed, round));
        self.last.insert((round, opening)).1.clone()
    }

    /// The end of an opening that goes on from some position.
    pub fn position(&mut self, origin: &Position, seed: u64) -> Result<Position, RunError> {
        self.most_level(origin, seed).end(origin)
    }

    fn most_level(&mut self, origin: &Position, seed: u64) -> Opening {
        let mut best = (f64::INFINITY, Opening::default());
        for attempt in 0..TRIES {
            let Some((position, opening)) = self.wander(origin, mix(seed, attempt)) else {
                continue;
            };
            let lead = self.lead(&position);
            if lead < best.0 {
                best = (lead, opening);
            }
            if lead <= f64::from(self.balance.score) {
                break;
            }
        }
        best.1
    }

    /// Gives `None` if the game ends on the way.
    fn wander(&self, origin: &Position, seed: u64) -> Option<(Position, Opening)> {
        let mut draws = (0..).map(|index| mix(seed, index));
        let fen = shuffled_start(origin, draws.next()?).filter(|_| origin.key() == self.start.key());
        let mut opening = Opening { fen, moves: Vec::new() };
        let mut position = opening.origin(origin).ok()?;
        let seats = position.description().seats.len() as u32;
        let mut left = self.balance.plies.unwrap_or(seats * if seats == 2 { 4 } else { 2 });
        loop {
            let random = draws.next()?;
            let mv = match position.status() {
                Status::Over { .. } => return None,
                Status::Chance => position.throw(random)?,
                Status::Turn(_) if left == 0 => return Some((position, opening)),
                Status::Turn(_) => {
                    left -= 1;
                    // Sorted by text, so that the generator's order does not matter.
                    let moves = position.legal_texts();
                    moves.get(random as usize % moves.len().max(1))?.1
                }
            };
            opening.moves.push(position.move_text(mv)?);
            position.play(mv).ok()?;
        }
    }

    /// How far the position is from level, in hundredths of a pawn.
    fn lead(&mut self, position: &Position) -> f64 {
        self.analyser.clear();
        let analysis = self.analyser.analyse(position, &Limits { nodes: Some(NODES), ..Limits::default() });
        let Some(line) = analysis.lines.first() else { return f64::MAX };
        if line.shares.is_empty() {
            return match line.score {
                Score::Centipawns(cp) => f64::from(cp).abs(),
                Score::Mate(_) => f64::MAX,
            };
        }
        // A pawn is about 100 Elo, which makes a ratio of shares a score.
        let shares = Sides::of(position.description()).scores(&line.shares);
        let (least, most) =
            shares.iter().fold((1.0, 0.0), |(least, most), &it| (it.min(least), it.max(most)));
        (400.0 * (most / least).log10()).min(f64::MAX)
    }
}
