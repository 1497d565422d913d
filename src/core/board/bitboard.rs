//! Sets of cells, in as few words as the board needs.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Cell;
use crate::cpu::{Isa, in_register};

/// For each bit of a word: that word in the middle of a row, with the words below and above it.
type Windows = [[u64; 16]; 64];
const MIDDLE: usize = 7;
static SINGLES: Windows = windows(false);
static BELOWS: Windows = windows(true);

const fn windows(below: bool) -> Windows {
    let mut table = [[0; 16]; 64];
    let mut entry = 0;
    while entry < 64 * MIDDLE {
        let bit = entry % 64;
        table[bit][entry / 64] = if below { u64::MAX } else { 0 };
        table[bit][MIDDLE] = (1 << bit) - below as u64;
        entry += 1;
    }
    table
}

/// A set of up to `64 * W` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bitboard<const W: usize>([u64; W]);

// Not `inline(always)`: that would copy each loop into its callers before it is unrolled, which takes minutes.
impl<const W: usize> Bitboard<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const ALL: Self = Self([u64::MAX; W]);

    #[inline]
    pub fn single(cell: Cell) -> Self {
        if W == 1 { Self([1 << (cell.index() % 64); W]) } else { Self::window(&SINGLES, cell) }
    }

    /// The words of a row of `table` that put its middle word where the cell's is.
    #[inline]
    fn window(table: &Windows, cell: Cell) -> Self {
        let row = &table[cell.index() % 64][MIDDLE - cell.index() / 64 % 8..];
        let mut words = [0; W];
        words.copy_from_slice(&row[..W]);
        Self(words)
    }

    /// Every cell with a lower number than `cell`.
    #[inline]
    pub fn below(cell: Cell) -> Self {
        if W == 1 { Self::single(cell).minus_one() } else { Self::window(&BELOWS, cell) }
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.0[cell.place::<W>() / 64] >> (cell.index() % 64) & 1 != 0
    }

    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        self.0[if W.is_power_of_two() { index % W } else { index }]
    }

    #[inline]
    pub fn any(self) -> bool {
        let mut union = 0;
        for i in 0..W {
            union |= self.0[i];
        }
        union != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !self.any()
    }

    /// Word by word, since a vector load would wait for words that were just stored one by one.
    #[inline]
    pub fn is_all(self) -> bool {
        let mut common = u64::MAX;
        for i in 0..W {
            common &= if W == 1 { self.0[i] } else { in_register(self.0[i]) };
        }
        common == u64::MAX
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self & other).any()
    }

    #[inline]
    pub fn count(self) -> u32 {
        let mut count = 0;
        for i in 0..W {
            count += if W == 1 { self.0[i] } else { in_register(self.0[i]) }.count_ones();
        }
        count
    }

    /// Needs no instruction that counts bits.
    #[inline]
    pub fn is_single(self) -> bool {
        self.any() && !self.meets(self.minus_one())
    }

    #[inline]
    pub fn without(self, cell: Cell) -> Self {
        self & !Self::single(cell)
    }

    #[inline]
    pub fn with(self, cell: Cell) -> Self {
        self | Self::single(cell)
    }

    #[inline]
    pub fn first(self) -> Option<Cell> {
        self.into_iter().next()
    }

    /// With `by` added to each cell's index. It must be 1 to 63, either way.
    #[inline(always)]
    pub fn shifted(self, by: i32) -> Self {
        let (word, bits) = (|at: usize| self.0.get(at).copied().unwrap_or(0), by.unsigned_abs());
        let mut words = [0; W];
        for (at, shifted) in words.iter_mut().enumerate() {
            *shifted = if by > 0 {
                word(at) << bits | word(at.wrapping_sub(1)) >> (64 - bits)
            } else {
                word(at) >> bits | word(at + 1) << (64 - bits)
            };
        }
        Self(words)
    }

    /// The cells below `half` and those above it change places.
    #[inline(always)]
    pub fn halves_swapped(self, half: Cell) -> Self {
        let (low, (words, bits)) = (self & Self::below(half), (half.index() / 64, half.index() % 64));
        let word = |set: &Self, at: usize| u128::from(set.0.get(at).copied().unwrap_or(0));
        Self(std::array::from_fn(|at| {
            let rising = word(&low, at.wrapping_sub(words)) << 64 | word(&low, at.wrapping_sub(words + 1));
            let falling = word(&self, at + words + 1) << 64 | word(&self, at + words);
            (rising << bits >> 64 | falling >> bits) as u64
        }))
    }

    /// The set as one long number, less one.
    #[inline]
    fn minus_one(mut self) -> Self {
        let mut borrow = true;
        for i in 0..W {
            (self.0[i], borrow) = self.0[i].overflowing_sub(u64::from(borrow));
        }
        self
    }

    /// The set's lowest cell and all cells below it; every cell if the set is empty.
    #[inline]
    pub fn up_to_first(self) -> Self {
        self ^ self.minus_one()
    }

    /// The set's highest cell and all cells above it; every cell if the set is empty.
    #[inline]
    pub fn down_to_last(mut self) -> Self {
        let mut open = u64::MAX;
        for i in (0..W).rev() {
            let word = self.0[i];
            self.0[i] = open & (u64::MAX << (word | 1).ilog2());
            open &= u64::from(word == 0).wrapping_neg();
        }
        self
    }

    /// One bit for each cell of `mask`, in order, saying whether the set has it.
    #[inline(always)]
    pub fn extract(self, mask: Self, isa: Isa) -> usize {
        let mut packed = isa.extract(self.0[W - 1], mask.0[W - 1]);
        for i in (0..W - 1).rev() {
            packed = packed << (mask.0[i].count_ones() % 64) | isa.extract(self.0[i], mask.0[i]);
        }
        packed as usize
    }

    /// The cells of the set whose bits are on in `packed`: the reverse of [`Self::extract`].
    #[inline(always)]
    pub fn deposit(mut self, mut packed: u64, isa: Isa) -> Self {
        for i in 0..W {
            let mask = self.0[i];
            self.0[i] = isa.deposit(packed, mask);
            packed >>= mask.count_ones() % 64;
        }
        self
    }

    /// The sum of the products of the words, as in a magic multiplication.
    #[inline(always)]
    pub fn times(self, factors: Self) -> u64 {
        let mut sum = 0_u64;
        for i in 0..W {
            let word = if W == 1 { self.0[i] } else { in_register(self.0[i]) };
            sum = sum.wrapping_add(word.wrapping_mul(factors.0[i]));
        }
        sum
    }

    /// The subsets, in the order of their [`Self::extract`] under this mask.
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        // Counting down in the complement counts up in the subset.
        std::iter::successors(Some(self), move |rest| rest.any().then(|| rest.minus_one() & self))
            .map(move |rest| rest ^ self)
    }
}

