//! Through which cells a piece reaches a given cell: the source of checks, pins and exchanges.

use std::sync::Arc;

use anyboard_core::board::{Bitboard, ByCell, Cell};
use anyboard_definition::Hop;

use super::paths::{Paths, Track};

/// The gates before a cell on one track.
#[derive(Debug)]
struct Way<const W: usize> {
    /// The gates of one cell.
    narrow: Bitboard<W>,
    /// The others.
    wide: Box<[Bitboard<W>]>,
    /// For a hopper, the cells on which the one piece that it passes may stand.
    screen: Bitboard<W>,
}

impl<const W: usize> Way<W> {
    fn new(track: &Track<W>, to: Cell) -> Option<Self> {
        let gates = &track.gates[..track.gates.iter().position(|&gate| (gate & track.stops).has(to))?];
        let narrow =
            gates.iter().filter(|gate| gate.count() == 1).fold(Bitboard::EMPTY, |all, &gate| all | gate);
        let screen = match track.hop {
            None => Bitboard::EMPTY,
            Some(Hop::Cannon) => narrow,
            Some(Hop::Grasshopper) => *gates.last()?,
        };
        Some(Self { narrow, wide: gates.iter().copied().filter(|gate| gate.count() > 1).collect(), screen })
    }

    fn cells(&self) -> Bitboard<W> {
        self.wide.iter().fold(self.narrow, |all, &gate| all | gate)
    }

    fn shut_wide_gates(&self, occupied: Bitboard<W>) -> impl Iterator<Item = Bitboard<W>> {
        self.wide.iter().copied().filter(move |gate| !gate.meets(!occupied))
    }

    /// The cells of its one shut gate, if it has just one.
    fn lone_gate(&self, occupied: Bitboard<W>) -> Bitboard<W> {
        let (narrow, mut wide) = (self.narrow & occupied, self.shut_wide_gates(occupied));
        match wide.next() {
            None if narrow.is_single() => narrow,
            Some(gate) if narrow.is_empty() && wide.next().is_none() => gate,
            _ => Bitboard::EMPTY,
        }
    }

    #[inline]
    fn is_open(&self, occupied: Bitboard<W>) -> bool {
        if self.screen.any() {
            return self.screen.meets(occupied) && (self.narrow & occupied).is_single();
        }
        !self.narrow.meets(occupied) && self.shut_wide_gates(occupied).next().is_none()
    }

    /// The cells that are the last empty one of their gate.
    fn last_gaps(&self, occupied: Bitboard<W>) -> Bitboard<W> {
        let gaps = self.wide.iter().map(|&gate| gate & !occupied);
        gaps.filter(|gap| gap.is_single()).fold(self.narrow, |all, gap| all | gap)
    }
}

/// How a piece gets from one cell to another. Only the plain case is inlined.
#[derive(Debug, Default)]
pub struct Route<const W: usize> {
    /// Every cell on the way.
    pub cells: Bitboard<W>,
    /// Empty if any piece on `cells` blocks. Otherwise the ways of a snake or a hopper, or both round a ring.
    tangle: Box<[Way<W>]>,
}

impl<const W: usize> Route<W> {
    fn new(paths: &Paths<W>, to: Cell) -> Self {
        let ways: Vec<_> = paths
            .tracks()
            .filter(|track| track.stops.has(to))
            .filter_map(|track| Way::new(track, to))
            .collect();
        if ways.iter().any(|way| way.cells().is_empty()) {
            return Self::default();
        }
        let cells = ways.iter().fold(Bitboard::EMPTY, |cells, way| cells | way.cells());
        let is_simple = ways.iter().all(|way| way.narrow == cells && way.screen.is_empty());
        Self { cells, tangle: if is_simple { Box::default() } else { ways.into() } }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.tangle.iter().map(|way| size_of_val(way) + size_of_val(&*way.wide)).sum::<usize>()
    }

    #[inline(always)]
    pub fn is_open(&self, occupied: Bitboard<W>) -> bool {
        if self.is_plain() { !self.cells.meets(occupied) } else { self.has_open_way(occupied) }
    }

    #[inline(never)]
    fn has_open_way(&self, occupied: Bitboard<W>) -> bool {
        self.tangle.iter().any(|way| way.is_open(occupied))
    }

