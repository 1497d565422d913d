//! What the ways of winning other than mate add to the evaluation. Each follows from a rule of the definition.

mod blasts;
mod checks;
mod crowds;
mod goals;
mod room;
mod transfers;

use anyboard_core::board::{Bitboard, Point, TOLERANCE};
use anyboard_core::game::{Play, Tactics};
use anyboard_definition::{Check, Outcome};
use anyboard_eval::Weights;
use anyboard_eval::tapered::{Tapered, tapered};

pub use self::goals::steps_to_goal;
pub use self::room::wall_scores;
use super::army::{Army, Field};
use super::tables::Tables;
use crate::{ChessMove, Class, Piece, Position, Rules, Ruleset};

/// For a move that ends the game, and for having one.
const WINNING_GAIN: i32 = 5000;
const WIN_IN_HAND: Tapered = tapered(1500, 1500);

#[expect(clippy::struct_excessive_bools, reason = "each follows from another rule")]
pub struct Aims {
    weights: Weights,
    /// Whether a side wins by losing its pieces.
    pub sheds: bool,
    /// Whether an attack on the cell that a move names says nothing against the move.
    pub ignores_hazards: bool,
    /// Whether the phase goes by the number of pieces, and not by their worth.
    pub counts_pieces: bool,
    /// Whether having to move may be a burden with any pieces.
    pub has_zugzwang: bool,
    /// Whether a side without a move loses, and no king is to be mated.
    needs_room: bool,
    /// By feature: the steps to the goal on an empty board.
    goal_steps: Vec<u8>,
}

/// Which set of nets/weights/ serves a game: that of the first of these rules that it has.
pub fn set_of_weights<const W: usize>(rules: &Rules<W>, has_queening: bool) -> Option<&'static str> {
    let (variant, board) = (&rules.variant, rules.board());
    // The last two sets lose to the usual weights on squares that stand on a corner.
    let is_upright = |side: Point| side.x.abs().min(side.y.abs()) < TOLERANCE;
    let is_square =
        board.cells().all(|cell| matches!(board.tile(cell).outline[..], [a, b, _, _] if is_upright(a - b)));
    let sets = [
        ("shedding", sheds(rules)),
        ("blasts", variant.blast.is_some()),
        ("checks", variant.checks.is_some()),
        ("race", variant.goal.is_some() && variant.check == Check::Forbidden),
        ("swarm", rules.has_king() && variant.is_kingless[0] != variant.is_kingless[1]),
        ("survival", variant.extinction.is_some() && has_queening && !variant.captures_to_hand()),
        ("kingless", !rules.has_king()),
        ("goal", variant.goal.is_some()),
        ("drops-queening", variant.captures_to_hand() && has_queening),
        ("drops", variant.captures_to_hand()),
        ("queening", has_queening && is_square),
        ("mate", is_square),
    ];
    sets.into_iter().find(|&(_, applies)| applies && rules.many.is_none()).map(|(name, _)| name)
}

pub fn sheds<const W: usize>(rules: &Rules<W>) -> bool {
    rules.variant.extinction.as_ref().is_some_and(|rule| rule.outcome == Outcome::WIN)
}

impl Aims {
    /// Nothing for a game that has none of these rules.
    pub fn new<const W: usize>(rules: &Rules<W>, weights: &Weights) -> Option<Self> {
        let (variant, sheds) = (&rules.variant, sheds(rules));
        let has_zugzwang = variant.forces_captures || !rules.has_king();
        let has_aims = variant.checks.is_some()
            || variant.goal.is_some()
            || variant.extinction.is_some()
            || variant.connection.is_some()
            || variant.blast.is_some()
            || variant.guard.is_some()
            || variant.turns.is_some()
            || variant.twins.is_some()
            || variant.walls.as_ref().is_some_and(|walls| walls.placed.is_some())
            || has_zugzwang;
        let goal_steps = |goal: &crate::variant::GoalRule<W>| steps_to_goal(rules, &goal.kinds, &goal.zones);
        has_aims.then(|| Self {
            weights: weights.clone(),
            sheds,
            ignores_hazards: sheds || variant.twins.is_some(),
            counts_pieces: sheds || !rules.has_king() || variant.is_kingless.contains(&true),
            has_zugzwang,
            needs_room: !rules.has_king() && variant.stalemate == Some(Outcome::LOSS),
            goal_steps: variant.goal.as_ref().map(goal_steps).unwrap_or_default(),
        })
    }

    #[inline(always)]
    pub fn bonus<const W: usize, S: Ruleset<W>>(
        &self,
        field: Field<W, S>,
        army: &Army<W>,
        foe: &Army<W>,
    ) -> Tapered {
        field.isa.run(
            #[inline(always)]
            |isa| self.sum(Field { isa, ..field }, army, foe),
        )
    }