impl Bitboard<1> {
    #[inline]
    pub fn of_word(word: u64) -> Self {
        Self([word])
    }
}

impl<const W: usize> From<[u64; W]> for Bitboard<W> {
    fn from(words: [u64; W]) -> Self {
        Self(words)
    }
}

impl<const W: usize> Default for Bitboard<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

macro_rules! word_by_word {
    ($Operator:ident $operator:ident $Assign:ident $assign:ident) => {
        impl<const W: usize> $Assign for Bitboard<W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                for i in 0..W {
                    self.0[i].$assign(other.0[i]);
                }
            }
        }

        impl<const W: usize> $Operator for Bitboard<W> {
            type Output = Self;

            #[inline]
            fn $operator(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

word_by_word!(BitAnd bitand BitAndAssign bitand_assign);
word_by_word!(BitOr bitor BitOrAssign bitor_assign);
word_by_word!(BitXor bitxor BitXorAssign bitxor_assign);

impl<const W: usize> Not for Bitboard<W> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl<const W: usize> FromIterator<Cell> for Bitboard<W> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const W: usize> IntoIterator for Bitboard<W> {
    type Item = Cell;
    type IntoIter = Cells<W>;

    #[inline]
    fn into_iter(self) -> Cells<W> {
        let mut later = 0;
        for i in 1..if W > 2 { W } else { 0 } {
            later |= u32::from(in_register(self.0[i]) != 0) << i;
        }
        Cells { words: self.0, word: self.0[0], first: 0, later }
    }
}

/// The cells of a set, lowest first.
pub struct Cells<const W: usize> {
    words: [u64; W],
    /// In more than two words: what is left of the one in use, the number of its first cell, and a bit for each later
    /// one that has any.
    word: u64,
    first: usize,
    later: u32,
}

impl<const W: usize> Iterator for Cells<W> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if W <= 2 {
            // As one number, there is no change of word to mispredict.
            let high = if W == 2 { in_register(self.words[W - 1]) } else { 0 };
            let set = u128::from(high) << 64 | u128::from(self.words[0]);
            if set == 0 {
                return None;
            }
            let rest = set & (set - 1);
            (self.words[W - 1], self.words[0]) = ((rest >> 64) as u64, rest as u64);
            return Some(Cell::new(
                if W == 1 { (set as u64).trailing_zeros() } else { set.trailing_zeros() } as usize,
            ));
        }
        if self.word == 0 {
            let next = std::num::NonZero::new(self.later)?.trailing_zeros() as usize;
            (self.word, self.first, self.later) =
                (self.words[next], 64 * next, self.later & (self.later - 1));
        }
        let cell = Cell::new(self.first + self.word.trailing_zeros() as usize);
        self.word &= self.word - 1;
        Some(cell)
    }
}

