//! What enemies threaten. All of it goes into the tally of the seat that they threaten.

use std::convert::identity as inlined;

use anyboard_core::board::Bitboard;
use anyboard_eval::tally::Tally;
use anyboard_eval::terms::{Aspect, Family, check, threat};

use super::army::{Army, Cover, Field, when};
use crate::{Class, Piece, Ruleset};

/// All of a seat's enemies together.
#[derive(Default)]
pub struct Enemies<const W: usize> {
    cover: Cover<W>,
    king_steps: Bitboard<W>,
    pawn_attacks: Bitboard<W>,
    heavies: usize,
}

impl<const W: usize> Enemies<W> {
    #[inline(always)]
    pub fn add(&mut self, foe: &Army<W>) {
        self.cover.add(foe.cover.once);
        self.cover.twice |= foe.cover.twice;
        self.king_steps |= foe.king_steps;
        self.pawn_attacks |= foe.structure.cover.once;
        self.heavies += foe.heavies;
    }
}

impl<const W: usize> Army<W> {
    #[inline(always)]
    pub fn face<T: Tally, S: Ruleset<W>>(&self, field: Field<W, S>, foe: &Self, tally: &mut T) {
        let Field { position, tables, .. } = field;
        let (rules, pieces) = (position.rules(), position.placement());
        self.note_threats(field, foe, tally);
        if S::VARIANT && !self.has_king {
            return;
        }
        if field.needs::<T>(Family::Siege) {
            let bearings = tables.bearings.from::<W>(self.seat, self.king);
            for non_pawn in &foe.non_pawns {
                field.note(
                    tally,
                    Family::Siege,
                    non_pawn.piece.kind().index(),
                    bearings[non_pawn.cell.place::<W>()].into(),
                );
            }
        }
        if field.needs::<T>(Family::Aim) {
            for from in position.aiming_at(foe.seat, self.king) {
                let between = rules.attack_route(pieces.at(from), from, self.king).cells & pieces.occupied();
                let column = 2 * between.count() as usize + usize::from(between.meets(foe.pieces));
                field.note(tally, Family::Aim, pieces.at(from).kind().index(), column);
            }
        }

        let surroundings = tables.round_king(self).surroundings;
        let first = when(foe.wait < self.wait, check::ATTACKER_FIRST);
        if foe.cover.once.meets(surroundings) {
            let safe = !(self.cover.once | self.king_steps & !foe.cover.twice);
            for non_pawn in &foe.non_pawns {
                let (kind, hits) = (non_pawn.piece.kind().index(), (non_pawn.attacks & surroundings).count());
                field.note(tally, Family::Assault, kind, hits as usize);
                let mut checks = Bitboard::EMPTY;
                for from in non_pawn.attacks & !foe.pieces & rules.attack_origins(non_pawn.piece, self.king) {
                    if rules.attack_route(non_pawn.piece, from, self.king).is_open(pieces.occupied()) {
                        checks |= Bitboard::single(from);
                    }
                }
                if checks.any() {
                    field.note(tally, Family::Check, kind, first | when(checks.meets(safe), check::SAFE));
                }
            }
        }
        if S::VARIANT {
            let safe = !(self.cover.once | self.king_steps & !foe.cover.once);
            for (&kind, count) in rules.hand_kinds().iter().zip(S::hand(position, foe.seat)) {
                if count > 0 {
                    field.note(tally, Family::FoeHeld, kind.index(), count.into());
                    let checks =
                        rules.attack_origins(Piece::new(foe.seat, kind), self.king) & !pieces.occupied();
                    if checks.any() {
                        // A far drop may have no open route.
                        let is_safe = checks.meets(safe & surroundings);
                        field.note(
                            tally,
                            Family::DropCheck,
                            kind.index(),
                            first | when(is_safe, check::SAFE),
                        );
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn note_threats(&self, field: Field<W, impl Ruleset<W>>, foe: &Self, tally: &mut impl Tally) {
        let (pieces, kinds) = (field.position.placement(), field.tables.term_weights.terms.kinds);
        let (guarded, first) =
            (self.cover.once | self.king_steps, when(foe.wait < self.wait, threat::ATTACKER_FIRST));
        let prey = self.pieces & !pieces.of_class(Class::Royal);
        let mut note = inlined(
            #[inline(always)]
            |attacker: usize, victims: Bitboard<W>| {
                for cell in victims {
                    let line = attacker * kinds + pieces.at(cell).kind().index();
                    field.note(tally, Family::Threat, line, first | when(guarded.has(cell), threat::GUARDED));
                }
            },
        );
        note(kinds, foe.structure.cover.once & prey);
        note(field.position.rules().king.index(), foe.king_steps & prey & !guarded);
        // No non-pawn threatens a pawn that another guards.
        let prey = prey & !(pieces.of_class(Class::Pawn) & self.structure.cover.once);
        if foe.cover.once.meets(prey) {
            for non_pawn in &foe.non_pawns {
                note(non_pawn.piece.kind().index(), non_pawn.attacks & prey);
            }
        }
    }

    #[inline(always)]
    pub fn shield_king<T: Tally>(
        &self,
        field: Field<W, impl Ruleset<W>>,
        enemies: &Enemies<W>,
        tally: &mut T,
    ) {
        let Field { position, tables, isa } = field;
        let (surroundings, attacked) =
            (tables.round_king(self).surroundings, enemies.cover.once | enemies.king_steps);
        field.count(tally, Aspect::WeakCells, self.king_steps & enemies.cover.once & !self.cover.once);
        field.count(tally, Aspect::StormedCells, surroundings & enemies.pawn_attacks);
        field.note(tally, Family::Counted, Aspect::HeavyEnemies as usize, enemies.heavies);
        field.count(tally, Aspect::Flights, self.king_steps & !(self.pieces | attacked));
        field.count(tally, Aspect::GuardedCells, surroundings & self.cover.once);
        field.count(tally, Aspect::OverrunCells, surroundings & enemies.cover.twice & !self.cover.twice);
        let dearest = Piece::new(self.seat, tables.dearest);
        field.count(
            tally,
            Aspect::Exposure,
            position.rules().attacks(dearest, self.king, self.pieces, isa) & !self.pieces,
        );
    }
}
