//! Who plays whom, and on which side, in each game of a match.

use anyboard_core::game::{Description, Seat};
use anyboard_library::play::mix;
use serde::{Deserialize, Serialize};

use super::RunError;

const MAX_ENGINES: usize = 256;
const MAX_TABLES: usize = 100_000;
const MAX_SAMPLE: u64 = 1000;
const MAX_GAMES: u64 = 1_000_000_000;

/// The seats that play together. A side has one engine.
#[derive(Clone, Debug)]
pub struct Sides {
    of_seat: Vec<usize>,
    first_seats: Vec<Seat>,
}

impl Sides {
    pub fn of(description: &Description) -> Self {
        let mut sides = Self { of_seat: Vec::new(), first_seats: Vec::new() };
        for seat in (0..description.seats.len()).map(Seat::new) {
            let known = sides.first_seats.iter().position(|&first| description.team(first).has(seat));
            sides.of_seat.push(known.unwrap_or(sides.first_seats.len()));
            sides.first_seats.extend(known.is_none().then_some(seat));
        }
        sides
    }

    pub fn count(&self) -> usize {
        self.first_seats.len()
    }

    pub fn side(&self, seat: Seat) -> usize {
        self.of_seat[seat.index()]
    }

    /// Each seat's side, in the order of play.
    pub fn by_seat(&self) -> &[usize] {
        &self.of_seat
    }

    /// Each side's score: the mean of its seats'.
    pub fn scores(&self, by_seat: &[f64]) -> Vec<f64> {
        let mean = |side| {
            let own = by_seat.iter().zip(&self.of_seat).filter(|&(_, &owner)| owner == side);
            own.clone().map(|(score, _)| score).sum::<f64>() / own.count().max(1) as f64
        };
        (0..self.count()).map(mean).collect()
    }

