//! Parallel alpha-beta search. Threads search the same tree, and help each other through the table.

pub mod alpha_beta;
mod analysed;
mod any;
pub mod approach;
pub mod chance;
pub mod clock;
mod exact;
mod history;
pub mod many;
mod mate;
mod movepick;
pub mod params;
mod proof;
mod quiescence;
mod repetition;
mod rewards;
mod root;
pub mod score;
mod selection;
mod tablebases;
mod transposition;
mod tunable;
mod voting;
pub mod worker;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyboard_core::cpu::Cpu;
use anyboard_core::error::Error;
use anyboard_core::game::{BySeat, Features, Move, Play, Seat, Seats, Tactics};
use anyboard_core::threads::share_out;
use anyboard_eval::term_weights::TermWeights;
use anyboard_eval::{Evaluated, Evaluator, Trace, Tuning, Weights};
use anyboard_nnue::{Choice, Net, Nnue};
use anyboard_tablebase::Tablebases;

pub use self::analysed::Analysed;
pub use self::any::{AnyGame, erased};
pub use self::approach::Approach;
use self::approach::{Cache, Searched};
pub use self::clock::{Clock, Control, Limits};
pub use self::exact::{BestPlay, Solution};
use self::history::History;
pub use self::many::Mode;
pub use self::mate::{MateAnswer, Unfinished};
pub use self::params::tunables;
pub use self::proof::Proved;
use self::proof::{Posed, Prover};
pub use self::root::MAX_DEPTH;
use self::root::Root;
pub use self::score::Score;
pub use self::tablebases::TABLEBASE_WIN;
use self::transposition::TranspositionTable;
pub use self::tunable::Tunable;
use self::worker::{Counts, Memory, Shared, Worker, evaluate_with};

pub const MAX_THREADS: usize = 512;
pub const MAX_LINES: usize = 1024;
pub const DEFAULT_HASH_MEGABYTES: usize = 16;

/// A move, with the play that is expected to follow it.
///
/// ```
/// let position = anyboard::Position::start("chess")?;
/// let limits = anyboard::Limits { depth: Some(3), lines: 2, ..Default::default() };
/// let analysis = anyboard::Analyser::new(1, 16)?.analyse(&position, &limits);
/// let [best, second] = &analysis.lines[..] else { panic!() };
/// assert_ne!(best.moves[0], second.moves[0]);
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// For the seat to move.
    pub score: Score,
    /// The iteration that found it.
    pub depth: u32,
    /// Empty only if there is no legal move, or the dice are to be thrown.
    pub moves: Vec<Move>,
    /// With three or more seats, each one's expected share of the win, in the order of play.
    pub shares: Vec<f64>,
}

