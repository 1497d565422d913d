//! A definition's text with all that it extends: merging it, and finding the line of a mistake.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyboard_core::assets::GAMES;
use anyboard_core::error::{Error, nearest_name, quoted};
use anyboard_core::game::Description;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::mistakes;
use crate::{Definition, Dialect, Flaw};

const FORMAT_VERSION: i64 = 1;
pub const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_LAYERS: usize = 16;
/// The keys that tell people about a game, and are neither inherited nor part of its identity.
const OWN_KEYS: [&str; 4] = ["summary", "rules", "setups", "records"];
/// Keys that are inherited, but are no part of a game's identity.
const OUTWARD_KEYS: [&str; 3] = ["family", "look", "notation"];
/// Keys that `false` takes away.
const REMOVABLE_KEYS: [&str; 10] = [
    "drops",
    "en-passant",
    "guard",
    "captures",
    "gates",
    "walls",
    "promoting-move",
    "wrap",
    "turns",
    "lions",
];
/// Keys that change which pieces can mate.
const SHAPING_KEYS: [&str; 3] = ["wrap", "levels", "twin-boards"];
/// Names a built-in game, whose [`BORROWED_KEYS`] this one takes.
const RULES_OF: &str = "rules-of";
const BORROWED_KEYS: [&str; 5] = ["check", "guard", "captures", "walls", "endings"];
/// Paragraphs that stand before the `rules` of this game, and of every game that extends it.
const SHARED_RULES: &str = "shared-rules";

/// One file of the chain.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer {
    /// What messages call it.
    pub label: String,
    pub text: String,
    pub table: Table,
    /// For a layer translated from another format: the line of the original that each key came from.
    pub lines: Option<Vec<(String, usize)>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    name: String,
    /// The game's own file first.
    layers: Vec<Layer>,
}

/// Where the next layer is.
enum Origin {
    BuiltIn(String),
    File(PathBuf),
    /// It is in no folder, so it can extend no file.
    Text(String),
}

impl Source {
    pub fn built_in(name: &str) -> Result<Self, Error> {
        Self::starting_at(name, Origin::BuiltIn(name.into()))
    }

    pub fn file(path: &Path) -> Result<Self, Error> {
        Self::starting_at(&name_of(path), Origin::File(path.into()))
    }

