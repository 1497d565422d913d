//! What a GUI sends to an engine.

use std::fmt;
use std::str::FromStr;

use super::{Go, Hand, Piece};
use crate::ParseError;
use crate::printer::Printer;
use crate::words::{Parser, Words, blank_separators_except_tabs};

/// A line from a GUI to an engine.
///
/// ```
/// use engine_proto::uci::Command;
///
/// let command: Command = "position\tstartpos   moves e2e4".parse()?;
/// assert_eq!(command, Command::Position { fen: None, moves: vec!["e2e4".into()] });
/// assert_eq!(command.to_string(), "position startpos moves e2e4");
/// # Ok::<(), engine_proto::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// `uci`: asks for the engine's name and options.
    Uci,
    /// `debug on` or `debug off`.
    Debug(bool),
    /// `isready`: asks for `readyok`.
    IsReady,
    /// `setoption name Move Overhead value 50`. Fairy-Stockfish's `load PATH` is read as setting `VariantPath`.
    SetOption {
        /// The name in the case it was written, with single spaces between its words.
        name: String,
        /// The value with its inner spacing, or `None` without the word `value`.
        value: Option<String>,
    },
    /// `register`, with the rest of the line.
    Register(String),
    /// `ucinewgame`: the next position is from another game.
    NewGame,
    /// `position startpos moves e2e4` or `position fen ...`.
    Position {
        /// The position before the moves, or `None` for `startpos`.
        fen: Option<String>,
        /// The moves played from there.
        moves: Vec<String>,
    },
    /// `go`: starts a search.
    Go(Go),
    /// `stop`: ends the search.
    Stop,
    /// `ponderhit`: the expected move was played.
    PonderHit,
    /// `quit`: ends the engine.
    Quit,
    /// `describe`: asks for the game's seats, cells and kinds of piece.
    Describe,
    /// `pieces`: asks what is on each cell and in each hand.
    Pieces,
    /// `legal`: asks for the legal moves.
    Legal,
    /// `status`: asks whose turn it is, or how the game ended.
    Status,
    /// `choices`: asks what each of these moves does on the board. With none, it asks about every legal move.
    Choices(Vec<String>),
    /// `odds`: asks how likely each throw of the dice is.
    Odds,
    /// `san e2e4 e7e5`: asks for a line of moves in the notation that the game's players use.
    San(Vec<String>),
    /// `explain d9e10`: asks why a move holds, where the board doesn't show it.
    Explain(String),
    /// `arrange w piece e1 w K piece e8 b K hand w P 1`: asks for the FEN of a position.
    Arrange {
        /// The letter of the seat to move.
        turn: char,
        /// The pieces on the board. A stack comes from the bottom up.
        pieces: Vec<Piece>,
        /// The pieces in hand.
        hands: Vec<Hand>,
    },
    /// `rearrange`: as `arrange`, but what else the current position holds stays, as far as it can.
    Rearrange {
        /// The letter of the seat to move.
        turn: char,
        /// The pieces on the board. A stack comes from the bottom up.
        pieces: Vec<Piece>,
        /// The pieces in hand.
        hands: Vec<Hand>,
    },
    /// `routes`: asks for the ways to make a move besides the one that its text names.
    Routes,
    /// `outcomes`: asks how each move ends with best play, in a solved game.
    Outcomes,
    /// `eval`: asks for the evaluation without any search, taken apart.
    Eval,
    /// `result`: asks for each seat's place, and the result in words.
    Result,
    /// `doubts`: asks what is legal in the position, but unlikely to be meant.
    Doubts,
    /// `d`: asks for a drawing of the position.
    Draw,
    /// `get_num_legal_moves`, of [the dialect of 4pchess](crate::four_pchess).
    CountMoves,
}

const PARSERS: &[(&str, Parser<Command>)] = &[
    ("uci", |_| Ok(Command::Uci)),
    ("debug", parse_debug),
    ("isready", |_| Ok(Command::IsReady)),
    ("setoption", parse_set_option),
    ("load", |words| Ok(Command::SetOption { name: "VariantPath".into(), value: Some(words.text()) })),
    ("register", |words| Ok(Command::Register(words.text()))),
    ("ucinewgame", |_| Ok(Command::NewGame)),
    ("position", |words| parse_position(words, "fen").map(|(fen, moves)| Command::Position { fen, moves })),
    ("go", |words| Go::parse(words).map(Command::Go)),
    ("stop", |_| Ok(Command::Stop)),
    ("ponderhit", |_| Ok(Command::PonderHit)),
    ("quit", |_| Ok(Command::Quit)),
    ("describe", |_| Ok(Command::Describe)),
    ("pieces", |_| Ok(Command::Pieces)),
    ("legal", |_| Ok(Command::Legal)),
    ("status", |_| Ok(Command::Status)),
    ("choices", |words| Ok(Command::Choices(words.list()))),
    ("odds", |_| Ok(Command::Odds)),
    ("san", |words| Ok(Command::San(words.list()))),
    ("explain", |words| words.word("a move").map(Command::Explain)),
    ("arrange", |words| parse_pieces(words, |turn, pieces, hands| Command::Arrange { turn, pieces, hands })),
    ("rearrange", |words| {
        parse_pieces(words, |turn, pieces, hands| Command::Rearrange { turn, pieces, hands })
    }),
    ("routes", |_| Ok(Command::Routes)),
    ("outcomes", |_| Ok(Command::Outcomes)),
    ("eval", |_| Ok(Command::Eval)),
    ("result", |_| Ok(Command::Result)),
    ("doubts", |_| Ok(Command::Doubts)),
    ("get_num_legal_moves", |_| Ok(Command::CountMoves)),
];

