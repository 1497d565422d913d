//! Where the pieces stand, and how a move and its captures change that.

use anyboard_core::game::{Move, Seat};

use super::capture::{Fall, Scene};
use super::field::{self, Cells, SIZE, Shape};
use super::piece::{Counter, Layers};
use crate::kit::{Snapshot, scramble};

pub fn encode(from: usize, to: usize) -> Move {
    Move((from | to << 7) as u32)
}

#[inline(always)]
pub fn decode(mv: Move) -> (usize, usize) {
    (mv.0 as usize % SIZE, (mv.0 >> 7) as usize % SIZE)
}

/// All that a side has ever captured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Takings {
    pub pieces: u32,
    pub sum: u32,
    pub digits: u32,
}

impl Takings {
    fn add(&mut self, number: u32) {
        *self = Self {
            pieces: self.pieces + 1,
            sum: self.sum + number,
            digits: self.digits + number.ilog10() + 1,
        };
    }

    pub fn all(self) -> [u32; 3] {
        [self.pieces, self.sum, self.digits]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    /// Meaningful on occupied cells only.
    counters: [Counter; SIZE],
    sides: [Cells; 2],
    /// The pieces that move as each shape. A pyramid is in as many as it has shapes.
    shapes: [Cells; 3],
    pub pyramids: Cells,
    pieces_key: u64,
    pub takings: [Takings; 2],
    pub quiet_plies: u32,
    pub round: u32,
    pub turn: Seat,
    /// Whether the side that has just moved has reached its victory.
    pub is_won: bool,
}

impl Snapshot for State {
    #[inline(always)]
    fn mark(&self) -> Option<u64> {
        Some(self.board_key())
    }
}

impl State {
    pub fn empty() -> Self {
        Self {
            counters: [Counter::default(); _],
            sides: [0; _],
            shapes: [0; _],
            pyramids: 0,
            pieces_key: 0,
            takings: Default::default(),
            quiet_plies: 0,
            round: 1,
            turn: Seat::new(0),
            is_won: false,
        }
    }

    /// A key of the pieces and the turn.
    #[inline(always)]
    pub fn board_key(&self) -> u64 {
        self.pieces_key ^ scramble(1 << 40) & (self.turn.index() as u64).wrapping_neg()
    }

    #[inline(always)]
    pub fn of(&self, seat: Seat) -> Cells {
        self.sides[seat.index() % 2]
    }

    #[inline(always)]
    pub fn own(&self) -> Cells {
        self.of(self.turn)
    }

    #[inline(always)]
    pub fn enemies(&self) -> Cells {
        self.of(self.turn.opponent())
    }

    #[inline(always)]
    pub fn occupied(&self) -> Cells {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub fn moving_as(&self, shape: Shape) -> Cells {
        self.shapes[shape as usize]
    }

    /// The piece on an occupied cell.
    #[inline(always)]
    pub fn at(&self, cell: usize) -> Counter {
        self.counters[cell % SIZE]
    }

    pub fn get(&self, cell: usize) -> Option<Counter> {
        field::has(self.occupied(), cell).then(|| self.at(cell))
    }

    #[inline(always)]
    pub fn put(&mut self, cell: usize, piece: Counter) {
        self.counters[cell % SIZE] = piece;
        self.sides[piece.seat().index() % 2] |= 1 << cell;
        self.pyramids |= Cells::from(piece.is_pyramid()) << cell;
        piece.layers().for_each(|layer| self.shapes[layer.shape as usize] |= 1 << cell);
        self.pieces_key ^= scramble(piece.bits() << 7 | cell as u64);
    }

    #[inline(always)]
    fn lift(&mut self, cell: usize) -> Counter {
        for set in self.sides.iter_mut().chain(&mut self.shapes).chain([&mut self.pyramids]) {
            *set &= !(1 << cell);
        }
        self.pieces_key ^= scramble(self.at(cell).bits() << 7 | cell as u64);
        self.at(cell)
    }

    /// Where the mover's piece on a cell can go.
    #[inline(always)]
    pub fn targets(&self, from: usize) -> Cells {
        let (empty, mut targets) = (!self.occupied(), 0);
        for shape in Shape::ALL {
            if field::has(self.moving_as(shape), from) {
                let (reach, flights) = shape.moves(1 << from, empty);
                targets |= reach & empty | flights;
                for enemy in field::members(reach & self.enemies()) {
                    targets |= Cells::from(Scene::new(self, from, from).may_enter(enemy, shape)) << enemy;
                }
            }
        }
        targets
    }

    /// All that a legal move takes: by entering, and then from a distance. A layer may be reported twice.
    #[inline(always)]
    pub fn falls(&self, from: usize, to: usize, has_assault: bool, sink: &mut dyn FnMut(Fall)) {
        if field::has(self.enemies(), to)
            && let Some(shape) = Shape::of_march(from, to)
        {
            Scene::new(self, from, from).strike_by_reach(to, shape, sink);
        }
        Scene::new(self, from, to).falls(from, has_assault, sink);
    }

    /// The plain pieces that a legal move takes, and the layers that it takes of the enemy's pyramid.
    #[inline(always)]
    pub fn haul(&self, from: usize, to: usize, has_assault: bool) -> (Cells, Layers) {
        let (mut pieces, mut layers) = (0, 0);
        self.falls(from, to, has_assault, &mut |fall| {
            if field::has(self.pyramids, fall.cell) {
                layers |= fall.layers;
            } else {
                pieces |= 1 << fall.cell;
            }
        });
        (pieces, layers)
    }

    /// Makes a move, but leaves the turn with the mover.
    #[inline(always)]
    pub fn shift(&mut self, from: usize, to: usize, has_assault: bool) {
        let (pieces, layers) = self.haul(from, to, has_assault);
        let mover = self.lift(from);
        self.quiet_plies += 1;
        if pieces == 0 && layers == 0 { self.put(to, mover) } else { self.capture(pieces, layers, to, mover) }
    }

    fn capture(&mut self, pieces: Cells, layers: Layers, to: usize, mover: Counter) {
        let (before, side) = (*self, self.turn.index() % 2);
        self.quiet_plies = 0;
        for cell in field::members(self.pyramids & self.enemies()).filter(|_| layers != 0) {
            let pyramid = self.lift(cell);
            let fallen = pyramid.layers().filter(|layer| layer.bit & layers != 0);
            fallen.for_each(|layer| self.takings[side].add(layer.number));
            if pyramid.all_layers() != layers {
                self.put(cell, Counter::pyramid(pyramid.seat(), pyramid.all_layers() ^ layers));
            }
        }
        for cell in field::members(pieces) {
            let number = self.lift(cell).number();
            self.takings[side].add(number);
        }
        self.put(to, mover);
        // From the captor's left along its back rank is upwards from a1, or downwards from h16.
        for prisoner in field::members(pieces).map(|cell| before.at(cell).turned()) {
            let empty = !self.occupied();
            self.put(if side == 0 { empty.trailing_zeros() } else { empty.ilog2() } as usize, prisoner);
        }
    }
}
