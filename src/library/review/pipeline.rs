//! Searches many positions at once, and hands back their records in the order of the file.
//!
//! One thread reads. For each position it gives the searchers a question, and the caller a channel on which the
//! answer will come. The caller's queue is short, so memory stays the same however long the file is.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyboard_core::error::Error;
use anyboard_search::{Control, DEFAULT_HASH_MEGABYTES, Limits};

use super::Review;
use super::finding::{Finding, Question};
use crate::api::Analyser;
use crate::book::Book;
use crate::record::{Record, Stop};

/// How far each thread may get ahead of a slow search.
const BACKLOG: usize = 16;
const STACK_BYTES: usize = 16 << 20;
const LOOK_FOR_STOP: Duration = Duration::from_millis(50);

pub struct Settings {
    pub limits: Limits,
    pub book: Option<Book>,
    /// One for each thread.
    pub analysers: Vec<Analyser>,
}

/// A table is emptied for each position, so one that is larger than the search needs only costs time.
pub fn megabytes_for(limits: &Limits) -> usize {
    limits.nodes.map_or(DEFAULT_HASH_MEGABYTES, |nodes| (nodes >> 15).clamp(1, 64) as usize)
}

enum News {
    Record(Result<Arc<Record>, Error>),
    Finding(Receiver<Finding>),
    End,
}

type Job = (Question, SyncSender<Finding>);

pub struct Reviews {
    news: Receiver<News>,
    run: Arc<Control>,
}

impl Reviews {
    /// The threads are never joined: after a stop, the reader may be waiting for input that never comes.
    pub fn start(
        records: impl Iterator<Item = Result<Record, Error>> + Send + 'static,
        Settings { limits, book, analysers }: Settings,
        run: Arc<Control>,
    ) -> Result<Self, Error> {
        let (news_in, news) = mpsc::sync_channel(BACKLOG * analysers.len());
        let (jobs_in, jobs) = mpsc::channel::<Job>();
        let shared = Arc::new((Mutex::new(jobs), limits, book, run.clone()));
        for mut analyser in analysers {
            let shared = shared.clone();
            spawn(move || {
                let (jobs, limits, book, run) = &*shared;
                while let Some((question, answer)) = jobs.lock().ok().and_then(|jobs| jobs.recv().ok()) {
                    let finding = question.answer(&mut analyser, limits, book.as_ref(), &run.stop);
                    // A search that was cut short is no finding.
                    if run.stop.load(Relaxed) || answer.send(finding).is_err() {
                        break;
                    }
                }
            })?;
        }
        spawn(move || {
            if records.into_iter().all(|record| ask(record, &news_in, &jobs_in).is_ok()) {
                let _ = news_in.send(News::End);
            }
        })?;
        Ok(Self { news, run })
    }

    /// The next record, or why it is broken. `tick` is called for each position that is done.
    pub fn next(&mut self, tick: &dyn Fn()) -> Option<Result<Review, Error>> {
        let News::Record(record) = self.wait_for(&self.news)? else { return None };
        let mut review = match record {
            Ok(record) => Review { record, findings: Vec::new() },
            Err(cause) => return Some(Err(cause)),
        };
        while !review.is_complete() {
            let Some(News::Finding(answer)) = self.wait_for(&self.news) else { break };
            let Some(finding) = self.wait_for(&answer) else { break };
            review.findings.push(finding);
            tick();
        }
        if !review.is_complete() {
            // Nothing may follow a gap.
            self.news = mpsc::channel().1;
        }
        review.explain();
        (!review.findings.is_empty()).then_some(Ok(review))
    }

    /// A thread that has gone without a word stops the run, as the user may.
    fn wait_for<T>(&self, channel: &Receiver<T>) -> Option<T> {
        loop {
            match channel.recv_timeout(LOOK_FOR_STOP) {
                Err(RecvTimeoutError::Timeout) if !self.run.stop.load(Relaxed) => {}
                Ok(news) => return Some(news),
                Err(_) => {
                    self.run.stop.store(true, Relaxed);
                    return None;
                }
            }
        }
    }
}

/// Fails once nobody is listening.
fn ask(record: Result<Record, Error>, news: &SyncSender<News>, jobs: &Sender<Job>) -> Result<(), ()> {
    let record = record.map(Arc::new);
    news.send(News::Record(record.clone())).map_err(drop)?;
    let Ok(record) = record else { return Ok(()) };
    record.walk(|Stop { position, turn, step }| {
        let (answer_in, answer) = mpsc::sync_channel(1);
        news.send(News::Finding(answer)).map_err(drop)?;
        let (problem, is_last) = (record.origin.problem.clone(), step.is_none());
        let is_last = is_last && (!record.origin.is_position || position.legal_moves().is_empty());
        jobs.send((
            Question { position: position.clone(), turn, step: step.cloned(), problem, is_last },
            answer_in,
        ))
        .map_err(drop)
    })
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    thread.map(drop).map_err(|cause| Error::Resources(format!("cannot start a thread: {cause}")))
}
