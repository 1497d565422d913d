//! The evaluation of a position, taken apart: by its terms, and by its pieces.

use anyboard_core::error::Error;
use anyboard_core::game::{PlacedPiece, Seat};
use anyboard_eval::Trace;
use anyboard_eval::tapered::{Tapered, tapered};
use anyboard_eval::term_weights::TermWeights;
use anyboard_eval::terms::{Aspect, Family};
use anyboard_nnue::Choice;
use serde_json::{Value, json};

use crate::api::{Analyser, Position};
use crate::render::{self, View};

/// The terms that people know, as they are listed.
const GROUPS: [&str; 8] = ["material", "placement", "mobility", "pawns", "king", "threats", "hand", "tempo"];
/// The group that also gets what weighs more together than apart, which is mostly danger to a king.
const KING: usize = 4;

/// Everything is in hundredths of a pawn.
pub struct Breakdown {
    /// For the seat to move.
    pub score: i32,
    /// Each term, with what every army gets from it: but for material, beyond what the army with the least does. Between
    /// two armies they add up to the score.
    pub terms: Vec<(&'static str, Vec<i32>)>,
    /// Each top piece, with what its side would lose without it. A king has no worth, since it cannot be taken off.
    pub pieces: Vec<(PlacedPiece, Option<i32>)>,
}

impl Breakdown {
    /// `net` is the one that the analyser has been given.
    pub fn of(position: &Position, analyser: &mut Analyser, net: &Choice) -> Result<Self, Error> {
        let score = analyser.evaluate(position);
        // A trained net's terms only make sense together with its hidden layer, so all that it changes is one term.
        let mut untrained = Analyser::new(1, 1)?;
        untrained.set_net(if matches!(net, Choice::None) { Choice::None } else { Choice::General });
        let traced = untrained.trace(position).zip(untrained.term_weights(position));
        let terms =
            traced.map(|((derived, trace), weights)| terms(position, &trace, &weights, [derived, score]));
        let mut pieces = position.pieces();
        let buried = pieces.clone();
        let mut later = (1..).map(|next| &buried[next..]);
        pieces.retain(|piece| later.next().is_some_and(|later| later.iter().all(|it| it.cell != piece.cell)));
        let pieces = pieces.into_iter().map(|piece| (piece, worth(position, piece, analyser))).collect();
        Ok(Self { score, terms: terms.unwrap_or_default(), pieces })
    }

    pub fn json(&self, position: &Position) -> Value {
        let description = position.description();
        let piece = |(piece, worth): &(PlacedPiece, Option<i32>)| {
            let (seat, kind) = (description.seat(piece.seat).letter, &description.kinds[piece.kind].symbol);
            json!({ "cell": description.board.name(piece.cell), "seat": seat, "kind": kind, "cp": worth })
        };
        json!({
            "game": description.name, "fen": position.fen(), "cp": self.score,
            "terms": self.terms.iter().map(|(name, amounts)| json!({ "name": name, "cp": amounts })).collect::<Value>(),
            "pieces": self.pieces.iter().map(piece).collect::<Value>(),
        })
    }

    /// The board, with each piece's worth in pawns.
    pub fn svg(&self, position: &Position) -> String {
        let label = |(piece, worth): &(PlacedPiece, Option<i32>)| {
            Some((piece.cell, format!("{:.1}", f64::from((*worth)?) / 100.0)))
        };
        render::svg(
            position,
            &View { labels: self.pieces.iter().filter_map(label).collect(), ..View::default() },
        )
    }
}

/// Both positions are set out afresh, so that they differ in nothing but the piece.
fn worth(position: &Position, piece: PlacedPiece, analyser: &mut Analyser) -> Option<i32> {
    let description = position.description();
    // Taking a piece off may uncover a check, and then only one seat may be to move. Among many, a lead is the mover's alone.
    let turns = [position.turn()].into_iter().chain(description.all_seats());
    turns.filter(|&turn| description.has_two_sides() || turn == piece.seat).find_map(|turn: Seat| {
        let with = position.arranged(&position.pieces(), &position.hands(), turn).ok()?;
        let without = position.without(piece.cell, turn).filter(|it| it.turn() == with.turn())?;
        let gain = analyser.evaluate(&with) - analyser.evaluate(&without);
        Some(if description.team(with.turn()).has(piece.seat) { gain } else { -gain })
    })
}

fn terms(
    position: &Position,
    trace: &Trace,
    weights: &TermWeights,
    [derived, score]: [i32; 2],
) -> Vec<(&'static str, Vec<i32>)> {
    let (armies, mover) = (position.description().armies, position.turn().index());
    let mut terms: Vec<_> = GROUPS.map(|name| (name, vec![0; armies])).into();
    let mut lead = 0;
    for account in &trace.accounts {
        let mut sums = [Tapered::default(); GROUPS.len()];
        sums[0] = account.base;
        for &(term, times) in &account.tally.entries {
            let [middle, end, ..] = weights.rows[term].to_array();
            sums[group_of(weights, term)] += tapered(middle.into(), end.into()).times(times.into());
        }
        let mut amounts = sums.map(|sum| sum.blended(trace.phase));
        let whole = account.score(weights).blended(trace.phase);
        amounts[KING] += whole - amounts.iter().sum::<i32>();
        terms
            .iter_mut()
            .zip(amounts)
            .for_each(|((_, by_army), amount)| by_army[account.seat.index()] = amount);
        lead += if account.seat.index() == mover { whole } else { -whole };
    }
    // A fitted term may give every army the same few pawns, which mean nothing.
    for (_, amounts) in &mut terms[1..] {
        let seats = || trace.accounts.iter().map(|account| account.seat.index());
        let least = seats().map(|army| amounts[army]).min().unwrap_or(0);
        seats().for_each(|army| amounts[army] -= least);
    }
    if armies == 2 {
        // These change the lead as a whole, so they are put down to the army that they favour.
        for (name, amount) in [("ending", derived - lead), ("net", score - derived)] {
            terms.push((
                name,
                (0..2).map(|army| if army == mover { amount } else { -amount }.max(0)).collect(),
            ));
        }
    }
    terms.retain(|(_, amounts)| amounts.iter().any(|&amount| amount != 0));
    terms
}

fn group_of(weights: &TermWeights, term: usize) -> usize {
    let family =
        *Family::ALL.iter().find(|&&it| weights.terms.of(it).contains(&term)).expect("a term has a family");
    let is_space = || term >= weights.terms.term(Family::Counted, Aspect::Space as usize, 0);
    let name = match family {
        Family::Point
        | Family::BoundPair
        | Family::Lead
        | Family::Winning
        | Family::Holding
        | Family::Unlike => "material",
        Family::Placed | Family::Post | Family::BoundFeet | Family::Home | Family::Siege => "placement",
        Family::Mobility => "mobility",
        Family::Counted if is_space() => "pawns",
        Family::Foot | Family::Escort | Family::Chase | Family::Race | Family::Way => "pawns",
        Family::Assault
        | Family::Check
        | Family::DropCheck
        | Family::Aim
        | Family::FoeHeld
        | Family::Counted
        | Family::Outputs => "king",
        Family::Loose | Family::Threat => "threats",
        Family::Held => "hand",
        Family::Wait => "tempo",
    };
    GROUPS.iter().position(|&group| group == name).expect("the groups are listed")
}
