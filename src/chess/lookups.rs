//! Tables that give the cells which some tracks reach, by the pieces that stand on them.
//!
//! With a fast PEXT, that packs the blockers into an index, and PDEP spreads the answer back over the board. Packed,
//! tracks of one pattern look alike wherever they lie, so a few small tables serve them all. Without it, each lookup
//! has a table of its own, whose index comes of a magic multiplication.

use ahash::AHashMap;
use anyboard_core::board::Bitboard;
use anyboard_core::cpu::{Cpu, Isa};
use anyboard_core::sort::sort_by_key;

use super::magic::find_magic;
use super::paths::Track;

/// The default reaches nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lookup<const W: usize> {
    blockers: Bitboard<W>,
    /// With PEXT, the tracks' cells. Without, a factor for each word.
    key: Bitboard<W>,
    first_slot: u32,
    /// These two serve only without PEXT.
    first_set: u32,
    shift: u8,
}

impl<const W: usize> Lookup<W> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first_slot == 0
    }
}

/// What a game's [`Lookup`]s point into.
#[derive(Debug)]
pub struct Lookups<const W: usize> {
    pub cpu: Cpu,
    /// With PEXT, packed sets. Without, their places among a lookup's `sets`.
    slots: Vec<u16>,
    sets: Vec<Bitboard<W>>,
}

impl<const W: usize> Lookups<W> {
    /// Has room for the empty lookup alone.
    pub fn new(cpu: Cpu) -> Self {
        Self { cpu, slots: vec![0], sets: vec![Bitboard::EMPTY] }
    }

    /// # Safety
    /// The lookup must be empty or made for this table, and the table made with a fast PEXT.
    #[inline(always)]
    pub unsafe fn by_packing(&self, lookup: &Lookup<W>, occupied: Bitboard<W>, isa: Isa) -> Bitboard<W> {
        let index = lookup.first_slot as usize + occupied.extract(lookup.blockers, isa);
        // SAFETY: the builder gave it a slot for every subset of its blockers.
        let packed = unsafe { *self.slots.get_unchecked(index) };
        lookup.key.deposit(packed.into(), isa)
    }

    /// # Safety
    /// The lookup must be empty or made for this table, and the table made without a fast PEXT.
    #[inline(always)]
    pub unsafe fn by_magic(&self, lookup: &Lookup<W>, occupied: Bitboard<W>) -> Bitboard<W> {
        let index = (occupied & lookup.blockers).times(lookup.key) >> (lookup.shift % 64);
        // SAFETY: the builder gave it a slot for every number that the shift leaves, and each slot a set.
        unsafe {
            let place = *self.slots.get_unchecked(lookup.first_slot as usize + index as usize);
            *self.sets.get_unchecked(lookup.first_set as usize + usize::from(place))
        }
    }
}

pub struct LookupBuilder<const W: usize> {
    pub table: Lookups<W>,
    /// For each pattern of packed tracks: with PEXT its first slot, and else its place among `outcomes`.
    patterns: AHashMap<Vec<Track<1>>, usize>,
    outcomes: Vec<Outcomes>,
    /// By cells and pattern. A queen has the magics of a rook.
    magics: AHashMap<(Bitboard<W>, usize), Option<Lookup<W>>>,
}

/// The different sets that a pattern reaches, packed, and for each subset of its blockers the place of one.
struct Outcomes {
    sets: Vec<u16>,
    places: Vec<u16>,
}

impl<const W: usize> LookupBuilder<W> {
    /// As many as a packed set holds.
    pub const MOST_CELLS: u32 = u16::BITS;

    pub fn new(cpu: Cpu) -> Self {
        let table = Lookups::new(cpu);
        Self { table, patterns: AHashMap::new(), outcomes: Vec::new(), magics: AHashMap::new() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.table.slots[..]) + size_of_val(&self.table.sets[..])
    }

    /// The tracks have at most [`Self::MOST_CELLS`]. Fails if they need a magic and have none.
    pub fn lookup(&mut self, tracks: &[&Track<W>]) -> Option<Lookup<W>> {
        let ((cells, blockers), cpu) = (extent(tracks.iter().copied()), self.table.cpu);
        let isa = Isa::BASELINE;
        let pack = |set: Bitboard<W>| Bitboard::of_word(set.extract(cells, isa) as u64);
        let packed = |track: &&Track<W>| Track {
            gates: track.gates.iter().copied().map(pack).collect(),
            stops: pack(track.stops),
            hop: track.hop,
        };
        let mut pattern: Vec<_> = tracks.iter().map(packed).collect();
        sort_by_key(&mut pattern, |track| track.stops.word(0));
        let pattern = *self.patterns.entry(pattern).or_insert_with_key(|tracks| {
            let reached = reached_by_subset(tracks, pack(blockers));
            if cpu.has_fast_extract() {
                self.table.slots.extend(&reached);
                self.table.slots.len() - reached.len()
            } else {
                self.outcomes.push(Outcomes::new(&reached));
                self.outcomes.len() - 1
            }
        });
        if cpu.has_fast_extract() {
            assert!(pattern + (1 << blockers.count()) <= self.table.slots.len());
            return Some(Lookup { blockers, key: cells, first_slot: pattern as u32, ..Lookup::default() });
        }
        *self.magics.entry((cells, pattern)).or_insert_with(|| {
            let (Outcomes { sets, places }, table) = (&self.outcomes[pattern], &mut self.table);
            let (first_slot, first_set) = (table.slots.len() as u32, table.sets.len() as u32);
            let (key, shift) = find_magic(blockers, places, &mut table.slots)?;
            table.sets.extend(sets.iter().map(|&packed| cells.deposit(packed.into(), isa)));
            Some(Lookup { blockers, key, first_slot, first_set, shift })
        })
    }
}

impl Outcomes {
    fn new(reached: &[u16]) -> Self {
        let (mut sets, mut known) = (Vec::new(), AHashMap::new());
        let place = |&set: &u16| {
            *known.entry(set).or_insert_with(|| {
                sets.push(set);
                sets.len() as u16 - 1
            })
        };
        Self { places: reached.iter().map(place).collect(), sets }
    }
}

fn reached_by_subset(tracks: &[Track<1>], blockers: Bitboard<1>) -> Vec<u16> {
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
    blockers.subsets().map(reached).collect()
}

/// The cells of some tracks, and those on which a piece makes a difference.
pub fn extent<'a, const W: usize>(tracks: impl Iterator<Item = &'a Track<W>>) -> (Bitboard<W>, Bitboard<W>) {
    tracks.fold(Default::default(), |(cells, blockers), track| {
        (cells | track.cells(), blockers | track.blockers())
    })
}
