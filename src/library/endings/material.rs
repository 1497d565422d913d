//! The pieces of an ending, and its name, such as `KQvKR`.

use std::cmp::Reverse;

use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Figure, Seat};
use anyboard_core::sort::sort_by_key;
use anyboard_tablebase::MOST_PIECES;

use super::Subject;

/// The kings, and then each seat's other pieces, strongest first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material(Vec<Figure>);

impl Material {
    pub fn pieces(&self) -> &[Figure] {
        &self.0
    }
}

impl Subject {
    fn is_king(&self, piece: Figure) -> bool {
        self.traits.is_some_and(|traits| traits.king == piece.kind)
    }

    fn strength(&self, piece: Figure) -> (usize, Reverse<u8>) {
        (self.strengths[usize::from(piece.kind)], Reverse(piece.kind))
    }

    pub(super) fn material(&self, pieces: impl IntoIterator<Item = Figure>) -> Material {
        let mut pieces: Vec<_> = pieces.into_iter().collect();
        sort_by_key(&mut pieces, |&piece| (!self.is_king(piece), piece.seat, Reverse(self.strength(piece))));
        Material(pieces)
    }

    /// The ending of some pieces, if they make one.
    pub fn ending_of(&self, pieces: &[Figure]) -> Result<Material, Error> {
        let description = self.start.description();
        if pieces.len() > MOST_PIECES {
            return Err(Error::Limit(format!(
                "a table has at most {MOST_PIECES} pieces, kings included, not {}",
                pieces.len()
            )));
        }
        for seat in description.all_seats() {
            let own = pieces.iter().filter(|piece| piece.seat() == seat);
            let problem = match (own.clone().filter(|&&piece| self.is_king(piece)).count(), self.traits) {
                (0, Some(_)) => "no king",
                (2.., _) => "more than one king",
                _ if own.count() == 0 => "no piece",
                _ => continue,
            };
            return Err(Error::Table(format!("{} has {problem}", description.seat(seat).name)));
        }
        Ok(self.material(pieces.iter().copied()))
    }

    /// The kings, with one more piece of a kind for the first seat. Missing for a king, or if the game has none.
    pub fn lone_piece(&self, kind: usize) -> Option<Material> {
        let (king, piece) = (Figure { seat: 0, kind: self.traits?.king }, Figure::new(Seat::new(0), kind));
        (piece != king).then(|| self.material([king, king.counterpart(), piece]))
    }

    /// Of an ending and its mirror image, the one whose table serves both: the first seat is the stronger.
    pub(super) fn stored_form(&self, material: &Material) -> Material {
        let army = |seat| {
            let army: Vec<_> = material
                .0
                .iter()
                .filter(|piece| piece.seat == seat)
                .map(|&piece| self.strength(piece))
                .collect();
            (army.len(), army)
        };
        if army(0) < army(1) && self.symmetries.of(&material.0).1.is_some() {
            self.material(material.0.iter().map(|piece| piece.counterpart()))
        } else {
            material.clone()
        }
    }

    pub fn name(&self, material: &Material) -> String {
        let kinds = &self.start.description().kinds;
        let army = |seat| -> String {
            material
                .0
                .iter()
                .filter(|piece| piece.seat == seat)
                .map(|piece| &*kinds[usize::from(piece.kind)].symbol)
                .collect()
        };
        format!("{}v{}", army(0), army(1))
    }

    /// Reads `KQvKR`, `KQ-KR` or `KQKR`, in either case.
    pub fn read_ending(&self, text: &str) -> Result<Material, Error> {
        let description = self.start.description();
        let bad = |cause: String| Error::Table(format!("the ending {} {cause}", quoted(text)));
        let upper: String = text.split_whitespace().collect::<String>().to_ascii_uppercase();
        let king = self.traits.map(|traits| &description.kinds[usize::from(traits.king)].symbol);
        let second_king = king.and_then(|king| upper.match_indices(king).nth(1)).map(|(at, _)| at);
        // A bird is a V too, so the letter only parts the seats where it is small.
        let small_vs = text
            .split_whitespace()
            .collect::<String>()
            .match_indices(['v', '-'])
            .map(|it| it.0)
            .collect::<Vec<_>>();
        let has_bird = description.find_kind("V").is_some();
        let gap = match second_king {
            Some(at) if small_vs.contains(&(at - 1)) || upper[..at].ends_with('V') && !has_bird => at - 1..at,
            Some(at) if small_vs.is_empty() => at..at,
            _ => small_vs
                .last()
                .map(|&at| at..at + 1)
                .ok_or_else(|| bad("needs a v between the two seats' pieces".into()))?,
        };
        let mut pieces = Vec::new();
        for (seat, mut rest) in [&upper[..gap.start], &upper[gap.end..]].into_iter().enumerate() {
            while let Some(letter) = rest.chars().next() {
                let kinds =
                    description.kinds.iter().enumerate().filter(|(_, kind)| rest.starts_with(&kind.symbol));
                let (kind, info) = kinds.max_by_key(|(_, kind)| kind.symbol.len()).ok_or_else(|| {
                    let symbols: String = description.kinds.iter().map(|kind| &*kind.symbol).collect();
                    bad(format!("has {letter:?}, which is no piece of {} ({symbols})", description.name))
                })?;
                pieces.push(Figure::new(Seat::new(seat), kind));
                rest = &rest[info.symbol.len()..];
            }
        }
        self.ending_of(&pieces).map_err(|cause| bad(format!("can have no table: {cause}")))
    }
}
