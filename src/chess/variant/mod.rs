//! Two armies, with the rules that chess hasn't: hands, passes, hoppers and other ways to end.
//! Each rule has a file, and is at rest unless the definition asks for it.

mod after;
mod blast;
mod castling;
mod chase;
mod counting;
mod drops;
mod endgame;
mod extinction;
mod facing;
mod fen;
mod gates;
mod goal;
mod guard;
mod lions;
mod past;
mod promoting_move;
mod repetition;
mod results;
mod rules;
mod scene;
mod setting_up;
mod sieve;
mod turns;
mod twice;
mod twins;
mod walls;

use std::sync::Arc;

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::error::Error;
use anyboard_core::game::{Held, Move, Note, Play, Seat, Stage, Status, Tactics, Verdict};
use anyboard_definition::{Check, Outcome};

pub use self::blast::BlastRule;
use self::counting::Count;
pub use self::drops::{Hand, pooled_key};
pub use self::extinction::ExtinctionRule;
pub use self::goal::GoalRule;
pub use self::rules::VariantRules;
pub use self::twins::Twins;
use super::generate::Sink;
use super::make::CHECK_KEYS;
use super::moves::FollowUp;
use super::position::{MoveInfo, Position};
use super::rules::{Rules, scramble};
use super::ruleset::{Paired, Ruleset};
use super::{ChessMove, Class, Piece};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is the state of another rule")]
pub struct Variant {
    hands: [Hand; 2],
    count: Count,
    gates: [gates::OpenGates; 2],
    /// How many more checks each seat needs, where checks win.
    checks_left: [u8; 2],
    /// Whether the run of checks on each seat has had the check that a mate needs.
    can_be_mated: [bool; 2],
    in_check: bool,
    /// How many the mover has, where it must make one.
    captures: u8,
    must_pass: bool,
    /// Whether the kings face each other, where they must be parted.
    kings_face: bool,
    /// Whether the last move was a pass.
    follows_pass: bool,
    turn: turns::Turn,
    /// Where a piece that is no lion stands, if it has just taken one.
    strike: Option<Cell>,
    /// Whether the rules on lions may forbid a move.
    spares_lions: bool,
    /// Set by the rules that leave no move to play.
    end: Option<results::SuddenEnd>,
}

type Game<const W: usize> = Position<W, Variant>;

impl<const W: usize> Ruleset<W> for Variant {
    const FORBIDDEN_BECAUSE: &str =
        "it would leave the king in check, or break another rule on check or captures";
    const VARIANT: bool = true;

    #[inline(always)]
    fn in_check(position: &Game<W>) -> bool {
        position.state.ruleset.in_check
    }

    #[inline(always)]
    fn is_compelled(position: &Game<W>) -> bool {
        let Self { in_check, captures, .. } = position.state.ruleset;
        in_check || captures > 0 || position.rules.variant.extinction.is_some() && position.faces_extinction()
    }

    #[inline(always)]
    fn is_forcing(position: &Game<W>, mv: ChessMove) -> bool {
        position.rules.variant.has_forcing_moves && position.forces(mv)
    }

    #[inline(always)]
    fn en_passant_victim(position: &Game<W>, mv: ChessMove) -> Cell {
        mv.via().or_else(|| position.runner_past(mv.target())).unwrap_or(position.state.double_step.to)
    }

    #[inline(always)]
    fn seats_playing(position: &Game<W>) -> u32 {
        position.rules.variant.turns.map_or(2, |[first, second]| (first + second).into())
    }

    #[inline(always)]
    fn moves_again(position: &Game<W>) -> bool {
        position.moves_again()
    }

    #[inline(always)]
    fn must_capture(position: &Game<W>) -> bool {
        position.state.ruleset.captures > 0
    }

    #[inline(always)]
    fn extends(position: &Game<W>, mv: Move) -> bool {
        position.state.ruleset.captures == 1
            || position.rules.variant.checks.is_some() && position.checks_directly(mv)
    }

