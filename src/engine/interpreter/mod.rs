//! The GUI's side of every protocol, for a referee that speaks only UCI. It does no input or output.

mod usi_ucci;
mod xboard;

use std::time::Duration;

use anyboard_core::game::{Move, Seat};
use anyboard_library::api::Position;
use engine_proto::uci::{Clock, Command, Go, OptionKind, OptionSpec, Reply};

use self::usi_ucci::{Ucci, Usi};
use self::xboard::XBoard;
use super::Protocol;
use super::options::{self, VARIANT};
use super::protocol::option_key;

/// What stands for a move in [`Reply::BestMove`] when the engine resigns, or declares that it has won.
pub const RESIGNATION: &str = "resign";
pub const DECLARATION: &str = "win";

/// What follows from one command or one line.
#[derive(Debug, Default)]
pub struct Exchange {
    /// To be written to the engine.
    pub lines: Vec<String>,
    /// As a UCI engine would have sent them. A claim of a result is an `info string claim RESULT {TEXT}`.
    pub replies: Vec<Reply>,
    /// After this long, [`Interpreter::ring`] is due. It replaces any earlier alarm.
    pub alarm: Option<Duration>,
}

impl Exchange {
    fn write(&mut self, line: impl std::fmt::Display) {
        self.lines.push(line.to_string());
    }
}

/// Stands between a referee and one engine. Moves and positions are in UCI's text on the referee's side.
pub struct Interpreter {
    /// Missing for UCI, which needs no translation.
    language: Option<Box<dyn Language>>,
    table: Table,
}

trait Language: Send {
    /// Any command but `position`, which has been put on the table.
    fn tell(&mut self, command: &Command, table: &mut Table, exchange: &mut Exchange);

    fn hear(&mut self, line: &str, table: &mut Table, exchange: &mut Exchange);

    /// The time of its last alarm has come.
    fn ring(&mut self, _table: &mut Table, _exchange: &mut Exchange) {}

    fn plays_only_one_game(&self) -> bool {
        false
    }
}

/// What the referee has set before the engine, and what the engine has said of itself.
struct Table {
    protocol: Protocol,
    start: Position,
    /// The position before `moves`, unless it is the start.
    root: Option<Position>,
    /// In the protocol's text.
    moves: Vec<String>,
    position: Position,
    /// The engine's own names for its options.
    options: Vec<String>,
}

impl Interpreter {
    /// `start` is the start of the game that will be played.
    pub fn new(protocol: Protocol, start: &Position) -> Self {
        let language: Option<Box<dyn Language>> = match protocol {
            Protocol::Uci => None,
            Protocol::Usi => Some(Box::new(Usi)),
            Protocol::Ucci => Some(Box::new(Ucci::default())),
            Protocol::XBoard => Some(Box::new(XBoard::default())),
        };
        let (start, position) = (start.clone(), start.clone());
        Self {
            language,
            table: Table { protocol, start, root: None, moves: Vec::new(), position, options: Vec::new() },
        }
    }

    pub fn tell(&mut self, command: &Command) -> Exchange {
        let mut exchange = Exchange::default();
        match (&mut self.language, command) {
            (None, _) => exchange.write(command),
            (Some(_), Command::Position { fen, moves }) => {
                exchange
                    .replies
                    .extend(self.table.set_up(fen.as_deref(), moves).err().map(super::report::error));
            }
            (Some(language), _) => language.tell(command, &mut self.table, &mut exchange),
        }
        exchange
    }

    /// A line that means nothing, such as a banner, has no effect.
    pub fn hear(&mut self, line: &str) -> Exchange {
        let mut exchange = Exchange::default();
        match &mut self.language {
            None => exchange.replies.extend(line.parse()),
            Some(language) => language.hear(line, &mut self.table, &mut exchange),
        }
        exchange
    }

