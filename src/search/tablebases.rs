//! Tablebases within the search.

use std::sync::atomic::Ordering::Relaxed;

use anyboard_eval::{Evaluated, MAX_EVALUATION};
use anyboard_tablebase::Value;

use super::score::{MATE, MAX_PLY, WON};
use super::worker::Worker;

/// A win whose mate is too far for a score, or at an unknown distance. It is above every evaluation.
pub const TABLEBASE_WIN: i32 = MAX_EVALUATION + 2 * MAX_PLY as i32;

impl<G: Evaluated> Worker<'_, G> {
    #[inline(always)]
    pub fn score_by_tables(&mut self, ply: usize) -> Option<i32> {
        if self.shared.oracle.most_pieces == 0 { None } else { self.probe_tables(ply) }
    }

    #[inline(never)]
    fn probe_tables(&mut self, ply: usize) -> Option<i32> {
        let oracle = &self.shared.oracle;
        let value = oracle.sure_value(&self.game.tablebase_position(oracle.most_pieces)?, &mut self.game)?;
        self.shared.counts[self.id].tablebase_hits.fetch_add(1, Relaxed);
        let mate = value.plies().map(|plies| MATE - ply as i32 - plies as i32).filter(|&score| score > WON);
        let win = mate.unwrap_or(TABLEBASE_WIN - ply as i32);
        Some(match value {
            Value::Win(_) => win,
            Value::Draw => 0,
            Value::Loss(_) => -win,
        })
    }
}
