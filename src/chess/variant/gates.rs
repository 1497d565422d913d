//! Gates: cells whose pieces have not moved yet. A piece in hand may enter behind such a one, as in Seirawan chess,
//! or it may have a leap, as in Cambodian chess.

use anyboard_core::board::{Along, Bitboard, Cell};
use anyboard_core::error::Error;
use anyboard_core::game::{Seat, Stage};
use anyboard_definition::{Entry, Gates};

use super::rules::Context;
use super::{Game, Variant};
use crate::castling::file_letter;
use crate::generate::Sink;
use crate::moves::FollowUp;
use crate::paths::Paths;
use crate::position::MoveInfo;
use crate::rules::kind_named;
use crate::{ChessMove, Class, Kind, Piece, Ruleset};

/// A bit for each of a seat's [`GateRule::cells`].
pub type OpenGates = u16;

#[derive(Debug)]
pub struct GateRule<const W: usize> {
    pub entry: Option<Entry>,
    /// By seat.
    cells: [Vec<Cell>; 2],
    /// A piece, the gate that it stands on, and where it may leap.
    leaps: Vec<(Piece, Cell, Bitboard<W>)>,
    watchers: Vec<Kind>,
}

impl<const W: usize> GateRule<W> {
    pub(super) fn new(gates: &Gates, context: &Context<W>) -> Result<Self, String> {
        if gates.entry.is_some() {
            context.has_room_for_follow_ups()?;
        }
        let cells = context.zones(Some(&gates.zone))?.map(|zone| zone.into_iter().collect::<Vec<_>>());
        let mut leaps = Vec::new();
        for (seat, cells) in (0..).map(Seat::new).zip(&cells) {
            let letters: Vec<_> =
                cells.iter().map(|&cell| file_letter(context.rules.board(), seat, cell)).collect();
            if cells.len() > OpenGates::BITS as usize
                || (1..cells.len()).any(|i| letters[..i].contains(&letters[i]))
            {
                return Err(format!("a side has at most {} gates, each on another file", OpenGates::BITS));
            }
            for (symbol, moves) in &gates.leaps {
                let piece = Piece::new(seat, kind_named(context.description, symbol)?);
                let paths = Paths::from_each_cell(&moves.0, &context.views[seat.index()])?;
                // A usual move needs no gate.
                let leap = |cell: Cell| paths[cell.index()].leaps & !context.rules.quiet_span(piece, cell);
                leaps.extend(cells.iter().map(|&cell| (piece, cell, leap(cell))));
            }
        }
        Ok(Self { entry: gates.entry, cells, leaps, watchers: context.kinds(&gates.watchers)? })
    }

    fn bits(&self, seat: Seat, cells: Bitboard<W>) -> OpenGates {
        (0..)
            .zip(&self.cells[seat.index() % 2])
            .fold(0, |bits, (bit, &cell)| bits | u16::from(cells.has(cell)) << bit)
    }
}

/// Turns each move from a gate into those that bring a piece in.
struct Gating<'a, const W: usize> {
    game: &'a Game<W>,
    gates: Bitboard<W>,
    sink: &'a mut dyn Sink<W>,
}

impl<const W: usize> Sink<W> for Gating<'_, W> {
    fn take_all(&mut self, from: Cell, targets: Bitboard<W>) {
        targets.into_iter().for_each(|to| self.take(ChessMove::new(from, to)));
    }

    fn take_drops(&mut self, _: Kind, _: Bitboard<W>) {}

    fn take(&mut self, mv: ChessMove) {
        let (game, us) = (self.game, self.game.state.turn);
        if mv.promotion().is_some() || mv.is_pass() {
            return;
        }
        for is_behind_partner in [false, true].into_iter().take(1 + usize::from(mv.is_castling())) {
            let gate =
                if mv.is_castling() && !is_behind_partner { game.castling_king() } else { mv.origin() };
            if !self.gates.has(gate) || mv.is_castling() && [mv.target(), mv.partner_target()].contains(&gate)
            {
                continue;
            }
            for (&kind, count) in game.rules.hand_kinds().iter().zip(Variant::hand(game, us)) {
                if count > 0 && game.rules.drop_cells(Piece::new(us, kind)).has(gate) {
                    self.sink.take(mv.followed_by(FollowUp::entry(kind, is_behind_partner)));
                }
            }
        }
    }
}

impl<const W: usize> Game<W> {
    fn open_gates(&self, rule: &GateRule<W>, seat: Seat) -> Bitboard<W> {
        let (bits, cells) = (self.state.ruleset.gates[seat.index() % 2], &rule.cells[seat.index() % 2]);
        (0..).zip(cells).filter(|(bit, _)| bits >> bit & 1 != 0).map(|(_, &cell)| cell).collect()
    }

    /// The moves that bring a piece in.
    pub(super) fn send_entries(&self, stage: Stage, movers: Bitboard<W>, sink: &mut dyn Sink<W>) {
        let Some(rule) = self.rules.variant.gates.as_ref().filter(|rule| rule.entry.is_some()) else {
            return;
        };
        let gates = self.open_gates(rule, self.state.turn);
        if movers.meets(gates) && Variant::hand(self, self.state.turn).iter().any(|&count| count > 0) {
            self.send_sifted_moves(stage, movers & gates, &mut Gating { game: self, gates, sink });
        }
    }

