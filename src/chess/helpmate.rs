//! Whether a side could win with its opponent's help, which decides a flag: article 6.9 of FIDE's Laws of Chess.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::game::Seat;
use anyboard_definition::Outcome;

use super::piece::{Class, Piece};
use super::position::Position;
use super::rules::Rules;
use super::ruleset::Ruleset;

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    /// Judges by material alone, between two armies, and says yes when in doubt.
    pub(super) fn can_win_with_help(&self, us: Seat) -> bool {
        let pieces =
            self.pieces.armies().into_iter().map(|cell| (self.pieces.at(cell), cell)).collect::<Vec<_>>();
        let holds_any = [us, us.opponent()].map(|seat| S::hand(self, seat).iter().any(|&count| count > 0));
        self.rules.can_win_with_help(us, &pieces, holds_any)
    }
}

/// A piece as it is or as it may become, with the cells that it may come to so.
#[derive(Clone, Copy)]
struct Form<const W: usize> {
    piece: Piece,
    range: Bitboard<W>,
}

/// A mate with one checker, as far as it is fixed before the pieces have their cells.
struct Mate<'a, const W: usize> {
    king: Form<W>,
    support: Form<W>,
    /// All that the checker's fellows could attack.
    cover: Bitboard<W>,
    /// The forms of the king's own pieces.
    blockers: &'a [Form<W>],
    /// Whether two pieces could check at once, so that no blocker can help.
    may_be_double: bool,
}

impl<const W: usize> Rules<W> {
    /// `holds_any` says whether we have a piece in hand, and whether they do.
    fn can_win_with_help(&self, us: Seat, pieces: &[(Piece, Cell)], holds_any: [bool; 2]) -> bool {
        if self.variant.is_won_without_material() || holds_any[0] {
            return true;
        }
        let (kings, others): (Vec<_>, Vec<_>) =
            pieces.iter().partition(|(piece, _)| piece.kind() == self.king);
        let of_seat = |pieces: &[(Piece, Cell)], seat| -> Vec<_> {
            pieces
                .iter()
                .filter(|(piece, _)| piece.seat() == seat)
                .map(|&(piece, cell)| self.forms(piece, cell))
                .collect()
        };
        let ([ours, theirs], [support, king]) = (
            [us, us.opponent()].map(|seat| of_seat(&others, seat)),
            [us, us.opponent()].map(|seat| of_seat(&kings, seat).concat()),
        );
        let (&[support], &[king]) = (&support[..], &king[..]) else { return true };
        if self.variant.blast.is_some() {
            // A king that captures blows itself up.
            return !ours.is_empty() || self.variant.guard.is_none();
        }
        if self.class(self.king) != Class::Royal || self.king_can_win(support, king) {
            return true;
        }
        let covers: Vec<_> = ours.iter().map(|forms| self.cover(forms)).collect();
        let attackers = covers.iter().filter(|cover| cover.meets(king.range)).count();
        if attackers == 0 {
            return false;
        }
        // Any other piece may be a screen.
        let may_hop = others.len() > 1 && ours.iter().flatten().any(|&form| self.hops(form));
        if self.variant.is_won_by_any_attacker() || holds_any[1] || attackers < ours.len() || may_hop {
            return true;
        }
        let blockers = &theirs.concat();
        ours.iter().enumerate().any(|(index, forms)| {
            let fellows = covers.iter().enumerate().filter(|&(other, _)| other != index);
            let cover = fellows.fold(Bitboard::EMPTY, |all, (_, &cover)| all | cover);
            let may_be_double =
                ours.iter().flatten().any(|form| form.piece != forms[0].piece) && attackers > 1;
            forms.iter().any(|&checker| {
                self.can_mate(checker, &Mate { king, support, cover, blockers, may_be_double })
            })
        })
    }

