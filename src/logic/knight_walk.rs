//! The knight's walk: the first seat places a knight, and then both move it, never to a visited cell.

use super::{
    FIRST, Grid, Held, Rules, Seat, Spot, State, Token, Turn, at_most_one, crowd_tokens, shared_piece,
};

const KNIGHT: usize = 0;
const VISITED: usize = 1;

pub struct KnightWalk(pub Grid);

impl Rules for KnightWalk {
    fn grid(&self) -> &Grid {
        &self.0
    }

    fn kinds(&self) -> &'static [(char, &'static str)] {
        &[('N', "knight"), ('X', "visited")]
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turns(&self, state: &State) -> Vec<Turn> {
        let cells =
            state.piece.map_or_else(|| self.0.cells().collect(), |from| self.0.knight_leaps(from).to_vec());
        cells
            .into_iter()
            .filter(|&to| !state.has(FIRST, to))
            .map(|to| Turn::single(state.piece, to))
            .collect()
    }

    fn move_pieces(&self, state: &mut State, turn: &Turn) {
        if let Some(left) = state.piece.replace(turn.end()) {
            state.add(FIRST, left);
        }
    }

    fn winner(&self, state: &State) -> (Seat, &'static str) {
        (state.turn.opponent(), "no-move")
    }

    fn tokens(&self, state: &State) -> Vec<Token> {
        crowd_tokens(state, FIRST, VISITED).chain(shared_piece(state, KNIGHT)).collect()
    }

    fn hands(&self, state: &State) -> Vec<Held> {
        state
            .piece
            .is_none()
            .then_some(Held { seat: state.turn, kind: KNIGHT, count: 1 })
            .into_iter()
            .collect()
    }

    fn reach(&self, kind: usize, from: Spot) -> Option<(Vec<Spot>, Vec<Spot>)> {
        (kind == KNIGHT).then(|| (self.0.knight_leaps(from).to_vec(), Vec::new()))
    }

    fn state(&self, tokens: &[Token], _: &[Held], turn: Seat) -> Result<State, String> {
        let mut visited: Vec<_> = tokens.iter().filter(|it| it.kind == VISITED).map(|it| it.cell).collect();
        visited.sort_unstable();
        visited.dedup();
        let piece = at_most_one(tokens, KNIGHT, "knight")?;
        visited.retain(|&cell| Some(cell) != piece);
        Ok(State { turn, piece, crowds: [visited, Vec::new()], ..State::default() })
    }

    fn is_mark(&self, kind: usize) -> bool {
        kind == VISITED
    }
}
