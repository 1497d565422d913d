//! What the ways of winning other than mate add to the evaluation. Each follows from a rule of the definition.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::game::Play;
use anyboard_definition::{Check, GoalWins, Outcome};
use anyboard_eval::tapered::{Tapered, tapered};

use super::army::{Army, Field};
use super::geometry::ripples;
use super::tables::Tables;
use crate::variant::{BlastRule, ExtinctionRule, GoalRule};
use crate::{ChessMove, Class, Piece, Position, Rules, Ruleset};

/// For a move that ends the game, and for having one.
const WINNING_GAIN: i32 = 5000;
const WIN_IN_HAND: i32 = 1500;

/// These are divided by the checks that a side still needs: for that alone, for each check that it could give now,
/// and for each cell round the king that it attacks.
const CHECKS: [i32; 3] = [1500, 150, 60];
const MOST_CHECKS_SEEN: i32 = 3;

/// Divided by the square of one more than a piece's steps to the goal.
const GOAL: Tapered = tapered(1300, 2600);
/// For each step, where nothing but the goal can win.
const RACE_STEP: i32 = 130;
/// How many steps longer than the shortest way a safe one is sought.
const LONGEST_DETOUR: i32 = 3;
const FAR: u8 = 30;

/// Divided by how many of a group's pieces must yet be taken.
const SCARCITY: i32 = 600;

/// Where captures explode, a piece is traded for any other, so this share of its worth above a pawn's is left, in percent.
const BLAST_WORTH: i32 = 45;
const BLAST_THREAT_DIVISOR: i32 = 3;
/// For each own piece beside a vital one, and each cell there that the enemy attacks.
const FUSE: [i32; 2] = [25, 25];

/// Where losing pieces wins: for each piece, each cell that it reaches, each of those that the enemy attacks, each
/// enemy that it may be made to take, and for a king, which is hard to lead astray.
const BURDEN: Tapered = tapered(-10, -70);
const SHEDDING: [i32; 4] = [7, 8, -25, 50];

pub struct Aims {
    /// Whether a side wins by losing its pieces.
    pub sheds: bool,
    /// Where pieces are to be lost or no check may be given, none of the usual terms holds.
    pub voids_terms: bool,
    /// Whether having to move may be a burden with any pieces.
    pub has_zugzwang: bool,
    /// By feature: the steps to the goal on an empty board.
    goal_steps: Vec<u8>,
}

impl Aims {
    /// Nothing for a game that has none of these rules.
    pub fn new<const W: usize>(rules: &Rules<W>) -> Option<Self> {
        let variant = &rules.variant;
        let sheds = variant.extinction.as_ref().is_some_and(|rule| rule.outcome == Outcome::WIN);
        let mut goal_steps = vec![FAR; rules.features()];
        if let Some(goal) = &variant.goal {
            for piece in rules.pieces().filter(|piece| goal.kinds.contains(&piece.kind())) {
                for from in rules.board().cells() {
                    let steps = ripples(from, |cell| rules.quiet_span(piece, cell))
                        .take(FAR.into())
                        .position(|ripple| ripple.meets(goal.zones[piece.seat().index() % 2]));
                    goal_steps[rules.feature(piece, from)] = steps.map_or(FAR, |steps| steps as u8);
                }
            }
        }
        let has_zugzwang = variant.forces_captures || !rules.has_king();
        let has_aims = variant.checks.is_some()
            || variant.goal.is_some()
            || variant.extinction.is_some()
            || variant.blast.is_some()
            || has_zugzwang;
        let voids_terms = sheds || variant.check == Check::Forbidden;
        has_aims.then_some(Self { sheds, voids_terms, has_zugzwang, goal_steps })
    }

    /// What a piece is worth under these rules, beside a pawn.
    pub fn value<const W: usize>(&self, rules: &Rules<W>, usual: Tapered, pawn: Tapered) -> Tapered {
        if self.sheds {
            Tapered::default()
        } else if rules.variant.blast.is_some() {
            pawn + (usual - pawn).scaled(f64::from(BLAST_WORTH) / 100.0)
        } else {
            usual
        }
    }

