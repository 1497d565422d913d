//! The general net, which gives any game its terms' rows. It runs once, as the game is loaded, and never in search.
//!
//! Each family of terms has a head: two hidden layers from the traits of a game, a line and a term to a change of the row.

use anyboard_core::assets::net_file;
use anyboard_core::cpu::Cpu;
use anyboard_core::file_header::{FileError, FileHeader};
use anyboard_nnue::LANES;

use super::profile::{GAME_TRAITS, LINE_TRAITS, Line, Profile, TERM_TRAITS};
use super::term_weights::{Lanes, TermWeights};
use super::terms::Family;

pub const WIDTH: usize = 32;
/// The rows of a head's first layer: the bias, and then the traits of the game, the line and the term.
pub const LINE_ROWS: usize = 1 + GAME_TRAITS;
pub const TERM_ROWS: usize = LINE_ROWS + LINE_TRAITS;
const FIRST_ROWS: usize = TERM_ROWS + TERM_TRAITS;
/// An output of 1, in hundredths of a pawn.
pub const OUTPUT_UNIT: f32 = 16.0;
/// No change of a row is greater, so that the sum of a large army's rows fits their lanes.
const MOST_CHANGE: f32 = 600.0;

const FILE_HEADER: FileHeader = FileHeader { magic: b"anyboard-any", version: 1, noun: "general net" };
/// A weight of 1 in the file.
const ONE: f32 = 4096.0;

pub type Hidden = [f32; WIDTH];

/// In each layer, the first row is the bias.
#[derive(Clone, Copy)]
pub struct Head<'a> {
    pub first: &'a [Hidden],
    pub second: &'a [Hidden],
    pub last: &'a [Lanes],
}

/// Where the second layer and the last begin among a head's weights, and where they end.
pub const SECOND: usize = FIRST_ROWS * WIDTH;
pub const LAST: usize = SECOND + (1 + WIDTH) * WIDTH;
pub const HEAD_WEIGHTS: usize = LAST + (1 + WIDTH) * LANES;
pub const WEIGHTS: usize = Family::ALL.len() * HEAD_WEIGHTS;

/// `sum`, and each row as many times as its input says.
#[inline(always)]
pub fn weighed<const N: usize>(mut sum: [f32; N], rows: &[[f32; N]], inputs: &[f32]) -> [f32; N] {
    for (row, input) in rows.iter().zip(inputs) {
        for lane in 0..N {
            sum[lane] += row[lane] * input;
        }
    }
    sum
}

impl<'a> Head<'a> {
    #[inline(always)]
    pub fn of(weights: &'a [f32], family: Family) -> Self {
        let own = &weights[family as usize * HEAD_WEIGHTS..][..HEAD_WEIGHTS];
        Self {
            first: own[..SECOND].as_chunks().0,
            second: own[SECOND..LAST].as_chunks().0,
            last: own[LAST..].as_chunks().0,
        }
    }

    /// The part of the first layer that a line's terms share.
    #[inline(always)]
    pub fn line_sum(&self, profile: &Profile, line: &Line) -> Hidden {
        let of_game = weighed(self.first[0], &self.first[1..], &profile.game);
        weighed(of_game, &self.first[LINE_ROWS..], &line.traits)
    }

    #[inline(always)]
    pub fn hidden(&self, line_sum: &Hidden, traits: &[f32; TERM_TRAITS]) -> [Hidden; 2] {
        let first = rectified(weighed(*line_sum, &self.first[TERM_ROWS..], traits));
        [first, rectified(weighed(self.second[0], &self.second[1..], &first))]
    }
}

#[inline(always)]
fn rectified(mut sums: Hidden) -> Hidden {
    for sum in &mut sums {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
    }
    sums
}

/// Adds to the rows what the heads make of these lines.
pub fn add_changes(weights: &[f32], profile: &Profile, lines: &[Line], rows: &mut [Lanes]) {
    Cpu::best().run(
        #[inline(always)]
        |_| {
            for line in lines {
                let head = Head::of(weights, line.family);
                let line_sum = head.line_sum(profile, line);
                for (term, traits) in &line.terms {
                    let outputs = weighed(head.last[0], &head.last[1..], &head.hidden(&line_sum, traits)[1]);
                    for (lane, output) in rows[*term].iter_mut().zip(outputs) {
                        *lane += (output * OUTPUT_UNIT).clamp(-MOST_CHANGE, MOST_CHANGE);
                    }
                }
            }
        },
    );
}

pub struct GeneralNet {
    /// Head after head.
    pub weights: Vec<f32>,
}

impl GeneralNet {
    /// The file in `nets/` for games of so many armies.
    pub fn file_name(armies: usize) -> &'static str {
        if armies > 2 { "general-many.bin" } else { "general.bin" }
    }

    /// Missing in a build that is to train the first.
    pub fn shipped(armies: usize) -> Option<Self> {
        Some(Self::from_bytes(net_file(Self::file_name(armies))?).expect("a test evaluates every game"))
    }

    /// The derived evaluation's rows, as the net changes them.
    pub fn term_weights(&self, derived: &TermWeights, profile: &Profile) -> TermWeights {
        let mut rows = derived.with_all_lanes();
        add_changes(&self.weights, profile, &profile.lines(&derived.terms), &mut rows);
        derived.with_lanes(&rows)
    }

    /// The header is the number of weights, and the body has them at two bytes each.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.weights.iter().map(|weight| (weight * ONE).round() as i16);
        FILE_HEADER.seal(&self.weights.len(), &numbers.flat_map(i16::to_le_bytes).collect::<Vec<_>>())
    }

    pub fn from_bytes(file: &[u8]) -> Result<Self, FileError> {
        let (_, body) = FILE_HEADER.open(file, |&weights: &usize| weights == WEIGHTS)?;
        let numbers = file[body..].as_chunks().0.iter().map(|&it| f32::from(i16::from_le_bytes(it)) / ONE);
        let net = Some(Self { weights: numbers.collect() }).filter(|net| net.weights.len() == WEIGHTS);
        net.ok_or(FileError::Damaged("its length is wrong"))
    }
}