    #[inline(always)]
    fn checks_left(position: &Game<W>, seat: Seat) -> u8 {
        position.state.ruleset.checks_left[seat.index() % 2]
    }

    #[inline(always)]
    fn foes_aiming_at(position: &Game<W>, cell: Cell) -> Bitboard<W> {
        if position.rules.variant.check == Check::None {
            return Bitboard::EMPTY;
        }
        position.aiming_at(position.state.turn.opponent(), cell)
    }

    #[inline(always)]
    fn foes_aiming_at_king(position: &Game<W>, _: Cell) -> Bitboard<W> {
        let has_check = position.rules.variant.check != Check::None;
        if has_check { position.state.aimers & Self::prey(position) } else { Bitboard::EMPTY }
    }

    #[inline(always)]
    fn foes_near_king(position: &Game<W>, king: Cell) -> Bitboard<W> {
        if position.rules.variant.check == Check::None { Bitboard::EMPTY } else { position.aiming_near(king) }
    }

    fn checked_kings(position: &Game<W>) -> Vec<Cell> {
        let (us, now) = (position.state.turn, after::After::no_move(position));
        let guarded =
            position.rules.variant.guard.as_ref().map_or(Bitboard::EMPTY, |it| it.cells(position, us));
        let kings = position.pieces.of_class(Class::Royal) & Self::own(position) | guarded;
        kings
            .into_iter()
            .filter(|&cell| Self::in_check(position) && now.attacks(us.opponent(), cell))
            .collect()
    }

    #[inline(always)]
    fn restore_armies(position: &mut Game<W>) {
        if position.rules.variant.only_adds_walls {
            position.lift_wall();
        } else if let Some(twins) = position.rules.variant.twins {
            position.come_back(twins);
        }
        position.restore_snapshots();
    }

    #[inline(always)]
    fn history_key(position: &Game<W>) -> u64 {
        let Self { can_be_mated: [first, second], follows_pass, gates, strike, .. } = position.state.ruleset;
        let gates = u64::from(gates[0]) << 8 | u64::from(gates[1]) << 24;
        let strike = strike.map_or(0, |cell| cell.index() as u64 + 1) << 40;
        (strike | u64::from(first) | u64::from(second) << 1 | u64::from(follows_pass) << 2 | gates)
            .wrapping_mul(scramble(CHECK_KEYS))
    }

    #[inline(always)]
    fn change_of_key(position: &Game<W>, mv: ChessMove, captured: Piece) -> u64 {
        position.change_of_hand(mv, captured).map_or(0, |(_, _, key)| key)
    }

    #[inline(always)]
    fn hand(position: &Game<W>, seat: Seat) -> Hand {
        position.state.ruleset.hands[seat.index() % 2]
    }

    fn notes(position: &Game<W>) -> Vec<Note> {
        position.variant_notes()
    }

    fn begin(position: &mut Game<W>) {
        position.state.ruleset = Self::default();
        position.note_check();
        position.watch(None);
    }

    fn rearrange(position: &mut Game<W>, hands: &[Held]) -> Result<(), Error> {
        position.state.ruleset.hands = position.rules.hands_of(hands)?;
        position.state.ruleset.turn = turns::Turn::default();
        Ok(())
    }

    #[inline(always)]
    fn send_moves(position: &Game<W>, stage: Stage, movers: Bitboard<W>, sink: &mut impl Sink<W>, isa: Isa) {
        if position.state.ruleset.end.is_some() {
            return;
        }
        let rules = &position.rules.variant;
        // Without check there may be more kings than the one that the usual generator knows.
        let has_kings = || (position.pieces.of_class(Class::Royal) & Self::own(position)).count() > 1;
        if !(rules.sifts_moves
            || position.state.ruleset.spares_lions
            || rules.check == Check::None && has_kings())
        {
            position.send_usual_moves(stage, movers, sink, isa);
        } else if let Some(twins) = rules.twins {
            position.send_transferring_moves(twins, stage, movers, sink);
        } else if rules.has_follow_ups && rules.gates.is_none() {
            position.send_walling_moves(stage, movers, sink);
        } else {
            position.send_sifted_moves(stage, movers, sink);
        }
        if rules.adds_moves {
            position.send_added_moves(stage, movers, sink);
        }
    }

