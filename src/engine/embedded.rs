//! A session inside another part of the program: lines in, lines out.

use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};

use anyboard_library::api::Position;
use anyboard_library::catalogue::Catalogue;
use engine_proto::LineReader;
use web_time::Instant;

use super::job::{Runner, Work};
use super::{BACKLOG, Equipment, Message, Policy, Session};

/// A session on a thread of its own. Dropping it ends the session, and any search.
pub struct Engine {
    sender: SyncSender<Message>,
}

impl Engine {
    /// `listen` gets each reply, on the session's thread, and may block. The session ends when it returns false,
    /// and it is dropped when the session ends.
    pub fn start(
        policy: Policy,
        catalogue: Arc<Catalogue>,
        listen: impl FnMut(String) -> bool + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, messages) = mpsc::sync_channel(BACKLOG);
        let output = Lines { line: Vec::new(), listen };
        let equipment =
            Equipment::new(Runner::Thread(sender.clone()), policy, catalogue).map_err(io::Error::other)?;
        std::thread::Builder::new().spawn(move || {
            if let Err(cause) = super::run(Session::new(output, equipment), &messages) {
                log::debug!("a session has ended: {cause}");
            }
        })?;
        Ok(Self { sender })
    }

    /// Hands over one or more lines, and never blocks. False if the session has ended or is too far behind.
    #[must_use]
    pub fn send(&self, lines: &str) -> bool {
        LineReader::new(lines.as_bytes())
            .all(|line| self.sender.try_send(Message::Line(line, Instant::now())).is_ok())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Err(mpsc::TrySendError::Full(message)) = self.sender.try_send(Message::HangUp) {
            // The session may be waiting for this very thread to take a reply.
            let sender = self.sender.clone();
            drop(std::thread::Builder::new().spawn(move || drop(sender.send(message))));
        }
    }
}

/// A session in UCI for where there are no threads. A search runs within the call that asks for it, so only its
/// limits can end it.
pub struct Threadless {
    session: RefCell<Session<'static>>,
    jobs: Receiver<Work>,
}

impl Threadless {
    pub fn new(
        policy: Policy,
        catalogue: Arc<Catalogue>,
        listen: impl FnMut(String) -> bool + 'static,
    ) -> io::Result<Self> {
        let (queue, jobs) = mpsc::channel();
        let equipment = Equipment::new(Runner::Queue(queue), policy, catalogue).map_err(io::Error::other)?;
        Ok(Self { session: Session::new(Lines { line: Vec::new(), listen }, equipment).into(), jobs })
    }

    /// The start of the game that the options choose.
    pub fn start(&self) -> Position {
        self.session.borrow().equipment.start.clone()
    }

    /// Does all that one or more lines ask for.
    pub fn send(&self, lines: &str) -> io::Result<()> {
        let outcome = RefCell::new(Ok(()));
        let receive = |message| {
            let mut outcome = outcome.borrow_mut();
            if outcome.is_ok() {
                *outcome = self.session.borrow_mut().receive(message);
            }
        };
        for line in LineReader::new(lines.as_bytes()) {
            receive(Message::Line(line, Instant::now()));
            self.jobs.try_iter().for_each(|work| work(&|news| receive(Message::News(news))));
        }
        outcome.into_inner()
    }
}

/// Cuts what is written into lines for a listener.
struct Lines<F> {
    line: Vec<u8>,
    listen: F,
}

impl<F: FnMut(String) -> bool> Write for Lines<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(part);
            if let Some(line) = self.line.strip_suffix(b"\n") {
                let line = String::from_utf8_lossy(line).into_owned();
                self.line.clear();
                if !(self.listen)(line) {
                    return Err(io::ErrorKind::BrokenPipe.into());
                }
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
