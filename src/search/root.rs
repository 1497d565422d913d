//! Iterative deepening at the root, with aspiration windows and several lines at once.

use std::cmp::Reverse;
use std::time::Duration;

use anyboard_core::game::Move;

use super::alpha_beta::{Node, Query};
use super::approach::Searched;
use super::clock::Progress;
use super::many::playouts::Tree;
use super::mate::MateSearch;
use super::movepick::Picker;
use super::params::{
    ENTRANTS, MATE_SEARCH_DIVISOR, MATE_SEARCH_LEAD, MATE_SEARCH_MOVES, PLAYOUT_RATIO, PROOF_NODES,
    aspiration_depth, aspiration_window,
};
use super::proof::{Posed, Prover};
use super::score::{self, INFINITE, MATE, MAX_PLY, Score};
use super::transposition::Entry;
use super::worker::Worker;
use super::{Analysis, Event, Line};

pub const MAX_DEPTH: u32 = MAX_PLY as u32 - 8;
/// After this long, each root move is announced as its turn comes.
const ANNOUNCE_AFTER: Duration = Duration::from_secs(3);

#[derive(Clone)]
struct RootMove {
    /// The move, and what follows if it has had an exact score.
    line: Vec<Move>,
    /// Its last exact score, which belongs to `line`.
    score: i32,
    /// The iteration that gave the score; 0 for none.
    depth: i32,
    /// Orders the moves within one pass: the score, or the lowest if it failed low.
    rank: i32,
    nodes: u64,
}

/// Not generic, so that the sort is compiled once and not for each game.
fn sort_best_first(moves: &mut [RootMove], key: fn(&RootMove) -> i32) {
    moves.sort_by_key(|root| Reverse(key(root)));
}

pub struct Root<'a, 'b, G: Searched> {
    worker: Worker<'a, G>,
    moves: Vec<RootMove>,
    lines_wanted: usize,
    tree: Tree,
    /// The best moves as playouts rank and score them, if they have.
    played_out: Vec<RootMove>,
    playout_nodes: u64,
    /// What the searches for a mate have proved.
    shortest_mate: Option<Vec<Move>>,
    no_mate_within: i32,
    mate_nodes: u64,
    /// Missing once it has given its answer.
    prover: Option<Prover>,
    report: &'b mut dyn FnMut(Event),
}

impl<'a, 'b, G: Searched> Root<'a, 'b, G> {
    pub fn new(mut worker: Worker<'a, G>, report: &'b mut dyn FnMut(Event)) -> Self {
        let guess = worker.evaluate();
        let mut picker = Picker::all(0, worker.table.probe(worker.game.key(), 0).mv, Move::NONE);
        let mut moves: Vec<_> = std::iter::from_fn(|| picker.next(&mut worker)).collect();
        let chosen = &worker.shared.limits.moves;
        if moves.iter().any(|mv| chosen.contains(mv)) {
            moves.retain(|mv| chosen.contains(mv));
        }
        worker.game.narrow_root(&mut moves);
        if worker.game.ignores_windows() && !moves.is_empty() {
            // No window sets threads on different ways, so each starts on a different move.
            let start = worker.id * moves.len() / worker.shared.counts.len();
            moves.rotate_left(start);
        }
        let unsearched = |mv| RootMove { line: vec![mv], score: guess, depth: 0, rank: -INFINITE, nodes: 0 };
        let lines_wanted = worker.shared.limits.lines.clamp(1, moves.len().max(1));
        Self {
            prover: worker.shared.limits.mate.map(|_| Prover::new(worker.table.bytes())),
            worker,
            moves: moves.into_iter().map(unsearched).collect(),
            lines_wanted,
            tree: Tree::default(),
            played_out: Vec::new(),
            playout_nodes: 0,
            shortest_mate: None,
            no_mate_within: 0,
            mate_nodes: 0,
            report,
        }
    }

