//! The fields of `info`.

use crate::ParseError;
use crate::number::{self, Decimal};
use crate::printer::Printer;
use crate::words::Words;

/// A report on a search. Fields are read in any order, and unknown words between them are skipped.
///
/// They print in Stockfish's order, with `pv` last but for a trailing `string`.
///
/// ```
/// use engine_proto::uci::{Info, Reply, Score};
///
/// let mut info = Info::default();
/// info.depth = Some(3);
/// info.score = Some(Score::Centipawns(41));
/// info.seats = vec![0.412, 0.3, 0.288];
/// info.pv = vec!["e2e4".into()];
/// assert_eq!(Reply::Info(info).to_string(), "info depth 3 score cp 41 seats 0.412 0.3 0.288 pv e2e4");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// `depth`: plies searched.
    pub depth: Option<u32>,
    /// `seldepth`: plies in the deepest line.
    pub seldepth: Option<u32>,
    /// `multipv`: the rank of this line, from 1.
    pub multipv: Option<u32>,
    /// `score`: the value of the position to the mover.
    pub score: Option<Score>,
    /// Set when the score is only a bound.
    pub bound: Option<Bound>,
    /// `seats`: each seat's expected share of the result.
    pub seats: Vec<f64>,
    /// `wdl`: the mover's wins, draws and losses in a thousand games.
    pub wdl: Option<[u32; 3]>,
    /// `nodes`: nodes searched.
    pub nodes: Option<u64>,
    /// `nps`: nodes a second.
    pub nps: Option<u64>,
    /// `hashfull`: thousandths of the hash table in use.
    pub hashfull: Option<u32>,
    /// `tbhits`: positions found in tablebases.
    pub tbhits: Option<u64>,
    /// `sbhits`: positions found in Shredder's tablebases.
    pub sbhits: Option<u64>,
    /// `cpuload`: thousandths of the processor in use.
    pub cpuload: Option<u32>,
    /// `time`: milliseconds searched.
    pub time: Option<u64>,
    /// `currmove`: the root move being searched.
    pub current_move: Option<String>,
    /// `currmovenumber`: its place among the root moves, from 1.
    pub current_move_number: Option<u32>,
    /// `refutation`: a move, then the line that refutes it.
    pub refutation: Vec<String>,
    /// `currline`: the line being searched.
    pub current_line: Vec<String>,
    /// The number of the processor that searches `current_line`.
    pub current_line_cpu: Option<u32>,
    /// `pv`: the best line found.
    pub pv: Vec<String>,
    /// `string`: free text after the other fields. Alone, it is read as `Reply::InfoString`.
    pub string: Option<String>,
}

/// The value of a position to the mover.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Score {
    /// `cp`: hundredths of a pawn.
    Centipawns(i32),
    /// `mate`: moves until mate, negative if the mover is the one mated.
    Mate(i32),
    /// `mate +`, from USI: the mover mates, at a distance that is not given.
    Won,
    /// `mate -`, from USI: the mover is mated, at a distance that is not given.
    Lost,
}

/// How [`Score::Centipawns`] is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ScoreForm {
    Labelled,
    /// Without `cp`, as in UCCI.
    Bare,
}

/// How a score that is not exact relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bound {
    /// `lowerbound`: the true score is at least this.
    Lower,
    /// `upperbound`: the true score is at most this.
    Upper,
}

