//! Uneven material: pieces are taken at random from two sides, about as much from each.
//!
//! The engine's own values only keep the games close, which makes them tell more. They don't enter the result.

use std::collections::BTreeMap;

use anyboard_core::game::{Held, PlacedPiece, Seat};
use anyboard_library::api::Position;
use fastrand::Rng;

const TRIES: usize = 100;
/// The most that the two sides' losses differ by, in the cheapest kind.
const MOST_IMBALANCE: i32 = 3;
/// Of one kind.
const MOST_TAKEN: usize = 4;

/// By a kind's symbol: how many more the first side has than the second, because of the odds.
pub type Surplus = BTreeMap<String, i32>;

/// Gives nothing if no odds can be given here.
pub fn give(
    position: &Position,
    seats: [Seat; 2],
    values: &[i32],
    random: &mut Rng,
) -> Option<(Position, Surplus)> {
    let stock = Stock { pieces: position.pieces(), hands: position.hands() };
    let can_spare = |kind: &usize| {
        seats.iter().all(|&seat| {
            stock.count(seat, *kind) == 0 || {
                let mut stock = stock.clone();
                stock.take(seat, *kind, &mut Rng::with_seed(0));
                // Taking a piece off may uncover a check, and then only one seat may be to move.
                seats.iter().any(|&turn| stock.set_out(position, turn).is_some())
            }
        }) && seats.iter().any(|&seat| stock.count(seat, *kind) > 0)
    };
    let kinds: Vec<_> = (0..values.len()).filter(can_spare).collect();
    let unit = kinds.iter().map(|&kind| values[kind].abs()).min()?.max(1);
    // Each kind is as likely to be the one that the rest are made to match, or the dearest would seldom be tried.
    let (subject, owner) = (*random.choice(&kinds)?, random.usize(..2));
    (0..TRIES).find_map(|tries| {
        let (mut stock, mut surplus) = (stock.clone(), vec![0; values.len()]);
        let others = (0..random.usize(..=3)).map(|_| {
            let kind = kinds[random.usize(..kinds.len())];
            let most = if values[kind].abs() < 2 * unit { MOST_TAKEN } else { 2 };
            (kind, random.usize(..2), random.usize(1..=most))
        });
        for (kind, side, count) in [(subject, owner, 1)].into_iter().chain(others.collect::<Vec<_>>()) {
            if surplus[kind] == 0 && stock.count(seats[side], kind) >= count {
                (0..count).for_each(|_| stock.take(seats[side], kind, random));
                surplus[kind] = count as i32 * if side == 0 { -1 } else { 1 };
            }
        }
        let imbalance: i32 = surplus.iter().zip(values).map(|(count, value)| count * value).sum();
        let is_close = imbalance.abs() <= MOST_IMBALANCE * unit || tries >= TRIES * 9 / 10;
        let symbols = position.description().kinds.iter().map(|kind| kind.symbol.clone());
        let surplus: Surplus = symbols.zip(surplus).filter(|&(_, count)| count != 0).collect();
        (is_close && !surplus.is_empty())
            .then(|| stock.set_out(position, position.turn()))
            .flatten()
            .zip(Some(surplus))
    })
}

#[derive(Clone)]
struct Stock {
    pieces: Vec<PlacedPiece>,
    hands: Vec<Held>,
}

impl Stock {
    fn places(&self, seat: Seat, kind: usize) -> Vec<usize> {
        (0..self.pieces.len())
            .filter(|&at| (self.pieces[at].seat, self.pieces[at].kind) == (seat, kind))
            .collect()
    }

    fn count(&self, seat: Seat, kind: usize) -> usize {
        let held = self.hands.iter().filter(|held| (held.seat, held.kind) == (seat, kind));
        self.places(seat, kind).len() + held.map(|held| held.count as usize).sum::<usize>()
    }

    fn take(&mut self, seat: Seat, kind: usize, random: &mut Rng) {
        match random.choice(self.places(seat, kind)) {
            Some(at) => drop(self.pieces.remove(at)),
            None => self
                .hands
                .iter_mut()
                .filter(|it| (it.seat, it.kind) == (seat, kind))
                .for_each(|it| it.count -= 1),
        }
    }

    fn set_out(&self, like: &Position, turn: Seat) -> Option<Position> {
        like.arranged(&self.pieces, &self.hands, turn).ok().filter(|it| it.outcome().is_none())
    }
}
