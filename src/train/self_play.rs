//! Games that the engine plays against itself, here or for a coordinator.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyboard_arena::GameName;
use anyboard_core::game::{Move, Seat};
use anyboard_eval::Weights;
use anyboard_library::api::{Analyser, Position};
use anyboard_library::play::{Scoresheet, brief_limits, play_out};
use anyboard_library::setups::shuffled_start;
use anyboard_nnue::{Choice, Net, outputs_of};
use anyboard_queue::{self as queue, News, RunError, Server, Worker};
use anyboard_search::{Analysis, Score};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::played::SelfPlayGame;

/// The briefing for play with the nets that a worker has built in.
pub const SHIPPED_NETS: &[u8] = b"shipped";
const GAMES_IN_BATCH: usize = 4;
/// For each seat.
pub const MAX_MOVES: usize = 200;
/// Each seat makes from one to this many random moves first.
const RANDOM_MOVES: usize = 5;
/// The value of a mate.
const SURE: i16 = 10_000;
/// Most games end once a lead is decisive for so many plies. The others teach how to finish.
const DECISIVE_PLIES: usize = 4;
/// Among many, a lead is less sure: it must multiply the odds by e so many times.
const DECISIVE_AMONG_MANY: f64 = 2.0;
const PLAYED_OUT: f32 = 0.1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    pub game: GameName,
    pub seed: u64,
    pub nodes: u64,
    /// The lead at which a game may be given up.
    pub decisive: i16,
}

pub struct Player {
    /// A game from a file, which no batch can name, or else the last batch's.
    start: Option<Position>,
    net: Choice,
    weights: Option<Weights>,
    analyser: Option<Analyser>,
}

/// Plays for a coordinator. `own` is its game, if that comes from a file.
pub fn work(
    server: &Server,
    own: Option<&Position>,
    threads: usize,
    stop: &AtomicBool,
    news: News,
) -> Result<(), RunError> {
    queue::work_for(server, threads, || Player::new(own, None), stop, news)
}

impl Player {
    pub fn new(start: Option<&Position>, net: Option<Arc<Net>>) -> Self {
        Self::with_net(start, choice_of(net))
    }

    pub(crate) fn with_net(start: Option<&Position>, net: Choice) -> Self {
        Self { start: start.cloned(), net, weights: None, analyser: None }
    }

    pub(crate) fn with_weights(start: &Position, weights: Weights) -> Self {
        Self { weights: Some(weights), ..Self::new(Some(start), None) }
    }
}

impl Worker for Player {
    type Job = Batch;
    type Output = Vec<SelfPlayGame>;

    /// The briefing is the net to play with.
    fn brief(&mut self, briefing: &[u8]) -> Result<(), RunError> {
        if briefing == SHIPPED_NETS {
            self.net = Choice::Shipped;
            return Ok(());
        }
        let net = Net::from_bytes(briefing);
        self.net = Choice::Own(Arc::new(
            net.map_err(|cause| RunError::Failed(format!("the coordinator's net: {cause}")))?,
        ));
        Ok(())
    }

    fn work(&mut self, batch: &Batch, stop: &AtomicBool) -> Result<Option<Vec<SelfPlayGame>>, RunError> {
        let start = batch.game.start_kept(&mut self.start)?;
        let analyser = match &mut self.analyser {
            Some(analyser) => analyser,
            None => self.analyser.insert(analyser_with(self.net.clone())?),
        };
        if let Some(weights) = self.weights.take() {
            analyser.set_weights(weights);
        }
        let mut random = Rng::with_seed(batch.seed);
        analyser.clear();
        (0..GAMES_IN_BATCH).map(|_| play(&start, analyser, batch, &mut random, stop)).collect()
    }
}

pub fn choice_of(net: Option<Arc<Net>>) -> Choice {
    net.map_or(Choice::None, Choice::Own)
}

pub fn analyser_with(net: Choice) -> Result<Analyser, RunError> {
    let mut analyser = Analyser::new(1, 1)?;
    analyser.set_net(net);
    Ok(analyser)
}

