//! Ratings from orders of finish, by the Plackett-Luce model: each place goes to one of those left, with a chance
//! in proportion to its strength. With two sides that is Elo's own model.

use std::collections::BTreeMap;

use super::matrix::{Matrix, most_likely};
use super::{ELO, Estimate, Z_95};

/// The precision of a prior on each log-strength (2,000 Elo wide), which only keeps a perfect score finite.
const PRIOR: f64 = 0.0075;

/// The engines of one game by place, the best first. One engine may hold several places.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ranking(Box<[(u8, u8)]>);

impl Ranking {
    /// There are at most 256 engines.
    pub fn new(engines: &[usize], scores: &[f64]) -> Self {
        let place = |score: &f64| scores.iter().filter(|&other| other > score).count() as u8;
        let mut places: Box<[_]> =
            scores.iter().map(place).zip(engines.iter().map(|&engine| engine as u8)).collect();
        places.sort_unstable();
        Self(places)
    }

    /// Each engine after the number of sides that finished ahead of it.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.0.iter().map(|&(place, engine)| (usize::from(place), usize::from(engine)))
    }

    /// Calls `choice(weight, takers, left)` for each place. A tie is the mean of all the ways to break it, so that a
    /// draw is half a win. A tie for the last place is only what a game with one winner leaves open, and says nothing.
    fn choices(&self, mut choice: impl FnMut(f64, &[usize], &[usize])) {
        let engines: Vec<_> = self.places().map(|(_, engine)| engine).collect();
        let (mut start, mut left) = (0, Vec::new());
        for tie in self.0.chunk_by(|a, b| a.0 == b.0) {
            let (tied, behind) = engines[start..].split_at(tie.len());
            if behind.is_empty() && start > 0 {
                return;
            }
            for subset in 1..1_u32 << tied.len() {
                left.clear();
                left.extend(
                    (0..tied.len()).filter(|index| subset >> index & 1 == 1).map(|index| tied[index]),
                );
                let takers = left.len();
                let ways = (0..takers)
                    .map(|index| (tied.len() - index) as f64 / (index + 1) as f64)
                    .product::<f64>();
                left.extend(behind);
                choice(1.0 / ways, &left[..takers], &left);
            }
            start += tie.len();
        }
    }
}

/// How often each sample came up. A sample is some games that may depend on each other, as by their opening.
#[derive(Clone, Debug, Default)]
pub struct Rankings {
    games: BTreeMap<Ranking, (usize, u64)>,
    /// By the sorted indices of their games in `games`.
    samples: BTreeMap<Vec<usize>, u64>,
}

impl Rankings {
    pub fn add(&mut self, sample: Vec<Ranking>) {
        let count = |ranking| {
            let next = self.games.len();
            let (index, count) = self.games.entry(ranking).or_insert((next, 0));
            *count += 1;
            *index
        };
        let mut indices: Vec<_> = sample.into_iter().map(count).collect();
        indices.sort_unstable();
        *self.samples.entry(indices).or_default() += 1;
    }

    /// Each engine's Elo, with a mean of 0. The errors come from how the samples scatter, not from the model.
    pub fn fit(&self, engines: usize) -> Vec<Estimate> {
        let (logs, inverse) = most_likely(engines, |logs| self.derivatives(logs));
        let errors = self.errors(&logs, &inverse);
        logs.iter().zip(errors).map(|(log, error)| Estimate { value: log * ELO, error }).collect()
    }

    /// The gradient of the log-likelihood, and its second derivatives negated.
    fn derivatives(&self, logs: &[f64]) -> (Vec<f64>, Matrix) {
        let strengths: Vec<_> = logs.iter().map(|log| log.exp()).collect();
        let mut gradient: Vec<_> = logs.iter().map(|log| -PRIOR * log).collect();
        let mut information = vec![vec![0.0; logs.len()]; logs.len()];
        (0..logs.len()).for_each(|engine| information[engine][engine] = PRIOR);
        for (ranking, &(_, count)) in &self.games {
            pulls(ranking, &strengths, |engine, pull| gradient[engine] += count as f64 * pull);
            ranking.choices(|weight, _, left| {
                let total: f64 = left.iter().map(|&engine| strengths[engine]).sum();
                for &engine in left {
                    let expected = count as f64 * weight * strengths[engine] / total;
                    information[engine][engine] += expected;
                    for &other in left {
                        information[engine][other] -= expected * strengths[other] / total;
                    }
                }
            });
        }
        (gradient, information)
    }

    /// The sandwich estimate, from how far each sample moves the ratings.
    fn errors(&self, logs: &[f64], inverse: &Matrix) -> Vec<f64> {
        let strengths: Vec<_> = logs.iter().map(|log| log.exp()).collect();
        let mut games = vec![Vec::new(); self.games.len()];
        // Whether anything has pulled an engine down, and up: without both, only the prior holds it.
        let mut is_held = vec![[false; 2]; logs.len()];
        for (ranking, &(index, _)) in &self.games {
            let mut sums = BTreeMap::<usize, f64>::new();
            pulls(ranking, &strengths, |engine, pull| *sums.entry(engine).or_default() += pull);
            for (&engine, &pull) in &sums {
                is_held[engine][usize::from(pull > 0.0)] = true;
            }
            games[index].extend(sums);
        }
        let samples = self.samples.values().sum::<u64>() as f64;
        let error = |(row, is_held): (&Vec<f64>, [bool; 2])| {
            let shift =
                |&game: &usize| games[game].iter().map(|&(engine, pull)| row[engine] * pull).sum::<f64>();
            let square = |(sample, &count): (&Vec<usize>, &u64)| {
                count as f64 * sample.iter().map(shift).sum::<f64>().powi(2)
            };
            let variance = self.samples.iter().map(square).sum::<f64>() * samples / (samples - 1.0);
            if is_held == [true; 2] && self.samples.len() > 1 {
                Z_95 * ELO * variance.sqrt()
            } else {
                f64::INFINITY
            }
        };
        inverse.iter().zip(is_held).map(error).collect()
    }
}

/// The terms of one game's gradient: for each place, who took it less who was expected to.
fn pulls(ranking: &Ranking, strengths: &[f64], mut pull: impl FnMut(usize, f64)) {
    ranking.choices(|weight, takers, left| {
        let total: f64 = left.iter().map(|&engine| strengths[engine]).sum();
        for &engine in takers {
            pull(engine, weight / takers.len() as f64);
        }
        for &engine in left {
            pull(engine, -weight * strengths[engine] / total);
        }
    });
}
