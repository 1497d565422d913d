//! Finds a game's layout: how its board turns and mirrors, and which cells lie alike from a king.

use anyboard_core::board::{Board, Cell, Isometry, Point};
use anyboard_core::game::{Description, Diagram, FeatureShape, Seat};

use super::Layout;

/// A piece is near a king within this many steps.
const NEAR: f64 = 2.9;
/// Far more than rounding, and far less than any distance between cells.
const SLACK: f64 = 1e-3;

/// See [`Layout::outputs`].
pub fn outputs_of(description: &Description) -> usize {
    if description.armies == 2 || description.team(Seat::new(0)).len() > 1 { 1 } else { description.armies }
}

impl Layout {
    pub fn new(description: &Description, feature_shape: FeatureShape, diagrams: &[Diagram]) -> Self {
        let (board, armies) = (&description.board, description.armies);
        let symmetries = board.symmetries();
        let facing = |seat: usize| Point::polar(1.0, description.seats[seat % armies].facing);
        let seats_first = |isometry: Isometry, first: usize| {
            (0..armies).all(|seat| (isometry.apply(facing(first + seat)) - facing(seat)).length() < SLACK)
        };
        let turn = |view| symmetries.iter().find(|it| seats_first(it.0, view)).map(|it| it.1.clone());
        let mirror = symmetries.iter().find(|&&(isometry, _)| {
            isometry.mirrors
                && feature_shape.has_kings
                && seats_first(isometry, 0)
                && diagrams.iter().all(|diagram| looks_alike(board, diagram, isometry))
        });
        let (near, offsets) =
            if feature_shape.has_kings { surroundings(board) } else { (vec![vec![]; board.size()], 0) };
        Self {
            armies,
            kinds: description.kinds.len(),
            layers: feature_shape.layers,
            counts: feature_shape.counts,
            outputs: outputs_of(description),
            turns: (0..armies).map(turn).collect::<Option<_>>().unwrap_or_default(),
            mirror: mirror.map_or(&symmetries[0], |mirror| mirror).1.clone(),
            near,
            offsets,
        }
    }
}

/// Whether a piece's steps are their own mirror image. Farther moves may be cut short by the rim.
fn looks_alike(board: &Board, diagram: &Diagram, mirror: Isometry) -> bool {
    let origin = board.offset(diagram.from);
    let is_at = |cell: Cell, offset: Point| (board.offset(cell) - origin - offset).length() < SLACK;
    [&diagram.quiet, &diagram.captures].into_iter().all(|targets| {
        let mut images = targets.iter().map(|&to| mirror.apply(board.offset(to) - origin));
        images.all(|image| {
            image.length() > NEAR
                || board.cells().find(|&cell| is_at(cell, image)).is_none_or(|cell| targets.contains(&cell))
        })
    })
}

/// Offsets count as one if they round to the same half steps, so that cells of uneven boards share rows too.
fn surroundings(board: &Board) -> (Vec<Vec<(u16, u8)>>, usize) {
    let gap = |from: Cell| {
        let others = board.cells().filter(|&to| to != from);
        others.map(|to| (board.offset(to) - board.offset(from)).length()).fold(f64::INFINITY, f64::min)
    };
    let step = board.cells().map(gap).sum::<f64>() / board.size() as f64;
    let mut known = Vec::new();
    let mut near = vec![Vec::new(); board.size()];
    for king in board.cells() {
        for cell in board.cells().filter(|&cell| cell != king) {
            let offset = (board.offset(cell) - board.offset(king)) * (1.0 / step);
            if offset.length() < NEAR {
                let rounded = [offset.x, offset.y].map(|length| (2.0 * length + SLACK).round() as i8);
                let number = known.iter().position(|&other| other == rounded).unwrap_or(known.len());
                known.extend((number == known.len()).then_some(rounded));
                near[king.index()].push((cell.index() as u16, number as u8));
            }
        }
    }
    (near, known.len())
}
