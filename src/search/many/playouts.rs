//! Monte Carlo tree search among the root moves that best-reply search likes.
//!
//! Best-reply search lets one opponent a round choose, and has it choose against us. Here every seat moves, and for
//! itself. A playout goes down the tree and adds one move, which a short alpha-beta probe picks and values.

use anyboard_core::game::{BySeat, Move, Play, Seat};
use anyboard_eval::MultiEvaluated;

use super::shares::Scale;
use super::{Mode, Sided};
use crate::alpha_beta::Query;
use crate::movepick::Picker;
use crate::params::{EXPLORATION, FIRST_WIDENING, MOST_TREE_NODES, TRUSTED_DEPTH};
use crate::score::{INFINITE, Score};
use crate::worker::Worker;

struct Node {
    mv: Move,
    visits: u32,
    /// Of the shares that its playouts have found.
    total: BySeat<f64>,
    /// In the order in which probes have picked them.
    children: Vec<usize>,
    has_all_moves: bool,
}

impl Node {
    fn mean(&self, seat: Seat) -> f64 {
        self.total[seat.index()] / f64::from(self.visits.max(1))
    }

    /// How far its mean may be off. It is infinite before the first playout.
    fn doubt(&self, all_visits: u32) -> f64 {
        EXPLORATION * (libm::log(f64::from(all_visits.max(2))) / f64::from(self.visits)).sqrt()
    }

    /// A node gets one more move each time that its visits have grown fourfold.
    fn wants_child(&self) -> bool {
        let needed = |children: usize| u64::from(FIRST_WIDENING) << (2 * (children - 1));
        !self.has_all_moves
            && (self.children.is_empty() || u64::from(self.visits) >= needed(self.children.len()))
    }
}

/// A root move that is in the running.
struct Entrant {
    node: usize,
    /// The root seat's, by best-reply search.
    share: f64,
}

/// It lasts through the iterations of a search, while the entrants may change.
#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    first_moves: Vec<usize>,
    entrants: Vec<Entrant>,
    /// The part of an entrant's value that comes from best-reply search.
    trust: f64,
    /// How often it has grown too large and begun again, each time with probes a ply deeper.
    restarts: i32,
}

impl Tree {
    /// Takes the best moves of an iteration, with their scores.
    pub fn enter(&mut self, moves: impl Iterator<Item = (Move, i32)>, depth: i32, scale: Scale) {
        if self.nodes.len() >= MOST_TREE_NODES / 4 {
            *self = Self { restarts: self.restarts + 1, ..Self::default() };
        }
        self.trust = f64::from(depth) / f64::from(depth + TRUSTED_DEPTH);
        self.entrants.clear();
        for (mv, score) in moves {
            let known = self.first_moves.iter().copied().find(|&node| self.nodes[node].mv == mv);
            let node = known.unwrap_or_else(|| self.add(mv));
            self.first_moves.extend(known.is_none().then_some(node));
            self.entrants.push(Entrant { node, share: scale.share(score) });
        }
    }

    fn add(&mut self, mv: Move) -> usize {
        self.nodes.push(Node {
            mv,
            visits: 0,
            total: BySeat::default(),
            children: Vec::new(),
            has_all_moves: false,
        });
        self.nodes.len() - 1
    }

    /// Each entrant's share for the root seat, and its doubt.
    fn values(&self, us: Seat) -> impl Iterator<Item = (f64, f64)> {
        let visits = self.entrants.iter().map(|entrant| self.nodes[entrant.node].visits).sum();
        self.entrants.iter().map(move |&Entrant { node, share }| {
            let node = &self.nodes[node];
            let mean = if node.visits == 0 { share } else { node.mean(us) };
            (mean + self.trust * (share - mean), node.doubt(visits))
        })
    }

    /// The entrants' scores, in their order. One that has had few playouts is marked down.
    pub fn scores(&self, us: Seat, scale: Scale) -> Vec<Option<i32>> {
        let least_doubt = self.values(us).map(|(_, doubt)| doubt).fold(f64::MAX, f64::min);
        let score = |(share, doubt): (f64, f64)| {
            doubt.is_finite().then(|| scale.score((share - (doubt - least_doubt)).max(share / 2.0)))
        };
        self.values(us).map(score).collect()
    }

    fn most_urgent_entrant(&self, us: Seat) -> usize {
        most_urgent(
            self.entrants.iter().zip(self.values(us)).map(|(it, (share, doubt))| (it.node, share + doubt)),
        )
    }

