//! Where a piece may go from each cell, in one form for every move pattern and board.

use anyboard_core::board::{Bitboard, Cell, Line, Offset};
use anyboard_definition::{Atom, Hop, MovePattern};

use super::zones::SeatView;

pub const MAX_TABLE_BYTES: usize = 192 << 20;

pub fn too_large() -> String {
    let megabytes = MAX_TABLE_BYTES >> 20;
    format!(
        "the game's move tables pass {megabytes} MB here: use fewer far-ranging pieces, or a smaller board"
    )
}

/// A row of gates. A piece reaches every cell of a gate, and goes on if any of them is empty.
/// A slider's gates are single cells; a snake's side cells make a gate of two.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Track<const W: usize> {
    pub gates: Vec<Bitboard<W>>,
    /// The cells on which a move may end. The last gate has one.
    pub stops: Bitboard<W>,
    /// If set, the piece only reaches cells beyond the first shut gate.
    pub hop: Option<Hop>,
}

/// The moves from one cell.
#[derive(Clone, Debug, Default)]
pub struct Paths<const W: usize> {
    /// The cells that nothing can block.
    pub leaps: Bitboard<W>,
    /// The tracks of each atom, kept apart so that pieces with an atom in common can share its tables.
    pub bundles: Vec<Vec<Track<W>>>,
}

impl<const W: usize> Track<W> {
    #[inline(always)]
    pub fn walk(&self, occupied: Bitboard<W>) -> Bitboard<W> {
        let (mut reached, mut must_hop) = (Bitboard::EMPTY, self.hop.is_some());
        for &gate in &self.gates {
            let is_shut = !gate.meets(!occupied);
            if must_hop {
                must_hop = !is_shut;
                continue;
            }
            reached |= gate;
            if is_shut || self.hop == Some(Hop::Grasshopper) {
                break;
            }
        }
        reached & self.stops
    }

    pub fn cells(&self) -> Bitboard<W> {
        self.gates.iter().fold(Bitboard::EMPTY, |cells, &gate| cells | gate)
    }

    /// The cells on which a piece makes a difference.
    pub fn blockers(&self) -> Bitboard<W> {
        self.cells() & !self.gates.last().copied().unwrap_or_default()
    }
}

impl<const W: usize> Paths<W> {
    /// The paths of a piece that moves by `atoms`, from each cell in turn.
    pub fn from_each_cell(atoms: &[Atom], view: &SeatView<W>) -> Result<Vec<Self>, String> {
        let mut all = vec![Self::default(); view.board.size()];
        for atom in atoms {
            let (starts, within) =
                (view.zone_or_all(atom.from.as_ref())?, view.zone_or_all(atom.within.as_ref())?);
            let ends = view.zone_or_all(atom.ends_in.as_ref())?;
            let penned = atom.not_outward_from.as_ref().filter(|name| view.has_zone(name));
            let penned = penned.map_or(Ok(Bitboard::EMPTY), |name| view.zone(name))?;
            let lines: Vec<_> =
                view.board.cells().map(|from| rows_of_gates(atom, view, from)).collect::<Result<_, _>>()?;
            let sectors = sectors(atom, view, &lines);
            for (from, mut rows) in view.board.cells().zip(lines).filter(|&(from, _)| starts.has(from)) {
                let inward =
                    || view.board.cells().filter(|&to| !view.is_outward(from, to)).collect::<Bitboard<W>>();
                let within = if penned.has(from) { within & inward() } else { within };
                rows.retain(|gates| sectors == u16::MAX || sector(atom, view, from, gates) & sectors != 0);
                if atom.climbs.contains(&true) {
                    rows.retain(|gates| {
                        bearer(atom, gates).is_some_and(|to| atom.climbs[view.climb(from, to)])
                    });
                }
                let tracks = rows.iter().filter_map(|gates| track(atom, view, from, gates, within, ends));
                all[from.index()].add(atom, tracks);
            }
            if all.iter().flat_map(Self::tracks).map(|track| size_of_val(&*track.gates)).sum::<usize>()
                > MAX_TABLE_BYTES
            {
                return Err(too_large());
            }
        }
        Ok(all)
    }

    fn add(&mut self, atom: &Atom, tracks: impl Iterator<Item = Track<W>>) {
        let mut bundle = Vec::new();
        for track in tracks {
            if matches!(atom.pattern, MovePattern::Leap(_)) || track.gates.len() < 2 {
                self.leaps |= track.stops;
            } else {
                bundle.push(track);
            }
        }
        if !bundle.is_empty() {
            self.bundles.push(bundle);
        }
    }

