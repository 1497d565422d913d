//! The replies to `go review`, `go puzzle` and `outcomes`: what positions and moves are worth.

use super::Score;
use crate::ParseError;
use crate::number::{self, Decimal};
use crate::printer::Printer;
use crate::words::Words;

/// One position of a reviewed line, and the move that led to it. Unknown words before `text` are skipped.
///
/// ```
/// use engine_proto::uci::{Reply, Score};
///
/// let line = "judged 6 depth 9 mate 1 chances 1 0 fault blunder better g7g6 text Blunder. g6 was best.";
/// let Reply::Judged(judged) = line.parse()? else { unreachable!() };
/// assert_eq!((judged.score, judged.fault.as_deref()), (Some(Score::Mate(1)), Some("blunder")));
/// assert_eq!(Reply::Judged(judged).to_string(), line);
/// # Ok::<(), engine_proto::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Judged {
    /// How many moves of the line lead to the position.
    pub ply: u32,
    /// `depth`: how far it was searched.
    pub depth: Option<u32>,
    /// `cp` or `mate`: the score for the first seat's side, in a game of two sides.
    pub score: Option<Score>,
    /// `chances`: each seat's expected part of the win.
    pub chances: Vec<f64>,
    /// `only`: it was the only good move.
    pub is_only_move: bool,
    /// `fault`: what the move is called, if it gave much away.
    pub fault: Option<String>,
    /// `better`: the line to play instead of a fault.
    pub better: Vec<String>,
    /// `text`: the fault and the reasons in sentences, to the end of the line.
    pub text: Option<String>,
}

impl Judged {
    pub(super) fn parse(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let mut judged = Self { ply: words.integer("the ply")?, ..Self::default() };
        while let Some(word) = words.next() {
            match word {
                "depth" => judged.depth = Some(words.integer(word)?),
                "cp" => judged.score = Some(Score::Centipawns(words.integer(word)?)),
                "mate" => judged.score = Some(Score::Mate(words.integer(word)?)),
                "chances" => judged.chances = words.accept_many(number::decimal),
                "only" => judged.is_only_move = true,
                "fault" => judged.fault = Some(words.word("a name for fault")?),
                "better" => judged.better = words.list_until(|word| word == "text"),
                "text" => judged.text = Some(words.text()).filter(|text| !text.is_empty()),
                _ => {}
            }
        }
        Ok(judged)
    }

    pub(super) fn print<'a>(&self, line: &'a mut Printer) -> &'a mut Printer {
        line.put(self.ply).field("depth", self.depth);
        match self.score {
            Some(Score::Centipawns(score)) => line.put("cp").put(score),
            Some(Score::Mate(moves)) => line.put("mate").put(moves),
            _ => line,
        }
        .field("chances", self.chances.iter().copied().map(Decimal))
        .flag("only", self.is_only_move)
        .field("fault", &self.fault)
        .field("better", &self.better)
        .field("text", &self.text)
    }
}

/// A position with one clearly best line.
///
/// ```
/// use engine_proto::uci::Reply;
///
/// let line = "puzzle mate 1 moves h1h8 fen k7/8/1K6/8/8/8/8/7R w - - 0 1";
/// let Reply::Puzzle(puzzle) = line.parse()? else { unreachable!() };
/// assert_eq!((puzzle.mate, puzzle.moves.len()), (Some(1), 1));
/// assert_eq!(Reply::Puzzle(puzzle).to_string(), line);
/// # Ok::<(), engine_proto::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// `mate`: in how many moves the line wins the game, if it does.
    pub mate: Option<u32>,
    /// `moves`: the solution, with the replies.
    pub moves: Vec<String>,
    /// `fen`: the position, to the end of the line.
    pub fen: String,
}

impl Puzzle {
    pub(super) fn parse(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let mate = words.accept_keyword("mate").then(|| words.integer("mate")).transpose()?;
        words.keyword("moves")?;
        let moves = words.list_until(|word| word == "fen");
        words.keyword("fen")?;
        Ok(Self { mate, moves, fen: words.text() })
    }

    pub(super) fn print<'a>(&self, line: &'a mut Printer) -> &'a mut Printer {
        line.field("mate", self.mate).put("moves").put_all(&self.moves).put("fen").put(&self.fen)
    }
}

/// How a solved game ends with best play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `winner`: the letter of the seat that wins, unless it is a draw.
    pub winner: Option<char>,
    /// `plies`: how long it takes, if that is known.
    pub plies: Option<u32>,
}

impl Outcome {
    pub(super) fn parse(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let winner = words.accept_keyword("winner").then(|| words.seat()).transpose()?;
        let plies = words.accept_keyword("plies").then(|| words.integer("plies")).transpose()?;
        Ok(Self { winner, plies })
    }

    pub(super) fn print(self, line: &mut Printer) -> &mut Printer {
        line.field("winner", self.winner).field("plies", self.plies)
    }
}
