//! Plays a study's trials for as long as it has, and keeps each in a journal from which the next run goes on.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use ahash::AHashSet;
use anyboard_arena::{GameName, Heading, Journal, JournalReader, Sides};
use anyboard_core::error::quoted;
use anyboard_core::files::make_folder;
use anyboard_core::game::Description;
use anyboard_library::api::Position;
use anyboard_library::play::mix;
use anyboard_queue::{self as queue, News, RunError, Server};
use serde::{Deserialize, Serialize};

use super::trial::{Outcome, Part, Trial, Trier};

/// After the first trial, they go round these. Journals rely on the order staying the same.
const CYCLE: [Part; 12] = {
    use Part::{Depth, Seats, Values};
    [Seats, Values, Values, Seats, Values, Values, Seats, Values, Values, Seats, Values, Depth]
};
/// By then every error is far below what matters.
const MOST_TRIALS: u64 = 120_000;

#[derive(Clone)]
pub struct Settings {
    /// In all, with those of earlier runs.
    pub seconds: f64,
    /// The search for forced wins is none.
    pub most_games: Option<u64>,
    pub seed: u64,
    pub parts: Vec<Part>,
    pub threads: usize,
    pub folder: PathBuf,
    pub server: Option<Server>,
}

/// Gets the seconds used so far and the games played.
pub type Progress<'a> = &'a dyn Fn(f64, usize);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    game: String,
    rules: u64,
    fen: String,
    nodes: u64,
    seed: u64,
}

impl Heading for Header {
    const WORK: &str = "study";
    const VERSION: u32 = 1;
    const FLAG: &str = "--dir";
}

#[derive(Serialize, Deserialize)]
struct Entry {
    trial: u64,
    /// The study's age when it was done.
    seconds: f64,
    #[serde(flatten)]
    outcome: Outcome,
}

pub struct Study {
    /// What reports call it.
    pub name: String,
    pub start: Position,
    pub nodes: u64,
    pub seconds: f64,
    pub(super) outcomes: Vec<Outcome>,
}

impl Study {
    /// Refuses what cannot be studied.
    pub fn new(name: String, start: Position, nodes: u64) -> Result<Self, RunError> {
        let refusal = match start.result_text() {
            Some(result) => format!("it is over before it begins. {result}"),
            None if Sides::of(start.description()).count() < 2 => "it has only one side".into(),
            None => return Ok(Self { name, start, nodes, seconds: 0.0, outcomes: Vec::new() }),
        };
        Err(RunError::Refused(format!("{} cannot be studied: {refusal}", quoted(&name))))
    }

    /// A game's name as part of a file's.
    pub fn file_stem(&self) -> String {
        let name = self.start.description().name.chars().take(60);
        name.map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect()
    }

