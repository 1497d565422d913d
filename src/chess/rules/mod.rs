//! A definition compiled into the tables that positions work from.

mod build;

use anyboard_core::board::{Bitboard, Board, ByCell, Cell};
use anyboard_core::cpu::{Cpu, Isa};
use anyboard_core::error::quoted;
use anyboard_core::game::{BySeat, Description, Seat};
use anyboard_definition::{Notation, symbols};
use anyboard_eval::Tuning;

use super::castling::CastlingRule;
use super::connection::Connections;
use super::en_passant::EnPassantRule;
use super::ending::DrawRules;
use super::eval::Tables;
use super::lookups::Lookups;
use super::many::ManyTables;
use super::origins::Origins;
use super::pawn_moves::PawnMoves;
use super::piece::{Class, Kind, MAX_KINDS, Piece};
use super::placement::Placement;
use super::promotion::PieceZones;
use super::reach::Reach;
use super::routes::{Route, RouteTable};
use super::variant::VariantRules;

/// The tables of one way of moving. Pieces that move alike share them.
#[derive(Clone, Debug, Default)]
struct Pattern<const W: usize> {
    reaches: ByCell<Reach<W>, W>,
    routes: RouteTable<W>,
    /// Counts the game's patterns.
    number: u32,
    /// Whether nothing can block it, so that its span is its reach.
    only_leaps: bool,
}

/// What is known of a seat's piece of some kind.
#[derive(Clone, Debug, Default)]
#[repr(C, align(128))]
struct PieceTables<const W: usize> {
    capture: Pattern<W>,
    keys: ByCell<u64, W>,
    first_feature: u32,
    counts_kept: [u32; 2],
    quiet: Pattern<W>,
    steps: ByCell<Cell, W>,
    long_steps: ByCell<Bitboard<W>, W>,
    /// If it shuns its kin: its lines as if it didn't hop.
    sight: Option<Box<Pattern<W>>>,
}

#[derive(Debug)]
pub struct Rules<const W: usize> {
    pub description: Description,
    pub cpu: Cpu,
    pub king: Kind,
    pub(super) castling: CastlingRule,
    pub(super) en_passant: EnPassantRule,
    pub(super) draws: DrawRules,
    /// From where each kind attacks a cell.
    pub(super) origins: Origins<W>,
    /// From where each kind attacks a cell to which a king on a given cell may step. With more than two armies, the
    /// first seat's stand for all.
    pub(super) origins_near_king: Origins<W>,
    pub(super) pawn_moves: Option<PawnMoves>,
    /// Whether a position can come back after a pawn's move or a promotion.
    pub(super) has_round_trips: bool,
    pub(super) many: Option<ManyTables<W>>,
    pub(super) variant: VariantRules<W>,
    /// What the definition says that each kind is worth, if anything.
    pub values: Vec<Option<u16>>,
    pub(super) notation: Notation,
    /// Each kind's letter in move text.
    pub(super) move_letters: Vec<String>,
    /// Makes the evaluation's tables. Through a pointer it is compiled once for a width, and not for each ruleset too.
    pub(super) derive_tables: fn(&Self, &Placement<W>, &[anyboard_core::game::Held], Tuning) -> Tables<W>,
    classes: [Class; MAX_KINDS],
    tables: [PieceTables<W>; Piece::COUNT],
    zones: Box<[PieceZones<W>; Piece::COUNT]>,
    near_promotion: BySeat<Vec<(Kind, Bitboard<W>)>>,
    lookups: Lookups<W>,
}

impl<const W: usize> Rules<W> {
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.description.board
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<W> {
        (0..self.description.kinds.len()).map(Kind::new)
    }

    #[inline(always)]
    pub fn class(&self, kind: Kind) -> Class {
        self.classes[kind.index()]
    }

    pub fn connections(&self) -> Option<&Connections<W>> {
        self.variant.connection.as_ref().map(|(_, connections)| connections)
    }

    /// If not, [`Self::king`] is any kind.
    pub fn has_king(&self) -> bool {
        self.class(self.king) == Class::Royal
    }

    #[inline(always)]
    pub fn zones(&self, piece: Piece) -> &PieceZones<W> {
        &self.zones[piece.index()]
    }

    /// Each kind that promotes, with the cells from which it can when the seat moves it.
    #[inline(always)]
    pub(super) fn near_promotion(&self, seat: Seat) -> &[(Kind, Bitboard<W>)] {
        &self.near_promotion[seat.index()]
    }

    #[inline(always)]
    fn of(&self, piece: Piece) -> &PieceTables<W> {
        &self.tables[piece.index()]
    }

    #[inline(always)]
    fn reached(&self, pattern: &Pattern<W>, from: Cell, occupied: Bitboard<W>, isa: Isa) -> Bitboard<W> {
        // SAFETY: patterns never leave these rules, and were built along with their lookups.
        unsafe { pattern.reaches[from].cells(&self.lookups, occupied, isa) }
    }

    /// As [`Self::reached`], but quicker where most pieces leap, and slower where they don't.
    #[inline(always)]
    fn leapt(&self, pattern: &Pattern<W>, from: Cell, occupied: Bitboard<W>, isa: Isa) -> Bitboard<W> {
        if pattern.only_leaps {
            *pattern.routes.span(from)
        } else {
            isa.run(
                #[inline(always)]
                move |isa| self.reached(pattern, from, occupied, isa),
            )
        }
    }

    #[inline(always)]
    pub fn shuns_kin(&self, piece: Piece) -> bool {
        self.of(piece).sight.is_some()
    }

