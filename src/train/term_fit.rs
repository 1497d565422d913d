//! Moves the rows of the derived evaluation's terms along a gradient, in groups of kin.

use anyboard_eval::term_weights::{Lanes, TermWeights};
use anyboard_nnue::LANES;

use super::descent::{Adam, add};
use super::kin::Kinship;

/// In hundredths of a pawn.
const RATE: f32 = 0.3;
/// The variance of a target, times the number of samples that tell no more than one does.
const NOISE: f32 = 0.35;
/// Brings gradients to the size that [`Adam`] is set for.
pub const GAIN: f32 = 200.0;
/// A squared lane that is not yet in use starts with this much noise in each group.
const FRESH_NOISE: f32 = 0.5;

pub struct TermFitter {
    kinship: Kinship,
    origin: Vec<Lanes>,
    /// How far each group has moved from the origin.
    moves: Adam,
}

impl TermFitter {
    pub fn new(origin: &TermWeights, kinship: Kinship, random: &mut fastrand::Rng) -> Self {
        let mut moves = vec![Lanes::default(); kinship.spreads.len()];
        for lane in origin.idle_lanes() {
            for (group, spread) in moves.iter_mut().zip(&kinship.spreads) {
                group[lane] = FRESH_NOISE * spread.min(20.0) * (2.0 * random.f32() - 1.0);
            }
        }
        Self { kinship, origin: origin.with_all_lanes(), moves: Adam::new(moves.into_flattened()) }
    }

    #[inline(always)]
    pub fn step(&mut self, rows: &mut [Lanes], gradient: &[Lanes], pace: f32, in_epoch: f32) {
        let Self { kinship, origin, moves } = self;
        let mut of_groups = vec![Lanes::default(); kinship.spreads.len()];
        for ((gradient, moved), spread) in
            of_groups.iter_mut().zip(moves.chunks::<LANES>()).zip(&kinship.spreads)
        {
            add(gradient, moved, GAIN * 2.0 * NOISE / (spread * spread * in_epoch));
        }
        for (gradient, groups) in gradient.iter().zip(&kinship.groups) {
            for &(group, weight) in groups {
                add(&mut of_groups[group], gradient, GAIN * weight);
            }
        }
        moves.step(of_groups.as_flattened(), RATE * pace, 0.0);
        for ((row, origin), groups) in rows.iter_mut().zip(&*origin).zip(&kinship.groups) {
            *row = *origin;
            for &(group, weight) in groups {
                add(row, &moves.chunks()[group], weight);
            }
        }
    }
}
