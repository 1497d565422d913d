//! What an engine sends to a GUI.

use std::fmt;
use std::str::FromStr;

use super::{
    Choice, Feature, Hand, Info, Judged, OptionSpec, Outcome, Piece, Puzzle, ScoreForm, Status, feature,
};
use crate::ParseError;
use crate::number;
use crate::printer::Printer;
use crate::words::{Parser, Words};

const NO_MOVE: &str = "(none)";

/// A line from an engine to a GUI.
///
/// The keyword must come first. Engines also print banners and blank lines: each gives an error whose
/// [`command`](ParseError::command) is `None`, and a GUI should pass over it.
///
/// ```
/// use engine_proto::uci::Reply;
///
/// let reply: Reply = "bestmove (none)".parse()?;
/// assert_eq!(reply, Reply::BestMove { best: None, ponder: None });
/// assert_eq!(Reply::InfoString("two\nlines".into()).to_string(), "info string two lines");
/// # Ok::<(), engine_proto::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "`Info` is the commonest reply, so a box would save little")]
pub enum Reply {
    /// `id name ...`.
    IdName(String),
    /// `id author ...`.
    IdAuthor(String),
    /// `option name ... type ...`.
    Option(OptionSpec),
    /// `uciok`: ends the reply to `uci`.
    UciOk,
    /// `readyok`: the reply to `isready`.
    ReadyOk,
    /// `bestmove e2e4 ponder e7e5`.
    BestMove {
        /// The move, or `None` for `(none)`. The pass `0000` is a move like any other.
        best: Option<String>,
        /// The answer that the engine expects.
        ponder: Option<String>,
    },
    /// `info`, with a report on the search.
    Info(Info),
    /// `info string ...`: free text for people.
    InfoString(String),
    /// `copyprotection ...`.
    CopyProtection(Verification),
    /// `registration ...`.
    Registration(Verification),
    /// `e2e4: 20`: one root move of `go perft`.
    PerftMove {
        /// The move.
        text: String,
        /// The sequences that start with it.
        nodes: u64,
    },
    /// `Nodes searched: 400`: ends the reply to `go perft`.
    PerftTotal(u64),
    /// A line of the reply to `describe`.
    Describe(Feature),
    /// `describeok`: ends the reply to `describe`.
    DescribeOk,
    /// `piece e1 w K`. A stack is several lines for one cell, bottom first.
    Piece(Piece),
    /// `hand w P 2`: pieces held off the board.
    Hand(Hand),
    /// `note dice 3 5`: a fact about the position that the pieces don't show.
    Note {
        /// One word.
        name: String,
        /// Free text.
        text: String,
    },
    /// `check e1`: the cells of the kings that are in check.
    Check(Vec<String>),
    /// `out b y`: the seats that are out of the game.
    Out(Vec<char>),
    /// `player w`: the seat that chooses the next move, or makes the next throw.
    Player(char),
    /// `fen ...`: the position as text.
    Fen(String),
    /// `piecesok`: ends the reply to `pieces`.
    PiecesOk,
    /// `legal e2e4 d2d4 ...`: every legal move.
    Legal(Vec<String>),
    /// `choice ...`: a line of the reply to `choices`.
    Choice(Choice),
    /// `choicesok`: ends the reply to `choices`.
    ChoicesOk,
    /// `odds @11 1 @12 2 ...`: each throw, and in how many equally likely ways it comes up.
    Odds(Vec<(String, u32)>),
    /// `san e4 e5`: a line of moves in the notation that the game's players use.
    San(Vec<String>),
    /// `explain ...`: why a move holds. Empty if the board shows it.
    Explain(String),
    /// `arranged FEN`: the position that `arrange` asked for, or `None` if there is no such position.
    Arranged(Option<String>),
    /// `route b2b4d4d2b2 b2 d2 d4 b4 b2`: another way to make a move.
    Route {
        /// The move.
        text: String,
        /// The cell that the piece starts on, and each that it lands on.
        cells: Vec<String>,
    },
    /// `routesok`: ends the reply to `routes`.
    RoutesOk,
    /// `outcome b1d1 winner w plies 7`: a move, and how the game then ends.
    Outcome(String, Outcome),
    /// `reach g6 winner w`: a cell, and how the game ends if the mover brings the shared piece there.
    Reach(String, Outcome),
    /// `outcomesok`: ends the reply to `outcomes`.
    OutcomesOk,
    /// `result 1 2 text White wins`. Both parts are empty while the game goes on.
    Result {
        /// Each seat's place, from 1.
        places: Vec<u32>,
        /// The result, for people.
        text: String,
    },
    /// `doubts ...`: what is unlikely in the position, for people. Empty if nothing is.
    Doubts(String),
    /// `judged ...`: a line of the reply to `go review`.
    Judged(Judged),
    /// `puzzle ...`: the reply to `go puzzle`.
    Puzzle(Puzzle),
    /// `term mobility 31 12`: a part of the reply to `eval`, with what each army gets from it.
    Term(String, Vec<i32>),
    /// `worth e4 105`: a part of the reply to `eval`, with what the piece on a cell is worth to its owner.
    Worth(String, i32),
    /// `eval 25`: ends the reply to `eval`, with the lead of the seat to move. After an error it has none.
    Eval(Option<i32>),
    /// `status ...`: whose turn it is, or how the game ended.
    Status(Status),
}