/// What a search has found.
///
/// ```
/// let position = anyboard::Position::start("chess")?;
/// let limits = anyboard::Limits { depth: Some(3), ..Default::default() };
/// let analysis = anyboard::Analyser::new(1, 16)?.analyse(&position, &limits);
/// assert!(analysis.nodes > 20);
/// assert_eq!(analysis.best_move(), Some(analysis.lines[0].moves[0]));
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analysis {
    /// At least one, the best first.
    pub lines: Vec<Line>,
    /// The moves made, over all threads.
    pub nodes: u64,
    /// Since the search began.
    pub time: Duration,
    /// What a game reckons besides its lines, by name: `balances` is each seat's expected balance.
    pub figures: Vec<(&'static str, Vec<f64>)>,
    /// It is proved that the seat to move has no mate in so many moves.
    #[doc(hidden)]
    pub no_mate_within: u32,
    #[doc(hidden)]
    pub deepest_ply: u32,
    /// Thousandths of the table.
    #[doc(hidden)]
    pub hashfull: u32,
    /// The positions that were found in tablebases.
    #[doc(hidden)]
    pub tablebase_hits: u64,
    /// The best line's shares before they are fitted to results, if they come from an evaluation.
    #[doc(hidden)]
    pub plain_shares: Vec<f64>,
    /// The lead that multiplies the odds of those by e.
    #[doc(hidden)]
    pub strength_per_odds: f64,
}

impl Analysis {
    /// With nothing proved, and nothing to report besides.
    #[doc(hidden)]
    pub fn of_lines(lines: Vec<Line>, nodes: u64, time: Duration) -> Self {
        Self {
            lines,
            nodes,
            time,
            figures: Vec::new(),
            no_mate_within: 0,
            deepest_ply: 0,
            hashfull: 0,
            tablebase_hits: 0,
            plain_shares: Vec::new(),
            strength_per_odds: 0.0,
        }
    }

    /// For a game that is over, and has no moves to search.
    #[doc(hidden)]
    pub fn of_result(scores: &[f64]) -> Self {
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        let winners = scores.iter().filter(|&&score| score >= best).count();
        let share = |&score: &f64| f64::from(score >= best) / winners as f64;
        let score = if winners == scores.len() { Score::Centipawns(0) } else { Score::Mate(0) };
        let shares = scores.iter().filter(|_| scores.len() > 2).map(share).collect();
        let lines = vec![Line { score, depth: 0, moves: Vec::new(), shares }];
        Self { no_mate_within: u32::MAX, ..Self::of_lines(lines, 0, Duration::ZERO) }
    }

    /// The move to play, unless there is no legal one or the dice are to be thrown.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// What it says to the question of a mate in at most so many moves.
    #[doc(hidden)]
    pub fn mate_answer(&self, moves: u32) -> MateAnswer {
        let is_found = matches!(self.lines[0].score, Score::Mate(found @ 1..) if found as u32 <= moves);
        MateAnswer { moves, exists: (is_found || self.no_mate_within >= moves).then_some(is_found) }
    }

    #[doc(hidden)]
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

/// News from a running search.
///
/// ```
/// use anyboard::{Analyser, Control, Event, Limits, Position};
///
/// let (limits, mut depths) = (Limits { depth: Some(3), ..Limits::default() }, Vec::new());
/// Analyser::new(1, 16)?.search(&Position::start("chess")?, &limits, &Control::default(), &mut |event| {
///     if let Event::Iteration(so_far) = event {
///         depths.push(so_far.lines[0].depth);
///     }
/// });
/// assert_eq!(depths, [1, 2, 3]);
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// A depth is finished.
    Iteration(&'a Analysis),
    /// A long search begins on its move of that number, from 1.
    RootMove { depth: u32, mv: Move, number: usize },
}

/// What a net learns from: a position, and the evaluation that it is to correct.
pub struct Observation {
    pub features: Features,
    pub turn: Seat,
    pub evaluation: i32,
    /// With more than two armies: each seat's strength, and the seats that may yet win.
    pub strengths: Option<(BySeat<i32>, Seats)>,
    pub trace: Option<Trace>,
}

/// The table and threads, and what they have learned about the game that they last searched.
pub struct Searcher {
    table: TranspositionTable,
    pub tablebases: Tablebases,
    choice: Choice,
    /// The chosen net for the game.
    net: Option<Arc<Net>>,
    /// For a derived evaluation that is yet to be made.
    pub weights: Option<Weights>,
    /// The helpers of the calling thread, if any.
    pool: Option<rayon::ThreadPool>,
    /// The identity of the game that `memories` and `cache` belong to.
    game: Option<u64>,
    /// A `Vec<Memory<G>>`.
    memories: Cache,
    cache: Cache,
    /// Whether the memories' histories are yet to be forgotten. Their evaluators are costly to make, and stay.
    is_cleared: bool,
}

impl Searcher {
    pub fn new(threads: usize, hash_megabytes: usize) -> Result<Self, Error> {
        let mut searcher = Self {
            table: TranspositionTable::new(hash_megabytes)?,
            tablebases: Tablebases::default(),
            choice: Choice::default(),
            net: None,
            weights: None,
            pool: None,
            game: None,
            memories: None,
            cache: None,
            is_cleared: false,
        };
        searcher.set_threads(threads)?;
        Ok(searcher)
    }

    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.pool =
            (threads > 1).then(|| anyboard_core::threads::pool(threads.min(MAX_THREADS) - 1)).transpose()?;
        Ok(())
    }

    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), Error> {
        self.table = TranspositionTable::new(megabytes)?;
        Ok(())
    }

    pub fn set_net(&mut self, choice: Choice) {
        self.choice = choice;
        self.leave_game();
    }

    fn leave_game(&mut self) {
        if self.game.take().is_some() {
            self.clear();
        }
        (self.cache, self.memories) = (None, None);
    }

    /// Forgets everything, so that the next search goes as a first one would.
    pub fn clear(&mut self) {
        self.table.clear(self.pool.as_ref());
        self.is_cleared = true;
    }

    fn threads(&self) -> usize {
        1 + self.pool.as_ref().map_or(0, rayon::ThreadPool::current_num_threads)
    }

    /// Builds whatever the game needs, so that its next search starts at once.
    pub fn prepare<A: Approach>(&mut self, game: &A, mode: Mode) -> A::Searched {
        if self.game != Some(game.description().identity) {
            self.leave_game();
            self.game = Some(game.description().identity);
            self.net = self.choice.for_game(game.description(), game.feature_shape());
        }
        let game = game.approach(
            mode,
            tuning(self.weights.as_ref(), self.net.as_deref(), &self.choice),
            &mut self.cache,
        );
        self.prepare_threads(&game);
        game
    }

    fn prepare_threads<G: Searched>(&mut self, game: &G) {
        let threads = self.threads();
        let memories = memories_of::<G>(&mut self.memories);
        memories.truncate(threads);
        if std::mem::take(&mut self.is_cleared) {
            let histories = memories.iter_mut().map(|memory| &mut memory.history).collect();
            share_out(self.pool.as_ref(), histories, &History::clear);
        }
        while memories.len() < threads {
            let tuning = tuning(self.weights.as_ref(), self.net.as_deref(), &self.choice);
            let evaluator =
                memories.first().map_or_else(|| G::Evaluator::tuned(game, tuning), |it| it.evaluator.clone());
            let layer =
                || self.net.clone().filter(|net| net.width > 0).map(|net| Nnue::new(net, Cpu::best()));
            let net = memories.first().map_or_else(layer, |it| it.net.clone());
            memories.push(Memory { evaluator, history: History::new(game.move_features()), net });
        }
    }

    /// The static evaluation, for the seat to move.
    pub fn evaluate<A: Approach>(&mut self, game: &A) -> i32 {
        let game = self.prepare(game, Mode::Paranoid);
        let Memory { evaluator, net, .. } = &mut memories_of::<A::Searched>(&mut self.memories)[0];
        evaluate_with(&game, evaluator, net.as_mut())
    }

    /// Solves a mating problem as shogi has them, in which no other rule ends the game.
    pub fn mate_by_checks<A: Approach>(&mut self, game: &A, must_stop: &mut dyn FnMut() -> bool) -> Proved {
        let mut problem = Posed::new(self.prepare(game, Mode::Paranoid), false).ok_or(Unfinished)?;
        Prover::new(self.table.bytes()).solve(&mut problem, None, must_stop)
    }

    /// The rows of the derived evaluation, if the game has that.
    pub fn term_weights<A: Approach>(&mut self, game: &A) -> Option<TermWeights> {
        let game = self.prepare(game, Mode::Paranoid);
        memories_of::<A::Searched>(&mut self.memories)[0].evaluator.term_weights(&game)
    }

    /// The evaluation without a net's hidden layer, and how it came about, if the game has the derived one.
    pub fn trace<A: Approach>(&mut self, game: &A) -> Option<(i32, Trace)> {
        let game = self.prepare(game, Mode::Paranoid);
        let evaluator = &mut memories_of::<A::Searched>(&mut self.memories)[0].evaluator;
        Some((evaluator.evaluate(&game), evaluator.trace(&game)?))
    }

    pub fn kind_values<A: Approach>(&mut self, game: &A) -> Vec<i32> {
        self.prepare(game, Mode::Paranoid);
        memories_of::<A::Searched>(&mut self.memories)[0].evaluator.kind_values()
    }

    /// Missing unless the position and its best move are quiet: only then does an evaluation mean much.
    pub fn observation<A: Approach>(&mut self, game: &A, best: Move) -> Option<Observation> {
        if game.in_check() || game.is_noisy(best) {
            return None;
        }
        let (game, mut features) = (self.prepare(game, Mode::Paranoid), Features::BLANK);
        game.features(&mut features);
        let evaluator = &mut memories_of::<A::Searched>(&mut self.memories)[0].evaluator;
        let (evaluation, trace) = (evaluator.evaluate(&game), evaluator.trace(&game));
        Some(Observation { features, turn: game.turn(), evaluation, strengths: game.standing(), trace })
    }

    /// Searches on the calling thread and its helpers.
    pub fn search<A: Approach>(
        &mut self,
        game: &A,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(Event),
    ) -> Analysis {
        let game = &mut self.prepare(game, limits.mode);
        if limits.is_exact {
            game.make_exact();
        }
        let game = &*game;
        self.table.begin_search();
        let counts = (0..self.threads()).map(|_| Counts::default()).collect();
        let shared = &Shared {
            table: &self.table,
            limits,
            control,
            finished: AtomicBool::new(false),
            counts,
            oracle: self.tablebases.for_game(game.description()),
        };
        let (own, others) = memories_of::<A::Searched>(&mut self.memories).split_at_mut(1);
        let mut lead = || {
            let analysis = Root::new(Worker::new(0, game, &mut own[0], shared), report).deepen();
            shared.finished.store(true, Relaxed);
            analysis
        };
        let Some(pool) = &self.pool else { return lead() };
        let mut votes = vec![None; others.len()];
        let mut analysis = pool.in_place_scope(|scope| {
            for ((id, memory), vote) in (1..).zip(others).zip(&mut votes) {
                scope.spawn(move |_| {
                    *vote =
                        Root::new(Worker::new(id, game, memory, shared), &mut |_| ()).deepen().lines.pop();
                });
            }
            lead()
        });
        // Only the first thread keeps to a depth, proves a mate the shortest, and works out the seats' shares.
        if limits.lines <= 1 && limits.depth.or(limits.mate).is_none() && analysis.lines[0].shares.is_empty()
        {
            let votes: Vec<_> = votes.into_iter().flatten().collect();
            analysis.lines[0] = voting::elect(&analysis.lines[0], &votes).clone();
        }
        Analysis { nodes: shared.total_nodes(), ..analysis }
    }
}

fn tuning<'a>(weights: Option<&'a Weights>, net: Option<&'a Net>, choice: &Choice) -> Tuning<'a> {
    let is_general = weights.is_none() && net.is_none() && !matches!(choice, Choice::None);
    Tuning { weights, terms: net.map(|net| &net.terms), is_general }
}

fn memories_of<G: Evaluated>(memories: &mut Cache) -> &mut Vec<Memory<G>> {
    let memories = memories.get_or_insert_with(|| Box::new(Vec::<Memory<G>>::new()));
    memories.downcast_mut().expect("a change of game clears them")
}
