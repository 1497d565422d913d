//! Numbered jobs of any kind, done by threads of this process or by workers on other machines.
//!
//! Either way, the caller's `collect` sees each job's result at most once, on the calling thread, and sees them all
//! unless it breaks off or the stop flag is raised. It gets all that are ready together, so that one wait for the disk
//! can serve many. To resume, leave the finished numbers out of the jobs.

mod local;
#[cfg_attr(not(feature = "nats"), path = "absent.rs")]
mod nats;
mod remote;
mod run_error;
mod versatile;

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use local::run_here;
pub use remote::{run_through, work_for};
pub use run_error::RunError;
pub use versatile::Versatile;

/// Does one job after another on one thread, and may keep what is costly to set up between them.
pub trait Worker {
    type Job: Send;
    type Output: Send;

    /// Takes what a coordinator gives for all the jobs of a run, if it gives anything.
    fn brief(&mut self, _briefing: &[u8]) -> Result<(), RunError> {
        Ok(())
    }

    /// Gives `None` if it left off because `stop` was raised. An error ends the whole run.
    fn work(&mut self, job: &Self::Job, stop: &AtomicBool) -> Result<Option<Self::Output>, RunError>;
}

/// Whether the collector wants more results.
pub type Collected = Result<ControlFlow<()>, RunError>;

/// Tells the user how a connection fares.
pub type News<'a> = &'a (dyn Fn(&str) + Sync);

/// A queue on a NATS server.
#[derive(Clone, Debug)]
pub struct Server {
    pub url: String,
    pub queue: String,
    /// After how long a silent worker's job goes to another.
    pub lease: Duration,
    /// Whether a worker waits for the next run when one ends.
    pub stays: bool,
}

impl Server {
    /// The variables that hold credentials, named as for the `nats` command. Engines are not given them.
    pub const SECRETS: [&str; 4] = ["NATS_USER", "NATS_PASSWORD", "NATS_TOKEN", "NATS_CREDS"];

    pub fn check_queue(name: &str) -> Result<(), &'static str> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let is_good = (1..=64).contains(&name.len()) && name.chars().all(is_plain);
        if is_good { Ok(()) } else { Err("expected up to 64 letters, digits, dashes and underscores") }
    }
}

impl Default for Server {
    fn default() -> Self {
        Self { url: String::new(), queue: "anyboard".into(), lease: Duration::from_secs(30), stays: false }
    }
}
