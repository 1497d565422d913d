//! What a seat does without thinking, while best-reply search lets another choose: it takes what hangs, or saves a piece.

use anyboard_core::game::{ManySided, Move, Play, Seat, Stage, Tactics};
use anyboard_eval::weights::MULTI_KING_WORTH;
use anyboard_eval::{Evaluator, MAX_EVALUATION, Stakes};

use super::glance::most_endangered;
use super::multiplayer::MultiDerived;
use crate::{ChessMove, Multiplayer, Piece, Position};

/// See [`Evaluator::reflex`]. The other seats' threats and pieces are left aside, so that they don't fight by mistake.
pub fn find<const W: usize>(
    evaluator: &MultiDerived<W>,
    position: &Position<W, Multiplayer<W>>,
    foe: Seat,
    stakes: Stakes,
    must_move: bool,
    moves: &mut Vec<Move>,
) -> Option<Move> {
    let (tables, pieces, mover) = (&*evaluator.0, position.placement(), position.turn());
    let (must_move, armies) =
        (must_move || position.is_king_attacked(mover), [position.army(mover), position.army(foe)]);
    let endangered = position.rules().cpu.run(
        #[inline(always)]
        |isa| most_endangered(position, tables, armies, isa),
    );
    moves.clear();
    position.generate(if must_move || endangered.is_some() { Stage::All } else { Stage::Noisy }, moves);
    let mut best = (if must_move { i32::MIN } else { 0 }, Move::NONE.0);
    for &mv in &*moves {
        let step = ChessMove::from(mv);
        let (saved, victim) = (endangered.filter(|&cell| cell == step.origin()), position.victim(step));
        let is_gain = position.is_noisy(mv) && (victim == Piece::NONE || armies[1].has(step.target()));
        if !(is_gain || saved.is_some() || must_move) {
            continue;
        }
        let hope = tables.improvement(position, step)
            + saved.map_or(0, |cell| tables.worth(pieces.at(cell)))
            + if is_gain {
                tables.worth(victim).min(MULTI_KING_WORTH) + evaluator.gain_at(position, mv, stakes)
            } else {
                0
            };
        if (hope, mv.0) > best {
            let (is_sound, is_royal) =
                (evaluator.see_ge_at(position, mv, 0, stakes), step.origin() == pieces.king(mover));
            let loses_king =
                if is_royal { !is_sound } else { !position.has_check() && leaves_king_open(position, step) };
            let merit = hope - MAX_EVALUATION * (i32::from(!is_sound) + 2 * i32::from(loses_king));
            best = best.max((merit, mv.0));
        }
    }
    Some(Move(best.1)).filter(|&mv| mv != Move::NONE)
}

/// Of a move by another piece.
fn leaves_king_open<const W: usize>(position: &Position<W, Multiplayer<W>>, step: ChessMove) -> bool {
    let (pieces, mover) = (position.placement(), position.turn());
    let (king, foes) = (pieces.king(mover), position.armies(position.playing().without(mover)));
    let occupied = pieces.occupied().without(step.origin()).with(step.target());
    let aiming = position.aiming_among(foes.without(step.target()), king);
    aiming.into_iter().any(|from| position.gets_through(from, king, occupied))
}