    #[inline(always)]
    fn sum<const W: usize, S: Ruleset<W>>(
        &self,
        field: Field<W, S>,
        army: &Army<W>,
        foe: &Army<W>,
    ) -> Tapered {
        let (position, weights, mut sum) = (field.position, &self.weights, Tapered::default());
        let rules = &position.rules().variant;
        if rules.forces_captures || self.sheds {
            sum += crowds::shedding(weights, position.placement(), army, foe);
        }
        if rules.is_kingless[army.seat.index() % 2] && foe.has_king {
            sum += crowds::swarm(weights, field, army, foe);
        }
        if rules.checks.is_some() {
            sum += checks::bonus(weights, field, army, foe);
        }
        if let Some(rule) = rules.extinction.as_ref().filter(|_| !self.sheds) {
            sum += crowds::scarcity(weights, position.placement(), rule, army);
            if rules.check == Check::None {
                sum +=
                    weights.mortal_king * (position.placement().of_class(Class::Royal) & army.pieces).count();
            }
        }
        if let Some(guard) = rules.guard.as_ref().filter(|_| rules.check != Check::None) {
            sum += crowds::flights(weights, guard.cells(position, army.seat), army, foe);
        }
        if let Some(blast) = rules.blast.as_ref().filter(|_| !self.sheds) {
            sum += blasts::bonus(weights, field, blast, army, foe);
        }
        if let Some(goal) = &rules.goal {
            sum += self.race(position, goal, army, foe);
        }
        if let Some(moves) = rules.turns {
            let extra = moves[army.seat.index() % 2].saturating_sub(moves[foe.seat.index() % 2]);
            sum += (army.value + weights.extra_move) * u32::from(extra.min(1));
        }
        if self.needs_room {
            sum += room::bonus(weights, field, army, foe);
        }
        if let Some((kinds, connections)) = &rules.connection {
            let (own, board) = (position.placement().of_kinds(kinds) & army.pieces, Bitboard::ALL);
            let progress =
                connections.progress(army.seat.index(), own, position.placement().occupied() ^ own, board);
            sum += tapered(progress, progress).times((2.0 * connections.outcome.0 - 1.0) as i32);
        }
        sum
    }

    /// What a move wins at once, if these rules leave no exchange to be worked out.
    #[inline(never)]
    pub fn gain<const W: usize, S: Ruleset<W>>(
        &self,
        position: &Position<W, S>,
        tables: &Tables<W>,
        mv: ChessMove,
    ) -> Option<i32> {
        let (rules, pieces, us) = (&position.rules().variant, position.placement(), position.turn());
        if rules.checks.is_some() && position.checks_directly(mv.into()) {
            let is_last = S::checks_left(position, us) == 1;
            return Some(if is_last { WINNING_GAIN } else { tables.worth(position.victim(mv)) });
        }
        if let Some(twins) = rules.twins.filter(|_| !mv.never_captures()) {
            return Some(transfers::gain(position, tables, twins, mv));
        }
        if self.sheds || position.victim(mv) == Piece::NONE {
            // Nothing can take the piece before it has moved again.
            if S::moves_again(position) && mv.promotion().is_none() {
                return Some(0);
            }
            return (self.sheds || rules.blast.is_some() && mv.promotion().is_none()).then_some(0);
        }
        let mut lost = Bitboard::single(position.victim_cell(mv));
        if position.second_victim(mv) != Piece::NONE {
            lost = lost.with(mv.target());
        }
        if let Some(blast) = &rules.blast {
            lost |= blast.bystanders(pieces, mv.target()).with(mv.origin());
        } else if rules.petrified.contains(&pieces.at(mv.origin()).kind()) {
            lost = lost.with(mv.origin());
        }
        let last =
            |seat| rules.extinction.as_ref().map_or(Bitboard::EMPTY, |rule| rule.last_pieces(pieces, seat));
        if lost.meets(last(us)) {
            Some(-WINNING_GAIN)
        } else if lost.meets(last(us.opponent())) {
            Some(WINNING_GAIN)
        } else {
            (lost.has(mv.origin()) || S::moves_again(position)).then(|| {
                if rules.turns.is_some() {
                    tables.worth(position.victim(mv))
                } else {
                    blasts::balance_of(pieces, tables, lost, pieces.of_seat(us))
                }
            })
        }
    }
}

/// Each weight, as many times as its set has cells.
#[inline(always)]
fn weighed<const W: usize, const N: usize>(weights: &[Tapered; N], sets: [Bitboard<W>; N]) -> Tapered {
    let mut sum = Tapered::default();
    for (&weight, set) in weights.iter().zip(sets) {
        sum += weight * set.count();
    }
    sum
}

#[inline(always)]
fn divided(Tapered { middle, end }: Tapered, divisor: i32) -> Tapered {
    tapered(middle / divisor, end / divisor)
}
