//! A worker for two kinds of job, since a queue may hold a match one day and a training or a study the next.

use std::sync::atomic::AtomicBool;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Worker;
use crate::RunError;

/// A job goes to the first of them that can read it.
pub struct Versatile<A, B>(pub A, pub B);

#[derive(Serialize)]
#[serde(untagged)]
pub enum Output<A, B> {
    First(A),
    Second(B),
}

impl<A: Worker<Job: DeserializeOwned>, B: Worker<Job: DeserializeOwned>> Worker for Versatile<A, B> {
    type Job = Value;
    type Output = Output<A::Output, B::Output>;

    fn brief(&mut self, briefing: &[u8]) -> Result<(), RunError> {
        self.0.brief(briefing).and_then(|()| self.1.brief(briefing))
    }

    fn work(&mut self, job: &Value, stop: &AtomicBool) -> Result<Option<Self::Output>, RunError> {
        match (Deserialize::deserialize(job), Deserialize::deserialize(job)) {
            (Ok(job), _) => Ok(self.0.work(&job, stop)?.map(Output::First)),
            (_, Ok(job)) => Ok(self.1.work(&job, stop)?.map(Output::Second)),
            (Err(cause), _) => Err(RunError::Failed(format!("a job cannot be read: {cause}"))),
        }
    }
}
