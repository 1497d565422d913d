//! The cells that an army fills. They are those of the game's own start, which is dense already, and on which
//! the last horizon of some boards depends.

use anyboard_core::board::{Cell, Point};
use anyboard_core::error::Error;
use anyboard_core::game::{Description, PlacedPiece, Seat};

use crate::api::Position;

/// A set of places, by their index.
pub type Places = u128;

/// The classes of the rules, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    King,
    Queen,
    Heavy,
    Medium,
    Light,
    Doggy,
    Pawn,
}

impl Class {
    /// A piece that a user has added counts as medium.
    fn of(symbol: &str) -> Self {
        match symbol {
            "K" => Self::King,
            "Q" => Self::Queen,
            "R" | "D" | "T" | "M" => Self::Heavy,
            "B" | "N" => Self::Light,
            "G" => Self::Doggy,
            "P" => Self::Pawn,
            _ => Self::Medium,
        }
    }

    pub fn is_pawn(self) -> bool {
        self >= Self::Doggy
    }
}

/// Where a cell lies for a seat, in thousandths of a step: whole numbers compare alike on every machine.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    ahead: i64,
    right: i64,
}

impl Spot {
    fn of(description: &Description, seat: Seat, cell: Cell) -> Self {
        let (offset, facing) = (description.board.offset(cell), description.seat(seat).facing);
        let along = |degrees| (1000.0 * offset.dot(Point::polar(1.0, degrees))).round() as i64;
        Self { ahead: along(facing), right: along(facing - 90.0) }
    }

    fn mirrored(self) -> Self {
        Self { right: -self.right, ..self }
    }
}

pub struct Place {
    /// One for each seat.
    cells: Vec<Cell>,
    spot: Spot,
    pub is_pawn: bool,
    /// The like place on the other wing.
    pub twin: Option<usize>,
    /// By the kind that stands here: the places that it protects, and those of other armies that it attacks.
    pub protects: Vec<Places>,
    pub attacks: Vec<Places>,
}

pub struct Formation {
    start: Position,
    pub places: Vec<Place>,
    /// By kind.
    pub classes: Vec<Class>,
    /// The king's place in the game's own start, and the end of the back row that it may take instead.
    pub throne: usize,
    pub corner: Option<usize>,
}

impl Formation {
    pub fn of(game: &Position) -> Result<Self, Error> {
        let description = game.description();
        let refusal = |cause| Error::UnknownGame(format!("{} has no set-ups: {cause}", description.name));
        let classes: Vec<_> = description.kinds.iter().map(|kind| Class::of(&kind.symbol)).collect();
        let start = game.with_fen(&description.start)?;
        let (first, pieces) = (Seat::new(0), start.pieces());
        let army: Vec<_> = pieces.iter().filter(|piece| piece.seat == first).copied().collect();
        let is_space_chess = description.kinds.iter().any(|kind| kind.name == "doggy");
        let throne =
            army.iter().position(|piece| classes[piece.kind] == Class::King).filter(|_| is_space_chess);
        let throne = throne.ok_or_else(|| refusal("they are for Space Chess, the games named space-…"))?;
        if army.len() > Places::BITS as usize {
            return Err(refusal("its armies have more than 128 pieces"));
        }
        let spots: Vec<_> = army.iter().map(|piece| Spot::of(description, first, piece.cell)).collect();
        let camps: Option<Vec<_>> = description
            .all_seats()
            .map(|seat| like_cells(description, &pieces, &army, &spots, seat))
            .collect();
        let camps = camps.ok_or_else(|| refusal("its armies do not start alike"))?;

        let place = |(index, piece): (usize, &PlacedPiece)| {
            let reached = |camps: &[Vec<Cell>]| {
                let by_kind =
                    (0..classes.len()).map(|kind| start.attacks(&PlacedPiece::new(piece.cell, first, kind)));
                by_kind.map(|cells| places_among(camps, &cells)).collect()
            };
            let is_pawn = classes[piece.kind].is_pawn();
            let twin = spots.iter().position(|&spot| spot == spots[index].mirrored());
            Place {
                cells: camps.iter().map(|camp| camp[index]).collect(),
                spot: spots[index],
                is_pawn,
                twin: twin.filter(|&twin| twin != index && classes[army[twin].kind].is_pawn() == is_pawn),
                protects: reached(&camps[..1]),
                attacks: reached(&camps[1..]),
            }
        };
        let places: Vec<_> = army.iter().enumerate().map(place).collect();
        // With more seats, the ends of the back row are next to the neighbours.
        let is_in_back_row =
            |&index: &usize| spots[index].ahead == spots[throne].ahead && !places[index].is_pawn;
        let corner = (0..places.len()).filter(is_in_back_row).max_by_key(|&index| spots[index]);
        let corner = corner.filter(|&corner| corner != throne && camps.len() == 2);
        Ok(Self { start, places, classes, throne, corner })
    }

    /// Rises with the distance between two places.
    pub fn distance(&self, a: usize, b: usize) -> i64 {
        let [a, b] = [a, b].map(|index| self.places[index].spot);
        ((a.ahead - b.ahead).pow(2) + (a.right - b.right).pow(2)).isqrt() / 10
    }

    /// The start in which every seat has these kinds on its places, if that is legal.
    pub fn position(&self, kinds: &[usize]) -> Option<Position> {
        let pieces = self.places.iter().zip(kinds).flat_map(|(place, &kind)| {
            place
                .cells
                .iter()
                .enumerate()
                .map(move |(seat, &cell)| PlacedPiece::new(cell, Seat::new(seat), kind))
        });
        self.start.arranged(&pieces.collect::<Vec<_>>(), &[], Seat::new(0)).ok()
    }
}

/// A seat's cell for each piece of the first seat's army.
fn like_cells(
    description: &Description,
    pieces: &[PlacedPiece],
    army: &[PlacedPiece],
    spots: &[Spot],
    seat: Seat,
) -> Option<Vec<Cell>> {
    let image = |is_mirrored: bool| {
        let like = |(model, spot): (&PlacedPiece, &Spot)| {
            let spot = if is_mirrored { spot.mirrored() } else { *spot };
            let mut own = pieces.iter().filter(|piece| piece.seat == seat && piece.kind == model.kind);
            own.find(|piece| Spot::of(description, seat, piece.cell) == spot).map(|piece| piece.cell)
        };
        army.iter().zip(spots).map(like).collect::<Option<Vec<_>>>()
    };
    // Two armies face each other as in a mirror, and more are turned about the centre.
    let is_mirrored = description.armies == 2 && seat.index() == 1;
    image(is_mirrored).or_else(|| image(!is_mirrored))
}

fn places_among(camps: &[Vec<Cell>], cells: &[Cell]) -> Places {
    let places = camps.iter().flat_map(|camp| camp.iter().enumerate());
    places.filter(|(_, cell)| cells.contains(cell)).fold(0, |places, (index, _)| places | 1 << index)
}
