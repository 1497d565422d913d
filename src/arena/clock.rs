//! How long an engine may think, and a seat's clock.

use std::fmt;
use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// About a year: more than any match needs, and far from any overflow.
const MAX_SECONDS: f64 = 3e7;
/// An engine aims at the very end of a fixed time, so it needs some margin.
const FIXED_TIME_MARGIN_MS: u64 = 1000;
const UNTIMED_MOVE_MS: u64 = 300_000;

/// An engine's limits. Times are in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pace {
    pub control: Option<TimeControl>,
    /// For each move once the clock is empty.
    pub byoyomi: Option<u64>,
    pub move_time: Option<u64>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// By how much it may overstep its time.
    pub margin: Option<u64>,
    /// After how long a move without a limit of time counts as a hang.
    pub timeout: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// The time is given again after this many moves.
    pub moves: Option<u32>,
    pub time: u64,
    pub increment: u64,
}

/// Seconds with a fraction, as milliseconds.
pub fn milliseconds(seconds: &str) -> Option<u64> {
    let seconds: f64 = seconds.strip_suffix('s').unwrap_or(seconds).parse().ok()?;
    (0.0..=MAX_SECONDS).contains(&seconds).then(|| (seconds * 1000.0).round() as u64)
}

pub fn seconds(milliseconds: u64) -> f64 {
    milliseconds as f64 / 1000.0
}

impl TimeControl {
    /// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`, where the moves may be `inf`.
    pub fn parse(text: &str) -> Option<Self> {
        let (moves, text) = text.split_once('/').unwrap_or(("0", text));
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, seconds) = time.split_once(':').unwrap_or(("0", time));
        let control = Self {
            moves: if matches!(moves, "inf" | "infinite") {
                None
            } else {
                Some(moves.parse().ok()?).filter(|&moves| moves > 0)
            },
            time: milliseconds(minutes)? * 60 + milliseconds(seconds)?,
            increment: milliseconds(increment)?,
        };
        (control.time + control.increment > 0).then_some(control)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", seconds(self.time))?;
        if self.increment > 0 {
            write!(f, "+{}", seconds(self.increment))?;
        }
        Ok(())
    }
}

impl Pace {
    pub fn is_timed(&self) -> bool {
        self.has_clock() || self.move_time.is_some()
    }

    pub fn has_clock(&self) -> bool {
        self.control.is_some() || self.byoyomi.is_some()
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.control.map(|control| control.to_string()),
            self.byoyomi.map(|time| format!("byoyomi {}", seconds(time))),
            self.move_time.map(|time| format!("{}/move", seconds(time))),
            self.depth.map(|depth| format!("{depth} plies")),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub pace: Pace,
    left: Duration,
    moves_made: u32,
}

impl Clock {
    pub fn new(pace: Pace) -> Self {
        // The first move has its increment too, so that `0+1` can be played.
        let left = pace.control.map_or(0, |control| control.time.saturating_add(control.increment));
        Self { pace, left: Duration::from_millis(left), moves_made: 0 }
    }

    /// In milliseconds, if there is a time control.
    pub fn left(&self) -> Option<u64> {
        self.pace.has_clock().then_some(self.left.as_millis() as u64)
    }

    pub fn increment(&self) -> u64 {
        self.pace.control.map_or(0, |control| control.increment)
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        let moves = self.pace.control?.moves?;
        Some(moves - self.moves_made.checked_rem(moves)?)
    }

    /// The longest that the next move may take.
    pub fn allowance(&self) -> Duration {
        let margin = |default| Duration::from_millis(self.pace.margin.unwrap_or(default));
        match (self.pace.control, self.pace.byoyomi.or(self.pace.move_time)) {
            (Some(_), None) => self.left + margin(0),
            (_, Some(time)) => self.left + Duration::from_millis(time) + margin(FIXED_TIME_MARGIN_MS),
            (None, None) => Duration::from_millis(self.pace.timeout.unwrap_or(UNTIMED_MOVE_MS)),
        }
    }

    pub fn charge(&mut self, taken: Duration) {
        let Some(control) = self.pace.control else { return };
        let refill = if self.moves_to_go() == Some(1) { control.time } else { 0 };
        self.left =
            self.left.saturating_sub(taken) + Duration::from_millis(refill.saturating_add(control.increment));
        self.moves_made += 1;
    }
}

/// In milliseconds since 1970.
pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}

/// A moment in UTC, in the format of `strftime`.
pub fn date(ms: u64, format: &str) -> String {
    Timestamp::from_millisecond(ms as i64).unwrap_or(Timestamp::MAX).strftime(format).to_string()
}

pub fn iso_8601(ms: u64) -> String {
    date(ms, "%FT%T%.3fZ")
}

pub fn hours_minutes_seconds(ms: u64) -> String {
    format!("{:02}:{:02}:{:02}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_follow_the_leap_years() {
        assert_eq!(iso_8601(0), "1970-01-01T00:00:00.000Z");
        assert_eq!(iso_8601(951_868_799_999), "2000-02-29T23:59:59.999Z");
        assert_eq!(date(4_107_542_400_000, "%Y.%m.%d"), "2100.03.01");
    }

    #[test]
    fn a_clock_is_refilled_after_its_moves() {
        let mut clock = Clock::new(Pace { control: TimeControl::parse("2/1:30+0.5"), ..Pace::default() });
        assert_eq!((clock.left(), clock.moves_to_go()), (Some(90_500), Some(2)));
        clock.charge(Duration::from_secs(10));
        assert_eq!((clock.left(), clock.moves_to_go()), (Some(81_000), Some(1)));
        clock.charge(Duration::from_secs(1));
        assert_eq!((clock.left(), clock.moves_to_go()), (Some(170_500), Some(2)));
    }
}
