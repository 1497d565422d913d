//! A game in progress, as its players are told it.

use anyboard_core::game::{Claim, Move};
use anyboard_library::api::Position;
use engine_proto::uci::{self, Command, Go};

use crate::clock::Clock;

pub struct Table {
    pub position: Position,
    /// One a seat.
    pub clocks: Vec<Clock>,
    /// The `position` command, which grows with the game: printing all of it for each move would be slow.
    pub(super) story: String,
}

impl Table {
    pub fn new(origin: Position, clocks: Vec<Clock>) -> Self {
        Self { story: story_from(&origin), position: origin, clocks }
    }

    /// Makes a legal move, and gives its text.
    pub fn make(&mut self, mv: Move) -> String {
        let text = self.position.text_of(mv);
        self.position.make(mv);
        if Claim::of(mv).is_some() {
            // Engines need not know such a move, and no earlier position can recur.
            self.story = story_from(&self.position);
            return text;
        }
        self.story += if self.story.contains(" moves ") { " " } else { " moves " };
        self.story += &text;
        text
    }

    /// The mover's.
    pub fn clock(&self) -> &Clock {
        &self.clocks[self.position.player().index()]
    }

    pub fn go(&self) -> Go {
        let (own, seats) = (self.clock(), &self.position.description().seats);
        let mut go = Go::default();
        (go.depth, go.nodes, go.move_time) = (own.pace.depth, own.pace.nodes, own.pace.move_time);
        (go.moves_to_go, go.byoyomi) = (own.moves_to_go(), own.pace.byoyomi);
        for (index, clock) in self.clocks.iter().enumerate().filter(|_| own.left().is_some()) {
            let Some(left) = clock.left() else { continue };
            let mut told = uci::Clock::new(seats[index].letter);
            // Some engines take no time for no limit.
            told.time = Some(left.max(1) as i64);
            told.increment = Some(clock.increment() as i64).filter(|&increment| increment > 0);
            go.clocks.push(told);
        }
        go
    }
}

fn story_from(origin: &Position) -> String {
    let fen = Some(origin.fen()).filter(|fen| *fen != origin.description().start);
    Command::Position { fen, moves: Vec::new() }.to_string()
}
