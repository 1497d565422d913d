//! A match's plan with the games that count so far.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyboard_core::game::Move;
use anyboard_library::api::Position;
use anyboard_library::play::mix;

use super::RunError;
use super::journal::Entry;
use super::plan::{Entrant, Fixture, Opening, Plan};
use super::schedule::{Schedule, Sides};
use super::spsa::Spsa;
use super::tally::{Tally, lead_of_first};

/// A plan, with all that follows from it.
pub struct Programme {
    pub plan: Plan,
    pub start: Position,
    pub sides: Sides,
    pub schedule: Schedule,
    /// Results change it while other threads draw fixtures.
    spsa: Mutex<Spsa>,
}

/// A finished game, checked against the plan and the rules.
pub struct Game<'a> {
    pub entry: &'a Entry,
    pub round: u64,
    pub origin: Position,
    /// The opening's, then the engines'.
    pub moves: Vec<Move>,
    pub end: Position,
}

/// A set of game numbers, a bit each.
#[derive(Clone, Debug, Default)]
pub struct Numbers(BTreeMap<u64, u128>);

pub struct Ledger {
    pub tally: Tally,
    pub counted: Numbers,
}

impl Programme {
    pub fn new(plan: Plan, start: Position) -> Result<Self, RunError> {
        let sides = Sides::of(start.description());
        let schedule = plan.schedule(&sides)?;
        let spsa = Mutex::new(Spsa::new(&plan.spsa, schedule.games() / plan.format.games, plan.seed));
        Ok(Self { plan, start, sides, schedule, spsa })
    }

    pub fn spsa(&self) -> Option<MutexGuard<'_, Spsa>> {
        (!self.plan.spsa.is_empty()).then(|| self.spsa.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn fixture(&self, number: u64, opening: Opening) -> Fixture {
        let plan = &self.plan;
        let entrant = |engine: usize| {
            let tuned = self.spsa().map(|mut spsa| spsa.trial(self.schedule.sample(number), engine));
            Entrant { tuned: tuned.unwrap_or_default(), ..plan.engines[engine].clone() }
        };
        Fixture {
            game: plan.game.clone(),
            engines: self.schedule.engines(number).into_iter().map(entrant).collect(),
            opening,
            // The games of a sample share their dice, so that luck cancels as far as it can.
            dice: mix(plan.seed.rotate_left(32), self.schedule.sample(number)),
            adjudication: plan.adjudication,
            details: plan.details.clone(),
        }
    }

    /// Whether an entry from a file or a server is a game of this match.
    pub fn check(&self, Entry { game, played }: &Entry) -> Result<(), String> {
        if !(1..=self.schedule.games()).contains(game) {
            return Err(format!(
                "game {game} is not among the {} of this match; give more -rounds",
                self.schedule.games()
            ));
        }
        let due = self.schedule.engines(*game).into_iter().map(|engine| &self.plan.engines[engine].name);
        let sides = self.sides.count();
        let fits = due.eq(&played.engines)
            && played.scores.len() == sides
            && played.fouls().all(|foul| foul.side < sides);
        if fits {
            Ok(())
        } else {
            Err(format!("game {game} does not have the engines that the plan gives it"))
        }
    }

    pub fn replay<'a>(&self, entry: &'a Entry) -> Result<Game<'a>, String> {
        let Entry { game, played } = entry;
        let origin = played.opening.origin(&self.start).map_err(|cause| format!("game {game}: {cause}"))?;
        let (mut end, mut moves) = (origin.clone(), Vec::new());
        for text in played.opening.moves.iter().chain(played.moves.iter().map(|ply| &ply.text)) {
            let mv = end.read_move(text).and_then(|mv| end.play(mv).map(|()| mv));
            moves.push(mv.map_err(|cause| format!("game {game}: {cause}"))?);
        }
        Ok(Game { entry, round: self.schedule.round(*game), origin, moves, end })
    }
}

impl Numbers {
    pub fn has(&self, number: u64) -> bool {
        self.0.get(&(number / 128)).is_some_and(|bits| bits >> (number % 128) & 1 == 1)
    }

    /// Says whether it is new.
    pub fn insert(&mut self, number: u64) -> bool {
        let is_new = !self.has(number);
        *self.0.entry(number / 128).or_default() |= 1 << (number % 128);
        is_new
    }
}

impl Ledger {
    pub fn new(programme: &Programme) -> Self {
        Self { tally: Tally::new(&programme.plan, programme.sides.count()), counted: Numbers::default() }
    }

    /// Counts a checked game, and says whether it completes a sample.
    pub fn count(&mut self, programme: &Programme, Entry { game, played }: &Entry) -> bool {
        if !self.counted.insert(*game) {
            return false;
        }
        let (sample, engines) = (programme.schedule.sample(*game), programme.schedule.engines(*game));
        if let Some(mut spsa) = programme.spsa() {
            spsa.learn(sample, lead_of_first(&engines, &played.scores));
        }
        self.tally.add(sample, &engines, played)
    }
}
