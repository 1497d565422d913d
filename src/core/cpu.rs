//! Picks the CPU's best instructions at run time, so that one portable binary is fast everywhere.
//!
//! [`Cpu::run`] compiles its closure twice: for the baseline, and with AVX2, BMI2 and POPCNT. Only code
//! inlined into the closure gets those instructions, which is why hot functions are `#[inline(always)]`.

use std::sync::LazyLock;

/// What this machine can do. Only detection makes one that claims more than the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    avx2: bool,
    fast_pext: bool,
}

/// The instructions that the running copy of a [`Cpu::run`] closure was compiled for.
#[derive(Clone, Copy)]
pub struct Isa {
    modern: bool,
}

impl Cpu {
    pub const PORTABLE: Self = Self { avx2: false, fast_pext: false };

    /// The best that the machine offers, unless `ANYBOARD_CPU=portable` asks for the baseline.
    pub fn best() -> Self {
        static BEST: LazyLock<Cpu> = LazyLock::new(|| {
            let portable = std::env::var_os("ANYBOARD_CPU").is_some_and(|choice| choice == "portable");
            let cpu = if portable { Cpu::PORTABLE } else { Cpu::detect() };
            log::debug!("instructions: {cpu:?}");
            cpu
        });
        *BEST
    }

    #[cfg(target_arch = "x86_64")]
    fn detect() -> Self {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        Self { avx2, fast_pext: avx2 && !pext_is_microcoded() }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn detect() -> Self {
        Self::PORTABLE
    }

    /// Whether tables indexed by [`Isa::extract`] are worth building.
    pub fn has_fast_extract(self) -> bool {
        self.fast_pext
    }

    /// Runs `work`, which must be marked `#[inline(always)]`, with the best instructions.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce(Isa) -> R) -> R {
        Isa { modern: self.avx2 }.run(work)
    }
}

/// AMD before Zen 3 has PEXT, but takes hundreds of cycles over it.
#[cfg(target_arch = "x86_64")]
fn pext_is_microcoded() -> bool {
    use std::arch::x86_64::__cpuid;
    const ZEN_3_FAMILY: u32 = 0x19;
    let vendor = __cpuid(0).ebx.to_le_bytes();
    let signature = __cpuid(1).eax;
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(&vendor, b"Auth" | b"Hygo") && family < ZEN_3_FAMILY
}

impl Isa {
    /// For work that is too rare to be compiled twice. It is right on every machine.
    pub const BASELINE: Self = Self { modern: false };

    /// Known when the code is compiled, so a test of it leaves one branch out of each copy.
    #[inline(always)]
    pub fn has_extract(self) -> bool {
        self.modern
    }

    /// Runs `work` in a function of its own with these instructions. Keeps rare work out of a hot loop.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce(Self) -> R) -> R {
        #[inline(never)]
        fn portable<R>(work: impl FnOnce(Isa) -> R) -> R {
            work(Isa::BASELINE)
        }

        #[cfg(target_arch = "x86_64")]
        if self.modern {
            #[inline(never)]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn modern<R>(work: impl FnOnce(Isa) -> R) -> R {
                work(Isa { modern: true })
            }
            // SAFETY: `modern` is only ever set after `Cpu::detect` found each of these features.
            return unsafe { modern(work) };
        }
        portable(work)
    }

    /// Packs the bits of `word` that `mask` selects into the low end.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(clippy::unused_self))]
    pub fn extract(self, word: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.modern {
            // SAFETY: `modern` is only ever set after `Cpu::detect` found BMI2.
            return unsafe { std::arch::x86_64::_pext_u64(word, mask) };
        }
        extract_bit_by_bit(word, mask)
    }

    /// Spreads the low bits of `packed` over those that `mask` selects.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(clippy::unused_self))]
    pub fn deposit(self, packed: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.modern {
            // SAFETY: `modern` is only ever set after `Cpu::detect` found BMI2.
            return unsafe { std::arch::x86_64::_pdep_u64(packed, mask) };
        }
        deposit_bit_by_bit(packed, mask)
    }
}

#[cold]
fn extract_bit_by_bit(word: u64, mask: u64) -> u64 {
    bits_of(mask).enumerate().map(|(nth, bit)| u64::from(word & bit != 0) << nth).sum()
}

#[cold]
fn deposit_bit_by_bit(packed: u64, mask: u64) -> u64 {
    bits_of(mask).enumerate().map(|(nth, bit)| bit * (packed >> nth & 1)).sum()
}

fn bits_of(mask: u64) -> impl Iterator<Item = u64> {
    (0..64).map(|bit| 1 << bit).filter(move |bit| mask & bit != 0)
}

/// Stops the compiler from vectorising across the turns of a loop that is always too short to gain.
#[inline(always)]
pub fn keep_scalar() {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    // SAFETY: there is no instruction.
    unsafe {
        std::arch::asm!("", options(nomem, nostack, preserves_flags));
    }
}

/// The same word. Keeps the compiler from counting a few words' bits with vectors, which is slower.
#[inline(always)]
pub fn in_register(word: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: there is no instruction.
    let word = unsafe {
        let mut word = word;
        std::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
        word
    };
    word
}

/// Asks the cache for `item` ahead of its use.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect on memory, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

#[cfg(test)]
mod tests {
    use super::Cpu;

    #[test]
    fn extract_and_deposit_agree_with_their_portable_twins() {
        assert_eq!(Cpu::PORTABLE.run(|isa| isa.extract(0b1011_0010, 0b1111_0000)), 0b1011);
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let (word, mask) = (random.u64(..), random.u64(..));
            let on = |cpu: Cpu| cpu.run(|isa| (isa.extract(word, mask), isa.deposit(word, mask)));
            assert_eq!(on(Cpu::best()), on(Cpu::PORTABLE));
        }
    }
}
