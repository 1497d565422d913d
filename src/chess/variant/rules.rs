//! The tables `drops` and `endings` of a definition, compiled.

use std::collections::BTreeMap;

use anyboard_core::board::Bitboard;
use anyboard_core::game::{Description, PlacedPiece, Seat};
use anyboard_definition::{At, BareKing, Check, Definition, Dialect, FacingKings, Flaw, Outcome};

use super::blast::BlastRule;
use super::chase::ChaseRule;
use super::counting::CountingRule;
use super::drops::DropRules;
use super::extinction::ExtinctionRule;
use super::goal::GoalRule;
use super::guard::GuardRule;
use super::setting_up::SettingUp;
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
    pub(super) stalemate: Option<Outcome>,
    pub(super) stalemate_for_fewer: bool,
    pub(super) repetition: Option<Outcome>,
    pub(super) repetition_for_first: bool,
    pub(super) perpetual_check: bool,
    pub(super) chase: Option<ChaseRule<W>>,
    pub(super) counted_checks: Option<u32>,
    pub(super) bare_king: Option<BareKing>,
    /// The kinds of which a mating run needs a check, and those that may not mate alone.
    pub(super) mating_run: Option<[Vec<Kind>; 2]>,
    pub(super) kings_must_part: bool,
    pub(super) passing: bool,
    /// With what the second seat is given.
    pub(super) points: Option<(Values, f64)>,
    pub(super) counting: Option<CountingRule>,
    pub(super) declaration: Option<Declaration<W>>,
    pub goal: Option<GoalRule<W>>,
    pub extinction: Option<ExtinctionRule>,
    pub checks: Option<u8>,
    pub check: Check,
    pub(super) guard: Option<GuardRule>,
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
    pub(super) dialect: Dialect,
    /// Whether any rule must look at every move.
    pub(super) watches_moves: bool,
    /// Whether any rule strikes moves off those of the usual generator.
    pub(super) sifts_moves: bool,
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

    fn values(&self, values: &BTreeMap<String, u16>) -> Result<Values, String> {
        values
            .iter()
            .map(|(symbol, &value)| Ok((kind_named(self.description, symbol)?, value.into())))
            .collect()
    }
}

impl<const W: usize> VariantRules<W> {
    /// Whether a side needs pieces of its own on the board, and a mate with them, to win.
    pub fn is_won_only_by_mate(&self) -> bool {
        let decides = |outcome: Option<Outcome>| matches!(outcome, Some(Outcome::LOSS | Outcome::WIN));
        let has_other_win = decides(self.stalemate)
            || decides(self.repetition)
            || self.checkmate == Some(Outcome::WIN)
            || self.bare_king == Some(BareKing::Loss)
            || self.perpetual_check
            || self.chase.is_some()
            || self.points.is_some()
            || self.declaration.is_some()
            || self.goal.is_some()
            || self.extinction.is_some()
            || self.sifts_moves
            || self.mating_run.is_some() && self.bare_king.is_none()
            || self.checks.is_some();
        !has_other_win && self.drops.is_empty()
    }

    #[inline(always)]
    pub(super) fn gives_castling(&self) -> bool {
        self.setting_up.as_ref().is_some_and(|rule| rule.gives_castling)
    }

