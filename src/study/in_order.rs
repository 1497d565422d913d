//! Jobs on many threads whose results are taken in the order of the jobs, so that the threads change nothing.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyboard_library::api::Analyser;
use anyboard_queue::{Collected, RunError, Worker, run_here};

/// Enough for searches of a million nodes, and quickly cleared.
const MEGABYTES: usize = 4;

pub type Work<'a, Job, Output> =
    &'a (dyn Fn(&Job, &mut Analyser, &AtomicBool) -> Result<Output, RunError> + Sync);

struct Searching<'a, Job, Output>(Work<'a, Job, Output>, Option<Analyser>);

impl<Job: Send, Output: Send> Worker for Searching<'_, Job, Output> {
    type Job = Job;
    type Output = Output;

    fn work(&mut self, job: &Job, stop: &AtomicBool) -> Result<Option<Output>, RunError> {
        let analyser = match &mut self.1 {
            Some(analyser) => analyser,
            None => self.1.insert(Analyser::new(1, MEGABYTES)?),
        };
        self.0(job, analyser, stop).map(|output| (!stop.load(Relaxed)).then_some(output))
    }
}

/// As [`run`], for work that needs nothing but an analyser.
pub fn search<Job: Send, Output: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    work: Work<Job, Output>,
    stop: &AtomicBool,
    take: impl FnMut(Output) -> Collected,
) -> Result<(), RunError> {
    run(jobs, threads, || Searching(work, None), stop, take)
}

/// After a stop, `take` also gets what was finished behind a job that wasn't.
pub fn run<W: Worker>(
    jobs: impl Iterator<Item = W::Job> + Send,
    threads: usize,
    hire: impl Fn() -> W + Sync,
    stop: &AtomicBool,
    mut take: impl FnMut(W::Output) -> Collected,
) -> Result<(), RunError> {
    let (mut waiting, mut next, mut flow) = (BTreeMap::new(), 0, ControlFlow::Continue(()));
    run_here((0..).zip(jobs), threads, hire, stop, |ready| {
        waiting.extend(ready);
        while flow.is_continue()
            && let Some(output) = waiting.remove(&next)
        {
            (next, flow) = (next + 1, take(output)?);
        }
        Ok(flow)
    })?;
    for output in waiting.into_values() {
        flow = if flow.is_continue() { take(output)? } else { flow };
    }
    Ok(())
}
