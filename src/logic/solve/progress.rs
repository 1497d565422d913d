//! A progress bar that shows itself only on a terminal, and only once the work proves long.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use web_time::Instant;

const PATIENCE: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub struct Progress {
    bar: ProgressBar,
    /// When to show it, if ever.
    due: Option<Instant>,
    is_shown: Arc<AtomicBool>,
}

impl Progress {
    pub fn hidden() -> Self {
        Self { bar: ProgressBar::hidden(), due: None, is_shown: Arc::default() }
    }

    pub fn on_terminal() -> Self {
        let progress = Self { due: Some(Instant::now() + PATIENCE), ..Self::hidden() };
        let style = ProgressStyle::with_template("{prefix} {msg} [{wide_bar}] {percent:>3}% {elapsed}");
        progress.bar.set_style(style.expect("the template is good").progress_chars("=> "));
        progress
    }

    /// Names the work that the next stages belong to.
    pub fn set_subject(&self, subject: String) {
        self.bar.set_prefix(subject);
    }

    pub fn begin(&self, stage: &'static str, steps: usize) {
        self.bar.set_message(stage);
        self.bar.set_position(0);
        self.bar.set_length(steps as u64);
    }

    pub fn advance(&self, steps: usize) {
        let Some(due) = self.due else { return };
        if !self.is_shown.load(Relaxed) && Instant::now() >= due && !self.is_shown.swap(true, Relaxed) {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(steps as u64);
    }

    /// Takes the bar off the screen until there is more progress.
    pub fn clear(&self) {
        if self.is_shown.swap(false, Relaxed) {
            self.bar.finish_and_clear();
            self.bar.set_draw_target(ProgressDrawTarget::hidden());
            self.bar.reset();
        }
    }
}