    #[inline(always)]
    fn hand_over(position: &mut Game<W>, info: Option<&MoveInfo>, isa: Isa) {
        if let Some(info) = info {
            let turns_over = || {
                let promotion = position.rules.zones(info.moved).promotions.first();
                info.mv.promotion().is_some() && promotion.is_some_and(|it| it.is_reversible)
            };
            if !info.mv.is_simple() && !info.mv.is_pass() && !info.mv.is_castling() && !turns_over() {
                position.state.quiet_plies = 0;
                position.state.reversible_plies *= u32::from(position.rules.has_round_trips);
            }
            position.update_hands(info);
            if position.rules.variant.destroys && info.captured().is_some() {
                position.explode(info);
            }
            if info.follow_up != FollowUp::NONE {
                position.follow_up(info);
            }
            if position.state.ruleset.gates != [0; 2] {
                position.shut_gates(info);
            }
        }
        let rules = &position.rules.variant;
        if rules.turns.is_some() || rules.twins.is_some() {
            isa.run(
                #[inline(always)]
                |isa| position.end_rare_move(info, isa),
            );
        } else {
            position.alternate(info, isa);
        }
        position.note_check();
        if position.rules.variant.watches_moves {
            isa.run(
                #[inline(always)]
                |_| position.watch(info),
            );
        }
    }

    fn status(position: &Game<W>) -> Status {
        let stuck = (position.count_moves() == 0).then(|| position.result_without_moves());
        position.status_of(
            stuck.or_else(|| position.result_by_rule(0).map(|result| (result.outcome, result.ending))),
        )
    }

    fn read_fen(rules: &Arc<Rules<W>>, text: &str) -> Result<Game<W>, Error> {
        fen::read(rules, text)
    }

    fn write_fen(position: &Game<W>) -> String {
        fen::write(position)
    }
}

impl<const W: usize> Paired<W> for Variant {
    #[inline(always)]
    fn verdict_by_rule(position: &Game<W>, searched_plies: usize) -> Option<Verdict> {
        /// A repetition that would win if it went on. The other side can still leave it.
        const FORESEEN_WIN: f64 = 3000.0;
        let result = position.result_by_rule(searched_plies)?;
        Some(if result.is_foreseen {
            Verdict::Worth(((2.0 * result.outcome.0 - 1.0) * FORESEEN_WIN) as i32)
        } else {
            verdict(result.outcome)
        })
    }

    fn verdict_without_moves(position: &Game<W>) -> Verdict {
        verdict(position.result_without_moves().0)
    }

    #[inline(always)]
    fn is_mid_turn(position: &Game<W>) -> bool {
        position.state.ruleset.turn.made > 0
    }
}

pub fn verdict(outcome: Outcome) -> Verdict {
    /// The evaluation that a whole point stands for, near a draw.
    const POINT: f64 = 800.0;
    match outcome {
        Outcome::LOSS => Verdict::Loss,
        Outcome::WIN => Verdict::Win,
        Outcome(score) => Verdict::Worth(((score - 0.5) * POINT) as i32),
    }
}

impl<const W: usize> Game<W> {
    #[inline(always)]
    fn send_usual_moves(&self, stage: Stage, movers: Bitboard<W>, sink: &mut impl Sink<W>, isa: Isa) {
        let ruleset = &self.state.ruleset;
        let drop_cells = if ruleset.kings_face {
            self.send_parting_moves(stage, movers, sink, isa)
        } else {
            self.send_ordinary_moves(stage, movers, sink, isa);
            Bitboard::ALL
        };
        if stage != Stage::Noisy {
            self.send_drops(movers & drop_cells, sink);
        }
        let may_pass = self.rules.variant.passing && (ruleset.kings_face || !ruleset.in_check);
        if (may_pass || ruleset.must_pass) && stage != Stage::Noisy {
            self.send_pass(movers, sink);
        }
    }

