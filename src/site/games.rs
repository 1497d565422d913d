//! The games that a page offers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyboard_core::error::Error;
use anyboard_definition::source::Source;
use anyboard_library::api::Position;
use anyboard_library::catalogue::{self, Catalogue, erokhno};
use anyboard_library::render;
use serde_json::{Value, json};

/// The family of the user's games.
const OWN: &str = "Your own games";

pub struct Site {
    catalogue: Arc<Catalogue>,
    entries: Vec<Entry>,
    /// The last game that was asked for and is not listed, by its name.
    guest: Mutex<Option<(String, Position)>>,
}

struct Entry {
    name: String,
    is_own: bool,
    /// Built when it is first wanted.
    start: OnceLock<Result<Position, Error>>,
}

impl Site {
    fn of(catalogue: Catalogue) -> Self {
        let entry = |name: String| {
            let is_own = catalogue.own().iter().any(|(own, _)| own.eq_ignore_ascii_case(&name));
            Entry { name, is_own, start: OnceLock::new() }
        };
        Self {
            entries: catalogue.names().into_iter().map(entry).collect(),
            catalogue: catalogue.into(),
            guest: Mutex::default(),
        }
    }

    /// The built-in games, and the user's at a path. Also gives what is wrong with any that are left out.
    pub fn new(path: Option<&std::path::Path>) -> Result<(Self, Vec<Error>), Error> {
        let mut site = Self::of(path.map(Catalogue::with_path).transpose()?.unwrap_or_default());
        let mut faults: Vec<_> =
            site.catalogue.own().iter().filter_map(|(_, it)| it.as_ref().err().cloned()).collect();
        faults.extend(site.own().filter_map(|entry| site.start(&entry.name).err()));
        faults.dedup();
        if let ([fault, ..], true) = (&faults[..], site.own().all(|entry| site.start(&entry.name).is_err())) {
            return Err(fault.clone());
        }
        site.entries.retain(|entry| !matches!(entry.start.get(), Some(Err(_))));
        Ok((site, faults))
    }

    /// The user's games, as an exported page carries them.
    pub fn own_games(&self) -> String {
        let sources = self.own().filter_map(|entry| self.catalogue.source(&entry.name)?.ok());
        json!(sources.map(Source::published).collect::<Vec<_>>()).to_string()
    }

    /// The site that has those [`Self::own_games`].
    pub fn with_own_games(text: &str) -> Result<Self, Error> {
        let sources = serde_json::from_str(text)
            .map_err(|cause| Error::Definition(format!("the page's own games: {cause}")))?;
        Ok(Self::of(Catalogue::of(sources)))
    }

    pub fn catalogue(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    fn own(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_own)
    }

    /// The start of a game. A name is never taken for the path of a file.
    pub(super) fn start(&self, name: &str) -> Result<Position, Error> {
        let load = || self.catalogue.load(name).map(Position::from);
        if let Some(entry) = self.entries.iter().find(|entry| entry.name == name) {
            return entry.start.get_or_init(load).clone();
        }
        let guest = self.guest.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let known = guest.filter(|(known, _)| known == name).map(|(_, start)| start);
        known.map_or_else(|| load().inspect(|start| self.keep(name, start.clone())), Ok)
    }

    pub(super) fn keep(&self, name: &str, start: Position) {
        *self.guest.lock().unwrap_or_else(PoisonError::into_inner) = Some((name.into(), start));
    }

    /// The user's game that a file of records names, if any.
    pub(super) fn own_game_in(&self, file: &[u8]) -> Option<Position> {
        let tag = |entry: &Entry| format!("[Variant \"{}\"]", entry.name);
        let entry = self.own().find(|entry| memchr::memmem::find(file, tag(entry).as_bytes()).is_some())?;
        self.start(&entry.name).ok()
    }

    /// The addresses of the listed games' pictures.
    pub fn pictures(&self) -> impl Iterator<Item = String> {
        self.entries.iter().filter_map(Entry::picture)
    }

    /// The names of the nets that the listed games may ask for.
    pub fn net_files(&self) -> Result<BTreeSet<String>, Error> {
        let starts =
            self.entries.iter().map(|entry| self.start(&entry.name)).collect::<Result<Vec<_>, _>>()?;
        Ok(starts.iter().flat_map(Position::net_files).collect())
    }

    pub(super) fn cards(&self) -> Result<Value, Error> {
        self.entries.iter().map(|entry| self.card(entry)).collect()
    }

    fn card(&self, entry: &Entry) -> Result<Value, Error> {
        let start = self.start(&entry.name)?;
        let description = start.description();
        let board = &description.board;
        let rank = (!entry.is_own).then(|| catalogue::family_rank(&entry.name));
        let family = rank.map_or(OWN, |rank| catalogue::FAMILIES[rank].1);
        let original = erokhno::game_name(&entry.name).filter(|_| !entry.is_own);
        let kinds = description.kinds.iter().filter(|_| original.is_some());
        let originals: BTreeMap<_, _> =
            kinds.filter_map(|it| Some((&it.name, erokhno::piece_name(&it.name)?))).collect();
        Ok(json!({
            "original": original,
            "originalKinds": originals,
            "name": entry.name,
            "picture": entry.picture(),
            "title": render::title(&entry.name),
            "family": family,
            "familyRank": rank.map_or(0, |rank| rank + 1),
            "aliases": catalogue::aliases_of(&entry.name).collect::<Vec<_>>(),
            "summary": description.summary,
            "seats": description.seats.len(),
            "sides": description.all_seats().filter(|&seat| description.team(seat).into_iter().next() == Some(seat)).count(),
            "cells": board.size(),
            "corners": board.cells().map(|cell| board.tile(cell).outline.len()).max(),
            "kinds": description.kinds.iter().map(|kind| &kind.name).collect::<Vec<_>>(),
        }))
    }
}

impl Entry {
    /// Its picture's address, if every file system and host takes that as it is.
    fn picture(&self) -> Option<String> {
        let is_plain = self.name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        is_plain.then(|| format!("games/{}/board.svg", self.name))
    }
}
