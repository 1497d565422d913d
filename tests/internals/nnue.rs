//! The runner against a plain reckoning, symmetries, and files.

use std::sync::Arc;

use anyboard_core::cpu::Cpu;
use anyboard_core::game::{Features, Seat};
use anyboard_library::api::{Analyser, Position};
use anyboard_nnue::{Choice, HIDDEN_ONE, Layout, Net, Nnue, OUTPUT_ONE, OUTPUT_UNIT};
use anyboard_search::Observation;
use fastrand::Rng;

fn random_net(start: &Position, width: usize) -> Net {
    let (description, mut random) = (start.description(), Rng::with_seed(1));
    let diagrams: Vec<_> = (0..description.kinds.len()).filter_map(|kind| start.diagram(kind)).collect();
    let layout = Layout::new(description, start.feature_shape().unwrap(), &diagrams);
    let mut numbers = |count: usize, most: i16| (0..count).map(|_| random.i16(-most..=most)).collect();
    Net {
        game: description.name.clone(),
        identity: description.identity,
        terms: [("Wait".into(), vec![[1, -2, 3, -4, 5, -6, 7, -8]; 8])].into(),
        width,
        rows: numbers((layout.rows() + 1) * width, 40),
        outputs: numbers(layout.outputs * layout.armies * width, 127),
        biases: numbers(layout.outputs, 30),
        trust: 200,
        layout,
    }
}

/// The quiet positions of a random game.
fn portraits(start: &Position) -> Vec<Observation> {
    let (mut position, mut random, mut analyser) =
        (start.clone(), Rng::with_seed(2), Analyser::new(1, 1).unwrap());
    let next = |_| {
        let mv = random.choice(position.legal_moves())?;
        let observation = analyser.observation(&position, mv);
        position.make(mv);
        Some(observation)
    };
    (0..150).map_while(next).flatten().collect()
}

/// Each output, from all the rows afresh, in floating point.
fn plain_outputs(net: &Net, features: &Features, turn: Seat) -> Vec<f64> {
    let (layout, mut hidden) = (&net.layout, Vec::new());
    for seat in (0..layout.armies).map(|place| (turn.index() + place) % layout.armies) {
        let (view, mut rows) = (layout.view(seat, features.kings[seat].index()), vec![layout.rows()]);
        for (place, &code) in features.pieces.iter().enumerate().filter(|it| *it.1 != Features::EMPTY) {
            let (of_cell, of_offset) = view.rows_of(place, code);
            rows.extend([of_cell].into_iter().chain(of_offset));
        }
        for owner in 0..layout.armies {
            rows.extend(
                (0..layout.counts).flat_map(|it| view.units(owner, it, 0, features.counts[owner][it])),
            );
        }
        let sum = |lane| rows.iter().map(|row| f64::from(net.rows[row * net.width + lane])).sum::<f64>();
        hidden.extend((0..net.width).map(|lane| (sum(lane) / f64::from(HIDDEN_ONE)).clamp(0.0, 1.0)));
    }
    let output = |(weights, &bias): (&[i16], &i16)| {
        let sum: f64 =
            weights.iter().zip(&hidden).map(|(&weight, value)| f64::from(weight) * value * value).sum();
        sum / f64::from(OUTPUT_ONE) * f64::from(OUTPUT_UNIT) + f64::from(bias)
    };
    net.outputs.chunks(hidden.len()).zip(&net.biases).map(output).collect()
}

#[test]
fn running_sums_equal_fresh_ones_on_every_path() {
    let games =
        ["chess", "shogi", "three-player", "4pc-teams", "space-radial37", "space-triangle100-3p", "tavreli"];
    for (game, width) in games
        .into_iter()
        .chain(["tama", "chaturaji", "rithmomachia"])
        .zip([128, 64, 192, 256].into_iter().cycle())
    {
        let start = Position::start(game).unwrap();
        let net = Arc::new(random_net(&start, width));
        assert!(net.layout.is_sound(), "{game}");
        let mut runners =
            [Cpu::best(), Cpu::best().without_avx512(), Cpu::PORTABLE].map(|cpu| Nnue::new(net.clone(), cpu));
        let portraits = portraits(&start);
        assert!(portraits.len() > 10, "{game}");
        for Observation { features, turn, .. } in portraits {
            let [tuned, narrower, portable] =
                runners.each_mut().map(|runner| runner.correction_of(&features, turn));
            assert_eq!([tuned, narrower], [portable; 2], "{game}");
            for (place, output) in plain_outputs(&net, &features, turn).into_iter().enumerate() {
                let seat = Seat::new((turn.index() + place) % net.layout.armies);
                assert!((f64::from(tuned.strength(seat, 0)) - output).abs() < 1.0, "{game}");
            }
        }
    }
}

