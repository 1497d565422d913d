//! The rules that strike moves off those of the usual generator. Most moves pass as sets, and only suspects one by one.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::game::{Seat, Stage};
use anyboard_definition::Check;

use super::Game;
use super::after::After;
use super::setting_up::SettingUp;
use crate::generate::{Counter, Sink};
use crate::pawn_moves::{Lineup, Row};
use crate::{ChessMove, Class, Kind, Piece, Ruleset};

/// Which of the moves that the other rules allow are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Only {
    Any,
    Captures,
    ForcedDrops,
}

struct Sieve<'a, const W: usize> {
    game: &'a Game<W>,
    /// As a trait object, so that one copy of the generator serves every sink.
    sink: &'a mut dyn Sink<W>,
    only: Only,
    /// Where a move may end.
    allowed: Bitboard<W>,
    /// A simple move that has no end on these needs no test.
    suspect_origins: Bitboard<W>,
    suspect_targets: Bitboard<W>,
    /// The king that no move may check.
    spared_king: Option<Cell>,
}

impl<'a, const W: usize> Sieve<'a, W> {
    #[inline(always)]
    fn new(game: &'a Game<W>, only: Only, sink: &'a mut dyn Sink<W>) -> Self {
        let (rules, pieces, us) = (&game.rules.variant, &game.pieces, game.state.turn);
        let (prey, kings) = (pieces.of_seat(us.opponent()), pieces.of_class(Class::Royal));
        let mut sieve = Self {
            game,
            sink,
            only,
            allowed: match only {
                Only::Any => Bitboard::ALL,
                Only::Captures => prey,
                Only::ForcedDrops => Bitboard::EMPTY,
            },
            suspect_origins: pieces.of_kinds(&rules.truce),
            suspect_targets: Bitboard::EMPTY,
            spared_king: (kings & prey).first().filter(|_| rules.check == Check::Forbidden),
        };
        let guarded = rules.guard_without_walls().map_or(Bitboard::EMPTY, |guard| guard.cells(game, us));
        sieve.suspect_origins |= guarded;
        for cell in guarded {
            sieve.suspect_routes(us.opponent(), cell);
        }
        if let Some(king) = sieve.spared_king {
            sieve.suspect_routes(us, king);
            sieve.suspect_origins |= pieces.of_class(Class::Pawn);
        }
        if game.state.ruleset.in_check && (guarded.any() || rules.check == Check::HoldsKing) {
            sieve.suspect_origins = Bitboard::ALL;
        }
        if let Some(lions) = &rules.lions {
            sieve.suspect_targets |= lions.cells(game) & prey;
        }
        if rules.blast.is_some() && (guarded.any() || sieve.spared_king.is_some()) {
            sieve.suspect_targets |= prey;
        }
        sieve
    }

    /// A piece that leaves the route of an attack may open it, and so may one that enters a hopper's.
    #[inline(always)]
    fn suspect_routes(&mut self, attacker: Seat, target: Cell) {
        for from in self.game.aiming_at(attacker, target) {
            let route = self.game.rules.attack_route(self.game.pieces.at(from), from, target);
            self.suspect_origins |= route.cells;
            if route.hops() {
                self.suspect_targets |= route.cells;
            }
        }
    }

    fn passes(&self, mv: ChessMove) -> bool {
        let (game, rules) = (self.game, &self.game.rules.variant);
        let (mover, victim) = (game.pieces.at(mv.origin()), game.victim(mv));
        let captures = victim != Piece::NONE;
        let is_held = rules.check == Check::HoldsKing
            && game.state.ruleset.in_check
            && game.pieces.of_class(Class::Royal).has(mv.origin())
            && game.checkers() != Bitboard::single(mv.target());
        let breaks_truce = captures && mover.kind() == victim.kind() && rules.truce.contains(&mover.kind());
        if self.only == Only::Captures && !captures || is_held || breaks_truce || !game.lions_allow(mv) {
            return false;
        }
        game.rules.cpu.run(
            #[inline(always)]
            |_| {
                let after = After::new(game, mv);
                let is_quiet_drop = rules.forbids_drop_checks && mv.dropped().is_some();
                let their_king = || super::Variant::hunted_kings(game).first().filter(|_| is_quiet_drop);
                if let Some(king) = self.spared_king.or_else(their_king)
                    && after.attacks(game.state.turn, king)
                {
                    return false;
                }
                if let Some(guard) = rules.guard_without_walls() {
                    guard.allows(game, mv, &after)
                } else {
                    true
                }
            },
        )
    }
}

