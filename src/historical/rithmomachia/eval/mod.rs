//! Rithmomachia's evaluation: the pieces, their advance, and the way to the agreed victory.

mod plans;
mod routes;

use anyboard_core::game::{Move, Seat};
use anyboard_eval::{Evaluated, Evaluator};

use self::plans::Planner;
use crate::rithmomachia::field::{self, Shape};
use crate::rithmomachia::{MOST_QUIET_PLIES, Rithmomachia, State, Takings, Triumph, Victory, decode};

/// A prisoner changes sides, so a capture is worth two of these.
const PIECE: i32 = 60;
/// For each layer of a pyramid that bars a triumph, and for having one at all.
const LAYER: i32 = 190;
const PYRAMID: i32 = 300;
/// By rank, from the piece's own side. Pieces with no task stay out of the enemy's camp, which they would clog.
const ADVANCE: [i32; 16] = [0, 3, 6, 9, 12, 15, 17, 18, 18, 17, 14, 13, 12, 11, 10, 9];
/// For being no move from taking a layer, and what each further move takes off that.
const HUNT: i32 = 150;
const HUNT_MOVE: i32 = 12;
/// For each enemy that a piece reaches.
const CONTACT: i32 = 6;
/// For being no move from a triumph, and what each further move takes off that.
const PLAN: i32 = 900;
const PLAN_MOVE: i32 = 36;
/// For reaching every target of a common victory.
const PROGRESS: i32 = 1600;
const TEMPO: i32 = 10;

#[derive(Clone)]
pub struct RithmomachiaEvaluator {
    victory: Victory,
    planner: Planner,
}

impl Evaluated for Rithmomachia {
    type Evaluator = RithmomachiaEvaluator;
}

/// The mean part of the targets that is reached, with the part that lags counted twice.
fn progress(takings: Takings, targets: Takings) -> i32 {
    let pairs = takings.all().into_iter().zip(targets.all()).filter(|&(_, target)| target > 0);
    let parts = pairs.map(|(taken, target)| {
        (i64::from(PROGRESS) * i64::from(taken.min(target)) / i64::from(target)) as i32
    });
    (parts.clone().sum::<i32>() + parts.clone().min().unwrap_or(0)) / (parts.count() as i32 + 1)
}

fn placement(state: &State, seat: Seat) -> i32 {
    let (own, enemies) = (state.of(seat), state.of(seat.opponent()));
    let reached = |shape: Shape| shape.moves(own & state.moving_as(shape), !state.occupied()).0 & enemies;
    let contacts: u32 = Shape::ALL.map(|shape| reached(shape).count_ones()).iter().sum();
    let pieces = own & !state.pyramids;
    let ranks = if seat.index() == 0 { pieces.to_le_bytes() } else { pieces.to_be_bytes() };
    let placed =
        ranks.iter().zip(ADVANCE).map(|(rank, advance)| (PIECE + advance) * rank.count_ones() as i32);
    placed.sum::<i32>() + CONTACT * contacts as i32
}

impl RithmomachiaEvaluator {
    fn pyramid(&self, layers: u8) -> i32 {
        let bars_triumph = layers != 0 && matches!(self.victory, Victory::Proper(_));
        if bars_triumph {
            PYRAMID + LAYER * layers.count_ones() as i32
        } else {
            PIECE * layers.count_ones() as i32
        }
    }

    fn strength(&mut self, state: &State, seat: Seat) -> i32 {
        let quarry = field::members(state.of(seat.opponent()) & state.pyramids).next();
        let goal = match (self.victory, quarry) {
            (Victory::Common(_, targets), _) => progress(state.takings[seat.index() % 2], targets),
            (_, Some(pyramid)) => {
                let moves = self.planner.moves_to_take(state, seat, pyramid);
                moves.map(|moves| (HUNT - HUNT_MOVE * moves).max(0)).sum()
            }
            (_, None) => (PLAN - PLAN_MOVE * self.planner.moves_to_triumph(state, seat)).max(0),
        };
        placement(state, seat) + self.pyramid(layers_of(state, seat)) + goal
    }
}

fn layers_of(state: &State, seat: Seat) -> u8 {
    field::members(state.of(seat) & state.pyramids).next().map_or(0, |cell| state.at(cell).all_layers())
}

impl Evaluator<Rithmomachia> for RithmomachiaEvaluator {
    fn new(game: &Rithmomachia) -> Self {
        let victory = game.rules.victory;
        Self {
            victory,
            planner: Planner::new(if let Victory::Proper(triumph) = victory {
                triumph
            } else {
                Triumph::Great
            }),
        }
    }

    fn evaluate(&mut self, game: &Rithmomachia) -> i32 {
        self.strength(&game.now, game.now.turn) - self.strength(&game.now, game.now.turn.opponent()) + TEMPO
    }

    fn fade(&self, game: &Rithmomachia, evaluation: i32) -> i32 {
        anyboard_eval::faded(evaluation, game.now.quiet_plies, MOST_QUIET_PLIES)
    }

    fn gain(&self, game: &Rithmomachia, mv: Move) -> i32 {
        let (state, (from, to), side) = (&game.now, decode(mv), game.now.turn.index() % 2);
        let (pieces, layers) = state.haul(from, to, game.rules.has_assault);
        let standing = layers_of(state, state.turn.opponent());
        let material =
            2 * PIECE * pieces.count_ones() as i32 + self.pyramid(standing) - self.pyramid(standing ^ layers);
        match self.victory {
            Victory::Common(_, targets) if material > 0 => {
                let mut after = *state;
                after.shift(from, to, game.rules.has_assault);
                material + progress(after.takings[side], targets) - progress(state.takings[side], targets)
            }
            Victory::Proper(_) if layers != 0 && layers == standing => material + PLAN,
            _ if game.triumphs(from, to) => anyboard_eval::MAX_EVALUATION / 4,
            _ => material,
        }
    }

    /// A recapture needs the right numbers, so there are no runs of them to reckon with.
    fn see_ge(&self, game: &Rithmomachia, mv: Move, threshold: i32) -> bool {
        threshold <= 0 || self.gain(game, mv) >= threshold
    }

    fn risks_zugzwang(&self, game: &Rithmomachia) -> bool {
        field::members(game.now.own()).nth(2).is_none()
    }
}
