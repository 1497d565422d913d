//! What stands for the NATS queue in a build without it.

use std::sync::atomic::AtomicBool;

use serde_json::Value;

use super::remote::Hire;
use super::{Collected, News, RunError, Server};

pub fn coordinate(
    _: &Server,
    _: u64,
    _: Vec<u8>,
    _: &mut dyn Iterator<Item = (u64, Value)>,
    _: &AtomicBool,
    _: &mut dyn FnMut(Vec<(u64, Value)>) -> Collected,
    _: News,
) -> Result<(), RunError> {
    Err(refusal())
}

pub fn work(_: &Server, _: usize, _: Hire, _: &AtomicBool, _: News) -> Result<(), RunError> {
    Err(refusal())
}

fn refusal() -> RunError {
    RunError::Refused("this build lacks the Cargo feature `nats`".into())
}
