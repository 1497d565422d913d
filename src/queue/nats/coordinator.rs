//! Hands jobs out, and collects each result once.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use async_nats::jetstream::Message;
use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::context::PublishErrorKind;
use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::stream::{self, RetentionPolicy};
use futures_util::StreamExt;
use serde_json::Value;

use super::{COORDINATOR, Label, Link, Outage, POLL, Parcel, VERSION, WORKERS};
use crate::{Collected, News, RunError, Server};

/// The most jobs that are out at once, and so the most threads that can be kept busy.
const WINDOW: usize = 2048;
const BATCH: usize = 256;
const BRIEFING_PART: usize = 32 << 10;
/// How often it makes sure that the server still has the jobs.
const AUDIT: Duration = Duration::from_secs(2);

pub fn coordinate(
    server: &Server,
    run: u64,
    briefing: Vec<u8>,
    jobs: &mut dyn Iterator<Item = (u64, Value)>,
    stop: &AtomicBool,
    collect: &mut dyn FnMut(Vec<(u64, Value)>) -> Collected,
    news: News,
) -> Result<(), RunError> {
    let (runtime, link) = Link::open(server, news)?;
    let mut jobs = jobs.map(|(number, body)| Ok((number, link.pack(&Parcel { run, number, body })?)));
    runtime.block_on(async {
        let label = Label { version: VERSION, run, briefing: briefing.len() };
        let results = claim(&link, label, briefing).await?;
        news(&format!("The queue {} at {} is open to workers", server.queue, link.address));
        let mut coordinator = Coordinator {
            link: &link,
            label,
            results,
            collect,
            out: BTreeMap::new(),
            unsent: BTreeSet::new(),
            arrived: BTreeMap::new(),
            last_drawn: None,
            outage: Outage::default(),
        };
        if coordinator.run(&mut jobs, stop).await? {
            // This tells the workers that the run is over.
            let _ = link.context.delete_stream(link.stream_name()).await;
        }
        Ok(())
    })
}

/// Takes the queue over, unless another coordinator has it.
async fn claim(link: &Link<'_>, label: Label, briefing: Vec<u8>) -> Result<PullConsumer, RunError> {
    let (client, subject) = (link.context.client(), link.subject(COORDINATOR));
    if !matches!(client.request(subject.clone(), "".into()).await, Err(cause) if cause.kind() == async_nats::RequestErrorKind::NoResponders)
    {
        let queue = &link.server.queue;
        return Err(RunError::Refused(format!(
            "the queue {queue} has a coordinator already; choose another with --queue"
        )));
    }
    let mut knocks = client.subscribe(subject).await.map_err(|cause| link.failed(cause))?;
    tokio::spawn(async move {
        while let Some(knock) = knocks.next().await {
            if let Some(reply) = knock.reply {
                let asked = serde_json::from_slice(&knock.payload)
                    .ok()
                    .filter(|&(run, _): &(u64, usize)| run == label.run);
                let rest = asked.and_then(|(_, from)| briefing.get(from..)).unwrap_or_default();
                let _ = client.publish(reply, rest[..rest.len().min(BRIEFING_PART)].to_vec().into()).await;
            }
        }
    });
    let results = match link.look().await.map_err(|cause| link.failed(cause))? {
        Some((_, None)) => {
            return Err(link.failed(format_args!("the stream {} is not one of ours", link.stream_name())));
        }
        Some((stream, Some(found))) => {
            // Without its consumer, results sent to an earlier coordinator come again at once.
            let _ = stream.delete_consumer(COORDINATOR).await;
            if found != label {
                link.context.delete_stream(link.stream_name()).await.map_err(|cause| link.failed(cause))?;
            }
            set_up(link, label).await
        }
        None => set_up(link, label).await,
    };
    results.map_err(|cause| link.failed(cause))
}

/// Makes the stream and its consumers where they are missing, and gives the consumer of results.
async fn set_up(link: &Link<'_>, label: Label) -> Result<PullConsumer, String> {
    let config = stream::Config {
        name: link.stream_name(),
        description: serde_json::to_string(&label).ok(),
        subjects: vec![link.subject("jobs.*"), link.subject("results")],
        retention: RetentionPolicy::WorkQueue,
        ..Default::default()
    };
    let stream = link.context.get_or_create_stream(config).await.map_err(|cause| cause.to_string())?;
    let consumer = |name: &'static str, subject| {
        let config = pull::Config {
            durable_name: Some(name.into()),
            filter_subject: link.subject(subject),
            ack_wait: link.server.lease,
            max_ack_pending: -1,
            max_waiting: 2 * WINDOW as i64,
            ..Default::default()
        };
        stream.get_or_create_consumer(name, config)
    };
    consumer(WORKERS, "jobs.*").await.map_err(|cause| cause.to_string())?;
    consumer(COORDINATOR, "results").await.map_err(|cause| cause.to_string())
}

