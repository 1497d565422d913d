//! Search for three or more seats.

mod best_reply;
mod calibration;
mod evaluator;
pub mod max_n;
pub(crate) mod playouts;
mod results;
mod searched;
pub(crate) mod shares;
mod sided;

pub use self::evaluator::SidedEvaluator;
pub use self::sided::Sided;

/// How seats that play alone are searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Whichever has measured best for the kind of game.
    #[default]
    Auto,
    Paranoid,
    MaxN,
    BestReply,
}

impl Mode {
    pub const NAMES: [(&str, Self); 4] =
        [("auto", Self::Auto), ("paranoid", Self::Paranoid), ("maxn", Self::MaxN), ("brs", Self::BestReply)];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, mode)| mode)
    }
}
