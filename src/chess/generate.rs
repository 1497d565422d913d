//! Legal moves, straight from the checks and pins. Targets stay sets until a [`Sink`] needs them apart.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::{Isa, keep_scalar};
use anyboard_core::game::{Move, Seat, Stage};

use super::moves::{ChessMove, FollowUp};
use super::pawn_moves::{Lineup, Row};
use super::piece::{Class, Kind, Piece};
use super::position::Position;
use super::promotion::Promotion;
use super::ruleset::Ruleset;

/// Receives the moves as they are found.
pub trait Sink<const W: usize> {
    /// Whether it is only ever asked about one piece, which makes the paths for many not worth their code.
    #[inline(always)]
    fn is_for_one_piece(&self) -> bool {
        false
    }

    /// A simple move to each of `targets`.
    fn take_all(&mut self, from: Cell, targets: Bitboard<W>);

    /// A promotion on each of `targets`: see [`ChessMove::promoting`].
    #[inline(always)]
    fn take_promotions(&mut self, from: Cell, targets: Bitboard<W>, kind: Kind, lesser: bool) {
        for to in targets {
            self.take(ChessMove::new(from, to).promoting(kind, lesser));
        }
    }

    #[inline(always)]
    fn take_drops(&mut self, kind: Kind, targets: Bitboard<W>) {
        for to in targets {
            self.take(ChessMove::drop(kind, to));
        }
    }

    /// A simple move for each bit of `packed`, between the cells that it picks from the two rows.
    #[inline(always)]
    fn take_batch(&mut self, packed: u64, [origins, targets]: [Row; 2], lineup: Lineup) {
        for (from, to) in origins.unpack(packed, lineup).zip(targets.unpack(packed, lineup)) {
            self.take(ChessMove::new(from, to));
        }
    }

    /// The move, once with a wall on each of `cells`.
    fn take_walls(&mut self, mv: ChessMove, cells: Bitboard<W>) {
        for cell in cells {
            self.take(mv.followed_by(FollowUp::wall(cell)));
        }
    }

    /// The moves, each with a wall on its origin.
    fn take_trails(&mut self, from: Cell, targets: Bitboard<W>) {
        for to in targets {
            self.take(ChessMove::new(from, to).followed_by(FollowUp::wall(from)));
        }
    }

    fn take(&mut self, mv: ChessMove);
}

impl<const W: usize> Sink<W> for Vec<Move> {
    #[inline(always)]
    fn take_all(&mut self, from: Cell, targets: Bitboard<W>) {
        for to in targets {
            self.push(ChessMove::new(from, to).into());
        }
    }

    #[inline(always)]
    fn take(&mut self, mv: ChessMove) {
        self.push(mv.into());
    }
}

pub struct Counter(pub u32);

impl<const W: usize> Sink<W> for Counter {
    #[inline(always)]
    fn take_all(&mut self, _: Cell, targets: Bitboard<W>) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn take_promotions(&mut self, _: Cell, targets: Bitboard<W>, _: Kind, _: bool) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn take_drops(&mut self, _: Kind, targets: Bitboard<W>) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn take_batch(&mut self, packed: u64, _: [Row; 2], _: Lineup) {
        self.0 += packed.count_ones();
    }

    fn take_walls(&mut self, _: ChessMove, cells: Bitboard<W>) {
        self.0 += cells.count();
    }

    fn take_trails(&mut self, _: Cell, targets: Bitboard<W>) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn take(&mut self, _: ChessMove) {
        self.0 += 1;
    }
}

pub struct Finder {
    pub wanted: ChessMove,
    pub found: bool,
}

impl<const W: usize> Sink<W> for Finder {
    #[inline(always)]
    fn is_for_one_piece(&self) -> bool {
        true
    }

    #[inline(always)]
    fn take_all(&mut self, from: Cell, targets: Bitboard<W>) {
        let to = self.wanted.target();
        self.found |= self.wanted == ChessMove::new(from, to) && to.index() < 64 * W && targets.has(to);
    }

