//! One search, perft, review, puzzle, evaluation or mating problem.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Sender, SyncSender};
use std::time::Duration;

use anyboard_core::game::{Move, Perft, Status};
use anyboard_library::api::{Analyser, Position};
use anyboard_library::review::review_line;
use anyboard_search::{Clock, Control, Event, Limits, Score, Unfinished};
use engine_proto::uci::{Go, Reply};
use engine_proto::usi::Checkmate;
use web_time::Instant;

use super::options::Options;
use super::report::{self, Reporter};
use super::{Message, Protocol, answers};

/// The ending that the side to move wins by claiming it.
const DECLARATION: &str = "declaration";
/// The engine agrees to a draw when it is at least this far behind.
const DRAW_DEFICIT: i32 = 25;
/// For each position of a review that is given no limit.
const REVIEW_NODES: u64 = 200_000;

/// What a job is to do.
pub struct Order {
    pub position: Position,
    /// Its `search_moves` are not looked at.
    pub go: Go,
    /// The only moves to search, unless there are none.
    pub moves: Vec<Move>,
    /// Whether to look only for a mate by checks, within `go.move_time`.
    pub is_tsume: bool,
    /// Whether to take the evaluation apart, and search nothing.
    pub is_eval: bool,
    /// When the clock began to run.
    pub started: Instant,
}

impl Order {
    pub fn new(position: Position, go: Go, started: Instant) -> Self {
        Self { position, go, moves: Vec::new(), is_tsume: false, is_eval: false, started }
    }
}

/// What a job tells the session.
pub enum News {
    Progress(Vec<Reply>),
    /// The analyser comes back.
    Done(Box<Analyser>, Finding),
}

/// A job that is yet to be done, and tells its news as it goes.
pub type Work = Box<dyn FnOnce(&dyn Fn(News)) + Send>;

/// Where jobs are done.
pub enum Runner {
    /// Each on a thread of its own, which sends its news here.
    Thread(SyncSender<Message>),
    /// By whoever takes them from this queue.
    Queue(Sender<Work>),
}

impl Runner {
    fn run(&self, work: Work) -> io::Result<()> {
        match self {
            Self::Thread(sender) => {
                let sender = sender.clone();
                // The session only hangs up when it has ended.
                std::thread::Builder::new()
                    .spawn(move || work(&|news| drop(sender.send(Message::News(news)))))
                    .map(drop)
            }
            Self::Queue(queue) => queue.send(work).map_err(|_| io::ErrorKind::BrokenPipe.into()),
        }
    }
}

/// How a job ended. Moves are in the protocol's text.
pub enum Finding {
    Move {
        best: Option<String>,
        ponder: Option<String>,
        would_draw: bool,
    },
    /// The mover has won, if it says so. Only USI has a word for that.
    Declaration,
    Checkmate(Checkmate),
    /// Those of a perft or an evaluation.
    Replies(Vec<Reply>),
}

impl Finding {
    pub const NO_MOVE: Self = Self::Move { best: None, ponder: None, would_draw: false };
}

pub struct Job {
    control: Arc<Control>,
    /// A perft or an evaluation, whose answer scripts expect before any other.
    pub is_awaited: bool,
    is_infinite: bool,
    has_limit: bool,
    /// Once the thread is done.
    result: Option<Finding>,
}

