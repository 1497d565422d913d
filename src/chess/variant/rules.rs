//! The keys of a definition that chess has no use for, compiled.

use std::collections::BTreeMap;

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::game::{Description, PlacedPiece, Seat};
use anyboard_definition::{
    At, BareKing, Captures, Check, Connection, Definition, Dialect, FacingKings, Flaw, Outcome, WallPlace,
};

use super::blast::BlastRule;
use super::castling::CastlingRules;
use super::chase::ChaseRule;
use super::counting::CountingRule;
use super::drops::DropRules;
use super::extinction::ExtinctionRule;
use super::gates::GateRule;
use super::goal::GoalRule;
use super::guard::GuardRule;
use super::lions::LionRule;
use super::promoting_move::PromotingMoveRule;
use super::setting_up::SettingUp;
use super::twice::TwiceRule;
use super::twins::Twins;
use super::walls::WallRule;
use crate::connection::Connections;
use crate::moves::FollowUp;
use crate::rules::{kind_named, kinds_named};
use crate::zones::SeatView;
use crate::{Kind, Rules};

/// Each seat's cells of a zone.
pub type Zones<const W: usize> = [Bitboard<W>; 2];
/// What each of some kinds counts.
pub type Values = Vec<(Kind, u32)>;

#[derive(Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "rules that are each on or off")]
pub struct VariantRules<const W: usize> {
    pub(super) drops: DropRules<W>,
    pub(super) setting_up: Option<SettingUp<W>>,
    pub(super) forbids_drop_checks: bool,
    /// For each cell, the cells straight ahead and behind, and itself.
    pub(super) files: Vec<Bitboard<W>>,
    pub(super) checkmate: Option<Outcome>,
    pub stalemate: Option<Outcome>,
    pub(super) stalemate_for_fewer: bool,
    pub(super) repetition: Option<Outcome>,
    pub(super) repetition_for_first: bool,
    pub(super) perpetual_check: bool,
    pub(super) chase: Option<ChaseRule<W>>,
    pub(super) counted_checks: Option<u32>,
    pub bare_king: Option<BareKing>,
    /// The kinds of which a mating run needs a check, and those that may not mate alone.
    pub(super) mating_run: Option<[Vec<Kind>; 2]>,
    pub(super) kings_must_part: bool,
    pub(super) passing: bool,
    pub(super) passing_when_stuck: bool,
    pub(super) shuttlers: Vec<Kind>,
    pub(super) castling: Option<CastlingRules>,
    /// With the kinds that count.
    pub connection: Option<(Vec<Kind>, Connections<W>)>,
    pub walls: Option<WallRule<W>>,
    pub gates: Option<GateRule<W>>,
    pub(super) promoting_move: Option<PromotingMoveRule<W>>,
    /// By seat: the moves of its turn.
    pub turns: Option<[u8; 2]>,
    pub twins: Option<Twins>,
    pub twice: Option<TwiceRule<W>>,
    pub(super) lions: Option<LionRule<W>>,
    /// The kinds that turn into a wall when they capture.
    pub petrified: Vec<Kind>,
    /// With what the second seat is given.
    pub(super) points: Option<(Values, f64)>,
    pub(super) counting: Option<CountingRule>,
    pub(super) declaration: Option<Declaration<W>>,
    pub goal: Option<GoalRule<W>>,
    pub extinction: Option<ExtinctionRule>,
    pub checks: Option<u8>,
    pub check: Check,
    pub guard: Option<GuardRule>,
    pub forces_captures: bool,
    pub blast: Option<BlastRule<W>>,
    /// The kinds that may not capture their own.
    pub(super) truce: Vec<Kind>,
    /// By the seat that takes, if not everywhere.
    pub en_passant_cells: Option<Zones<W>>,
    /// By seat: whether it may be without a king.
    pub is_kingless: [bool; 2],
    /// The kinds whose moves restart the quiet count, in place of the pawns.
    pub(super) reset_by: Option<Vec<Kind>>,
    pub dialect: Dialect,
    /// Whether any rule must look at every move.
    pub(super) watches_moves: bool,
    /// Whether any rule makes other moves as forcing as a check.
    pub(super) has_forcing_moves: bool,
    /// Whether any rule strikes moves off those of the usual generator.
    pub(super) sifts_moves: bool,
    /// Whether any rule gives moves that it lacks.
    pub(super) adds_moves: bool,
    /// Whether a move may have a [`FollowUp`].
    pub has_follow_ups: bool,
    /// Whether a capture may remove more than its victim.
    pub(super) destroys: bool,
    /// Whether a follow-up is always one more wall, on an empty cell.
    pub(super) only_adds_walls: bool,
    /// Whether every move that the pieces' tables give is legal as it is, but for its wall.
    pub(super) has_only_bare_moves: bool,
}

