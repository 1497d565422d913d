//! Maximum matching in any graph, with the vertices that some maximum matching misses.
//!
//! Edmonds's blossom method, growing trees from all unmatched vertices at once. When no tree meets another, the
//! matching is maximum, and the trees' even vertices are those that can be missed (Gallai and Edmonds).

use std::collections::VecDeque;

use super::Progress;

pub type Vertex = u32;
const NONE: Vertex = Vertex::MAX;

pub struct Adjacency {
    firsts: Vec<u32>,
    neighbours: Vec<Vertex>,
}

impl Adjacency {
    pub fn new<I: Iterator<Item = Vertex>>(vertices: usize, neighbours_of: impl Fn(Vertex) -> I) -> Self {
        let (mut firsts, mut neighbours) = (vec![0], Vec::new());
        for vertex in 0..vertices as Vertex {
            neighbours.extend(neighbours_of(vertex));
            firsts.push(neighbours.len() as u32);
        }
        Self { firsts, neighbours }
    }

    fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    pub fn of(&self, vertex: Vertex) -> &[Vertex] {
        &self.neighbours[self.firsts[vertex as usize] as usize..self.firsts[vertex as usize + 1] as usize]
    }
}

pub struct Matching {
    mates: Vec<Vertex>,
    can_miss: Vec<bool>,
}

impl Matching {
    pub fn maximum(graph: &Adjacency, progress: &Progress) -> Self {
        let mut mates = vec![NONE; graph.len()];
        for vertex in 0..graph.len() as Vertex {
            let is_free = |other: Vertex| mates[other as usize] == NONE;
            // The neighbour with the fewest choices left goes first, which leaves little to mend.
            let choices = |&&other: &&Vertex| graph.of(other).iter().filter(|&&next| is_free(next)).count();
            if is_free(vertex)
                && let Some(&mate) =
                    graph.of(vertex).iter().filter(|&&other| is_free(other)).min_by_key(choices)
            {
                (mates[vertex as usize], mates[mate as usize]) = (mate, vertex);
            }
        }
        progress.begin("matching", mates.iter().filter(|&&mate| mate == NONE).count());
        loop {
            let mut forest = Forest::new(&mut mates);
            let paths = forest.grow(graph);
            if paths == 0 {
                let can_miss = forest.marks.iter().map(|mark| mark.is_even).collect();
                return Self { mates, can_miss };
            }
            progress.advance(2 * paths);
        }
    }

    pub fn mate(&self, vertex: Vertex) -> Option<Vertex> {
        Some(self.mates[vertex as usize]).filter(|&mate| mate != NONE)
    }

    pub fn can_miss(&self, vertex: Vertex) -> bool {
        self.can_miss[vertex as usize]
    }
}

#[derive(Clone, Copy)]
struct Mark {
    root: Vertex,
    /// The next vertex on the way to the root that isn't the mate.
    link: Vertex,
    /// Towards the base of the blossom that holds it.
    blossom: Vertex,
    /// The last search for a common base that came by.
    visit: u32,
    is_even: bool,
    /// For a root: whether its tree has been used for a path.
    is_spent: bool,
}

struct Forest<'a> {
    mates: &'a mut [Vertex],
    marks: Vec<Mark>,
    queue: VecDeque<Vertex>,
    visits: u32,
}

impl<'a> Forest<'a> {
    fn new(mates: &'a mut [Vertex]) -> Self {
        let mark = |(vertex, &mate): (Vertex, &Vertex)| {
            let root = if mate == NONE { vertex } else { NONE };
            Mark { root, link: NONE, blossom: vertex, visit: 0, is_even: mate == NONE, is_spent: false }
        };
        let marks: Vec<_> = (0..).zip(mates.iter()).map(mark).collect();
        let queue = marks.iter().filter(|mark| mark.is_even).map(|mark| mark.root).collect();
        Self { mates, marks, queue, visits: 0 }
    }

    fn mark(&mut self, vertex: Vertex) -> &mut Mark {
        &mut self.marks[vertex as usize]
    }

    /// Returns the number of paths along which the matching grew.
    fn grow(&mut self, graph: &Adjacency) -> usize {
        let mut paths = 0;
        while let Some(even) = self.queue.pop_front() {
            let root = self.mark(even).root;
            for &other in graph.of(even) {
                let Mark { root: other_root, is_even, .. } = *self.mark(other);
                if self.mark(root).is_spent {
                    break;
                } else if other_root == NONE {
                    let mate = self.mates[other as usize];
                    (self.mark(other).root, self.mark(mate).root) = (root, root);
                    self.mark(other).link = even;
                    self.make_even(mate);
                } else if is_even && other_root == root {
                    let base = self.common_base(even, other);
                    self.shrink(even, other, base);
                    self.shrink(other, even, base);
                } else if is_even && !self.mark(other_root).is_spent {
                    self.rematch(even, other);
                    self.rematch(other, even);
                    (self.mark(root).is_spent, self.mark(other_root).is_spent) = (true, true);
                    paths += 1;
                }
            }
        }
        paths
    }

    fn make_even(&mut self, vertex: Vertex) {
        if !std::mem::replace(&mut self.mark(vertex).is_even, true) {
            self.queue.push_back(vertex);
        }
    }

    fn base(&mut self, mut vertex: Vertex) -> Vertex {
        while self.mark(vertex).blossom != vertex {
            let next = self.mark(vertex).blossom;
            self.mark(vertex).blossom = self.mark(next).blossom;
            vertex = next;
        }
        vertex
    }

    /// The first base that the ways from two even vertices to their root share.
    fn common_base(&mut self, mut one: Vertex, mut other: Vertex) -> Vertex {
        self.visits += 1;
        loop {
            if one != NONE {
                let (base, visits) = (self.base(one), self.visits);
                if std::mem::replace(&mut self.mark(base).visit, visits) == visits {
                    return base;
                }
                let mate = self.mates[base as usize];
                one = if mate == NONE { NONE } else { self.mark(mate).link };
            }
            std::mem::swap(&mut one, &mut other);
        }
    }

    /// Joins one side of an odd cycle to its base's blossom, with links that lead round the other side.
    fn shrink(&mut self, mut even: Vertex, mut across: Vertex, base: Vertex) {
        while self.base(even) != base {
            self.mark(even).link = across;
            across = self.mates[even as usize];
            self.make_even(across);
            for vertex in [even, across] {
                if self.mark(vertex).blossom == vertex {
                    self.mark(vertex).blossom = base;
                }
            }
            even = self.mark(across).link;
        }
    }

    /// Gives an even vertex a new mate, and flips the path from it to its root.
    fn rematch(&mut self, mut even: Vertex, mut mate: Vertex) {
        loop {
            let old = std::mem::replace(&mut self.mates[even as usize], mate);
            if old == NONE {
                return;
            }
            (even, mate) = (self.mark(old).link, old);
            self.mates[old as usize] = even;
        }
    }
}
