//! The reply to `choices`.

use crate::ParseError;
use crate::printer::Printer;
use crate::words::Words;

const KEYWORDS: [&str; 7] = ["san", "leg", "pass", "drop", "becomes", "takes", "changes"];

/// What a legal move does on the board. Unknown words before the first list are skipped.
///
/// ```
/// use engine_proto::uci::Reply;
///
/// let line = "choice b7a8q san bxa8=Q becomes Q leg b7 a8 takes a8 changes b7 a8";
/// let Reply::Choice(choice) = line.parse()? else { unreachable!() };
/// assert_eq!(choice.legs, [["b7", "a8"]]);
/// assert_eq!(choice.becomes.as_deref(), Some("Q"));
/// # Ok::<(), engine_proto::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move in protocol text.
    pub text: String,
    /// `san`: the move in the notation that the game's players use.
    pub san: Option<String>,
    /// `pass`: the move only gives up the turn.
    pub is_pass: bool,
    /// `drop`: the kind of piece that it brings onto the board.
    pub drop: Option<String>,
    /// `becomes`: the kind that the moved piece turns into.
    pub becomes: Option<String>,
    /// `leg`: for each piece that the player moves, the cells that it starts on and lands on.
    pub legs: Vec<Vec<String>>,
    /// `takes`: the cells of the pieces that it captures.
    pub takes: Vec<String>,
    /// `changes`: every cell that looks different afterwards.
    pub changes: Vec<String>,
}

impl Choice {
    pub(super) fn parse(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let mut choice = Self { text: words.word("a move")?, ..Self::default() };
        let cells = |words: &mut Words<'_>| words.list_until(|word| KEYWORDS.contains(&word));
        while let Some(word) = words.next() {
            match word {
                "san" => choice.san = Some(words.word("a move for san")?),
                "pass" => choice.is_pass = true,
                "drop" => choice.drop = Some(words.word("a piece's letter for drop")?),
                "becomes" => choice.becomes = Some(words.word("a piece's letter for becomes")?),
                "leg" => choice.legs.extend(Some(cells(words)).filter(|leg| !leg.is_empty())),
                "takes" => choice.takes = cells(words),
                "changes" => choice.changes = cells(words),
                _ => {}
            }
        }
        Ok(choice)
    }

    pub(super) fn print<'a>(&self, line: &'a mut Printer) -> &'a mut Printer {
        line.put(&self.text).field("san", &self.san).flag("pass", self.is_pass);
        line.field("drop", &self.drop).field("becomes", &self.becomes);
        for leg in &self.legs {
            line.field("leg", leg);
        }
        line.field("takes", &self.takes).field("changes", &self.changes)
    }
}
