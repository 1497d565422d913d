//! Cats and mouse, for the general solver. Cats are alike, so a node holds a *pack*: their cells in order.

use std::sync::Arc;

use anyboard_core::game::Seat;
use anyboard_tablebase::Value;
use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::retrograde::{self, Graph, Node, Solution, Start};
use super::{Map, Progress, Reason, Solver};
use crate::{CatsMouse, FIRST, MOST_CATS, Rules, SECOND, Spot, State};

type Pack = ArrayVec<Spot, MOST_CATS>;

/// The positions and the bytes.
pub fn needs(cells: f64, cats: usize) -> (f64, f64) {
    let packs: f64 = (1..=cats).map(|cat| (cells + cat as f64 - 1.0) / cat as f64).product();
    let bytes_per_pack = 64.0 + 4.0 * 4_f64.powi(cats as i32);
    (2.0 * cells * packs, packs * (2.0 * cells * retrograde::BYTES_PER_NODE + bytes_per_pack))
}

/// A sorted pack's place among all packs, in the combinatorial number system.
fn number(pack: &[Spot]) -> u32 {
    let term = |(cats, &cell): (u64, &Spot)| {
        (0..cats).fold(1, |ways, cat| ways * (u64::from(cell) + cat) / (cat + 1))
    };
    (1..).zip(pack).map(term).sum::<u64>() as u32
}

struct Chase {
    rules: Arc<CatsMouse>,
    /// In the order of their numbers.
    packs: Vec<Pack>,
    /// The packs that are one move from each, in either direction.
    neighbours: Vec<Box<[u32]>>,
}

impl Chase {
    fn new(rules: Arc<CatsMouse>, cats: usize) -> Self {
        let mut packs = vec![Pack::new()];
        for _ in 0..cats {
            let ending_on = |cell| {
                let before =
                    packs.iter().take_while(move |pack: &&Pack| pack.last().is_none_or(|&last| last <= cell));
                before.map(move |pack| pack.iter().copied().chain([cell]).collect())
            };
            packs = rules.grid().cells().flat_map(ending_on).collect();
        }
        let neighbours_of = |pack: &Pack| {
            let mut moved = vec![Pack::new()];
            for &cat in pack {
                let with =
                    |to| moved.iter().map(move |pack: &Pack| pack.iter().copied().chain([to]).collect());
                moved = rules.steps(cat).into_iter().flat_map(with).collect();
            }
            for pack in &mut moved {
                pack.sort_unstable();
            }
            let mut numbers: Vec<_> = moved.iter().map(|pack| number(pack)).collect();
            numbers.sort_unstable();
            numbers.dedup();
            numbers.into_boxed_slice()
        };
        Self { neighbours: packs.par_iter().map(neighbours_of).collect(), packs, rules }
    }

    fn node(&self, turn: Seat, mouse: Spot, pack: u32) -> Node {
        (2 * mouse + turn.index() as u32) * self.packs.len() as u32 + pack
    }

    fn parts(&self, node: Node) -> (Seat, Spot, usize) {
        let (rest, pack) = (node / self.packs.len() as u32, node % self.packs.len() as u32);
        (Seat::new(rest as usize % 2), rest / 2, pack as usize)
    }
}

impl Graph for Chase {
    fn nodes(&self) -> usize {
        2 * self.rules.grid().size() * self.packs.len()
    }

    fn start(&self, node: Node) -> Start {
        match self.parts(node) {
            (turn, mouse, pack) if self.packs[pack].contains(&mouse) => {
                Start::over(Value::decided(turn == SECOND, 0))
            }
            (SECOND, _, pack) => Start::with_moves(self.neighbours[pack].len()),
            (_, mouse, _) if self.rules.is_rim(mouse) => Start::over(Value::Win(0)),
            (_, mouse, _) => Start::with_moves(self.rules.steps(mouse).len()),
        }
    }

    fn predecessors(&self, node: Node, origins: &mut Vec<Node>) {
        let (turn, mouse, pack) = self.parts(node);
        if turn == FIRST {
            origins.extend(self.neighbours[pack].iter().map(|&pack| self.node(SECOND, mouse, pack)));
        } else {
            origins.extend(self.rules.steps(mouse).iter().map(|&from| self.node(FIRST, from, pack as u32)));
        }
    }
}

pub struct Solved {
    chase: Chase,
    solution: Solution,
}

