//! A whole training: rounds of self-play, fitting and a gate, within a budget of time.

use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyboard_arena::{GameName, Histogram};
use anyboard_core::files::{self, Output};
use anyboard_library::api::Position;
use anyboard_library::play::mix;
use anyboard_nnue::{Choice, Layout, Net};
use anyboard_queue::{self as queue, RunError, Server};
use indicatif::{ProgressBar, ProgressStyle};

use super::descent::Fit;
use super::folder::{Folder, Round, games_of};
use super::gate::{self, Examiner, Incumbent, Verdict, most_half_points, sides_of};
use super::layer::Layer;
use super::net_fit::NetFitter;
use super::played::SelfPlayGame;
use super::plot;
use super::sample_files::{Sampler, listed};
use super::self_play::{Batch, Player, analyser_with, choice_of};

/// The shares of a round's time for self-play, at most for fitting, and at least for the gate.
const PLAYING: f64 = 0.8;
const FITTING: f64 = 0.12;
const GATE: f64 = 0.08;
/// Rounds double in length from this share of the budget, up to so many seconds.
const FIRST_ROUND: f64 = 1.0 / 7.0;
const LONGEST_ROUND: f64 = 3600.0;
/// A gate has at least so many openings, however long they take, and at most so many.
const OPENINGS: (u64, u64) = (10, 1000);

pub struct Settings {
    pub start: Position,
    pub seconds: f64,
    pub threads: usize,
    pub nodes: u64,
    pub width: Option<usize>,
    pub seed: u64,
    /// The net to start from and to beat, as `EvalFile` gives it.
    pub origin: String,
    pub folder: PathBuf,
    pub out: PathBuf,
    pub server: Option<Server>,
    /// Whether each round is reported as JSON.
    pub is_json: bool,
}

pub struct TrainingRun<'a> {
    settings: &'a Settings,
    stop: &'a AtomicBool,
    layout: Layout,
    origin: Option<Arc<Net>>,
    folder: Folder,
    out: Output,
    /// When this run began, and the seconds that earlier ones had spent.
    begun: (Instant, f64),
    bar: ProgressBar,
}

impl<'a> TrainingRun<'a> {
    pub fn new(settings: &'a Settings, stop: &'a AtomicBool) -> Result<Self, RunError> {
        let (start, description) = (&settings.start, settings.start.description());
        let feature_shape = start.feature_shape().ok_or_else(|| {
            RunError::Refused(format!(
                "{} is worked out exactly, so there is nothing to learn",
                description.name
            ))
        })?;
        // The net to start from may be either of these, so it is read after they are claimed.
        if settings.out.starts_with(&settings.folder) {
            files::make_folder(&settings.folder)?;
        }
        let out = Output::claim(&settings.out)?;
        incumbent(&out)?;
        let folder = Folder::open(&settings.folder, description)?;
        let choice = Choice::read(&settings.origin)?;
        choice.check(description, Some(feature_shape))?;
        let origin = choice.for_game(description, feature_shape);
        if let Some(origin) = origin
            .as_ref()
            .filter(|net| net.width > 0 && settings.width.is_some_and(|width| width != net.width))
        {
            let width = origin.width;
            return Err(RunError::Refused(format!(
                "the net to start from is {width} wide: for another --width, add --from none"
            )));
        }
        let diagrams: Vec<_> = (0..description.kinds.len()).filter_map(|kind| start.diagram(kind)).collect();
        let layout = origin
            .as_ref()
            .map_or_else(|| Layout::new(description, feature_shape, &diagrams), |net| net.layout.clone());
        // What the general net gives this game, as a net of its own.
        let general = if origin.is_none() { analyser_with(choice)?.term_weights(start) } else { None };
        let general = general.map(|it| Arc::new(Net::of_terms(description, layout.clone(), it.families())));
        let origin = origin.or(general);
        let style = ProgressStyle::with_template("{msg:44} [{wide_bar}] {percent:>3}%")
            .expect("the template is good");
        let bar = ProgressBar::new(settings.seconds as u64).with_style(style.progress_chars("=> "));
        Ok(Self {
            settings,
            stop,
            layout,
            origin,
            begun: (Instant::now(), folder.state.seconds),
            folder,
            out,
            bar,
        })
    }

    /// Says whether the training has made a net that passed its gate.
    pub fn run(mut self, out: &mut dyn Write) -> Result<bool, RunError> {
        let outcome = self.run_rounds(out);
        self.bar.finish_and_clear();
        outcome.and(self.save())?;
        Ok(self.folder.state.rounds.iter().any(|round| round.passed))
    }

