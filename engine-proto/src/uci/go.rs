//! The arguments of `go`.

use crate::ParseError;
use crate::printer::Printer;
use crate::words::Words;

/// The limits of a search. Unknown words among them are skipped.
///
/// ```
/// use engine_proto::uci::{Clock, Command, Go};
///
/// let mut red = Clock::new('r');
/// red.time = Some(60_000);
/// let mut go = Go::default();
/// go.clocks.push(red);
/// go.depth = Some(8);
/// assert_eq!(Command::Go(go).to_string(), "go rtime 60000 depth 8");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Go {
    /// `searchmoves`: the only moves to consider. The list ends at the next keyword.
    pub search_moves: Option<Vec<String>>,
    /// `ponder`: think on the opponent's time, until `ponderhit` or `stop`.
    pub ponder: bool,
    /// `infinite`: search until `stop`.
    pub infinite: bool,
    /// A clock for each seat named, in order of first mention.
    pub clocks: Vec<Clock>,
    /// `byoyomi`, from USI: milliseconds for each move once the clock is empty. What is left of them is lost.
    pub byoyomi: Option<u64>,
    /// `movestogo`: moves until the next time control.
    pub moves_to_go: Option<u32>,
    /// `depth`: plies to search.
    pub depth: Option<u32>,
    /// `nodes`: nodes to search.
    pub nodes: Option<u64>,
    /// `mate`: look for a mate in this many moves.
    pub mate: Option<u32>,
    /// `movetime`: milliseconds to search.
    pub move_time: Option<u64>,
    /// `perft`: count the move sequences of this length instead of searching.
    pub perft: Option<u32>,
    /// `review`: judge this line of moves instead, with the limits for each position. It ends at the next keyword.
    pub review: Option<Vec<String>>,
    /// `puzzle`: play on from the position until a puzzle comes up, and give that instead.
    pub puzzle: bool,
}

/// One seat's clock: `wtime` and `winc` for seat `w`, and likewise for any letter from `a` to `z`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clock {
    /// The seat's letter.
    pub seat: char,
    /// Milliseconds left. GUIs send a negative time once it is overdrawn.
    pub time: Option<i64>,
    /// Milliseconds added with each move.
    pub increment: Option<i64>,
}

impl Clock {
    /// A clock with neither time nor increment.
    pub fn new(seat: char) -> Self {
        Self { seat, time: None, increment: None }
    }

    fn print_time(&self, line: &mut Printer) {
        line.field(&format!("{}time", self.seat), self.time);
    }

    fn print_increment(&self, line: &mut Printer) {
        line.field(&format!("{}inc", self.seat), self.increment);
    }
}

impl Go {
    /// The clock of the seat with this letter, if one was given.
    pub fn clock(&self, seat: char) -> Option<&Clock> {
        self.clocks.iter().find(|clock| clock.seat == seat)
    }

    fn clock_entry(&mut self, seat: char) -> &mut Clock {
        let index = self.clocks.iter().position(|clock| clock.seat == seat).unwrap_or_else(|| {
            self.clocks.push(Clock::new(seat));
            self.clocks.len() - 1
        });
        &mut self.clocks[index]
    }

    pub(crate) fn parse(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let mut go = Self::default();
        while let Some(word) = words.next() {
            match word {
                "searchmoves" => go.search_moves = Some(words.list_until(is_keyword)),
                "review" => go.review = Some(words.list_until(is_keyword)),
                "puzzle" => go.puzzle = true,
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "movestogo" | "moves_to_go" => go.moves_to_go = Some(words.integer(word)?),
                "byoyomi" => go.byoyomi = Some(words.integer(word)?),
                "depth" => go.depth = Some(words.integer(word)?),
                "nodes" => go.nodes = Some(words.integer(word)?),
                "mate" => go.mate = Some(words.integer(word)?),
                "movetime" => go.move_time = Some(words.integer(word)?),
                "perft" => go.perft = Some(words.integer(word)?),
                _ => {
                    if let Some(seat) = seat_before("time", word) {
                        go.clock_entry(seat).time = Some(words.integer(word)?);
                    } else if let Some(seat) = seat_before("inc", word) {
                        go.clock_entry(seat).increment = Some(words.integer(word)?);
                    }
                }
            }
        }
        Ok(go)
    }

    pub(crate) fn print<'a>(&self, line: &'a mut Printer) -> &'a mut Printer {
        line.flag("ponder", self.ponder);
        self.print_clocks(line);
        line.field("byoyomi", self.byoyomi)
            .field("movestogo", self.moves_to_go)
            .field("depth", self.depth)
            .field("nodes", self.nodes)
            .field("mate", self.mate)
            .field("movetime", self.move_time)
            .field("perft", self.perft)
            .flag("infinite", self.infinite)
            .flag("puzzle", self.puzzle)
            .flag("review", self.review.is_some())
            .put_all(self.review.iter().flatten())
            // Last, because Stockfish reads the rest of the line as moves.
            .flag("searchmoves", self.search_moves.is_some())
            .put_all(self.search_moves.iter().flatten())
    }

    fn print_clocks(&self, line: &mut Printer) {
        // Times before increments is the custom, but would reorder the seats if one had no time.
        if self.clocks.iter().all(|clock| clock.time.is_some()) {
            self.clocks.iter().for_each(|clock| clock.print_time(line));
            self.clocks.iter().for_each(|clock| clock.print_increment(line));
        } else {
            for clock in &self.clocks {
                clock.print_time(line);
                clock.print_increment(line);
            }
        }
    }
}

fn seat_before(suffix: &str, word: &str) -> Option<char> {
    word.strip_suffix(suffix)?.parse().ok().filter(char::is_ascii_lowercase)
}

fn is_keyword(word: &str) -> bool {
    const KEYWORDS: &[&str] = &[
        "searchmoves",
        "ponder",
        "infinite",
        "byoyomi",
        "movestogo",
        "moves_to_go",
        "depth",
        "nodes",
        "mate",
        "movetime",
        "perft",
        "review",
        "puzzle",
    ];
    KEYWORDS.contains(&word) || seat_before("time", word).is_some() || seat_before("inc", word).is_some()
}
