//! Runs a net on one thread's positions.
//!
//! For each seat and each cell of its king, it keeps the last features that it saw and the sum of their rows.
//! Search goes from one position to a similar one, so a few rows bring a sum up to date, and moves need not be followed.

use std::sync::Arc;

use anyboard_core::cpu::{Cpu, keep_scalar};
use anyboard_core::game::{BySeat, COUNTS, Features, Seat, Tactics};
use wide::u8x16;

use super::layout::{Layout, Perspective, Place};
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

/// More than [`Layout::most_rows_on`] can be.
const MOST_CHANGES: usize = 2048;

/// The rows that have gone off, and those that have come on.
#[derive(Clone)]
struct Changes {
    rows: Box<[[u32; 2]; MOST_CHANGES]>,
    counts: [usize; 2],
}

const OFF: usize = 0;
const ON: usize = 1;

/// Clones share the weights.
#[derive(Clone)]
pub struct Nnue {
    net: Arc<Net>,
    /// The net's, and then one of zeros.
    rows: Arc<[Block]>,
    zero_row: u32,
    outputs: Arc<[Block]>,
    cpu: Cpu,
    features: Features,
    changes: Changes,
    /// By seat and cell. Each is made when it is first needed.
    sums: Vec<Option<Box<Accumulator>>>,
}

impl Nnue {
    pub fn new(net: Arc<Net>, cpu: Cpu) -> Self {
        assert!(net.layout.most_rows_on() < MOST_CHANGES);
        let blocks = |numbers| <[i16]>::as_chunks(numbers).0.iter().copied().map(Block);
        Self {
            rows: blocks(&net.rows).chain(std::iter::repeat_n(Block([0; _]), net.width / BLOCK)).collect(),
            outputs: blocks(&net.outputs).collect(),
            zero_row: net.layout.rows() as u32 + 1,
            cpu,
            features: Features::BLANK,
            changes: Changes { rows: Box::new([[0; 2]; _]), counts: [0; 2] },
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
        self.cpu.run_wide(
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
                    self.changes.pair_up(self.zero_row);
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
        let hidden =
            rows.chunks(rows.len() / (layout.rows() + 2)).nth(layout.rows()).expect("it is there").into();
        Box::new(Self { view: layout.view(seat, king), seen: Features::BLANK, hidden })
    }

    /// Lists how the features differ from those last seen.
    #[inline(always)]
    fn see(&mut self, layout: &Layout, features: &Features, changes: &mut Changes) {
        let Self { view, seen, .. } = self;
        let (rows, mut off, mut on) = (&mut *changes.rows, 0, 0);
        let chunks = seen.pieces.as_chunks_mut::<64>().0.iter_mut().zip(features.pieces.as_chunks::<64>().0);
        for ((before, now), places) in chunks.zip(view.places()) {
            let mut changed = differences(before, now);
            while changed != 0 {
                let at = changed.trailing_zeros() as usize % 64;
                changed &= changed - 1;
                note_piece::<OFF>(rows, &mut off, places[at], view.number(before[at]));
                note_piece::<ON>(rows, &mut on, places[at], view.number(now[at]));
            }
            *before = *now;
        }
        for seat in 0..if layout.counts > 0 { layout.armies } else { 0 } {
            let (before, now) = (&mut seen.counts[seat], &features.counts[seat]);
            let mut kinds = u32::from(unequal(*before, *now)) & ((1 << layout.counts) - 1);
            while kinds != 0 {
                let kind = kinds.trailing_zeros() as usize % COUNTS;
                kinds &= kinds - 1;
                for row in view.units(seat, kind, now[kind], before[kind]) {
                    note::<OFF>(rows, &mut off, row as u32, 1);
                }
                for row in view.units(seat, kind, before[kind], now[kind]) {
                    note::<ON>(rows, &mut on, row as u32, 1);
                }
            }
            *before = *now;
        }
        changes.counts = [off, on];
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

/// Lists a row if `times` is 1. A branch for each would often be mispredicted.
#[inline(always)]
fn note<const WAY: usize>(rows: &mut [[u32; 2]; MOST_CHANGES], count: &mut usize, row: u32, times: u32) {
    rows[*count % MOST_CHANGES][WAY] = row;
    *count += times as usize;
}

#[inline(always)]
fn note_piece<const WAY: usize>(
    rows: &mut [[u32; 2]; MOST_CHANGES],
    count: &mut usize,
    place: Place,
    number: u8,
) {
    let is_there = u32::from(number != Features::EMPTY);
    note::<WAY>(rows, count, place.of_cell + u32::from(number), is_there);
    note::<WAY>(rows, count, place.of_offset + u32::from(number), is_there & place.is_near);
}

impl Changes {
    /// Most moves turn as many rows on as off, so one loop takes a row of each.
    #[inline(always)]
    fn pair_up(&mut self, zero_row: u32) {
        let [off, on] = self.counts;
        for pair in &mut self.rows[off.min(on)..off.max(on)] {
            pair[usize::from(on < off)] = zero_row;
            keep_scalar();
        }
        self.counts = [off.max(on); 2];
    }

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
        for pair in &self.rows[..self.counts[ON]] {
            let [off, on] = pair.map(|row| &rows[row as usize * stride..][..N]);
            for block in 0..N {
                for lane in 0..BLOCK {
                    let sum = &mut sums[block].0[lane];
                    *sum = sum.wrapping_add(on[block].0[lane]).wrapping_sub(off[block].0[lane]);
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
    let mut bits = 0;
    for (part, (&before, &now)) in before.as_chunks().0.iter().zip(now.as_chunks().0).enumerate() {
        bits |= u64::from(unequal(before, now)) << (16 * part);
    }
    bits
}

#[inline(always)]
fn unequal(before: [u8; 16], now: [u8; 16]) -> u16 {
    !(u8x16::new(before).cmp_eq(u8x16::new(now)).move_mask() as u16)
}
