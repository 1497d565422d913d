//! A study's trials, added up. This is what `--json` prints.

use std::collections::BTreeMap;

use ahash::AHashSet;
use anyboard_arena::{ELO, Estimate, Sides};
use anyboard_library::api::Position;
use serde::Serialize;

use super::estimate::share;
use super::forced::Forced;
use super::played::{Played, STRETCH};
use super::run::Study;
use super::trial::Outcome;
use super::values::Values;
use super::verdict::{Balance, LEAST_GAMES, Verdict};

/// A piece is idle if it stays at home in this share of the games.
const IDLE: f64 = 0.8;
/// Later plies are left out of the branching once fewer games than this share reach them.
const STILL_PLAYING: f64 = 0.1;

#[derive(Debug, Serialize)]
pub struct Findings {
    pub name: String,
    pub game: String,
    pub fen: String,
    pub nodes: u64,
    pub seconds: f64,
    pub sides: Vec<String>,
    pub verdict: Verdict,
    /// The side that a lopsided game favours.
    pub favours: Option<String>,
    #[serde(flatten)]
    pub balance: Balance,
    /// Missing without any game between equals.
    pub play: Option<Play>,
    pub depth: Option<Depth>,
    pub forced: Option<Forced>,
    pub values: Option<Values>,
    #[serde(skip)]
    pub start: Position,
}

#[derive(Debug, Serialize)]
pub struct Play {
    pub distinct_games: usize,
    /// Each way of ending with its share, the commonest first.
    pub endings: Vec<(String, f64)>,
    /// In plies: the games at a tenth, a half and nine tenths of the way from the shortest.
    pub length: [u32; 3],
    #[serde(skip)]
    pub lengths: Vec<u32>,
    pub branching: f64,
    /// For each ten plies.
    pub branching_by_stage: Vec<f64>,
    /// In a game, on average.
    pub lead_changes: f64,
    pub kinds: Vec<KindPlay>,
    /// The pieces that seldom move, each with the share of games in which it never does.
    pub idle: Vec<(String, f64)>,
    pub shortest_win: Option<Vec<String>>,
}

/// A kind's shares: of the moves, of the captures, and of the last moves of games that were won.
#[derive(Debug, Serialize)]
pub struct KindPlay {
    pub name: String,
    pub moves: f64,
    pub captures: f64,
    pub finishes: f64,
}

#[derive(Debug, Serialize)]
pub struct Depth {
    pub games: usize,
    /// That of a side with twice the nodes.
    pub score: Estimate,
    /// Missing if one side won every game.
    pub elo: Option<f64>,
}

impl Findings {
    pub fn of(study: &Study) -> Self {
        let (mut games, mut deeper, mut at_odds, mut forced) = (Vec::new(), Vec::new(), None::<Vec<_>>, None);
        for outcome in &study.outcomes {
            match outcome {
                Outcome::Wins(found) => forced = Some(found.clone()),
                Outcome::Seats(played) => games.push(played),
                Outcome::Depth(score) => deeper.push(*score),
                Outcome::Values(game) => at_odds.get_or_insert_default().extend(game),
            }
        }
        let (start, description) = (&study.start, study.start.description());
        let team = |&seat| {
            description.team(seat).into_iter().map(|it| &*description.seat(it).name).collect::<Vec<_>>()
        };
        let sides: Vec<_> =
            Sides::of(description).first_seats().iter().map(|seat| team(seat).join(" and ")).collect();
        let balance = Balance::of(&games, sides.len());
        let (verdict, favoured) = balance.verdict(forced.as_ref().and_then(|it| it.start.as_ref()));
        let score = share(deeper.iter().copied());
        let elo = Some(ELO * (score.value / (1.0 - score.value)).ln()).filter(|elo| elo.is_finite());
        Self {
            name: study.name.clone(),
            game: description.name.clone(),
            fen: start.fen(),
            nodes: study.nodes,
            seconds: study.seconds,
            verdict,
            favours: favoured.map(|side| sides[side].clone()),
            balance,
            play: (!games.is_empty()).then(|| Play::of(start, &games)),
            depth: (!deeper.is_empty()).then_some(Depth { games: deeper.len(), score, elo }),
            forced,
            values: at_odds.map(|games| Values::of(start, &games, sides.len())),
            sides,
            start: start.clone(),
        }
    }
}

