//! What a GUI sends to an engine.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::Ending;
use crate::ParseError;
use crate::number::{self, Decimal};
use crate::printer::Printer;
use crate::words::{Parser, Words};

/// A line from a GUI to an engine.
///
/// ```
/// use engine_proto::xboard::Command;
///
/// assert_eq!("usermove e2e4".parse(), Ok(Command::UserMove("e2e4".into())));
/// assert_eq!("e2e4".parse(), Ok(Command::Move("e2e4".into())));
/// assert_eq!(Command::Time(6000).to_string(), "time 6000");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// `xboard`: the greeting.
    XBoard,
    /// `protover 2`: asks for the engine's features.
    ProtoVer(u32),
    /// `accepted ping`: the GUI knows this feature.
    Accepted(String),
    /// `rejected ping`: it doesn't.
    Rejected(String),
    /// `new`: the start of ordinary chess, with the engine as Black.
    New,
    /// `variant shogi`: follows `new`, for any other game.
    Variant(String),
    /// `setboard FEN`.
    SetBoard(String),
    /// `force`: the engine plays neither side.
    Force,
    /// `go`: the engine plays the side to move.
    Go,
    /// `playother`: the engine plays the side not to move.
    PlayOther,
    /// `white`, of version 1: the engine plays Black.
    White,
    /// `black`, of version 1: the engine plays White.
    Black,
    /// A move alone on its line. Any one word that is no keyword but has a digit, `-` or `@` is taken for one.
    Move(String),
    /// `usermove e2e4`.
    UserMove(String),
    /// `undo`: takes back a ply.
    Undo,
    /// `remove`: takes back two.
    Remove,
    /// `level 40 5 0` or `level 0 0:30 0.5`.
    Level {
        /// The moves in each period, or 0 if one period lasts the game.
        moves: u32,
        /// The time for a period, written in minutes or as `MINUTES:SECONDS`.
        base: Duration,
        /// The time added with each move, written in seconds.
        increment: Duration,
    },
    /// `st 30`: the time for each move, written in seconds.
    MoveTime(Duration),
    /// `sd 8`: the most plies to search.
    Depth(u32),
    /// `nps 10000`: this many nodes count as a second.
    NodeRate(u64),
    /// `time 6000`: the engine's clock, in hundredths of a second.
    Time(i64),
    /// `otim 6000`: the opponent's clock, likewise.
    OpponentTime(i64),
    /// `?`: move now.
    MoveNow,
    /// `ping 7`: asks for `pong 7` once all earlier commands are done.
    Ping(i64),
    /// `draw`: the opponent offers one.
    Draw,
    /// `result 1-0 {White mates}`.
    Result(Ending),
    /// `hint`: asks for a move for the opponent.
    Hint,
    /// `bk`: asks for the book's moves.
    Book,
    /// `hard` or `easy`: whether to think on the opponent's time.
    Ponder(bool),
    /// `post` or `nopost`: whether to report on searches.
    Post(bool),
    /// `analyze`: search each position until the next, and make no move.
    Analyze,
    /// `exit`: ends analysis.
    Exit,
    /// `.`: asks how far the analysis has come.
    Update,
    /// `exclude e2e4` or `exclude all`: takes moves out of the analysis.
    Exclude(String),
    /// `include e2e4` or `include all`: puts them back.
    Include(String),
    /// `random`: toggles a little randomness.
    Random,
    /// `computer`: the opponent is an engine.
    Computer,
    /// `name ...`: the opponent's name.
    Name(String),
    /// `rating 2600 1500`: the engine's rating and the opponent's.
    Rating(u32, u32),
    /// `ics HOST`: the server on which the game is played, or `-`.
    Ics(String),
    /// `memory 64`: the megabytes that the engine may use.
    Memory(u64),
    /// `cores 2`: the threads that it may use.
    Cores(u32),
    /// `egtpath syzygy /tables`.
    EgtPath {
        /// The format of the tablebases.
        format: String,
        /// Where they are.
        path: String,
    },
    /// `option Skill Level=3`.
    Option {
        /// The name, which may hold spaces.
        name: String,
        /// The value, which a button lacks. A check is 0 or 1.
        value: Option<String>,
    },
    /// `lift e2`: the user has picked up a piece.
    Lift(String),
    /// `put e4`: the user has put it down.
    Put(String),
    /// `hover e4`: the user holds it over a capture.
    Hover(String),
    /// `quit`: ends the engine.
    Quit,
}