impl Info {
    pub(crate) fn parse(words: &mut Words<'_>, form: ScoreForm) -> Result<Self, ParseError> {
        let mut info = Self::default();
        while let Some(word) = words.next() {
            match word {
                "depth" => info.depth = Some(words.integer(word)?),
                "seldepth" => info.seldepth = Some(words.integer(word)?),
                "multipv" => info.multipv = Some(words.integer(word)?),
                "score" => {
                    info.bound = words.accept(parse_bound).or(info.bound);
                    info.score = Some(parse_score(words, form)?);
                }
                "lowerbound" | "upperbound" => info.bound = parse_bound(word),
                "seats" => info.seats = words.accept_many(number::decimal),
                "wdl" => info.wdl = Some([words.integer(word)?, words.integer(word)?, words.integer(word)?]),
                "nodes" => info.nodes = Some(words.integer(word)?),
                "nps" => info.nps = Some(words.integer(word)?),
                "hashfull" => info.hashfull = Some(words.integer(word)?),
                "tbhits" => info.tbhits = Some(words.integer(word)?),
                "sbhits" => info.sbhits = Some(words.integer(word)?),
                "cpuload" => info.cpuload = Some(words.integer(word)?),
                "time" => info.time = Some(words.integer(word)?),
                "currmove" => info.current_move = Some(words.word("a move for currmove")?),
                "currmovenumber" => info.current_move_number = Some(words.integer(word)?),
                "refutation" => info.refutation = words.list_until(is_keyword),
                "currline" => {
                    info.current_line_cpu = words.accept(parse_cpu);
                    info.current_line = words.list_until(is_keyword);
                }
                "pv" => info.pv = words.list_until(is_keyword),
                "string" => info.string = Some(words.text()),
                _ => {}
            }
        }
        Ok(info)
    }

    pub(crate) fn print<'a>(&self, line: &'a mut Printer, form: ScoreForm) -> &'a mut Printer {
        line.field("depth", self.depth).field("seldepth", self.seldepth).field("multipv", self.multipv);
        match self.score {
            Some(Score::Centipawns(value)) => {
                line.put("score").flag("cp", form == ScoreForm::Labelled).put(value)
            }
            Some(Score::Mate(moves)) => line.put("score mate").put(moves),
            Some(Score::Won) => line.put("score mate +"),
            Some(Score::Lost) => line.put("score mate -"),
            None => line,
        }
        .flag("lowerbound", self.bound == Some(Bound::Lower))
        .flag("upperbound", self.bound == Some(Bound::Upper))
        .field("seats", self.seats.iter().copied().map(Decimal))
        .field("wdl", self.wdl.iter().flatten())
        // UCCI has the time before the nodes.
        .field("time", self.time.filter(|_| form == ScoreForm::Bare))
        .field("nodes", self.nodes)
        .field("nps", self.nps)
        .field("hashfull", self.hashfull)
        .field("tbhits", self.tbhits)
        .field("sbhits", self.sbhits)
        .field("cpuload", self.cpuload)
        .field("time", self.time.filter(|_| form == ScoreForm::Labelled))
        .field("currmove", &self.current_move)
        .field("currmovenumber", self.current_move_number)
        .field("refutation", &self.refutation)
        .flag("currline", self.current_line_cpu.is_some() || !self.current_line.is_empty())
        .put_all(self.current_line_cpu)
        .put_all(&self.current_line)
        .field("pv", &self.pv)
        .field("string", &self.string)
    }
}

fn parse_score(words: &mut Words<'_>, form: ScoreForm) -> Result<Score, ParseError> {
    if words.accept_keyword("mate") {
        let sign = words.accept(|word| match word {
            "+" => Some(Score::Won),
            "-" => Some(Score::Lost),
            _ => None,
        });
        sign.map_or_else(|| words.integer("mate").map(Score::Mate), Ok)
    } else if words.accept_keyword("cp") || form == ScoreForm::Bare {
        words.integer("cp").map(Score::Centipawns)
    } else {
        Err(words.expected("'cp' or 'mate' for score"))
    }
}

fn parse_bound(word: &str) -> Option<Bound> {
    match word {
        "lowerbound" => Some(Bound::Lower),
        "upperbound" => Some(Bound::Upper),
        _ => None,
    }
}

fn parse_cpu(word: &str) -> Option<u32> {
    // `0000` is a pass.
    word.parse().ok().filter(|_| word != "0000")
}

fn is_keyword(word: &str) -> bool {
    const KEYWORDS: &[&str] = &[
        "depth",
        "seldepth",
        "multipv",
        "score",
        "lowerbound",
        "upperbound",
        "seats",
        "wdl",
        "nodes",
        "nps",
        "hashfull",
        "tbhits",
        "sbhits",
        "cpuload",
        "time",
        "currmove",
        "currmovenumber",
        "refutation",
        "currline",
        "pv",
        "string",
    ];
    KEYWORDS.contains(&word)
}
