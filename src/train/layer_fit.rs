//! Moves the hidden layer along a gradient, with weight decay.
//!
//! Self-play on a CPU gives few samples for so many rows. So each step of a row is also taken by its kin, which are the
//! same piece's rows on other cells, and decay pulls a row back to what it shares with them.

use anyboard_core::board::{Board, Cell};
use anyboard_nnue::BLOCK;

use super::descent::{Adam, add};
use super::layer::{Layer, Shape};

const RATE: f32 = 0.003;
/// For what a row has of its own, with up to so many steps in an epoch. With more it is less, since the samples then say more.
const DECAY: (f32, f32) = (10.0, 100.0);

pub struct LayerFitter {
    origin: Layer,
    /// By row, the two groups of kin that it is in: the piece anywhere, and on the same rank.
    groups: Vec<Option<[usize; 2]>>,
    /// What rows and groups have added to the origin's.
    own: Adam,
    shared: Adam,
    outputs: Adam,
    /// The biases, then the trust.
    rest: Adam,
}

impl LayerFitter {
    pub fn new(origin: Layer, board: &Board) -> Self {
        let Shape { layout, blocks, .. } = &*origin.shape;
        let ranks = 1 + board.cells().map(|cell| board.tile(cell).rank).max().unwrap_or(0);
        let groups_of = |(place, piece): (usize, usize)| {
            let layer = place / layout.cells();
            // Offsets from the king count as one more layer, of one rank.
            let rank =
                if place < layout.places() { board.tile(Cell::new(place % layout.cells())).rank } else { 0 };
            [ranks, rank]
                .map(|rank| (layer.min(layout.layers) * (ranks + 1) + rank) * layout.pieces() + piece)
        };
        let zeros = |rows: usize| Adam::new(vec![0.0; rows * blocks * BLOCK]);
        Self {
            groups: (0..layout.rows()).map(|row| layout.meaning(row).map(groups_of)).chain([None]).collect(),
            own: zeros(layout.rows() + 1),
            shared: zeros((layout.layers + 1) * (ranks + 1) * layout.pieces()),
            outputs: Adam::new(origin.outputs.as_flattened().into()),
            rest: Adam::new(origin.biases.into_iter().chain([origin.trust]).collect()),
            origin,
        }
    }

    #[inline(always)]
    pub fn step(&mut self, layer: &mut Layer, gradient: &Layer, pace: f32, in_epoch: f32) {
        let (rate, decay) = (RATE * pace, DECAY.0 * (DECAY.1 / in_epoch).min(1.0).powf(0.75));
        let Self { origin, groups, own, shared, outputs, rest } = self;
        let blocks = origin.shape.blocks;
        let kin = |index: usize| {
            groups[index / blocks].into_iter().flatten().map(move |it| it * blocks + index % blocks)
        };
        let mut of_groups = vec![[0.0; _]; shared.chunks::<BLOCK>().len()];
        for (index, block) in gradient.rows.iter().enumerate() {
            for group in kin(index) {
                add(&mut of_groups[group], block, 1.0);
            }
        }
        own.step(gradient.rows.as_flattened(), rate, decay);
        shared.step(of_groups.as_flattened(), rate, decay / 10.0);
        outputs.step(gradient.outputs.as_flattened(), rate, 0.0);
        rest.step(&[&gradient.biases[..], &[gradient.trust]].concat(), rate / 2.0, 0.0);

        for (index, block) in layer.rows.iter_mut().enumerate() {
            *block = origin.rows[index];
            add(block, &own.chunks::<BLOCK>()[index], 1.0);
            for group in kin(index) {
                add(block, &shared.chunks::<BLOCK>()[group], 1.0);
            }
        }
        let (trust, biases) = rest.values.split_last_mut().expect("the trust is there");
        layer.outputs.copy_from_slice(outputs.chunks::<BLOCK>());
        layer.biases.copy_from_slice(biases);
        layer.trust = *trust;
        layer.clip();
        outputs.values.copy_from_slice(layer.outputs.as_flattened());
        *trust = layer.trust;
    }
}
