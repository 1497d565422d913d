//! Where the planets stand, and what a throw pays.

use anyboard_core::board::historical::SIGNS;
use anyboard_core::game::Seat;

use crate::kit::{Snapshot, scramble};

pub const PLANETS: usize = 7;
pub const FACES: usize = 7;

const VENUS: usize = 2;
const SUN: usize = 3;
const MARS: usize = 4;
const JUPITER: usize = 5;

/// By the distance between two signs: the aspect, and what the mover receives.
const ASPECTS: [(&str, i32); 7] = [
    ("conjunction", -12),
    ("", 0),
    ("sextile", 2),
    ("quadrature", -3),
    ("trine", 3),
    ("", 0),
    ("opposition", -6),
];

/// For each planet, the sign of each place. A table, since a division by the ring would be the slowest step.
static SIGN_OF: [[u8; 128]; PLANETS] = {
    let mut table = [[0; 128]; PLANETS];
    let mut entry = 0;
    while entry < 128 * PLANETS {
        table[entry / 128][entry % 128] = (entry % 128 / (entry / 128 + 1)) as u8;
        entry += 1;
    }
    table
};

#[inline(always)]
pub fn signs_apart(sign: usize, other: usize) -> usize {
    let apart = sign.abs_diff(other);
    apart.min(SIGNS - apart)
}

#[inline(always)]
pub fn aspect(sign: usize, other: usize) -> (&'static str, i32) {
    ASPECTS[signs_apart(sign, other)]
}

pub const fn ring_size(planet: usize) -> usize {
    SIGNS * (planet + 1)
}

#[inline(always)]
pub fn sign_of(planet: usize, place: usize) -> usize {
    SIGN_OF[planet][place % 128].into()
}

#[inline(always)]
pub fn advanced(planet: usize, place: usize, face: usize) -> usize {
    (place + face).checked_sub(ring_size(planet)).unwrap_or(place + face)
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub places: [u8; PLANETS],
    pub balances: [i32; PLANETS],
    pub round: u32,
    pub turn: Seat,
}

impl Snapshot for State {}

impl State {
    #[inline(always)]
    pub fn sign(&self, planet: usize) -> usize {
        sign_of(planet, self.places[planet].into())
    }

    pub fn key(&self) -> u64 {
        let places =
            self.places.iter().fold(self.turn.index() as u64, |word, &place| word << 8 | u64::from(place));
        let mix = |key: u64, &balance: &i32| {
            (key ^ balance as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        scramble(self.balances.iter().fold(scramble(scramble(places) ^ u64::from(self.round)), mix))
    }

    /// The end in al-Amuli's account.
    #[inline(always)]
    pub fn shows_amuli(&self) -> bool {
        let [sun, jupiter, venus, mars] = [SUN, JUPITER, VENUS, MARS].map(|planet| self.sign(planet));
        sun == jupiter && venus == mars && sun.abs_diff(venus) == SIGNS / 2
    }

    #[inline(always)]
    pub fn play(&mut self, face: usize) {
        let mover = self.turn.index();
        let left = self.sign(mover);
        self.places[mover] = advanced(mover, self.places[mover].into(), face) as u8;
        let entered = self.sign(mover);
        if entered != left {
            // The mover settles with itself too, which comes to nothing.
            let mut total = 0;
            for other in 0..PLANETS {
                let stakes = aspect(entered, self.sign(other)).1;
                self.balances[other] -= stakes;
                total += stakes;
            }
            self.balances[mover] += total;
        }
        let is_last = mover + 1 == PLANETS;
        self.round += u32::from(is_last);
        self.turn = Seat::new(if is_last { 0 } else { mover + 1 });
    }
}
