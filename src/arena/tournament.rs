//! A match from its command line to its standings.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyboard_core::game::Description;
use anyboard_library::api::Position;
use anyboard_library::catalogue::{self, DEFAULT_GAME};
use anyboard_queue::{self as queue, Collected, Versatile, Worker};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::flags::{Role, Settings};
use super::host::Venue;
use super::journal::{Entry, Header, Journal, Reader};
use super::ledger::Programme;
use super::log::{Level, Log};
use super::openings::{Balance, Openings, Source};
use super::plan::{GameName, Plan};
use super::played::{FinishedGame, Foul, Termination};
use super::player::Launch;
use super::schedule::{Format, Sides};
use super::writer::Writer;
use super::{RunError, merge};

/// Runs `anyboard match`. Raising `stop` ends it soon, with all finished games kept.
/// A worker gives jobs of another kind to a `sideline`, which is told its `-variant`.
pub fn run<W: Worker<Job: DeserializeOwned, Output: Serialize>>(
    arguments: &[String],
    sideline: fn(&Position) -> W,
    stop: &AtomicBool,
    out: &mut dyn Write,
) -> Result<(), RunError> {
    let mut settings = Settings::parse(arguments)?;
    if let Role::Print(text) = settings.role {
        return Ok(out.write_all(text.as_bytes())?);
    }
    let game = settings.variant.as_deref().unwrap_or(DEFAULT_GAME);
    let start = Position::start(game)?;
    if let Some((file, _)) = catalogue::split_path(game) {
        let path = std::path::absolute(file).map_err(|cause| RunError::bad_file(file.as_ref(), cause))?;
        settings.machine.definition = Some((start.clone(), path.to_string_lossy().into_owned()));
    }
    settings.check_files()?;
    let log = &Log::open(&settings.log, settings.is_strict)?;
    settings.warnings.iter().try_for_each(|warning| log.warn(warning))?;
    let result = match &settings.role {
        Role::Merge(paths) => merge::run(paths, &settings, log, out),
        Role::Worker => work(&settings, || sideline(&start), log, stop),
        _ => play(&settings, start, log, stop, out),
    };
    result.inspect_err(|run_error| log.write(Level::Error, run_error))
}

fn work<W: Worker<Job: DeserializeOwned, Output: Serialize>>(
    settings: &Settings,
    sideline: impl Fn() -> W + Sync,
    log: &Log,
    stop: &AtomicBool,
) -> Result<(), RunError> {
    if settings.machine.launches.is_empty() {
        return Err(RunError::Refused("a worker runs only its own engines: give each with -engine".into()));
    }
    need_programs(&settings.machine.launches)?;
    let venue = Venue::new(&settings.machine, log);
    queue::work_for(
        &settings.server,
        settings.threads()?,
        || Versatile(venue.host(), sideline()),
        stop,
        &|news| log.say(news),
    )
}

fn play(
    settings: &Settings,
    start: Position,
    log: &Log,
    stop: &AtomicBool,
    out: &mut dyn Write,
) -> Result<(), RunError> {
    let is_chess = start.description().name == DEFAULT_GAME;
    let default_source = if is_chess { Source::Start } else { Source::Random(Balance::default()) };
    let source = settings.openings.as_ref().unwrap_or(&default_source);
    let mut header = header(settings, &start, source, log)?;
    let threads = settings.threads()?;
    if is_chess && settings.openings.is_none() && header.plan.rounds > 2 {
        log.say("Every game begins at the start, so many may be alike: -openings format=random varies them");
    }

    let path = settings.journal.clone().unwrap_or_else(|| default_journal(&header));
    let journal = Journal::lock::<Header>(&path)?;
    let (earlier, reader) = Reader::open::<Header>(&path)?;
    let mut run = Run { settings, log, journal, is_pristine: earlier.is_none() };
    let result = (|| {
        match &earlier {
            Some(earlier) => run.adopt(&mut header, earlier)?,
            // Shards must agree without being told.
            None if settings.seed.is_none() && settings.shard.is_none() => {
                header.plan.seed = fastrand::u32(..).into();
            }
            None => {}
        }
        let programme = Programme::new(header.plan.clone(), start)?;
        let openings = source.open(&programme.start, programme.plan.rounds, programme.plan.seed, log)?;
        let mut writer = Writer::new(&programme, &settings.wanted, earlier.is_some(), log, out)?;
        match earlier {
            Some(_) => run.resume(reader, &mut writer)?,
            None => run.journal.begin(&header)?,
        }
        let played = run.play(&programme, header.id, openings, &mut writer, threads, stop);
        if run.is_pristine { played } else { played.and(writer.finish()) }
    })();
    run.close(result)
}

