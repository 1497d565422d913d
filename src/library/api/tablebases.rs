//! Tablebases at the root: playing straight from them, or telling the search which moves will do.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use anyboard_core::error::Error;
use anyboard_core::game::{Ending, Figure, MOST_PROBED_PIECES, Move, Status, TablebasePosition, Traits};
use anyboard_core::sort::sort_by_key;
use anyboard_search::{Analysis, Control, Event, Limits, Line, Score, TABLEBASE_WIN};
use anyboard_tablebase::{Library, Oracle, Probed, RootMove, Syzygy, TablebaseSet, Value, Wdl};

use super::{Analyser, Position};
use crate::catalogue::DEFAULT_GAME;

/// A run can be answered by a run, and that by a capture en passant.
const MOST_RUNS: u32 = 3;
/// Up to this count of quiet plies, the search may choose among the moves that win in good time.
const LEISURE_PLIES: u32 = 20;
const GOOD_TIME_PLIES: u32 = 80;

impl Position {
    /// Missing if there are more pieces than any table has.
    #[doc(hidden)]
    pub fn tablebase_position(&self) -> Option<TablebasePosition> {
        self.0.tablebase_position(MOST_PROBED_PIECES).or_else(|| {
            let pieces = Some(self.pieces()).filter(|pieces| pieces.len() <= MOST_PROBED_PIECES)?;
            Some(TablebasePosition {
                pieces: pieces
                    .iter()
                    .map(|piece| (Figure::new(piece.seat, piece.kind), piece.cell))
                    .collect(),
                turn: self.0.turn(),
                quiet_plies: 0,
                plies_left: u32::MAX,
                can_castle: false,
                passed_cell: None,
                are_draws_plain: true,
            })
        })
    }

    /// The result for the mover, if the game is over. Tables count a result on points as a draw.
    #[doc(hidden)]
    pub fn result_in_tables(&self, traits: Option<Traits>) -> Option<Value> {
        match self.status() {
            Status::Over { ending, .. }
                if ending != Ending::Checkmate && traits.is_some_and(|it| it.has_tiebreak) =>
            {
                Some(Value::Draw)
            }
            status => Value::of_status(&status, self.0.turn()),
        }
    }
}

/// Reads positions and lines out of a game's distance-to-mate tables.
pub struct Guide<'a> {
    tablebases: &'a TablebaseSet,
    traits: Option<Traits>,
    /// Whether repetitions and the count of quiet moves end the game, as they do in play.
    minds_history: bool,
}

impl<'a> Guide<'a> {
    pub fn new(tablebases: &'a TablebaseSet, position: &Position, minds_history: bool) -> Self {
        Self { tablebases, traits: position.0.movement().map(|movement| movement.traits()), minds_history }
    }

    pub fn value(&self, position: &mut Position) -> Option<Value> {
        self.value_within(position, MOST_RUNS)
    }

    fn value_within(&self, position: &mut Position, runs: u32) -> Option<Value> {
        // A pass may end the game though it leaves the pieces as they were.
        if (self.minds_history || position.legal_moves().is_empty())
            && let Some(result) = position.result_in_tables(self.traits)
        {
            return Some(result);
        }
        match position.tablebase_position().filter(|tablebase_position| !tablebase_position.can_castle)? {
            tablebase_position if tablebase_position.passed_cell.is_none() => {
                self.tablebases.probe(&tablebase_position.pieces, tablebase_position.turn)
            }
            _ => self.options_within(position, runs.checked_sub(1)?)?.first().map(|option| option.1),
        }
        .or_else(|| position.result_in_tables(self.traits))
    }

    /// Every legal move with its value, the best first.
    pub fn options(&self, position: &mut Position) -> Option<Vec<(Move, Value)>> {
        self.options_within(position, MOST_RUNS)
    }

    fn options_within(&self, position: &mut Position, runs: u32) -> Option<Vec<(Move, Value)>> {
        let moves = position.legal_moves();
        let option = |mv| {
            position.0.make(mv);
            let value = self.value_within(position, runs);
            position.0.unmake();
            Some((mv, value?.before()))
        };
        let mut options = moves.into_iter().map(option).collect::<Option<Vec<_>>>()?;
        sort_by_key(&mut options, |option| Reverse(option.1));
        Some(options)
    }

    /// Best play from a position with a counted value, and whether it runs its full length.
    pub fn line(&self, position: &Position) -> (Vec<Move>, bool) {
        let (mut position, mut line) = (position.clone(), Vec::new());
        let mut value = self.value(&mut position);
        while value.and_then(Value::plies).is_some_and(|plies| plies > 0) {
            let best = self.options(&mut position).and_then(|options| options.first().copied());
            let Some((mv, _)) = best.filter(|best| Some(best.1) == value) else { return (line, false) };
            position.0.make(mv);
            line.push(mv);
            value = self.value(&mut position);
        }
        (line, value.and_then(Value::plies).is_some())
    }