/// The commands without arguments.
const WORDS: &[(&str, Command)] = &[
    ("xboard", Command::XBoard),
    ("new", Command::New),
    ("force", Command::Force),
    ("go", Command::Go),
    ("playother", Command::PlayOther),
    ("white", Command::White),
    ("black", Command::Black),
    ("undo", Command::Undo),
    ("remove", Command::Remove),
    ("?", Command::MoveNow),
    ("draw", Command::Draw),
    ("hint", Command::Hint),
    ("bk", Command::Book),
    ("hard", Command::Ponder(true)),
    ("easy", Command::Ponder(false)),
    ("post", Command::Post(true)),
    ("nopost", Command::Post(false)),
    ("analyze", Command::Analyze),
    ("exit", Command::Exit),
    (".", Command::Update),
    ("random", Command::Random),
    ("computer", Command::Computer),
    ("quit", Command::Quit),
];

const PARSERS: &[(&str, Parser<Command>)] = &[
    ("protover", |words| words.integer("the version").map(Command::ProtoVer)),
    ("accepted", |words| Ok(Command::Accepted(words.text()))),
    ("rejected", |words| Ok(Command::Rejected(words.text()))),
    ("variant", |words| words.word("a game's name").map(Command::Variant)),
    ("setboard", |words| Ok(Command::SetBoard(words.text()))),
    ("usermove", |words| words.word("a move").map(Command::UserMove)),
    ("level", |words| {
        Ok(Command::Level {
            moves: words.integer("the moves")?,
            base: words.require("minutes or MINUTES:SECONDS", base_time)?,
            increment: words.require("seconds for the increment", seconds)?,
        })
    }),
    ("st", |words| words.require("seconds", seconds).map(Command::MoveTime)),
    ("sd", |words| words.integer("the depth").map(Command::Depth)),
    ("nps", |words| words.integer("the rate").map(Command::NodeRate)),
    ("time", |words| words.integer("the clock").map(Command::Time)),
    ("otim", |words| words.integer("the clock").map(Command::OpponentTime)),
    ("ping", |words| words.integer("the ping").map(Command::Ping)),
    ("result", |words| Ending::parse(words).map(Command::Result)),
    ("exclude", |words| words.word("a move or 'all'").map(Command::Exclude)),
    ("include", |words| words.word("a move or 'all'").map(Command::Include)),
    ("name", |words| Ok(Command::Name(words.text()))),
    ("rating", |words| Ok(Command::Rating(words.integer("a rating")?, words.integer("a rating")?))),
    ("ics", |words| Ok(Command::Ics(words.text()))),
    ("memory", |words| words.integer("the megabytes").map(Command::Memory)),
    ("cores", |words| words.integer("the threads").map(Command::Cores)),
    ("egtpath", |words| Ok(Command::EgtPath { format: words.word("a format")?, path: words.text() })),
    ("option", parse_option),
    ("lift", |words| words.word("a cell").map(Command::Lift)),
    ("put", |words| words.word("a cell").map(Command::Put)),
    ("hover", |words| words.word("a cell").map(Command::Hover)),
];

/// To the millisecond. A negative time is none, and a huge one is cut to what prints exactly.
fn duration(seconds: f64) -> Duration {
    Duration::from_millis((seconds.clamp(0.0, 1e11) * 1000.0).round() as u64)
}

fn seconds(word: &str) -> Option<Duration> {
    number::decimal(word).map(duration)
}

