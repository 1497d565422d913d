//! What a picture shows, whether it is drawn as text or as SVG.

use std::collections::BTreeMap;

use anyboard_core::board::{Cell, Point};
use anyboard_core::error::Error;
use anyboard_core::game::{Description, Held, Move, Note, PlacedPiece, Seat};

use super::look::Rgb;
use super::rotated;
use crate::api::Position;

/// For the arrow of a good move.
pub const GOOD: Rgb = Rgb([0x15, 0x78, 0x1b]);
/// For the arrow of a bad one.
pub const BAD: Rgb = Rgb([0xc0, 0x28, 0x20]);

/// How to show a position.
#[derive(Clone, Default)]
pub struct View {
    /// The seat to which the board is turned.
    pub bottom: Option<Seat>,
    pub arrows: Vec<Arrow>,
    /// A few letters on each of some cells.
    pub labels: Vec<(Cell, String)>,
    /// Shows how this kind of piece moves, in place of the position.
    pub diagram: Option<usize>,
    /// Leaves out the cells' names and the hands.
    pub is_bare: bool,
    /// Draws figures in the games whose pieces bear characters.
    pub avoids_characters: bool,
}

impl View {
    /// Turned to a seat that is given by its letter or name, with an arrow for each of some moves.
    pub fn asked(position: &Position, seat: Option<&str>, moves: &[String]) -> Result<Self, Error> {
        let arrows = moves.iter().map(|text| Ok(Arrow::of(position, position.read_move(text)?, GOOD)));
        Ok(Self {
            bottom: seat.map(|seat| position.description().seat_called(seat)).transpose()?,
            arrows: arrows.filter_map(Result::transpose).collect::<Result<_, Error>>()?,
            ..Self::default()
        })
    }
}

#[derive(Clone)]
pub struct Arrow {
    /// A drop has one cell.
    pub(super) path: Vec<Cell>,
    pub(super) colour: Rgb,
}

impl Arrow {
    /// The arrow of a legal move, unless that names no cell.
    pub fn of(position: &Position, mv: Move, colour: Rgb) -> Option<Self> {
        let path = position.is_legal(mv).then(|| position.path_of(mv))?;
        (!path.is_empty()).then_some(Self { path, colour })
    }
}

/// What a diagram says of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Moves,
    Captures,
    Both,
}

pub struct Scene<'a> {
    pub description: &'a Description,
    /// From the bottom up.
    pub stacks: BTreeMap<Cell, Vec<PlacedPiece>>,
    pub reach: BTreeMap<Cell, Reach>,
    pub hands: Vec<Held>,
    pub notes: Vec<Note>,
    pub checked: Vec<Cell>,
    /// Counter-clockwise, in degrees.
    pub turn: f64,
}

impl<'a> Scene<'a> {
    pub fn new(position: &'a Position, view: &View) -> Self {
        let description = position.description();
        let mut scene = Self {
            description,
            stacks: BTreeMap::new(),
            reach: BTreeMap::new(),
            hands: Vec::new(),
            notes: Vec::new(),
            checked: Vec::new(),
            turn: view.bottom.map_or(0.0, |seat| 90.0 - description.seat(seat).facing),
        };
        if let Some((kind, diagram)) = view.diagram.and_then(|kind| Some((kind, position.diagram(kind)?))) {
            scene.stacks.insert(diagram.from, vec![PlacedPiece::new(diagram.from, Seat::new(0), kind)]);
            scene.reach.extend(diagram.quiet.iter().map(|&cell| (cell, Reach::Moves)));
            for cell in diagram.captures {
                let reach = if diagram.quiet.contains(&cell) { Reach::Both } else { Reach::Captures };
                scene.reach.insert(cell, reach);
            }
            return scene;
        }
        for piece in position.pieces() {
            scene.stacks.entry(piece.cell).or_default().push(piece);
        }
        if !view.is_bare {
            (scene.hands, scene.notes) = (position.hands(), position.notes());
            scene.hands.retain(|held| held.count > 0);
        }
        scene.checked = position.checked_cells();
        scene
    }

    /// A point of the board, after the board is turned.
    pub fn turned(&self, at: Point) -> Point {
        rotated(at, Point::polar(1.0, self.turn))
    }

    pub fn corners(&self) -> impl Iterator<Item = Point> {
        let board = &self.description.board;
        board.cells().flat_map(|cell| &board.tile(cell).outline).map(|&at| self.turned(at))
    }

    /// Such as `White round 16`.
    pub fn name_of(&self, piece: &PlacedPiece) -> String {
        let (seat, kind) = (self.description.seat(piece.seat), &self.description.kinds[piece.kind]);
        let number = piece.number.map(|number| format!(" {number}")).unwrap_or_default();
        format!("{} {}{number}", seat.name, kind.name)
    }
}
