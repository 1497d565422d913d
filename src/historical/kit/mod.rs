//! What the games outside the chess family share: a history of snapshots, texts, options and an 8×8 board.

pub mod eight;
mod options;
#[cfg(test)]
mod tests;
pub mod text;
mod trail;

use std::cell::RefCell;

use anyboard_core::board::{Board, Cell, Shape};
use anyboard_core::game::{Description, KindInfo, Move, SeatInfo};

pub use self::options::Options;
pub(crate) use self::trail::play_by_trail;
pub use self::trail::{Snapshot, Trail};

pub const WHITE_AND_BLACK: [SeatSpec; 2] = [('w', "White", 90.0, None), ('b', "Black", 270.0, None)];

/// A seat's letter, name, facing and team.
pub type SeatSpec = (char, &'static str, f64, Option<u32>);

/// What a game says of itself, before its options have a say.
pub struct Blueprint {
    pub look: &'static str,
    pub start: &'static str,
    pub seats: &'static [SeatSpec],
    /// Each kind's symbol and name.
    pub kinds: &'static [(&'static str, &'static str)],
}

impl Blueprint {
    /// `name` holds the options, so it settles the rules.
    pub fn describe(&self, name: &str, board: Board, summary: &str, rules: &[&str]) -> Description {
        let seat =
            |&(letter, name, facing, team): &SeatSpec| SeatInfo { letter, name: name.into(), facing, team };
        let kind = |&(symbol, name): &(&str, &str)| KindInfo { symbol: symbol.into(), name: name.into() };
        Description {
            name: name.into(),
            identity: Description::identity_of(name),
            summary: summary.into(),
            rules: rules.join("\n\n"),
            start: self.start.into(),
            setups: Vec::new(),
            look: self.look.into(),
            is_orthodox: false,
            is_shuffled: false,
            records: anyboard_core::game::RecordHabits::default(),
            board,
            seats: self.seats.iter().map(seat).collect(),
            armies: self.seats.len(),
            kinds: self.kinds.iter().map(kind).collect(),
            held: Vec::new(),
            zones: Vec::new(),
        }
    }
}

/// Eight files, with the cells numbered from a1 along each rank.
pub fn eight_files(ranks: usize) -> Board {
    Board::new(Shape::Square { files: 8, ranks, corner: 0 })
}

/// A well-mixed word for each word (the last step of `SplitMix64`), from which keys are made.
#[inline(always)]
pub const fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// The numbers of a set's bits, the lowest first.
#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize % 64);
        set &= set.wrapping_sub(1);
        member
    })
}

pub fn cells(set: u64) -> Vec<Cell> {
    members(set).map(Cell::new).collect()
}

/// Lends an empty list that the thread keeps, so that a question about moves allocates nothing.
pub fn with_list<T>(question: impl FnOnce(&mut Vec<Move>) -> T) -> T {
    thread_local!(static LIST: RefCell<Vec<Move>> = const { RefCell::new(Vec::new()) });
    LIST.with_borrow_mut(|list| {
        list.clear();
        question(list)
    })
}
