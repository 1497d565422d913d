//! How much memory long work may take, so that work that cannot fit is refused before it starts.

use std::fmt::Display;
use std::fs::read_to_string;

use crate::error::Error;

/// Assumed where the system doesn't say.
const FALLBACK_BYTES: f64 = 4e9;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    bytes: f64,
}

impl Budget {
    pub fn of_megabytes(megabytes: u64) -> Self {
        Self { bytes: megabytes as f64 * 1e6 }
    }

    /// The least of what the machine has free, and what its limits leave the process.
    pub fn of_machine() -> Self {
        let free = number_after("/proc/meminfo", "MemAvailable:").map(|kilobytes| kilobytes * 1024.0);
        let in_use = number_after("/proc/self/status", "VmSize:").unwrap_or_default() * 1024.0;
        let limits = [
            number_after("/sys/fs/cgroup/memory.max", ""),
            number_after("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""),
            number_after("/proc/self/limits", "Max address space").map(|most| (most - in_use).max(0.0)),
            number_after("/proc/self/limits", "Max data size"),
        ];
        let bytes = free.or_else(installed).unwrap_or(FALLBACK_BYTES);
        Self { bytes: limits.into_iter().flatten().fold(bytes, f64::min) }
    }

    pub fn allows(self, bytes: f64) -> bool {
        bytes <= self.bytes
    }

    pub fn check(self, work: impl Display, bytes: f64) -> Result<(), Error> {
        if self.allows(bytes) {
            return Ok(());
        }
        Err(Error::Limit(format!(
            "{work} would need {} of memory, but {} is available",
            in_units(bytes),
            in_units(self.bytes)
        )))
    }
}

fn number_after(path: &str, label: &str) -> Option<f64> {
    let text = read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(unix)]
fn installed() -> Option<f64> {
    // SAFETY: `sysconf` only reads a setting.
    let [pages, size] = [libc::_SC_PHYS_PAGES, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
    (pages > 0 && size > 0).then_some(pages as f64 * size as f64)
}

#[cfg(not(unix))]
fn installed() -> Option<f64> {
    None
}

pub fn in_units(bytes: f64) -> String {
    let mut amount = bytes;
    for unit in ["kB", "MB", "GB", "TB", "PB", "EB"] {
        amount /= 1e3;
        if amount < 999.5 {
            return format!("{amount:.*} {unit}", usize::from(amount < 9.95));
        }
    }
    if bytes.is_finite() { format!("{bytes:.1e} bytes") } else { "over 1e308 bytes".into() }
}
