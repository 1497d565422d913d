//! What each kind of piece is worth, from the games with uneven material.

use anyboard_arena::{ELO, Estimate};
use anyboard_library::api::Position;
use serde::Serialize;

use super::fit::Fit;
use super::trial::OddsGame;

/// In fewer games of its own, a kind's errors are not to be trusted.
const LEAST_GAMES: usize = 30;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Values {
    pub games: usize,
    /// The name of the kind that counts as 1, if its own worth is known well enough.
    pub unit: Option<String>,
    pub kinds: Vec<KindValue>,
}

#[derive(Clone, Debug, Serialize)]
pub struct KindValue {
    pub symbol: String,
    pub name: String,
    pub elo: Estimate,
    pub value: Option<Estimate>,
}

impl Values {
    pub fn of(start: &Position, games: &[&OddsGame], sides: usize) -> Self {
        let all = &start.description().kinds;
        let count =
            |kind: usize| games.iter().filter(|game| game.surplus.contains_key(&all[kind].symbol)).count();
        let kinds: Vec<_> = (0..all.len()).filter(|&kind| count(kind) > 0).collect();
        let row = |game: &&OddsGame| {
            let surplus =
                kinds.iter().map(|&kind| game.surplus.get(&all[kind].symbol).map_or(0.0, |&it| it.into()));
            // Each side's own advantage is fitted too, so that it is not taken for a piece's.
            let seats =
                (1..sides).map(|side| f64::from(side == game.sides[0]) - f64::from(side == game.sides[1]));
            (surplus.chain(seats).collect(), game.score)
        };
        let fit = Fit::of(&games.iter().map(row).collect::<Vec<_>>(), kinds.len() + sides - 1);
        let known = || (0..kinds.len()).filter(|&at| count(kinds[at]) >= LEAST_GAMES);
        let number = |&at: &usize| start.pieces().iter().filter(|piece| piece.kind == kinds[at]).count();
        let commonest = (0..kinds.len()).rev().max_by_key(number);
        let unit =
            known().find(|&at| Some(at) == commonest && fit.weight(at).value > 2.0 * fit.weight(at).error);
        let value = |at: usize| KindValue {
            symbol: all[kinds[at]].symbol.clone(),
            name: all[kinds[at]].name.clone(),
            elo: Estimate { value: ELO * fit.weight(at).value, error: ELO * fit.weight(at).error },
            value: unit.map(|unit| fit.ratio(at, unit)),
        };
        let mut values: Vec<_> = known().map(value).collect();
        values.sort_by(|a, b| a.elo.value.total_cmp(&b.elo.value));
        Self { games: games.len(), unit: unit.map(|at| all[kinds[at]].name.clone()), kinds: values }
    }
}
