//! The terms that the derived evaluation adds up, and their numbering.
//!
//! A term is a fact about a seat, such as "a rook of its has nine safe cells". Terms come in families, each a grid
//! of lines and columns. A net names the families that it replaces, so their names and shapes must stay as they are.

use anyboard_core::game::Description;

use super::bearing::BEARINGS;

/// What a family has a line for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    Kinds,
    /// Each kind of each army.
    Figures,
    /// For each attacking kind, and then for any pawn: each kind of victim.
    Pairs,
    Fixed(usize),
}

/// What a family's columns stand for. Training lets like columns learn from each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Columns {
    Cells,
    /// See [`super::bearings`].
    Bearings,
    /// A number below this one. The last column takes all the greater.
    Count(usize),
    /// So many facts, a bit each.
    Flags(u32),
}

macro_rules! families {
    ($($(#[$doc:meta])* $Family:ident: $lines:expr, $columns:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Family {
            $($(#[$doc])* $Family,)*
        }

        impl Family {
            pub const ALL: &[Self] = &[$(Self::$Family,)*];

            #[inline(always)]
            pub const fn shape(self) -> (Lines, Columns) {
                use {Columns::*, Lines::*};
                match self {
                    $(Self::$Family => ($lines, $columns),)*
                }
            }
        }
    };
}

/// The lines of the families that go by a pawn's moves to promotion.
pub const REMOTENESS: usize = 5;
pub const MOST_MOBILITY: usize = 63;

families! {
    /// A piece on a cell.
    Placed: Figures, Cells;
    /// Where a piece stands from its own king, and where an enemy stands from it.
    Home: Kinds, Bearings;
    Siege: Kinds, Bearings;
    /// A non-pawn's safe cells.
    Mobility: Kinds, Count(MOST_MOBILITY + 1);
    /// How a non-pawn stands to the pawns: see [`post`].
    Post: Kinds, Flags(5);
    /// A piece that nothing guards.
    Loose: Kinds, Flags(0);
    /// Pieces of a bound kind on both parts of the board.
    BoundPair: Kinds, Flags(0);
    /// With them on one part: the seat's pawns there.
    BoundFeet: Kinds, Count(12);
    /// An attacked piece: see [`threat`].
    Threat: Pairs, Flags(2);
    /// How many cells round the king an enemy attacks.
    Assault: Kinds, Count(6);
    /// An enemy that can check, and a kind in an enemy's hand that can: see [`check`].
    Check: Kinds, Flags(2);
    DropCheck: Kinds, Flags(2);
    /// An enemy in line with the king: twice the pieces between them, and one more if any is the enemy's own.
    Aim: Kinds, Count(8);
    /// How many of a kind are in the seat's hand, and in an enemy's.
    Held: Kinds, Count(8);
    FoeHeld: Kinds, Count(4);
    /// A line for each [`Aspect`].
    Counted: Fixed(Aspect::Space as usize + 1), Count(32);
    /// A pawn: see [`pawn`].
    Foot: Fixed(REMOTENESS), Flags(7);
    /// The steps of the own king to a passed pawn's next cell, of the enemy's, and of one that has no non-pawns.
    Escort: Fixed(REMOTENESS), Count(8);
    Chase: Fixed(REMOTENESS), Count(8);
    Race: Fixed(REMOTENESS), Count(8);
    /// What lies before a passed pawn: see [`way`].
    Way: Fixed(REMOTENESS), Flags(4);
    /// How many plies the seat waits for its turn.
    Wait: Fixed(1), Count(8);
    /// Each point, where points win.
    Point: Fixed(1), Flags(0);

    // These add up to how much of a lead counts in an ending.

    /// By the leader's pawns: its lead in non-pawns, as [`lead_column`] has it.
    Lead: Fixed(9), Count(12);
    /// How many pieces of a kind the leader has, and the other seat.
    Winning: Kinds, Count(9);
    Holding: Kinds, Count(9);
    /// Where their bound pieces can never meet: the non-pawns on the board.
    Unlike: Fixed(1), Count(8);

    /// No terms, but what the squared lanes are worth: in the middle game, then in the ending.
    Outputs: Fixed(2), Flags(0);
}

impl Family {
    #[inline(always)]
    pub const fn columns(self, cells: usize) -> usize {
        match self.shape().1 {
            Columns::Cells => cells,
            Columns::Bearings => BEARINGS,
            Columns::Count(columns) => columns,
            Columns::Flags(flags) => 1 << flags,
        }
    }

    pub const fn lines(self, kinds: usize, armies: usize) -> usize {
        match self.shape().0 {
            Lines::Kinds => kinds,
            Lines::Figures => armies * kinds,
            Lines::Pairs => (kinds + 1) * kinds,
            Lines::Fixed(lines) => lines,
        }
    }

    #[inline(always)]
    pub fn clamped(self, column: usize) -> usize {
        if let Columns::Count(columns) = self.shape().1 { column.min(columns - 1) } else { column }
    }
}

/// Things that are counted for a seat.
#[derive(Clone, Copy)]
pub enum Aspect {
    /// Its pawns one step ahead of its king, and two.
    NearShelter,
    FarShelter,
    /// Attacked cells beside the king that nothing else guards.
    WeakCells,
    /// The king's safe steps.
    Flights,
    /// Cells round the king: guarded ones, those attacked twice and guarded less, and those that pawns attack.
    GuardedCells,
    OverrunCells,
    StormedCells,
    /// The cells that the game's dearest piece would attack from where the king stands.
    Exposure,
    HeavyEnemies,
    /// Cells of the far half that its pawns attack.
    Space,
}

pub mod post {
    pub const BEHIND_PAWN: usize = 1;
    pub const IN_OWN_LANE: usize = 2;
    pub const IN_FOE_LANE: usize = 4;
    /// Guarded by a pawn, and safe from the enemy's.
    pub const ANCHORED: usize = 8;
    pub const IN_FAR_HALF: usize = 16;
}

pub mod threat {
    pub const GUARDED: usize = 1;
    pub const ATTACKER_FIRST: usize = 2;
}

pub mod check {
    pub const SAFE: usize = 1;
    pub const ATTACKER_FIRST: usize = 2;
}

pub mod pawn {
    pub const DOUBLED: usize = 1;
    pub const ISOLATED: usize = 2;
    pub const SUPPORTED: usize = 4;
    /// A fellow guards its next cell.
    pub const ABREAST: usize = 8;
    /// Another seat's pawn stands on its way, and on its next cell.
    pub const OPPOSED: usize = 16;
    pub const BLOCKED: usize = 32;
    pub const PASSED: usize = 64;
}

pub mod way {
    /// These two are of its next cell.
    pub const OCCUPIED: usize = 1;
    pub const UNSAFE: usize = 2;
    /// No enemy stands on or attacks any of it.
    pub const CLEAR: usize = 4;
    pub const HAS_THE_MOVE: usize = 8;
}

#[inline(always)]
pub fn lead_column(lead: i32) -> usize {
    (lead + 200).max(0) as usize / 100
}

/// The numbering of a game's terms.
#[derive(Clone)]
pub struct Terms {
    /// By family, and one more for the end.
    starts: [u32; Family::ALL.len() + 1],
    pub kinds: usize,
    armies: usize,
    cells: usize,
}

impl Terms {
    pub fn new(description: &Description) -> Self {
        let (kinds, armies, cells) = (description.kinds.len(), description.armies, description.board.size());
        let mut terms = Self { starts: [0; _], kinds, armies, cells };
        for &family in Family::ALL {
            let size = terms.lines(family) * terms.columns(family);
            terms.starts[family as usize + 1] = terms.starts[family as usize] + size as u32;
        }
        terms
    }

    pub fn count(&self) -> usize {
        self.starts[Family::ALL.len()] as usize
    }

    pub fn lines(&self, family: Family) -> usize {
        family.lines(self.kinds, self.armies)
    }

    #[inline(always)]
    pub fn columns(&self, family: Family) -> usize {
        family.columns(self.cells)
    }

    #[inline(always)]
    pub fn term(&self, family: Family, line: usize, column: usize) -> usize {
        self.starts[family as usize] as usize + line * self.columns(family) + family.clamped(column)
    }

    pub fn of(&self, family: Family) -> std::ops::Range<usize> {
        self.starts[family as usize] as usize..self.starts[family as usize + 1] as usize
    }

    /// The line and the column of each of a family's terms.
    pub fn grid(&self, family: Family) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.columns(family);
        (0..self.lines(family)).flat_map(move |line| (0..columns).map(move |column| (line, column)))
    }
}
