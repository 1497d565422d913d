//! The games that don't fit the chess family. Options follow a name, as in `astronomical:rounds=20`.

pub mod astronomical;
pub mod chaturaji;
pub mod kit;
pub mod rithmomachia;
mod searched;
pub mod tama;
pub mod tavreli;

use anyboard_core::error::Error;
use anyboard_search::{Analysed, Analysis, AnyGame, Control, Event, Limits, Searcher, erased};

use self::astronomical::{Astronomical, forecast};
use self::kit::Options;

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

pub fn names() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.0).collect()
}

/// The start of a game, if the text is one of these names, with or without options.
pub fn load(text: &str) -> Option<Loaded> {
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