    #[inline(always)]
    pub(super) fn moves_as_it_captures(&self, piece: Piece) -> bool {
        self.of(piece).quiet.number == self.of(piece).capture.number
    }

    /// Equal for pieces that capture alike, and for pieces whose quiet moves are alike.
    pub fn patterns(&self, piece: Piece) -> [u32; 2] {
        [self.of(piece).capture.number, self.of(piece).quiet.number]
    }

    /// The lines of a piece that shuns its kin, each up to the first of `kin`, if one of those is on them.
    #[inline(always)]
    pub(super) fn sight(&self, piece: Piece, from: Cell, kin: Bitboard<W>, isa: Isa) -> Option<Bitboard<W>> {
        let sight = self.of(piece).sight.as_ref().filter(|sight| kin.meets(*sight.routes.span(from)))?;
        Some(self.reached(sight, from, kin, isa))
    }

    /// Where a king may move or capture. Its attacks are more where kings may not face each other.
    #[inline(always)]
    pub(super) fn king_steps(&self, king: Piece, from: Cell, occupied: Bitboard<W>, isa: Isa) -> Bitboard<W> {
        self.leapt(&self.of(king).quiet, from, occupied, isa)
    }

    /// The cells on which the piece could capture, whatever stands there.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, from: Cell, occupied: Bitboard<W>, isa: Isa) -> Bitboard<W> {
        self.reached(&self.of(piece).capture, from, occupied, isa)
    }

    /// As [`Self::attacks`], for a piece that most likely leaps.
    #[inline(always)]
    pub fn short_attacks(&self, piece: Piece, from: Cell, occupied: Bitboard<W>, isa: Isa) -> Bitboard<W> {
        self.leapt(&self.of(piece).capture, from, occupied, isa)
    }

    /// The empty cells to which the piece could move.
    #[inline(always)]
    pub fn quiet_moves(&self, piece: Piece, from: Cell, occupied: Bitboard<W>, isa: Isa) -> Bitboard<W> {
        self.reached(&self.of(piece).quiet, from, occupied, isa) & !occupied
    }

    /// Its quiet moves, and its captures of `prey`.
    #[inline(always)]
    pub fn targets(
        &self,
        piece: Piece,
        from: Cell,
        [occupied, prey]: [Bitboard<W>; 2],
        isa: Isa,
    ) -> Bitboard<W> {
        self.quiet_moves(piece, from, occupied, isa) | self.short_attacks(piece, from, occupied, isa) & prey
    }

    /// The piece's attacks on an empty board.
    #[inline(always)]
    pub fn attack_span(&self, piece: Piece, from: Cell) -> Bitboard<W> {
        *self.of(piece).capture.routes.span(from)
    }

    /// Whether `to` is in the [`Self::attack_span`].
    #[inline(always)]
    pub fn aims_at(&self, piece: Piece, from: Cell, to: Cell) -> bool {
        self.of(piece).capture.routes.span(from).has(to)
    }

    /// The piece's quiet moves on an empty board.
    #[inline(always)]
    pub fn quiet_span(&self, piece: Piece, from: Cell) -> Bitboard<W> {
        *self.of(piece).quiet.routes.span(from)
    }

    /// `to` must be in the [`Self::attack_span`].
    #[inline(always)]
    pub fn attack_route(&self, piece: Piece, from: Cell, to: Cell) -> &Route<W> {
        self.of(piece).capture.routes.route(from, to)
    }

    /// `to` must be in the [`Self::quiet_span`].
    #[inline(always)]
    pub fn quiet_route(&self, piece: Piece, from: Cell, to: Cell) -> &Route<W> {
        self.of(piece).quiet.routes.route(from, to)
    }

    /// For a pawn: a cell to which it can step if that is empty, or else its own.
    #[inline(always)]
    pub(super) fn step(&self, pawn: Piece, from: Cell) -> Cell {
        self.of(pawn).steps[from]
    }

    /// The quiet moves of a pawn that pass a cell. Other pieces have none.
    #[inline(always)]
    pub(super) fn long_steps(&self, piece: Piece, from: Cell) -> &Bitboard<W> {
        &self.of(piece).long_steps[from]
    }

    /// Masks that keep or clear the counts of quiet and of reversible plies, when it moves without capturing.
    #[inline(always)]
    pub(super) fn counts_kept(&self, piece: Piece) -> [u32; 2] {
        self.of(piece).counts_kept
    }

    /// Numbers every piece on every cell, from 0 to [`Self::features`].
    #[inline(always)]
    pub fn feature(&self, piece: Piece, cell: Cell) -> usize {
        self.of(piece).first_feature as usize + cell.index()
    }

    pub fn features(&self) -> usize {
        self.description.armies * self.description.kinds.len() * self.board().size()
    }

    #[inline(always)]
    pub fn key(&self, piece: Piece, cell: Cell) -> u64 {
        self.of(piece).keys[cell]
    }
}

/// Turns distinct numbers into keys that look random, and are the same on every run (`SplitMix64`).
#[inline(always)]
pub const fn scramble(number: u64) -> u64 {
    let mut bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

pub(super) fn kind_named(description: &Description, symbol: &str) -> Result<Kind, String> {
    description
        .find_kind(symbol)
        .map(Kind::new)
        .ok_or_else(|| format!("the game has no piece {}", quoted(symbol)))
}

pub(super) fn kinds_named(description: &Description, list: &str) -> Result<Vec<Kind>, String> {
    symbols(list).map(|symbol| kind_named(description, symbol)).collect()
}
