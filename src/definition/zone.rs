//! Zones as a definition gives them: lists of cells, or a rule.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Before a zone's name: that zone of the seats of other teams.
pub const ENEMY: &str = "enemy ";
/// Before a piece's symbol: where the seat's pieces of that kind start.
pub const START_OF: &str = "start of ";

/// Gives each seat a set of cells.
#[derive(Debug)]
pub enum Zone {
    /// The same cells for every seat.
    Shared(String),
    BySeat(Vec<String>),
    Rule(ZoneRule),
}

#[derive(Debug, Deserialize)]
#[serde(tag = "rule", rename_all = "kebab-case", rename_all_fields = "kebab-case", deny_unknown_fields)]
pub enum ZoneRule {
    /// The cells below two lines that rise from the centre, left and right, at `slope` degrees.
    BelowCentre {
        #[serde(default)]
        slope: f64,
    },
    /// The cells of one height, counted from 1.
    Row { number: usize },
    /// The cells of a run of heights.
    Rows { from: usize, to: usize },
    /// The highest cells.
    FarEdge,
    /// The half of the highest cells that is nearer the top of the board.
    HalfEdge,
    /// The highest cell of each file, and of the two outermost only if `all`.
    FileEnds {
        #[serde(default)]
        all: bool,
    },
    /// The back rows of the seats that are not of one's team.
    EnemyRears,
    /// The cells of a zone on the file that is so many from either side.
    SideFiles { number: usize, zone: String },
    /// The start cells of other seats' pieces, pawns apart.
    Camp { outside: String },
    /// The cells from which a piece could never move.
    DeadEnds { piece: String },
    /// The cells one rising edge step before a zone, on boards of at least `from_cells`.
    StepBefore { zone: String, from_cells: usize },
}

impl<'de> Deserialize<'de> for Zone {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ZoneVisitor)
    }
}

struct ZoneVisitor;

impl<'de> Visitor<'de> for ZoneVisitor {
    type Value = Zone;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(
            "cells such as \"d4-e5\", a list with such a text for each seat, or a table with a `rule`",
        )
    }

    fn visit_str<E>(self, cells: &str) -> Result<Zone, E> {
        Ok(Zone::Shared(cells.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Zone, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(Zone::BySeat)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Zone, A::Error> {
        ZoneRule::deserialize(MapAccessDeserializer::new(table)).map(Zone::Rule)
    }
}
