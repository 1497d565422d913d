//! One piece's moves or unmoves, as sets of cells that a few other pieces shadow.

use anyboard_core::board::Cell;
use anyboard_core::game::{Figure, Movement, Reach};

/// The sets of a cell and a word of other cells.
#[derive(Clone, Copy, Default)]
struct Sets {
    /// Those that it is linked to if nothing is in the way.
    clear: u64,
    /// Those for which only the game can say what a piece in the way does.
    knotty: u64,
}

pub struct Pattern<'a> {
    movement: &'a dyn Movement,
    piece: Figure,
    reach: Reach,
    is_backward: bool,
    cells: usize,
    words: usize,
    sets: Vec<Sets>,
    /// By cell, another piece's cell and word: the links on which that piece stands, or at whose end.
    shadows: Vec<u64>,
}

impl<'a> Pattern<'a> {
    /// The ways from the cells of a domain that `is_kept` lets through. Backward, they are found by their ends.
    pub fn new(
        movement: &'a dyn Movement,
        (piece, reach): (Figure, Reach),
        (domain, cells): (&[u16], usize),
        is_backward: bool,
        is_kept: &dyn Fn(Cell, Cell) -> bool,
    ) -> Self {
        let words = cells.div_ceil(64);
        let (mut sets, mut shadows) = (vec![Sets::default(); cells * words], vec![0; cells * cells * words]);
        for from in domain.iter().map(|&cell| Cell::new(cell.into())) {
            for way in movement.ways(piece, reach, from).into_iter().filter(|way| is_kept(from, way.to)) {
                let (own, other) =
                    if is_backward { (way.to.index(), from.index()) } else { (from.index(), way.to.index()) };
                let (word, bit) = (other / 64, 1 << (other % 64));
                let sets = &mut sets[own * words + word];
                sets.clear |= if movement.is_open(piece, reach, from, way.to, &[]) { bit } else { 0 };
                sets.knotty |= if movement.is_simple(piece, reach, from, way.to) { 0 } else { bit };
                for watched in way.watched {
                    shadows[(own * cells + watched.index()) * words + word] |= bit;
                }
            }
        }
        Self { movement, piece, reach, is_backward, cells, words, sets, shadows }
    }

    #[cold]
    fn ask(&self, own: u16, other: u16, pieces: &[u16]) -> bool {
        let [own, other] = [own, other].map(|cell| Cell::new(cell.into()));
        let (from, to) = if self.is_backward { (other, own) } else { (own, other) };
        let pieces: arrayvec::ArrayVec<_, 4> = pieces.iter().map(|&cell| Cell::new(cell.into())).collect();
        self.movement.is_open(self.piece, self.reach, from, to, &pieces)
    }

    /// One word of the cells that are linked to `own`, among `wanted`, with pieces on some cells.
    #[inline(always)]
    fn word(&self, own: u16, word: usize, wanted: u64, pieces: &[u16]) -> u64 {
        let sets = self.sets[usize::from(own) * self.words + word];
        if (sets.clear | sets.knotty) & wanted == 0 {
            return 0;
        }
        let shadows = &self.shadows[usize::from(own) * self.cells * self.words + word..];
        let shadow = pieces.iter().fold(0, |shadow, &cell| shadow | shadows[usize::from(cell) * self.words]);
        let (mut linked, mut doubtful) = (sets.clear & !shadow & wanted, sets.knotty & shadow & wanted);
        while doubtful != 0 {
            let bit = doubtful.trailing_zeros();
            linked |= u64::from(self.ask(own, 64 * word as u16 + bit as u16, pieces)) << bit;
            doubtful &= doubtful - 1;
        }
        linked
    }

    /// A piece on either end of the link makes no difference.
    #[inline(always)]
    pub fn links(&self, own: u16, other: u16, pieces: &[u16]) -> bool {
        self.word(own, usize::from(other / 64), 1 << (other % 64), pieces) != 0
    }

    /// Whether the cells are linked on some board.
    #[inline(always)]
    pub fn may_link(&self, own: u16, other: u16) -> bool {
        let sets = self.sets[usize::from(own) * self.words + usize::from(other / 64)];
        (sets.clear | sets.knotty) >> (other % 64) & 1 != 0
    }

    #[inline(always)]
    fn empty_links(&self, own: u16, word: usize, pieces: &[u16]) -> u64 {
        let taken = pieces
            .iter()
            .fold(0, |taken, &cell| taken | u64::from(usize::from(cell / 64) == word) << (cell % 64));
        self.word(own, word, !taken, pieces)
    }

    /// Visits the empty cells that are linked to `own`.
    #[inline(always)]
    pub fn for_each(&self, own: u16, pieces: &[u16], mut visit: impl FnMut(u16)) {
        for word in 0..self.words {
            let mut linked = self.empty_links(own, word, pieces);
            while linked != 0 {
                visit(64 * word as u16 + linked.trailing_zeros() as u16);
                linked &= linked - 1;
            }
        }
    }

    #[inline(always)]
    pub fn count(&self, own: u16, pieces: &[u16]) -> u32 {
        (0..self.words).map(|word| self.empty_links(own, word, pieces).count_ones()).sum()
    }
}
