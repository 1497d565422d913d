//! The parts of training, each against something simpler.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyboard_arena::{GameName, Histogram};
use anyboard_core::cpu::Cpu;
use anyboard_core::files::Output;
use anyboard_core::game::BySeat;
use anyboard_eval::general::{GeneralNet, HEAD_WEIGHTS, LAST, LINE_ROWS, SECOND, TERM_ROWS, WEIGHTS, WIDTH};
use anyboard_eval::terms::Family;
use anyboard_library::api::Position;
use anyboard_nnue::{Choice, Layout, Net, Nnue};
use anyboard_queue::Worker;

use super::descent::{Adam, Learner};
use super::folder::{Folder, State, games_of};
use super::gate::{Incumbent, Verdict, superiority, verdict};
use super::general::portions;
use super::general_fit::{GeneralFitter, Portion};
use super::layer::Layer;
use super::model::Model;
use super::net_fit::NetFitter;
use super::played::{Reckoning, SelfPlayGame, shares_of};
use super::replay::replay;
use super::sample_files::{Sampler, listed};
use super::samples::{Packed, Sample, pack, split};
use super::self_play::{Batch, Player, analyser_with, clear_winner};
use super::tuning::{Linear, WeightFitter};

/// A little self-play.
struct Played {
    start: Position,
    layout: Layout,
    reckoning: Reckoning,
    games: Vec<SelfPlayGame>,
}

impl Played {
    fn new(game: &str, net: Choice, nodes: u64) -> Self {
        let start = Position::start(game).unwrap();
        let batch = Batch { game: GameName::of(start.description(), false), seed: 1, nodes, decisive: 1500 };
        let games = Player::with_net(None, net).work(&batch, &AtomicBool::new(false)).unwrap().unwrap();
        let layout = Layout::new(start.description(), start.feature_shape().unwrap(), &[]);
        Self { reckoning: Reckoning { outputs: layout.outputs, lead_per_odds: 400.0 }, start, layout, games }
    }

    fn sampler(&self) -> Sampler<'_> {
        Sampler { start: &self.start, layout: &self.layout, reckoning: self.reckoning, net: &Choice::None }
    }

    fn samples(&self) -> Vec<u8> {
        self.sampler().pack(&Vec::from_iter(&self.games)).unwrap()
    }

    /// With a hidden layer that already has a say.
    fn fitter(&self) -> NetFitter<'_> {
        let terms = analyser_with(Choice::None).unwrap().term_weights(&self.start);
        let mut fitter = NetFitter::new(self.start.description(), &self.layout, terms, self.reckoning, 1);
        let mut random = fastrand::Rng::with_seed(1);
        let mut layer = Layer { trust: 0.75, ..Layer::random(&self.layout, 64, &mut random) };
        layer.outputs.as_flattened_mut().fill_with(|| random.f32() - 0.5);
        fitter.add_layer(layer);
        fitter
    }

    fn folder(&self, path: &std::path::Path) -> Folder {
        let mut folder = Folder::open(path, self.start.description()).unwrap();
        folder.add_games(self.games.iter()).unwrap();
        folder
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    type Weight = Box<dyn Fn(&mut Model) -> &mut f32>;
    for game in ["space-square36", "minishogi", "space-hex61-3p"] {
        let played = Played::new(game, Choice::None, 30);
        let (bytes, mut fitter) = (played.samples(), played.fitter());
        let samples: Vec<_> = split(&bytes).take(100).collect();
        // This brings all the lanes into use.
        (0..8).for_each(|_| fitter.step(&samples, 0.1, 1.0));
        let mut model = fitter.weights().clone();
        let mut gradient = model.zeroed();
        model.loss(played.reckoning, &samples, Some(&mut gradient));

        let of_layer: [fn(&mut Layer) -> &mut f32; 4] = [
            |it| &mut it.trust,
            |it| &mut it.biases[0],
            |it| &mut it.outputs[1][7],
            |it| &mut it.rows.last_mut().unwrap()[3],
        ];
        let mut weights: Vec<(Weight, f32)> = Vec::new();
        for weight in of_layer {
            weights.push((Box::new(move |it| weight(it.layer.as_mut().unwrap())), 0.004));
        }
        let terms = analyser_with(Choice::None).unwrap().term_weights(&played.start).unwrap().terms;
        let scale = (game == "space-square36").then_some((Family::Lead, 0));
        for (family, lane) in
            [(Family::Placed, 0), (Family::Home, 3), (Family::Outputs, 4)].into_iter().chain(scale)
        {
            let steepness = |&term: &usize| (1e9 * gradient.terms[term][lane]).abs() as u64;
            let term = terms.of(family).max_by_key(steepness).unwrap();
            weights.push((Box::new(move |it| &mut it.terms[term][lane]), 1.0));
        }
        for (number, (weight, step)) in weights.iter().enumerate() {
            let [above, below, _] = [1.0, -2.0, 1.0].map(|steps| {
                *weight(&mut model) += steps * step;
                model.loss(played.reckoning, &samples, None)
            });
            let (measured, reckoned) = ((above - below) / 2.0, f64::from(*weight(&mut gradient) * step));
            let is_near = (measured - reckoned).abs() < 2e-6 + reckoned.abs() / 20.0;
            assert!(reckoned != 0.0 && is_near, "{game}, weight {number}: {measured} {reckoned}");
        }
    }
}