/// The state of an engine's check of its copy protection or registration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verification {
    /// `checking`: the check has begun.
    Checking,
    /// `ok`: it passed.
    Ok,
    /// `error`: it failed.
    Error,
}

impl Verification {
    fn keyword(self) -> &'static str {
        match self {
            Self::Checking => "checking",
            Self::Ok => "ok",
            Self::Error => "error",
        }
    }

    fn parse(words: &mut Words<'_>) -> Result<Self, ParseError> {
        words.require("'checking', 'ok' or 'error'", |word| {
            [Self::Checking, Self::Ok, Self::Error].into_iter().find(|state| state.keyword() == word)
        })
    }
}

const PARSERS: &[(&str, Parser<Reply>)] = &[
    ("info", parse_info),
    ("id", parse_id),
    ("option", |words| words.keyword("name").and_then(|()| OptionSpec::parse(words)).map(Reply::Option)),
    ("uciok", |_| Ok(Reply::UciOk)),
    ("readyok", |_| Ok(Reply::ReadyOk)),
    ("bestmove", parse_best_move),
    ("copyprotection", |words| Verification::parse(words).map(Reply::CopyProtection)),
    ("registration", |words| Verification::parse(words).map(Reply::Registration)),
    ("Nodes", parse_perft_total),
    ("describeok", |_| Ok(Reply::DescribeOk)),
    ("piece", |words| Piece::parse(words).map(Reply::Piece)),
    ("hand", |words| Hand::parse(words).map(Reply::Hand)),
    ("note", |words| Ok(Reply::Note { name: words.word("a note's name")?, text: words.text() })),
    ("check", |words| Ok(Reply::Check(words.list()))),
    ("out", |words| Ok(Reply::Out(words.accept_many(|word| word.parse().ok())))),
    ("player", |words| words.seat().map(Reply::Player)),
    ("fen", |words| Ok(Reply::Fen(words.text()))),
    ("piecesok", |_| Ok(Reply::PiecesOk)),
    ("legal", |words| Ok(Reply::Legal(words.list()))),
    ("choice", |words| Choice::parse(words).map(Reply::Choice)),
    ("choicesok", |_| Ok(Reply::ChoicesOk)),
    ("odds", parse_odds),
    ("san", |words| Ok(Reply::San(words.list()))),
    ("explain", |words| Ok(Reply::Explain(words.text()))),
    ("arranged", |words| Ok(Reply::Arranged(Some(words.text()).filter(|fen| !fen.is_empty())))),
    ("route", |words| Ok(Reply::Route { text: words.word("a move")?, cells: words.list() })),
    ("routesok", |_| Ok(Reply::RoutesOk)),
    ("outcome", |words| Ok(Reply::Outcome(words.word("a move")?, Outcome::parse(words)?))),
    ("reach", |words| Ok(Reply::Reach(words.word("a cell's name")?, Outcome::parse(words)?))),
    ("outcomesok", |_| Ok(Reply::OutcomesOk)),
    ("result", parse_result),
    ("doubts", |words| Ok(Reply::Doubts(words.text()))),
    ("judged", |words| Judged::parse(words).map(Reply::Judged)),
    ("puzzle", |words| Puzzle::parse(words).map(Reply::Puzzle)),
    ("term", |words| Ok(Reply::Term(words.word("a term's name")?, words.accept_many(number::integer)))),
    ("worth", |words| Ok(Reply::Worth(words.word("a cell's name")?, words.integer("worth")?))),
    ("eval", |words| Ok(Reply::Eval(words.accept(number::integer)))),
    ("status", |words| Status::parse(words).map(Reply::Status)),
];

fn parse_info(words: &mut Words<'_>) -> Result<Reply, ParseError> {
    let mut info = Info::parse(words, ScoreForm::Labelled)?;
    Ok(match info.string.take() {
        Some(text) if info == Info::default() => Reply::InfoString(text),
        string => Reply::Info(Info { string, ..info }),
    })
}

fn parse_id(words: &mut Words<'_>) -> Result<Reply, ParseError> {
    match words.next() {
        Some("name") => Ok(Reply::IdName(words.text())),
        Some("author") => Ok(Reply::IdAuthor(words.text())),
        other => Err(ParseError::expected("'name' or 'author'", other)),
    }
}

