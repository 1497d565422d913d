//! An engine's process: lines in and out, never waited for past a deadline.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod pipes;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyboard_core::error::quoted;
use engine_proto::MAX_LINE_BYTES;

use self::pipes::Pipes;

/// The most that an engine may write in answer to one request.
const MAX_ANSWER_BYTES: usize = 32 << 20;
/// How often a wait looks at the stop flag.
const GLANCE: Duration = Duration::from_millis(50);

/// Why an engine gave no answer.
#[derive(Debug)]
pub enum Fault {
    /// The process ended: how, and its last words.
    Exited(String),
    Late,
    Flood,
    NotText,
    /// The engine cannot do what it was set up for.
    Unfit(String),
    /// The match is stopping, through no fault of the engine.
    Stopped,
}

impl Fault {
    /// What the engine did, to follow its name.
    pub fn offence(&self) -> String {
        match self {
            Self::Exited(how) => format!("disconnects ({how})"),
            Self::Late => "stalls".into(),
            Self::Flood => "floods its output".into(),
            Self::NotText => "writes bytes that are not UTF-8".into(),
            Self::Unfit(cause) => cause.clone(),
            Self::Stopped => "is stopped".into(),
        }
    }
}

/// Gets each line that passes, after `<-` if it goes to the engine and `->` if it comes from it.
pub type Tap<'a> = Box<dyn Fn(&str, &str) + 'a>;

/// What is on its way to or from a process.
#[derive(Default)]
struct Traffic {
    to_send: Vec<u8>,
    received: Vec<u8>,
    /// The end of what it wrote to its standard error.
    last_words: Vec<u8>,
    /// The bytes that it wrote to either stream since the last request.
    volume: usize,
}

pub struct Process<'a> {
    pipes: Pipes,
    traffic: Traffic,
    /// How much of `traffic.received` has been given out as lines.
    taken: usize,
    deadline: Instant,
    tap: Option<Tap<'a>>,
    /// Off while an engine introduces itself, since authors' names come in all encodings.
    pub demands_utf8: bool,
}

impl<'a> Process<'a> {
    pub fn start(command: Command, tap: Option<Tap<'a>>) -> io::Result<Self> {
        let pipes = Pipes::open(command)?;
        Ok(Self {
            pipes,
            traffic: Traffic::default(),
            taken: 0,
            deadline: Instant::now(),
            tap,
            demands_utf8: false,
        })
    }

    /// Queues a line, which leaves when an answer is awaited.
    pub fn send(&mut self, line: impl Display) {
        if let Some(tap) = &self.tap {
            tap("<-", &line.to_string());
        }
        let _ = writeln!(self.traffic.to_send, "{line}");
    }

    /// Starts the wait for an answer.
    pub fn allow(&mut self, time: Duration) {
        self.deadline = Instant::now() + time;
        self.traffic.volume = 0;
    }

    /// Reads lines until `read` makes something of one.
    pub fn until<T>(
        &mut self,
        stop: &AtomicBool,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        loop {
            while let Some(length) = memchr::memchr(b'\n', &self.traffic.received[self.taken..]) {
                let bytes = &self.traffic.received[self.taken..][..length];
                self.taken += length + 1;
                let line = String::from_utf8_lossy(bytes);
                if let Some(tap) = &self.tap {
                    tap("->", line.trim_end());
                }
                if self.demands_utf8 && matches!(line, std::borrow::Cow::Owned(_)) {
                    return Err(Fault::NotText);
                }
                if let Some(found) = read(line.trim_start_matches('\u{feff}').trim()) {
                    return Ok(found);
                }
            }
            self.traffic.received.drain(..std::mem::take(&mut self.taken));
            self.wait(stop)?;
        }
    }

    /// Gives up with `None` at a time that comes before the answer is late.
    pub fn until_alarm<T>(
        &mut self,
        alarm: Option<Instant>,
        stop: &AtomicBool,
        read: impl FnMut(&str) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let (deadline, alarm) = (self.deadline, alarm.filter(|&alarm| alarm < self.deadline));
        self.deadline = alarm.unwrap_or(deadline);
        let found = self.until(stop, read);
        self.deadline = deadline;
        match found {
            Err(Fault::Late) if alarm.is_some() => Ok(None),
            found => found.map(Some),
        }
    }

    fn wait(&mut self, stop: &AtomicBool) -> Result<(), Fault> {
        if self.traffic.received.len() > MAX_LINE_BYTES || self.traffic.volume > MAX_ANSWER_BYTES {
            return Err(Fault::Flood);
        }
        if stop.load(Relaxed) {
            return Err(Fault::Stopped);
        }
        let left = self.deadline.checked_duration_since(Instant::now()).ok_or(Fault::Late)?;
        if self.pipes.exchange(&mut self.traffic, left.min(GLANCE)) {
            return Ok(());
        }
        // A scheduler signals all of a job's processes, and ours may be the last to hear.
        std::thread::sleep(GLANCE * 2);
        Err(if stop.load(Relaxed) { Fault::Stopped } else { Fault::Exited(self.epitaph()) })
    }

    fn epitaph(&mut self) -> String {
        let end = self.pipes.exit_status().map_or("closed its output".into(), |status| status.to_string());
        let words = String::from_utf8_lossy(&self.traffic.last_words);
        match words.lines().map(str::trim).rfind(|line| !line.is_empty() && !line.starts_with("note:")) {
            Some(line) => format!("{end}, after {}", quoted(line)),
            None => end,
        }
    }

    /// Gives the engine a moment to act on its last command and leave. Dropping it ends it at once.
    pub fn let_go(mut self) {
        let end = Instant::now() + Duration::from_secs(1);
        while Instant::now() < end && self.pipes.exchange(&mut self.traffic, GLANCE) {
            self.traffic.received.clear();
        }
    }
}
