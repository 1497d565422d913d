//! Scores that change as the pieces leave the board.

use std::ops::{Add, AddAssign, Mul, Sub};

/// A score for the middle game and one for the ending. The material on the board blends them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tapered {
    pub middle: i32,
    pub end: i32,
}

pub const fn tapered(middle: i32, end: i32) -> Tapered {
    Tapered { middle, end }
}

/// The phase with all the start's pieces on the board. With none it is 0.
pub const FULL_PHASE: i32 = 256;

impl Tapered {
    #[inline(always)]
    pub fn blended(self, phase: i32) -> i32 {
        (self.middle * phase + self.end * (FULL_PHASE - phase)) / FULL_PHASE
    }

    #[inline(always)]
    pub fn times(self, times: i32) -> Self {
        tapered(self.middle * times, self.end * times)
    }

    pub fn scaled(self, factor: f64) -> Self {
        let scale = |score: i32| (f64::from(score) * factor).round() as i32;
        tapered(scale(self.middle), scale(self.end))
    }
}

impl Add for Tapered {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        tapered(self.middle + other.middle, self.end + other.end)
    }
}

impl AddAssign for Tapered {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Tapered {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        tapered(self.middle - other.middle, self.end - other.end)
    }
}

impl Mul<u32> for Tapered {
    type Output = Self;

    #[inline(always)]
    fn mul(self, times: u32) -> Self {
        self.times(times as i32)
    }
}