impl<const W: usize> Rules<W> {
    /// The cells straight ahead of one and behind it, and itself.
    #[inline(always)]
    pub(crate) fn file(&self, cell: Cell) -> Bitboard<W> {
        self.variant.files[cell.index()]
    }
}

impl<const W: usize> VariantRules<W> {
    /// Whether a move, castling and en passant apart, changes only its origin and its target.
    pub(crate) fn changes_two_cells(&self) -> bool {
        !(self.destroys
            || self.has_follow_ups
            || self.adds_moves
            || self.sifts_moves
            || self.extinction.is_some())
    }

    /// Whether a piece in hand only ever gives its side more moves.
    pub(crate) fn gains_by_any_piece_in_hand(&self) -> bool {
        self.captures_to_hand() && self.changes_two_cells() && self.bare_king.is_none()
    }
}

#[derive(Debug)]
pub struct Declaration<const W: usize> {
    pub zones: Zones<W>,
    pub pieces: u32,
    pub points: [u32; 2],
    pub values: Values,
}

/// What the parts of the rules are compiled from.
pub struct Context<'a, const W: usize> {
    pub rules: &'a Rules<W>,
    pub description: &'a Description,
    pub views: [SeatView<'a, W>; 2],
}

impl<const W: usize> Context<'_, W> {
    pub fn zones(&self, name: Option<&String>) -> Result<Zones<W>, String> {
        Ok([self.views[0].zone_or_all(name)?, self.views[1].zone_or_all(name)?])
    }

    pub fn kinds(&self, list: &str) -> Result<Vec<Kind>, String> {
        kinds_named(self.description, list)
    }

    pub fn has_room_for_follow_ups(&self) -> Result<(), String> {
        let (cells, kinds) = (FollowUp::MOST_CELLS, FollowUp::MOST_KINDS);
        if self.rules.board().size() > cells || self.rules.kinds().count() > kinds {
            return Err(format!(
                "this rule needs a board of at most {cells} cells, and at most {kinds} pieces"
            ));
        }
        Ok(())
    }

    fn connection(&self, rule: &Connection, dialect: Dialect) -> Result<(Vec<Kind>, Connections<W>), String> {
        let ends = |[first, last]: &[String; 2]| {
            let (first, last) = (self.zones(Some(first))?, self.zones(Some(last))?);
            Ok::<_, String>([0, 1].map(|seat| [first[seat], last[seat]]))
        };
        let kinds =
            rule.pieces.as_ref().map_or_else(|| Ok(self.rules.kinds().collect()), |it| self.kinds(it))?;
        Ok((
            kinds,
            Connections::new(rule, rule.chain.as_ref().map(ends).transpose()?, self.rules.board(), dialect),
        ))
    }

    fn values(&self, values: &BTreeMap<String, u16>) -> Result<Values, String> {
        values
            .iter()
            .map(|(symbol, &value)| Ok((kind_named(self.description, symbol)?, value.into())))
            .collect()
    }
}

fn decides(outcome: Option<Outcome>) -> bool {
    matches!(outcome, Some(Outcome::LOSS | Outcome::WIN))
}

impl<const W: usize> VariantRules<W> {
    /// Whether a side needs pieces of its own on the board, and a mate with them, to win.
    pub fn is_won_only_by_mate(&self) -> bool {
        let is_lost_by_fault = self.perpetual_check || self.chase.is_some() || !self.shuttlers.is_empty();
        let has_other_win = self.is_won_without_material()
            || self.is_won_by_any_attacker()
            || self.points.is_some()
            || self.has_rare_moves()
            || self.mating_run.is_some() && self.bare_king.is_none();
        !has_other_win && !is_lost_by_fault && self.drops.is_empty()
    }

    /// Whether a lone king may win, or the rules are too strange to tell.
    pub fn is_won_without_material(&self) -> bool {
        decides(self.repetition)
            || self.checkmate == Some(Outcome::WIN)
            || self.stalemate == Some(Outcome::WIN)
            || self.bare_king == Some(BareKing::Loss)
            || self.declaration.is_some()
            || self.goal.is_some()
            || self.extinction.is_some() && self.blast.is_none()
            || self.connection.is_some()
            || self.castling.is_some()
            || self.captures_to_hand()
            || self.walls.is_some()
            || self.turns.is_some()
            || self.twice.is_some()
            || self.twins.is_some()
    }

