//! The exact worth of a position.

use std::cmp::Ordering;

use anyboard_core::game::{Seat, Status};
use serde::{Deserialize, Serialize};

/// How best play ends for the seat to move, and after how many plies: the winner hurries, the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Value {
    Win(u32),
    Draw,
    Loss(u32),
}

impl Value {
    /// Stands for the plies where a method finds only the winner.
    pub const UNCOUNTED: u32 = u32::MAX;

    pub fn decided(is_win: bool, plies: u32) -> Self {
        if is_win { Self::Win(plies) } else { Self::Loss(plies) }
    }

    /// For a game of two that is over. Anything short of a whole point, as for some stalemates, is a draw.
    pub fn of_status(status: &Status, mover: Seat) -> Option<Self> {
        let Status::Over { scores, .. } = status else { return None };
        let [own, other] = [mover, mover.opponent()].map(|seat| scores[seat.index()]);
        Some(if own.min(other) <= 0.0 && own.max(other) > 0.0 {
            Self::decided(own > other, 0)
        } else {
            Self::Draw
        })
    }

    /// The value of the move that led here, for the seat that made it.
    #[must_use]
    pub fn before(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies.saturating_add(1)),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies.saturating_add(1)),
        }
    }

    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => (plies != Self::UNCOUNTED).then_some(plies),
            Self::Draw => None,
        }
    }

    pub fn is_win(self) -> bool {
        matches!(self, Self::Win(_))
    }

    pub fn winner(self, mover: Seat) -> Option<Seat> {
        (self != Self::Draw).then(|| if self.is_win() { mover } else { mover.opponent() })
    }
}

/// From worst to best.
impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |value: &Self| match *value {
            Self::Win(plies) => i64::MAX - i64::from(plies),
            Self::Draw => 0,
            Self::Loss(plies) => i64::MIN + i64::from(plies),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
