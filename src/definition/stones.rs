//! The keys of games in which stones are placed and flipped.

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub struct Stones {
    /// Whether a side never runs out of stones, and so has no hand.
    pub endless: bool,
    pub placed: Placing,
    /// A zone that must be filled first, whatever `placed` says.
    pub first: Option<String>,
    pub flips: Option<Flips>,
    /// Whether a full board ends the game.
    pub until_full: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Placing {
    #[default]
    Anywhere,
    /// Where it encloses a line of enemy stones.
    Enclosing,
    BesideOwn,
    /// Where it shares no edge with an enemy stone.
    Apart,
    /// On the lowest cell of a file, or on top of another.
    Falling,
    /// Where it stops when it is pushed in from any side.
    Pushed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flips {
    Enclosed,
    Neighbours,
    /// As `Neighbours`, but a new stone flips only if it has one of its own beside it.
    NeighboursIfJoined,
}
