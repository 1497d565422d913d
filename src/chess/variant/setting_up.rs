//! Drops that must be made before any other move, as where the players set up their own pieces.

use anyboard_core::board::Bitboard;
use anyboard_definition::Drops;

use super::Game;
use super::rules::Context;
use crate::Kind;

#[derive(Debug)]
pub struct SettingUp<const W: usize> {
    /// While one of these can be dropped, no other move is legal.
    pub forced: Vec<Kind>,
    /// A kind whose pieces must come to stand on both shades alike, with the cells of one shade.
    paired: Option<(Kind, Bitboard<W>)>,
    pub gives_castling: bool,
}

impl<const W: usize> SettingUp<W> {
    pub(super) fn new(drops: &Drops, context: &Context<W>) -> Result<Option<Self>, String> {
        let (forced, board) = (context.kinds(&drops.forced)?, context.rules.board());
        let dark = board.cells().filter(|&cell| board.tile(cell).shade == 0).collect();
        let paired = context.kinds(&drops.on_both_shades)?.first().map(|&kind| (kind, dark));
        Ok(drops.sets_up().then_some(Self { forced, paired, gives_castling: drops.gives_castling }))
    }
}

impl<const W: usize> Game<W> {
    /// Where a piece may be dropped so that the paired kind can still be shared out between the shades.
    pub(super) fn cells_that_keep_pairs(&self, kind: Kind) -> Bitboard<W> {
        let Some((paired, dark)) = self.rules.variant.setting_up.as_ref().and_then(|rule| rule.paired) else {
            return Bitboard::ALL;
        };
        let us = self.state.turn;
        let placed = self.pieces.of_kind(paired) & self.pieces.of_seat(us);
        let all = placed.count() + self.held(us, &[paired]);
        let free = self.rules.drop_cells(crate::Piece::new(us, paired)) & !self.pieces.occupied();
        let open = |shade: Bitboard<W>| {
            if kind == paired {
                if (placed & shade).count() < all.div_ceil(2) { shade } else { Bitboard::EMPTY }
            } else if ((placed | free) & shade).count() > all / 2 {
                shade
            } else {
                shade & !free
            }
        };
        open(dark) | open(!dark)
    }
}
