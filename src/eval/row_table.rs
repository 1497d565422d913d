//! The rows of a game's terms as search reads them. Each family starts at the same place in every game, so a row's
//! address takes an instruction or two, and mostly no check of bounds.

use anyboard_core::game::Features;

use super::term_weights::{Row, TermWeights};
use super::terms::{Family, Terms};

/// By family, and one more for the end. With no cells, the family that goes by them takes no room.
const STARTS: [usize; Family::ALL.len() + 1] = {
    let (mut starts, mut nth) = ([0; _], 0);
    while nth < Family::ALL.len() {
        let family = Family::ALL[nth];
        // A line more keeps families from sharing the same sets of the cache.
        starts[nth + 1] = starts[nth] + (family.lines(Features::KINDS, 0) + 1) * family.columns(0);
        nth += 1;
    }
    starts
};

pub struct RowTable {
    pub terms: Terms,
    placed: Vec<Row>,
    others: Box<[Row; STARTS[Family::ALL.len()]]>,
}

impl RowTable {
    pub fn blank(terms: Terms) -> Self {
        let others = vec![Row::default(); STARTS[Family::ALL.len()]].try_into().expect("it is so long");
        Self { terms, placed: Vec::new(), others }
    }

    /// From weights for the same terms.
    pub fn fill(&mut self, weights: &TermWeights) {
        for &family in Family::ALL {
            let rows = &weights.rows[self.terms.of(family)];
            if family == Family::Placed {
                self.placed = rows.into();
            } else {
                self.others[STARTS[family as usize]..][..rows.len()].copy_from_slice(rows);
            }
        }
    }

    /// A piece on a cell has line 0, and its feature for a column.
    #[inline(always)]
    pub fn row(&self, family: Family, line: usize, column: usize) -> Row {
        if family == Family::Placed {
            return self.placed[column];
        }
        self.others[STARTS[family as usize] + line * family.columns(0) + family.clamped(column)]
    }
}