    #[inline(never)]
    pub fn bonus<const W: usize, S: Ruleset<W>>(
        &self,
        field: Field<W, S>,
        army: &Army<W>,
        foe: &Army<W>,
    ) -> Tapered {
        let rules = &field.position.rules().variant;
        if self.sheds {
            return shedding(field.position, army, foe);
        }
        let mut level = rules.checks.map_or(0, |_| checks(field, army, foe));
        if let Some(rule) = &rules.extinction {
            level -= scarcity(field.position, rule, army);
            level -= rules.blast.as_ref().map_or(0, |blast| fuses(field.position, rule, blast, army, foe));
        }
        level += rules.blast.as_ref().map_or(0, |blast| blast_threat(field, blast, army, foe));
        tapered(level, level)
            + rules.goal.as_ref().map_or_else(Tapered::default, |it| self.race(field.position, it, army, foe))
    }

    fn race<const W: usize>(
        &self,
        position: &Position<W, impl Ruleset<W>>,
        goal: &GoalRule<W>,
        army: &Army<W>,
        foe: &Army<W>,
    ) -> Tapered {
        let (rules, pieces) = (position.rules(), position.placement());
        let (zone, unsafe_cells) = (goal.zones[army.seat.index() % 2], foe.cover.once | foe.king_steps);
        let mut bonus = Tapered::default();
        for cell in pieces.of_kinds(&goal.kinds) & army.pieces {
            let piece = pieces.at(cell);
            let steps = i32::from(self.goal_steps[rules.feature(piece, cell)]);
            let open = |from| rules.quiet_span(piece, from) & !unsafe_cells;
            let is_king = rules.class(piece.kind()) == Class::Royal;
            let safe_steps = if is_king {
                let most = steps + LONGEST_DETOUR;
                ripples(cell, open)
                    .take(most as usize)
                    .position(|it| it.meets(zone))
                    .map_or(most, |it| it as i32)
            } else {
                steps + i32::from(unsafe_cells.has(cell))
            };
            // In half steps.
            let distance = steps + safe_steps + 2;
            bonus += tapered(4 * GOAL.middle / (distance * distance), 4 * GOAL.end / (distance * distance));
            let mut level =
                if rules.variant.check == Check::Forbidden { -RACE_STEP * distance / 2 } else { 0 };
            let arrivals = if is_king {
                open(cell) & !army.pieces
            } else {
                rules.quiet_span(piece, cell) & !pieces.occupied()
            };
            if army.wait == 0 && steps == 1 && goal.wins == GoalWins::AtOnce && arrivals.meets(zone) {
                level += WIN_IN_HAND;
            }
            bonus += tapered(level, level);
        }
        bonus
    }

    /// What a move wins at once, if these rules make that more than its victim.
    #[inline(never)]
    pub fn gain<const W: usize>(
        &self,
        position: &Position<W, impl Ruleset<W>>,
        tables: &Tables<W>,
        mv: ChessMove,
    ) -> Option<i32> {
        let (rules, pieces) = (&position.rules().variant, position.placement());
        if self.sheds || position.victim(mv) == Piece::NONE {
            return (self.sheds || rules.blast.is_some() && mv.promotion().is_none()).then_some(0);
        }
        let mut lost = Bitboard::single(position.victim_cell(mv));
        if let Some(blast) = &rules.blast {
            lost |= blast.bystanders(pieces, mv.target()).with(mv.origin());
        }
        let last =
            |seat| rules.extinction.as_ref().map_or(Bitboard::EMPTY, |rule| rule.last_pieces(pieces, seat));
        if lost.meets(last(position.turn())) {
            Some(-WINNING_GAIN)
        } else if lost.meets(last(position.turn().opponent())) {
            Some(WINNING_GAIN)
        } else {
            rules.blast.as_ref().map(|_| balance_of(position, tables, lost, pieces.of_seat(position.turn())))
        }
    }
}

/// The worth of the other side's pieces among some, less that of one's `own`.
fn balance_of<const W: usize>(
    position: &Position<W, impl Ruleset<W>>,
    tables: &Tables<W>,
    cells: Bitboard<W>,
    own: Bitboard<W>,
) -> i32 {
    let worth = |cell| tables.worth(position.placement().at(cell)).min(WIN_IN_HAND);
    cells.into_iter().map(|cell| if own.has(cell) { -worth(cell) } else { worth(cell) }).sum()
}

