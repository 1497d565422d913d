//! One of Syzygy's files. It has a part for each side to move that it stores, and with pawns for each of four files.

use std::fs::File;
use std::path::Path;

use memmap2::Mmap;

use super::index::{BLACK, Few, Material, Numbering, RANKS};
use super::pairs::{Cursor, Pairs};
use super::probe::Wdl;

/// The flags of a part with distances. It has one side to move, and counts whole moves unless they say plies.
const BLACK_MOVES: u8 = 1;
const IS_MAPPED: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const HAS_WIDE_MAP: u8 = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Content {
    Results,
    Distances,
}

impl Content {
    pub fn extension(self) -> &'static str {
        ["rtbw", "rtbz"][self as usize]
    }

    /// The bytes that a file begins with.
    pub fn magic(self) -> [u8; 4] {
        [[0x71, 0xe8, 0x23, 0x5d], [0xd7, 0x66, 0x0c, 0xa5]][self as usize]
    }
}

struct Part {
    numbering: Numbering,
    pairs: Pairs,
    /// The distance that each value stands for: in a win, a loss, a cursed win and a blessed loss.
    maps: [Vec<u16>; 4],
}

pub struct TableFile {
    bytes: Mmap,
    /// By file, then by side.
    parts: Vec<Part>,
    sides: usize,
    is_symmetric: bool,
}

/// A position, with the colours of its file.
pub struct Placed {
    /// Codes with squares.
    pub pieces: Few<(u8, u8)>,
    pub is_blacks_turn: bool,
}

impl Placed {
    pub fn flip(&mut self) {
        self.is_blacks_turn ^= true;
        for (code, square) in &mut self.pieces {
            (*code, *square) = (*code ^ BLACK, *square ^ RANKS);
        }
    }
}

impl TableFile {
    pub fn open(path: &Path, material: Material, content: Content) -> Option<Self> {
        // SAFETY: nothing changes a table while engines use it.
        let bytes = unsafe { Mmap::map(&File::open(path).ok()?) }.ok()?;
        #[cfg(unix)]
        let _ = bytes.advise(memmap2::Advice::Random);
        let is_symmetric = material == material.flipped();
        let sides = if content == Content::Results && !is_symmetric { 2 } else { 1 };
        // The byte after the magic repeats what the name says.
        let mut cursor = Cursor { file: &bytes, at: content.magic().len() + 1 };
        let numberings = read_numberings(&mut cursor, material, sides)?;
        cursor.align(2);
        let part = |numbering: Numbering| {
            Some(Part {
                pairs: Pairs::read(&mut cursor, numbering.positions)?,
                numbering,
                maps: Default::default(),
            })
        };
        let mut parts: Vec<_> = numberings.into_iter().map(part).collect::<Option<_>>()?;
        if content == Content::Distances {
            for part in parts.iter_mut().filter(|part| part.pairs.flags & IS_MAPPED != 0) {
                part.maps = read_maps(&mut cursor, part.pairs.flags & HAS_WIDE_MAP != 0)?;
            }
            cursor.align(2);
        }
        Pairs::find_data(&mut parts.iter_mut().map(|part| &mut part.pairs).collect::<Vec<_>>(), &mut cursor)?;
        Some(Self { bytes, parts, sides, is_symmetric })
    }

    fn part(&self, placed: &mut Placed) -> &Part {
        if self.is_symmetric && placed.is_blacks_turn {
            placed.flip();
        }
        let file = self.parts[0].numbering.file_of(&placed.pieces);
        &self.parts[file * self.sides + usize::from(placed.is_blacks_turn) % self.sides]
    }

    /// It may be any that is no better than the true one, if a capture is as good.
    pub fn result(&self, mut placed: Placed) -> Option<Wdl> {
        let part = self.part(&mut placed);
        Wdl::ALL.get(part.pairs.value(&self.bytes, part.numbering.index(placed.pieces)?)?).copied()
    }

    /// Whether it has distances for the side to move.
    pub fn has_turn(&self, placed: &mut Placed) -> bool {
        let is_for_black = self.part(placed).pairs.flags & BLACK_MOVES != 0;
        is_for_black == placed.is_blacks_turn || self.is_symmetric && self.parts.len() == 1
    }

    /// The plies before the move that clears the count, in a position with a known result. It may be one too few.
    pub fn distance(&self, mut placed: Placed, result: Wdl) -> Option<u32> {
        let Part { numbering, pairs, maps } = self.part(&mut placed);
        let value = if pairs.is_constant() {
            0
        } else {
            pairs.value(&self.bytes, numbering.index(placed.pieces)?)?
        };
        let (map, in_plies) = match result {
            Wdl::Win => (0, WINS_IN_PLIES),
            Wdl::Loss => (1, LOSSES_IN_PLIES),
            Wdl::CursedWin => (2, 0),
            Wdl::BlessedLoss | Wdl::Draw => (3, 0),
        };
        let value = if pairs.flags & IS_MAPPED == 0 { value as u32 } else { (*maps[map].get(value)?).into() };
        Some(if pairs.flags & in_plies == 0 { 2 * value } else { value })
    }
}

/// Each byte has the first side's half below the second's.
fn read_numberings(cursor: &mut Cursor, material: Material, sides: usize) -> Option<Vec<Numbering>> {
    let mut numberings = Vec::new();
    for file in 0..if material.sides_with_pawns() > 0 { 4 } else { 1 } {
        let digits = [cursor.byte()?, if material.sides_with_pawns() == 2 { cursor.byte()? } else { 0 }];
        let codes: Few<_> = (0..material.pieces()).map(|_| cursor.byte()).collect::<Option<_>>()?;
        for side in 0..sides {
            let half = |byte: u8| byte >> (4 * side) & 0xf;
            numberings.push(Numbering::new(
                material,
                codes.iter().copied().map(half).collect(),
                digits.map(half),
                file,
            )?);
        }
    }
    Some(numberings)
}

fn read_maps(cursor: &mut Cursor, is_wide: bool) -> Option<[Vec<u16>; 4]> {
    cursor.align(if is_wide { 2 } else { 1 });
    let mut number =
        || if is_wide { cursor.short().map(|it| it as u16) } else { cursor.byte().map(u16::from) };
    let mut map = || (0..number()?).map(|_| number()).collect::<Option<_>>();
    Some([map()?, map()?, map()?, map()?])
}
