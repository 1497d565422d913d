//! The file that makes a match or a study safe to stop: a line of JSON for its plan, then one for each finished game.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyboard_core::files::{self, Output};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::RunError;
use super::plan::Plan;
use super::played::FinishedGame;
use super::schedule::Shard;

/// Above the longest game with every detail.
const MAX_LINE_BYTES: u64 = 256 << 20;

/// A journal's first line. It begins with the keys `format` and `version`.
pub trait Heading: Serialize + DeserializeOwned {
    /// What the journal is of.
    const WORK: &str;
    const VERSION: u32;
    /// The flag that says where it goes.
    const FLAG: &str;

    fn format() -> String {
        format!("anyboard-{}", Self::WORK)
    }
}

impl Heading for Header {
    const WORK: &str = "match";
    const VERSION: u32 = 1;
    const FLAG: &str = "-journal file=PATH";
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u32,
    /// Tells this match from others with the same plan.
    pub id: u32,
    pub shard: Option<Shard>,
    /// A checksum of each engine's program and files, where it is on this machine.
    pub builds: Vec<u32>,
    pub plan: Plan,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub game: u64,
    #[serde(flatten)]
    pub played: FinishedGame,
}

impl Header {
    pub fn new(plan: Plan, shard: Option<Shard>, builds: Vec<u32>) -> Self {
        Self { format: Self::format(), version: Self::VERSION, id: fastrand::u32(..), shard, builds, plan }
    }
}

/// A journal's entries. A last line that is cut short was never counted, and is passed over.
pub struct Reader {
    pub path: PathBuf,
    source: BufReader<File>,
    pub line: u64,
    /// Of the whole lines read.
    length: u64,
    lacks_line_end: bool,
}

impl Reader {
    /// Gives no header if the journal was cut short before it had one.
    pub fn open<H: Heading>(path: &Path) -> Result<(Option<H>, Self), RunError> {
        #[derive(Deserialize)]
        struct Label {
            version: u32,
        }
        let source = BufReader::new(File::open(path).map_err(|cause| RunError::bad_file(path, cause))?);
        let mut reader = Self { path: path.into(), source, line: 0, length: 0, lacks_line_end: false };
        let start = reader.source.fill_buf().map_err(|cause| RunError::bad_file(path, cause))?;
        let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start();
        let format = H::format();
        let is_cut_short = format!("{{\"format\":\"{format}\"").as_bytes().starts_with(start);
        let is_marked = start.starts_with(b"{")
            && memchr::memmem::find(start, format!("\"{format}\"").as_bytes()).is_some();
        if !is_cut_short && !is_marked {
            return Err(RunError::bad_file(path, format_args!("it is not the journal of a {}", H::WORK)));
        }
        let Some(line) = reader.next_line()? else { return Ok((None, reader)) };
        let Label { version } = reader.parse(&line)?;
        if version != H::VERSION {
            return Err(
                reader.fault(format!("this program reads journals of version {}, not {version}", H::VERSION))
            );
        }
        Ok((Some(reader.parse(&line)?), reader))
    }

    pub fn next_entry<E: DeserializeOwned>(&mut self) -> Result<Option<E>, RunError> {
        self.next_line()?.map(|line| self.parse(&line)).transpose()
    }

    /// A fault in the line last read.
    pub fn fault(&self, cause: impl std::fmt::Display) -> RunError {
        RunError::bad_file(&self.path, format_args!("line {}: {cause}", self.line))
    }

    fn next_line(&mut self) -> Result<Option<Vec<u8>>, RunError> {
        loop {
            let mut line = Vec::new();
            self.line += 1;
            let read = self.source.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
            if read.map_err(|cause| self.fault(cause))? as u64 == MAX_LINE_BYTES {
                return Err(self.fault("it is too long"));
            }
            if !line.ends_with(b"\n") && serde_json::from_slice::<IgnoredAny>(&line).is_err() {
                // Many lines must not be taken for one that was cut short, and be dropped.
                if line.trim_ascii_end().contains(&b'\r') {
                    return Err(self.fault("its lines end in CR, and must end in LF"));
                }
                return Ok(None);
            }
            self.length += line.len() as u64;
            self.lacks_line_end = !line.ends_with(b"\n");
            if !line.trim_ascii().is_empty() {
                return Ok(Some(line));
            }
        }
    }

    fn parse<T: DeserializeOwned>(&self, line: &[u8]) -> Result<T, RunError> {
        serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)).map_err(|cause| {
            let cause = cause.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            self.fault(format_args!("it is damaged: {cause}. Delete a game's line to have it played again"))
        })
    }
}

pub struct Journal {
    pub path: PathBuf,
    output: Output,
    file: File,
}

impl Journal {
    /// Opens or creates a journal, for this process alone.
    pub fn lock<H: Heading>(path: &Path) -> Result<Self, RunError> {
        let output = Output::claim(path)?;
        let file = output
            .append()
            .map_err(|cause| RunError::Failed(format!("{cause}; {} puts the journal elsewhere", H::FLAG)))?;
        if !file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            return Err(RunError::bad_file(path, "a journal must be an ordinary file"));
        }
        if !files::lock(&file) {
            return Err(RunError::bad_file(
                path,
                format_args!("this {} is running already; give another one {}", H::WORK, H::FLAG),
            ));
        }
        Ok(Self { path: path.into(), output, file })
    }

    pub fn begin(&mut self, header: &impl Heading) -> Result<(), RunError> {
        self.cut(0)?;
        self.append(&[header])?;
        // The file's name must last as well as its bytes.
        let folder = std::path::absolute(&self.path).ok().and_then(|path| File::open(path.parent()?).ok());
        let _ = folder.map(|folder| folder.sync_all());
        Ok(())
    }

    /// Goes on after the last whole line of a reader that has reached its end.
    pub fn continue_after(&mut self, reader: &Reader) -> Result<(), RunError> {
        self.cut(reader.length)?;
        let line_end = if reader.lacks_line_end { "\n" } else { "" };
        self.file.write_all(line_end.as_bytes()).map_err(|cause| self.output.failure(&cause).into())
    }

    pub fn cut(&mut self, length: u64) -> Result<(), RunError> {
        self.file.set_len(length).map_err(|cause| self.output.failure(&cause).into())
    }

    /// Returns when the lines are on the disk, with the file's length after each.
    pub fn append(&mut self, lines: &[impl Serialize]) -> Result<Vec<u64>, RunError> {
        let mut write = || -> io::Result<_> {
            let (length, mut bytes, mut ends) = (self.file.metadata()?.len(), Vec::new(), Vec::new());
            for line in lines {
                serde_json::to_writer(&mut bytes, line)?;
                bytes.push(b'\n');
                ends.push(length + bytes.len() as u64);
            }
            self.file.write_all(&bytes)?;
            self.file.sync_data().map(|()| ends)
        };
        write().map_err(|cause| self.output.failure(&cause).into())
    }

    pub fn remove(self) {
        self.output.remove();
    }
}
