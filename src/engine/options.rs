//! The engine's options, and their values.

use std::sync::Arc;
use std::time::Duration;

use anyboard_core::error::{nearest_name, quoted};
use anyboard_core::memory::MAX_MEGABYTES;
use anyboard_library::book::Book;
use anyboard_library::catalogue::{self, Catalogue, DEFAULT_GAME};
use anyboard_nnue::Choice;
use anyboard_search::{DEFAULT_HASH_MEGABYTES, MAX_LINES, MAX_THREADS, Mode, Tunable, tunables};
use engine_proto::uci::{OptionKind, OptionSpec, OptionValue};

use super::level::{self, Level};
use super::protocol::option_key;

pub const VARIANT: &str = "UCI_Variant";
const CHESS960: &str = "chess960";
const DEFAULT_OVERHEAD_MILLISECONDS: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Variant,
    VariantPath,
    Chess960,
    Threads,
    Hash,
    ClearHash,
    MultiPv,
    Ponder,
    MoveOverhead,
    OwnBook,
    BookFile,
    EvalFile,
    TablePath,
    SyzygyPath,
    Skill,
    LimitStrength,
    Elo,
    SkillSeed,
    ShowWdl,
    SearchMode,
    /// By its place among the [`tunables`].
    Tunable(usize),
}

#[derive(Clone, Debug)]
#[allow(clippy::struct_excessive_bools)]
pub struct Options {
    /// Missing until the GUI chooses.
    pub variant: Option<String>,
    pub catalogue: Arc<Catalogue>,
    chess960: bool,
    pub threads: usize,
    pub hash_megabytes: usize,
    pub lines: usize,
    pub overhead: Duration,
    uses_book: bool,
    book: Option<Arc<Book>>,
    pub net: Choice,
    /// Empty for none.
    pub table_folder: String,
    pub syzygy_folders: String,
    skill: u32,
    limits_strength: bool,
    elo: u32,
    skill_seed: u64,
    pub show_wdl: bool,
    pub mode: Mode,
}

pub fn specs() -> Vec<(Setting, OptionSpec)> {
    let spin =
        |default: usize, min, max: usize| OptionKind::Spin { default: default as i64, min, max: max as i64 };
    let off = || OptionKind::Check { default: false };
    let choices = catalogue::names().into_iter().map(String::from).collect();
    let specs = [
        (Setting::Variant, VARIANT, OptionKind::Combo { default: DEFAULT_GAME.into(), choices }),
        (Setting::VariantPath, "VariantPath", OptionKind::Text { default: String::new() }),
        (Setting::Chess960, "UCI_Chess960", off()),
        (Setting::Threads, "Threads", spin(1, 1, MAX_THREADS)),
        (Setting::Hash, "Hash", spin(DEFAULT_HASH_MEGABYTES, 1, MAX_MEGABYTES)),
        (Setting::ClearHash, "Clear Hash", OptionKind::Button),
        (Setting::MultiPv, "MultiPV", spin(1, 1, MAX_LINES)),
        (Setting::Ponder, "Ponder", off()),
        (Setting::MoveOverhead, "Move Overhead", spin(DEFAULT_OVERHEAD_MILLISECONDS as usize, 0, 5000)),
        (Setting::OwnBook, "OwnBook", OptionKind::Check { default: true }),
        (Setting::BookFile, "BookFile", OptionKind::Text { default: String::new() }),
        (Setting::EvalFile, "EvalFile", OptionKind::Text { default: String::new() }),
        (Setting::TablePath, "TablePath", OptionKind::Text { default: String::new() }),
        (Setting::SyzygyPath, "SyzygyPath", OptionKind::Text { default: String::new() }),
        (Setting::Skill, "Skill Level", spin(level::FULL as usize, 0, level::FULL as usize)),
        (Setting::LimitStrength, "UCI_LimitStrength", off()),
        (
            Setting::Elo,
            "UCI_Elo",
            spin(level::DEFAULT_ELO as usize, level::LEAST_ELO.into(), level::MOST_ELO as usize),
        ),
        (Setting::SkillSeed, "Skill Seed", spin(0, 0, i32::MAX as usize)),
        (Setting::ShowWdl, "UCI_ShowWDL", off()),
        (
            Setting::SearchMode,
            "SearchMode",
            OptionKind::Combo {
                default: "auto".into(),
                choices: Mode::NAMES.map(|(name, _)| name.into()).into(),
            },
        ),
    ];
    let tunables = tunables().iter().enumerate().map(|(place, Tunable { name, usual, range, .. })| {
        let [default, min, max] = [*usual, *range.start(), *range.end()].map(i64::from);
        (Setting::Tunable(place), *name, OptionKind::Spin { default, min, max })
    });
    specs
        .into_iter()
        .chain(tunables)
        .map(|(setting, name, kind)| (setting, OptionSpec::new(name, kind)))
        .collect()
}

