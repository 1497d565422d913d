//! A position of any game.

use std::sync::atomic::AtomicBool;

use anyboard_core::error::Error;
use anyboard_core::game::{
    Claim, Description, Division, Forfeit, MAX_GAME_PLIES, Man, Move, Perft, Seat, Seats, Status,
};

use crate::catalogue::{self, AnyGame};

/// A position of some game, with the moves that led to it.
///
/// ```
/// let mut position = anyboard::Position::start("chess")?;
/// for text in ["f3", "e7e5", "g4", "Qh4#"] {
///     position.play_text(text)?;
/// }
/// assert_eq!(position.outcome().unwrap().scores, [0.0, 1.0]);
/// assert!(position.undo());
/// assert_eq!(position.legal_moves().len(), 30);
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position(#[doc(hidden)] pub Box<dyn AnyGame>);

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// One for each seat, in the order of play.
    pub scores: Vec<f64>,
    /// One word, such as `checkmate`.
    pub reason: String,
}

impl Position {
    /// The start of a game, given by its name or by the path of a definition file. This builds the game's
    /// tables, which its other positions then share.
    pub fn start(game: &str) -> Result<Self, Error> {
        catalogue::load(game).map(Self)
    }

    /// Another position of the same game.
    pub fn with_fen(&self, fen: &str) -> Result<Self, Error> {
        self.0.with_fen(fen).map(Self)
    }

    /// The position as text.
    pub fn fen(&self) -> String {
        self.0.fen()
    }

    /// A hash that is equal for positions with the same men, turn and rights.
    pub fn key(&self) -> u64 {
        self.0.key()
    }

