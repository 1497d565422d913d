//! Turns of several moves. A check ends its turn, and pawns that ran in one may be taken en passant as the next begins.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Seat, Stage};
use anyboard_definition::Check;

use super::after::After;
use super::{Game, Variant};
use crate::fen::read_counter;
use crate::generate::{Counter, Sink};
use crate::make::MID_TURN_KEYS;
use crate::position::MoveInfo;
use crate::rules::scramble;
use crate::{ChessMove, Class, Piece, Ruleset};

/// The ends of a pawn's move of more than one step.
type Run = (Cell, Cell);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    /// The moves that the seat has made of it.
    pub made: u8,
    /// Of either side, the greater first. An empty place has one cell twice.
    runs: [Run; 2],
}

impl Turn {
    #[inline(always)]
    fn runs(self) -> impl Iterator<Item = Run> {
        self.runs.into_iter().filter(|(from, to)| from != to)
    }

    #[inline(always)]
    fn key(self) -> u64 {
        let cells = self.runs.iter().fold(0, |all, (from, to)| all << 20 | from.index() << 10 | to.index());
        (cells as u64 | u64::from(self.made) << 40).wrapping_mul(scramble(MID_TURN_KEYS))
    }

    fn retain(&mut self, keeps: impl Fn(Run) -> bool) {
        let [a, b] = self.runs.map(|run| if run.0 != run.1 && keeps(run) { run } else { Run::default() });
        self.runs = [a.max(b), a.min(b)];
    }

    fn add(&mut self, run: Run) {
        self.runs = [self.runs[0].max(run), self.runs[0].min(run)];
    }
}

impl<const W: usize> Game<W> {
    /// In place of [`Self::alternate`]. A null move leaves out one move, and not the rest of the turn.
    #[inline(always)]
    pub(super) fn go_on(&mut self, moves: [u8; 2], info: Option<&MoveInfo>, isa: Isa) {
        let (us, mut turn) = (self.state.turn, self.state.ruleset.turn);
        let is_over = turn.made + 1 >= moves[us.index() % 2] || self.gives_check();
        if turn.runs().next().is_some() {
            let (mv, pieces) = (info.map_or(ChessMove::NONE, |info| info.mv), &self.pieces);
            // The other side's last only while each move takes one.
            let lasts = |to| pieces.of_seat(us).has(to) || mv.is_en_passant() && !is_over;
            turn.retain(|(_, to)| {
                pieces.occupied().has(to) && (info.is_none() || to != mv.target()) && lasts(to)
            });
        }
        if let Some(run) = self.pawn_push(info).filter(|&run| self.takers(run).any()) {
            turn.add(run);
        }
        turn.made = if is_over { 0 } else { turn.made + 1 };
        self.find_aimers(isa);
        if is_over {
            self.alternate(None, isa);
        } else {
            self.update_threats();
        }
        self.set_turn(turn);
    }

    #[inline(always)]
    fn gives_check(&self) -> bool {
        let king = Variant::hunted_kings(self).first().filter(|_| self.rules.variant.check != Check::None);
        king.is_some_and(|king| After::no_move(self).attacks(self.state.turn, king))
    }

    /// Without the other side's runs that cannot be taken, so that the position can count as repeated.
    #[inline(always)]
    fn set_turn(&mut self, mut turn: Turn) {
        if turn.runs().next().is_some() {
            turn.retain(|run| Variant::own(self).has(run.1) || self.can_take(run));
        }
        self.state.key ^= self.state.ruleset.turn.key() ^ turn.key();
        self.state.ruleset.turn = turn;
    }

    #[inline(always)]
    fn passed_by(&self, (from, to): Run) -> Bitboard<W> {
        self.rules.quiet_route(self.pieces.at(to), from, to).cells
    }

    /// The pieces that aim at a cell which it passed, and are of a kind that takes en passant.
    #[inline(always)]
    fn takers(&self, run: Run) -> Bitboard<W> {
        let (pawn, rule, mut takers) = (self.pieces.at(run.1), &self.rules.en_passant, Bitboard::EMPTY);
        for cell in self.passed_by(run) {
            for &kind in rule.takers.iter().filter(|_| rule.may_take(pawn.kind())) {
                let taker = Piece::new(pawn.seat().opponent(), kind);
                takers |= self.rules.attack_origins(taker, cell) & self.pieces.of_kind(kind);
            }
        }
        takers & !self.pieces.of_seat(pawn.seat())
    }

