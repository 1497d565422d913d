//! Opening lines, from records or by search, and the book that they make.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use ahash::{AHashMap, AHashSet};
use anyboard_core::game::{Move, Status};
use anyboard_library::api::{Analyser, Position};
use anyboard_library::book::{Choices, key_of};
use anyboard_library::play::{brief_limits, lead_of, mix, play_out};
use anyboard_library::record::Record;
use anyboard_queue::RunError;
use anyboard_search::Limits;
use fastrand::Rng;

use super::estimate::against_all;
use super::in_order;

/// A search for lines looks at so many moves of a position, or one for each so much of the margin if that is more.
const CANDIDATES: usize = 6;
const MARGIN_PER_CANDIDATE: u32 = 5;
/// After so many lines in a row that are unfit or not new, a search has no more to give.
const MOST_MISSES: usize = 2000;

#[derive(Clone)]
pub struct Opening {
    pub start: Position,
    /// Each with what it adds to its weight in a book.
    pub moves: Vec<(Move, u32)>,
    /// How far from level it ends, in hundredths of a pawn, if that was asked.
    pub lead: Option<u32>,
}

pub struct Maker<'a> {
    pub plies: usize,
    pub nodes: u64,
    /// The leads that a line may end with, unless any will do.
    pub leads: Option<RangeInclusive<u32>>,
    pub count: usize,
    pub threads: usize,
    pub stop: &'a AtomicBool,
}

/// A line that records repeat weighs more for it. A search that only repeats itself has run dry.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Records,
    Search,
}

pub type Keep<'a> = &'a mut dyn FnMut(Opening);

impl Maker<'_> {
    /// A move weighs 2 in a game that its side won, and 1 in a draw or a game without a result.
    pub fn of_records(
        &self,
        records: impl Iterator<Item = Record> + Send,
        keep: Keep,
    ) -> Result<(), RunError> {
        let opening = |record: &Record, _: &mut Analyser| {
            let (scores, (start, moves)) = (record.scores(), record.moves());
            let mut position = start.clone();
            let weighed = moves.into_iter().take(self.plies).map_while(|mv| {
                let weight =
                    scores.as_ref().map_or(1.0, |scores| 2.0 * against_all(scores, position.turn().index()));
                position
                    .legal_moves()
                    .contains(&mv)
                    .then(|| (position.make(mv), (mv, weight.round() as u32)).1)
            });
            Opening { moves: weighed.collect(), start, lead: None }
        };
        self.sift(records, Origin::Records, &opening, keep)
    }

    /// Random walks among the moves that lose at most `margin`, in hundredths of a pawn.
    pub fn by_search(&self, start: &Position, margin: u32, seed: u64, keep: Keep) -> Result<(), RunError> {
        let known = Mutex::new(AHashMap::<String, Vec<(Move, u32)>>::new());
        let known = || known.lock().unwrap_or_else(PoisonError::into_inner);
        let opening = |&number: &u64, analyser: &mut Analyser| {
            let (mut random, mut record, mut weights) =
                (Rng::with_seed(mix(seed, number)), Record::starting_at(start), Vec::new());
            play_out(&mut record, random.u64(..), start.plies() + self.plies, |record| {
                let fen = record.end().fen();
                let found = known().get(&fen).cloned();
                let moves = found.unwrap_or_else(|| self.good_moves(record.end(), margin, analyser));
                known().insert(fen, moves.clone());
                weights.resize(record.plies(), 0);
                let Some((mv, weight)) = random.choice(moves) else { return false };
                weights.push(weight);
                record.play(mv).is_ok() && !self.stop.load(Relaxed)
            });
            let weights = weights.into_iter().chain(std::iter::repeat(0));
            Opening {
                start: start.clone(),
                moves: record.moves().1.into_iter().zip(weights).collect(),
                lead: None,
            }
        };
        self.sift(0.., Origin::Search, &opening, keep)
    }

    /// The best weighs 4, and one at the margin 1.
    fn good_moves(&self, position: &Position, margin: u32, analyser: &mut Analyser) -> Vec<(Move, u32)> {
        // Without its history, so that the answer is the same by every way to it.
        let position = &position.with_fen(&position.fen()).unwrap_or_else(|_| position.clone());
        analyser.clear();
        let limits = Limits {
            lines: CANDIDATES.max((margin / MARGIN_PER_CANDIDATE).min(64) as usize),
            ..brief_limits(self.nodes)
        };
        let lines = analyser.analyse_until(position, &limits, self.stop).lines;
        let loss = |line| (lead_of(position, &lines[0]) - lead_of(position, line)).max(0) as u32;
        let good = lines.iter().filter(|line| loss(line) <= margin);
        good.filter_map(|line| Some((*line.moves.first()?, 4 - 3 * loss(line) / margin.max(1)))).collect()
    }

    fn sift<Job: Send>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        origin: Origin,
        make: &(dyn Fn(&Job, &mut Analyser) -> Opening + Sync),
        keep: Keep,
    ) -> Result<(), RunError> {
        let work: in_order::Work<_, _> = &|job, analyser, stop| {
            let opening = make(job, analyser);
            let end = opening.end();
            let lead =
                self.leads.as_ref().filter(|_| matches!(end.status(), Status::Turn(_) | Status::Chance)).map(
                    |_| {
                        analyser.clear();
                        lead_of(&end, &analyser.analyse_until(&end, &brief_limits(self.nodes), stop).lines[0])
                            .unsigned_abs()
                    },
                );
            Ok((Opening { lead, ..opening }, key_of(&end.fen())))
        };
        let (mut ends, mut misses) = (AHashSet::new(), 0);
        in_order::search(jobs, self.threads, work, self.stop, |(opening, end): (Opening, String)| {
            let is_fit = self
                .leads
                .as_ref()
                .is_none_or(|leads| opening.lead.is_some_and(|lead| leads.contains(&lead)));
            let is_new = is_fit && ends.insert(end);
            misses = if is_new { 0 } else { misses + 1 };
            if is_new || self.leads.is_none() && origin == Origin::Records {
                keep(opening);
            }
            Ok(if ends.len() < self.count && (origin == Origin::Records || misses < MOST_MISSES) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })
    }
}

