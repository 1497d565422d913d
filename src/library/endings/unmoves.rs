//! An ending as a graph whose predecessors are found by taking moves back.
//!
//! Captures and promotions are exits, looked up in the tables of the endings that they lead to. What becomes of
//! a position without moves is left to the game.

use std::collections::BTreeSet;

use anyboard_core::board::Cell;
use anyboard_core::error::Error;
use anyboard_core::game::{Figure, Figures, Movement, Reach, Seat};
use anyboard_logic::solve::retrograde::{Graph, Node, Start};
use anyboard_tablebase::{Cells, Layout, TablebaseSet, Value};

use super::en_passant::{Passing, Passings};
use super::pattern::Pattern;
use super::{Material, Subject};

/// Pieces of a layout come after the two kings, whose places are their seats' numbers.
const KINGS: usize = 2;

fn cell(number: u16) -> Cell {
    Cell::new(number.into())
}

/// Each move of a piece on some board: its two cells, and what the piece may be after it.
fn all_moves(movement: &dyn Movement, layout: &Layout, piece: usize) -> Vec<(Cell, Cell, Vec<u8>)> {
    let (figure, mut moves) = (layout.pieces()[piece], Vec::new());
    // A king's attacks may go further than its captures.
    let reaches = if piece < KINGS { &[Reach::Quiet][..] } else { &[Reach::Quiet, Reach::Attack] };
    for from in layout.plan.domains[piece].iter().map(|&from| cell(from)) {
        let ways = reaches.iter().flat_map(|&reach| movement.ways(figure, reach, from));
        moves
            .extend(ways.map(|way| (from, way.to, movement.arrivals(figure, from, way.to, layout.pieces()))));
    }
    moves
}

/// The endings that one capture or promotion leads to. Both at once lead to one that those lead to.
pub fn successors(subject: &Subject, movement: &dyn Movement, layout: &Layout) -> BTreeSet<Material> {
    let mut endings = BTreeSet::new();
    for (piece, &figure) in layout.pieces().iter().enumerate().skip(KINGS) {
        let others = [&layout.pieces()[..piece], &layout.pieces()[piece + 1..]].concat();
        let kinds: BTreeSet<_> =
            all_moves(movement, layout, piece).into_iter().flat_map(|(.., kinds)| kinds).collect();
        let promoted =
            kinds.into_iter().filter(|&kind| kind != figure.kind).map(|kind| Some(Figure { kind, ..figure }));
        endings.extend(promoted.chain([None]).map(|new| subject.material(others.iter().copied().chain(new))));
    }
    endings
}

struct Mover<'a> {
    figure: Figure,
    /// The quiet moves after which it may be what it was.
    steps: Pattern<'a>,
    unsteps: Pattern<'a>,
    /// The quiet moves after which it may be something else.
    promotions: Option<Pattern<'a>>,
    attacks: Pattern<'a>,
    /// By both cells of a move, what it may be afterwards. Empty if it never promotes.
    arrivals: Vec<Vec<u8>>,
}

pub struct Unmoves<'a> {
    subject: &'a Subject,
    layout: &'a Layout,
    tablebases: &'a TablebaseSet,
    movers: Vec<Mover<'a>>,
    passings: Passings<'a>,
    may_end_by_rule: bool,
}