    pub fn new(definition: &Definition, rules: &Rules<W>, start: &[PlacedPiece]) -> Result<Self, Flaw> {
        /// Compiles the rule under a key of `endings`, if the definition has it.
        fn part<T, U>(
            key: &str,
            rule: Option<&T>,
            compile: impl FnOnce(&T) -> Result<U, String>,
        ) -> Result<Option<U>, Flaw> {
            rule.map(compile).transpose().at(&format!("endings.{key}"))
        }
        if definition.variant_key().is_none() {
            return Ok(Self::default());
        }
        let (description, endings, captures) =
            (&rules.description, &definition.endings, &definition.captures);
        let views = [0, 1].map(|seat| SeatView::new(description, definition, start, Seat::new(seat)));
        let context = &Context { rules, description, views };
        let drops = definition.drops.as_ref().map(|drops| DropRules::new(drops, definition, context));
        let mut compiled = Self {
            drops: drops.transpose().at("drops")?.unwrap_or_default(),
            setting_up: definition
                .drops
                .as_ref()
                .map_or(Ok(None), |it| SettingUp::new(it, context))
                .at("drops")?,
            forbids_drop_checks: definition.drops.as_ref().is_some_and(|it| it.no_check),
            files: rules.board().cells().map(|cell| views[0].file(cell)).collect(),
            checkmate: endings.checkmate,
            stalemate: endings.stalemate,
            repetition: endings.repetition,
            repetition_for_first: endings.repetition_for_first,
            perpetual_check: endings.perpetual_check,
            chase: part("perpetual-chase", endings.perpetual_chase.as_ref(), |it| {
                ChaseRule::new(it, context)
            })?,
            counted_checks: endings.counted_checks,
            bare_king: endings.bare_king,
            mating_run: part("mating-run", endings.mating_run.as_ref(), |run| {
                Ok([context.kinds(&run.needs)?, context.kinds(&run.never_alone)?])
            })?,
            kings_must_part: endings.facing_kings == Some(FacingKings::MustPart),
            passing: endings.passing,
            points: part("points", endings.points.as_ref(), |it| {
                Ok((context.values(&it.values)?, it.second_seat))
            })?,
            counting: part("counting", endings.counting.as_ref(), |it| CountingRule::new(it, context))?,
            declaration: part("declaration", endings.declaration.as_ref(), |it| {
                let (zones, values) = (context.zones(Some(&it.zone))?, context.values(&it.values)?);
                Ok(Declaration { zones, pieces: it.pieces, points: it.points, values })
            })?,
            goal: part("goal", endings.goal.as_ref(), |it| GoalRule::new(it, context))?,
            extinction: part("extinction", endings.extinction.as_ref(), |it| {
                ExtinctionRule::new(it, context)
            })?,
            stalemate_for_fewer: endings.stalemate_for_fewer,
            check: definition.check,
            guard: definition.guard.as_ref().map(|it| GuardRule::new(it, context)).transpose().at("guard")?,
            forces_captures: captures.forced,
            blast: captures
                .blast
                .as_ref()
                .map(|it| BlastRule::new(it, context))
                .transpose()
                .at("captures.blast")?,
            truce: context.kinds(&captures.truce).at("captures.truce")?,
            en_passant_cells: (definition.en_passant.as_ref().and_then(|rule| rule.zone.as_ref()))
                .map(|zone| context.zones(Some(zone)))
                .transpose()
                .at("en-passant.zone")?,
            is_kingless: [0, 1].map(|seat| {
                let is_king = |it: &PlacedPiece| it.seat.index() == seat && it.kind == rules.king.index();
                (endings.extinction.is_some()
                    || definition.drops.is_some()
                    || definition.dialect != Dialect::Own)
                    && !start.iter().any(is_king)
            }),
            checks: endings.checks,
            reset_by: definition
                .draws
                .reset_by
                .as_ref()
                .map(|it| context.kinds(it))
                .transpose()
                .at("draws")?,
            dialect: definition.dialect,
            watches_moves: false,
            sifts_moves: definition.check != Check::Answered
                || definition.guard.is_some()
                || definition.drops.as_ref().is_some_and(|it| it.no_check || it.sets_up())
                || captures.forced
                || !captures.truce.is_empty(),
        };
        compiled.watches_moves = compiled.passing
            || compiled.bare_king.is_some()
            || compiled.mating_run.is_some()
            || compiled.counting.is_some()
            || compiled.goal.is_some()
            || compiled.extinction.is_some()
            || compiled.guard.is_some()
            || compiled.forces_captures
            || compiled.reset_by.is_some()
            || compiled.checks.is_some();
        Ok(compiled)
    }
}
