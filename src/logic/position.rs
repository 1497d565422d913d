//! A logic game as a game like any other.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use anyboard_core::board::{Board, Cell};
use anyboard_core::error::Error;
use anyboard_core::game::{
    Description, Diagram, Ending, Game, Held, KindInfo, Move, Note, PlacedPiece, Play, Seat, SeatInfo, Stage,
    Status,
};

use super::{CatsMouse, FIRST, MOST_CATS, Puzzle, Rules, SECOND, Size, Spot, State, Token, Turn, text};

/// Files have one letter each.
const LONGEST_SIDE: u64 = 26;
/// By the number of cats, the most cells on which the engine solves their game within a second or two.
const MOST_CELLS_FOR_CATS: [usize; MOST_CATS + 1] = [usize::MAX, usize::MAX, 256, 64];
const REPETITIONS: usize = 3;

struct Shared {
    description: Description,
    puzzle: Puzzle,
    rules: Arc<dyn Rules>,
    /// Whatever the engine works out once for the game, by the number of cats.
    solutions: [OnceLock<Box<dyn Any + Send + Sync>>; MOST_CATS + 1],
}

struct Ply {
    state: State,
    round: u32,
    /// A [`Move`] is a place in this list, counted from 1.
    turns: Vec<Turn>,
}

#[derive(Clone)]
pub struct Position {
    shared: Arc<Shared>,
    now: Arc<Ply>,
    history: Vec<Arc<Ply>>,
}

impl Position {
    pub fn start(puzzle: Puzzle, size: &Size) -> Result<Self, Error> {
        let name = puzzle.name_with(size);
        if matches!(*size, Size::Rectangle { files, ranks } if files.max(ranks) > LONGEST_SIDE) {
            return Err(Error::Limit(format!(
                "{name} is too large to play on: a side has at most {LONGEST_SIDE} cells, but `solve` takes any"
            )));
        }
        let rules = puzzle.rules(size);
        let seat = |(letter, name, facing): (char, &str, f64)| SeatInfo {
            letter,
            name: name.into(),
            facing,
            team: None,
        };
        let [first, second] = rules.seat_names();
        let kind = |&(letter, name): &(char, &str)| KindInfo { symbol: letter.into(), name: name.into() };
        let description = Description {
            identity: Description::identity_of(&name),
            name,
            summary: puzzle.summary().into(),
            rules: puzzle.rules_text(),
            start: text::fen(&*rules, &rules.start(), 1),
            setups: Vec::new(),
            look: String::new(),
            is_orthodox: false,
            is_shuffled: false,
            records: anyboard_core::game::RecordHabits::default(),
            board: Board::new(size.shape()),
            seats: [('w', first, 90.0), ('b', second, 270.0)].map(seat).into(),
            armies: 2,
            kinds: rules.kinds().iter().map(kind).collect(),
            held: rules.hands(&rules.start()).iter().map(|held| (held.seat, held.kind)).collect(),
            zones: rules.zones().into_iter().map(|(name, spots)| (name.into(), cells(spots))).collect(),
        };
        let state = rules.start();
        Self::new(Arc::new(Shared { description, puzzle, rules, solutions: Default::default() }), state, 1)
    }

    fn new(shared: Arc<Shared>, state: State, round: u32) -> Result<Self, Error> {
        let cats = Self::cats(shared.puzzle, &state);
        if shared.rules.grid().size() > MOST_CELLS_FOR_CATS[cats] {
            return Err(Error::Limit(format!(
                "{cats} cats play on at most {} cells, but `solve` takes more",
                MOST_CELLS_FOR_CATS[cats]
            )));
        }
        let now = Arc::new(Ply { turns: shared.rules.turns(&state), state, round });
        Ok(Self { shared, now, history: Vec::new() })
    }

    fn cats(puzzle: Puzzle, state: &State) -> usize {
        if puzzle == Puzzle::CatsMouse { CatsMouse::count_cats(state) } else { 0 }
    }

    pub fn puzzle(&self) -> Puzzle {
        self.shared.puzzle
    }

    pub fn rules(&self) -> &Arc<dyn Rules> {
        &self.shared.rules
    }

    pub fn state(&self) -> &State {
        &self.now.state
    }

    /// A place for what holds in all positions that follow from this one.
    pub fn solution(&self) -> &OnceLock<Box<dyn Any + Send + Sync>> {
        &self.shared.solutions[Self::cats(self.puzzle(), self.state())]
    }

    /// The move that stands for a turn by its place in [`Rules::turns`].
    pub fn move_at(index: usize) -> Move {
        Move(index as u32 + 1)
    }