    /// A move's line. If a repetition or the count of quiet moves would spoil its mate, it scores barely above a draw.
    fn line_of(&self, position: &Position, (mv, value): (Move, Value)) -> Line {
        let mut after = position.clone();
        after.0.make(mv);
        let (rest, is_whole) = self.line(&after);
        let score = match value {
            Value::Win(_) | Value::Loss(_) if !is_whole => {
                Score::Centipawns(if value.is_win() { 1 } else { -1 })
            }
            _ => Score::of_value(value),
        };
        Line::exact(score, [mv].into_iter().chain(rest).collect())
    }

    /// Carries a line that ends in a table on to its mate.
    fn complete(&self, position: &Position, line: &mut Line) {
        if matches!(line.score, Score::Mate(_)) {
            let mut end = position.clone();
            for &mv in &line.moves {
                end.0.make(mv);
            }
            line.moves.extend(self.line(&end).0);
        }
    }
}

/// What the tables say of a position that is to be searched.
enum Advice {
    Answer(Vec<Line>),
    /// The moves that keep the result, and the score to show for them if it is known.
    Choose(Vec<Move>, Option<i32>),
}

/// Keeps the options whose moves the limits name, if they name any of them.
fn keep_asked<T>(options: &mut Vec<(Move, T)>, limits: &Limits) {
    if options.iter().any(|option| limits.moves.contains(&option.0)) {
        options.retain(|option| limits.moves.contains(&option.0));
    }
}

fn advice_by_distance(
    guide: &Guide,
    position: &Position,
    limits: &Limits,
    tablebase_position: &TablebasePosition,
) -> Option<Advice> {
    let mut options = guide.options(&mut position.clone())?;
    keep_asked(&mut options, limits);
    let wanted = limits.lines.max(1);
    if options.first()?.1 == Value::Draw && (wanted == 1 || !tablebase_position.are_draws_plain) {
        let drawing = options.iter().take_while(|option| option.1 == Value::Draw).map(|option| option.0);
        return Some(Advice::Choose(drawing.collect(), tablebase_position.are_draws_plain.then_some(0)));
    }
    // The shortest mate may run into a draw by rule where a longer one doesn't.
    let rank = |line: &Line| match line.score {
        Score::Mate(moves) => 2 * moves.signum(),
        Score::Centipawns(score) => score,
    };
    let mut lines = Vec::new();
    for &option in &options {
        lines.push(guide.line_of(position, option));
        if lines.iter().filter(|line| rank(line) > 1).count() >= wanted {
            break;
        }
    }
    sort_by_key(&mut lines, |line| Reverse(rank(line)));
    lines.truncate(wanted);
    Some(Advice::Answer(lines))
}

fn has_repeated(position: &Position, quiet_plies: u32) -> bool {
    let (mut earlier, mut keys) = (position.clone(), vec![position.key()]);
    while keys.len() <= quiet_plies as usize && earlier.undo() {
        if keys.contains(&earlier.key()) {
            return true;
        }
        keys.push(earlier.key());
    }
    false
}

impl Probed for Position {
    fn moves(&self) -> Vec<Move> {
        self.0.legal_moves()
    }

    fn play(&mut self, mv: Move) {
        self.0.make(mv);
    }

    fn take_back(&mut self) {
        self.0.unmake();
    }

    fn is_checked(&self) -> bool {
        !self.0.checked_cells().is_empty()
    }

    fn with_at_most(&self, pieces: usize) -> Option<TablebasePosition> {
        self.0.tablebase_position(pieces)
    }
}

fn advice_by_syzygy(
    syzygy: &Syzygy,
    position: &Position,
    limits: &Limits,
    tablebase_position: &TablebasePosition,
) -> Option<Advice> {
    let mut after = position.clone();
    let mut options: Vec<_> =
        syzygy.root_moves(&mut after)?.into_iter().map(|found| (found.mv, found)).collect();
    for (mv, found) in &mut options {
        after.0.make(*mv);
        if after.result_in_tables(None) == Some(Value::Draw) {
            found.result = Wdl::Draw;
        }
        after.0.unmake();
    }
    keep_asked(&mut options, limits);
    let best = options.iter().map(|option| option.1.result).max()?;
    options.retain(|option| option.1.result == best);
    let plies = options.iter().map(|option| option.1.plies_to_zero);
    let (least, most) = (plies.clone().min()?, plies.max()?);
    let has_leisure = tablebase_position.quiet_plies < LEISURE_PLIES
        && !has_repeated(position, tablebase_position.quiet_plies);
    options.retain(|&(_, RootMove { plies_to_zero: plies, .. })| match best {
        Wdl::Win | Wdl::CursedWin => {
            plies == least || has_leisure && tablebase_position.quiet_plies + plies <= GOOD_TIME_PLIES
        }
        Wdl::BlessedLoss => plies == most,
        Wdl::Draw | Wdl::Loss => true,
    });
    let score = match best {
        Wdl::Win => TABLEBASE_WIN,
        Wdl::Loss => -TABLEBASE_WIN,
        _ => 0,
    };
    Some(Advice::Choose(options.into_iter().map(|option| option.0).collect(), Some(score)))
}

