//! How the games outside the chess family go into the search: as they are.

use anyboard_core::game::{Diced, Move};
use anyboard_eval::Tuning;
use anyboard_nnue::Nnue;
use anyboard_search::Mode;
use anyboard_search::alpha_beta::Query;
use anyboard_search::approach::{Approach, Cache, Searched, team_shares};
use anyboard_search::worker::Worker;
use anyboard_search::{Line, chance};

use crate::chaturaji::Chaturaji;
use crate::kit::Trail;
use crate::rithmomachia::Rithmomachia;
use crate::tama::Tama;
use crate::tavreli::Tavreli;

impl<R, S> Approach for Trail<R, S>
where
    Self: Searched,
{
    type Searched = Self;

    fn approach(&self, _: Mode, _: Tuning, _: &mut Cache) -> Self {
        self.clone()
    }
}

impl Searched for Tama {}

impl Searched for Tavreli {}

impl Searched for Rithmomachia {}

/// Without dice, it is searched as any other game of two sides.
impl Searched for Chaturaji {
    fn ignores_windows(&self) -> bool {
        self.has_dice()
    }

    fn narrow_root(&self, moves: &mut Vec<Move>) {
        if self.is_throw_due() {
            moves.truncate(1);
        }
    }

    fn search_root_move(worker: &mut Worker<Self>, query: Query, late: Option<(i32, i32)>) -> i32 {
        if worker.game.has_dice() {
            worker.expect_root_move(query, late)
        } else {
            worker.search_child::<true>(query, query.depth - 1, late)
        }
    }

    fn complete(&self, line: &mut Line, _: Option<&mut Nnue>) {
        if self.has_dice() {
            chance::complete(self, line);
        } else {
            line.shares = team_shares(self, line.score);
        }
    }
}
