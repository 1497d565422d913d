//! What every game is to the rest of the program: search, protocol and drawing know only these traits.

mod claim;
mod description;
mod endgame;
mod features;
mod perft;
mod refereed;
mod seat;
mod status;
mod tactics;

use std::fmt::Debug;
use std::sync::Arc;

pub use claim::{Claim, Forfeit};
pub use description::{
    Description, Diagram, Held, KindInfo, Note, PlacedPiece, RecordHabits, Script, SeatInfo,
};
pub use endgame::{Figure, Figures, MOST_PROBED_PIECES, Movement, Reach, TablebasePosition, Traits, Way};
pub use features::{COUNTS, FeatureShape, Features};
pub use perft::{Division, Perft};
pub use refereed::Refereed;
pub use seat::{BySeat, MAX_SEATS, Seat, Seats};
pub use status::{Ending, Status};
pub use tactics::{Diced, Holdings, ManySided, Tactics, TwoSided, Verdict};

use crate::board::Cell;
use crate::error::Error;

pub const MAX_GAME_PLIES: usize = 100_000;

/// One move, meaningful in the position that it came from.
///
/// What its 32 bits say is up to the game, so that a drop, a throw or a chain of captures is a move too.
///
/// ```
/// let position = anyboard::Position::start("chess")?;
/// let moves: Vec<anyboard::Move> = position.legal_moves();
/// assert!(moves.contains(&position.read_move("e4")?));
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Move(#[doc(hidden)] pub u32);

impl Move {
    /// No game gives these bits a meaning.
    #[doc(hidden)]
    pub const NONE: Self = Self(0);
}

/// A part of the legal moves. Search often needs only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Moves that change the material: captures and the best promotions.
    Noisy,
    Quiet,
    All,
}

impl Stage {
    /// The stage's part of a word of targets, given the noisy ones.
    #[inline(always)]
    pub fn select(self, noisy: u64) -> u64 {
        match self {
            Self::Noisy => noisy,
            Self::Quiet => !noisy,
            Self::All => !0,
        }
    }
}

/// A position, with its rules and the moves that led to it.
pub trait Play: Clone + Debug + Send + Sync + 'static {
    fn description(&self) -> &Description;

    fn turn(&self) -> Seat;

    /// Equal for positions with the same future, and the same on every run.
    fn key(&self) -> u64;

    /// Appends the legal moves of a stage. A draw by rule doesn't remove them.
    fn generate(&self, stage: Stage, moves: &mut Vec<Move>);

    /// The number of legal moves, without listing them.
    fn count_moves(&self) -> u64;

    /// Whether `mv`, which may be any 32 bits, is one of the legal moves.
    fn is_legal(&self, mv: Move) -> bool;

    /// Plays a legal move.
    fn make(&mut self, mv: Move);

    /// Takes back the last move, of which there must be one.
    fn unmake(&mut self);

    /// The position as tablebases see it, if it has at most so many pieces and the game has a [`Movement`].
    fn tablebase_position(&self, _most_pieces: usize) -> Option<TablebasePosition> {
        None
    }

    /// In an order that is the same on every machine, which that of [`Self::generate`] need not be.
    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.generate(Stage::All, &mut moves);
        moves
    }
}

/// The rest of a game: its result, and its texts.
pub trait Game: Play {
    /// How many moves can be unmade.
    fn plies(&self) -> usize;

    /// The seat that chooses the move. It differs from [`Play::turn`] where seats share an army.
    fn player(&self) -> Seat {
        self.turn()
    }

    fn status(&self) -> Status;

    /// The seats that will get no more turns.
    fn seats_out(&self) -> Seats {
        Seats::NONE
    }

    /// Puts a seat out, if the rules let the others play on without it. [`Self::plies`] stays as it is.
    fn put_out(&mut self, _seat: Seat) -> bool {
        false
    }

    /// If a record's word is a step by the king of a seat that is out: the position after it, which has no
    /// history, and that seat.
    fn after_dead_king_step(&self, _text: &str) -> Option<(Self, Seat)> {
        None
    }

    /// Each seat's score, if those that are still in agree to a draw now.
    fn drawn_scores(&self) -> Vec<f64> {
        vec![0.5; self.description().seats.len()]
    }

    /// False only if no series of legal moves lets the seat win, so that its opponent's flag is a draw.
    fn can_win(&self, _seat: Seat) -> bool {
        true
    }

    /// False only if the seat's pieces are too few to win by moves of its own, whatever the others do.
    fn has_winning_material(&self, _seat: Seat) -> bool {
        true
    }

    /// The move number and the plies since a capture or a pawn's move, if the position's text has them.
    fn counters(&self) -> Option<[u32; 2]> {
        None
    }

    /// What stands on the board. The pieces of a stack come from the bottom up.
    fn pieces(&self) -> Vec<PlacedPiece>;

    fn fen(&self) -> String;

    /// A position of the same game.
    fn with_fen(&self, text: &str) -> Result<Self, Error>;

    /// A legal move in protocol text.
    fn move_text(&self, mv: Move) -> String;

    /// Whether a legal move has the same [`Self::move_text`] in every position of the game, so that it may be kept.
    fn has_fixed_text(&self, _mv: Move) -> bool {
        false
    }

    /// A legal move in the notation that the game's players use.
    fn san(&self, mv: Move) -> String;

    /// Reads a legal move in either notation.
    fn read_move(&self, text: &str) -> Result<Move, Error>;

    /// The pieces that are off the board, ready to be put on it.
    fn hands(&self) -> Vec<Held> {
        Vec::new()
    }

    /// What a player must know besides the pieces, such as the dice or the points.
    fn notes(&self) -> Vec<Note> {
        Vec::new()
    }

    /// A cell that a pawn has just run past, whether or not it can be taken there.
    fn passed_cell(&self) -> Option<Cell> {
        None
    }

    /// The cells of the pieces that would lose a right by moving, such as that to castle.
    fn unmoved_cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    /// The cells of kings that are in check.
    fn checked_cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    /// The cells on which a piece could capture, if it stood on its cell among the pieces that are there.
    fn attacks(&self, _piece: &PlacedPiece) -> Vec<Cell> {
        Vec::new()
    }

    /// How the first seat's piece of a kind moves on an empty board.
    fn diagram(&self, _kind: usize) -> Option<Diagram> {
        None
    }

    /// When the status is [`Status::Chance`], in how many equally likely ways a legal move comes up.
    fn odds(&self, _mv: Move) -> u32 {
        1
    }

    /// If a legal move can be made by several routes, each as the cells that its piece starts and lands on.
    fn routes(&self, _mv: Move) -> Vec<Vec<Cell>> {
        Vec::new()
    }

    /// Why a legal move holds, where the board doesn't show it.
    fn explain(&self, _mv: Move) -> Option<String> {
        None
    }

    /// How its pieces move, if it is a game of two armies that hunt a king.
    fn movement(&self) -> Option<Arc<dyn Movement>> {
        None
    }

    /// A position of a game for two with these pieces, each on its own cell, and no rights, if that is legal.
    fn set_out(&self, pieces: &[PlacedPiece], turn: Seat) -> Option<Self> {
        self.arranged(pieces, &[], turn).ok()
    }

    /// A position of the same game with these pieces, and every right that their places allow.
    fn arranged(&self, _pieces: &[PlacedPiece], _hands: &[Held], _turn: Seat) -> Result<Self, Error> {
        Err(Error::Fen(format!("a position of {} can only be given as text", self.description().name)))
    }
}