    /// Whether less than a mate of the usual kind wins.
    pub fn is_won_by_any_attacker(&self) -> bool {
        decides(self.stalemate)
            || self.checks.is_some()
            || self.check != Check::Answered
            || self.forces_captures
    }

    /// What a piece may turn into by a move that does nothing else.
    pub fn promoted_in_place(&self, kind: Kind) -> Option<Kind> {
        self.promoting_move.as_ref()?.result_for(kind)
    }

    pub fn captures_to_hand(&self) -> bool {
        self.drops.refills()
    }

    #[inline(always)]
    pub(super) fn gives_castling(&self) -> bool {
        self.setting_up.as_ref().is_some_and(|rule| rule.gives_castling)
    }

    /// Whether its moves, or what they do, differ from those that the pieces' tables give.
    pub(super) fn has_rare_moves(&self) -> bool {
        self.sifts_moves
            || self.adds_moves
            || self.check != Check::Answered
            || self.walls.is_some()
            || self.lions.is_some()
    }

    /// The guard, unless each wall has a say in it.
    #[inline(always)]
    pub(super) fn guard_without_walls(&self) -> Option<&GuardRule> {
        self.guard.as_ref().filter(|_| self.walls.as_ref().is_none_or(|it| it.placed.is_none() || it.instead))
    }

    pub fn new(definition: &Definition, rules: &Rules<W>, start: &[PlacedPiece]) -> Result<Self, Flaw> {
        if definition.variant_key().is_none() {
            return Ok(Self::default());
        }
        let description = &rules.description;
        let views = [0, 1].map(|seat| SeatView::new(description, definition, start, Seat::new(seat)));
        let context = &Context { rules, description, views };
        let mut compiled = Self {
            files: rules.board().cells().map(|cell| views[0].file(cell)).collect(),
            is_kingless: [0, 1].map(|seat| {
                let is_king = |it: &PlacedPiece| it.seat.index() == seat && it.kind == rules.king.index();
                let may_lack = definition.endings.extinction.is_some() || definition.drops.is_some();
                (may_lack || definition.dialect != Dialect::Own) && !start.iter().any(is_king)
            }),
            dialect: definition.dialect,
            ..Self::default()
        };
        compiled.add_moves(definition, context)?;
        compiled.add_restrictions(definition, context)?;
        compiled.add_turns(definition, context)?;
        compiled.add_endings(definition, context)?;
        compiled.has_forcing_moves |= compiled.guard.is_some()
            || compiled.forces_captures
            || compiled.blast.is_some()
            || compiled.extinction.is_some()
            || compiled.goal.is_some();
        Ok(compiled)
    }

    fn add_moves(&mut self, definition: &Definition, context: &Context<W>) -> Result<(), Flaw> {
        let drops = definition.drops.as_ref();
        self.drops = part("drops", drops, |it| DropRules::new(it, definition, context))?.unwrap_or_default();
        self.setting_up = part("drops", drops, |it| SettingUp::new(it, context))?.flatten();
        self.forbids_drop_checks = drops.is_some_and(|it| it.no_check);
        self.walls = part("walls", definition.walls.as_ref(), |it| WallRule::new(it, context))?;
        self.gates = part("gates", definition.gates.as_ref(), |it| GateRule::new(it, context))?;
        self.promoting_move = part("promoting-move", definition.promoting_move.as_ref(), |it| {
            PromotingMoveRule::new(it, context)
        })?;
        let zone = definition.en_passant.as_ref().and_then(|rule| rule.zone.as_ref());
        self.en_passant_cells = part("en-passant.zone", zone, |zone| context.zones(Some(zone)))?;
        (self.passing, self.passing_when_stuck) =
            (definition.endings.passing, definition.endings.passing_when_stuck);
        self.castling = CastlingRules::new(definition);

        let places_walls = self.walls.as_ref().is_some_and(|it| it.placed.is_some());
        self.has_follow_ups = places_walls || self.gates.as_ref().is_some_and(|it| it.entry.is_some());
        self.adds_moves = self.gates.is_some() || self.promoting_move.is_some();
        self.sifts_moves = places_walls || self.forbids_drop_checks || self.setting_up.is_some();
        self.watches_moves = self.passing || self.passing_when_stuck || self.castling.is_some();
        Ok(())
    }

