//! The engine behind a GUI: protocol lines in, searches out. docs/reference/protocol.md is the specification.
//!
//! One thread reads lines and one searches. Both send to the session, which alone writes.

mod answers;
mod choices;
mod describe;
mod dialect;
mod editing;
mod embedded;
mod equipment;
mod interpreter;
mod job;
mod level;
mod options;
mod outcomes;
mod policy;
mod protocol;
mod questions;
mod report;
mod request;
mod session;
mod spelling;
mod xboard;

use std::io::{self, BufRead, Write};
use std::sync::{Arc, mpsc};

use engine_proto::{LineError, LineReader};

pub use self::embedded::{Engine, Threadless};
use self::equipment::Equipment;
pub use self::interpreter::{DECLARATION, Exchange, Interpreter, RESIGNATION};
use self::job::{News, Runner};
pub use self::level::{FULL as FULL_SKILL, Level};
pub use self::policy::Policy;
pub use self::protocol::Protocol;
pub use self::questions::status_reply;
pub use self::request::Request;
use self::session::Session;

const NAME: &str = concat!("anyboard ", env!("CARGO_PKG_VERSION"));
const AUTHOR: &str = "the anyboard developers";

/// How many lines the reader may run ahead of the session.
const BACKLOG: usize = 256;

enum Message {
    /// With the time of its arrival, from which a clock runs.
    Line(Result<String, LineError>, Instant),
    EndOfInput,
    /// Nobody listens any more.
    HangUp,
    News(News),
}

/// Serves until `quit`, or until the input has ended and all that it asked for is done.
pub fn serve(input: impl BufRead + Send + 'static, output: impl Write) -> io::Result<()> {
    let (sender, messages) = mpsc::sync_channel(BACKLOG);
    let equipment = Equipment::new(Runner::Thread(sender.clone()), Policy::TRUSTING, Arc::default())
        .map_err(io::Error::other)?;
    // Never joined: nothing can wake a thread that waits for input.
    std::thread::Builder::new().spawn(move || {
        let lines = LineReader::new(input).map(|line| Message::Line(line, Instant::now()));
        lines.chain([Message::EndOfInput]).try_for_each(|message| sender.send(message).ok())
    })?;
    run(Session::new(output, equipment), &messages)
}

fn run(mut session: Session, messages: &mpsc::Receiver<Message>) -> io::Result<()> {
    for message in messages {
        match session.greeting(&message) {
            Some(Protocol::XBoard) => {
                return xboard::serve(&mut session.output, &mut session.equipment, messages);
            }
            Some(protocol) => session.speak(protocol)?,
            None => {}
        }
        session.receive(message)?;
        if session.is_over() {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
use anyboard as _;
use web_time::Instant;