impl<const W: usize> Sink<W> for Sieve<'_, W> {
    #[inline(always)]
    fn take_all(&mut self, from: Cell, targets: Bitboard<W>) {
        let mut targets = targets & self.allowed;
        let mut suspects = if self.suspect_origins.has(from) { Bitboard::ALL } else { self.suspect_targets };
        if let Some(king) = self.spared_king {
            suspects |= self.game.rules.attack_origins(self.game.pieces.at(from), king);
        }
        for to in targets & suspects {
            if !self.passes(ChessMove::new(from, to)) {
                targets = targets.without(to);
            }
        }
        if targets.any() {
            self.sink.take_all(from, targets);
        }
    }

    #[inline(always)]
    fn take_batch(&mut self, packed: u64, [origins, targets]: [Row; 2], lineup: Lineup) {
        let packed = packed & targets.pack(&self.allowed, lineup);
        let suspects = packed
            & (origins.pack(&self.suspect_origins, lineup) | targets.pack(&self.suspect_targets, lineup));
        if packed != suspects {
            self.sink.take_batch(packed ^ suspects, [origins, targets], lineup);
        }
        for (from, to) in origins.unpack(suspects, lineup).zip(targets.unpack(suspects, lineup)) {
            self.take(ChessMove::new(from, to));
        }
    }

    fn take_drops(&mut self, kind: Kind, targets: Bitboard<W>) {
        let (game, rules) = (self.game, &self.game.rules.variant);
        let is_forced = rules.setting_up.as_ref().is_some_and(|rule| rule.forced.contains(&kind));
        if self.only == Only::Captures || self.only == Only::ForcedDrops && !is_forced {
            return;
        }
        let mut targets = targets & game.cells_that_keep_pairs(kind);
        if rules.guard.is_some() || rules.forbids_drop_checks || self.spared_king.is_some() {
            targets = targets.into_iter().filter(|&to| self.passes(ChessMove::drop(kind, to))).collect();
        }
        // A king that is dropped may not be put in check.
        if kind == game.rules.king && rules.check != Check::None {
            let now = After::no_move(game);
            targets =
                targets.into_iter().filter(|&to| !now.attacks(game.state.turn.opponent(), to)).collect();
        }
        self.sink.take_drops(kind, targets);
    }

    #[inline(never)]
    fn take(&mut self, mv: ChessMove) {
        if self.only != Only::ForcedDrops && self.passes(mv) {
            self.sink.take(mv);
        }
    }
}

impl<const W: usize> Game<W> {
    pub(super) fn send_sifted_moves(&self, stage: Stage, movers: Bitboard<W>, sink: &mut dyn Sink<W>) {
        self.sift(stage, movers, self.only(), sink);
    }

    /// The legal moves that the usual generator lacks.
    #[inline(never)]
    pub(super) fn send_added_moves(&self, stage: Stage, movers: Bitboard<W>, sink: &mut dyn Sink<W>) {
        if self.rules.variant.turns.is_some() {
            return self.send_run_captures(stage, movers, sink);
        }
        if let Some(rule) = &self.rules.variant.twice {
            return self.send_double_moves(rule, stage, movers, sink);
        }
        self.send_entries(stage, movers, sink);
        let sieve = &mut Sieve::new(self, self.only(), sink);
        if stage != Stage::Noisy {
            self.send_first_leaps(movers, sieve);
        }
        if stage != Stage::Quiet {
            self.send_promoting_moves(movers, sieve);
        }
    }

    fn only(&self) -> Only {
        if self.state.ruleset.captures > 0 {
            Only::Captures
        } else if self.must_drop() {
            Only::ForcedDrops
        } else {
            Only::Any
        }
    }

    fn must_drop(&self) -> bool {
        let holds = |rule: &SettingUp<W>| self.held(self.state.turn, &rule.forced) > 0;
        self.rules.variant.setting_up.as_ref().is_some_and(holds)
            && self.count(Stage::Quiet, Only::ForcedDrops) > 0
    }

    pub(super) fn count_captures(&self) -> u8 {
        self.count(Stage::Noisy, Only::Captures).min(u8::MAX.into()) as u8
    }

    fn count(&self, stage: Stage, only: Only) -> u32 {
        let mut counter = Counter(0);
        self.sift(stage, Bitboard::ALL, only, &mut counter);
        counter.0
    }

    fn sift(&self, stage: Stage, movers: Bitboard<W>, only: Only, sink: &mut dyn Sink<W>) {
        self.rules.cpu.run(
            #[inline(always)]
            |isa| {
                let sieve = &mut Sieve::new(self, only, sink);
                self.send_usual_moves(stage, movers, sieve, isa);
                // Without check there may be more kings than the one that the generator knows.
                let kings = self.pieces.of_class(Class::Royal) & super::Variant::own(self);
                for king in movers & kings.without(self.pieces.king(self.state.turn)) {
                    self.send_moves_within(stage, Bitboard::single(king), Bitboard::ALL, sieve, isa);
                }
            },
        );
    }
}
