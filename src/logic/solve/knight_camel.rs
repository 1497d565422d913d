//! Knight and camel, for the general solver. Leaps go both ways, so predecessors are found as moves are.

use std::sync::Arc;

use anyboard_core::game::Seat;
use anyboard_tablebase::Value;

use super::retrograde::{Graph, Node, Solution, Start};
use super::{Progress, Reason, Solver};
use crate::{FIRST, KnightCamel, Rules, SECOND, Spot, State};

pub struct Solved {
    rules: Arc<KnightCamel>,
    solution: Solution,
}

fn node(cell: Spot, turn: Seat) -> Node {
    2 * cell + turn.index() as Node
}

impl Graph for KnightCamel {
    fn nodes(&self) -> usize {
        2 * self.grid().size()
    }

    fn start(&self, node: Node) -> Start {
        let (cell, is_blacks) = (node / 2, node % 2 == 1);
        if cell == self.goal() {
            return Start::over(Value::decided(is_blacks, 0));
        }
        if !is_blacks {
            return Start::with_moves(self.camel_leaps(cell).len());
        }
        let stops = self.grid().knight_leaps(cell);
        if stops.contains(&self.goal()) {
            return Start::over(Value::Win(1));
        }
        Start::with_moves(stops.iter().map(|&stop| self.grid().knight_leaps(stop).len()).sum())
    }

    fn predecessors(&self, to: Node, origins: &mut Vec<Node>) {
        if to % 2 == 1 {
            origins.extend(self.camel_leaps(to / 2).iter().map(|&from| node(from, FIRST)));
        } else {
            let cells =
                self.grid().knight_leaps(to / 2).into_iter().flat_map(|stop| self.grid().knight_leaps(stop));
            origins.extend(cells.map(|from| node(from, SECOND)));
        }
    }
}

impl Solved {
    pub fn new(rules: Arc<KnightCamel>, progress: &Progress) -> Self {
        Self { solution: Solution::new(&*rules, progress), rules }
    }
}

impl Solver for Solved {
    fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    fn value(&self, state: &State) -> Value {
        self.solution.value(node(state.piece.unwrap_or_default(), state.turn))
    }

    fn reason(&self, state: &State) -> Reason {
        let Some(plies) = self.value(state).plies() else {
            let text = "Whatever Black does, White can always leap to a cell from which the corner cannot be forced.";
            return Reason { text: text.into(), ..Reason::default() };
        };
        let text =
            "After any leap of the camel, Black has two leaps to a cell from which it takes a round less.";
        Reason { text: text.into(), facts: vec![("rounds", plies.div_ceil(2).into())], ..Reason::default() }
    }
}
