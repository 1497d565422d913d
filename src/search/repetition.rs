//! Upcoming repetition: a side that can go back to a position of this search has a draw at least.

use anyboard_core::game::{Stage, Verdict};
use anyboard_eval::Evaluated;

use super::worker::Worker;

/// In plies.
const CYCLE: usize = 4;

impl<G: Evaluated> Worker<'_, G> {
    /// It is asked only where the other side has just taken its move back, which the keys show.
    #[inline(always)]
    pub fn can_repeat(&mut self, ply: usize) -> bool {
        if ply < CYCLE || !self.is_selective || !self.game.alternates() {
            return false;
        }
        let [last, second, third] = [1, 2, 3].map(|plies_ago| self.earlier(ply, plies_ago).key);
        self.game.key() ^ last == second ^ third && self.draws_by_reaching(third, ply)
    }

    /// The rules are asked, since a repetition loses in some games.
    #[cold]
    fn draws_by_reaching(&mut self, key: u64, ply: usize) -> bool {
        self.generated.clear();
        self.game.generate(Stage::Quiet, &mut self.generated);
        let Some(&back) = self.generated.iter().find(|&&mv| self.game.likely_key_after(mv) == key) else {
            return false;
        };
        self.game.make(back);
        let verdict = self.game.verdict_by_rule(ply + 1);
        self.game.unmake();
        matches!(verdict, Some(Verdict::Worth(0)))
    }
}
