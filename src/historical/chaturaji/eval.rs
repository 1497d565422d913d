//! Chaturaji's evaluation. No exchange can be played out when dice decide who may capture, so each
//! threat counts by the chance that it is carried out.

use anyboard_core::game::{Diced, Move, Seat};
use anyboard_eval::{Evaluated, Evaluator};

use crate::chaturaji::{ARMIES, Action, Chaturaji, FORWARD, Kind, MOST_QUIET_TURNS, State, enemy_thrones};
use crate::kit::{eight, members};

/// By kind.
const VALUE: [i32; 5] = [110, 130, 330, 520, 340];
const CENTRALITY: [i32; 5] = [0, 2, 7, 2, 4];
/// By the steps that a pawn has left: if its army lacks its piece, in 256ths of what it would gain; else flat.
const MOVE_SCORE: [i32; 8] = [256, 130, 85, 55, 35, 22, 14, 10];
const RESERVE: [i32; 8] = [30, 26, 20, 14, 9, 4, 0, 0];

/// The 256ths of a threat that count, by how many turns its army must wait: with dice, and without.
const THREAT: [[i32; ARMIES]; 2] = [[100, 62, 48, 34], [10, 24, 40, 12]];
/// For each step nearer to the enemy of a king or a knight, on the side that leads by so much.
const PURSUIT: i32 = 7;
const PURSUIT_LEAD: i32 = 250;
/// With stakes: for each one earned, each enemy king taken, and by the king's steps from a throne.
const STAKE: i32 = 12;
const KING_HELD: i32 = 150;
const THRONE: [i32; 8] = [0, 900, 380, 150, 50, 0, 0, 0];

#[derive(Clone)]
pub struct ChaturajiEvaluator;

impl Evaluated for Chaturaji {
    type Evaluator = ChaturajiEvaluator;
}

fn value(kind: Kind) -> i32 {
    VALUE[kind as usize]
}

/// The worth of the best piece among some cells.
#[inline(always)]
fn best_of(state: &State, cells: u64) -> i32 {
    members(cells).map(|cell| value(state.kind(cell))).max().unwrap_or(0)
}

#[inline(always)]
fn nearest(from: usize, cells: u64) -> i32 {
    members(cells).map(|cell| eight::distance(from, cell)).min().unwrap_or(0)
}

/// What an army has, and the sum of the best capture that each face of the die would give it.
#[inline(always)]
fn standing(state: &State, army: Seat) -> (i32, i32) {
    let (own, enemies, forward) = (state.army(army), state.enemies(army), FORWARD[army.index() % ARMIES]);
    let pawns = own & state.of_kind(Kind::Pawn);
    let (mut worth, mut threats, mut on_a_five) = (0, 0, eight::forks(pawns, forward));
    for pawn in members(pawns) {
        let (steps, piece) =
            ([7 - pawn / 8, 7 - pawn % 8, pawn / 8, pawn % 8][forward], Kind::of_line(army, pawn));
        let is_wanted = own & state.of_kind(piece) == 0;
        let move_score = MOVE_SCORE[steps] * (value(piece) - value(Kind::Pawn)) / 256;
        worth += value(Kind::Pawn) + RESERVE[steps] + if is_wanted { move_score } else { 0 };
    }
    for kind in [Kind::Elephant, Kind::Knight, Kind::Rook, Kind::King] {
        let Some(cell) = members(own & state.of_kind(kind)).next() else { continue };
        worth += value(kind) + CENTRALITY[kind as usize] * eight::centrality(cell);
        match kind.attacks(army, cell, state.occupied()) {
            attacks if kind == Kind::King => on_a_five |= attacks,
            attacks => threats += best_of(state, attacks & enemies),
        }
    }
    if let Some(stakes) = &state.stakes {
        worth += STAKE * i32::from(stakes.takings[army.index() % ARMIES]);
        for king in members(own & state.of_kind(Kind::King)) {
            worth += THRONE[nearest(king, enemy_thrones(army)) as usize];
            worth += KING_HELD * stakes.kings[army.index() % ARMIES].count_ones() as i32;
        }
    }
    (worth, threats + best_of(state, on_a_five & enemies))
}

/// A win takes every enemy piece, so the side that leads must go after them.
fn pursuit(state: &State, army: Seat) -> i32 {
    let hunters = state.team(army) & (state.of_kind(Kind::King) | state.of_kind(Kind::Knight));
    members(hunters).map(|cell| PURSUIT * (7 - nearest(cell, state.enemies(army)))).sum()
}

impl Evaluator<Chaturaji> for ChaturajiEvaluator {
    fn new(_: &Chaturaji) -> Self {
        Self
    }

    fn evaluate(&mut self, game: &Chaturaji) -> i32 {
        let (state, weights) = (&game.now, THREAT[usize::from(!game.has_dice())]);
        let (mut lead, mut threats, mut wait) = (0, 0, 0);
        for later in 0..ARMIES {
            let army = Seat::new((state.turn.index() + later) % ARMIES);
            if state.army(army) != 0 {
                let ((worth, threat), sign) = (standing(state, army), if later % 2 == 0 { 1 } else { -1 });
                lead += sign * worth;
                threats += sign * threat * weights[wait];
                wait += 1;
            }
        }
        let chase = match lead {
            PURSUIT_LEAD.. => pursuit(state, state.turn),
            _ if lead <= -PURSUIT_LEAD => -pursuit(state, state.turn.opponent()),
            _ => 0,
        };
        lead + threats / 256 + chase
    }

    fn fade(&self, game: &Chaturaji, evaluation: i32) -> i32 {
        anyboard_eval::faded(evaluation, game.now.quiet_turns, MOST_QUIET_TURNS)
    }

    fn gain(&self, game: &Chaturaji, mv: Move) -> i32 {
        let (Action::Step { from, to }, state) = (mv.into(), &game.now) else { return 0 };
        let special = match state.kind(from) {
            _ if state.stakes.is_none() => 0,
            Kind::King if enemy_thrones(state.turn) >> to & 1 != 0 => anyboard_eval::MAX_EVALUATION / 4,
            Kind::Elephant => {
                value(Kind::Elephant) * state.elephants_in_triumph(from, to).count_ones() as i32
            }
            _ => 0,
        };
        best_of(state, state.occupied() & 1 << to) + special
    }

    /// Looks at one recapture, and one answer to it.
    fn see_ge(&self, game: &Chaturaji, mv: Move, threshold: i32) -> bool {
        let (state, gain) = (&game.now, self.gain(game, mv));
        let Action::Step { from, to } = mv.into() else { return threshold <= 0 };
        let risk = value(state.kind(from));
        if game.has_dice() || gain - risk >= threshold || gain < threshold {
            return gain >= threshold;
        }
        let occupied = state.occupied() ^ 1 << from;
        let cheapest = |pieces: u64| {
            let attacks = |&cell: &usize| {
                state
                    .owner(cell)
                    .is_some_and(|army| state.kind(cell).attacks(army, cell, occupied) >> to & 1 != 0)
            };
            members(pieces & occupied).filter(attacks).map(|cell| value(state.kind(cell))).min()
        };
        cheapest(state.enemies(state.turn)).is_none_or(|taker| {
            gain - risk + taker >= threshold && cheapest(state.team(state.turn)).is_some()
        })
    }

    fn risks_zugzwang(&self, game: &Chaturaji) -> bool {
        game.now.army(game.now.turn) & game.now.of_kind(Kind::Rook) == 0
    }
}
