//! Where the pieces stand, and how a move changes that.

use anyboard_core::game::{Move, Seat};

use crate::kit::eight::{self, EAST, FAR_RANKS, WEST};
use crate::kit::{Snapshot, members, scramble};

/// No side has more, so a set of victims takes this many bits.
pub const MOST_PIECES: u32 = 16;

/// From the low end: origin 6, target 6, crowning 1, and a bit for each enemy piece, in the order of their
/// cells. The path is left out, so chains with one result are one move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TamaMove(u32);

impl TamaMove {
    #[inline(always)]
    pub fn new(from: usize, to: usize, victims: u32, crowns: bool) -> Self {
        Self(from as u32 | (to as u32) << 6 | u32::from(crowns) << 12 | victims << 13)
    }

    /// The move that leaves `survivors` of `enemies`.
    pub fn chain(from: usize, to: usize, enemies: u64, survivors: u64, crowns: bool) -> Self {
        let bit = |cell: usize| 1 << (enemies & ((1 << cell) - 1)).count_ones();
        Self::new(from, to, members(enemies ^ survivors).map(bit).sum(), crowns)
    }

    pub fn from_cell(self) -> usize {
        self.0 as usize % 64
    }

    pub fn to_cell(self) -> usize {
        (self.0 >> 6) as usize % 64
    }

    pub fn crowns(self) -> bool {
        self.0 >> 12 & 1 != 0
    }

    pub fn victim_count(self) -> u32 {
        (self.0 >> 13).count_ones()
    }

    #[inline(always)]
    pub fn victims(self, mut enemies: u64) -> u64 {
        let (mut bits, mut victims) = (self.0 >> 13, 0);
        while bits != 0 {
            victims |= enemies & enemies.wrapping_neg() & u64::from(bits & 1).wrapping_neg();
            (bits, enemies) = (bits >> 1, enemies & enemies.wrapping_sub(1));
        }
        victims
    }
}

impl From<Move> for TamaMove {
    fn from(mv: Move) -> Self {
        Self(mv.0)
    }
}

impl From<TamaMove> for Move {
    fn from(mv: TamaMove) -> Self {
        Self(mv.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub sides: [u64; 2],
    pub kings: u64,
    pub key: u64,
    pub quiet_plies: u32,
    pub round: u32,
    pub turn: Seat,
    pub must_capture: bool,
}

impl Snapshot for State {
    fn mark(&self) -> Option<u64> {
        Some(self.key)
    }
}

impl State {
    pub fn new(sides: [u64; 2], kings: u64, turn: Seat) -> Self {
        let turn = turn.opponent();
        let mut state = Self { sides, kings, key: 0, quiet_plies: 0, round: 1, turn, must_capture: false };
        state.hand_over();
        state
    }

    #[inline(always)]
    pub fn of(&self, seat: Seat) -> u64 {
        self.sides[seat.index() % 2]
    }

    #[inline(always)]
    pub fn own(&self) -> u64 {
        self.of(self.turn)
    }

    #[inline(always)]
    pub fn enemies(&self) -> u64 {
        self.of(self.turn.opponent())
    }

    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.sides[0] | self.sides[1]
    }

    pub fn owner(&self, cell: usize) -> Option<Seat> {
        self.sides.iter().position(|side| side >> cell & 1 != 0).map(Seat::new)
    }

    #[inline(always)]
    pub fn is_king(&self, cell: usize) -> bool {
        self.kings >> cell & 1 != 0
    }

    #[inline(always)]
    pub fn forward(&self) -> usize {
        eight::forward(self.turn)
    }

    /// Where the mover's piece on a cell could go without capturing.
    #[inline(always)]
    pub fn steps(&self, from: usize, is_turkish: bool) -> u64 {
        let (occupied, man) = (self.occupied(), 1 << from);
        let (straight, diagonal) = if self.is_king(from) {
            (eight::straight(from, occupied), eight::diagonal(from, occupied))
        } else {
            let sideways = eight::step(man, EAST) | eight::step(man, WEST);
            (eight::step(man, self.forward()) | sideways, eight::forks(man, self.forward()))
        };
        (straight | if is_turkish { 0 } else { diagonal }) & !occupied
    }

    pub fn count_steps(&self, is_turkish: bool) -> u32 {
        let pieces = self.own() & !self.kings;
        let ahead = eight::step(pieces, self.forward());
        let free = |cells: u64| (cells & !self.occupied()).count_ones();
        let sideways = |cells| free(eight::step(cells, EAST)) + free(eight::step(cells, WEST));
        let kings = members(self.own() & self.kings).map(|king| self.steps(king, is_turkish).count_ones());
        free(ahead) + sideways(pieces) + if is_turkish { 0 } else { sideways(ahead) } + kings.sum::<u32>()
    }

    pub fn step(&self, from: usize, to: usize) -> TamaMove {
        TamaMove::new(from, to, 0, !self.is_king(from) && FAR_RANKS[self.turn.index()] >> to & 1 != 0)
    }

    /// Whether a seat would have a capture, were it to move.
    #[inline(always)]
    pub fn can_capture(&self, seat: Seat) -> bool {
        let (own, enemies, occupied) = (self.of(seat), self.of(seat.opponent()), self.occupied());
        let landings = |reached: u64, direction| eight::step(reached & enemies, direction) & !occupied;
        let near = |direction| landings(eight::step(own, direction), direction);
        let from_afar =
            |king| (0..4).any(|direction| landings(eight::ray(king, direction, occupied), direction) != 0);
        near(eight::forward(seat)) | near(EAST) | near(WEST) != 0 || members(own & self.kings).any(from_afar)
    }

    /// Moves the pieces, and nothing else.
    #[inline(always)]
    pub fn shift(&mut self, mv: TamaMove) {
        let (from, to, victims) = (1 << mv.from_cell(), 1 << mv.to_cell(), mv.victims(self.enemies()));
        let is_king = self.kings & from != 0 || mv.crowns();
        let side = self.turn.index() % 2;
        self.sides[side] = self.sides[side] & !from | to;
        self.sides[side ^ 1] ^= victims;
        self.kings = self.kings & !(from | victims) | if is_king { to } else { 0 };
    }

    #[inline(always)]
    pub fn play(&mut self, mv: TamaMove) {
        let advances = !self.is_king(mv.from_cell()) && mv.from_cell() / 8 != mv.to_cell() / 8;
        self.quiet_plies = if advances || self.must_capture { 0 } else { self.quiet_plies + 1 };
        self.round += self.turn.index() as u32;
        self.shift(mv);
        self.hand_over();
    }

    #[inline(always)]
    pub fn hand_over(&mut self) {
        self.turn = self.turn.opponent();
        self.must_capture = self.can_capture(self.turn);
        let pieces = scramble(self.sides[0]) ^ scramble(!self.sides[1]).rotate_left(21);
        self.key =
            pieces ^ scramble(self.kings).rotate_left(42) ^ scramble(1 << 40 | self.turn.index() as u64) << 1;
    }
}
