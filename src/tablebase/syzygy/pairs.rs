//! The compression of Syzygy's values: each symbol is a value or a pair of symbols, and blocks hold their Huffman codes.
//!
//! Every read is checked, so damage ends in `None` at worst.

/// Reads a file from some place on. Numbers have their low byte first.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub file: &'a [u8],
    pub at: usize,
}

impl Cursor<'_> {
    pub fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.file.get(self.skip(N)?..)?.first_chunk().copied()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn short(&mut self) -> Option<usize> {
        self.bytes().map(u16::from_le_bytes).map(usize::from)
    }

    fn long(&mut self) -> Option<usize> {
        self.bytes().map(|bytes| u32::from_le_bytes(bytes) as usize)
    }

    /// Gives the place of what it skips.
    pub fn skip(&mut self, length: usize) -> Option<usize> {
        let end = self.at.checked_add(length).filter(|&end| end <= self.file.len())?;
        Some(std::mem::replace(&mut self.at, end))
    }

    pub fn align(&mut self, unit: usize) {
        self.at = self.at.next_multiple_of(unit);
    }
}

/// In the flags: all positions have one value.
const IS_CONSTANT: u8 = 0x80;
const LONGEST_CODE: usize = 32;
/// In place of a pair's second symbol: the first is a value.
const NO_SYMBOL: usize = 0xfff;
/// A symbol stands for so many values at most.
const MOST_VALUES: u16 = 256;
const MARK_BYTES: usize = 6;

/// The compressed values of some positions.
#[derive(Default)]
pub struct Pairs {
    pub flags: u8,
    constant: Option<usize>,
    block_bytes: usize,
    blocks: usize,
    /// Blocks that have a length, but no data.
    padding: usize,
    /// A mark gives the block and the place of the middle one of each so many values.
    span: u64,
    marks: usize,
    shortest_code: usize,
    /// For each length from the shortest: its least code, at the top of a word, and that one's symbol.
    least_codes: Vec<(u64, usize)>,
    symbols: Vec<Symbol>,
    /// Where its marks, its blocks' lengths and its blocks begin.
    starts: [usize; 3],
}

#[derive(Clone, Copy)]
struct Symbol {
    pair: [u16; 2],
    /// How many it stands for, or 0 while that is unknown.
    values: u16,
}

impl Pairs {
    pub fn read(cursor: &mut Cursor, positions: u64) -> Option<Self> {
        let [flags, second] = cursor.bytes()?;
        if flags & IS_CONSTANT != 0 {
            return Some(Self { flags, constant: Some(second.into()), ..Self::default() });
        }
        let span = 1_u64.checked_shl(cursor.byte()?.into())?;
        let (padding, blocks) = (cursor.byte()?.into(), cursor.long()?);
        let [longest_code, shortest_code] = cursor.bytes()?.map(usize::from);
        (0 < shortest_code && shortest_code <= longest_code && longest_code <= LONGEST_CODE).then_some(())?;
        let mut least_codes: Vec<(u64, usize)> =
            (shortest_code..=longest_code).map(|_| Some((0, cursor.short()?))).collect::<Option<_>>()?;
        // Longer codes have lower numbers, and so have their symbols.
        let mut code = 0;
        for longer in (1..least_codes.len()).rev() {
            code = u64::midpoint(code, least_codes[longer - 1].1.checked_sub(least_codes[longer].1)? as u64);
            least_codes[longer - 1].0 = code << (64 - (shortest_code + longer - 1));
        }
        let count = cursor.short()?;
        let symbol = |[low, middle, high]: [u16; 3]| Symbol {
            pair: [(middle & 0xf) << 8 | low, high << 4 | middle >> 4],
            values: 0,
        };
        let mut symbols: Vec<_> =
            (0..count).map(|_| Some(symbol(cursor.bytes()?.map(u16::from)))).collect::<Option<_>>()?;
        cursor.skip(count % 2)?;
        for symbol in 0..count {
            count_values(&mut symbols, symbol, MOST_VALUES)?;
        }
        Some(Self {
            flags,
            constant: None,
            block_bytes: 1_usize.checked_shl(second.into())?,
            blocks,
            padding,
            span,
            marks: positions.div_ceil(span).try_into().ok()?,
            shortest_code,
            least_codes,
            symbols,
            starts: [0; 3],
        })
    }

    /// A file has the marks of all its parts, then all their lengths, then all their blocks.
    pub fn find_data(parts: &mut [&mut Self], cursor: &mut Cursor) -> Option<()> {
        for pairs in &mut *parts {
            pairs.starts[0] = cursor.skip(pairs.marks.checked_mul(MARK_BYTES)?)?;
        }
        for pairs in &mut *parts {
            pairs.starts[1] = cursor.skip(pairs.blocks.checked_add(pairs.padding)?.checked_mul(2)?)?;
        }
        for pairs in parts {
            cursor.align(64);
            pairs.starts[2] = cursor.skip(pairs.blocks.checked_mul(pairs.block_bytes)?)?;
        }
        Some(())
    }

