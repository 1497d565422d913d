//! Seats, and sets of them.

pub const MAX_SEATS: usize = 7;

/// A value for each seat, and a spare so that any [`Seat`] is a good index.
pub type BySeat<T> = [T; 8];

/// A place at the board, numbered in the order of play.
///
/// ```
/// let mut position = anyboard::Position::start("chess")?;
/// position.play_text("e4")?;
/// assert_eq!(position.player(), anyboard::Seat::new(1));
/// assert_eq!(position.player().opponent().index(), 0);
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seat(u8);

impl Seat {
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    /// The other seat of two.
    #[inline(always)]
    pub const fn opponent(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Always below 8, so that arrays of that length need no bounds check.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % 8
    }
}

/// A set of seats.
///
/// ```
/// use anyboard::{Position, Seat};
///
/// let team = Position::start("4pc-teams")?.description().team(Seat::new(0));
/// assert!(team.has(Seat::new(2)));
/// assert_eq!(team.into_iter().map(Seat::index).collect::<Vec<_>>(), [0, 2]);
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u8);

impl Seats {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);

    #[inline(always)]
    pub fn only(seat: Seat) -> Self {
        Self(1 << seat.index())
    }

    #[inline(always)]
    pub fn has(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 != 0
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | Self::only(seat).0)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn without(self, seat: Seat) -> Self {
        self.minus(Self::only(seat))
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn bits(self) -> u64 {
        u64::from(self.0)
    }

    /// The first of these seats after `seat` in the order of play, going round: `seat` itself comes last.
    #[inline(always)]
    pub fn after(self, seat: Seat) -> Seat {
        let start = seat.index() as u32 + 1;
        Seat::new((start + self.0.rotate_right(start).trailing_zeros()) as usize % 8)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}

impl IntoIterator for Seats {
    type Item = Seat;
    type IntoIter = SeatsInOrder;

    #[inline(always)]
    fn into_iter(self) -> SeatsInOrder {
        SeatsInOrder(self.0)
    }
}

#[derive(Clone)]
pub struct SeatsInOrder(u8);

impl Iterator for SeatsInOrder {
    type Item = Seat;

    #[inline(always)]
    fn next(&mut self) -> Option<Seat> {
        let seat = (self.0 != 0).then_some(Seat::new(self.0.trailing_zeros() as usize));
        self.0 &= self.0.wrapping_sub(1);
        seat
    }
}
