//! The hidden layer in floating point: its outputs, its gradient, and its rounding to a [`Net`].

use std::sync::Arc;

use anyboard_core::game::BySeat;
use anyboard_nnue::{
    BLOCK, FULL_TRUST, HIDDEN_ONE, Layout, MAX_OUTPUT_WEIGHT, Net, OUTPUT_ONE, OUTPUT_UNIT, Perspective,
};

use super::descent::add;
use super::samples::Sample;

pub type Block = [f32; BLOCK];

pub struct Shape {
    pub layout: Layout,
    /// In a row.
    pub blocks: usize,
    /// By seat and by its king's cell.
    views: Vec<Perspective>,
}

impl Shape {
    fn new(layout: &Layout, width: usize) -> Arc<Self> {
        let cells = layout.cells();
        let views = (0..layout.armies * cells).map(|it| layout.view(it / cells, it % cells)).collect();
        Arc::new(Self { layout: layout.clone(), blocks: width / BLOCK, views })
    }

    /// Appends the rows that are on for the seat so many places after the mover.
    #[inline(always)]
    fn list_rows(&self, sample: &Sample, place: usize, rows: &mut Vec<usize>) {
        let (layout, seat) = (&self.layout, (sample.turn + place) % self.layout.armies);
        let view = &self.views[seat * layout.cells() + sample.kings[seat] as usize];
        for &item in sample.items {
            match (item as usize >> 8).checked_sub(layout.places()) {
                None => {
                    let (of_cell, of_offset) = view.rows_of(item as usize >> 8, item as u8);
                    rows.push(of_cell);
                    rows.extend(of_offset);
                }
                Some(count) => {
                    rows.extend(view.units(count / layout.counts, count % layout.counts, 0, item as u8));
                }
            }
        }
        rows.push(layout.rows());
    }
}

/// Weights, or anything that has a number for each of them.
#[derive(Clone)]
pub struct Layer {
    pub shape: Arc<Shape>,
    /// Laid out as in a [`Net`].
    pub rows: Vec<Block>,
    pub outputs: Vec<Block>,
    pub biases: BySeat<f32>,
    pub trust: f32,
}

impl Layer {
    pub fn zeroed(shape: Arc<Shape>) -> Self {
        let Shape { layout, blocks, .. } = &*shape;
        Self {
            rows: vec![[0.0; _]; (layout.rows() + 1) * blocks],
            outputs: vec![[0.0; _]; layout.outputs * layout.armies * blocks],
            biases: BySeat::default(),
            trust: 0.0,
            shape,
        }
    }

    /// One that changes no evaluation yet.
    pub fn random(layout: &Layout, width: usize, random: &mut fastrand::Rng) -> Self {
        let mut layer = Self { trust: 1.0, ..Self::zeroed(Shape::new(layout, width)) };
        let (rows, always) = layer.rows.split_at_mut(layout.rows() * layer.shape.blocks);
        rows.as_flattened_mut().fill_with(|| 0.04 * (random.f32() - 0.5));
        always.as_flattened_mut().fill_with(|| 0.5 * random.f32());
        layer
    }

    pub fn of_net(net: &Net) -> Option<Self> {
        let floats = |numbers: &[i16], one: i16| {
            numbers.as_chunks().0.iter().map(|block| block.map(|it| f32::from(it) / f32::from(one))).collect()
        };
        (net.width > 0).then(|| Self {
            shape: Shape::new(&net.layout, net.width),
            rows: floats(&net.rows, HIDDEN_ONE),
            outputs: floats(&net.outputs, OUTPUT_ONE),
            biases: std::array::from_fn(|it| {
                net.biases.get(it).map_or(0.0, |&it| f32::from(it) / OUTPUT_UNIT as f32)
            }),
            trust: net.trust as f32 / FULL_TRUST as f32,
        })
    }