impl Opening {
    fn end(&self) -> Position {
        let mut position = self.start.clone();
        self.moves.iter().for_each(|&(mv, _)| position.make(mv));
        position
    }

    pub fn record(&self) -> Record {
        let mut record = Record::starting_at(&self.start);
        self.moves.iter().for_each(|&(mv, _)| record.play(mv).expect("an opening is legal"));
        self.lead.iter().for_each(|lead| record.set_tag("Lead", lead.to_string()));
        record
    }
}

/// The positions of many lines, in the order in which they first came.
#[derive(Default)]
pub struct Tree {
    places: AHashMap<(u64, String), usize>,
    nodes: Vec<Node>,
}

struct Node {
    position: Position,
    /// Each with its lines, and its weight in them all.
    moves: Vec<(Move, u32, u32)>,
}

impl Tree {
    pub fn add(&mut self, opening: &Opening) {
        let mut position = opening.start.clone();
        for &(mv, weight) in &opening.moves {
            if position.status() != Status::Chance {
                let key = (position.description().identity, key_of(&position.fen()));
                let place = *self.places.entry(key).or_insert(self.nodes.len());
                self.nodes.extend(
                    (place == self.nodes.len())
                        .then(|| Node { position: position.clone(), moves: Vec::new() }),
                );
                let moves = &mut self.nodes[place].moves;
                let at = moves.iter().position(|known| known.0 == mv).unwrap_or(moves.len());
                moves.extend((at == moves.len()).then_some((mv, 0, 0)));
                moves[at] = (mv, moves[at].1.saturating_add(1), moves[at].2.saturating_add(weight));
            }
            position.make(mv);
        }
    }

    /// With the moves that have some weight, in at least so many lines.
    pub fn book(self, least_lines: u32) -> Vec<Choices> {
        let choices = |Node { position, moves }| {
            let kept = moves.into_iter().filter(|&(_, lines, weight)| lines >= least_lines && weight > 0);
            let mut moves: Vec<_> = kept.map(|(mv, _, weight)| (mv, weight)).collect();
            moves.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
            (!moves.is_empty()).then_some(Choices { position, moves })
        };
        self.nodes.into_iter().filter_map(choices).collect()
    }
}
