//! How many moves each shape needs on an empty board.

use std::sync::LazyLock;

use crate::rithmomachia::field::{self, CAMPS, DIRECTIONS, SIZE, Shape};

/// Stands for a cell that a round can never come to.
pub const NEVER: u8 = 40;

/// By shape and origin.
type Table<T> = [[T; SIZE]; 3];

pub struct Routes {
    /// To stand on a cell.
    pub to_stand: Table<[u8; SIZE]>,
    /// To reach a cell, so as to capture there.
    pub to_reach: Table<[u8; SIZE]>,
    /// For each side, the nearest cell of the enemy's camp that has neighbours all round in it.
    pub landings: [Table<u8>; 2],
}

pub static ROUTES: LazyLock<Box<Routes>> = LazyLock::new(|| {
    let never = [[[NEVER; _]; _]; _];
    let mut routes = Box::new(Routes { to_stand: never, to_reach: never, landings: [[[0; _]; _]; _] });
    for (shape, from) in Shape::ALL.into_iter().flat_map(|shape| (0..SIZE).map(move |from| (shape, from))) {
        let moves = &mut routes.to_stand[shape as usize][from];
        let (mut seen, mut front) = (0, 1 << from);
        for count in 0..NEVER {
            field::members(front).for_each(|cell| moves[cell] = count);
            seen |= front;
            let (marches, flights) = shape.moves(front, !0);
            front = (marches | flights) & !seen;
        }
        routes.to_reach[shape as usize][from] = std::array::from_fn(|target| {
            field::members(shape.range(target)).map(|cell| moves[cell]).min().unwrap_or(NEVER)
        });
        for (side, camp) in CAMPS.into_iter().enumerate() {
            let is_inner = |&cell: &usize| {
                DIRECTIONS
                    .iter()
                    .all(|&step| field::offset(cell, step).is_some_and(|it| field::has(camp, it)))
            };
            let nearest = field::members(camp).filter(is_inner).min_by_key(|&cell| moves[cell]);
            routes.landings[side][shape as usize][from] = nearest.unwrap_or(from) as u8;
        }
    }
    routes
});