    /// A king in check has none.
    pub(super) fn send_first_leaps(&self, movers: Bitboard<W>, sink: &mut impl Sink<W>) {
        let Some(rule) = self.rules.variant.gates.as_ref().filter(|rule| !rule.leaps.is_empty()) else {
            return;
        };
        let (movers, occupied) = (movers & self.open_gates(rule, self.state.turn), self.pieces.occupied());
        let king = self.pieces.king(self.state.turn);
        for &(piece, from, targets) in
            rule.leaps.iter().filter(|it| movers.has(it.1) && self.pieces.at(it.1) == it.0)
        {
            let targets = targets & !occupied;
            if self.rules.class(piece.kind()) != Class::Royal {
                sink.take_all(from, targets & self.safe_targets(from, king, &self.state.threats));
            } else if !self.state.ruleset.in_check {
                let is_safe = |&to: &Cell| !self.is_attacked(to, occupied.without(from), Bitboard::EMPTY);
                sink.take_all(from, targets.into_iter().filter(is_safe).collect());
            }
        }
    }

    /// After the pieces have moved.
    pub(super) fn enter_at_gate(&mut self, info: &MoveInfo) {
        let Some((kind, is_behind_partner)) = info.follow_up.entering() else { return };
        self.take_from_hand(kind);
        self.put(
            Piece::new(self.state.turn, kind),
            if is_behind_partner { info.mv.origin() } else { info.from },
        );
    }

    /// After all that a move does, before the turn is handed over.
    #[inline(never)]
    pub(super) fn shut_gates(&mut self, info: &MoveInfo) {
        let (Some(rule), us) = (&self.rules.variant.gates, self.state.turn) else { return };
        let mut touched = !self.pieces.armies();
        if !info.mv.is_pass() {
            touched |= [info.from, info.mv.origin(), info.mv.target()].into_iter().collect();
        }
        if rule.watchers.contains(&info.moved.kind()) {
            let lines = self.rules.board().lines(info.mv.target(), Along::Orthogonal).iter().flatten();
            touched |= lines.copied().collect::<Bitboard<W>>() & Variant::hunted_kings(self);
        }
        for seat in [us, us.opponent()] {
            let shut =
                if self.has_use_for_gates(rule, seat) { rule.bits(seat, touched) } else { OpenGates::MAX };
            self.state.ruleset.gates[seat.index() % 2] &= !shut;
        }
    }

    fn has_use_for_gates(&self, rule: &GateRule<W>, seat: Seat) -> bool {
        let may_hold =
            self.rules.variant.drops.refills() || Variant::hand(self, seat).iter().any(|&count| count > 0);
        !rule.leaps.is_empty() || may_hold
    }

    /// Reads a castling field that has the files of the gates too. A castling's own letter stands for its two.
    pub(super) fn read_rights_and_gates(&mut self, rule: &GateRule<W>, text: &str) -> Result<(), Error> {
        let (rules, mut named, mut rights) = (self.rules.clone(), Bitboard::EMPTY, String::new());
        let gate_called = |letter| {
            let mut gates = (0..2)
                .map(Seat::new)
                .flat_map(|seat| rule.cells[seat.index()].iter().map(move |&it| (seat, it)));
            gates.find(|&(seat, cell)| {
                file_letter(rules.board(), seat, cell) == letter && !"KQkq".contains(letter)
            })
        };
        for letter in text.chars().filter(|_| text != "-") {
            let Some((seat, cell)) = gate_called(letter) else {
                rights.push(letter);
                continue;
            };
            named |= Bitboard::single(cell) & self.pieces.of_seat(seat);
            let king = file_letter(rules.board(), seat, self.pieces.king(seat));
            let may_castle = text.contains(king) || !self.has_use_for_gates(rule, seat);
            rights.extend((rules.description.is_shuffled && may_castle).then_some(letter));
        }
        self.state.key ^= self.state.rights.key();
        self.read_rights(&rights)?;
        for seat in [0, 1].map(Seat::new) {
            // A king that may castle has not moved, though a wing's letter doesn't name its file.
            if self.wings().any(|(owner, ..)| owner == seat) {
                named |= self.pieces.of_class(Class::Royal) & self.pieces.of_seat(seat);
            }
            let open = rule.bits(seat, (named | self.cells_in_rights()) & self.pieces.of_seat(seat));
            self.state.ruleset.gates[seat.index()] =
                if self.has_use_for_gates(rule, seat) { open } else { 0 };
        }
        Ok(())
    }

    pub(super) fn write_rights_and_gates(&self, rule: &GateRule<W>) -> String {
        let (rights, mut text) = (self.write_rights(), String::new());
        for seat in [0, 1].map(Seat::new) {
            text.extend(
                rights.chars().filter(|it| it.is_alphabetic() && it.is_uppercase() == (seat.index() == 0)),
            );
            let gates = self.open_gates(rule, seat) & self.pieces.of_seat(seat) & !self.cells_in_rights();
            text.extend(gates.into_iter().map(|cell| file_letter(self.rules.board(), seat, cell)));
        }
        if text.is_empty() { rights } else { text }
    }
}
