//! An exhaustive search for a mate within a number of moves. It prunes nothing, so it misses none.
//!
//! The ordinary search finds most mates far sooner, so the two take turns: this one is given a share
//! of the nodes so far, and the table keeps its progress from one turn to the next.

use anyboard_core::game::{Move, Stage, Verdict};
use anyboard_eval::Evaluated;

use super::transposition::{Bound, Entry};
use super::worker::Worker;

/// Keeps these entries, whose depth counts moves to mate, apart from the ordinary search's.
const SALT: u64 = 0x5bd1_e995_9e37_79b9;

/// Whether the seat to move can mate in at most so many moves.
#[derive(Clone, Copy)]
pub struct MateAnswer {
    pub moves: u32,
    /// Missing if the search has neither found one nor proved that there is none.
    pub exists: Option<bool>,
}

impl MateAnswer {
    /// A sentence, unless the best line is that mate.
    pub fn denial(self) -> Option<String> {
        match self.exists {
            Some(true) => None,
            Some(false) => Some(format!("there is no mate in {}", self.moves)),
            None => Some(format!(
                "no mate in {} was found, but the search ended without proof that there is none",
                self.moves
            )),
        }
    }
}

/// The nodes or the memory ran out, or the search was stopped.
#[derive(Debug)]
pub struct Unfinished;

pub struct MateSearch<'a, 'b, G: Evaluated> {
    worker: &'a mut Worker<'b, G>,
    root_moves: Vec<Move>,
    attacker: bool,
    last_node: u64,
    /// The moves of every ply on the way to the current position.
    stack: Vec<Move>,
    /// Room for sorting moves.
    ranked: Vec<(u64, u32)>,
}

impl<'a, 'b, G: Evaluated> MateSearch<'a, 'b, G> {
    pub fn new(worker: &'a mut Worker<'b, G>, root_moves: Vec<Move>, nodes: u64) -> Self {
        let (attacker, last_node) = (worker.game.side(), worker.nodes + nodes);
        Self { worker, root_moves, attacker, last_node, stack: Vec::new(), ranked: Vec::new() }
    }

    /// The shortest mate against the longest defence, with its length, if one takes at most `moves`.
    pub fn shortest(&mut self, moves: i32) -> Result<Option<(i32, Vec<Move>)>, Unfinished> {
        let mut line = Vec::new();
        Ok(self.attack_line(0, moves, &mut line)?.map(|length| (length, line)))
    }

    /// In a team, or once a king is taken, a side may have the turn twice in a row.
    fn is_attacking(&self) -> bool {
        self.worker.game.side() == self.attacker
    }

    /// Appends the rest of a mate that takes `moves` more.
    fn rest_of_line(&mut self, ply: usize, moves: i32, line: &mut Vec<Move>) -> Result<(), Unfinished> {
        if self.is_attacking() {
            self.attack_line(ply, moves, line)?;
        } else if let Some(mv) = self.defence(ply, moves - 1)? {
            line.push(mv);
            self.after(ply, mv, |search| search.rest_of_line(ply + 1, moves, line))?;
        }
        Ok(())
    }

