//! The protocols that are UCI at heart: how their lines become requests, and how replies are written for them.

use std::fmt::Display;
use std::io::{self, Write};

use anyboard_core::error::quoted;
use anyboard_library::api::Position;
use engine_proto::uci::{Clock, Command, Go, Info, OptionKind, OptionSpec, Reply, Score};
use engine_proto::{LineError, MAX_LINE_BYTES, ParseError, four_pchess, ucci, usi};

use super::Protocol;
use super::job::Finding;
use super::report::mate_plies;

/// The game that 4pchess plays, and its option that only its scripts set.
pub const FOUR_PCHESS_GAME: &str = "4pc-teams";
pub const FOUR_PCHESS_OPTION: &str = "engine_team";

/// UCCI has no word for a mate: by custom, one in N plies scores this less N.
pub const UCCI_MATE: i32 = 10_000;
/// Scores from here up are mates.
pub const UCCI_WON: i32 = UCCI_MATE - 200;
pub const UCCI_MILLISECONDS: &str = "usemillisec";
const UCCI_BATCH: &str = "batch";
/// Options of the standard and its forerunners, which a GUI may set unasked, and which mean nothing here.
const UCCI_IDLE_OPTIONS: [&str; 14] = [
    "debug",
    "useegtb",
    "usehash",
    "evalapi",
    "promotion",
    "idle",
    "pruning",
    "knowledge",
    "selectivity",
    "randomness",
    "style",
    "drawmoves",
    "repetition",
    "alwayscheck",
];

/// A command as it was read, or why it could not be.
pub enum Request {
    /// Its moves and positions are still in the protocol's own text.
    Do(Command),
    /// Look for a mate by checks, within these milliseconds.
    Tsume(Option<u64>),
    /// Set an option to a file or folder that may well be meant for another engine.
    TryPath(String, String),
    Ban(Vec<String>),
    OfferDraw,
    Probe,
    /// Quit once all earlier requests are done.
    Finish,
    /// With the keyword whose arguments were wrong, if any.
    Refuse(Option<&'static str>, String),
}

impl Request {
    pub fn starts_job(&self) -> bool {
        matches!(
            self,
            Self::Do(Command::Go(_) | Command::Eval) | Self::Tsume(_) | Self::Refuse(Some("go"), _)
        )
    }

    fn refuse(cause: &ParseError) -> Self {
        Self::Refuse(cause.command(), cause.to_string())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// No greeting yet. Replies are in UCI.
    Undecided,
    Uci,
    /// Says whether the last search was for Red or Yellow.
    FourPchess {
        red_to_move: bool,
    },
    Usi,
    Ucci {
        counts_milliseconds: bool,
        is_batch: bool,
    },
}

impl Dialect {
    pub fn of(protocol: Protocol) -> Self {
        match protocol {
            Protocol::Usi => Self::Usi,
            Protocol::Ucci => Self::Ucci { counts_milliseconds: false, is_batch: false },
            Protocol::Uci | Protocol::XBoard => Self::Uci,
        }
    }

    /// Something has come that only a user of 4pchess would send. After a greeting, the dialect is settled.
    pub fn suspect_four_pchess(&mut self) {
        if *self == Self::Undecided {
            *self = Self::FourPchess { red_to_move: true };
        }
    }

    pub fn read(&mut self, line: Result<String, LineError>) -> io::Result<Vec<Request>> {
        let line = match line {
            Ok(line) => line,
            Err(LineError::TooLong { start }) => {
                let keyword = ["position", "go"]
                    .into_iter()
                    .find(|&keyword| start.split_whitespace().any(|it| it == keyword));
                return Ok(vec![Request::Refuse(keyword.or(Some("")), too_long(&start))]);
            }
            Err(cause) => return Err(io::Error::other(cause)),
        };
        log::debug!("< {line}");
        let requests = match self {
            Self::Usi => usi::Command::parse(&line).map(|it| it.and_then(usi_request).into_iter().collect()),
            Self::Ucci { .. } => {
                ucci::Command::parse(&line).map(|it| it.map(|it| self.ucci_requests(it)).unwrap_or_default())
            }
            _ => Command::parse(&line).map(|it| it.map(Request::Do).into_iter().collect()),
        };
        Ok(requests.unwrap_or_else(|cause| vec![Request::refuse(&cause)]))
    }

