//! Users' own games, beside the built-in ones.

use std::path::Path;

use anyboard_core::cpu::Cpu;
use anyboard_core::error::{Error, nearest_name, quoted};
use anyboard_definition::ini;
use anyboard_definition::source::{Entry, Source, has_extension, name_of};

use super::{AnyGame, chess, packed};

const MAX_FILES: usize = 1000;

/// The games that can be chosen by name. A user's game hides a built-in one of the same name.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    own: Vec<Entry>,
}

impl Catalogue {
    pub fn of(sources: Vec<Source>) -> Self {
        Self { own: sources.into_iter().map(|source| (source.name().into(), Ok(source))).collect() }
    }

    /// With the games of a definition file, of a variants.ini, or of all such in a folder.
    pub fn with_path(path: &Path) -> Result<Self, Error> {
        let problem = |cause: String| Error::Definition(format!("{}: {cause}", path.display()));
        let checked = |source: Source| source.definition().map(|_| source);
        let of_file = |path: &Path| {
            let games = if has_extension(path, "ini") {
                ini::read(path)?
            } else {
                vec![(name_of(path), Source::file(path))]
            };
            Ok(games.into_iter().map(|(name, source)| (name, source.and_then(checked))).collect::<Vec<_>>())
        };
        if !path.is_dir() {
            let own = of_file(path)?;
            return match &own[..] {
                [(_, Err(error))] => Err(error.clone()),
                _ => Ok(Self { own }),
            };
        }
        let files =
            path.read_dir().map_err(|cause| problem(cause.to_string()))?.flatten().map(|entry| entry.path());
        // Editors and archivers leave hidden files beside the real ones.
        let is_game = |file: &std::path::PathBuf| is_definition(file) && !name_of(file).starts_with('.');
        let mut files: Vec<_> = files.filter(is_game).take(MAX_FILES + 1).collect();
        if !(1..=MAX_FILES).contains(&files.len()) {
            return Err(problem(format!("the folder must have from 1 to {MAX_FILES} .toml or .ini files")));
        }
        files.sort();
        let games = |file: &std::path::PathBuf| {
            of_file(file).unwrap_or_else(|error| vec![(name_of(file), Err(error))])
        };
        Ok(Self { own: files.iter().flat_map(games).collect() })
    }

    /// The built-in games, then the user's that can be played.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = super::names().into_iter().map(String::from).collect();
        for (name, _) in self.own.iter().filter(|(_, source)| source.is_ok()) {
            names.extend((!names.contains(name)).then(|| name.clone()));
        }
        names
    }

    /// The user's games.
    pub fn own(&self) -> &[Entry] {
        &self.own
    }

    fn find(&self, name: &str) -> Option<&Entry> {
        self.own.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(name.trim()))
    }

    /// The definition of a game that is not built in.
    pub fn source(&self, name: &str) -> Option<Result<Source, Error>> {
        self.find(name).map(|(_, source)| source.clone()).or_else(|| packed::source(name))
    }

    /// The catalogue's spelling of a name that a user gave.
    pub fn resolve(&self, name: &str) -> Result<String, Error> {
        match self.find(name) {
            Some((name, source)) => source.as_ref().map(|_| name.clone()).map_err(Error::clone),
            None => match packed::source(name) {
                Some(source) => source.map(|_| name.trim().into()),
                None => super::resolve(name).map(String::from),
            },
        }
    }

    /// A game's start. The name is never taken for a path.
    pub fn load(&self, name: &str) -> Result<Box<dyn AnyGame>, Error> {
        match self.source(name) {
            Some(source) => chess::from_source(&source?, Cpu::best()),
            None => super::load_built_in(name),
        }
    }

    /// As [`Self::load`], with castling as in Chess960: from any set-up, with rights by file, and written as
    /// the king's move onto its partner. A game without such castling is as it was.
    pub fn load_shuffled(&self, name: &str) -> Result<Box<dyn AnyGame>, Error> {
        let source = match self.source(name) {
            Some(source) => source?,
            None => match super::resolve(name)? {
                name if chess::names().contains(&name) => Source::built_in(name)?,
                name => return super::load_built_in(name),
            },
        };
        let mut definition = source.definition()?;
        definition.shuffle_castling();
        chess::compile(source.name(), &definition, Cpu::best()).map_err(|flaw| source.report(&[flaw]))
    }
}

fn is_definition(path: &Path) -> bool {
    has_extension(path, "toml") || has_extension(path, "ini")
}

/// The file and any name in `FILE` or `FILE.ini:NAME`, if the text is such a path.
pub fn split_path(text: &str) -> Option<(&str, Option<&str>)> {
    let named = text.rsplit_once(':').filter(|(file, _)| has_extension(file.as_ref(), "ini"));
    let (file, name) = named.map_or((text, None), |(file, name)| (file, Some(name)));
    (is_definition(file.as_ref()) || super::resolve(text).is_err() && Path::new(file).is_file())
        .then_some((file, name))
}

/// The game that such a path means.
pub fn source_at(text: &str) -> Option<Result<Source, Error>> {
    let (file, name) = split_path(text)?;
    Some(Catalogue::with_path(file.as_ref()).and_then(|catalogue| {
        let only = catalogue.own.first().filter(|_| catalogue.own.len() == 1);
        let (_, source) = name.map_or(only, |name| catalogue.find(name)).ok_or_else(|| {
            let names = || catalogue.own.iter().map(|(name, _)| name.as_str());
            let likely =
                name.and_then(|name| nearest_name(name, names())).or(names().next()).unwrap_or_default();
            let cause =
                name.map_or("has several variants".into(), |name| format!("has no variant {}", quoted(name)));
            Error::UnknownGame(format!("{file} {cause}: name one, as in {file}:{likely}"))
        })?;
        source.clone()
    }))
}