    #[inline(always)]
    fn take(&mut self, mv: ChessMove) {
        self.found |= mv == self.wanted;
    }
}

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    /// Sends `sink` the legal moves of a stage that the pieces on `movers` have, as in a game for two.
    #[inline(always)]
    pub(super) fn send_ordinary_moves(
        &self,
        stage: Stage,
        movers: Bitboard<W>,
        sink: &mut impl Sink<W>,
        isa: Isa,
    ) {
        let (pieces, rules, state) = (&self.pieces, &*self.rules, &self.state);
        let (wanted, movers) = (self.cells_of(stage), movers & S::own(self));
        let awkward = if sink.is_for_one_piece() {
            movers & !pieces.of_class(Class::Royal)
        } else {
            self.send_free_moves(stage, movers, wanted & state.threats.answers, sink, isa)
        };
        if awkward.any() {
            self.send_awkward_moves(stage, awkward, Bitboard::ALL, sink, isa);
        }
        let king = pieces.king(state.turn);
        if movers.has(king) && (!S::VARIANT || pieces.of_class(Class::Royal).has(king)) {
            let steps = rules.king_steps(pieces.at(king), king, pieces.occupied(), isa) & wanted;
            if steps.any() {
                sink.take_all(king, steps & !self.danger_near(king, isa));
            }
            if stage != Stage::Noisy {
                self.send_castlings(king, sink);
            }
        }
    }

    /// Sends the moves of the pieces that have only simple ones, and returns those that are awkward instead.
    #[inline(always)]
    fn send_free_moves(
        &self,
        stage: Stage,
        movers: Bitboard<W>,
        allowed: Bitboard<W>,
        sink: &mut impl Sink<W>,
        isa: Isa,
    ) -> Bitboard<W> {
        let (pieces, rules, state, occupied) =
            (&self.pieces, &*self.rules, &self.state, self.pieces.occupied());
        let splitters = pieces.of_class(Class::Pawn) | pieces.of_class(Class::Special);
        let mut may_promote = Bitboard::EMPTY;
        for &(kind, cells) in rules.near_promotion(state.turn) {
            may_promote |= pieces.of_kind(kind) & cells;
            keep_scalar();
        }
        let awkward = movers & (state.threats.pinned | state.double_step.takers | may_promote);
        let free = movers ^ awkward;

        for from in free & pieces.of_class(Class::Plain) {
            sink.take_all(from, rules.attacks(pieces.at(from), from, occupied, isa) & allowed);
        }
        let mut splitters = free & splitters;
        if isa.is_usual()
            && let Some(pawn_moves) = &rules.pawn_moves
        {
            pawn_moves.send((stage, state.turn), pieces, [splitters, allowed], sink, isa);
            splitters &= pieces.of_class(Class::Special);
        }
        if stage == Stage::Noisy && !S::VARIANT {
            for from in splitters {
                sink.take_all(from, rules.short_attacks(pieces.at(from), from, occupied, isa) & allowed);
            }
        } else {
            for from in splitters {
                sink.take_all(from, self.targets(pieces.at(from), from, isa) & allowed);
            }
        }
        awkward
    }

    /// As [`Self::send_ordinary_moves`], but only those that end `within` some cells, and no castling. For rare rules.
    #[cold]
    pub(super) fn send_moves_within(
        &self,
        stage: Stage,
        movers: Bitboard<W>,
        within: Bitboard<W>,
        sink: &mut impl Sink<W>,
        isa: Isa,
    ) {
        let (movers, kings) = (movers & S::own(self), self.pieces.of_class(Class::Royal));
        self.send_awkward_moves(stage, movers & !kings, within, sink, isa);
        for king in movers & kings {
            sink.take_all(king, self.safe_king_steps(king) & self.cells_of(stage) & within);
        }
    }

    #[inline(never)]
    fn safe_king_steps(&self, king: Cell) -> Bitboard<W> {
        self.rules.king_steps(self.pieces.at(king), king, self.pieces.occupied(), Isa::BASELINE)
            & !self.danger_near(king, Isa::BASELINE)
    }

    /// The moves of pieces that are pinned, or may take en passant, or may promote.
    #[inline(always)]
    fn send_awkward_moves(
        &self,
        stage: Stage,
        movers: Bitboard<W>,
        within: Bitboard<W>,
        sink: &mut impl Sink<W>,
        isa: Isa,
    ) {
        isa.run(
            #[inline(always)]
            |isa| {
                for from in movers {
                    self.send_moves_of(from, stage, within, sink, isa);
                }
            },
        );
    }

    #[inline(always)]
    fn send_moves_of(
        &self,
        from: Cell,
        stage: Stage,
        within: Bitboard<W>,
        sink: &mut impl Sink<W>,
        isa: Isa,
    ) {
        let (piece, king) = (self.pieces.at(from), self.pieces.king(self.state.turn));
        let mut targets =
            self.targets(piece, from, isa) & self.safe_targets(from, king, &self.state.threats) & within;
        if self.state.double_step.takers.has(from) {
            let [crossings, legal] = self.crossings(from);
            targets &= !crossings;
            for to in legal {
                let mv = ChessMove::new(from, to).en_passant();
                if !self.rules.en_passant.is_plain_capture {
                    self.send_choices(stage, piece, mv, true, sink);
                } else if belongs(stage, true) {
                    sink.take(mv);
                }
            }
        }
        let zones = self.rules.zones(piece);
        let unchanged = self.cells_of(stage) & !zones.barred;
        for promotion in &zones.promotions {
            let reach = if promotion.leaving.has(from) { !zones.promoting } else { Bitboard::EMPTY };
            let mut promoting = targets & (promotion.cells | reach);
            if S::VARIANT && promotion.by_capture.has(from) {
                promoting &= S::prey(self);
            }
            if promoting.any() {
                if self.may_decline(promotion) {
                    sink.take_all(from, promoting & unchanged);
                }
                self.send_promotions(stage, from, promoting, promotion, sink);
                targets ^= promoting;
            }
        }
        sink.take_all(from, targets & unchanged);
    }

    #[inline(always)]
    fn send_promotions(
        &self,
        stage: Stage,
        from: Cell,
        targets: Bitboard<W>,
        promotion: &Promotion<W>,
        sink: &mut impl Sink<W>,
    ) {
        let quiet =
            if S::VARIANT && promotion.is_everywhere { targets & !S::prey(self) } else { Bitboard::EMPTY };
        for (rank, &kind) in promotion.choices.iter().enumerate() {
            if !self.may_promote_to(promotion, rank) {
                continue;
            }
            if belongs(stage, rank == 0) {
                sink.take_promotions(from, targets ^ quiet, kind, rank > 0);
            }
            if belongs(stage, false) && quiet.any() {
                sink.take_promotions(from, quiet, kind, true);
            }
        }
    }

    #[inline(always)]
    fn may_promote_to(&self, promotion: &Promotion<W>, rank: usize) -> bool {
        !S::VARIANT
            || promotion.limits.get(rank).is_none_or(|(counted, limit)| self.count_own(counted) < *limit)
    }

    #[inline(never)]
    fn count_own(&self, kinds: &[Kind]) -> u32 {
        (self.pieces.of_kinds(kinds) & S::own(self)).count()
    }

    #[inline(always)]
    fn may_decline(&self, promotion: &Promotion<W>) -> bool {
        let has_choice = || (0..promotion.choices.len()).any(|rank| self.may_promote_to(promotion, rank));
        promotion.optional || S::VARIANT && promotion.or_stays && !has_choice()
    }

    /// Where the simple moves of a stage may end.
    #[inline(always)]
    pub(super) fn cells_of(&self, stage: Stage) -> Bitboard<W> {
        match stage {
            Stage::Noisy => S::prey(self),
            Stage::Quiet => !self.pieces.occupied(),
            Stage::All => S::prey(self) | !self.pieces.occupied(),
        }
    }

    /// Where a piece may go if checks and en passant are ignored.
    #[inline(always)]
    pub(super) fn targets(&self, piece: Piece, from: Cell, isa: Isa) -> Bitboard<W> {
        let occupied = self.pieces.occupied();
        if S::VARIANT && self.rules.moves_as_it_captures(piece) {
            let kin = self.kin(piece);
            return self.attacks_of(piece, from, occupied, isa) & !kin & self.cells_of(Stage::All);
        }
        self.rules.targets(piece, from, [occupied, S::prey(self)], isa)
    }

    /// The same for the piece on a cell, whether or not its seat is to move, between two armies.
    #[inline(always)]
    pub(super) fn targets_of(&self, seat: Seat, from: Cell, isa: Isa) -> Bitboard<W> {
        let prey = self.pieces.of_seat(seat.opponent());
        self.rules.targets(self.pieces.at(from), from, [self.pieces.occupied(), prey], isa)
    }

    /// Sends `mv` once for each piece that it may leave on its target.
    #[inline(never)]
    pub(super) fn send_choices(
        &self,
        stage: Stage,
        piece: Piece,
        mv: ChessMove,
        captures: bool,
        sink: &mut (impl Sink<W> + ?Sized),
    ) {
        let zones = self.rules.zones(piece);
        let promotion = zones
            .promotion(mv.origin(), mv.target())
            .filter(|it| captures || !it.by_capture.has(mv.origin()));
        let may_stay = promotion.is_none_or(|it| self.may_decline(it)) && !zones.barred.has(mv.target());
        if may_stay && belongs(stage, captures) {
            sink.take(mv);
        }
        if let Some(promotion) = promotion {
            for (rank, &kind) in promotion.choices.iter().enumerate() {
                if belongs(stage, rank == 0) && self.may_promote_to(promotion, rank) {
                    sink.take(mv.promoting(kind, rank > 0));
                }
            }
        }
    }
}

#[inline(always)]
fn belongs(stage: Stage, is_noisy: bool) -> bool {
    stage == Stage::All || is_noisy == (stage == Stage::Noisy)
}