    pub fn put_on(&self, terms: Net) -> Net {
        let rounded =
            |numbers: &[f32], one: f32| numbers.iter().map(|it| (it * one).round() as i16).collect();
        Net {
            width: self.shape.blocks * BLOCK,
            rows: rounded(self.rows.as_flattened(), HIDDEN_ONE.into()),
            outputs: rounded(self.outputs.as_flattened(), OUTPUT_ONE.into()),
            biases: rounded(&self.biases[..self.shape.layout.outputs], OUTPUT_UNIT as f32),
            trust: (self.trust * FULL_TRUST as f32).round() as i32,
            ..terms
        }
    }

    /// Brings the weights within what a [`Net`] can hold.
    pub fn clip(&mut self) {
        let most = f32::from(MAX_OUTPUT_WEIGHT) / f32::from(OUTPUT_ONE);
        self.outputs.as_flattened_mut().iter_mut().for_each(|weight| *weight = weight.clamp(-most, most));
        self.trust = self.trust.clamp(0.25, 2.0);
    }
}

/// One sample's way through a layer.
#[derive(Default)]
pub struct LayerPass {
    /// The rows that are on, view after view.
    rows: Vec<usize>,
    ends: [usize; 9],
    /// By view and block, clipped.
    hidden: Vec<Block>,
}

impl LayerPass {
    #[inline(always)]
    fn rows_of(&self, view: usize) -> &[usize] {
        &self.rows[self.ends[view]..self.ends[view + 1]]
    }

    /// Each side's strength, from what the game's own evaluation gives it.
    #[inline(always)]
    pub fn forward(&mut self, layer: &Layer, sample: &Sample, mut strengths: BySeat<f32>) -> BySeat<f32> {
        let blocks = layer.shape.blocks;
        self.rows.clear();
        self.hidden.clear();
        for view in 0..layer.shape.layout.armies {
            layer.shape.list_rows(sample, view, &mut self.rows);
            self.ends[view + 1] = self.rows.len();
            for block in 0..blocks {
                let mut sum = [0.0; BLOCK];
                for row in self.rows_of(view) {
                    add(&mut sum, &layer.rows[row * blocks + block], 1.0);
                }
                for value in &mut sum {
                    *value = value.clamp(0.0, 1.0);
                }
                self.hidden.push(sum);
            }
        }
        for strength in &mut strengths {
            *strength *= layer.trust;
        }
        for (output, weights) in layer.outputs.chunks(self.hidden.len()).enumerate() {
            let mut lanes = [0.0; 16];
            for (hidden, weights) in self.hidden.iter().zip(weights) {
                for lane in 0..BLOCK {
                    lanes[lane % 16] += hidden[lane] * hidden[lane] * weights[lane];
                }
            }
            strengths[output] += (lanes.iter().sum::<f32>() + layer.biases[output]) * OUTPUT_UNIT as f32;
        }
        strengths
    }

    /// `pulls` is the gradient along the strengths that [`Self::forward`] gave, and `own` are those that it took.
    #[inline(always)]
    pub fn backward(&self, layer: &Layer, own: BySeat<f32>, pulls: BySeat<f32>, gradient: &mut Layer) {
        let Shape { layout, blocks, .. } = &*layer.shape;
        gradient.trust += pulls.iter().zip(own).map(|(pull, strength)| pull * strength).sum::<f32>();
        let pulls = &pulls.map(|pull| pull * OUTPUT_UNIT as f32)[..layout.outputs];
        gradient.biases.iter_mut().zip(pulls).for_each(|(bias, pull)| *bias += pull);
        for (index, hidden) in self.hidden.iter().enumerate() {
            let (mut squares, mut change) = (*hidden, [0.0; BLOCK]);
            for value in &mut squares {
                *value *= *value;
            }
            for (output, &pull) in pulls.iter().enumerate() {
                add(&mut gradient.outputs[output * self.hidden.len() + index], &squares, pull);
                add(&mut change, &layer.outputs[output * self.hidden.len() + index], pull);
            }
            for lane in 0..BLOCK {
                change[lane] *= if hidden[lane] < 1.0 { 2.0 * hidden[lane] } else { 0.0 };
            }
            for row in self.rows_of(index / blocks) {
                add(&mut gradient.rows[row * blocks + index % blocks], &change, 1.0);
            }
        }
    }
}