#[test]
fn a_fit_lowers_the_loss_and_the_engine_sees_what_the_model_does() {
    for game in ["space-square36", "minishogi", "atomic", "space-hex61-3p", "4pc-teams", "tama"] {
        let played = Played::new(game, Choice::None, 30);
        let Played { start, layout, reckoning, .. } = &played;
        let (bytes, mut fitter) = (played.samples(), played.fitter());
        let samples: Vec<_> = split(&bytes).take(300).collect();
        let fit = fitter.fit(&mut samples.clone(), &samples, Duration::MAX, || true).unwrap();
        assert!(fit.least_loss() < fit.losses[0], "{game}: {:?}", fit.losses);

        let net = Arc::new(Net::from_bytes(&fitter.net(&fit.best).to_bytes()).unwrap());
        let choice = Choice::Own(net.clone());
        let terms = analyser_with(choice.clone()).unwrap().term_weights(start);
        let model =
            Model { terms: terms.map_or(fit.best.terms, |it| it.lanes()), layer: Layer::of_net(&net) };
        let errors = replay(start, &[&played.games[0]], *reckoning, &choice, |_, it, _| {
            let correction = Nnue::new(net.clone(), Cpu::best()).correction_of(&it.features, it.turn);
            let mut odds = BySeat::<f32>::default();
            odds[0] = correction.strength(it.turn, it.evaluation) as f32 / 400.0;
            if let Some((strengths, contenders)) = it.strengths.filter(|_| layout.outputs > 1) {
                odds = [f32::NEG_INFINITY; _];
                for seat in contenders {
                    odds[seat.index()] = correction.strength(seat, strengths[seat.index()]) as f32 / 400.0;
                }
                odds[..layout.armies].rotate_left(it.turn.index());
            }
            let seen = pack(it, start.description(), layout, shares_of(&odds[..reckoning.sides()]));
            Some(model.loss(*reckoning, &[&seen], None).sqrt())
        });
        let worst = errors.unwrap().into_iter().reduce(f64::max).unwrap();
        assert!(worst < 0.006, "{game}: {worst}");
    }
}

#[test]
fn a_sample_unpacks_to_what_was_seen() {
    let Played { start, layout, reckoning, games } = Played::new("chu-shogi", Choice::None, 5);
    let long = replay(&start, &[&games[0]], reckoning, &Choice::None, |position, it, shares| {
        let (bytes, mut numbers) = (pack(it, start.description(), &layout, shares), Vec::new());
        let (sample, trace) = (Sample::unpack(&bytes, &mut numbers), it.trace.as_ref().unwrap());
        for (unpacked, seen) in sample.accounts.iter().zip(&trace.accounts) {
            assert!(
                unpacked.entries.iter().map(|&it| it as usize).eq(seen.tally.entries.iter().map(|it| it.0))
            );
            assert_eq!(unpacked.base.map(|it| it as i32), [seen.base.middle, seen.base.end]);
        }
        let cells = position.pieces().into_iter().map(|piece| piece.cell.index() as u32);
        assert!(sample.items.iter().map(|item| item >> 8).eq(cells) && sample.accounts.len() == 2);
        assert!((sample.target[0] - shares[0]).abs() < 1e-4);
        Some(sample.items.iter().any(|&item| item >= 1 << 15))
    });
    assert!(long.unwrap().contains(&true));
}

