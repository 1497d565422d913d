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
use super::source::{Entry, Layer, Source, read_text};

const MAX_VARIANTS: usize = 2000;

/// Each variant of a file, or why we cannot play it.
pub fn read(path: &Path) -> Result<Vec<Entry>, Error> {
    let (label, text) = (path.display().to_string(), read_text(path)?);
    let problem = |line, cause: &str| Error::Definition(format!("{label}:{line}: {cause}"));
    let known = sections(include_str!("parents.txt"), &[]).map_err(|(line, cause)| problem(line, &cause))?;
    let own = sections(&text, &known).map_err(|(line, cause)| problem(line, &cause))?;
    if own.is_empty() {
        return Err(problem(1, "the file has no variant: each starts with a line such as [name:chess]"));
    }
    let translate = |(name, settings): Section| {
        let source = settings.and_then(|settings| rules::translate(&settings)).map(|(table, lines)| {
            Source::translated(
                &name,
                Layer { label: label.clone(), text: String::new(), table, lines: Some(lines) },
            )
        });
        let source = source.map_err(|(line, cause)| problem(line, &format!("{name}: {cause}")));
        (name, source)
    };
    Ok(own.into_iter().map(translate).collect())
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