    fn most_urgent_child(&self, parent: usize, mover: Seat) -> usize {
        let Node { children, visits, .. } = &self.nodes[parent];
        let urgency = |node: &Node| node.mean(mover) + node.doubt(*visits);
        most_urgent(children.iter().map(|&child| (child, urgency(&self.nodes[child]))))
    }
}

/// Of equals, the first.
fn most_urgent(nodes: impl Iterator<Item = (usize, f64)>) -> usize {
    nodes.reduce(|best, it| if it.1 > best.1 { it } else { best }).expect("there is a move").0
}

impl<G: MultiEvaluated> Worker<'_, Sided<G>> {
    /// Plays out from the root until the count of nodes reaches `last_node`.
    pub(super) fn grow(&mut self, tree: &mut Tree, last_node: u64) {
        let (us, mut path) = (self.game.us(), Vec::new());
        while self.nodes < last_node && tree.nodes.len() < MOST_TREE_NODES && !self.is_stopped {
            path.push(tree.most_urgent_entrant(us));
            let shares = self.play_out(tree, &mut path);
            for node in path.drain(..) {
                let (node, Some(shares)) = (&mut tree.nodes[node], shares) else { continue };
                node.visits += 1;
                node.total = std::array::from_fn(|seat| node.total[seat] + shares[seat]);
            }
        }
        self.game.take_seat(Mode::Auto);
    }

    /// Makes the path's last move, and goes on from there. The shares are missing if the search was stopped.
    fn play_out(&mut self, tree: &mut Tree, path: &mut Vec<usize>) -> Option<BySeat<f64>> {
        let node = path[path.len() - 1];
        self.game.game.make(tree.nodes[node].mv);
        self.count_node();
        let shares = self.play_on(tree, node, path);
        self.game.game.unmake();
        shares
    }

    fn play_on(&mut self, tree: &mut Tree, node: usize, path: &mut Vec<usize>) -> Option<BySeat<f64>> {
        if let Some(scores) = self.game.game.scores_by_rule(0) {
            return Some(self.game.worths(&scores));
        }
        if tree.nodes[node].wants_child() && !self.is_stopped {
            let tried: Vec<_> = tree.nodes[node].children.iter().map(|&child| tree.nodes[child].mv).collect();
            // A node that has had many visits deserves a deeper look.
            let found = self.probe(1 + tree.restarts + tried.len().min(2) as i32, &tried);
            if let Some((mv, shares)) = found {
                let child = tree.add(mv);
                tree.nodes[node].children.push(child);
                path.push(child);
                return Some(shares);
            }
            tree.nodes[node].has_all_moves = true;
        }
        if self.is_stopped {
            return None;
        }
        if tree.nodes[node].children.is_empty() {
            return Some(self.game.worths(&self.game.game.scores_without_moves()));
        }
        path.push(tree.most_urgent_child(node, self.game.turn()));
        self.play_out(tree, path)
    }

    /// The mover's best move of those that are left, as it sees things, and the shares after it.
    fn probe(&mut self, depth: i32, tried: &[Move]) -> Option<(Move, BySeat<f64>)> {
        self.game.take_seat(Mode::BestReply);
        let mut query = Query::at_root(depth, -INFINITE, INFINITE);
        let (root, mut number) = (self.root_node(), 0);
        let mut picker = Picker::all(0, self.table.probe(self.game.key(), 0).mv, Move::NONE);
        self.lines[0].clear();
        while let Some(mv) = picker.next(self).filter(|_| !self.is_stopped) {
            if tried.contains(&mv) {
                continue;
            }
            number += 1;
            let score = self.search_first_move(query, &root, mv, number, query.alpha);
            if score > query.alpha {
                query.alpha = score;
                self.extend_line(0, mv);
            }
        }
        let line = Some(self.lines[0].clone()).filter(|line| !line.is_empty() && !self.is_stopped)?;
        line.iter().for_each(|&mv| self.game.make(mv));
        let shares = if let Some(scores) = self.game.game.scores_by_rule(0) {
            self.game.worths(&scores)
        } else {
            let correction = self.correction();
            let strengths = self.evaluator.strengths(&self.game, correction.as_ref());
            self.game.shares_at_end(&strengths, Some(Score::new(query.alpha)))
        };
        line.iter().for_each(|_| self.game.unmake());
        Some((line[0], shares))
    }
}
