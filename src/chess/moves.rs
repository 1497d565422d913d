//! What the 32 bits of a move mean in the chess family: three fields of nine bits, then flags.

use anyboard_core::board::Cell;
use anyboard_core::game::Move;

use super::piece::Kind;

const FIELD: u32 = 0x1ff;
const TO: u32 = 9;
const EXTRA: u32 = 18;
const CASTLING: u32 = 1 << 27;
const EN_PASSANT: u32 = 1 << 28;
const PROMOTION: u32 = 1 << 29;
const LESSER_PROMOTION: u32 = 1 << 30;
const PASS: u32 = 1 << 31;
/// The bits are all taken, so this is a pair that nothing else has.
const DROP: u32 = PASS | LESSER_PROMOTION;

/// The chess family's view of a [`Move`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChessMove(u32);

impl ChessMove {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn new(from: Cell, to: Cell) -> Self {
        Self(from.index() as u32 | (to.index() as u32) << TO)
    }

    #[inline(always)]
    pub fn pass(king: Cell) -> Self {
        Self(Self::new(king, king).0 | PASS)
    }

    #[inline(always)]
    pub fn is_pass(self) -> bool {
        self.0 & DROP == PASS
    }

    /// Its origin is its target.
    #[inline(always)]
    pub fn drop(kind: Kind, to: Cell) -> Self {
        Self(Self::new(to, to).0 | (kind.index() as u32) << EXTRA | DROP)
    }

    #[inline(always)]
    pub fn dropped(self) -> Option<Kind> {
        (self.0 >= DROP).then_some(Kind::new((self.0 >> EXTRA & FIELD) as usize))
    }

    /// Whether a piece on the target, if any, is the mover's own.
    #[inline(always)]
    pub fn never_captures(self) -> bool {
        self.0 & (CASTLING | PASS) != 0
    }

    /// The king's own cell is left out: the position knows it.
    #[inline(always)]
    pub fn castling(king_to: Cell, partner_from: Cell, partner_to: Cell) -> Self {
        Self(Self::new(partner_from, king_to).0 | (partner_to.index() as u32) << EXTRA | CASTLING)
    }

    #[inline(always)]
    pub fn en_passant(self) -> Self {
        Self(self.0 | EN_PASSANT)
    }

    pub fn without_en_passant(self) -> Self {
        Self(self.0 & !EN_PASSANT)
    }

    /// `lesser` marks every choice but the usual one.
    #[inline(always)]
    pub fn promoting(self, kind: Kind, lesser: bool) -> Self {
        Self(self.0 | (kind.index() as u32) << EXTRA | PROMOTION | if lesser { LESSER_PROMOTION } else { 0 })
    }

    /// In castling, the partner's cell.
    #[inline(always)]
    pub fn origin(self) -> Cell {
        Cell::new((self.0 & FIELD) as usize)
    }

    /// In castling, the king's new cell.
    #[inline(always)]
    pub fn target(self) -> Cell {
        Cell::new((self.0 >> TO & FIELD) as usize)
    }

    #[inline(always)]
    pub fn partner_target(self) -> Cell {
        Cell::new((self.0 >> EXTRA & FIELD) as usize)
    }

    #[inline(always)]
    pub fn promotion(self) -> Option<Kind> {
        (self.0 & PROMOTION != 0).then_some(Kind::new((self.0 >> EXTRA & FIELD) as usize))
    }

    #[inline(always)]
    pub fn is_lesser_promotion(self) -> bool {
        self.0 & LESSER_PROMOTION != 0
    }

    #[inline(always)]
    pub fn is_castling(self) -> bool {
        self.0 & CASTLING != 0
    }

    #[inline(always)]
    pub fn is_en_passant(self) -> bool {
        self.0 & EN_PASSANT != 0
    }

    /// Whether one piece goes from one cell to another, and nothing else happens but a capture there.
    #[inline(always)]
    pub fn is_simple(self) -> bool {
        self.0 < CASTLING
    }
}

impl From<Move> for ChessMove {
    #[inline(always)]
    fn from(mv: Move) -> Self {
        Self(mv.0)
    }
}

impl From<ChessMove> for Move {
    #[inline(always)]
    fn from(mv: ChessMove) -> Self {
        Self(mv.0)
    }
}

pub fn sort_by_cells(moves: &mut [Move]) {
    moves.sort_by_key(|&mv| (ChessMove::from(mv).origin(), ChessMove::from(mv).target()));
}
