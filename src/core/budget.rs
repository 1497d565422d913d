//! How much memory long work may take, so that work that cannot fit is refused before it starts.

use std::fmt::Display;

use sysinfo::System;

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
        let mut system = System::new();
        system.refresh_memory();
        let free =
            Some(system.available_memory() as f64).filter(|&bytes| bytes > 0.0).unwrap_or(FALLBACK_BYTES);
        let limits = [system.cgroup_limits().map(|limits| limits.total_memory), left_by_rlimits(&mut system)];
        Self { bytes: limits.into_iter().flatten().fold(free, |least, limit| least.min(limit as f64)) }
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

#[cfg(unix)]
fn left_by_rlimits(system: &mut System) -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let own = sysinfo::get_current_pid().ok()?;
    system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[own]), false);
    let in_use = system.process(own).map_or(0, sysinfo::Process::virtual_memory);
    let addresses = getrlimit(Resource::As).current.map(|most| most.saturating_sub(in_use));
    addresses.into_iter().chain(getrlimit(Resource::Data).current).min()
}

#[cfg(not(unix))]
fn left_by_rlimits(_: &mut System) -> Option<u64> {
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
