//! Two armies that move in turn, and end the game as in chess.

use std::sync::Arc;

use anyboard_core::board::Bitboard;
use anyboard_core::cpu::Isa;
use anyboard_core::error::Error;
use anyboard_core::game::{Ending, Game, Play, Seats, Stage, Status, Tactics, Verdict};
use anyboard_definition::Outcome;

use super::fen::Fields;
use super::generate::Sink;
use super::make::{OTHER_TURN_KEY, turn_key};
use super::position::{MoveInfo, Position};
use super::rules::Rules;
use super::ruleset::{Paired, Ruleset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwoPlayer;

impl<const W: usize> Ruleset<W> for TwoPlayer {
    const FORBIDDEN_BECAUSE: &str = "it would leave the king in check";

    #[inline(always)]
    fn send_moves(
        position: &Position<W>,
        stage: Stage,
        movers: Bitboard<W>,
        sink: &mut impl Sink<W>,
        isa: Isa,
    ) {
        position.send_ordinary_moves(stage, movers, sink, isa);
    }

    #[inline(always)]
    fn hand_over(position: &mut Position<W>, info: Option<&MoveInfo>, isa: Isa) {
        position.alternate(info, isa);
    }

    fn status(position: &Position<W>) -> Status {
        position.status_of(if position.count_moves() > 0 {
            position.draw_by_rule(0).map(|ending| (Outcome::DRAW, ending))
        } else if position.in_check() {
            Some((Outcome::LOSS, Ending::Checkmate))
        } else {
            Some((Outcome::DRAW, Ending::Stalemate))
        })
    }

    fn read_fen(rules: &Arc<Rules<W>>, text: &str) -> Result<Position<W>, Error> {
        let position = Position::read_six_fields(rules, &Fields::new(text), Self)?;
        position.check_waiting_king()?;
        Ok(position)
    }

    fn write_fen(position: &Position<W>) -> String {
        position.write_six_fields()
    }
}

impl<const W: usize> Paired<W> for TwoPlayer {
    #[inline(always)]
    fn verdict_by_rule(position: &Position<W>, searched_plies: usize) -> Option<Verdict> {
        position.draw_by_rule(searched_plies).map(|_| Verdict::Worth(0))
    }

    fn verdict_without_moves(position: &Position<W>) -> Verdict {
        if position.in_check() { Verdict::Loss } else { Verdict::Worth(0) }
    }
}

/// What every ruleset of two armies is made of.
impl<const W: usize, S: Paired<W>> Position<W, S> {
    /// Without `info`, the aimers must be known.
    #[inline(always)]
    pub(super) fn alternate(&mut self, info: Option<&MoveInfo>, isa: Isa) {
        if let Some(info) = info {
            self.update_aimers(info, isa);
        }
        let state = &mut self.state;
        state.key ^= OTHER_TURN_KEY;
        state.round += state.turn.index() as u32;
        state.turn = state.turn.opponent();
        self.update_threats();
        if let Some((from, to)) = self.pawn_push(info) {
            isa.run(
                #[inline(always)]
                move |_| self.note_double_step(from, to),
            );
        }
    }

    pub(super) fn status_of(&self, end: Option<(Outcome, Ending)>) -> Status {
        let Some((outcome, ending)) = end else { return Status::Turn(self.player()) };
        let score = |seat| outcome.flipped_if(seat % 2 != self.state.turn.index()).0;
        Status::Over { scores: (0..self.rules.description.seats.len()).map(score).collect(), ending }
    }

    pub(super) fn read_six_fields(rules: &Arc<Rules<W>>, fields: &Fields, ruleset: S) -> Result<Self, Error> {
        let (pieces, turn) = fields.pieces_and_turn(rules, 6)?;
        let mut position = Self::assemble(rules, &pieces, turn, [fields.get(4), fields.get(5)], ruleset)?;
        position.check_pieces(Seats::ALL)?;
        position.state.key ^= turn_key(turn);
        position.note_threats();
        position.read_rights(fields.get(2))?;
        if let Some((from, to)) = position.read_double_step(fields.get(3))? {
            position.note_double_step(from, to);
        }
        Ok(position)
    }

    pub(super) fn check_waiting_king(&self) -> Result<(), Error> {
        let (turn, occupied) = (self.state.turn, self.pieces.occupied());
        let is_attacked =
            |king| self.aiming_at(turn, king).into_iter().any(|from| self.gets_through(from, king, occupied));
        if S::hunted_kings(self).into_iter().any(is_attacked) {
            Err(self.check_out_of_turn())
        } else {
            Ok(())
        }
    }

    pub(super) fn check_out_of_turn(&self) -> Error {
        let turn = self.state.turn;
        let [waiting, mover] = [turn.opponent(), turn].map(|seat| &self.rules.description.seat(seat).name);
        Error::Fen(format!("{waiting} is in check, but it is {mover}'s turn"))
    }
}