    #[inline(never)]
    fn can_take(&self, run: Run) -> bool {
        let mut counter = Counter(0);
        self.send_captures_of(run, Stage::All, [Bitboard::ALL; 2], &mut counter);
        counter.0 > 0
    }

    #[inline(always)]
    pub(super) fn send_run_captures(&self, stage: Stage, movers: Bitboard<W>, sink: &mut dyn Sink<W>) {
        let mut free = Bitboard::ALL;
        for run in self.runs_of(self.state.turn.opponent()) {
            self.send_captures_of(run, stage, [movers, free], sink);
            free &= !self.passed_by(run);
        }
    }

    #[inline(never)]
    fn send_captures_of(
        &self,
        run: Run,
        stage: Stage,
        [movers, free]: [Bitboard<W>; 2],
        sink: &mut dyn Sink<W>,
    ) {
        let occupied = self.pieces.occupied();
        for from in self.takers(run) & movers {
            let (piece, isa) = (self.pieces.at(from), Isa::BASELINE);
            let targets = self.rules.attacks(piece, from, occupied, isa)
                & !self.rules.quiet_moves(piece, from, occupied, isa);
            for to in targets & self.passed_by(run) & free & !occupied {
                if self.is_en_passant_safe(from, to, run.1) {
                    self.send_choices(stage, piece, ChessMove::new(from, to).en_passant(), true, sink);
                }
            }
        }
    }

    #[inline(always)]
    fn runs_of(&self, seat: Seat) -> impl Iterator<Item = Run> {
        self.state.ruleset.turn.runs().filter(move |run| self.pieces.of_seat(seat).has(run.1))
    }

    /// The pawn that a capture en passant on a cell takes, if turns have several moves.
    #[inline(never)]
    pub(super) fn runner_past(&self, cell: Cell) -> Option<Cell> {
        self.runs_of(self.state.turn.opponent()).find(|&run| self.passed_by(run).has(cell)).map(|run| run.1)
    }

    /// Whether the seat has another move after this one, unless it checks.
    #[inline(always)]
    pub(super) fn moves_again(&self) -> bool {
        self.moves_left().is_some_and(|left| left > 1)
    }

    #[inline(always)]
    pub(super) fn moves_left(&self) -> Option<u8> {
        Some(self.rules.variant.turns?[self.state.turn.index() % 2] - self.state.ruleset.turn.made)
    }

    /// The en passant field: each run as a move.
    pub(super) fn write_runs(&self) -> String {
        let names = self
            .state
            .ruleset
            .turn
            .runs()
            .flat_map(<[Cell; 2]>::from)
            .map(|cell| self.rules.board().name(cell));
        Some(names.collect::<String>()).filter(|text| !text.is_empty()).unwrap_or_else(|| "-".into())
    }

    /// Takes the en passant field, which may also be that of a game of single moves, and the moves that are left.
    pub(super) fn read_turn(&mut self, moves: [u8; 2], field: &str, left: Option<&str>) -> Result<(), Error> {
        let whole = moves[self.state.turn.index() % 2];
        let left = left.map_or(Ok(whole.into()), |text| read_counter("count of moves left", text))?;
        if !(1..=whole.into()).contains(&left) {
            return Err(Error::Fen(format!("it has {left} moves left, but this turn has 1 to {whole}")));
        }
        let (board, mut turn) = (self.rules.board(), Turn { made: whole - left as u8, ..Turn::default() });
        let cells: Vec<_> =
            std::iter::successors(board.read_cell(field), |&(_, rest)| board.read_cell(rest)).collect();
        let is_run = |&(from, to): &Run| {
            let is_pawn = self.pieces.of_class(Class::Pawn).has(to);
            is_pawn
                && self.rules.quiet_span(self.pieces.at(to), from).has(to)
                && self.takers((from, to)).any()
        };
        let runs = match cells[..] {
            [(a, _), (b, "")] => vec![(a, b)],
            [(a, _), (b, _), (c, _), (d, "")] if b != d => vec![(a, b), (c, d)],
            [] | [_] => self.read_double_step(field)?.into_iter().collect(),
            _ => {
                return Err(Error::Fen(format!(
                    "the en passant field {} is not one or two moves of pawns",
                    quoted(field)
                )));
            }
        };
        let is_due = |run: &Run| turn.made > 0 || !Variant::own(self).has(run.1);
        // The next move may add one.
        let room = if turn.made > 0 { 1 } else { 2 };
        let runs: Vec<_> = runs.into_iter().filter(is_run).filter(is_due).take(room).collect();
        for run in runs {
            turn.add(run);
        }
        self.set_turn(turn);
        Ok(())
    }
}
