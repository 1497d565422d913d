//! The four ways of capture, each with one given piece taking part.

use arrayvec::ArrayVec;

use super::field::{self, Cells, DIRECTIONS, Shape};
use super::piece::{Counter, Layers};
use super::state::State;

/// Twelve pieces can reach a cell, and a pyramid among them offers up to three numbers.
const MOST_OFFERS: usize = 14;

#[derive(Clone, Copy)]
pub enum Way {
    Encounter,
    /// The larger number, the sign and the smaller number.
    Ambush(u32, char, u32),
    /// A number, and the cells between.
    Assault(u32, u32),
    Siege,
}

/// A piece, or some of a pyramid's layers, that is taken.
#[derive(Clone, Copy)]
pub struct Fall {
    pub cell: usize,
    pub layers: Layers,
    /// The number that was hit. None in a siege.
    pub number: Option<u32>,
    pub way: Way,
}

pub fn ambush(one: u32, other: u32, wanted: u32) -> Option<Way> {
    let (x, y) = (one.max(other), one.min(other));
    let results =
        [(x + y == wanted, '+'), (x - y == wanted, '−'), (x * y == wanted, '×'), (y * wanted == x, '÷')];
    results.into_iter().find(|result| result.0).map(|(_, sign)| Way::Ambush(x, sign, y))
}

/// The cells on which a move might capture. No other needs the arithmetic.
pub struct Suspects {
    by_march: [Cells; 3],
    by_any_move: Cells,
}

impl Suspects {
    /// Any march to one of `marches` is suspect too.
    pub fn new(state: &State, marches: Cells) -> Self {
        let enemies = state.enemies();
        let gaps = field::members(enemies)
            .map(|cell| state.at(cell).largest_shape().gaps_in_siege(cell, state.own()));
        // A march can be made both ways. The mover may have been in its own way.
        let by_march = Shape::ALL.map(|shape| marches | shape.moves(enemies, !enemies).0);
        Self { by_march, by_any_move: gaps.fold(enemies, |all, gaps| all | gaps) }
    }

    #[inline(always)]
    pub fn for_piece(&self, state: &State, from: usize) -> Cells {
        let piece = state.at(from);
        if piece.is_pyramid() {
            !0
        } else {
            self.by_any_move | self.by_march[piece.kind()] & Shape::ALL[piece.kind()].range(from)
        }
    }
}

/// The board as one piece of the side to move finds it, where it stands or after a move that is not yet made.
pub struct Scene<'a> {
    state: &'a State,
    piece: Counter,
    cell: usize,
    friends: Cells,
    enemies: Cells,
}

impl<'a> Scene<'a> {
    /// The piece on `from`, if it stood on `to`.
    #[inline(always)]
    pub fn new(state: &'a State, from: usize, to: usize) -> Self {
        let (friends, enemies) = (state.own() & !(1 << from), state.enemies() & !(1 << to));
        Self { state, piece: state.at(from), cell: to, friends, enemies }
    }

    #[inline(always)]
    fn occupied(&self) -> Cells {
        self.friends | self.enemies | 1 << self.cell
    }

    /// Tries each number that an enemy can lose: its layers, and a complete pyramid's total.
    #[inline(always)]
    fn strike(&self, cell: usize, way: impl Fn(u32) -> Option<Way>, sink: &mut dyn FnMut(Fall)) {
        let victim = self.state.at(cell);
        let whole = victim.total().and_then(|total| Some((total, way(total)?)));
        if let Some((total, way)) = whole.filter(|(_, way)| !matches!(way, Way::Encounter)) {
            return sink(Fall { cell, layers: victim.all_layers(), number: Some(total), way });
        }
        for layer in victim.layers() {
            if let Some(way) = way(layer.number) {
                sink(Fall { cell, layers: layer.bit, number: Some(layer.number), way });
            }
        }
    }

    /// Encounter and ambush, against an enemy that the piece reaches as one shape.
    pub fn strike_by_reach(&self, target: usize, shape: Shape, sink: &mut dyn FnMut(Fall)) {
        let mut helping = ArrayVec::<u32, MOST_OFFERS>::new();
        for theirs in Shape::ALL {
            for friend in field::members(theirs.range(target) & self.friends & self.state.moving_as(theirs)) {
                if theirs.is_clear(friend, target, self.occupied()) {
                    helping.extend(self.state.at(friend).offers(Some(theirs)));
                }
            }
        }
        let own: ArrayVec<u32, 3> = self.piece.offers(Some(shape)).collect();
        let way = |wanted: u32| {
            let with_help = |&own: &u32| helping.iter().find_map(|&other| ambush(own, other, wanted));
            own.iter().find_map(with_help).or_else(|| own.contains(&wanted).then_some(Way::Encounter))
        };
        self.strike(target, way, sink);
    }

    /// Whether the piece may march onto an enemy that it reaches as one shape.
    pub fn may_enter(&self, target: usize, shape: Shape) -> bool {
        let mut hit = 0;
        self.strike_by_reach(target, shape, &mut |fall| hit |= fall.layers);
        hit == self.state.at(target).all_layers()
    }

    #[cold]
    fn assault(&self, sink: &mut dyn FnMut(Fall)) {
        for (files, ranks) in DIRECTIONS {
            let line = (1..).map_while(|steps| field::offset(self.cell, (files * steps, ranks * steps)));
            let first = (0..).zip(line).find(|&(_, cell)| field::has(self.occupied(), cell));
            if let Some((between @ 2.., target)) = first.filter(|&(_, cell)| field::has(self.enemies, cell)) {
                let way = |wanted| self.piece.offers(None).find(|own| own * between == wanted);
                self.strike(target, |wanted| Some(Way::Assault(way(wanted)?, between)), sink);
            }
        }
    }

    /// All that falls from a distance, now that the piece has come from `from`. A layer may be reported twice.
    #[inline(always)]
    pub fn falls(&self, from: usize, has_assault: bool, sink: &mut dyn FnMut(Fall)) {
        let (near, has_marched) =
            (Shape::within_siege(self.cell) & self.enemies, || Shape::of_march(from, self.cell).is_some());
        if near != 0 {
            for shape in Shape::ALL.into_iter().filter(|&shape| field::has(self.state.moving_as(shape), from))
            {
                for target in field::members(shape.range(self.cell) & near) {
                    if has_marched() && shape.is_clear(self.cell, target, self.occupied()) {
                        self.strike_by_reach(target, shape, sink);
                    }
                }
            }
        }
        if has_assault && has_marched() {
            self.assault(sink);
        }
        for cell in field::members(near) {
            let victim = self.state.at(cell);
            let wall = victim.largest_shape().siege(cell, self.friends | 1 << self.cell, self.occupied());
            if wall.is_some_and(|wall| field::has(wall, self.cell)) {
                sink(Fall { cell, layers: victim.all_layers(), number: None, way: Way::Siege });
            }
        }
    }
}
