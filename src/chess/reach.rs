//! Attack tables: the cells that a piece reaches from a cell, given which cells are occupied.
//!
//! Each track is served by the fastest of three methods that suits it:
//! - a *lookup*, where it has few cells. PEXT packs the blockers into an index, and PDEP spreads the answer back over
//!   the board. Packed, tracks of one pattern look alike wherever they lie, so a few small tables serve them all;
//! - a *scan* for the first blocker, where the track is a rising or falling sequence of cell numbers;
//! - a *walk*, gate by gate, for the rest.
//!
//! Magic multiplication in place of PEXT is no faster in chess, and slows the start.

use std::cmp::Reverse;

use ahash::AHashMap;
use anyboard_core::board::Bitboard;
use anyboard_core::cpu::{Cpu, Isa, keep_scalar};
use anyboard_core::sort::sort_by_key;

use super::paths::{Paths, Track};

#[derive(Clone, Copy, Debug)]
struct Lookup<const W: usize> {
    blockers: Bitboard<W>,
    cells: Bitboard<W>,
    /// Where its outcomes start. There is one for each subset of the blockers.
    table: usize,
}

/// Two tracks that have nothing to do with each other but that their numbers run opposite ways.
#[derive(Clone, Copy, Debug)]
struct Scan<const W: usize> {
    rising: Bitboard<W>,
    falling: Bitboard<W>,
}

#[derive(Debug)]
struct Reach<const W: usize> {
    leaps: Bitboard<W>,
    /// Every piece has this one, if only an empty one, so that in one word most take no branch at all.
    first: Lookup<W>,
    /// Whether `others` or `rest` holds anything.
    has_more: bool,
    /// The first cells of its tracks: with pieces on all, it reaches just these. If that is not so, every cell that a set can hold.
    neighbours: Bitboard<W>,
    others: Box<[Lookup<W>]>,
    rest: Option<Box<Rest<W>>>,
}

#[derive(Debug)]
struct Rest<const W: usize> {
    scans: Box<[Scan<W>]>,
    walks: Box<[Track<W>]>,
}

#[derive(Debug)]
pub struct ReachTable<const W: usize> {
    cpu: Cpu,
    reaches: Vec<Reach<W>>,
    outcomes: Vec<u16>,
}

impl<const W: usize> ReachTable<W> {
    pub fn empty(cpu: Cpu) -> Self {
        Self { cpu, reaches: Vec::new(), outcomes: Vec::new() }
    }

    /// `entry` counts the calls of [`ReachBuilder::push`]. Only lookups are inlined: this has hundreds of callers.
    #[inline(always)]
    pub fn reached(&self, entry: usize, occupied: Bitboard<W>, isa: Isa) -> Bitboard<W> {
        let reach = &self.reaches[entry];
        // A piece that is hemmed in, as many are early on, is worth a test where lookups are dear.
        if (W > 1 || !isa.has_extract()) && !reach.neighbours.meets(!occupied) {
            return reach.leaps | reach.neighbours;
        }
        if !isa.has_extract() {
            return self.reached_by_call(reach, occupied);
        }
        let mut reached = reach.leaps;
        if W == 1 || reach.first.table != 0 {
            reached |= self.look_up(&reach.first, occupied, isa);
        }
        if reach.has_more {
            for lookup in &reach.others {
                reached |= self.look_up(lookup, occupied, isa);
                keep_scalar();
            }
            if let Some(rest) = &reach.rest {
                reached |= isa.run(
                    #[inline(always)]
                    move |_| rest.reached(occupied),
                );
            }
        }
        reached
    }

    /// For a caller without PEXT, though the machine may have it.
    #[inline(never)]
    fn reached_by_call(&self, reach: &Reach<W>, occupied: Bitboard<W>) -> Bitboard<W> {
        let mut reached =
            reach.leaps | reach.rest.as_ref().map_or(Bitboard::EMPTY, |rest| rest.reached(occupied));
        if reach.first.table != 0 {
            for lookup in reach.others.iter().chain([&reach.first]) {
                reached |= self.cpu.run(
                    #[inline(always)]
                    move |isa| self.look_up(lookup, occupied, isa),
                );
            }
        }
        reached
    }

    /// The lookup must be one of this table's.
    #[inline(always)]
    fn look_up(&self, lookup: &Lookup<W>, occupied: Bitboard<W>, isa: Isa) -> Bitboard<W> {
        let index = lookup.table + occupied.extract(lookup.blockers, isa);
        // SAFETY: only `ReachBuilder::lookup` makes lookups. It gives each an outcome for every number that `extract`
        // can make of its blockers, and nothing changes them afterwards.
        let outcome = unsafe { *self.outcomes.get_unchecked(index) };
        lookup.cells.deposit(outcome.into(), isa)
    }
}

impl<const W: usize> Rest<W> {
    #[inline(always)]
    fn reached(&self, occupied: Bitboard<W>) -> Bitboard<W> {
        let mut reached = Bitboard::EMPTY;
        for &Scan { rising, falling } in &self.scans {
            reached |= rising & (rising & occupied).up_to_first();
            reached |= falling & (falling & occupied).down_to_last();
            keep_scalar();
        }
        for track in &self.walks {
            reached |= track.walk(occupied);
        }
        reached
    }
}

pub struct ReachBuilder<const W: usize> {
    table: ReachTable<W>,
    /// Where the outcomes of each pattern start.
    patterns: AHashMap<Vec<Track<1>>, usize>,
}

impl<const W: usize> ReachBuilder<W> {
    /// The most blockers of a lookup for one line, whose pattern many share: enough for fourteen cells.
    const LINE_BITS: u32 = 12;
    /// The same for any other tracks. In one word, it is enough for a chess rook. More would cost cache and start-up.
    const BITS: u32 = if W == 1 { 12 } else { 10 };

