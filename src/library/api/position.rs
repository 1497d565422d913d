//! A position of any game.

use std::sync::atomic::AtomicBool;

use anyboard_core::cpu::Cpu;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{MAX_GAME_PLIES, Move, Perft, Status};
use anyboard_definition::ini;
use anyboard_definition::source::Source;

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
pub struct Position(pub(super) Box<dyn AnyGame>);

/// How a game ended.
///
/// ```
/// let position = anyboard::Position::start("chess")?;
/// let outcome = position.with_fen("R6k/8/7K/8/8/8/8/8 b")?.outcome().unwrap();
/// assert_eq!((outcome.scores, outcome.reason.as_str()), (vec![1.0, 0.0], "checkmate"));
/// # Ok::<(), anyboard::Error>(())
/// ```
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
    ///
    /// ```
    /// let position = anyboard::Position::start("space-hex91")?;
    /// assert_eq!(position.description().board.size(), 91);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn start(game: &str) -> Result<Self, Error> {
        catalogue::load(game).map(Self)
    }

    /// The start of the game that the text of a definition states. It may extend a built-in game, but no file.
    ///
    /// ```
    /// let text = "version = 1\nextends = 'chess'\npieces.N = { name = 'camel', moves = 'C' }";
    /// let position = anyboard::Position::from_definition("camels", text)?;
    /// assert!(position.read_move("b1c4").is_ok());
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn from_definition(name: &str, text: &str) -> Result<Self, Error> {
        catalogue::chess::from_source(&Source::text(name, text)?, Cpu::best()).map(Self)
    }

    /// The start of one variant in the text of a variants.ini.
    ///
    /// ```
    /// let position = anyboard::Position::from_ini("passing", "[passing:chess]\npass = true")?;
    /// assert_eq!(position.legal_moves().len(), 21);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn from_ini(name: &str, text: &str) -> Result<Self, Error> {
        let found = ini::parse("variants.ini", text)?.into_iter().find(|(known, _)| known == name);
        let (_, source) =
            found.ok_or_else(|| Error::UnknownGame(format!("the text has no variant {}", quoted(name))))?;
        catalogue::chess::from_source(&source?, Cpu::best()).map(Self)
    }

    /// Another position of the same game.
    ///
    /// ```
    /// let position = anyboard::Position::start("chess")?;
    /// let ending = position.with_fen("7k/8/8/8/8/8/8/R3K3 w")?;
    /// assert_eq!(ending.fen(), "7k/8/8/8/8/8/8/R3K3 w - - 0 1");
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn with_fen(&self, fen: &str) -> Result<Self, Error> {
        self.0.with_fen(fen).map(Self)
    }

    /// The position as text.
    ///
    /// ```
    /// let mut position = anyboard::Position::start("chess")?;
    /// position.play_text("e4")?;
    /// assert!(position.fen().ends_with("/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"));
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn fen(&self) -> String {
        self.0.fen()
    }

    /// A hash that is equal for positions with the same pieces, turn and rights.
    ///
    /// ```
    /// let mut position = anyboard::Position::start("chess")?;
    /// let start = position.key();
    /// for text in ["Nf3", "Nf6", "Ng1", "Ng8"] {
    ///     position.play_text(text)?;
    /// }
    /// assert_eq!(position.key(), start);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn key(&self) -> u64 {
        self.0.key()
    }

    /// The moves of the seat whose turn it is. A draw by rule doesn't remove them.
    ///
    /// ```
    /// assert_eq!(anyboard::Position::start("xiangqi")?.legal_moves().len(), 44);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<Move> {
        self.0.legal_moves()
    }

    /// Reads a legal move, in protocol text or algebraic notation. While the game goes on, `resign:SEAT`,
    /// `time:SEAT`, `forfeit:SEAT` and `draw:agreed` are moves too, though [`Self::legal_moves`] leaves them out.
    ///
    /// ```
    /// let position = anyboard::Position::start("chess")?;
    /// let mv = position.read_move("Nf3")?;
    /// assert_eq!(position.read_move("g1f3")?, mv);
    /// assert_eq!(position.move_text(mv).unwrap(), "g1f3");
    /// assert_eq!(position.san(mv).unwrap(), "Nf3");
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn read_move(&self, text: &str) -> Result<Move, Error> {
        self.0.read_move(text)
    }

    /// A move in protocol text, if it is legal.
    ///
    /// ```
    /// let position = anyboard::Position::start("chess")?;
    /// assert_eq!(position.move_text(position.read_move("Nc3")?).unwrap(), "b1c3");
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn move_text(&self, mv: Move) -> Option<String> {
        self.0.is_legal(mv).then(|| self.0.move_text(mv))
    }

    /// A move in the notation that people use, if it is legal.
    ///
    /// ```
    /// let position = anyboard::Position::start("xiangqi")?;
    /// assert_eq!(position.san(position.read_move("h3e3")?).unwrap(), "C2=5");
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn san(&self, mv: Move) -> Option<String> {
        self.0.is_legal(mv).then(|| self.0.san(mv))
    }

    /// Plays a move, if it is legal.
    ///
    /// ```
    /// let mut position = anyboard::Position::start("chess")?;
    /// let mv = position.read_move("e4")?;
    /// position.play(mv)?;
    /// assert!(position.play(mv).is_err());
    /// # Ok::<(), anyboard::Error>(())
    /// ```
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
    ///
    /// ```
    /// let mut position = anyboard::Position::start("chess")?;
    /// position.play_text("Nf3")?;
    /// assert!(position.play_text("e7e4").is_err());
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn play_text(&mut self, text: &str) -> Result<(), Error> {
        self.play(self.read_move(text)?)
    }

    /// If the dice are due, the throw that a uniformly random number stands for. A throw is a legal move
    /// like any other, but whoever runs the game makes it, and no analysis chooses one.
    ///
    /// ```
    /// let mut position = anyboard::Position::start("chaturaji")?;
    /// let throw = position.throw(7).unwrap();
    /// position.play(throw)?;
    /// assert_eq!(position.throw(7), None);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn throw(&self, random: u64) -> Option<Move> {
        if self.status() != Status::Chance {
            return None;
        }
        let ways = |mv| std::iter::repeat_n(mv, self.0.odds(mv) as usize);
        let throws: Vec<_> = self.legal_moves().into_iter().flat_map(ways).collect();
        Some(throws[(random % throws.len() as u64) as usize])
    }

    /// Takes back the last move, and says whether there was one.
    ///
    /// ```
    /// let mut position = anyboard::Position::start("chess")?;
    /// position.play_text("e4")?;
    /// assert!(position.undo());
    /// assert!(!position.undo());
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn undo(&mut self) -> bool {
        (self.0.plies() > 0).then(|| self.0.unmake()).is_some()
    }

    /// The result, if the game is over.
    ///
    /// ```
    /// let mut position = anyboard::Position::start("chess")?;
    /// assert_eq!(position.outcome(), None);
    /// position.play_text("draw:agreed")?;
    /// assert_eq!(position.outcome().unwrap().scores, [0.5, 0.5]);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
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
}
