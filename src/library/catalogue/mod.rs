//! From a name to a game: the one place that knows them all.

pub mod chess;
pub mod erokhno;
mod own;
pub mod packed;
mod spelling;
mod warnings;

use anyboard_core::cpu::Cpu;
use anyboard_core::error::{Error, nearest_name, quoted};
use anyboard_core::sort::sort_by_key;
use anyboard_definition::source;
pub use anyboard_search::AnyGame;

pub use self::own::{Catalogue, split_path};

pub const DEFAULT_GAME: &str = "chess";
pub const SPACE_CHESS: &str = "space";

/// Names that other programs use.
const ALIASES: [(&str, &str); 13] = [
    ("standard", "chess"),
    ("normal", "chess"),
    ("fischerandom", "chess960"),
    ("threecheck", "3check"),
    ("three-check", "3check"),
    ("fivecheck", "5check"),
    ("koth", "kingofthehill"),
    ("mini", "minishogi"),
    ("reversi", "flipello"),
    ("s-chess", "seirawan"),
    ("ouk", "cambodian"),
    ("chu", "chu-shogi"),
    ("chushogi", "chu-shogi"),
];

/// With their titles, the best known first.
pub const FAMILIES: [(&str, &str); 16] = [
    ("chess", "Chess and its relatives"),
    ("online", "Popular online"),
    (SPACE_CHESS, "Space Chess"),
    ("many", "For three or more"),
    ("xiangqi", "Xiangqi"),
    ("shogi", "Shogi"),
    ("janggi", "Janggi"),
    ("makruk", "Makruk"),
    ("endings", "Other ways to win"),
    ("armies", "Other armies"),
    ("boards", "Other boards"),
    ("drops", "Pieces in hand"),
    ("abstract", "Without kings"),
    ("stones", "Placing and flipping stones"),
    ("historical", "Historical games"),
    ("logic", "Logic games"),
];

const IMPLEMENTATIONS: [Implementation; 3] = [
    chess::IMPLEMENTATION,
    Implementation {
        family: |_| "historical".into(),
        names: anyboard_historical::names,
        load: |name| anyboard_historical::load(name).expect("it is one of the names"),
    },
    Implementation {
        family: |_| "logic".into(),
        names: anyboard_logic::names,
        load: |name| anyboard_logic::load(name).expect("it is one of the names"),
    },
];

/// The games of one crate.
struct Implementation {
    family: fn(&str) -> String,
    names: fn() -> Vec<&'static str>,
    /// The start of the game with one of those names.
    load: fn(&str) -> Result<Box<dyn AnyGame>, Error>,
}

/// The built-in games' names, in alphabetical order but with numbers by size.
pub fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = IMPLEMENTATIONS.iter().flat_map(|games| (games.names)()).collect();
    sort_by_key(&mut names, |name| {
        let (word, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
        let (number, suffix) = rest.split_at(rest.find('-').unwrap_or(rest.len()));
        (word, number.len(), number, suffix)
    });
    names
}

fn implementation_of(name: &str) -> &'static Implementation {
    IMPLEMENTATIONS.iter().find(|games| (games.names)().contains(&name)).expect("it is one of the names")
}

/// The family of a game that is one of [`names`], in one word.
pub fn family_of(name: &str) -> String {
    (implementation_of(name).family)(name)
}

/// The place of a game's family among [`FAMILIES`].
pub fn family_rank(name: &str) -> usize {
    let family = family_of(name);
    FAMILIES.iter().position(|known| known.0 == family).expect("a test checks every game's family")
}

/// The other names that a built-in game answers to.
pub fn aliases_of(name: &str) -> impl Iterator<Item = String> {
    let listed = ALIASES.into_iter().filter(move |alias| alias.1 == name).map(|alias| alias.0.into());
    listed.chain(erokhno::game_name(name))
}

/// The built-in games of a family.
pub fn names_in(family: &str) -> Vec<&'static str> {
    names().into_iter().filter(|name| family_of(name) == family).collect()
}

/// The catalogue's spelling of a built-in game's name.
pub fn resolve(name: &str) -> Result<&'static str, Error> {
    if let Some(game) = anyboard_logic::load(name).or_else(|| anyboard_historical::load(name)) {
        return game.map(|game| spelling::kept(&*game));
    }
    let names = names();
    let wanted = name.trim().to_lowercase();
    let is_meant =
        |known: &&str| *known == wanted || aliases_of(known).any(|alias| alias.to_lowercase() == wanted);
    names.iter().copied().find(is_meant).ok_or_else(|| {
        let hint = nearest_name(name, names.clone())
            .map(|near| format!(" did you mean {near}?"))
            .unwrap_or_default();
        Error::UnknownGame(format!("unknown game {}:{hint} `anyboard games` lists them all", quoted(name)))
    })
}

/// The start of a built-in game.
pub fn load_built_in(name: &str) -> Result<Box<dyn AnyGame>, Error> {
    if let Some(game) = anyboard_logic::load(name).or_else(|| anyboard_historical::load(name)) {
        return game;
    }
    let name = resolve(name)?;
    (implementation_of(name).load)(name)
}

/// The start of a built-in game, of the one in a definition file, or of one that its name carries.
pub fn load(name_or_path: &str) -> Result<Box<dyn AnyGame>, Error> {
    if let Some(source) = own::source_at(name_or_path).or_else(|| packed::source(name_or_path)) {
        return chess::from_source(&source?, Cpu::best());
    }
    load_built_in(name_or_path)
}

/// Builds a user's game, and gives its start with any warnings.
pub fn check(source: &source::Source) -> Result<(Box<dyn AnyGame>, Vec<String>), Error> {
    let start = chess::from_source(source, Cpu::best())?;
    let warnings = warnings::warnings(&source.definition()?, &*start);
    Ok((start, warnings.iter().map(|flaw| source.located(flaw)).collect()))
}
