//! The 32 pieces, and how each moves.

use anyboard_core::game::Seat;

use crate::kit::eight::{self, KING, KNIGHT};

/// How a tower moves, by its top piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MovePattern {
    Volkhv,
    Knyaz,
    Ratoborets,
    Luchnik,
    Vsadnik,
    Helgi,
    Ratnik,
}

impl MovePattern {
    pub const COUNT: usize = 7;

    #[inline(always)]
    pub fn attacks(self, seat: Seat, from: usize, occupied: u64) -> u64 {
        match self {
            Self::Volkhv => KING[from],
            Self::Knyaz => eight::straight(from, occupied) | eight::diagonal(from, occupied),
            Self::Ratoborets => eight::straight(from, occupied),
            Self::Luchnik => eight::diagonal(from, occupied),
            Self::Vsadnik => KNIGHT[from],
            Self::Helgi => eight::straight(from, occupied) | eight::diagonal(from, occupied) | KNIGHT[from],
            Self::Ratnik => eight::forks(1 << from, eight::forward(seat)),
        }
    }
}

/// Each kind's symbol and name: five officers, the five ratniks, and those again when promoted.
pub const KINDS: &[(&str, &str)] = &[
    ("K", "volkhv"),
    ("Q", "knyaz"),
    ("R", "ratoborets"),
    ("B", "luchnik"),
    ("N", "vsadnik"),
    ("PQ", "knyaz's ratnik"),
    ("PR", "ratoborets's ratnik"),
    ("PB", "luchnik's ratnik"),
    ("PN", "vsadnik's ratnik"),
    ("PH", "helgi's ratnik"),
    ("+PQ", "promoted knyaz"),
    ("+PR", "promoted ratoborets"),
    ("+PB", "promoted luchnik"),
    ("+PN", "promoted vsadnik"),
    ("+PH", "helgi"),
];
/// The kinds from here on are promoted, and each comes so many after its ratnik.
pub const FIRST_PROMOTED: usize = 10;
pub const PROMOTION: usize = 5;

/// The kinds of a side's pieces.
const ARMY: [u8; 16] = [0, 1, 2, 2, 3, 3, 4, 4, 5, 6, 6, 7, 7, 8, 8, 9];

pub fn pattern_of_kind(kind: usize) -> MovePattern {
    const OFFICERS: [MovePattern; 6] = [
        MovePattern::Volkhv,
        MovePattern::Knyaz,
        MovePattern::Ratoborets,
        MovePattern::Luchnik,
        MovePattern::Vsadnik,
        MovePattern::Helgi,
    ];
    match kind {
        0..PROMOTION => OFFICERS[kind],
        PROMOTION..FIRST_PROMOTED => MovePattern::Ratnik,
        _ => OFFICERS[kind + 1 - FIRST_PROMOTED],
    }
}

/// One of the 32, which stay on the board for the whole game. White has the first 16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Piece(u8);

impl Piece {
    /// A seat's pieces of an unpromoted kind.
    pub fn all_of(seat: Seat, kind: usize) -> impl Iterator<Item = Self> {
        (0..16).map(move |index| Self(16 * seat.index() as u8 + index)).filter(move |it| it.kind() == kind)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize % 32
    }

    #[inline(always)]
    pub fn seat(self) -> Seat {
        Seat::new(self.index() / 16)
    }

    /// Its kind when it is not promoted.
    #[inline(always)]
    pub fn kind(self) -> usize {
        ARMY[self.index() % 16].into()
    }

    #[inline(always)]
    pub fn is_ratnik(self) -> bool {
        self.index() % 16 >= 8
    }

    #[inline(always)]
    pub fn pattern(self, is_promoted: bool) -> MovePattern {
        use MovePattern::{Helgi, Knyaz, Luchnik, Ratnik, Ratoborets, Volkhv, Vsadnik};
        const FACES: [MovePattern; 10] =
            [Volkhv, Knyaz, Ratoborets, Luchnik, Vsadnik, Knyaz, Ratoborets, Luchnik, Vsadnik, Helgi];
        if self.is_ratnik() && !is_promoted { Ratnik } else { FACES[self.kind()] }
    }

    /// Whether it is promoted by coming to the top on a cell.
    #[inline(always)]
    pub fn promotes_on(self, cell: usize) -> bool {
        self.is_ratnik() && eight::FAR_RANKS[self.seat().index() % 2] >> cell & 1 != 0
    }
}
