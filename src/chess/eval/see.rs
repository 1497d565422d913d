//! Static exchange evaluation: both sides capture on one cell, cheapest piece first, while it pays.

use anyboard_core::board::Bitboard;

use crate::{ChessMove, Piece, Position, Ruleset};

/// Whether a move that leaves the mover `surplus` more than it needs still leaves enough after the best
/// series of captures. `aiming` gives the pieces that aim at its target: the other side's, or else the mover's.
#[inline(always)]
pub fn keeps<const W: usize>(
    position: &Position<W, impl Ruleset<W>>,
    mv: ChessMove,
    mut surplus: i32,
    worth: impl Fn(Piece) -> i32,
    aiming: impl Fn(bool) -> Bitboard<W>,
) -> bool {
    let mut at_stake = worth(position.arrival(mv));
    if surplus < 0 || surplus >= at_stake || mv.never_captures() && mv.dropped().is_none() {
        return surplus >= 0;
    }
    let (pieces, target, theirs) = (position.placement(), mv.target(), aiming(true));
    // Most exchanges end before the mover's pieces matter.
    let mut ours = None;
    let mut occupied = pieces.occupied().without(mv.origin()).without(position.victim_cell(mv));
    let mut we_captured_last = true;
    loop {
        let mut cheapest = None;
        let takers = match ours {
            _ if we_captured_last => theirs,
            Some(ours) => ours,
            None => *ours.insert(aiming(false)),
        };
        for from in takers & occupied {
            let worth = worth(pieces.at(from));
            if cheapest.is_none_or(|(least, _)| worth < least)
                && position.gets_through(from, target, occupied)
            {
                cheapest = Some((worth, from));
            }
        }
        let Some((worth, from)) = cheapest else { return we_captured_last };
        occupied = occupied.without(from);
        // From here the surplus is that of the side that has just captured.
        (surplus, at_stake) = (at_stake - surplus - 1, worth);
        we_captured_last = !we_captured_last;
        if surplus >= at_stake {
            return we_captured_last;
        }
    }
}