    /// Whether the engine has asked for a new process in each game.
    pub fn plays_only_one_game(&self) -> bool {
        self.language.as_ref().is_some_and(|language| language.plays_only_one_game())
    }

    /// Some engines never say that they are ready, and then the time must.
    pub fn ring(&mut self) -> Exchange {
        let mut exchange = Exchange::default();
        self.language.iter_mut().for_each(|language| language.ring(&mut self.table, &mut exchange));
        exchange
    }
}

impl Table {
    fn set_up(&mut self, fen: Option<&str>, moves: &[String]) -> Result<(), anyboard_core::error::Error> {
        let root = fen.map(|fen| self.start.with_fen(fen)).transpose()?;
        self.root = root.filter(|root| root.fen() != self.start.description().start);
        self.position = self.root.as_ref().unwrap_or(&self.start).clone();
        self.moves.clear();
        for text in moves {
            let mv = self.position.read_move(text)?;
            self.moves.push(self.protocol.write_move(&self.position, mv));
            self.position.play(mv)?;
        }
        Ok(())
    }

    fn clock<'a>(&self, go: &'a Go, seat: Seat) -> Option<&'a Clock> {
        go.clock(self.start.description().seat(seat).letter)
    }

    /// The milliseconds for this move, if they are fixed. In a protocol without byoyomi, that stands in for a
    /// clock which has less left.
    fn fixed_time(&self, go: &Go) -> Option<u64> {
        let left = self.clock(go, self.position.player()).and_then(|clock| clock.time);
        let period = go.byoyomi.filter(|&period| left.is_none_or(|left| left <= period as i64));
        go.move_time.filter(|_| left.is_none()).or(period)
    }

    /// The legal start of a line that the engine has written.
    fn read_line<'a>(&self, texts: impl IntoIterator<Item = &'a String>) -> Vec<String> {
        let mut position = self.position.clone();
        let read_and_play = |text: &String| -> Option<Move> {
            self.protocol.read_move(&position, text).and_then(|mv| position.play(mv).map(|()| mv)).ok()
        };
        let line: Vec<_> = texts.into_iter().map_while(read_and_play).collect();
        self.position.line_text(&line)
    }

    fn best_move(&self, best: &String, ponder: Option<&String>) -> Reply {
        let mut line = self.read_line([best].into_iter().chain(ponder)).into_iter();
        // An illegal move is marked, since its text might be a legal one in UCI.
        let best = line.next().unwrap_or_else(|| format!("{}:{best}", self.protocol));
        Reply::BestMove { best: Some(best), ponder: line.next() }
    }

    /// Notes an option of the engine's, and offers it under its name in UCI if it has one.
    fn offer(&mut self, mut spec: OptionSpec) -> Reply {
        self.options.push(spec.name.clone());
        if let Ok((_, ours)) = options::find(&spec.name) {
            spec.name = ours.name;
        }
        Reply::Option(spec)
    }

    /// The engine's name for an option, if it has offered it.
    fn option(&self, name: &str) -> Option<&String> {
        let exact = self.options.iter().find(|known| known.eq_ignore_ascii_case(name));
        exact.or_else(|| self.options.iter().find(|known| option_key(known) == option_key(name)))
    }

    /// Ends the greeting. An engine that names no games plays its protocol's own.
    fn end_greeting(&self, exchange: &mut Exchange) {
        if self.option(VARIANT).is_none() {
            exchange.replies.push(Reply::Option(games_option(vec![self.protocol.usual_game().into()])));
        }
        exchange.replies.push(Reply::UciOk);
    }
}

fn games_option(choices: Vec<String>) -> OptionSpec {
    OptionSpec::new(
        VARIANT,
        OptionKind::Combo { default: choices.first().cloned().unwrap_or_default(), choices },
    )
}

fn no_move(word: &str) -> Reply {
    Reply::BestMove { best: Some(word.into()), ponder: None }
}

#[cfg(test)]
mod tests;
