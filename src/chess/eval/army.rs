//! What one seat's pieces do, whatever the others' do.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::game::Seat;
use anyboard_eval::tally::Tally;
use anyboard_eval::tapered::{Tapered, tapered};
use anyboard_eval::terms::{Aspect, Family, post};
use arrayvec::ArrayVec;

use super::pawns::Structure;
use super::tables::{Stock, Tables};
use crate::{Class, Piece, Position, Ruleset};

/// The threats of more non-pawns than this go unseen.
const MOST_NON_PAWNS: usize = 34;

/// A position, and the tables of its game.
#[derive(Clone, Copy)]
pub struct Field<'a, const W: usize, S: Ruleset<W>> {
    pub position: &'a Position<W, S>,
    pub tables: &'a Tables<W>,
    pub isa: Isa,
}

impl<const W: usize, S: Ruleset<W>> Field<'_, W, S> {
    #[inline(always)]
    pub fn note(self, tally: &mut impl Tally, family: Family, line: usize, column: usize) {
        tally.add_times(&self.tables.rows, (family, line, column), 1);
    }

    #[inline(always)]
    pub fn count(self, tally: &mut impl Tally, aspect: Aspect, cells: Bitboard<W>) {
        self.note(tally, Family::Counted, aspect as usize, cells.count() as usize);
    }

    /// Whether a family's terms are worth finding out.
    #[inline(always)]
    pub fn needs<T: Tally>(self, family: Family) -> bool {
        T::IS_TRACED || self.tables.term_weights.uses(family)
    }

    /// Only a `Variant` army may lack one.
    #[inline(always)]
    pub fn king(self, seat: Seat) -> Option<Cell> {
        let pieces = self.position.placement();
        let has_king = !S::VARIANT || pieces.of_seat(seat).meets(pieces.of_class(Class::Royal));
        has_king.then(|| pieces.king(seat))
    }

    #[inline(always)]
    pub fn place(self, tally: &mut impl Tally, piece: Piece, cell: Cell) {
        self.note(tally, Family::Placed, 0, self.position.rules().feature(piece, cell));
    }
}

/// `flag` if the fact holds.
#[inline(always)]
pub fn when(fact: bool, flag: usize) -> usize {
    usize::from(fact) * flag
}

/// The cells that some pieces attack, and those that two or more of them do.
#[derive(Clone, Copy, Default)]
pub struct Cover<const W: usize> {
    pub once: Bitboard<W>,
    pub twice: Bitboard<W>,
}

impl<const W: usize> Cover<W> {
    #[inline(always)]
    pub fn add(&mut self, attacks: Bitboard<W>) {
        self.twice |= self.once & attacks;
        self.once |= attacks;
    }
}

/// A piece that is neither king nor pawn.
pub struct NonPawn<const W: usize> {
    pub piece: Piece,
    pub cell: Cell,
    pub attacks: Bitboard<W>,
}

pub struct Army<const W: usize> {
    pub seat: Seat,
    /// Only a `Variant` army may lack one, and then `king` is any cell.
    pub has_king: bool,
    pub king: Cell,
    pub king_steps: Bitboard<W>,
    pub pieces: Bitboard<W>,
    /// How many plies it waits for its turn.
    pub wait: usize,
    pub structure: Structure<W>,
    /// The rest is found by [`Self::deploy`].
    pub value: Tapered,
    /// Of the non-pawns.
    pub worth: i32,
    pub heavies: usize,
    /// By all but the king.
    pub cover: Cover<W>,
    pub non_pawns: ArrayVec<NonPawn<W>, MOST_NON_PAWNS>,
}