impl Command {
    /// Parses a line, giving `None` for a blank one (which [`str::parse`] treats as an error).
    ///
    /// Unknown words before the command are skipped, as UCI asks. A line with no known command is an error.
    pub fn parse(line: &str) -> Result<Option<Self>, ParseError> {
        parse_skipping(line, PARSERS, &[], |command| command)
    }
}

/// Parses from the first word that is a keyword of `own`, or one of the keywords that are `shared` with UCI.
pub(crate) fn parse_skipping<T>(
    line: &str,
    own: &[(&'static str, Parser<T>)],
    shared: &[&str],
    wrap: fn(Command) -> T,
) -> Result<Option<T>, ParseError> {
    let mut words = Words::new(line);
    let Some(first) = words.peek() else { return Ok(None) };
    // Later in a line, a lone `d` is more likely a field of a FEN.
    if first == "d" {
        return Ok(Some(wrap(Command::Draw)));
    }
    while let Some(word) = words.next() {
        if let Some(command) = words.dispatch(word, own) {
            return command.map(Some);
        }
        if let Some(command) = shared.contains(&word).then(|| words.dispatch(word, PARSERS)).flatten() {
            return command.map(wrap).map(Some);
        }
    }
    Err(ParseError::unknown("command", first))
}

fn parse_debug(words: &mut Words<'_>) -> Result<Command, ParseError> {
    words.require("'on' or 'off'", |word| matches!(word, "on" | "off").then(|| Command::Debug(word == "on")))
}

fn parse_set_option(words: &mut Words<'_>) -> Result<Command, ParseError> {
    words.keyword("name")?;
    let name = words.list_until(|word| word == "value").join(" ");
    if name.is_empty() {
        return Err(words.expected("an option's name"));
    }
    let value = words.accept_keyword("value").then(|| blank_separators_except_tabs(words.raw_text()));
    Ok(Command::SetOption { name, value })
}

/// The position after `keyword`, unless it is the start, and the moves.
pub(crate) fn parse_position(
    words: &mut Words<'_>,
    keyword: &str,
) -> Result<(Option<String>, Vec<String>), ParseError> {
    let fen = if words.accept_keyword("startpos") {
        None
    } else if words.accept_keyword(keyword) {
        let fen = words.list_until(|word| word == "moves").join(" ");
        if fen.is_empty() {
            return Err(words.expected("a FEN"));
        }
        Some(fen)
    } else {
        return Err(words.expected(&format!("'startpos' or '{keyword}'")));
    };
    // Skipping a stray word here would have the engine search the wrong position.
    if words.peek().is_some() {
        words.keyword("moves")?;
    }
    Ok((fen, words.list()))
}

fn parse_pieces(
    words: &mut Words<'_>,
    command: fn(char, Vec<Piece>, Vec<Hand>) -> Command,
) -> Result<Command, ParseError> {
    let (turn, mut pieces, mut hands) = (words.seat()?, Vec::new(), Vec::new());
    loop {
        match words.next() {
            Some("piece") => pieces.push(Piece::parse(words)?),
            Some("hand") => hands.push(Hand::parse(words)?),
            None => return Ok(command(turn, pieces, hands)),
            other => return Err(ParseError::expected("'piece' or 'hand'", other)),
        }
    }
}

impl FromStr for Command {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        Self::parse(line)?.ok_or_else(|| ParseError::expected("a command", None))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Printer::default();
        match self {
            Self::Uci => line.put("uci"),
            Self::Debug(on) => line.put("debug").put(if *on { "on" } else { "off" }),
            Self::IsReady => line.put("isready"),
            Self::SetOption { name, value } => {
                line.put("setoption name").put(name).flag("value", value.is_some())
            }
            Self::Register(text) => line.put("register").put(text),
            Self::NewGame => line.put("ucinewgame"),
            Self::Position { fen: None, moves } => line.put("position startpos").field("moves", moves),
            Self::Position { fen: Some(fen), moves } => {
                line.put("position fen").put(fen).field("moves", moves)
            }
            Self::Go(go) => go.print(line.put("go")),
            Self::Stop => line.put("stop"),
            Self::PonderHit => line.put("ponderhit"),
            Self::Quit => line.put("quit"),
            Self::Describe => line.put("describe"),
            Self::Pieces => line.put("pieces"),
            Self::Legal => line.put("legal"),
            Self::Status => line.put("status"),
            Self::Choices(moves) => line.put("choices").put_all(moves),
            Self::Odds => line.put("odds"),
            Self::San(moves) => line.put("san").put_all(moves),
            Self::Explain(text) => line.put("explain").put(text),
            Self::Arrange { turn, pieces, hands } | Self::Rearrange { turn, pieces, hands } => {
                let keyword = if matches!(self, Self::Arrange { .. }) { "arrange" } else { "rearrange" };
                let line = pieces.iter().fold(line.put(keyword).put(turn), |line, piece| piece.print(line));
                hands.iter().fold(line, |line, hand| hand.print(line))
            }
            Self::Routes => line.put("routes"),
            Self::Outcomes => line.put("outcomes"),
            Self::Eval => line.put("eval"),
            Self::Result => line.put("result"),
            Self::Doubts => line.put("doubts"),
            Self::Draw => line.put("d"),
            Self::CountMoves => line.put("get_num_legal_moves"),
        };
        f.write_str(line.as_str())?;
        match self {
            // The printer would blank its tabs.
            Self::SetOption { value: Some(value), .. } if !value.is_empty() => {
                write!(f, " {}", blank_separators_except_tabs(value))
            }
            _ => Ok(()),
        }
    }
}
