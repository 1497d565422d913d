//! How far a side is from a triumph: which of its numbers would take each layer of the enemy's pyramid, which
//! are in proportion, and how many moves those pieces need.

use anyboard_core::game::Seat;

use super::routes::{NEVER, ROUTES};
use crate::kit::scramble;
use crate::rithmomachia::field::{self, CAMPS, DIRECTIONS, SIZE};
use crate::rithmomachia::{Counter, HIGHEST_NUMBER, Numbers, State, Triumph, ambush, proportions};

/// The moves that it may take to clear a cell.
const IN_THE_WAY: i32 = 3;
const CACHED_ARMIES: usize = 512;
const MOST_LAYERS: usize = 6;

/// What a side's numbers could do, wherever they stand.
#[derive(Clone, Default)]
struct Plans {
    key: u64,
    /// A layer's place in the pyramid, and two numbers that take it. The second is 0 in an encounter.
    hunts: Vec<(u8, [u16; 2])>,
    triumphs: Vec<Numbers>,
}

impl Plans {
    fn find_hunts(&mut self, numbers: &[u32], pyramid: Counter) {
        for (place, layer) in (0..).zip(pyramid.layers()) {
            for (index, &one) in numbers.iter().enumerate() {
                let helpers =
                    numbers[..index].iter().filter(|&&other| ambush(one, other, layer.number).is_some());
                let helpers = helpers.chain((one == layer.number).then_some(&0));
                self.hunts.extend(helpers.map(|&other| (place, [one as u16, other as u16])));
            }
        }
    }

    fn find_triumphs(&mut self, numbers: &[u32], triumph: Triumph) {
        for (first, &a) in numbers.iter().enumerate() {
            for (second, &b) in numbers.iter().enumerate().skip(first + 1) {
                for &c in numbers[second + 1..].iter().filter(|&&c| proportions(a, b, c) != 0) {
                    if triumph.pieces() == 3 {
                        self.triumphs.push([a, b, c].into_iter().collect());
                        continue;
                    }
                    for &d in numbers {
                        let mut four = Numbers::from([a, b, c, d]);
                        four.sort_unstable();
                        if triumph.is_shown_by(&four) && !self.triumphs.contains(&four) {
                            self.triumphs.push(four);
                        }
                    }
                }
            }
        }
    }
}

/// The moves that an empty board hides: a way may be blocked, and the last move must be a march.
fn detours(state: &State, legs: impl Iterator<Item = (usize, usize)>) -> i32 {
    let (mut blocked, mut may_end_in_march) = (0, false);
    for (from, to) in legs.filter(|(from, to)| from != to) {
        let shape = state.at(from).largest_shape();
        let is_near = ROUTES.to_stand[shape as usize][from][to] == 1;
        let (marches, flights) = shape.moves(1 << from, !state.occupied());
        blocked += i32::from(is_near && !field::has(marches | flights, to));
        may_end_in_march |= !is_near || field::has(marches, to);
    }
    blocked + i32::from(!may_end_in_march)
}

#[derive(Clone)]
pub struct Planner {
    triumph: Triumph,
    cache: Vec<Plans>,
    /// A fact about each of the side's numbers: its moves from the pyramid, or its cell.
    by_number: Box<[u8; HIGHEST_NUMBER as usize + 1]>,
}

impl Planner {
    pub fn new(triumph: Triumph) -> Self {
        Self { triumph, cache: vec![Plans::default(); CACHED_ARMIES], by_number: Box::new([0; _]) }
    }

    /// The place in the cache of a side's plans: against the pyramid while it stands, and then for a triumph.
    /// Sets the fact about each of its numbers to the highest.
    fn look_up(&mut self, state: &State, seat: Seat, is_hunting: bool) -> usize {
        let numbers = field::members(state.of(seat) & !state.pyramids).map(|cell| state.at(cell).number());
        let mut key = (2 * seat.index() + usize::from(is_hunting) + 1) as u64;
        for number in numbers.clone() {
            self.by_number[number as usize] = u8::MAX;
            key = key.wrapping_add(scramble(number.into()));
        }
        let place = key as usize % CACHED_ARMIES;
        let plans = &mut self.cache[place];
        if std::mem::replace(&mut plans.key, key) != key {
            let mut numbers: arrayvec::ArrayVec<_, SIZE> = numbers.collect();
            numbers.sort_unstable();
            let mut last = 0;
            numbers.retain(|&mut number| std::mem::replace(&mut last, number) != number);
            plans.hunts.clear();
            plans.triumphs.clear();
            if is_hunting {
                plans.find_hunts(&numbers, Counter::whole_pyramid(seat.opponent()));
            } else {
                plans.find_triumphs(&numbers, self.triumph);
            }
        }
        place
    }

    /// For each layer that is left of the pyramid on a cell, the fewest moves that take it, were the ways free.
    pub fn moves_to_take(&mut self, state: &State, seat: Seat, pyramid: usize) -> impl Iterator<Item = i32> {
        let (place, routes) = (self.look_up(state, seat, true), &**ROUTES);
        for cell in field::members(state.of(seat) & !state.pyramids) {
            let known = &mut self.by_number[state.at(cell).number() as usize];
            *known = routes.to_reach[state.at(cell).kind() % 3][cell][pyramid].min(*known);
        }
        let mut fewest = [NEVER; MOST_LAYERS];
        for &(layer, numbers) in &self.cache[place].hunts {
            let [one, other] = numbers.map(|number| self.by_number[usize::from(number)]);
            fewest[usize::from(layer)] = fewest[usize::from(layer)].min(one + other);
        }
        crate::kit::members(state.at(pyramid).all_layers().into()).map(move |layer| fewest[layer].into())
    }

    /// The fewest moves that line up any triumph round its second piece, were the ways free.
    pub fn moves_to_triumph(&mut self, state: &State, seat: Seat) -> i32 {
        let (place, routes, side) = (self.look_up(state, seat, false), &**ROUTES, seat.index() % 2);
        // Of two pieces with one number, the one further forward is used.
        for cell in field::members(state.of(seat) & !state.pyramids) {
            let known = &mut self.by_number[state.at(cell).number() as usize];
            *known = if side == 0 { cell as u8 } else { (cell as u8).min(*known) };
        }
        let cell_of = |number: u32| usize::from(self.by_number[number as usize]) % SIZE;
        let cost = |from: usize, to: usize| {
            let is_taken = from != to && field::has(state.occupied(), to);
            i32::from(routes.to_stand[state.at(from).kind() % 3][from][to]) + IN_THE_WAY * i32::from(is_taken)
        };
        let mut fewest = i32::from(NEVER);
        for plan in &self.cache[place].triumphs {
            let pivot = cell_of(plan[1]);
            let anchor = usize::from(routes.landings[side][state.at(pivot).kind() % 3][pivot]);
            let approach = cost(pivot, anchor);
            for (files, ranks) in DIRECTIONS.into_iter().take(if approach < fewest { 8 } else { 0 }) {
                let legs = (-1..).zip(plan).map(|(steps, &number)| {
                    let slot = field::offset(anchor, (files * steps, ranks * steps));
                    Some((cell_of(number), slot.filter(|&cell| field::has(CAMPS[side], cell))?))
                });
                let moves: i32 =
                    legs.clone().map(|leg| leg.map_or(NEVER.into(), |(from, to)| cost(from, to))).sum();
                if moves < fewest {
                    fewest = fewest.min(moves + detours(state, legs.flatten()));
                }
            }
        }
        fewest
    }
}
