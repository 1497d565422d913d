//! Runs a net on one thread's positions.
//!
//! For each seat and each cell of its king, it keeps the last features that it saw and the sum of their rows.
//! Search goes from one position to a similar one, so a few rows bring a sum up to date, and moves need not be followed.

use std::sync::Arc;

use anyboard_core::cpu::{Cpu, keep_scalar};
use anyboard_core::game::{BySeat, Features, Seat, Tactics};

use super::layout::{Layout, Perspective};
use super::{BLOCK, Correction, HIDDEN_ONE, Net, OUTPUT_ONE, OUTPUT_UNIT};

/// Aligned, so that no vector lies across two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([i16; BLOCK]);

#[derive(Clone)]
struct Accumulator {
    view: Perspective,
    seen: Features,
    hidden: Vec<Block>,
}

/// The rows that have come on or gone off, each with its sign.
#[derive(Clone)]
struct Changes {
    rows: Vec<(u32, i16)>,
    count: usize,
}

/// Clones share the weights.
#[derive(Clone)]
pub struct Nnue {
    net: Arc<Net>,
    rows: Arc<[Block]>,
    outputs: Arc<[Block]>,
    cpu: Cpu,
    features: Features,
    changes: Changes,
    /// By seat and cell. Each is made when it is first needed.
    sums: Vec<Option<Box<Accumulator>>>,
}

impl Nnue {
    pub fn new(net: Arc<Net>, cpu: Cpu) -> Self {
        let blocks = |numbers: &[i16]| numbers.as_chunks().0.iter().copied().map(Block).collect();
        Self {
            rows: blocks(&net.rows),
            outputs: blocks(&net.outputs),
            cpu,
            features: Features::BLANK,
            changes: Changes { rows: vec![(0, 0); 2 * net.layout.most_rows_on() + 1], count: 0 },
            sums: vec![None; net.layout.armies * net.layout.cells()],
            net,
        }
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
                let (net, layout, blocks) = (&*self.net, &self.net.layout, self.net.width / BLOCK);
                let seat_at = |place| {
                    turn.index() + place
                        - if turn.index() + place < layout.armies { 0 } else { layout.armies }
                };
                let mut totals = BySeat::<i64>::default();
                for place in 0..layout.armies {
                    let (seat, king) = (seat_at(place), self.features.kings[seat_at(place)].index());
                    let sum = self.sums[seat * layout.cells() + king]
                        .get_or_insert_with(|| Accumulator::blank(layout, &self.rows, seat, king));
                    sum.see(layout, &self.features, &mut self.changes);
                    self.changes.apply(&mut sum.hidden, &self.rows);
                    for (output, total) in totals[..layout.outputs].iter_mut().enumerate() {
                        *total += i64::from(
                            sum.weighed(&self.outputs[(output * layout.armies + place) * blocks..]),
                        );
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
    fn blank(layout: &Layout, rows: &[Block], seat: usize, king: usize) -> Box<Self> {
        let hidden = rows[rows.len() - rows.len() / (layout.rows() + 1)..].into();
        Box::new(Self { view: layout.view(seat, king), seen: Features::BLANK, hidden })
    }

    /// Lists how the features differ from those last seen.
    #[inline(always)]
    fn see(&mut self, layout: &Layout, features: &Features, changes: &mut Changes) {
        let Self { view, seen, .. } = self;
        let (rows, mut count) = (&mut changes.rows[..], 0);
        // A branch for each row would often be mispredicted.
        let mut note = |row: usize, sign: i16, is_on: bool| {
            rows[count] = (row as u32, sign);
            count += usize::from(is_on);
        };
        let chunks = seen.pieces.as_chunks_mut::<64>().0.iter_mut().zip(features.pieces.as_chunks::<64>().0);
        for (chunk, (before, now)) in chunks.take(layout.places().div_ceil(64)).enumerate() {
            let mut places = differences(before, now);
            while places != 0 {
                let at = places.trailing_zeros() as usize % 64;
                places &= places - 1;
                for (code, sign) in [(before[at], -1), (now[at], 1)] {
                    let (of_cell, of_offset) = view.rows_of(64 * chunk + at, code);
                    note(of_cell, sign, code != Features::EMPTY);
                    note(of_offset.unwrap_or(0), sign, (code != Features::EMPTY) & of_offset.is_some());
                }
            }
            *before = *now;
        }
        for seat in 0..layout.armies {
            let (before, now) = (seen.counts[seat], features.counts[seat]);
            if before != now {
                for kind in (0..layout.counts).filter(|&kind| before[kind] != now[kind]) {
                    let (before, now) = (before[kind], now[kind]);
                    for row in view.units(seat, kind, before.min(now), before.max(now)) {
                        note(row, if now > before { 1 } else { -1 }, true);
                    }
                }
                seen.counts[seat] = now;
            }
        }
        changes.count = count;
    }

    /// The hidden values, clipped and squared, times their weights.
    #[inline(always)]
    fn weighed(&self, weights: &[Block]) -> i32 {
        let mut total = 0_i32;
        for (Block(block), Block(weights)) in self.hidden.iter().zip(weights) {
            for lane in 0..BLOCK {
                let value = block[lane].clamp(0, HIDDEN_ONE);
                total = total.wrapping_add(i32::from(value.wrapping_mul(weights[lane])) * i32::from(value));
            }
            keep_scalar();
        }
        total
    }
}

impl Changes {
    /// Two blocks at a time, which is what the registers hold.
    #[inline(always)]
    fn apply(&self, hidden: &mut [Block], rows: &[Block]) {
        let stride = hidden.len();
        let (pairs, rest) = hidden.as_chunks_mut::<2>();
        for (number, pair) in pairs.iter_mut().enumerate() {
            self.add(pair, &rows[2 * number..], stride);
        }
        if let Some(last) = rest.first_chunk_mut::<1>() {
            self.add(last, &rows[stride - 1..], stride);
        }
    }

    #[inline(always)]
    fn add<const N: usize>(&self, hidden: &mut [Block; N], rows: &[Block], stride: usize) {
        let mut sums = *hidden;
        for &(row, sign) in &self.rows[..self.count] {
            let weights = &rows[row as usize * stride..][..N];
            for block in 0..N {
                for lane in 0..BLOCK {
                    sums[block].0[lane] =
                        sums[block].0[lane].wrapping_add(weights[block].0[lane].wrapping_mul(sign));
                }
            }
            keep_scalar();
        }
        *hidden = sums;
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
