//! Chains of jumps: the longest ones, and the path that a move stands for.

use ahash::AHashSet;
use anyboard_core::game::Move;

use super::Rules;
use super::state::{State, TamaMove};
use crate::kit::eight::{self, FAR_RANKS};
use crate::kit::members;

/// Only a king among a dozen scattered victims has as many ways to one result.
const MOST_PATHS: usize = 4096;

/// A piece part of the way along a chain.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Jumper {
    pub cell: usize,
    is_king: bool,
    survivors: u64,
    /// A bit for each direction in which it may not jump next.
    barred: u8,
}

/// What stays the same along all the chains from one cell.
pub struct Hunt<'a> {
    state: &'a State,
    from: usize,
    friends: u64,
    crowns_midway: bool,
}

impl Rules {
    pub(super) fn hunt<'a>(&self, state: &'a State, from: usize) -> Hunt<'a> {
        Hunt { state, from, friends: state.own() & !(1 << from), crowns_midway: !self.is_turkish }
    }

    /// Appends the chains that take the most, each result once.
    pub(super) fn longest_chains(&self, state: &State, moves: &mut Vec<Move>) {
        let mut longest = Longest { first: moves.len(), moves, victims: 1 };
        let enemies = state.enemies();
        let touching = (0..4).fold(0, |cells, direction| cells | eight::step(enemies, direction));
        for from in members(state.own() & (state.kings | touching)) {
            let hunt = self.hunt(state, from);
            hunt.extend(hunt.start(), 0, &mut longest);
        }
    }
}

struct Longest<'a> {
    moves: &'a mut Vec<Move>,
    /// Where the chains begin in `moves`.
    first: usize,
    victims: u32,
}

impl Hunt<'_> {
    pub fn start(&self) -> Jumper {
        let is_king = self.state.is_king(self.from);
        Jumper { cell: self.from, is_king, survivors: self.state.enemies(), barred: 0 }
    }

    fn is_on_far_rank(&self, cell: usize) -> bool {
        FAR_RANKS[self.state.turn.index() % 2] >> cell & 1 != 0
    }

    /// The victim of a jump in a direction, and the cells on which it may land. Those are none if it can't jump.
    #[inline(always)]
    fn jump(&self, jumper: Jumper, direction: usize) -> (u64, u64) {
        let occupied = self.friends | jumper.survivors;
        if jumper.barred >> direction & 1 != 0 {
            (0, 0)
        } else if jumper.is_king {
            let victim = eight::ray(jumper.cell, direction, occupied) & jumper.survivors;
            let behind = members(victim).next().map_or(0, |cell| eight::ray(cell, direction, occupied));
            (victim, behind & !occupied)
        } else if direction == self.state.forward() ^ 2 {
            (0, 0)
        } else {
            let victim = eight::step(1 << jumper.cell, direction) & jumper.survivors;
            (victim, eight::step(victim, direction) & !occupied)
        }
    }

    #[inline(always)]
    fn landed(&self, jumper: Jumper, direction: usize, victim: u64, cell: usize) -> Jumper {
        let is_king = jumper.is_king || self.crowns_midway && self.is_on_far_rank(cell);
        Jumper { cell, is_king, survivors: jumper.survivors ^ victim, barred: 1 << (direction ^ 2) }
    }

    /// Every way to make one more jump.
    pub fn jumps(&self, jumper: Jumper) -> impl Iterator<Item = Jumper> {
        (0..4).flat_map(move |direction| {
            let (victim, landings) = self.jump(jumper, direction);
            members(landings).map(move |cell| self.landed(jumper, direction, victim, cell))
        })
    }

    /// The move of a chain that ends here.
    pub fn result(&self, jumper: Jumper) -> TamaMove {
        let crowns = !self.state.is_king(self.from) && (jumper.is_king || self.is_on_far_rank(jumper.cell));
        TamaMove::chain(self.from, jumper.cell, self.state.enemies(), jumper.survivors, crowns)
    }

    fn extend(&self, jumper: Jumper, victims: u32, longest: &mut Longest) {
        let mut goes_on = false;
        for direction in 0..4 {
            let (victim, landings) = self.jump(jumper, direction);
            for cell in members(landings) {
                let mut next = self.landed(jumper, direction, victim, cell);
                // Going straight on comes to the same from every landing, so only the nearest tries it.
                next.barred |= u8::from(eight::step(victim, direction) != 1 << cell) << direction;
                self.extend(next, victims + 1, longest);
                goes_on = true;
            }
        }
        if goes_on || victims < longest.victims {
            return;
        }
        if victims > longest.victims {
            longest.moves.truncate(longest.first);
            longest.victims = victims;
        }
        let mv = self.result(jumper).into();
        if !longest.moves[longest.first..].contains(&mv) {
            longest.moves.push(mv);
        }
    }

    /// The landings of the path for a legal chain that sorts first as text.
    pub fn path(&self, mv: TamaMove) -> Vec<usize> {
        let spared = self.state.enemies() ^ mv.victims(self.state.enemies());
        let mut path = self.rest_of_path(self.start(), mv, spared, &mut AHashSet::new()).unwrap_or_default();
        path.reverse();
        path
    }

    /// The landings of every path for a legal chain, as far as [`MOST_PATHS`].
    pub fn paths(&self, mv: TamaMove) -> Vec<Vec<usize>> {
        let spared = self.state.enemies() ^ mv.victims(self.state.enemies());
        let (mut paths, mut work) = (Vec::new(), vec![(self.start(), Vec::new())]);
        while let Some((jumper, path)) = work.pop().filter(|_| paths.len() < MOST_PATHS) {
            let leads_there = |&next: &Jumper| {
                next.survivors & spared == spared
                    && self.rest_of_path(next, mv, spared, &mut AHashSet::new()).is_some()
            };
            work.extend(
                self.jumps(jumper).filter(leads_there).map(|it| (it, [&path[..], &[it.cell]].concat())),
            );
            paths.extend((jumper.survivors == spared).then_some(path));
        }
        paths
    }

    /// The landings still to come, the last first.
    fn rest_of_path(
        &self,
        jumper: Jumper,
        mv: TamaMove,
        spared: u64,
        tried: &mut AHashSet<Jumper>,
    ) -> Option<Vec<usize>> {
        if jumper.survivors == spared {
            return (self.result(jumper) == mv).then(Vec::new);
        }
        let is_new = |next: &Jumper| next.survivors & spared == spared && !tried.contains(next);
        let mut jumps: Vec<_> = self.jumps(jumper).filter(is_new).collect();
        jumps.sort_by_key(|next| (next.cell % 8, next.cell / 8));
        jumps.into_iter().find_map(|next| {
            tried.insert(next);
            let mut path = self.rest_of_path(next, mv, spared, tried)?;
            path.push(next.cell);
            Some(path)
        })
    }
}
