//! Tables by their game and their pieces.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ahash::AHashMap;
use anyboard_core::board::Cell;
use anyboard_core::error::Error;
use anyboard_core::game::{Figure, Seat};

use super::layout::MOST_PIECES;
use super::{EXTENSION, Table, Value};

/// The tables of one game.
#[derive(Default)]
pub struct TablebaseSet {
    /// With whether the table is of the ending's mirror image.
    tables: AHashMap<u64, (Arc<Table>, bool)>,
    most_pieces: usize,
}

/// The same for the same pieces in any order.
fn key(pieces: impl Iterator<Item = Figure>) -> Option<u64> {
    let mut codes = [0; MOST_PIECES];
    for (place, piece) in pieces.enumerate() {
        *codes.get_mut(place)? = 1 + (u64::from(piece.seat) << 8 | u64::from(piece.kind));
    }
    codes.sort_unstable();
    Some(codes.into_iter().fold(0, |key, code| key << 16 | code))
}

impl TablebaseSet {
    pub fn add(&mut self, table: Table) {
        let table = Arc::new(table);
        let pieces = table.layout.pieces().iter().copied();
        self.most_pieces = self.most_pieces.max(pieces.len());
        if let (Some(_), Some(mirrored)) =
            (&table.layout.plan.flip, key(pieces.clone().map(Figure::counterpart)))
        {
            self.tables.entry(mirrored).or_insert_with(|| (table.clone(), true));
        }
        self.tables.extend(key(pieces).map(|key| (key, (table.clone(), false))));
    }

    pub fn most_pieces(&self) -> usize {
        self.most_pieces
    }

    /// The table for some pieces, and whether it is of their mirror image.
    pub fn find(&self, pieces: impl Iterator<Item = Figure>) -> Option<(&Table, bool)> {
        self.tables.get(&key(pieces)?).map(|(table, is_flipped)| (&**table, *is_flipped))
    }

    /// The value of a position without rights to castle or take en passant.
    pub fn probe(&self, pieces: &[(Figure, Cell)], turn: Seat) -> Option<Value> {
        let (table, is_flipped) = self.find(pieces.iter().map(|piece| piece.0))?;
        table.probe(pieces, turn, is_flipped)
    }
}

/// The tables of any games.
#[derive(Default)]
pub struct Library {
    shelves: AHashMap<u64, TablebaseSet>,
    /// The name and identity of each game.
    games: Vec<(String, u64)>,
}

impl Library {
    /// Opens the tables of a folder, and says what is wrong with the others.
    pub fn open(folder: &Path) -> (Self, Vec<Error>) {
        let (mut library, mut problems) = (Self::default(), Vec::new());
        match files_in(folder, EXTENSION) {
            Ok(paths) => {
                for path in paths {
                    match Table::open(&path) {
                        Ok(table) => library.add(table),
                        Err(cause) => {
                            problems.push(Error::Table(format!("cannot use {}: {cause}", path.display())));
                        }
                    }
                }
            }
            Err(cause) => problems.push(cause),
        }
        (library, problems)
    }

    fn add(&mut self, table: Table) {
        if !self.shelves.contains_key(&table.label.identity) {
            self.games.push((table.label.game.clone(), table.label.identity));
        }
        self.shelves.entry(table.label.identity).or_default().add(table);
    }

    pub fn tablebases(&self, identity: u64) -> Option<&TablebaseSet> {
        self.shelves.get(&identity)
    }

    /// Says so if the only tables of a game's name were made for other rules.
    pub fn check_rules(&self, game: &str, identity: u64) -> Result<(), Error> {
        if self.tablebases(identity).is_none() && self.games.iter().any(|(name, _)| name == game) {
            return Err(Error::Table(format!(
                "the tables of {game} were made for other rules: `anyboard solve` renews them"
            )));
        }
        Ok(())
    }
}

/// The files of a folder that have an extension, sorted. There must be some.
pub(super) fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, Error> {
    let problem = |cause: &dyn std::fmt::Display| {
        Error::Table(format!("cannot use the folder {}: {cause}", folder.display()))
    };
    let entries = folder.read_dir().map_err(|cause| match cause.kind() {
        std::io::ErrorKind::NotFound => problem(&"there is none of that name"),
        kind => problem(&kind),
    })?;
    // macOS leaves a file of attributes beside each file that it copies.
    let is_wanted = |path: &PathBuf| {
        path.extension().is_some_and(|it| it == extension)
            && path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"._"))
    };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(is_wanted).collect();
    paths.sort();
    if paths.is_empty() { Err(problem(&format!("it has no .{extension} files"))) } else { Ok(paths) }
}