fn parse_best_move(words: &mut Words<'_>) -> Result<Reply, ParseError> {
    let is_move = |word: &String| word != NO_MOVE;
    let best = Some(words.word("a move")?).filter(is_move);
    let ponder = words.skip_while(|word| *word != "ponder").nth(1).map(str::to_owned).filter(is_move);
    Ok(Reply::BestMove { best, ponder })
}

fn parse_perft_total(words: &mut Words<'_>) -> Result<Reply, ParseError> {
    words.keyword("searched:")?;
    words.require("a count", |word| word.parse().ok()).map(Reply::PerftTotal)
}

/// The line has no keyword, so only its exact shape is taken.
fn parse_perft_move(first: &str, words: &mut Words<'_>) -> Option<Reply> {
    let text = first.strip_suffix(':').filter(|text| !text.is_empty())?.to_owned();
    Some(Reply::PerftMove { text, nodes: words.raw_text().parse().ok()? })
}

fn parse_result(words: &mut Words<'_>) -> Result<Reply, ParseError> {
    let places = words.accept_many(|word| word.parse().ok());
    if words.peek().is_some() {
        words.keyword("text")?;
    }
    Ok(Reply::Result { places, text: words.text() })
}

fn parse_odds(words: &mut Words<'_>) -> Result<Reply, ParseError> {
    let mut odds = Vec::new();
    while let Some(throw) = words.next() {
        odds.push((throw.to_owned(), words.integer("a throw")?));
    }
    Ok(Reply::Odds(odds))
}

impl FromStr for Reply {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        let mut words = Words::new(line);
        let first = words.require("a reply", Some)?;
        if let Some(reply) = words.dispatch(first, PARSERS) {
            reply
        } else if let Some(feature) = words.dispatch(first, feature::PARSERS) {
            feature.map(Self::Describe)
        } else {
            parse_perft_move(first, &mut words).ok_or_else(|| ParseError::unknown("reply", first))
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Printer::default();
        match self {
            Self::IdName(name) => line.put("id name").put(name),
            Self::IdAuthor(author) => line.put("id author").put(author),
            Self::Option(option) => option.print(line.put("option name")),
            Self::UciOk => line.put("uciok"),
            Self::ReadyOk => line.put("readyok"),
            Self::BestMove { best, ponder } => {
                line.put("bestmove").put(best.as_deref().unwrap_or(NO_MOVE)).field("ponder", ponder)
            }
            Self::Info(info) => info.print(line.put("info"), ScoreForm::Labelled),
            Self::InfoString(text) => line.put("info string").put(text),
            Self::CopyProtection(state) => line.put("copyprotection").put(state.keyword()),
            Self::Registration(state) => line.put("registration").put(state.keyword()),
            Self::PerftMove { text, nodes } => line.put(format_args!("{text}: {nodes}")),
            Self::PerftTotal(nodes) => line.put("Nodes searched:").put(nodes),
            Self::Describe(feature) => feature.print(&mut line),
            Self::DescribeOk => line.put("describeok"),
            Self::Piece(piece) => piece.print(&mut line),
            Self::Hand(hand) => hand.print(&mut line),
            Self::Note { name, text } => line.put("note").put(name).put(text),
            Self::Check(cells) => line.put("check").put_all(cells),
            Self::Out(seats) => line.put("out").put_all(seats),
            Self::Player(seat) => line.put("player").put(seat),
            Self::Fen(fen) => line.put("fen").put(fen),
            Self::PiecesOk => line.put("piecesok"),
            Self::Legal(moves) => line.put("legal").put_all(moves),
            Self::Choice(choice) => choice.print(line.put("choice")),
            Self::ChoicesOk => line.put("choicesok"),
            Self::Odds(odds) => {
                line.put("odds").put_all(odds.iter().map(|(throw, ways)| format!("{throw} {ways}")))
            }
            Self::San(moves) => line.put("san").put_all(moves),
            Self::Explain(text) => line.put("explain").put(text),
            Self::Arranged(fen) => line.put("arranged").put_all(fen),
            Self::Route { text, cells } => line.put("route").put(text).put_all(cells),
            Self::RoutesOk => line.put("routesok"),
            Self::Outcome(text, outcome) => outcome.print(line.put("outcome").put(text)),
            Self::Reach(cell, outcome) => outcome.print(line.put("reach").put(cell)),
            Self::OutcomesOk => line.put("outcomesok"),
            Self::Result { places, text } => {
                line.put("result").put_all(places).flag("text", !text.is_empty()).put(text)
            }
            Self::Doubts(text) => line.put("doubts").put(text),
            Self::Judged(judged) => judged.print(line.put("judged")),
            Self::Puzzle(puzzle) => puzzle.print(line.put("puzzle")),
            Self::Term(name, amounts) => line.put("term").put(name).put_all(amounts),
            Self::Worth(cell, worth) => line.put("worth").put(cell).put(worth),
            Self::Eval(lead) => line.put("eval").put_all(lead),
            Self::Status(status) => status.print(line.put("status")),
        };
        f.write_str(line.as_str())
    }
}