    /// Appends the shortest mate to `line`, and returns its length in moves.
    fn attack_line(
        &mut self,
        ply: usize,
        most: i32,
        line: &mut Vec<Move>,
    ) -> Result<Option<i32>, Unfinished> {
        for moves in 1..=most {
            if let Some(mv) = self.mating_move(ply, moves)? {
                line.push(mv);
                self.after(ply, mv, |search| search.rest_of_line(ply + 1, moves - 1, line))?;
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// In an order that is the same on every machine.
    fn push_moves(&mut self, stage: Stage) {
        let first = self.stack.len();
        self.worker.game.generate(stage, &mut self.stack);
        sort_by_bits(&mut self.stack[first..]);
    }

    fn after<T>(&mut self, ply: usize, mv: Move, question: impl FnOnce(&mut Self) -> T) -> T {
        self.worker.make(ply, mv);
        let answer = question(self);
        self.worker.game.unmake();
        answer
    }

    /// The first of the moves from `first` on the stack after which `test` holds. Pops them all.
    fn find(
        &mut self,
        ply: usize,
        first: usize,
        test: impl Fn(&mut Self) -> Result<bool, Unfinished>,
    ) -> Result<Option<Move>, Unfinished> {
        let mut found = None;
        for index in first..self.stack.len() {
            if self.worker.is_stopped {
                return Err(Unfinished);
            }
            let mv = self.stack[index];
            if self.after(ply, mv, &test)? {
                found = Some(mv);
                break;
            }
        }
        self.stack.truncate(first);
        Ok(found)
    }

    /// A move that mates within `moves`, itself counted.
    fn mating_move(&mut self, ply: usize, moves: i32) -> Result<Option<Move>, Unfinished> {
        if self.worker.nodes > self.last_node {
            return Err(Unfinished);
        }
        if moves < 1 || ply > 0 && self.worker.game.verdict_by_rule(0).is_some() {
            return Ok(None);
        }
        let key = self.worker.game.key() ^ SALT;
        let known = if ply > 0 { self.worker.table.probe(key, 0) } else { Entry::NONE };
        match known.bound {
            Bound::Lower if known.depth <= moves && self.worker.game.is_legal(known.mv) => {
                return Ok(Some(known.mv));
            }
            Bound::Upper if known.depth >= moves => return Ok(None),
            _ => {}
        }

        let first = self.stack.len();
        if ply == 0 {
            self.stack.extend(&self.root_moves);
        } else {
            self.push_moves(Stage::All);
        }
        if moves > 1 {
            self.sort_by_replies(first);
        }
        let found = self.find(ply, first, |search| search.is_lost(ply + 1, moves - 1))?;
        if ply > 0 {
            let bound = if found.is_some() { Bound::Lower } else { Bound::Upper };
            self.worker.table.store(
                key,
                0,
                Entry { mv: found.unwrap_or(Move::NONE), depth: moves, bound, ..Entry::NONE },
            );
        }
        Ok(found)
    }

    /// The moves that leave the fewest replies are the likeliest to mate.
    fn sort_by_replies(&mut self, first: usize) {
        let game = &mut self.worker.game;
        self.ranked.clear();
        self.ranked.extend(self.stack.drain(first..).map(|mv| {
            game.make(mv);
            let replies = game.count_moves();
            game.unmake();
            (replies, mv.0)
        }));
        sort_ranked(&mut self.ranked);
        self.stack.extend(self.ranked.iter().map(|&(_, bits)| Move(bits)));
    }

    /// Whether the defender is mated, or will be within `moves` of the attacker's.
    fn is_lost(&mut self, ply: usize, moves: i32) -> Result<bool, Unfinished> {
        let (game, is_attacking) = (&self.worker.game, self.is_attacking());
        let mate = if is_attacking { Verdict::Win } else { Verdict::Loss };
        if moves >= 0 && game.verdict_without_moves() == mate && game.count_moves() == 0 {
            return Ok(true);
        }
        if is_attacking {
            return Ok(self.mating_move(ply, moves)?.is_some());
        }
        let is_too_late = moves + i32::from(game.ally_moves_next()) < 1;
        let is_over = || game.count_moves() == 0 || game.verdict_by_rule(0).is_some();
        Ok(!is_too_late && !is_over() && self.defence(ply, moves)?.is_none())
    }

    /// A move after which the attacker has no mate within `moves`.
    fn defence(&mut self, ply: usize, moves: i32) -> Result<Option<Move>, Unfinished> {
        let (first, last_defence) = (self.stack.len(), self.worker.frame(ply).killer);
        for stage in [Stage::Noisy, Stage::Quiet] {
            self.push_moves(stage);
        }
        if let Some(place) = self.stack[first..].iter().position(|&mv| mv == last_defence) {
            self.stack[first..=first + place].rotate_right(1);
        }
        let found = self.find(ply, first, |search| Ok(!search.is_lost(ply + 1, moves)?))?;
        self.worker.frame(ply).killer = found.unwrap_or(last_defence);
        Ok(found)
    }
}

// Not generic, so that they are compiled once and not for each game.
fn sort_ranked(ranked: &mut [(u64, u32)]) {
    ranked.sort_unstable();
}

pub fn sort_by_bits(moves: &mut [Move]) {
    moves.sort_unstable_by_key(|mv| mv.0);
}