impl Job {
    pub fn start(
        order: Order,
        protocol: Protocol,
        options: Options,
        mut analyser: Box<Analyser>,
        runner: &Runner,
    ) -> io::Result<Self> {
        let control = Arc::new(Control::new(order.started, order.go.ponder));
        let limits = limits(&order, protocol, &options);
        let job = Self {
            control: control.clone(),
            is_awaited: order.go.perft.is_some() || order.is_eval,
            is_infinite: order.go.infinite,
            has_limit: limits.is_bounded()
                || order.go.perft.is_some()
                || order.is_tsume
                || order.is_eval
                || order.go.puzzle,
            result: None,
        };
        runner.run(Box::new(move |send| {
            let tell = |replies| send(News::Progress(replies));
            let reporter = Reporter { position: &order.position, protocol, show_wdl: options.show_wdl };
            let finding = if let Some(depth) = order.go.perft {
                Finding::Replies(perft(&reporter, depth, &options, &control))
            } else if let Some(moves) = &order.go.review {
                let judge = |judged| tell(vec![Reply::Judged(judged)]);
                let done = review_line(&order.position, moves, &mut analyser, &limits, &control, &judge);
                tell(done.err().map(report::error).into_iter().collect());
                Finding::NO_MOVE
            } else if order.is_eval {
                Finding::Replies(answers::breakdown(&order.position, &mut analyser, &options.net))
            } else if order.go.puzzle {
                tell(vec![answers::puzzle(&order.position, &mut analyser, limits.nodes, &control.stop)]);
                Finding::NO_MOVE
            } else if order.is_tsume {
                Finding::Checkmate(checkmate(&mut analyser, &reporter, limits.move_time, &control))
            } else if protocol == Protocol::Usi && may_declare(&order.position) {
                Finding::Declaration
            } else {
                search(&mut analyser, &reporter, &limits, &options, &control, &tell)
            };
            send(News::Done(analyser, finding));
        }))?;
        Ok(job)
    }

    pub fn stop(&self) {
        self.control.stop.store(true, Relaxed);
    }

    pub fn is_stopping(&self) -> bool {
        self.control.stop.load(Relaxed)
    }

    pub fn ponder_hit(&self) {
        self.control.pondering.store(false, Relaxed);
    }

    /// Whether the GUI must speak before it may have the result.
    fn is_held(&self) -> bool {
        !self.is_stopping() && (self.is_infinite || self.control.pondering.load(Relaxed))
    }

    /// Whether it still needs a word from the GUI in order to end.
    pub fn is_endless(&self) -> bool {
        self.is_held() || !self.has_limit && !self.is_stopping()
    }

    pub fn finish(&mut self, finding: Finding) {
        self.result = Some(finding);
    }

    /// Whether there is a finding, and the GUI may have it.
    pub fn is_ready(&self) -> bool {
        self.result.is_some() && !self.is_held()
    }