    pub fn deepen(mut self) -> Analysis {
        if self.moves.is_empty() {
            let score = score::of_verdict(self.worker.game.verdict_without_moves(), 0);
            let lines = vec![self.worker.line(score, 0, Vec::new())];
            return Analysis { lines, no_mate_within: u32::MAX, ..self.analysis() };
        }
        let limits = self.worker.shared.limits;
        let mate_asked = limits.mate.map(|moves| moves.min(MAX_DEPTH / 2) as i32);
        let mut stability = 0;
        // Helpers go on until the first thread is done.
        let last_depth =
            limits.depth.filter(|_| self.worker.id == 0).map_or(MAX_DEPTH, |it| it.clamp(1, MAX_DEPTH));
        for depth in 1..=last_depth as i32 {
            let (last_move, last_score) = (self.moves[0].line[0], self.moves[0].score);
            // Only a result that was looked up has no ply, even if this iteration is stopped at once.
            (self.worker.root_depth, self.worker.deepest_ply) = (depth, 1);
            let has_playouts =
                self.worker.game.has_playouts() && depth > 1 && mate_asked.is_none() && !limits.is_exact;
            let lines = self.lines_wanted.max(if has_playouts { ENTRANTS } else { 1 }).min(self.moves.len());
            for first in 0..lines {
                self.find_line(first, depth);
                if self.worker.is_stopped {
                    self.heed_new_mates();
                    self.prefer_shortest_mate();
                    return self.analysis();
                }
                sort_best_first(&mut self.moves[..=first], |root| root.score);
            }
            if has_playouts && self.worker.id == 0 {
                self.play_out(lines, depth);
                if self.worker.is_stopped {
                    break;
                }
            }
            self.prefer_shortest_mate();
            let is_answered = |root: &Self| {
                mate_asked.is_some_and(|most| {
                    root.no_mate_within >= most || root.mate_found().is_some_and(|it| it <= most)
                })
            };
            if let Some(most) = mate_asked.filter(|_| self.worker.id == 0 && !is_answered(&self)) {
                self.seek_mate_by_checks(most);
            }
            if self.worker.id == 0 && !is_answered(&self) {
                self.seek_mate(mate_asked);
            }
            let analysis = self.analysis();
            (self.report)(Event::Iteration(&analysis));
            if is_answered(&self) {
                break;
            }

            let best = &self.moves[0];
            stability = if best.line[0] == last_move { stability + 1 } else { 0 };
            let progress = Progress {
                stability,
                focus: best.nodes as f64 / self.worker.nodes.max(1) as f64,
                drop: last_score - best.score,
                is_decided: self.moves.len() == 1 && depth >= 4 || depth >= 2 * (MATE - best.score.abs()) + 4,
            };
            self.worker.timer.review(self.worker.shared.control, &progress);
            self.worker.poll();
            if self.worker.is_stopped {
                break;
            }
        }
        self.analysis()
    }

    /// Gives the playouts their turn, among the best of so many moves. They cannot overrule a mate.
    fn play_out(&mut self, lines: usize, depth: i32) {
        let (worker, best) = (&mut self.worker, &self.moves[..lines]);
        let (us, scale) = (worker.game.turn(), worker.game.scale());
        let entrants = best.iter().take_while(|root| !score::is_mate(root.score));
        self.played_out.clear();
        if entrants.clone().count() < 2 {
            return;
        }
        self.tree.enter(entrants.map(|root| (root.line[0], root.score)), depth, scale);
        let others = worker.nodes - self.playout_nodes;
        G::grow(worker, &mut self.tree, (1 + PLAYOUT_RATIO) * others);
        self.playout_nodes = worker.nodes - others;

        let mut scores = self.tree.scores(us, scale);
        scores.resize(lines, None);
        let least = scores.iter().flatten().copied().min().unwrap_or(INFINITE);
        let scored = |(root, score): (&RootMove, Option<i32>)| RootMove {
            // One that has had no playout comes after those that have.
            score: score.unwrap_or(root.score.min(least - 1)),
            ..root.clone()
        };
        self.played_out.extend(best.iter().zip(scores).map(scored));
        sort_best_first(&mut self.played_out, |root| root.score);
    }

    /// An unfinished iteration may have found a mate, or one against the move that the last playouts chose.
    fn heed_new_mates(&mut self) {
        let Some(chosen) = self.played_out.first().map(|root| root.line[0]) else { return };
        let is_lost = |root: &RootMove| root.line[0] == chosen && root.score <= -score::WON;
        // A mate that is only a bound is marked one less.
        if self.moves[0].score >= score::WON - 1 || self.moves.iter().any(is_lost) {
            self.played_out.clear();
        }
    }

