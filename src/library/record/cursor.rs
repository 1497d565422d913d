//! A walk through a game and its variations.

use anyboard_core::error::Error;
use anyboard_core::game::{Claim, MAX_GAME_PLIES, Move, Seat};

use super::pgn4;
use crate::api::Position;

pub const MAX_NESTING: usize = 1000;
pub const NULL_MOVE: &str = "--";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Move(Move),
    /// What a record may hold though the rules have no such move: a null move, or a dead king's step in PGN4.
    Act(Box<str>),
}

impl Step {
    pub fn claim(&self) -> Option<Claim> {
        if let Self::Move(mv) = self { Claim::of(*mv) } else { None }
    }
}

/// Where a step stands in the numbering.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub number: u32,
    pub seat: Seat,
    pub opens_round: bool,
}

impl Turn {
    /// `12.` or `12...`
    pub fn label(self) -> String {
        format!("{}{}", self.number, if self.opens_round || self.seat.index() == 0 { "." } else { "..." })
    }
}

struct Done {
    step: Step,
    previous: Option<Turn>,
    /// An act can only be taken back by going back to this.
    before: Option<Position>,
}

pub struct Cursor {
    position: Position,
    first_number: u32,
    last: Option<Turn>,
    /// The steps that may still have to be taken back.
    done: Vec<Done>,
    /// For each open variation, the length of `done` at its start, and the step that it replaces.
    branches: Vec<(usize, Step)>,
    plies: usize,
}

impl Cursor {
    pub fn new(start: &Position) -> Self {
        // The count of rounds follows that of quiet plies, wherever a game's other fields put the two.
        let fen = start.fen();
        let numbers: Vec<_> = fen.split(' ').map(|field| field.parse::<u32>().ok()).collect();
        let number =
            numbers.windows(2).rev().find_map(|pair| pair[0].and(pair[1])).filter(|&number| number > 0);
        Self { first_number: number.unwrap_or(1), ..Self::unnumbered(start) }
    }

    /// Counts from 1 whatever the position says, which is quicker.
    pub fn unnumbered(start: &Position) -> Self {
        Self {
            position: start.clone(),
            first_number: 1,
            last: None,
            done: vec![],
            branches: vec![],
            plies: 0,
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn into_position(self) -> Position {
        self.position
    }

    pub fn depth(&self) -> usize {
        self.branches.len()
    }

    /// The turn of the next move.
    pub fn turn(&self) -> Turn {
        self.turn_of(self.position.turn())
    }

    fn turn_of(&self, seat: Seat) -> Turn {
        let Some(last) = self.last else {
            return Turn { number: self.first_number, seat, opens_round: seat.index() == 0 };
        };
        let opens_round = seat.index() < last.seat.index();
        Turn { number: last.number.saturating_add(opens_round.into()), seat, opens_round }
    }

    /// Whether a step is a claim that leaves the seat to move its turn.
    pub fn is_out_of_turn(&self, step: &Step) -> bool {
        step.claim().is_some_and(|it| !matches!(it, Claim::Forfeit(seat, _) if seat == self.position.turn()))
    }

    /// Takes a step. A move must be legal.
    pub fn take(&mut self, step: Step) -> Result<Turn, Error> {
        if self.plies >= MAX_GAME_PLIES {
            return Err(Error::Limit(format!("a game may have at most {MAX_GAME_PLIES} plies")));
        }
        let (mut turn, mut before, is_out_of_turn) = (self.turn(), None, self.is_out_of_turn(&step));
        match &step {
            Step::Move(mv) => self.position.make(*mv),
            Step::Act(text) => {
                let (after, seat) = act(&self.position, text)?;
                turn = seat.map_or(Turn { opens_round: false, ..self.last.unwrap_or(turn) }, |seat| {
                    self.turn_of(seat)
                });
                before = Some(std::mem::replace(&mut self.position, after));
            }
        }
        if self.branches.is_empty() {
            self.done.clear();
        }
        self.done.push(Done { step, previous: self.last, before });
        self.last = if is_out_of_turn { self.last } else { Some(turn) };
        self.plies += 1;
        Ok(turn)
    }

    /// Takes a step of a record, which has been checked.
    pub fn replay(&mut self, step: &Step) -> Turn {
        self.take(step.clone()).expect("a record holds only steps that could be taken")
    }

    /// Begins a variation.
    pub fn open(&mut self) -> Result<(), Error> {
        if self.depth() >= MAX_NESTING {
            return Err(Error::Limit(format!("variations are nested more than {MAX_NESTING} deep")));
        }
        let step =
            self.take_back().ok_or_else(|| Error::Record("a variation begins before any move".into()))?;
        self.branches.push((self.done.len(), step));
        Ok(())
    }

    /// Ends a variation, and goes back to where it began.
    pub fn close(&mut self) -> Result<(), Error> {
        if self.branches.is_empty() {
            return Err(Error::Record("')' closes no variation".into()));
        }
        while self.take_back().is_some() {}
        self.branches.pop().map_or(Ok(()), |(_, step)| self.take(step).map(drop))
    }

    /// Goes no further back than the start of the current line.
    fn take_back(&mut self) -> Option<Step> {
        let start = self.branches.last().map_or(0, |(start, _)| *start);
        let done = (self.done.len() > start).then(|| self.done.pop())??;
        match done.before {
            Some(before) => self.position = before,
            None => self.position.unmake(),
        }
        (self.last, self.plies) = (done.previous, self.plies - 1);
        Some(done.step)
    }
}

/// The position after an act, and the seat that made it, if it takes a turn.
fn act(position: &Position, text: &str) -> Result<(Position, Option<Seat>), Error> {
    if text != NULL_MOVE {
        return pgn4::act(position, text).ok_or_else(|| Error::Move("it is no move of this game".into()));
    }
    let after =
        position.after_null_move().ok_or_else(|| Error::Move("a null move cannot be made here".into()))?;
    Ok((after, Some(position.turn())))
}