impl<const W: usize> Army<W> {
    #[inline(always)]
    pub fn new<S: Ruleset<W>>(
        field: Field<W, S>,
        seat: Seat,
        pieces: Bitboard<W>,
        wait: usize,
        structure: Structure<W>,
    ) -> Self {
        let (rules, king) = (field.position.rules(), field.position.placement().king(seat));
        let has_king = field.king(seat).is_some();
        Self {
            seat,
            has_king,
            king,
            king_steps: if has_king {
                rules.quiet_span(Piece::new(seat, rules.king), king)
            } else {
                Bitboard::EMPTY
            },
            pieces,
            wait,
            structure,
            value: structure.value,
            worth: 0,
            heavies: 0,
            cover: structure.cover,
            non_pawns: ArrayVec::new(),
        }
    }

    /// Material, placement and mobility. `foes` is the structure of the enemies' pawns.
    #[inline(always)]
    pub fn deploy<T: Tally, S: Ruleset<W>>(
        &mut self,
        field: Field<W, S>,
        foes: &Structure<W>,
        tally: &mut T,
    ) {
        let Field { position, tables, isa } = field;
        let (rules, pieces, pawns) = (position.rules(), position.placement(), self.structure);
        let non_pawns = self.pieces & (pieces.of_class(Class::Plain) | pieces.of_class(Class::Special));
        let (own_pawns, far_half) =
            (self.pieces & pieces.of_class(Class::Pawn), tables.far_half[self.seat.index()]);
        let (safe, anchored) =
            (!(self.pieces ^ non_pawns | foes.cover.once), pawns.cover.once & !foes.cover.once);
        let bearings = tables.bearings.from::<W>(self.seat, self.king);
        let occupied = pieces.occupied();
        // Sums of their own can stay in registers.
        let (mut sum, mut stock, mut cover) = (std::mem::take(tally), Stock::default(), self.cover);
        for cell in non_pawns {
            let piece = pieces.at(cell);
            let (kind, table) = (piece.kind().index(), tables.kind(piece));
            let attacks = position.attacks_of(piece, cell, occupied, isa);
            field.place(&mut sum, piece, cell);
            if !S::VARIANT || self.has_king {
                field.note(&mut sum, Family::Home, kind, bearings[cell.place::<W>()].into());
            }
            field.note(&mut sum, Family::Mobility, kind, (attacks & safe).count() as usize);
            let post = when(pawns.shadow.has(cell), post::BEHIND_PAWN)
                | when(pawns.lanes.has(cell), post::IN_OWN_LANE)
                | when(foes.lanes.has(cell), post::IN_FOE_LANE)
                | when(anchored.has(cell), post::ANCHORED)
                | when(far_half.has(cell), post::IN_FAR_HALF);
            field.note(&mut sum, Family::Post, kind, post);
            stock += table.stock;
            cover.add(attacks);
            let _ = self.non_pawns.try_push(NonPawn { piece, cell, attacks });
        }
        let [middle, end, worth, heavies] = stock.to_array();
        self.value += tapered(middle, end);
        (*tally, self.worth, self.heavies, self.cover) = (sum, worth, heavies as usize, cover);

        for &(kind, domain) in &tables.bound {
            let bound = self.pieces & pieces.of_kind(kind);
            if bound.meets(domain) & bound.meets(!domain) {
                field.note(tally, Family::BoundPair, kind.index(), 0);
            } else if bound.any() {
                let part = if bound.meets(domain) { domain } else { !domain };
                field.note(tally, Family::BoundFeet, kind.index(), (own_pawns & part).count() as usize);
            }
        }
        if field.needs::<T>(Family::Loose) {
            for cell in non_pawns & !(self.cover.once | self.king_steps) {
                field.note(tally, Family::Loose, pieces.at(cell).kind().index(), 0);
            }
        }
        if !S::VARIANT || self.has_king {
            let [near, far] = tables.round_king(self).shelter;
            field.place(tally, Piece::new(self.seat, rules.king), self.king);
            field.count(tally, Aspect::NearShelter, near & own_pawns);
            field.count(tally, Aspect::FarShelter, far & own_pawns);
        }
        field.count(tally, Aspect::Space, far_half & pawns.cover.once);
        field.note(tally, Family::Wait, 0, self.wait);
    }
}
