//! How a game ends: mate, stalemate and the draws by rule.

use anyboard_core::game::{Description, Ending, Play, Tactics};
use anyboard_definition::{Definition, Draws, symbols};

use super::piece::{Class, Kind};
use super::position::Position;
use super::rules::kinds_named;
use super::ruleset::Ruleset;

/// Past any count that a position can have.
const NO_LIMIT: u32 = 2_000_000_000;

#[derive(Debug)]
pub struct DrawRules {
    pub repetitions: usize,
    quiet_plies: u32,
    quiet_rounds: u32,
    dead_material: Option<DeadMaterial>,
}

#[derive(Debug, Default)]
struct DeadMaterial {
    alone: Vec<Kind>,
    on_one_shade: Vec<Kind>,
    any: Vec<Kind>,
}

impl DrawRules {
    pub fn new(definition: &Definition, description: &Description) -> Result<Self, String> {
        let kinds = |list| {
            kinds_named(
                description,
                &symbols(list).filter(|it| !definition.is_absent(it)).collect::<String>(),
            )
        };
        let endings = &definition.endings;
        let dead_material = match &definition.draws.dead_material {
            // What cannot mate can still reach a goal, make a shape or give checks.
            _ if endings.goal.is_some() || endings.connection.is_some() => None,
            Some(_) if endings.checks.is_some() && definition.drops.is_none() => {
                Some(DeadMaterial::default())
            }
            Some(dead) if definition.drops.is_none() => Some(DeadMaterial {
                alone: kinds(&dead.alone)?,
                on_one_shade: kinds(&dead.on_one_shade)?,
                any: kinds(&dead.any)?,
            }),
            _ => None,
        };
        let Draws { repetitions, quiet_plies, quiet_rounds, .. } = definition.draws;
        Ok(Self {
            repetitions: if repetitions == 0 { usize::MAX } else { repetitions },
            quiet_plies: if (quiet_plies, quiet_rounds) == (0, 0) { NO_LIMIT } else { quiet_plies.into() },
            quiet_rounds: quiet_rounds.into(),
            dead_material,
        })
    }

    /// Whether a piece of this kind can be among those with which nobody can mate.
    pub fn may_be_dead(&self, kind: Kind) -> bool {
        let has_kind = |dead: &DeadMaterial| {
            [&dead.alone, &dead.on_one_shade, &dead.any].iter().any(|it| it.contains(&kind))
        };
        self.dead_material.as_ref().is_some_and(has_kind)
    }
}

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    /// The quiet count at which the game is drawn.
    #[inline(always)]
    pub fn quiet_limit(&self) -> u32 {
        self.rules.draws.quiet_plies + self.rules.draws.quiet_rounds * S::seats_playing(self)
    }

    /// Play that goes on past the limit is under another referee's count, and must not see a draw after every move.
    pub fn with_spent_count_restarted(mut self) -> Self {
        if self.state.quiet_plies >= self.quiet_limit() {
            self.state.quiet_plies = 0;
        }
        self
    }

    #[inline(always)]
    pub(super) fn draw_by_rule(&self, searched_plies: usize) -> Option<Ending> {
        if self.is_dead() {
            Some(Ending::InsufficientMaterial)
        } else if self.state.quiet_plies >= self.quiet_limit() {
            // Mate comes before the count.
            (!self.in_check() || self.count_moves() > 0).then_some(Ending::FiftyMoves)
        } else {
            self.is_repeated(searched_plies).then_some(Ending::Repetition)
        }
    }

    #[inline(always)]
    pub(super) fn is_repeated(&self, searched_plies: usize) -> bool {
        let (mut past, mut times) = (self.state.reversible_plies, 1);
        if searched_plies > 2 {
            // Round trips of pawns are too rare to look for at every node.
            past = past.min(self.state.quiet_plies);
        }
        for plies_ago in (S::SHORTEST_CYCLE..=past as usize).step_by(S::SHORTEST_CYCLE.div_ceil(2)) {
            if self.history[self.history.len() - plies_ago].before.key == self.state.key {
                times += 1;
                if plies_ago < searched_plies || times >= self.rules.draws.repetitions {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    pub(super) fn is_dead(&self) -> bool {
        self.pieces.of_class(Class::Pawn).is_empty()
            && self.rules.draws.dead_material.as_ref().is_some_and(|dead| self.has_only(dead))
    }

    #[inline(always)]
    fn has_only(&self, dead: &DeadMaterial) -> bool {
        let pieces =
            self.pieces.occupied() ^ self.pieces.of_class(Class::Royal) ^ self.pieces.of_kinds(&dead.any);
        if pieces == self.pieces.of_kinds(&dead.on_one_shade) {
            let mut shades = pieces.into_iter().map(|cell| self.rules.board().tile(cell).shade);
            shades.next().is_none_or(|first| shades.all(|shade| shade == first))
        } else {
            pieces == self.pieces.of_kinds(&dead.alone) && pieces.count() == 1
        }
    }
}
