//! Takes jobs from the server, and sends back their results.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use async_nats::jetstream::consumer::PullConsumer;
use async_nats::jetstream::{AckKind, Message};
use futures_util::StreamExt;
use serde_json::Value;
use tokio::runtime::Handle;

use super::{COORDINATOR, Label, Link, Outage, POLL, Parcel, VERSION, WORKERS};
use crate::remote::Hire;
use crate::{News, RunError, Server, Worker};

pub fn work(
    server: &Server,
    threads: usize,
    hire: Hire,
    stop: &AtomicBool,
    news: News,
) -> Result<(), RunError> {
    let (runtime, link) = Link::open(server, news)?;
    loop {
        news(&format!("Waiting for jobs in the queue {} at {}", server.queue, link.address));
        let Some((label, jobs, briefing)) = runtime.block_on(await_run(&link, stop))? else { return Ok(()) };
        let shift = Shift { link: &link, runtime: runtime.handle(), jobs, halt: AtomicBool::new(false) };
        thread::scope(|scope| {
            let start = |_| {
                thread::Builder::new()
                    .spawn_scoped(scope, || shift.work(&mut *hire(), &briefing).inspect_err(|_| shift.end()))
            };
            let threads: Result<Vec<_>, _> = (0..threads).map(start).collect();
            let watched = runtime.block_on(async {
                let watched = if threads.is_ok() { shift.watch(label, stop).await } else { Ok(()) };
                shift.end();
                // The threads' last messages need this one to drive the connection.
                while threads.iter().flatten().any(|thread| !thread.is_finished()) {
                    tokio::time::sleep(Duration::from_millis(10)).await;
                }
                let _ = tokio::time::timeout(POLL, link.context.client().flush()).await;
                watched
            });
            let threads =
                threads.map_err(|cause| RunError::Failed(format!("cannot start a thread: {cause}")))?;
            threads
                .into_iter()
                .try_for_each(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .and(watched)
        })?;
        if !server.stays || stop.load(Relaxed) {
            return Ok(());
        }
    }
}

/// Gives `None` if `stop` was raised.
async fn await_run(
    link: &Link<'_>,
    stop: &AtomicBool,
) -> Result<Option<(Label, PullConsumer, Vec<u8>)>, RunError> {
    let mut outage = Outage::default();
    while !stop.load(Relaxed) {
        match outage.note(link, link.look().await).await?.flatten() {
            Some((stream, Some(label))) if label.version == VERSION => {
                if let Ok(jobs) = stream.get_consumer(WORKERS).await
                    && let Some(briefing) = fetch_briefing(link, label).await
                {
                    return Ok(Some((label, jobs, briefing)));
                }
            }
            Some(_) => return Err(link.failed("the queue is that of another version of this program")),
            None => {}
        }
        tokio::time::sleep(POLL / 3).await;
    }
    Ok(None)
}

/// Gives `None` if the run's coordinator is away.
async fn fetch_briefing(link: &Link<'_>, label: Label) -> Option<Vec<u8>> {
    let mut briefing = Vec::new();
    while briefing.len() < label.briefing {
        let question = serde_json::to_vec(&(label.run, briefing.len())).ok()?;
        let part =
            link.context.client().request(link.subject(COORDINATOR), question.into()).await.ok()?.payload;
        briefing.extend_from_slice(Some(&part).filter(|part| !part.is_empty())?);
    }
    Some(briefing)
}

/// The work on one run.
struct Shift<'a> {
    link: &'a Link<'a>,
    runtime: &'a Handle,
    jobs: PullConsumer,
    halt: AtomicBool,
}

impl Shift<'_> {
    fn end(&self) {
        self.halt.store(true, Relaxed);
    }

    /// Returns when the work is to end.
    async fn watch(&self, label: Label, stop: &AtomicBool) -> Result<(), RunError> {
        let server_id = || self.link.context.client().server_info().server_id;
        let (mut outage, mut keeper) = (Outage::default(), server_id());
        while !stop.load(Relaxed) && !self.halt.load(Relaxed) {
            let look = match self.link.look().await {
                // The run did not end: a new server lacks it, until the coordinator sends it again.
                Ok(None) if server_id() != keeper => Err("it has lost the queue".into()),
                look => look,
            };
            match outage.note(self.link, look).await? {
                Some(Some((_, found))) if found == Some(label) => keeper = server_id(),
                Some(_) => break,
                None => {}
            }
            tokio::time::sleep(POLL).await;
        }
        Ok(())
    }

    fn work(
        &self,
        worker: &mut dyn Worker<Job = Value, Output = Value>,
        briefing: &[u8],
    ) -> Result<(), RunError> {
        if !briefing.is_empty() {
            worker.brief(briefing)?;
        }
        while !self.halt.load(Relaxed) {
            let Some(message) = self.runtime.block_on(self.fetch()) else { continue };
            let pulse =
                self.runtime.spawn(keep_lease(message.clone(), self.jobs.cached_info().config.ack_wait));
            let done = self.do_job(worker, &message);
            pulse.abort();
            let answer = if matches!(done, Ok(true)) { AckKind::Ack } else { AckKind::Nak(None) };
            let _ = self.runtime.block_on(message.ack_with(answer));
            done?;
        }
        Ok(())
    }

    /// Says whether the server has the result.
    fn do_job(
        &self,
        worker: &mut dyn Worker<Job = Value, Output = Value>,
        message: &Message,
    ) -> Result<bool, RunError> {
        let job = serde_json::from_slice(&message.payload);
        let Parcel { run, number, body } =
            job.map_err(|cause| self.link.failed(format_args!("a job cannot be read: {cause}")))?;
        let Some(body) = worker.work(&body, &self.halt)? else { return Ok(false) };
        let is_delivered =
            self.runtime.block_on(self.deliver(self.link.pack(&Parcel { run, number, body })?));
        if is_delivered {
            (self.link.news)(&format!("Finished job {number}"));
        }
        Ok(is_delivered)
    }

    async fn fetch(&self) -> Option<Message> {
        let fetch =
            async { self.jobs.batch().max_messages(1).expires(POLL).messages().await.ok()?.next().await };
        let fetched = fetch.await;
        if matches!(fetched, Some(Err(_))) {
            tokio::time::sleep(POLL).await;
        }
        fetched?.ok()
    }

    /// Keeps trying while the run lasts.
    async fn deliver(&self, result: Vec<u8>) -> bool {
        loop {
            if let Ok(receipt) =
                self.link.context.publish(self.link.subject("results"), result.clone().into()).await
                && receipt.await.is_ok()
            {
                return true;
            }
            if self.halt.load(Relaxed) {
                return false;
            }
            tokio::time::sleep(POLL).await;
        }
    }
}

async fn keep_lease(message: Message, lease: Duration) {
    loop {
        tokio::time::sleep(lease / 4).await;
        let _ = message.ack_with(AckKind::Progress).await;
    }
}
