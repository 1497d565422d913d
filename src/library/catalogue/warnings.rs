//! What is allowed in a definition, but is hardly meant.

use anyboard_core::game::Status;
use anyboard_definition::{Definition, Dialect, Flaw, WALL, symbols};

use super::AnyGame;

pub fn warnings(definition: &Definition, start: &dyn AnyGame) -> Vec<Flaw> {
    let (description, mut flaws) = (start.description(), Vec::new());
    let setups = description
        .setups
        .iter()
        .filter_map(|(name, fen)| Some((format!("setups.{name}"), start.with_fen(fen).ok()?)));
    let starts: Vec<_> = [("start".into(), start.boxed())].into_iter().chain(setups).collect();
    for (key, position) in &starts {
        if let Status::Over { ending, .. } = position.status() {
            flaws.push(Flaw {
                key: key.clone(),
                cause: format!("the game is already over here, by {ending}"),
            });
        }
    }
    for (kind, (symbol, piece)) in definition.kinds().enumerate().filter(|(_, (symbol, _))| *symbol != WALL) {
        let mut warn = |cause| {
            flaws
                .push(Flaw { key: format!("pieces.{symbol}"), cause: format!("the {} {cause}", piece.name) });
        };
        let is_stuck = start.diagram(kind).is_none_or(|it| it.quiet.is_empty() && it.captures.is_empty());
        if is_stuck && definition.stones.is_none() {
            warn("cannot move anywhere on this board: see to its `moves` and their zones");
        }
        let is_in = |position: &dyn AnyGame| {
            position.pieces().iter().any(|placed| placed.kind == kind)
                || position.hands().iter().any(|held| held.kind == kind)
        };
        let mut promotions = definition.kinds().flat_map(|(_, piece)| &piece.promotions);
        // A variants.ini must list the pieces that others move as, and can hardly shed its parent's.
        if definition.dialect == Dialect::Own
            && !starts.iter().any(|(_, position)| is_in(&**position))
            && definition.stones.is_none()
            && definition.promoting_move.as_ref().is_none_or(|rule| rule.to != symbol)
            && !promotions.any(|it| symbols(&it.to).any(|to| to == symbol))
        {
            warn("is in no start position, and nothing promotes to it: add it to `start`, or to `without`");
        }
    }
    flaws
}
