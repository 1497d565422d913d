//! The evaluation's tables for one game, derived from its geometry when the game is first searched.

use std::sync::Arc;

use anyboard_core::board::{Along, Bitboard, Cell};
use anyboard_core::game::{Game, Held, Play, Seat};
use anyboard_definition::Check;
use anyboard_eval::general::GeneralNet;
use anyboard_eval::row_table::RowTable;
use anyboard_eval::tapered::{FULL_PHASE, Tapered, tapered};
use anyboard_eval::term_weights::{TermWeights, row};
use anyboard_eval::terms::{Family, Terms};
use anyboard_eval::weights::{FULL_PRIZE, MOP_UP, MORTAL_KING_WORTH, MULTI_ODDS, TIER_FLOORS, Weights};
use anyboard_eval::{TermRows, Tuning};

use super::aims::{Aims, set_of_weights};
use super::army::Army;
use super::bearings::Bearings;
use super::geometry::{Geometry, ripples};
use super::pawns::{self, PawnCell};
use super::{profile, usual};
use crate::{ChessMove, Class, Kind, Piece, Placement, Position, Rules, Ruleset};

/// Dearer than any series of captures.
const KING_WORTH: i32 = 100_000;
/// What a net calls the values of the kinds, and those of the slots of a hand.
const VALUES: &str = "Values";
const HELD_VALUES: &str = "HeldValues";

/// What an army sums over its pieces: both values, the worth, and 1 for a heavy piece.
pub type Stock = wide::i32x4;

#[derive(Clone, Copy, Default)]
pub struct KindTable {
    pub stock: Stock,
    pub value: Tapered,
    /// Its value in exchanges.
    pub worth: i32,
    /// Light, medium or heavy: 0, 1 or 2.
    pub tier: usize,
}

/// What matters round a king on some cell.
pub struct KingCell<const W: usize> {
    pub surroundings: Bitboard<W>,
    /// The cells one step ahead, and two.
    pub shelter: [Bitboard<W>; 2],
    /// The bonus for having driven a lone king here.
    pub cornered: i32,
}

pub struct Tables<const W: usize> {
    pub term_weights: TermWeights,
    pub rows: RowTable,
    pub kinds: [KindTable; anyboard_core::game::Features::KINDS],
    pub dearest: Kind,
    /// Kinds that are bound to a part of the board, each with the largest such part.
    pub bound: Vec<(Kind, Bitboard<W>)>,
    /// By feature; only the entries of pawns mean anything.
    pub pawns: Vec<PawnCell<W>>,
    pub bearings: Bearings,
    /// By seat and cell.
    kings: Vec<KingCell<W>>,
    /// The other half of the board, by seat.
    pub far_half: Vec<Bitboard<W>>,
    /// The worth of a piece in each slot of a hand.
    pub held: Vec<Tapered>,
    pub aims: Option<Aims>,
    pub start_pieces: i32,
    /// See [`anyboard_eval::Evaluator::strength_per_odds`].
    pub strength_per_odds: i32,
    /// The worth of the start position's non-pawns and hands.
    start_worth: i32,
    /// The steps of a chess king between any two cells.
    distances: Vec<u8>,
    cells: usize,
}

impl<const W: usize> Tables<W> {
    /// Tables for any position's game.
    pub fn new(position: &Position<W, impl Ruleset<W>>, tuning: Tuning) -> Self {
        let start = position.with_fen(&position.description().start).unwrap_or_else(|_| position.clone());
        (start.rules().derive_tables)(start.rules(), start.placement(), &start.hands(), tuning)
    }

    pub(crate) fn derive(rules: &Rules<W>, start: &Placement<W>, hands: &[Held], tuning: Tuning) -> Self {
        let geometry = Geometry::new(rules, start);
        let distances = king_distances(&geometry);
        let term_weights = TermWeights::blank(Terms::new(&rules.description));
        let mut tables = Self {
            rows: RowTable::blank(term_weights.terms.clone()),
            term_weights,
            kinds: [KindTable::default(); _],
            dearest: rules.king,
            bound: Vec::new(),
            pawns: pawns::derive(rules),
            bearings: Bearings::new(&geometry, &distances),
            kings: Vec::new(),
            far_half: Vec::new(),
            held: Vec::new(),
            aims: None,
            start_pieces: start.armies().count().max(1) as i32,
            strength_per_odds: 0,
            start_worth: 0,
            distances,
            cells: rules.board().size(),
        };
        tables.derive_values(&geometry, tuning.terms);
        let set = set_of_weights(rules, tables.has_queening(rules));
        let weights = tuning.weights.cloned().unwrap_or_else(|| set.map_or(Weights::USUAL, Weights::named));
        let weights = &weights.replaced(tuning.terms.unwrap_or(&TermRows::new()));
        tables.aims = Aims::new(rules, weights);
        for seat in rules.description.all_seats() {
            for cell in rules.board().cells() {
                tables.kings.push(tables.king_cell(&geometry, seat, cell));
            }
            tables
                .far_half
                .push(rules.board().cells().filter(|&cell| geometry.height(seat, cell) > -1.0).collect());
        }
        let non_pawns = start.of_class(Class::Plain) | start.of_class(Class::Special);
        let on_board: i32 = non_pawns.into_iter().map(|cell| tables.worth(start.at(cell))).sum();
        let in_hand: i32 =
            hands.iter().map(|held| held.count as i32 * tables.kinds[held.kind].value.middle).sum();
        tables.start_worth = (on_board + in_hand).max(1);
        tables.strength_per_odds =
            MULTI_ODDS.0 + MULTI_ODDS.1 * tables.start_worth / (100 * rules.description.armies as i32);
        let mut derived = usual::term_weights(&tables, &geometry, start, weights);
        tables.term_weights = if let Some(terms) = tuning.terms {
            derived.replaced(terms)
        } else if tuning.weights.is_some() {
            derived
        } else {
            let profile = profile::of(&tables, &geometry, start);
            if let Some(net) =
                tuning.is_general.then(|| GeneralNet::shipped(rules.description.armies)).flatten()
            {
                net.term_weights(&derived, &profile)
            } else {
                derived.profile = Some(Arc::new(profile));
                derived
            }
        };
        tables.term_weights.base = tables.base(rules, weights);
        tables.rows.fill(&tables.term_weights);
        tables
    }

