//! The files that this process reads and writes, so that none is used both ways under any of its names.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

struct Uses {
    inputs: BTreeSet<PathBuf>,
    outputs: BTreeSet<PathBuf>,
}

fn uses() -> MutexGuard<'static, Uses> {
    static USES: Mutex<Uses> = Mutex::new(Uses { inputs: BTreeSet::new(), outputs: BTreeSet::new() });
    USES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Opens a user's file to read it.
pub fn open(path: &Path) -> io::Result<File> {
    note_input(path)?;
    File::open(path)
}

/// Keeps outputs off a file that is read later, or by another program. `-` is the standard input.
pub fn note_input(path: &Path) -> io::Result<()> {
    let input = if path == Path::new("-") { plain(Handle::stdin()) } else { handle(path) };
    if input.is_some() && input == plain(Handle::stdout()) {
        return Err(io::Error::other("the standard output is a file that is being read: write to another"));
    }
    uses().inputs.extend(fs::canonicalize(path));
    Ok(())
}

pub fn add_output(path: &Path) -> Result<(), &'static str> {
    let (mut uses, output) = (uses(), handle(path));
    let is_same = |other: &PathBuf| other == path || output.is_some() && handle(other) == output;
    if uses.inputs.iter().any(is_same) || output.is_some() && output == plain(Handle::stdin()) {
        Err("it is a file that is being read")
    } else if uses.outputs.iter().any(is_same) {
        Err("the command already has another use for this file")
    } else {
        uses.outputs.insert(path.into());
        Ok(())
    }
}

pub fn remove_output(path: &Path) {
    uses().outputs.remove(path);
}

/// Opening anything but a plain file might wait for ever.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Devices and pipes can be shared.
fn plain(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}
