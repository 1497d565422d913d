//! What a match is, apart from the machines that play it. Journals and the queue carry these types.

use std::collections::BTreeMap;

use anyboard_core::error::quoted;
use anyboard_core::game::Description;
use anyboard_library::api::Position;
use anyboard_library::catalogue::Catalogue;
use serde::{Deserialize, Serialize};

use super::RunError;
use super::adjudication::Adjudication;
use super::clock::Pace;
use super::schedule::{Format, Schedule, Sides};
use super::spsa::Parameter;
use super::stats::Sprt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub game: GameName,
    pub engines: Vec<Entrant>,
    pub format: Format,
    pub rounds: u64,
    /// For the openings, the seating and the dice.
    pub seed: u64,
    /// Where the openings come from, in words that tell one source from another.
    pub openings: String,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spsa: Vec<Parameter>,
    /// Whether statistics take a round's games together, or each on its own.
    pub groups_games: bool,
    pub details: Vec<Detail>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameName {
    pub name: String,
    /// For a game from a definition file, the identity of its rules.
    pub rules: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub pace: Pace,
    pub options: BTreeMap<String, String>,
    /// In a fixture: a value for each option that is being tuned.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tuned: Vec<i64>,
}

/// Something to record with each move, besides its score, depth and time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    TimeLeft,
    Latency,
    Nodes,
    SelDepth,
    Nps,
    HashFull,
    TbHits,
    Pv,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    /// `None` for the game's start.
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

/// All that a referee needs for one game. It names engines, and never says how to start them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fixture {
    pub game: GameName,
    /// One a side.
    pub engines: Vec<Entrant>,
    pub opening: Opening,
    pub dice: u64,
    pub adjudication: Adjudication,
    pub details: Vec<Detail>,
}

impl Plan {
    pub fn schedule(&self, sides: &Sides) -> Result<Schedule, RunError> {
        Schedule::new(self.engines.len(), sides.count(), self.format, self.rounds, self.seed)
    }

    /// Refuses what could not be done as it was asked.
    pub fn check(&self, sides: usize) -> Result<(), RunError> {
        let is_unlimited = |pace: Pace| !pace.is_timed() && pace.nodes.is_none() && pace.depth.is_none();
        let cause = if let Some(engine) = self.engines.iter().find(|engine| is_unlimited(engine.pace)) {
            format!("{} has no limit: give it tc, st, nodes or depth", engine.name)
        } else if self.sprt.is_some() && self.engines.len() != 2 {
            "-sprt compares two engines, no more".into()
        } else if sides > 2 && (self.adjudication.draw.is_some() || self.adjudication.resign.is_some()) {
            format!(
                "-draw and -resign need two sides, and {} has {sides}; -maxmoves serves any",
                self.game.name
            )
        } else {
            return Ok(());
        };
        Err(RunError::Refused(cause))
    }

    /// What keeps the two from being one match, if anything. A match may be given more rounds.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let parts = [
            ("game", self.game == other.game),
            ("engines, limits or options", self.engines == other.engines),
            ("pairings", self.format == other.format),
            ("seed", self.seed == other.seed),
            ("openings", self.openings == other.openings),
            ("adjudication", self.adjudication == other.adjudication),
            ("statistics", self.sprt == other.sprt && self.groups_games == other.groups_games),
            // How far a game moves the values depends on how many there are.
            (
                "-spsa or its rounds",
                self.spsa == other.spsa && (self.spsa.is_empty() || self.rounds == other.rounds),
            ),
            ("details of moves", self.details == other.details),
        ];
        parts.into_iter().find(|(_, is_same)| !is_same).map(|(part, _)| part)
    }
}

impl GameName {
    pub fn of(description: &Description, is_from_file: bool) -> Self {
        Self { name: description.name.clone(), rules: is_from_file.then_some(description.identity) }
    }

    /// Workers know a built-in game by its name alone.
    pub fn of_start(start: &Position) -> Self {
        let description = start.description();
        let built_in = Catalogue::default().load(&description.name);
        Self::of(description, !built_in.is_ok_and(|it| it.description().identity == description.identity))
    }

    /// As [`Self::start`]. `kept` is a worker's game from a file, or else that of its last job.
    pub fn start_kept(&self, kept: &mut Option<Position>) -> Result<Position, RunError> {
        let is_meant = |start: &&Position| Self::of(start.description(), self.rules.is_some()) == *self;
        match kept.as_ref().filter(is_meant) {
            Some(start) => Ok(start.clone()),
            None => Ok(kept.insert(self.start(kept.as_ref())?).clone()),
        }
    }

    /// The game's start. The name comes from elsewhere, so it is never taken for a path: a definition is `own`.
    pub fn start(&self, own: Option<&Position>) -> Result<Position, RunError> {
        let Some(rules) = self.rules else {
            return Ok(Position::from(Catalogue::default().load(&self.name)?));
        };
        own.filter(|own| own.description().identity == rules).cloned().ok_or_else(|| {
            RunError::Refused(format!(
                "the game is {}: give its definition with -variant FILE, or in training with -g FILE",
                quoted(&self.name)
            ))
        })
    }
}

impl Opening {
    pub fn at(fen: String) -> Self {
        Self { fen: Some(fen), moves: Vec::new() }
    }

    /// The position before the moves.
    pub fn origin(&self, start: &Position) -> Result<Position, RunError> {
        Ok(start.set_up(self.fen.as_deref(), std::iter::empty())?)
    }

    pub fn end(&self, start: &Position) -> Result<Position, RunError> {
        Ok(start.set_up(self.fen.as_deref(), self.moves.iter().map(String::as_str))?)
    }
}