impl<'a> Unmoves<'a> {
    pub fn new(
        subject: &'a Subject,
        movement: &'a dyn Movement,
        layout: &'a Layout,
        tablebases: &'a TablebaseSet,
    ) -> Result<Self, Error> {
        let mut movers = Vec::new();
        for (piece, &figure) in layout.pieces().iter().enumerate() {
            let mut arrivals = Vec::new();
            let moves = all_moves(movement, layout, piece);
            if moves.iter().any(|(.., kinds)| *kinds != [figure.kind]) {
                arrivals.resize(layout.cells().pow(2), Vec::new());
            }
            for (from, to, kinds) in moves {
                if let Some(&kind) =
                    kinds.iter().find(|&&kind| !movement.may_stand(Figure { kind, ..figure }, to))
                {
                    let description = subject.start.description();
                    let (kind, cell) =
                        (&description.kinds[usize::from(kind)].name, description.board.name(to));
                    return Err(Error::Table(format!(
                        "a move leaves a {kind} on {cell}, where the rules allow none"
                    )));
                }
                arrivals
                    .get_mut(from.index() * layout.cells() + to.index())
                    .into_iter()
                    .for_each(|it| it.clone_from(&kinds));
            }
            let may_be = |from: Cell, to: Cell, is_same: bool| {
                let kinds = arrivals.get(from.index() * layout.cells() + to.index());
                kinds.map_or(is_same, |kinds| kinds.iter().any(|&kind| (kind == figure.kind) == is_same))
            };
            let pattern = |reach, is_backward, is_kept: &dyn Fn(Cell, Cell) -> bool| {
                Pattern::new(
                    movement,
                    (figure, reach),
                    (&layout.plan.domains[piece], layout.cells()),
                    is_backward,
                    is_kept,
                )
            };
            movers.push(Mover {
                figure,
                steps: pattern(Reach::Quiet, false, &|from, to| may_be(from, to, true)),
                unsteps: pattern(Reach::Quiet, true, &|from, to| may_be(from, to, true)),
                promotions: (!arrivals.is_empty())
                    .then(|| pattern(Reach::Quiet, false, &|from, to| may_be(from, to, false))),
                attacks: pattern(Reach::Attack, false, &|_, _| true),
                arrivals,
            });
        }
        let (passings, may_end_by_rule) =
            (Passings::new(movement, layout), movement.may_end_by_rule(layout.pieces()));
        Ok(Self { subject, layout, tablebases, movers, passings, may_end_by_rule })
    }

    #[inline(always)]
    fn movers_of(&self, seat: Seat) -> impl Iterator<Item = (usize, &Mover<'a>)> {
        self.movers.iter().enumerate().filter(move |(_, mover)| mover.figure.seat() == seat)
    }

    #[inline(always)]
    fn is_in_check(&self, cells: Cells, seat: Seat) -> bool {
        let (pieces, king) = (&cells[..self.movers.len()], cells[seat.index()]);
        self.movers_of(seat.opponent()).any(|(piece, mover)| mover.attacks.links(cells[piece], king, pieces))
    }

    #[inline(always)]
    fn position(&self, node: Node) -> Option<(Cells, Seat, Option<&Passing>)> {
        if (node as usize) < self.layout.len() {
            self.layout.position(node).map(|(cells, turn)| (cells, turn, None))
        } else {
            self.passings.position(node).map(|(cells, turn, passing)| (cells, turn, Some(passing)))
        }
    }

    /// Whether a piece's move to a cell is the capture en passant, which takes the place of any quiet move there.
    fn is_en_passant(&self, cells: Cells, passing: &Passing, piece: usize, to: u16) -> bool {
        piece == passing.taker()
            && passing.passed.contains(&to)
            && self.movers[piece].attacks.links(cells[piece], to, &cells)
    }

    /// The best value of a move that takes a piece or promotes. No table has a position with a king to be taken,
    /// so an illegal move has none.
    fn exit(&self, cells: Cells, piece: usize, to: u16, victim: Option<usize>) -> Option<Value> {
        let mover = &self.movers[piece];
        let own_kind = [mover.figure.kind];
        let kinds = mover.arrivals.get(usize::from(cells[piece]) * self.layout.cells() + usize::from(to));
        let value = |&kind: &u8| {
            let mut pieces: Figures = self.layout.placed(cells).collect();
            pieces[piece] = (Figure { kind, ..mover.figure }, cell(to));
            victim.map(|victim| pieces.remove(victim));
            self.tablebases.probe(&pieces, mover.figure.seat().opponent())
        };
        let kinds = kinds.map_or(&own_kind[..], Vec::as_slice).iter();
        kinds
            .filter(|&&kind| victim.is_some() || kind != mover.figure.kind)
            .filter_map(value)
            .min()
            .map(Value::before)
    }

