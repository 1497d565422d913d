//! How a game ends, and who comes where.

use anyboard_core::game::{BySeat, Claim, Forfeit, Move, Seat, Seats};
use anyboard_core::sort::sort_by_key;

use super::{Outcome, Position};

/// Online, to resign gives the last rival the points of a mate. So a win is claimed only with a greater lead.
const CLAIMED_LEAD: f64 = 20.0;

impl Position {
    /// The move by which a seat gives up, unless it is out or the game is over.
    ///
    /// ```
    /// let mut position = anyboard::Position::start("chess")?;
    /// let resignation = position.forfeit(position.player(), anyboard::Forfeit::Resignation).unwrap();
    /// position.play(resignation)?;
    /// assert_eq!(position.result_text().unwrap(), "Black won (resignation).");
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn forfeit(&self, seat: Seat, cause: Forfeit) -> Option<Move> {
        Some(Claim::Forfeit(seat, cause).into()).filter(|&mv| self.0.is_legal(mv))
    }

    /// The mover's resignation, if that ends the game and leaves it well ahead on points.
    #[doc(hidden)]
    pub fn claim_of_win(&self) -> Option<Move> {
        let mover = self.player();
        let claim = self.forfeit(mover, Forfeit::Resignation).filter(|_| self.seats_out() != Seats::NONE)?;
        let mut after = self.clone();
        after.make(claim);
        let scores = after.outcome()?.scores;
        let rivals = scores.iter().enumerate().filter(|&(seat, _)| seat != mover.index());
        rivals
            .map(|(_, score)| scores[mover.index()] - score)
            .all(|lead| lead > CLAIMED_LEAD)
            .then_some(claim)
    }

    /// The result, or else the scores of a draw among the seats that are still in.
    ///
    /// ```
    /// assert_eq!(anyboard::Position::start("chess")?.scores_now(), [0.5, 0.5]);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn scores_now(&self) -> Vec<f64> {
        if let Some(outcome) = self.outcome() {
            return outcome.scores;
        }
        let mut drawn = self.clone();
        drawn.make(Claim::Draw.into());
        drawn.scores_now()
    }

    /// Each seat's place, from 1, if the game is over. Partners share one, and so do equal scores, but of
    /// those that score nothing, the one that lasted longer comes first.
    ///
    /// ```
    /// let mut position = anyboard::Position::start("space-hex61-3p")?;
    /// position.play_text("resign:w")?;
    /// position.play_text("time:r")?;
    /// assert_eq!(position.places().unwrap(), [2, 3, 1]);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn places(&self) -> Option<Vec<usize>> {
        let (scores, description) = (self.outcome()?.scores, self.description());
        let is_first_of_team =
            |&seat: &usize| description.team(Seat::new(seat)).into_iter().next() == Some(Seat::new(seat));
        let sides = || (0..scores.len()).filter(is_first_of_team);
        let is_ranked = !description.has_two_sides() && scores.iter().any(|&score| score > 0.0);
        let lasted = if is_ranked { self.plies_lasted() } else { BySeat::default() };
        let rank = |seat: usize| (scores[seat], if scores[seat] == 0.0 { lasted[seat] } else { 0 });
        Some(
            (0..scores.len()).map(|own| 1 + sides().filter(|&side| rank(side) > rank(own)).count()).collect(),
        )
    }

    fn plies_lasted(&self) -> BySeat<usize> {
        let (mut earlier, mut lasted) = (self.clone(), [usize::MAX; _]);
        while earlier.seats_out() != Seats::NONE {
            earlier.seats_out().into_iter().for_each(|seat| lasted[seat.index()] = earlier.plies());
            if !earlier.undo() {
                break;
            }
        }
        lasted
    }

    /// The result in words, if the game is over. With more than two sides it ranks every seat.
    pub fn result_text(&self) -> Option<String> {
        let (Outcome { scores, reason }, places) = (self.outcome()?, self.places()?);
        let (description, reason) =
            (self.description(), reason.replace("time-", "time, with ").replace('-', " "));
        let mut seats: Vec<_> = (0..places.len()).collect();
        sort_by_key(&mut seats, |&seat| places[seat]);
        let name = |&seat: &usize| description.seats[seat].name.as_str();
        let winners: Vec<_> = seats.iter().filter(|&&seat| places[seat] == 1).map(name).collect();
        let verdict = match &winners[..] {
            all if all.len() == seats.len() => format!("Draw ({reason})."),
            [others @ .., last] if !others.is_empty() => {
                format!("{} and {last} won ({reason}).", others.join(", "))
            }
            one => format!("{} won ({reason}).", one.concat()),
        };
        if description.has_two_sides() || winners.len() == seats.len() {
            return Some(verdict);
        }
        let line = |&seat: &usize| {
            format!("{}. {} {}", places[seat], name(&seat), (scores[seat] * 100.0).round() / 100.0)
        };
        Some(format!("{verdict} {}", seats.iter().map(line).collect::<Vec<_>>().join(", ")))
    }
}
