//! Exact expected balances. The planets move independently, so a chance for each cell of each ring is enough.

use anyboard_core::board::historical::SIGNS;

use super::state::{FACES, PLANETS, State, advanced, aspect, ring_size, sign_of};

const LARGEST_RING: usize = ring_size(PLANETS - 1);

/// Where one planet may be.
#[derive(Clone, Copy)]
struct Whereabouts {
    by_place: [f64; LARGEST_RING],
    by_sign: [f64; SIGNS],
}

impl Whereabouts {
    const NOWHERE: Self = Self { by_place: [0.0; _], by_sign: [0.0; _] };

    fn add(&mut self, planet: usize, place: usize, chance: f64) {
        self.by_place[place] += chance;
        self.by_sign[sign_of(planet, place)] += chance;
    }

    /// Throws the die, and returns the chance that the planet newly enters each sign.
    fn advance(&mut self, planet: usize) -> [f64; SIGNS] {
        let (before, mut entries) = (std::mem::replace(self, Self::NOWHERE), [0.0; SIGNS]);
        for (from, chance) in before.by_place[..ring_size(planet)].iter().enumerate() {
            for to in (1..=FACES).map(|face| advanced(planet, from, face)) {
                self.add(planet, to, chance / FACES as f64);
                if sign_of(planet, to) != sign_of(planet, from) {
                    entries[sign_of(planet, to)] += chance / FACES as f64;
                }
            }
        }
        entries
    }
}

/// Each seat's expected balance after so many more turns.
pub fn balances(state: &State, turns: usize) -> [f64; PLANETS] {
    let (mut planets, mut balances) = ([Whereabouts::NOWHERE; PLANETS], state.balances.map(f64::from));
    for (planet, whereabouts) in planets.iter_mut().enumerate() {
        whereabouts.add(planet, state.places[planet].into(), 1.0);
    }
    for mover in (state.turn.index()..).take(turns).map(|turn| turn % PLANETS) {
        let entries = planets[mover].advance(mover);
        // What the mover expects from a planet in each sign.
        let takings: [f64; SIGNS] = std::array::from_fn(|other| {
            (0..SIGNS).map(|sign| entries[sign] * f64::from(aspect(sign, other).1)).sum()
        });
        for other in (0..PLANETS).filter(|&other| other != mover) {
            let stakes: f64 =
                planets[other].by_sign.iter().zip(takings).map(|(chance, it)| chance * it).sum();
            balances[mover] += stakes;
            balances[other] -= stakes;
        }
    }
    balances
}
