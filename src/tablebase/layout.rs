//! Where each position of an ending lies in its table.
//!
//! The first two pieces, which are the kings, make a *pair* of cells. Of the pairs that the board's symmetries
//! turn into each other, only the least gets a *slot*. A slot holds both turns, and every place of the other pieces.

use anyboard_core::board::Cell;
use anyboard_core::game::{Figure, Seat};
use serde::{Deserialize, Serialize};

pub const MOST_PIECES: usize = 4;
const MOST_SYMMETRIES: usize = u16::BITS as usize;
const MOST_CELLS: usize = 1024;
const NOWHERE: u32 = u32::MAX;

/// A cell's number for each piece, in the plan's order. Any left over are 0.
pub type Cells = [u16; MOST_PIECES];
/// Where each cell goes.
pub type Permutation = Vec<u16>;

/// All that decides a layout. It is stored with the table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    /// Pieces that are alike come together.
    #[serde(rename = "men")]
    pub pieces: Vec<Figure>,
    /// For each piece, the cells on which it can stand.
    pub domains: Vec<Vec<u16>>,
    /// A group of symmetries of the ending, the identity first.
    pub symmetries: Vec<Permutation>,
    /// A symmetry that, with the seats exchanged, turns the ending's mirror image into it.
    pub flip: Option<Permutation>,
}

struct Slot {
    pair: [u16; 2],
    /// A set of symmetries: one for each pair that this one stands for.
    spread: u16,
}

pub struct Layout {
    pub plan: Plan,
    cells: usize,
    slots: Vec<Slot>,
    /// By pair.
    slot_numbers: Vec<u32>,
    /// By pair, the set of symmetries that turn it into one with a slot.
    reducers: Vec<u16>,
    /// For the third and fourth pieces, each cell's place in the domain.
    places: [Vec<u32>; 2],
    /// The sizes of those domains, or 1 for a piece that the ending lacks.
    extents: [u32; 2],
}

impl Plan {
    /// Whether a plan from a file can be laid out at all.
    pub(super) fn is_sound(&self) -> bool {
        let cells = self.symmetries.first().map_or(0, Vec::len);
        let are_cells =
            |list: &Vec<u16>| list.len() <= cells && list.iter().all(|&cell| usize::from(cell) < cells);
        (2..=MOST_PIECES).contains(&self.pieces.len())
            && self.pieces.iter().all(|piece| piece.seat < 2)
            && self.domains.len() == self.pieces.len()
            && self.domains.iter().all(are_cells)
            && (1..=MOST_CELLS).contains(&cells)
            && self.symmetries.len() <= MOST_SYMMETRIES
            && self.symmetries.iter().chain(&self.flip).all(|list| list.len() == cells && are_cells(list))
    }
}

impl Layout {
    pub fn new(plan: Plan) -> Self {
        let cells = plan.symmetries[0].len();
        let (mut slots, mut slot_numbers, mut reducers) =
            (Vec::new(), vec![NOWHERE; cells * cells], vec![0; cells * cells]);
        let pairs =
            plan.domains[0].iter().flat_map(|&one| plan.domains[1].iter().map(move |&other| [one, other]));
        for pair in pairs.filter(|[one, other]| one != other) {
            let images: Vec<_> =
                plan.symmetries.iter().map(|map| pair.map(|cell| map[usize::from(cell)])).collect();
            let set_of = |test: &dyn Fn(usize) -> bool| {
                (0..images.len()).filter(|&it| test(it)).map(|it| 1 << it).sum()
            };
            let (least, number) = (images.iter().min(), usize::from(pair[0]) * cells + usize::from(pair[1]));
            reducers[number] = set_of(&|symmetry| Some(&images[symmetry]) == least);
            if Some(&pair) == least {
                slot_numbers[number] = slots.len() as u32;
                slots.push(Slot {
                    pair,
                    spread: set_of(&|symmetry| !images[..symmetry].contains(&images[symmetry])),
                });
            }
        }
        let places = [2, 3].map(|piece| {
            let Some(domain) = plan.domains.get(piece) else { return vec![0; cells] };
            let mut places = vec![NOWHERE; cells];
            for (place, &cell) in (0..).zip(domain) {
                places[usize::from(cell)] = place;
            }
            places
        });
        let extents = [2, 3].map(|piece| plan.domains.get(piece).map_or(1, Vec::len) as u32);
        Self { plan, cells, slots, slot_numbers, reducers, places, extents }
    }

