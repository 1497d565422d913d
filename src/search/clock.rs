//! When to stop: the limits of a search, and how much of a clock one move may use.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyboard_core::game::Move;
use web_time::Instant;

use super::Mode;

/// The moves over which a clock without a move count is spread.
const HORIZON: u32 = 22;
/// A hard move may take this many times its share.
const MOST_SHARES: f64 = 4.5;

/// When a search ends: at the first limit that it meets. With none, it runs until it is stopped.
///
/// ```
/// let position = anyboard::Position::start("chess")?;
/// let limits = anyboard::Limits { nodes: Some(5000), moves: vec![position.read_move("h4")?], ..Default::default() };
/// let analysis = anyboard::Analyser::new(1, 16)?.analyse(&position, &limits);
/// assert_eq!(position.san(analysis.best_move().unwrap()).unwrap(), "h4");
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// In plies. In best-reply search a round counts as two.
    pub depth: Option<u32>,
    /// Over all threads.
    pub nodes: Option<u64>,
    /// The time to use.
    pub move_time: Option<Duration>,
    /// Stop on finding a mate in at most this many moves, or on proving that there is none.
    pub mate: Option<u32>,
    /// Search only these moves, unless none of them is legal.
    pub moves: Vec<Move>,
    /// How many of the best moves to give a line each. 0 counts as 1.
    pub lines: usize,
    #[doc(hidden)]
    pub clock: Option<Clock>,
    #[doc(hidden)]
    pub mode: Mode,
    /// Leaves out nothing that could change the result, so that tests can compare it with a plain search.
    #[doc(hidden)]
    pub is_exact: bool,
}

impl Limits {
    #[doc(hidden)]
    pub fn is_bounded(&self) -> bool {
        self.depth.or(self.mate).is_some()
            || self.nodes.is_some()
            || self.move_time.is_some()
            || self.clock.is_some()
    }
}

/// The mover's clock.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub left: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
    /// What each move loses between the engine and the referee.
    pub overhead: Duration,
}

impl Clock {
    /// The time that a move of usual difficulty should take, and the most that any may.
    fn budget(&self) -> (Duration, Duration) {
        let usable = self.left.saturating_sub(self.overhead);
        let moves = self.moves_to_go.filter(|&moves| moves > 0).map_or(HORIZON, |moves| moves.min(HORIZON));
        let share =
            (usable / moves).saturating_add(self.increment).saturating_sub(self.overhead).max(usable / 100);
        let most = share.mul_f64(MOST_SHARES).min(usable.mul_f64(if moves == 1 { 0.8 } else { 0.6 }));
        // A new iteration takes about as long again, so none starts after most of the share is gone.
        (share.mul_f64(0.7).min(most), most)
    }
}

/// How other threads steer a running search.
///
/// ```
/// use anyboard::{Analyser, Control, Limits, Position};
///
/// let (position, mut analyser, control) = (Position::start("chess")?, Analyser::new(1, 16)?, Control::default());
/// let analysis = std::thread::scope(|scope| {
///     scope.spawn(|| control.stop());
///     analyser.search(&position, &Limits::default(), &control, &mut |_| ())
/// });
/// assert!(analysis.best_move().is_some());
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Debug)]
pub struct Control {
    pub stop: AtomicBool,
    /// While set, no limit of time applies.
    pub pondering: AtomicBool,
    pub started: Instant,
}

/// For a search that starts now.
impl Default for Control {
    fn default() -> Self {
        Self::new(Instant::now(), false)
    }
}

impl Control {
    /// Ends the search soon.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    #[doc(hidden)]
    pub fn new(started: Instant, pondering: bool) -> Self {
        Self { stop: AtomicBool::new(false), pondering: AtomicBool::new(pondering), started }
    }
}

/// How settled the search is after an iteration.
pub struct Progress {
    /// Iterations in a row with the same best move.
    pub stability: u32,
    /// The best move's share of the nodes.
    pub focus: f64,
    /// By how much the score fell.
    pub drop: i32,
    /// There is one move, or a mate that more depth won't change.
    pub is_decided: bool,
}

/// The limits of time, which the first thread alone watches.
pub struct Timer {
    usual: Option<Duration>,
    deadline: Option<Duration>,
}

impl Timer {
    pub const NONE: Self = Self { usual: None, deadline: None };

    pub fn new(limits: &Limits) -> Self {
        let (usual, most) = limits.clock.map(|clock| clock.budget()).unzip();
        Self { usual, deadline: most.into_iter().chain(limits.move_time).min() }
    }

    pub fn has_run_out(&self, control: &Control) -> bool {
        self.deadline
            .is_some_and(|deadline| !control.pondering.load(Relaxed) && control.started.elapsed() >= deadline)
    }

    /// Ends the time if another iteration isn't worth it. When pondering, that takes effect at the hit.
    pub fn review(&mut self, control: &Control, progress: &Progress) {
        let Some(usual) = self.usual else { return };
        let instability = 1.35 - 0.07 * f64::from(progress.stability.min(8));
        let doubt = 2.1 - 1.45 * progress.focus;
        let worry = (1.0 + f64::from(progress.drop) / 100.0).clamp(0.9, 1.5);
        if progress.is_decided || control.started.elapsed() >= usual.mul_f64(instability * doubt * worry) {
            self.deadline = Some(Duration::ZERO);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Clock, Duration};

    #[test]
    fn no_budget_reaches_into_the_overhead() {
        let overhead = Duration::from_millis(10);
        for left in [0, 1, 10, 11, 50, 1000, 3_600_000].map(Duration::from_millis) {
            for increment in [0, 10, 30_000].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(40)] {
                    let (usual, most) = Clock { left, increment, moves_to_go, overhead }.budget();
                    assert!(
                        usual <= most && most <= left.saturating_sub(overhead),
                        "{left:?} {moves_to_go:?}"
                    );
                    assert_eq!(usual.is_zero(), left <= overhead);
                }
            }
        }
    }
}
