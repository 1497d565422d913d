//! Syzygy tables for chess. Their folders are checked here, since the library that reads them trusts its files.

#[cfg_attr(not(any(target_arch = "x86_64", target_vendor = "apple")), path = "missing.rs")]
mod backend;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyboard_core::board::Cell;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Description, TablebasePosition};

use super::library::files_in;

/// Each kind of file, with the bytes that it begins with.
const KINDS: [(&str, [u8; 4]); 2] = [("rtbw", [0x71, 0xe8, 0x23, 0x5d]), ("rtbz", [0xd7, 0x66, 0x0c, 0xa5])];
/// In the order of [`Sets::kinds`].
const SYMBOLS: [&str; 6] = ["K", "Q", "R", "B", "N", "P"];

/// The result for the mover. A *spoilt* one is drawn by the rule of fifty moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss,
    BlessedLoss,
    Draw,
    CursedWin,
    Win,
}

#[derive(Debug)]
pub struct RootMove {
    pub from: Cell,
    pub to: Cell,
    /// A lower-case letter.
    pub promotion: Option<char>,
    pub result: Wdl,
    /// The plies of best play until a capture, a pawn's move or mate.
    pub plies_to_zero: u32,
}

/// A position as the tables take it.
struct Sets {
    seats: [u64; 2],
    kinds: [u64; 6],
    /// 0 for none.
    passed_cell: u32,
    is_whites_turn: bool,
}

/// The process has one set of tables open at a time: the last that was asked for.
#[derive(Clone)]
pub struct Syzygy {
    most_pieces: usize,
    /// For each of the games' kinds, its place among the [`SYMBOLS`].
    places: Vec<usize>,
}

impl Syzygy {
    /// Opens folders, listed as in `PATH`. Every orthodox game numbers its kinds as `chess` does.
    pub fn open(folders: &str, chess: &Description) -> Result<Self, Error> {
        let folders: Vec<_> =
            std::env::split_paths(folders).filter(|it| !it.as_os_str().is_empty()).collect();
        if folders.is_empty() {
            return Err(Error::Table("the list of Syzygy folders is empty".into()));
        }
        let names = folders.iter().map(|folder| check_folder(folder)).collect::<Result<Vec<_>, _>>()?;
        // Distances are often kept apart from results, on a slower disk, but are of no use without them.
        if !folders.iter().any(|folder| tables_in(folder, KINDS[0].0).next().is_some()) {
            let cause = files_in(&folders[0], KINDS[0].0).err();
            return Err(
                cause.unwrap_or_else(|| problem(&folders[0], &"no file has a name such as KQvK.rtbw"))
            );
        }
        let place = |symbol: &str| SYMBOLS.iter().position(|&it| it == symbol).unwrap_or_default();
        Ok(Self {
            most_pieces: backend::open(&names.join(":")).map_err(|cause| Error::Table(cause.into()))?,
            places: chess.kinds.iter().map(|kind| place(&kind.symbol)).collect(),
        })
    }

    pub fn most_pieces(&self) -> usize {
        self.most_pieces
    }

    fn sets(&self, tablebase_position: &TablebasePosition) -> Option<Sets> {
        let passed_cell = tablebase_position.passed_cell.map_or(0, |cell| cell.index() as u32);
        let mut sets = Sets {
            seats: [0; 2],
            kinds: [0; 6],
            passed_cell,
            is_whites_turn: tablebase_position.turn.index() == 0,
        };
        for (figure, cell) in &tablebase_position.pieces {
            sets.seats[figure.seat().index()] |= 1 << cell.index();
            sets.kinds[self.places[usize::from(figure.kind)]] |= 1 << cell.index();
        }
        (!tablebase_position.can_castle && tablebase_position.pieces.len() <= self.most_pieces)
            .then_some(sets)
    }

    /// The result as it is just after a capture or a pawn's move.
    pub fn probe(&self, tablebase_position: &TablebasePosition) -> Option<Wdl> {
        backend::probe(&self.sets(tablebase_position)?)
    }

    /// Every legal move, with its result by the position's count of quiet moves.
    pub fn root_moves(&self, tablebase_position: &TablebasePosition) -> Option<Vec<RootMove>> {
        // The library keeps the count in a byte.
        backend::root_moves(&self.sets(tablebase_position)?, tablebase_position.quiet_plies.min(100))
    }
}

fn tables_in(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    let is_table = |path: &PathBuf| {
        let name = path.file_stem().and_then(|name| name.to_str()).unwrap_or_default();
        let is_army = |army: &str| {
            army.strip_prefix('K').is_some_and(|pieces| pieces.chars().all(|it| "QRBNP".contains(it)))
        };
        name.split_once('v')
            .is_some_and(|(one, other)| is_army(one) && is_army(other) && one.len() >= other.len())
            && (4..=8).contains(&name.len())
    };
    files_in(folder, extension).unwrap_or_default().into_iter().filter(is_table)
}

fn problem(path: &Path, cause: &dyn std::fmt::Display) -> Error {
    Error::Table(format!("cannot use {}: {cause}", path.display()))
}

/// Returns the folder's name as the library takes it.
fn check_folder(folder: &Path) -> Result<String, Error> {
    if folder.read_dir().is_err() {
        files_in(folder, KINDS[0].0)?;
    }
    for (extension, magic) in KINDS {
        for path in tables_in(folder, extension) {
            let is_whole = || {
                let (metadata, mut start) = (path.metadata()?, [0; 4]);
                // Tables are padded to 64 bytes, and end in a checksum of 16.
                if metadata.is_file() && metadata.len() % 64 == 16 && metadata.len() > 16 {
                    File::open(&path)?.read_exact(&mut start)?;
                }
                std::io::Result::Ok(start == magic)
            };
            if !is_whole().map_err(|cause| problem(&path, &cause.kind()))? {
                return Err(problem(&path, &"it is cut short, or no Syzygy table"));
            }
        }
    }
    // The library parts folders at colons, so a Windows drive is left out if it is the current one.
    let current = std::env::current_dir().unwrap_or_default();
    let drive = current.components().next().filter(|it| matches!(it, std::path::Component::Prefix(_)));
    let name = folder.to_str().unwrap_or(":");
    let name = drive.and_then(|drive| name.strip_prefix(drive.as_os_str().to_str()?)).unwrap_or(name);
    if name.contains([':', '\0']) {
        return Err(problem(folder, &format!("its name {} has a colon, or another drive", quoted(name))));
    }
    Ok(name.into())
}
