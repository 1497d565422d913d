//! What can go wrong.

/// A failure, whose text names the cause and the place.
///
/// ```
/// let error = anyboard::Position::start("xianqi").unwrap_err();
/// assert!(matches!(error, anyboard::Error::UnknownGame(_)));
/// assert!(error.to_string().contains("did you mean xiangqi"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No game has the given name.
    #[error("{0}")]
    UnknownGame(String),
    /// A game's definition is wrong.
    #[error("bad definition: {0}")]
    Definition(String),
    /// A position's text is malformed, or describes an impossible position.
    #[error("bad FEN: {0}")]
    Fen(String),
    /// A move is malformed or illegal.
    #[error("{0}")]
    Move(String),
    /// A game record is malformed, or has an illegal move.
    #[error("{0}")]
    Record(String),
    /// A tablebase cannot be built or used.
    #[error("{0}")]
    Table(String),
    /// A net cannot be read, or is for another game.
    #[error("{0}")]
    Net(String),
    /// A file may not be written.
    #[error("{0}")]
    File(String),
    /// An argument is none of those that it may be.
    #[error("{0}")]
    Argument(String),
    /// A request goes past one of the program's limits.
    #[error("{0}")]
    Limit(String),
    /// The machine refused memory, threads or room on a disk.
    #[error("{0}")]
    Resources(String),
}

impl Error {
    /// Its kind, for languages that have no such type.
    #[doc(hidden)]
    pub fn code(&self) -> &'static str {
        match self {
            Self::UnknownGame(_) => "unknown-game",
            Self::Definition(_) => "definition",
            Self::Fen(_) => "fen",
            Self::Move(_) => "move",
            Self::Record(_) => "record",
            Self::Table(_) => "table",
            Self::Net(_) => "net",
            Self::File(_) => "file",
            Self::Argument(_) => "argument",
            Self::Limit(_) => "limit",
            Self::Resources(_) => "resources",
        }
    }

    #[doc(hidden)]
    pub fn in_move_list(number: usize, cause: &Self) -> Self {
        Self::Move(format!("move {number} of the list: {cause}"))
    }
}

/// A user's text as it goes into a message: in quotes, on one line, and not too long.
pub fn quoted(text: &str) -> String {
    const MOST_CHARS: usize = 60;
    let text = &without_passwords(text);
    let start: String = text.chars().take(MOST_CHARS).collect();
    format!("'{}{}'", start.escape_debug(), if start.len() < text.len() { "..." } else { "" })
}

/// Text with the credentials of any URL in it masked.
pub fn without_passwords(text: &str) -> String {
    let masked = |word: &str| match word.rsplit_once('@') {
        Some((before, host)) if before.contains(':') => {
            let start =
                before.find("://").map_or(word.len() - word.trim_start_matches('\'').len(), |at| at + 3);
            format!("{}***@{host}", &before[..start])
        }
        _ => word.into(),
    };
    text.split_inclusive(char::is_whitespace).map(masked).collect()
}

/// The name that `typed` most likely stands for, if any is close.
pub fn nearest_name<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let is_its_end = typed.len() > 2 && name.ends_with(&typed);
        strsim::normalized_damerau_levenshtein(&typed, &name) + if is_its_end { 0.5 } else { 0.0 }
    };
    let scored = names.into_iter().map(|name| (likeness(name), name)).filter(|&(score, _)| score >= 0.5);
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name)
}
