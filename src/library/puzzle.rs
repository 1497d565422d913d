//! Positions in which one line wins, and no other move does at any of its steps.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyboard_core::game::{Move, Status};
use anyboard_search::{Limits, Line, Score};
use serde_json::{Value, json};

use crate::api::{Analyser, Position};
use crate::play::{brief_limits, mix, outlook, varied_game};
use crate::record::{Record, Step, Stop};

/// The search that checks each move of a solution.
pub const DEFAULT_NODES: u64 = 400_000;
/// Weak play leaves more to punish.
const SELF_PLAY_NODES: u64 = 400;
/// A position is tried with so many times fewer nodes first, and most fail one of those tries.
const SIEVES: [u64; 3] = [96, 16, 1];
const LEAST_NODES: u64 = 1000;
/// The best move's outlook is at least this, which is about three pawns, and the next one's at most that.
const WINNING: f64 = 0.75;
const NOT_WINNING: f64 = 0.56;
/// The shorter searches pass what misses those by so much.
const DOUBT: f64 = 0.04;
/// Where a position has thousands of moves, a search may see too little to be believed.
const LEAST_DEPTH: u32 = 4;
const MOST_PLIES: usize = 13;
/// After so many games of self-play in a row without a puzzle, a game is taken to have none.
pub const MOST_BARREN_GAMES: u64 = 200;

pub struct Puzzle {
    /// It has no history, as whoever gets its text has none.
    pub start: Position,
    /// From the solver's first move to its last, with the replies.
    pub moves: Vec<Move>,
    /// In how many moves it wins the game, if it does.
    pub mate: Option<u32>,
    /// The record that it is from, and the place in that.
    pub source: Option<String>,
}

pub struct Finder<'a> {
    pub analyser: &'a mut Analyser,
    pub nodes: u64,
    pub stop: &'a AtomicBool,
}