    /// The length of the mate that the best move has, in moves.
    fn mate_found(&self) -> Option<i32> {
        let best = &self.moves[0];
        let turns = || self.worker.game.own_turns(&best.line).unwrap_or((MATE - best.score + 1) / 2);
        (best.score >= score::WON).then(turns)
    }

    /// Gives the search by proof numbers its turn, which reaches far longer mates than the others do.
    #[cold]
    fn seek_mate_by_checks(&mut self, most_moves: i32) {
        let (Some(prover), worker) = (&mut self.prover, &mut self.worker) else { return };
        let Some(mut problem) = Posed::new(worker.game.clone(), true) else { return };
        let last_node = 2 * worker.nodes + PROOF_NODES;
        let answer = prover.solve(&mut problem, Some((2 * most_moves).max(2) as u16 - 1), &mut || {
            worker.count_node();
            worker.is_stopped || worker.nodes > last_node
        });
        if let Ok(mate) = answer {
            self.prover = None;
            self.shortest_mate = mate.filter(|line| self.moves.iter().any(|root| root.line[0] == line[0]));
            self.prefer_shortest_mate();
        }
    }

    /// Gives the exhaustive search its turn, if a mate is asked for or the game looks won.
    fn seek_mate(&mut self, asked: Option<i32>) {
        let unasked = (self.moves[0].score >= MATE_SEARCH_LEAD).then_some(MATE_SEARCH_MOVES);
        let Some(most_moves) = asked.or(unasked) else { return };
        let most_moves = self.mate_found().map_or(most_moves, |found| most_moves.min(found - 1));
        if self.no_mate_within >= most_moves {
            return;
        }
        if !self.worker.game.can_prove_mates() {
            // Then depth to spare must do for a proof.
            self.no_mate_within =
                (self.worker.root_depth - 4) / (2 * self.worker.game.description().armies as i32);
            return;
        }
        let choices = self.moves.iter().map(|root| root.line[0]).collect();
        let before = self.worker.nodes;
        let share = (before / MATE_SEARCH_DIVISOR).saturating_sub(self.mate_nodes);
        let nodes = if asked.is_some() { before / 2 } else { share };
        let answer = MateSearch::new(&mut self.worker, choices, nodes).shortest(most_moves);
        self.mate_nodes += self.worker.nodes - before;
        if let Ok(mate) = answer {
            self.no_mate_within = mate.as_ref().map_or(most_moves, |(moves, _)| moves - 1);
            self.shortest_mate = mate.map(|(_, line)| line);
            self.prefer_shortest_mate();
        }
    }

    /// The ordinary search may go on preferring a longer mate, or none.
    fn prefer_shortest_mate(&mut self) {
        let Some(line) = &self.shortest_mate else { return };
        let score = MATE - line.len() as i32;
        if self.moves[0].score < score {
            let place = self.moves.iter().position(|root| root.line[0] == line[0]).unwrap_or_default();
            self.moves[..=place].rotate_right(1);
            let best = &mut self.moves[0];
            (best.score, best.depth, best.line) = (score, self.worker.root_depth, line.clone());
        }
    }

    /// Brings the best of the moves from `first` on to that place, with an exact score.
    fn find_line(&mut self, first: usize, depth: i32) {
        let guess = self.moves[first].score;
        let mut width = if depth < aspiration_depth() || self.worker.game.ignores_windows() {
            2 * INFINITE
        } else {
            aspiration_window() + guess.abs() / 32
        };
        let (mut alpha, mut beta) = ((guess - width).max(-INFINITE), (guess + width).min(INFINITE));
        let mut shortening = 0;
        loop {
            let best = self.search_moves(first, Query::at_root((depth - shortening).max(1), alpha, beta));
            sort_best_first(&mut self.moves[first..], |root| root.rank);
            if self.worker.is_stopped || alpha < best && best < beta {
                return;
            }
            width += width / 2;
            if best <= alpha {
                (alpha, beta, shortening) = ((best - width).max(-INFINITE), alpha.midpoint(beta) + 1, 0);
            } else {
                // A move that is better than hoped needs less depth to show by how much.
                beta = (best + width).min(INFINITE);
                shortening = if score::is_mate(best) || !self.worker.is_selective {
                    0
                } else {
                    (shortening + 1).min(2)
                };
            }
        }
    }