#[test]
fn files_of_samples_are_used_again_unless_they_are_stale() {
    let (played, site) = (Played::new("losalamos", Choice::None, 30), tempfile::tempdir().unwrap());
    let (mut folder, path) = (played.folder(site.path()), site.path().join("samples/0.bin"));
    let read = |folder: &mut Folder, sampler: &Sampler| {
        let stretches = folder.stretches().unwrap();
        let files = sampler.files(&folder.samples, &stretches).unwrap();
        let (mut samples, tests) = listed(&files);
        assert!(!tests.is_empty());
        let all = sampler.pack(&games_of(&stretches)).unwrap();
        let mut all: Vec<Packed> = split(&all).collect();
        samples.extend(tests);
        samples.sort_unstable();
        all.sort_unstable();
        assert!(samples == all);
        path.metadata().unwrap().modified().unwrap()
    };
    let written = read(&mut folder, &played.sampler());
    assert_eq!(read(&mut folder, &played.sampler()), written);
    let reckoning = Reckoning { lead_per_odds: 200.0, ..played.reckoning };
    read(&mut folder, &Sampler { reckoning, ..played.sampler() });
    read(&mut folder, &played.sampler());
    folder.add_games(played.games.iter().take(1)).unwrap();
    read(&mut folder, &played.sampler());
    let whole = std::fs::read(&path).unwrap();
    Output::claim(&path).unwrap().update(&whole[..whole.len() - 100]).unwrap();
    read(&mut folder, &played.sampler());
}

fn portions_of(game: &str) -> Vec<Portion> {
    let (played, site) = (Played::new(game, Choice::Shipped, 100), tempfile::tempdir().unwrap());
    let [portions, _] = portions(&played.start, played.folder(site.path())).unwrap();
    portions
}

#[test]
fn the_general_nets_gradient_is_the_slope_of_its_loss() {
    let (portion, mut weights) = (&portions_of("space-square36")[0], GeneralNet::shipped(2).unwrap().weights);
    // Away from the best weights, the gradient is steep.
    for weight in &mut weights {
        *weight *= 0.8;
    }
    let mut gradient = vec![0.0; WEIGHTS];
    portion.loss(&weights, Some(&mut gradient));
    let bounds = [0, WIDTH, LINE_ROWS * WIDTH, TERM_ROWS * WIDTH, SECOND, LAST, HEAD_WEIGHTS];
    for (family, part) in [Family::Placed, Family::Threat]
        .into_iter()
        .flat_map(|it| bounds.windows(2).map(move |part| (it, part)))
    {
        let indices = (part[0]..part[1]).map(|index| family as usize * HEAD_WEIGHTS + index);
        let index = indices.max_by(|&a, &b| gradient[a].abs().total_cmp(&gradient[b].abs())).unwrap();
        let [above, below, _] = [0.0004, -0.0008, 0.0004].map(|step| {
            weights[index] += step;
            portion.loss(&weights, None)
        });
        let (measured, reckoned) = ((above - below) / 0.0008, f64::from(gradient[index]));
        assert!(
            (measured - reckoned).abs() < reckoned.abs() / 10.0,
            "{family:?} {part:?}: {measured} {reckoned}"
        );
    }
}

#[test]
fn a_general_fit_lowers_the_loss_and_its_file_keeps_it() {
    let portions = [portions_of("losalamos"), portions_of("minishogi")].concat();
    let mut fitter = GeneralFitter::new(&mut fastrand::Rng::with_seed(1));
    let before = fitter.loss(&portions);
    (0..10).for_each(|_| fitter.step(&portions, 0.1, 1.0));
    let after = fitter.loss(&portions);
    assert!((before - 1.0).abs() < 0.05 && after < 0.9 * before, "{before} {after}");

    let file = GeneralNet { weights: fitter.weights.values }.to_bytes();
    fitter.weights.values = GeneralNet::from_bytes(&file).unwrap().weights;
    assert!((fitter.loss(&portions) - after).abs() < 0.01);
    assert!(GeneralNet::from_bytes(&file[..file.len() - 1]).is_err());
}