    pub fn tracks(&self) -> impl Iterator<Item = &Track<W>> {
        self.bundles.iter().flatten()
    }

    /// Every cell that it can reach on some board.
    pub fn span(&self) -> Bitboard<W> {
        self.tracks().fold(self.leaps, |span, track| span | track.stops)
    }
}

/// The atom's lines from a cell, before any of its conditions.
fn rows_of_gates<const W: usize>(
    atom: &Atom,
    view: &SeatView<W>,
    from: Cell,
) -> Result<Vec<Vec<Bitboard<W>>>, String> {
    let (board, most) = (view.board, atom.up_to.unwrap_or(usize::MAX));
    let gates = |lines: &[Line]| -> Vec<Vec<_>> {
        let lines = lines.iter().filter(|line| !line.is_empty());
        lines.map(|line| line.iter().take(most).map(|&cell| Bitboard::single(cell)).collect()).collect()
    };
    let missing = |Offset(long, short, third), how| match third {
        0 => format!("a ({long}, {short}) leap{how} needs a board of squares or hexagons"),
        _ => "`U` goes through the corners of cubes, so it needs `levels`".into(),
    };
    if let Some(family) = &atom.family {
        return Ok(gates(board.lines_named(from, family)));
    }
    Ok(match atom.pattern {
        MovePattern::Slide(along) | MovePattern::Leap(along) => gates(board.lines(from, along)),
        MovePattern::Ride(leap) => {
            let how = if most > 1 { " that repeats" } else { "" };
            gates(&board.rays(from, leap, most).ok_or_else(|| missing(leap, how))?)
        }
        MovePattern::Limp(leap) => {
            gates(&board.footpaths(from, leap).ok_or_else(|| missing(leap, " that can be blocked"))?)
        }
        MovePattern::Wind => {
            let gate = |cells: &Vec<Cell>| cells.iter().copied().collect();
            board.windings(from).iter().map(|gates| gates.iter().take(most).map(gate).collect()).collect()
        }
    })
}

/// The cell that tells a line's direction.
fn bearer<const W: usize>(atom: &Atom, gates: &[Bitboard<W>]) -> Option<Cell> {
    if matches!(atom.pattern, MovePattern::Limp(_)) { gates.last() } else { gates.first() }?.first()
}

fn sector<const W: usize>(atom: &Atom, view: &SeatView<W>, from: Cell, gates: &[Bitboard<W>]) -> u16 {
    bearer(atom, gates).map_or(0, |to| view.sector(from, to))
}

/// The sectors that the atom's directions select on this board, given its lines from each cell.
fn sectors<const W: usize>(atom: &Atom, view: &SeatView<W>, lines: &[Vec<Vec<Bitboard<W>>>]) -> u16 {
    if atom.directions.is_empty() {
        return u16::MAX;
    }
    let mut all = 0;
    for (from, rows) in view.board.cells().zip(lines) {
        all = rows.iter().fold(all, |all, gates| all | sector(atom, view, from, gates));
    }
    atom.directions.iter().fold(0, |sectors, direction| sectors | direction.select(all))
}

/// A line cut where it breaks one of the atom's conditions, if any move is left.
fn track<const W: usize>(
    atom: &Atom,
    view: &SeatView<W>,
    from: Cell,
    line: &[Bitboard<W>],
    within: Bitboard<W>,
    ends: Bitboard<W>,
) -> Option<Track<W>> {
    let mut last = from;
    let allowed = line.iter().map_while(|&gate| {
        let is_allowed = |&to: &Cell| atom.heading.is_none_or(|way| view.allows(way, last, to));
        let gate: Bitboard<W> = (gate & within).into_iter().filter(is_allowed).collect();
        last = gate.first()?;
        Some(gate)
    });
    let mut gates: Vec<_> = allowed.collect();
    let stopping = match (atom.pattern, atom.to) {
        (MovePattern::Limp(_), _) => gates.get(line.len() - 1..)?,
        (_, Some(nth)) => gates.get(nth - 1..nth)?,
        _ => gates.get(usize::from(atom.hop.is_some())..)?,
    };
    let stops = stopping.iter().fold(Bitboard::EMPTY, |stops, &gate| stops | gate) & ends;
    gates.truncate(gates.iter().rposition(|gate| gate.meets(stops))? + 1);
    Some(Track { gates, stops, hop: atom.hop })
}
