//! Whether a side could win with its opponent's help, which decides a flag: article 6.9 of FIDE's Laws of Chess.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::game::Seat;

use super::piece::{Class, Piece};
use super::position::Position;
use super::ruleset::Ruleset;

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    /// Judges by material alone, between two armies, and says yes when in doubt.
    pub(super) fn can_win_with_help(&self, us: Seat) -> bool {
        if !self.rules.variant.is_won_only_by_mate() || self.king_can_check(us) {
            return true;
        }
        let pieces = self.pieces.of_seat(us) & !self.pieces.of_class(Class::Royal);
        let Some(cell) = pieces.first() else { return false };
        let may_change = |cell| self.rules.zones(self.pieces.at(cell)).promoting.any();
        !self.cannot_mate_alone(pieces)
            || self.pieces.occupied().into_iter().any(may_change)
            || self.has_smothered_mate(cell)
    }

    /// Only a king that attacks from where it is not attacked can.
    fn king_can_check(&self, us: Seat) -> bool {
        let (rules, [ours, theirs]) =
            (&self.rules, [us, us.opponent()].map(|it| Piece::new(it, self.rules.king)));
        let is_answered = |from, to| {
            rules.aims_at(theirs, to, from)
                && rules.attack_route(theirs, to, from).cells == rules.attack_route(ours, from, to).cells
        };
        rules
            .board()
            .cells()
            .any(|from| rules.attack_span(ours, from).into_iter().any(|to| !is_answered(from, to)))
    }

    /// Whether the piece on a cell, with its king, can mate a king that its own pieces hem in.
    fn has_smothered_mate(&self, cell: Cell) -> bool {
        let (rules, checker) = (&self.rules, self.pieces.at(cell));
        let (our_king, their_king) =
            (Piece::new(checker.seat(), rules.king), Piece::new(checker.seat().opponent(), rules.king));
        let blockers = self.pieces.of_seat(their_king.seat()) & !self.pieces.of_class(Class::Royal);
        let blockers: Vec<_> =
            blockers.into_iter().map(|cell| (self.pieces.at(cell), self.range(cell))).collect();
        let attacks = |piece, from, occupied| rules.attacks(piece, from, occupied, Isa::BASELINE);
        let is_mate = |king: Cell, from: Cell, support: Cell| {
            let flights = rules.quiet_span(their_king, king);
            let defences = rules.attack_route(checker, from, king).cells.with(from);
            let mut covered = rules.attack_span(our_king, support) | rules.attack_span(checker, from);
            if self.rules.draws.is_bound_to_shade(checker.kind()) {
                // Its fellows may cover any flight of that shade.
                covered |= self.range(cell).without(from);
            }
            let holes = flights & !covered;
            let occupied = holes.with(king).with(from).with(support);
            let can_plug = |hole| {
                let is_helpless = |piece| !attacks(piece, hole, occupied).meets(defences);
                blockers.iter().any(|&(piece, range)| range.has(hole) && is_helpless(piece))
            };
            !(support == king
                || rules.aims_at(our_king, support, king)
                || holes.with(support).meets(defences))
                && holes.into_iter().all(can_plug)
        };
        self.range(cell).into_iter().any(|from| {
            let mut kings = rules.attack_span(checker, from).into_iter();
            kings.any(|king| rules.board().cells().any(|support| is_mate(king, from, support)))
        })
    }

    /// The cells that the piece on a cell may come to.
    fn range(&self, cell: Cell) -> Bitboard<W> {
        let (board, is_bound) =
            (self.rules.board(), self.rules.draws.is_bound_to_shade(self.pieces.at(cell).kind()));
        let cells =
            board.cells().filter(|&other| !is_bound || board.tile(other).shade == board.tile(cell).shade);
        cells.fold(Bitboard::EMPTY, Bitboard::with)
    }
}
