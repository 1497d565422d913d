//! An ending as a graph that is found by playing every move on the game itself.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use anyboard_core::error::Error;
use anyboard_core::game::{Figures, Status};
use anyboard_logic::solve::retrograde::{Node, Start};
use anyboard_logic::solve::{Listed, Progress};
use anyboard_tablebase::{Cells, Layout, MOST_PIECES, TablebaseSet, Value};

use super::{Material, Subject, pieces_of};
use crate::api::Position;

const SAMPLE: usize = 3000;
const PLIES_TRIED: usize = 400;

/// Why a game that says nothing of its movement can have no tables, as far as a random game shows.
pub fn obstacle(start: &Position) -> Option<&'static str> {
    let (mut position, mut random) = (start.clone(), fastrand::Rng::with_seed(0));
    for _ in 0..PLIES_TRIED {
        let pieces = position.pieces();
        if position.status() == Status::Chance {
            return Some("it has dice");
        } else if !position.hands().is_empty() {
            return Some("it has drops");
        } else if pieces.iter().any(|piece| piece.number.is_some()) {
            return Some("its pieces bear numbers");
        } else if pieces.iter().map(|piece| piece.cell).collect::<BTreeSet<_>>().len() < pieces.len() {
            return Some("its pieces stack up, and never leave the board");
        }
        match random.choice(position.legal_moves()) {
            Some(mv) => position.make(mv),
            None => position = start.clone(),
        }
    }
    start.set_out(&start.pieces(), start.turn()).is_none().then_some("its pieces cannot be set out at will")
}

pub struct PlayedGraph<'a> {
    subject: &'a Subject,
    layout: &'a Layout,
    tablebases: &'a TablebaseSet,
    /// Why the game turned out not to fit.
    misfit: OnceLock<&'static str>,
}

impl<'a> PlayedGraph<'a> {
    pub fn new(subject: &'a Subject, layout: &'a Layout, tablebases: &'a TablebaseSet) -> Self {
        Self { subject, layout, tablebases, misfit: OnceLock::new() }
    }

    /// The endings that some random positions lead to, and the moves of an average index.
    pub fn sample(&self) -> Result<(BTreeSet<Material>, f64), Error> {
        let (mut random, mut endings, mut targets) =
            (fastrand::Rng::with_seed(0), BTreeSet::new(), Vec::new());
        for _ in 0..SAMPLE.min(self.layout.len()) {
            self.successors(random.u32(..self.layout.len() as u32), &mut targets, &mut |it| {
                endings.insert(it);
            });
        }
        self.check_fit()
            .map(|()| (endings, targets.len() as f64 / SAMPLE.min(self.layout.len()).max(1) as f64))
    }

    /// The graph, or an ending that it leads to and that isn't in the set.
    pub fn list(&self, progress: &Progress) -> Result<Result<Listed, Material>, Error> {
        let missing = OnceLock::new();
        let successors = |node, targets: &mut Vec<Node>| match missing.get() {
            Some(_) => Start::Absent,
            None => self.successors(node, targets, &mut |ending| drop(missing.set(ending))),
        };
        let graph = Listed::new(self.layout.len(), &successors, progress);
        self.check_fit().map(|()| missing.into_inner().map_or(Ok(graph), Err))
    }

    fn check_fit(&self) -> Result<(), Error> {
        let name = &self.subject.start.description().name;
        self.misfit
            .get()
            .map_or(Ok(()), |why| Err(Error::Table(format!("{name} can have no such table: {why}"))))
    }

    /// The cells of pieces that are this ending's.
    fn cells_of(&self, pieces: &Figures) -> Option<Cells> {
        let (mut cells, mut left) = ([0; MOST_PIECES], pieces.clone());
        for (cell, figure) in cells.iter_mut().zip(self.layout.pieces()) {
            *cell = left.swap_remove(left.iter().position(|piece| piece.0 == *figure)?).1.index() as u16;
        }
        left.is_empty().then_some(cells)
    }

    fn successors(&self, node: Node, targets: &mut Vec<Node>, on_missing: &mut dyn FnMut(Material)) -> Start {
        let stored = self.layout.position(node).filter(|&(cells, _)| self.layout.is_in_order(cells));
        let Some(mut position) =
            stored.and_then(|(cells, turn)| self.subject.set_out(self.layout.placed(cells), turn))
        else {
            return Start::Absent;
        };
        if let Some(result) = self.subject.result(&position) {
            return Start::over(result);
        }
        let (before, turn, mut exit) = (targets.len(), position.turn(), None);
        for mv in position.legal_moves() {
            position.make(mv);
            let mut misfit = None;
            if let Some(result) = self.subject.result(&position) {
                exit = exit.max(Some(if position.turn() == turn {
                    result.before().before()
                } else {
                    result.before()
                }));
            } else if position.turn() == turn {
                misfit = Some("a seat can move twice running");
            } else if position
                .tablebase_position()
                .is_some_and(|tablebase_position| tablebase_position.passed_cell.is_some())
            {
                misfit = Some("it has en passant together with rules that are rare");
            } else if let Some(pieces) =
                pieces_of(&position).filter(|pieces| pieces.len() <= self.layout.pieces().len())
            {
                match (
                    self.cells_of(&pieces).map(|cells| self.layout.index(cells, turn.opponent())),
                    self.tablebases.find(pieces.iter().map(|piece| piece.0)),
                ) {
                    (Some(Some(index)), _) => targets.push(index),
                    (Some(None), _) => misfit = Some("a move leaves a piece where the rules allow none"),
                    (None, Some(_)) => {
                        exit = exit.max(self.tablebases.probe(&pieces, turn.opponent()).map(Value::before));
                    }
                    (None, None) => on_missing(self.subject.material(pieces.iter().map(|piece| piece.0))),
                }
            } else {
                misfit = Some("a move adds pieces to the board");
            }
            if let Some(why) = misfit {
                self.misfit.get_or_init(|| why);
            }
            position.unmake();
        }
        Start::Node { moves: (targets.len() - before) as u32, exit }
    }
}
