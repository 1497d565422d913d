//! Published figures, and simulated matches of known strength.
//!
//! `ANYBOARD_SIMULATIONS=N` sets how many matches each simulation plays, and `--nocapture` shows its rates.

use fastrand::Rng;

use super::histogram::moments;
use super::*;

fn simulations() -> u32 {
    std::env::var("ANYBOARD_SIMULATIONS").map_or(600, |count| count.parse().unwrap())
}

/// Fails unless the event's rate is within 3.5 standard errors, and half a point, of what is claimed.
fn assert_rate(name: &str, claimed: f64, mut happens: impl FnMut(&mut Rng) -> bool) {
    let (runs, mut rng) =
        (simulations(), Rng::with_seed(anyboard_core::game::Description::identity_of(name)));
    let rate = (0..runs).filter(|_| happens(&mut rng)).count() as f64 / f64::from(runs);
    let error = (claimed * (1.0 - claimed) / f64::from(runs)).sqrt();
    println!(
        "{name}: {:.1}% +/- {:.1} of {runs}, for {:.0}%",
        100.0 * rate,
        100.0 * Z_95 * error,
        100.0 * claimed
    );
    assert!((rate - claimed).abs() < 3.5 * error + 0.005, "{name}: {rate}");
}

fn pairs(counts: impl IntoIterator<Item = usize>) -> Histogram {
    let mut histogram = Histogram::new(2);
    for (half_points, count) in counts.into_iter().enumerate() {
        (0..count).for_each(|_| histogram.add(half_points, 4));
    }
    histogram
}