    pub fn first_seats(&self) -> &[Seat] {
        &self.first_seats
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Format {
    /// In a gauntlet, how many engines play the rest.
    pub seeds: Option<usize>,
    /// The games of one sample: the same engines, with the same opening.
    pub games: u64,
    pub rotates: bool,
    pub is_reversed: bool,
}

/// A part of a match, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

/// Games are numbered from 1: by round, then by table, then by rotation.
#[derive(Debug)]
pub struct Schedule {
    /// The groups of engines that meet in each round.
    tables: Vec<Vec<usize>>,
    format: Format,
    rounds: u64,
    seed: u64,
}

impl Schedule {
    pub fn new(
        engines: usize,
        sides: usize,
        format: Format,
        rounds: u64,
        seed: u64,
    ) -> Result<Self, RunError> {
        if !(2..=MAX_ENGINES).contains(&engines) {
            return Err(RunError::Refused(format!(
                "a match needs from 2 to {MAX_ENGINES} engines, each after -engine"
            )));
        }
        if sides < 2 {
            return Err(RunError::Refused("a match needs a game with two sides or more".into()));
        }
        if format.seeds.is_some_and(|seeds| !(1..engines).contains(&seeds)) {
            return Err(RunError::Refused(format!(
                "-seeds must be from 1 to {}, to leave them an opponent",
                engines - 1
            )));
        }
        let all: Vec<_> = (0..engines).collect();
        let tables = match format.seeds {
            None => groups(&all, sides),
            Some(seeds) => {
                let (seeds, rest) = all.split_at(seeds);
                let others = groups(rest, sides - 1);
                let with = |&seed| others.iter().map(move |others| [&[seed], &others[..]].concat());
                seeds.iter().flat_map(with).take(MAX_TABLES + 1).collect()
            }
        };
        if tables.len() > MAX_TABLES {
            return Err(RunError::Refused(format!(
                "a round may have at most {MAX_TABLES} groups of engines"
            )));
        }
        let games = rounds.saturating_mul(format.games).saturating_mul(tables.len() as u64);
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(RunError::Refused(format!("a match must have from 1 to {MAX_GAMES} games")));
        }
        if format.games > MAX_SAMPLE {
            return Err(RunError::Refused(format!(
                "a round may have at most {MAX_SAMPLE} games for each group of engines"
            )));
        }
        Ok(Self { tables, format, rounds, seed })
    }

    pub fn games(&self) -> u64 {
        self.rounds * self.games_in_round()
    }

    /// The numbers of a shard's games. A sample is never split.
    pub fn numbers(&self, shard: Option<Shard>) -> impl Iterator<Item = u64> + Send + use<> {
        let (Shard { index, count }, games) =
            (shard.unwrap_or(Shard { index: 1, count: 1 }), self.format.games);
        let samples = (index - 1..self.games() / games).step_by(count as usize);
        samples.flat_map(move |sample| sample * games + 1..=(sample + 1) * games)
    }

    pub fn games_in(&self, shard: Option<Shard>) -> u64 {
        let Some(Shard { index, count }) = shard else { return self.games() };
        (self.games() / self.format.games).saturating_sub(index - 1).div_ceil(count) * self.format.games
    }

    /// Counted from 1.
    pub fn round(&self, number: u64) -> u64 {
        (number - 1) / self.games_in_round() + 1
    }

    pub fn sample(&self, number: u64) -> u64 {
        (number - 1) / self.format.games
    }

    /// The engine of each side.
    pub fn engines(&self, number: u64) -> Vec<usize> {
        let sample = self.sample(number);
        let mut table = self.tables[(sample % self.tables.len() as u64) as usize].clone();
        // Rotations keep who sits after whom, which matters, so that changes from sample to sample.
        for last in (2..table.len()).rev() {
            let other = 1 + mix(mix(self.seed, sample), last as u64) % last as u64;
            table.swap(last, other as usize);
        }
        if self.format.rotates {
            let met_before = (self.round(number) - 1) * self.format.games + (number - 1) % self.format.games;
            let turns = met_before % table.len() as u64;
            table.rotate_right(turns as usize);
        }
        if self.format.is_reversed {
            table.reverse();
        }
        table
    }

    fn games_in_round(&self) -> u64 {
        self.tables.len() as u64 * self.format.games
    }
}

/// Every choice of `size` engines. Too few engines take several places each, and the odd places in turn.
fn groups(engines: &[usize], size: usize) -> Vec<Vec<usize>> {
    let mut found = Vec::new();
    if engines.len() >= size {
        choose(engines, size, &mut Vec::new(), &mut found);
    } else {
        let turns = if size.is_multiple_of(engines.len()) { 1 } else { engines.len() };
        found
            .extend((0..turns).map(|first| engines.iter().copied().cycle().skip(first).take(size).collect()));
    }
    found
}

fn choose(engines: &[usize], size: usize, chosen: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
    if chosen.len() == size {
        return found.push(chosen.clone());
    }
    for (index, &engine) in engines.iter().enumerate() {
        if found.len() <= MAX_TABLES {
            chosen.push(engine);
            choose(&engines[index + 1..], size, chosen, found);
            chosen.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn schedule(engines: usize, sides: usize, seeds: Option<usize>, games: u64) -> Schedule {
        Schedule::new(engines, sides, Format { seeds, games, rotates: true, is_reversed: false }, 6, 1)
            .unwrap()
    }

    #[test]
    fn in_a_round_robin_every_engine_has_every_seat_equally() {
        for (engines, sides) in (2..=5).flat_map(|engines| (2..=7).map(move |sides| (engines, sides))) {
            let (schedule, mut counts) = (schedule(engines, sides, None, sides as u64), BTreeMap::new());
            for place in
                schedule.numbers(None).flat_map(|number| schedule.engines(number).into_iter().enumerate())
            {
                *counts.entry(place).or_insert(0) += 1;
            }
            assert_eq!(
                counts.into_values().collect::<Vec<_>>(),
                vec![schedule.games() / engines as u64; engines * sides]
            );
        }
    }

    #[test]
    fn seeds_meet_only_the_rest_and_single_games_change_colours() {
        let schedule = schedule(4, 2, Some(2), 1);
        let games: Vec<_> = (1..=5).map(|number| schedule.engines(number)).collect();
        assert_eq!(games, [[0, 2], [0, 3], [1, 2], [1, 3], [2, 0]]);
    }

    #[test]
    fn shards_share_out_all_games_in_whole_samples() {
        let schedule = schedule(4, 3, None, 3);
        for count in [1, 5, 100] {
            let mut all = Vec::new();
            for shard in (1..=count).map(|index| Some(Shard { index, count })) {
                let numbers: Vec<_> = schedule.numbers(shard).collect();
                assert_eq!(numbers.len() as u64, schedule.games_in(shard));
                assert!(
                    numbers.chunks(3).all(|games| schedule.sample(games[0]) == schedule.sample(games[2]))
                );
                all.extend(numbers);
            }
            all.sort_unstable();
            assert_eq!(all, (1..=schedule.games()).collect::<Vec<_>>());
        }
    }
}