    fn add_restrictions(&mut self, definition: &Definition, context: &Context<W>) -> Result<(), Flaw> {
        let captures = &definition.captures;
        (self.check, self.forces_captures) = (definition.check, captures.forced);
        self.blast = part("captures.blast", captures.blast.as_ref(), |it| BlastRule::new(it, context))?;
        self.truce = context.kinds(&captures.truce).at("captures.truce")?;
        self.petrified = context.kinds(&captures.petrify).at("captures.petrify")?;
        self.guard =
            part("guard", definition.guard.as_ref(), |it| GuardRule::new(it, &self.petrified, context))?;

        self.destroys = self.blast.is_some() || !self.petrified.is_empty();
        let place = self.walls.as_ref().and_then(|walls| walls.placed);
        self.only_adds_walls = !self.destroys && place.is_some_and(|it| it != WallPlace::Duck);
        self.has_only_bare_moves = self.guard.is_none()
            && *captures == Captures::default()
            && definition.en_passant.is_none()
            && definition.kinds().all(|(_, piece)| piece.is_plain());
        self.watches_moves |= self.guard.is_some() || self.forces_captures;
        self.sifts_moves |= matches!(self.check, Check::Forbidden | Check::HoldsKing)
            || self.guard.is_some()
            || self.forces_captures
            || !self.truce.is_empty();
        Ok(())
    }

    fn add_turns(&mut self, definition: &Definition, context: &Context<W>) -> Result<(), Flaw> {
        self.turns = definition.turns;
        self.twins = context.rules.board().twin(Cell::default()).map(|second| Twins { second });
        self.twice = TwiceRule::new(definition, context)?;
        self.lions = part("lions", definition.lions.as_ref(), |it| LionRule::new(it, context))?;

        self.has_forcing_moves = self.turns.is_some();
        self.adds_moves |= self.turns.is_some() || self.twice.is_some();
        self.sifts_moves |= self.twins.is_some();
        self.watches_moves |= self.lions.is_some();
        Ok(())
    }

    fn add_endings(&mut self, definition: &Definition, context: &Context<W>) -> Result<(), Flaw> {
        let endings = &definition.endings;
        (self.checkmate, self.stalemate, self.repetition) =
            (endings.checkmate, endings.stalemate, endings.repetition);
        self.stalemate_for_fewer = endings.stalemate_for_fewer;
        self.repetition_for_first = endings.repetition_for_first;
        (self.perpetual_check, self.counted_checks) = (endings.perpetual_check, endings.counted_checks);
        (self.bare_king, self.checks) = (endings.bare_king, endings.checks);
        self.kings_must_part = endings.facing_kings == Some(FacingKings::MustPart);
        self.chase = part("endings.perpetual-chase", endings.perpetual_chase.as_ref(), |it| {
            ChaseRule::new(it, context)
        })?;
        self.mating_run = part("endings.mating-run", endings.mating_run.as_ref(), |run| {
            Ok([context.kinds(&run.needs)?, context.kinds(&run.never_alone)?])
        })?;
        self.points = part("endings.points", endings.points.as_ref(), |it| {
            Ok((context.values(&it.values)?, it.second_seat))
        })?;
        self.counting =
            part("endings.counting", endings.counting.as_ref(), |it| CountingRule::new(it, context))?;
        self.declaration = part("endings.declaration", endings.declaration.as_ref(), |it| {
            let (zones, values) = (context.zones(Some(&it.zone))?, context.values(&it.values)?);
            Ok(Declaration { zones, pieces: it.pieces, points: it.points, values })
        })?;
        self.goal = part("endings.goal", endings.goal.as_ref(), |it| GoalRule::new(it, context))?;
        self.extinction =
            part("endings.extinction", endings.extinction.as_ref(), |it| ExtinctionRule::new(it, context))?;
        self.connection = part("endings.connection", endings.connection.as_ref(), |it| {
            context.connection(it, definition.dialect)
        })?;
        self.shuttlers = context.kinds(&endings.shuttling).at("endings.shuttling")?;
        self.reset_by = part("draws", definition.draws.reset_by.as_ref(), |it| context.kinds(it))?;

        self.watches_moves |= self.bare_king.is_some()
            || self.mating_run.is_some()
            || self.counting.is_some()
            || self.goal.is_some()
            || self.extinction.is_some()
            || self.connection.is_some()
            || self.reset_by.is_some()
            || self.checks.is_some();
        Ok(())
    }
}

/// Compiles the rule under a key, if the definition has it.
fn part<T, U>(
    key: &str,
    rule: Option<&T>,
    compile: impl FnOnce(&T) -> Result<U, String>,
) -> Result<Option<U>, Flaw> {
    rule.map(compile).transpose().at(key)
}
