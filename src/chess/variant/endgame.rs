//! What these rules mean for tablebases.

use anyboard_core::game::Traits;
use anyboard_definition::{BareKing, GoalWins, Outcome};

use super::VariantRules;

impl<const W: usize> VariantRules<W> {
    pub fn traits(&self, king: u8) -> Traits {
        // Where a bare king draws, each side of a four-piece ending has one piece, whose kind settles its runs of checks.
        let has_runs = self.mating_run.is_some() && self.bare_king != Some(BareKing::Draw);
        let obstacles = [
            (self.drops.exist(), "it has drops"),
            (self.checks.is_some(), "it counts checks"),
            (
                self.has_rare_moves() || self.extinction.is_some(),
                "it has other rules on moves, check or captures",
            ),
            (
                self.connection.is_some() || self.castling.is_some() || self.passing_when_stuck,
                "it has other ways to end",
            ),
            (
                self.goal.as_ref().is_some_and(|goal| goal.wins != GoalWins::AtOnce || goal.count > 1),
                "its goal may not win at once",
            ),
            (
                self.stalemate_for_fewer || self.en_passant_cells.is_some(),
                "it has other rules on stalemate or en passant",
            ),
            (has_runs, "its mates depend on the checks before them"),
        ];
        Traits {
            king,
            obstacle: obstacles.into_iter().find(|obstacle| obstacle.0).map(|obstacle| obstacle.1),
            is_complete: !self.passing && !self.kings_must_part,
            is_symmetric: !self.kings_must_part && !self.has_winning_zone(),
            has_tiebreak: self.points.is_some(),
        }
    }

    fn has_winning_zone(&self) -> bool {
        self.goal.is_some() || self.declaration.is_some()
    }

    pub fn may_end_by_rule(&self, has_bare_king: bool) -> bool {
        self.has_winning_zone() || has_bare_king && self.bare_king.is_some()
    }

    pub fn are_draws_plain(&self) -> bool {
        self.points.is_none()
            && !self.perpetual_check
            && self.chase.is_none()
            && self.shuttlers.is_empty()
            && self.repetition.is_none_or(|outcome| outcome == Outcome::DRAW)
            && self.stalemate.is_none_or(|it| [Outcome::LOSS, Outcome::DRAW, Outcome::WIN].contains(&it))
    }
}
