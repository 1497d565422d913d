//! Foot soldiers: their ways to promotion, and the structure that they form.

use anyboard_core::board::{Bits, Cell, Point};
use anyboard_core::game::Seat;
use anyboard_eval::tally::Tally;
use anyboard_eval::tapered::Tapered;
use anyboard_eval::terms::{Family, REMOTENESS, foot, way};

use super::army::{Army, Cover, Field, when};
use crate::{Class, Piece, Rules, Seating};

/// A foot soldier on some cell.
#[derive(Clone, Copy, Default)]
pub struct FootCell<const W: usize> {
    /// One shortest way to promotion by quiet moves. Empty if there is none.
    pub way: Bits<W>,
    /// The cells whose own way leads through this one.
    behind: Bits<W>,
    /// From where another seat's foot soldier blocks or attacks the way.
    stoppers: Bits<W>,
    /// From where an own foot soldier guards some cell ahead or behind.
    helpers: Bits<W>,
    /// The next cell of the way, or else its own.
    pub next: Cell,
    /// The index into the weights that go by moves to promotion.
    pub remoteness: u8,
}

pub fn derive<const W: usize>(rules: &Rules<W>) -> Vec<FootCell<W>> {
    let soldiers: Vec<_> = rules.pieces().filter(|piece| rules.class(piece.kind()) == Class::Foot).collect();
    let mut all = vec![FootCell::default(); rules.features()];
    for &soldier in &soldiers {
        let cells = &mut all[rules.feature(soldier, Cell::new(0))..][..rules.board().size()];
        find_ways(rules, soldier, cells);
        let guards = |own: bool, targets: Bits<W>| {
            let guards = soldiers.iter().filter(|other| (other.seat() == soldier.seat()) == own);
            let origins =
                guards.flat_map(|&guard| targets.into_iter().map(move |to| rules.attack_origins(guard, to)));
            origins.fold(Bits::EMPTY, |all, origins| all | origins)
        };
        for (cell, foot) in rules.board().cells().zip(cells) {
            foot.stoppers = foot.way | guards(false, foot.way);
            foot.helpers = guards(true, (foot.way | foot.behind).with(cell));
            if foot.way.is_empty() {
                (foot.next, foot.remoteness) = (cell, REMOTENESS as u8 - 1);
            }
        }
    }
    all
}

/// Works back from the cells of compulsory promotion, one move at a time.
fn find_ways<const W: usize>(rules: &Rules<W>, soldier: Piece, cells: &mut [FootCell<W>]) {
    let (board, zones) = (rules.board(), rules.zones(soldier));
    let mut front = zones.compulsory | zones.promoting & zones.foreign;
    let mut done = front;
    for moves in 0.. {
        let targets = std::mem::take(&mut front);
        for from in board.cells().filter(|&from| !done.has(from)) {
            let Some(to) = straightest(rules, soldier, from, rules.quiet_span(soldier, from) & targets)
            else {
                continue;
            };
            let leg = rules.quiet_route(soldier, from, to).cells.with(to);
            let next = leg.into_iter().find(|&cell| rules.quiet_route(soldier, from, cell).cells.is_empty());
            let way = leg | cells[to.index()].way;
            let foot = &mut cells[from.index()];
            (foot.way, foot.next, foot.remoteness) =
                (way, next.unwrap_or(to), moves.min(REMOTENESS - 1) as u8);
            way.into_iter().for_each(|ahead| cells[ahead.index()].behind |= Bits::single(from));
            front |= Bits::single(from);
        }
        if front.is_empty() {
            return;
        }
        done |= front;
    }
}

/// The target most nearly straight ahead. Ties go by the seat's own view, so that seats are treated alike.
fn straightest<const W: usize>(
    rules: &Rules<W>,
    soldier: Piece,
    from: Cell,
    targets: Bits<W>,
) -> Option<Cell> {
    let board = rules.board();
    let across = Point::polar(1024.0, rules.description.seat(soldier.seat()).facing - 90.0);
    let sideways = |cell| board.offset(cell).dot(across).round() as i64;
    targets
        .into_iter()
        .min_by_key(|&to| ((sideways(to) - sideways(from)).abs(), sideways(to).abs(), sideways(to)))
}

