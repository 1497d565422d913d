//! What a position of a test suite asks for.

use anyboard_core::error::{Error, quoted};
use anyboard_core::game::Move;

use super::pgn_words::{self, is_space, plain};

/// What engines give as the best move when there is none.
const NO_MOVES: [&str; 2] = ["(none)", "none"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problem {
    pub best: Vec<Move>,
    pub avoided: Vec<Move>,
    /// In moves, negative if the seat to move gets mated, and 0 if it is mated already.
    pub mate: Option<i32>,
    /// Any other move gets none.
    pub points: Vec<(Move, u32)>,
}

type ReadMove<'a> = &'a dyn Fn(&str) -> Result<Move, Error>;

impl Problem {
    /// From the opcodes, which have become tags.
    pub fn read<'a>(
        operands: impl Fn(&str) -> Option<&'a str>,
        read_move: ReadMove,
    ) -> Result<Option<Self>, String> {
        let read_move = &|word: &str| read_move(&plain(without_number(word)));
        let mut problem = Self { points: points(&operands, read_move)?, ..Self::default() };
        for opcode in ["bm", "am", "dm"] {
            let Some(operands) = operands(opcode) else { continue };
            // A comma parts moves, unless it is within one, as in the castling of Space Chess.
            let words = operands.split(is_space).map(|word| word.trim_matches(','));
            let parts =
                |word: &'a str| word.splitn(if read_move(word).is_ok() { 1 } else { usize::MAX }, ',');
            let mut words = words.flat_map(parts).filter(|word| !word.is_empty()).peekable();
            words.peek().ok_or_else(|| format!("{opcode} has no operand"))?;
            for word in words {
                if let Some(moves) = word.strip_prefix('#').or((opcode == "dm").then_some(word)) {
                    let wrong = |_| format!("{opcode}: {} is not a number of moves", quoted(word));
                    problem.mate = Some(moves.parse::<i16>().map_err(wrong)?.into());
                } else if !NO_MOVES.contains(&word) && !without_number(word).is_empty() {
                    let mv = read_move(word).map_err(|cause| format!("{opcode}: {cause}"))?;
                    if opcode == "bm" { &mut problem.best } else { &mut problem.avoided }.push(mv);
                }
            }
        }
        Ok((problem != Self::default()).then_some(problem))
    }

    /// What a move gets, and the most that any does, if the problem gives points.
    pub fn points_for(&self, mv: Option<Move>) -> Option<[u32; 2]> {
        let got = self.points.iter().find(|&&(known, _)| Some(known) == mv).map_or(0, |&(_, points)| points);
        Some([got, self.points.iter().map(|&(_, points)| points).max()?])
    }
}

/// As the Strategic Test Suite has them: in `c0`, or else as moves in `c9` or `c7` and their points in `c8`.
fn points<'a>(
    operands: &impl Fn(&str) -> Option<&'a str>,
    read_move: ReadMove,
) -> Result<Vec<(Move, u32)>, String> {
    let apart = || {
        let moves: Vec<_> = operands("c9").or(operands("c7"))?.split_whitespace().collect();
        let points: Vec<u32> =
            operands("c8")?.split_whitespace().map(|it| it.parse().ok()).collect::<Option<_>>()?;
        (moves.len() == points.len()).then(|| moves.into_iter().zip(points).collect())
    };
    let listed = operands("c0").and_then(points_in).or_else(apart).unwrap_or_default();
    // These opcodes are comments, which may only look like points.
    if listed.iter().all(|(text, _)| read_move(text).is_err()) {
        return Ok(Vec::new());
    }
    let read = |(text, points)| {
        Ok((read_move(text).map_err(|cause| format!("a move with points: {cause}"))?, points))
    };
    listed.into_iter().map(read).collect()
}

/// The moves and numbers of `f5=10, e8=Q=2`, unless the text is something else.
pub fn points_in(text: &str) -> Option<Vec<(&str, u32)>> {
    let (mut listed, mut start) = (Vec::new(), 0);
    // A move may have a comma of its own.
    for end in text.match_indices(',').map(|(at, _)| at).chain([text.len()]) {
        if let Some((mv, points)) = text.get(start..end)?.rsplit_once('=')
            && let Ok(points) = points.trim().parse()
        {
            listed.push((mv.trim(), points));
            start = (end + 1).min(text.len());
        }
    }
    (!listed.is_empty() && text[start..].trim().is_empty()).then_some(listed)
}

/// Some suites number their moves.
fn without_number(word: &str) -> &str {
    let numbered = pgn_words::move_number(word).filter(|(_, rest)| rest.starts_with('.'));
    numbered.map_or(word, |(_, rest)| rest.trim_start_matches('.'))
}
