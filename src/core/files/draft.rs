//! An output that takes long to write. It grows as `NAME.part`, which replaces `NAME` at the end, so whatever stops
//! the program, both the old file and the work that was finished are there.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::PathBuf;

use super::Output;
use crate::error::Error;

const ENDING: &str = "part";

pub struct Draft {
    output: Output,
    pub writer: BufWriter<File>,
    /// Where it grows, unless it is a stream.
    part: Option<PathBuf>,
    /// The last draft that a killed run left, if that is newer than the file.
    abandoned: Option<PathBuf>,
}

impl Draft {
    pub fn begin(output: Output) -> Result<Self, Error> {
        if output.is_stream {
            return Ok(Self {
                writer: BufWriter::new(output.append()?),
                part: None,
                abandoned: None,
                output,
            });
        }
        let changed = |path: &PathBuf| path.metadata().and_then(|it| it.modified()).ok();
        let is_abandoned = |path: &PathBuf| {
            File::open(path)
                .is_ok_and(|file| file.metadata().is_ok_and(|it| it.len() > 0) && super::lock(&file))
        };
        let drafts = output.siblings(ENDING).take_while(|path| path.is_file()).filter(is_abandoned);
        let abandoned = drafts.max_by_key(changed).filter(|draft| changed(draft) >= changed(&output.path));
        let (file, part) = output.create_sibling(ENDING).map_err(|cause| output.failure(&cause))?;
        super::lock(&file);
        Ok(Self { output, writer: BufWriter::new(file), part: Some(part), abandoned })
    }

    /// What the last run wrote, however it ended.
    pub fn earlier(&self) -> Result<Option<File>, Error> {
        let Some(path) = &self.abandoned else { return self.output.earlier() };
        File::open(path).map(Some).map_err(|cause| self.output.failure(&cause))
    }

    /// `supersedes` says that it holds all that [`Self::earlier`] did.
    pub fn finish(self, supersedes: bool) -> Result<(), Error> {
        let finish = || -> io::Result<()> {
            let file = self.writer.into_inner()?;
            let Some(part) = self.part else { return Ok(()) };
            self.output.give_way_to(&file, !supersedes || self.abandoned.is_some())?;
            fs::rename(part, &self.output.path)?;
            self.abandoned.filter(|_| supersedes).map_or(Ok(()), fs::remove_file)
        };
        finish().map_err(|cause| self.output.failure(&cause))
    }

    /// Leaves the file as it was.
    pub fn discard(self) {
        drop(self.writer);
        let _ = self.part.map(fs::remove_file);
    }
}
