//! The shape of fastchess's command line: flags, each followed by a value or by `key=value` pairs.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyboard_core::error::{nearest_name, quoted};

use crate::RunError;

pub struct Flag<'a> {
    /// As it was typed.
    pub spelling: &'a str,
    /// Without its one or two dashes.
    pub name: &'a str,
    pub words: Vec<&'a str>,
}

/// One word of a flag, and where it stands, for messages.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    flag: &'a str,
    /// Empty if the word is no pair.
    pub key: &'a str,
    pub text: &'a str,
}

pub fn flags(arguments: &[String]) -> Result<Vec<Flag<'_>>, RunError> {
    let mut flags: Vec<Flag> = Vec::new();
    for word in arguments {
        let name = word.trim_start_matches('-');
        if name.len() < word.len() && name.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            let (name, value) =
                name.split_once('=').map_or((name, None), |(name, value)| (name, Some(value)));
            let spelling = word.split(['=', ':']).next().unwrap_or(word);
            flags.push(Flag { spelling, name, words: Vec::from_iter(value) });
        } else {
            let stray =
                || RunError::Refused(format!("{} follows no flag; see `anyboard match -help`", quoted(word)));
            flags.last_mut().ok_or_else(stray)?.words.push(word);
        }
    }
    Ok(flags)
}

pub fn suggestion<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>, prefix: &str) -> String {
    nearest_name(typed, names).map(|near| format!(": did you mean {prefix}{near}?")).unwrap_or_default()
}

impl<'a> Flag<'a> {
    pub fn refuse(&self, cause: impl Display) -> RunError {
        RunError::Refused(format!("{} {cause}", self.spelling))
    }

    /// For a flag that stands alone. Gives true.
    pub fn switch(&self) -> Result<bool, RunError> {
        self.words.first().map_or(Ok(true), |word| {
            Err(self.refuse(format_args!("takes no value, but has {}", quoted(word))))
        })
    }

    pub fn value(&self) -> Result<Value<'a>, RunError> {
        match self.words[..] {
            [text] => Ok(Value { flag: self.spelling, key: "", text }),
            [] => Err(self.refuse("needs a value")),
            [_, extra, ..] => {
                Err(self.refuse(format_args!("takes one value, but also has {}", quoted(extra))))
            }
        }
    }

    /// Each key is one of `keys`, or starts with one that ends in a dot.
    pub fn pairs(&self, keys: &[&str]) -> Result<Vec<Value<'a>>, RunError> {
        let pair = |word: &&'a str| {
            let (key, text) = word.split_once('=').unwrap_or((word, ""));
            let is_known =
                |known: &&str| if known.ends_with('.') { key.starts_with(known) } else { key == *known };
            if !keys.iter().any(is_known) {
                let hint = suggestion(key, keys.iter().copied(), "");
                let hint = if hint.is_empty() { format!("; it has {}", keys.join(", ")) } else { hint };
                return Err(self.refuse(format_args!(
                    "has no key {}{hint}",
                    quoted(if word.contains('@') { word } else { key })
                )));
            }
            if text.is_empty() && !key.contains('.') {
                return Err(self.refuse(format_args!("{key} needs a value, as in {key}=VALUE")));
            }
            Ok(Value { flag: self.spelling, key, text })
        };
        self.words.iter().map(pair).collect()
    }
}

impl Value<'_> {
    pub fn refuse(&self, cause: impl Display) -> RunError {
        let key = if self.key.is_empty() { String::new() } else { format!("{}=", self.key.escape_debug()) };
        RunError::Refused(format!("{} {key}{}: {cause}", self.flag, quoted(self.text)))
    }

    pub fn unsupported(&self) -> RunError {
        self.refuse("this is not supported")
    }

    pub fn number<T: FromStr + PartialOrd + Display>(&self, range: RangeInclusive<T>) -> Result<T, RunError> {
        let number = self.text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.refuse(format_args!("expected a number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, RunError> {
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.text));
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            self.refuse(format_args!("expected one of {}", names.join(", ")))
        })
    }

    pub fn is_true(&self) -> Result<bool, RunError> {
        self.choice(&[("true", true), ("false", false)])
    }

    /// Text that goes into one line of a protocol or a record.
    pub fn line(&self) -> Result<String, RunError> {
        if [self.key, self.text].iter().any(|text| text.contains(char::is_control)) {
            return Err(self.refuse("it may hold no control character"));
        }
        Ok(self.text.into())
    }
}
