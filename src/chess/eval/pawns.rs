//! Pawns: their ways to promotion, and the structure that they form.

use anyboard_core::board::{Bitboard, Cell, Point};
use anyboard_core::game::Seat;
use anyboard_eval::tally::Tally;
use anyboard_eval::tapered::Tapered;
use anyboard_eval::terms::{Family, REMOTENESS, pawn, way};

use super::army::{Army, Cover, Field, when};
use crate::{Class, Piece, Rules, Ruleset};

/// A pawn on some cell.
#[derive(Clone, Copy, Default)]
pub struct PawnCell<const W: usize> {
    /// One shortest way to promotion by quiet moves. Empty if there is none.
    pub way: Bitboard<W>,
    /// The cells whose own way leads through this one.
    behind: Bitboard<W>,
    /// From where another seat's pawn blocks or attacks the way.
    stoppers: Bitboard<W>,
    /// From where an own pawn guards some cell ahead or behind.
    helpers: Bitboard<W>,
    /// The next cell of the way, or else its own.
    pub next: Cell,
    /// The index into the weights that go by moves to promotion.
    pub remoteness: u8,
}

pub fn derive<const W: usize>(rules: &Rules<W>) -> Vec<PawnCell<W>> {
    let pawns: Vec<_> = rules.pieces().filter(|piece| rules.class(piece.kind()) == Class::Pawn).collect();
    let mut all = vec![PawnCell::default(); rules.features()];
    for &own_pawn in &pawns {
        let cells = &mut all[rules.feature(own_pawn, Cell::new(0))..][..rules.board().size()];
        find_ways(rules, own_pawn, cells);
        let guards = |own: bool, targets: Bitboard<W>| {
            let guards = pawns.iter().filter(|other| (other.seat() == own_pawn.seat()) == own);
            let origins =
                guards.flat_map(|&guard| targets.into_iter().map(move |to| rules.attack_origins(guard, to)));
            origins.fold(Bitboard::EMPTY, |all, origins| all | origins)
        };
        for (cell, pawn) in rules.board().cells().zip(cells) {
            pawn.stoppers = pawn.way | guards(false, pawn.way);
            pawn.helpers = guards(true, (pawn.way | pawn.behind).with(cell));
            if pawn.way.is_empty() {
                (pawn.next, pawn.remoteness) = (cell, REMOTENESS as u8 - 1);
            }
        }
    }
    all
}

