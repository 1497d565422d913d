//! Tablebases: their layout, their files, and looking positions up. `endings` builds them.

mod file;
mod layout;
mod library;
mod syzygy;
mod table;
mod value;

use std::sync::Arc;

use anyboard_core::game::{Description, TablebasePosition};

pub use self::file::EXTENSION;
pub use self::layout::{Cells, Layout, MOST_PIECES, Permutation, Plan};
pub use self::library::{Library, TablebaseSet};
pub use self::syzygy::{Probed, RootMove, Syzygy, Wdl};
pub use self::table::{Label, Table};
pub use self::value::Value;

/// The tables that a user has given the engine.
#[derive(Clone, Default)]
pub struct Tablebases {
    pub library: Arc<Library>,
    pub syzygy: Option<Syzygy>,
}

/// Those of them that serve one game.
#[derive(Clone, Copy, Default)]
pub struct Oracle<'a> {
    pub tablebases: Option<&'a TablebaseSet>,
    pub syzygy: Option<&'a Syzygy>,
    /// 0 if there are no tables.
    pub most_pieces: usize,
}

impl Tablebases {
    pub fn for_game(&self, description: &Description) -> Oracle<'_> {
        let tablebases = self.library.tablebases(description.identity);
        let syzygy = self.syzygy.as_ref().filter(|_| description.is_orthodox);
        let most_pieces = tablebases.map(TablebaseSet::most_pieces).max(syzygy.map(Syzygy::most_pieces));
        Oracle { tablebases, syzygy, most_pieces: most_pieces.unwrap_or_default() }
    }
}

impl Oracle<'_> {
    /// The position's value, if it holds under the rules that tables leave out: counts, repetitions and rights.
    /// `game` is in that position.
    pub fn sure_value(&self, tablebase_position: &TablebasePosition, game: &mut dyn Probed) -> Option<Value> {
        let has_rights = tablebase_position.can_castle || tablebase_position.passed_cell.is_some();
        let is_sure = |value: &Value| {
            value.plies().map_or(tablebase_position.are_draws_plain, |it| it <= tablebase_position.plies_left)
        };
        let by_distance = self
            .tablebases
            .filter(|_| !has_rights)
            .and_then(|tablebases| tablebases.probe(&tablebase_position.pieces, tablebase_position.turn));
        by_distance.filter(is_sure).or_else(|| {
            Some(match self.syzygy.filter(|_| tablebase_position.quiet_plies == 0)?.result(game)? {
                Wdl::Win => Value::Win(Value::UNCOUNTED),
                Wdl::Loss => Value::Loss(Value::UNCOUNTED),
                _ => Value::Draw,
            })
        })
    }
}