#[test]
fn a_target_leans_to_what_came_later() {
    let reckoning = Reckoning { outputs: 1, lead_per_odds: 400.0 };
    let first_shares = |scores| {
        let game = SelfPlayGame { fen: None, moves: String::new(), random: 0, values: vec![0; 60], scores };
        reckoning.targets(&game).iter().map(|shares| shares[0]).collect::<Vec<_>>()
    };
    let won = first_shares(Some(vec![1.0, 0.0]));
    assert!(won.is_sorted() && (0.5..0.7).contains(&won[0]) && won[59] > 0.8, "{won:?}");
    assert_eq!(first_shares(None), [0.5; 60]);
}

#[test]
fn weights_are_found_from_the_shares_that_they_give() {
    let (hidden, mut random) = ([30.0, -12.0], fastrand::Rng::with_seed(1));
    let sample = || {
        let slopes = [0, 1].map(|place| (place, f32::from(random.i8(-4..=4)) / 200.0));
        let odds: f32 = slopes.iter().zip(hidden).map(|((_, slope), weight)| slope * weight).sum();
        Linear { odds: 0.3, slopes: slopes.into(), target: shares_of(&[0.3 + odds, 0.0])[0] }
    };
    let mut samples: Vec<_> = std::iter::repeat_with(sample).take(10_000).collect();
    let tests = samples.split_off(9000);
    let fit =
        WeightFitter(Adam::new(vec![0.0; 2])).fit(&mut samples, &tests, Duration::MAX, || true).unwrap();
    assert!(
        fit.best.iter().zip(hidden).all(|(found, weight)| (found - weight).abs() < 0.5),
        "{:?}",
        fit.best
    );
}

#[test]
fn a_fit_keeps_the_weights_that_did_best_on_the_tests() {
    let sample = |weight: f32| Linear {
        odds: 0.0,
        slopes: vec![(0, 0.01)],
        target: shares_of(&[weight / 100.0, 0.0])[0],
    };
    let mut samples: Vec<_> = (0..10_000).map(|_| sample(100.0)).collect();
    let mut fitter = WeightFitter(Adam::new(vec![0.0]));
    let fit = fitter.fit(&mut samples, &[sample(50.0)], Duration::MAX, || true).unwrap();
    assert!((20.0..80.0).contains(&fit.best[0]) && fitter.0.values[0] > 95.0, "{:?}", fit.best);
}

#[test]
fn a_state_of_a_later_version_is_refused() {
    assert!(State::read(br#"{"version": 2}"#).unwrap_err().contains("version 2"));
}

#[test]
fn a_net_must_beat_its_origin_and_the_net_that_it_would_replace() {
    for (over_origin, incumbent, expected) in [
        (0.99, None, Verdict::Passed),
        (0.9, None, Verdict::LostToOrigin),
        (0.9, Some((Incumbent::Other, 1.0)), Verdict::LostToOrigin),
        (0.99, Some((Incumbent::Other, 0.9)), Verdict::LostToIncumbent),
        (0.99, Some((Incumbent::Other, 0.99)), Verdict::Passed),
        (0.99, Some((Incumbent::EarlierRound, 0.6)), Verdict::Passed),
        (0.99, Some((Incumbent::EarlierRound, 0.4)), Verdict::LostToIncumbent),
    ] {
        let second_match = incumbent.map(|(standing, los)| (standing, move || Ok::<_, ()>(los)));
        assert_eq!(verdict(over_origin, second_match), Ok(expected));
    }
}

#[test]
fn an_equal_net_seldom_passes_a_short_gate() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut passes = |chance_of_half_point: f32| {
        let mut results = Histogram::new(2);
        for _ in 0..10 {
            results.add((0..4).filter(|_| random.f32() < chance_of_half_point).count(), 4);
        }
        verdict(superiority(results), None::<(_, fn() -> Result<f64, ()>)>) == Ok(Verdict::Passed)
    };
    let [equal, better] = [0.5, 0.9].map(|chance| (0..2000).filter(|_| passes(chance)).count());
    assert!(equal < 50 && better > 1800, "{equal} {better}");
}

#[test]
fn a_game_is_given_up_once_one_side_has_kept_far_ahead_of_all() {
    assert_eq!(clear_winner(&[0, -700, -800, -700, -900], 1, 700), Some(1));
    assert_eq!(clear_winner(&[700, 700, -700, 700], 1, 700), None);
    assert_eq!(clear_winner(&[700; 3], 1, 700), None);
    assert_eq!(clear_winner(&[-900, -2000, -100].repeat(4), 3, 700), Some(2));
    assert_eq!(clear_winner(&[-700, -2000, -100].repeat(4), 3, 700), None);
}