    /// Whether it is shut just when a piece stands on one of its cells.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.tangle.is_empty()
    }

    /// Whether one more piece on it can open it. Then only [`Self::is_open`] and the next hold for it.
    #[inline(always)]
    pub fn hops(&self) -> bool {
        let mut hops = false;
        for way in &self.tangle {
            hops |= way.screen.any();
        }
        hops
    }

    /// At least so many pieces stand on each of its ways.
    #[inline(always)]
    pub fn least_crowd(&self, occupied: Bitboard<W>) -> u32 {
        let mut least = u32::MAX;
        for way in &self.tangle {
            least = least.min((way.narrow & occupied).count());
        }
        least
    }

    /// A quick test that these pieces alone shut the route. It may miss that they do.
    #[inline(always)]
    pub fn is_shut_by(&self, pieces: Bitboard<W>) -> bool {
        self.cells.meets(pieces) & self.tangle.is_empty()
    }

    /// The pieces whose leaving, each alone, would open this route, which is shut.
    #[inline(always)]
    pub fn lone_blockers(&self, occupied: Bitboard<W>) -> Bitboard<W> {
        let blockers = self.cells & occupied;
        let lone = if blockers.is_single() { blockers } else { Bitboard::EMPTY };
        if self.is_plain() { lone } else { lone | self.lone_gates(occupied) }
    }

    #[inline(never)]
    fn lone_gates(&self, occupied: Bitboard<W>) -> Bitboard<W> {
        self.tangle.iter().fold(Bitboard::EMPTY, |lone, way| lone | way.lone_gate(occupied))
    }

    /// The cells on which one more piece would shut this route, which is open.
    #[inline(always)]
    pub fn cuts(&self, occupied: Bitboard<W>) -> Bitboard<W> {
        if self.is_plain() { self.cells } else { self.common_gaps(occupied) }
    }

    #[inline(never)]
    fn common_gaps(&self, occupied: Bitboard<W>) -> Bitboard<W> {
        let open = self.tangle.iter().filter(|way| way.is_open(occupied));
        open.fold(self.cells, |cuts, way| cuts & way.last_gaps(occupied))
    }

    /// The chance that it is open, if each cell is occupied with the chance `density`.
    pub fn chance_open(&self, density: f64) -> f64 {
        let all = |cells: Bitboard<W>, chance: f64| (0..cells.count()).map(|_| chance).product::<f64>();
        if self.tangle.is_empty() {
            return all(self.cells, 1.0 - density);
        }
        let open = |way: &Way<W>| {
            if way.screen.any() {
                let odds = density / (1.0 - density);
                return f64::from(way.screen.count()) * odds * all(way.narrow, 1.0 - density);
            }
            way.wide
                .iter()
                .fold(all(way.narrow, 1.0 - density), |open, &gate| open * (1.0 - all(gate, density)))
        };
        1.0 - self.tangle.iter().map(|way| 1.0 - open(way)).product::<f64>()
    }
}

/// What a piece reaches from one cell on an empty board, and where its routes are.
#[derive(Debug)]
struct Span<const W: usize> {
    cells: Bitboard<W>,
    /// For each word of `cells`.
    first_routes: [u32; W],
}

impl<const W: usize> Default for Span<W> {
    fn default() -> Self {
        Self { cells: Bitboard::EMPTY, first_routes: [0; W] }
    }
}

impl<const W: usize> Span<W> {
    #[inline(always)]
    fn route(&self, to: Cell) -> usize {
        let word = to.place::<W>() / 64;
        (self.first_routes[word] + (self.cells.word(word) & ((1 << (to.index() % 64)) - 1)).count_ones())
            as usize
    }
}

/// The routes of one way of moving.
#[derive(Clone, Debug, Default)]
pub struct RouteTable<const W: usize> {
    spans: ByCell<Span<W>, W>,
    /// One for each cell of each span, in order.
    routes: Arc<[Route<W>]>,
}

impl<const W: usize> RouteTable<W> {
    /// From the paths of each cell. Takes its bytes off `room`, and gives up when that runs out.
    pub fn new(paths: &[Paths<W>], room: &mut usize) -> Option<Self> {
        let mut count = 0;
        let span = |paths: &Paths<W>| {
            let cells = paths.span();
            let first_route = |word| {
                count += cells.word(word).count_ones();
                count - cells.word(word).count_ones()
            };
            Span { cells, first_routes: std::array::from_fn(first_route) }
        };
        let spans: ByCell<_, W> = paths.iter().map(span).collect();
        let mut routes: Arc<[_]> = (0..count).map(|_| Route::default()).collect();
        let unshared = Arc::get_mut(&mut routes).expect("it is new");
        for (from, paths) in paths.iter().enumerate() {
            let span = &spans[Cell::new(from)];
            find_routes(paths, |to, route| unshared[span.route(to)] = route);
            *room =
                room.checked_sub(span.cells.into_iter().map(|to| unshared[span.route(to)].bytes()).sum())?;
        }
        Some(Self { spans, routes })
    }

    #[inline(always)]
    pub fn span(&self, from: Cell) -> &Bitboard<W> {
        &self.spans[from].cells
    }

    /// `to` must be in the span.
    #[inline(always)]
    pub fn route(&self, from: Cell, to: Cell) -> &Route<W> {
        &self.routes[self.spans[from].route(to)]
    }
}

/// Gives `take` the route to each cell that no leap reaches. Most lie on one track of single cells, which is quick.
fn find_routes<const W: usize>(paths: &Paths<W>, mut take: impl FnMut(Cell, Route<W>)) {
    let (mut seen, mut tangled) = (paths.leaps, Bitboard::EMPTY);
    for track in paths.tracks() {
        let mut cells = Bitboard::EMPTY;
        if track.hop.is_some() || !track.gates.iter().all(|gate| gate.is_single()) {
            tangled |= track.stops;
        } else {
            for &gate in &track.gates {
                if let Some(to) = (gate & track.stops & !(seen | cells)).first() {
                    take(to, Route { cells, tangle: Box::default() });
                }
                cells |= gate;
            }
        }
        tangled |= seen & track.stops;
        seen |= track.stops;
    }
    for to in tangled & !paths.leaps {
        take(to, Route::new(paths, to));
    }
}
