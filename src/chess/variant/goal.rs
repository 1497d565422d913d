//! Games that are won by reaching a zone.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::game::{Play, Seat};
use anyboard_definition::{Dialect, Goal, GoalWins, Outcome};

use super::Game;
use super::after::After;
use super::rules::{Context, Zones};
use crate::{ChessMove, Kind};

#[derive(Debug)]
pub struct GoalRule<const W: usize> {
    pub zones: Zones<W>,
    pub kinds: Vec<Kind>,
    pub wins: GoalWins,
    pub count: u32,
    or_filled: bool,
}

impl<const W: usize> GoalRule<W> {
    pub(super) fn new(goal: &Goal, context: &Context<W>) -> Result<Self, String> {
        Ok(Self {
            zones: context.zones(Some(&goal.zone))?,
            kinds: context.kinds(&goal.pieces)?,
            wins: goal.wins,
            count: goal.count,
            or_filled: goal.or_filled,
        })
    }

    #[inline(always)]
    fn arrived(&self, game: &Game<W>, seat: Seat) -> Bitboard<W> {
        game.pieces.of_kinds(&self.kinds) & game.pieces.of_seat(seat) & self.zones[seat.index() % 2]
    }

    #[inline(always)]
    pub(super) fn is_reached_by(&self, game: &Game<W>, mv: ChessMove) -> bool {
        self.zones[game.state.turn.index() % 2].has(mv.target())
            && self.kinds.contains(&game.arrival(mv).kind())
    }
}

impl<const W: usize> Game<W> {
    /// For the side to move, if a piece at the goal ends the game.
    #[inline(always)]
    pub(super) fn goal(&self) -> Option<Outcome> {
        let (rule, us) = (self.rules.variant.goal.as_ref()?, self.state.turn);
        let [ours, theirs] = [rule.arrived(self, us), rule.arrived(self, us.opponent())];
        if (ours | theirs).is_empty() { None } else { self.decide_goal(rule, ours, theirs) }
    }

    #[cold]
    fn decide_goal(&self, rule: &GoalRule<W>, ours: Bitboard<W>, theirs: Bitboard<W>) -> Option<Outcome> {
        let (us, now) = (self.state.turn, After::no_move(self));
        let enough = |cells: Bitboard<W>, seat: Seat| {
            let is_filled = rule.or_filled && !rule.zones[seat.index() % 2].meets(!self.pieces.occupied());
            if cells.count() >= rule.count || is_filled { cells } else { Bitboard::EMPTY }
        };
        let (ours, theirs) = (enough(ours, us), enough(theirs, us.opponent()));
        // One capture cannot undo it where there is a piece to spare.
        let is_safe = |cells: Bitboard<W>, foe| {
            cells.any()
                && (cells.count() != rule.count || cells.into_iter().all(|it: Cell| !now.attacks(foe, it)))
        };
        let can_match = || self.legal_moves().into_iter().any(|mv| rule.is_reached_by(self, self.plain(mv)));
        let (we_win, they_win) = match rule.wins {
            GoalWins::AtOnce => {
                (theirs.is_empty() && self.rules.variant.dialect == Dialect::Own, theirs.any())
            }
            GoalWins::IfItStays => (ours.any(), false),
            GoalWins::IfSafe => (is_safe(ours, us.opponent()), is_safe(theirs, us)),
            GoalWins::IfSafeOrStays => (ours.any(), ours.is_empty() && is_safe(theirs, us)),
            GoalWins::UnlessMatched => {
                (ours.any(), theirs.any() && (ours.any() || us.index() == 0 || !can_match()))
            }
        };
        match (we_win, they_win) {
            (false, false) => None,
            (true, true) => Some(Outcome::DRAW),
            _ => Some(Outcome::LOSS.flipped_if(we_win)),
        }
    }
}