    fn turn_of(&self, mv: Move) -> &Turn {
        &self.now.turns[mv.0 as usize - 1]
    }
}

fn cells(spots: Vec<Spot>) -> Vec<Cell> {
    spots.into_iter().map(|spot| Cell::new(spot as usize)).collect()
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.description().name, self.fen())
    }
}

impl Play for Position {
    fn description(&self) -> &Description {
        &self.shared.description
    }

    fn turn(&self) -> Seat {
        self.state().turn
    }

    fn key(&self) -> u64 {
        Description::identity_of(&text::fen(&**self.rules(), self.state(), 1))
    }

    fn generate(&self, stage: Stage, moves: &mut Vec<Move>) {
        if stage != Stage::Noisy {
            moves.extend((0..self.now.turns.len()).map(Self::move_at));
        }
    }

    fn count_moves(&self) -> u64 {
        self.now.turns.len() as u64
    }

    fn is_legal(&self, mv: Move) -> bool {
        (1..=self.now.turns.len()).contains(&(mv.0 as usize))
    }

    fn make(&mut self, mv: Move) {
        let state = self.rules().after(self.state(), self.turn_of(mv));
        let round = self.now.round + self.turn().index() as u32;
        let next = Arc::new(Ply { turns: self.rules().turns(&state), state, round });
        self.history.push(std::mem::replace(&mut self.now, next));
    }

    fn unmake(&mut self) {
        if let Some(earlier) = self.history.pop() {
            self.now = earlier;
        }
    }
}

impl Game for Position {
    fn plies(&self) -> usize {
        self.history.len()
    }

    fn player(&self) -> Seat {
        self.turn()
    }

    fn status(&self) -> Status {
        let (winner, ending) = if self.now.turns.is_empty() {
            let (winner, reason) = self.rules().winner(self.state());
            (Some(winner), Ending::Rule(reason))
        } else if 1 + self.history.iter().filter(|ply| ply.state == self.now.state).count() >= REPETITIONS {
            (self.rules().winner_of_endless_play(), Ending::Repetition)
        } else {
            return Status::Turn(self.turn());
        };
        let score = |seat| winner.map_or(0.5, |winner| f64::from(winner == seat));
        Status::Over { scores: vec![score(FIRST), score(SECOND)], ending }
    }

    fn pieces(&self) -> Vec<PlacedPiece> {
        let piece = |token: Token| PlacedPiece {
            is_active: !self.rules().is_mark(token.kind),
            ..PlacedPiece::new(Cell::new(token.cell as usize), token.seat, token.kind)
        };
        self.rules().tokens(self.state()).into_iter().map(piece).collect()
    }

    fn fen(&self) -> String {
        text::fen(&**self.rules(), self.state(), self.now.round)
    }

    fn with_fen(&self, fen: &str) -> Result<Self, Error> {
        let (state, round) = text::read_fen(&**self.rules(), fen)?;
        Self::new(self.shared.clone(), state, round)
    }

    fn move_text(&self, mv: Move) -> String {
        text::turn_text(&**self.rules(), self.state(), self.turn_of(mv))
    }

    fn san(&self, mv: Move) -> String {
        self.rules().san(self.state(), self.turn_of(mv))
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        text::read_turn(&**self.rules(), self.state(), &self.now.turns, text).map(Self::move_at)
    }

    fn hands(&self) -> Vec<Held> {
        self.rules().hands(self.state())
    }

    fn notes(&self) -> Vec<Note> {
        self.state()
            .has_head_start
            .then(|| Note { name: "mouse-steps", text: "2".into() })
            .into_iter()
            .collect()
    }

    fn diagram(&self, kind: usize) -> Option<Diagram> {
        let (rules, board) = (self.rules(), &self.description().board);
        let from =
            board.cells().min_by(|&a, &b| board.offset(a).length().total_cmp(&board.offset(b).length()))?;
        let (quiet, captures) = rules.reach(kind, from.index() as Spot)?;
        Some(Diagram { from, quiet: cells(quiet), captures: cells(captures) })
    }

    fn arranged(&self, pieces: &[PlacedPiece], hands: &[Held], turn: Seat) -> Result<Self, Error> {
        let token = |piece: &PlacedPiece| Token {
            cell: piece.cell.index() as Spot,
            seat: piece.seat,
            kind: piece.kind,
        };
        let tokens: Vec<_> = pieces.iter().map(token).collect();
        Self::new(self.shared.clone(), self.rules().state(&tokens, hands, turn).map_err(Error::Fen)?, 1)
    }
}
