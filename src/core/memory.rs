//! The memory behind the tables that threads share without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::error::Error;
use crate::threads::share_out;

pub const MAX_MEGABYTES: usize = 1 << 20;
const HUGE_PAGE_WORDS: usize = (2 << 20) / size_of::<u64>();

/// Atomic words straight from the system: aligned to a cache line, and free of cost until touched.
#[cfg(not(target_family = "wasm"))]
pub struct Words(memmap2::MmapRaw);

#[cfg(not(target_family = "wasm"))]
impl Words {
    fn of_bytes(bytes: usize) -> std::io::Result<Self> {
        let map = memmap2::MmapMut::map_anon(bytes)?;
        // Random probes miss the TLB far less in huge pages. Without them the table still works.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
    }

    #[inline(always)]
    pub fn all(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is aligned to a page, zeroed, and lives as long as `self`. It is only ever
        // reached through this slice, so every access is atomic.
        unsafe {
            std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<AtomicU64>())
        }
    }
}

/// WebAssembly has no mappings.
#[cfg(target_family = "wasm")]
pub struct Words(Vec<AtomicU64>);

#[cfg(target_family = "wasm")]
impl Words {
    fn of_bytes(bytes: usize) -> std::io::Result<Self> {
        let (mut words, count) = (Vec::new(), bytes / size_of::<AtomicU64>());
        words.try_reserve_exact(count)?;
        words.resize_with(count, AtomicU64::default);
        Ok(Self(words))
    }

    #[inline(always)]
    pub fn all(&self) -> &[AtomicU64] {
        &self.0
    }
}

impl Words {
    pub fn zeroed(megabytes: usize) -> Result<Self, Error> {
        Self::of_bytes(megabytes.max(1).saturating_mul(1 << 20))
            .map_err(|cause| Error::Resources(format!("cannot allocate a hash of {megabytes} MB: {cause}")))
    }

    /// The group of `N` words that the high bits of `key` pick.
    #[inline(always)]
    pub fn slot<const N: usize>(&self, key: u64) -> &[AtomicU64; N] {
        let slots = self.all().as_chunks().0;
        &slots[((u128::from(key) * slots.len() as u128) >> 64) as usize]
    }

    /// With a pool, each thread takes a part, which also spreads a new table over the machine's banks of memory.
    pub fn clear(&self, pool: Option<&rayon::ThreadPool>) {
        let threads = 1 + pool.map_or(0, rayon::ThreadPool::current_num_threads);
        let parts = self.all().chunks(self.all().len().div_ceil(threads).next_multiple_of(HUGE_PAGE_WORDS));
        share_out(pool, parts.collect(), &|part| part.iter().for_each(|word| word.store(0, Relaxed)));
    }
}