/// What one seat's foot soldiers do, whatever the officers do.
#[derive(Clone, Copy, Default)]
pub struct Structure<const W: usize> {
    pub value: Tapered,
    pub cover: Cover<W>,
    passed: Bits<W>,
    /// The cells behind the soldiers, and those with the cells before them.
    pub shadow: Bits<W>,
    pub lanes: Bits<W>,
}

impl<const W: usize> Structure<W> {
    /// `own` are all of the seat's men.
    #[inline(always)]
    pub fn of(field: Field<W, impl Seating<W>>, seat: Seat, own: Bits<W>, tally: &mut impl Tally) -> Self {
        let Field { position, tables, isa } = field;
        let (rules, men) = (position.rules(), position.placement());
        let soldiers = men.of_class(Class::Foot);
        let (own, others, bearings) =
            (soldiers & own, soldiers & !own, tables.bearings.from(seat, men.king(seat)));
        let mut structure = Self::default();
        for cell in own {
            structure.cover.add(rules.short_attacks(men.at(cell), cell, soldiers, isa));
        }
        for cell in own {
            let piece = men.at(cell);
            let ahead = &tables.feet[rules.feature(piece, cell)];
            let is_doubled = ahead.way.meets(own);
            let is_passed = !is_doubled & ahead.way.any() & !ahead.stoppers.meets(others);
            let facts = when(is_doubled, foot::DOUBLED)
                | when(!ahead.helpers.meets(own), foot::ISOLATED)
                | when(structure.cover.once.has(cell), foot::SUPPORTED)
                | when(structure.cover.once.has(ahead.next), foot::ABREAST)
                | when(ahead.way.meets(others), foot::OPPOSED)
                | when(others.has(ahead.next), foot::BLOCKED)
                | when(is_passed, foot::PASSED);
            field.place(tally, piece, cell);
            field.note(tally, Family::Home, piece.kind().index(), bearings[cell.index()].into());
            field.note(tally, Family::Foot, ahead.remoteness.into(), facts);
            structure.value += tables.kind(piece).value;
            structure.shadow |= ahead.behind;
            structure.lanes |= ahead.behind | ahead.way;
            if is_passed {
                structure.passed |= Bits::single(cell);
            }
        }
        structure
    }

    /// Adds what another army's soldiers hinder.
    #[inline(always)]
    pub fn join(&mut self, other: &Self) {
        self.cover.once |= other.cover.once;
        self.lanes |= other.lanes;
    }
}

impl<const W: usize> Army<W> {
    /// Between two armies: how far its passed soldiers may get.
    #[inline(always)]
    pub fn escort(&self, field: Field<W, impl Seating<W>>, foe: &Self, tally: &mut impl Tally) {
        let (rules, men, tables) = (field.position.rules(), field.position.placement(), field.tables);
        let attacked = foe.cover.once | foe.king_steps;
        let unsafe_cells = attacked & !(self.cover.once | self.king_steps);
        for cell in self.structure.passed {
            let ahead = &tables.feet[rules.feature(men.at(cell), cell)];
            let (remoteness, steps) =
                (ahead.remoteness.into(), |king| tables.distance(king, ahead.next) as usize);
            field.note(tally, Family::Escort, remoteness, steps(self.king));
            field.note(tally, Family::Chase, remoteness, steps(foe.king));
            if foe.worth == 0 {
                field.note(tally, Family::Race, remoteness, steps(foe.king) + foe.wait);
            }
            let facts = when(men.occupied().has(ahead.next), way::OCCUPIED)
                | when(unsafe_cells.has(ahead.next), way::UNSAFE)
                | when(!ahead.way.meets(attacked | foe.men), way::CLEAR)
                | when(self.wait == 0, way::HAS_THE_MOVE);
            field.note(tally, Family::Way, remoteness, facts);
        }
    }
}
