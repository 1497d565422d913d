//! A game whose positions are small enough to copy: a move is taken back by returning to the last copy.

use std::fmt::{self, Debug};
use std::sync::Arc;

use anyboard_core::game::{Ending, Seat, Status, Verdict};

/// The size of the filter that spares most positions a search of the history.
const BUCKETS: usize = 1024;

pub trait Snapshot: Copy + Debug {
    /// Equal for positions that count as a repetition. None in a game without such a rule.
    fn mark(&self) -> Option<u64> {
        None
    }
}

/// A position, with its rules and the positions before it.
pub struct Trail<R, S> {
    pub rules: Arc<R>,
    pub now: S,
    earlier: Vec<S>,
    /// How many of the earlier positions have a mark in each bucket.
    buckets: Box<[u32; BUCKETS]>,
    /// Where each null move of a search leads. No repetition reaches back across one.
    gaps: Vec<usize>,
}

impl<R, S: Snapshot> Trail<R, S> {
    pub fn new(rules: Arc<R>, now: S) -> Self {
        Self { rules, now, earlier: Vec::new(), buckets: Box::new([0; BUCKETS]), gaps: Vec::new() }
    }

    /// Another position under the same rules.
    pub fn restarted(&self, now: S) -> Self {
        Self::new(self.rules.clone(), now)
    }

    pub fn earlier(&self) -> &[S] {
        &self.earlier
    }

    /// Keeps a copy of the position, which is about to change.
    #[inline(always)]
    pub fn save(&mut self) {
        if let Some(mark) = self.now.mark() {
            self.buckets[mark as usize % BUCKETS] += 1;
        }
        self.earlier.push(self.now);
    }

    #[inline(always)]
    pub fn restore(&mut self) {
        self.now = self.earlier.pop().expect("there is a move to take back");
        if let Some(mark) = self.now.mark() {
            self.buckets[mark as usize % BUCKETS] -= 1;
        }
    }

    pub fn save_for_null(&mut self) {
        self.save();
        self.gaps.push(self.earlier.len());
    }

    pub fn restore_after_null(&mut self) {
        self.gaps.pop();
        self.restore();
    }

    /// Whether the position has stood twice before, or once within the last `searched_plies`.
    #[inline(always)]
    fn is_repeated(&self, searched_plies: usize) -> bool {
        let Some(mark) = self.now.mark().filter(|&mark| self.buckets[mark as usize % BUCKETS] > 0) else {
            return false;
        };
        let since_gap = self.earlier[self.gaps.last().copied().unwrap_or(0)..].iter().rev();
        let mut plies_ago = (1..).zip(since_gap).filter(|(_, then)| then.mark() == Some(mark)).map(|it| it.0);
        plies_ago.next().is_some_and(|plies| plies < searched_plies || plies_ago.next().is_some())
    }

    /// For two seats, the verdict of the rules that draw. Having no move comes before them.
    #[inline(always)]
    pub fn drawn(
        &self,
        searched_plies: usize,
        is_stale: bool,
        can_move: impl Fn() -> bool,
    ) -> Option<Verdict> {
        (is_stale && can_move() || self.is_repeated(searched_plies)).then_some(Verdict::Worth(0))
    }

    /// For two seats, the status while there is a move. `is_stale` says that the count of quiet plies is up.
    pub fn status_with_moves(&self, turn: Seat, is_stale: bool) -> Status {
        match (self.is_repeated(0), is_stale) {
            (true, _) => Status::drawn(Ending::Repetition),
            (_, true) => Status::drawn(Ending::FiftyMoves),
            _ => Status::Turn(turn),
        }
    }
}

impl<R, S: Clone> Clone for Trail<R, S> {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            now: self.now.clone(),
            earlier: self.earlier.clone(),
            buckets: self.buckets.clone(),
            gaps: self.gaps.clone(),
        }
    }
}

impl<R, S: Debug> Debug for Trail<R, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.now.fmt(f)
    }
}

/// The methods of [`anyboard_core::game::Play`] that are the same for every [`Trail`]. Its rules must have a
/// `description`, and its snapshot a `turn`.
macro_rules! play_by_trail {
    () => {
        fn description(&self) -> &anyboard_core::game::Description {
            &self.rules.description
        }

        #[inline(always)]
        fn turn(&self) -> anyboard_core::game::Seat {
            self.now.turn
        }

        #[inline(always)]
        fn unmake(&mut self) {
            self.restore();
        }
    };
}
pub(crate) use play_by_trail;