    fn search_moves(&mut self, first: usize, mut query: Query) -> i32 {
        let worker = &mut self.worker;
        let node = worker.root_node();
        let announces = worker.shared.control.started.elapsed() > ANNOUNCE_AFTER;
        self.moves[first..].iter_mut().for_each(|root| root.rank = -INFINITE);
        let mut best = -INFINITE;
        for (index, root) in self.moves[first..].iter_mut().enumerate() {
            let (mv, nodes_before) = (root.line[0], worker.nodes);
            if announces {
                (self.report)(Event::RootMove {
                    depth: worker.root_depth as u32,
                    mv,
                    number: first + index + 1,
                });
            }
            let score = worker.search_first_move(query, &node, mv, index as i32 + 1, best);
            root.nodes += worker.nodes - nodes_before;
            if worker.is_stopped {
                break;
            }
            best = best.max(score);
            if score >= query.beta {
                // Only a bound: good enough to play if time runs out, but no line to show for a mate.
                root.rank = score;
                if index > 0 {
                    root.line.truncate(1);
                    root.score = score.clamp(1 - score::WON, score::WON - 1);
                    root.depth = worker.root_depth;
                }
                break;
            }
            if score > query.alpha {
                query.alpha = score;
                (root.rank, root.score, root.depth) = (score, score, worker.root_depth);
                root.line.truncate(1);
                root.line.extend(&worker.lines[1]);
            }
        }
        best
    }

    fn analysis(&mut self) -> Analysis {
        self.worker.poll();
        let line = |root: &RootMove| self.worker.line(root.score, root.depth, root.line.clone());
        let ranked = if self.played_out.is_empty() { &self.moves } else { &self.played_out };
        let shown = ranked.iter().take(self.lines_wanted).enumerate();
        let mut lines: Vec<_> = shown
            .filter(|&(index, root)| index == 0 || root.depth > 0)
            .map(|(_, root)| root)
            .map(line)
            .collect();
        let plain_shares = lines.first().map(|line| line.shares.clone()).unwrap_or_default();
        for line in &mut lines {
            self.worker.game.calibrate(&mut line.shares);
        }
        Analysis {
            lines,
            plain_shares,
            nodes: self.worker.shared.total_nodes(),
            time: self.worker.shared.control.started.elapsed(),
            figures: Vec::new(),
            no_mate_within: if self.worker.game.can_prove_mates() { self.no_mate_within as u32 } else { 0 },
            deepest_ply: self.worker.deepest_ply as u32,
            tablebase_hits: self.worker.shared.total_tablebase_hits(),
            strength_per_odds: self.worker.game.scale().per_odds,
            hashfull: self.worker.table.hashfull(),
        }
    }
}

impl<G: Searched> Worker<'_, G> {
    pub(super) fn root_node(&mut self) -> Node {
        let (raw, evaluation) = self.evaluations(0, &Entry::NONE);
        self.frame(0).evaluation = evaluation;
        Node { entry: Entry::NONE, raw, evaluation, is_improving: true, on_pv: true }
    }

    /// Searches the root's move of that number, from 1, given the best score so far.
    pub(super) fn search_first_move(
        &mut self,
        query: Query,
        root: &Node,
        mv: Move,
        number: i32,
        best: i32,
    ) -> i32 {
        let candidate = self.candidate(0, mv, number, None);
        let reduction = (self.reduction(query, root, &candidate) - 1).max(0);
        self.make_candidate(0, &candidate);
        let score = G::search_root_move(self, query, (number > 1).then_some((reduction, best)));
        self.game.unmake();
        score
    }

    fn line(&mut self, score: i32, depth: i32, moves: Vec<Move>) -> Line {
        let mut line = Line { score: Score::new(score), depth: depth as u32, moves, shares: Vec::new() };
        if let Score::Mate(moves) = &mut line.score {
            *moves = self.game.own_turns(&line.moves).map_or(*moves, |turns| turns * moves.signum());
        }
        if self.id == 0 {
            self.game.complete(&mut line, self.net.as_deref_mut());
        }
        line
    }
}