#[test]
fn published_figures_agree() {
    let rows: Vec<_> = include_str!("../../../tests/data/sprt.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 7);
    for row in rows {
        let [counts, model, elo0, elo1, elo, nelo, llr] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let results = pairs(counts.split(',').map(|count| count.parse().unwrap()));
        let model = serde_json::from_value(model.into()).unwrap();
        let sprt =
            Sprt { elo0: elo0.parse().unwrap(), elo1: elo1.parse().unwrap(), alpha: 0.05, beta: 0.05, model };
        assert_eq!(decimal(sprt.llr(&results), 2), llr, "{row}");
        for (ours, theirs) in [(results.elo(), elo), (results.normalised_elo(), nelo)] {
            assert!(theirs == "-" || ours.to_string() == theirs.replace("+-", "+/-"), "{ours} in {row}");
        }
    }
}

/// The chances of a pair's five scores.
struct Pairing([f64; 5]);

impl Pairing {
    /// Pairs as an unbalanced book gives them, tilted until they have this Elo.
    fn new(model: Model, elo: f64) -> Self {
        let tilted = |tilt: f64| {
            let weights = [0.04 / tilt / tilt, 0.24 / tilt, 0.44, 0.24 * tilt, 0.04 * tilt * tilt];
            Self(weights.map(|weight| weight / weights.iter().sum::<f64>()))
        };
        let (mut low, mut high) = (0.1, 10.0);
        for _ in 0..50 {
            let middle = f64::midpoint(low, high);
            *(if tilted(middle).elo(model) < elo { &mut low } else { &mut high }) = middle;
        }
        tilted(low)
    }

    fn elo(&self, model: Model) -> f64 {
        let (mean, deviation) = moments([0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(self.0));
        match model {
            Model::Logistic => 400.0 * (mean / (1.0 - mean)).log10(),
            Model::Normalized => 347.436 * (mean - 0.5) / (deviation * 2.0_f64.sqrt()),
        }
    }

    fn play(&self, results: &mut Histogram, rng: &mut Rng) {
        let mut left = rng.f64();
        let is_it = |chance: &f64| {
            left -= chance;
            left < 0.0
        };
        results.add(self.0.iter().position(is_it).unwrap_or(4), 4);
    }
}

#[test]
fn the_sprt_errs_as_often_as_it_claims() {
    for (model, elo1) in [(Model::Normalized, 30.0), (Model::Logistic, 20.0)] {
        let sprt = Sprt { elo0: 0.0, elo1, alpha: 0.05, beta: 0.1, model };
        for (truth, mistake, claimed) in
            [(0.0, Hypothesis::H1, sprt.alpha), (elo1, Hypothesis::H0, sprt.beta)]
        {
            let pairing = Pairing::new(model, truth);
            assert_rate(&format!("{model:?} SPRT wrongly accepts {mistake:?}"), claimed, |rng| {
                let mut results = Histogram::new(2);
                loop {
                    pairing.play(&mut results, rng);
                    if let Some(verdict) = sprt.verdict(sprt.llr(&results)) {
                        return verdict == mistake;
                    }
                }
            });
        }
    }
}

#[test]
fn one_sided_results_give_a_finite_ratio_with_the_right_sign() {
    for (model, bounds) in
        [Model::Normalized, Model::Logistic].into_iter().flat_map(|it| [(it, 2.0), (it, 400.0)])
    {
        let sprt = Sprt { elo0: -bounds, elo1: bounds, alpha: 0.05, beta: 0.05, model };
        for (bin, count) in (0..5).flat_map(|bin| [(bin, 1), (bin, 5000)]) {
            let llr = sprt.llr(&pairs((0..5).map(|other| if other == bin { count } else { 0 })));
            let is_right = if bin == 2 { llr.abs() < 1e-3 } else { (llr > 0.0) == (bin > 2) };
            assert!(llr.is_finite() && is_right, "{llr} for {count} in {bin}, {model:?} {bounds}");
        }
    }
}

fn covers(estimate: Estimate, truth: f64) -> bool {
    (estimate.value - truth).abs() <= estimate.error
}

#[test]
fn the_intervals_of_a_duel_cover_the_truth() {
    let pairing = Pairing::new(Model::Logistic, 35.0);
    let played = |rng: &mut Rng| {
        let mut results = Histogram::new(2);
        (0..200).for_each(|_| pairing.play(&mut results, rng));
        results
    };
    assert_rate("Elo is covered", 0.95, |rng| covers(played(rng).elo(), 35.0));
    assert_rate("nElo is covered", 0.95, |rng| {
        covers(played(rng).normalised_elo(), pairing.elo(Model::Normalized))
    });
    let level = Pairing::new(Model::Logistic, 0.0);
    assert_rate("LOS of equals is over 90%", 0.1, |rng| {
        let mut results = Histogram::new(2);
        (0..200).for_each(|_| level.play(&mut results, rng));
        results.los() > 0.9
    });
}

/// Adding Gumbel noise to the strengths and sorting gives the Plackett-Luce model. In half of the samples the noise
/// stays with the seats through all rotations, as when an opening decides the game.
fn rotations(elos: &[f64], table: &[usize], has_one_winner: bool, rng: &mut Rng) -> Vec<Ranking> {
    let noise = |rng: &mut Rng| table.iter().map(|_| -(-rng.f64().ln()).ln()).collect::<Vec<_>>();
    let (opening, is_decisive) = (noise(rng), rng.bool());
    let game = |turns| {
        let mut engines = table.to_vec();
        engines.rotate_right(turns);
        let luck = if is_decisive { opening.clone() } else { noise(rng) };
        let mut scores: Vec<_> =
            engines.iter().zip(luck).map(|(&engine, luck)| elos[engine] / ELO + luck).collect();
        if has_one_winner {
            let best = scores.iter().copied().fold(f64::MIN, f64::max);
            scores = scores.iter().map(|&score| f64::from(score >= best)).collect();
        }
        Ranking::new(&engines, &scores)
    };
    (0..table.len()).map(game).collect()
}

#[test]
fn the_intervals_of_a_fit_cover_the_truth() {
    type Case<'a> = (&'a str, &'a [f64], &'a [&'a [usize]], bool);
    let cases: [Case; 4] = [
        ("three engines, two seats", &[80.0, 0.0, -80.0], &[&[0, 1], &[0, 2], &[1, 2]], false),
        ("three seats, one winner", &[80.0, 0.0, -80.0], &[&[0, 1, 2]], true),
        ("two engines, three seats", &[50.0, -50.0], &[&[0, 1, 0], &[1, 0, 1]], true),
        ("four seats, all placed", &[120.0, 10.0, -30.0, -100.0], &[&[0, 1, 2, 3]], false),
    ];
    for (name, elos, tables, has_one_winner) in cases {
        assert_rate(&format!("{name}: Elo is covered"), 0.95, |rng| {
            let mut rankings = Rankings::default();
            for table in tables.iter().cycle().take(120) {
                rankings.add(rotations(elos, table, has_one_winner, rng));
            }
            let engine = rng.usize(..elos.len());
            covers(rankings.fit(elos.len())[engine], elos[engine])
        });
    }
}

#[test]
fn with_two_sides_the_fit_is_elo_and_a_draw_is_half_a_win() {
    let mut rankings = Rankings::default();
    for (scores, count) in [([1.0, 0.0], 600), ([0.5, 0.5], 300), ([0.0, 1.0], 100)] {
        (0..count).for_each(|_| rankings.add(vec![Ranking::new(&[0, 1], &scores)]));
    }
    let fit = rankings.fit(2);
    assert!((fit[0].value - fit[1].value - 400.0 * 3.0_f64.log10()).abs() < 0.1, "{fit:?}");
}