    /// What the terms add to: the values of pieces, and the weights of any aims.
    fn base(&self, rules: &Rules<W>, weights: &Weights) -> TermRows {
        let values = rules.kinds().map(|kind| row(self.kinds[kind.index()].value, 0).to_array());
        let held = self.held.iter().map(|&value| row(value, 0).to_array());
        let mut base = self.aims.as_ref().map(|_| weights.clone().rows()).unwrap_or_default();
        base.extend([(VALUES.into(), values.collect()), (HELD_VALUES.into(), held.collect())]);
        base
    }

    /// A net's, or else by the usual weights. Others act through the terms.
    fn derive_values(&mut self, geometry: &Geometry<W>, net: Option<&TermRows>) {
        let (rules, weights) = (geometry.rules, &Weights::USUAL);
        let stored = |name: &str, index: usize| {
            let &[middle, end, ..] = net?.get(name)?.get(index)?;
            Some(tapered(middle.into(), end.into()))
        };
        let priced = |value: Tapered| {
            let worth = value.middle.midpoint(value.end);
            let tier = TIER_FLOORS.iter().filter(|&&floor| worth >= floor).count();
            KindTable {
                stock: Stock::new([value.middle, value.end, worth, tier as i32 / 2]),
                value,
                worth,
                tier,
            }
        };
        for kind in rules.kinds().filter(|&kind| matches!(rules.class(kind), Class::Plain | Class::Special)) {
            let domain = geometry.domain(Piece::new(Seat::new(0), kind));
            let share = f64::from(domain.count()) / self.cells as f64;
            // A pair matters only if it splits the board in two, and alike for every seat.
            if (0.3..0.75).contains(&share) && geometry.domain(Piece::new(Seat::new(1), kind)) == domain {
                self.bound.push((kind, domain));
            }
            let given = rules.values[kind.index()].map(|value| tapered(value.into(), value.into()));
            let given = given.or(stored(VALUES, kind.index()));
            self.kinds[kind.index()] = priced(given.unwrap_or_else(|| self.value(geometry, kind, weights)));
        }
        self.dearest = rules.kinds().max_by_key(|kind| self.kinds[kind.index()].worth).unwrap_or(rules.king);
        if rules.has_king() {
            let (variant, is_vital) = (&rules.variant, |group: &Vec<Kind>| group.contains(&rules.king));
            let is_mortal = variant.check == Check::None
                && variant.extinction.as_ref().is_some_and(|rule| !rule.groups.iter().any(is_vital));
            self.kinds[rules.king.index()].worth = if is_mortal { MORTAL_KING_WORTH } else { KING_WORTH };
        }
        for kind in rules.kinds().filter(|&kind| rules.class(kind) == Class::Pawn) {
            let given = stored(VALUES, kind.index());
            self.kinds[kind.index()] = priced(given.unwrap_or_else(|| self.value(geometry, kind, weights)));
        }
        let held = |(slot, &kind)| {
            stored(HELD_VALUES, slot).unwrap_or_else(|| self.held_value(rules, kind, weights))
        };
        self.held = rules.hand_kinds().iter().enumerate().map(held).collect();
    }

    /// What some weights make a kind worth, whatever its definition says.
    pub fn value(&self, geometry: &Geometry<W>, kind: Kind, weights: &Weights) -> Tapered {
        let piece = Piece::new(Seat::new(0), kind);
        match geometry.rules.class(kind) {
            Class::Royal => Tapered::default(),
            Class::Pawn => weights.pawn - weights.pawn_prize.scaled(self.shortfall(geometry.rules, piece)),
            _ => {
                geometry.value(piece, f64::from(geometry.domain(piece).count()) / self.cells as f64, weights)
            }
        }
    }

