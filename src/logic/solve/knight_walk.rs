//! The knight's walk. Among the unvisited cells, moving to one wins just when some maximum matching misses it.
//!
//! A matching says nothing of how long the game lasts. That takes a search, which only small games allow.

use std::sync::{Arc, Mutex};

use ahash::AHashMap;
use anyboard_tablebase::Value;

use super::matching::{Adjacency, Matching};
use super::{Map, Progress, Reason, Solver};
use crate::{FIRST, KnightWalk, Rules, Spot, State, Turn};

pub const BYTES_PER_CELL: f64 = 160.0;
/// With more cells in reach, the length isn't sought.
const MOST_CELLS_SEARCHED: usize = 36;
/// The search gives up after so many positions.
const MOST_POSITIONS: usize = 1 << 19;

/// What is known of one position.
struct Study {
    state: State,
    matching: Matching,
    options: Vec<(Turn, Value)>,
}

pub struct Solved {
    rules: Arc<KnightWalk>,
    progress: Progress,
    /// The last position asked about, since each question about it would take the same work.
    last: Mutex<Option<Arc<Study>>>,
}

fn is_free(state: &State, cell: Spot) -> bool {
    state.piece != Some(cell) && !state.has(FIRST, cell)
}

impl Solved {
    pub fn new(rules: Arc<KnightWalk>, progress: &Progress) -> Self {
        Self { rules, progress: progress.clone(), last: Mutex::default() }
    }

    fn study(&self, state: &State) -> Arc<Study> {
        let last = || self.last.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        if let Some(study) = last().clone().filter(|study| study.state == *state) {
            return study;
        }
        let grid = self.rules.grid();
        let graph = Adjacency::new(grid.size(), |from| {
            grid.knight_leaps(from).into_iter().filter(move |&to| is_free(state, from) && is_free(state, to))
        });
        let matching = Matching::maximum(&graph, &self.progress);
        let turns = self.rules.turns(state);
        let lengths = Race::lengths(&graph, turns.iter().map(Turn::end));
        let option = |(index, turn): (usize, Turn)| {
            let plies = lengths.as_ref().map_or(Value::UNCOUNTED, |lengths| lengths[index]);
            let value = Value::decided(matching.can_miss(turn.end()), plies);
            (turn, value)
        };
        let options = turns.into_iter().enumerate().map(option).collect();
        last().insert(Arc::new(Study { state: state.clone(), matching, options })).clone()
    }
}

impl Solver for Solved {
    fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    fn value(&self, state: &State) -> Value {
        self.study(state).options.iter().map(|option| option.1).fold(Value::Loss(0), Value::max)
    }

    fn options(&self, state: &State) -> Vec<(Turn, Value)> {
        self.study(state).options.clone()
    }

    fn map<'a>(&'a self, state: &'a State) -> Map<'a> {
        let study = self.study(state);
        let value = move |cell| Value::decided(!study.matching.can_miss(cell), Value::UNCOUNTED);
        Box::new(move |cell| is_free(state, cell).then(|| value(cell)))
    }

    fn arrivals<'a>(&'a self, state: &'a State) -> Map<'a> {
        let map = self.map(state);
        Box::new(move |cell| map(cell).map(Value::before))
    }

    fn legend(&self, _: &State) -> &'static str {
        "for the player who must move on, once the knight has gone to each cell"
    }

    fn reason(&self, state: &State) -> Reason {
        let study = self.study(state);
        let free = self.rules.grid().cells().filter(|&cell| is_free(state, cell));
        let pair = |cell| study.matching.mate(cell).filter(|&mate| cell < mate).map(|mate| (cell, mate));
        let pairs: Vec<_> = free.clone().filter_map(pair).collect();
        let text = if self.value(state).is_win() {
            "Pair as many unvisited cells as can be, a knight's move apart. Go to a cell that such a pairing \
             leaves over, and answer every move with the other cell of its pair."
        } else {
            "Pair as many unvisited cells as can be, a knight's move apart. No such pairing leaves over a cell \
             that is in reach, so the opponent answers every move with the other cell of its pair."
        };
        let facts =
            vec![("pairs", pairs.len().into()), ("left-over", (free.count() - 2 * pairs.len()).into())];
        Reason { text: text.into(), facts, pairs }
    }
}

/// An alpha-beta search for the length of best play, on the cells that are still in reach.
struct Race {
    leaps: Vec<u64>,
    /// The least and the greatest score that a position may have, by its free cells and the knight's.
    bounds: AHashMap<(u64, u32), (i8, i8)>,
}

impl Race {
    /// A loss with this many cells left scores minus their number and one, so that the winner hurries.
    fn loss(free: u64) -> i8 {
        -1 - free.count_ones() as i8
    }

    /// The plies of best play that begins with a move to each of `firsts`.
    fn lengths(graph: &Adjacency, firsts: impl ExactSizeIterator<Item = Spot>) -> Option<Vec<u32>> {
        let count = firsts.len();
        let mut cells: Vec<_> = firsts.take(MOST_CELLS_SEARCHED + 1).collect();
        let mut leaps = Vec::new();
        while leaps.len() < cells.len() {
            let mut set = 0;
            for &to in graph.of(cells[leaps.len()]) {
                if !cells.contains(&to) {
                    cells.push(to);
                }
                set |= 1
                    << cells
                        .iter()
                        .position(|&cell| cell == to)
                        .filter(|_| cells.len() <= MOST_CELLS_SEARCHED)?;
            }
            leaps.push(set);
        }
        if cells.len() > MOST_CELLS_SEARCHED {
            return None;
        }
        let (mut race, all) = (Self { leaps, bounds: AHashMap::new() }, (1 << cells.len()) - 1);
        let length = |first: u32| {
            let score = race.score(all ^ 1 << first, first, -i8::MAX, i8::MAX)?;
            Some(cells.len() as u32 + 1 - u32::from(score.unsigned_abs()))
        };
        (0..count as u32).map(length).collect()
    }

    fn score(&mut self, free: u64, knight: u32, alpha: i8, beta: i8) -> Option<i8> {
        let mut targets = self.leaps[knight as usize] & free;
        if targets == 0 {
            return Some(Self::loss(free));
        }
        let widest = (Self::loss(free) + 2, free.count_ones() as i8);
        let (least, most) = self.bounds.get(&(free, knight)).copied().unwrap_or(widest);
        let (least, alpha, beta) = (least.min(most), alpha.max(least - 1), beta.min(most + 1));
        if least >= beta || least == most {
            return Some(least);
        } else if most <= alpha {
            return Some(most);
        } else if self.bounds.len() >= MOST_POSITIONS {
            return None;
        }
        let mut best = -i8::MAX;
        while targets != 0 && best < beta.min(most) {
            // The move that leaves the fewest replies is the likeliest best, and the cheapest.
            let cells = (0..self.leaps.len() as u32).filter(|cell| targets >> cell & 1 == 1);
            let to = cells.min_by_key(|&cell| (self.leaps[cell as usize] & free).count_ones())?;
            targets ^= 1 << to;
            best = best.max(-self.score(free ^ 1 << to, to, -beta, -alpha.max(best))?);
        }
        let bounds = (if best > alpha { best } else { least }, if best < beta { best } else { most });
        self.bounds.insert((free, knight), bounds);
        Some(best)
    }
}