    fn ucci_requests(&mut self, command: ucci::Command) -> Vec<Request> {
        let Self::Ucci { counts_milliseconds, is_batch } = self else { return Vec::new() };
        let (command, is_draw_offered) = match command {
            ucci::Command::Ucci => (Command::Uci, false),
            ucci::Command::SetOption { name, value } => {
                // UCCI's oldest GUIs say `on` and `off`.
                let value = value.map(|value| match value.as_str() {
                    "on" => "true".into(),
                    "off" => "false".into(),
                    _ => value,
                });
                let switch = match name.to_lowercase().as_str() {
                    UCCI_MILLISECONDS => counts_milliseconds,
                    UCCI_BATCH => is_batch,
                    // 0 leaves the choice to the engine.
                    "hashsize" | "threads" if value.as_deref() == Some("0") => return Vec::new(),
                    idle if UCCI_IDLE_OPTIONS.contains(&idle) => return Vec::new(),
                    "bookfiles" | "egtbpaths" => {
                        let first = value.as_deref().and_then(|paths| paths.split(';').next());
                        return vec![Request::TryPath(name, first.unwrap_or_default().into())];
                    }
                    _ => return vec![Request::Do(Command::SetOption { name, value })],
                };
                match ucci_switch(&name).check(value.as_deref()) {
                    Ok(value) => *switch = value == engine_proto::uci::OptionValue::Check(true),
                    Err(cause) => return vec![Request::refuse(&cause)],
                }
                return Vec::new();
            }
            ucci::Command::BanMoves(moves) => return vec![Request::Ban(moves)],
            ucci::Command::Probe(_) => return vec![Request::Probe],
            ucci::Command::Shared(Command::Quit) if *is_batch => return vec![Request::Finish],
            ucci::Command::Go(go) => (Command::Go(ucci_go(&go, *counts_milliseconds)), go.draw),
            ucci::Command::PonderHit { draw } => (Command::PonderHit, draw),
            ucci::Command::Shared(command) => (command, false),
            _ => return Vec::new(),
        };
        is_draw_offered.then_some(Request::OfferDraw).into_iter().chain([Request::Do(command)]).collect()
    }

    /// The options that belong to the protocol itself.
    pub fn own_options(self) -> Vec<OptionSpec> {
        let is_ucci = matches!(self, Self::Ucci { .. });
        [UCCI_MILLISECONDS, UCCI_BATCH].into_iter().filter(|_| is_ucci).map(ucci_switch).collect()
    }

    /// Notes a search's start, and gives what must be said before it.
    pub fn begin_search(&mut self, position: &Position) -> Option<Reply> {
        let Self::FourPchess { red_to_move } = self else { return None };
        *red_to_move = position.player().index().is_multiple_of(2);
        let outcome = position.outcome().filter(|_| position.legal_moves().is_empty())?;
        Some(four_pchess::game_over(outcome.scores[0]))
    }

    pub fn write(self, reply: Reply, output: &mut dyn Write) -> io::Result<()> {
        match (self, reply) {
            // Stockfish sets the total apart, and scripts count on it.
            (_, reply @ Reply::PerftTotal(_)) => say(output, format_args!("\n{reply}")),
            (Self::FourPchess { red_to_move }, reply) => {
                four_pchess::line(&reply, red_to_move).map_or(Ok(()), |line| say(output, line))
            }
            (Self::Usi, Reply::UciOk) => say(output, usi::Reply::UsiOk),
            (Self::Usi, Reply::Info(mut info)) => {
                if let Some(Score::Mate(moves)) = &mut info.score {
                    *moves = mate_plies(*moves);
                }
                info.wdl = None;
                say(output, Reply::Info(info))
            }
            (Self::Ucci { .. }, Reply::UciOk) => say(output, ucci::Reply::UcciOk),
            (Self::Ucci { .. }, Reply::Option(spec)) => say(output, ucci::Reply::Option(spec)),
            (Self::Ucci { .. }, Reply::InfoString(text)) => say(output, ucci::Reply::Message(text)),
            (Self::Ucci { .. }, Reply::Info(info)) => {
                ucci_infos(info).try_for_each(|info| say(output, ucci::Reply::Info(info)))
            }
            (_, reply) => say(output, reply),
        }
    }

