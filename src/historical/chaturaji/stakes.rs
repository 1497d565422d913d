//! The game for stakes: what captures earn, the elephants' triumph, and the special wins.

use anyboard_core::game::Seat;

use super::state::{ARMIES, Kind, State};
use crate::kit::eight::{self, EAST, NORTH};
use crate::kit::scramble;

/// The cell on which each army's king starts.
pub const THRONES: [usize; ARMIES] = [31, 3, 32, 60];
/// What ending the game earns: al-Biruni's price of three whole armies.
const PRIZE: u16 = 54;

#[derive(Clone, Copy, Debug, Default)]
pub struct Stakes {
    /// What each army has earned.
    pub takings: [u16; ARMIES],
    /// For each army, a bit for each enemy whose king it has taken.
    pub kings: [u8; ARMIES],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpecialWin {
    Throne,
    Kings,
}

impl Stakes {
    pub fn key(&self) -> u64 {
        let takings = self.takings.iter().fold(0, |word, &takings| word << 16 | u64::from(takings));
        scramble(scramble(takings) ^ u64::from(u32::from_le_bytes(self.kings)))
    }

    pub fn of_team(&self, army: Seat) -> u16 {
        self.takings[army.index() % 2] + self.takings[army.index() % 2 + 2]
    }

    pub fn collect(&mut self, captor: Seat, victim: Seat, kind: Kind) {
        self.takings[captor.index() % ARMIES] += kind as u16 + 1;
        self.kings[captor.index() % ARMIES] |= u8::from(kind == Kind::King) << victim.index();
    }
}

pub fn enemy_thrones(army: Seat) -> u64 {
    let enemy = army.opponent().index() % 2;
    1 << THRONES[enemy] | 1 << THRONES[enemy + 2]
}

impl State {
    /// The army whose king stands on an enemy's throne, or is alive while it holds both enemies' kings.
    pub fn special_win(&self) -> Option<(Seat, SpecialWin)> {
        let stakes = self.stakes.as_ref()?;
        (0..ARMIES).map(Seat::new).find_map(|army| match self.army(army) & self.of_kind(Kind::King) {
            0 => None,
            _ if stakes.kings[army.index() % ARMIES].count_ones() == 2 => Some((army, SpecialWin::Kings)),
            king => (king & enemy_thrones(army) != 0).then_some((army, SpecialWin::Throne)),
        })
    }

    /// The enemy elephants that fall if a leap of the mover's completes a square of four.
    pub fn elephants_in_triumph(&self, from: usize, to: usize) -> u64 {
        let elephants = self.of_kind(Kind::Elephant) & !(1 << from) | 1 << to;
        let corner = elephants & elephants.wrapping_neg();
        let pair = corner | eight::step(corner, EAST);
        let is_square = elephants.count_ones() == 4 && elephants == pair | eight::step(pair, NORTH);
        if is_square { elephants & self.enemies(self.turn) } else { 0 }
    }

    /// What follows when the mover's piece has come to a cell, and has perhaps taken an army's king there.
    #[cold]
    pub(super) fn settle(&mut self, kind: Kind, to: usize, dethroned: Option<Seat>) {
        if kind == Kind::Elephant {
            for cell in crate::kit::members(self.elephants_in_triumph(to, to)) {
                self.capture(cell);
            }
        }
        let by_king = dethroned.filter(|_| kind == Kind::King);
        let is_at_home = by_king.is_some_and(|victim| THRONES[victim.index() % ARMIES] == to);
        let (winner, doublings) = match self.special_win() {
            Some((army, SpecialWin::Kings)) => (army, u32::from(by_king.is_some()) + u32::from(is_at_home)),
            Some((army, SpecialWin::Throne)) => (army, u32::from(is_at_home)),
            None if self.enemies(self.turn) == 0 => (self.turn, 0),
            None => return,
        };
        if let Some(stakes) = &mut self.stakes {
            stakes.takings[winner.index() % ARMIES] += PRIZE << doublings;
        }
    }
}