    /// Where captures don't go to the hand, a piece in it is only waiting to come on.
    pub fn held_value(&self, rules: &Rules<W>, kind: Kind, weights: &Weights) -> Tapered {
        let KindTable { value, worth, .. } = self.kinds[kind.index()];
        let worth = worth.min(KING_WORTH / 10) * weights.held[0] / 100 + weights.held[1];
        if rules.variant.captures_to_hand() { tapered(worth, worth) } else { value }
    }

    /// Whether a pawn can become a heavy piece.
    fn has_queening(&self, rules: &Rules<W>) -> bool {
        let pawns = rules.pieces().filter(|piece| rules.class(piece.kind()) == Class::Pawn);
        let mut choices = pawns.flat_map(|pawn| &rules.zones(pawn).promotions).flat_map(|it| &it.choices);
        choices.any(|kind| self.kinds[kind.index()].tier == 2)
    }

    /// By what share the best piece that a pawn can become is worth less than a queen.
    pub fn shortfall(&self, rules: &Rules<W>, pawn: Piece) -> f64 {
        let choices = rules.zones(pawn).promotions.iter().flat_map(|promotion| &promotion.choices);
        let prize = choices.map(|kind| self.kinds[kind.index()].worth).max().unwrap_or(0);
        1.0 - f64::from(prize.min(FULL_PRIZE)) / f64::from(FULL_PRIZE)
    }

    fn king_cell(&self, geometry: &Geometry<W>, seat: Seat, king: Cell) -> KingCell<W> {
        let ahead = |steps| -> Bitboard<W> {
            let cells = geometry.rules.board().cells().filter(|&cell| self.distance(king, cell) == steps);
            let rise = |cell| geometry.height(seat, cell) - geometry.height(seat, king);
            let offset = |cell| geometry.rules.board().way(king, cell).length();
            // Within about 50 degrees of straight ahead for the first step, and 30 for the second.
            cells.filter(|&cell| rise(cell) >= offset(cell) * if steps == 1 { 0.45 } else { 0.85 }).collect()
        };
        let shelter = [ahead(1), ahead(2)];
        let steps = geometry.rules.quiet_span(Piece::new(seat, geometry.rules.king), king);
        let cornered = (f64::from(MOP_UP[0]) * (1.0 - geometry.centrality(king))).round() as i32;
        KingCell { surroundings: steps | shelter[1], shelter, cornered }
    }

    #[inline(always)]
    pub fn kind(&self, piece: Piece) -> &KindTable {
        &self.kinds[piece.kind().index()]
    }

    pub fn kind_values(&self) -> Vec<i32> {
        let sign = if self.aims.as_ref().is_some_and(|aims| aims.sheds) { -1 } else { 1 };
        self.kinds.iter().map(|kind| sign * kind.worth).collect()
    }

    /// Nothing for [`Piece::NONE`].
    #[inline(always)]
    pub fn worth(&self, piece: Piece) -> i32 {
        if piece == Piece::NONE { 0 } else { self.kind(piece).worth }
    }

    #[inline(always)]
    pub fn round_king(&self, army: &Army<W>) -> &KingCell<W> {
        &self.kings[army.seat.index() * self.cells + army.king.index()]
    }

    /// By the worth of all the non-pawns.
    #[inline(always)]
    pub fn phase(&self, worth: i32) -> i32 {
        (worth * FULL_PHASE / self.start_worth).min(FULL_PHASE)
    }

    /// How much better the moved piece stands after a quiet move, by its cell alone.
    #[inline(always)]
    pub fn improvement(&self, position: &Position<W, impl Ruleset<W>>, mv: ChessMove) -> i32 {
        if !mv.is_simple() {
            return 0;
        }
        let piece = position.placement().at(mv.origin());
        let placed = |cell| {
            i32::from(
                self.rows.row(Family::Placed, 0, position.rules().feature(piece, cell)).as_array_ref()[0],
            )
        };
        placed(mv.target()) - placed(mv.origin())
    }

    #[inline(always)]
    pub fn distance(&self, a: Cell, b: Cell) -> i32 {
        i32::from(self.distances[a.index() * self.cells + b.index()])
    }
}

fn king_distances<const W: usize>(geometry: &Geometry<W>) -> Vec<u8> {
    let board = geometry.rules.board();
    let neighbours =
        |cell| [Along::Orthogonal, Along::Corner].into_iter().flat_map(move |it| board.neighbours(cell, it));
    let with_twin = |cell| [cell].into_iter().chain(board.twin(cell));
    let steps: Vec<Bitboard<W>> =
        board.cells().map(|cell| neighbours(cell).flat_map(with_twin).collect()).collect();
    let mut distances = vec![0; board.size() * board.size()];
    for (from, row) in board.cells().zip(distances.chunks_mut(board.size())) {
        for (distance, ripple) in ripples(from, |cell| steps[cell.index()]).enumerate() {
            ripple.into_iter().for_each(|to| row[to.index()] = distance.min(255) as u8);
        }
    }
    distances
}