    pub fn text(name: &str, text: &str) -> Result<Self, Error> {
        if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c.is_control()) {
            return Err(Error::Definition(format!("a game's name is one word, not {}", quoted(name))));
        }
        Self::starting_at(name, Origin::Text(clean_text(name, text)?))
    }

    /// The same game, with nothing that tells where its files are.
    pub fn published(mut self) -> Self {
        for layer in &mut self.layers {
            if built_in_text(&layer.label) != Some(&layer.text) {
                (layer.label, layer.text) = (self.name.clone(), String::new());
            }
        }
        self
    }

    pub fn translated(name: &str, layer: Layer) -> Self {
        Self { name: name.into(), layers: vec![layer] }
    }

    fn starting_at(name: &str, mut origin: Origin) -> Result<Self, Error> {
        let (mut source, mut seen) = (Self { name: name.into(), layers: Vec::new() }, Vec::new());
        loop {
            let (label, text) = match &origin {
                Origin::BuiltIn(name) => (name.clone(), built_in_text(name).unwrap_or_default().to_owned()),
                Origin::File(path) => (path.display().to_string(), read_text(path)?),
                Origin::Text(text) => (name.into(), text.clone()),
            };
            let mut layer = Layer { table: mistakes::parse(&label, &text)?, label, text, lines: None };
            let (version, base) = (layer.table.remove("version"), layer.table.remove("extends"));
            let fail = |key: &str, cause| {
                mistakes::report(std::slice::from_ref(&layer), &[Flaw { key: key.into(), cause }])
            };
            match version {
                Some(Value::Integer(FORMAT_VERSION)) => {}
                None => {
                    return Err(fail(
                        "",
                        format!("the file must have the line `version = {FORMAT_VERSION}`"),
                    ));
                }
                Some(_) => {
                    return Err(fail("version", format!("this program reads version {FORMAT_VERSION}")));
                }
            }
            if let Origin::File(path) = &origin {
                seen.push(path.canonicalize().unwrap_or_else(|_| path.clone()));
            }
            let next = base.map(|base| next_origin(&base, &origin, &seen)).transpose();
            let next = next.map_err(|cause| fail("extends", cause))?;
            let borrowed = layer.table.get(RULES_OF).map(borrowed_keys).transpose();
            for (key, value) in borrowed.map_err(|cause| fail(RULES_OF, cause))?.unwrap_or_default() {
                layer.table.entry(key).or_insert(value);
            }
            source.layers.push(layer);
            let Some(next) = next else { return Ok(source) };
            origin = next;
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn family(&self) -> &str {
        self.layers.iter().find_map(|layer| layer.table.get("family")?.as_str()).unwrap_or_default()
    }

    /// Each file's keys laid over those of the file that it extends. Only zones and pieces are merged, by name.
    fn merged(&self) -> Table {
        let mut table = Table::new();
        for layer in self.layers.iter().rev() {
            table.retain(|key, _| !OWN_KEYS.contains(&key));
            // What a base lacks, it still lacks, unless this file brings it back.
            if let (Some(Value::String(absent)), Some(Value::Table(own))) =
                (table.get_mut("without"), layer.table.get("pieces"))
            {
                *absent = crate::symbols(absent).filter(|it| !own.contains_key(*it)).collect();
            }
            // What cannot mate may well win in another way.
            if let (Some(Value::Table(draws)), true) =
                (table.get_mut("draws"), layer.table.contains_key(RULES_OF))
            {
                draws.remove("dead-material");
            }
            if SHAPING_KEYS.iter().any(|&key| layer.table.contains_key(key))
                && let Some(dead) = table.get_mut("draws").and_then(|draws| draws.get_mut("dead-material"))
            {
                *dead = Value::Table(Table::new());
            }
            for (key, value) in layer.table.clone().into_iter().filter(|(key, _)| key != RULES_OF) {
                match (table.get_mut(&key), value) {
                    (Some(Value::Table(inherited)), Value::Table(changes))
                        if key == "zones" || key == "pieces" =>
                    {
                        inherited.extend(changes);
                    }
                    (Some(Value::String(absent)), Value::String(more)) if key == "without" => {
                        *absent += &more;
                    }
                    (_, Value::Boolean(false)) if REMOVABLE_KEYS.contains(&&*key) => drop(table.remove(&key)),
                    (_, value) => drop(table.insert(key, value)),
                }
            }
        }
        if table.get(SHARED_RULES).is_some_and(Value::is_str) {
            let shared = self.layers.iter().rev().filter_map(|layer| layer.table.get(SHARED_RULES));
            let texts: Vec<_> = shared.chain(table.get("rules")).filter_map(Value::as_str).collect();
            let text = Value::String(texts.join("\n\n"));
            table.remove(SHARED_RULES);
            if table.get("rules").is_none_or(Value::is_str) {
                table.insert("rules".into(), text);
            }
        }
        table
    }

    /// The definition, or every mistake that can be found without building the game.
    pub fn definition(&self) -> Result<Definition, Error> {
        let mut table = self.merged();
        let mut definition = mistakes::deserialize(table.clone()).map_err(|flaws| self.report(&flaws))?;
        table.retain(|key, _| !OWN_KEYS.contains(&key) && !OUTWARD_KEYS.contains(&key));
        definition.identity = Description::identity_of(&serde_json::to_string(&table).unwrap_or_default());
        definition.add_wall();
        definition.has_rules_of_chess = self.has_rules_of_chess();
        if self.layers.iter().any(|layer| layer.lines.is_some()) {
            definition.dialect = Dialect::FairyStockfish;
        }
        Ok(definition)
    }

    fn has_rules_of_chess(&self) -> bool {
        const HARMLESS: [&str; 4] = ["start", "castling", "seats", "armies"];
        let is_harmless = |key: &String| [&HARMLESS[..], &OWN_KEYS, &OUTWARD_KEYS].concat().contains(&&**key);
        self.layers.split_last().is_some_and(|(base, changes)| {
            Some(&*base.text) == built_in_text("chess")
                && changes.iter().all(|layer| layer.table.keys().all(is_harmless))
        })
    }

    pub fn report(&self, flaws: &[Flaw]) -> Error {
        mistakes::report(&self.layers, flaws)
    }

    /// A flaw with its file and line.
    pub fn located(&self, flaw: &Flaw) -> String {
        mistakes::located(&self.layers, flaw)
    }
}

/// A game's name, with its text or with why it cannot be played.
pub type Entry = (String, Result<Source, Error>);

pub fn built_in_names() -> Vec<&'static str> {
    GAMES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".toml")).collect()
}

