//! What every protocol's session has: the options, the game that they choose, and the analyser.

use std::io;
use std::sync::Arc;

use anyboard_core::error::{Error, quoted};
use anyboard_library::api::{Analyser, Position};
use anyboard_library::catalogue::{self, Catalogue};
use engine_proto::uci::{OptionKind, OptionSpec};

use super::job::{Job, Order, Runner};
use super::options::{self, Options, Setting};
use super::{Policy, Protocol};

pub struct Equipment {
    pub policy: Policy,
    pub protocol: Protocol,
    pub options: Options,
    /// The game's start.
    pub start: Position,
    /// The game last asked for, if it was unknown: a GUI may name it before the file that has it.
    unknown_game: Option<String>,
    runner: Runner,
    /// Away while a job has it.
    analyser: Option<Box<Analyser>>,
    /// Changes that the analyser must undergo when it is back.
    changes: Vec<Setting>,
    /// A GUI may give the net before its game, so the two are compared only when they are needed.
    is_net_unchecked: bool,
}

/// Why an option was left as it was.
pub struct Refusal {
    /// Missing if the name is unknown.
    pub setting: Option<Setting>,
    pub cause: String,
}

impl Equipment {
    pub fn new(runner: Runner, policy: Policy, catalogue: Arc<Catalogue>) -> Result<Self, Error> {
        let options = Options::of(catalogue);
        Ok(Self {
            policy,
            protocol: Protocol::Uci,
            start: options.catalogue.load(options.game())?.into(),
            analyser: Some(Box::new(Analyser::new(options.threads, options.hash_megabytes)?)),
            options,
            unknown_game: None,
            runner,
            changes: Vec::new(),
            is_net_unchecked: false,
        })
    }

    /// The options that this client may set, under its protocol's names.
    pub fn offers(&self) -> Vec<(Setting, OptionSpec)> {
        let offer = |(setting, spec)| {
            let mut spec = self.policy.allow(setting, spec)?;
            spec.name = self.protocol.option_name(&spec.name);
            if let (Setting::Variant, OptionKind::Combo { default, choices }) = (setting, &mut spec.kind) {
                (*default, *choices) = (self.protocol.usual_game().into(), self.options.catalogue.names());
                // These GUIs draw one family of boards.
                if matches!(self.protocol, Protocol::Usi | Protocol::Ucci) {
                    let kin = catalogue::names_in(&catalogue::family_of(default));
                    let is_own =
                        |name: &String| self.options.catalogue.own().iter().any(|(own, _)| own == name);
                    choices.retain(|name| kin.contains(&name.as_str()) || is_own(name));
                }
            }
            (setting != Setting::Chess960 || self.protocol == Protocol::Uci).then_some((setting, spec))
        };
        options::specs().into_iter().filter_map(offer).collect()
    }

    /// Sets an option, by any of its names. [`Self::apply_changes`] must follow.
    pub fn set(&mut self, name: &str, value: Option<&str>) -> Result<Setting, Refusal> {
        let (setting, spec) = options::find(name).map_err(|cause| Refusal { setting: None, cause })?;
        let refuse = |cause| Refusal { setting: Some(setting), cause };
        let spec = self.policy.allow(setting, spec);
        let spec = spec.ok_or_else(|| refuse(format!("the option {} is not allowed here", quoted(name))))?;
        let mut options = self.options.clone();
        let changed = options.set(setting, &spec, value);
        if setting == Setting::Variant {
            self.unknown_game = value.filter(|_| changed.is_err()).map(String::from);
        }
        changed.map_err(refuse)?;
        if let Some(name) = self.unknown_game.as_ref().and_then(|name| options.catalogue.resolve(name).ok()) {
            (options.variant, self.unknown_game) = (Some(name), None);
        }
        let choice = |options: &Options| (options.game().to_owned(), options.is_shuffled());
        if choice(&options) != choice(&self.options) || setting == Setting::VariantPath {
            let load = if options.is_shuffled() { Catalogue::load_shuffled } else { Catalogue::load };
            let start = Position::from(
                load(&options.catalogue, options.game()).map_err(|cause| refuse(cause.to_string()))?,
            );
            self.protocol.check_game(&start).map_err(refuse)?;
            self.start = start;
        }
        self.options = options;
        self.change(setting);
        Ok(setting)
    }

    /// Why each of the user's games that cannot be played was left out.
    pub fn unplayable_games(&self) -> Vec<String> {
        let games = self.options.catalogue.own().iter();
        games
            .filter_map(|(name, source)| Some(format!("{name} is left out: {}", source.as_ref().err()?)))
            .collect()
    }

    pub fn change(&mut self, setting: Setting) {
        if !self.changes.contains(&setting) {
            self.changes.push(setting);
        }
    }

    /// Brings the analyser up to date, unless a job has it, and gives what failed.
    pub fn apply_changes(&mut self) -> Vec<Error> {
        let mut failures = Vec::new();
        let Some(analyser) = self.analyser.as_deref_mut() else { return failures };
        for setting in self.changes.drain(..) {
            match setting {
                Setting::Threads => failures.extend(analyser.set_threads(self.options.threads).err()),
                Setting::Hash => failures.extend(analyser.set_hash(self.options.hash_megabytes).err()),
                Setting::ClearHash => analyser.clear(),
                Setting::EvalFile => {
                    analyser.set_net(self.options.net.clone());
                    self.is_net_unchecked = true;
                }
                Setting::TablePath => {
                    let folder = Some(&self.options.table_folder).filter(|it| !it.is_empty());
                    failures.extend(analyser.set_tables(folder.map(AsRef::as_ref)).err());
                    failures.extend(analyser.check_tables(&self.start).err());
                }
                Setting::SyzygyPath => {
                    let folders = Some(&*self.options.syzygy_folders).filter(|it| !it.is_empty());
                    failures.extend(analyser.set_syzygy(folders).err());
                }
                Setting::Variant => {
                    failures.extend(analyser.check_tables(&self.start).err());
                    self.is_net_unchecked = true;
                }
                _ => {}
            }
        }
        failures
    }

    /// Says once that the user's net is not for the game.
    pub fn check_net(&mut self) -> Option<Error> {
        let is_due = std::mem::take(&mut self.is_net_unchecked);
        self.options.net.check(self.start.description(), self.start.feature_shape()).err().filter(|_| is_due)
    }

    /// Builds whatever the game needs, so that the first search loses no time.
    pub fn prepare(&mut self) {
        if let Some(analyser) = self.analyser.as_mut().filter(|_| cfg!(not(rules_only))) {
            analyser.prepare(&self.start);
        }
    }

    pub fn start_job(&mut self, order: Order) -> io::Result<Job> {
        let analyser = self.analyser.take().expect("a job starts only when the last is over");
        Job::start(order, self.protocol, self.options.clone(), analyser, &self.runner)
    }

    pub fn take_back(&mut self, analyser: Box<Analyser>) {
        self.analyser = Some(analyser);
    }
}
