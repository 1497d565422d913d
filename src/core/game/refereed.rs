//! The one place that decides what a resignation, a flag or an agreed draw does to a game.

use super::{Claim, Ending, Forfeit, Game, Move, Seat, Seats, Status};
use crate::error::{Error, quoted};

/// A game whose moves may be claims too. Search works on the game within, and never meets one.
#[derive(Clone, Debug)]
pub struct Refereed<G> {
    pub game: G,
    /// Each with the game as it stood before.
    claims: Vec<(Claim, G)>,
    /// Set by the claim that ended the game.
    result: Option<Status>,
}

impl<G: Game> Refereed<G> {
    pub fn new(game: G) -> Self {
        Self { game, claims: Vec::new(), result: None }
    }

    /// Whether a claim has ended the game, which then has no moves.
    pub fn is_stopped(&self) -> bool {
        self.result.is_some()
    }

    pub fn plies(&self) -> usize {
        self.game.plies() + self.claims.len()
    }

    pub fn status(&self) -> Status {
        match self.result.clone().unwrap_or_else(|| self.game.status()) {
            Status::Over { scores, ending } => Status::Over { scores: self.ranked(scores), ending },
            status => status,
        }
    }

    pub fn seats_out(&self) -> Seats {
        self.game.seats_out().or(self.forfeiters().collect())
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        if self.is_stopped() { Vec::new() } else { self.game.legal_moves() }
    }

    pub fn is_legal(&self, mv: Move) -> bool {
        match Claim::of(mv) {
            Some(claim) => self.objection(claim).is_none(),
            None => !self.is_stopped() && self.game.is_legal(mv),
        }
    }

    pub fn move_text(&self, mv: Move) -> String {
        Claim::of(mv).map_or_else(|| self.game.move_text(mv), |claim| claim.text(self.game.description()))
    }

    pub fn san(&self, mv: Move) -> String {
        if Claim::of(mv).is_some() { self.move_text(mv) } else { self.game.san(mv) }
    }

    pub fn explain(&self, mv: Move) -> Option<String> {
        if Claim::of(mv).is_some() { None } else { self.game.explain(mv) }
    }

    pub fn read_move(&self, text: &str) -> Result<Move, Error> {
        let illegal = |cause| Error::Move(format!("illegal move {}: {cause}", quoted(text)));
        match Claim::read(text.trim(), self.game.description()).transpose().map_err(illegal)? {
            Some(claim) => self.objection(claim).map_or(Ok(claim.into()), |cause| Err(illegal(cause))),
            None if self.is_stopped() => Err(illegal("the game is over")),
            None => self.game.read_move(text),
        }
    }

    pub fn make(&mut self, mv: Move) {
        let Some(claim) = Claim::of(mv) else { return self.game.make(mv) };
        self.claims.push((claim, self.game.clone()));
        self.result = match claim {
            Claim::Forfeit(seat, cause) => self.forfeit(seat, cause),
            Claim::Draw => Some(Status::Over { scores: self.game.drawn_scores(), ending: Ending::Agreement }),
        };
    }

    pub fn unmake(&mut self) {
        self.result = None;
        match self.claims.pop_if(|(_, before)| before.plies() == self.game.plies()) {
            Some((_, before)) => self.game = before,
            None => self.game.unmake(),
        }
    }

    fn objection(&self, claim: Claim) -> Option<&'static str> {
        match claim {
            _ if matches!(self.status(), Status::Over { .. }) => Some("the game is over"),
            Claim::Forfeit(seat, _) if seat.index() >= self.game.description().seats.len() => {
                Some("the game has no such seat")
            }
            Claim::Forfeit(seat, _) if self.seats_out().has(seat) => Some("that seat is out already"),
            _ => None,
        }
    }

    /// The result, if the others cannot play on.
    fn forfeit(&mut self, seat: Seat, cause: Forfeit) -> Option<Status> {
        if self.game.put_out(seat) {
            return match self.game.status() {
                Status::Over { scores, ending: Ending::LastSeat | Ending::KingCaptured } => {
                    Some(Status::Over { scores, ending: cause.ending() })
                }
                _ => None,
            };
        }
        let description = self.game.description();
        let seats: Seats = (0..description.seats.len()).map(Seat::new).collect();
        let rivals = self.forfeiters().fold(seats, |rest, loser| rest.minus(description.team(loser)));
        let winner = rivals.after(seat);
        if rivals != description.team(winner) {
            return None;
        }
        let (scores, ending) = if !description.has_two_sides() {
            (self.game.drawn_scores(), cause.ending())
        } else if cause == Forfeit::Time && !self.game.can_win(winner) {
            (self.game.drawn_scores(), Ending::TimeAgainstInsufficientMaterial)
        } else {
            (seats.into_iter().map(|seat| f64::from(rivals.has(seat))).collect(), cause.ending())
        };
        Some(Status::Over { scores, ending })
    }

    /// In the order in which they left.
    fn forfeiters(&self) -> impl DoubleEndedIterator<Item = Seat> {
        self.claims.iter().filter_map(|(claim, _)| match *claim {
            Claim::Forfeit(seat, _) => Some(seat),
            Claim::Draw => None,
        })
    }

    /// Among more than two sides, a seat that left a game with no rule for that comes after all who stayed longer.
    fn ranked(&self, mut scores: Vec<f64>) -> Vec<f64> {
        if self.game.description().has_two_sides() {
            return scores;
        }
        let mut above: Seats = (0..scores.len()).map(Seat::new).collect::<Seats>().minus(self.seats_out());
        for seat in self.forfeiters().rev().filter(|&seat| !self.game.seats_out().has(seat)) {
            let least = above.into_iter().map(|other| scores[other.index()]).fold(f64::MAX, f64::min);
            scores[seat.index()] = scores[seat.index()].min(least - 1.0);
            above = above.with(seat);
        }
        scores
    }
}