impl Finder<'_> {
    /// Up to `most` of the puzzles along a record's main line. None is part of the solution of another.
    pub fn in_record(&mut self, record: &Record, most: usize) -> Vec<Puzzle> {
        let (mut puzzles, mut unplayed) = (Vec::<Puzzle>::new(), Vec::new());
        self.analyser.clear();
        let _done = record.walk(|Stop { position, turn, step }| {
            // A chance that both sides overlook may stand for many moves.
            let is_new = |puzzle: &Puzzle| puzzles.last().is_none_or(|last| last.moves[0] != puzzle.moves[0]);
            if unplayed.is_empty()
                && let Some(puzzle) = self.at(position).filter(|it| is_new(it) && !self.stop.load(Relaxed))
            {
                let place = format!("game {}, move {}", record.origin.number, turn.number);
                let source = Some(if record.origin.is_position {
                    format!("line {}", record.origin.line)
                } else {
                    place
                });
                unplayed = puzzle.moves.iter().rev().copied().map(Step::Move).collect();
                puzzles.push(Puzzle { source: source.filter(|_| record.origin.number > 0), ..puzzle });
            }
            if unplayed.pop().as_ref() != step {
                unplayed.clear();
            }
            if puzzles.len() < most && !self.stop.load(Relaxed) { Ok(()) } else { Err(()) }
        });
        puzzles
    }

    /// The same for a game of self-play.
    pub fn in_self_play(&mut self, start: &Position, seed: u64, most: usize) -> Vec<Puzzle> {
        let record = varied_game(start, self.analyser, SELF_PLAY_NODES, seed, self.stop);
        self.in_record(&record, most)
    }

    pub fn first_in_self_play(&mut self, start: &Position, seed: u64) -> Option<Puzzle> {
        let stop = self.stop;
        let games = (0..MOST_BARREN_GAMES).take_while(|_| !stop.load(Relaxed));
        games.into_iter().find_map(|game| self.in_self_play(start, mix(seed, game), 1).pop())
    }

    fn at(&mut self, seen: &Position) -> Option<Puzzle> {
        let start = seen.with_fen(&seen.fen()).ok().filter(|it| matches!(it.status(), Status::Turn(_)))?;
        SIEVES.into_iter().try_fold(None, |_, sieve| self.sift(seen, start.clone(), sieve).map(Some))?
    }

    fn sift(&mut self, seen: &Position, start: Position, sieve: u64) -> Option<Puzzle> {
        let first = self.only_win(&start, sieve)?;
        let key = *first.moves.first().filter(|&&mv| seen.is_legal(mv) && !seen.is_recapture(mv))?;
        let (moves, end) = self.follow(&start, key, sieve);
        let solver = start.description().team(start.turn());
        let mut position = start.clone();
        let own_moves =
            moves.iter().filter(|&&mv| (solver.has(position.turn()), position.make(mv)).0).count();
        let is_won = end.places().is_some_and(|places| places[start.turn().index()] == 1);
        // A mate must be seen through, and merely taking what is left hanging is no puzzle. But in a solved game, to
        // find the one winning move is the whole point.
        let is_worthy = is_won
            || start.is_solved()
            || matches!(first.score, Score::Centipawns(_))
                && (own_moves > 1 || start.clone().make_seen(key).is_quiet());
        is_worthy.then(|| Puzzle { mate: is_won.then_some(own_moves as u32), start, moves, source: None })
    }

    /// The line for as long as the solver has one move that wins, and where it ends.
    fn follow(&mut self, start: &Position, key: Move, sieve: u64) -> (Vec<Move>, Position) {
        let solver = start.description().team(start.turn());
        let (mut position, mut moves, mut next) = (start.clone(), Vec::new(), Some(key));
        let mut solved = (Vec::new(), start.clone());
        while let Some(mv) = next.filter(|_| moves.len() < MOST_PLIES) {
            let is_choice = solver.has(position.turn()) && position.legal_moves().len() > 1;
            position.make(mv);
            moves.push(mv);
            if is_choice || position.outcome().is_some() {
                solved = (moves.clone(), position.clone());
            }
            next = match (position.status(), &position.legal_moves()[..]) {
                (Status::Turn(_), &[only]) => Some(only),
                (Status::Turn(seat), _) if solver.has(seat) => {
                    self.only_win(&position, sieve).and_then(|line| line.moves.first().copied())
                }
                (Status::Turn(_), _) => {
                    let limits = brief_limits(self.nodes.div_ceil(4 * sieve));
                    self.analyser.analyse_until(&position, &limits, self.stop).best_move()
                }
                _ => None,
            };
        }
        solved
    }

    /// The best line, if it wins and no other move does.
    fn only_win(&mut self, position: &Position, sieve: u64) -> Option<Line> {
        let doubt = if sieve > 1 { DOUBT } else { 0.0 };
        // Each has a search of its own, or a mate would leave the rest too little.
        let mut search = |moves, sieve| {
            let limits =
                Limits { moves, ..brief_limits(self.nodes.div_ceil(sieve).max(self.nodes.min(LEAST_NODES))) };
            self.analyser.analyse_until(position, &limits, self.stop).lines.swap_remove(0)
        };
        let best =
            Some(search(Vec::new(), 2 * sieve)).filter(|line| outlook(position, line) >= WINNING - doubt)?;
        if sieve == 1 && best.depth < LEAST_DEPTH && matches!(best.score, Score::Centipawns(_)) {
            return None;
        }
        let mut others = position.legal_moves();
        others.retain(|mv| Some(mv) != best.moves.first());
        (!others.is_empty() && outlook(position, &search(others, sieve)) <= NOT_WINNING + doubt)
            .then_some(best)
    }
}

impl Puzzle {
    pub fn epd(&self, number: usize) -> String {
        let description = self.start.description();
        // Other programs want algebraic notation in chess. Elsewhere that may have spaces.
        let line = if description.is_orthodox {
            self.start.line_san(&self.moves)
        } else {
            self.start.line_text(&self.moves)
        };
        let mate = self.mate.map(|moves| format!(" dm {moves};")).unwrap_or_default();
        let source = self.source.as_ref().map(|source| format!(" c1 \"{source}\";")).unwrap_or_default();
        let (fen, name) = (self.start.fen(), &description.name);
        format!("{fen}; variant {name}; id {number}; bm {};{mate} pv {};{source}", line[0], line.join(" "))
    }

    pub fn record(&self, number: usize) -> Record {
        let mut record = Record::starting_at(&self.start);
        record.set_tag("Event", format!("Puzzle {number}"));
        self.source.iter().for_each(|source| record.set_tag("Source", source));
        let mover = &self.start.description().seat(self.start.turn()).name;
        let length = self.mate.map(|moves| format!(" in {moves}")).unwrap_or_default();
        record.comment(format!("{mover} to move and win{length}"));
        self.moves.iter().for_each(|&mv| record.play(mv).expect("a solution is legal"));
        record
    }

    pub fn json(&self, number: usize) -> Value {
        let start = &self.start;
        json!({
            "number": number, "game": start.description().name, "fen": start.fen(), "mate": self.mate,
            "pv": start.line_text(&self.moves), "san": start.line_san(&self.moves), "source": self.source,
        })
    }
}
