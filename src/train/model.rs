//! A net in floating point: its loss, its gradient, and its rounding to a [`Net`].

use std::ops::Range;

use anyboard_core::cpu::Cpu;
use anyboard_core::game::{BySeat, Description};
use anyboard_nnue::{
    BLOCK, FULL_TRUST, HIDDEN_ONE, Layout, MAX_OUTPUT_WEIGHT, Net, OUTPUT_ONE, OUTPUT_UNIT, TermRows,
};

use super::descent::add;
use super::played::{Reckoning, pulls, shares_of, squared_error};
use super::samples::{OUT, Sample, Views};

pub type Block = [f32; BLOCK];

/// Weights, or anything that has a number for each of them.
#[derive(Clone)]
pub struct Model {
    /// Laid out as in a [`Net`].
    pub rows: Vec<Block>,
    pub outputs: Vec<Block>,
    pub biases: BySeat<f32>,
    pub trust: f32,
}

/// What a model is for.
pub struct Subject {
    pub layout: Layout,
    pub views: Views,
    /// In a row.
    pub blocks: usize,
    pub reckoning: Reckoning,
}

impl Model {
    pub fn zeroed(subject: &Subject) -> Self {
        let Subject { layout, blocks, .. } = subject;
        Self {
            rows: vec![[0.0; _]; (layout.rows() + 1) * blocks],
            outputs: vec![[0.0; _]; layout.outputs * layout.armies * blocks],
            biases: BySeat::default(),
            trust: 0.0,
        }
    }

    /// One that corrects nothing yet.
    pub fn random(subject: &Subject, random: &mut fastrand::Rng) -> Self {
        let mut model = Self { trust: 1.0, ..Self::zeroed(subject) };
        let (rows, always) = model.rows.split_at_mut(subject.layout.rows() * subject.blocks);
        rows.as_flattened_mut().fill_with(|| 0.04 * (random.f32() - 0.5));
        always.as_flattened_mut().fill_with(|| 0.5 * random.f32());
        model
    }

    pub fn of_net(net: &Net) -> Self {
        let floats = |numbers: &[i16], one: i16| {
            numbers.as_chunks().0.iter().map(|block| block.map(|it| f32::from(it) / f32::from(one))).collect()
        };
        Self {
            rows: floats(&net.rows, HIDDEN_ONE),
            outputs: floats(&net.outputs, OUTPUT_ONE),
            biases: std::array::from_fn(|it| {
                net.biases.get(it).map_or(0.0, |&it| f32::from(it) / OUTPUT_UNIT as f32)
            }),
            trust: net.trust as f32 / FULL_TRUST as f32,
        }
    }

    pub fn to_net(&self, game: &Description, subject: &Subject, terms: TermRows) -> Net {
        let rounded =
            |numbers: &[f32], one: f32| numbers.iter().map(|it| (it * one).round() as i16).collect();
        Net {
            game: game.name.clone(),
            identity: game.identity,
            terms,
            layout: subject.layout.clone(),
            width: subject.blocks * BLOCK,
            rows: rounded(self.rows.as_flattened(), HIDDEN_ONE.into()),
            outputs: rounded(self.outputs.as_flattened(), OUTPUT_ONE.into()),
            biases: rounded(&self.biases[..subject.layout.outputs], OUTPUT_UNIT as f32),
            trust: (self.trust * FULL_TRUST as f32).round() as i32,
        }
    }

    /// Brings the weights within what a [`Net`] can hold.
    pub fn clip(&mut self) {
        let most = f32::from(MAX_OUTPUT_WEIGHT) / f32::from(OUTPUT_ONE);
        self.outputs.as_flattened_mut().iter_mut().for_each(|weight| *weight = weight.clamp(-most, most));
        self.trust = self.trust.clamp(0.25, 2.0);
    }

