//! The line to an engine. Our end speaks UCI, whatever is spoken at the other.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyboard_engine::{Exchange, Interpreter, Protocol};
use anyboard_library::api::Position;
use anyboard_library::record::with_ranks_moved;
use engine_proto::uci::{Command, Reply};

use super::Launch;
use crate::process::{Fault, Process};

pub struct Wire<'a> {
    pub process: Process<'a>,
    /// Missing for UCI, most of whose lines need not even be parsed.
    interpreter: Option<Interpreter>,
    /// From the interpreter, and not yet read.
    replies: VecDeque<Reply>,
    /// When the interpreter wants to be told of the time.
    alarm: Option<Instant>,
    counts_ranks_from_0: bool,
}

impl<'a> Wire<'a> {
    pub fn new(process: Process<'a>, launch: &Launch, start: &Position) -> Self {
        let Launch { protocol, counts_ranks_from_0, .. } = *launch;
        let interpreter = (protocol != Protocol::Uci).then(|| Interpreter::new(protocol, start));
        Self { process, interpreter, replies: VecDeque::new(), alarm: None, counts_ranks_from_0 }
    }

    pub fn send(&mut self, command: &Command) {
        match self.interpreter.as_mut().map(|interpreter| interpreter.tell(command)) {
            Some(exchange) => self.pass_on(exchange),
            None => self.process.send(command),
        }
    }

    pub fn send_position(&mut self, line: &str) {
        if self.interpreter.is_some() {
            line.parse().iter().for_each(|command| self.send(command));
        } else if let Some((root, moves)) = line.split_once(" moves ").filter(|_| self.counts_ranks_from_0) {
            self.process.send(format_args!("{root} moves {}", with_ranks_moved(moves, -1)));
        } else {
            self.process.send(line);
        }
    }

    /// Reads lines until `read` makes something of one.
    pub fn until<T>(
        &mut self,
        stop: &AtomicBool,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        loop {
            while let Some(reply) = self.replies.pop_front() {
                if let Some(found) = read(&reply.to_string()) {
                    return Ok(found);
                }
            }
            let Some(interpreter) = &mut self.interpreter else { return self.process.until(stop, read) };
            let heard = self.process.until_alarm(self.alarm, stop, |line| Some(interpreter.hear(line)))?;
            let exchange = heard.unwrap_or_else(|| {
                self.alarm = None;
                interpreter.ring()
            });
            self.pass_on(exchange);
        }
    }

    pub fn plays_only_one_game(&self) -> bool {
        self.interpreter.as_ref().is_some_and(Interpreter::plays_only_one_game)
    }

    /// Our text for a move of the engine's.
    pub fn our_text(&self, text: String) -> String {
        if self.counts_ranks_from_0 { with_ranks_moved(&text, 1) } else { text }
    }

    fn pass_on(&mut self, Exchange { lines, replies, alarm }: Exchange) {
        self.alarm = alarm.map(|wait| Instant::now() + wait).or(self.alarm);
        for line in lines {
            self.process.send(line);
        }
        self.replies.extend(replies);
    }
}
