//! Runs a net on one thread's positions.
//!
//! For each seat and each cell of its king, it keeps the last features that it saw and the sum of their rows.
//! Search goes from one position to a similar one, so a few rows bring a sum up to date, and moves need not be followed.

use std::sync::Arc;

use anyboard_core::cpu::{Cpu, keep_scalar};
use anyboard_core::game::{BySeat, Features, Seat, Tactics};

use super::layout::Perspective;
use super::{BLOCK, Correction, HIDDEN_ONE, Net, OUTPUT_ONE, OUTPUT_UNIT};

struct Accumulator {
    view: Perspective,
    seen: Features,
    hidden: Vec<[i16; BLOCK]>,
}

pub struct Nnue {
    net: Arc<Net>,
    cpu: Cpu,
    features: Features,
    /// By seat and cell. Each is made when it is first needed.
    sums: Vec<Option<Box<Accumulator>>>,
}

impl Nnue {
    pub fn new(net: Arc<Net>, cpu: Cpu) -> Self {
        let sums = (0..net.layout.armies * net.layout.cells()).map(|_| None).collect();
        Self { net, cpu, features: Features::BLANK, sums }
    }

    #[inline(always)]
    pub fn correction(&mut self, game: &impl Tactics) -> Correction {
        game.features(&mut self.features);
        self.forward(game.turn())
    }

    pub fn correction_of(&mut self, features: &Features, turn: Seat) -> Correction {
        self.features = features.clone();
        self.forward(turn)
    }

    fn forward(&mut self, turn: Seat) -> Correction {
        self.cpu.run(
            #[inline(always)]
            |_| {
                let (net, layout) = (&*self.net, &self.net.layout);
                let seat_at = |place| {
                    turn.index() + place
                        - if turn.index() + place < layout.armies { 0 } else { layout.armies }
                };
                let mut totals = BySeat::<i64>::default();
                for place in 0..layout.armies {
                    let (seat, king) = (seat_at(place), self.features.kings[seat_at(place)].index());
                    let sum = self.sums[seat * layout.cells() + king]
                        .get_or_insert_with(|| Accumulator::blank(net, seat, king));
                    sum.update(net, &self.features);
                    for (output, total) in totals[..layout.outputs].iter_mut().enumerate() {
                        let weights = &net.outputs[(output * layout.armies + place) * net.width..];
                        *total += i64::from(sum.weighed(weights.as_chunks().0));
                    }
                }
                let one = i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE);
                let mut bonuses = BySeat::default();
                for (output, &bias) in net.biases.iter().enumerate() {
                    bonuses[seat_at(output)] =
                        (totals[output] * i64::from(OUTPUT_UNIT) / one) as i32 + i32::from(bias);
                }
                Correction { trust: net.trust, bonuses }
            },
        )
    }
}

impl Accumulator {
    #[cold]
    fn blank(net: &Net, seat: usize, king: usize) -> Box<Self> {
        let hidden = net.rows[net.layout.rows() * net.width..].as_chunks().0.into();
        Box::new(Self { view: net.layout.view(seat, king), seen: Features::BLANK, hidden })
    }

    #[inline(always)]
    fn update(&mut self, net: &Net, features: &Features) {
        let Self { view, seen, hidden } = self;
        let chunks = seen.pieces.as_chunks_mut::<64>().0.iter_mut().zip(features.pieces.as_chunks::<64>().0);
        for (chunk, (before, now)) in chunks.take(net.layout.places().div_ceil(64)).enumerate() {
            let mut changes = differences(before, now);
            while changes != 0 {
                let at = changes.trailing_zeros() as usize % 64;
                changes &= changes - 1;
                if before[at] != Features::EMPTY {
                    view.piece(
                        64 * chunk + at,
                        before[at],
                        #[inline(always)]
                        |row| add::<-1>(hidden, net, row),
                    );
                }
                if now[at] != Features::EMPTY {
                    view.piece(
                        64 * chunk + at,
                        now[at],
                        #[inline(always)]
                        |row| add::<1>(hidden, net, row),
                    );
                }
            }
            *before = *now;
        }
        for seat in 0..net.layout.armies {
            let (before, now) = (seen.counts[seat], features.counts[seat]);
            if before != now {
                for count in 0..net.layout.counts {
                    for row in view.units(seat, count, before[count], now[count]) {
                        add::<1>(hidden, net, row);
                    }
                    for row in view.units(seat, count, now[count], before[count]) {
                        add::<-1>(hidden, net, row);
                    }
                }
                seen.counts[seat] = now;
            }
        }
    }

    /// The hidden values, clipped and squared, times their weights.
    #[inline(always)]
    fn weighed(&self, weights: &[[i16; BLOCK]]) -> i32 {
        let mut total = 0_i32;
        for (block, weights) in self.hidden.iter().zip(weights) {
            for lane in 0..BLOCK {
                let value = block[lane].clamp(0, HIDDEN_ONE);
                total = total.wrapping_add(i32::from(value.wrapping_mul(weights[lane])) * i32::from(value));
            }
            keep_scalar();
        }
        total
    }
}

#[inline(always)]
fn add<const SIGN: i16>(hidden: &mut [[i16; BLOCK]], net: &Net, row: usize) {
    let row = &net.rows.as_chunks::<BLOCK>().0[row * hidden.len()..];
    for (block, weights) in hidden.iter_mut().zip(row) {
        let mut sum = *block;
        for lane in 0..BLOCK {
            sum[lane] = sum[lane].wrapping_add(weights[lane].wrapping_mul(SIGN));
        }
        *block = sum;
        keep_scalar();
    }
}

/// A bit for each byte that differs.
#[inline(always)]
fn differences(before: &[u8; 64], now: &[u8; 64]) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    /// Multiplying by this brings the high bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let mut bits = 0;
    for (word, (&before, &now)) in before.as_chunks().0.iter().zip(now.as_chunks().0).enumerate() {
        let change = u64::from_le_bytes(before) ^ u64::from_le_bytes(now);
        let high_bits = (((change & LOW_BITS) + LOW_BITS) | change) & !LOW_BITS;
        bits |= high_bits.wrapping_mul(GATHER) >> 56 << (8 * word);
    }
    bits
}
