//! From what the files store to true results and distances.
//!
//! To compress better, a file stores any value that suits it where a capture is best, and knows nothing of en passant.
//! Its distances also leave out one side to move, and positions that a pawn's move wins. So probes search a little.

use std::ops::Neg;

use anyboard_core::game::{MOST_PROBED_PIECES, Move, Stage, TablebasePosition, Tactics};

use super::Syzygy;
use super::file::{Content, Placed, TableFile};
use super::index::{BLACK, Material};

/// The rule of fifty moves.
const MOST_PLIES: u32 = 100;

/// The result for the mover. A *cursed* win and a *blessed* loss are drawn by the rule of fifty moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss,
    BlessedLoss,
    Draw,
    CursedWin,
    Win,
}

impl Wdl {
    pub(super) const ALL: [Self; 5] = [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];

    /// With the plies of a move that clears the count. As the tables have it, a spoilt result takes a hundred more.
    fn at_once(self) -> (Self, u32) {
        let plies = match self {
            Self::Draw => 0,
            Self::Win | Self::Loss => 1,
            Self::CursedWin | Self::BlessedLoss => MOST_PLIES + 1,
        };
        (self, plies)
    }
}

impl Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[Self::Win as usize - self as usize]
    }
}

#[derive(Debug)]
pub struct RootMove {
    pub mv: Move,
    pub result: Wdl,
    /// The plies of best play until a capture, a pawn's move or mate.
    pub plies_to_zero: u32,
}

/// A game of chess, as a probe plays through it. It is left as it was.
pub trait Probed {
    fn moves(&self) -> Vec<Move>;

    fn play(&mut self, mv: Move);

    fn take_back(&mut self);

    fn is_checked(&self) -> bool;

    /// Missing if there are more pieces.
    fn with_at_most(&self, pieces: usize) -> Option<TablebasePosition>;
}

impl<G: Tactics> Probed for G {
    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.generate(Stage::All, &mut moves);
        moves
    }

    fn play(&mut self, mv: Move) {
        self.make(mv);
    }

    fn take_back(&mut self) {
        self.unmake();
    }

    fn is_checked(&self) -> bool {
        self.in_check()
    }

    fn with_at_most(&self, pieces: usize) -> Option<TablebasePosition> {
        self.tablebase_position(pieces)
    }
}

fn after<T>(game: &mut dyn Probed, mv: Move, look: impl FnOnce(&mut dyn Probed) -> T) -> T {
    game.play(mv);
    let seen = look(game);
    game.take_back();
    seen
}

impl Syzygy {
    /// The result as it is just after a capture or a pawn's move.
    pub fn result(&self, game: &mut dyn Probed) -> Option<Wdl> {
        let position = self.covered(game)?;
        Some(self.search(game, &position, false)?.0)
    }

    /// Every legal move, with its result by the position's count of quiet moves.
    pub fn root_moves(&self, game: &mut dyn Probed) -> Option<Vec<RootMove>> {
        let quiet_plies = self.covered(game)?.quiet_plies.min(MOST_PLIES);
        let moves = game.moves();
        let root_move = |mv| {
            let (result, plies_to_zero) = after(game, mv, |game| self.distance_by_last_move(game, true))?;
            let result = match result {
                Wdl::Win if quiet_plies + plies_to_zero > MOST_PLIES => Wdl::CursedWin,
                Wdl::Loss if quiet_plies + plies_to_zero > MOST_PLIES => Wdl::BlessedLoss,
                result => result,
            };
            Some(RootMove { mv, result, plies_to_zero })
        };
        moves.into_iter().map(root_move).collect()
    }

    fn covered(&self, game: &dyn Probed) -> Option<TablebasePosition> {
        game.with_at_most(self.most_pieces).filter(|position| !position.can_castle)
    }

    /// The result, and whether a capture, or if it `tries_pawns` a pawn's move, leaves the stored distance in doubt.
    fn search(
        &self,
        game: &mut dyn Probed,
        position: &TablebasePosition,
        tries_pawns: bool,
    ) -> Option<(Wdl, bool)> {
        let (mut best, mut has_others) = (None, false);
        for mv in game.moves() {
            let result = after(game, mv, |game| {
                let next = game.with_at_most(position.pieces.len() - usize::from(!tries_pawns));
                next.filter(|next| next.quiet_plies == 0).map(|next| self.search(game, &next, false))
            });
            match result {
                Some(result) => best = best.max(Some(-result?.0)),
                None => has_others = true,
            }
            if best == Some(Wdl::Win) {
                return Some((Wdl::Win, true));
            }
        }
        if let Some(best) = best.filter(|_| !has_others) {
            return Some((best, true));
        }
        let stored = if position.pieces.len() == 2 {
            Wdl::Draw
        } else {
            self.find(position, Content::Results).and_then(|(file, placed)| file.result(placed))?
        };
        Some(best.filter(|&best| best >= stored).map_or((stored, false), |best| (best, best > Wdl::Draw)))
    }

    /// The result for the side that has just moved, and the plies to zero from before its move.
    fn distance_by_last_move(&self, game: &mut dyn Probed, may_look_on: bool) -> Option<(Wdl, u32)> {
        let position = game.with_at_most(MOST_PROBED_PIECES)?;
        if game.is_checked() && game.moves().is_empty() {
            return Some(Wdl::Win.at_once());
        }
        if position.quiet_plies == 0 {
            return Some((-self.search(game, &position, false)?.0).at_once());
        }
        let (result, plies) = self.distance(game, &position, may_look_on)?;
        Some((-result, plies + u32::from(result != Wdl::Draw)))
    }

    /// Where the file has only the other side to move, it looks a ply further if it may.
    fn distance(
        &self,
        game: &mut dyn Probed,
        position: &TablebasePosition,
        may_look_on: bool,
    ) -> Option<(Wdl, u32)> {
        let (result, is_at_once) = self.search(game, position, true)?;
        if is_at_once || result == Wdl::Draw {
            return Some(result.at_once());
        }
        let (file, mut placed) = self.find(position, Content::Distances)?;
        if file.has_turn(&mut placed) {
            return Some((result, result.at_once().1 + file.distance(placed, result)?));
        }
        let (mut plies, is_winning) = (Vec::new(), result > Wdl::Draw);
        for mv in Some(game.moves()).filter(|_| may_look_on)? {
            let (kept, distance) = after(game, mv, |game| self.distance_by_last_move(game, false))?;
            plies.extend((kept > Wdl::Draw || !is_winning).then_some(distance));
        }
        Some((result, if is_winning { plies.into_iter().min() } else { plies.into_iter().max() }?))
    }

    fn find(&self, position: &TablebasePosition, content: Content) -> Option<(&TableFile, Placed)> {
        let pieces = position.pieces.iter();
        let pieces = pieces
            .map(|(it, cell)| (self.places[usize::from(it.kind)] + BLACK * it.seat, cell.index() as u8));
        let mut placed = Placed { pieces: pieces.collect(), is_blacks_turn: position.turn.index() == 1 };
        let (file, is_flipped) =
            self.file(Material::of(placed.pieces.iter().map(|piece| piece.0)), content)?;
        if is_flipped {
            placed.flip();
        }
        Some((file, placed))
    }
}