fn header(settings: &Settings, start: &Position, source: &Source, log: &Log) -> Result<Header, RunError> {
    let sides = Sides::of(start.description());
    let count = sides.count() as u64;
    let (rounds, games) = settings.rounds_and_games(count);
    let format = Format {
        seeds: settings.is_gauntlet.then(|| settings.seeds.unwrap_or(1)),
        games,
        rotates: !settings.keeps_seats,
        is_reversed: settings.is_reversed,
    };
    let plan = Plan {
        game: GameName::of(start.description(), settings.machine.definition.is_some()),
        engines: settings.entrants.clone(),
        format,
        rounds,
        seed: settings.seed.unwrap_or(0),
        openings: source.describe()?,
        adjudication: settings.adjudication,
        sprt: settings.sprt,
        spsa: settings.spsa.clone(),
        groups_games: !settings.counts_singly,
        details: settings.details.clone(),
    };
    plan.schedule(&sides)?;
    plan.check(sides.count())?;
    if format.games > 1 && !format.games.is_multiple_of(count) {
        log.warn(format!(
            "-games {} gives no engine all {count} seats equally in a round; -repeat does",
            format.games
        ))?;
    }
    if matches!(settings.role, Role::Alone) {
        need_programs(&settings.machine.launches)?;
    }
    Ok(Header::new(plan, settings.shard, settings.machine.launches.iter().map(Launch::build).collect()))
}

fn need_programs(launches: &[Launch]) -> Result<(), RunError> {
    launches.iter().try_for_each(Launch::check)
}

/// The same command finds the same journal, unless an engine or its net has changed since: that makes a new match.
fn default_journal(header: &Header) -> PathBuf {
    let identity = serde_json::json!([Plan { rounds: 0, ..header.plan.clone() }, header.builds]).to_string();
    let shard = header.shard.map(|shard| format!("-{}of{}", shard.index, shard.count)).unwrap_or_default();
    format!("match-{:08x}{shard}.jsonl", Description::identity_of(&identity) >> 32).into()
}

struct Run<'a> {
    settings: &'a Settings,
    log: &'a Log,
    journal: Journal,
    /// The journal is ours, and has no game.
    is_pristine: bool,
}