impl Solved {
    pub fn new(rules: Arc<CatsMouse>, cats: usize, progress: &Progress) -> Self {
        let chase = Chase::new(rules, cats);
        Self { solution: Solution::new(&chase, progress), chase }
    }

    /// The value with the mouse to move.
    fn for_mouse(&self, mouse: Spot, pack: &[Spot], has_head_start: bool) -> Value {
        let (rules, number) = (&self.chase.rules, number(pack));
        let value = |turn, mouse| self.solution.value(self.chase.node(turn, mouse, number));
        if !has_head_start || rules.is_rim(mouse) || pack.contains(&mouse) {
            return value(FIRST, mouse);
        }
        let by_way_of = |stop| match value(FIRST, stop) {
            Value::Win(0) => Value::Win(1),
            Value::Loss(0) => Value::Loss(1),
            // The second step is the move that the mouse would have from there.
            value => value,
        };
        rules.steps(mouse).into_iter().map(by_way_of).fold(Value::Loss(0), Value::max)
    }

    /// The value for the cats, who are about to be placed.
    fn for_placing(&self, mouse: Spot, has_head_start: bool) -> Value {
        let is_allowed = |pack: &&Pack| {
            pack.iter().all(|&cat| cat != mouse && self.chase.rules.may_place_cat(cat, pack.len()))
        };
        let placings = self.chase.packs.par_iter().filter(is_allowed);
        placings.map(|pack| self.for_mouse(mouse, pack, has_head_start).before()).max().unwrap_or(Value::Draw)
    }
}

impl Solver for Solved {
    fn rules(&self) -> &dyn Rules {
        &*self.chase.rules
    }

    fn value(&self, state: &State) -> Value {
        let pack = state.crowd(SECOND);
        match state.piece {
            Some(mouse) if state.cats_in_hand > 0 => self.for_placing(mouse, state.has_head_start),
            Some(mouse) if state.turn == FIRST => self.for_mouse(mouse, pack, state.has_head_start),
            Some(mouse) if !state.has_head_start => {
                self.solution.value(self.chase.node(SECOND, mouse, number(pack)))
            }
            _ => {
                let result = || Value::decided(self.rules().winner(state).0 == state.turn, 0);
                self.options(state).into_iter().map(|option| option.1).max().unwrap_or_else(result)
            }
        }
    }

    fn map<'a>(&'a self, state: &'a State) -> Map<'a> {
        let value = move |mouse| {
            if state.cats_in_hand > 0 {
                (!self.chase.rules.is_rim(mouse))
                    .then(|| self.for_placing(mouse, state.has_head_start).before())
            } else {
                (!state.has(SECOND, mouse))
                    .then(|| self.for_mouse(mouse, state.crowd(SECOND), state.has_head_start))
            }
        };
        Box::new(value)
    }

    /// No piece is shared.
    fn arrivals<'a>(&'a self, _: &'a State) -> Map<'a> {
        Box::new(|_| None)
    }

    fn legend(&self, state: &State) -> &'static str {
        if state.cats_in_hand > 0 {
            "for the mouse, if it is placed on each cell"
        } else {
            "for the mouse, if it is to move from each cell"
        }
    }

    fn reason(&self, state: &State) -> Reason {
        let text = match (self.value(state).winner(state.turn), state.cats_in_hand) {
            (None, _) => "The cats can bar the rim for ever, but never catch the mouse.",
            (Some(FIRST), 0) => "The mouse has a way to the rim that no cat can cut.",
            (Some(FIRST), _) => "Wherever the cats start, the mouse has a way to the rim that none can cut.",
            (Some(_), 0) => "The cats can meet every step of the mouse with one that leaves it less time.",
            (Some(_), _) => {
                "The cats have a start from which they meet every step of the mouse, and close in."
            }
        };
        let count = |is_counted: fn(Value) -> bool| -> usize {
            let with_pack = |pack: &Pack| {
                let mice = self.rules().grid().cells().filter(|mouse| !pack.contains(mouse));
                mice.filter(|&mouse| is_counted(self.for_mouse(mouse, pack, state.has_head_start))).count()
            };
            self.chase.packs.par_iter().map(with_pack).sum()
        };
        let facts = vec![
            ("states-won-by-cats", count(|value| matches!(value, Value::Loss(_))).into()),
            ("states-drawn", count(|value| value == Value::Draw).into()),
        ];
        Reason { text: text.into(), facts, ..Reason::default() }
    }
}