    /// The total loss over some samples. Its gradient is added to `slope`, if that is given.
    pub fn dataset<'a>(
        &self,
        subject: &Subject,
        samples: impl Iterator<Item = &'a Sample>,
        mut gradient: Option<&mut Self>,
    ) -> f64 {
        let mut pass = Pass { subject, rows: Vec::new(), ends: [0; _], hidden: Vec::new() };
        Cpu::best().run(
            #[inline(always)]
            |_| {
                let mut loss = 0.0;
                for sample in samples {
                    let (shares, target) = (pass.forward(self, sample), sample.shares());
                    loss += f64::from(squared_error(shares, target));
                    if let Some(gradient) = &mut gradient {
                        pass.backward(self, sample, shares, target, gradient);
                    }
                }
                loss
            },
        )
    }
}

/// One sample's way through a model.
struct Pass<'a> {
    subject: &'a Subject,
    /// The rows that are on, view after view.
    rows: Vec<usize>,
    ends: [usize; 9],
    /// By view and block, clipped.
    hidden: Vec<Block>,
}

impl Pass<'_> {
    #[inline(always)]
    fn rows_of(&self, view: usize) -> Range<usize> {
        self.ends[view]..self.ends[view + 1]
    }

    #[inline(always)]
    fn forward(&mut self, model: &Model, sample: &Sample) -> BySeat<f32> {
        let Subject { layout, views, blocks, reckoning } = self.subject;
        self.rows.clear();
        self.hidden.clear();
        for view in 0..layout.armies {
            sample.list_rows(views, view, &mut self.rows);
            self.rows.push(layout.rows());
            self.ends[view + 1] = self.rows.len();
            for block in 0..*blocks {
                let mut sum = [0.0; BLOCK];
                for row in &self.rows[self.rows_of(view)] {
                    add(&mut sum, &model.rows[row * blocks + block], 1.0);
                }
                for value in &mut sum {
                    *value = value.clamp(0.0, 1.0);
                }
                self.hidden.push(sum);
            }
        }
        let mut strengths = BySeat::<f32>::default();
        for (output, weights) in model.outputs.chunks(self.hidden.len()).enumerate() {
            let mut lanes = [0.0; 16];
            for (hidden, weights) in self.hidden.iter().zip(weights) {
                for lane in 0..BLOCK {
                    lanes[lane % 16] += hidden[lane] * hidden[lane] * weights[lane];
                }
            }
            let bonus = (lanes.iter().sum::<f32>() + model.biases[output]) * OUTPUT_UNIT as f32;
            strengths[output] = match sample.strengths[output] {
                OUT => f32::NEG_INFINITY,
                strength => (model.trust * f32::from(strength) + bonus) / reckoning.lead_per_odds,
            };
        }
        shares_of(&strengths[..reckoning.sides()])
    }

    #[inline(always)]
    fn backward(
        &self,
        model: &Model,
        sample: &Sample,
        shares: BySeat<f32>,
        target: BySeat<f32>,
        gradient: &mut Model,
    ) {
        let Subject { layout, blocks, reckoning, .. } = self.subject;
        let mut pulls = pulls(shares, target);
        for (output, pull) in pulls[..layout.outputs].iter_mut().enumerate() {
            *pull /= reckoning.lead_per_odds;
            gradient.trust += *pull * f32::from(sample.strengths[output]);
            *pull *= OUTPUT_UNIT as f32;
            gradient.biases[output] += *pull;
        }
        for (index, hidden) in self.hidden.iter().enumerate() {
            let (mut squares, mut change) = (*hidden, [0.0; BLOCK]);
            for value in &mut squares {
                *value *= *value;
            }
            for (output, &pull) in pulls[..layout.outputs].iter().enumerate() {
                add(&mut gradient.outputs[output * self.hidden.len() + index], &squares, pull);
                add(&mut change, &model.outputs[output * self.hidden.len() + index], pull);
            }
            for lane in 0..BLOCK {
                change[lane] *= if hidden[lane] < 1.0 { 2.0 * hidden[lane] } else { 0.0 };
            }
            for row in &self.rows[self.rows_of(index / blocks)] {
                add(&mut gradient.rows[row * blocks + index % blocks], &change, 1.0);
            }
        }
    }
}
