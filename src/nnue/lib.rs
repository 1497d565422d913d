//! Nets that correct a game's own evaluation. docs/guide/nets.md has their shape and their file.

mod file;
mod inference;
mod layout;
pub mod shipped;
mod survey;

use std::collections::BTreeMap;

use anyboard_core::game::{BySeat, Description, Seat};

pub use self::inference::Nnue;
pub use self::layout::{Layout, Perspective};
pub use self::shipped::Choice;
pub use self::survey::outputs_of;

/// The hidden layer is a whole number of these blocks, each of which fits the vector registers.
pub const BLOCK: usize = 64;
/// The sum over a wider layer could overflow.
pub const MAX_WIDTH: usize = 256;
/// What stands for 1 in the hidden layer, and in the output's weights.
pub const HIDDEN_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 64;
/// An output weight times a hidden value must fit 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
/// An output of 1, in hundredths of a pawn.
pub const OUTPUT_UNIT: i32 = 200;
pub const FULL_TRUST: i32 = 256;

/// The numbers in a row of the derived evaluation.
pub const LANES: usize = 8;

/// Rows for the derived evaluation's terms, by the name of their family.
pub type TermRows = BTreeMap<String, Vec<[i16; LANES]>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Net {
    /// The name of its game, for messages.
    pub game: String,
    /// See [`anyboard_core::game::Description::identity`].
    pub identity: u64,
    pub terms: TermRows,
    /// The rest is the hidden layer, which a width of 0 leaves out.
    pub layout: Layout,
    pub width: usize,
    /// A row of `width` for each of the layout's features, and a last one that is always on.
    pub rows: Vec<i16>,
    /// By output, then by view, both counted from the seat to move: a row of `width`.
    pub outputs: Vec<i16>,
    /// By output, in hundredths of a pawn.
    pub biases: Vec<i16>,
    /// How much of the game's own evaluation is kept, out of [`FULL_TRUST`].
    pub trust: i32,
}

impl Net {
    /// One without a hidden layer.
    pub fn of_terms(game: &Description, layout: Layout, terms: TermRows) -> Self {
        Self {
            game: game.name.clone(),
            identity: game.identity,
            terms,
            width: 0,
            rows: Vec::new(),
            outputs: Vec::new(),
            biases: vec![0; layout.outputs],
            trust: FULL_TRUST,
            layout,
        }
    }
}

/// What a net makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Correction {
    trust: i32,
    /// With two sides, only the seat to move has one, which is for its side.
    bonuses: BySeat<i32>,
}

impl Correction {
    #[inline(always)]
    pub fn strength(&self, seat: Seat, uncorrected: i32) -> i32 {
        uncorrected * self.trust / FULL_TRUST + self.bonuses[seat.index()]
    }
}
