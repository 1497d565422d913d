//! What a thread has learned about moves and about the evaluation's errors, across positions.

use anyboard_core::cpu::prefetch;
use anyboard_core::game::{Move, Seat, TwoSided};

use super::params::{
    HISTORY_LIMIT, army_correction_grain, correction_grain, history_offset, history_per_depth,
    max_history_bonus,
};

/// A table is cleared in this many blocks.
const BLOCKS: usize = 512;

/// A table of running averages. Indices wrap, so that any game fits; large ones share some entries.
struct Averages<const N: usize> {
    entries: Box<[i16; N]>,
    /// A short search writes to few blocks, and clearing all would take far longer than it does.
    is_written: [bool; BLOCKS],
}

impl<const N: usize> Averages<N> {
    fn new() -> Self {
        Self { entries: vec![0; N].try_into().expect("the length is N"), is_written: [false; BLOCKS] }
    }

    fn clear(&mut self) {
        for (block, is_written) in self.entries.chunks_mut(N / BLOCKS).zip(&mut self.is_written) {
            if std::mem::take(is_written) {
                block.fill(0);
            }
        }
    }

    #[inline(always)]
    fn get(&self, index: usize) -> i32 {
        i32::from(self.entries[index % N])
    }

    #[inline(always)]
    fn prefetch(&self, index: usize) {
        prefetch(&self.entries[index % N]);
    }

    /// The nearer an entry is to the limit, the less it moves that way.
    #[inline(always)]
    fn nudge(&mut self, index: usize, bonus: i32) {
        let old = self.get(index);
        self.entries[index % N] = (old + bonus - old * bonus.abs() / HISTORY_LIMIT) as i16;
        self.is_written[index % N / (N / BLOCKS)] = true;
    }
}

/// Where a node stands, as far as history cares.
#[derive(Clone, Copy)]
pub struct Context {
    pub seat: Seat,
    /// The features of the last two moves, the latest first.
    pub recent: [usize; 2],
}

/// A quiet move, as far as history cares.
#[derive(Clone, Copy)]
pub struct Quiet {
    pub mv: Move,
    pub feature: usize,
    /// See [`anyboard_eval::Evaluator::exposure`].
    pub exposure: usize,
}

impl Quiet {
    /// For the searches that don't look at threats.
    pub fn unexposed(mv: Move, feature: usize) -> Self {
        Self { mv, feature, exposure: 0 }
    }

    /// The low bits of a move say from where to where it goes. Only games for two have exposures, so the seat's bits have room.
    #[inline(always)]
    fn index(self, seat: Seat) -> usize {
        (seat.index() | self.exposure << 1) << 18 | self.mv.0 as usize & ((1 << 18) - 1)
    }
}

/// Where the errors of the evaluation in positions like one are kept.
#[derive(Clone, Copy)]
pub struct Likeness {
    structure: usize,
    last_moves: usize,
    armies: Option<[usize; 2]>,
}

pub struct History {
    quiet: Averages<{ 1 << 21 }>,
    /// A move's merit after another, one or two plies before.
    continuation: Averages<{ 1 << 21 }>,
    noisy: Averages<{ 1 << 16 }>,
    by_structure: Averages<{ 1 << 16 }>,
    by_last_moves: Averages<{ 1 << 16 }>,
    by_army: Averages<{ 1 << 16 }>,
    /// The length of a row of `continuation`.
    stride: usize,
}

impl History {
    pub fn new(features: usize) -> Self {
        Self {
            quiet: Averages::new(),
            continuation: Averages::new(),
            noisy: Averages::new(),
            by_structure: Averages::new(),
            by_last_moves: Averages::new(),
            by_army: Averages::new(),
            stride: features | 1,
        }
    }

    pub fn clear(&mut self) {
        self.quiet.clear();
        self.continuation.clear();
        self.noisy.clear();
        self.by_structure.clear();
        self.by_last_moves.clear();
        self.by_army.clear();
    }

    pub fn bonus(depth: i32) -> i32 {
        (history_per_depth() * depth - history_offset()).min(max_history_bonus())
    }

    #[inline(always)]
    pub fn quiet(&self, context: Context, quiet: Quiet) -> i32 {
        let [last, before_last] =
            context.recent.map(|recent| self.continuation.get(recent * self.stride + quiet.feature));
        self.quiet.get(quiet.index(context.seat)) + last + before_last
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, context: Context, quiet: Quiet, bonus: i32) {
        self.reward_alone(context.seat, quiet, bonus);
        for recent in context.recent {
            self.continuation.nudge(recent * self.stride + quiet.feature, bonus);
        }
    }

    /// Whatever moves came before it.
    #[inline(always)]
    pub fn reward_alone(&mut self, seat: Seat, quiet: Quiet, bonus: i32) {
        self.quiet.nudge(quiet.index(seat), bonus);
    }

    #[inline(always)]
    fn noisy_index(feature: usize, gain: i32) -> usize {
        feature * 8 + (gain as usize / 128).min(7)
    }

    #[inline(always)]
    pub fn noisy(&self, feature: usize, gain: i32) -> i32 {
        self.noisy.get(Self::noisy_index(feature, gain))
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, feature: usize, gain: i32, bonus: i32) {
        self.noisy.nudge(Self::noisy_index(feature, gain), bonus);
    }

    /// Also asks the cache for the entries.
    #[inline(always)]
    pub fn likeness(&self, context: Context, game: &impl TwoSided) -> Likeness {
        let index = |key: u64| key as usize ^ context.seat.index();
        let likeness = Likeness {
            structure: index(game.structure_key()),
            last_moves: context.recent[1] * self.stride + context.recent[0],
            armies: game.army_keys().map(|[first, second]| [index(first), index(second)]),
        };
        self.by_structure.prefetch(likeness.structure);
        self.by_last_moves.prefetch(likeness.last_moves);
        if let Some([first, second]) = likeness.armies {
            self.by_army.prefetch(first);
            self.by_army.prefetch(second);
        }
        likeness
    }

    /// By how much search has tended to beat the evaluation in positions like this.
    #[inline(always)]
    pub fn correction(&self, Likeness { structure, last_moves, armies }: Likeness) -> i32 {
        let by_armies =
            armies.map_or(0, |[first, second]| self.by_army.get(first) + self.by_army.get(second));
        (self.by_structure.get(structure) + self.by_last_moves.get(last_moves)) / correction_grain()
            + by_armies / army_correction_grain()
    }

    #[inline(always)]
    pub fn correct(&mut self, context: Context, game: &impl TwoSided, error: i32, depth: i32) {
        let Likeness { structure, last_moves, armies } = self.likeness(context, game);
        let bonus = (error * depth * 2).clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
        self.by_structure.nudge(structure, bonus);
        self.by_last_moves.nudge(last_moves, bonus);
        for army in armies.into_iter().flatten() {
            self.by_army.nudge(army, bonus);
        }
    }
}