    fn forms(&self, piece: Piece, cell: Cell) -> Vec<Form<W>> {
        let allowed =
            |piece| self.board().cells().filter(|&cell| !self.zones(piece).forbidden.has(cell)).collect();
        let (mut range, mut frontier, is_king) =
            (Bitboard::EMPTY, Bitboard::single(cell), piece.kind() == self.king);
        while let Some(from) = frontier.first() {
            range = range.with(from);
            // A king's attacks may include the file on which it faces the other.
            let captures = if is_king { Bitboard::EMPTY } else { self.attack_span(piece, from) };
            frontier =
                (frontier | self.quiet_span(piece, from) | captures) & !range & !self.zones(piece).forbidden;
        }
        // A leap through a gate is in no span.
        let range = if self.variant.gates.is_some() { allowed(piece) } else { range };
        let (mut forms, mut done) = (vec![Form { piece, range }], 0);
        while let Some(&Form { piece, .. }) = forms.get(done) {
            let choices =
                self.zones(piece).promotions.iter().flat_map(|promotion| promotion.choices.iter().copied());
            for kind in choices.chain(self.variant.promoted_in_place(piece.kind())) {
                let piece = Piece::new(piece.seat(), kind);
                if forms[1..].iter().all(|form| form.piece != piece) {
                    forms.push(Form { piece, range: allowed(piece) });
                }
            }
            done += 1;
        }
        forms
    }

    fn cover(&self, forms: &[Form<W>]) -> Bitboard<W> {
        let spans = forms
            .iter()
            .flat_map(|form| form.range.into_iter().map(|from| self.attack_span(form.piece, from)));
        spans.fold(Bitboard::EMPTY, |all, span| all | span)
    }

    fn hops(&self, Form { piece, range }: Form<W>) -> bool {
        let alone = |from| self.attacks(piece, from, Bitboard::single(from), Isa::BASELINE);
        range.into_iter().any(|from| alone(from) != self.attack_span(piece, from))
    }

    /// By a check from where it is not attacked, or by a stalemate that wins.
    fn king_can_win(&self, ours: Form<W>, theirs: Form<W>) -> bool {
        let wins = |from, to| {
            if self.aims_at(ours.piece, from, to) {
                return !self.aims_at(theirs.piece, to, from)
                    || self.attack_route(theirs.piece, to, from).cells
                        != self.attack_route(ours.piece, from, to).cells;
            }
            self.variant.stalemate == Some(Outcome::LOSS)
                && !self.quiet_span(theirs.piece, to).meets(!self.attack_span(ours.piece, from))
        };
        ours.range.into_iter().any(|from| theirs.range.without(from).into_iter().any(|to| wins(from, to)))
    }

    /// The flights that we don't cover must be plugged by pieces that cannot answer the check.
    fn can_mate(&self, checker: Form<W>, mate: &Mate<W>) -> bool {
        let attacks = |piece, from, occupied| self.attacks(piece, from, occupied, Isa::BASELINE);
        let is_mate = |king: Cell, from: Cell, support: Cell| {
            let covered = self.attack_span(mate.support.piece, support)
                | self.attack_span(checker.piece, from)
                | mate.cover;
            let holes = self.quiet_span(mate.king.piece, king) & !covered;
            let occupied = holes.with(king).with(from).with(support);
            let defences = self.attack_route(checker.piece, from, king).cells.with(from);
            let can_plug = |hole| {
                let is_helpless =
                    |piece| mate.may_be_double || !attacks(piece, hole, occupied).meets(defences);
                mate.blockers.iter().any(|form| form.range.has(hole) && is_helpless(form.piece))
            };
            !holes.has(from)
                && !self.aims_at(mate.support.piece, support, king)
                && holes.into_iter().all(can_plug)
                && attacks(checker.piece, from, occupied).has(king)
        };
        checker.range.into_iter().any(|from| {
            (self.attack_span(checker.piece, from) & mate.king.range).into_iter().any(|king| {
                mate.support
                    .range
                    .without(king)
                    .without(from)
                    .into_iter()
                    .any(|support| is_mate(king, from, support))
            })
        })
    }
}