#[test]
fn seats_and_wings_that_are_alike_are_seen_alike() {
    let chess = Position::start("chess").unwrap();
    let mut runner = Nnue::new(Arc::new(random_net(&chess, 64)), Cpu::best());
    let mut bonus = |fen| {
        let position = chess.with_fen(fen).unwrap();
        let observation =
            Analyser::new(1, 1).unwrap().observation(&position, position.legal_moves()[0]).unwrap();
        runner.correction_of(&observation.features, observation.turn).strength(observation.turn, 0)
    };
    let usual = bonus("6k1/5p2/8/8/8/2N5/1P6/1K6 w");
    assert_eq!(bonus("1k6/2p5/8/8/8/5N2/6P1/6K1 w"), usual);
    assert_eq!(bonus("1k6/1p6/2n5/8/8/8/5P2/6K1 b"), usual);
    assert_ne!(bonus("1k6/2p5/8/8/8/2N5/1P6/1K6 w"), usual);

    for (game, mirrors) in [
        ("shogi", true),
        ("space-hex91", true),
        ("space-triangle64", false),
        ("4pc-ffa", false),
        ("three-player", false),
    ] {
        let layout = random_net(&Position::start(game).unwrap(), 64).layout;
        assert_eq!((layout.turns.len(), !layout.mirror.is_sorted()), (layout.armies, mirrors), "{game}");
    }
}

#[test]
fn a_file_gives_the_net_back_or_says_what_is_wrong() {
    let net = random_net(&Position::start("minishogi").unwrap(), 64);
    let file = net.to_bytes();
    assert!(Net::from_bytes(&file).unwrap() == net);
    let cause = |file: &[u8]| Net::from_bytes(file).unwrap_err().to_string();
    let changed = |at: usize| [&file[..at], &[file[at] ^ 2], &file[at + 1..]].concat();
    assert!(cause(&changed(0)).contains("not a net"));
    assert!(cause(&changed(12)).contains("version 0"));
    assert!(cause(&changed(file.len() - 1)).contains("checksum"));
    assert!(cause(&file[..15]).contains("cut short"));
    let layout = Layout { mirror: vec![99; 25], ..net.layout.clone() };
    assert!(cause(&Net { layout, ..net.clone() }.to_bytes()).contains("header"));
    assert!(cause(&Net { width: 128, ..net }.to_bytes()).contains("length"));
}

#[test]
fn every_shipped_net_fits_its_game() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/nets")).unwrap();
    let names: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    for game in names.iter().filter_map(|name| name.strip_suffix(".net")) {
        let start = Position::start(game).unwrap();
        assert!(
            Choice::Shipped.for_game(start.description(), start.feature_shape().unwrap()).is_some(),
            "{game}"
        );
    }
}

#[test]
fn every_term_of_a_stored_net_is_used() {
    let net = Arc::new(Net::from_bytes(include_bytes!("../data/minishogi-v2.net")).unwrap());
    let mut analyser = Analyser::new(1, 1).unwrap();
    analyser.set_net(Choice::Own(net.clone()));
    let used = analyser.term_weights(&Position::start("minishogi").unwrap()).unwrap().families();
    assert_eq!(net.terms.len(), 28);
    for (family, rows) in &net.terms {
        assert!(used.get(family) == Some(rows), "{family}");
    }
}

#[test]
fn a_net_holds_the_values_and_aims_that_its_terms_add_to() {
    for (game, fen, name) in [
        ("chess", "4k3/7p/8/8/8/8/P7/1N2K3 w", "Values"),
        ("crazyhouse", "4k3/7p/8/8/8/8/P7/4K3[N] w", "HeldValues"),
        ("kingofthehill", "4k3/7p/8/8/8/4K3/P7/8 w", "goal"),
    ] {
        let (position, mut analyser) =
            (Position::start(game).unwrap().with_fen(fen).unwrap(), Analyser::new(1, 1).unwrap());
        analyser.set_net(Choice::General);
        let (usual, mut terms) =
            (analyser.evaluate(&position), analyser.term_weights(&position).unwrap().families());
        let mut evaluate = |terms| {
            let net = Net::of_terms(position.description(), random_net(&position, 0).layout, terms);
            analyser.set_net(Choice::Own(Arc::new(net)));
            analyser.evaluate(&position)
        };
        assert_eq!(evaluate(terms.clone()), usual, "{game}");
        terms.get_mut(name).unwrap().as_flattened_mut().iter_mut().for_each(|number| *number += 1000);
        assert!(evaluate(terms) > usual + 30, "{game}");
    }
}

#[test]
fn the_general_net_can_be_chosen_over_a_games_own() {
    let rows = |game, choice| {
        let mut analyser = Analyser::new(1, 1).unwrap();
        analyser.set_net(Choice::read(choice).unwrap());
        analyser.term_weights(&Position::start(game).unwrap()).unwrap().families()
    };
    assert!(rows("gothic", "general") == rows("gothic", ""));
    assert!(["", "none"].iter().all(|other| rows("chess", "general") != rows("chess", other)));
}
