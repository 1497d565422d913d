//! A game from the start to its end by the rules, and what was seen in it.

use std::collections::BTreeMap;

use anyboard_arena::Sides;
use anyboard_core::game::{Move, PlacedPiece, Status};
use anyboard_library::api::Position;
use anyboard_library::play::{Scoresheet, chance_of};
use anyboard_search::Line;
use serde::{Deserialize, Serialize};

/// The plies that share a mean of their legal moves.
pub const STRETCH: usize = 10;
/// A side leads with so many times the mean of its share and the runner-up's. Between two, that is about a pawn.
const LEAD: f64 = 1.2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Played {
    /// One a side.
    pub scores: Vec<f64>,
    /// The rules' word for it, or `move-limit`.
    pub ending: String,
    /// In protocol text, separated by spaces.
    pub moves: String,
    /// Without throws of the dice.
    pub plies: u32,
    /// For each stretch, its legal moves in all.
    pub choices: Vec<u32>,
    pub lead_changes: u32,
    /// By a kind's symbol: its moves, and its captures.
    pub deeds: BTreeMap<String, [u32; 2]>,
    /// The kind that made the last move.
    pub finisher: Option<String>,
    /// The cells whose pieces never moved.
    pub idle: Vec<String>,
}

/// Takes notes as the game goes.
pub struct Watcher {
    position: Position,
    played: Played,
    unmoved: Vec<PlacedPiece>,
    /// Those that were taken where they began.
    fallen: Vec<PlacedPiece>,
    leader: Option<usize>,
}

impl Watcher {
    pub fn new(start: &Position) -> Self {
        Self {
            position: start.clone(),
            played: Played::default(),
            unmoved: start.pieces(),
            fallen: Vec::new(),
            leader: None,
        }
    }

    /// Takes what the mover's search has found.
    pub fn note(&mut self, line: &Line, sides: &Sides) {
        let (mover, chance) = (sides.side(self.position.turn()), chance_of(line.score));
        let shares = match sides.count() {
            2 => (0..2).map(|side| if side == mover { chance } else { 1.0 - chance }).collect(),
            _ => sides.scores(&line.shares),
        };
        let leads = |side: &usize| {
            let runner_up = shares
                .iter()
                .enumerate()
                .filter(|(other, _)| other != side)
                .map(|(_, &it)| it)
                .fold(0.0, f64::max);
            shares[*side] * (2.0 - LEAD) >= LEAD * runner_up && shares[*side] > 0.0
        };
        if let Some(leader) = (0..shares.len()).find(leads) {
            self.played.lead_changes +=
                u32::from(self.leader.replace(leader).is_some_and(|last| last != leader));
        }
    }

    pub fn finish(self, sides: &Sides) -> Played {
        let board = &self.position.description().board;
        Played {
            scores: sides.scores(&self.position.scores_now()),
            ending: self.position.outcome().map_or_else(|| "move-limit".into(), |outcome| outcome.reason),
            idle: self
                .unmoved
                .iter()
                .chain(&self.fallen)
                .map(|piece| board.name(piece.cell).into())
                .collect(),
            ..self.played
        }
    }
}

impl Scoresheet for Watcher {
    fn position(&self) -> &Position {
        &self.position
    }

    fn write(&mut self, mv: Move) {
        let Self { position, played, .. } = self;
        played.moves.extend([if played.moves.is_empty() { "" } else { " " }, &position.text_of(mv)]);
        if position.status() == Status::Chance {
            return position.make(mv);
        }
        played.choices.resize(played.plies as usize / STRETCH + 1, 0);
        played.choices[played.plies as usize / STRETCH] += position.legal_moves().len() as u32;
        played.plies += 1;
        let (effect, pieces) = (position.make_seen(mv), position.pieces());
        let is_at = |piece: &PlacedPiece, it: &PlacedPiece| {
            (it.cell, it.seat, it.kind) == (piece.cell, piece.seat, piece.kind)
        };
        let gone = self.unmoved.extract_if(.., |piece| !pieces.iter().any(|it| is_at(piece, it)));
        let has_fallen = |piece: &PlacedPiece| {
            effect.taken.iter().any(|it| is_at(piece, it))
                && effect.lifted.is_none_or(|it| it.cell != piece.cell)
        };
        self.fallen.extend(gone.filter(has_fallen));
        played.finisher = effect.kind().map(|kind| position.description().kinds[kind].symbol.clone());
        if let Some(symbol) = &played.finisher {
            let [moves, captures] = played.deeds.entry(symbol.clone()).or_default();
            (*moves, *captures) = (*moves + 1, *captures + u32::from(!effect.taken.is_empty()));
        }
    }
}

impl Played {
    /// No one side has the best score.
    pub fn is_draw(&self) -> bool {
        let best = self.scores.iter().copied().fold(f64::MIN, f64::max);
        self.scores.iter().filter(|&&score| score >= best).count() > 1
    }
}