    pub fn is_constant(&self) -> bool {
        self.constant.is_some()
    }

    pub fn value(&self, file: &[u8], index: u64) -> Option<usize> {
        if self.is_constant() {
            return self.constant;
        }
        let (block, mut place) = self.find_block(file, index)?;
        let (bytes, mut bit) = (file.get(self.starts[2] + block * self.block_bytes..)?, 0);
        let mut symbol = loop {
            let word = u64::from_be_bytes(*bytes.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let longer = self.least_codes.iter().position(|&(least, _)| word >= least)?;
            let ((least, first), length) = (self.least_codes[longer], self.shortest_code + longer);
            let symbol = self.symbols.get(first + ((word - least) >> (64 - length)) as usize)?;
            if place < symbol.values {
                break symbol;
            }
            (place, bit) = (place - symbol.values, bit + length);
        };
        while symbol.values > 1 {
            let [first, second] = symbol.pair.map(|part| &self.symbols[usize::from(part)]);
            (symbol, place) =
                if place < first.values { (first, place) } else { (second, place - first.values) };
        }
        Some(symbol.pair[0].into())
    }

    /// The block that has a value, and its place there.
    fn find_block(&self, file: &[u8], index: u64) -> Option<(usize, u16)> {
        let mark = Some((index / self.span) as usize).filter(|&mark| mark < self.marks)?;
        let mut mark = Cursor { file, at: self.starts[0] + MARK_BYTES * mark };
        let mut block = mark.long()?;
        let mut place = mark.short()? as i64 + (index % self.span) as i64 - (self.span / 2) as i64;
        let values_in = |block: usize| {
            (block < self.blocks + self.padding).then_some(())?;
            Some(Cursor { file, at: self.starts[1] + 2 * block }.short()? as i64 + 1)
        };
        while place < 0 {
            block = block.checked_sub(1)?;
            place += values_in(block)?;
        }
        while place >= values_in(block)? {
            place -= values_in(block)?;
            block += 1;
        }
        (block < self.blocks).then_some((block, place as u16))
    }
}

/// Fails if the symbol stands for more than `most`, as one does that is a part of itself.
fn count_values(symbols: &mut [Symbol], symbol: usize, most: u16) -> Option<u16> {
    let Symbol { pair, values } = *symbols.get(symbol)?;
    let [first, second] = pair.map(usize::from);
    let values = match values {
        0 if second == NO_SYMBOL => 1,
        0 => count_values(symbols, first, most.checked_sub(1)?)? + count_values(symbols, second, most - 1)?,
        known => known,
    };
    symbols[symbol].values = values;
    (values <= most).then_some(values)
}

#[cfg(test)]
mod tests {
    use super::{Cursor, Pairs};

    /// The symbols 0 and 1 are the values 7 and 9, with the codes 00 and 01. The code 1 is the pair of 1 and `second`.
    fn file(second: u8) -> Vec<u8> {
        let mut file = vec![0, 3, 2, 0, 1, 0, 0, 0, 2, 1, 2, 0, 0, 0, 3, 0];
        file.extend([7, 0xf0, 0xff, 9, 0xf0, 0xff, 1, second << 4, 0, 0]);
        // Two marks, and the one block's length.
        file.extend([0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 6, 0, 5, 0]);
        file.resize(64, 0);
        file.push(0b0010_1100);
        file.resize(96, 0);
        file
    }

    fn values(file: &[u8]) -> Option<Vec<usize>> {
        let mut cursor = Cursor { file, at: 0 };
        let mut pairs = Pairs::read(&mut cursor, 6)?;
        Pairs::find_data(&mut [&mut pairs], &mut cursor)?;
        (0..6).map(|index| pairs.value(file, index)).collect()
    }

    #[test]
    fn codes_and_pairs_give_their_values() {
        assert_eq!(values(&file(0)).unwrap(), [7, 9, 7, 9, 9, 7]);
    }

    #[test]
    fn damage_gives_no_value_or_some_value() {
        assert_eq!(values(&file(2)), None, "the pair is a part of itself");
        let changes = (0..65).flat_map(|place| (0..=u8::MAX).map(move |byte| (place, byte)));
        let is_refused = |&(place, byte): &(usize, u8)| {
            let mut file = file(0);
            file[place] = byte;
            values(&file).is_none()
        };
        assert!(changes.filter(is_refused).count() > 1000);
    }
}
