//! Knight and camel: White leaps once as a camel, then Black twice as a knight, who wants the far corner.

use super::grid::{Leaps, leaper};
use super::{FIRST, Grid, Held, Rules, SECOND, Seat, Spot, State, Token, Turn, lone_piece, shared_piece};

pub struct KnightCamel(pub Grid);

impl KnightCamel {
    pub fn goal(&self) -> Spot {
        self.0.cells().end - 1
    }

    pub fn camel_leaps(&self, from: Spot) -> Leaps {
        self.0.leaps(from, &leaper(1, 3))
    }
}

impl Rules for KnightCamel {
    fn grid(&self) -> &Grid {
        &self.0
    }

    fn kinds(&self) -> &'static [(char, &'static str)] {
        &[('L', "camel"), ('N', "knight")]
    }

    fn zones(&self) -> Vec<(&'static str, Vec<Spot>)> {
        vec![("goal", vec![self.goal()])]
    }

    fn start(&self) -> State {
        State::with_piece(0, FIRST)
    }

    fn turns(&self, state: &State) -> Vec<Turn> {
        let Some(from) = state.piece.filter(|&cell| cell != self.goal()) else { return Vec::new() };
        if state.turn == FIRST {
            return self.camel_leaps(from).iter().map(|&to| Turn::single(Some(from), to)).collect();
        }
        let mut turns = Vec::new();
        for stop in self.0.knight_leaps(from) {
            let first = Turn::single(Some(from), stop);
            if stop == self.goal() {
                turns.push(first);
            } else {
                turns.extend(self.0.knight_leaps(stop).iter().map(|&to| first.and(Some(stop), to)));
            }
        }
        turns
    }

    fn move_pieces(&self, state: &mut State, turn: &Turn) {
        state.piece = Some(turn.end());
    }

    fn winner(&self, state: &State) -> (Seat, &'static str) {
        if state.piece == Some(self.goal()) { (SECOND, "corner") } else { (state.turn.opponent(), "no-move") }
    }

    fn winner_of_endless_play(&self) -> Option<Seat> {
        Some(FIRST)
    }

    fn tokens(&self, state: &State) -> Vec<Token> {
        shared_piece(state, self.moving_kind(state))
    }

    fn reach(&self, kind: usize, from: Spot) -> Option<(Vec<Spot>, Vec<Spot>)> {
        Some((
            if kind == 0 { self.camel_leaps(from) } else { self.0.knight_leaps(from) }.to_vec(),
            Vec::new(),
        ))
    }

    fn state(&self, tokens: &[Token], _: &[Held], turn: Seat) -> Result<State, String> {
        lone_piece(tokens, turn)
    }

    fn moving_kind(&self, state: &State) -> usize {
        state.turn.index()
    }
}
