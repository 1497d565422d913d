//! Opening books for chess in the Polyglot format: entries of 16 bytes, in the order of their positions' keys.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyboard_core::board::Cell;
use anyboard_core::error::Error;
use anyboard_core::game::{Move, PlacedPiece};
use anyboard_core::sort::sort_by_key;
use polyglot_book_rs::polyglot_hash_from_fen;

use super::Choices;
use crate::api::Position;

const ENTRY_BYTES: u64 = 16;
/// How many entries are looked at to see that a file is a book.
const SAMPLES: u64 = 256;
/// Far more than a position has moves. A damaged file may repeat one key for ever.
const MOST_ENTRIES: usize = 1024;
const PROMOTIONS: [&str; 5] = ["", "n", "b", "r", "q"];

/// It is searched on disk, so its size costs neither memory nor time.
#[derive(Debug)]
pub struct Polyglot {
    file: Mutex<File>,
    entries: u64,
}

struct Entry {
    key: u64,
    mv: u16,
    weight: u16,
}

impl Polyglot {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let problem = |cause: &dyn std::fmt::Display| super::problem(path, cause);
        let metadata = path.metadata().map_err(|cause| problem(&cause))?;
        let (bytes, entries) = (metadata.len(), metadata.len() / ENTRY_BYTES);
        if !metadata.is_file() || entries == 0 || bytes % ENTRY_BYTES != 0 {
            return Err(problem(&"it is not a Polyglot book, which is a file of 16-byte entries"));
        }
        let book =
            Self { file: anyboard_core::files::open(path).map_err(|cause| problem(&cause))?.into(), entries };
        let keys = (0..SAMPLES).map(|sample| book.entry(sample * entries / SAMPLES).map(|entry| entry.key));
        if !keys.collect::<io::Result<Vec<_>>>().map_err(|cause| problem(&cause))?.is_sorted() {
            return Err(problem(&"it is not a Polyglot book, whose entries are in order"));
        }
        Ok(book)
    }

    /// In protocol text, with their weights.
    pub fn moves(&self, position: &Position) -> Vec<(String, u32)> {
        let entries = key(position).and_then(|key| self.entries_of(key).ok()).unwrap_or_default();
        entries.into_iter().map(|entry| (move_text(entry.mv), entry.weight.into())).collect()
    }

    fn entries_of(&self, key: u64) -> io::Result<Vec<Entry>> {
        let (mut low, mut high) = (0, self.entries);
        while low < high {
            let middle = low.midpoint(high);
            if self.entry(middle)?.key < key { low = middle + 1 } else { high = middle }
        }
        let entries = (low..self.entries).take(MOST_ENTRIES).map_while(|index| self.entry(index).ok());
        Ok(entries.take_while(|entry| entry.key == key).collect())
    }

    fn entry(&self, index: u64) -> io::Result<Entry> {
        let (mut file, mut bytes) = (self.file.lock().unwrap_or_else(PoisonError::into_inner), [0; 16]);
        file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        file.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Entry { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16 })
    }
}

/// A book's file, unless a position is not of chess.
pub fn bytes(book: &[Choices]) -> Option<Vec<u8>> {
    let mut entries = Vec::new();
    for Choices { position, moves } in book {
        let (key, heaviest) = (key(position)?, moves.iter().map(|&(_, weight)| weight).max().unwrap_or(0));
        let scale = heaviest.div_ceil(u16::MAX.into()).max(1);
        entries
            .extend(moves.iter().map(|&(mv, weight)| (key, move_bits(position, mv), weight.div_ceil(scale))));
    }
    sort_by_key(&mut entries, |&(key, _, weight)| (key, std::cmp::Reverse(weight)));
    let bits = |(key, mv, weight)| u128::from(key) << 64 | u128::from(mv) << 48 | u128::from(weight) << 32;
    Some(entries.into_iter().flat_map(|entry: (u64, u16, u32)| bits(entry).to_be_bytes()).collect())
}

fn key(position: &Position) -> Option<u64> {
    let description = Some(position.description()).filter(|it| it.is_orthodox && !it.is_shuffled)?;
    // The format counts any pawn that stands ready to take en passant, even a pinned one, which a FEN doesn't.
    let is_attacked = |cell: &Cell| {
        let is_pawn = |piece: &&PlacedPiece| {
            piece.seat == position.turn() && description.kinds[piece.kind].symbol == "P"
        };
        position.pieces().iter().filter(is_pawn).any(|pawn| position.attacks(pawn).contains(cell))
    };
    let passed = position.passed_cell().filter(is_attacked).map_or("-", |cell| description.board.name(cell));
    let fen = position.fen();
    let mut fields: Vec<_> = fen.split(' ').collect();
    *fields.get_mut(3)? = passed;
    polyglot_hash_from_fen(&fields.join(" ")).ok()
}

/// Castling is the king taking its rook, which chess reads too.
fn move_text(bits: u16) -> String {
    let cell = |bits: u16| format!("{}{}", char::from(b'a' + (bits & 7) as u8), 1 + (bits >> 3 & 7));
    let promotion = PROMOTIONS.get(usize::from(bits >> 12 & 7)).unwrap_or(&"?x");
    format!("{}{}{promotion}", cell(bits >> 6), cell(bits))
}

fn move_bits(position: &Position, mv: Move) -> u16 {
    let (text, san) = (position.text_of(mv), position.san_of(mv));
    let cell =
        |at: usize| u16::from(text.as_bytes()[at] - b'a') | u16::from(text.as_bytes()[at + 1] - b'1') << 3;
    let target = match san.trim_end_matches(['+', '#']) {
        "O-O" => cell(2) | 7,
        "O-O-O" => cell(2) & !7,
        _ => cell(2),
    };
    let promotion = PROMOTIONS.iter().position(|&letter| letter == &text[4..]).unwrap_or(0);
    (promotion as u16) << 12 | cell(0) << 6 | target
}
