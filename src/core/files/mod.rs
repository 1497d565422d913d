//! The guard on users' files. All writing goes through [`Output`], and `clippy.toml` forbids every other way.
//!
//! An output is claimed before the work begins, and refused if the program reads that file or writes it already.
//! What a file held is never destroyed unless the new contents supersede it: it stays as `NAME.bak`.

#![expect(clippy::disallowed_methods, reason = "this is the guard")]

mod draft;
mod uses;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub use self::draft::Draft;
pub use self::uses::{note_input, open};
use crate::error::Error;

/// A file that this program may write.
#[derive(Debug)]
pub struct Output {
    /// As the user gave it.
    name: PathBuf,
    /// With links followed.
    path: PathBuf,
    /// A device or a pipe, which is written to and never replaced.
    is_stream: bool,
}

impl Output {
    /// Claim it after the inputs have been opened.
    pub fn claim(name: &Path) -> Result<Self, Error> {
        let refuse = |why: &str| Error::File(format!("cannot write {}: {why}", name.display()));
        let is_stream = name.exists() && !name.is_file();
        if name.is_dir() {
            return Err(refuse("it is a folder"));
        } else if is_stream {
            return Ok(Self { name: name.into(), path: name.into(), is_stream });
        }
        let path = resolved(name).map_err(|cause| cannot_write(name, &cause))?;
        if path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(refuse("it is read-only"));
        }
        uses::add_output(&path).map_err(refuse)?;
        Ok(Self { name: name.into(), path, is_stream })
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    /// The file as it is now, unless it is missing, empty or a stream.
    pub fn earlier(&self) -> Result<Option<File>, Error> {
        let has_contents = self.path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        has_contents.then(|| File::open(&self.path)).transpose().map_err(|cause| self.failure(&cause))
    }

    /// Replaces the file, and keeps whatever else it held as a backup.
    pub fn write(&self, contents: &[u8]) -> Result<(), Error> {
        let is_same = self.path.metadata().is_ok_and(|it| it.is_file() && it.len() == contents.len() as u64)
            && fs::read(&self.path).is_ok_and(|old| old == contents);
        self.replace(contents, !is_same)
    }

    /// Replaces the file by contents that supersede it.
    pub fn update(&self, contents: &[u8]) -> Result<(), Error> {
        self.replace(contents, false)
    }

    /// A picture is drawn again in a moment, so it supersedes one that is still as we drew it.
    pub fn draw(&self, svg: &str) -> Result<(), Error> {
        let signed = |svg: &str| {
            format!(
                "{svg}<!-- anyboard {:08x} -->
",
                crc32fast::hash(svg.as_bytes())
            )
        };
        let old = self.earlier()?.and_then(|old| io::read_to_string(old).ok()).unwrap_or_default();
        let is_ours = old.rsplit_once("<!-- anyboard ").is_some_and(|(picture, _)| signed(picture) == old);
        self.replace(signed(svg).as_bytes(), !is_ours)
    }

    /// Opens the file to be added to, and makes it if it is missing.
    pub fn append(&self) -> Result<File, Error> {
        let file = File::options().read(!self.is_stream).append(true).create(true).open(&self.path);
        file.map_err(|cause| self.failure(&cause))
    }

    /// Deletes a file that the program made for itself.
    pub fn remove(self) {
        let _ = fs::remove_file(&self.path);
    }

    pub fn failure(&self, cause: &io::Error) -> Error {
        cannot_write(&self.name, cause)
    }

    /// Leaves the file either as it was or with all of `contents`, whenever the program is stopped.
    fn replace(&self, contents: &[u8], backs_up: bool) -> Result<(), Error> {
        let replace = || {
            if self.is_stream {
                return fs::write(&self.path, contents);
            }
            let folder = self.path.parent().unwrap_or(&self.path);
            let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
            file.write_all(contents)?;
            self.give_way_to(file.as_file(), backs_up)?;
            Ok(file.persist(&self.path).map(drop)?)
        };
        replace().map_err(|cause| self.failure(&cause))
    }

    /// Gets ready for `successor` to take the file's name.
    fn give_way_to(&self, successor: &File, backs_up: bool) -> io::Result<()> {
        if let Ok(old) = self.path.metadata() {
            successor.set_permissions(old.permissions())?;
            if backs_up && old.len() > 0 {
                let (mut backup, name) = self.create_sibling("bak")?;
                backup.set_permissions(old.permissions())?;
                io::copy(&mut File::open(&self.path)?, &mut backup)?;
                backup.sync_all()?;
                let _ = writeln!(
                    io::stderr(),
                    "anyboard: the earlier {} is now {}",
                    self.name.display(),
                    name.display()
                );
            }
        }
        successor.sync_all()
    }

    /// `NAME.ENDING`, `NAME.2.ENDING` and so on.
    fn siblings(&self, ending: &'static str) -> impl Iterator<Item = PathBuf> {
        (1..).map(move |number| {
            let mut name = self.path.clone().into_os_string();
            name.push(if number == 1 { format!(".{ending}") } else { format!(".{number}.{ending}") });
            name.into()
        })
    }

    fn create_sibling(&self, ending: &'static str) -> io::Result<(File, PathBuf)> {
        let name =
            self.siblings(ending).find(|name| name.symlink_metadata().is_err()).expect("they never end");
        Ok((File::create_new(&name)?, name))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        uses::remove_output(&self.path);
    }
}

/// A file's one name, whether or not it exists yet. Its folder must.
fn resolved(name: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(name).or_else(|cause| {
        let path = std::path::absolute(name)?;
        match (path.parent(), path.file_name()) {
            (Some(folder), Some(file)) if cause.kind() == ErrorKind::NotFound => {
                Ok(fs::canonicalize(folder)?.join(file))
            }
            _ => Err(cause),
        }
    })
}

pub fn make_folder(path: &Path) -> Result<(), Error> {
    fs::create_dir_all(path).map_err(|cause| cannot_write(path, &cause))
}

/// A wrong path is the user's to mend, and anything else the machine's fault.
fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let message = |why: &dyn std::fmt::Display| format!("cannot write {}: {why}", path.display());
    match cause.kind() {
        ErrorKind::NotFound => Error::File(message(&"no such folder")),
        ErrorKind::AlreadyExists => Error::File(message(&"it is not a folder")),
        kind @ (ErrorKind::IsADirectory | ErrorKind::NotADirectory) => Error::File(message(&kind)),
        _ => Error::Resources(message(cause)),
    }
}

/// Keeps other runs from a file while it is open here, and says whether none had it.
pub fn lock(file: &File) -> bool {
    // Some network file systems have no locks, and that is no reason to refuse.
    !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))
}
