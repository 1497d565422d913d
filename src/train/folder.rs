//! What a training keeps on disk, so that it can resume: its games, its latest net and its diary.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyboard_core::error::quoted;
use anyboard_core::files::{self, Output};
use anyboard_core::game::Description;
use anyboard_nnue::Net;
use anyboard_queue::RunError;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::played::SelfPlayGame;

const VERSION: u32 = 1;
const STATE: &str = "state.json";
const GAMES: &str = "games.jsonl";
const LATEST: &str = "latest.net";
pub const PLOT: &str = "progress.svg";
/// Only the latest games are read: some 20 million positions, which take about 4 GB as samples.
const MOST_BYTES: u64 = 200 << 20;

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
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// When it ended.
    pub seconds: f64,
    pub games: usize,
    pub positions: usize,
    /// On the games that are kept back, as the fit went on.
    pub losses: Vec<f64>,
    pub gate_games: u64,
    /// Missing if all the games were won, or all lost.
    pub elo: Option<f64>,
    /// Half the width of the 95% interval.
    pub error: Option<f64>,
    pub passed: bool,
    /// It beat the net that it started from, but not the one at the output.
    #[serde(default)]
    pub lost_to_incumbent: bool,
}

pub struct Folder {
    games: (Output, File),
    diary: Output,
    pub latest: Output,
    pub plot: Output,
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
    pub fn games(&mut self) -> Result<Vec<SelfPlayGame>, RunError> {
        let mut bytes = Vec::new();
        let mut read = || {
            let file = &mut self.games.1;
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(MOST_BYTES)))?;
            file.read_to_end(&mut bytes)
        };
        read().map_err(|cause| RunError::bad_file(self.games.0.name(), cause))?;
        Ok(bytes
            .par_split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice(line).ok())
            .collect())
    }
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
