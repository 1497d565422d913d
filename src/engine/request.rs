//! A search as a program in another language asks for it: JSON in, and JSON out.

use std::time::Duration;

use anyboard_core::error::Error;
use anyboard_library::api::{Analyser, Position};
use anyboard_library::review::analysis_as_json;
use anyboard_search::{Analysis, Control, Event, Limits, MAX_DEPTH, MAX_LINES};
use serde_json::Value;

use super::level::{FULL, Level};

/// A year, which no clock overflows with.
const MOST_SECONDS: f64 = 3.2e7;

pub struct Request {
    limits: Limits,
    level: Option<Level>,
}

impl Request {
    /// Reads an object whose keys may be `depth`, `nodes`, `time` in seconds, `mate`, `multipv`, `moves` and `level`.
    pub fn read(text: &str, position: &Position) -> Result<Self, Error> {
        let keys: serde_json::Map<_, _> =
            serde_json::from_str(text).map_err(|cause| Error::Argument(cause.to_string()))?;
        let (mut limits, mut level) = (Limits::default(), None);
        for (key, value) in keys.iter().filter(|(_, value)| !value.is_null()) {
            let wrong = |right: &str| Error::Argument(format!("{key} must be {right}, not {value}"));
            let whole = |least: u64, most: u64| {
                let number = value.as_u64().filter(|number| (least..=most).contains(number));
                number.ok_or_else(|| wrong(&format!("a whole number from {least} to {most}")))
            };
            match key.as_str() {
                "depth" => limits.depth = Some(whole(1, MAX_DEPTH.into())? as u32),
                "nodes" => limits.nodes = Some(whole(1, 1 << 53)?),
                "mate" => limits.mate = Some(whole(1, u64::from(MAX_DEPTH) / 2)? as u32),
                "multipv" => limits.lines = whole(1, MAX_LINES as u64)? as usize,
                "level" => level = Level::of_skill(whole(0, FULL.into())? as u32),
                "time" => {
                    let seconds = value.as_f64().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
                    limits.move_time = Some(Duration::from_secs_f64(
                        seconds.ok_or_else(|| wrong("seconds, from 0 to a year's"))?,
                    ));
                }
                "moves" => {
                    let texts = serde_json::from_value::<Vec<String>>(value.clone())
                        .ok()
                        .filter(|texts| !texts.is_empty());
                    let texts = texts.ok_or_else(|| wrong("a list of one or more moves"))?;
                    limits.moves =
                        texts.iter().map(|text| position.read_move(text)).collect::<Result<_, _>>()?;
                }
                _ => {
                    return Err(Error::Argument(format!(
                        "a search has no option {key}: it has depth, nodes, time, mate, multipv, moves and level"
                    )));
                }
            }
        }
        Ok(Self { limits, level })
    }

    /// Gives what `anyboard analyse --json` prints, and reports the same after each depth.
    pub fn run(
        &self,
        analyser: &mut Analyser,
        position: &Position,
        control: &Control,
        report: &mut dyn FnMut(Value),
    ) -> Value {
        let as_json = |analysis: &Analysis| {
            analysis_as_json(position, analysis, self.limits.mate.map(|moves| analysis.mate_answer(moves)))
        };
        let listen = &mut |event: Event| {
            if let Event::Iteration(analysis) = event {
                report(as_json(analysis));
            }
        };
        as_json(&match self.level {
            Some(level) => level.search(analyser, position, &self.limits, control, listen),
            None => analyser.search(position, &self.limits, control, listen),
        })
    }
}
