//! En passant: a pawn that ran past cells may be taken on any of them, by the next move alone.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::Description;
use anyboard_definition::{Definition, Dialect, EnPassantText};

use super::make::DOUBLE_STEP_KEYS;
use super::piece::{Class, Kind, Piece};
use super::position::Position;
use super::routes::Route;
use super::rules::{Rules, kinds_named, scramble};
use super::ruleset::Ruleset;

#[derive(Debug)]
pub struct EnPassantRule {
    pub takers: Vec<Kind>,
    /// The pawns that may be taken, if not all.
    victims: Option<Vec<Kind>>,
    /// Whether it never promotes, and never takes the place of a quiet move.
    pub is_plain_capture: bool,
    written: EnPassantText,
}

impl EnPassantRule {
    pub fn new(definition: &Definition, description: &Description) -> Result<Self, String> {
        let (rule, kinds) = (definition.en_passant.as_ref(), |list| kinds_named(description, list));
        Ok(Self {
            takers: kinds(rule.map_or("", |rule| &rule.takers))?,
            victims: rule.and_then(|rule| rule.victims.as_deref()).map(kinds).transpose()?,
            is_plain_capture: definition.dialect == Dialect::FairyStockfish,
            written: rule.map_or(EnPassantText::PassedCell, |rule| rule.written),
        })
    }

    #[inline(always)]
    pub fn may_take(&self, pawn: Kind) -> bool {
        self.victims.as_ref().is_none_or(|victims| victims.contains(&pawn))
    }
}

impl<const W: usize> Rules<W> {
    /// The origin, the target and the cells passed, of each quiet move that a pawn could make.
    fn double_steps(&self, pawn: Piece) -> impl Iterator<Item = (Cell, Cell, &Route<W>)> {
        let origins = self.board().cells().filter(move |_| self.class(pawn.kind()) == Class::Pawn);
        origins.flat_map(move |from| {
            self.quiet_span(pawn, from)
                .into_iter()
                .map(move |to| (from, to, self.quiet_route(pawn, from, to)))
        })
    }

    /// The cells on which a piece might take en passant and stay as it is, whatever its zones.
    pub(super) fn unpromoting_crossings(&self, taker: Piece) -> Bitboard<W> {
        let takes = self.en_passant.is_plain_capture && self.en_passant.takers.contains(&taker.kind());
        let foes = self.pieces().filter(|foe| takes && foe.seat() != taker.seat());
        foes.flat_map(|foe| self.double_steps(foe))
            .fold(Bitboard::EMPTY, |cells, (_, _, route)| cells | route.cells)
    }
}

/// The last move, if it was a pawn's of more than one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoubleStep<const W: usize> {
    /// The pieces that attack a passed cell. Empty if the double step changes nobody's moves.
    pub takers: Bitboard<W>,
    pub from: Cell,
    pub to: Cell,
}

impl<const W: usize> DoubleStep<W> {
    pub const NONE: Self = Self { takers: Bitboard::EMPTY, from: Cell::new(0), to: Cell::new(0) };

