//! What an engine sends to a GUI.

use std::fmt;
use std::str::FromStr;

use super::{Ending, Feature, without};
use crate::printer::Printer;
use crate::words::{Parser, Words};
use crate::{ParseError, number};

/// A [`Thinking::score`] of `MATE + N` is a mate in N moves, and its negative is being mated in N.
pub const MATE: i32 = 100_000;

/// A line from an engine to a GUI.
///
/// Engines also print banners: each gives an error whose [`command`](ParseError::command) is `None`, and a GUI
/// should pass over it.
///
/// ```
/// use engine_proto::xboard::Reply;
///
/// let reply = Reply::IllegalMove { reason: Some("in check".into()), text: "e1g1".into() };
/// assert_eq!(reply.to_string(), "Illegal move (in check): e1g1");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// `feature ping=1 myname="..."`. The last of them has `done=1`.
    Features(Vec<Feature>),
    /// `move e7e5`.
    Move(String),
    /// `1-0 {White mates}`: the game has ended by rule.
    Result(Ending),
    /// `resign`.
    Resign,
    /// `offer draw`: offers, accepts or claims one.
    OfferDraw,
    /// `pong 7`: the reply to `ping 7`.
    Pong(i64),
    /// `Hint: e2e4`: the move that the engine expects.
    Hint(String),
    /// `9 156 1084 48000 g1f3 b8c6`: a report on the search.
    Thinking(Thinking),
    /// `stat01: 1084 48000 9 0 20`: the reply to `.`.
    Progress {
        /// Hundredths of a second searched.
        time: u64,
        /// Nodes searched.
        nodes: u64,
        /// The depth being searched.
        depth: u32,
        /// The root moves still to be searched at that depth.
        moves_left: u32,
        /// All the root moves.
        moves: u32,
    },
    /// `Illegal move (REASON): MOVE`.
    IllegalMove {
        /// Why, if the engine says.
        reason: Option<String>,
        /// The move.
        text: String,
    },
    /// `Error (CAUSE): COMMAND`.
    Error {
        /// What is wrong, such as `unknown command`.
        cause: String,
        /// The command.
        command: String,
    },
    /// `telluser ...`: text for a dialog.
    TellUser(String),
    /// `tellusererror ...`: text for an error dialog.
    TellUserError(String),
    /// `# ...`: text for the GUI's log.
    Comment(String),
    /// `setup (PIECES) 8x8+0_fairy FEN`, with the rest of the line: the board of a game that the GUI doesn't know.
    Setup(String),
    /// `piece J& RF`: how a piece of such a game moves.
    Piece {
        /// Its letter, with `&` for both colours.
        id: String,
        /// Its moves, in Betza's notation.
        moves: String,
    },
    /// `highlight 8/8/8/8/4Y3/4Y3/8/8`: where the lifted piece may go, as a FEN of colours.
    Highlight(String),
    /// `choice QRBN`: what the lifted piece may promote to.
    Choice(String),
}

/// A report on the search.
///
/// ```
/// use engine_proto::xboard::Reply;
///
/// let Reply::Thinking(thinking) = "9 156 1084 48000 Nf3 Nc6".parse()? else { unreachable!() };
/// assert_eq!((thinking.depth, thinking.score, thinking.pv.len()), (9, 156, 2));
/// # Ok::<(), engine_proto::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thinking {
    /// Plies searched.
    pub depth: u32,
    /// Hundredths of a pawn for the engine, or a [`MATE`].
    pub score: i32,
    /// Hundredths of a second searched.
    pub time: u64,
    /// Nodes searched.
    pub nodes: u64,
    /// The words of the best line, which is free text. Further numbers before it are skipped.
    pub pv: Vec<String>,
}

impl Thinking {
    fn parse(words: &mut Words<'_>) -> Option<Self> {
        // Some engines put a mark after the depth.
        let depth = words.next()?.trim_end_matches(['.', '&', '+', '-']).parse().ok()?;
        let score = words.accept(number::integer)?;
        let (time, nodes) = (words.accept(number::integer)?, words.accept(number::integer)?);
        let pv = words.skip_while(|word| word.parse::<u64>().is_ok()).map(str::to_owned).collect();
        Some(Self { depth, score, time, nodes, pv })
    }
}

