//! Syzygy tables for chess: finding their files. Once a file is mapped, threads share it without any lock.

mod file;
mod index;
mod pairs;
mod probe;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ahash::AHashMap;
use anyboard_core::error::Error;
use anyboard_core::game::Description;

use self::file::{Content, TableFile};
use self::index::{Material, SYMBOLS};
pub use self::probe::{Probed, RootMove, Wdl};
use super::library::files_in;

/// A file is mapped when it is first needed. One that then proves damaged has no answers.
struct Table {
    path: PathBuf,
    file: OnceLock<Option<TableFile>>,
}

#[derive(Clone)]
pub struct Syzygy {
    /// By the pieces in their names.
    tables: Arc<AHashMap<(Material, Content), Table>>,
    most_pieces: usize,
    /// For each of the game's kinds, its place among the [`SYMBOLS`].
    places: Vec<u8>,
}

impl Syzygy {
    /// Opens folders, listed as in `PATH`. Every orthodox game numbers its kinds as `chess` does.
    pub fn open(folders: &str, chess: &Description) -> Result<Self, Error> {
        let folders: Vec<_> =
            std::env::split_paths(folders).filter(|it| !it.as_os_str().is_empty()).collect();
        if folders.is_empty() {
            return Err(Error::Table("the list of Syzygy folders is empty".into()));
        }
        let mut tables = AHashMap::new();
        for folder in &folders {
            if folder.read_dir().is_err() {
                files_in(folder, Content::Results.extension())?;
            }
            for content in [Content::Results, Content::Distances] {
                for path in files_in(folder, content.extension()).unwrap_or_default() {
                    let Some(material) = path.file_stem().and_then(|name| Material::named(name.to_str()?))
                    else {
                        continue;
                    };
                    check_file(&path, content)?;
                    tables.entry((material, content)).or_insert(Table { path, file: OnceLock::new() });
                }
            }
        }
        // Distances are often kept apart from results, on a slower disk, but are of no use without them.
        let results = tables.keys().filter(|key| key.1 == Content::Results);
        let Some(most_pieces) = results.map(|key| key.0.pieces()).max() else {
            let cause = files_in(&folders[0], Content::Results.extension()).err();
            return Err(
                cause.unwrap_or_else(|| problem(&folders[0], &"no file has a name such as KQvK.rtbw"))
            );
        };
        let place = |symbol: &str| SYMBOLS.find(symbol).unwrap_or_default() as u8;
        let places = chess.kinds.iter().map(|kind| place(&kind.symbol)).collect();
        Ok(Self { tables: Arc::new(tables), most_pieces, places })
    }

    pub fn most_pieces(&self) -> usize {
        self.most_pieces
    }

    /// The file for some pieces, and whether it has the colours the other way round.
    fn file(&self, material: Material, content: Content) -> Option<(&TableFile, bool)> {
        let named =
            if self.tables.contains_key(&(material, content)) { material } else { material.flipped() };
        let Table { path, file } = self.tables.get(&(named, content))?;
        Some((file.get_or_init(|| TableFile::open(path, named, content)).as_ref()?, named != material))
    }
}

fn problem(path: &Path, cause: &dyn std::fmt::Display) -> Error {
    Error::Table(format!("cannot use {}: {cause}", path.display()))
}

fn check_file(path: &Path, content: Content) -> Result<(), Error> {
    let is_whole = || {
        let (metadata, mut start) = (path.metadata()?, [0; 4]);
        // Tables are padded to 64 bytes, and end in a checksum of 16.
        if metadata.is_file() && metadata.len() % 64 == 16 && metadata.len() > 16 {
            File::open(path)?.read_exact(&mut start)?;
        }
        std::io::Result::Ok(start == content.magic())
    };
    if is_whole().map_err(|cause| problem(path, &cause.kind()))? {
        Ok(())
    } else {
        Err(problem(path, &"it is cut short, or no Syzygy table"))
    }
}
