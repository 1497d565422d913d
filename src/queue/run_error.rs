//! Why a match or a training cannot go on.

use std::fmt::Display;
use std::io;
use std::path::Path;

use anyboard_core::error::Error;

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The user's input is at fault.
    #[error("{0}")]
    Refused(String),
    /// The machine, a server or an engine is.
    #[error("{0}")]
    Failed(String),
    /// Standard output took no more.
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl RunError {
    pub fn bad_file(path: &Path, cause: impl Display) -> Self {
        Self::Refused(format!("{}: {cause}", path.display()))
    }
}

impl From<Error> for RunError {
    fn from(error: Error) -> Self {
        match error {
            Error::Resources(cause) => Self::Failed(cause),
            other => Self::Refused(other.to_string()),
        }
    }
}