    /// The moves of the seat whose turn it is. A draw by rule doesn't remove them.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.0.legal_moves()
    }

    /// Reads a legal move, in protocol text or algebraic notation. While the game goes on, `resign:SEAT`,
    /// `time:SEAT`, `forfeit:SEAT` and `draw:agreed` are moves too, though [`Self::legal_moves`] leaves them out.
    pub fn read_move(&self, text: &str) -> Result<Move, Error> {
        self.0.read_move(text)
    }

    /// A move in protocol text, if it is legal.
    pub fn move_text(&self, mv: Move) -> Option<String> {
        self.0.is_legal(mv).then(|| self.0.move_text(mv))
    }

    /// A move in the notation that people use, if it is legal.
    pub fn san(&self, mv: Move) -> Option<String> {
        self.0.is_legal(mv).then(|| self.0.san(mv))
    }

    /// Plays a move, if it is legal.
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        if self.0.plies() >= MAX_GAME_PLIES {
            return Err(Error::Move(format!("a game may have at most {MAX_GAME_PLIES} plies")));
        }
        if !self.0.is_legal(mv) {
            return Err(Error::Move("the move is not one of this position's".into()));
        }
        self.0.make(mv);
        Ok(())
    }

    /// Reads a move and plays it.
    pub fn play_text(&mut self, text: &str) -> Result<(), Error> {
        self.play(self.read_move(text)?)
    }

    /// If the dice are due, the throw that a uniformly random number stands for. A throw is a legal move
    /// like any other, but whoever runs the game makes it, and no analysis chooses one.
    pub fn throw(&self, random: u64) -> Option<Move> {
        if self.status() != Status::Chance {
            return None;
        }
        let ways = |mv| std::iter::repeat_n(mv, self.0.odds(mv) as usize);
        let throws: Vec<_> = self.legal_moves().into_iter().flat_map(ways).collect();
        Some(throws[(random % throws.len() as u64) as usize])
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        (self.0.plies() > 0).then(|| self.0.unmake()).is_some()
    }

    /// The result, if the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.status() {
            Status::Turn(_) | Status::Chance => None,
            Status::Over { scores, ending } => Some(Outcome { scores, reason: ending.to_string() }),
        }
    }

    /// The number of move sequences of `depth` plies, counted on one thread.
    ///
    /// ```
    /// assert_eq!(anyboard::Position::start("chess")?.perft(3)?, 8902);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn perft(&self, depth: u32) -> Result<u64, Error> {
        Ok(self.divide(&Perft::new(1, None, &AtomicBool::new(false))?, depth)?.total.unwrap_or_default())
    }

    /// The position that a FEN, or else this one, and then some moves give.
    #[doc(hidden)]
    pub fn set_up<'a>(&self, fen: Option<&str>, moves: impl Iterator<Item = &'a str>) -> Result<Self, Error> {
        let mut position = fen.map_or_else(|| Ok(self.clone()), |fen| self.with_fen(fen))?;
        for (number, text) in (1..).zip(moves) {
            position.play_text(text).map_err(|cause| Error::in_move_list(number, &cause))?;
        }
        Ok(position)
    }

    #[doc(hidden)]
    pub fn divide(&self, perft: &Perft, depth: u32) -> Result<Division, Error> {
        self.0.divide(perft, depth)
    }

    #[doc(hidden)]
    pub fn description(&self) -> &Description {
        self.0.description()
    }

    #[doc(hidden)]
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// The move by which a seat gives up, unless it is out or the game is over.
    #[doc(hidden)]
    pub fn forfeit(&self, seat: Seat, cause: Forfeit) -> Option<Move> {
        Some(Claim::Forfeit(seat, cause).into()).filter(|&mv| self.0.is_legal(mv))
    }

    /// The result, or else the scores of a draw among the seats that are still in.
    #[doc(hidden)]
    pub fn scores_now(&self) -> Vec<f64> {
        self.outcome().map(|outcome| outcome.scores).unwrap_or_else(|| {
            let mut drawn = self.clone();
            drawn.0.make(Claim::Draw.into());
            drawn.scores_now()
        })
    }

    #[doc(hidden)]
    pub fn seats_out(&self) -> Seats {
        self.0.seats_out()
    }

    /// Each seat's place, from 1, if the game is over. Partners share one, and so do equal scores.
    #[doc(hidden)]
    pub fn places(&self) -> Option<Vec<usize>> {
        let (scores, description) = (self.outcome()?.scores, self.description());
        let is_first_of_team =
            |&seat: &usize| description.team(Seat::new(seat)).into_iter().next() == Some(Seat::new(seat));
        let sides = || (0..scores.len()).filter(is_first_of_team);
        Some(scores.iter().map(|&own| 1 + sides().filter(|&side| scores[side] > own).count()).collect())
    }

    /// The result in words, if the game is over. With more than two sides it ranks every seat.
    #[doc(hidden)]
    pub fn result_text(&self) -> Option<String> {
        let (Outcome { scores, reason }, places) = (self.outcome()?, self.places()?);
        let (description, reason) =
            (self.description(), reason.replace("time-", "time, with ").replace('-', " "));
        let mut seats: Vec<_> = (0..places.len()).collect();
        seats.sort_by_key(|&seat| places[seat]);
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

    #[doc(hidden)]
    pub fn player(&self) -> Seat {
        self.0.player()
    }

    #[doc(hidden)]
    pub fn men(&self) -> Vec<Man> {
        self.0.men()
    }

    /// Every legal move in protocol text, sorted.
    #[doc(hidden)]
    pub fn legal_texts(&self) -> Vec<(String, Move)> {
        let mut moves: Vec<_> =
            self.legal_moves().into_iter().filter_map(|mv| Some((self.move_text(mv)?, mv))).collect();
        moves.sort_by(|a, b| a.0.cmp(&b.0));
        moves
    }

    #[doc(hidden)]
    pub fn line_text(&self, line: &[Move]) -> Vec<String> {
        self.write_line(line, AnyGame::move_text)
    }

    #[doc(hidden)]
    pub fn line_san(&self, line: &[Move]) -> Vec<String> {
        self.write_line(line, AnyGame::san)
    }

    /// A line of moves from this position, each in the text that `write` gives it.
    fn write_line(&self, line: &[Move], write: fn(&dyn AnyGame, Move) -> String) -> Vec<String> {
        let mut game = self.0.clone();
        let write_and_play = |&mv: &Move| {
            let text = write(&*game, mv);
            game.make(mv);
            text
        };
        line.iter().map(write_and_play).collect()
    }
}