    pub fn pieces(&self) -> &[Figure] {
        &self.plan.pieces
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn len(&self) -> usize {
        self.slots.len() * 2 * self.extents[0] as usize * self.extents[1] as usize
    }

    #[inline]
    fn pair_number(&self, cells: Cells) -> usize {
        usize::from(cells[0]) * self.cells + usize::from(cells[1])
    }

    /// The slot of cells that need no symmetry.
    #[inline]
    pub fn slot_of(&self, cells: Cells) -> u32 {
        self.slot_numbers[self.pair_number(cells)]
    }

    pub fn pair_of(&self, slot: usize) -> [u16; 2] {
        self.slots[slot].pair
    }

    /// The index of cells that need no symmetry, and are in their domains.
    #[inline]
    pub fn stored_index(&self, cells: Cells, turn: Seat) -> u32 {
        let block = 2 * self.slot_of(cells) + turn.index() as u32;
        (block * self.extents[0] + self.places[0][usize::from(cells[2])]) * self.extents[1]
            + self.places[1][usize::from(cells[3])]
    }

    /// Missing if a piece is outside its domain.
    pub fn index(&self, cells: Cells, turn: Seat) -> Option<u32> {
        if cells.iter().any(|&cell| usize::from(cell) >= self.cells) {
            return None;
        }
        let map =
            self.plan.symmetries.get(self.reducers[self.pair_number(cells)].trailing_zeros() as usize)?;
        let mut cells = cells.map(|cell| map[usize::from(cell)]);
        for alike in self
            .pieces()
            .chunk_by(PartialEq::eq)
            .scan(0, |end, run| Some(std::mem::replace(end, *end + run.len())..*end))
        {
            cells[alike].sort_unstable();
        }
        let places = [
            self.slot_of(cells),
            self.places[0][usize::from(cells[2])],
            self.places[1][usize::from(cells[3])],
        ];
        (!places.contains(&NOWHERE)).then(|| self.stored_index(cells, turn))
    }

    /// Missing if two pieces share a cell.
    #[inline]
    pub fn position(&self, index: u32) -> Option<(Cells, Seat)> {
        let (rest, fourth) = (index / self.extents[1], index % self.extents[1]);
        let (block, third) = (rest / self.extents[0], rest % self.extents[0]);
        let [first, second] = self.slots[block as usize / 2].pair;
        let mut cells = [first, second, 0, 0];
        for (piece, place) in [(2, third), (3, fourth)].into_iter().take(self.pieces().len() - 2) {
            cells[piece] = self.plan.domains[piece][place as usize];
            if cells[..piece].contains(&cells[piece]) {
                return None;
            }
        }
        Some((cells, Seat::new(block as usize % 2)))
    }

    /// Whether pieces that are alike stand in the order in which they are looked up.
    pub fn is_in_order(&self, cells: Cells) -> bool {
        (1..self.pieces().len())
            .all(|piece| self.pieces()[piece] != self.pieces()[piece - 1] || cells[piece - 1] < cells[piece])
    }

    /// How many positions on the board stored cells stand for.
    pub fn weight(&self, cells: Cells) -> u32 {
        self.slots[self.slot_of(cells) as usize].spread.count_ones()
    }

    /// Given stored cells, and the cells `before` a move that led there: the stored positions that have a move
    /// to one of those that `cells` stand for, once for each such move. Each comes with its symmetry.
    #[inline]
    pub fn stored_origins(&self, cells: Cells, before: Cells) -> impl Iterator<Item = (Cells, &Permutation)> {
        let mut set =
            self.reducers[self.pair_number(before)] & self.slots[self.slot_of(cells) as usize].spread;
        std::iter::from_fn(move || {
            let map = self.plan.symmetries.get(set.trailing_zeros() as usize)?;
            set &= set - 1;
            Some((before.map(|cell| map[usize::from(cell)]), map))
        })
    }

    /// Each piece with its cell.
    pub fn placed(&self, cells: Cells) -> impl Iterator<Item = (Figure, Cell)> {
        self.pieces().iter().zip(cells).map(|(&piece, cell)| (piece, Cell::new(cell.into())))
    }
}
