//! Attack tables: the cells that a piece reaches from a cell, given which cells are occupied.
//!
//! Each track is served by the fastest of three methods that suits it:
//! - a *lookup*, where it has few cells;
//! - a *scan* for the first blocker by subtraction, where the track is a rising or falling sequence of cell numbers;
//! - a *walk*, gate by gate, for the rest.

use std::cmp::Reverse;
use std::convert::identity as inlined;

use anyboard_core::board::Bitboard;
use anyboard_core::cpu::{Isa, keep_scalar};
use anyboard_core::sort::sort_by_key;

use super::lookups::{Lookup, LookupBuilder, Lookups, extent};
use super::paths::{Paths, Track};

/// Two tracks that have nothing to do with each other but that their numbers run opposite ways.
#[derive(Clone, Copy, Debug)]
struct Scan<const W: usize> {
    rising: Bitboard<W>,
    falling: Bitboard<W>,
}

/// The moves from one cell.
#[derive(Debug, Default)]
#[repr(C, align(64))]
pub struct Reach<const W: usize> {
    /// The first cells of its tracks: with pieces on all, it reaches just these. If that is not so, every cell that a set can hold.
    neighbours: Bitboard<W>,
    leaps: Bitboard<W>,
    more: Option<Box<More<W>>>,
    /// Every piece has this one, if only an empty one, so that in one word most take no branch at all.
    first: Lookup<W>,
}

#[derive(Debug)]
struct More<const W: usize> {
    lookups: Box<[Lookup<W>]>,
    rest: Option<Box<Rest<W>>>,
}

#[derive(Debug)]
struct Rest<const W: usize> {
    scans: Box<[Scan<W>]>,
    walks: Box<[Track<W>]>,
}

impl<const W: usize> Reach<W> {
    /// The most blockers of a lookup for one line, whose pattern many share with PEXT: enough for fourteen cells.
    const LINE_BITS: u32 = 12;
    /// The same for any other tracks. In one word, it is enough for a chess rook. More would cost cache and start-up.
    const BITS: u32 = if W == 1 { 12 } else { 10 };

    /// In wider sets, packing each word costs more than a scan.
    const MOST_WORDS: usize = 3;

    /// Only lookups are inlined: this has hundreds of callers.
    ///
    /// # Safety
    /// The table must be that of the builder which made this.
    #[inline(always)]
    pub unsafe fn cells(&self, table: &Lookups<W>, occupied: Bitboard<W>, isa: Isa) -> Bitboard<W> {
        // A piece that is hemmed in, as many are early on, is worth a test where lookups are dear.
        if W > 1 && !self.neighbours.meets(!occupied) {
            return self.leaps | self.neighbours;
        }
        // SAFETY: the table is this one's, and each kind of lookup is made just where it is used here.
        unsafe {
            if isa.is_usual() { self.looked_up(table, occupied, isa) } else { self.by_call(table, occupied) }
        }
    }

    #[inline(never)]
    unsafe fn by_call(&self, table: &Lookups<W>, occupied: Bitboard<W>) -> Bitboard<W> {
        table.cpu.run(
            #[inline(always)]
            // SAFETY: as for `cells`.
            move |isa| unsafe { self.looked_up(table, occupied, isa) },
        )
    }

    #[inline(always)]
    unsafe fn looked_up(&self, table: &Lookups<W>, occupied: Bitboard<W>, isa: Isa) -> Bitboard<W> {
        let packs = isa.has_extract() && table.cpu.has_fast_extract();
        let look_up = inlined(
            #[inline(always)]
            // SAFETY: as for `cells`.
            |lookup| unsafe {
                if packs { table.by_packing(lookup, occupied, isa) } else { table.by_magic(lookup, occupied) }
            },
        );
        let mut reached = self.leaps;
        if W == 1 || !self.first.is_empty() {
            reached |= look_up(&self.first);
        }
        if let Some(more) = &self.more {
            for lookup in &more.lookups {
                reached |= look_up(lookup);
                keep_scalar();
            }
            if let Some(rest) = &more.rest {
                reached |= isa.run(
                    #[inline(always)]
                    move |_| rest.reached(occupied),
                );
            }
        }
        reached
    }

