//! Dawson's chess: two rows of pawns on three ranks, with compulsory capture.

use super::{FIRST, Grid, Held, Rules, SECOND, Seat, Spot, State, Token, Turn, crowd_tokens, file_name};

/// An advance between two neighbours is followed by the most captures.
const LONGEST_EXCHANGE: usize = 4;

pub struct Dawson {
    pub grid: Grid,
    /// Whether who has no move wins.
    pub is_misere: bool,
}

/// Neighbouring files on which neither pawn has moved.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub first_file: u32,
    pub files: u32,
}

impl Dawson {
    /// The moves one rank ahead and some files aside, to cells that are empty or else hold a seat's pawn.
    fn pawn_moves(&self, state: &State, sideways: &[i64], occupant: Option<Seat>) -> Vec<Turn> {
        let mut board = vec![None; self.grid.size()];
        for seat in [FIRST, SECOND] {
            for &cell in state.crowd(seat) {
                board[cell as usize] = Some(seat);
            }
        }
        let ahead = if state.turn == FIRST { 1 } else { -1 };
        let mut turns = Vec::new();
        for &from in state.crowd(state.turn) {
            for &right in sideways {
                if let Some(to) =
                    self.grid.shifted(from, (right, ahead)).filter(|&to| board[to as usize] == occupant)
                {
                    turns.push(Turn::single(Some(from), to));
                }
            }
        }
        turns
    }

    pub fn captures(&self, state: &State) -> Vec<Turn> {
        self.pawn_moves(state, &[-1, 1], Some(state.turn.opponent()))
    }

    /// The rows of a position without captures. Its other files must be empty or blocked.
    pub fn rows(&self, state: &State) -> Result<Vec<Row>, String> {
        let files = self.grid.sides().0;
        // For each file and seat, a bit for each rank that has a pawn.
        let mut pawns = vec![[0_u8; 2]; files as usize];
        for seat in [FIRST, SECOND] {
            for cell in state.crowd(seat) {
                pawns[(cell % files) as usize][seat.index()] |= 1 << (cell / files);
            }
        }
        let mut rows: Vec<Row> = Vec::new();
        for (file, pawns) in (0..).zip(pawns) {
            match (pawns, rows.last_mut()) {
                ([0b001, 0b100], Some(row)) if row.first_file + row.files == file => row.files += 1,
                ([0b001, 0b100], _) => rows.push(Row { first_file: file, files: 1 }),
                ([0, 0] | [0b001, 0b010] | [0b010, 0b100], _) => {}
                _ => {
                    return Err(format!(
                        "no game leaves the pawns of file {} so",
                        file_name(u64::from(file))
                    ));
                }
            }
        }
        Ok(rows)
    }

    /// Checks that the captures that are due end in rows, as they do in every game.
    fn check_exchange(&self, state: &State, captures_left: usize) -> Result<(), String> {
        let captures = self.captures(state);
        if captures.is_empty() {
            return self.rows(state).map(drop);
        }
        let left =
            captures_left.checked_sub(1).ok_or("more captures are due than one advance brings about")?;
        captures.iter().try_for_each(|turn| self.check_exchange(&self.after(state, turn), left))
    }
}

impl Rules for Dawson {
    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn kinds(&self) -> &'static [(char, &'static str)] {
        &[('P', "pawn")]
    }

    fn start(&self) -> State {
        let files = self.grid.sides().0;
        State { crowds: [(0..files).collect(), (2 * files..3 * files).collect()], ..State::default() }
    }

    fn turns(&self, state: &State) -> Vec<Turn> {
        let captures = self.captures(state);
        if captures.is_empty() { self.pawn_moves(state, &[0], None) } else { captures }
    }

    fn move_pieces(&self, state: &mut State, turn: &Turn) {
        turn.0[0].from.into_iter().for_each(|from| state.remove(state.turn, from));
        state.remove(state.turn.opponent(), turn.end());
        state.add(state.turn, turn.end());
    }

    fn winner(&self, state: &State) -> (Seat, &'static str) {
        (if self.is_misere { state.turn } else { state.turn.opponent() }, "no-move")
    }

    fn tokens(&self, state: &State) -> Vec<Token> {
        crowd_tokens(state, FIRST, 0).chain(crowd_tokens(state, SECOND, 0)).collect()
    }

    fn reach(&self, _: usize, from: Spot) -> Option<(Vec<Spot>, Vec<Spot>)> {
        Some((self.grid.leaps(from, &[(0, 1)]).to_vec(), self.grid.leaps(from, &[(-1, 1), (1, 1)]).to_vec()))
    }

    fn state(&self, tokens: &[Token], _: &[Held], turn: Seat) -> Result<State, String> {
        let mut state = State { turn, ..State::default() };
        for token in tokens {
            if state.has(FIRST, token.cell) || state.has(SECOND, token.cell) {
                return Err(format!("two pawns stand on {}", self.grid.cell_name(token.cell)));
            }
            state.add(token.seat, token.cell);
        }
        self.check_exchange(&state, LONGEST_EXCHANGE)?;
        Ok(state)
    }

    fn san(&self, state: &State, turn: &Turn) -> String {
        let (from, to) = (turn.0[0].from.unwrap_or_default(), self.grid.cell_name(turn.end()));
        if state.has(state.turn.opponent(), turn.end()) {
            format!("{}x{to}", file_name(u64::from(from % self.grid.sides().0)))
        } else {
            to
        }
    }
}