impl Play {
    fn of(start: &Position, games: &[&Played]) -> Self {
        let mean = |amount: &dyn Fn(&Played) -> f64| {
            games.iter().map(|game| amount(game)).sum::<f64>() / games.len() as f64
        };
        let mut lengths: Vec<_> = games.iter().map(|game| game.plies).collect();
        lengths.sort_unstable();
        let stage = |stage: usize| {
            let plies =
                mean(&|game| (game.plies as usize).saturating_sub(stage * STRETCH).min(STRETCH) as f64);
            let choices = mean(&|game| game.choices.get(stage).map_or(0.0, |&it| it.into()));
            (plies >= STILL_PLAYING * STRETCH as f64).then(|| choices / plies)
        };
        let wins = || games.iter().filter(|game| !game.is_draw());
        let shortest = wins().min_by_key(|game| (game.plies, &game.moves));
        let (board, pieces) = (&start.description().board, start.pieces());
        let idle =
            shares(games.iter().flat_map(|game| game.idle.iter().collect::<AHashSet<_>>()), games.len());
        let named = |(cell, share): (String, f64)| {
            let piece = pieces.iter().rfind(|piece| board.name(piece.cell) == cell)?;
            (share >= IDLE && games.len() >= LEAST_GAMES)
                .then(|| (format!("{} on {cell}", start.description().kinds[piece.kind].name), share))
        };
        Self {
            distinct_games: games.iter().map(|game| &game.moves).collect::<AHashSet<_>>().len(),
            endings: shares(games.iter().map(|game| &game.ending), games.len()),
            length: [1, 5, 9].map(|tenths| lengths[lengths.len() * tenths / 10]),
            branching: mean(&|game| game.choices.iter().copied().map(f64::from).sum())
                / mean(&|game| game.plies.into()),
            branching_by_stage: (0..).map_while(stage).collect(),
            lead_changes: mean(&|game| game.lead_changes.into()),
            kinds: kinds(start, games),
            idle: idle.into_iter().filter_map(named).collect(),
            shortest_win: shortest.and_then(|game| in_notation(start, &game.moves)),
            lengths,
        }
    }
}

fn kinds(start: &Position, games: &[&Played]) -> Vec<KindPlay> {
    let counts = |symbol: &String| {
        let deeds = |at: usize| {
            games.iter().filter_map(|game| game.deeds.get(symbol)).map(|it| f64::from(it[at])).sum()
        };
        let finishes = games.iter().filter(|game| !game.is_draw() && game.finisher.as_ref() == Some(symbol));
        [deeds(0), deeds(1), finishes.count() as f64]
    };
    let (all, pieces) = (&start.description().kinds, start.pieces());
    let counts: Vec<[f64; 3]> = all.iter().map(|kind| counts(&kind.symbol)).collect();
    let share =
        |kind: usize, at: usize| counts[kind][at] / counts.iter().map(|it| it[at]).sum::<f64>().max(1.0);
    let is_seen = |&kind: &usize| counts[kind][0] > 0.0 || pieces.iter().any(|piece| piece.kind == kind);
    let play = |kind: usize| KindPlay {
        name: all[kind].name.clone(),
        moves: share(kind, 0),
        captures: share(kind, 1),
        finishes: share(kind, 2),
    };
    (0..all.len()).filter(is_seen).map(play).collect()
}

/// How often each word comes up in so many games, the commonest first.
fn shares<'a>(words: impl Iterator<Item = &'a String>, games: usize) -> Vec<(String, f64)> {
    let mut counts = BTreeMap::<_, u32>::new();
    words.for_each(|word| *counts.entry(word).or_default() += 1);
    let mut shares: Vec<_> =
        counts.into_iter().map(|(word, count)| (word.clone(), f64::from(count) / games as f64)).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares
}

fn in_notation(start: &Position, moves: &str) -> Option<Vec<String>> {
    let mut position = start.clone();
    let write_and_play = |text| {
        let mv = position.read_move(text).ok()?;
        let san = position.san(mv);
        position.play(mv).ok().and(san)
    };
    moves.split(' ').map(write_and_play).collect()
}