    pub fn take_result(&mut self) -> Option<Finding> {
        if self.is_ready() { self.result.take() } else { None }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}

fn may_declare(position: &Position) -> bool {
    let Status::Over { scores, ending } = position.status() else { return false };
    ending.to_string() == DECLARATION && scores[position.player().index()] > 0.5
}

fn limits(Order { position, go, moves, .. }: &Order, protocol: Protocol, options: &Options) -> Limits {
    let milliseconds = |time: Option<i64>| Duration::from_millis(time.unwrap_or(0).max(0) as u64);
    // Failing the mover's own clock, a partner's or any other is probably much the same.
    let player = position.player();
    let own_or_partners = [player]
        .into_iter()
        .chain(position.description().team(player))
        .find_map(|seat| go.clock(protocol.clock_letter(position, seat)));
    let given = own_or_partners.or(go.clocks.first());
    let byoyomi = go.byoyomi.filter(|&time| time > 0 && !go.infinite).map(Duration::from_millis);
    let (time, increment) = given.map_or((None, None), |clock| (clock.time, clock.increment));
    let mut clock = (!go.infinite && (given.is_some() || go.byoyomi.is_some())).then(|| Clock {
        // USI gives the time before this move's increment is added.
        left: match protocol {
            Protocol::Usi => milliseconds(time) + milliseconds(increment),
            _ => milliseconds(time.or(increment)),
        },
        increment: milliseconds(increment),
        moves_to_go: go.moves_to_go,
        overhead: options.overhead,
    });
    let mut move_time = go.move_time.map(Duration::from_millis);
    if let (Some(byoyomi), Some(main)) = (byoyomi, &mut clock) {
        if main.left > 2 * byoyomi {
            main.left += byoyomi;
            main.increment += byoyomi;
        } else {
            // What is left of a period is lost, so nearly all of it is used.
            let period = (main.left / 2 + byoyomi.mul_f64(0.95)).saturating_sub(options.overhead);
            (clock, move_time) = (None, Some(move_time.map_or(period, |time| time.min(period))));
        }
    }
    Limits {
        depth: go.depth,
        nodes: go
            .nodes
            .or((go.review.is_some() && go.depth.is_none() && move_time.is_none()).then_some(REVIEW_NODES)),
        move_time,
        mate: go.mate.filter(|&moves| moves > 0),
        moves: moves.clone(),
        lines: options.lines,
        clock,
        mode: options.mode,
        ..Limits::default()
    }
}

fn search(
    analyser: &mut Analyser,
    reporter: &Reporter,
    limits: &Limits,
    options: &Options,
    control: &Control,
    tell: &dyn Fn(Vec<Reply>),
) -> Finding {
    let is_playing =
        limits.is_bounded() && limits.mate.is_none() && limits.moves.is_empty() && limits.lines == 1;
    let book = options.book().filter(|_| is_playing);
    if let Some(mv) = book.and_then(|book| book.pick(reporter.position, fastrand::u64(..))) {
        tell(vec![Reply::InfoString("book move".into())]);
        return Finding::Move { best: reporter.moves(&[mv]).pop(), ponder: None, would_draw: false };
    }
    let is_timed = limits.clock.is_some() || limits.move_time.is_some();
    if is_playing
        && is_timed
        && reporter.protocol == Protocol::Uci
        && let Some(claim) = reporter.position.claim_of_win()
    {
        tell(vec![Reply::InfoString("claims the win".into())]);
        return Finding::Move { best: reporter.moves(&[claim]).pop(), ponder: None, would_draw: false };
    }
    let mut reported = None;
    let report = &mut |event: Event| {
        if let Event::Iteration(analysis) = event {
            reported = Some((analysis.nodes, analysis.best_move()));
        }
        tell(reporter.event(event));
    };
    let analysis = match options.level() {
        Some(level) => level.search(analyser, reporter.position, limits, control, report),
        None => analyser.search(reporter.position, limits, control, report),
    };
    if reported != Some((analysis.nodes, analysis.best_move())) {
        tell(reporter.lines(&analysis));
    }
    if let Some(denial) = limits.mate.and_then(|moves| analysis.mate_answer(moves).denial()) {
        tell(vec![Reply::InfoString(denial)]);
    }
    let line = &analysis.lines[0];
    let mut texts = reporter.moves(&line.moves[..line.moves.len().min(2)]).into_iter();
    let would_draw = match line.score {
        Score::Centipawns(lead) => lead <= -DRAW_DEFICIT,
        Score::Mate(moves) => moves < 0,
    };
    Finding::Move { best: texts.next(), ponder: texts.next(), would_draw }
}

fn checkmate(
    analyser: &mut Analyser,
    reporter: &Reporter,
    time: Option<Duration>,
    control: &Control,
) -> Checkmate {
    let mut is_over =
        || control.stop.load(Relaxed) || time.is_some_and(|time| control.started.elapsed() >= time);
    match analyser.mate_by_checks(reporter.position, &mut is_over) {
        Ok(Some(line)) => Checkmate::Line(reporter.moves(&line)),
        Ok(None) => Checkmate::NoMate,
        Err(Unfinished) => Checkmate::Timeout,
    }
}

fn perft(reporter: &Reporter, depth: u32, options: &Options, control: &Control) -> Vec<Reply> {
    let perft = Perft::new(options.threads, None, &control.stop);
    match perft.and_then(|perft| reporter.position.divide(&perft, depth)) {
        Ok(division) => {
            let stopped = || Reply::InfoString("perft stopped".into());
            let grid = super::spelling::Grid::of(reporter.position);
            let moves = division.moves.into_iter().map(|(text, nodes)| Reply::PerftMove {
                text: reporter.protocol.write_cells(grid, &text),
                nodes,
            });
            moves.chain([division.total.map_or_else(stopped, Reply::PerftTotal)]).collect()
        }
        Err(cause) => vec![report::error(cause)],
    }
}
