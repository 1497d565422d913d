//! The queue within one process.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::{Collected, RunError, Worker};

/// The results that may wait for the collector before the threads do.
const BACKLOG: usize = 32;

/// Does the jobs on `threads` threads, each with a worker of its own. A job is drawn only when a thread is free.
pub fn run_here<W: Worker>(
    jobs: impl Iterator<Item = (u64, W::Job)> + Send,
    threads: usize,
    hire: impl Fn() -> W + Sync,
    stop: &AtomicBool,
    collect: impl FnMut(Vec<(u64, W::Output)>) -> Collected,
) -> Result<(), RunError> {
    let jobs = Mutex::new(jobs);
    let halt = AtomicBool::new(false);
    let draw = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let (results, received) = mpsc::sync_channel(threads + BACKLOG);
    thread::scope(|scope| {
        let started = (0..threads).try_for_each(|_| {
            let (results, halt, hire) = (results.clone(), &halt, &hire);
            let work = move || {
                let mut worker = hire();
                while !halt.load(Relaxed)
                    && let Some((number, job)) = draw()
                    && let Some(result) = worker.work(&job, halt).transpose()
                {
                    let has_failed = result.is_err();
                    if results.send((number, result)).is_err() || has_failed {
                        break;
                    }
                }
            };
            thread::Builder::new().spawn_scoped(scope, work).map(drop)
        });
        drop(results);
        let outcome = started
            .map_err(|cause| RunError::Failed(format!("cannot start {threads} threads: {cause}")))
            .and_then(|()| gather(&received, stop, &halt, collect));
        halt.store(true, Relaxed);
        drop(received);
        outcome
    })
}

/// After a stop this goes on until the threads have left, so that no finished job is lost.
fn gather<T>(
    results: &Receiver<(u64, Result<T, RunError>)>,
    stop: &AtomicBool,
    halt: &AtomicBool,
    mut collect: impl FnMut(Vec<(u64, T)>) -> Collected,
) -> Result<(), RunError> {
    loop {
        halt.fetch_or(stop.load(Relaxed), Relaxed);
        match results.recv_timeout(Duration::from_millis(20)) {
            Ok(first) => {
                let (mut ready, mut failure) = (Vec::new(), None);
                for (number, result) in std::iter::once(first).chain(results.try_iter()) {
                    match result {
                        Ok(output) => ready.push((number, output)),
                        Err(run_error) => failure = failure.or(Some(run_error)),
                    }
                }
                if !ready.is_empty() && collect(ready)?.is_break() {
                    return Ok(());
                }
                failure.map_or(Ok(()), Err)?;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
