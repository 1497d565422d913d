//! The pieces: a shape with a number, or a pyramid of such layers.

use anyboard_core::game::Seat;

use super::field::Shape;

pub const HIGHEST_NUMBER: u32 = 999;

/// Each side's pyramid, from the bottom up.
const LAYERS: [&[(Shape, u32)]; 2] = {
    use Shape::{Round, Square, Triangle};
    [
        &[(Square, 36), (Square, 25), (Triangle, 16), (Triangle, 9), (Round, 4), (Round, 1)],
        &[(Square, 64), (Square, 49), (Triangle, 36), (Triangle, 25), (Round, 16)],
    ]
};
const TOTALS: [u32; 2] = [91, 190];

/// A set of a piece's layers, a bit each. A plain piece is one layer.
pub type Layers = u8;

#[derive(Clone, Copy)]
pub struct Layer {
    pub bit: Layers,
    pub shape: Shape,
    pub number: u32,
}

/// From the low end: a number or a pyramid's layers 10, a shape or 3 for a pyramid 2, the side 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counter(u16);

impl Counter {
    pub fn plain(seat: Seat, shape: Shape, number: u32) -> Self {
        Self(number as u16 | (shape as u16) << 10 | (seat.index() as u16) << 12)
    }

    pub fn pyramid(seat: Seat, layers: Layers) -> Self {
        Self(u16::from(layers) | 3 << 10 | (seat.index() as u16) << 12)
    }

    pub fn whole_pyramid(seat: Seat) -> Self {
        Self::pyramid(seat, (1 << LAYERS[seat.index() % 2].len()) - 1)
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0.into()
    }

    #[inline(always)]
    pub fn seat(self) -> Seat {
        Seat::new(usize::from(self.0 >> 12) % 2)
    }

    /// An index into the game's kinds: a shape, or 3 for a pyramid.
    #[inline(always)]
    pub fn kind(self) -> usize {
        usize::from(self.0 >> 10) % 4
    }

    #[inline(always)]
    pub fn is_pyramid(self) -> bool {
        self.kind() == 3
    }

    /// The same plain piece on the other side.
    pub fn turned(self) -> Self {
        Self(self.0 ^ 1 << 12)
    }

    #[inline(always)]
    pub fn all_layers(self) -> Layers {
        if self.is_pyramid() { self.0 as Layers } else { 1 }
    }

    /// A plain piece's number.
    #[inline(always)]
    pub fn number(self) -> u32 {
        u32::from(self.0) % 1024
    }

    /// From the bottom up, which is from the largest shape down.
    #[inline(always)]
    pub fn layers(self) -> impl Iterator<Item = Layer> + Clone {
        crate::kit::members(self.all_layers().into()).map(move |index| {
            let plain = || (Shape::ALL[self.kind()], self.number());
            let (shape, number) =
                if self.is_pyramid() { LAYERS[self.seat().index() % 2][index] } else { plain() };
            Layer { bit: 1 << index, shape, number }
        })
    }

    /// The shape as which it is besieged.
    #[inline(always)]
    pub fn largest_shape(self) -> Shape {
        self.layers().next().map_or(Shape::Round, |layer| layer.shape)
    }

    /// A pyramid's total, which counts only while it has lost nothing.
    #[inline(always)]
    pub fn total(self) -> Option<u32> {
        (self == Self::whole_pyramid(self.seat())).then(|| TOTALS[self.seat().index() % 2])
    }

    /// The numbers with which it can capture: by the reach of one shape, or else of any.
    #[inline(always)]
    pub fn offers(self, shape: Option<Shape>) -> impl Iterator<Item = u32> + Clone {
        let layers = self.layers().filter(move |layer| shape.is_none_or(|shape| shape == layer.shape));
        layers.map(|layer| layer.number).chain(self.total())
    }
}
