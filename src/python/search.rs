//! Search, and any other long work that Ctrl-C must be able to end.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, TryLockError};
use std::time::Duration;

use anyboard::{Control, Error};
use anyboard_core::memory::MAX_MEGABYTES;
use anyboard_engine::Request;
use anyboard_nnue::Choice;
use anyboard_search::MAX_THREADS;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::position::Position;
use super::raised;

const POLL: Duration = Duration::from_millis(10);

/// Does `work` on another thread, since only this one may handle signals. `listen` gets each piece of its news,
/// and None in between. The work is stopped when that returns true or raises, or when a signal's handler raises.
pub fn interruptibly<T: Send>(
    py: Python,
    control: &Control,
    listen: Option<&Py<PyAny>>,
    work: impl FnOnce(&dyn Fn(String)) -> T + Send,
) -> PyResult<T> {
    let wants_stop = |py: Python, news: Option<String>| {
        py.check_signals()?;
        listen.map_or(Ok(false), |listen| listen.call1(py, (news,))?.is_truthy(py))
    };
    py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            let worker = std::thread::Builder::new()
                .spawn_scoped(scope, move || work(&|news| drop(sender.send(news))))?;
            let mut outcome = Ok(false);
            loop {
                let news = receiver.recv_timeout(POLL);
                if news == Err(RecvTimeoutError::Disconnected) {
                    break;
                }
                outcome = outcome.and_then(|_| Python::attach(|py| wants_stop(py, news.ok())));
                if !matches!(outcome, Ok(false)) {
                    control.stop();
                }
            }
            outcome.map(|_| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

#[pyclass(frozen, module = "anyboard._native")]
pub struct Analyser {
    inner: Mutex<anyboard::Analyser>,
    net: Choice,
}

impl Analyser {
    fn with<T>(&self, work: impl FnOnce(&mut anyboard::Analyser) -> PyResult<T>) -> PyResult<T> {
        match self.inner.try_lock() {
            Ok(mut analyser) => work(&mut analyser),
            Err(TryLockError::Poisoned(lock)) => work(&mut lock.into_inner()),
            Err(TryLockError::WouldBlock) => {
                Err(PyRuntimeError::new_err("this Analyser is searching: give each thread its own"))
            }
        }
    }

    /// A copy, so that other threads may change the position meanwhile.
    fn fitting(&self, position: &Bound<Position>) -> PyResult<anyboard::Position> {
        let position = position.try_borrow()?.inner.clone();
        self.net.check(position.description(), position.feature_shape()).map_err(raised)?;
        Ok(position)
    }
}

#[pymethods]
impl Analyser {
    #[new]
    fn new(threads: i64, megabytes: i64, net: &str) -> PyResult<Self> {
        let within = |name, value: i64, most: usize| {
            let wrong = || raised(Error::Argument(format!("{name} must be from 1 to {most}, not {value}")));
            usize::try_from(value).ok().filter(|value| (1..=most).contains(value)).ok_or_else(wrong)
        };
        let (threads, megabytes) =
            (within("threads", threads, MAX_THREADS)?, within("hash", megabytes, MAX_MEGABYTES)?);
        let (mut inner, net) = (
            anyboard::Analyser::new(threads, megabytes).map_err(raised)?,
            Choice::read(net).map_err(raised)?,
        );
        inner.set_net(net.clone());
        Ok(Self { inner: inner.into(), net })
    }

    fn search(&self, position: &Bound<Position>, request: &str, listen: Py<PyAny>) -> PyResult<String> {
        let (py, position) = (position.py(), self.fitting(position)?);
        let request = Request::read(request, &position).map_err(raised)?;
        self.with(|analyser| {
            py.detach(|| analyser.prepare(&position));
            let control = Control::default();
            interruptibly(py, &control, Some(&listen), |tell| {
                request
                    .run(analyser, &position, &control, &mut |analysis| tell(analysis.to_string()))
                    .to_string()
            })
        })
    }

    fn evaluate(&self, position: &Bound<Position>) -> PyResult<i32> {
        self.with(|analyser| Ok(analyser.evaluate(&self.fitting(position)?)))
    }

    fn clear(&self) -> PyResult<()> {
        self.with(|analyser| {
            analyser.clear();
            Ok(())
        })
    }
}
