//! The match's log file, and its warnings.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyboard_core::files::Output;
use indicatif::ProgressBar;

use super::RunError;
use super::clock::{iso_8601, now};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Trace,
    Info,
    #[default]
    Warn,
    Error,
}

#[derive(Clone, Debug, Default)]
pub struct LogFile {
    pub path: Option<PathBuf>,
    pub level: Level,
    pub replaces: bool,
    /// Whether it takes every line to and from the engines.
    pub has_traffic: bool,
}

pub struct Log {
    file: Option<(Output, File)>,
    settings: LogFile,
    is_strict: bool,
    given: Mutex<BTreeSet<String>>,
    /// Whatever goes to the terminal must go round it.
    pub bar: ProgressBar,
}

impl Log {
    pub fn open(settings: &LogFile, is_strict: bool) -> Result<Self, RunError> {
        let open = |path: &PathBuf| {
            let output = Output::claim(path)?;
            let file = output.append()?;
            if settings.replaces {
                let _ = file.set_len(0);
            }
            Ok::<_, RunError>((output, file))
        };
        let file = settings.path.as_ref().map(open).transpose()?;
        Ok(Self {
            file,
            settings: settings.clone(),
            is_strict,
            given: Mutex::default(),
            bar: ProgressBar::hidden(),
        })
    }

    pub fn wants_traffic(&self) -> bool {
        self.file.is_some() && (self.settings.has_traffic || self.settings.level == Level::Trace)
    }

    pub fn traffic(&self, engine: &str, arrow: &str, line: &str) {
        self.append("engine", format_args!("{engine} {arrow} {line}"));
    }

    pub fn write(&self, level: Level, text: impl Display) {
        if level >= self.settings.level {
            self.append(["trace", "info", "warn", "error"][level as usize], text);
        }
    }

    /// Tells the user something that is no result.
    pub fn say(&self, text: impl Display) {
        self.write(Level::Info, &text);
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{text}"));
    }

    /// Gives each warning once. With `-strict`, it ends the match.
    pub fn warn(&self, text: impl Display) -> Result<(), RunError> {
        if self.is_strict {
            return Err(RunError::Failed(format!("{text} (-strict)")));
        }
        if self.given.lock().unwrap_or_else(PoisonError::into_inner).insert(text.to_string()) {
            self.write(Level::Warn, &text);
            let _ = self.bar.suspend(|| writeln!(io::stderr(), "Warning: {text}"));
        }
        Ok(())
    }

    fn append(&self, label: &str, text: impl Display) {
        if let Some(mut file) = self.file.as_ref().map(|(_, file)| file) {
            // One write a line keeps the threads' lines whole. A match is worth more than its log.
            let _ = file.write_all(format!("{} {label:<6} {text}\n", iso_8601(now())).as_bytes());
        }
    }
}
