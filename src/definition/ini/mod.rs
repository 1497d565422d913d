//! Fairy-Stockfish's variants.ini, translated into definitions of our own.

mod aims;
mod betza;
mod castling;
mod drops;
mod national;
mod pieces;
mod promotions;
mod regions;
mod rules;
mod settings;
mod stones;

use std::path::Path;

use anyboard_core::error::{Error, quoted};

use self::settings::{Setting, Settings};
use super::source::{Entry, Layer, Source, clean_text, read_text};

const MAX_VARIANTS: usize = 2000;

/// Each variant of a file, or why we cannot play it.
pub fn read(path: &Path) -> Result<Vec<Entry>, Error> {
    parse(&path.display().to_string(), &read_text(path)?)
}

/// The same for a text, which messages call `label`.
pub fn parse(label: &str, text: &str) -> Result<Vec<Entry>, Error> {
    let own = Variants::built_in().add(label, text)?;
    Ok(own.into_iter().map(|(name, settings)| (name.clone(), translate(label, &name, settings))).collect())
}

/// The variants of Fairy-Stockfish, and any that have been added to them.
pub struct Variants(Vec<Section>);

impl Variants {
    pub fn built_in() -> Self {
        let known = sections(include_str!("parents.txt"), &[]).expect("a test plays them all");
        Self(known.into_iter().map(|(name, settings)| (name, settings.map(|it| it.all_at(0)))).collect())
    }

    /// Adds those of a text, which may build on all before them, and names them.
    pub fn extend(&mut self, label: &str, text: &str) -> Result<Vec<String>, Error> {
        Ok(self.add(label, text)?.into_iter().map(|(name, _)| name).collect())
    }

    fn add(&mut self, label: &str, text: &str) -> Result<Vec<Section>, Error> {
        let own = sections(&clean_text(label, text)?, &self.0).map_err(|cause| problem(label, &cause))?;
        if own.is_empty() {
            let cause = "the file has no variant: each starts with a line such as [name:chess]";
            return Err(problem(label, &(1, cause.into())));
        }
        self.0.extend(own.iter().cloned());
        Ok(own)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Of two with one name, the first holds, as it does there.
    fn find(&self, name: &str) -> Option<&Result<Settings, Problem>> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, settings)| settings)
    }

    pub fn source(&self, label: &str, name: &str) -> Option<Result<Source, Error>> {
        Some(translate(label, name, self.find(name)?.clone()))
    }

    /// The letter of the piece that the one with this letter is promoted to, as in shogi.
    pub fn promoted_letter(&self, name: &str, letter: char) -> Option<char> {
        let settings = self.find(name)?.as_ref().ok()?;
        let promoted = settings.entry("promotedPieceType", &settings.piece_called(letter)?)?;
        settings.values.get(promoted)?.text.chars().next()
    }

    /// A key's value, whether it is the variant's own or inherited.
    pub fn setting(&self, name: &str, key: &str) -> Option<&str> {
        Some(&self.find(name)?.as_ref().ok()?.values.get(key)?.text)
    }
}

fn translate(label: &str, name: &str, settings: Result<Settings, Problem>) -> Result<Source, Error> {
    let (table, lines) = settings
        .and_then(|settings| rules::translate(&settings))
        .map_err(|(line, cause)| problem(label, &(line, format!("{name}: {cause}"))))?;
    Ok(Source::translated(
        name,
        Layer { label: label.into(), text: String::new(), table, lines: Some(lines) },
    ))
}

fn problem(label: &str, (line, cause): &Problem) -> Error {
    Error::Definition(format!("{label}:{line}: {cause}"))
}

/// A line, and what is wrong there.
type Problem = (usize, String);
type Section = (String, Result<Settings, Problem>);

/// A section as it is written.
struct Written<'a> {
    line: usize,
    name: &'a str,
    parent: &'a str,
    settings: Vec<Result<Setting, Problem>>,
}

fn split(text: &str) -> Result<Vec<Written<'_>>, Problem> {
    let mut all: Vec<Written> = Vec::new();
    for (number, whole) in (1..).zip(text.lines()) {
        let line = whole.trim();
        if line.is_empty() || line.starts_with(['#', ';']) {
            continue;
        }
        if let Some((header, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            let (name, parent) = header.split_once(':').unwrap_or((header, ""));
            let (name, parent) = (name.trim(), parent.trim());
            if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c.is_control()) {
                return Err((number, format!("a variant's name is one word, not {}", quoted(name))));
            }
            if all.len() == MAX_VARIANTS {
                return Err((number, format!("a file has at most {MAX_VARIANTS} variants")));
            }
            all.push(Written { line: number, name, parent, settings: Vec::new() });
            continue;
        }
        let ((key, value), section) = whole.split_once('=').zip(all.last_mut()).ok_or_else(|| {
            (number, format!("{} is neither [name] nor key = value under one", quoted(line)))
        })?;
        section.settings.push(Setting::read(key, value, number));
    }
    Ok(all)
}

/// Each section's settings, with those of its parent.
fn sections(text: &str, known: &[Section]) -> Result<Vec<Section>, Problem> {
    let mut all: Vec<Section> = Vec::new();
    for Written { line, name, parent, settings } in split(text)? {
        let named =
            |sections: &[Section], name| sections.iter().find(|(it, _)| it == name).map(|it| it.1.clone());
        let inherited = match (named(&all, parent), named(known, parent)) {
            _ if named(&all, name).is_some() => Err((line, "an earlier variant has this name".into())),
            (Some(settings), _) => settings,
            (None, Some(settings)) => settings.map(|settings| settings.all_at(line)),
            (None, None) if parent.is_empty() => Ok(Settings::default()),
            (None, None) => {
                Err((line, format!("it builds on {}, whose rules anyboard lacks", quoted(parent))))
            }
        };
        let settings = inherited
            .and_then(|inherited| inherited.with(line, settings.into_iter().collect::<Result<_, _>>()?));
        all.push((name.into(), settings));
    }
    Ok(all)
}