fn built_in_text(name: &str) -> Option<&'static str> {
    GAMES.get_file(format!("{name}.toml"))?.contents_utf8()
}

fn borrowed_keys(name: &Value) -> Result<Table, String> {
    let name = name.as_str().ok_or("it must be the name of a built-in game, in quotes")?;
    let source = built_in_text(name).and_then(|_| Source::built_in(name).ok()).ok_or_else(|| {
        let fix = nearest_name(name, built_in_names()).map(|near| format!(": did you mean {near}?"));
        format!("no built-in game with a definition is called {}{}", quoted(name), fix.unwrap_or_default())
    })?;
    let mut table = source.merged();
    table.retain(|key, _| BORROWED_KEYS.contains(&key));
    if table.is_empty() {
        Err(format!("{name} has none of the keys {}", BORROWED_KEYS.join(", ")))
    } else {
        Ok(table)
    }
}

fn next_origin(base: &Value, origin: &Origin, seen: &[PathBuf]) -> Result<Origin, String> {
    let base = base.as_str().ok_or("it must be the name of a game, or of a .toml file, in quotes")?;
    match origin {
        Origin::File(path) if has_extension(Path::new(base), "toml") => {
            let path = path.parent().unwrap_or(path).join(base);
            let canonical =
                path.canonicalize().map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
            if seen.contains(&canonical) {
                return Err(format!("{} extends this file in turn: the files form a loop", quoted(base)));
            }
            if seen.len() >= MAX_LAYERS {
                return Err(format!("a chain of files is at most {MAX_LAYERS} long"));
            }
            Ok(Origin::File(path))
        }
        _ if built_in_text(base).is_some() => Ok(Origin::BuiltIn(base.into())),
        Origin::Text(_) if has_extension(Path::new(base), "toml") => {
            Err("only a definition that is a file itself can extend a file".into())
        }
        _ => {
            let fix = nearest_name(base, built_in_names())
                .map_or("a file's name must end in .toml".into(), |near| format!("did you mean {near}?"));
            Err(format!("no built-in game with a definition is called {}: {fix}", quoted(base)))
        }
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// The name of the game in a file: one word, as protocols need.
pub fn name_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.replace(|c: char| c.is_whitespace() || c.is_control(), "-")
}

/// A file's text, in whatever encoding an editor saved it.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let problem = |cause: String| Error::Definition(format!("{}: {cause}", path.display()));
    let mut bytes = Vec::new();
    let is_file = std::fs::metadata(path).map_err(|cause| problem(cause.to_string()))?.is_file();
    if !is_file {
        return Err(problem("it is not a file".into()));
    }
    anyboard_core::files::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| problem(cause.to_string()))?;
    check_length(&path.display().to_string(), bytes.len())?;
    Ok(with_newlines(&anyboard_core::encoding::decode(&bytes)))
}

/// A text as a program has read it from a file.
pub fn clean_text(label: &str, text: &str) -> Result<String, Error> {
    check_length(label, text.len())?;
    Ok(with_newlines(text.trim_start_matches('\u{feff}')))
}

fn check_length(label: &str, bytes: usize) -> Result<(), Error> {
    if bytes as u64 > MAX_FILE_BYTES {
        return Err(Error::Definition(format!(
            "{label}: a definition file has at most {MAX_FILE_BYTES} bytes"
        )));
    }
    Ok(())
}

fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").trim_end_matches('\u{1a}').into()
}