/// Works back from the cells of compulsory promotion, one move at a time.
fn find_ways<const W: usize>(rules: &Rules<W>, own_pawn: Piece, cells: &mut [PawnCell<W>]) {
    let (board, zones) = (rules.board(), rules.zones(own_pawn));
    let mut front = zones.compulsory | zones.promoting & zones.foreign;
    let mut done = front;
    for moves in 0.. {
        let targets = std::mem::take(&mut front);
        for from in board.cells().filter(|&from| !done.has(from)) {
            let Some(to) = straightest(rules, own_pawn, from, rules.quiet_span(own_pawn, from) & targets)
            else {
                continue;
            };
            let leg = rules.quiet_route(own_pawn, from, to).cells.with(to);
            let next = leg.into_iter().find(|&cell| rules.quiet_route(own_pawn, from, cell).cells.is_empty());
            let way = leg | cells[to.index()].way;
            let pawn = &mut cells[from.index()];
            (pawn.way, pawn.next, pawn.remoteness) =
                (way, next.unwrap_or(to), moves.min(REMOTENESS - 1) as u8);
            way.into_iter().for_each(|ahead| cells[ahead.index()].behind |= Bitboard::single(from));
            front |= Bitboard::single(from);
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
    pawn: Piece,
    from: Cell,
    targets: Bitboard<W>,
) -> Option<Cell> {
    let board = rules.board();
    let across = Point::polar(1024.0, rules.description.seat(pawn.seat()).facing - 90.0);
    let sideways = |cell| board.offset(cell).dot(across).round() as i64;
    let climb = |to| board.tile(to).level.abs_diff(board.tile(from).level);
    targets.into_iter().min_by_key(|&to| {
        ((sideways(to) - sideways(from)).abs(), sideways(to).abs(), sideways(to), climb(to))
    })
}

/// What one seat's pawns do, whatever the non-pawns do.
#[derive(Clone, Copy, Default)]
pub struct Structure<const W: usize> {
    pub value: Tapered,
    pub cover: Cover<W>,
    passed: Bitboard<W>,
    /// The cells behind the pawns, and those with the cells before them.
    pub shadow: Bitboard<W>,
    pub lanes: Bitboard<W>,
}

impl<const W: usize> Structure<W> {
    /// `own` are all of the seat's pieces.
    #[inline(always)]
    pub fn of(
        field: Field<W, impl Ruleset<W>>,
        seat: Seat,
        own: Bitboard<W>,
        tally: &mut impl Tally,
    ) -> Self {
        let Field { position, tables, isa } = field;
        let (rules, pieces) = (position.rules(), position.placement());
        let pawns = pieces.of_class(Class::Pawn);
        let (own, others, bearings) =
            (pawns & own, pawns & !own, field.king(seat).map(|king| tables.bearings.from::<W>(seat, king)));
        let mut structure = Self::default();
        for cell in own {
            structure.cover.add(rules.short_attacks(pieces.at(cell), cell, pawns, isa));
        }
        for cell in own {
            let piece = pieces.at(cell);
            let ahead = &tables.pawns[rules.feature(piece, cell)];
            let is_doubled = ahead.way.meets(own);
            let is_passed = !is_doubled & ahead.way.any() & !ahead.stoppers.meets(others);
            let facts = when(is_doubled, pawn::DOUBLED)
                | when(!ahead.helpers.meets(own), pawn::ISOLATED)
                | when(structure.cover.once.has(cell), pawn::SUPPORTED)
                | when(structure.cover.once.has(ahead.next), pawn::ABREAST)
                | when(ahead.way.meets(others), pawn::OPPOSED)
                | when(others.has(ahead.next), pawn::BLOCKED)
                | when(is_passed, pawn::PASSED);
            field.place(tally, piece, cell);
            if let Some(bearings) = bearings {
                field.note(tally, Family::Home, piece.kind().index(), bearings[cell.place::<W>()].into());
            }
            field.note(tally, Family::Foot, ahead.remoteness.into(), facts);
            structure.value += tables.kind(piece).value;
            structure.shadow |= ahead.behind;
            structure.lanes |= ahead.behind | ahead.way;
            if is_passed {
                structure.passed |= Bitboard::single(cell);
            }
        }
        structure
    }

    /// Adds what another army's pawns hinder.
    #[inline(always)]
    pub fn join(&mut self, other: &Self) {
        self.cover.once |= other.cover.once;
        self.lanes |= other.lanes;
    }
}

impl<const W: usize> Army<W> {
    /// Between two armies: how far its passed pawns may get.
    #[inline(always)]
    pub fn escort(&self, field: Field<W, impl Ruleset<W>>, foe: &Self, tally: &mut impl Tally) {
        let (rules, pieces, tables) = (field.position.rules(), field.position.placement(), field.tables);
        let attacked = foe.cover.once | foe.king_steps;
        let unsafe_cells = attacked & !(self.cover.once | self.king_steps);
        for cell in self.structure.passed {
            let ahead = &tables.pawns[rules.feature(pieces.at(cell), cell)];
            let (remoteness, steps) =
                (ahead.remoteness.into(), |king| tables.distance(king, ahead.next) as usize);
            field.note(tally, Family::Escort, remoteness, steps(self.king));
            field.note(tally, Family::Chase, remoteness, steps(foe.king));
            if foe.worth == 0 {
                field.note(tally, Family::Race, remoteness, steps(foe.king) + foe.wait);
            }
            let facts = when(pieces.occupied().has(ahead.next), way::OCCUPIED)
                | when(unsafe_cells.has(ahead.next), way::UNSAFE)
                | when(!ahead.way.meets(attacked | foe.pieces), way::CLEAR)
                | when(self.wait == 0, way::HAS_THE_MOVE);
            field.note(tally, Family::Way, remoteness, facts);
        }
    }
}