    /// In wider sets, packing each word costs more than a scan.
    const MOST_WORDS: usize = 3;

    pub fn new(cpu: Cpu) -> Self {
        let mut builder = Self { table: ReachTable::empty(cpu), patterns: AHashMap::new() };
        // So a table of 0 marks the empty lookup.
        builder.lookup(&[]);
        builder
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.table.outcomes[..]) + size_of_val(&self.table.reaches[..])
    }

    pub fn finish(mut self) -> ReachTable<W> {
        self.table.reaches.shrink_to_fit();
        self.table
    }

    pub fn push(&mut self, paths: &Paths<W>) {
        let (mut groups, mut rising, mut falling, mut walks) = (vec![], vec![], vec![], vec![]);
        for bundle in &paths.bundles {
            let mut parts: Vec<Vec<&Track<W>>> = Vec::new();
            let mut tracks: Vec<_> = bundle.iter().collect();
            sort_by_key(&mut tracks, |track| Reverse(track.gates.len()));
            for track in tracks {
                let has_room = |part: &[&Track<W>]| Self::fits(&part.iter().copied().chain([track]));
                let is_better_scanned = W > Self::MOST_WORDS && order_of(track).is_some();
                if !self.table.cpu.has_fast_extract() || !has_room(&[]) || is_better_scanned {
                    match order_of(track) {
                        Some(Order::Rising) => rising.push(track.cells()),
                        Some(Order::Falling) => falling.push(track.cells()),
                        None => walks.push(track.clone()),
                    }
                } else if let Some(part) = parts.iter_mut().find(|part| has_room(part)) {
                    part.push(track);
                } else {
                    parts.push(vec![track]);
                }
            }
            groups.append(&mut parts);
        }

        let nth = |rays: &[Bitboard<W>], i: usize| rays.get(i).copied().unwrap_or_default();
        let scans = (0..rising.len().max(falling.len()))
            .map(|i| Scan { rising: nth(&rising, i), falling: nth(&falling, i) });
        let rest = Rest { scans: scans.collect(), walks: walks.into() };
        let start = |track: &Track<W>| {
            track.gates.first().copied().filter(|&gate| track.hop.is_none() && !gate.meets(!track.stops))
        };
        let starts = paths.bundles.iter().flatten().map(|track| start(track).unwrap_or(Bitboard::ALL));
        let rest = (rest.scans.len() + rest.walks.len() > 0).then(|| Box::new(rest));
        groups.resize(groups.len().max(1), Vec::new());
        let (first, others) =
            (self.lookup(&groups[0]), groups[1..].iter().map(|it| self.lookup(it)).collect());
        self.table.reaches.push(Reach {
            leaps: paths.leaps,
            first,
            has_more: groups.len() > 1 || rest.is_some(),
            neighbours: starts.fold(Bitboard::EMPTY, |all, start| all | start),
            others,
            rest,
        });
    }

    fn fits<'a>(tracks: &(impl Iterator<Item = &'a Track<W>> + Clone)) -> bool {
        let (cells, blockers) = extent(tracks.clone());
        let is_line = || tracks.clone().count() <= 2 && tracks.clone().all(|track| order_of(track).is_some());
        cells.count() <= u16::BITS
            && (blockers.count() <= Self::BITS || blockers.count() <= Self::LINE_BITS && is_line())
    }

    /// The tracks must fit one.
    fn lookup(&mut self, tracks: &[&Track<W>]) -> Lookup<W> {
        let (cells, blockers) = extent(tracks.iter().copied());
        let cpu = self.table.cpu;
        let pack = |set: Bitboard<W>| cpu.run(|isa| Bitboard::of_word(set.extract(cells, isa) as u64));
        let packed = |track: &&Track<W>| Track {
            gates: track.gates.iter().copied().map(pack).collect(),
            stops: pack(track.stops),
            hop: track.hop,
        };
        let mut pattern: Vec<_> = tracks.iter().map(packed).collect();
        sort_by_key(&mut pattern, |track| track.stops.word(0));
        let outcomes = &mut self.table.outcomes;
        let table = *self.patterns.entry(pattern).or_insert_with_key(|tracks| {
            // From one subset to the next, most tracks' blockers stay as they were.
            let mut walked: Vec<_> = tracks.iter().map(|it| (it.blockers(), Bitboard::ALL, 0)).collect();
            let reached = |occupied| {
                tracks.iter().zip(&mut walked).fold(0, |all, (track, (blockers, last, cells))| {
                    if occupied & *blockers != *last {
                        (*last, *cells) = (occupied & *blockers, track.walk(occupied).word(0) as u16);
                    }
                    all | *cells
                })
            };
            let table = outcomes.len();
            outcomes.extend(pack(blockers).subsets().map(reached));
            table
        });
        assert!(table + (1 << blockers.count()) <= self.table.outcomes.len());
        Lookup { blockers, cells, table }
    }
}

/// The cells of some tracks, and those on which a piece makes a difference.
fn extent<'a, const W: usize>(tracks: impl Iterator<Item = &'a Track<W>>) -> (Bitboard<W>, Bitboard<W>) {
    tracks.fold(Default::default(), |(cells, blockers), track| {
        (cells | track.cells(), blockers | track.blockers())
    })
}

enum Order {
    Rising,
    Falling,
}

fn order_of<const W: usize>(track: &Track<W>) -> Option<Order> {
    let cells = || track.gates.iter().map(|gate| gate.first());
    if track.stops != track.cells() || track.gates.iter().any(|gate| gate.count() > 1) {
        None
    } else if cells().is_sorted() {
        Some(Order::Rising)
    } else {
        cells().rev().is_sorted().then_some(Order::Falling)
    }
}
