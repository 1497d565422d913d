//! Finding the mistakes in a definition, and saying where each is and how to mend it.

use anyboard_core::error::{Error, nearest_name, quoted};
use serde_path_to_error::Segment;
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::source::Layer;
use crate::{Definition, Flaw};

const MOST_REPORTED: usize = 20;

pub fn parse(label: &str, text: &str) -> Result<Table, Error> {
    text.parse().map_err(|error: toml::de::Error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let has_curly_quotes = text.lines().nth(line - 1).is_some_and(|line| line.contains(['“', '”']));
        let fix = if has_curly_quotes { ": use straight quotes" } else { "" };
        Error::Definition(format!("{label}:{line}: {}{fix}", error.message().trim().replace('\n', ": ")))
    })
}

/// Goes on past a wrong key, by leaving it out, so that all of them are found at once.
pub fn deserialize(table: Table) -> Result<Definition, Vec<Flaw>> {
    let (mut table, mut flaws) = (Value::Table(table), Vec::new());
    // What is missing may only be what was left out here.
    let mut lacks = Vec::new();
    while flaws.len() < MOST_REPORTED {
        let error = match serde_path_to_error::deserialize::<_, Definition>(table.clone()) {
            Ok(definition) => {
                let is_own =
                    |flaw: &Flaw| !lacks.iter().any(|name: &String| flaw.cause.contains(&quoted(name)));
                let follows_from_gap =
                    |flaw: &Flaw| !flaws.is_empty() && !flaw.cause.starts_with("there is no");
                let more: Vec<_> =
                    definition.flaws().into_iter().filter(|it| is_own(it) && !follows_from_gap(it)).collect();
                flaws.extend(more);
                return if flaws.is_empty() { Ok(definition) } else { Err(flaws) };
            }
            Err(error) => error,
        };
        let name = |segment: &Segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key } => Some(key.clone()),
            _ => None,
        };
        let mut path: Vec<_> = error.path().iter().filter_map(name).collect();
        let message = error.inner().message().trim();
        let unknown = message.strip_prefix("unknown field `").and_then(|rest| rest.split('`').next());
        path.extend(unknown.filter(|&key| path.last().is_none_or(|last| last != key)).map(String::from));
        let key = path.join(".");
        let is_gap =
            message.starts_with("missing field") && flaws.iter().any(|it: &Flaw| it.key.starts_with(&key));
        flaws.extend((!is_gap).then(|| Flaw { key, cause: reworded(message) }));
        lacks.extend(path.last().cloned());
        if remove(&mut table, &path).is_none() {
            break;
        }
    }
    Err(flaws)
}

/// Takes out the key at a path, or the whole list if the path ends in one, so that no index shifts.
fn remove(mut value: &mut Value, path: &[String]) -> Option<Value> {
    let (last, parents) = path.split_last()?;
    for (depth, key) in parents.iter().enumerate() {
        if depth + 1 == parents.len() && value.get(key).is_some_and(Value::is_array) {
            return value.as_table_mut()?.remove(key);
        }
        value = match value {
            Value::Array(list) => list.get_mut(key.parse::<usize>().ok()?)?,
            other => other.get_mut(key)?,
        };
    }
    value.as_table_mut()?.remove(last)
}

/// Serde's message in the words of the manual, with the likely fix.
fn reworded(message: &str) -> String {
    let mut names = message.split('`').skip(1).step_by(2);
    let thing = match (message.split(" `").next(), names.next()) {
        (Some("missing field"), Some(key)) => return format!("the key `{key}` is missing"),
        (Some("unknown field"), Some(key)) => ("key", key),
        (Some("unknown variant"), Some(value)) => ("value", value),
        _ => {
            let plain = [
                ("a sequence", "a list"),
                ("sequence", "a list"),
                ("a map", "a table"),
                (": map", ": a table"),
            ];
            let numbers =
                ["usize", "u32", "u16", "u8"].map(|kind| (kind, "a whole number, not negative or too large"));
            let words =
                plain.into_iter().chain(numbers).chain([("f64", "a number"), ("invalid type: ", "it is ")]);
            return words.fold(message.to_owned(), |text, (old, new)| text.replace(old, new));
        }
    };
    let known: Vec<_> = names.collect();
    let fix = nearest_name(&thing.1.replace('_', "-"), known.iter().copied()).map_or_else(
        || format!("here it can be {}", known.join(", ")),
        |near| format!("did you mean `{near}`?"),
    );
    format!("unknown {} {}: {fix}", thing.0, quoted(thing.1))
}

pub fn report(layers: &[Layer], flaws: &[Flaw]) -> Error {
    let lines: Vec<_> = flaws.iter().take(MOST_REPORTED).map(|flaw| located(layers, flaw)).collect();
    Error::Definition(lines.join("\n"))
}

/// `file:line: key: cause`, in the first file that has the most of the key.
pub fn located(layers: &[Layer], flaw: &Flaw) -> String {
    let places = layers.iter().rev().map(|layer| (place(layer, &flaw.key), &layer.label));
    let ((_, line), label) =
        places.max_by_key(|((depth, _), _)| (*depth).min(2)).expect("a source has a layer");
    let key = if flaw.key.is_empty() { String::new() } else { format!("{}: ", flaw.key.escape_debug()) };
    let cause = if *label == layers[0].label { "" } else { " (inherited by this game)" };
    format!("{label}:{line}: {key}{}{cause}", flaw.cause)
}

/// How many parts of the key the layer has, and the line of the last of them.
fn place(layer: &Layer, key: &str) -> (usize, usize) {
    if let Some(lines) = &layer.lines {
        let known = lines.iter().filter(|(known, _)| key.starts_with(known.as_str()));
        return known.max_by_key(|(known, _)| known.len()).map_or((0, 1), |&(_, line)| (1, line));
    }
    let Ok(root) = DeTable::parse(&layer.text) else { return (0, 1) };
    let root = DeValue::Table(root.into_inner());
    let (mut value, mut found) = (&root, (0, 1));
    for part in key.split('.') {
        let next = match value {
            DeValue::Table(table) => {
                table.iter().find(|(key, _)| key.get_ref() == part).map(|(key, it)| (key.span(), it))
            }
            DeValue::Array(list) => {
                part.parse().ok().and_then(|i: usize| list.get(i)).map(|it| (it.span(), it))
            }
            _ => None,
        };
        let Some((span, next)) = next else { break };
        (value, found) = (next.get_ref(), (found.0 + 1, line_at(&layer.text, span.start)));
    }
    found
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