fn base_time(word: &str) -> Option<Duration> {
    // Later versions may append more, as in `25+5`.
    let word = word.split(|c: char| !c.is_ascii_digit() && !matches!(c, ':' | '.')).next()?;
    let (minutes, seconds) = word.split_once(':').unwrap_or((word, "0"));
    Some(duration(60.0 * number::decimal(minutes)? + number::decimal(seconds)?))
}

fn parse_option(words: &mut Words<'_>) -> Result<Command, ParseError> {
    let text = words.text();
    let (name, value) = text.split_once('=').map_or((&*text, None), |(name, value)| (name, Some(value)));
    match name.trim_end_matches(' ') {
        "" => Err(ParseError::expected("an option's name", None)),
        name => Ok(Command::Option { name: name.into(), value: value.map(str::to_owned) }),
    }
}

impl Command {
    /// Parses a line, giving `None` for a blank one (which [`str::parse`] treats as an error).
    pub fn parse(line: &str) -> Result<Option<Self>, ParseError> {
        let mut words = Words::new(line);
        let Some(first) = words.next() else { return Ok(None) };
        if let Some((_, command)) = WORDS.iter().find(|(word, _)| *word == first) {
            return Ok(Some(command.clone()));
        }
        let is_move = words.peek().is_none() && first.contains(|c| matches!(c, '0'..='9' | '-' | '@'));
        match words.dispatch(first, PARSERS) {
            Some(command) => command.map(Some),
            None if is_move => Ok(Some(Self::Move(first.into()))),
            None => Err(ParseError::unknown("command", first)),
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
        let seconds = |time: &Duration| Decimal(time.as_secs_f64());
        match self {
            Self::ProtoVer(version) => line.put("protover").put(version),
            Self::Accepted(feature) => line.put("accepted").put(feature),
            Self::Rejected(feature) => line.put("rejected").put(feature),
            Self::Variant(name) => line.put("variant").put(name),
            Self::SetBoard(fen) => line.put("setboard").put(fen),
            Self::Move(text) => line.put(text),
            Self::UserMove(text) => line.put("usermove").put(text),
            Self::Level { moves, base, increment } => {
                let minutes = base.as_secs() / 60;
                let rest = base.saturating_sub(Duration::from_secs(60 * minutes));
                let base = match rest.as_secs() {
                    _ if rest.is_zero() => minutes.to_string(),
                    0..10 => format!("{minutes}:0{}", seconds(&rest)),
                    _ => format!("{minutes}:{}", seconds(&rest)),
                };
                line.put("level").put(moves).put(base).put(seconds(increment))
            }
            Self::MoveTime(time) => line.put("st").put(seconds(time)),
            Self::Depth(depth) => line.put("sd").put(depth),
            Self::NodeRate(rate) => line.put("nps").put(rate),
            Self::Time(time) => line.put("time").put(time),
            Self::OpponentTime(time) => line.put("otim").put(time),
            Self::Ping(number) => line.put("ping").put(number),
            Self::Result(ending) => ending.print(line.put("result")),
            Self::Exclude(text) => line.put("exclude").put(text),
            Self::Include(text) => line.put("include").put(text),
            Self::Name(name) => line.put("name").put(name),
            Self::Rating(own, opponent) => line.put("rating").put(own).put(opponent),
            Self::Ics(host) => line.put("ics").put(host),
            Self::Memory(megabytes) => line.put("memory").put(megabytes),
            Self::Cores(threads) => line.put("cores").put(threads),
            Self::EgtPath { format, path } => line.put("egtpath").put(format).put(path),
            Self::Option { name, value: None } => line.put("option").put(name),
            Self::Option { name, value: Some(value) } => line.put(format_args!("option {name}={value}")),
            Self::Lift(cell) => line.put("lift").put(cell),
            Self::Put(cell) => line.put("put").put(cell),
            Self::Hover(cell) => line.put("hover").put(cell),
            word => line.name(WORDS, word),
        };
        f.write_str(line.as_str())
    }
}