#[cfg(test)]
mod tests {
    use super::{Bitboard, Cell};
    use crate::cpu::Cpu;

    fn agrees_with_lists<const W: usize>() {
        let mut random = fastrand::Rng::with_seed(W as u64);
        let those = |keep: &dyn Fn(Cell) -> bool| -> Bitboard<W> {
            (0..64 * W).map(Cell::new).filter(|&cell| keep(cell)).collect()
        };
        for _ in 0..500 {
            let mut cells: Vec<_> =
                (0..random.usize(..6)).map(|_| Cell::new(random.usize(..64 * W))).collect();
            cells.sort();
            cells.dedup();
            let set: Bitboard<W> = cells.iter().copied().collect();
            assert_eq!(set.into_iter().collect::<Vec<_>>(), cells);
            assert_eq!(set.count() as usize, cells.len());
            assert_eq!(set.up_to_first(), those(&|cell| cells.first().is_none_or(|&first| cell <= first)));
            assert_eq!(set.down_to_last(), those(&|cell| cells.last().is_none_or(|&last| cell >= last)));
            let by = random.i32(1..64) * if random.bool() { 1 } else { -1 };
            let is_moved_to =
                |to: Cell| cells.iter().any(|from| from.index() as i32 + by == to.index() as i32);
            assert_eq!(set.shifted(by), those(&is_moved_to));
            let half = random.usize(1..=32 * W);
            let both = those(&|cell| set.has(cell) && cell.index() < 2 * half);
            let twins = both.into_iter().map(|cell| Cell::new((cell.index() + half) % (2 * half)));
            assert_eq!(both.halves_swapped(Cell::new(half)), twins.collect());
            let indices = set.subsets().map(|subset| Cpu::best().run(|isa| subset.extract(set, isa)));
            assert!(indices.eq(0..1 << cells.len()));
            let spread = (0..1 << cells.len()).map(|packed| Cpu::best().run(|isa| set.deposit(packed, isa)));
            assert!(spread.eq(set.subsets()));
        }
    }

    #[test]
    fn every_width_agrees_with_lists() {
        agrees_with_lists::<1>();
        agrees_with_lists::<2>();
        agrees_with_lists::<3>();
        agrees_with_lists::<6>();
    }
}
