//! The transposition table that all threads share, without locks.
//!
//! An entry is two words, and the first is stored mixed with the second. If two threads' writes
//! interleave, the key no longer matches, and the entry is simply lost.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyboard_core::cpu::prefetch;
use anyboard_core::error::Error;
use anyboard_core::game::Move;
use anyboard_core::memory::Words;

use super::many::max_n::Shares;
use super::score::{self, UNKNOWN};

/// Four entries: one cache line.
const BUCKET_WORDS: usize = 8;
const AGES: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The entry holds only an evaluation.
    None,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Not to be trusted: another position may share the key.
    pub mv: Move,
    pub score: i32,
    pub evaluation: i32,
    pub depth: i32,
    pub bound: Bound,
    pub was_on_pv: bool,
}

impl Entry {
    pub const NONE: Self = Self {
        mv: Move::NONE,
        score: UNKNOWN,
        evaluation: UNKNOWN,
        depth: 0,
        bound: Bound::None,
        was_on_pv: false,
    };

    /// Whether the entry proves on which side of `threshold` the true score lies.
    #[inline(always)]
    pub fn settles(&self, threshold: i32) -> bool {
        let needed = if self.score >= threshold { Bound::Lower } else { Bound::Upper };
        self.bound as u8 & needed as u8 != 0
    }
}

pub struct TranspositionTable {
    words: Words,
    megabytes: usize,
    age: u8,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Result<Self, Error> {
        Ok(Self { words: Words::zeroed(megabytes)?, megabytes, age: 0 })
    }

    pub fn bytes(&self) -> usize {
        self.megabytes << 20
    }

    /// Also brings a new table into memory, which would otherwise happen on the first search's clock.
    pub fn clear(&mut self, pool: Option<&rayon::ThreadPool>) {
        self.words.clear(pool);
        self.age = 0;
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        self.words.slot::<BUCKET_WORDS>(key).as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.bucket(key)[0]);
    }

    /// [`Entry::NONE`] if the position isn't there.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Entry {
        self.read(key)
            .map_or(Entry::NONE, |entry| Entry { score: moved_away(entry.score, ply as i32), ..entry })
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, entry: Entry) {
        self.write(key, Entry { score: moved_away(entry.score, -(ply as i32)), ..entry });
    }

    #[inline(always)]
    fn read(&self, key: u64) -> Option<Entry> {
        self.bucket(key).iter().map(Packed::load).find(|packed| packed.has_key(key)).map(Packed::entry)
    }

    #[inline(always)]
    fn write(&self, key: u64, mut entry: Entry) {
        let bucket = self.bucket(key);
        let (mut victim, mut least_worth) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let old = Packed::load(slot);
            let searches_ago = i32::from(self.age.wrapping_sub(old.age()) % AGES);
            if old.has_key(key) {
                let old = old.entry();
                if searches_ago == 0 && entry.bound != Bound::Exact && entry.depth + 4 <= old.depth {
                    return;
                }
                entry.mv = if entry.mv == Move::NONE { old.mv } else { entry.mv };
                victim = slot;
                break;
            }
            let worth = if old.data == 0 { i32::MIN } else { old.entry().depth - 4 * searches_ago };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        Packed::new(key, entry, self.age).store(victim);
    }

    /// Max-n's values take an entry for every four seats, under keys that also tell the depth.
    pub fn store_shares(&self, key: u64, depth: i32, shares: Shares, seats: u32) {
        for (key, &[a, b, c, d]) in share_keys(key, depth, seats).zip(shares.as_chunks().0) {
            let (mv, [score, evaluation]) =
                (Move(u32::from(a) << 16 | u32::from(b)), [c, d].map(|it| i32::from(it as i16)));
            self.write(key, Entry { mv, score, evaluation, depth, bound: Bound::Exact, was_on_pv: false });
        }
    }

    pub fn probe_shares(&self, key: u64, depth: i32, seats: u32) -> Option<Shares> {
        let mut shares = Shares::default();
        for (key, four) in share_keys(key, depth, seats).zip(shares.as_chunks_mut().0) {
            let Entry { mv, score, evaluation, .. } = self.read(key)?;
            *four = [(mv.0 >> 16) as u16, mv.0 as u16, score as u16, evaluation as u16];
        }
        Some(shares)
    }

    /// The thousandths of the table that this search has written, from a sample.
    pub fn hashfull(&self) -> u32 {
        let sample = self.words.all().as_chunks().0.iter().take(1000).map(Packed::load);
        sample.filter(|packed| packed.data != 0 && packed.age() == self.age).count() as u32
    }
}

