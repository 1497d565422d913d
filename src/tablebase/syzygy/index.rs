//! How Syzygy's tables number positions. Squares count from a1 along the ranks.
//!
//! A file puts the pieces in an order, and in groups. The leading group is the pawns of one side, or else the first two
//! or three pieces, and the board's symmetries bring it to a corner. Like pieces make up each of the other groups.

use std::sync::LazyLock;

use anyboard_core::game::MOST_PROBED_PIECES;
use arrayvec::ArrayVec;

/// A piece's code is its place here, and [`BLACK`] more for that side.
pub const SYMBOLS: &str = " PNBRQK";
pub const BLACK: u8 = 8;
/// The bits of a square that say its file, and its rank. Flipping them mirrors the board.
const FILES: u8 = 0o07;
pub const RANKS: u8 = 0o70;
const PAWN: u8 = 1;
const KING: u8 = 6;
/// The places of three pieces, and of the kings alone.
const TRIPLES: u64 = 31_332;
const KING_PAIRS: u64 = 462;
/// The first piece's squares: below the diagonal, then on it.
const TRIANGLE: [u8; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
/// The squares below the diagonal.
const BELOW: u64 = 28;

pub type Few<T> = ArrayVec<T, MOST_PROBED_PIECES>;

/// How many pieces there are of each code, in four bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Material(u64);

impl Material {
    pub fn of(codes: impl Iterator<Item = u8>) -> Self {
        Self(codes.map(|code| 1 << (4 * (code % 16))).sum())
    }

    /// From a name such as `KQvKR`.
    pub fn named(name: &str) -> Option<Self> {
        let (white, black) =
            name.split_once('v').filter(|_| (4..=MOST_PROBED_PIECES + 1).contains(&name.len()))?;
        let code = |symbol, side| SYMBOLS.find(symbol).filter(|&code| code > 0).map(|code| code as u8 + side);
        let codes = white.chars().map(|it| code(it, 0)).chain(black.chars().map(|it| code(it, BLACK)));
        let material = Self::of(codes.collect::<Option<Vec<_>>>()?.into_iter());
        (material.count(KING) == 1 && material.count(BLACK + KING) == 1).then_some(material)
    }

    fn count(self, code: u8) -> usize {
        (self.0 >> (4 * code) & 0xf) as usize
    }

    pub fn pieces(self) -> usize {
        (0..2 * BLACK).map(|code| self.count(code)).sum()
    }

    pub fn flipped(self) -> Self {
        Self(self.0.rotate_left(32))
    }

    pub fn sides_with_pawns(self) -> usize {
        usize::from(self.count(PAWN) > 0) + usize::from(self.count(BLACK + PAWN) > 0)
    }

    fn has_unique_piece(self) -> bool {
        (PAWN..KING).any(|code| self.count(code) == 1 || self.count(BLACK + code) == 1)
    }
}

/// The numbering of one part of a file.
pub struct Numbering {
    codes: Few<u8>,
    /// The size of each group, and what its number is multiplied by.
    groups: Few<(usize, u64)>,
    sides_with_pawns: usize,
    pub positions: u64,
}

impl Numbering {
    /// `digits` says which digit of the index the leading group makes, and which the other side's pawns. With pawns,
    /// the leading one is on `file` or its mirror image.
    pub fn new(material: Material, codes: Few<u8>, digits: [u8; 2], file: u8) -> Option<Self> {
        let sides_with_pawns = material.sides_with_pawns();
        (Material::of(codes.iter().copied()) == material).then_some(())?;
        let leaders = match sides_with_pawns {
            0 => 2 + usize::from(material.has_unique_piece()),
            _ => material.count(codes[0]),
        };
        let others = codes[leaders..].chunk_by(u8::eq).map(<[_]>::len);
        let mut groups: Few<_> = [leaders].into_iter().chain(others).map(|size| (size, 0)).collect();
        let pawns: usize = groups[..sides_with_pawns].iter().map(|group| group.0).sum();
        let has_pawns_first = codes[..pawns].iter().all(|code| code % BLACK == PAWN);
        (has_pawns_first && (sides_with_pawns == 0 || codes[..leaders].iter().all(|&it| it == codes[0])))
            .then_some(())?;

        let (mut next, mut free, mut positions) = (sides_with_pawns.max(1), 64 - pawns.max(leaders), 1);
        for digit in 0..groups.len() as u8 {
            let (group, places) = if digit == digits[0] {
                let places = match (sides_with_pawns, leaders) {
                    (0, 2) => KING_PAIRS,
                    (0, _) => TRIPLES,
                    _ => places_of_leading_pawns(leaders, file, 7),
                };
                (0, places)
            } else if digit == digits[1] && sides_with_pawns == 2 {
                (1, choose(48 - leaders, groups[1].0))
            } else {
                let size = groups.get(next)?.0;
                (next, free) = (next + 1, free - size);
                (next - 1, choose(free + size, size))
            };
            groups[group].1 = positions;
            positions *= places;
        }
        Some(Self { codes, groups, sides_with_pawns, positions })
    }

    /// The file, of the first four, that the part for some pieces has. They are codes with squares.
    pub fn file_of(&self, pieces: &[(u8, u8)]) -> usize {
        let leaders = pieces.iter().filter(|piece| piece.0 == self.codes[0] && self.sides_with_pawns > 0);
        leaders.map(|piece| file(piece.1).min(7 - file(piece.1))).min().unwrap_or(0) as usize
    }

    /// The pieces must be this part's.
    pub fn index(&self, mut pieces: Few<(u8, u8)>) -> Option<u64> {
        let mut take =
            |&code: &u8| Some(pieces.swap_remove(pieces.iter().position(|piece| piece.0 == code)?).1);
        let mut squares: Few<_> = self.codes.iter().map(&mut take).collect::<Option<_>>()?;
        let leaders = self.groups[0].0;
        let first = if self.sides_with_pawns > 0 {
            index_of_pawns(&mut squares, leaders)?
        } else {
            index_of_pieces(&mut squares, leaders)?
        };
        let (mut index, mut placed) = (first * self.groups[0].1, leaders);
        for (group, &(size, factor)) in self.groups.iter().enumerate().skip(1) {
            let (earlier, later) = squares.split_at_mut(placed);
            later[..size].sort_unstable();
            let first_rank = if group < self.sides_with_pawns { 8 } else { 0 };
            for (nth, &square) in later[..size].iter().enumerate() {
                let taken = earlier.iter().filter(|&&other| other < square).count();
                index += factor * choose(usize::from(square).checked_sub(taken + first_rank)?, nth + 1);
            }
            placed += size;
        }
        Some(index)
    }
}

fn file(square: u8) -> u64 {
    (square % 8).into()
}

fn rank(square: u8) -> u64 {
    (square / 8).into()
}

fn is_diagonal(square: u8) -> bool {
    file(square) == rank(square)
}

fn choose(among: usize, count: usize) -> u64 {
    (0..count).fold(1, |ways, nth| ways * among.saturating_sub(nth) as u64 / (nth as u64 + 1))
}

fn reflect(squares: &mut [u8], reflection: impl Fn(u8) -> u8) {
    for square in squares {
        *square = reflection(*square);
    }
}

/// How many squares a pawn can have that are further from the edge, or else further ahead.
fn inner_squares(square: u8) -> Option<usize> {
    let outer = 12 * file(square).min(7 - file(square)) + 2 * rank(square).checked_sub(1)? + file(square) / 4;
    47_usize.checked_sub(outer as usize)
}

/// With the outermost on a file, behind some rank.
fn places_of_leading_pawns(count: usize, file: u8, before_rank: u8) -> u64 {
    (1..before_rank).filter_map(|rank| inner_squares(8 * rank + file)).map(|it| choose(it, count - 1)).sum()
}

fn index_of_pawns(squares: &mut [u8], leaders: usize) -> Option<u64> {
    let outermost = (0..leaders).max_by_key(|&nth| inner_squares(squares[nth]))?;
    squares.swap(0, outermost);
    if file(squares[0]) > 3 {
        reflect(squares, |square| square ^ FILES);
    }
    squares[1..leaders].sort_unstable_by_key(|&square| inner_squares(square));
    let others =
        (1..leaders).map(|nth| Some(choose(inner_squares(squares[nth])?, nth))).sum::<Option<u64>>()?;
    Some(places_of_leading_pawns(leaders, squares[0] % 8, squares[0] / 8) + others)
}

fn index_of_pieces(squares: &mut [u8], leaders: usize) -> Option<u64> {
    let flip = u8::from(file(squares[0]) > 3) * FILES + u8::from(rank(squares[0]) > 3) * RANKS;
    reflect(squares, |square| square ^ flip);
    if squares[..leaders].iter().find(|&&it| !is_diagonal(it)).is_some_and(|&it| rank(it) > file(it)) {
        reflect(squares, |square| square % 8 * 8 + square / 8);
    }
    let corner = TRIANGLE.iter().position(|&square| square == squares[0])?;
    let &[first, second, third, ..] = &squares[..leaders] else {
        return KINGS[corner][usize::from(squares[1])].map(u64::from);
    };
    // A piece skips the squares of those before it.
    let skips = [u64::from(second > first), u64::from(third > first) + u64::from(third > second)];
    let below = |square| rank(square) * (13 - rank(square)) / 2 + file(square) - 1;
    let (anywhere, aslant) = (u64::from(third) - skips[1], |square, skips| rank(square) - skips);
    Some(if !is_diagonal(first) {
        (corner as u64 * 63 + u64::from(second) - skips[0]) * 62 + anywhere
    } else if !is_diagonal(second) {
        (6 * 63 + rank(first) * BELOW + below(second)) * 62 + anywhere
    } else {
        let (earlier, pair) = ((6 * 63 + 4 * BELOW) * 62, rank(first) * 7 + aslant(second, skips[0]));
        earlier
            + if is_diagonal(third) {
                4 * 7 * BELOW + pair * 6 + aslant(third, skips[1])
            } else {
                pair * BELOW + below(third)
            }
    })
}

/// By the first king's place in the [`TRIANGLE`] and the second's square. Those with both on the diagonal come last.
static KINGS: LazyLock<[[Option<u16>; 64]; 10]> = LazyLock::new(|| {
    let (mut numbers, mut next) = ([[None; 64]; 10], 0..);
    for are_diagonal in [false, true] {
        for (numbers, first) in numbers.iter_mut().zip(TRIANGLE) {
            for (number, second) in numbers.iter_mut().zip(0..) {
                let are_apart =
                    file(first).abs_diff(file(second)).max(rank(first).abs_diff(rank(second))) > 1;
                let is_reflected = is_diagonal(first) && rank(second) > file(second);
                if are_apart && !is_reflected && (is_diagonal(first) && is_diagonal(second)) == are_diagonal {
                    *number = next.next();
                }
            }
        }
    }
    numbers
});

#[cfg(test)]
mod tests {
    use super::{Few, Material, Numbering, file, rank};

    /// Whether each index is used, by the positions whose pieces stand apart.
    fn uses_every_index(name: &str, codes: &[u8], squares: &[Vec<u8>]) -> bool {
        let numbering =
            Numbering::new(Material::named(name).unwrap(), codes.try_into().unwrap(), [0, 1], 0).unwrap();
        let mut used = vec![false; numbering.positions as usize];
        for nth in 0..squares.iter().map(Vec::len).product() {
            let square = |rest: &mut usize, squares: &Vec<u8>| {
                Some(squares[std::mem::replace(rest, *rest / squares.len()) % squares.len()])
            };
            let pieces: Few<_> = codes.iter().copied().zip(squares.iter().scan(nth, square)).collect();
            let are_apart = (1..pieces.len()).all(|nth| pieces[..nth].iter().all(|it| it.1 != pieces[nth].1));
            if are_apart && let Some(index) = numbering.index(pieces) {
                used[index as usize] = true;
            }
        }
        !used.contains(&false)
    }

    #[test]
    fn positions_fill_the_numbering() {
        let those = |keep: fn(u8) -> bool| (0..64).filter(|&square| keep(square)).collect::<Vec<u8>>();
        let (all, corner) = (those(|_| true), those(|it| file(it) < 4 && rank(it) <= file(it)));
        let edge = those(|it| file(it) == 0 && (1..7).contains(&rank(it)));
        assert!(uses_every_index("KQvK", &[6, 5, 14], &[all.clone(), all.clone(), all.clone()]));
        assert!(uses_every_index("KRRvK", &[6, 14, 4, 4], &[corner, all.clone(), all.clone(), all.clone()]));
        assert!(uses_every_index("KPvK", &[1, 6, 14], &[edge, all.clone(), all]));
    }
}
