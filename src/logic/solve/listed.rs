//! A graph for a game that can only be played forwards: every move is listed, and then turned round.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use rayon::prelude::*;

use super::Progress;
use super::retrograde::{Graph, Node, Start};

const BATCH: usize = 1024;

/// Appends the nodes that a node's moves lead to, and says the rest.
type Successors<'a> = &'a (dyn Fn(Node, &mut Vec<Node>) -> Start + Sync);

pub struct Listed {
    starts: Vec<Start>,
    /// Where each node's predecessors begin in `origins`, and last, where they all end.
    firsts: Vec<AtomicUsize>,
    origins: Vec<AtomicU32>,
}

impl Listed {
    pub const BYTES_PER_NODE: f64 = (size_of::<Start>() + size_of::<usize>()) as f64;
    /// A move is held in both directions for a while.
    pub const BYTES_PER_MOVE: f64 = 2.0 * size_of::<Node>() as f64;

    pub fn new(nodes: usize, successors: Successors, progress: &Progress) -> Self {
        progress.begin("playing every move", nodes);
        let firsts: Vec<_> = (0..=nodes).map(|_| AtomicUsize::new(0)).collect();
        let mut starts = vec![Start::Absent; nodes];
        let list = |(batch, starts): (usize, &mut [Start])| {
            let mut targets = Vec::new();
            for (node, start) in (batch * BATCH..).zip(starts) {
                *start = successors(node as Node, &mut targets);
            }
            for &target in &targets {
                firsts[target as usize].fetch_add(1, Relaxed);
            }
            progress.advance(BATCH);
            targets.into_boxed_slice()
        };
        let batches: Vec<_> = starts.par_chunks_mut(BATCH).enumerate().map(list).collect();

        // Each mark is set to the end of its node's part, and comes down to the beginning as that is filled.
        let total = firsts.iter().fold(0, |before, mark| before + mark.fetch_add(before, Relaxed));
        let origins: Vec<_> = (0..total).map(|_| AtomicU32::new(0)).collect();
        batches.into_par_iter().zip(starts.par_chunks(BATCH)).enumerate().for_each(
            |(batch, (targets, starts))| {
                let mut targets = targets.iter();
                for (node, start) in (batch * BATCH..).zip(starts) {
                    let Start::Node { moves, .. } = *start else { continue };
                    for &target in targets.by_ref().take(moves as usize) {
                        origins[firsts[target as usize].fetch_sub(1, Relaxed) - 1]
                            .store(node as Node, Relaxed);
                    }
                }
            },
        );
        Self { starts, firsts, origins }
    }
}

impl Graph for Listed {
    fn nodes(&self) -> usize {
        self.starts.len()
    }

    fn start(&self, node: Node) -> Start {
        self.starts[node as usize]
    }

    fn predecessors(&self, node: Node, origins: &mut Vec<Node>) {
        let [first, end] = [node, node + 1].map(|node| self.firsts[node as usize].load(Relaxed));
        origins.extend(self.origins[first..end].iter().map(|origin| origin.load(Relaxed)));
    }
}