fn share_keys(key: u64, depth: i32, seats: u32) -> impl Iterator<Item = u64> {
    (1..=u64::from(seats.div_ceil(4)))
        .map(move |part| key ^ (part << 8 | depth as u64).wrapping_mul(0xd6e8_feb8_6659_fd93))
}

/// The table counts a mate from the entry's position, and search from the root.
#[inline(always)]
fn moved_away(score: i32, plies: i32) -> i32 {
    if score != UNKNOWN && score::is_mate(score) { score - score.signum() * plies } else { score }
}

#[derive(Clone, Copy)]
struct Packed {
    /// The key's low 48 bits (its high ones pick the bucket), then the evaluation.
    check: u64,
    /// From the low end: move 32, score 16, depth 8, bound 2, on PV 1, age 5.
    data: u64,
}

impl Packed {
    #[inline(always)]
    fn new(key: u64, entry: Entry, age: u8) -> Self {
        let data = u64::from(entry.mv.0)
            | u64::from(entry.score as u16) << 32
            | u64::from(entry.depth as u8) << 48
            | (entry.bound as u64) << 56
            | u64::from(entry.was_on_pv) << 58
            | u64::from(age) << 59;
        Self { check: key << 16 | u64::from(entry.evaluation as u16), data }
    }

    #[inline(always)]
    fn load([check, data]: &[AtomicU64; 2]) -> Self {
        let data = data.load(Relaxed);
        Self { check: check.load(Relaxed) ^ data, data }
    }

    #[inline(always)]
    fn store(self, [check, data]: &[AtomicU64; 2]) {
        check.store(self.check ^ self.data, Relaxed);
        data.store(self.data, Relaxed);
    }

    #[inline(always)]
    fn has_key(self, key: u64) -> bool {
        (self.check ^ key << 16) >> 16 == 0
    }

    #[inline(always)]
    fn age(self) -> u8 {
        (self.data >> 59) as u8
    }

    #[inline(always)]
    fn entry(self) -> Entry {
        Entry {
            mv: Move(self.data as u32),
            score: i32::from((self.data >> 32) as i16),
            evaluation: i32::from(self.check as i16),
            depth: i32::from((self.data >> 48) as u8),
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(self.data >> 56) as usize % 4],
            was_on_pv: self.data >> 58 & 1 != 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Bound, Entry, Move, TranspositionTable};
    use crate::score::MATE;

    fn entry_for(key: u64) -> Entry {
        let small = |shift: u32| i32::from((key >> shift) as i8);
        let (score, evaluation, depth) = (small(8) * 100, small(16) * 100, small(24).abs());
        Entry {
            mv: Move(key as u32 | 1),
            score,
            evaluation,
            depth,
            bound: Bound::Exact,
            was_on_pv: score > 0,
        }
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(7, 3, Entry { score: MATE - 10, ..entry_for(7) });
        assert_eq!(table.probe(7, 5).score, MATE - 12);
        assert_eq!(table.probe(8, 5), Entry::NONE);
    }

    #[test]
    fn threads_that_fight_over_one_bucket_never_read_a_mixed_entry() {
        let table = TranspositionTable::new(1).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let keys: Vec<_> = (0..12).map(|_| random.u64(..) >> 20).collect();
        std::thread::scope(|scope| {
            for seed in 0..4 {
                let (table, keys) = (&table, &keys);
                scope.spawn(move || {
                    let (mut random, mut hits) = (fastrand::Rng::with_seed(seed), 0);
                    for _ in 0..200_000 {
                        let [written, read] = [(); 2].map(|()| keys[random.usize(..keys.len())]);
                        table.store(written, 0, entry_for(written));
                        let found = table.probe(read, 0);
                        assert!(found == Entry::NONE || found == entry_for(read));
                        hits += usize::from(found != Entry::NONE);
                    }
                    assert!(hits > 0);
                });
            }
        });
    }
}
