//! Tavreli, or Russian chess: nothing leaves the board, and pieces pile up in towers.

mod eval;
mod fen;
mod generate;
mod notation;
mod piece;
mod state;

use std::sync::Arc;

use anyboard_core::board::Cell;
use anyboard_core::error::Error;
use anyboard_core::game::{
    Description, Diagram, Ending, FeatureShape, Features, Game, Held, Move, PlacedPiece, Play, Seat, Stage,
    Status, Tactics, TwoSided, Verdict,
};

pub use self::piece::{MovePattern, Piece};
pub use self::state::{State, TavreliMove, WHOLE};
use super::kit::{self, Blueprint, Options, Trail, eight, play_by_trail};

/// So many plies without a ratnik's move or a landing on an enemy are a draw.
pub const MOST_QUIET_PLIES: u32 = 100;

const BLUEPRINT: Blueprint = Blueprint {
    look: "towers",
    start: "rnbqkbnr/prpnpbpqphpbpnpr/8/8/8/8/PRPNPBPQPHPBPNPR/RNBQKBNR w KQkq - 0 1 ABCDEFGHabcdefgh",
    seats: &kit::WHITE_AND_BLACK,
    kinds: piece::KINDS,
};

const RULES: &[&str] = &[
    "Chess in which nothing leaves the board. A piece lands on top of any tower, its own side's or the enemy's, and the \
     top piece alone decides who owns a tower and how it moves. Nothing may land on a volkhv (king).",
    "A move lifts any number of pieces from the top of a tower. What stays behind belongs to its new top piece, which \
     may be an enemy's. No move may leave the mover's volkhv attacked, not even by a piece that it sets free.",
    "A ratnik (pawn) steps forward to an empty cell or onto its own side's tower, and takes diagonally. On top on its \
     last rank it becomes the piece behind which it started, or a helgi (queen and knight) if that was the volkhv. \
     It turns back when anything lands on it. Its double step must pass an empty cell (our choice).",
    "Castling needs a rook that stands alone and has never left its corner. Mate wins, and stalemate is a draw. So are \
     a third repetition, and 100 plies without a ratnik's move or a landing on an enemy (our choice).",
];

pub struct Rules {
    description: Description,
}

pub type Tavreli = Trail<Rules, State>;

pub fn start(options: &Options) -> Result<Tavreli, Error> {
    options.finish()?;
    let summary = "Russian chess: pieces capture by stacking, and towers split";
    let rules = Rules { description: BLUEPRINT.describe(options.name, kit::eight_files(8), summary, RULES) };
    let state = rules.read_fen(BLUEPRINT.start)?;
    Ok(Trail::new(Arc::new(rules), state))
}

impl Tavreli {
    fn is_stale(&self) -> bool {
        self.now.quiet_plies >= MOST_QUIET_PLIES
    }
}

impl Play for Tavreli {
    play_by_trail!();

    fn key(&self) -> u64 {
        self.now.key
    }

    fn generate(&self, stage: Stage, moves: &mut Vec<Move>) {
        self.now.legal(!0, &mut |from, lift, targets| {
            let targets = targets & stage.select(self.now.noisy_targets(from));
            moves.extend(kit::members(targets).map(|to| Move::from(TavreliMove { from, to, lift })));
        });
    }

    fn count_moves(&self) -> u64 {
        let mut count = 0;
        self.now.legal(!0, &mut |_, _, targets| count += targets.count_ones());
        count.into()
    }

    fn is_legal(&self, mv: Move) -> bool {
        let (mv, mut found) = (TavreliMove::from(mv), 0);
        self.now
            .legal(1 << mv.from, &mut |_, lift, targets| found |= if lift == mv.lift { targets } else { 0 });
        found >> mv.to & 1 != 0
    }

    fn make(&mut self, mv: Move) {
        self.save();
        self.now.play(mv.into());
    }
}

impl Game for Tavreli {
    fn plies(&self) -> usize {
        self.earlier().len()
    }

    fn status(&self) -> Status {
        match self.count_moves() {
            0 if self.in_check() => Status::lost_by(self.turn(), Ending::Checkmate),
            0 => Status::drawn(Ending::Stalemate),
            _ => self.status_with_moves(self.turn(), self.is_stale()),
        }
    }

