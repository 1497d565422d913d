//! The replies to `eval` and `go puzzle`.

use std::sync::atomic::AtomicBool;

use anyboard_library::api::{Analyser, Position};
use anyboard_library::breakdown::Breakdown;
use anyboard_library::puzzle::{DEFAULT_NODES, Finder};
use anyboard_nnue::Choice;
use engine_proto::uci::{self, Reply};

use super::report;

pub fn breakdown(position: &Position, analyser: &mut Analyser, net: &Choice) -> Vec<Reply> {
    let Breakdown { score, terms, pieces } = match Breakdown::of(position, analyser, net) {
        Ok(breakdown) => breakdown,
        Err(cause) => return vec![report::error(cause), Reply::Eval(None)],
    };
    let board = &position.description().board;
    let terms = terms.into_iter().map(|(name, amounts)| Reply::Term(name.into(), amounts));
    let pieces = pieces
        .into_iter()
        .filter_map(|(piece, worth)| Some(Reply::Worth(board.name(piece.cell).into(), worth?)));
    terms.chain(pieces).chain([Reply::Eval(Some(score))]).collect()
}

pub fn puzzle(position: &Position, analyser: &mut Analyser, nodes: Option<u64>, stop: &AtomicBool) -> Reply {
    let mut finder = Finder { analyser, nodes: nodes.unwrap_or(DEFAULT_NODES), stop };
    // A process without a system has no other source of chance than its clock.
    let seed = web_time::SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64);
    let Some(found) = finder.first_in_self_play(position, seed) else {
        return Reply::InfoString("no puzzle was found".into());
    };
    let mut puzzle = uci::Puzzle::default();
    (puzzle.mate, puzzle.moves, puzzle.fen) =
        (found.mate, found.start.line_text(&found.moves), found.start.fen());
    Reply::Puzzle(puzzle)
}
