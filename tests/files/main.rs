//! Users' files: reading them, analysing them, and making them.

#![allow(clippy::disallowed_methods, reason = "tests make their own files")]

mod analysis;
mod book;
mod encodings;
mod exports;
mod extras;
mod forfeits;
mod limits;
mod made;
mod mutation;
mod national;
mod parsers;
mod pgn;
mod pgn4;
mod positions;
mod reasons;
mod setups;

use std::io::Write;
use std::process::{Command, Stdio};

use anyboard::{Reader, Record};
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_anyboard");

/// How a run of the program ended.
#[derive(Debug)]
struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // The program may refuse before it has read all.
            scope.spawn(move || drop(stdin.write_all(input)));
            child.wait_with_output().unwrap()
        });
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), out, err }
    }

    #[track_caller]
    fn printed(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    fn refused(self, cause: &str) -> String {
        assert!(self.code == Some(2) && self.err.contains(cause), "{:?} {}", self.code, self.err);
        self.out
    }
}

/// Words are split at spaces, so a FEN is given with `_`.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split_whitespace());
    command
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Run::of(&mut command(arguments), input)
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn read(file: impl AsRef<[u8]>) -> Vec<Result<Record, String>> {
    match Reader::new(file.as_ref(), None) {
        Ok(reader) => reader.map(|record| record.map_err(|cause| cause.to_string())).collect(),
        Err(cause) => vec![Err(cause.to_string())],
    }
}

#[track_caller]
fn only(file: impl AsRef<[u8]>) -> Record {
    let [record] = read(file).try_into().unwrap();
    record.unwrap()
}

#[track_caller]
fn assert_broken(file: impl AsRef<[u8]>, cause: &str) {
    let message = read(file).into_iter().find_map(Result::err).expect(cause);
    assert!(message.contains(cause), "{message}");
}

/// The main line in protocol text.
fn main_line(record: &Record) -> String {
    let (mut position, moves) = record.moves();
    let play = |mv| {
        let text = position.move_text(mv).unwrap();
        position.play(mv).unwrap();
        text
    };
    moves.into_iter().map(play).collect::<Vec<_>>().join(" ")
}
