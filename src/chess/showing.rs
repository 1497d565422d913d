//! What an editor or a rules page asks of a game.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::error::Error;
use anyboard_core::game::{Diagram, Held, PlacedPiece, Seat};
use anyboard_definition::Definition;

use super::piece::{Class, Piece};
use super::placement::Placement;
use super::position::Position;
use super::rules::Rules;
use super::ruleset::Ruleset;
use super::zones::SeatView;

impl<const W: usize> Rules<W> {
    /// Adds what only the compiled rules know.
    pub(super) fn complete_description(&mut self, definition: &Definition, start: &[PlacedPiece]) {
        let view = SeatView::<W>::new(&self.description, definition, start, Seat::new(0));
        let zone = |name: &String| {
            let cells = view.zone(name).ok().filter(|cells| cells.any())?;
            Some((name.replace('-', " "), cells.into_iter().collect()))
        };
        self.description.zones = definition.zones.keys().filter_map(zone).collect();
        let is_endless = definition.stones.as_ref().is_some_and(|stones| stones.endless);
        let held = |seat| {
            self.hand_kinds().iter().filter(move |_| !is_endless).map(move |kind| (seat, kind.index()))
        };
        self.description.held = self.description.all_seats().flat_map(held).collect();
    }

    /// A seat's cells of one of the definition's zones.
    pub fn zone(&self, definition: &Definition, seat: Seat, name: &str) -> Result<Bitboard<W>, String> {
        SeatView::new(&self.description, definition, &crate::fen::start_pieces(self), seat).zone(name)
    }

    /// From the cell with the most moves, nearest the centre. For a pawn that would be its rearmost, which may
    /// be a corner, so any cell will do on which it has its usual captures and more than its usual moves.
    pub fn diagram(&self, kind: usize) -> Option<Diagram> {
        let piece = Piece::new(Seat::new(0), self.kinds().nth(kind)?);
        let quiet = |from| self.quiet_span(piece, from);
        let captures = |from| {
            if self.class(piece.kind()) == Class::Royal { quiet(from) } else { self.attack_span(piece, from) }
        };
        let counts = |from| [captures(from).count(), (quiet(from) | captures(from)).count()];
        let cells = || self.board().cells().filter(|&cell| !self.zones(piece).forbidden.has(cell));
        let median = |part: usize| {
            let mut all: Vec<_> = cells().map(|cell| counts(cell)[part]).collect();
            all.sort_unstable();
            all.get(all.len() / 2).copied()
        };
        let usual = [median(0)?, median(1)?];
        let merit = |&from: &Cell| {
            let [captures, moves] = counts(from);
            let is_pawn = self.class(piece.kind()) == Class::Pawn;
            let enough =
                if is_pawn { (captures.min(usual[0].max(1)), moves.min(usual[1] + 1)) } else { (0, moves) };
            (enough, std::cmp::Reverse((self.board().offset(from).length() * 64.0) as u32))
        };
        let from = cells().max_by_key(merit)?;
        Some(Diagram {
            from,
            quiet: quiet(from).into_iter().collect(),
            captures: captures(from).into_iter().collect(),
        })
    }
}

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    /// Goes by way of position text, whose reader checks everything and drops the rights that the pieces belie.
    pub(super) fn with_pieces(
        &self,
        pieces: &[PlacedPiece],
        hands: &[Held],
        turn: Seat,
    ) -> Result<Self, Error> {
        let description = &self.rules.description;
        let mut draft = S::read_fen(&self.rules, &description.start)?;
        let mut seats = pieces.iter().map(|piece| piece.seat).chain(hands.iter().map(|held| held.seat));
        if let Some(seat) = seats.find(|seat| seat.index() >= description.armies) {
            return Err(Error::Fen(format!("{} has no pieces of its own", description.seat(seat).name)));
        }
        draft.pieces = Placement::EMPTY;
        for piece in pieces {
            if draft.pieces.occupied().has(piece.cell) {
                return Err(Error::Fen(format!(
                    "two pieces stand on {}",
                    description.board.name(piece.cell)
                )));
            }
            draft.place(piece);
        }
        draft.state.turn = Seat::new(turn.index() % description.armies);
        S::rearrange(&mut draft, hands)?;
        S::read_fen(&self.rules, &S::write_fen(&draft))
    }
}
