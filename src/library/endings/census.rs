//! What a table says of its ending as a whole.

use anyboard_core::board::Cell;
use anyboard_core::game::{Figure, Seat};
use anyboard_tablebase::{Table, Value};
use rayon::prelude::*;

use super::{Material, Workshop};
use crate::api::Position;

const BATCH: u32 = 1 << 14;

/// The legal positions with one seat to move, by their result for that seat.
pub struct Census {
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    pub longest: Option<Longest>,
}

/// A won position that takes as long as any.
pub struct Longest {
    pub plies: u32,
    pub position: Position,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    /// Won, drawn and lost.
    counts: [u64; 3],
    /// The plies and the index.
    longest: Option<(u32, u32)>,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        let counts = std::array::from_fn(|result| self.counts[result] + other.counts[result]);
        Self { counts, longest: self.longest.max(other.longest) }
    }
}

fn tally(table: &Table) -> [Tally; 2] {
    let (layout, len) = (&table.layout, table.layout.len() as u32);
    let of_batch = |batch: u32| {
        let mut tallies = [Tally::default(); 2];
        for index in batch * BATCH..len.min((batch + 1) * BATCH) {
            let (Some(value), Some((cells, turn))) = (table.at(index), layout.position(index)) else {
                continue;
            };
            let tally = &mut tallies[turn.index()];
            let result = match value {
                _ if !layout.is_in_order(cells) => continue,
                Value::Win(plies) => {
                    tally.longest = tally.longest.max(Some((plies, index)));
                    0
                }
                Value::Draw => 1,
                Value::Loss(_) => 2,
            };
            tally.counts[result] += u64::from(layout.weight(cells));
        }
        tallies
    };
    let sum = |[a, b]: [Tally; 2], [c, d]: [Tally; 2]| [a.plus(c), b.plus(d)];
    (0..len.div_ceil(BATCH)).into_par_iter().map(of_batch).reduce(Default::default, sum)
}

impl Workshop {
    /// For each seat to move. The ending must be in the set.
    pub fn census(&self, material: &Material) -> [Census; 2] {
        let (table, is_flipped) =
            self.tablebases.find(material.pieces().iter().copied()).expect("it was provided");
        let flip = table.layout.plan.flip.as_ref().filter(|_| is_flipped);
        let unflipped = |(figure, cell): (Figure, Cell)| {
            let origin =
                flip.and_then(|flip| flip.iter().position(|&image| usize::from(image) == cell.index()));
            origin.map_or((figure, cell), |origin| (figure.counterpart(), Cell::new(origin)))
        };
        let tallies = tally(table);
        [0, 1].map(|seat| {
            let Tally { counts: [won, drawn, lost], longest } = tallies[seat ^ usize::from(is_flipped)];
            let longest = longest.and_then(|(plies, index)| {
                let pieces = table.layout.placed(table.layout.position(index)?.0).map(unflipped);
                Some(Longest { plies, position: self.subject.set_out(pieces, Seat::new(seat))? })
            });
            Census { won, drawn, lost, longest }
        })
    }
}