    /// A double step that changes no move leaves the key alone, so that the position can count as repeated.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        if self.takers.any() {
            scramble(DOUBLE_STEP_KEYS + (self.from.index() << 16 | self.to.index()) as u64)
        } else {
            0
        }
    }
}

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    /// Records the quiet move that a pawn has just made, if it passed any cell.
    #[inline(always)]
    pub(super) fn note_double_step(&mut self, from: Cell, to: Cell) {
        let passed = self.rules.quiet_route(self.pieces.at(to), from, to).cells;
        let zones = self.rules.variant.en_passant_cells.as_ref().filter(|_| S::VARIANT);
        let is_outside = zones.is_some_and(|zones| !passed.meets(zones[self.state.turn.index() % 2]));
        if passed.is_empty() || is_outside || !self.rules.en_passant.may_take(self.pieces.at(to).kind()) {
            return;
        }
        self.state.double_step = DoubleStep { takers: Bitboard::EMPTY, from, to };
        let us = self.state.turn;
        let mut takers = Bitboard::EMPTY;
        for &kind in &self.rules.en_passant.takers {
            for cell in passed {
                takers |= self.rules.attack_origins(Piece::new(us, kind), cell) & self.pieces.of_kind(kind);
            }
        }
        takers &= self.pieces.of_seat(us);
        if takers.any() && self.changes_moves_of(takers) {
            self.state.double_step.takers = takers;
            self.state.key ^= self.state.double_step.key();
        }
    }

    /// Whether the double step gives one of these pieces a move, or takes one from it.
    #[inline(never)]
    fn changes_moves_of(&self, takers: Bitboard<W>) -> bool {
        takers.into_iter().any(|taker| {
            let [crossings, legal] = self.crossings(taker);
            // Even a capture that isn't legal takes the place of a quiet move to its cell.
            legal.any() || crossings.meets(self.quiet_moves_of(taker))
        })
    }

    fn quiet_moves_of(&self, cell: Cell) -> Bitboard<W> {
        self.rules.quiet_moves(self.pieces.at(cell), cell, self.pieces.occupied(), Isa::BASELINE)
    }

    #[inline(always)]
    pub(super) fn passed_cells(&self) -> Bitboard<W> {
        let DoubleStep { from, to, .. } = self.state.double_step;
        self.rules.quiet_route(self.pieces.at(to), from, to).cells
    }

    /// Where a piece could take en passant if checks are ignored, and where it may.
    #[inline(never)]
    pub(super) fn crossings(&self, taker: Cell) -> [Bitboard<W>; 2] {
        let (piece, occupied) = (self.pieces.at(taker), self.pieces.occupied());
        let mut all =
            self.rules.attacks(piece, taker, occupied, Isa::BASELINE) & self.passed_cells() & !occupied;
        if self.rules.en_passant.is_plain_capture {
            all &= !self.quiet_moves_of(taker);
        }
        let is_safe = |&to: &Cell| self.is_en_passant_safe(taker, to, self.state.double_step.to);
        [all, all.into_iter().filter(is_safe).collect()]
    }

    /// Two pieces leave their cells, which pins don't foresee.
    #[inline(always)]
    pub(super) fn is_en_passant_safe(&self, from: Cell, to: Cell, victim: Cell) -> bool {
        let occupied = self.pieces.occupied().without(from).without(victim).with(to);
        let is_kingless = S::VARIANT && !S::own(self).meets(self.pieces.of_class(crate::Class::Royal));
        is_kingless
            || !self.is_attacked(self.pieces.king(self.state.turn), occupied, Bitboard::single(victim))
    }

    pub(super) fn write_double_step(&self) -> String {
        let (board, step) = (self.rules.board(), self.state.double_step);
        match self.rules.en_passant.written {
            EnPassantText::Move if step != DoubleStep::NONE => {
                format!("{}{}", board.name(step.from), board.name(step.to))
            }
            EnPassantText::PassedCell if step.takers.any() => {
                // The double step's ends are added where the passed cells would stand for another.
                let passed: String = self.passed_cells().into_iter().map(|cell| board.name(cell)).collect();
                let with_end = passed.clone() + board.name(step.to);
                let whole = board.name(step.from).to_owned() + &with_end;
                let reads_back =
                    |text: &String| self.read_double_step(text) == Ok(Some((step.from, step.to)));
                [passed, with_end].into_iter().find(reads_back).unwrap_or(whole)
            }
            _ => "-".into(),
        }
    }

    /// Text that no double step could give is an error. A double step that the pieces belie is dropped, as GUIs leave such.
    pub(super) fn read_double_step(&self, text: &str) -> Result<Option<(Cell, Cell)>, Error> {
        if text == "-" {
            return Ok(None);
        }
        let (rules, mut rest, mut named) = (&self.rules, text, Bitboard::EMPTY);
        while let Some((cell, after)) = rules.board().read_cell(rest) {
            (named, rest) = (named.with(cell), after);
        }
        let leg = rules.board().read_leg(text);
        // How many of the double step's cells the text leaves out, if it can mean the double step.
        let misfit = |from: Cell, to: Cell, passed: Bitboard<W>| {
            let is_meant = match rules.en_passant.written {
                EnPassantText::Move => passed.any() && leg == Some((from, to)),
                EnPassantText::PassedCell => named.meets(passed) && !named.meets(!passed.with(from).with(to)),
            };
            (is_meant && rest.is_empty()).then(|| (passed & !named).count())
        };
        let (occupied, mut best, mut is_possible) = (self.pieces.occupied(), None, false);
        for victim in rules.pieces() {
            for (from, to, route) in rules.double_steps(victim) {
                // Fairy-Stockfish names the target alone after a first move that passes no cell.
                is_possible |= rules.en_passant.is_plain_capture && rest.is_empty() && named.has(to);
                let Some(misfit) = misfit(from, to, route.cells) else { continue };
                is_possible = true;
                let is_there = victim.seat() != self.state.turn && self.pieces.at(to) == victim;
                // A wall may have been put behind it.
                let is_left = !occupied.has(from) || S::VARIANT && self.pieces.walls().has(from);
                if is_there
                    && is_left
                    && route.is_open(if S::VARIANT { self.pieces.armies() } else { occupied })
                {
                    // A text with the ends in it has them first and last.
                    // Fairy-Stockfish's has neither.
                    let has_origin = text.starts_with(rules.board().name(from));
                    let fit = (misfit, has_origin == rules.en_passant.is_plain_capture);
                    best = best.filter(|&(other, _)| other <= fit).or(Some((fit, (from, to))));
                }
            }
        }
        let expected = match rules.en_passant.written {
            EnPassantText::Move => "a pawn's move of more than one step",
            EnPassantText::PassedCell => "a cell that a pawn can pass",
        };
        let cause = format!("the en passant field {} is neither '-' nor {expected}", quoted(text));
        if is_possible { Ok(best.map(|(_, step)| step)) } else { Err(Error::Fen(cause)) }
    }
}