    /// Where the piece goes over to a twin board, or the turn may have more moves.
    #[inline(always)]
    fn end_rare_move(&mut self, info: Option<&MoveInfo>, isa: Isa) {
        if let Some(moves) = self.rules.variant.turns {
            return self.go_on(moves, info, isa);
        }
        if let Some((twins, info)) = self.rules.variant.twins.zip(info) {
            self.go_over(twins, info.mv);
        }
        self.find_aimers(isa);
        self.alternate(None, isa);
    }

    /// Whether a move reaches the goal, offers a capture that must be made, or attacks what must not be lost or what
    /// its next move can take.
    #[inline(always)]
    fn forces(&self, mv: ChessMove) -> bool {
        let (rules, them, occupied) =
            (&self.rules.variant, self.state.turn.opponent(), self.pieces.occupied().without(mv.origin()));
        if rules.forces_captures {
            return self
                .aiming_at(them, mv.target())
                .into_iter()
                .any(|from| self.gets_through(from, mv.target(), occupied));
        }
        let mut vital = rules.guard.as_ref().map_or(Bitboard::EMPTY, |guard| guard.cells(self, them));
        if let (Some(blast), Some(king)) = (&rules.blast, Variant::hunted_kings(self).first()) {
            vital |= blast.ring(king) & Variant::prey(self);
        } else if let Some(rule) = rules.extinction.as_ref().filter(|rule| rule.outcome == Outcome::LOSS) {
            vital |= rule.last_pieces(&self.pieces, them);
        }
        if self.moves_again() {
            vital |= Variant::prey(self) & !self.pieces.of_class(Class::Pawn);
        }
        self.would_attack(self.arrival(mv), [mv.origin(), mv.target()], vital)
            || rules.goal.as_ref().is_some_and(|goal| goal.is_reached_by(self, mv))
    }

    /// It is written with the king's cell, or without check with that of the first piece.
    #[inline(always)]
    fn send_pass(&self, movers: Bitboard<W>, sink: &mut impl Sink<W>) {
        let (own, kings) = (Variant::own(self), self.pieces.of_class(Class::Royal));
        let has_king = self.rules.variant.check != Check::None && own.meets(kings);
        if let Some(cell) = if has_king { own & kings } else { own }.first().filter(|&cell| movers.has(cell))
        {
            sink.take(ChessMove::pass(cell));
        }
    }

    #[inline(never)]
    fn follow_up(&mut self, info: &MoveInfo) {
        if !self.rules.variant.only_adds_walls {
            self.take_snapshot();
        }
        if self.rules.variant.gates.is_some() {
            self.enter_at_gate(info);
        } else {
            self.place_wall(info.follow_up);
        }
    }

    #[inline(always)]
    fn note_check(&mut self) {
        // A hopper may bar cells without checking, but only a check bars the king's own.
        let king = self.pieces.of_seat(self.state.turn) & self.pieces.of_class(Class::Royal);
        self.state.ruleset.in_check = king.meets(!self.state.threats.answers);
    }

    fn variant_notes(&self) -> Vec<Note> {
        let (ruleset, rules) = (&self.state.ruleset, &self.rules.variant);
        let [first, second] = ruleset.checks_left;
        let notes = [
            ("points", self.points().map(|[first, second]| format!("{first} {second}"))),
            ("checks-left", rules.checks.map(|_| format!("{first} {second}"))),
            ("count", ruleset.count.text()),
            ("moves-left", self.moves_left().map(|left| left.to_string())),
            ("lion-taken", ruleset.strike.map(|cell| self.rules.board().name(cell).into())),
            ("last-move", ruleset.follows_pass.then(|| "pass".into())),
            ("run", ruleset.can_be_mated.contains(&true).then(|| "may mate".into())),
        ];
        notes.into_iter().filter_map(|(name, text)| Some(Note { name, text: text? })).collect()
    }
}