type Jobs<'a> = &'a mut dyn Iterator<Item = Result<(u64, Vec<u8>), RunError>>;

struct Coordinator<'a> {
    link: &'a Link<'a>,
    label: Label,
    results: PullConsumer,
    collect: &'a mut dyn FnMut(Vec<(u64, Value)>) -> Collected,
    /// The jobs that have been drawn, and whose results have not been collected.
    out: BTreeMap<u64, Vec<u8>>,
    /// Those of them that the server may lack.
    unsent: BTreeSet<u64>,
    /// Results to be collected. Those for an earlier coordinator's jobs wait until this one has drawn them.
    arrived: BTreeMap<u64, (Value, Message)>,
    last_drawn: Option<u64>,
    outage: Outage,
}

impl Coordinator<'_> {
    /// Says whether the run is over, and was not just stopped.
    async fn run(&mut self, jobs: Jobs<'_>, stop: &AtomicBool) -> Result<bool, RunError> {
        let (mut has_more, mut audited) = (true, Instant::now());
        while self.results.info().await.is_ok_and(|info| info.num_pending > 0) {
            let _ = self.receive().await?;
        }
        while !stop.load(Relaxed) {
            let begun = Instant::now();
            // Making a job can be slow, and must not hold up the results.
            while has_more && self.out.len() < WINDOW && begun.elapsed() < POLL {
                let job = jobs.next().transpose()?;
                has_more = job.is_some();
                if let Some((number, job)) = job {
                    self.last_drawn = Some(number);
                    self.out.insert(number, job);
                    self.unsent.insert(number);
                }
            }
            if self.settle().await?.is_break() {
                return Ok(true);
            }
            let sent = self.send().await;
            self.outage.note(self.link, sent).await?;
            if !has_more && self.out.is_empty() || self.receive().await?.is_break() {
                return Ok(true);
            }
            if audited.elapsed() > AUDIT || self.outage.0.is_some() {
                let outcome = self.audit().await;
                self.outage.note(self.link, outcome).await?;
                audited = Instant::now();
            }
        }
        Ok(false)
    }

    async fn send(&mut self) -> Result<(), String> {
        let mut receipts = Vec::new();
        for &number in &self.unsent {
            // The server takes it only if it does not have it.
            let job = PublishMessage::build()
                .payload(self.out[&number].clone().into())
                .expected_last_subject_sequence(0);
            let receipt =
                self.link.context.send_publish(self.link.subject(format_args!("jobs.{number}")), job).await;
            receipts.push((number, receipt.map_err(|cause| cause.to_string())?));
        }
        for (number, receipt) in receipts {
            match receipt.await {
                Err(cause) if cause.kind() != PublishErrorKind::WrongLastSequence => {
                    return Err(cause.to_string());
                }
                _ => self.unsent.remove(&number),
            };
        }
        Ok(())
    }

    async fn receive(&mut self) -> Result<ControlFlow<()>, RunError> {
        let Ok(batch) = self.results.batch().max_messages(BATCH).expires(POLL).messages().await else {
            return Ok(Continue(()));
        };
        let mut chunks = batch.ready_chunks(BATCH);
        while let Some(chunk) = chunks.next().await {
            for message in chunk.into_iter().flatten() {
                match serde_json::from_slice(&message.payload) {
                    Ok(Parcel { run, number, body })
                        if run == self.label.run && !self.arrived.contains_key(&number) =>
                    {
                        self.arrived.insert(number, (body, message));
                    }
                    _ => drop(message.ack().await),
                }
            }
            if self.settle().await?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    async fn settle(&mut self) -> Collected {
        let (mut ready, mut messages) = (Vec::new(), Vec::new());
        while let Some(entry) =
            self.arrived.first_entry().filter(|entry| Some(*entry.key()) <= self.last_drawn)
        {
            let (number, (body, message)) = entry.remove_entry();
            self.unsent.remove(&number);
            ready.extend(self.out.remove(&number).map(|_| (number, body)));
            messages.push(message);
        }
        let flow = if ready.is_empty() { Ok(Continue(())) } else { (self.collect)(ready) };
        // Also after a failure, lest a wrong result come for ever. A job whose result was not kept is done again.
        for message in messages {
            let _ = message.ack().await;
        }
        flow
    }

    /// Sends the jobs again if the server has lost any, as with its disk.
    async fn audit(&mut self) -> Result<(), String> {
        let held = self.link.look().await?.map(|(stream, _)| stream.cached_info().state.messages as usize);
        if held.is_none_or(|held| held < self.out.len() + self.arrived.len()) {
            self.results = set_up(self.link, self.label).await?;
            self.unsent.extend(self.out.keys());
        }
        Ok(())
    }
}
