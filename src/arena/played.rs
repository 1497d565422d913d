//! A finished game, as the journal keeps it.

use serde::{Deserialize, Serialize};

use super::plan::Opening;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FinishedGame {
    /// The engine of each side.
    pub engines: Vec<String>,
    /// One a side. The highest wins.
    pub scores: Vec<f64>,
    pub termination: Termination,
    /// How it ended, in words.
    pub reason: String,
    /// The first side that forfeited.
    pub culprit: Option<usize>,
    /// With more than two sides, where the others play on: each forfeit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<Foul>,
    /// In milliseconds since 1970.
    pub started: u64,
    pub ms: u64,
    pub opening: Opening,
    pub moves: Vec<Ply>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Foul {
    pub side: usize,
    pub termination: Termination,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Termination {
    Normal,
    Resignation,
    Adjudication,
    Time,
    IllegalMove,
    BadOutput,
    Crash,
    Hang,
}

/// A move with what its engine said of it, or a throw of the dice, which took no time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ply {
    #[serde(rename = "move")]
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cp: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mate: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ms: Option<u64>,
    /// The plan's details, as in `n=2041, sd=9`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub details: String,
}

impl FinishedGame {
    pub fn fouls(&self) -> impl Iterator<Item = Foul> {
        let only = self.culprit.filter(|_| self.forfeits.is_empty());
        let only = only.map(|side| Foul { side, termination: self.termination, reason: self.reason.clone() });
        self.forfeits.iter().cloned().chain(only)
    }

    /// One for each move from the opening's origin.
    pub fn comments(&self) -> impl Iterator<Item = Option<String>> {
        self.opening.moves.iter().map(|_| Some("book".into())).chain(self.moves.iter().map(Ply::comment))
    }

    /// As in `1-0`, `1/2-1/2` or `0-1-0`.
    pub fn result(&self) -> String {
        match self.scores[..] {
            [first, second] if first > second => "1-0".into(),
            [first, second] if first < second => "0-1".into(),
            [_, _] => "1/2-1/2".into(),
            _ => {
                let rounded = self.scores.iter().map(|score| ((score * 100.0).round() / 100.0).to_string());
                rounded.collect::<Vec<_>>().join("-")
            }
        }
    }
}

impl Ply {
    /// As fastchess writes it: `+0.31/12 0.102s`, or `-M4/9 0.010s` with the mate in plies.
    pub fn comment(&self) -> Option<String> {
        let time = self.ms? as f64 / 1000.0;
        let score = match (self.mate.map(i64::from), self.cp) {
            (Some(moves @ 1..), _) => Some(format!("+M{}", 2 * moves - 1)),
            (Some(moves), _) => Some(format!("-M{}", -2 * moves)),
            (None, cp) => cp.map(|cp| format!("{:+.2}", f64::from(cp) / 100.0)),
        };
        let search = score.map(|score| format!("{score}/{} ", self.depth.unwrap_or(0))).unwrap_or_default();
        let comma = if self.details.is_empty() { "" } else { ", " };
        Some(format!("{search}{time:.3}s{comma}{}", self.details))
    }
}
