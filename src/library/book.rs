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

use crate::api::Position;

const ENTRY_BYTES: u64 = 16;
/// How many entries are looked at to see that a file is a book.
const SAMPLES: u64 = 256;
/// Far more than a position has moves. A damaged file may repeat one key for ever.
const MOST_ENTRIES: usize = 1024;

/// It is searched on disk, so its size costs neither memory nor time.
#[derive(Debug)]
pub struct Book {
    file: Mutex<File>,
    entries: u64,
}

struct Entry {
    key: u64,
    mv: u16,
    weight: u16,
}

impl Book {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let problem =
            |cause: &dyn std::fmt::Display| Error::Record(format!("the book {}: {cause}", path.display()));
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

    /// The legal moves that the book has for a position, with their weights, the heaviest first.
    pub fn moves(&self, position: &Position) -> Vec<(Move, u16)> {
        let entries = key(position).and_then(|key| self.entries_of(key).ok()).unwrap_or_default();
        let playable = |entry: Entry| Some((position.read_move(&move_text(entry.mv)).ok()?, entry.weight));
        let mut moves: Vec<_> =
            entries.into_iter().filter(|entry| entry.weight > 0).filter_map(playable).collect();
        sort_by_key(&mut moves, |&(_, weight)| std::cmp::Reverse(weight));
        moves
    }

    /// The move that a uniformly random number stands for, each as likely as its weight.
    pub fn pick(&self, position: &Position, random: u64) -> Option<Move> {
        let moves = self.moves(position);
        let mut left = random.checked_rem(moves.iter().map(|&(_, weight)| u64::from(weight)).sum())?;
        let is_hit =
            |&(_, weight): &(Move, u16)| left.checked_sub(weight.into()).map(|rest| left = rest).is_none();
        moves.into_iter().find(is_hit).map(|(mv, _)| mv)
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
    let promotion = ["", "n", "b", "r", "q"].get(usize::from(bits >> 12 & 7)).unwrap_or(&"?x");
    format!("{}{}{promotion}", cell(bits >> 6), cell(bits))
}