/// Finds an option by its name in any case and in any protocol.
pub fn find(name: &str) -> Result<(Setting, OptionSpec), String> {
    let specs = specs();
    specs.iter().find(|(_, spec)| option_key(&spec.name) == option_key(name)).cloned().ok_or_else(|| {
        let near = nearest_name(name, specs.iter().map(|(_, spec)| spec.name.as_str()));
        format!(
            "unknown option {}{}",
            quoted(name),
            near.map(|near| format!(": did you mean {near}?")).unwrap_or_default()
        )
    })
}

impl Options {
    /// The defaults, with these games to choose from.
    pub fn of(catalogue: Arc<Catalogue>) -> Self {
        Self {
            variant: None,
            catalogue,
            chess960: false,
            threads: 1,
            hash_megabytes: DEFAULT_HASH_MEGABYTES,
            lines: 1,
            overhead: Duration::from_millis(DEFAULT_OVERHEAD_MILLISECONDS),
            uses_book: true,
            book: None,
            net: Choice::default(),
            table_folder: String::new(),
            syzygy_folders: String::new(),
            skill: level::FULL,
            limits_strength: false,
            elo: level::DEFAULT_ELO,
            skill_seed: 0,
            show_wdl: false,
            mode: Mode::Auto,
        }
    }

    /// A bad value changes nothing.
    pub fn set(&mut self, setting: Setting, spec: &OptionSpec, value: Option<&str>) -> Result<(), String> {
        if setting == Setting::Variant {
            let unchanged = |cause| format!("{cause}; the game is still {}", self.game());
            self.variant = Some(self.catalogue.resolve(value.unwrap_or_default()).map_err(unchanged)?);
            return Ok(());
        }
        match (setting, spec.check(value).map_err(|cause| cause.to_string())?) {
            (Setting::VariantPath, OptionValue::Text(path)) => {
                let catalogue = if path.is_empty() {
                    Ok(Catalogue::default())
                } else {
                    Catalogue::with_path(path.as_ref())
                };
                self.catalogue = Arc::new(catalogue.map_err(|cause| cause.to_string())?);
                self.variant = self.variant.take().filter(|name| self.catalogue.resolve(name).is_ok());
            }
            (Setting::Chess960, OptionValue::Check(is_on)) => self.chess960 = is_on,
            (Setting::ShowWdl, OptionValue::Check(is_on)) => self.show_wdl = is_on,
            (Setting::LimitStrength, OptionValue::Check(is_on)) => self.limits_strength = is_on,
            (Setting::OwnBook, OptionValue::Check(is_on)) => self.uses_book = is_on,
            (Setting::BookFile, OptionValue::Text(path)) => {
                let book = (!path.is_empty()).then(|| Book::open(path.as_ref())).transpose();
                self.book = book.map_err(|cause| cause.to_string())?.map(Arc::new);
            }
            (Setting::EvalFile, OptionValue::Text(path)) => {
                self.net = Choice::read(&path).map_err(|cause| cause.to_string())?;
            }
            (Setting::TablePath, OptionValue::Text(folder)) => self.table_folder = folder,
            (Setting::SyzygyPath, OptionValue::Text(folders)) => self.syzygy_folders = folders,
            (Setting::Skill, OptionValue::Spin(skill)) => self.skill = skill as u32,
            (Setting::Elo, OptionValue::Spin(elo)) => self.elo = elo as u32,
            (Setting::SkillSeed, OptionValue::Spin(seed)) => self.skill_seed = seed as u64,
            (Setting::Threads, OptionValue::Spin(threads)) => self.threads = threads as usize,
            (Setting::Hash, OptionValue::Spin(megabytes)) => self.hash_megabytes = megabytes as usize,
            (Setting::MultiPv, OptionValue::Spin(lines)) => self.lines = lines as usize,
            (Setting::MoveOverhead, OptionValue::Spin(time)) => {
                self.overhead = Duration::from_millis(time as u64);
            }
            (Setting::SearchMode, OptionValue::Choice(name)) => {
                self.mode = Mode::named(&name).unwrap_or_default();
            }
            (Setting::Tunable(place), OptionValue::Spin(value)) => tunables()[place].set(value as i32),
            // `Ponder` only tells the GUI that it may send `go ponder`.
            _ => {}
        }
        Ok(())
    }

    pub fn book(&self) -> Option<&Book> {
        self.book.as_deref().filter(|_| self.uses_book)
    }

    /// The level to play at, unless it is full strength.
    pub fn level(&self) -> Option<Level> {
        let level =
            if self.limits_strength { Some(Level::of_elo(self.elo)) } else { Level::of_skill(self.skill) };
        level.map(|level| level.seeded(self.skill_seed))
    }

    /// Whether the game is to castle as Chess960 does, though that is not its own way.
    pub fn is_shuffled(&self) -> bool {
        self.chess960 && self.game() != CHESS960
    }

    /// The name of the game that the options choose.
    pub fn game(&self) -> &str {
        match self.variant.as_deref().unwrap_or(DEFAULT_GAME) {
            DEFAULT_GAME if self.chess960 => CHESS960,
            variant => variant,
        }
    }
}