const PARSERS: &[(&str, Parser<Reply>)] = &[
    ("feature", |words| Feature::parse_all(&words.text()).map(Reply::Features)),
    ("move", |words| words.word("a move").map(Reply::Move)),
    ("resign", |_| Ok(Reply::Resign)),
    ("offer", |words| words.keyword("draw").map(|()| Reply::OfferDraw)),
    ("pong", |words| words.integer("the ping").map(Reply::Pong)),
    ("Hint:", |words| words.word("a move").map(Reply::Hint)),
    ("stat01:", |words| {
        Ok(Reply::Progress {
            time: words.integer("the time")?,
            nodes: words.integer("the nodes")?,
            depth: words.integer("the depth")?,
            moves_left: words.integer("the moves left")?,
            moves: words.integer("the moves")?,
        })
    }),
    ("Illegal", |words| {
        let text = words.text();
        let (reason, text) = reason_and_subject(text.strip_prefix("move").unwrap_or(&text));
        Ok(Reply::IllegalMove { reason, text })
    }),
    ("Error", |words| {
        let (cause, command) = reason_and_subject(&words.text());
        Ok(Reply::Error { cause: cause.unwrap_or_default(), command })
    }),
    ("telluser", |words| Ok(Reply::TellUser(words.text()))),
    ("tellusererror", |words| Ok(Reply::TellUserError(words.text()))),
    ("setup", |words| Ok(Reply::Setup(words.text()))),
    ("piece", |words| Ok(Reply::Piece { id: words.word("a letter")?, moves: words.text() })),
    ("highlight", |words| words.word("a FEN of colours").map(Reply::Highlight)),
    ("choice", |words| words.word("letters").map(Reply::Choice)),
];

/// Splits `(REASON): SUBJECT`, of which only the subject must be there.
fn reason_and_subject(text: &str) -> (Option<String>, String) {
    let split = text.trim_start_matches(' ').strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let (reason, subject) = split.map_or((None, text), |(reason, rest)| (Some(without(reason, ['('])), rest));
    (reason, subject.trim_start_matches([':', ' ']).to_owned())
}

impl FromStr for Reply {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        let mut words = Words::new(line);
        let first = words.require("a reply", Some)?;
        if let Some(reply) = words.dispatch(first, PARSERS) {
            return reply;
        }
        if let Some(text) = Words::new(line).text().strip_prefix('#') {
            return Ok(Self::Comment(text.trim_start_matches(' ').into()));
        }
        // The forms of version 1: `1. ... e7e5`, and GNU Chess's sentence.
        match Words::new(line).collect::<Vec<_>>()[..] {
            [_, "...", text] if first.starts_with(|c: char| c.is_ascii_digit()) => {
                return Ok(Self::Move(text.into()));
            }
            ["My", "move", "is:", text] | ["My", "move", "is", ":", text] => {
                return Ok(Self::Move(text.into()));
            }
            ["White" | "Black" | "computer", "resigns", ..] => return Ok(Self::Resign),
            _ => {}
        }
        let ending = Ending::parse(&mut Words::new(line)).ok().map(Self::Result);
        let reply = ending.or_else(|| Thinking::parse(&mut Words::new(line)).map(Self::Thinking));
        reply.ok_or_else(|| ParseError::unknown("reply", first))
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Printer::default();
        let bracketed = |reason: &str| format!("({}):", without(reason, ['(', ')']));
        match self {
            Self::Features(features) => line.put("feature").put_all(features),
            Self::Move(text) => line.put("move").put(text),
            Self::Result(ending) => ending.print(&mut line),
            Self::Resign => line.put("resign"),
            Self::OfferDraw => line.put("offer draw"),
            Self::Pong(number) => line.put("pong").put(number),
            Self::Hint(text) => line.put("Hint:").put(text),
            Self::Thinking(Thinking { depth, score, time, nodes, pv }) => {
                line.put(depth).put(score).put(time).put(nodes).put_all(pv)
            }
            Self::Progress { time, nodes, depth, moves_left, moves } => {
                line.put("stat01:").put(time).put(nodes).put(depth).put(moves_left).put(moves)
            }
            Self::IllegalMove { reason: None, text } => line.put("Illegal move:").put(text),
            Self::IllegalMove { reason: Some(reason), text } => {
                line.put("Illegal move").put(bracketed(reason)).put(text)
            }
            Self::Error { cause, command } => line.put("Error").put(bracketed(cause)).put(command),
            Self::TellUser(text) => line.put("telluser").put(text),
            Self::TellUserError(text) => line.put("tellusererror").put(text),
            Self::Comment(text) => line.put("#").put(text),
            Self::Setup(text) => line.put("setup").put(text),
            Self::Piece { id, moves } => line.put("piece").put(id).put(moves),
            Self::Highlight(colours) => line.put("highlight").put(colours),
            Self::Choice(letters) => line.put("choice").put(letters),
        };
        f.write_str(line.as_str())
    }
}