    fn run_rounds(&mut self, out: &mut dyn Write) -> Result<(), RunError> {
        let budget = self.settings.seconds;
        for (number, round) in (1..).zip(&self.folder.state.rounds) {
            report(number, round, self.settings.is_json, out)?;
        }
        loop {
            let begun = self.folder.state.rounds.last().map_or(0.0, |round| round.seconds);
            let (left, usual) = (budget - begun, (begun + budget * FIRST_ROUND).min(LONGEST_ROUND));
            if left < usual / 5.0 {
                return Ok(());
            }
            let length = if left < 1.5 * usual { left } else { usual };
            self.play_until(begun + length * PLAYING)?;
            let pool = anyboard_core::threads::pool(self.settings.threads)?;
            let (net, round) = pool.install(|| self.fit(length * FITTING))?;
            let gate = (begun + length - self.spent()).max(length * GATE);
            let round = self.examine(&net, round, gate)?;
            self.folder.latest.update(&net.to_bytes())?;
            self.folder.state.origin = Some(self.origin_checksum());
            self.bar
                .suspend(|| report(self.folder.state.rounds.len() + 1, &round, self.settings.is_json, out))?;
            self.folder.state.rounds.push(round);
            self.folder.plot.update(plot::draw(&self.folder.state.rounds).as_bytes())?;
            self.save()?;
        }
    }

    fn spent(&self) -> f64 {
        self.begun.1 + self.begun.0.elapsed().as_secs_f64()
    }

    fn save(&mut self) -> Result<(), RunError> {
        self.folder.state.seconds = self.spent();
        self.folder.save()
    }

    fn show(&self, work: &str) {
        self.bar.set_message(format!("round {}: {work}", self.folder.state.rounds.len() + 1));
        self.bar.set_position(self.spent() as u64);
    }

    fn check_stop(&self) -> Result<(), RunError> {
        if self.stop.load(Relaxed) { Err(interruption()) } else { Ok(()) }
    }

    /// A seed that no other round or run has.
    fn seed(&self) -> u64 {
        mix(mix(self.settings.seed, self.folder.state.runs), self.folder.state.rounds.len() as u64)
    }

    fn play_until(&mut self, end: f64) -> Result<(), RunError> {
        if self.spent() >= end && self.folder.state.runs > 1 {
            return Ok(());
        }
        let Settings { start, threads, nodes, server, .. } = self.settings;
        let net = self.folder.latest_net()?.map(Arc::new).or_else(|| self.origin.clone());
        let (game, seed, stop) = (GameName::of_start(start), self.seed(), self.stop);
        let (nodes, decisive) = (*nodes, self.folder.decisive_lead());
        let batches = (0..)
            .map(|number| (number, Batch { game: game.clone(), seed: mix(seed, number), nodes, decisive }));
        let (bar, mut games) = (self.bar.clone(), 0);
        self.show("playing");
        let collect = |ready: Vec<(u64, Vec<SelfPlayGame>)>| {
            self.folder.add_games(ready.iter().flat_map(|(_, games)| games).inspect(|_| games += 1))?;
            self.show(&format!("playing, {games} games"));
            if self.spent() > self.folder.state.seconds + 2.0 {
                self.save()?;
            }
            Ok(if self.spent() < end { Continue(()) } else { Break(()) })
        };
        if let Some(server) = server {
            let (briefing, news) =
                (net.map(|net| net.to_bytes()), |news: &str| bar.suspend(|| eprintln!("{news}")));
            queue::run_through(server, seed, briefing.unwrap_or_default(), batches, stop, collect, &news)?;
        } else {
            queue::run_here(batches, *threads, || Player::new(Some(start), net.clone()), stop, collect)?;
        }
        self.check_stop()
    }

    fn origin_checksum(&self) -> u32 {
        self.origin.as_deref().map_or(0, checksum)
    }

    /// The last round's net, unless `--from` or `--width` has changed since.
    fn last_weights(&self) -> Result<Option<Arc<Net>>, RunError> {
        let is_heir = self.folder.state.origin == Some(self.origin_checksum());
        let fits = |net: &Net| {
            net.layout == self.layout
                && (net.width == 0 || self.settings.width.is_none_or(|it| it == net.width))
        };
        Ok(self
            .folder
            .latest_net()?
            .filter(|net| is_heir && fits(net))
            .map(Arc::new)
            .or_else(|| self.origin.clone()))
    }

    fn fit(&mut self, seconds: f64) -> Result<(Net, Round), RunError> {
        self.show("reading the games");
        let Settings { start, width, seed, .. } = self.settings;
        let stretches = self.folder.stretches()?;
        let (games, reckoning) =
            (games_of(&stretches).len(), self.folder.reckoning(self.layout.outputs, &stretches));
        let sampler =
            Sampler { start, layout: &self.layout, reckoning, net: &choice_of(self.origin.clone()) };
        let files = sampler.files(&self.folder.samples, &stretches)?;
        drop(stretches);
        let ((mut samples, tests), last) = (listed(&files), self.last_weights()?);
        let terms = analyser_with(choice_of(last.clone()))?.term_weights(start);
        let mut fitter = NetFitter::new(start.description(), &self.layout, terms, reckoning, *seed);
        if let Some(layer) = last.as_deref().and_then(Layer::of_net) {
            fitter.add_layer(layer);
        }
        let positions = samples.len();
        let fit =
            fitter.fit_and_widen(*width, (&mut samples, &tests), Duration::from_secs_f64(seconds), || {
                self.show(&format!("fitting to {positions} positions"));
                !self.stop.load(Relaxed)
            });
        let Fit { best, losses, samples_a_second } = fit.ok_or_else(interruption)?;
        Ok((fitter.net(&best), Round { games, positions, losses, samples_a_second, ..Round::default() }))
    }

