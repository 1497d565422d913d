//! Retrograde analysis of any game of two seats that move in turn, on all threads.
//!
//! Positions are settled in the order of their distance from the end. A lost one makes its predecessors won.
//! A won one takes a move off each predecessor's count, and a count of zero is a loss. What is never settled
//! is a draw, which is how cycles come out.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use anyboard_core::error::Error;
use anyboard_tablebase::Value;
use rayon::prelude::*;

use super::Progress;

pub type Node = u32;

/// A word, and at worst a place in a list of settled nodes.
pub const BYTES_PER_NODE: f64 = 8.0;
/// The nodes that a thread takes at a time.
const BATCH: usize = 4096;

// A node's word. They are ordered so that a win replaces just the greater words.
const LOST: u32 = 0;
const DRAWN: u32 = 1 << 30;
const ABSENT: u32 = DRAWN + 1;
const WON: u32 = 2 << 30;
/// With the moves that aren't yet known to lose in the low bits, and above them the longest loss by an exit.
const OPEN: u32 = 3 << 30;
const PLIES: u32 = DRAWN - 1;
const COUNT_BITS: u32 = 14;
const COUNT: u32 = (1 << COUNT_BITS) - 1;

/// What is known of a node before the analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Its number stands for no position.
    Absent,
    Node {
        /// The moves that lead to nodes: fewer than 2^14.
        moves: u32,
        /// The best value among its other moves, or its result if the game is over. A loss has under 2^16 plies.
        exit: Option<Value>,
    },
}

impl Start {
    pub fn over(value: Value) -> Self {
        Self::Node { moves: 0, exit: Some(value) }
    }

    /// A node without exits, whose mover loses if it has no move.
    pub fn with_moves(moves: usize) -> Self {
        Self::Node { moves: moves as u32, exit: (moves == 0).then_some(Value::Loss(0)) }
    }

    fn word(self) -> u32 {
        let Self::Node { moves, exit } = self else { return ABSENT };
        match (moves, exit) {
            (_, Some(Value::Win(plies))) => WON | plies,
            (0, Some(Value::Loss(plies))) => LOST | plies,
            (0, _) => DRAWN,
            (_, Some(Value::Loss(plies))) => OPEN | plies << COUNT_BITS | moves,
            // The drawing exit is a move that is never taken off the count.
            (_, Some(Value::Draw)) => OPEN | (moves + 1),
            (_, None) => OPEN | moves,
        }
    }
}

pub trait Graph: Sync {
    fn nodes(&self) -> usize;

    fn start(&self, node: Node) -> Start;

    /// Appends the origin of each move that leads to a node. Absent nodes and finished games may be among them.
    fn predecessors(&self, node: Node, origins: &mut Vec<Node>);
}

pub fn check_nodes(work: &str, nodes: f64) -> Result<(), Error> {
    if nodes < f64::from(Node::MAX) {
        return Ok(());
    }
    Err(Error::Limit(format!("{work} has {nodes:.0} positions, but at most {} can be numbered", Node::MAX)))
}

pub struct Solution(Vec<AtomicU32>);

/// The lost and the won nodes that wait to be passed on, by their plies.
#[derive(Default)]
struct Agenda(Vec<[Vec<Node>; 2]>);

impl Solution {
    pub fn new(graph: &dyn Graph, progress: &Progress) -> Self {
        progress.begin("listing", graph.nodes());
        let word = |node: usize| {
            if node.is_multiple_of(BATCH) {
                progress.advance(BATCH);
            }
            AtomicU32::new(graph.start(node as Node).word())
        };
        let solution = Self((0..graph.nodes()).into_par_iter().with_min_len(64).map(word).collect());
        let mut agenda = Agenda::default();
        agenda.add(&solution, 0..graph.nodes() as Node);
        progress.begin("solving", solution.0.iter().filter(|word| word.load(Relaxed) != ABSENT).count());

        let mut plies = 0;
        while plies < agenda.0.len() {
            // Losses and wins go apart, so that no node is won while its count is being lowered.
            for (nodes, result) in std::mem::take(&mut agenda.0[plies]).into_iter().zip([LOST, WON]) {
                let pass_on = |batch: &[Node]| {
                    progress.advance(batch.len());
                    solution.pass_on(graph, batch, result | plies as u32)
                };
                let settled: Vec<_> = nodes.par_chunks(BATCH).map(pass_on).collect();
                drop(nodes);
                agenda.add(&solution, settled.into_iter().flatten());
            }
            plies += 1;
        }
        solution
    }

    /// Tells the predecessors of the nodes that have this word, and returns those that it settles.
    fn pass_on(&self, graph: &dyn Graph, nodes: &[Node], word: u32) -> Vec<Node> {
        let (mut settled, mut origins) = (Vec::new(), Vec::new());
        let plies = (word & PLIES) + 1;
        // A win by an exit may have been beaten by a shorter one since it was listed.
        for &node in nodes.iter().filter(|&&node| self.0[node as usize].load(Relaxed) == word) {
            origins.clear();
            graph.predecessors(node, &mut origins);
            for &origin in &origins {
                let slot = &self.0[origin as usize];
                let seen = slot.load(Relaxed);
                if word < WON {
                    if seen > WON | plies && slot.swap(WON | plies, Relaxed) != WON | plies {
                        settled.push(origin);
                    }
                } else if seen >= OPEN && slot.fetch_sub(1, Relaxed) & COUNT == 1 {
                    slot.store(LOST | plies.max((seen & PLIES) >> COUNT_BITS), Relaxed);
                    settled.push(origin);
                }
            }
        }
        settled
    }

    /// Missing for an absent node.
    pub fn get(&self, node: Node) -> Option<Value> {
        match self.0[node as usize].load(Relaxed) {
            ABSENT => None,
            DRAWN | OPEN.. => Some(Value::Draw),
            word => Some(Value::decided(word >= WON, word & PLIES)),
        }
    }

    /// For a node that is known to be a position.
    pub fn value(&self, node: Node) -> Value {
        self.get(node).unwrap_or(Value::Draw)
    }
}

impl Agenda {
    /// Lists those of the nodes that are settled.
    fn add(&mut self, solution: &Solution, nodes: impl Iterator<Item = Node>) {
        for node in nodes {
            if let Some(value @ (Value::Win(plies) | Value::Loss(plies))) = solution.get(node) {
                if self.0.len() <= plies as usize {
                    self.0.resize_with(plies as usize + 1, Default::default);
                }
                self.0[plies as usize][usize::from(value.is_win())].push(node);
            }
        }
    }
}
