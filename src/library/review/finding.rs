//! What the search of one position found, in the forms that reports need.

use std::sync::atomic::AtomicBool;

use anyboard_core::game::{Move, Seat, Status};
use anyboard_search::{Analysis, Limits, MateAnswer, Score};
use serde_json::Value;

use super::json;
use super::probes::Probes;
use super::reasons::Reason;
use crate::api::{Analyser, Position};
use crate::book::Book;
use crate::play::chance_of;
use crate::record::{Problem, Step, Turn, step_text};

/// How much of the better line a report gives.
const LINE_PLIES: usize = 10;

/// A position to be searched.
pub struct Question {
    pub position: Position,
    pub turn: Turn,
    pub step: Option<Step>,
    pub problem: Option<Problem>,
    /// It ends a game, so any result that the rules give it stands.
    pub is_last: bool,
}

pub struct PlayedMove {
    /// None for a step that is nobody's choice of a move: a throw, a null move or a resignation.
    pub choice: Option<Move>,
    pub text: String,
    pub san: String,
    pub is_in_book: bool,
    pub probes: Probes,
    /// Known once the next position has been searched.
    pub reasons: Vec<Reason>,
}

pub struct Finding {
    pub turn: Turn,
    pub player: Seat,
    pub played: Option<PlayedMove>,
    pub analysis: Analysis,
    pub json: Value,
    /// For the first seat's side, in a game of two sides.
    pub score: Option<Score>,
    /// Each seat's expected part of the win. Empty if the game's search doesn't tell.
    pub chances: Vec<f64>,
    /// The start of the best line.
    pub best: Vec<Move>,
    pub best_san: Vec<String>,
    /// How the rules end the game here, if this is its last position.
    pub ending: Option<String>,
    pub is_solved: Option<bool>,
    /// What the best move gets in a suite that gives points, and the most that any does.
    pub points: Option<[u32; 2]>,
    /// If a mate was asked for.
    pub mate: Option<MateAnswer>,
}

impl Question {
    /// Nothing is kept from earlier searches, so the answer doesn't depend on the thread that finds it.
    pub fn answer(
        self,
        analyser: &mut Analyser,
        limits: &Limits,
        book: Option<&Book>,
        stop: &AtomicBool,
    ) -> Finding {
        let (position, description) = (&self.position, self.position.description());
        let mate = self.problem.as_ref().and_then(|problem| u32::try_from(problem.mate?).ok());
        let limits = Limits { mate: limits.mate.or(mate), ..limits.clone() };
        analyser.clear();
        analyser.prepare(position);
        let mut analysis = analyser.analyse_until(position, &limits, stop);

        let outcome = position.outcome().filter(|_| self.is_last);
        let is_first_side = |seat: Seat| description.team(Seat::new(0)).has(seat);
        let seats = || (0..description.seats.len()).map(Seat::new);
        let mover = position.turn();
        let (mut score, mut chances) = (None, analysis.lines[0].shares.clone());
        if description.has_two_sides() {
            let line = &mut analysis.lines[0];
            let result = outcome.as_ref().and_then(|outcome| outcome.scores.get(mover.index()).copied());
            if let Some(result) = result {
                line.score =
                    if result <= 0.0 || result >= 1.0 { Score::Mate(0) } else { Score::Centipawns(0) };
            }
            let chance = result.map_or_else(|| chance_of(line.score), |result| result.clamp(0.0, 1.0));
            let of_seat =
                |seat| if is_first_side(seat) == is_first_side(mover) { chance } else { 1.0 - chance };
            chances = seats().map(of_seat).collect();
            score = Some(if is_first_side(mover) { line.score } else { negated(line.score) });
        }
        let best: Vec<_> = analysis.lines[0].moves.iter().take(LINE_PLIES).copied().collect();
        let mate = limits.mate.filter(|&moves| moves > 0).map(|moves| analysis.mate_answer(moves));
        let mut played = self.step.as_ref().map(|step| played(position, step, book));
        if let Some(played) = &mut played
            && let Some(mv) = played.choice
        {
            played.probes = Probes::of(position, mv, &analysis, limits.mode, analyser, stop);
        }
        Finding {
            turn: self.turn,
            player: position.player(),
            played,
            points: self.problem.as_ref().and_then(|problem| problem.points_for(analysis.best_move())),
            json: json::of_analysis(position, &analysis, mate),
            is_solved: self.problem.as_ref().map(|problem| solves(&analysis, problem)),
            best_san: position.line_san(&best),
            ending: outcome.map(|outcome| outcome.reason),
            analysis,
            mate,
            score,
            chances,
            best,
        }
    }
}

impl Finding {
    /// The score for the first seat's side, or each seat's chance.
    pub fn standing(&self) -> String {
        let percents =
            || self.chances.iter().map(|chance| format!("{:.0}%", 100.0 * chance)).collect::<Vec<_>>();
        self.ending.clone().or(self.score.map(score_text)).unwrap_or_else(|| percents().join(" "))
    }

    pub fn points_text(&self) -> Option<String> {
        self.points.map(|[got, most]| format!("({got} of {most} points)"))
    }

    pub fn best_line(&self) -> String {
        self.best_san.join(" ")
    }
}

pub fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(score) => format!("{:+.2}", f64::from(score) / 100.0),
        Score::Mate(moves) => format!("mate {moves}"),
    }
}

fn played(position: &Position, step: &Step, book: Option<&Book>) -> PlayedMove {
    let (san, mv) = (step_text(position, step), if let Step::Move(mv) = step { Some(*mv) } else { None });
    PlayedMove {
        choice: mv.filter(|_| position.status() != Status::Chance && step.claim().is_none()),
        text: mv.map_or_else(|| san.clone(), |mv| position.text_of(mv)),
        is_in_book: book.is_some_and(|book| book.moves(position).iter().any(|&(known, _)| Some(known) == mv)),
        probes: Probes::default(),
        reasons: Vec::new(),
        san,
    }
}

pub fn negated(score: Score) -> Score {
    match score {
        Score::Centipawns(score) => Score::Centipawns(-score),
        Score::Mate(moves) => Score::Mate(-moves),
    }
}

fn solves(analysis: &Analysis, problem: &Problem) -> bool {
    let has_most_points = |mv| problem.points_for(Some(mv)).is_none_or(|[got, most]| got == most);
    let is_best = |mv| if problem.best.is_empty() { has_most_points(mv) } else { problem.best.contains(&mv) };
    let is_right = |mv| is_best(mv) && !problem.avoided.contains(&mv);
    let mates_in_time = |asked: i32| matches!(analysis.lines[0].score, Score::Mate(found) if found.signum() == asked.signum() && found.abs() <= asked.abs());
    let has_right_move = analysis.best_move().map_or(problem.mate == Some(0), is_right);
    has_right_move && problem.mate.is_none_or(mates_in_time)
}
