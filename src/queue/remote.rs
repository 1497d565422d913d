//! The queue on a server. Jobs and results cross it as JSON, so that its code is compiled once and not for each kind.

use std::sync::atomic::AtomicBool;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Collected, News, Server, Worker, nats};
use crate::RunError;

/// Makes a worker for each thread.
pub type Hire<'a> = &'a (dyn Fn() -> Box<dyn Worker<Job = Value, Output = Value> + 'a> + Sync);

/// Has the server's workers do the jobs, whose numbers must rise. Run again with the same `run`, it takes up the
/// jobs that were out, and the results that came meanwhile.
pub fn run_through<Job: Serialize, Output: DeserializeOwned>(
    server: &Server,
    run: u64,
    briefing: Vec<u8>,
    jobs: impl Iterator<Item = (u64, Job)>,
    stop: &AtomicBool,
    mut collect: impl FnMut(Vec<(u64, Output)>) -> Collected,
    news: News,
) -> Result<(), RunError> {
    let read = |(number, body): (u64, Value)| match Output::deserialize(&body) {
        Ok(output) => Ok((number, output)),
        Err(cause) => {
            Err(RunError::Failed(format!("a worker's result for job {number} cannot be read: {cause}")))
        }
    };
    let mut jobs = jobs.map(|(number, job)| (number, as_json(job)));
    let mut collect = |ready: Vec<_>| collect(ready.into_iter().map(read).collect::<Result<_, _>>()?);
    nats::coordinate(server, run, briefing, &mut jobs, stop, &mut collect, news)
}

/// Waits for a run, and does its jobs on `threads` threads until it is over.
pub fn work_for<W: Worker<Job: DeserializeOwned, Output: Serialize>>(
    server: &Server,
    threads: usize,
    hire: impl Fn() -> W + Sync,
    stop: &AtomicBool,
    news: News,
) -> Result<(), RunError> {
    nats::work(server, threads, &|| Box::new(OnJson(hire())), stop, news)
}

fn as_json(value: impl Serialize) -> Value {
    serde_json::to_value(value).expect("jobs and results are plain data")
}

struct OnJson<W>(W);

impl<W: Worker<Job: DeserializeOwned, Output: Serialize>> Worker for OnJson<W> {
    type Job = Value;
    type Output = Value;

    fn brief(&mut self, briefing: &[u8]) -> Result<(), RunError> {
        self.0.brief(briefing)
    }

    fn work(&mut self, job: &Value, stop: &AtomicBool) -> Result<Option<Value>, RunError> {
        let job = serde::Deserialize::deserialize(job);
        let job = job.map_err(|cause| RunError::Failed(format!("a job cannot be read: {cause}")))?;
        Ok(self.0.work(&job, stop)?.map(as_json))
    }
}
