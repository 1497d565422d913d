//! Fits the hidden layer to samples, with weight decay.
//!
//! Self-play on a CPU gives few samples for so many rows. So each step of a row is also taken by its kin, which are the
//! same piece's rows on other cells, and decay pulls a row back to what it shares with them.

use anyboard_core::board::{Board, Cell};
use anyboard_core::cpu::Cpu;
use anyboard_nnue::BLOCK;
use rayon::prelude::*;

use super::descent::{Adam, BATCH, Learner, add};
use super::model::{Model, Subject};
use super::samples::Sample;

const RATE: f32 = 0.003;
/// For what a row has of its own, with up to so many steps in an epoch. With more it is less, since the samples then say more.
const DECAY: (f32, f32) = (25.0, 100.0);

pub struct Fitter<'a> {
    subject: &'a Subject,
    origin: Model,
    pub model: Model,
    /// By row, the two groups of kin that it is in: the piece anywhere, and on the same rank.
    groups: Vec<Option<[usize; 2]>>,
    /// What rows and groups have added to the origin's.
    own: Adam,
    shared: Adam,
    outputs: Adam,
    /// The biases, then the trust.
    rest: Adam,
    /// One for each thread.
    gradients: Vec<Model>,
}

impl<'a> Fitter<'a> {
    pub fn new(subject: &'a Subject, board: &Board, origin: Model) -> Self {
        let layout = &subject.layout;
        let ranks = 1 + board.cells().map(|cell| board.tile(cell).rank).max().unwrap_or(0);
        let groups_of = |(place, piece): (usize, usize)| {
            let layer = place / layout.cells();
            // Offsets from the king count as one more layer, of one rank.
            let rank =
                if place < layout.places() { board.tile(Cell::new(place % layout.cells())).rank } else { 0 };
            [ranks, rank]
                .map(|rank| (layer.min(layout.layers) * (ranks + 1) + rank) * layout.pieces() + piece)
        };
        let zeros = |rows: usize| Adam::new(vec![0.0; rows * subject.blocks * BLOCK]);
        Self {
            subject,
            groups: (0..layout.rows()).map(|row| layout.meaning(row).map(groups_of)).chain([None]).collect(),
            own: zeros(layout.rows() + 1),
            shared: zeros((layout.layers + 1) * (ranks + 1) * layout.pieces()),
            outputs: Adam::new(origin.outputs.as_flattened().into()),
            rest: Adam::new(origin.biases.into_iter().chain([origin.trust]).collect()),
            gradients: vec![Model::zeroed(subject); rayon::current_num_threads().min(16)],
            model: origin.clone(),
            origin,
        }
    }
}

impl Learner for Fitter<'_> {
    type Sample = Sample;

    fn loss(&self, samples: &[Sample]) -> f64 {
        let losses =
            samples.par_chunks(BATCH.1).map(|samples| self.model.dataset(self.subject, samples.iter(), None));
        losses.sum::<f64>() / samples.len().max(1) as f64
    }

    fn step(&mut self, batch: &[Sample], pace: f32, in_epoch: f32) {
        let (rate, decay) = (RATE * pace, DECAY.0 * (DECAY.1 / in_epoch).min(1.0).powf(0.75));
        let Self { subject, origin, model, groups, own, shared, outputs, rest, gradients } = self;
        let parts = batch.par_chunks(batch.len().div_ceil(gradients.len()));
        gradients.par_iter_mut().zip(parts).for_each(|(gradient, samples)| {
            model.dataset(subject, samples.iter(), Some(gradient));
        });
        let blocks = subject.blocks;
        let kin = |index: usize| {
            groups[index / blocks].into_iter().flatten().map(move |it| it * blocks + index % blocks)
        };
        Cpu::best().run(
            #[inline(always)]
            |_| {
                let mut total = Model::zeroed(subject);
                for gradient in gradients {
                    let sums = total.rows.iter_mut().chain(&mut total.outputs);
                    for (sum, block) in sums.zip(gradient.rows.iter_mut().chain(&mut gradient.outputs)) {
                        add(sum, block, 1.0);
                        block.fill(0.0);
                    }
                    for (sum, bias) in total.biases.iter_mut().zip(std::mem::take(&mut gradient.biases)) {
                        *sum += bias;
                    }
                    total.trust += std::mem::take(&mut gradient.trust);
                }
                let mut of_groups = vec![[0.0; _]; shared.chunks::<BLOCK>().len()];
                for (index, block) in total.rows.iter().enumerate() {
                    for group in kin(index) {
                        add(&mut of_groups[group], block, 1.0);
                    }
                }
                own.step(total.rows.as_flattened(), rate, decay);
                shared.step(of_groups.as_flattened(), rate, decay / 10.0);
                outputs.step(total.outputs.as_flattened(), rate, 0.0);
                rest.step(&[&total.biases[..], &[total.trust]].concat(), rate / 2.0, 0.0);

                for (index, block) in model.rows.iter_mut().enumerate() {
                    *block = origin.rows[index];
                    add(block, &own.chunks::<BLOCK>()[index], 1.0);
                    for group in kin(index) {
                        add(block, &shared.chunks::<BLOCK>()[group], 1.0);
                    }
                }
            },
        );
        let (trust, biases) = rest.values.split_last_mut().expect("the trust is there");
        model.outputs.copy_from_slice(outputs.chunks::<BLOCK>());
        model.biases.copy_from_slice(biases);
        model.trust = *trust;
        model.clip();
        outputs.values.copy_from_slice(model.outputs.as_flattened());
        *trust = model.trust;
    }
}
