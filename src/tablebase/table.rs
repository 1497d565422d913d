//! The value of every position of one ending.

use std::collections::BTreeSet;

use anyboard_core::board::Cell;
use anyboard_core::game::{Figure, Seat};
use memmap2::Mmap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::layout::{Cells, Layout, MOST_PIECES};
use super::value::Value;

/// What a table is of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub game: String,
    /// See [`anyboard_core::game::Description::identity`].
    pub identity: u64,
    pub ending: String,
}

pub(super) enum Codes {
    Built(Vec<u8>),
    /// A file, and where in it they begin.
    Mapped(Mmap, usize),
}

pub struct Table {
    pub label: Label,
    pub layout: Layout,
    /// What each code stands for. Nothing is for an index that is no position.
    pub(super) palette: Vec<Option<Value>>,
    /// A byte for each index, or two with the low one first if the palette needs them.
    pub(super) codes: Codes,
}

impl Table {
    pub fn new(label: Label, layout: Layout, value_at: &(dyn Fn(u32) -> Option<Value> + Sync)) -> Self {
        const BATCH: usize = 1 << 16;
        // Small numbers for the values, so that a list can stand in for a map.
        let number = |value: Option<Value>| match value {
            None => 0,
            Some(Value::Draw) => 1,
            Some(Value::Loss(plies)) => 2 * plies as usize + 2,
            Some(Value::Win(plies)) => 2 * plies as usize + 3,
        };
        let values_in = |batch: usize| {
            let mut seen = Vec::new();
            for value in
                (batch * BATCH..layout.len().min((batch + 1) * BATCH)).map(|index| value_at(index as u32))
            {
                seen.resize(seen.len().max(number(value) + 1), None);
                seen[number(value)] = value;
            }
            seen
        };
        let values: BTreeSet<_> =
            (0..layout.len().div_ceil(BATCH)).into_par_iter().flat_map_iter(values_in).collect();
        let palette: Vec<_> = values.into_iter().collect();
        let mut code_of =
            vec![[0; 2]; palette.iter().map(|&value| number(value) + 1).max().unwrap_or_default()];
        for (code, &value) in palette.iter().enumerate() {
            code_of[number(value)] = (code as u16).to_le_bytes();
        }
        let width = width_for(&palette);
        let mut codes = vec![0; layout.len() * width];
        codes.par_chunks_mut(width).enumerate().with_min_len(BATCH).for_each(|(index, code)| {
            let [low, high] = code_of[number(value_at(index as u32))];
            (code[width - 1], code[0]) = (high, low);
        });
        Self { label, layout, palette, codes: Codes::Built(codes) }
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.codes {
            Codes::Built(codes) => codes,
            Codes::Mapped(file, start) => &file[*start..],
        }
    }

    /// Missing if the index is no position.
    pub fn at(&self, index: u32) -> Option<Value> {
        let (codes, index) = (self.bytes(), index as usize);
        let code = match width_for(&self.palette) {
            1 => codes[index].into(),
            _ => u16::from_le_bytes([codes[2 * index], codes[2 * index + 1]]),
        };
        *self.palette.get(usize::from(code))?
    }

    /// The pieces may come in any order. If `is_flipped`, they are those of the ending's mirror image.
    pub fn probe(&self, pieces: &[(Figure, Cell)], turn: Seat, is_flipped: bool) -> Option<Value> {
        let flip = self.layout.plan.flip.as_ref().filter(|_| is_flipped);
        let (mut cells, mut is_filled): (Cells, _) = ([0; MOST_PIECES], [false; MOST_PIECES]);
        for &(figure, cell) in pieces {
            let (figure, cell) = match flip {
                Some(flip) => (figure.counterpart(), *flip.get(cell.index())?),
                None => (figure, cell.index() as u16),
            };
            let piece = self
                .layout
                .pieces()
                .iter()
                .zip(is_filled)
                .position(|(&piece, is_filled)| piece == figure && !is_filled)?;
            (cells[piece], is_filled[piece]) = (cell, true);
        }
        self.at(self.layout.index(cells, if is_flipped { turn.opponent() } else { turn })?)
    }
}

pub(super) fn width_for(palette: &[Option<Value>]) -> usize {
    1 + usize::from(palette.len() > 1 << u8::BITS)
}
