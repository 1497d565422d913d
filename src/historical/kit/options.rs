//! The options after a game's name, as in `rithmomachia:victory=goods,sum=300,assault`.

use std::ops::RangeInclusive;

use anyboard_core::error::{Error, quoted};

/// Room for every option once, and more.
const LONGEST_NAME: usize = 120;

/// A game asks for each option that it has. Whatever is left over is a mistake.
pub struct Options<'a> {
    /// The game's whole name.
    pub name: &'a str,
    given: Vec<(&'a str, Option<&'a str>)>,
    known: Vec<&'static str>,
}

impl<'a> Options<'a> {
    /// Of two settings of one option, the later counts.
    pub fn new(name: &'a str, lists: &[&'a str]) -> Self {
        let items = lists.iter().flat_map(|list| list.split(',')).filter(|item| !item.is_empty());
        let given = items.map(|item| item.split_once('=').map_or((item, None), |(key, it)| (key, Some(it))));
        Self { name, given: given.collect(), known: Vec::new() }
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::UnknownGame(format!("bad option in {}: {cause}", quoted(self.name)))
    }

    /// The option's value, which is empty if it has none.
    fn take(&mut self, key: &'static str) -> Option<&'a str> {
        self.known.push(key);
        let last = self.given.iter().rfind(|given| given.0 == key).map(|given| given.1.unwrap_or_default());
        self.given.retain(|given| given.0 != key);
        last
    }

    pub fn flag(&mut self, key: &'static str) -> Result<bool, Error> {
        match self.take(key) {
            None | Some("off" | "false") => Ok(false),
            Some("" | "on" | "true") => Ok(true),
            Some(other) => Err(self.error(format!("{key} is on or off, not {}", quoted(other)))),
        }
    }

    pub fn number(&mut self, key: &'static str, range: RangeInclusive<u32>) -> Result<Option<u32>, Error> {
        let Some(text) = self.take(key) else { return Ok(None) };
        let number = text.parse().ok().filter(|number| range.contains(number));
        let (least, most) = range.into_inner();
        number.map(Some).ok_or_else(|| {
            self.error(format!("{key} is a number from {least} to {most}, not {}", quoted(text)))
        })
    }

    /// The first choice is the default.
    pub fn choice<T: Copy>(&mut self, key: &'static str, choices: &[(&str, T)]) -> Result<T, Error> {
        let text = self.take(key).unwrap_or(choices[0].0);
        choices.iter().find(|choice| choice.0 == text).map(|choice| choice.1).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            self.error(format!("{key} is one of {}, not {}", names.join(", "), quoted(text)))
        })
    }

    /// Refuses any option that the game hasn't asked for.
    pub fn finish(&self) -> Result<(), Error> {
        match self.given.first() {
            _ if self.name.len() > LONGEST_NAME => {
                Err(self.error(format!("it is over {LONGEST_NAME} bytes long")))
            }
            None => Ok(()),
            Some(_) if self.known.is_empty() => Err(self.error("the game has no options")),
            Some((key, _)) => {
                Err(self.error(format!("{} is none of {}", quoted(key), self.known.join(", "))))
            }
        }
    }
}
