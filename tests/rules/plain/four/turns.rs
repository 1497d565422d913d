//! What happens between two moves: mates, freezing and thawing, seats going out, and the end of the game.

use super::Four;
use super::rules::{Fate, Mode};

const POINTS_FOR_MATE: u32 = 20;
const POINTS_FOR_STALEMATE: u32 = 20;

impl Four {
    /// The seat whose pieces move in this turn.
    pub(super) fn mover(&self) -> usize {
        let is_lent = self.rules.mode == Mode::Old(Fate::Alternate) && self.out[self.turn];
        if is_lent { self.rules.partner(self.turn) } else { self.turn }
    }

    /// A mate or stalemate in Teams needs no test here, since it leaves no move.
    pub(super) fn is_over(&self) -> bool {
        let team = |seat: usize| [seat, self.rules.partner(seat)];
        match self.rules.mode {
            // Two flags are not enough: a mate may have been lifted since that seat's last turn.
            Mode::Old(Fate::Frozen) => {
                team(self.turn).into_iter().all(|seat| self.out[seat] && self.is_mated(seat))
            }
            Mode::Old(_) => (0..4).any(|seat| team(seat).into_iter().all(|seat| self.out[seat])),
            Mode::Teams => self.out.contains(&true),
            Mode::FreeForAll => (0..4).filter(|&seat| self.is_live(seat)).count() <= 1,
        }
    }

    /// `last_mover` is unknown in a position that was just read.
    pub(super) fn start_turn(&mut self, last_mover: Option<usize>) {
        match self.rules.mode {
            Mode::Old(Fate::Frozen) => self.out[self.turn] = self.is_mated(self.turn),
            Mode::Old(_) => self.remove_mated_armies(),
            Mode::Teams => {}
            Mode::FreeForAll => self.find_seat_that_can_move(last_mover),
        }
    }

    pub(super) fn put_out(&mut self, seat: usize) {
        self.out[seat] = true;
        self.castling_rooks[seat] = [None; 2];
        self.double_steps[seat] = None;
    }

    /// The free-for-all does not wait for the victim's turn.
    pub(super) fn put_out_mated_seats(&mut self) {
        for offset in 1..4 {
            let seat = (self.turn + offset) % 4;
            if self.is_live(seat) && self.is_mated(seat) {
                self.put_out(seat);
                self.points[self.turn] += POINTS_FOR_MATE;
            }
        }
    }

    fn is_mated(&self, seat: usize) -> bool {
        self.is_checked(seat) && !self.can_move(seat)
    }

    fn remove_mated_armies(&mut self) {
        while !self.is_over() {
            let mover = self.mover();
            if self.out[mover] {
                self.turn = self.rules.seat_after(self.turn);
            } else if self.is_mated(mover) {
                self.turn = mover;
                self.put_out(mover);
                for content in &mut self.board {
                    content.take_if(|piece| piece.seat == mover);
                }
            } else {
                return;
            }
        }
    }

    fn find_seat_that_can_move(&mut self, last_mover: Option<usize>) {
        assert!(self.out.contains(&false), "no seat is left");
        loop {
            let seat = self.turn;
            if self.is_live(seat) {
                if self.is_over() || self.can_move(seat) {
                    return;
                }
                if !self.is_checked(seat) {
                    self.points[seat] += POINTS_FOR_STALEMATE;
                } else if let Some(last_mover) = last_mover {
                    // Its one defence was to take en passant from a seat that has since gone out.
                    self.points[last_mover] += POINTS_FOR_MATE;
                }
                self.put_out(seat);
            }
            self.turn = self.rules.seat_after(seat);
        }
    }
}
