//! `anyboard match`, with real engine processes.

mod dialects;
mod figures;
mod flags;
mod games;
#[cfg(feature = "nats")]
mod nats;
mod outputs;
mod resuming;
mod safety;
mod studies;
mod training;
mod tuning;
mod unruly;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::gui::PROGRAM;

/// Two quick engines, whose games are the same on every run.
const DUEL: &str = "-engine cmd=./anyboard name=a nodes=40 -engine cmd=./anyboard name=b nodes=20 -each option.Hash=1 \
                    -openings format=random -srand 7 -maxmoves 40";

/// A folder to run matches in, which has the program as `./anyboard`.
struct Site(TempDir);

/// A program that is ended when the test is.
struct Running(Child);

struct Ended {
    code: Option<i32>,
    out: String,
    errors: String,
}

impl Site {
    fn new() -> Self {
        let site = Self(TempDir::new().unwrap());
        std::os::unix::fs::symlink(PROGRAM, site.path("anyboard")).unwrap();
        site
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, flags: &str) -> Command {
        self.program("match", flags)
    }

    fn program(&self, name: &str, flags: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.arg(name).args(shell_words::split(flags).unwrap()).current_dir(self.0.path());
        command
    }

    fn run(&self, flags: &str) -> Ended {
        Ended::of(&mut self.command(flags))
    }

    /// What a match that must succeed prints.
    fn play(&self, flags: &str) -> String {
        let Ended { code, out, errors } = self.run(flags);
        assert_eq!(code, Some(0), "{flags}: {errors}");
        out
    }

    /// Its standard error goes to the file `log`.
    fn start(&self, flags: &str, log: &str) -> Running {
        let errors = File::create(self.path(log)).unwrap();
        Running(self.command(flags).stdout(Stdio::piped()).stderr(errors).spawn().unwrap())
    }

    /// The games of a journal by their numbers, less their times.
    fn journal(&self, name: &str) -> Vec<Value> {
        let mut games: Vec<_> = objects(&self.read(name)).split_off(1).into_iter().map(timeless).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }

    /// The numbers of a PGN's games, in order of size.
    fn numbers(&self, name: &str) -> Vec<u64> {
        let mut numbers: Vec<_> =
            tags(&self.read(name), "GameNumber").iter().map(|it| it.parse().unwrap()).collect();
        numbers.sort_unstable();
        numbers
    }

    fn default_journals(&self) -> usize {
        let names = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().file_name());
        names.filter(|name| name.to_string_lossy().starts_with("match-")).count()
    }
}

impl Ended {
    fn of(command: &mut Command) -> Self {
        Self::from(command.output().unwrap())
    }

    fn from(output: std::process::Output) -> Self {
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), out, errors }
    }

    #[track_caller]
    fn assert_fails(&self, code: i32, cause: &str) {
        assert!(
            self.code == Some(code) && self.errors.contains(cause),
            "{:?}, not {cause}: {}",
            self.code,
            self.errors
        );
    }
}

impl Running {
    /// Returns once it has announced this many more games.
    fn await_games(&mut self, count: usize) {
        let lines = BufReader::with_capacity(1, self.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        assert_eq!(lines.filter(|line| line.starts_with("Finished game")).take(count).count(), count);
    }

    fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.0), signal).unwrap();
    }

    /// Its exit code and the rest of its output.
    fn finish(mut self) -> (Option<i32>, String) {
        let mut stdout = self.0.stdout.take().unwrap();
        let reader = std::thread::spawn(move || {
            let mut out = String::new();
            stdout.read_to_string(&mut out).map(|_| out)
        });
        wait_until("the match ends", || self.0.try_wait().unwrap().is_some());
        (self.0.wait().unwrap().code(), reader.join().unwrap().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The limit only turns a hang into a failure.
#[track_caller]
fn wait_until(event: &str, mut has_happened: impl FnMut() -> bool) {
    let begun = Instant::now();
    while !has_happened() {
        assert!(begun.elapsed() < Duration::from_secs(120), "waited in vain until {event}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn timeless(mut game: Value) -> Value {
    (game["ms"], game["started"]) = (Value::Null, Value::Null);
    for ply in game["moves"].as_array_mut().unwrap() {
        ply["ms"] = Value::Null;
    }
    game
}

fn tags(pgn: &str, name: &str) -> Vec<String> {
    let start = format!("[{name} \"");
    pgn.lines().filter_map(|line| Some(line.strip_prefix(&start)?.strip_suffix("\"]")?.into())).collect()
}

/// The table that a match's output ends with.
fn table(out: &str) -> &str {
    &out[out.rfind("Rank Name").unwrap()..]
}

/// The path of an outside program. Without it a test is left out, unless all are demanded.
fn installed(name: &str) -> Option<String> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path).chain(["/usr/games", "/usr/sbin"].map(PathBuf::from));
    let found = folders.map(|folder| folder.join(name)).find(|path| path.is_file());
    if found.is_none() {
        assert!(std::env::var_os("ANYBOARD_FULL_TESTS").is_none(), "{name} is not installed");
        #[expect(clippy::explicit_write, reason = "the test runner would swallow `eprintln!`")]
        writeln!(std::io::stderr(), "left out a test, since {name} is not installed").unwrap();
    }
    found.map(|path| path.display().to_string())
}