    pub fn new(paths: &Paths<W>, builder: &mut LookupBuilder<W>) -> Self {
        let (mut lookups, mut left_over) = (Vec::new(), Vec::new());
        let packs = builder.table.cpu.has_fast_extract();
        for bundle in &paths.bundles {
            let mut parts: Vec<Vec<&Track<W>>> = Vec::new();
            let mut tracks: Vec<_> = bundle.iter().collect();
            sort_by_key(&mut tracks, |track| Reverse(track.gates.len()));
            for track in tracks {
                let has_room = |part: &[&Track<W>]| Self::fits(&part.iter().copied().chain([track]), packs);
                if W > Self::MOST_WORDS && order_of(track).is_some() || !has_room(&[]) {
                    left_over.push(track);
                } else if let Some(part) = parts.iter_mut().find(|part| has_room(part)) {
                    part.push(track);
                } else {
                    parts.push(vec![track]);
                }
            }
            for part in parts {
                match builder.lookup(&part) {
                    Some(lookup) => lookups.push(lookup),
                    None => left_over.extend(part),
                }
            }
        }

        let rest = (!left_over.is_empty()).then(|| Box::new(Rest::new(&left_over)));
        let start = |track: &Track<W>| {
            track.gates.first().copied().filter(|&gate| track.hop.is_none() && !gate.meets(!track.stops))
        };
        let starts = paths.tracks().map(|track| start(track).unwrap_or(Bitboard::ALL));
        let mut lookups = lookups.into_iter();
        let (first, more) = (lookups.next().unwrap_or_default(), More { lookups: lookups.collect(), rest });
        Self {
            neighbours: starts.fold(Bitboard::EMPTY, |all, start| all | start),
            leaps: paths.leaps,
            more: (!more.lookups.is_empty() || more.rest.is_some()).then(|| Box::new(more)),
            first,
        }
    }

    fn fits<'a>(tracks: &(impl Iterator<Item = &'a Track<W>> + Clone), packs: bool) -> bool {
        let (cells, blockers) = extent(tracks.clone());
        let is_line = || tracks.clone().count() <= 2 && tracks.clone().all(|track| order_of(track).is_some());
        cells.count() <= LookupBuilder::<W>::MOST_CELLS
            && (blockers.count() <= Self::BITS || packs && blockers.count() <= Self::LINE_BITS && is_line())
    }
}

impl<const W: usize> Rest<W> {
    fn new(tracks: &[&Track<W>]) -> Self {
        let (mut rising, mut falling, mut walks) = (vec![], vec![], vec![]);
        for &track in tracks {
            match order_of(track) {
                Some(Order::Rising) => rising.push(track.cells()),
                Some(Order::Falling) => falling.push(track.cells()),
                None => walks.push(track.clone()),
            }
        }
        let nth = |rays: &[Bitboard<W>], i: usize| rays.get(i).copied().unwrap_or_default();
        let scans = (0..rising.len().max(falling.len()))
            .map(|i| Scan { rising: nth(&rising, i), falling: nth(&falling, i) });
        Self { scans: scans.collect(), walks: walks.into() }
    }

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

enum Order {
    Rising,
    Falling,
}

fn order_of<const W: usize>(track: &Track<W>) -> Option<Order> {
    let cells = || track.gates.iter().map(|gate| gate.first());
    if track.stops != track.cells() || track.gates.iter().any(|gate| !gate.is_single()) {
        None
    } else if cells().is_sorted() {
        Some(Order::Rising)
    } else {
        cells().rev().is_sorted().then_some(Order::Falling)
    }
}
