//! A game as the general net sees it: what its pieces can do and where its cells lie, with no name or number of either.
//!
//! The shipped net has a weight for each trait by its place in these lists, so a change to one needs a new training.

use super::bearing::{BEARINGS, direction};
use super::terms::{Columns, Family, Lines, Terms};

pub const GAME_TRAITS: usize = 32;
pub const KIND_TRAITS: usize = 24;
/// A line may stand for two kinds.
pub const LINE_TRAITS: usize = 2 * KIND_TRAITS;
pub const TERM_TRAITS: usize = 24;
/// No trait goes further from 0, so that a game unlike any in the training gets rows like those of the nearest.
const TRAIT_LIMIT: f64 = 2.5;

pub struct Profile {
    pub game: [f32; GAME_TRAITS],
    pub kinds: Vec<KindProfile>,
    /// By piece and cell.
    pub cells: Vec<[f32; TERM_TRAITS]>,
    /// By bearing, in the steps of a chess king. Missing where the board has no such bearing.
    pub distances: [Option<u8>; BEARINGS],
    /// The mean number of a cell's neighbours.
    pub neighbours: f64,
}

pub struct KindProfile {
    pub traits: [f32; KIND_TRAITS],
    pub role: Role,
    pub worth: f64,
    /// The cells that it expects to attack, and the most that it can.
    pub power: f64,
    pub widest: usize,
    pub is_held: bool,
    /// By bearing, how it bears on a king: its own, and then the enemy's.
    pub bearings: [Vec<[f64; 3]>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    King,
    Pawn,
    Other,
}

/// The terms of one line of a family that can occur in the game.
pub struct Line {
    pub family: Family,
    pub traits: [f32; LINE_TRAITS],
    pub terms: Vec<(usize, [f32; TERM_TRAITS])>,
}

/// Some numbers as a list of traits, whose other places are 0.
pub fn traits<const N: usize>(numbers: &[f64]) -> [f32; N] {
    let mut all = [0.0; N];
    for (own, number) in all[..numbers.len()].iter_mut().zip(numbers) {
        *own = number.clamp(-TRAIT_LIMIT, TRAIT_LIMIT) as f32;
    }
    all
}

/// The logarithm of a ratio, which is finite even for nothing.
pub fn log_ratio(number: f64, usual: f64) -> f64 {
    libm::log((number / usual).max(0.01))
}

/// 1 in one of so many places. The last takes all the greater numbers.
pub fn one_hot(number: usize, places: usize) -> impl Iterator<Item = f64> {
    (0..places).map(move |place| f64::from(place == number.min(places - 1)))
}

impl Profile {
    pub fn lines(&self, terms: &Terms) -> Vec<Line> {
        let line = |family: Family, line: usize| {
            let columns = terms.columns(family);
            let term = |it| Some((terms.term(family, line, it), self.term(family, line, [it, columns])?));
            let terms: Vec<_> = (0..columns).filter_map(term).collect();
            (!terms.is_empty()).then(|| Line { family, traits: self.line(family, line), terms })
        };
        let of_family = |&family: &Family| (0..terms.lines(family)).filter_map(move |it| line(family, it));
        Family::ALL.iter().flat_map(of_family).collect()
    }

    /// The attacker and the victim of a line of pairs.
    fn pair(&self, line: usize) -> [&KindProfile; 2] {
        let any_pawn = || self.kinds.iter().find(|kind| kind.role == Role::Pawn).unwrap_or(&self.kinds[0]);
        [
            self.kinds.get(line / self.kinds.len()).unwrap_or_else(any_pawn),
            &self.kinds[line % self.kinds.len()],
        ]
    }

    fn line(&self, family: Family, line: usize) -> [f32; LINE_TRAITS] {
        let mut all = [[0.0; KIND_TRAITS]; 2];
        match family.shape().0 {
            Lines::Kinds | Lines::Figures => all[0] = self.kinds[line % self.kinds.len()].traits,
            Lines::Pairs => all = self.pair(line).map(|kind| kind.traits),
            Lines::Fixed(_) => all[0][line] = 2.0,
        }
        std::array::from_fn(|index| all.as_flattened()[index])
    }

    /// Nothing for a term that the net leaves as it is.
    fn term(&self, family: Family, line: usize, [column, columns]: [usize; 2]) -> Option<[f32; TERM_TRAITS]> {
        let (kind, count) = (&self.kinds[line % self.kinds.len()], column as f64);
        let occurs = match family {
            Family::Home | Family::Siege | Family::Threat => kind.role != Role::King,
            Family::Mobility => kind.role == Role::Other && column <= kind.widest,
            Family::Post | Family::Loose | Family::Assault | Family::Check => kind.role == Role::Other,
            Family::DropCheck => kind.is_held,
            // Games differ in how many kinds they have none of.
            Family::Held | Family::FoeHeld => kind.is_held && column > 0,
            Family::Winning | Family::Holding => kind.role != Role::King && column > 0,
            _ => true,
        };
        occurs.then_some(())?;
        let mut numbers = Vec::with_capacity(TERM_TRAITS);
        match family.shape().1 {
            Columns::Cells => return Some(self.cells[line * columns + column]),
            Columns::Bearings => {
                let (distance, [aside, ahead]) = (self.distances[column]?, direction(column));
                numbers.extend([f64::from(distance) / 3.0 - 1.0, aside, aside.abs(), ahead, ahead.abs()]);
                numbers.extend(kind.bearings[usize::from(family == Family::Siege)][column]);
                numbers.extend(one_hot(distance.into(), 6));
                let nearness = 2.0 / f64::from(distance.max(1));
                numbers.extend([aside, aside.abs(), ahead, ahead.abs()].map(|it| it * nearness));
            }
            Columns::Count(_) => {
                let usual = if family == Family::Mobility { kind.power } else { self.neighbours / 2.0 };
                numbers.extend([count / 6.0, count.sqrt() / 2.0, log_ratio(count + 1.0, usual + 1.0)]);
                numbers.extend([
                    count / usual.max(1.0) / 2.0,
                    f64::from(column % 2 == 1 && family == Family::Aim),
                ]);
                numbers.extend(one_hot(column, 12));
            }
            Columns::Flags(flags) => {
                numbers.extend((0..flags).map(|flag| 2.0 * f64::from(column >> flag & 1 == 1) - 1.0));
                if family == Family::Threat {
                    let [attacker, victim] = self.pair(line);
                    let gain = log_ratio(victim.worth, attacker.worth);
                    numbers.extend([
                        gain,
                        (5.0 * gain).clamp(-1.0, 1.0),
                        std::ptr::eq(attacker, victim).into(),
                    ]);
                }
            }
        }
        Some(traits(&numbers))
    }
}
