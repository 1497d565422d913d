//! The four armies and the dice, and how a throw, a move or a pass changes them.

use anyboard_core::game::{Move, Seat};

use super::stakes::Stakes;
use crate::kit::eight::{self, EAST, FILE_A, FILE_H, KING, KNIGHT, NORTH, RANK_1, RANK_8, SOUTH, WEST};
use crate::kit::{Snapshot, members, scramble};

pub const ARMIES: usize = 4;
pub const FORWARD: [usize; ARMIES] = [WEST, NORTH, EAST, SOUTH];
const FAR_EDGES: [u64; ARMIES] = [FILE_A, RANK_8, FILE_H, RANK_1];
static ELEPHANT: [u64; 64] = eight::leaps(&[(2, 2), (2, -2), (-2, -2), (-2, 2)]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pawn,
    Elephant,
    Knight,
    Rook,
    King,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Pawn, Self::Elephant, Self::Knight, Self::Rook, Self::King];

    /// The face of the die that moves it.
    #[inline(always)]
    pub fn face(self) -> u8 {
        [5, 2, 3, 4, 5][self as usize]
    }

    #[inline(always)]
    pub fn attacks(self, army: Seat, from: usize, occupied: u64) -> u64 {
        match self {
            Self::Pawn => eight::forks(1 << from, FORWARD[army.index() % ARMIES]),
            Self::Elephant => ELEPHANT[from],
            Self::Knight => KNIGHT[from],
            Self::Rook => eight::straight(from, occupied),
            Self::King => KING[from],
        }
    }

    /// What a pawn of an army becomes on a cell of the far edge, or on its way there.
    #[inline(always)]
    pub fn of_line(army: Seat, cell: usize) -> Self {
        let line = if army.index().is_multiple_of(2) { cell / 8 } else { cell % 8 };
        Self::ALL[1 + line.min(7 - line)]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Step {
        from: usize,
        to: usize,
    },
    /// The lower face first.
    Throw([u8; 2]),
    Pass,
}

impl Action {
    #[inline(always)]
    pub const fn encoded(self) -> Move {
        Move(match self {
            Self::Step { from, to } => (from | to << 6) as u32,
            Self::Throw([low, high]) => 1 << 12 | (high as u32) << 6 | low as u32,
            Self::Pass => 2 << 12,
        })
    }
}

