//! The games that don't fit the chess family. Options follow a name, as in `astronomical:rounds=20`.

use super::any::{Analysed, erased};
use super::{AnyGame, Family};
use crate::error::Error;
use crate::rules::astronomical::{self, Astronomical};
use crate::rules::kit::Options;
use crate::rules::{chaturaji, rithmomachia, tama, tavreli};
use crate::search::{Analysis, Control, Event, Limits, Searcher, forecast};

type Loaded = Result<Box<dyn AnyGame>, Error>;
type Start = fn(Options) -> Loaded;

const ASTRONOMICAL: Start = |options| Ok(erased(astronomical::start(options)?));
const CHATURAJI: Start = |options| Ok(erased(chaturaji::start(options)?));
const RITHMOMACHIA: Start = |options| Ok(erased(rithmomachia::start(options)?));
const TAVRELI: Start = |options| Ok(erased(tavreli::start(&options)?));
const TAMA: Start = |options| Ok(erased(tama::start(options)?));

/// Each name, its game, and the options that the name stands for.
const GAMES: &[(&str, Start, &str)] = &[
    ("astronomical", ASTRONOMICAL, ""),
    ("chaturaji", CHATURAJI, ""),
    ("chaturaji-diceless", CHATURAJI, "diceless"),
    ("chaturaji-stakes", CHATURAJI, "stakes"),
    ("rithmomachia", RITHMOMACHIA, ""),
    ("rithmomachia-assault", RITHMOMACHIA, "assault"),
    ("rithmomachia-greater", RITHMOMACHIA, "victory=greater"),
    ("rithmomachia-greatest", RITHMOMACHIA, "victory=greatest"),
    ("rithmomachia-bodies", RITHMOMACHIA, "victory=bodies"),
    ("rithmomachia-goods", RITHMOMACHIA, "victory=goods"),
    ("rithmomachia-quarrel", RITHMOMACHIA, "victory=quarrel"),
    ("rithmomachia-honour", RITHMOMACHIA, "victory=honour"),
    ("rithmomachia-honour-quarrel", RITHMOMACHIA, "victory=honour-quarrel"),
    ("tama", TAMA, ""),
    ("tavreli", TAVRELI, ""),
];

pub(super) const FAMILY: Family = Family {
    names: || GAMES.iter().map(|game| game.0).collect(),
    load: |name| with_options(name).expect("the name is one of this family's"),
};

/// The start of a game, if the text is one of these names, with or without options.
pub(super) fn with_options(text: &str) -> Option<Loaded> {
    let name = text.to_ascii_lowercase().split_whitespace().collect::<String>();
    let name = name.trim_end_matches([':', ',']);
    let (game, given) = name.split_once(':').unwrap_or((name, ""));
    let (_, start, implied) = GAMES.iter().find(|known| known.0 == game)?;
    Some(start(Options::new(name, &[implied, given])))
}

impl Analysed for Astronomical {
    fn prepare(&self, _: &mut Searcher) {}

    fn evaluate(&self, _: &mut Searcher) -> i32 {
        forecast::glance(self)
    }

    fn analyse(
        &self,
        _: &mut Searcher,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(Event),
    ) -> Analysis {
        forecast::forecast(self, limits, control, report)
    }
}
