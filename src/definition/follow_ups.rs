//! The keys for walls and gates, and for a promotion that is a move of its own.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Moves;

/// The symbol of the kind that a game with walls has for them.
pub const WALL: &str = "*";

/// Cells that nothing may enter or pass.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Walls {
    /// Where each move puts one, if it does.
    pub placed: Option<WallPlace>,
    pub zone: Option<String>,
    /// Whether a side places one instead of moving, and not after it.
    pub instead: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WallPlace {
    Anywhere,
    /// Anywhere, and the last one leaves the board.
    Duck,
    /// Where the moved piece could go next.
    Arrow,
    /// On the cell that it left.
    Behind,
    /// On the rim, or beside another.
    Edge,
}

/// Cells that give a right until their pieces first move.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gates {
    pub zone: String,
    /// How the pieces in hand use them, if they do.
    pub entry: Option<Entry>,
    /// By piece: the quiet leaps that it has from a gate.
    #[serde(default)]
    pub leaps: BTreeMap<String, Moves>,
    /// Pieces that end the other king's leap by moving onto one of its lines.
    #[serde(default)]
    pub watchers: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    /// They cannot be dropped.
    Only,
    Also,
}

/// A piece promotes where it stands, or with a quiet step as its new kind. It may not attack an enemy by that.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PromotingMove {
    pub piece: String,
    pub to: String,
    /// Where it must stand, unless it is its side's last.
    pub zone: String,
    /// A side that has so many of the new kind may not.
    pub limit: Option<u32>,
}
