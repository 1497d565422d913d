//! A mistake in a definition, and the key at which it stands.

use anyboard_core::error::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// Such as `pieces.P.moves.1`.
    pub key: String,
    pub cause: String,
}

/// Gives a failure the key of the definition that led to it.
pub trait At<T> {
    fn at(self, key: &str) -> Result<T, Flaw>;
}

impl<T> At<T> for Result<T, String> {
    fn at(self, key: &str) -> Result<T, Flaw> {
        self.map_err(|cause| Flaw { key: key.into(), cause })
    }
}

impl<T> At<T> for Result<T, Error> {
    fn at(self, key: &str) -> Result<T, Flaw> {
        let cause = |error| match error {
            Error::Definition(cause) | Error::Fen(cause) => cause,
            other => other.to_string(),
        };
        self.map_err(cause).at(key)
    }
}