    /// The number of legal moves that keep the pieces as they are, and the best of the others.
    fn moves(&self, cells: Cells, turn: Seat, passing: Option<&Passing>) -> (u32, Option<Value>) {
        let (pieces, king) = (&cells[..self.movers.len()], cells[turn.index()]);
        let is_aimed_at =
            self.movers_of(turn.opponent()).any(|(piece, mover)| mover.attacks.may_link(cells[piece], king));
        let (mut count, mut best) = (0, None);
        for (piece, mover) in self.movers_of(turn) {
            let from = cells[piece];
            let is_quiet = |to| passing.is_none_or(|passing| !self.is_en_passant(cells, passing, piece, to));
            if piece < KINGS || is_aimed_at || passing.is_some() {
                mover.steps.for_each(from, pieces, |to| {
                    let mut after = cells;
                    after[piece] = to;
                    count += u32::from(is_quiet(to) && !self.is_in_check(after, turn));
                });
            } else {
                count += mover.steps.count(from, pieces);
            }
            if let Some(promotions) = &mover.promotions {
                promotions.for_each(from, pieces, |to| {
                    best = best.max(self.exit(cells, piece, to, None).filter(|_| is_quiet(to)));
                });
            }
            let captures = if piece < KINGS { &mover.steps } else { &mover.attacks };
            for (victim, _) in self.movers_of(turn.opponent()).skip(1) {
                if captures.links(from, cells[victim], pieces) {
                    best = best.max(self.exit(cells, piece, cells[victim], Some(victim)));
                }
            }
            if let Some(passing) = passing {
                for &to in passing.passed.iter().filter(|&&to| !is_quiet(to) && !cells.contains(&to)) {
                    best = best.max(self.exit(cells, piece, to, Some(passing.victim)));
                }
            }
        }
        (count, best)
    }

    /// Appends the nodes of stored cells from which a piece goes quietly to a cell.
    #[inline(always)]
    fn add_origins(&self, cells: Cells, turn: Seat, piece: usize, to: u16, origins: &mut Vec<Node>) {
        origins.push(self.layout.stored_index(cells, turn));
        for (node, passing) in self.passings.ending_in(cells, turn) {
            if !self.is_en_passant(cells, passing, piece, to) {
                origins.push(node);
            }
        }
    }
}

impl Graph for Unmoves<'_> {
    fn nodes(&self) -> usize {
        self.layout.len() + self.passings.nodes()
    }

    fn start(&self, node: Node) -> Start {
        let Some((cells, turn, passing)) = self.position(node) else { return Start::Absent };
        let is_possible = |step: &Passing| self.movers[step.victim].steps.links(step.from, step.to, &cells);
        if self.is_in_check(cells, turn.opponent()) || !passing.is_none_or(is_possible) {
            return Start::Absent;
        }
        let (moves, exit) = self.moves(cells, turn, passing);
        if self.may_end_by_rule || moves == 0 && exit.is_none() {
            let position = self.subject.set_out(self.layout.placed(cells), turn);
            if let Some(result) = position.and_then(|position| self.subject.result(&position)) {
                return Start::over(result);
            }
        }
        Start::Node { moves, exit }
    }

    fn predecessors(&self, node: Node, origins: &mut Vec<Node>) {
        let Some((cells, turn, passing)) = self.position(node) else { return };
        let (pieces, last) = (&cells[..self.movers.len()], turn.opponent());
        let moved_back = |piece: usize, from| {
            let mut before = cells;
            before[piece] = from;
            before
        };
        if let Some(step) = passing {
            return self.add_origins(moved_back(step.victim, step.from), last, step.victim, step.to, origins);
        }
        let steps = self.passings.ending_in(cells, turn);
        for (piece, mover) in self.movers_of(last) {
            let to = cells[piece];
            if piece < KINGS {
                mover.unsteps.for_each(to, pieces, |from| {
                    for (before, map) in self.layout.stored_origins(cells, moved_back(piece, from)) {
                        self.add_origins(before, last, piece, map[usize::from(to)], origins);
                    }
                });
            } else {
                mover.unsteps.for_each(to, pieces, |from| {
                    // A step past the taker leads to a node of its own.
                    if !steps.clone().any(|(_, step)| step.from == from) {
                        self.add_origins(moved_back(piece, from), last, piece, to, origins);
                    }
                });
            }
        }
    }
}
