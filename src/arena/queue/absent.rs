//! What stands for the NATS queue in a build without it.

use std::sync::atomic::AtomicBool;

use super::{Collected, News, RunError, Server, Worker};

pub fn run_through<Job, Output>(
    _: &Server,
    _: u64,
    _: Vec<u8>,
    _: impl Iterator<Item = (u64, Job)>,
    _: &AtomicBool,
    _: impl FnMut(Vec<(u64, Output)>) -> Collected,
    _: News,
) -> Result<(), RunError> {
    Err(absent())
}

pub fn work_for<W: Worker>(
    _: &Server,
    _: usize,
    _: impl Fn() -> W,
    _: &AtomicBool,
    _: News,
) -> Result<(), RunError> {
    Err(absent())
}

fn absent() -> RunError {
    RunError::Refused("this build lacks the Cargo feature `nats`".into())
}