/// Gives `None` if it was stopped.
fn play(
    start: &Position,
    analyser: &mut Analyser,
    batch: &Batch,
    random: &mut Rng,
    stop: &AtomicBool,
) -> Result<Option<SelfPlayGame>, RunError> {
    let (seats, outputs) = (start.description().armies, outputs_of(start.description()));
    let limits = &brief_limits(batch.nodes);
    let setups = &start.description().setups;
    let fen = shuffled_start(start, random.u64(..))
        .or_else(|| random.choice(setups).filter(|_| random.bool()).map(|(_, fen)| fen.clone()));
    let mut game =
        Transcript { position: start.set_up(fen.as_deref(), std::iter::empty())?, moves: Vec::new() };
    let (random_plies, is_played_out) =
        (random.usize(seats..=seats * RANDOM_MOVES), random.f32() < PLAYED_OUT);
    let (mut values, mut winner, mut decisive) = (Vec::new(), None, batch.decisive);
    play_out(&mut game, random.u64(..), seats * MAX_MOVES, |game| {
        let position = &game.position;
        let mv = if position.plies() < random_plies {
            random.choice(position.legal_moves())
        } else {
            let analysis = analyser.analyse(position, limits);
            note_value(&mut values, position, &analysis, outputs);
            if outputs > 1 {
                decisive = batch.decisive.max((DECISIVE_AMONG_MANY * analysis.strength_per_odds) as i16);
            }
            analysis.best_move()
        };
        winner = clear_winner(&values, outputs, decisive).filter(|_| !is_played_out);
        mv.map(|mv| game.write(mv)).is_some() && winner.is_none() && !stop.load(Relaxed)
    });
    let adjudicated =
        winner.map(|winner| (0..outputs.max(2)).map(|side| f64::from(side == winner)).collect());
    let scores = adjudicated.or_else(|| game.position.outcome().map(|outcome| outcome.scores));
    let moves = game.moves.join(" ");
    Ok((!stop.load(Relaxed)).then_some(SelfPlayGame { fen, moves, random: random_plies, values, scores }))
}

struct Transcript {
    position: Position,
    moves: Vec<String>,
}

impl Scoresheet for Transcript {
    fn position(&self) -> &Position {
        &self.position
    }

    fn write(&mut self, mv: Move) {
        self.moves.push(self.position.text_of(mv));
        self.position.make(mv);
    }
}

/// The side that has held a decisive lead over every other.
pub(super) fn clear_winner(values: &[i16], outputs: usize, decisive: i16) -> Option<usize> {
    let leader = |value: &[i16]| {
        // Between two sides, a value is the first one's lead.
        let strength = |side: usize| value.get(side).map_or(0, |&it| i32::from(it));
        let sides = || 0..outputs.max(2);
        sides().find(|&side| sides().all(|it| it == side || strength(side) - strength(it) >= decisive.into()))
    };
    let mut leaders =
        values.get(values.len().checked_sub(DECISIVE_PLIES * outputs)?..)?.chunks(outputs).map(leader);
    let first = leaders.next()?;
    first.filter(|_| leaders.all(|other| other == first))
}

fn note_value(values: &mut Vec<i16>, position: &Position, analysis: &Analysis, outputs: usize) {
    if outputs > 1 {
        let strength = |share: &f64| (analysis.strength_per_odds * share.ln()).max(f64::from(-SURE)) as i16;
        return values.extend(analysis.plain_shares.iter().map(strength));
    }
    let value = match analysis.lines[0].score {
        Score::Centipawns(value) => value.clamp((-SURE).into(), SURE.into()) as i16,
        Score::Mate(moves) => SURE * if moves > 0 { 1 } else { -1 },
    };
    values.push(if is_first_side(position) { value } else { -value });
}

pub fn is_first_side(position: &Position) -> bool {
    position.description().team(Seat::new(0)).has(position.turn())
}
