//! Mating problems as shogi has them: every move of the attacker must give check.
//!
//! Depth-first proof-number search (df-pn) follows the lines that leave the fewest replies, so it finds long
//! mates that a search by depth cannot reach. Searches with a limit of depth then shorten the mate.

use ahash::AHashMap;
use anyboard_core::game::Move;
use anyboard_library::api::Position;

/// No mate is longer than this many plies. It bounds the stack.
const LONGEST: u16 = 1999;
const NEVER: u16 = u16::MAX;
const INFINITE: u32 = u32::MAX / 4;
/// The positions that may go into shortening a mate, and into finding the longest defence.
const POLISH_NODES: u64 = 300_000;
/// A place in the table, with the room that a hash map keeps free and needs for growing.
const ENTRY_BYTES: usize = 64;

/// The time or the memory ran out.
#[derive(Debug, PartialEq, Eq)]
pub struct Unfinished;

/// The moves of both sides up to the mate, or `None` if it is proved that there is none.
pub fn solve(
    position: &Position,
    megabytes: usize,
    must_stop: &dyn Fn() -> bool,
) -> Result<Option<Vec<Move>>, Unfinished> {
    let mut solver = Solver {
        position: position.clone(),
        table: AHashMap::new(),
        most_entries: megabytes.saturating_mul(1 << 20) / ENTRY_BYTES,
        path: AHashMap::new(),
        nodes_left: u64::MAX,
        must_stop,
    };
    let value = solver.search(LONGEST, INFINITE, INFINITE)?;
    if value.proof != 0 {
        return if value.plies == NEVER { Ok(None) } else { Err(Unfinished) };
    }
    solver.nodes_left = POLISH_NODES;
    Ok(Some(solver.main_line()))
}

/// How a position stands for the attacker, with a number of plies left.
#[derive(Clone, Copy)]
struct Value {
    /// About how many positions must still be settled to prove a mate; 0 if one is proved.
    proof: u32,
    /// Likewise, to prove that there is none.
    disproof: u32,
    /// The most plies that a proved mate takes, or the plies within which there is proved to be none.
    plies: u16,
    /// If there is no mate only because a line repeats a position, the earliest ply that it returns to.
    repeats: u16,
}

impl Value {
    fn mate(plies: u16) -> Self {
        Self { proof: 0, disproof: INFINITE, plies, repeats: NEVER }
    }

    fn escape(plies: u16) -> Self {
        Self { proof: INFINITE, disproof: 0, plies, repeats: NEVER }
    }

    /// The two numbers for the side to move, which wants the first to be 0.
    fn for_side(self, attacks: bool) -> (u32, u32) {
        if attacks { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    proof: u32,
    disproof: u32,
    mate_within: u16,
    /// There is no mate in fewer plies.
    least_plies: u16,
}

impl Entry {
    const NEW: Self = Self { proof: 1, disproof: 1, mate_within: NEVER, least_plies: 0 };
}

struct Child {
    mv: Move,
    key: u64,
    value: Value,
}

struct Solver<'a> {
    position: Position,
    table: AHashMap<u64, Entry>,
    most_entries: usize,
    /// The ply of each position on the way to this one.
    path: AHashMap<u64, u16>,
    nodes_left: u64,
    must_stop: &'a dyn Fn() -> bool,
}

impl Solver<'_> {
    fn attacks(&self) -> bool {
        self.path.len().is_multiple_of(2)
    }

    fn look_up(&self, key: u64, plies_left: u16) -> Value {
        let entry = self.table.get(&key).unwrap_or(&Entry::NEW);
        if entry.mate_within <= plies_left {
            Value::mate(entry.mate_within)
        } else if entry.least_plies > plies_left {
            Value::escape(if entry.least_plies == NEVER { NEVER } else { entry.least_plies - 1 })
        } else if let Some(&repeats) = self.path.get(&key) {
            Value { repeats, ..Value::escape(NEVER) }
        } else {
            Value { proof: entry.proof, disproof: entry.disproof, plies: 0, repeats: NEVER }
        }
    }

    fn store(&mut self, key: u64, value: Value) -> Result<(), Unfinished> {
        if self.table.len() >= self.most_entries {
            // A proof must stay whole. The rest can be found again.
            self.table.retain(|_, entry| entry.mate_within != NEVER);
            if self.table.len() > self.most_entries / 2 {
                return Err(Unfinished);
            }
        }
        let entry = self.table.entry(key).or_insert(Entry::NEW);
        (entry.proof, entry.disproof) = (1, 1);
        match value {
            Value { proof: 0, plies, .. } => entry.mate_within = entry.mate_within.min(plies),
            Value { disproof: 0, repeats: NEVER, plies, .. } => {
                entry.least_plies = entry.least_plies.max(plies.saturating_add(1));
            }
            // That holds only on this path.
            Value { disproof: 0, .. } => {}
            Value { proof, disproof, .. } => (entry.proof, entry.disproof) = (proof, disproof),
        }
        Ok(())
    }

    /// The attacker's checks or the defender's replies, each with the key that it leads to.
    fn moves(&mut self) -> Vec<(Move, u64)> {
        let (attacks, game) = (self.attacks(), &mut self.position);
        let moves = game.legal_moves().into_iter().filter_map(|mv| {
            game.make(mv);
            let key = (!attacks || !game.checked_cells().is_empty()).then(|| game.key());
            game.unmake();
            Some((mv, key?))
        });
        moves.collect()
    }

