//! What a move does, as anyone could see by looking at the board before and after it.

use anyboard_core::board::Cell;
use anyboard_core::game::{Move, PlacedPiece, Seat};

use super::Position;

#[derive(Clone, Debug, Default)]
pub struct Effect {
    /// Where the mover's piece stood, unless it came from off the board.
    pub lifted: Option<PlacedPiece>,
    /// Where it stands, and as what.
    pub landed: Option<PlacedPiece>,
    /// The pieces of any seat that are gone, each where it stood.
    pub taken: Vec<PlacedPiece>,
    /// The kinds before and after.
    pub promotion: Option<(usize, usize)>,
}

impl Effect {
    /// `path` is the move's cells, which tell its piece from any other that went along.
    pub fn between(before: &[PlacedPiece], after: &[PlacedPiece], mover: Seat, path: &[Cell]) -> Self {
        let (mut gone, mut come) = (before.to_vec(), after.to_vec());
        cancel(&mut gone, &mut come, |piece| (piece.seat, piece.kind, Some(piece.cell)));
        let own = |pieces: &[PlacedPiece], cell: Option<&Cell>| {
            let own = pieces.iter().filter(|piece| piece.seat == mover);
            own.clone().find(|piece| Some(&piece.cell) == cell).or(own.clone().next()).copied()
        };
        let (lifted, landed) = (own(&gone, path.first()), own(&come, path.get(1)));
        cancel(&mut gone, &mut come, |piece| (piece.seat, piece.kind, None));
        let promoted = gone.iter().position(|piece| piece.seat == mover).zip(own(&come, None));
        let promotion = promoted.map(|(at, new)| (gone.remove(at).kind, new.kind));
        Self { lifted, landed, taken: gone, promotion }
    }

    pub fn kind(&self) -> Option<usize> {
        self.lifted.or(self.landed).map(|piece| piece.kind)
    }

    pub fn is_quiet(&self) -> bool {
        self.taken.is_empty() && self.promotion.is_none()
    }
}

/// Takes out of both lists each pair of pieces that are alike.
fn cancel(
    gone: &mut Vec<PlacedPiece>,
    come: &mut Vec<PlacedPiece>,
    likeness: fn(&PlacedPiece) -> (Seat, usize, Option<Cell>),
) {
    gone.retain(|old| {
        come.iter().position(|new| likeness(new) == likeness(old)).map(|at| come.remove(at)).is_none()
    });
}

#[doc(hidden)]
impl Position {
    /// The cells that a legal move's text names, from the first. A drop has one.
    pub fn path_of(&self, mv: Move) -> Vec<Cell> {
        let (text, board) = (self.text_of(mv), &self.description().board);
        let first = text.rsplit('@').next().and_then(|cells| board.read_cell(cells));
        let cells = std::iter::successors(first, |&(_, rest)| board.read_cell(rest));
        let mut path: Vec<_> = cells.map(|(cell, _)| cell).collect();
        path.dedup();
        path
    }

    /// Makes a legal move.
    pub fn make_seen(&mut self, mv: Move) -> Effect {
        let (before, mover, path) = (self.pieces(), self.turn(), self.path_of(mv));
        self.make(mv);
        Effect::between(&before, &self.pieces(), mover, &path)
    }

    /// Takes back the last move, if there is one.
    pub fn undo_seen(&mut self) -> Option<Effect> {
        let after = self.pieces();
        self.undo().then(|| Effect::between(&self.pieces(), &after, self.turn(), &[]))
    }

    /// Whether a legal move takes the piece that has just taken.
    pub fn is_recapture(&self, mv: Move) -> bool {
        let last =
            self.clone().undo_seen().filter(|last| !last.taken.is_empty()).and_then(|last| last.landed);
        last.is_some_and(|taker| {
            self.clone().make_seen(mv).taken.iter().any(|piece| piece.cell == taker.cell)
        })
    }

    /// With the top piece of a cell taken off, if that is legal.
    pub fn without(&self, cell: Cell, turn: Seat) -> Option<Self> {
        let mut pieces = self.pieces();
        pieces.remove(pieces.iter().rposition(|piece| piece.cell == cell)?);
        self.arranged(&pieces, &self.hands(), turn).ok()
    }

    /// After a null move, in a game for two whose text has the fields of chess.
    pub fn after_null_move(&self) -> Option<Self> {
        let (description, seat, fen) = (self.description(), self.turn(), self.fen());
        let mut fields: Vec<_> = fen.split(' ').map(String::from).collect();
        if description.seats.len() != 2 || fields.len() < 6 {
            return None;
        }
        (fields[1], fields[3]) = (description.seat(seat.opponent()).letter.into(), "-".into());
        for (field, rise) in [(4, 1), (5, seat.index())] {
            fields[field] = (fields[field].parse::<usize>().ok()? + rise).to_string();
        }
        self.with_fen(&fields.join(" ")).ok()
    }
}
