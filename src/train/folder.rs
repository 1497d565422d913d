//! What a training keeps on disk, so that it can resume: its games, their samples, its latest net and its diary.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyboard_core::error::quoted;
use anyboard_core::files::{self, Output};
use anyboard_core::game::Description;
use anyboard_nnue::Net;
use anyboard_queue::RunError;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::played::{Reckoning, SelfPlayGame};

const VERSION: u32 = 1;
const STATE: &str = "state.json";
const GAMES: &str = "games.jsonl";
const LATEST: &str = "latest.net";
pub const PLOT: &str = "progress.svg";
const SAMPLES: &str = "samples";
/// A stretch has the games that end within so many bytes of their file: some 100,000 positions.
const STRETCH_BYTES: u64 = 1 << 20;
/// Only the latest are read.
const MOST_STRETCHES: u64 = 400;
/// A lead is decisive once the odds of winning have grown by e so many times, to 97%, or else at so many hundredths of a pawn.
const DECISIVE: (f32, f32) = (3.5, 1500.0);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    version: u32,
    game: String,
    identity: u64,
    /// Over all the runs so far.
    pub seconds: f64,
    /// Each run plays games from seeds of its own.
    pub runs: u64,
    pub rounds: Vec<Round>,
    /// A checksum of the last net that passed its gate.
    #[serde(default)]
    pub passed_net: Option<u32>,
    /// A checksum of the net that the latest one grew from.
    #[serde(default)]
    pub origin: Option<u32>,
    /// See [`Folder::reckoning`].
    #[serde(default)]
    lead_per_odds: Option<f32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// When it ended.
    pub seconds: f64,
    pub games: usize,
    pub positions: usize,
    /// On the games that are kept back, as the fit went on.
    pub losses: Vec<f64>,
    #[serde(default)]
    pub samples_a_second: f64,
    pub gate_games: u64,
    /// The seconds that each seat started with.
    #[serde(default)]
    pub gate_clock: Option<f64>,
    /// Missing if all the games were won, or all lost.
    pub elo: Option<f64>,
    /// Half the width of the 95% interval.
    pub error: Option<f64>,
    pub passed: bool,
    /// It beat the net that it started from, but not the one at the output.
    #[serde(default)]
    pub lost_to_incumbent: bool,
}

/// Games that follow each other. Only the last stretch ever changes.
pub struct Stretch {
    pub number: u64,
    pub checksum: u32,
    pub games: Vec<SelfPlayGame>,
}

pub struct Folder {
    games: (Output, File),
    diary: Output,
    pub latest: Output,
    pub plot: Output,
    pub samples: PathBuf,
    pub state: State,
}

impl Folder {
    /// Makes the folder if it is missing, and keeps other trainings out of it.
    pub fn open(path: &Path, game: &Description) -> Result<Self, RunError> {
        files::make_folder(path)?;
        let (state_path, claim) = (path.join(STATE), |name| Output::claim(&path.join(name)));
        let output = claim(GAMES)?;
        let games = output.append()?;
        if !files::lock(&games) {
            return Err(RunError::bad_file(path, "another training is using it"));
        }
        let state = match fs::read(&state_path) {
            Ok(bytes) => State::read(&bytes).map_err(|cause| RunError::bad_file(&state_path, cause))?,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => State {
                version: VERSION,
                game: game.name.clone(),
                identity: game.identity,
                ..State::default()
            },
            Err(cause) => return Err(RunError::bad_file(&state_path, cause)),
        };
        if state.identity != game.identity {
            let other = if state.game == game.name { "other rules of " } else { "" };
            let cause =
                format!("it holds a training for {other}{}: choose another with --dir", quoted(&state.game));
            return Err(RunError::bad_file(path, cause));
        }
        let mut folder = Self {
            games: (output, games),
            diary: claim(STATE)?,
            latest: claim(LATEST)?,
            plot: claim(PLOT)?,
            samples: path.join(SAMPLES),
            state,
        };
        folder.state.runs += 1;
        folder.save()?;
        // This ends any line that a kill left unfinished.
        folder.append(b"\n")?;
        Ok(folder)
    }

