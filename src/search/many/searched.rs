//! What the root of a search asks of a [`Sided`] game.

use anyboard_core::game::{BySeat, Play, Seats};
use anyboard_eval::MultiEvaluated;
use anyboard_nnue::Nnue;

use super::playouts::Tree;
use super::shares::{self, Scale};
use super::{Mode, Sided};
use crate::alpha_beta::Query;
use crate::approach::{Searched, team_shares};
use crate::score::WON;
use crate::worker::Worker;
use crate::{Line, Score};

impl<G: MultiEvaluated> Searched for Sided<G> {
    fn ignores_windows(&self) -> bool {
        self.mode == Mode::MaxN
    }

    fn make_exact(&mut self) {
        self.trail.is_exact = true;
        self.look_at_kings();
    }

    fn search_root_move(worker: &mut Worker<Self>, query: Query, late: Option<(i32, i32)>) -> i32 {
        let score = if worker.game.mode == Mode::MaxN {
            worker.max_n_root_move(query, late.map_or(0, |(reduction, _)| reduction))
        } else {
            worker.search_child::<true>(query, query.depth - 1, late)
        };
        worker.game.ceiling().filter(|_| score < WON).map_or(score, |most| score.min(most))
    }

    fn can_prove_mates(&self) -> bool {
        self.is_duel()
    }

    fn has_playouts(&self) -> bool {
        self.has_playouts
    }

    fn grow(worker: &mut Worker<Self>, tree: &mut Tree, last_node: u64) {
        worker.grow(tree, last_node);
    }

    fn scale(&self) -> Scale {
        self.scale
    }

    fn calibrate(&self, shares: &mut [f64]) {
        if self.ours.len() == 1 {
            self.fit_to_results(shares);
        }
    }

    fn standing(&self) -> Option<(BySeat<i32>, Seats)> {
        Some((self.strengths(None), self.game.contenders()))
    }

    fn complete(&self, line: &mut Line, net: Option<&mut Nnue>) {
        if self.ours.len() > 1 {
            line.shares = team_shares(self, line.score);
            return;
        }
        let (mut end, us, mut own_moves) = (self.clone(), self.turn(), 0);
        for &mv in &line.moves {
            own_moves += i32::from(end.turn() == us);
            end.make(mv);
        }
        line.moves = self.legal_line(&end);
        if let Score::Mate(moves) = &mut line.score {
            *moves = own_moves * moves.signum();
        }
        let shares = if let Some(scores) = end.game.scores_by_rule(0) {
            shares::of_scores(&scores, self.seats)
        } else {
            let strengths = end.strengths(net.map(|net| net.correction(&end)).as_ref());
            end.shares_at_end(&strengths, Some(line.score).filter(|_| !line.moves.is_empty()))
        };
        line.shares = shares[..self.seats.len() as usize].into();
    }
}

impl<G: MultiEvaluated> Sided<G> {
    /// At the end of a line, whose score is what the search has found. The strengths only say how the others share the rest.
    pub(super) fn shares_at_end(&self, strengths: &BySeat<i32>, score: Option<Score>) -> BySeat<f64> {
        let (mut shares, us) = (self.scale.shares(strengths, self.game.contenders()), self.us().index());
        let theirs = 1.0 - shares[us];
        if let Some(own) = score.filter(|_| theirs > 1e-9).map(|score| self.scale.share_of(score)) {
            shares = shares.map(|share| share * (1.0 - own) / theirs);
            shares[us] = own;
        }
        shares
    }
}
