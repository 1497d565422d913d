//! Picks the CPU's best instructions at run time, so that one portable binary is fast everywhere.
//!
//! On x86, [`Cpu::run`] compiles its closure twice: for the baseline, and with AVX2, BMI2 and POPCNT. Only code
//! inlined into the closure gets those instructions, which is why hot functions are `#[inline(always)]`.
//! Elsewhere the baseline has all that we use, and there is one copy.

use std::sync::LazyLock;

/// What this machine can do. Only detection makes one that claims more than the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    avx2: bool,
    avx512: bool,
    fast_pext: bool,
}

/// The instructions that the running copy of a [`Cpu::run`] closure was compiled for.
#[derive(Clone, Copy)]
pub struct Isa {
    modern: bool,
}

impl Cpu {
    pub const PORTABLE: Self = Self { avx2: false, avx512: false, fast_pext: false };

    /// The best that the machine offers, unless `ANYBOARD_CPU` asks for less.
    pub fn best() -> Self {
        static BEST: LazyLock<Cpu> = LazyLock::new(|| {
            let cpu = match std::env::var("ANYBOARD_CPU").as_deref() {
                Ok("portable") => Cpu::PORTABLE,
                Ok("no-pext") => Cpu::detect().without_pext(),
                Ok("no-avx512") => Cpu::detect().without_avx512(),
                _ => Cpu::detect(),
            };
            log::debug!("instructions: {cpu:?}");
            cpu
        });
        *BEST
    }

    pub fn without_pext(self) -> Self {
        Self { fast_pext: false, ..self }
    }

    pub fn without_avx512(self) -> Self {
        Self { avx512: false, ..self }
    }

    #[cfg(target_arch = "x86_64")]
    fn detect() -> Self {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        // Of the processors with AVX-512, those without VBMI2 slow their clock for it.
        let avx512 = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vbmi2");
        Self { avx2, avx512: avx2 && avx512, fast_pext: avx2 && !pext_is_microcoded() }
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

    /// As [`Self::run`], with a third copy for the widest vectors.
    #[inline(always)]
    pub fn run_wide<R>(self, work: impl FnOnce(Isa) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx512 {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512bw,avx512vl,avx512vnni")]
            fn wide<R>(work: impl FnOnce(Isa) -> R) -> R {
                work(Isa { modern: true })
            }
            // SAFETY: `avx512` is only ever set after `Cpu::detect` found each of these features.
            return unsafe { wide(work) };
        }
        self.run(work)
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

    /// Whether this is the copy that today's processors run. Any other may give up speed for size.
    #[inline(always)]
    pub fn is_usual(self) -> bool {
        self.modern || !cfg!(target_arch = "x86_64")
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
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn modern<R>(work: impl FnOnce(Isa) -> R) -> R {
                work(Isa { modern: true })
            }
            // On `modern` itself, the compiler ignores `inline(never)`.
            #[inline(never)]
            fn apart<R>(work: impl FnOnce(Isa) -> R) -> R {
                // SAFETY: `modern` is only ever set after `Cpu::detect` found each of these features.
                unsafe { modern(work) }
            }
            return apart(work);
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
    let rests = std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest & rest.wrapping_neg())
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
    const LINE: usize = 64;
    for line in 0..size_of::<T>().div_ceil(LINE) {
        let address = std::ptr::from_ref(item).cast::<i8>().wrapping_add(LINE * line);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch has no effect on memory, and SSE is part of x86-64.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
        }
        #[cfg(target_arch = "aarch64")]
        // SAFETY: a prefetch has no effect on memory.
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
        }
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let _ = address;
    }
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