fn checks<const W: usize, S: Ruleset<W>>(field: Field<W, S>, army: &Army<W>, foe: &Army<W>) -> i32 {
    let Field { position, tables, .. } = field;
    let (rules, needed) = (position.rules(), i32::from(S::checks_left(position, army.seat)).max(1));
    let mut at_hand = 0;
    for it in &army.non_pawns {
        let is_open = |&from: &Cell| {
            rules
                .attack_route(it.piece, from, foe.king)
                .is_open(position.placement().occupied().without(it.cell))
        };
        let cells = it.attacks & !army.pieces & rules.attack_origins(it.piece, foe.king);
        at_hand += i32::from(cells.into_iter().any(|from| is_open(&from)));
    }
    let pressure = (army.cover.once & tables.round_king(foe).surroundings).count() as i32;
    let wins = needed == 1 && at_hand > 0 && army.wait == 0;
    (CHECKS[0] + CHECKS[1] * at_hand.min(MOST_CHECKS_SEEN) + CHECKS[2] * pressure) / needed
        + i32::from(wins) * WIN_IN_HAND
}

fn scarcity<const W: usize>(
    position: &Position<W, impl Ruleset<W>>,
    rule: &ExtinctionRule,
    army: &Army<W>,
) -> i32 {
    let spare =
        |group| (position.placement().of_kinds(group) & army.pieces).count().saturating_sub(rule.left).max(1);
    rule.groups.iter().map(|group| SCARCITY / spare(group) as i32).sum()
}

/// How easily a vital piece is blown up.
fn fuses<const W: usize>(
    position: &Position<W, impl Ruleset<W>>,
    rule: &ExtinctionRule,
    blast: &BlastRule<W>,
    army: &Army<W>,
    foe: &Army<W>,
) -> i32 {
    let danger = |cell| {
        let ring = blast.ring(cell);
        FUSE[0] * (ring & army.pieces).count() as i32 + FUSE[1] * (ring & foe.cover.once).count() as i32
    };
    rule.last_pieces(position.placement(), army.seat).into_iter().map(danger).sum()
}

/// A share of what the best capture would win.
fn blast_threat<const W: usize>(
    Field { position, tables, .. }: Field<W, impl Ruleset<W>>,
    blast: &BlastRule<W>,
    army: &Army<W>,
    foe: &Army<W>,
) -> i32 {
    let gain = |captor: Bitboard<W>, cell| {
        balance_of(
            position,
            tables,
            blast.bystanders(position.placement(), cell).with(cell) | captor,
            army.pieces,
        )
    };
    let by_pawns =
        (army.structure.cover.once & foe.pieces).into_iter().map(|cell| gain(Bitboard::EMPTY, cell) - 100);
    let by_others = army.non_pawns.iter().flat_map(|it| {
        (it.attacks & foe.pieces).into_iter().map(|cell| gain(Bitboard::single(it.cell), cell))
    });
    by_pawns.chain(by_others).fold(0, i32::max) / BLAST_THREAT_DIVISOR
}

fn shedding<const W: usize>(
    position: &Position<W, impl Ruleset<W>>,
    army: &Army<W>,
    foe: &Army<W>,
) -> Tapered {
    let pieces = position.placement();
    let (empty, attacked) = (!pieces.occupied(), foe.cover.once | foe.king_steps);
    let reaches = army.non_pawns.iter().map(|it| it.attacks).chain([army.king_steps]);
    let of_cells = |cells: Bitboard<W>| {
        SHEDDING[0] * (cells & empty).count() as i32 + SHEDDING[1] * (cells & empty & attacked).count() as i32
    };
    let level = reaches.map(of_cells).sum::<i32>()
        + SHEDDING[2] * ((army.cover.once | army.king_steps) & foe.pieces).count() as i32
        + SHEDDING[3] * i32::from(army.has_king);
    BURDEN * army.pieces.count() + tapered(level, level)
}