fn advice(oracle: Oracle, guide: Option<&Guide>, position: &Position, limits: &Limits) -> Option<Advice> {
    let tablebase_position = position
        .tablebase_position()
        .filter(|tablebase_position| tablebase_position.pieces.len() <= oracle.most_pieces)?;
    let by_syzygy = || advice_by_syzygy(oracle.syzygy?, position, limits, &tablebase_position);
    match guide.and_then(|guide| advice_by_distance(guide, position, limits, &tablebase_position)) {
        // Syzygy tables know the way round the rule of fifty moves.
        Some(Advice::Answer(lines)) if !matches!(lines[0].score, Score::Mate(_)) && lines.len() == 1 => {
            by_syzygy().or(Some(Advice::Answer(lines)))
        }
        advice => advice.or_else(by_syzygy),
    }
}

impl Analyser {
    /// Uses the tables that `anyboard solve` has saved in a folder, or with no folder, none. The good ones are used
    /// though others fail.
    pub fn set_tables(&mut self, folder: Option<&Path>) -> Result<(), Error> {
        let (library, problems) = folder.map(Library::open).unwrap_or_default();
        self.0.tablebases.library = Arc::new(library);
        self.clear();
        match &problems[..] {
            [] => Ok(()),
            [only] => Err(only.clone()),
            [first, others @ ..] => Err(Error::Table(format!("{first}; nor {} more files", others.len()))),
        }
    }

    /// Uses the Syzygy tables of some folders in chess, or with none, none. They are listed as in `PATH`.
    pub fn set_syzygy(&mut self, folders: Option<&str>) -> Result<(), Error> {
        self.0.tablebases.syzygy = None;
        self.clear();
        let Some(folders) = folders else { return Ok(()) };
        self.0.tablebases.syzygy = Some(Syzygy::open(folders, Position::start(DEFAULT_GAME)?.description())?);
        Ok(())
    }

    /// Says so if the tables that bear a game's name are of no use to it.
    #[doc(hidden)]
    pub fn check_tables(&self, position: &Position) -> Result<(), Error> {
        self.0.tablebases.library.check_rules(&position.description().name, position.description().identity)
    }

    pub(super) fn search_with_tables(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(Event),
    ) -> Analysis {
        let tablebases = self.0.tablebases.clone();
        let oracle = tablebases.for_game(position.description());
        let guide = oracle.tablebases.map(|tablebases| Guide::new(tablebases, position, true));
        let (mut limits, mut known) = (limits.clone(), None);
        match advice(oracle, guide.as_ref(), position, &limits) {
            Some(Advice::Answer(lines)) => {
                let moves = position.legal_moves().len() as u64;
                // A score of 1 is a mate that a draw by rule would spoil, so another may be left.
                let no_mate_within = match lines[0].score {
                    Score::Mate(shortest @ 1..) => shortest as u32 - 1,
                    Score::Centipawns(1..) => 0,
                    _ => u32::MAX,
                };
                let analysis = Analysis {
                    no_mate_within,
                    tablebase_hits: moves,
                    ..Analysis::of_lines(lines, moves, control.started.elapsed())
                };
                report(Event::Iteration(&analysis));
                return analysis;
            }
            // Whoever asks for several lines wants to see the worse moves too, and a mate need not be the
            // quickest way to a capture.
            Some(Advice::Choose(moves, score)) if limits.lines <= 1 && limits.mate.is_none() => {
                (limits.moves, known) = (moves, score);
            }
            _ => {}
        }
        let amended = |analysis: &Analysis| {
            let mut analysis = analysis.clone();
            for line in &mut analysis.lines {
                if let Some(score) =
                    known.filter(|&score| score == 0 || !matches!(line.score, Score::Mate(_)))
                {
                    line.score = Score::Centipawns(score);
                }
                if let Some(guide) = &guide {
                    guide.complete(position, line);
                }
            }
            analysis.tablebase_hits += limits.moves.len() as u64 * u64::from(known.is_some());
            analysis
        };
        amended(&position.0.analyse(&mut self.0, &limits, control, &mut |event| match event {
            Event::Iteration(analysis) => report(Event::Iteration(&amended(analysis))),
            Event::RootMove { .. } => report(event),
        }))
    }
}