impl From<Move> for Action {
    #[inline(always)]
    fn from(Move(bits): Move) -> Self {
        let (low, high) = (bits as usize % 64, (bits >> 6) as usize % 64);
        match bits >> 12 {
            0 => Self::Step { from: low, to: high },
            1 => Self::Throw([low as u8, high as u8]),
            _ => Self::Pass,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    armies: [u64; ARMIES],
    kinds: [u64; 5],
    pieces_key: u64,
    /// The unused faces in rising order, with 0 for each that is missing.
    pub dice: [u8; 2],
    /// Whether this turn has had a capture or a pawn's move.
    pub is_eventful: bool,
    pub quiet_turns: u32,
    pub turn_number: u32,
    pub turn: Seat,
    /// Kept only in the game for stakes.
    pub stakes: Option<Stakes>,
}

impl Snapshot for State {}

impl State {
    #[inline(always)]
    pub fn army(&self, army: Seat) -> u64 {
        self.armies[army.index() % ARMIES]
    }

    /// An army's pieces and its ally's.
    #[inline(always)]
    pub fn team(&self, army: Seat) -> u64 {
        self.armies[army.index() % 2] | self.armies[army.index() % 2 + 2]
    }

    #[inline(always)]
    pub fn enemies(&self, army: Seat) -> u64 {
        self.team(army.opponent())
    }

    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.team(Seat::new(0)) | self.team(Seat::new(1))
    }

    #[inline(always)]
    pub fn of_kind(&self, kind: Kind) -> u64 {
        self.kinds[kind as usize]
    }

    /// The kind of the piece on an occupied cell.
    #[inline(always)]
    pub fn kind(&self, cell: usize) -> Kind {
        Kind::ALL[(1..5).map(|kind| kind * (self.kinds[kind] >> cell & 1) as usize).sum::<usize>().min(4)]
    }

    #[inline(always)]
    pub fn owner(&self, cell: usize) -> Option<Seat> {
        self.armies.iter().position(|army| army >> cell & 1 != 0).map(Seat::new)
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        let turn = u64::from_le_bytes([self.dice[0], self.dice[1], self.turn.index() as u8, 1, 0, 0, 0, 0]);
        self.pieces_key ^ scramble(turn) ^ self.stakes.map_or(0, |stakes| stakes.key())
    }

    /// Adds a piece, or takes it away.
    #[inline(always)]
    pub fn toggle(&mut self, army: Seat, kind: Kind, cell: usize) {
        self.armies[army.index() % ARMIES] ^= 1 << cell;
        self.kinds[kind as usize] ^= 1 << cell;
        self.pieces_key ^= scramble(((kind as usize) << 8 | army.index() << 6 | cell) as u64);
    }

    /// The mover's pieces that an unused die names. Without dice, that is all of them.
    #[inline(always)]
    pub fn movers(&self) -> u64 {
        let [pawns, elephants, knights, rooks, kings] = self.kinds;
        let by_face = [0, 0, elephants, knights, rooks, kings | pawns, 0, 0];
        let named = by_face[self.dice[0] as usize % 8] | by_face[self.dice[1] as usize % 8];
        self.army(self.turn) & if self.dice[1] == 0 { !0 } else { named }
    }

    /// Where the mover's piece on a cell can go.
    #[inline(always)]
    pub fn targets(&self, from: usize) -> u64 {
        let (army, kind, occupied) = (self.turn, self.kind(from), self.occupied());
        let attacks = kind.attacks(army, from, occupied);
        match kind {
            Kind::Pawn => {
                attacks & self.enemies(army)
                    | eight::step(1 << from, FORWARD[army.index() % ARMIES]) & !occupied
            }
            _ => attacks & !self.team(army),
        }
    }

    /// The first of an army's pawns on the far edge whose piece the army lacks.
    #[inline(always)]
    pub fn due_promotion(&self, army: Seat) -> Option<usize> {
        let waiting = self.army(army) & self.of_kind(Kind::Pawn) & FAR_EDGES[army.index() % ARMIES];
        members(waiting).find(|&cell| self.army(army) & self.of_kind(Kind::of_line(army, cell)) == 0)
    }

    #[inline(always)]
    fn promote(&mut self, army: Seat) {
        if let Some(cell) = self.due_promotion(army) {
            self.toggle(army, Kind::Pawn, cell);
            self.toggle(army, Kind::of_line(army, cell), cell);
        }
    }

    /// Takes the piece on a cell, if there is one.
    #[inline(always)]
    pub fn capture(&mut self, cell: usize) {
        let Some(victim) = self.owner(cell) else { return };
        let kind = self.kind(cell);
        self.toggle(victim, kind, cell);
        self.promote(victim);
        (self.is_eventful, self.quiet_turns) = (true, 0);
        if let Some(stakes) = &mut self.stakes {
            stakes.collect(self.turn, victim, kind);
        }
    }

    #[inline(always)]
    fn step(&mut self, from: usize, to: usize) {
        let (army, kind) = (self.turn, self.kind(from));
        let takes_king = self.of_kind(Kind::King) >> to & 1 != 0;
        let victim = self.owner(to).filter(|_| takes_king);
        self.capture(to);
        self.toggle(army, kind, from);
        self.toggle(army, kind, to);
        if kind == Kind::Pawn {
            self.promote(army);
            (self.is_eventful, self.quiet_turns) = (true, 0);
        }
        if self.stakes.is_some() {
            self.settle(kind, to, victim);
        }
        self.dice = [0, if self.dice[1] == kind.face() { self.dice[0] } else { self.dice[1] }];
    }

    #[inline(always)]
    pub fn play(&mut self, action: Action) {
        match action {
            Action::Throw(dice) => self.dice = dice,
            Action::Step { from, to } => self.step(from, to),
            Action::Pass => self.dice = [0, 0],
        }
        if self.dice[1] == 0 {
            self.quiet_turns += u32::from(!std::mem::take(&mut self.is_eventful));
            self.turn_number += 1;
            self.turn = self.next_army();
        }
    }

    /// The next army that has pieces.
    #[inline(always)]
    pub fn next_army(&self) -> Seat {
        let mut later = (1..ARMIES).map(|turns| Seat::new((self.turn.index() + turns) % ARMIES));
        later.find(|&army| self.army(army) != 0).unwrap_or(self.turn)
    }

    /// Whether a team has lost its last piece, or a special win has ended the game.
    #[inline(always)]
    pub fn is_decided(&self) -> bool {
        self.team(Seat::new(0)) == 0
            || self.team(Seat::new(1)) == 0
            || self.stakes.is_some() && self.special_win().is_some()
    }
}