    pub fn save(&self) -> Result<(), RunError> {
        Ok(self.diary.update(&serde_json::to_vec_pretty(&self.state).expect("it is plain data"))?)
    }

    pub fn latest_net(&self) -> Result<Option<Net>, RunError> {
        let path = self.latest.name();
        Ok(path.exists().then(|| Net::open(path)).transpose()?)
    }

    pub fn add_games<'a>(&mut self, games: impl Iterator<Item = &'a SelfPlayGame>) -> Result<(), RunError> {
        let lines: String =
            games.map(|game| serde_json::to_string(game).expect("it is plain data") + "\n").collect();
        self.append(lines.as_bytes())
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), RunError> {
        Ok(self.games.1.write_all(bytes).map_err(|cause| self.games.0.failure(&cause))?)
    }

    /// Lines that are cut short are passed over.
    pub fn stretches(&mut self) -> Result<Vec<Stretch>, RunError> {
        let mut bytes = Vec::new();
        let mut read = || {
            let file = &mut self.games.1;
            let first =
                (file.metadata()?.len() / STRETCH_BYTES).saturating_sub(MOST_STRETCHES) * STRETCH_BYTES;
            file.seek(SeekFrom::Start(first))?;
            file.read_to_end(&mut bytes).and(Ok(first))
        };
        let mut end = read().map_err(|cause| RunError::bad_file(self.games.0.name(), cause))?;
        let numbered = |line| {
            end += <[u8]>::len(line) as u64 + 1;
            (end / STRETCH_BYTES, line)
        };
        let lines: Vec<_> = bytes.split(|&byte| byte == b'\n').map(numbered).collect();
        let stretch = |lines: &[(u64, &[u8])]| {
            let mut hasher = crc32fast::Hasher::new();
            let games = lines.iter().inspect(|line| hasher.update(line.1));
            let games = games.filter_map(|line| serde_json::from_slice(line.1).ok()).collect();
            Stretch { number: lines[0].0, checksum: hasher.finalize(), games }
        };
        Ok(lines.par_chunk_by(|a, b| a.0 == b.0).map(stretch).collect())
    }

    /// Beyond this lead a position teaches next to nothing, and a third of self-play would go on such.
    pub fn decisive_lead(&self) -> i16 {
        self.settled_lead().map_or(DECISIVE.1, |lead| (DECISIVE.0 * lead).min(DECISIVE.1)) as i16
    }

    fn settled_lead(&self) -> Option<f32> {
        self.state.lead_per_odds.filter(|&lead| lead >= 1.0)
    }

    /// It is settled once a stretch is full, so that samples stay good, and scores keep their scale.
    pub fn reckoning(&mut self, outputs: usize, stretches: &[Stretch]) -> Reckoning {
        let fitted = || Reckoning::fitted(outputs, &games_of(stretches)).lead_per_odds;
        let lead_per_odds = self.settled_lead().unwrap_or_else(fitted);
        self.state.lead_per_odds = (stretches.len() > 1).then_some(lead_per_odds);
        Reckoning { outputs, lead_per_odds }
    }
}

pub fn games_of(stretches: &[Stretch]) -> Vec<&SelfPlayGame> {
    stretches.iter().flat_map(|stretch| &stretch.games).collect()
}

impl State {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let value: serde_json::Value = serde_json::from_slice(bytes).map_err(|cause| cause.to_string())?;
        if value["version"] != VERSION {
            return Err(format!(
                "it has version {} of the format, but this program reads {VERSION}",
                value["version"]
            ));
        }
        let state: Self = serde_json::from_value(value).map_err(|cause| cause.to_string())?;
        let times = state.rounds.iter().map(|round| round.seconds).chain([state.seconds]);
        if [0.0].into_iter().chain(times).is_sorted() {
            Ok(state)
        } else {
            Err("its seconds run backwards".into())
        }
    }
}