    /// A net passes, and is written, if it beats both the one that it started from and the one that it would replace.
    fn examine(&mut self, net: &Net, round: Round, seconds: f64) -> Result<Round, RunError> {
        let (start, earlier) = (&self.settings.start, incumbent(&self.out)?);
        let fits = |net: &Choice| net.check(start.description(), start.feature_shape()).is_ok();
        let is_own = earlier.as_ref().map(checksum) == self.folder.state.passed_net;
        let is_origin = earlier.as_ref() == self.origin.as_deref();
        let rival = earlier.map(|net| Choice::Own(Arc::new(net))).filter(fits);

        let results = self.play_gate(net, choice_of(self.origin.clone()), seconds)?;
        let (elo, finite) = (results.elo(), |value: f64| value.is_finite().then_some(value));
        let standing = if is_own { Incumbent::EarlierRound } else { Incumbent::Other };
        let second_match = |rival| (standing, || self.play_gate(net, rival, seconds).map(gate::superiority));
        let verdict = gate::verdict(
            gate::superiority(results.clone()),
            rival.clone().filter(|_| !is_origin).map(second_match),
        )?;
        let round = Round {
            gate_games: sides_of(start) as u64 * results.samples(),
            gate_clock: Some(self.gate_clock(seconds)),
            elo: finite(elo.value),
            error: finite(elo.error),
            passed: verdict == Verdict::Passed,
            lost_to_incumbent: verdict == Verdict::LostToIncumbent,
            ..round
        };
        if round.passed {
            let write = if rival.is_some() && is_own { Output::update } else { Output::write };
            write(&self.out, &net.to_bytes())?;
            self.folder.state.passed_net = Some(checksum(net));
        }
        Ok(Round { seconds: self.spent(), ..round })
    }

    fn gate_clock(&self, seconds: f64) -> f64 {
        gate::clock_for(&self.settings.start, seconds * self.settings.threads as f64)
    }

    fn play_gate(&self, net: &Net, rival: Choice, seconds: f64) -> Result<Histogram, RunError> {
        let (start, seed, end) = (&self.settings.start, self.seed(), self.spent() + seconds);
        let (nets, clock) = ([Choice::Own(Arc::new(net.clone())), rival], self.gate_clock(seconds));
        let (sides, mut results) = (sides_of(start) as u64, Histogram::new(sides_of(start) as u64));
        let collect = |ready: Vec<(u64, usize)>| {
            for (_, half_points) in ready {
                results.add(half_points, most_half_points(start));
            }
            self.show(&format!("gate, {} games, Elo {:+.0}", sides * results.samples(), results.elo().value));
            Ok(if self.spent() < end || results.samples() < OPENINGS.0 { Continue(()) } else { Break(()) })
        };
        let openings = (0..OPENINGS.1).map(|number| (number, mix(seed, number)));
        queue::run_here(
            openings,
            self.settings.threads,
            || Examiner::new(start, nets.clone(), clock),
            self.stop,
            collect,
        )?;
        self.check_stop()?;
        Ok(results)
    }
}

fn interruption() -> RunError {
    RunError::Failed("interrupted; the same command resumes".into())
}

fn checksum(net: &Net) -> u32 {
    crc32fast::hash(&net.to_bytes())
}

/// The net that is at the output now. Any other file there is not ours to replace.
fn incumbent(out: &Output) -> Result<Option<Net>, RunError> {
    let net = out.earlier()?.map(|_| Net::open(out.name())).transpose();
    net.map_err(|cause| RunError::Refused(format!("{cause}; choose another file with -o")))
}

fn report(number: usize, round: &Round, is_json: bool, out: &mut dyn Write) -> Result<(), RunError> {
    if is_json {
        let mut object = serde_json::json!(round);
        object["round"] = number.into();
        writeln!(out, "{object}")?;
        return Ok(out.flush()?);
    }
    let Round { games, positions, losses, gate_games, .. } = round;
    let before = losses.first().copied().unwrap_or_default();
    let after = losses.iter().copied().fold(before, f64::min);
    let rate = Some(round.samples_a_second).filter(|&rate| rate > 0.0);
    let rate = rate.map(|rate| format!(" at {rate:.0} a second")).unwrap_or_default();
    let clock = round.gate_clock.map(|clock| format!(" at {clock}+{:.3}", clock / 100.0)).unwrap_or_default();
    let elo = round.elo.map_or("beyond measure".into(), |elo| format!("{elo:+.0}"));
    let error = round.error.map(|error| format!(" +/- {error:.0}")).unwrap_or_default();
    let verdict = match (round.passed, round.lost_to_incumbent) {
        (true, _) => "passed",
        (_, true) => "not passed, since it did not beat the net that it would replace",
        _ => "not passed",
    };
    writeln!(
        out,
        "round {number}: {games} games, {positions} positions{rate}, loss {before:.5} to {after:.5}; \
         Elo {elo}{error} in {gate_games} games{clock}: {verdict}"
    )?;
    Ok(out.flush()?)
}