    fn pieces(&self) -> Vec<PlacedPiece> {
        let mut pieces = Vec::new();
        for cell in kit::members(self.now.occupied()) {
            let bottom = pieces.len();
            pieces.extend(
                self.now.tower(cell).map(|it| PlacedPiece::new(Cell::new(cell), it.seat(), it.kind())),
            );
            pieces[bottom].kind += piece::PROMOTION * (self.now.promoted >> cell & 1) as usize;
            pieces[bottom..].reverse();
        }
        pieces
    }

    fn fen(&self) -> String {
        self.rules.write_fen(&self.pieces(), &self.now)
    }

    fn with_fen(&self, text: &str) -> Result<Self, Error> {
        Ok(self.restarted(self.rules.read_fen(text)?))
    }

    fn move_text(&self, mv: Move) -> String {
        Self::protocol_text(mv.into())
    }

    fn san(&self, mv: Move) -> String {
        self.score_text(mv.into())
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        self.find_move(text).map(Move::from).map_err(|cause| kit::text::illegal(text, cause))
    }

    fn checked_cells(&self) -> Vec<Cell> {
        kit::cells(u64::from(self.in_check()) << self.now.volkhv(self.turn()))
    }

    fn passed_cell(&self) -> Option<Cell> {
        kit::cells(self.now.passed).pop()
    }

    fn unmoved_cells(&self) -> Vec<Cell> {
        kit::cells(self.now.unmoved)
    }

    fn diagram(&self, kind: usize) -> Option<Diagram> {
        let pattern = piece::pattern_of_kind(kind);
        let attacks = pattern.attacks(Seat::new(0), eight::D4, 0);
        Some(eight::diagram(
            if pattern == MovePattern::Ratnik { 1 << (eight::D4 + 8) } else { attacks },
            attacks,
        ))
    }

    fn arranged(&self, pieces: &[PlacedPiece], _: &[Held], turn: Seat) -> Result<Self, Error> {
        Ok(self.restarted(self.rules.with_every_right(pieces, turn)?))
    }
}

/// A net sees so many pieces of a tower, from the top.
const SKETCHED_LAYERS: usize = 3;

impl Tactics for Tavreli {
    fn feature_shape(&self) -> FeatureShape {
        FeatureShape { layers: SKETCHED_LAYERS, ..FeatureShape::FLAT }
    }

    fn features(&self, features: &mut Features) {
        features.pieces[..64 * SKETCHED_LAYERS].fill(Features::EMPTY);
        for cell in kit::members(self.now.occupied()) {
            for (layer, piece) in self.now.tower(cell).take(SKETCHED_LAYERS).enumerate() {
                let is_promoted = layer == 0 && self.now.promoted >> cell & 1 != 0;
                features.pieces[64 * layer + cell] =
                    Features::code(piece.seat(), piece.kind() + piece::PROMOTION * usize::from(is_promoted));
            }
        }
    }

    fn in_check(&self) -> bool {
        self.now.checkers != 0
    }

    fn is_noisy(&self, mv: Move) -> bool {
        let mv = TavreliMove::from(mv);
        self.now.noisy_targets(mv.from) >> mv.to & 1 != 0
    }

    fn checks_directly(&self, mv: Move) -> bool {
        let (mv, state) = (TavreliMove::from(mv), &self.now);
        let attacks = state.pattern(mv.from).attacks(state.turn, mv.to, state.occupied());
        attacks >> state.volkhv(state.turn.opponent()) & 1 != 0
    }

    fn make_null(&mut self) {
        self.save_for_null();
        self.now.begin_turn(self.now.turn.opponent(), 0);
    }

    fn unmake_null(&mut self) {
        self.restore_after_null();
    }

    fn move_feature(&self, mv: Move) -> usize {
        let mv = TavreliMove::from(mv);
        (self.turn().index() * MovePattern::COUNT + self.now.pattern(mv.from) as usize) * 64 + mv.to
    }

    fn move_features(&self) -> usize {
        2 * MovePattern::COUNT * 64
    }

    fn structure_key(&self) -> u64 {
        kit::scramble(self.now.with_pattern(MovePattern::Ratnik))
    }
}

impl TwoSided for Tavreli {
    fn side(&self) -> bool {
        self.turn().index() == 0
    }

    fn verdict_by_rule(&self, searched_plies: usize) -> Option<Verdict> {
        self.drawn(searched_plies, self.is_stale(), || self.count_moves() > 0)
    }

    fn verdict_without_moves(&self) -> Verdict {
        if self.in_check() { Verdict::Loss } else { Verdict::Worth(0) }
    }
}
