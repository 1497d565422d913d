//! Self-play in many games, a folder each, for the fits that serve them all.

use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyboard_arena::GameName;
use anyboard_library::api::Position;
use anyboard_library::play::mix;
use anyboard_nnue::outputs_of;
use anyboard_queue::{self as queue, RunError, Server};

use super::folder::{Folder, games_of};
use super::played::SelfPlayGame;
use super::self_play::{Batch, Player, SHIPPED_NETS};

#[derive(Clone, Copy)]
pub struct Stock<'a> {
    pub folder: &'a Path,
    /// For each game.
    pub positions: usize,
    pub nodes: u64,
    /// Where the workers are that play, with the nets that they have built in.
    pub server: Option<&'a Server>,
    pub stop: &'a AtomicBool,
}

impl Stock<'_> {
    /// A game's folder, after as much more self-play as it lacks.
    pub fn fill(
        &self,
        start: &Position,
        seed: u64,
        player: impl Fn() -> Player + Sync,
    ) -> Result<Folder, RunError> {
        let description = start.description();
        if start.feature_shape().is_none_or(|shape| !shape.has_kings) {
            return Err(RunError::Refused(format!("{} has no derived evaluation", description.name)));
        }
        let mut folder = Folder::open(&self.folder.join(&description.name), description)?;
        // A game that is over at once still counts, so that this ends.
        let length = |game: &SelfPlayGame| (game.values.len() / outputs_of(description)).max(1);
        let mut count: usize = games_of(&folder.stretches()?).into_iter().map(length).sum();
        let (game, seed) = (GameName::of_start(start), mix(seed, folder.state.runs));
        let (nodes, decisive) = (self.nodes, folder.decisive_lead());
        let batch = |number| (number, Batch { game: game.clone(), seed: mix(seed, number), nodes, decisive });
        let is_lacking = count < self.positions;
        let batches = (0..if is_lacking { u64::MAX } else { 0 }).map(batch);
        let collect = |ready: Vec<(u64, Vec<SelfPlayGame>)>| {
            folder
                .add_games(ready.iter().flat_map(|(_, games)| games).inspect(|game| count += length(game)))?;
            Ok(if count < self.positions { Continue(()) } else { Break(()) })
        };
        match self.server.filter(|_| is_lacking) {
            Some(server) => {
                let (run, news) = (mix(seed, description.identity), |news: &str| eprintln!("{news}"));
                queue::run_through(server, run, SHIPPED_NETS.into(), batches, self.stop, collect, &news)?;
            }
            None => queue::run_here(batches, rayon::current_num_threads(), player, self.stop, collect)?,
        }
        self.check_stop()?;
        Ok(folder)
    }

    pub fn check_stop(&self) -> Result<(), RunError> {
        if self.stop.load(Relaxed) { Err(RunError::Failed("interrupted".into())) } else { Ok(()) }
    }
}