impl Run<'_> {
    /// Makes this the match that the journal began, if it can be.
    fn adopt(&self, header: &mut Header, earlier: &Header) -> Result<(), RunError> {
        header.id = earlier.id;
        header.plan.seed = self.settings.seed.unwrap_or(earlier.plan.seed);
        if let Some(part) =
            header.plan.difference(&earlier.plan).or((header.shard != earlier.shard).then_some("shard"))
        {
            let cause = format!("it is the journal of another match, which differs in the {part}");
            return Err(RunError::bad_file(&self.journal.path, cause));
        }
        let builds = header.builds.iter().zip(&earlier.builds).zip(&header.plan.engines);
        builds.filter(|((now, then), _)| now != then).try_for_each(|(_, engine)| {
            self.log.warn(format!(
                "the program of {}, or a file that it reads, has changed since the match began",
                engine.name
            ))
        })
    }

    fn resume(&mut self, mut reader: Reader, writer: &mut Writer) -> Result<(), RunError> {
        while let Some(entry) = reader.next_entry::<Entry>()? {
            writer.recall(&entry, &reader)?;
        }
        self.is_pristine = writer.ledger.tally.games == 0;
        self.log.say(format_args!(
            "Resuming from {}, which has {} games",
            reader.path.display(),
            writer.ledger.tally.games
        ));
        self.journal.continue_after(&reader)
    }

    fn play(
        &mut self,
        programme: &Programme,
        id: u32,
        mut openings: Openings,
        writer: &mut Writer,
        threads: usize,
        stop: &AtomicBool,
    ) -> Result<(), RunError> {
        let (settings, log, schedule) = (self.settings, self.log, &programme.schedule);
        let due = schedule.games_in(settings.shard);
        // A shard sees only a part of the test.
        let is_over = |writer: &Writer| {
            let tally = &writer.ledger.tally;
            tally.games >= due || tally.ends_test() && settings.shard.is_none()
        };
        if is_over(writer) {
            self.is_pristine = false;
            return Ok(());
        }
        log.write(
            Level::Info,
            format_args!("{due} games of {}, seed {}", programme.plan.game.name, programme.plan.seed),
        );
        writer.go_live(due);
        let counted = writer.ledger.counted.clone();
        let numbers = schedule.numbers(settings.shard).filter(move |&number| !counted.has(number));
        let jobs = numbers.map(move |number| {
            (number, programme.fixture(number, openings.of_round(schedule.round(number))))
        });
        let is_remote = matches!(settings.role, Role::Coordinator);
        let collect = |ready: Vec<(u64, FinishedGame)>| -> Collected {
            let entries: Vec<_> = ready.into_iter().map(|(game, played)| Entry { game, played }).collect();
            for entry in entries.iter().filter(|_| is_remote) {
                let checked = programme.check(entry).and_then(|()| programme.replay(entry).map(drop));
                checked.map_err(|cause| RunError::Failed(format!("a worker's result is wrong: {cause}")))?;
            }
            let ends = self.journal.append(&entries)?;
            self.is_pristine = false;
            let mut review = Ok(());
            for (entry, end) in entries.iter().zip(ends) {
                writer.take(entry)?;
                review = review.and(self.review(entry, !is_over(writer)));
                if is_over(writer) {
                    // A test ends with the game that decides it, however many came with that one.
                    return self.journal.cut(end).and(review).map(ControlFlow::Break);
                }
            }
            review.map(ControlFlow::Continue)
        };
        if is_remote {
            queue::run_through(&settings.server, id.into(), Vec::new(), jobs, stop, collect, &|news| {
                log.say(news);
            })?;
        } else {
            let venue = Venue::new(&settings.machine, log);
            queue::run_here(jobs, threads, || venue.host(), stop, collect)?;
        }
        if is_over(writer) { Ok(()) } else { Err(RunError::Failed("interrupted".into())) }
    }

    /// Whether the match may go on after this game.
    fn review(&self, Entry { game, played }: &Entry, goes_on: bool) -> Result<(), RunError> {
        if played.culprit.is_none() {
            self.log.write(Level::Info, format_args!("game {game}: {} ({})", played.result(), played.reason));
        }
        played.fouls().try_for_each(|Foul { side, termination, reason }| {
            let news = format!("{} forfeits game {game}: {reason}", played.engines[side]);
            self.log.write(Level::Warn, &news);
            match termination {
                _ if self.settings.is_strict => self.log.warn(news),
                Termination::Crash | Termination::Hang if goes_on && !self.settings.recovers => {
                    Err(RunError::Failed(format!("{news}; -recover would have gone on")))
                }
                _ => Ok(()),
            }
        })
    }

    /// A journal is left behind if it was asked for, or if the match needs it to go on.
    fn close(self, result: Result<(), RunError>) -> Result<(), RunError> {
        let (is_named, path) = (self.settings.journal.is_some(), self.journal.path.display().to_string());
        // Workers may go on with the games that are out, for the journal's match.
        let is_unused = self.is_pristine && !matches!(self.settings.role, Role::Coordinator);
        if is_unused || result.is_ok() && !is_named && self.settings.shard.is_none() {
            self.journal.remove();
            return result;
        }
        match result {
            Err(RunError::Failed(cause)) if !self.is_pristine => Err(RunError::Failed(format!(
                "{cause}\nThe finished games are in {path}, and the same command resumes the match."
            ))),
            Ok(()) if !is_named => {
                self.log.say(format_args!("The shard's games are in {path}, for --merge"));
                Ok(())
            }
            other => other,
        }
    }
}
