//! The victories: common ones by what has been captured, and triumphs by numbers in proportion.

use anyboard_core::error::Error;
use anyboard_core::game::Seat;
use arrayvec::ArrayVec;

use super::field::{self, CAMPS, Cells, DIRECTIONS, Shape};
use super::piece::Counter;
use super::state::{State, Takings};
use crate::kit::Options;
use crate::kit::text::joined;

const PROPORTIONS: [&str; 3] = ["arithmetic", "geometric", "harmonic"];
const GEOMETRIC: u8 = 2;
const HIGHEST_TARGET: u32 = 1_000_000;

/// Three or four numbers, rising.
pub type Numbers = ArrayVec<u32, 4>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Triumph {
    Great = 1,
    Greater,
    Greatest,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Victory {
    Proper(Triumph),
    /// With its name, and the targets that must all be reached.
    Common(&'static str, Takings),
}

const fn common(name: &'static str, pieces: u32, sum: u32, digits: u32) -> (&'static str, Victory) {
    (name, Victory::Common(name, Takings { pieces, sum, digits }))
}

/// The targets are Fulke's examples.
const VICTORIES: [(&str, Victory); 8] = [
    ("great", Victory::Proper(Triumph::Great)),
    ("greater", Victory::Proper(Triumph::Greater)),
    ("greatest", Victory::Proper(Triumph::Greatest)),
    common("bodies", 10, 0, 0),
    common("goods", 0, 200, 0),
    common("quarrel", 0, 100, 8),
    common("honour", 8, 100, 0),
    common("honour-quarrel", 8, 100, 9),
];

/// A bit for each of [`PROPORTIONS`] that rising numbers show.
#[inline(always)]
pub fn proportions(a: u32, b: u32, c: u32) -> u8 {
    u8::from(a + c == 2 * b) | u8::from(a * c == b * b) << 1 | u8::from(b * (a + c) == 2 * a * c) << 2
}

/// The cells on which a seat may make a triumph: none while the enemy's pyramid stands.
#[inline(always)]
pub fn open_camp(state: &State, seat: Seat) -> Cells {
    if state.of(seat.opponent()) & state.pyramids == 0 { CAMPS[seat.index() % 2] } else { 0 }
}

impl Triumph {
    pub fn pieces(self) -> usize {
        if self == Self::Great { 3 } else { 4 }
    }

    fn proportions(self, numbers: &[u32]) -> u8 {
        match *numbers {
            [a, b, c] => proportions(a, b, c),
            [a, b, c, d] => {
                let as_two_pairs = if self == Self::Greatest && a * d == b * c { GEOMETRIC } else { 0 };
                proportions(a, b, c)
                    | proportions(a, b, d)
                    | proportions(a, c, d)
                    | proportions(b, c, d)
                    | as_two_pairs
            }
            _ => 0,
        }
    }

    /// Whether so many numbers as it needs rise, and show enough kinds of proportion.
    pub fn is_shown_by(self, numbers: &[u32]) -> bool {
        numbers.is_sorted_by(|a, b| a < b) && self.proportions(numbers).count_ones() >= self as u32
    }

    /// The numbers of a triumph that a piece completes by moving between two cells. The move may have been made
    /// or not, but the enemy's pyramid must be gone already.
    pub fn made(self, state: &State, piece: Counter, from: usize, to: usize) -> Option<Numbers> {
        let camp = open_camp(state, piece.seat());
        let others = state.of(piece.seat()) & !state.pyramids & camp & !(1 << from);
        if piece.is_pyramid() || !field::has(camp, to) || others & Shape::within_siege(to) == 0 {
            return None;
        }
        Shape::of_march(from, to)?;
        let number = |offset| match field::offset(to, offset)? {
            cell if cell == to => Some(piece.number()),
            cell => field::has(others, cell).then(|| state.at(cell).number()),
        };
        let count = self.pieces() as i32;
        let lines = DIRECTIONS.into_iter().flat_map(|(files, ranks)| {
            (1 - count..=0).filter_map(move |first| {
                (first..first + count)
                    .map(|steps| number((files * steps, ranks * steps)))
                    .collect::<Option<Numbers>>()
            })
        });
        let blocks =
            [(2, 2), (2, -2), (-2, 2), (-2, -2)].into_iter().filter(|_| count == 4).filter_map(|(x, y)| {
                let mut numbers =
                    [(0, 0), (x, 0), (0, y), (x, y)].map(number).into_iter().collect::<Option<Numbers>>()?;
                numbers.sort_unstable();
                Some(numbers)
            });
        lines.chain(blocks).find(|numbers| self.is_shown_by(numbers))
    }

    /// As `2, 4, 6 (arithmetic)`.
    pub fn explain(self, numbers: &[u32]) -> String {
        let kinds = crate::kit::members(self.proportions(numbers).into()).map(|kind| PROPORTIONS[kind]);
        format!("{} ({})", joined(numbers, ", "), joined(kinds, ", "))
    }
}

impl Victory {
    pub fn chosen(options: &mut Options) -> Result<Self, Error> {
        let mut victory = options.choice("victory", &VICTORIES)?;
        let [pieces, sum, digits] =
            ["men", "sum", "digits"].map(|key| options.number(key, 0..=HIGHEST_TARGET));
        match (&mut victory, [pieces?, sum?, digits?]) {
            (Self::Proper(_), [None, None, None]) => {}
            (Self::Proper(_), _) => {
                return Err(options.error("only a common victory, such as victory=goods, has targets"));
            }
            (Self::Common(_, it), [pieces, sum, digits]) => {
                *it = Takings {
                    pieces: pieces.unwrap_or(it.pieces),
                    sum: sum.unwrap_or(it.sum),
                    digits: digits.unwrap_or(it.digits),
                };
                if *it == Takings::default() {
                    return Err(options.error("some target must be above 0"));
                }
            }
        }
        Ok(victory)
    }

    /// Its name as the reason for a result.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Proper(triumph) => {
                ["great-triumph", "greater-triumph", "greatest-triumph"][triumph as usize - 1]
            }
            Self::Common(name, _) => name,
        }
    }

    #[inline(always)]
    pub fn is_reached_by(self, takings: Takings) -> bool {
        matches!(self, Self::Common(_, it) if takings.pieces >= it.pieces && takings.sum >= it.sum && takings.digits >= it.digits)
    }

    /// A paragraph of the rules.
    pub fn describe(self) -> String {
        let triumph = match self {
            Self::Proper(triumph) => triumph,
            Self::Common(name, targets) => {
                let named = targets.all().into_iter().zip(["men", "in the sum of their numbers", "digits"]);
                let targets = named.filter(|it| it.0 > 0).map(|(target, what)| format!("{target} {what}"));
                return format!(
                    "The victory of {name} goes to the first to capture {}.",
                    joined(targets, " and ")
                );
            }
        };
        let figure = match triumph {
            Triumph::Great => "three pieces stand in a line, with numbers that rise in one",
            Triumph::Greater => {
                "four pieces stand in a line or on the corners of a 3×3 block, with numbers that show two"
            }
            Triumph::Greatest => {
                "four pieces stand in a line or on the corners of a 3×3 block, with numbers that show all"
            }
        };
        format!(
            "A triumph wins. The enemy's pyramid must be gone, and in the enemy's six ranks {figure} of the \
             arithmetic, geometric and harmonic proportions. A march must complete it (our choice)."
        )
    }
}
