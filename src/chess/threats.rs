//! Attacks on a cell, checks and pins, from reverse tables: who could reach this cell, and by which route.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::game::Seat;

use super::piece::{Class, Kind, Piece};
use super::position::Position;
use super::routes::Route;
use super::rules::Rules;
use super::ruleset::Ruleset;

/// What threatens the king of the seat to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threats<const W: usize> {
    /// Where a piece that isn't `pinned` may go: anywhere, unless there is a check to answer.
    pub answers: Bitboard<W>,
    /// Own pieces whose leaving changes a route to the king.
    pub pinned: Bitboard<W>,
}

impl<const W: usize> Threats<W> {
    pub const NONE: Self = Self { answers: Bitboard::ALL, pinned: Bitboard::EMPTY };

    /// In a game without hoppers, where nothing but a check bars a cell.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        !self.answers.is_all()
    }
}

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    /// The seat's pieces that would attack `target` on an empty board.
    #[inline(always)]
    pub fn aiming_at(&self, seat: Seat, target: Cell) -> Bitboard<W> {
        self.rules.origins.pieces(&self.pieces, seat, target) & self.pieces.of_seat(seat)
    }

    /// Between two armies: see [`Ruleset::foes_near_king`].
    #[inline(always)]
    pub(super) fn aiming_near(&self, king: Cell) -> Bitboard<W> {
        self.rules.origins_near_king.pieces(&self.pieces, self.state.turn.opponent(), king) & S::prey(self)
    }

    /// Whether the piece on `from`, which is [`Self::aiming_at`] `target`, gets through.
    #[inline(always)]
    pub fn gets_through(&self, from: Cell, target: Cell, occupied: Bitboard<W>) -> bool {
        let (piece, route) =
            (self.pieces.at(from), self.rules.attack_route(self.pieces.at(from), from, target));
        route.is_open(occupied) && !route.cells.meets(self.kin(piece) & occupied)
    }

    /// Whether a piece that goes from one cell to another would attack any of `targets` from there.
    #[inline(always)]
    pub(super) fn would_attack(&self, piece: Piece, [from, to]: [Cell; 2], targets: Bitboard<W>) -> bool {
        self.rules.attack_span(piece, to).meets(targets)
            && self.rules.cpu.run(
                #[inline(always)]
                move |isa| {
                    self.rules.attacks(piece, to, self.pieces.occupied().without(from), isa).meets(targets)
                },
            )
    }

    /// The pieces that this one neither passes nor captures.
    #[inline(always)]
    pub(super) fn kin(&self, piece: Piece) -> Bitboard<W> {
        if S::VARIANT && self.rules.shuns_kin(piece) {
            self.pieces.of_kind(piece.kind())
        } else {
            Bitboard::EMPTY
        }
    }

    /// [`Rules::attacks`], but not past the piece's [`Self::kin`].
    #[inline(always)]
    pub fn attacks_of(&self, piece: Piece, from: Cell, occupied: Bitboard<W>, isa: Isa) -> Bitboard<W> {
        let attacks = self.rules.attacks(piece, from, occupied, isa);
        if S::VARIANT && self.rules.shuns_kin(piece) {
            let kin = self.pieces.of_kind(piece.kind()).without(from);
            if let Some(sight) = self.rules.sight(piece, from, kin, isa) {
                return attacks & sight;
            }
        }
        attacks
    }

    /// Whether the mover's king on `cell` would be attacked, with pieces on `occupied` and none of `taken`.
    #[inline(always)]
    pub(super) fn is_attacked(&self, cell: Cell, occupied: Bitboard<W>, taken: Bitboard<W>) -> bool {
        self.rules.cpu.run(
            #[inline(always)]
            |_| {
                for from in S::foes_aiming_at(self, cell) & !taken {
                    if self.gets_through(from, cell, occupied) {
                        return true;
                    }
                }
                false
            },
        )
    }

    /// Between two armies, once the aimers are known.
    #[inline(always)]
    pub(super) fn update_threats(&mut self) {
        self.state.threats = Threats::NONE;
        // The attacker in a mating problem may have no king.
        let has_king = !S::VARIANT || S::own(self).meets(self.pieces.of_class(Class::Royal));
        if has_king && self.state.aimers.meets(S::prey(self)) {
            self.state.threats = self.threats_to(self.pieces.king(self.state.turn));
        }
    }

    /// For a position that is being set up.
    #[inline(never)]
    pub(super) fn note_threats(&mut self) {
        self.find_aimers(Isa::BASELINE);
        self.update_threats();
    }

    /// [`Self::threats_to`], for the many callers that would each inline a copy.
    #[inline(always)]
    pub(super) fn threats_by_call(&self, king: Cell) -> Threats<W> {
        self.rules.cpu.run(
            #[inline(always)]
            |_| self.threats_to(king),
        )
    }

    /// The checks on a king by the mover's foes, and the mover's pieces that are pinned to it.
    #[inline(always)]
    pub(super) fn threats_to(&self, king: Cell) -> Threats<W> {
        let (own, occupied) = (S::own(self), self.pieces.occupied());
        let mut threats = Threats::NONE;
        for from in S::foes_aiming_at_king(self, king) {
            let route = self.rules.attack_route(self.pieces.at(from), from, king);
            if route.is_shut_by(occupied ^ own) {
                continue;
            }
            if S::VARIANT && route.hops() {
                // A move takes at most one piece off a route, and a hopper needs there to be just one.
                let crowd = route.least_crowd(occupied);
                if crowd <= 2 {
                    let kin = if crowd < 2 { self.kin(self.pieces.at(from)) } else { Bitboard::EMPTY };
                    threats.answers &= self.safe_from_hopper(from, route, Bitboard::EMPTY);
                    threats.pinned |= (route.cells | kin) & own;
                }
            } else if route.is_open(occupied) {
                threats.answers &= route.cuts(occupied).with(from);
                // A piece that leaves one way of a tangled route to block another would open the first.
                threats.pinned |= route.cells & own;
            } else {
                threats.pinned |= route.lone_blockers(occupied) & own;
            }
        }
        threats
    }

    /// Where the piece on `cell`, which is not the king, may go without leaving the king attacked.
    #[inline(always)]
    pub(super) fn safe_targets(&self, cell: Cell, king: Cell, threats: &Threats<W>) -> Bitboard<W> {
        if !threats.pinned.has(cell) {
            return threats.answers;
        }
        let occupied = self.pieces.occupied().without(cell);
        let mut safe = Bitboard::ALL;
        for from in S::foes_aiming_at_king(self, king) {
            let route = self.rules.attack_route(self.pieces.at(from), from, king);
            if S::VARIANT && route.hops() {
                safe &= self.safe_from_hopper(from, route, Bitboard::single(cell));
            } else if route.is_open(occupied) {
                safe &= route.cuts(occupied).with(from);
            }
        }
        safe
    }

    /// Where the `mover`, or a piece from nowhere, may go without leaving the hopper's route open.
    #[inline(never)]
    fn safe_from_hopper(&self, hopper: Cell, route: &Route<W>, mover: Bitboard<W>) -> Bitboard<W> {
        let occupied = self.pieces.occupied() & !mover;
        if route.least_crowd(occupied) > 1 {
            return Bitboard::ALL;
        }
        let kin = self.kin(self.pieces.at(hopper));
        let screens = kin & route.cells & occupied;
        let mut safe =
            if route.is_open(occupied) && screens.is_empty() { Bitboard::EMPTY } else { !route.cells };
        for to in route.cells {
            let is_shut = kin.meets(mover) || screens.without(to).any() || !route.is_open(occupied.with(to));
            safe |= if is_shut { Bitboard::single(to) } else { Bitboard::EMPTY };
        }
        safe.with(hopper)
    }

    /// Enemy attacks with the king lifted off the board: complete on the cells to which it may step.
    #[inline(always)]
    pub(super) fn danger_near(&self, king: Cell, isa: Isa) -> Bitboard<W> {
        let occupied = self.pieces.occupied().without(king);
        let mut danger = Bitboard::EMPTY;
        for from in S::foes_near_king(self, king) {
            danger |= self.attacks_of(self.pieces.at(from), from, occupied, isa);
        }
        danger
    }
}

impl<const W: usize> Rules<W> {
    /// Every piece of every seat.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + use<W> {
        let kinds = self.kinds();
        self.description
            .all_seats()
            .flat_map(move |seat| kinds.clone().map(move |kind: Kind| Piece::new(seat, kind)))
    }

    /// From where the piece attacks `target` on an empty board.
    #[inline(always)]
    pub fn attack_origins(&self, piece: Piece, target: Cell) -> Bitboard<W> {
        *self.origins.set(piece, target)
    }
}
