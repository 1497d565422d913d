//! Games as pictures, so that the page needs no rules. A picture is lines of SVG, most of them from the one before.

use ahash::AHashMap;
use anyboard_library::api::Position;
use anyboard_library::render::{self, Arrow, GOOD, View};
use serde::Serialize;

use crate::ledger::{Game, Programme};

#[derive(Default, Serialize)]
pub struct Replays {
    /// Each line that any picture has.
    lines: Vec<String>,
    #[serde(skip)]
    indices: AHashMap<String, usize>,
    games: Vec<Replay>,
}

#[derive(Serialize)]
struct Replay {
    number: u64,
    /// Each seat's name and its engine's.
    seats: Vec<(String, String)>,
    result: String,
    reason: String,
    /// Each with its comment.
    moves: Vec<(String, String)>,
    /// Before the first move, and after each.
    pictures: Vec<Vec<Run>>,
}

/// `[start, count]` copies from the picture before, and a bare number is an index into the lines.
#[derive(Serialize)]
#[serde(untagged)]
enum Run {
    Copied(usize, usize),
    Line(usize),
}

impl Replays {
    pub fn add(&mut self, game: &Game, programme: &Programme) {
        let played = &game.entry.played;
        let (mut position, mut before) = (game.origin.clone(), Vec::new());
        let mut pictures = vec![self.picture(&position, None, &mut before)];
        for &mv in &game.moves {
            let arrow = Arrow::of(&position, mv, GOOD);
            position.make(mv);
            pictures.push(self.picture(&position, arrow, &mut before));
        }
        let seats = position.description().seats.iter().zip(programme.sides.by_seat());
        let comments = played.comments().map(Option::unwrap_or_default);
        self.games.push(Replay {
            number: game.entry.game,
            seats: seats.map(|(seat, &side)| (seat.name.clone(), played.engines[side].clone())).collect(),
            result: played.result(),
            reason: played.reason.clone(),
            moves: game.origin.line_san(&game.moves).into_iter().zip(comments).collect(),
            pictures,
        });
    }

    fn picture(&mut self, position: &Position, arrow: Option<Arrow>, before: &mut Vec<usize>) -> Vec<Run> {
        let view = View { arrows: Vec::from_iter(arrow), ..View::default() };
        let lines: Vec<_> = render::svg(position, &view).lines().map(|line| self.index(line)).collect();
        let mut runs = Vec::new();
        for &line in &lines {
            match runs.last_mut() {
                Some(Run::Copied(start, count)) if before.get(*start + *count) == Some(&line) => *count += 1,
                _ => runs.push(
                    before
                        .iter()
                        .position(|&old| old == line)
                        .map_or(Run::Line(line), |at| Run::Copied(at, 1)),
                ),
            }
        }
        *before = lines;
        runs
    }

    fn index(&mut self, line: &str) -> usize {
        self.indices.get(line).copied().unwrap_or_else(|| {
            self.indices.insert(line.into(), self.lines.len());
            self.lines.push(line.into());
            self.lines.len() - 1
        })
    }
}
