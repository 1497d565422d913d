//! From games to a net: first the derived evaluation's terms are fitted, then a hidden layer corrects them.

use std::sync::Arc;
use std::time::Duration;

use anyboard_core::game::BySeat;
use anyboard_eval::term_weights::TermWeights;
use anyboard_library::api::Position;
use anyboard_nnue::{BLOCK, Choice, Layout, Net, TermRows};
use anyboard_queue::RunError;
use anyboard_search::Observation;

use super::descent::Learner;
use super::fit::Fitter;
use super::kin::Kinship;
use super::model::{Model, Subject};
use super::played::{Reckoning, SelfPlayGame};
use super::samples::{Sample, Views, replay};
use super::self_play::analyser_with;
use super::term_fit::TermFitter;
use super::workings::Working;

/// One game in so many is kept back from the fit, to measure the loss on.
const KEPT_BACK: usize = 25;
/// The terms are fitted to about so many positions at most, which take some 2 GB.
const MOST_WORKINGS: usize = 4_000_000;
/// A hidden layer slows the search, so unless it was asked for, it must lower the loss by this share.
const LAYERS_DUE: f64 = 0.04;

pub struct Dataset<'a> {
    pub start: &'a Position,
    pub layout: &'a Layout,
    pub origin: Option<&'a Arc<Net>>,
    pub width: Option<usize>,
    pub seed: u64,
    pub time: Duration,
    /// Is told how many positions are being fitted to.
    pub goes_on: &'a (dyn Fn(usize) -> bool + Sync),
}

pub struct Fitted {
    pub net: Net,
    pub positions: usize,
    /// On the games that are kept back, as the fit went on.
    pub losses: Vec<f64>,
}

/// The games to learn from and those that are kept back, with how to read them.
struct Games([Vec<SelfPlayGame>; 2], Reckoning);

impl Dataset<'_> {
    /// Every fit starts from the origin, so that no game is studied more often than another.
    pub fn of(&self, played: Vec<SelfPlayGame>) -> Result<Fitted, RunError> {
        let mut games = Games(Default::default(), Reckoning::fitted(self.layout.outputs, &played));
        log::debug!("{:?}", games.1);
        for (number, game) in played.into_iter().enumerate() {
            games.0[usize::from(number % KEPT_BACK == 1)].push(game);
        }
        let choice = self.origin.map_or(Choice::None, |net| Choice::Own(net.clone()));
        // A hidden layer is fitted to the terms under it, so those stay.
        let layered = self.origin.filter(|net| net.width > 0);
        let Some(term_weights) =
            analyser_with(choice.clone())?.term_weights(self.start).filter(|_| layered.is_none())
        else {
            let terms = self.origin.map(|net| net.terms.clone()).unwrap_or_default();
            return self.fit_layer(&games, &choice, terms, layered, self.time);
        };
        if self.width == Some(0) {
            return self.fit_terms(&games, &choice, term_weights, self.time);
        }
        let plain = self.fit_terms(&games, &choice, term_weights, self.time / 2)?;
        let choice = Choice::Own(Arc::new(plain.net.clone()));
        let full = self.fit_layer(&games, &choice, plain.net.terms.clone(), None, self.time / 2)?;
        let gain =
            full.losses.first().zip(full.losses.last()).map_or(0.0, |(before, after)| 1.0 - after / before);
        log::debug!("the hidden layer lowers the loss by {gain:.3}");
        let is_kept = self.width.is_some() || gain >= LAYERS_DUE;
        Ok(if is_kept { Fitted { losses: [plain.losses, full.losses].concat(), ..full } } else { plain })
    }

    fn fit_terms(
        &self,
        games: &Games,
        net: &Choice,
        term_weights: TermWeights,
        time: Duration,
    ) -> Result<Fitted, RunError> {
        let (description, reckoning) = (self.start.description(), games.1);
        let positions = games.0[0].iter().map(|game| game.values.len() / reckoning.outputs).sum::<usize>();
        let thinning = positions.div_ceil(MOST_WORKINGS).max(1) as u64;
        let kinship = Kinship::new(&term_weights.terms, self.layout, &description.board);
        let mut fitter =
            TermFitter::new(term_weights, kinship, reckoning, &mut fastrand::Rng::with_seed(self.seed));
        let (positions, losses) = self.teach(&mut fitter, games, net, time, |position, it, shares| {
            let trace = it.trace.as_ref().filter(|_| position.key().is_multiple_of(thinning))?;
            Some(Working::new(trace, description, it.turn, reckoning, shares))
        })?;
        let net = Net::of_terms(description, self.layout.clone(), fitter.term_weights().families());
        Ok(Fitted { net, positions, losses })
    }

    fn fit_layer(
        &self,
        games: &Games,
        net: &Choice,
        terms: TermRows,
        origin: Option<&Arc<Net>>,
        time: Duration,
    ) -> Result<Fitted, RunError> {
        let (description, layout) = (self.start.description(), self.layout.clone());
        let blocks = origin.map(|net| net.width).or(self.width).unwrap_or(BLOCK).max(BLOCK) / BLOCK;
        let subject = Subject { views: Views::new(&layout), layout, blocks, reckoning: games.1 };
        let random = || Model::random(&subject, &mut fastrand::Rng::with_seed(self.seed));
        let mut fitter =
            Fitter::new(&subject, &description.board, origin.map_or_else(random, |net| Model::of_net(net)));
        let (positions, losses) = self.teach(&mut fitter, games, net, time, |_, it, shares| {
            Some(Sample::new(it, self.layout, shares))
        })?;
        Ok(Fitted { net: fitter.model.to_net(description, &subject, terms), positions, losses })
    }

    /// Gives the number of samples, and the losses.
    fn teach<L: Learner<Sample: Send>>(
        &self,
        learner: &mut L,
        Games(games, reckoning): &Games,
        net: &Choice,
        time: Duration,
        sample: impl Fn(&Position, &Observation, BySeat<f32>) -> Option<L::Sample> + Sync,
    ) -> Result<(usize, Vec<f64>), RunError> {
        let [samples, tests] =
            games.each_ref().map(|games| replay(self.start, games, *reckoning, net, &sample));
        let (mut samples, tests) = (samples?, tests?);
        let count = samples.len();
        Ok((count, learner.fit(&mut samples, &tests, time, || (self.goes_on)(count)).unwrap_or_default()))
    }
}
