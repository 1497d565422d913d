//! What a line of moves comes to in material, once the captures have died down.

use anyboard_core::game::{Description, Move, Seats};

use crate::api::{Effect, Position};

/// The end of a line is seldom searched deeply.
const TRUSTED_PLIES: usize = 10;
const CALM_PLIES: usize = 4;
/// For each army: what takes longer to be won is nothing that a reason could name.
const MOST_MOVES: usize = 3;

/// Pieces that have changed hands, as one side sees it.
#[derive(Clone, Default)]
pub struct Haul {
    /// In hundredths of a pawn.
    pub balance: i32,
    /// The kinds, without those that were traded for their like.
    pub won: Vec<usize>,
    lost: Vec<usize>,
    has_promotion: bool,
}

pub struct Exchange<'a> {
    side: Seats,
    values: &'a [i32],
    /// Each move, and whether the side made it.
    pub steps: Vec<(Effect, bool)>,
    /// The numbers of plies after which nobody is in check and nothing is taken.
    lulls: Vec<usize>,
    horizon: usize,
}

impl<'a> Exchange<'a> {
    pub fn along(start: &Position, line: impl Iterator<Item = Move>, side: Seats, values: &'a [i32]) -> Self {
        let (mut position, horizon) = (start.clone(), MOST_MOVES * start.description().armies);
        let mut exchange = Self { side, values, steps: Vec::new(), lulls: Vec::new(), horizon };
        for (ply, mv) in line.take(TRUSTED_PLIES.max(horizon + 1)).enumerate() {
            let (is_ours, is_checked) = (side.has(position.turn()), !position.checked_cells().is_empty());
            let effect = position.make_seen(mv);
            exchange.lulls.extend((effect.is_quiet() && !is_checked).then_some(ply));
            exchange.steps.push((effect, is_ours));
        }
        exchange
    }

    /// The captures that have led to a position without a break.
    pub fn before(position: &Position, side: Seats, values: &'a [i32]) -> Haul {
        let (mut position, mut exchange) =
            (position.clone(), Self::along(position, [].into_iter(), side, values));
        while let Some(effect) =
            position.undo_seen().filter(|it| !it.is_quiet() && exchange.steps.len() < TRUSTED_PLIES)
        {
            exchange.steps.push((effect, side.has(position.turn())));
        }
        exchange.haul(Haul::default(), exchange.steps.len())
    }

    /// `earlier`, and what the first so many plies add to it.
    pub fn haul(&self, earlier: Haul, plies: usize) -> Haul {
        let mut haul = earlier;
        for (effect, is_ours) in self.steps.iter().take(plies) {
            for piece in &effect.taken {
                let is_lost = self.side.has(piece.seat);
                // What the others take from each other is no gain of ours.
                if is_lost || *is_ours {
                    haul.add(piece.kind, is_lost, self.values);
                }
            }
            if let Some((from, to)) = effect.promotion {
                haul.add(from, *is_ours, self.values);
                haul.add(to, !is_ours, self.values);
                haul.has_promotion = true;
            }
        }
        haul
    }

    /// The haul at the first lull from which the side stays at least `least` ahead, or behind if that is negative.
    /// If much of it is given back later, it is what is left.
    pub fn lasting(&self, earlier: &Haul, least: i32) -> Option<Haul> {
        let size = |haul: &Haul| haul.balance * least.signum();
        let lulls = self
            .lulls
            .iter()
            .rev()
            .filter(|&&ply| ply > 0)
            .map(|&ply| (ply, self.haul(earlier.clone(), ply)));
        let kept: Vec<_> = lulls.take_while(|(_, haul)| size(haul) >= least.abs()).collect();
        let (smallest, (ply, first)) =
            (kept.iter().map(|(_, haul)| haul).min_by_key(|it| size(it))?, kept.last()?);
        (*ply <= self.horizon)
            .then(|| if 4 * size(smallest) >= 3 * size(first) { first } else { smallest }.clone())
    }

    /// Whether all is over after so many plies, and the line stays quiet for some more.
    pub fn is_plain(&self, plies: usize) -> bool {
        (plies..plies + CALM_PLIES)
            .all(|ply| self.steps.get(ply).is_some_and(|(effect, _)| effect.is_quiet()))
    }

    /// The balance at the last lull.
    pub fn outcome(&self) -> i32 {
        self.haul(Haul::default(), self.lulls.last().copied().unwrap_or(0)).balance
    }
}

impl Haul {
    fn add(&mut self, kind: usize, is_lost: bool, values: &[i32]) {
        self.balance += if is_lost { -values[kind] } else { values[kind] };
        let (to, from) =
            if is_lost { (&mut self.lost, &mut self.won) } else { (&mut self.won, &mut self.lost) };
        // A knight for a bishop is a trade too.
        let is_like =
            |&other: &usize| other == kind || 8 * (values[other] - values[kind]).abs() < values[kind];
        match from.iter().position(|&other| other == kind).or_else(|| from.iter().position(is_like)) {
            Some(at) => drop(from.remove(at)),
            None => to.push(kind),
        }
    }

    /// `a rook for a knight`, with the greater part first.
    pub fn words(&self, description: &Description) -> String {
        let (more, less) = if self.balance > 0 { (&self.won, &self.lost) } else { (&self.lost, &self.won) };
        let listed = |kinds: &[usize]| {
            let mut kinds = kinds.to_vec();
            kinds.sort_unstable();
            let words = kinds
                .chunk_by(|a, b| a == b)
                .map(|like| counted(like.len(), &description.kinds[like[0]].name));
            words.collect::<Vec<_>>().join(" and ")
        };
        match less.len() {
            _ if self.has_promotion || more.is_empty() || more.len() + less.len() > 3 => "material".into(),
            0 => listed(more),
            _ => format!("{} for {}", listed(more), listed(less)),
        }
    }
}

/// Users name their pieces as they like, so no plural is guessed.
fn counted(count: usize, name: &str) -> String {
    match count {
        1 if name.starts_with(['a', 'e', 'i', 'o']) => format!("an {name}"),
        1 => format!("a {name}"),
        _ => format!("{count} × {name}"),
    }
}