    pub fn write_finding(
        self,
        finding: Finding,
        is_draw_offered: bool,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        match (self, finding) {
            (Self::Usi, Finding::Move { best: None, .. }) => say(output, usi::Reply::Resign),
            (Self::Ucci { .. }, Finding::Move { best: None, .. }) => say(output, ucci::Reply::NoBestMove),
            (Self::Ucci { .. }, Finding::Move { best: Some(best), ponder, would_draw }) => {
                let remark = (is_draw_offered && would_draw).then_some(ucci::Remark::Draw);
                say(output, ucci::Reply::BestMove { best, ponder, remark })
            }
            (_, Finding::Move { best, ponder, .. }) => self.write(Reply::BestMove { best, ponder }, output),
            (_, Finding::Declaration) => say(output, usi::Reply::Win),
            (_, Finding::Checkmate(answer)) => say(output, usi::Reply::Checkmate(answer)),
            (_, Finding::Replies(replies)) => {
                replies.into_iter().try_for_each(|reply| self.write(reply, output))
            }
        }
    }

    pub fn take_leave(self, output: &mut dyn Write) -> io::Result<()> {
        if matches!(self, Self::Ucci { .. }) { say(output, ucci::Reply::Bye) } else { Ok(()) }
    }
}

pub fn say(output: &mut dyn Write, line: impl Display) -> io::Result<()> {
    log::debug!("> {line}");
    writeln!(output, "{line}")
}

pub fn too_long(start: &str) -> String {
    format!("the line that starts {} is longer than {MAX_LINE_BYTES} bytes", quoted(start))
}

/// FEN4 starts with a seat's capital letter and a dash, as no chess FEN does.
pub fn is_fen4(fen: &str) -> bool {
    matches!(fen.as_bytes(), [b'R' | b'B' | b'Y' | b'G', b'-', ..])
}

fn usi_request(command: usi::Command) -> Option<Request> {
    Some(Request::Do(match command {
        usi::Command::Usi => Command::Uci,
        usi::Command::NewGame => Command::NewGame,
        usi::Command::Position { sfen, moves } => Command::Position { fen: sfen, moves },
        usi::Command::GoMate(time) => return Some(Request::Tsume(time)),
        // It may come while the engine ponders.
        usi::Command::GameOver(_) => Command::Stop,
        usi::Command::Shared(command) => command,
        _ => return None,
    }))
}

fn ucci_switch(name: &str) -> OptionSpec {
    OptionSpec::new(name, OptionKind::Check { default: false })
}

fn ucci_go(given: &ucci::Go, counts_milliseconds: bool) -> Go {
    let milliseconds = |time: f64| (time * if counts_milliseconds { 1.0 } else { 1000.0 }) as i64;
    let mut go = Go::default();
    (go.ponder, go.infinite, go.moves_to_go) = (given.ponder, given.infinite, given.own.moves_to_go);
    (go.depth, go.nodes, go.move_time) = (given.depth, given.nodes, given.move_time);
    // A lone clock is the mover's, whatever its letter.
    let mut clock = Clock::new('w');
    (clock.time, clock.increment) = (given.own.time.map(milliseconds), given.own.increment.map(milliseconds));
    go.clocks.extend(clock.time.or(clock.increment).map(|_| clock));
    go
}

/// UCCI has the effort on one line and the result on another, and only the best of them.
fn ucci_infos(info: Info) -> impl Iterator<Item = Info> {
    let (mut effort, mut result) = (Info::default(), Info::default());
    if info.score.is_none() {
        effort.current_move = info.current_move;
    } else if info.multipv.is_none_or(|number| number == 1) {
        (effort.time, effort.nodes) = (info.time, info.nodes);
        (result.depth, result.pv) = (info.depth, info.pv);
        result.score = Some(Score::Centipawns(match info.score {
            Some(Score::Centipawns(lead)) => lead.clamp(1 - UCCI_WON, UCCI_WON - 1),
            Some(Score::Mate(moves @ 1..)) => UCCI_MATE - mate_plies(moves),
            Some(Score::Mate(moves)) => -UCCI_MATE - mate_plies(moves),
            _ => 0,
        }));
    }
    [effort, result].into_iter().filter(|info| *info != Info::default())
}
