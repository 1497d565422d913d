//! Two armies, with the rules that chess hasn't: hands, passes, hoppers and other ways to end.
//! Each rule has a file, and is at rest unless the definition asks for it.

mod after;
mod blast;
mod chase;
mod counting;
mod drops;
mod endgame;
mod extinction;
mod facing;
mod fen;
mod goal;
mod guard;
mod past;
mod repetition;
mod results;
mod rules;
mod scene;
mod setting_up;
mod sieve;

use std::sync::Arc;

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::error::Error;
use anyboard_core::game::{Held, Note, Play, Seat, Stage, Status, Verdict};
use anyboard_definition::{Check, Outcome};

pub use self::blast::BlastRule;
use self::counting::Count;
pub use self::drops::Hand;
pub use self::extinction::ExtinctionRule;
pub use self::goal::GoalRule;
pub use self::rules::VariantRules;
use super::generate::Sink;
use super::make::CHECK_KEYS;
use super::position::{MoveInfo, Position};
use super::rules::{Rules, scramble};
use super::ruleset::{Paired, Ruleset};
use super::{ChessMove, Class, Piece};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is the state of another rule")]
pub struct Variant {
    hands: [Hand; 2],
    count: Count,
    /// How many more checks each seat needs, where checks win.
    checks_left: [u8; 2],
    /// Whether the run of checks on each seat has had the check that a mate needs.
    can_be_mated: [bool; 2],
    in_check: bool,
    must_capture: bool,
    /// Whether the kings face each other, where they must be parted.
    kings_face: bool,
    /// Whether the last move was a pass.
    follows_pass: bool,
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
        let Self { in_check, must_capture, .. } = position.state.ruleset;
        in_check | must_capture || position.rules.variant.extinction.is_some() && position.faces_extinction()
    }

    #[inline(always)]
    fn reaches_goal(position: &Game<W>, mv: ChessMove) -> bool {
        position.rules.variant.goal.as_ref().is_some_and(|goal| goal.is_reached_by(position, mv))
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
        position.restore_snapshots();
    }

    #[inline(always)]
    fn history_key(position: &Game<W>) -> u64 {
        let Self { can_be_mated: [first, second], follows_pass, .. } = position.state.ruleset;
        (u64::from(first) | u64::from(second) << 1 | u64::from(follows_pass) << 2)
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
        Ok(())
    }

    #[inline(always)]
    fn send_moves(position: &Game<W>, stage: Stage, movers: Bitboard<W>, sink: &mut impl Sink<W>, isa: Isa) {
        if position.state.ruleset.end.is_some() {
            return;
        }
        if position.rules.variant.sifts_moves {
            position.send_sifted_moves(stage, movers, sink);
        } else {
            position.send_usual_moves(stage, movers, sink, isa);
        }
    }

    #[inline(always)]
    fn hand_over(position: &mut Game<W>, info: Option<&MoveInfo>, isa: Isa) {
        if let Some(info) = info {
            let turns_over = || {
                let promotion = position.rules.zones(info.moved).promotions.first();
                info.mv.promotion().is_some() && promotion.is_some_and(|it| it.is_everywhere)
            };
            if !info.mv.is_simple() && !info.mv.is_pass() && !info.mv.is_castling() && !turns_over() {
                position.state.quiet_plies = 0;
                position.state.reversible_plies *= u32::from(position.rules.has_round_trips);
            }
            position.update_hands(info);
            if position.rules.variant.blast.is_some() && info.captured().is_some() {
                position.explode(info);
            }
        }
        position.alternate(info);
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
}

fn verdict(outcome: Outcome) -> Verdict {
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
        if self.rules.variant.passing && stage != Stage::Noisy && (ruleset.kings_face || !ruleset.in_check) {
            let king = movers & Variant::own(self) & self.pieces.of_class(Class::Royal);
            if let Some(king) = king.first() {
                sink.take(ChessMove::pass(king));
            }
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
            ("last-move", ruleset.follows_pass.then(|| "pass".into())),
            ("run", ruleset.can_be_mated.contains(&true).then(|| "may mate".into())),
        ];
        notes.into_iter().filter_map(|(name, text)| Some(Note { name, text: text? })).collect()
    }
}