    pub fn run(
        &mut self,
        settings: &Settings,
        stop: &AtomicBool,
        progress: Progress,
        news: News,
    ) -> Result<(), RunError> {
        let (description, fen) = (self.start.description(), self.start.fen());
        let (nodes, seed, game) = (self.nodes, settings.seed, GameName::of_start(&self.start));
        // A change of the rules begins another study, and leaves the old one.
        let id = Description::identity_of(&format!("{} {fen} {nodes} {seed}", description.identity));
        let (format, version, rules) = (Header::format(), Header::VERSION, description.identity);
        let header =
            Header { format, version, game: description.name.clone(), rules, fen: fen.clone(), nodes, seed };
        make_folder(&settings.folder)?;
        let (mut journal, done) = self
            .resume(&settings.folder.join(format!("{}-{:08x}.jsonl", self.file_stem(), id >> 32)), &header)?;

        // The wait for a server's first worker is no part of the time.
        let begun = if settings.server.is_some() { OnceLock::new() } else { OnceLock::from(Instant::now()) };
        let earlier = self.seconds;
        let age = || earlier + begun.get().map_or(0.0, |begun| begun.elapsed().as_secs_f64());
        let part =
            |number: u64| number.checked_sub(2).map_or(Part::Wins, |it| CYCLE[it as usize % CYCLE.len()]);
        let wanted = (1..=MOST_TRIALS).filter(|&number| settings.parts.contains(&part(number)));
        let searches = usize::from(settings.parts.contains(&Part::Wins));
        let trials = wanted
            .take((settings.most_games.unwrap_or(u64::MAX) as usize).saturating_add(searches))
            .filter(|number| !done.contains(number))
            // Those that have begun are finished, or long games would be left out more often than short ones.
            .take_while(|_| age() < settings.seconds)
            .map(|number| {
                (
                    number,
                    Trial {
                        game: game.clone(),
                        fen: fen.clone(),
                        part: part(number),
                        nodes,
                        seed: mix(seed, number),
                    },
                )
            });
        let start = self.start.clone();
        let is_game = |outcome: &Outcome| !matches!(outcome, Outcome::Wins(_));
        let mut games = self.outcomes.iter().filter(|it| is_game(it)).count();
        let collect = |ready: Vec<(u64, Outcome)>| {
            begun.get_or_init(Instant::now);
            self.seconds = (100.0 * age()).round() / 100.0;
            let entries: Vec<_> = ready
                .into_iter()
                .map(|(trial, outcome)| Entry { trial, seconds: self.seconds, outcome })
                .collect();
            journal.append(&entries)?;
            for entry in entries {
                self.check(&entry.outcome)
                    .map_err(|cause| RunError::Failed(format!("trial {}: {cause}", entry.trial)))?;
                games += usize::from(is_game(&entry.outcome));
                self.outcomes.push(entry.outcome);
            }
            progress(self.seconds, games);
            // A server's queue holds far more than has begun.
            let is_late = settings.server.is_some() && self.seconds >= settings.seconds;
            Ok(if is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        match settings.server.as_ref().filter(|_| earlier < settings.seconds) {
            Some(server) => queue::run_through(
                server,
                mix(id, done.len() as u64),
                Vec::new(),
                trials,
                stop,
                collect,
                news,
            ),
            None => queue::run_here(trials, settings.threads, || Trier::new(Some(&start)), stop, collect),
        }
    }

    /// Gives the numbers of the trials that are done.
    fn resume(&mut self, path: &Path, header: &Header) -> Result<(Journal, AHashSet<u64>), RunError> {
        let (mut journal, mut done) = (Journal::lock::<Header>(path)?, AHashSet::new());
        let (Some(earlier), mut reader) = JournalReader::open::<Header>(path)? else {
            return journal.begin(header).map(|()| (journal, done));
        };
        if earlier != *header {
            return Err(RunError::bad_file(path, "it is the journal of another study"));
        }
        while let Some(Entry { trial, seconds, outcome }) = reader.next_entry()? {
            self.check(&outcome).map_err(|cause| reader.fault(cause))?;
            self.seconds = self.seconds.max(seconds);
            self.outcomes.extend(done.insert(trial).then_some(outcome));
        }
        journal.continue_after(&reader).map(|()| (journal, done))
    }

    /// A journal may have been edited, and a worker may be of another build.
    fn check(&self, outcome: &Outcome) -> Result<(), &'static str> {
        let sides = Sides::of(self.start.description()).count();
        let is_score = |score: f64| (0.0..=1.0).contains(&score);
        let fits = match outcome {
            Outcome::Wins(forced) => {
                let proofs = forced.start.iter().chain(forced.traps.iter().map(|(_, proof)| proof));
                proofs.filter_map(|proof| proof.winner).all(|side| side < sides)
            }
            Outcome::Seats(played) => played.scores.len() == sides && played.plies <= 1 << 16,
            Outcome::Depth(score) => is_score(*score),
            Outcome::Values(game) => {
                game.iter().all(|it| is_score(it.score) && it.sides.iter().all(|&side| side < sides))
            }
        };
        if fits { Ok(()) } else { Err("it is no result of this game") }
    }
}
