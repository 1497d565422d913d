//! A round of training for the general net: self-play in many games with the nets that are built in, and a fit to it all.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyboard_core::files::Output;
use anyboard_eval::general::GeneralNet;
use anyboard_library::api::Position;
use anyboard_nnue::{Choice, Layout};
use anyboard_queue::RunError;
use rayon::prelude::*;

use super::descent::Learner;
use super::folder::Folder;
use super::general_fit::{GeneralFitter, POSITIONS_IN_PORTION, Portion};
use super::sample_files::{Sampler, listed};
use super::self_play::{Player, analyser_with};
use super::stock::Stock;

/// Prints each game's loss as a share of the derived evaluation's. The `tests` are kept out of the fit.
/// It starts from the net that is built in for such games, or else from that for two armies, if there is one.
pub fn train_general(
    [games, tests]: [&[Position]; 2],
    stock: Stock,
    path: &Path,
    out: &mut dyn Write,
) -> Result<(), RunError> {
    let output = Output::claim(path)?;
    let all: Vec<_> = games.iter().chain(tests).collect();
    let armies = all.first().map_or(2, |start| start.description().armies);
    if let Some(odd) = all.iter().find(|start| (start.description().armies > 2) != (armies > 2)) {
        let names = [all[0], odd].map(|start| &start.description().name).map(String::as_str).join(" and ");
        return Err(RunError::Refused(format!(
            "{names} have different nets: one is for two armies, one for more"
        )));
    }
    let play = |start: &&Position| stock.fill(start, 0, || Player::with_net(Some(start), Choice::Shipped));
    let folders = all.iter().map(play).collect::<Result<Vec<_>, _>>()?;
    let read = all.par_iter().zip(folders).map(|(start, folder)| portions(start, folder));
    let by_game = read.collect::<Result<Vec<_>, _>>()?;
    let [mut samples, kept] = [0, 1]
        .map(|part| by_game[..games.len()].iter().flat_map(|parts| parts[part].clone()).collect::<Vec<_>>());

    let mut fitter = GeneralNet::shipped(armies)
        .or_else(|| GeneralNet::shipped(2))
        .map_or_else(|| GeneralFitter::new(&mut fastrand::Rng::with_seed(0)), GeneralFitter::after);
    let fit = fitter.fit(&mut samples, &kept, Duration::MAX, || stock.check_stop().is_ok());
    let Some(fit) = fit else { return stock.check_stop() };
    fitter.weights.values.clone_from(&fit.best);
    output.write(&GeneralNet { weights: fit.best }.to_bytes())?;

    for (start, parts) in all.iter().zip(&by_game) {
        writeln!(out, "{:24} {:.3}", start.description().name, fitter.loss(&parts.concat()))?;
    }
    let positions: usize = samples.iter().map(Portion::len).sum();
    let rate = fit.samples_a_second * POSITIONS_IN_PORTION as f64;
    Ok(writeln!(
        out,
        "{positions} positions at {rate:.0} a second. Loss on the games kept back: {:.3?}",
        fit.losses
    )?)
}

pub(super) fn portions(start: &Position, mut folder: Folder) -> Result<[Vec<Portion>; 2], RunError> {
    let description = start.description();
    let refusal = || RunError::Refused(format!("{} cannot have the general net", description.name));
    let layout = &Layout::new(description, start.feature_shape().ok_or_else(refusal)?, &[]);
    let stretches = folder.stretches()?;
    let reckoning = folder.reckoning(layout.outputs, &stretches);
    folder.save()?;
    let files =
        Sampler { start, layout, reckoning, net: &Choice::None }.files(&folder.samples, &stretches)?;
    let derived = analyser_with(Choice::None)?.term_weights(start);
    derived.and_then(|derived| Portion::all(&derived, reckoning, listed(&files))).ok_or_else(refusal)
}