    fn enter(&mut self, mv: Move) {
        self.path.insert(self.position.key(), self.path.len() as u16);
        self.position.make(mv);
    }

    fn leave(&mut self) {
        self.position.unmake();
        self.path.remove(&self.position.key());
    }

    /// Searches until the mover's first number reaches `own_limit`, or its second `other_limit`.
    fn search(&mut self, plies_left: u16, own_limit: u32, other_limit: u32) -> Result<Value, Unfinished> {
        self.nodes_left = self.nodes_left.checked_sub(1).filter(|_| !(self.must_stop)()).ok_or(Unfinished)?;
        let (key, attacks, moves) = (self.position.key(), self.attacks(), self.moves());
        if moves.is_empty() || plies_left == 0 {
            let value = match (moves.is_empty(), attacks) {
                (true, false) => Value::mate(0),
                (true, true) => Value::escape(NEVER),
                (false, _) => Value::escape(0),
            };
            return self.store(key, value).map(|()| value);
        }
        let child = |(mv, key)| Child { mv, key, value: self.look_up(key, plies_left - 1) };
        let mut children: Vec<_> = moves.into_iter().map(child).collect();
        loop {
            let value = self.combine(&children);
            let (own, other) = value.for_side(attacks);
            if own >= own_limit || other >= other_limit {
                return self.store(key, value).map(|()| value);
            }
            children.sort_by_key(|child| child.value.for_side(attacks).0);
            let second = children.get(1).map_or(INFINITE, |child| child.value.for_side(attacks).0);
            // Going a little past the second best saves much switching between the two.
            let stay = own_limit.min(second + second / 4 + 1);
            let room = match other_limit {
                INFINITE => INFINITE,
                _ => other_limit - other + children[0].value.for_side(attacks).1,
            };
            self.enter(children[0].mv);
            let searched = self.search(plies_left - 1, room, stay);
            self.leave();
            children[0].value = searched?;
            // Other lines may have settled a sibling on the way.
            for child in children[1..].iter_mut().filter(|it| it.value.proof != 0 && it.value.disproof != 0) {
                let known = self.look_up(child.key, plies_left - 1);
                if known.proof == 0 || known.disproof == 0 {
                    child.value = known;
                }
            }
        }
    }

    fn combine(&self, children: &[Child]) -> Value {
        let (attacks, values) = (self.attacks(), || children.iter().map(|child| child.value));
        let own = values().map(|value| value.for_side(attacks).0).min().unwrap_or(INFINITE);
        // A true sum would count shared positions many times over. This is the hardest child and the number left.
        let open = || values().map(|value| value.for_side(attacks).1).filter(|&number| number > 0);
        let other = open().max().map_or(0, |most| (most + open().count() as u32 - 1).min(INFINITE - 1));
        let (proof, disproof) = if attacks { (own, other) } else { (other, own) };
        if proof == 0 {
            let mates = values().filter(|value| value.proof == 0).map(|value| value.plies);
            return Value::mate(if attacks { mates.min() } else { mates.max() }.unwrap_or(0) + 1);
        }
        if disproof != 0 {
            return Value { proof, disproof, plies: 0, repeats: NEVER };
        }
        let escapes = values().filter(|value| value.disproof == 0).map(|value| (value.repeats, value.plies));
        let all = |one: (u16, u16), other: (u16, u16)| (one.0.min(other.0), one.1.min(other.1));
        let (repeats, plies) =
            if attacks { escapes.reduce(all) } else { escapes.max() }.unwrap_or((NEVER, NEVER));
        // A return to this very position is a dead end on any path.
        let repeats = if usize::from(repeats) >= self.path.len() { NEVER } else { repeats };
        Value { repeats, ..Value::escape(plies.saturating_add(1)) }
    }

    fn mate_within(&self, key: u64) -> u16 {
        self.table.get(&key).map_or(NEVER, |entry| entry.mate_within)
    }

    /// Looks for ever shorter mates from here, for as long as the nodes last.
    fn shorten(&mut self) {
        let key = self.position.key();
        while let known @ 2..=LONGEST = self.mate_within(key) {
            let is_open = self.look_up(key, known - 2).disproof != 0;
            if !is_open || !self.search(known - 2, INFINITE, INFINITE).is_ok_and(|value| value.proof == 0) {
                return;
            }
        }
    }

    /// The shortest mate against the longest defence, as far as they are known. A mate must have been proved.
    fn main_line(&mut self) -> Vec<Move> {
        let mut line = Vec::new();
        loop {
            let moves = self.moves();
            let next = if self.attacks() {
                self.shorten();
                moves.iter().min_by_key(|&&(_, key)| self.mate_within(key))
            } else {
                for &(mv, _) in &moves {
                    self.enter(mv);
                    self.shorten();
                    self.leave();
                }
                moves.iter().max_by_key(|&&(_, key)| self.mate_within(key))
            };
            let Some(&(mv, _)) = next else { return line };
            line.push(mv);
            self.enter(mv);
        }
    }
}
