//! Piece to the corner: both seats move one piece, and every step must gain ground.

use anyboard_core::board::{Along, Cell, Point, TOLERANCE};
use anyboard_core::sort::sort_by_key;

use super::{FIRST, Grid, Held, Rules, Seat, Spot, State, Token, Turn, lone_piece, shared_piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Queen,
    Rook,
    King,
    Knight,
}

pub struct Corner {
    grid: Grid,
    pub piece: Piece,
    pub goal: Spot,
    /// The direction in which ground is gained.
    forward: Point,
}

impl Corner {
    pub fn new(grid: Grid, piece: Piece) -> Self {
        let up_and_right = Point::new(1.0, 1.0);
        let (goal, forward) = match &grid {
            Grid::Rectangle { .. } => (grid.cells().end - 1, up_and_right),
            Grid::Shaped(board) => {
                // The corners lie farthest out. On rings, they are the ends of the diameters.
                let merit = |&cell: &Cell| {
                    let (offset, lines) = (board.offset(cell), board.lines(cell, Along::Orthogonal).len());
                    (level(offset, offset), lines, level(offset, up_and_right))
                };
                let goal = board.cells().max_by_key(merit).unwrap_or_default();
                (goal.index() as Spot, board.offset(goal))
            }
        };
        Self { grid, piece, goal, forward }
    }

    pub fn destinations(&self, from: Spot) -> Vec<Spot> {
        let (families, reach): (&[Along], _) = match self.piece {
            _ if from == self.goal => (&[], 0),
            Piece::Queen => (&[Along::Orthogonal, Along::Diagonal], usize::MAX),
            Piece::Rook => (&[Along::Orthogonal], usize::MAX),
            Piece::King => (&[Along::Orthogonal, Along::Corner], 1),
            Piece::Knight => (&[Along::Knight], 1),
        };
        let mut cells = Vec::new();
        for line in families.iter().flat_map(|&along| self.grid.lines(from, along, reach)) {
            let mut last = from;
            let gains_ground = |&to: &Spot| {
                let step = self.grid.centre(to) - self.grid.centre(std::mem::replace(&mut last, to));
                step.dot(self.forward) > TOLERANCE
            };
            cells.extend(line.into_iter().take_while(gains_ground));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

/// How far a point lies in a direction, as a whole number that rounding errors leave alone.
fn level(point: Point, direction: Point) -> i64 {
    (point.dot(direction) * 1024.0).round() as i64
}

impl Rules for Corner {
    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn kinds(&self) -> &'static [(char, &'static str)] {
        match self.piece {
            Piece::Queen => &[('Q', "queen")],
            Piece::Rook => &[('R', "rook")],
            Piece::King => &[('K', "king")],
            Piece::Knight => &[('N', "knight")],
        }
    }

    fn zones(&self) -> Vec<(&'static str, Vec<Spot>)> {
        vec![("goal", vec![self.goal])]
    }

    /// The second cell from the back, since from the first a queen would win at once.
    fn start(&self) -> State {
        let mut cells: Vec<_> = match self.grid {
            Grid::Rectangle { .. } => self.grid.cells().take(2).collect(),
            Grid::Shaped(_) => self.grid.cells().collect(),
        };
        sort_by_key(&mut cells, |&cell| level(self.grid.centre(cell), self.forward));
        State::with_piece(cells.get(1).copied().unwrap_or_default(), FIRST)
    }

    fn turns(&self, state: &State) -> Vec<Turn> {
        let cells = state.piece.into_iter().flat_map(|from| self.destinations(from));
        cells.map(|to| Turn::single(state.piece, to)).collect()
    }

    fn move_pieces(&self, state: &mut State, turn: &Turn) {
        state.piece = Some(turn.end());
    }

    fn winner(&self, state: &State) -> (Seat, &'static str) {
        (state.turn.opponent(), if state.piece == Some(self.goal) { "corner" } else { "no-move" })
    }

    fn tokens(&self, state: &State) -> Vec<Token> {
        shared_piece(state, 0)
    }

    fn reach(&self, _: usize, from: Spot) -> Option<(Vec<Spot>, Vec<Spot>)> {
        Some((self.destinations(from), Vec::new()))
    }

    fn state(&self, tokens: &[Token], _: &[Held], turn: Seat) -> Result<State, String> {
        lone_piece(tokens, turn)
    }
}
